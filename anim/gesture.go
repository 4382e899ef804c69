package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// GestureKind is a movement of the arms along the aim.
type GestureKind uint8

// The kinds. All but the swing are the left hand's, and leave the weapon on its aim.
const (
	GestureNone GestureKind = iota
	// GestureThrust shoves the palm out.
	GestureThrust
	// GestureGuard holds the forearm across the chest.
	GestureGuard
	// GestureRaise scoops upwards.
	GestureRaise
	// GestureSwing sweeps the weapon from right to left.
	GestureSwing
)

// Gesture is one that is being made, over whatever else the body does.
type Gesture struct {
	Kind GestureKind
	// Phase runs from 0 to 1 through it.
	Phase float32
}

const (
	// A gesture's length, and a swing's, in seconds.
	gestureTime, swingTime = 0.7, 0.42
	// gestureHold is the phase at which one is complete, and waits while Motion.Holding.
	gestureHold = 0.5
)

// Gesture starts one, in place of any other.
func (a *Animator) Gesture(kind GestureKind) { a.State.Gesture = Gesture{Kind: kind} }

func (g *Gesture) step(holding bool, dt float32) {
	switch {
	case g.Kind == GestureNone:
	case g.Phase >= 1:
		*g = Gesture{}
	case g.Kind == GestureSwing:
		g.Phase = approach(g.Phase, 1, dt/swingTime)
	case holding && g.Phase <= gestureHold:
		g.Phase = approach(g.Phase, gestureHold, dt/gestureTime)
	default:
		g.Phase = approach(g.Phase, 1, dt/gestureTime)
	}
}

// Reach returns how far the left hand has left its place, from 0 to 1, and where it is
// bound for: ahead of its shoulder along the aim, to the left and above, in arm's lengths.
func (g Gesture) Reach() (weight float32, to mgl32.Vec3) {
	var from, end geom.Vec
	switch g.Kind {
	case GestureThrust:
		from, end = geom.V(0.3, 0.25, -0.1), geom.V(0.97, 0.05, 0.1)
	case GestureGuard:
		from, end = geom.V(0.5, 0.3, -0.2), geom.V(0.62, -0.15, 0.22)
	case GestureRaise:
		from, end = geom.V(0.6, 0.25, -0.65), geom.V(0.8, 0.12, 0.5)
	default:
		return 0, to
	}
	return geom.Ease(g.Phase/0.12) * geom.Ease((1-g.Phase)/0.35), from.Mix(end, geom.Ease((g.Phase-0.08)/0.24)).Array()
}

// Sweep returns the degrees by which a swing has turned the weapon to the left of the aim.
func (g Gesture) Sweep() float32 {
	if g.Kind != GestureSwing {
		return 0
	}
	return mix(-45*geom.Ease(g.Phase/0.1), 55, geom.Ease((g.Phase-0.1)/0.28)) * geom.Ease((1-g.Phase)/0.55)
}

func (r *Rig) gesture(p body.Pose, s *State) {
	arm := p.Arms[body.Left]
	weight, to := s.Gesture.Reach()
	if arm.Root == 0 || weight == 0 {
		return
	}
	facing := geom.Yaw(geom.Clamp(arc(s.LegYaw, s.Yaw), -mostTwist, mostTwist))
	aim := facing.Mul(geom.Pitch(s.Pitch))
	reach(p, arm, p.At(arm.Root).Add(aim.Rotate(geom.From(to)).Mul(max(p.Length(arm), 0.1))), aim.Rotate(geom.V(0, 0.7, -1)), weight)
	if arm.Mid != 0 && s.Gesture.Kind != GestureRaise {
		p.Rotate(arm.Tip, geom.About(facing.Rotate(geom.Left()), -50*weight))
	}
}

// LeftHand returns where that is, or the right one on a body with no other.
func (p *Pose) LeftHand() mgl32.Vec3 {
	if arm := p.rig.body.Arms[body.Left]; arm.Mid != 0 {
		return geom.Origin(&p.world[arm.Tip]).Array()
	}
	hand := p.Hand()
	return geom.Origin(&hand).Array()
}
