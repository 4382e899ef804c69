package anim

import (
	"footfall/anim/internal/body"
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

// plant puts the feet where the gait, the turn and the ground want them, by
// weight, and returns the height to add to the whole body afterwards.
func (r *Rig) plant(p body.Pose, s *State, e *effects, weight float32) (rise float32) {
	// Standing legs are straight, so the hips go by the lower foot. Running legs
	// are bent, and one is far from the ground.
	rise = mix(min(s.Feet[0], s.Feet[1]), (s.Feet[0]+s.Feet[1])/2, 0.6*running(s.Speed))
	rise = min(rise, mostRise) * weight
	if weight == 0 || !p.HasLegs() {
		return rise
	}
	tilt := geom.Still()
	if s.Slope != 0 {
		tilt = geom.Pitch(-geom.Heading(1, s.Slope) * weight)
		rise += min(0, r.instep[body.Left].Z-tilt.Rotate(r.instep[body.Left]).Z) // the ankle sinks with the heel
	}
	step, stepping := r.step(s)
	rise += weight * (step.Rise - r.legLength*((0.2*s.dip()+0.13*e.buckle)*(1-s.Crouch/2)+0.02*s.Turn))
	var targets [2]geom.Vec
	var turns [2]geom.Quat
	var sink float32
	for side, leg := range p.Legs {
		ankle := p.At(leg.Tip)
		// In setting off the clip's ankle has already left its place, which the step allows for.
		standing := ankle.Mix(r.stance[side], unit(4*max(stepping, e.braced))*(1-s.Crouch))
		target, q := standing.Mul(1-stepping).Add(step.Ankles[side]), geom.Still()
		if s.Curve != 0 {
			target, q = onCurve(target, step.Spots[side], s.Curve*weight)
		}
		if turning := s.Turn * (1 - stepping); turning > 0 {
			yaw, lift := r.stepRound(s.Phase, side)
			round := geom.Yaw(yaw * turning * weight)
			target, q = round.Rotate(target).Add(geom.V(0, 0, lift*turning)), round.Mul(q)
		}
		// A slope tilts the foot about the spot whose height is known.
		spot := geom.V((ankle.X+r.instep[side].X)*(1-stepping)+step.Spots[side], 0, 0)
		target = spot.Add(tilt.Rotate(target.Sub(spot))).Add(geom.V(0, 0, s.Feet[side]))
		target = ankle.Mix(target, weight).Sub(geom.V(0, 0, rise))
		held := s.held(side).Mul(weight)
		if s.Pivot[side] != 0 {
			toe, pivot := r.footing(s, side, &step, stepping).toe, geom.Yaw(s.Pivot[side]*weight)
			held, q = held.Add(pivot.Rotate(target.Sub(toe))).Sub(target.Sub(toe)), pivot.Mul(q)
		}
		if held != (geom.Vec{}) {
			sink = max(sink, outOfReach(p, leg, target.Add(held))-outOfReach(p, leg, target))
			target = target.Add(held)
		}
		targets[side], turns[side] = target.Add(geom.V(0, 0, s.Lift[side]*weight)), tilt.Mul(q)
	}
	sink = min(sink, r.legLength/6)
	for side, leg := range p.Legs {
		if target := targets[side].Add(geom.V(0, 0, sink)); target.Sub(p.At(leg.Tip)).Len() > 1e-5 || s.Turn > 0 {
			p.Place(leg, target, turns[side])
		}
	}
	return rise - sink
}

// outOfReach returns how far the hips must come down for an ankle to be at a place.
func outOfReach(p body.Pose, leg body.Limb, ankle geom.Vec) float32 {
	if leg.Mid == 0 {
		return 0
	}
	return shortfall(p.At(leg.Root).Sub(ankle), 0.98*p.Length(leg))
}

// shortfall returns how much lower a hip, d from its foot, must be for a leg to span that.
func shortfall(d geom.Vec, length float32) float32 {
	return max(d.Z-geom.Sqrt(max(length*length-d.X*d.X-d.Y*d.Y, length*length/4)), 0)
}

// longestArc is how far along a curve, in metres, a foot can be and not be in the air.
const longestArc = 0.75

// onCurve moves a foot from a straight path to one that bends by curve degrees
// a metre, on which it stands that far along. It also returns the foot's turn.
func onCurve(ankle geom.Vec, along, curve float32) (geom.Vec, geom.Quat) {
	along = geom.Clamp(along, -longestArc, longestArc)
	half := geom.Yaw(curve * along / 2) // the way of the chord
	whole := half.Mul(half)
	return half.Rotate(geom.V(along, 0, 0)).Add(whole.Rotate(ankle.Sub(geom.V(along, 0, 0)))), whole
}

// stepRound returns a foot's yaw from the hips while they turn on the spot,
// and its height in metres. For half the cycle it undoes their turning.
func (r *Rig) stepRound(phase float32, side int) (yaw, lift float32) {
	since := turn(phase - gait.Middle(side))
	if geom.Abs(since) <= 0.25 {
		return -turnStride * since, 0
	}
	f := 2 * wrap(since-0.25)
	return turnStride * (geom.Ease(f) - 0.5) / 2, max(0.09*r.legLength, shuffleLift) * geom.Sqrt(4*f*(1-f))
}
