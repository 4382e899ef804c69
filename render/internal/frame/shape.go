package frame

import "math"

// Seam is how far, in pixels, a solid polygon is grown so that no pixel falls
// between it and a neighbour with other corners.
const Seam = 1.0 / 64

// Plane is a value that is linear on the screen: At + PerX*x + PerY*y, with x
// and y counted in pixels from its Shape's origin.
type Plane struct{ At, PerX, PerY float32 }

// Shape is a polygon made ready for filling.
type Shape struct {
	// OriginX and OriginY name the pixel at whose centre planes are anchored. It
	// is by the furthest corner, where depth has the least precision to spare.
	OriginX, OriginY int32
	Z                Plane
	// Basis is the three corners that planes are fitted to.
	Basis [3]*Vertex

	corners []Vertex
	bounds  Rect
	grow    float32
	// The share that the second and third basis corners have in a plane.
	at, perX, perY [2]float64
}

// Set fits the shape to a polygon, and reports whether it has any area.
func (s *Shape) Set(l *List, p *Polygon) bool {
	s.corners, s.bounds, s.grow = l.Corners(p), p.Bounds, 0
	area := s.chooseBasis()
	if !(area > 1e-6) {
		return false
	}
	a, b, c := s.Basis[0], s.Basis[1], s.Basis[2]
	s.OriginX, s.OriginY = int32(a.X), int32(a.Y)
	scale := 1 / area
	s.perX = [2]float64{(float64(c.Y) - float64(a.Y)) * scale, (float64(a.Y) - float64(b.Y)) * scale}
	s.perY = [2]float64{(float64(a.X) - float64(c.X)) * scale, (float64(b.X) - float64(a.X)) * scale}
	x, y := float64(s.OriginX)+0.5-float64(a.X), float64(s.OriginY)+0.5-float64(a.Y)
	s.at = [2]float64{s.perX[0]*x + s.perY[0]*y, s.perX[1]*x + s.perY[1]*y}
	s.Z = s.fit(1, 1, 1)
	// Past the edge of a sliver its planes run wild, so a sliver is not grown.
	extent := p.Bounds.Right - p.Bounds.Left + p.Bounds.Bottom - p.Bounds.Top
	if p.Blend <= Masked && p.Layer == Alone && area > float64(extent)/4 {
		s.grow = Seam
	}
	return true
}

// chooseBasis picks the furthest corner and the two that make the largest
// triangle of the fan round it, and returns twice that triangle's area.
func (s *Shape) chooseBasis() float64 {
	a := &s.corners[0]
	for i := range s.corners {
		if s.corners[i].Z < a.Z {
			a = &s.corners[i]
		}
	}
	best, b := 0.0, &s.corners[len(s.corners)-1]
	for i := range s.corners {
		c := &s.corners[i]
		bx, by := float64(b.X)-float64(a.X), float64(b.Y)-float64(a.Y)
		if area := bx*(float64(c.Y)-float64(a.Y)) - by*(float64(c.X)-float64(a.X)); area > best {
			best, s.Basis = area, [3]*Vertex{a, b, c}
		}
		b = c
	}
	return best
}

// fit returns the plane of a value times Z, given the value at the basis corners.
func (s *Shape) fit(a, b, c float32) Plane {
	first := float64(a) * float64(s.Basis[0].Z)
	second, third := float64(b)*float64(s.Basis[1].Z)-first, float64(c)*float64(s.Basis[2].Z)-first
	return Plane{
		At:   float32(first + second*s.at[0] + third*s.at[1]),
		PerX: float32(second*s.perX[0] + third*s.perX[1]),
		PerY: float32(second*s.perY[0] + third*s.perY[1]),
	}
}

// Planes are a polygon's texture coordinates and light, each times Z.
type Planes struct {
	U, V  Plane
	Light [3]Plane
}

// Planes fits the shape's planes.
func (s *Shape) Planes() Planes {
	a, b, c := s.Basis[0], s.Basis[1], s.Basis[2]
	p := Planes{U: s.fit(a.U, b.U, c.U), V: s.fit(a.V, b.V, c.V)}
	for i := range p.Light {
		p.Light[i] = s.fit(a.Light[i], b.Light[i], c.Light[i])
	}
	return p
}

// Fade fits the plane of Vertex.Fade times Z, and reports whether there is any.
func (s *Shape) Fade() (Plane, bool) {
	a, b, c := s.Basis[0].Fade, s.Basis[1].Fade, s.Basis[2].Fade
	if a == 0 && b == 0 && c == 0 {
		return Plane{}, false
	}
	return s.fit(a, b, c), true
}

// AppendGrown appends the shape's corners, moved out as far as Outline's pixels
// are. What they carry is extended to their new places.
func (s *Shape) AppendGrown(out []Vertex) []Vertex {
	if s.grow == 0 {
		return append(out, s.corners...)
	}
	planes := s.Planes()
	ax, ay := outward(&s.corners[len(s.corners)-1], &s.corners[0])
	for i, v := range s.corners {
		bx, by := outward(&v, &s.corners[(i+1)%len(s.corners)])
		// The limit blunts a sharp corner, which would reach out far.
		scale := s.grow / max(1+ax*bx+ay*by, 1.0/128)
		x, y := (ax+bx)*scale, (ay+by)*scale
		if z := v.Z + s.Z.PerX*x + s.Z.PerY*y; z > v.Z/2 {
			extend := func(value float32, p Plane) float32 { return (value*v.Z + p.PerX*x + p.PerY*y) / z }
			for j, p := range planes.Light {
				v.Light[j] = extend(v.Light[j], p)
			}
			v.X, v.Y, v.Z, v.U, v.V = v.X+x, v.Y+y, z, extend(v.U, planes.U), extend(v.V, planes.V)
		}
		out, ax, ay = append(out, v), bx, by
	}
	return out
}

// outward returns the unit normal of an edge, or less if it has next to no length.
func outward(from, to *Vertex) (x, y float32) {
	x, y = to.Y-from.Y, from.X-to.X
	scale := 1 / float32(math.Sqrt(float64(x*x+y*y)+1e-6))
	return x * scale, y * scale
}
