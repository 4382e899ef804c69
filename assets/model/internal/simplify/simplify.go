// Package simplify takes triangles out of a surface by collapsing edges onto
// one of their ends. No point is moved or made, so each keeps its skinning.
package simplify

import (
	"cmp"
	"slices"
)

const (
	// borderWeight and seamWeight hold in place open edges, and edges across
	// which the look changes.
	borderWeight, seamWeight = 2, 0.1
	// lengthWeight favours short edges, which keeps thin parts from being the
	// first to go. jointWeight adds to it where the ends follow different bones.
	lengthWeight, jointWeight = 0.002, 0.02
	// mostFaces bounds the triangles at a point, and so the cost of a collapse.
	mostFaces = 64
	// effort bounds the whole job, in triangles visited for each one given. A
	// sound mesh takes under half of it. mostEffort is just enough for a sound one
	// of the most triangles that a model may have, and takes a few seconds.
	effort, mostEffort = 200, 24 << 20
)

// Point is a place on the surface, which triangles share whatever they look like.
type Point struct {
	Position Vec
	// Bone is the one that moves it most.
	Bone uint16
}

// Corner is a corner of a triangle.
type Corner struct {
	Point int32
	// Look is the caller's number for its colour and texture coordinates.
	Look int32
}

// Triangle is a face of the surface.
type Triangle struct {
	Corners [3]Corner
	// Source is its place in the list that New was given.
	Source int32
}

// Surface is a surface being simplified.
type Surface struct {
	points    []Point
	triangles []Triangle
	quadrics  []quadric
	// areas sums, up to each point, the area of the original triangles at it.
	areas []float64
	// heirs gives each point the one it was collapsed onto, or itself.
	heirs []int32
	// faces lists the triangles at each point, as they were when the pass began.
	faces [][]int32
	// collapses is kept from pass to pass for its memory.
	collapses []collapse
	// budget is how many more triangles may be visited.
	budget int
}

// New returns a Surface, which takes over the slices.
func New(points []Point, triangles []Triangle) *Surface {
	s := &Surface{
		points: points, triangles: triangles, quadrics: make([]quadric, len(points)),
		areas: make([]float64, len(points)), heirs: make([]int32, len(points)), faces: make([][]int32, len(points)),
		budget: min(effort*(len(triangles)+5000), mostEffort),
	}
	for i := range s.heirs {
		s.heirs[i] = int32(i)
	}
	s.reserveFaces()
	s.tidy()
	for i := range s.triangles {
		s.addPlanes(int32(i))
	}
	for i := 1; i < len(points); i++ {
		s.areas[i] += s.areas[i-1]
	}
	return s
}

// reserveFaces makes all the points' lists in one piece, each with room for a collapse or two onto it.
func (s *Surface) reserveFaces() {
	const spare = 4
	counts := make([]int32, len(s.points))
	for i := range s.triangles {
		for _, c := range s.triangles[i].Corners {
			counts[c.Point]++
		}
	}
	room := make([]int32, 3*len(s.triangles)+spare*len(s.points))
	for i, count := range counts {
		s.faces[i], room = room[:0:count+spare], room[count+spare:]
	}
}

func (t *Triangle) corner(point int32) int {
	return slices.IndexFunc(t.Corners[:], func(c Corner) bool { return c.Point == point })
}

func (s *Surface) positions(t *Triangle) [3]Vec {
	return [3]Vec{s.points[t.Corners[0].Point].Position, s.points[t.Corners[1].Point].Position, s.points[t.Corners[2].Point].Position}
}

func normalOf(a, b, c Vec) Vec { return b.sub(a).cross(c.sub(a)) }

func (s *Surface) addPlanes(i int32) {
	t := &s.triangles[i]
	p := s.positions(t)
	normal := normalOf(p[0], p[1], p[2])
	if normal.len() == 0 {
		return
	}
	face := plane(p[0], normal.unit(), normal.len()/2)
	for k, a := range t.Corners {
		s.quadrics[a.Point].add(face)
		s.areas[a.Point] += normal.len() / 2
		b, edge := t.Corners[(k+1)%3], p[(k+1)%3].sub(p[k])
		if w := s.edgeWeight(i, a, b); w > 0 {
			fence := plane(p[k], edge.cross(normal).unit(), w*edge.lenSqr())
			s.quadrics[a.Point].add(fence)
			s.quadrics[b.Point].add(fence)
		}
	}
}

func (s *Surface) edgeWeight(triangle int32, a, b Corner) float64 {
	if len(s.faces[a.Point]) > mostFaces {
		return 0
	}
	for _, i := range s.faces[a.Point] {
		t := &s.triangles[i]
		if k := t.corner(b.Point); i != triangle && k >= 0 {
			if t.Corners[k] == b && t.Corners[t.corner(a.Point)] == a {
				return 0
			}
			return seamWeight
		}
	}
	return borderWeight
}

// tidy drops the triangles that have collapsed, and lists the rest by point.
func (s *Surface) tidy() {
	s.triangles = slices.DeleteFunc(s.triangles, func(t Triangle) bool {
		a, b, c := t.Corners[0].Point, t.Corners[1].Point, t.Corners[2].Point
		return a == b || b == c || c == a
	})
	for i := range s.faces {
		s.faces[i] = s.faces[i][:0]
	}
	for i, t := range s.triangles {
		for _, c := range t.Corners {
			s.faces[c.Point] = append(s.faces[c.Point], int32(i))
		}
	}
}

// Reduce collapses edges until about target triangles are left, or no more can
// go, and returns those that are. They last until it is called again.
func (s *Surface) Reduce(target int) []Triangle {
	for s.budget > 0 && len(s.triangles) > target+target/16 {
		if !s.pass(len(s.triangles) - target) {
			break
		}
	}
	return s.triangles
}

type collapse struct {
	from, to int32
	cost     float32
}

func (s *Surface) cost(from, to int32) float32 {
	a, b := &s.points[from], &s.points[to]
	weight, square := lengthWeight, a.Position.sub(b.Position).lenSqr()
	if a.Bone != b.Bone {
		weight += jointWeight
	}
	return float32(s.quadrics[from].at(b.Position) + s.quadrics[to].at(b.Position) + weight*square*square)
}

// candidates returns each point's cheapest sound collapse, cheapest first.
func (s *Surface) candidates() []collapse {
	list := s.collapses[:0]
	for from, faces := range s.faces {
		if s.budget <= 0 {
			break
		}
		best := collapse{from: int32(from), to: -1}
		for _, i := range faces {
			for _, c := range s.triangles[i].Corners {
				if c.Point == best.from || c.Point == best.to || len(faces)+len(s.faces[c.Point]) > mostFaces {
					continue
				}
				if cost := s.cost(best.from, c.Point); (best.to < 0 || cost < best.cost) && !s.folds(best.from, c.Point) {
					best.to, best.cost = c.Point, cost
				}
			}
		}
		if best.to >= 0 {
			list = append(list, best)
		}
	}
	slices.SortFunc(list, func(a, b collapse) int {
		if order := cmp.Compare(a.cost, b.cost); order != 0 {
			return order
		}
		return cmp.Compare(a.from, b.from)
	})
	return list
}

// pass makes the cheaper of the collapses that do not share an end, until
// excess triangles have gone. It reports whether it made any.
func (s *Surface) pass(excess int) bool {
	s.budget -= len(s.points) + 3*len(s.triangles)
	list := s.candidates()
	s.collapses = list
	busy := make([]bool, len(s.points))
	before := len(s.triangles)
	for _, c := range list[:min(len(list), max(8, min(len(list)/3, excess)))] {
		if excess > 0 && !busy[c.from] && !busy[c.to] && !s.folds(c.from, c.to) {
			busy[c.from], busy[c.to] = true, true
			s.collapse(c.from, c.to)
			excess -= 2
		}
	}
	s.tidy()
	return len(s.triangles) < before
}

// folds reports whether a collapse would turn a triangle over, or flatten it to
// a line, from which it could turn over unseen.
func (s *Surface) folds(from, to int32) bool {
	s.budget -= len(s.faces[from])
	moved := func(point int32) Vec {
		if point == from {
			point = to
		}
		return s.points[point].Position
	}
	for _, i := range s.faces[from] {
		t := &s.triangles[i]
		a, b, c := t.Corners[0].Point, t.Corners[1].Point, t.Corners[2].Point
		if a == to || b == to || c == to {
			continue
		}
		before := normalOf(s.points[a].Position, s.points[b].Position, s.points[c].Position)
		if after := normalOf(moved(a), moved(b), moved(c)); after.dot(before) < 1e-3*before.lenSqr() {
			return true
		}
	}
	return false
}

// collapse moves the corners at from to to. Each takes the look that its own
// side of the edge has there or, failing that, keeps its own.
func (s *Surface) collapse(from, to int32) {
	type change struct{ from, to int32 }
	changes := make([]change, 0, 4)
	for _, i := range s.faces[from] {
		if t := &s.triangles[i]; t.corner(to) >= 0 {
			changes = append(changes, change{t.Corners[t.corner(from)].Look, t.Corners[t.corner(to)].Look})
		}
	}
	for _, i := range s.faces[from] {
		t := &s.triangles[i]
		for k := range t.Corners {
			c := &t.Corners[k]
			if c.Point != from {
				continue
			}
			c.Point = to
			if n := slices.IndexFunc(changes, func(e change) bool { return e.from == c.Look }); n >= 0 {
				c.Look = changes[n].to
			}
		}
	}
	s.quadrics[to].add(s.quadrics[from])
	s.heirs[from] = to
}
