package anim

import (
	"cmp"
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

// The legs always tread along LegYaw, with Phase running down when they go
// backwards. So a clip that travels another way is turned until it travels along
// that line, and reversed if it is for going backwards. It then mixes with the
// forward gaits, and its feet are planted as theirs are.

// bearing is the ways of moving for one direction of Phase.
type bearing struct {
	straight *blendSpace
	// sides is for an aim square to the left of LegYaw, and to the right, and slants
	// for one halfway there. A side that the model has no clip for is nil in both.
	sides, slants [2]*blendSpace
}

// shares splits a weight between two neighbouring ways, by the twist from the legs
// to the aim, so that the hips face the aim as far as the clips allow.
func (g *bearing) shares(twist, speed, weight float32) (nearer, further share) {
	side := body.Left
	if twist < 0 {
		side = body.Right
	}
	if g.sides[side] == nil {
		return share{g.straight, weight}, share{}
	}
	eighths := geom.Abs(twist) / 45 * unit(speed/setOff)
	from, to := g.straight, g.slants[side]
	if eighths > 1 {
		from, to, eighths = to, g.sides[side], eighths-1
	}
	f := geom.Ease(eighths)
	return share{from, weight * (1 - f)}, share{to, weight * f}
}

// makeBearings uses whatever strafing and backward clips there are.
func (b *builder) makeBearings(forwards *blendSpace) {
	b.forwards.straight = forwards
	b.backwards.straight = cmp.Or(b.sideways(RoleWalkBack, true), forwards)
	b.forwards.sides = [2]*blendSpace{b.sideways(RoleWalkRight, false), b.sideways(RoleWalkLeft, false)}
	b.backwards.sides = [2]*blendSpace{b.sideways(RoleWalkLeft, true), b.sideways(RoleWalkRight, true)}
	b.strafes = b.backwards != bearing{straight: forwards}
	for _, g := range []*bearing{&b.forwards, &b.backwards} {
		for i, side := range g.sides {
			if side != nil {
				g.slants[i] = b.halfway(g.straight, side)
			}
		}
	}
}

// halfway returns the even mixture of two blends, with its own feet planted. A foot
// that rolls along one line in one, and across it in the other, would else slide.
func (b *builder) halfway(one, other *blendSpace) *blendSpace {
	var stops []stop
	for _, speed := range []float32{0, WalkSpeed, RunSpeed, SprintSpeed} {
		mixed := func(phase float32) body.Pose {
			s := &State{Speed: speed, Phase: phase, IdlePhase: phase}
			b.scratch.begin(b.Rig)
			b.scratch.addGait(one, s, 0.5)
			b.scratch.addGait(other, s, 0.5)
			return b.scratch.compose()
		}
		c := b.bake(gait.Frames, b.clips[RoleIdle].seconds, mixed)
		c.yaw = b.scratch.hips
		if speed > 0 {
			c.stride = (one.table.Stride(speed) + other.table.Stride(speed)) / 2
			c.seconds = c.stride / speed
		}
		stops = append(stops, stop{speed, c})
	}
	return b.blendSpace(stops, 1.2, b.forwards.straight)
}

// sideways returns the blend of a walk and of the run that follows it among the
// roles, or nil with neither. Without a run, the forward gaits take over at speed.
func (b *builder) sideways(walk Role, backwards bool) *blendSpace {
	forwards := b.forwards.straight
	stops := []stop{forwards.stops[0]}
	for _, role := range []Role{walk, walk + 1} {
		if b.sources[role] != nil && b.body.HasLegs() {
			stops = append(stops, stop{role.speed(), b.bakeSideways(role, backwards)})
		}
	}
	if len(stops) == 1 {
		return nil
	}
	if b.sources[walk+1] == nil {
		stops = append(stops, slices.DeleteFunc(slices.Clone(forwards.stops), func(s stop) bool { return s.speed < RunSpeed })...)
	} else if b.sources[walk] == nil {
		stops[1].speed = (WalkSpeed + RunSpeed) / 2
	}
	stops[0].clip = b.bent(stops[0].clip, func(p body.Pose) { turnLegs(p, stops[1].clip.yaw) })
	stops[0].clip.yaw = stops[1].clip.yaw
	return b.blendSpace(stops, 1.2, forwards)
}

func (b *builder) bakeSideways(role Role, backwards bool) *clip {
	heading := 90 * float32(role.way())
	if t := b.candidates[b.cast[role]].traits; t != nil && t.Treads {
		heading = t.Heading
	}
	at, yaw := b.onTheSpot(role), arc(heading, 0)
	if backwards {
		yaw = arc(heading, 180)
	}
	c := b.bakeGait(role, func(phase float32) body.Pose {
		if backwards {
			phase = 1 - phase
		}
		p := at(phase)
		turnLegs(p, yaw)
		return p
	})
	c.yaw = yaw
	return c
}

// turnLegs turns a body about the origin. Its upper part keeps facing +X, as every
// other clip's does until it is attached.
func turnLegs(p body.Pose, yaw float32) {
	p.Move(0, geom.Yaw(yaw), geom.Vec{}, geom.Vec{})
	if len(p.Spine) > 0 {
		p.Rotate(p.Spine[0], geom.Yaw(-yaw))
	}
}

// settleStrafe brings LegYaw back to the aim in a stop, as fast as the strafing clip
// gives way. The hips face there already, and would else swing out and step back.
func (s *State) settleStrafe(r *Rig, dt float32) {
	if !r.strafes || s.Single || s.Speed == 0 {
		return
	}
	if _, side := r.forwards.shares(arc(s.LegYaw, s.Yaw), s.Speed, 1-s.Crouch); side.weight > 0 {
		s.turnHips(s.Yaw, swingRate*dt)
	}
}
