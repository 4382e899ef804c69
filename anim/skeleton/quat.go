package skeleton

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// quat is a rotation that the compiler can keep in registers, which mgl64's array prevents.
type quat struct{ x, y, z, w float64 }

func quatOf(q mgl64.Quat) quat { return quat{q.V[0], q.V[1], q.V[2], q.W} }

func (a quat) exported() mgl64.Quat { return mgl64.Quat{W: a.w, V: mgl64.Vec3{a.x, a.y, a.z}} }

func (a quat) dot(b quat) float64 { return a.w*b.w + a.x*b.x + a.y*b.y + a.z*b.z }

// unit returns a at length 1, or no rotation if it has no length.
func (a quat) unit() quat {
	length := math.Sqrt(a.dot(a))
	switch {
	case math.Abs(length-1) < 1e-10*(length+1): // as mgl64 has it
		return a
	case length == 0:
		return quat{w: 1}
	}
	k := 1 / length
	return quat{a.x * k, a.y * k, a.z * k, a.w / length}
}

// slerp takes the short arc, which mgl64.QuatSlerp does not.
func (a quat) slerp(b quat, f float64) quat {
	cos := a.dot(b)
	if cos < 0 {
		b, cos = quat{-b.x, -b.y, -b.z, -b.w}, -cos
	}
	wa, wb := 1-f, f
	if cos < 1-1e-6 {
		angle := math.Acos(cos)
		wa, wb = math.Sin(wa*angle), math.Sin(wb*angle)
	}
	return quat{a.x*wa + b.x*wb, a.y*wa + b.y*wb, a.z*wa + b.z*wb, a.w*wa + b.w*wb}.unit()
}
