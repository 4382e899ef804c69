package anim

import (
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
	"footfall/anim/internal/kernel"
)

// makeUpClips fills the roles that must have a clip, by bending those there are.
func (b *builder) makeUpClips() {
	c := &b.clips
	if c[RoleIdle] == nil {
		c[RoleIdle] = b.bake(16, 4, b.breathe)
	}
	if c[RoleCrouchIdle] == nil {
		c[RoleCrouchIdle] = b.crouched(c[RoleIdle])
	}
	if walk := b.nearestGait(RoleWalk); c[RoleCrouchWalk] == nil && walk.stride > 0 {
		c[RoleCrouchWalk] = b.crouched(walk)
	}
	c[RoleFall] = b.airborne()
	b.makeUpAttacks()
	b.makeUpDeaths()
	if c[RoleAim] == nil {
		c[RoleAim] = b.bake(1, 1, b.takeAim)
	}
}

// stand returns a copy of the standing body.
func (b *builder) stand() body.Pose {
	return body.Pose{Body: b.body, World: slices.Clone(b.rest.World)}
}

// bent returns a clip with each frame changed.
func (b *builder) bent(c *clip, change func(body.Pose)) *clip {
	bent := b.bake(c.steps, c.seconds, func(phase float32) body.Pose {
		p := b.show(c, phase)
		change(p)
		return p
	})
	bent.stride, bent.duty = c.stride, c.duty
	return bent
}

func (b *builder) breathe(phase float32) body.Pose {
	p := b.stand()
	sin, _ := geom.Sincos(360 * phase)
	p.Attach(0, 0, 1.2*sin)
	return p
}

// lower moves the hips while the feet stay where they are.
func (b *builder) lower(p body.Pose, by geom.Vec) {
	shift(p, by)
	for _, leg := range p.Legs {
		if leg.Root != 0 {
			p.Place(leg, p.At(leg.Tip).Sub(by), geom.Still())
		}
	}
}

// leaning returns the degrees by which a body leans forward of the vertical.
func leaning(p body.Pose) float32 {
	if p.Head == 0 {
		return 0
	}
	trunk := p.At(p.Head).Sub(p.At(p.Legs[body.Left].Root))
	return geom.Heading(trunk.Z, trunk.X)
}

// crouched returns a clip with the hips lowered and the back bent. One that is
// low or bent already needs less. A figure without legs shrinks.
func (b *builder) crouched(c *clip) *clip {
	if !b.body.HasLegs() {
		shrink := Matrix{0: 0.75, 5: 0.75, 10: 0.75}
		return b.bent(c, func(p body.Pose) { kernel.Transform(&shrink, p.World[1:]) })
	}
	hip := b.body.Legs[body.Left].Root
	midStance := b.show(c, 0.25)
	drop := max(0, 0.5*b.legLength-(b.rest.At(hip).Z-midStance.At(hip).Z))
	lean := geom.Clamp(1.5*(27-leaning(midStance)), 0, 42)
	return b.bent(c, func(p body.Pose) {
		b.lower(p, geom.V(-drop/4, 0, -drop))
		p.Attach(0, 0, lean)
		if p.Head != 0 {
			p.Rotate(p.Head, geom.Pitch(-0.8*lean))
		}
	})
}

// airborne returns the fall, with its hips where they are when standing, since
// the game does the falling. Without one, the knees draw up and the arms go out.
func (b *builder) airborne() *clip {
	hip := b.body.Legs[body.Left].Root
	if own := b.clips[RoleFall]; own != nil {
		off := b.rest.At(hip).Z - b.show(own, 0).At(hip).Z
		return b.bent(own, func(p body.Pose) { shift(p, geom.V(0, 0, off)) })
	}
	if !b.body.HasLegs() {
		return b.clips[RoleIdle]
	}
	if b.plan == Quadruped {
		return b.bake(1, 1, func(float32) body.Pose { return b.paws.splay(b.stand(), 35) })
	}
	return b.bake(12, 1.2, func(phase float32) body.Pose {
		p := b.stand()
		sway, _ := geom.Sincos(360 * phase)
		for side, leg := range p.Legs {
			sign := float32(1 - 2*side)
			if leg.Mid == 0 {
				p.Rotate(leg.Root, geom.Pitch(-sign*(25+5*sway)))
			} else {
				tuck := geom.V(sign*(0.2+0.03*sway)-0.05, 0, 0.2+0.05*sign).Mul(b.legLength)
				p.Place(leg, p.At(leg.Tip).Add(tuck), geom.Pitch(25-15*sign))
			}
			if arm := p.Arms[side].Root; arm != 0 {
				p.Rotate(arm, geom.About(geom.V(1, 0, 0), sign*(30+4*sway)))
			}
		}
		p.Attach(0, 0, 8)
		return p
	})
}

// takeAim brings the hands up in front of the chest, as if to a rifle.
func (b *builder) takeAim(float32) body.Pose {
	p := b.stand()
	for side, arm := range p.Arms {
		if arm.Root == 0 {
			continue
		}
		shoulder := p.At(arm.Root)
		if arm.Mid == 0 {
			p.Rotate(arm.Root, geom.Between(b.palm(arm).Sub(shoulder), geom.V(1, -shoulder.Y, -0.1)))
			continue
		}
		target := shoulder.Add(geom.V(0.85-0.2*float32(side), 0, -0.25).Mul(p.Length(arm)))
		target.Y = mix(shoulder.Y, p.At(p.Arms[body.Right].Root).Y/2, 0.85)
		p.Bend(arm, target, geom.V(0, 0.6*float32(1-2*side), -1))
	}
	return p
}

// findCrouchLean bends the aim forward until the head is as low as it is in
// the crouch, so that a weapon does not lift it out of cover.
func (b *builder) findCrouchLean() {
	const least, most, step = 20, 60, 2
	head := func(stance float32) float32 {
		b.Pose(State{Crouch: 1, Stance: stance}, &b.scratch)
		return geom.Origin(&b.scratch.world[b.body.Head]).Z
	}
	b.crouchLean = least
	for b.crouchLean < most && head(1) > head(0) {
		b.crouchLean += step
	}
}
