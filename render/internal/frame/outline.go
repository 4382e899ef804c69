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

// Outline sets spans to the pixels that the shape covers in the rows from top
// on. A span is empty where Left >= Right, and otherwise within the polygon's
// bounds. Two polygons with an edge in common leave no gap along it.
func (s *Shape) Outline(top int32, spans []Span) {
	EmptySpans(spans)
	var e Edge
	a := &s.corners[len(s.corners)-1]
	for i := range s.corners {
		b := &s.corners[i]
		if s.edge(&e, a, b, top, top+int32(len(spans))) {
			e.Widen(top, spans)
		}
		a = b
	}
}

// AppendEdges appends the edges that widen spans to the shape's Outline: at most one for each corner.
func (s *Shape) AppendEdges(edges []Edge) []Edge {
	a := &s.corners[len(s.corners)-1]
	for i := range s.corners {
		b := &s.corners[i]
		edges = append(edges, Edge{})
		if !s.edge(&edges[len(edges)-1], a, b, 0, MaxSize) {
			edges = edges[:len(edges)-1]
		}
		a = b
	}
	return edges
}

// edge reports whether a side crosses any of the rows from top up to bottom, and if so sets e to it.
func (s *Shape) edge(e *Edge, upper, lower *Vertex, top, bottom int32) bool {
	e.Right = upper.Y < lower.Y
	if !e.Right {
		upper, lower = lower, upper
	}
	// The first row is the same for both polygons along an edge, and so is the rounding.
	e.First, e.End = max(FirstCentre(upper.Y-s.grow), int32(s.bounds.Top)), min(FirstCentre(lower.Y+s.grow), int32(s.bounds.Bottom))
	if max(e.First, top) >= min(e.End, bottom) || upper.Y == lower.Y {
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

// EmptySpans readies spans for Widen.
func EmptySpans(spans []Span) {
	for i := range spans {
		spans[i] = Span{MaxSize, 0}
	}
}

// Widen makes the spans of the rows from top on reach the edge.
func (e *Edge) Widen(top int32, spans []Span) {
	for row := max(e.First, top); row < min(e.End, top+int32(len(spans))); row++ {
		x, span := int32(math.Ceil(float64(e.X+float32(float32(row-e.First)*e.Slope)))), &spans[row-top]
		if e.Right {
			span.Right = max(span.Right, min(x, e.Limit))
		} else {
			span.Left = min(span.Left, max(x, e.Limit))
		}
	}
}

// FirstCentre returns the first pixel whose centre is at or past a position
// within a picture's size of the screen.
func FirstCentre(position float32) int32 {
	return 2*MaxSize - int32(2*MaxSize+0.5-float64(position))
}
