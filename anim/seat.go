package anim

import (
	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// SeatHeight is how far above a rider's origin they sit, in metres. It leaves their
// eyes about where a crouch has them.
const SeatHeight = 0.22

// SeatStyle is a way of sitting.
type SeatStyle uint8

// The styles.
const (
	SeatNone SeatStyle = iota
	SeatCrossLegged
	SeatAstride
)

// Seat is how a character sits on a mount, which faces State.LegYaw.
type Seat struct {
	Style SeatStyle
	// Weight is how far it has sat down, from 0 to 1.
	Weight float32
	// Bank lifts the mount's left side and Tilt lowers its front, in degrees.
	Bank, Tilt float32
}

const (
	steepestBank, steepestTilt = 32, 24
	// seatTime is the seconds that it takes to sit down.
	seatTime = 0.3
)

// ride brings a mount round after the aim, and leans it into turns, slips and climbs.
// The velocity is in metres a second.
func (s *State) ride(m *Motion, velocity geom.Vec, dt float32) {
	const least = 0.3 // degrees in a step: more than the network rounds away
	seat := &s.Seat
	seat.Weight = fade(seat.Weight, m.Seat != SeatNone, dt/seatTime)
	if seat.Weight == 0 {
		*seat = Seat{}
		return
	}
	var bank, tilt float32
	if m.Seat != SeatNone {
		lag := arc(s.LegYaw, m.Yaw)
		seat.Style, s.LegYaw = m.Seat, wrapYaw(m.Yaw-settle(lag, 0, least, dt))
		s.Turn = 0 // or feet that step round would take over the heading
		own := geom.Yaw(-s.LegYaw).Rotate(velocity)
		// It skids outwards in a turn, and must not lean that way.
		slip := own.Y * unit(1-geom.Abs(lag)/10)
		bank = -lag*mix(0.15, 1, unit(own.Len()/RunSpeed)) - 1.8*slip
		tilt = 0.5*own.X - 3*own.Z*unit(0.3+own.X/RunSpeed)
	}
	seat.Bank = settle(seat.Bank, geom.Clamp(bank, -steepestBank, steepestBank), least, dt)
	seat.Tilt = settle(seat.Tilt, geom.Clamp(tilt, -steepestTilt, steepestTilt), least, dt)
}

// sit puts a standing body on its mount.
func (r *Rig) sit(p body.Pose, s *State) {
	weight := geom.Ease(s.Seat.Weight)
	if !p.HasLegs() || r.plan != Biped {
		shift(p, geom.V(0, 0, SeatHeight*weight))
	} else {
		r.foldLegs(p, s.Seat.Style, weight)
		r.restHands(p, s.Seat.Style, weight*(1-geom.Ease(s.Stance)))
	}
}

func (r *Rig) foldLegs(p body.Pose, style SeatStyle, weight float32) {
	const flesh = 0.1 // metres from the hip joints to what they sit on
	hips := p.At(p.Legs[body.Left].Root).Mix(p.At(p.Legs[body.Right].Root), 0.5)
	down := geom.V(-0.12*r.legLength, 0, SeatHeight+flesh).Sub(hips).Mul(weight)
	shift(p, down)
	for side, leg := range p.Legs {
		out, hip := float32(1-2*side), p.At(leg.Root)
		if leg.Mid == 0 {
			p.Rotate(leg.Root, geom.Yaw(20*out*weight).Mul(geom.Pitch(-88*weight)))
			continue
		}
		// The leg folds as a knee does, and then falls outwards from the hip, so that no joint twists.
		ankle, toes, splay := geom.V(0.36+0.12*float32(side), -0.2*out, -0.03), float32(-35), float32(66)
		if style == SeatAstride {
			ankle, toes, splay = geom.V(-0.08, 0.08*out, -0.24), 60, 18
		}
		p.Place(leg, p.At(leg.Tip).Sub(down).Mix(hip.Add(ankle.Mul(r.legLength)), weight), geom.Pitch(toes*weight))
		p.Rotate(leg.Root, geom.About(p.At(leg.Tip).Sub(hip).Unit(), -splay*out*weight))
	}
}

// restHands lays empty hands on the knees, or on what is between them.
func (r *Rig) restHands(p body.Pose, style SeatStyle, weight float32) {
	for side, arm := range p.Arms {
		leg, out := p.Legs[side], float32(1-2*side)
		if leg.Mid == 0 {
			continue
		}
		rest := p.At(leg.Root).Mix(p.At(leg.Mid), 0.8).Add(geom.V(0, 0, 0.1))
		if style == SeatAstride {
			rest = geom.V(0.22, 0.05*out, SeatHeight+0.14)
		}
		reach(p, arm, rest, geom.V(-1, 0.6*out, 0), weight)
	}
}

// reach takes a hand some of the way to a place, with its elbow out to a side.
func reach(p body.Pose, arm body.Limb, to, side geom.Vec, weight float32) {
	if arm.Root == 0 || weight <= 0 {
		return
	}
	shoulder := p.At(arm.Root)
	if arm.Mid == 0 {
		p.Rotate(arm.Root, geom.Still().Mix(geom.Between(geom.Down(), to.Sub(shoulder)), weight))
		return
	}
	elbow := p.At(arm.Mid).Sub(shoulder).Across(p.At(arm.Tip).Sub(shoulder).Unit()).Unit()
	p.Bend(arm, p.At(arm.Tip).Mix(to, weight), elbow.Mix(side, weight))
}
