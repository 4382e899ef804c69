package humanoid

import (
	"slices"

	"footfall/anim/internal/geom"
)

// findUpperBody follows the head down to the pelvis, and the arms in to the spine.
func (s *Skeleton) findUpperBody() {
	t := s.tree
	offLegs := func(i int) bool { return !t.under(i, s.Legs[Left].Root) && !t.under(i, s.Legs[Right].Root) }
	top := s.findTop(offLegs)
	chain := t.path(t.common(top, s.Hips), top)
	for len(chain) > 1 && t[chain[0]].at.Z < soleHeight {
		chain = chain[1:] // a root bone on the floor
	}
	if len(chain) == 0 || len(chain) > longestChain {
		return
	}
	named := slices.IndexFunc(chain, func(i int) bool { return t.is(i, "head") })
	if named >= 0 {
		chain, s.Head = chain[:named+1], chain[named]
	}
	s.findArms(top, func(i int) bool { return offLegs(i) && !t.under(i, s.Head) && !t.under(top, i) })
	if s.HasLegs() && s.Arms[Left].Root != 0 && s.Arms[Right].Root != 0 {
		trunk := s.shoulders().Sub(s.hips())
		s.Upright = geom.Angle(trunk, geom.Up()) < 45 && trunk.Z > 0.05 && s.hips().Z > soleHeight &&
			geom.Angle(s.Legs[Left].end.Sub(t[s.Legs[Left].Root].at), geom.Down()) < 60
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

// findTop returns a joint of the head. Without a name it is the one that moves the
// most up there, since the very top may belong to a curl or a brow.
func (s *Skeleton) findTop(fits func(i int) bool) int {
	t := s.tree
	top, _ := t.extreme(func(i int) bool { return t.is(i, "head") && fits(i) }, height)
	if top != 0 || !s.HasLegs() {
		return top
	}
	central := func(i int) bool { return geom.Abs(t[i].at.Y) < 0.2 && fits(i) }
	top, _ = t.extreme(central, height)
	for i := range t {
		if t[i].centre.Z > 0.83*Height && t.bulk(i) > t.bulk(top) && !t.under(top, i) && central(i) {
			top = i
		}
	}
	return top
}

// bulk returns a measure of how much a joint moves.
func (t tree) bulk(i int) (sum float32) {
	for _, p := range t[i].points {
		sum += p.Sub(t[i].centre).Len()
	}
	return sum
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
		if bulk := t.bulk(i); hasSurface && bulk > most {
			best, most = i, bulk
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
