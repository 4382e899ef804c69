package humanoid

import (
	"slices"

	"footfall/anim/internal/geom"
)

// findUpperBody follows the head down to the pelvis, and the arms in to the spine.
func (s *Skeleton) findUpperBody() {
	t := s.tree
	offLegs := func(i int) bool { return !t.under(i, s.Legs[Left].Root) && !t.under(i, s.Legs[Right].Root) }
	top := t.named("head", func(i int) bool {
		return offLegs(i) && (t.is(i, "head") || s.HasLegs() && geom.Abs(t[i].at.Y) < 0.2)
	}, height)
	chain := t.path(t.common(top, s.Hips), top)
	for len(chain) > 1 && t[chain[0]].at.Z < soleHeight {
		chain = chain[1:] // a root bone on the floor
	}
	if len(chain) == 0 {
		return
	}
	named := slices.IndexFunc(chain, func(i int) bool { return t.is(i, "head") })
	if named >= 0 {
		chain, s.Head = chain[:named+1], chain[named]
	}
	s.findArms(top, func(i int) bool { return offLegs(i) && !t.under(i, s.Head) && !t.under(top, i) })
	if s.HasLegs() && s.Arms[Left].Root != 0 && s.Arms[Right].Root != 0 {
		trunk := s.shoulders().Sub(s.hips())
		s.Upright = geom.Angle(trunk, up) < 45 && trunk.Z > 0.05 && s.hips().Z > soleHeight &&
			geom.Angle(s.Legs[Left].end.Sub(t[s.Legs[Left].Root].at), down) < 60
	}
	chain = s.findHips(chain)
	above := s.aboveChest(chain)
	s.Spine = chain[:above]
	if named < 0 {
		s.Head = t.skull(chain[above:], len(s.figure.Points) > 0)
	}
	s.Neck = chain[above:slices.Index(chain, s.Head)]
	s.assemble(chain[0])
}

// findHips settles on the joint that moves the pelvis, and returns the rest of
// the chain to the head. Legs may hang from the spine, or from a root beside it.
func (s *Skeleton) findHips(chain []int) []int {
	t := s.tree
	if !s.Upright {
		return chain
	}
	inPelvis := func(i int) bool { return i != 0 && len(t[i].points) > 0 && t[i].at.Sub(s.hips()).Len() < 0.2 }
	for inPelvis(t[s.Hips].parent) && t.under(chain[0], s.Hips) && t[t[s.Hips].parent].at.Z < t[s.Hips].at.Z {
		chain, s.Hips = slices.Insert(chain, 0, s.Hips), t[s.Hips].parent
	}
	first := slices.IndexFunc(chain, inPelvis)
	if len(t[s.Hips].points) == 0 && first >= 0 && len(chain) > first+3 && t[chain[first]].at.Z < s.hips().Z+0.03 {
		s.Hips = chain[first]
		return chain[first+1:]
	}
	return chain
}

// aboveChest returns how many joints of a chain from the hips to the head are the spine's.
func (s *Skeleton) aboveChest(chain []int) int {
	t, count := s.tree, max(len(chain)-1, 0)
	arm := max(s.Arms[Left].Root, s.Arms[Right].Root)
	if from := slices.Index(chain, t.common(arm, chain[len(chain)-1])); from >= 0 {
		count = min(from+1, count)
	}
	// 3ds Max hangs the arms from the neck, and some rigs from no part of the spine.
	for s.Upright && count > 1 && (t.is(chain[count-1], "neck") || t[chain[count-1]].at.Z > s.shoulders().Z+0.01) {
		count--
	}
	return count
}

// skull picks the head from the nameless joints above the chest: the one that
// moves the bulk of it or, without a surface, the one after the neck.
func (t tree) skull(chain []int, hasSurface bool) int {
	best, most := chain[min(1, len(chain)-1)], float32(0)
	for _, i := range chain {
		var spread float32
		for _, p := range t[i].points {
			spread += p.Sub(t[i].centre).Len()
		}
		if hasSurface && spread > most {
			best, most = i, spread
		}
	}
	return best
}

// assemble hangs the parts from each other as a body has them, whatever the rig did.
func (s *Skeleton) assemble(aboveHips int) {
	t := s.tree
	join := func(part, to int) {
		if to != 0 && (!t.under(part, to) || t.under(part, s.Head) && to != s.Hips || len(s.Neck) > 0 && to != s.Hips && t.under(part, s.Neck[0])) {
			t.hang(part, to)
		}
	}
	for side := range 2 {
		if s.Upright && (!t.under(s.Legs[side].Root, s.Hips) || t.under(s.Legs[side].Root, aboveHips)) {
			t.hang(s.Legs[side].Root, s.Hips)
		}
		if collar := s.collars[side]; collar != 0 {
			join(collar, s.chest())
		} else {
			join(s.Arms[side].Root, s.chest())
		}
	}
	if s.Upright {
		join(aboveHips, s.Hips)
	}
}

// findArms takes on each side the joint that reaches furthest out, among hands if
// any is known by its name or its fingers.
func (s *Skeleton) findArms(top int, fits func(i int) bool) {
	t, branches := s.tree, s.branches()
	var tips [2]int
	for side := range tips {
		out := func(p geom.Vec) float32 { return p.Y * outwards(side) }
		here := func(i int) bool { return t.onSide(i, side) && fits(i) }
		fingered := func(i int) bool {
			return here(i) && slices.ContainsFunc(t.path(t.common(i, top), i), func(j int) bool { return len(branches[j]) >= 4 && here(j) })
		}
		for _, kind := range []func(int) bool{func(i int) bool { return t.is(i, "hand wrist palm fist") && here(i) }, fingered, here} {
			if tips[side] == 0 {
				tips[side], _ = t.extreme(kind, out)
			}
		}
	}
	for side, tip := range tips {
		chain := t.path(t.common(tip, top), tip)
		if other := t.path(t.common(tip, tips[1-side]), tip); len(other) < len(chain) {
			chain = other
		}
		for len(chain) > 1 && len(t[chain[0]].points) == 0 && t[chain[0]].at.Z < soleHeight {
			chain = chain[1:]
		}
		if len(chain) == 0 {
			continue
		}
		from := t[chain[0]].at
		_, end := t.extreme(func(i int) bool { return t.under(i, chain[len(chain)/2]) }, func(p geom.Vec) float32 { return p.Sub(from).Len() })
		arm := t.limb(chain, end, &armAnatomy)
		if arm.Tip == 0 && arm.Root != 0 {
			arm.end = t.farEnd(arm.last())
		}
		if at := slices.Index(chain, arm.Root); at > 0 {
			s.collars[side] = chain[at-1]
		}
		s.Arms[side] = arm
	}
}

// farEnd returns the middle of the last quarter of what a joint moves, which is
// the hand of an arm that has no wrist.
func (t tree) farEnd(i int) geom.Vec {
	points := t.pointsUnder(i)
	var longest float32
	for _, p := range points {
		longest = max(longest, p.Sub(t[i].at).Len())
	}
	return geom.Centroid(slices.DeleteFunc(points, func(p geom.Vec) bool { return p.Sub(t[i].at).Len() < 0.75*longest }))
}

// bone is a stretch of the body, and the joint that moves it.
type bone struct {
	joint    int
	from, to geom.Vec
}

// bones lists the trunk and the limbs, end to end.
func (s *Skeleton) bones() (bones []bone) {
	t := s.tree
	trunk := slices.Concat([]int{s.Hips}, s.Spine, s.Neck, []int{s.Head})
	for i, joint := range trunk[:len(trunk)-1] {
		bones = append(bones, bone{joint, t[joint].at, t[trunk[i+1]].at})
	}
	bones[0].from = s.hips()
	bones = append(bones, bone{s.Head, t[s.Head].at, t[s.Head].at.Add(up.Mul(0.25))})
	for _, l := range []*Limb{&s.Legs[Left], &s.Legs[Right], &s.Arms[Left], &s.Arms[Right]} {
		lower := l.end.Sub(t.middle(l))
		bones = append(bones, bone{l.Root, t[l.Root].at, t.middle(l)}, bone{l.Mid, t.middle(l), l.end},
			bone{l.last(), l.end.Add(lower.Mul(0.05)), l.end.Add(lower.Mul(0.6))})
	}
	return slices.DeleteFunc(bones, func(b bone) bool { return b.joint == 0 })
}

// adoptStrays hangs from the nearest bone whatever moves skin but is not part of
// the body's tree. Rigify leaves the face, the breasts and the fingers so.
func (s *Skeleton) adoptStrays() {
	t, bones := s.tree, s.bones()
	for i := range t {
		inBody := func(b bone) bool { return t.under(i, b.joint) || t.under(b.joint, i) }
		if len(t[i].points) == 0 || slices.ContainsFunc(bones, inBody) {
			continue
		}
		nearest := bones[0]
		for _, b := range bones {
			if offLine(t[i].centre, b.from, b.to) < offLine(t[i].centre, nearest.from, nearest.to) {
				nearest = b
			}
		}
		t.hang(i, nearest.joint)
	}
}
