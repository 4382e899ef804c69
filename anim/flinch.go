package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// flinchTime is in seconds.
const flinchTime = 0.4

// Flinch has a part give under a hit that travelled along push, on the world's axes.
// A hit on the chest, or on no part, also plays RolePain unless that would hide an
// attack or its warning. One flinch must end before the next begins.
func (a *Animator) Flinch(part Part, push mgl32.Vec2) {
	s := &a.State
	if s.Flinch > 0 || s.Action == RoleDeath {
		return
	}
	s.Flinch, s.Wound, s.Push = 1, part, s.pushOf(push)
	if (part == PartNone || part == PartChest) && !a.action().isAttack() && a.action() != RolePain {
		a.Play(RolePain)
	}
}

// pushOf returns the degrees from LegYaw to a push. One with no direction comes from the front.
func (s *State) pushOf(push mgl32.Vec2) float32 {
	if !(push.Len() > 0) {
		return 180
	}
	return wrapYaw(geom.Heading(push[0], push[1]) - s.LegYaw)
}

// recoil is how far each part of a body gives, in degrees, at the height of a flinch.
type recoil struct {
	// head and trunk tip along the push. The trunk also folds forwards, and lists
	// and twists towards the side that was hit.
	head, trunk, fold, list, twist float32
	// arm swings the one on that side, and buckle bends the knees, from 0 to 1.
	arm, buckle float32
	side        int
}

func recoilOf(wound Part) recoil {
	switch wound {
	case PartHead:
		return recoil{head: 42, trunk: 12}
	case PartBelly:
		return recoil{fold: 30, buckle: 0.8}
	case PartLeftArm, PartRightArm:
		return recoil{twist: 30, arm: 35, trunk: 4, side: int(wound - PartLeftArm)}
	case PartLeftLeg, PartRightLeg:
		return recoil{list: 18, fold: 12, buckle: 1.5, side: int(wound - PartLeftLeg)}
	default:
		return recoil{trunk: 10, head: -10}
	}
}

// flinch bends the body, before its feet are planted. A large one gives less.
func (r *Rig) flinch(p body.Pose, s *State, e *effects) {
	if s.Flinch == 0 {
		return
	}
	c := recoilOf(s.Wound)
	jolt := geom.Ease(5*(1-s.Flinch)) * geom.Ease(1.25*s.Flinch) * (1 - e.death) / r.slowness()
	sin, cos := geom.Sincos(s.Push)
	across, outwards := geom.V(-sin, cos, 0), float32(1-2*c.side)
	if p.Head != 0 {
		axis := across
		if r.plan != Biped { // its head reaches forwards as much as up
			axis = geom.V(1, 0, 1).Cross(geom.V(cos, sin, 0)).Unit()
		}
		p.Rotate(p.Head, geom.About(axis, c.head*jolt))
	}
	if arm := p.Arms[c.side].Root; arm != 0 {
		p.Rotate(arm, geom.About(across, -c.arm*jolt))
	}
	q := geom.About(across, c.trunk*jolt).Mul(geom.About(geom.Forward(), -outwards*c.list*jolt)).Mul(geom.Yaw(-outwards * cos * c.twist * jolt))
	e.buckle += c.buckle * jolt
	if len(p.Spine) > 0 {
		p.Rotate(p.Spine[0], q.Mul(geom.Pitch(c.fold*jolt)))
		return
	}
	// With no spine to bend it is knocked aside whole, and sags behind where another would fold.
	p.Move(0, q.Mul(geom.Pitch(-0.4*c.fold*jolt)), r.middle, r.middle.Add(geom.V(cos, sin, 0).Mul(0.06*r.height*jolt)))
}
