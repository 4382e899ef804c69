package skeleton

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Transform scales, then rotates, then translates.
type Transform struct {
	Translation mgl64.Vec3
	Rotation    mgl64.Quat
	Scale       mgl64.Vec3
}

// Identity returns the Transform that changes nothing.
func Identity() Transform {
	return Transform{Rotation: mgl64.QuatIdent(), Scale: mgl64.Vec3{1, 1, 1}}
}

// Decompose splits a matrix without shear into a Transform.
func Decompose(m mgl64.Mat4) Transform {
	t := Identity()
	t.Translation = m.Col(3).Vec3()
	t.Scale[0], t.Scale[1], t.Scale[2] = mgl64.Extract3DScale(m)
	if t.Scale[0] == 0 || t.Scale[1] == 0 || t.Scale[2] == 0 {
		return t
	}
	if m.Mat3().Det() < 0 {
		t.Scale[0] = -t.Scale[0]
	}
	for i := range 12 {
		m[i] /= t.Scale[i/4]
	}
	t.Rotation = mgl64.Mat4ToQuat(m).Normalize()
	return t
}

// Matrix returns the Transform as a matrix.
func (t Transform) Matrix() mgl64.Mat4 {
	m := t.Rotation.Mat4()
	for i := range 12 {
		m[i] *= t.Scale[i/4]
	}
	copy(m[12:15], t.Translation[:])
	return m
}

// Blend returns the Transform a fraction f of the way to another.
func (t Transform) Blend(to Transform, f float64) Transform {
	return Transform{
		Translation: t.Translation.Add(to.Translation.Sub(t.Translation).Mul(f)),
		Rotation:    slerp(t.Rotation, to.Rotation, f),
		Scale:       t.Scale.Add(to.Scale.Sub(t.Scale).Mul(f)),
	}
}

// slerp takes the short arc, which mgl64.QuatSlerp does not.
func slerp(a, b mgl64.Quat, f float64) mgl64.Quat {
	cos := a.Dot(b)
	if cos < 0 {
		b, cos = b.Scale(-1), -cos
	}
	wa, wb := 1-f, f
	if cos < 1-1e-6 {
		angle := math.Acos(cos)
		wa, wb = math.Sin(wa*angle), math.Sin(wb*angle)
	}
	return a.Scale(wa).Add(b.Scale(wb)).Normalize()
}
