package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// rotated reports whether the placement turns its model at all.
func (p Placement) rotated() bool { return p.Angles != mgl32.Vec3{} }

// ToWorld returns where a point of the model is in the world.
func (p Placement) ToWorld(local mgl32.Vec3) mgl32.Vec3 {
	if !p.rotated() {
		return local.Add(p.Origin)
	}
	r := newRotation(p.Angles)
	return r.apply(widen(local)).add(widen(p.Origin)).narrow()
}

// ToLocal is the inverse of ToWorld.
func (p Placement) ToLocal(world mgl32.Vec3) mgl32.Vec3 {
	if !p.rotated() {
		return world.Sub(p.Origin)
	}
	r := newRotation(p.Angles)
	return r.undo(widen(world).sub(widen(p.Origin))).narrow()
}

// Bounds returns the smallest box in the world that holds a box of the model.
func (p Placement) Bounds(local bsp.Box) bsp.Box {
	if !p.rotated() {
		return bsp.Box{Min: local.Min.Add(p.Origin), Max: local.Max.Add(p.Origin)}
	}
	r := newRotation(p.Angles)
	centre, half := centreAndHalf(local)
	centre = r.apply(centre).add(widen(p.Origin))
	half = vec{r[0].reach(half), r[1].reach(half), r[2].reach(half)}
	return bsp.Box{Min: centre.sub(half).narrow(), Max: centre.add(half).narrow()}
}

// rotation holds the rows of a matrix that turns a model into the world.
type rotation [3]vec

func newRotation(angles mgl32.Vec3) rotation {
	const radians = math.Pi / 180
	sp, cp := math.Sincos(float64(angles[0]) * radians)
	sy, cy := math.Sincos(float64(angles[1]) * radians)
	sr, cr := math.Sincos(float64(angles[2]) * radians)
	return rotation{
		{cy * cp, cy*sp*sr - sy*cr, cy*sp*cr + sy*sr},
		{sy * cp, sy*sp*sr + cy*cr, sy*sp*cr - cy*sr},
		{-sp, cp * sr, cp * cr},
	}
}

func (r *rotation) apply(v vec) vec { return vec{r[0].dot(v), r[1].dot(v), r[2].dot(v)} }

func (r *rotation) undo(v vec) vec {
	return r[0].scale(v.x).add(r[1].scale(v.y)).add(r[2].scale(v.z))
}

// enclose returns the half size, along the model's axes, of a box round one
// whose half size along the world's axes is given.
func (r *rotation) enclose(half vec) vec {
	return r[0].abs().scale(half.x).add(r[1].abs().scale(half.y)).add(r[2].abs().scale(half.z))
}
