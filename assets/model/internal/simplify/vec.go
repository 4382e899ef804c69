package simplify

import "math"

// Vec is a position or a direction. As a struct it stays in registers, where mgl64's arrays do not.
type Vec struct{ X, Y, Z float64 }

func (a Vec) add(b Vec) Vec     { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a Vec) sub(b Vec) Vec     { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a Vec) mul(k float64) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }
func (a Vec) dot(b Vec) float64 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a Vec) lenSqr() float64   { return a.dot(a) }
func (a Vec) len() float64      { return math.Sqrt(a.lenSqr()) }
func (a Vec) unit() Vec         { return a.mul(1 / a.len()) }

func (a Vec) cross(b Vec) Vec {
	return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}
