package anim

import (
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// A quadruped's legs. The left of each pair comes first, as body.Left does.
const (
	hindLeft = iota
	hindRight
	foreLeft
	foreRight
	pawCount
)

// paws is what a Rig knows of four legs.
type paws struct {
	legs [pawCount]pawLeg
	// length is the mean height of the hips and shoulders, and wheelbase the distance
	// between the two pairs of feet. radius is how far the furthest is from the origin.
	length, wheelbase, radius float32
	// neck is the first joint on the way from the shoulders to the head, or 0.
	neck int
	// paces are in order of speed.
	paces []pace
}

// pawLeg is a leg as it stands. Its Tip is its paw or, in a leg of three bones, its hock.
type pawLeg struct {
	body.Limb
	paw int
	// hip and stance are where Root and paw are. toe is the way from the paw's joint to
	// the front of its sole, hock that to Tip, and knee the side to which Mid bends.
	hip, stance, toe, hock, knee geom.Vec
	// reach is the length of the straight leg, or 0 if it does not bend.
	reach float32
	flat  geom.Quat
}

// findPaws looks for two pairs of feet on the floor, under a level trunk. Owners has the
// joint that moves each point most.
func (b *builder) findPaws(owners []int) bool {
	tips, ok := b.lowestJoints(owners)
	if !ok {
		return false
	}
	found := &paws{}
	for i, tip := range tips {
		if found.legs[i], ok = b.pawLeg(tip, tips[i^1], owners); !ok {
			return false
		}
		found.length += found.legs[i].hip.Z / pawCount
		found.radius = max(found.radius, found.legs[i].stance.Across(geom.Up()).Len())
	}
	hind, fore := &found.legs[hindLeft], &found.legs[foreLeft]
	found.wheelbase = fore.stance.X - hind.stance.X
	for i := range found.legs {
		for _, other := range found.legs[:i] {
			ok = ok && !b.body.Under(other.Root, found.legs[i].Root) && !b.body.Under(found.legs[i].Root, other.Root)
		}
	}
	if !ok || !(found.wheelbase > 0.25*found.length) || !(geom.Angle(fore.hip.Sub(hind.hip), geom.Forward()) < 45) {
		return false
	}
	b.paws = found
	for side := range b.body.Legs {
		b.body.Legs[side] = found.legs[side].Limb // its clips are measured by its hind feet
	}
	b.findNeck(owners)
	return true
}

// lowestJoints returns, on each side, the joints that reach the floor furthest back and
// furthest forward. A tail that trails there is on neither side.
func (b *builder) lowestJoints(owners []int) (tips [pawCount]int, ok bool) {
	low := make([][]geom.Vec, len(b.body.Parents))
	for i, p := range b.points {
		if p.Z < 0.06*b.height {
			low[owners[i]] = append(low[owners[i]], p)
		}
	}
	var ends [pawCount]float32
	for joint, points := range low {
		at, side := geom.Centroid(points), body.Left
		if at.Y < 0 {
			side = body.Right
		}
		if geom.Abs(at.Y) < 0.02*b.height {
			continue
		}
		if tips[hindLeft+side] == 0 || at.X < ends[hindLeft+side] {
			tips[hindLeft+side], ends[hindLeft+side] = joint, at.X
		}
		if tips[foreLeft+side] == 0 || at.X > ends[foreLeft+side] {
			tips[foreLeft+side], ends[foreLeft+side] = joint, at.X
		}
	}
	return tips, !slices.Contains(tips[:], 0)
}

// pawLeg follows a foot up to where it parts from its twin on the other side.
func (b *builder) pawLeg(tip, twin int, owners []int) (l pawLeg, ok bool) {
	// A shin may reach as low as the foot that hangs from it.
	shin, depth := tip, float32(farthest)
	for i, p := range b.points {
		if b.body.Under(owners[i], shin) && p.Z < depth {
			tip, depth = owners[i], p.Z
		}
	}
	var chain []int
	for joint := tip; joint != 0 && !b.body.Under(twin, joint); joint = int(b.body.Parents[joint]) {
		chain = slices.Insert(chain, 0, joint)
	}
	// The paw is the first joint that has any of the sole. Toes follow it.
	var sole []geom.Vec
	for i, p := range b.points {
		if at := slices.Index(chain, owners[i]); at >= 0 && p.Z < 0.02*b.height {
			chain, sole = chain[:at+1], append(sole, p)
		}
	}
	// A shoulder blade or half a pelvis leads outwards, where a leg leads down.
	for len(chain) > 4 || len(chain) == 4 && geom.Angle(b.rest.At(chain[1]).Sub(b.rest.At(chain[0])), geom.Down()) > 60 {
		chain = chain[1:]
	}
	if len(chain) == 0 || !(b.rest.At(chain[0]).Z > 0.15*b.height) {
		return l, false
	}
	l.Limb, l.paw = body.Limb{Root: chain[0], Tip: chain[0]}, chain[0]
	if len(chain) > 2 {
		l.Limb, l.paw = body.Limb{Root: chain[0], Mid: chain[1], Tip: chain[2]}, chain[len(chain)-1]
	}
	l.hip, l.stance, l.flat = b.rest.At(l.Root), b.rest.At(l.paw), geom.Rotation(&b.rest.World[l.paw])
	l.hock, l.toe = b.rest.At(l.Tip).Sub(l.stance), geom.V(0, 0, -l.stance.Z)
	for _, p := range sole {
		l.toe.X = max(l.toe.X, p.X-l.stance.X)
	}
	if l.Mid != 0 {
		l.reach = b.rest.Length(l.Limb) + l.hock.Len()
		// A leg too straight to tell bends as a dog's: the knee forwards, the elbow back.
		usual := geom.V(-l.hip.Sub(b.middle).Unit().X, 0, 0).Unit().Mul(0.02 * l.reach)
		l.knee = b.rest.At(l.Mid).Sub(l.hip).Across(b.rest.At(l.Tip).Sub(l.hip).Unit()).Add(usual).Unit()
	}
	return l, true
}

// findNeck takes for the head, if none is named, what reaches furthest forward.
func (b *builder) findNeck(owners []int) {
	bd, shoulder := b.body, b.paws.legs[foreLeft].Root
	if bd.Head == 0 {
		nose := 0
		for i, p := range b.points {
			if p.X > b.points[nose].X {
				nose = i
			}
		}
		bd.Head = owners[nose]
	}
	if bd.Under(shoulder, bd.Head) || b.paws.legOf(bd, bd.Head) >= 0 {
		bd.Head = 0
	}
	for joint := bd.Head; joint != 0 && !bd.Under(shoulder, joint); joint = int(bd.Parents[joint]) {
		b.paws.neck = joint
	}
}

// legOf returns the leg that a joint is part of, or -1.
func (q *paws) legOf(bd *body.Body, joint int) int {
	return slices.IndexFunc(q.legs[:], func(l pawLeg) bool { return bd.Under(joint, l.Root) })
}

// part names a joint other than the head's, whose surface is about a place.
func (q *paws) part(bd *body.Body, joint int, at geom.Vec) Part {
	switch leg := q.legOf(bd, joint); {
	case leg >= 0:
		return PartLeftLeg + Part(leg%2)
	case at.X < (q.legs[hindLeft].hip.X+q.legs[foreLeft].hip.X)/2:
		return PartBelly
	}
	return PartChest
}

// splay swings the forelegs forwards and the hind ones back, and returns p.
func (q *paws) splay(p body.Pose, degrees float32) body.Pose {
	for i, l := range q.legs {
		// The right legs lag, so that the pairs do not move as one.
		p.Rotate(l.Root, geom.Pitch(float32(1-i&foreLeft)*(degrees-0.2*geom.Abs(degrees)*float32(i%2))))
	}
	return p
}
