package anim

import (
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

// footing is where a gait has a foot, along the hips' axes. It follows what plant
// does to the feet, without the cost of a pose.
type footing struct {
	// toe is on the floor's level, and heel is the way from there to the other end.
	// spot is where to feel for the floor.
	toe, heel, spot geom.Vec
	// yaw is the degrees by which it is turned from how it stands.
	yaw float32
	// swing is 0 for a planted foot, and 1 for one well clear of the floor. height
	// is that of its sole above the floor.
	swing, height float32
}

// footings also returns how much the feet are stepping, as step does.
func (r *Rig) footings(s *State) (feet [2]footing, stepping float32) {
	step, stepping := r.step(s)
	return [2]footing{r.footing(s, 0, &step, stepping), r.footing(s, 1, &step, stepping)}, stepping
}

func (r *Rig) footing(s *State, side int, step *gait.Step, stepping float32) footing {
	standing := r.stance[side].Add(r.instep[side]).Mul(1 - stepping)
	f := footing{
		toe:   r.toes[side].Mul(1 - stepping).Add(step.Toes[side]),
		spot:  geom.V(standing.X+step.Spots[side], standing.Y+step.Ankles[side].Y, 0),
		swing: step.Swings[side], height: step.Heights[side], yaw: step.Yaws[side],
	}
	f.heel = r.heels[side].Mul(1 - stepping).Add(step.Heels[side]).Sub(f.toe)
	f.toe.Z = 0
	if s.Curve != 0 {
		toe, q := onCurve(f.toe, step.Spots[side], s.Curve)
		f.toe, f.heel = toe, q.Rotate(f.heel)
		f.yaw += s.Curve * geom.Clamp(step.Spots[side], -longestArc, longestArc)
	}
	if turning := s.Turn * (1 - stepping); turning > 0 {
		yaw, lift := r.stepRound(s.Phase, side)
		q := geom.Yaw(yaw * turning)
		f.toe, f.heel, f.yaw = q.Rotate(f.toe), q.Rotate(f.heel), f.yaw+yaw*turning
		f.swing += turning * unit(8*(geom.Abs(turn(s.Phase-gait.Middle(side)))-0.25))
		f.height += turning * lift
	}
	return f
}

// contact returns the point that is a share of the way from the toe to the heel, on
// the floor's level, with the foot pivoted by so many degrees.
func (f *footing) contact(share, pivot float32) geom.Vec {
	back := geom.V(f.heel.X*share, f.heel.Y*share, 0)
	if pivot != 0 {
		back = geom.Yaw(pivot).Rotate(back)
	}
	return f.toe.Add(back)
}

// slip is how far a foot would slide, and by how many degrees it would turn.
type slip struct {
	way geom.Vec
	yaw float32
}

// slips returns what each foot would do, were it planted: by whatever movement and
// turning the phase has not paid for, and by changes of the blend.
func (s *State) slips(r *Rig, was State, moved geom.Vec, feet *[2]footing, stepping float32) (slips [2]slip) {
	turned := arc(was.LegYaw, s.LegYaw)
	if moved == (geom.Vec{}) && was.Speed == 0 && was.Turn == 0 && turned == 0 {
		return slips
	}
	advance := turn(s.Phase - was.Phase)
	before := *feet
	swerved := r.strafes && (s.Back != was.Back || arc(s.LegYaw, s.Yaw) != arc(was.LegYaw, was.Yaw))
	if swerved || s.Speed != was.Speed || s.Crouch != was.Crouch || s.Turn != was.Turn || s.Curve != was.Curve || s.Fade != was.Fade {
		was.Phase = s.Phase
		before, stepping = r.footings(&was)
	}
	paid := advance * r.stride(&was) * stepping
	turned -= was.Curve*paid + advance*turnStride*was.Turn*(1-stepping)
	chord := geom.Yaw(-was.Curve * paid / 2).Rotate(geom.V(paid, 0, 0))
	unpaid, round := geom.Yaw(-s.LegYaw).Rotate(moved).Sub(chord), geom.Yaw(-turned)
	for side := range slips {
		// What must keep its place is the lower end of the sole, or the middle of a flat one.
		const flat = 0.04 // metres
		f, old := &feet[side], &before[side]
		share, yaw := unit(0.5-(f.heel.Z+old.heel.Z)/2/flat), turned+f.yaw-old.yaw
		way := f.contact(share, s.Pivot[side]-yaw).Sub(round.Rotate(old.contact(share, s.Pivot[side])))
		slips[side] = slip{way.Add(unpaid), yaw}
	}
	return slips
}
