package anim

import (
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// The legs always tread along LegYaw, with Phase running down when they go
// backwards. So a clip that travels another way is turned until it travels along
// that line, and reversed if it is for going backwards. It then mixes with the
// forward gaits, and its feet are planted as theirs are.

// bearing is the ways of moving for one direction of Phase.
type bearing struct {
	straight *blendSpace
	// sides is for an aim to the left of LegYaw, and to the right. Either may be nil.
	sides [2]*blendSpace
}

// shares splits a weight between going straight and strafing, by the twist from
// the legs to the aim, so that the hips face the aim as far as the clips allow.
func (g *bearing) shares(twist, weight float32) (straight, side share) {
	space := g.sides[body.Left]
	if twist < 0 {
		space = g.sides[body.Right]
	}
	if space == nil {
		return share{g.straight, weight}, share{}
	}
	f := geom.Ease((geom.Abs(twist) - 15) / 60)
	return share{g.straight, weight * (1 - f)}, share{space, weight * f}
}

// makeBearings uses whatever strafing and backward clips there are.
func (b *builder) makeBearings(forwards *blendSpace) {
	b.forwards = bearing{forwards, [2]*blendSpace{b.sideways(RoleWalkRight, false, forwards), b.sideways(RoleWalkLeft, false, forwards)}}
	b.backwards = bearing{b.sideways(RoleWalkBack, true, forwards), [2]*blendSpace{b.sideways(RoleWalkLeft, true, forwards), b.sideways(RoleWalkRight, true, forwards)}}
	b.strafes = b.backwards != (bearing{})
	if b.backwards.straight == nil {
		b.backwards.straight = forwards
	}
}

// sideways returns the blend of a walk and of the run that follows it among the
// roles, or nil with neither. Without a run, the forward gaits take over at speed.
func (b *builder) sideways(walk Role, backwards bool, forwards *blendSpace) *blendSpace {
	stops := forwards.stops[:1:1]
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
	return b.blendSpace(stops, 1.2)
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
		// The upper body keeps facing +X, as every other clip's does, until it is attached.
		p.Move(0, geom.Yaw(yaw), geom.Vec{}, geom.Vec{})
		if len(p.Spine) > 0 {
			p.Rotate(p.Spine[0], geom.Yaw(-yaw))
		}
		return p
	})
	c.yaw = yaw
	return c
}
