package anim

import (
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

// A gait's feet hold the ground only while its speed and direction are steady. In a
// start, a stop or a swerve, State.Held and State.Pivot take up the difference, and
// give it back when the foot is next in the air. Lengths are in metres.
const (
	// A foot is dragged past mostHeld from its place, or mostPivot degrees from its
	// heading. It is picked up first, once it is strained by that share of either or, if the
	// other foot is in the air, nearlyDragged.
	mostHeld, mostPivot     = 0.5, 80
	strained, nearlyDragged = 0.7, 0.92
	// While it is leaving the floor it may be overreach times as far, since one step of a runner can use up all the rest.
	overreach = 1.6
	// It is also picked up when the gait whips it away at over whipSpeed, or round at over
	// whipTurn, a second. Though held in every step, it would swing in the frames between.
	whipSpeed, whipTurn = 2, 270
	// A standing foot that is further than untidy from its place, or turned by more
	// than askew, steps there. It comes down within a share of those, tidy.
	untidy, askew, tidy = 0.05, 15, 0.2
	// It goes shuffleLift above the floor, at shuffleSpeed and shuffleTurn a second.
	shuffleLift, shuffleSpeed, shuffleTurn = 0.06, 2.2, 600
	liftTime                               = 0.05 // seconds
	// A sole is on the floor until it is touching above it.
	touching = 0.025
)

// held returns how far a foot is from its footing.
func (s *State) held(side int) geom.Vec { return geom.V(s.Held[side][0], s.Held[side][1], 0) }

// holdFeet keeps each planted foot where it was before a movement, and returns
// where the feet now are.
func (a *Animator) holdFeet(r *Rig, was State, moved geom.Vec, dt float32) [2]footing {
	s := &a.State
	if s.Speed+was.Speed+s.Turn+was.Turn == 0 {
		// The phase shows nowhere now, so it waits where both feet are under the hips.
		s.Phase = gait.Middle(int(2 * s.Phase))
	}
	feet, stepping := r.footings(s)
	slips := s.slips(r, was, moved, &feet, stepping)
	swerving := moved != geom.Vec{} && geom.Abs(arc(was.LegYaw, s.LegYaw)) > whipTurn*dt
	s.liftFeet(r, &feet, &slips, swerving || max(moved.Len()/dt, was.Speed) > WalkSpeed+0.1, dt)
	for side := range feet {
		f, slip, held, pivot := &feet[side], &slips[side], s.held(side), s.Pivot[side]
		holding := held != geom.Vec{} || pivot != 0
		if holding {
			held = geom.Yaw(was.LegYaw - s.LegYaw).Rotate(held)
		}
		wasClear := a.clear[side]
		a.clear[side] = f.height+s.Lift[side] > touching || s.Air > 0.04
		switch {
		case wasClear && a.clear[side]:
			haste := max(f.swing, s.Air, s.Lift[side]/shuffleLift) * dt
			held, pivot = shorten(held, shuffleSpeed*haste), approach(pivot, 0, shuffleTurn*haste)
		// The slack leaves steady motion nothing to send.
		case holding || slip.way.Len() > 0.05*moved.Len()+0.02*dt || geom.Abs(slip.yaw) > 80*dt:
			held, pivot = held.Sub(slip.way), geom.Clamp(pivot-slip.yaw, -mostPivot, mostPivot)
		}
		most := r.mostHeld(s)
		if s.Lift[side] > 0 && !wasClear {
			most = min(overreach*most, mostHeld)
		}
		held = shorten(held, max(held.Len()-most, 0))
		s.Held[side], s.Pivot[side], f.spot = [2]float32{held.X, held.Y}, pivot, f.spot.Add(held)
	}
	return feet
}

// mostHeld is less for short legs, and for a runner's, which are stretched already.
func (r *Rig) mostHeld(s *State) float32 {
	return mostHeld * mix(1, 0.55, running(s.Speed)) * min(r.legLength/(Height/2), 1)
}

// liftFeet picks up a foot that is about to be dragged and, once a character has
// stopped, the worse placed one. Each comes down when it is back in line.
func (s *State) liftFeet(r *Rig, feet *[2]footing, slips *[2]slip, fast bool, dt float32) {
	if s.Held == [2][2]float32{} && s.Pivot == [2]float32{} && s.Lift == [2]float32{} {
		return
	}
	var disorder [2]float32
	for side := range disorder {
		disorder[side] = max(s.held(side).Len()/untidy, geom.Abs(s.Pivot[side])/askew)
	}
	standing := s.Speed < setOff && s.Turn == 0
	for side, own := range disorder {
		// Only one who swerves or outruns a walk may leave the ground, unless a foot would drag.
		spare := s.Lift[1-side] == 0 && (fast || feet[1-side].height < touching)
		strain := max(s.held(side).Len()/r.mostHeld(s), geom.Abs(s.Pivot[side])/mostPivot)
		whisked, spun := slips[side].way.Len() > whipSpeed*dt, geom.Abs(slips[side].yaw) > whipTurn*dt
		var up bool
		switch {
		case s.Lift[side] > 0:
			up = own > tidy
		case feet[side].height >= touching:
		case strain > nearlyDragged || spun && fast:
			up = true
		case spare:
			up = strain > strained || whisked || spun || standing && own > 1 && own >= disorder[1-side]
		}
		s.Lift[side] = shuffleLift * fade(s.Lift[side]/shuffleLift, up, dt/liftTime)
	}
}

// shorten takes a length off a vector, down to exactly nothing.
func shorten(v geom.Vec, by float32) geom.Vec {
	if length := v.Len(); length > by {
		return v.Mul(1 - by/length)
	}
	return geom.Vec{}
}
