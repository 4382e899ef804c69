package anim

import (
	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// Moves are what a character does besides going about on its feet. They need no clips:
// each is worked out from the limbs that a model has.
type Moves struct {
	Seat    Seat
	Roll    Roll
	Gesture Gesture
}

// stepMoves advances them by a movement, and returns what is left of that for the legs.
func (s *State) stepMoves(m *Motion, moved geom.Vec, dt float32) geom.Vec {
	s.Roll = m.Roll
	s.Gesture.step(m.Holding && !m.Dead, dt)
	if m.Dead {
		m.Seat = SeatNone
	}
	if m.Seat != SeatNone || s.Seat.Weight > 0 {
		s.ride(m, moved.Mul(1/dt), dt)
	}
	if m.Seat == SeatNone {
		return moved
	}
	m.InAir, m.Crouched = true, false
	return geom.Vec{}
}

func (m *Moves) tame() {
	if *m == (Moves{}) {
		return
	}
	m.Seat.Weight, m.Roll.Phase, m.Gesture.Phase = unit(m.Seat.Weight), unit(m.Roll.Phase), unit(m.Gesture.Phase)
	m.Seat.Bank, m.Seat.Tilt = geom.Clamp(m.Seat.Bank, -steepestBank, steepestBank), geom.Clamp(m.Seat.Tilt, -steepestTilt, steepestTilt)
	m.Roll.Yaw = wrapYaw(m.Roll.Yaw)
}

// lerp moves m back towards a, to a fraction f of the way from there.
func (m *Moves) lerp(a *Moves, f float32) {
	if *m == *a {
		return
	}
	m.Seat = Seat{max(a.Seat.Style, m.Seat.Style), unit(mix(a.Seat.Weight, m.Seat.Weight, f)),
		mix(a.Seat.Bank, m.Seat.Bank, min(f, 1)), mix(a.Seat.Tilt, m.Seat.Tilt, min(f, 1))}
	if m.Roll.Phase < a.Roll.Phase { // it ended in between
		m.Roll = Roll{1, a.Roll.Yaw}
	}
	m.Roll.Phase = unit(mix(a.Roll.Phase, m.Roll.Phase, f))
	switch from, to := a.Gesture, &m.Gesture; {
	case to.Kind == GestureNone:
		*to = Gesture{from.Kind, unit(mix(from.Phase, 1, f))}
	case to.Kind == from.Kind && to.Phase >= from.Phase:
		to.Phase = unit(mix(from.Phase, to.Phase, f))
	default:
		to.Phase = unit(to.Phase * f)
	}
}

// giveWay has the gait and the aim make room for the moves, before the body is posed.
// It returns the degrees by which they bend the spine forward.
func (s *State) giveWay() (lean float32) {
	if s.Moves == (Moves{}) {
		return 0
	}
	tuck := s.Roll.Tuck()
	afoot := (1 - geom.Ease(s.Seat.Weight)) * (1 - tuck)
	s.Speed, s.Air, s.Land, s.Turn = s.Speed*afoot, s.Air*afoot, s.Land*afoot, s.Turn*afoot
	s.Crouch = max(s.Crouch*afoot, tuck)
	s.LegYaw = wrapYaw(s.LegYaw + arc(s.LegYaw, s.Yaw)*tuck)
	// The mount's tilt will turn the aim with the rest.
	_, along := geom.Sincos(s.Yaw - s.LegYaw)
	s.Pitch = mix(s.Pitch-s.Seat.Tilt*along, 30, tuck)
	s.Yaw = wrapYaw(s.Yaw + s.Gesture.Sweep())
	return 35 * tuck
}

// makeMoves changes a body that stands on the origin and faces +X.
func (r *Rig) makeMoves(p body.Pose, s *State) {
	if s.Seat.Weight > 0 {
		r.sit(p, s)
	}
	if s.Gesture.Kind != GestureNone {
		r.gesture(p, s)
	}
	if s.Seat.Bank != 0 || s.Seat.Tilt != 0 {
		pivot := geom.V(0, 0, SeatHeight)
		p.Move(0, geom.Pitch(s.Seat.Tilt).Mul(geom.About(geom.Forward(), s.Seat.Bank)), pivot, pivot)
	}
	if s.Roll.Phase > 0 && s.Roll.Phase < 1 {
		r.tumble(p, s)
	}
}
