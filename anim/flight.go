package anim

import (
	"math"
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
	"footfall/anim/internal/words"
)

// bankTime is the time constant, in seconds, with which a body leans into a change of course.
const bankTime = 0.18

// radian is in degrees.
const radian = 180 / math.Pi

// castFlight has a flyer beat its wings in the air and, without an idle, on the ground.
func (b *builder) castFlight() {
	i := slices.IndexFunc(b.candidates, func(c candidate) bool { return c.clip != nil && words.Any(c.words, flyWords) })
	if b.plan != Flyer || i < 0 {
		return
	}
	b.cast[RoleFall] = i
	if b.cast[RoleIdle] < 0 {
		b.cast[RoleIdle] = i
	}
}

// fly tips a flyer towards the way that it goes, and banks it into a turn.
func (s *State) fly(was *State, moved geom.Vec, dt float32) {
	// These are the bank, in degrees, and the gradient for each metre a second.
	const sideways, forwards = 6, 0.07
	velocity := geom.Yaw(-s.Yaw).Rotate(moved).Mul(1 / dt)
	bank := leanInto(arc(was.Yaw, s.Yaw)/dt, velocity.X) - sideways*velocity.Y
	s.Bank = settle(s.Bank, geom.Clamp(bank, -mostBank, mostBank), 0.25, dt)
	s.Slope = settle(s.Slope, geom.Clamp(-forwards*velocity.X, -0.5, 0.5), 0.005, dt)
	s.LegYaw = s.Yaw
}

// leanInto returns the bank that balances a turn, in degrees a second, at a speed.
func leanInto(turning, speed float32) float32 {
	return -geom.Heading(gravity, speed*turning/radian)
}

// settle eases x towards a target, and lands on it from within near.
func settle(x, target, near, dt float32) float32 {
	return approach(x, target, max(geom.Abs(target-x)*dt/(dt+bankTime), near))
}

// hover turns a living flyer about its middle, by its bank and after its aim.
func (r *Rig) hover(p body.Pose, s *State, e *effects) {
	pitch := geom.Clamp(0.6*s.Pitch-geom.Heading(1, s.Slope)+e.lean, -60, 60)
	alive := 1 - e.death
	p.Move(0, geom.About(geom.Forward(), s.Bank*alive).Mul(geom.Pitch(pitch*alive)), r.middle, r.middle)
}
