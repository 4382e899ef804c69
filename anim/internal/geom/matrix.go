package geom

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Matrix is three rows of four: x' = m[0]*x + m[1]*y + m[2]*z + m[3], and so
// on. Package anim exports it, so whatever is not for everyone is a function.
type Matrix [12]float32

// Point transforms a position.
func (m *Matrix) Point(v mgl32.Vec3) mgl32.Vec3 { return Apply(m, From(v)).Array() }

// Vector transforms a direction.
func (m *Matrix) Vector(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		m[0]*v[0] + m[1]*v[1] + m[2]*v[2],
		m[4]*v[0] + m[5]*v[1] + m[6]*v[2],
		m[8]*v[0] + m[9]*v[1] + m[10]*v[2],
	}
}

// Identity returns the Matrix that changes nothing.
func Identity() Matrix { return Matrix{0: 1, 5: 1, 10: 1} }

// Apply transforms a position.
func Apply(m *Matrix, v Vec) Vec {
	return Vec{
		m[0]*v.X + m[1]*v.Y + m[2]*v.Z + m[3],
		m[4]*v.X + m[5]*v.Y + m[6]*v.Z + m[7],
		m[8]*v.X + m[9]*v.Y + m[10]*v.Z + m[11],
	}
}

// Origin returns where m puts the origin.
func Origin(m *Matrix) Vec { return Vec{m[3], m[7], m[11]} }

// Stretch returns the length of m's longest axis.
func Stretch(m *Matrix) float32 {
	x, y, z := Vec{m[0], m[4], m[8]}, Vec{m[1], m[5], m[9]}, Vec{m[2], m[6], m[10]}
	return Sqrt(max(x.Dot(x), y.Dot(y), z.Dot(z)))
}

// Mul returns the transform b followed by a.
func Mul(a, b *Matrix) (m Matrix) {
	for row := 0; row < 12; row += 4 {
		x, y, z := a[row], a[row+1], a[row+2]
		m[row] = x*b[0] + y*b[4] + z*b[8]
		m[row+1] = x*b[1] + y*b[5] + z*b[9]
		m[row+2] = x*b[2] + y*b[6] + z*b[10]
		m[row+3] = x*b[3] + y*b[7] + z*b[11] + a[row+3]
	}
	return m
}

// Rigid returns the Matrix that rotates by q and carries from to to.
func Rigid(q Quat, from, to Vec) Matrix {
	x, y, z := 2*q.X, 2*q.Y, 2*q.Z
	t := to.Sub(q.Rotate(from))
	return Matrix{
		1 - y*q.Y - z*q.Z, x*q.Y - z*q.W, x*q.Z + y*q.W, t.X,
		x*q.Y + z*q.W, 1 - x*q.X - z*q.Z, y*q.Z - x*q.W, t.Y,
		x*q.Z - y*q.W, y*q.Z + x*q.W, 1 - x*q.X - y*q.Y, t.Z,
	}
}

// Inverse returns the transform that undoes m, or the identity where m
// flattens space and there is none.
func Inverse(m *Matrix) (inverse Matrix) {
	x, y, z, origin := wideColumn(m, 0), wideColumn(m, 1), wideColumn(m, 2), wideColumn(m, 3)
	det := y.cross(z).dot(x)
	if !(det*det > 1e-60) {
		return Identity()
	}
	for i, row := range [...]wide{y.cross(z), z.cross(x), x.cross(y)} {
		inverse[4*i], inverse[4*i+1], inverse[4*i+2] = float32(row.x/det), float32(row.y/det), float32(row.z/det)
		inverse[4*i+3] = float32(-row.dot(origin) / det)
	}
	return inverse
}

// wide is a Vec in double precision.
type wide struct{ x, y, z float64 }

func wideColumn(m *Matrix, i int) wide { return wide{float64(m[i]), float64(m[4+i]), float64(m[8+i])} }

func (a wide) dot(b wide) float64 { return a.x*b.x + a.y*b.y + a.z*b.z }

func (a wide) cross(b wide) wide {
	return wide{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// Rotation returns the turn that a matrix without shear makes, whatever its scale.
func Rotation(m *Matrix) Quat { return Basis(Vec{m[0], m[4], m[8]}, Vec{m[2], m[6], m[10]}) }

// Basis returns the rotation that turns +Z along z, and +X as near to x as it then can.
func Basis(x, z Vec) Quat {
	z = z.Unit()
	x = x.Across(z).Unit()
	if x == (Vec{}) || z == (Vec{}) {
		return Between(Vec{Z: 1}, z)
	}
	y := z.Cross(x)
	q := mgl32.Mat4ToQuat(mgl32.Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z}).Normalize()
	return Quat{q.V[0], q.V[1], q.V[2], q.W}
}

// Narrow converts an mgl64 matrix.
func Narrow(m mgl64.Mat4) Matrix {
	return Matrix{
		float32(m[0]), float32(m[4]), float32(m[8]), float32(m[12]),
		float32(m[1]), float32(m[5]), float32(m[9]), float32(m[13]),
		float32(m[2]), float32(m[6]), float32(m[10]), float32(m[14]),
	}
}

// Widen converts to an mgl64 matrix.
func Widen(m *Matrix) mgl64.Mat4 {
	return mgl64.Mat4{
		float64(m[0]), float64(m[4]), float64(m[8]), 0,
		float64(m[1]), float64(m[5]), float64(m[9]), 0,
		float64(m[2]), float64(m[6]), float64(m[10]), 0,
		float64(m[3]), float64(m[7]), float64(m[11]), 1,
	}
}
