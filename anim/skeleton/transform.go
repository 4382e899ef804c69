package skeleton

import "github.com/go-gl/mathgl/mgl64"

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
	t.Translation = mgl64.Vec3{m[12], m[13], m[14]}
	t.Scale[0], t.Scale[1], t.Scale[2] = mgl64.Extract3DScale(m)
	if t.Scale[0] == 0 || t.Scale[1] == 0 || t.Scale[2] == 0 {
		return t
	}
	if det := m[0]*(m[5]*m[10]-m[6]*m[9]) + m[1]*(m[6]*m[8]-m[4]*m[10]) + m[2]*(m[4]*m[9]-m[5]*m[8]); det < 0 {
		t.Scale[0] = -t.Scale[0]
	}
	for i, k := range t.Scale {
		m[4*i], m[4*i+1], m[4*i+2] = m[4*i]/k, m[4*i+1]/k, m[4*i+2]/k
	}
	t.Rotation = quatOf(mgl64.Mat4ToQuat(m)).unit().exported()
	return t
}

// Matrix returns the Transform as a matrix.
func (t Transform) Matrix() mgl64.Mat4 {
	w, x, y, z := t.Rotation.W, t.Rotation.V[0], t.Rotation.V[1], t.Rotation.V[2]
	sx, sy, sz := t.Scale[0], t.Scale[1], t.Scale[2]
	return mgl64.Mat4{
		(1 - 2*y*y - 2*z*z) * sx, (2*x*y + 2*w*z) * sx, (2*x*z - 2*w*y) * sx, 0,
		(2*x*y - 2*w*z) * sy, (1 - 2*x*x - 2*z*z) * sy, (2*y*z + 2*w*x) * sy, 0,
		(2*x*z + 2*w*y) * sz, (2*y*z - 2*w*x) * sz, (1 - 2*x*x - 2*y*y) * sz, 0,
		t.Translation[0], t.Translation[1], t.Translation[2], 1,
	}
}

// Blend returns the Transform a fraction f of the way to another.
func (t Transform) Blend(to Transform, f float64) Transform {
	return Transform{
		Translation: t.Translation.Add(to.Translation.Sub(t.Translation).Mul(f)),
		Rotation:    quatOf(t.Rotation).slerp(quatOf(to.Rotation), f).exported(),
		Scale:       t.Scale.Add(to.Scale.Sub(t.Scale).Mul(f)),
	}
}
