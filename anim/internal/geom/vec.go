// Package geom is the arithmetic of posing. Its vectors and rotations are
// structs, which the compiler keeps in registers, where mgl32's are arrays.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vec is a position or a direction.
type Vec struct{ X, Y, Z float32 }

// V returns a Vec.
func V(x, y, z float32) Vec { return Vec{x, y, z} }

// Forward returns +X, the way that a body faces.
func Forward() Vec { return Vec{X: 1} }

// Left returns +Y.
func Left() Vec { return Vec{Y: 1} }

// Up returns +Z.
func Up() Vec { return Vec{Z: 1} }

// Down returns -Z.
func Down() Vec { return Vec{Z: -1} }

// From converts an mgl32 vector.
func From(v mgl32.Vec3) Vec { return Vec{v[0], v[1], v[2]} }

// Array converts to an mgl32 vector.
func (a Vec) Array() mgl32.Vec3 { return mgl32.Vec3{a.X, a.Y, a.Z} }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Mul returns a scaled by k.
func (a Vec) Mul(k float32) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// Mix returns the point a fraction f of the way to b.
func (a Vec) Mix(b Vec, f float32) Vec { return a.Add(b.Sub(a).Mul(f)) }

// Dot returns the scalar product.
func (a Vec) Dot(b Vec) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns the vector product.
func (a Vec) Cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Len returns the length.
func (a Vec) Len() float32 { return Sqrt(a.Dot(a)) }

// Unit returns a's direction, or zero where it has none.
func (a Vec) Unit() Vec {
	if l := a.Len(); l > 1e-15 {
		return a.Mul(1 / l)
	}
	return Vec{}
}

// Across returns the part of a at right angles to a unit axis.
func (a Vec) Across(axis Vec) Vec { return a.Sub(axis.Mul(a.Dot(axis))) }

// Centroid returns the mean of points, or zero for none.
func Centroid(points []Vec) Vec {
	var sum Vec
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float32(max(len(points), 1)))
}

// Sqrt returns the square root, and 0 below zero.
func Sqrt(x float32) float32 {
	if x < 0 {
		return 0
	}
	return float32(math.Sqrt(float64(x)))
}

// Abs returns the magnitude.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Clamp holds x between lo and hi. NaN becomes lo.
func Clamp(x, lo, hi float32) float32 {
	if x > hi {
		return hi
	}
	if x > lo {
		return x
	}
	return lo
}

// Ease rises from 0 to 1 as x does, starting and ending at rest.
func Ease(x float32) float32 {
	x = Clamp(x, 0, 1)
	return x * x * (3 - 2*x)
}

// Sincos returns the sine and cosine of an angle in degrees.
func Sincos(degrees float32) (sin, cos float32) {
	s, c := math.Sincos(float64(degrees) * (math.Pi / 180))
	return float32(s), float32(c)
}

// Heading returns the yaw of a horizontal direction, in degrees.
func Heading(x, y float32) float32 {
	return float32(math.Atan2(float64(y), float64(x)) * (180 / math.Pi))
}

// Quat is a rotation.
type Quat struct{ X, Y, Z, W float32 }

// Still returns the rotation that changes nothing.
func Still() Quat { return Quat{W: 1} }

// About returns a rotation about a unit axis, anticlockwise seen from its tip.
func About(axis Vec, degrees float32) Quat {
	s, c := Sincos(degrees / 2)
	return Quat{axis.X * s, axis.Y * s, axis.Z * s, c}
}

// Yaw turns +X towards +Y.
func Yaw(degrees float32) Quat { return About(Vec{Z: 1}, degrees) }

// Pitch turns +X downwards.
func Pitch(degrees float32) Quat { return About(Vec{Y: 1}, degrees) }

// Between returns the least rotation that turns a towards b, or none where
// they are opposite or either is zero.
func Between(a, b Vec) Quat {
	axis, w := a.Cross(b), Sqrt(a.Dot(a)*b.Dot(b))+a.Dot(b)
	l := Sqrt(axis.Dot(axis) + w*w)
	if l < 1e-12 {
		return Still()
	}
	axis = axis.Mul(1 / l)
	return Quat{axis.X, axis.Y, axis.Z, w / l}
}

// Mul returns the rotation b followed by a.
func (a Quat) Mul(b Quat) Quat {
	return Quat{
		a.W*b.X + a.X*b.W + a.Y*b.Z - a.Z*b.Y,
		a.W*b.Y - a.X*b.Z + a.Y*b.W + a.Z*b.X,
		a.W*b.Z + a.X*b.Y - a.Y*b.X + a.Z*b.W,
		a.W*b.W - a.X*b.X - a.Y*b.Y - a.Z*b.Z,
	}
}

// Inverse returns the opposite rotation.
func (a Quat) Inverse() Quat { return Quat{-a.X, -a.Y, -a.Z, a.W} }

// Rotate returns v rotated.
func (a Quat) Rotate(v Vec) Vec {
	axis := Vec{a.X, a.Y, a.Z}
	t := axis.Cross(v).Mul(2)
	return v.Add(t.Mul(a.W)).Add(axis.Cross(t))
}

// Mix returns the rotation a fraction f of the way to b, by the short arc. Its
// pace is even only for small angles.
func (a Quat) Mix(b Quat, f float32) Quat {
	keep := 1 - f
	if a.X*b.X+a.Y*b.Y+a.Z*b.Z+a.W*b.W < 0 {
		f = -f
	}
	q := Quat{a.X*keep + b.X*f, a.Y*keep + b.Y*f, a.Z*keep + b.Z*f, a.W*keep + b.W*f}
	k := 1 / max(Sqrt(q.X*q.X+q.Y*q.Y+q.Z*q.Z+q.W*q.W), 1e-15)
	return Quat{q.X * k, q.Y * k, q.Z * k, q.W * k}
}

// Twist returns the degrees, from -180 to 180, by which a turns about a unit axis.
func (a Quat) Twist(axis Vec) float32 {
	along := axis.Dot(Vec{a.X, a.Y, a.Z})
	if a.W < 0 {
		return 2 * Heading(-a.W, -along)
	}
	return 2 * Heading(a.W, along)
}

// Angle returns the degrees between two directions.
func Angle(a, b Vec) float32 { return Heading(a.Dot(b), a.Cross(b).Len()) }
