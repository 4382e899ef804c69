package anim

import (
	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// Roll is a tumble along the ground. The body keeps its facing, so it may go over
// forwards, backwards or by a shoulder.
type Roll struct {
	// Phase runs from 0 to 1 through it, and is 0 where there is none. Yaw is the way that it goes.
	Phase, Yaw float32
}

// Tuck returns how tightly the body is curled, from 0 to 1.
func (r Roll) Tuck() float32 { return geom.Ease(r.Phase/0.2) * geom.Ease((1-r.Phase)/0.25) }

// tumble curls a crouching body into a ball, and turns that over on the floor.
func (r *Rig) tumble(p body.Pose, s *State) {
	phase, tuck := s.Roll.Phase, s.Roll.Tuck()
	for _, leg := range p.Legs {
		if leg.Mid != 0 {
			tucked := p.At(leg.Root).Add(geom.V(0.06, 0, -0.26).Mul(r.legLength))
			p.Place(leg, p.At(leg.Tip).Mix(tucked, tuck), geom.Pitch(35*tuck))
		}
	}
	sin, cos := geom.Sincos(s.Roll.Yaw - s.LegYaw)
	if arm := p.Arms[body.Right]; arm.Mid != 0 {
		p.Rotate(arm.Tip, geom.Yaw(70*cos*cos*tuck*s.Stance)) // which keeps a barrel out of the floor
	}
	middle := r.centre(p)
	over := geom.About(geom.V(-sin, cos, 0), 360*mix(phase, geom.Ease((phase-0.05)/0.85), 0.7))
	p.Move(0, over, middle, geom.V(middle.X*(1-tuck), middle.Y*(1-tuck), middle.Z))
	shift(p, geom.V(0, 0, -r.lowest(p)*geom.Ease(phase/0.08)*geom.Ease((1-phase)/0.08)))
}

// centre returns the mean place of the hitboxes, by their girth.
func (r *Rig) centre(p body.Pose) (sum geom.Vec) {
	var total float32
	for i := range r.hitboxes {
		h := &r.hitboxes[i]
		girth := h.Radius * geom.Stretch(&p.World[h.joint])
		sum, total = sum.Add(geom.Apply(&p.World[h.joint], h.A.Mix(h.B, 0.5)).Mul(girth)), total+girth
	}
	return sum.Mul(1 / max(total, 1e-6))
}

// lowest returns the height of the underside of the hitboxes.
func (r *Rig) lowest(p body.Pose) float32 {
	low := float32(Height)
	for i := range r.hitboxes {
		h := &r.hitboxes[i]
		m := &p.World[h.joint]
		low = min(low, min(geom.Apply(m, h.A).Z, geom.Apply(m, h.B).Z)-h.Radius*geom.Stretch(m))
	}
	return low
}
