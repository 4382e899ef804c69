package anim

import (
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// soft is how far, in metres, a body may press into the floor.
const soft = 0.015

// hull is some points of a body's surface, for keeping it on the floor.
type hull struct {
	trunk []anchor
	limbs []hullLimb
}

// hullLimb is the points of a limb that are far enough from its root for a turn to lift them.
type hullLimb struct {
	// joints are its root and, for an arm that has one, its wrist. turns is how far each has been turned.
	joints [2]int
	turns  [2]geom.Quat
	points []anchor
}

func (b *builder) newHull() (h hull) {
	roots := []int{b.body.Legs[0].Root, b.body.Legs[1].Root, b.body.Arms[0].Root, b.body.Arms[1].Root, b.body.Head}
	if b.body.Spine == nil && b.plan != Biped {
		roots = b.appendages()
	}
	for _, root := range slices.DeleteFunc(roots, func(root int) bool { return root == 0 }) {
		l := hullLimb{joints: [2]int{root}}
		for _, arm := range b.body.Arms {
			if arm.Root == root && arm.Mid != 0 {
				l.joints[1] = arm.Tip
			}
		}
		h.limbs = append(h.limbs, l)
	}
	reaches := make([]float32, len(h.limbs))
	limbOf := func(point int) (limb int, far float32) {
		limb = slices.IndexFunc(h.limbs, func(l hullLimb) bool { return b.body.Under(b.jointOf(point), l.joints[0]) })
		if limb >= 0 {
			far = b.points[point].Sub(b.rest.At(h.limbs[limb].joints[0])).Len()
		}
		return limb, far
	}
	corners := b.outermost()
	for _, i := range corners {
		if limb, far := limbOf(i); limb >= 0 {
			reaches[limb] = max(reaches[limb], far)
		}
	}
	for _, i := range corners {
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

// outermost returns the points of each joint that reach furthest in 26 directions, but for
// those that are close together.
func (b *builder) outermost() (corners []int) {
	const ways, apart = 27, 0.03
	furthest := make([][]int, len(b.body.Parents))
	for i, p := range b.points {
		best := furthest[b.jointOf(i)]
		if best == nil {
			furthest[b.jointOf(i)] = slices.Repeat([]int{i}, ways)
		}
		for n, other := range best {
			if p.Sub(b.points[other]).Dot(geom.V(float32(n%3-1), float32(n/3%3-1), float32(n/9-1))) > 0 {
				best[n] = i
			}
		}
	}
	for _, best := range furthest {
		first := len(corners)
		for _, i := range best {
			if !slices.ContainsFunc(corners[first:], func(j int) bool { return b.points[i].Sub(b.points[j]).Len() < apart }) {
				corners = append(corners, i)
			}
		}
	}
	return corners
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

// begin readies the hull for the first frame of a death.
func (h *hull) begin() {
	for i := range h.limbs {
		h.limbs[i].turns = [2]geom.Quat{geom.Still(), geom.Still()}
	}
}

// rest swings each limb up out of the floor and, late in a death, lets it sink on to it.
// Frames must come in order: each starts from the turns of the last, so that none jumps.
func (h *hull) rest(p body.Pose, phase float32) {
	const kept, sinking, passes = 0.85, 9, 8 // the share of a turn, and degrees, in a frame
	for i := range h.limbs {
		l := &h.limbs[i]
		for n, turn := range l.turns {
			l.turns[n] = geom.Still()
			l.turn(p, n, geom.Still().Mix(turn, kept))
		}
		if len(l.points) == 0 {
			continue
		}
		way := l.points[len(l.points)/2].in(p).Sub(p.At(l.joints[0])).Unit()
		l.turn(p, 0, geom.About(geom.Up().Cross(way).Unit(), sinking*geom.Ease(4*phase-2.2)*way.Cross(geom.Up()).Len()))
		for n := 0; n < passes && l.lift(p); {
			n++
		}
	}
	shift(p, geom.V(0, 0, max(-h.lowest(p)-soft, 0)*geom.Ease(4*phase-2.5)))
}

func (l *hullLimb) turn(p body.Pose, n int, q geom.Quat) {
	if l.joints[n] != 0 {
		p.Rotate(l.joints[n], q)
		l.turns[n] = q.Mul(l.turns[n])
	}
}

// lift turns the limb so as to raise its lowest point, and reports whether that was in the
// floor. For the far end of something that a hand holds, it turns the wrist as well.
func (l *hullLimb) lift(p body.Pose) bool {
	const most = 12 // degrees
	deepest, at := l.points[0], l.points[0].in(p)
	for _, point := range l.points {
		if other := point.in(p); other.Z < at.Z {
			deepest, at = point, other
		}
	}
	depth := -at.Z - soft
	for n, joint := range l.joints {
		axis := at.Sub(p.At(joint)).Cross(geom.Up())
		if depth > 0 && p.Under(deepest.joint, joint) && (n == 0 || at.Sub(p.At(joint)).Len() > 0.3) {
			l.turn(p, n, geom.About(axis.Unit(), min(0.7*radian*depth/max(axis.Len(), 0.01), most)))
		}
	}
	return depth > 0.002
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
	return corpse{lo.Mix(hi, 0.5), hi.Sub(lo).Mul(0.45).Add(geom.V(0.05, 0.05, 0))}
}
