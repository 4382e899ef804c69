package humanoid

import (
	"slices"

	"footfall/anim/internal/geom"
)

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
		// The elbow of a hanging arm may be further out than its hand.
		start := t[tip].at
		if beyond, _ := t.extreme(func(i int) bool { return t.under(i, tip) }, func(p geom.Vec) float32 { return p.Sub(start).Len() }); beyond != 0 {
			tip = beyond
		}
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
		arm := t.limb(chain, t.fingertip(chain), armAnatomy())
		if arm.Tip == 0 && arm.Root != 0 {
			arm.end = t.farEnd(arm.last())
		}
		if at := slices.Index(chain, arm.Root); at > 0 {
			s.collars[side] = chain[at-1]
		}
		s.Arms[side] = arm
	}
}

// fingertip returns the furthest point of an arm, short of any long thing in its hand.
func (t tree) fingertip(chain []int) geom.Vec {
	from, last := t[chain[0]].at, t[chain[len(chain)-1]].at
	_, end := t.extreme(func(i int) bool { return t.under(i, chain[len(chain)/2]) }, func(p geom.Vec) float32 { return p.Sub(from).Len() })
	if most := last.Sub(from).Len() / 2; len(chain) > 3 && end.Sub(last).Len() > most {
		return last.Add(end.Sub(last).Unit().Mul(most))
	}
	return end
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
