package anim

import (
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// makeUpDeaths gives every death a clip, keeps those that were not made for the figure
// on the floor, and notes where each ends.
func (b *builder) makeUpDeaths() {
	h := b.newHull()
	for i, death := range deaths() {
		switch own := b.clips[death]; {
		case own == nil:
			b.clips[death] = b.bake(24, b.slowness(), func(phase float32) body.Pose {
				p := b.topple(death, phase)
				shift(p, geom.V(0, 0, -mix(h.lowest(p), lowest(p, h.trunk), geom.Ease(2.5*phase-1.1))*unit(8*phase)))
				h.restLimbs(p, phase)
				return p
			})
		case b.borrowed[death]:
			b.clips[death] = b.bake(own.steps, own.seconds*b.slowness(), func(phase float32) body.Pose {
				p := b.show(own, phase)
				shift(p, geom.V(0, 0, max(-lowest(p, h.trunk)-soft, 0)*unit(4*phase)))
				h.restLimbs(p, phase)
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

// tumble has a flyer flip on to its back, dive, or spin down.
func (b *builder) tumble(p body.Pose, death Role, over float32) {
	turns := [roleCount]geom.Vec{ // degrees about X, Y and Z
		RoleDeath: {Y: -205}, RoleDeathForward: {X: 12, Y: 38}, RoleDeathHead: {X: -10, Y: -50, Z: 500},
		RoleDeathLeft: {X: -168, Y: 25, Z: 200}, RoleDeathRight: {X: 168, Y: 25, Z: -200},
	}[death].Mul(over)
	p.Move(0, geom.Yaw(turns.Z).Mul(geom.About(geom.Forward(), turns.X)).Mul(geom.Pitch(turns.Y)), b.middle, b.middle)
}

// soft is how far, in metres, a body may press into the floor.
const soft = 0.015

// hull is some points of a body's surface, for keeping it on the floor.
type hull struct {
	trunk []anchor
	limbs []hullLimb
}

// hullLimb is the points of a limb that are far enough from its root for a turn to lift them.
type hullLimb struct {
	root   int
	points []anchor
	// droop is the degrees by which it may sink to reach the floor.
	droop float32
}

func (b *builder) newHull() (h hull) {
	const samples, droop = 600, 40
	roots := []int{b.body.Legs[0].Root, b.body.Legs[1].Root, b.body.Arms[0].Root, b.body.Arms[1].Root}
	if b.body.Spine == nil && b.plan != Biped {
		roots = b.appendages()
	}
	for _, root := range slices.DeleteFunc(roots, func(root int) bool { return root == 0 }) {
		h.limbs = append(h.limbs, hullLimb{root: root, droop: droop})
	}
	reaches := make([]float32, len(h.limbs))
	limbOf := func(point int) (limb int, far float32) {
		limb = slices.IndexFunc(h.limbs, func(l hullLimb) bool { return b.body.Under(b.jointOf(point), l.root) })
		if limb >= 0 {
			far = b.points[point].Sub(b.rest.At(h.limbs[limb].root)).Len()
		}
		return limb, far
	}
	step := len(b.points)/samples + 1
	for i := 0; i < len(b.points); i += step {
		if limb, far := limbOf(i); limb >= 0 {
			reaches[limb] = max(reaches[limb], far)
		}
	}
	for i := 0; i < len(b.points); i += step {
		point := &b.figure.Points[i]
		at := anchor{b.jointOf(i), geom.Apply(&b.inverseBinds[point.Bones[0]], geom.From(point.Position))}
		if limb, far := limbOf(i); limb >= 0 && far > 0.35*reaches[limb] {
			h.limbs[limb].points = append(h.limbs[limb].points, at)
		} else {
			h.trunk = append(h.trunk, at)
		}
	}
	return h
}

// appendages returns the roots of an animal's legs, neck, tail and wings: whatever
// branches from its trunk. A flyer's trunk is its first joint that branches.
func (b *builder) appendages() (roots []int) {
	parents, children := b.body.Parents, make([]int, len(b.body.Parents))
	for _, parent := range parents[1:] {
		children[parent]++
	}
	ends := []int{slices.IndexFunc(children, func(n int) bool { return n > 1 })}
	if b.paws != nil {
		ends = []int{int(parents[b.paws.legs[hindLeft].Root]), int(parents[b.paws.legs[foreLeft].Root])}
	}
	inTrunk := func(joint int) bool {
		return slices.ContainsFunc(ends, func(end int) bool { return b.body.Under(end, joint) })
	}
	for joint := 1; joint < len(parents); joint++ {
		if !inTrunk(joint) && inTrunk(int(parents[joint])) {
			roots = append(roots, joint)
		}
	}
	return roots
}

func (a anchor) in(p body.Pose) geom.Vec { return geom.Apply(&p.World[a.joint], a.offset) }

// lowest returns the height of the lowest of some points, or 0 for none.
func lowest(p body.Pose, points []anchor) (z float32) {
	for i, point := range points {
		if at := point.in(p); i == 0 || at.Z < z {
			z = at.Z
		}
	}
	return z
}

func (h *hull) lowest(p body.Pose) float32 {
	z := lowest(p, h.trunk)
	for _, l := range h.limbs {
		if len(l.points) > 0 {
			z = min(z, lowest(p, l.points))
		}
	}
	return z
}

// restLimbs swings each limb up out of the floor or, late in a death, down on to it.
func (h *hull) restLimbs(p body.Pose, phase float32) {
	var points []geom.Vec
	for _, l := range h.limbs {
		root := p.At(l.root)
		points = points[:0]
		for _, point := range l.points {
			points = append(points, point.in(p).Sub(root))
		}
		way := geom.Centroid(points)
		axis := way.Cross(geom.Up()).Unit()
		// One that hangs straight down has no way to swing.
		free := unit(4*way.Cross(geom.Up()).Len()/max(way.Len(), 1e-6) - 0.8)
		low, high := -min(l.droop*geom.Ease(3*phase-1.8), geom.Angle(way, geom.Down())), float32(70)
		for range 10 {
			middle := (low + high) / 2
			q := geom.About(axis, middle)
			if slices.ContainsFunc(points, func(at geom.Vec) bool { return root.Z+q.Rotate(at).Z < -soft }) {
				low = middle
			} else {
				high = middle
			}
		}
		if free > 0 {
			p.Rotate(l.root, geom.About(axis, low*free))
		}
	}
}

// patch returns the floor that a lying body covers, short of its very ends.
func (h *hull) patch(p body.Pose) corpse {
	var lo, hi geom.Vec
	points := slices.Clone(h.trunk)
	for _, l := range h.limbs {
		points = append(points, l.points...)
	}
	for i, point := range points {
		at := point.in(p)
		if i == 0 {
			lo, hi = at, at
		}
		lo, hi = geom.V(min(lo.X, at.X), min(lo.Y, at.Y), 0), geom.V(max(hi.X, at.X), max(hi.Y, at.Y), 0)
	}
	return corpse{lo.Mix(hi, 0.5), hi.Sub(lo).Mul(0.35).Add(geom.V(0.05, 0.05, 0))}
}
