package frame

import "math"

// Span is the pixels of one row from Left up to, but without, Right.
type Span struct{ Left, Right int32 }

// Edge is a side of a shape, in the rows from First up to End. In the first of those the pixel
// after it is X rounded up, and each row adds Slope. That pixel stops at Limit.
type Edge struct {
	First, End, Limit int32
	X, Slope          float32
	Right             bool
}

// Outline sets spans to the pixels that a shape's edges enclose in the rows from top
// on. A span is empty where Left >= Right, and otherwise within the polygon's
// bounds. Two polygons with an edge in common leave no gap along it.
func Outline(edges []Edge, top int32, spans []Span) {
	for i := range spans {
		spans[i] = Span{MaxSize, 0}
	}
	for i := range edges {
		e := &edges[i]
		if first, end := max(e.First, top), min(e.End, top+int32(len(spans))); first < end {
			e.widen(first, spans[first-top:end-top])
		}
	}
}

// OutlineRows is how many rows an Outliner takes at once.
const OutlineRows = 16

// Outliner does Outline's work for a few rows, to the same bits. Goroutines may share one.
type Outliner struct{ vector bool }

// NewOutliner returns one that uses vector instructions if the processor has them,
// unless it is asked to be portable.
func NewOutliner(portable bool) Outliner { return Outliner{vector: !portable && hasVector()} }

// Outline sets spans to what some edges enclose from row top on, and from column left up to right.
func (o Outliner) Outline(spans *[OutlineRows]Span, edges []Edge, top, left, right int32) {
	if o.vector && len(edges) > 0 {
		outlineVector(spans, &edges[0], len(edges), top, left, right)
		return
	}
	Outline(edges, top, spans[:])
	for i, span := range spans {
		spans[i] = Span{max(span.Left, left), min(span.Right, right)}
	}
}

// AppendEdges appends the shape's edges: at most one for each corner.
func (s *Shape) AppendEdges(edges []Edge) []Edge {
	a := &s.corners[len(s.corners)-1]
	for i := range s.corners {
		b := &s.corners[i]
		edges = append(edges, Edge{})
		if !s.edge(&edges[len(edges)-1], a, b) {
			edges = edges[:len(edges)-1]
		}
		a = b
	}
	return edges
}

// edge reports whether a side crosses any row, and if so sets e to it.
func (s *Shape) edge(e *Edge, upper, lower *Vertex) bool {
	e.Right = upper.Y < lower.Y
	if !e.Right {
		upper, lower = lower, upper
	}
	// The first row is the same for both polygons along an edge, and so is the rounding.
	e.First, e.End = max(FirstCentre(upper.Y-s.grow), int32(s.bounds.Top)), min(FirstCentre(lower.Y+s.grow), int32(s.bounds.Bottom))
	if e.First >= e.End || upper.Y == lower.Y {
		return false
	}
	const steepest = 1 << 20
	slope := float64(lower.X-upper.X) / float64(lower.Y-upper.Y)
	if math.Abs(slope) > steepest {
		slope = math.Copysign(steepest, slope)
	}
	x, grow := float64(upper.X)+(float64(e.First)+0.5-float64(upper.Y))*slope-0.5, float64(s.grow)*(1+math.Abs(slope))
	left, right := FirstCentre(upper.X-s.grow), FirstCentre(lower.X+s.grow)
	if slope < 0 {
		left, right = FirstCentre(lower.X-s.grow), FirstCentre(upper.X+s.grow)
	}
	e.X, e.Slope, e.Limit = float32(x-grow), float32(slope), max(left, int32(s.bounds.Left))
	if e.Right {
		e.X, e.Limit = float32(x+grow), min(right, int32(s.bounds.Right))
	}
	return true
}

// widen makes the spans of some rows that the edge crosses, from top on, reach it.
func (e *Edge) widen(top int32, spans []Span) {
	down, start, slope, limit := float32(top-e.First), e.X, e.Slope, e.Limit
	for i := range spans {
		x, span := int32(math.Ceil(float64(start+float32(down*slope)))), &spans[i]
		if e.Right {
			span.Right = max(span.Right, min(x, limit))
		} else {
			span.Left = min(span.Left, max(x, limit))
		}
		down++
	}
}

// FirstCentre returns the first pixel whose centre is at or past a position
// within a picture's size of the screen.
func FirstCentre(position float32) int32 {
	return 2*MaxSize - int32(2*MaxSize+0.5-float64(position))
}
