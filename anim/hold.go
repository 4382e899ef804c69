package anim

import (
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

// A gait's feet hold the ground only while its speed and direction are steady.
// In a start, a stop or a swerve, State.Held takes up the difference, and gives
// it back when the foot is next in the air. Lengths are in metres.
const (
	// mostHeld is how far a foot stays behind before it is dragged.
	mostHeld = 0.4
	// A standing foot that is further than untidy from its place steps there,
	// shuffleLift above the floor, at shuffleSpeed a second.
	untidy, shuffleLift, shuffleSpeed = 0.05, 0.06, 2.2
	liftTime                          = 0.075 // seconds
)

// footing is where a gait has a foot, along the hips' axes.
type footing struct {
	// toe is the part that moves least as it rolls, and spot is where to feel for the floor.
	toe, spot geom.Vec
	// swing is 0 for a planted foot, and 1 for one well clear of the floor.
	swing float32
}

// footings follows what plant does to the feet, without the cost of a pose. It
// also returns how much they are stepping, as step does.
func (r *Rig) footings(s *State) (feet [2]footing, stepping float32) {
	step, stepping := r.step(s)
	for side := range feet {
		f, standing := &feet[side], r.stance[side].Add(r.instep[side]).Mul(1-stepping)
		f.toe, f.swing = r.toes[side].Mul(1-stepping).Add(step.Toes[side]), step.Swings[side]
		f.spot = geom.V(standing.X+step.Spots[side], standing.Y+step.Ankles[side].Y, 0)
		if f.toe.Z = 0; s.Curve != 0 {
			f.toe, _ = onCurve(f.toe, step.Spots[side], s.Curve)
		}
		if turning := s.Turn * (1 - stepping); turning > 0 {
			yaw, _ := stepRound(s.Phase, side)
			f.toe = geom.Yaw(yaw * turning).Rotate(f.toe)
			f.swing += turning * unit(8*(geom.Abs(turn(s.Phase-gait.Middle(side)))-0.25))
		}
	}
	return feet, stepping
}

// held returns how far a foot is from its footing.
func (s *State) held(side int) geom.Vec { return geom.V(s.Held[side][0], s.Held[side][1], 0) }

// holdFeet keeps each planted foot where it was before a movement, and returns
// where the feet now are.
func (s *State) holdFeet(r *Rig, was State, moved geom.Vec, dt float32) [2]footing {
	if s.Speed+was.Speed+s.Turn+was.Turn == 0 {
		// The phase shows nowhere now, so it waits where both feet are under the hips.
		s.Phase = gait.Middle(int(2 * s.Phase))
	}
	feet, stepping := r.footings(s)
	slips := s.slips(r, was, moved, &feet, stepping)
	s.startShuffle()
	for side := range feet {
		f, held := &feet[side], s.held(side)
		if held != (geom.Vec{}) {
			held = geom.Yaw(was.LegYaw - s.LegYaw).Rotate(held)
		}
		switch swing := max(f.swing, s.Air); {
		case s.Lift[side] > 0:
			held = shorten(held, shuffleSpeed*dt*geom.Ease(s.Lift[side]/shuffleLift))
			s.Lift[side] = shuffleLift * fade(s.Lift[side]/shuffleLift, held != geom.Vec{}, dt/liftTime)
		case swing > mix(0.5, 0.04, stepping): // one that is only half stepping swings low
			held = shorten(held, shuffleSpeed*dt*swing)
		case slips[side].Len() > 0.06*moved.Len()+0.02*dt: // the slack leaves steady motion nothing to send
			held = held.Sub(slips[side])
		}
		most := mostHeld * mix(1, 0.6, running(s.Speed)) * min(r.legLength/(Height/2), 1)
		held = shorten(held, max(held.Len()-most, 0))
		s.Held[side], f.spot = [2]float32{held.X, held.Y}, f.spot.Add(held)
	}
	return feet
}

// slips returns how far each foot would slide, were it planted: by whatever
// movement and turning the phase has not paid for, and by changes of the blend.
func (s *State) slips(r *Rig, was State, moved geom.Vec, feet *[2]footing, stepping float32) (slips [2]geom.Vec) {
	turned := arc(was.LegYaw, s.LegYaw)
	if moved == (geom.Vec{}) && was.Speed == 0 && was.Turn == 0 && turned == 0 {
		return slips
	}
	advance := turn(s.Phase - was.Phase)
	before := *feet
	swerved := r.strafes && (s.Back != was.Back || arc(s.LegYaw, s.Yaw) != arc(was.LegYaw, was.Yaw))
	if swerved || geom.Abs(s.Speed-was.Speed) > 1e-3 || s.Crouch != was.Crouch || s.Turn != was.Turn || s.Curve != was.Curve || s.Fade != was.Fade {
		was.Phase = s.Phase
		before, stepping = r.footings(&was)
	}
	paid := advance * r.stride(&was) * stepping
	turned -= was.Curve*paid + advance*turnStride*was.Turn*(1-stepping)
	unpaid, round := geom.Yaw(-s.LegYaw).Rotate(moved).Sub(geom.V(paid, 0, 0)), geom.Yaw(-turned)
	for side := range slips {
		slips[side] = feet[side].toe.Sub(round.Rotate(before[side].toe)).Add(unpaid)
	}
	return slips
}

// startShuffle has a character that has stopped pick up its worse placed foot.
func (s *State) startShuffle() {
	side := 0
	if s.held(1).Len() > s.held(0).Len() {
		side = 1
	}
	if s.Speed < setOff && s.Turn == 0 && s.Lift == [2]float32{} && s.held(side).Len() > untidy {
		s.Lift[side] = shuffleLift / 8
	}
}

// shorten takes a length off a vector, down to exactly nothing.
func shorten(v geom.Vec, by float32) geom.Vec {
	if length := v.Len(); length > by {
		return v.Mul(1 - by/length)
	}
	return geom.Vec{}
}
