// Package geom is the compiler's double-precision geometry: planes, convex
// polygons and convex cells.
package geom

import "math"

// Vec is a point or a direction. It is a struct, unlike the vectors of mathgl,
// so that it stays in registers.
type Vec struct{ X, Y, Z float64 }

// Axis returns the unit vector along axis 0, 1 or 2.
func Axis(i int) Vec {
	var v [3]float64
	v[i] = 1
	return Vec{v[0], v[1], v[2]}
}

// Splat returns the vector whose components are all s.
func Splat(s float64) Vec { return Vec{s, s, s} }

// At returns component 0, 1 or 2.
func (a Vec) At(i int) float64 {
	switch i {
	case 0:
		return a.X
	case 1:
		return a.Y
	}
	return a.Z
}

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Scale returns a times s.
func (a Vec) Scale(s float64) Vec { return Vec{a.X * s, a.Y * s, a.Z * s} }

// Mul multiplies component by component.
func (a Vec) Mul(b Vec) Vec { return Vec{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }

// Along returns a + b*s.
func (a Vec) Along(b Vec, s float64) Vec { return Vec{a.X + b.X*s, a.Y + b.Y*s, a.Z + b.Z*s} }

// Dot returns the scalar product.
func (a Vec) Dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the vector product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a at length 1, or zero where a is zero.
func (a Vec) Unit() Vec {
	length := a.Len()
	if length == 0 {
		return Vec{}
	}
	return Vec{a.X / length, a.Y / length, a.Z / length}
}

// Max returns the largest component.
func (a Vec) Max() float64 { return max(a.X, a.Y, a.Z) }

// Abs drops the components' signs.
func (a Vec) Abs() Vec { return Vec{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Major returns the axis along which a is longest. Near ties go to Z, then X,
// as they do in map editors.
func (a Vec) Major() int {
	const tie = 1e-9
	switch m := a.Abs(); {
	case m.Z+tie >= m.X && m.Z+tie >= m.Y:
		return 2
	case m.X+tie >= m.Y:
		return 0
	}
	return 1
}

// Frame returns unit vectors u and v with u × v = a, which must be a unit vector.
func (a Vec) Frame() (u, v Vec) {
	u = Axis((a.Major() + 1) % 3)
	u = u.Along(a, -u.Dot(a)).Unit()
	return u, a.Cross(u)
}

// Single rounds to the precision of a stored map.
func (a Vec) Single() [3]float32 { return [3]float32{float32(a.X), float32(a.Y), float32(a.Z)} }

// Rounded returns the nearest vector that a stored map can hold.
func (a Vec) Rounded() Vec {
	s := a.Single()
	return Vec{float64(s[0]), float64(s[1]), float64(s[2])}
}

// Box is an axis-aligned box.
type Box struct{ Min, Max Vec }

// NoBox returns the box that holds nothing.
func NoBox() Box { return Box{Splat(math.Inf(1)), Splat(math.Inf(-1))} }

// With returns the box grown to hold p.
func (b Box) With(p Vec) Box { return b.Union(Box{p, p}) }

// Union returns the smallest box that holds both.
func (b Box) Union(c Box) Box {
	return Box{
		Vec{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y), min(b.Min.Z, c.Min.Z)},
		Vec{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y), max(b.Max.Z, c.Max.Z)},
	}
}

// Grow moves every wall outwards by d.
func (b Box) Grow(d float64) Box { return Box{b.Min.Sub(Splat(d)), b.Max.Add(Splat(d))} }

// Centre returns the middle of the box.
func (b Box) Centre() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the box's length along each axis.
func (b Box) Size() Vec { return b.Max.Sub(b.Min) }

// Touches reports whether the boxes share a point.
func (b Box) Touches(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X &&
		b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y &&
		b.Min.Z <= c.Max.Z && c.Min.Z <= b.Max.Z
}

// SinCos takes degrees, and is exact at right angles.
func SinCos(degrees float64) (sin, cos float64) {
	sin, cos = math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		return math.Round(sin), math.Round(cos)
	}
	return sin, cos
}
