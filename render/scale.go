package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
)

func (f *Figure) scale() mgl32.Vec3 {
	if f.Scale == (mgl32.Vec3{}) || f.Model.Rig != nil {
		return mgl32.Vec3{1, 1, 1}
	}
	return f.Scale
}

// largestScale is the most that any length in the figure's model grows by.
func (f *Figure) largestScale() float32 {
	s := f.scale()
	return max(s[0], s[1], s[2])
}

// radius is the model's as it is drawn, in metres.
func (f *Figure) radius() float32 { return f.Model.Radius * f.largestScale() }

// propBone is the one bone of a prop that is not held.
func (f *Figure) propBone() anim.Matrix {
	s := f.scale()
	return anim.Matrix{s[0], 0, 0, 0, 0, s[1], 0, 0, 0, 0, s[2], 0}
}
