package anim

import (
	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// makeUpDeaths gives every death a clip, keeps those that were not made for the figure
// on the floor, and notes where each ends.
func (b *builder) makeUpDeaths() {
	h := b.newHull()
	for i, death := range deaths() {
		h.begin()
		switch own := b.clips[death]; {
		case own == nil:
			b.clips[death] = b.bake(24, b.slowness(), func(phase float32) body.Pose {
				p := b.topple(death, phase)
				shift(p, geom.V(0, 0, -mix(h.lowest(p), lowest(p, h.trunk), geom.Ease(2.5*phase-1.1))*unit(8*phase)))
				h.rest(p, phase)
				return p
			})
		case b.borrowed[death]:
			b.clips[death] = b.bake(own.steps, own.seconds*b.slowness(), func(phase float32) body.Pose {
				p := b.show(own, phase)
				// The trunk keeps out of the floor throughout, and comes down on to it at the end.
				above := lowest(p, h.trunk) + soft
				shift(p, geom.V(0, 0, -min(above, 0)*unit(4*phase)-max(above, 0)*geom.Ease(4*phase-2.2)))
				h.rest(p, phase)
				return p
			})
		}
		b.corpses[i] = h.patch(b.show(b.clips[death], 1))
	}
}

// topple returns a body on its way down, at any height.
func (b *builder) topple(death Role, phase float32) body.Pose {
	p := b.stand()
	give, _ := geom.Sincos(180 * min(phase, 0.93))
	// It falls ever faster, and bounces a little.
	over := min(phase/0.75, 1)
	bounce, _ := geom.Sincos(180 * unit(5*phase-3.75))
	over = over*over - 0.06*bounce
	switch b.plan {
	case Quadruped:
		b.keelOver(p, death, give, over)
	case Flyer:
		b.tumble(p, death, over)
	default:
		way := [roleCount]geom.Vec{
			RoleDeath: {X: -1}, RoleDeathForward: {X: 1}, RoleDeathLeft: {Y: 1}, RoleDeathRight: {Y: -1}, RoleDeathHead: {X: 0.8, Y: 0.6},
		}[death]
		if death == RoleDeathHead {
			give *= 2
		}
		b.lower(p, geom.V(0, 0, -0.25*give*b.legLength))
		p.Attach(0, 0, 20*give)
		for side, arm := range p.Arms {
			if arm.Root != 0 {
				p.Rotate(arm.Root, geom.About(geom.Forward(), float32(1-2*side)*40*geom.Abs(way.X)*geom.Ease(phase)))
			}
		}
		p.Move(0, geom.About(geom.Up().Cross(way), 90*over), geom.Vec{}, way.Mul(-b.legLength*over))
	}
	return p
}

// keelOver has a quadruped rear and fall, slide on to its belly, or roll on to a side.
func (b *builder) keelOver(p body.Pose, death Role, give, over float32) {
	var pitch, roll, yaw, splay float32
	var by geom.Vec
	switch death {
	case RoleDeath:
		pitch, roll, yaw, splay, by = -42*give*(1-over), -92, 25, 18, geom.V(-0.25, 0.1, 0)
	case RoleDeathForward:
		pitch, roll, splay, by = 20*give*(1-over), 8, 72, geom.V(0.3, 0, 0)
	case RoleDeathHead:
		pitch, roll, yaw, splay = 14*give*(1-over), 150, -20, -20
	case RoleDeathLeft:
		roll, splay, by = -88, -15, geom.V(0, 0.25, 0)
	default:
		roll, splay, by = 88, 25, geom.V(0, -0.25, 0)
	}
	b.paws.splay(p, splay*geom.Sqrt(over))
	if p.Head != 0 {
		p.Rotate(p.Head, geom.Pitch(-35*give*(1-over)))
	}
	q := geom.Yaw(yaw * over).Mul(geom.Pitch(pitch)).Mul(geom.About(geom.Forward(), roll*over))
	p.Move(0, q, b.middle, b.middle.Add(by.Mul(b.height*over)))
}

// tumble has a flyer flip over backwards or forwards, or spin down.
func (b *builder) tumble(p body.Pose, death Role, over float32) {
	turns := [roleCount]geom.Vec{ // degrees about X, Y and Z
		RoleDeath: {Y: -150}, RoleDeathForward: {X: 15, Y: 205}, RoleDeathHead: {X: -140, Y: 30, Z: 500},
		RoleDeathLeft: {X: -168, Y: 25, Z: 200}, RoleDeathRight: {X: 168, Y: 25, Z: -200},
	}[death].Mul(over)
	p.Move(0, geom.Yaw(turns.Z).Mul(geom.About(geom.Forward(), turns.X)).Mul(geom.Pitch(turns.Y)), b.middle, b.middle)
}
