package humanoid

import (
	"math"
	"slices"

	"footfall/anim/internal/geom"
)

// longestChain is the most joints that lead from the trunk to a limb's end.
const longestChain = 24

// anatomy is what a kind of limb is usually like.
type anatomy struct {
	// shares divides its length among the upper bone, the lower, and the hand or
	// the ankle's height.
	shares [3]float32
	// words are those in the names of its three joints.
	words [3]string
	// width is the least distance, in metres, from the middle to its root. A joint
	// nearer than that is a collar bone or half a pelvis.
	width float32
}

func legAnatomy() *anatomy {
	return &anatomy{[3]float32{0.45, 0.45, 0.1}, [3]string{"thigh upleg upperleg up upper", "shin calf knee lowerleg lower", "foot ankle"}, 0.05}
}

func armAnatomy() *anatomy {
	return &anatomy{[3]float32{0.4, 0.36, 0.24}, [3]string{"upperarm uparm upper shldr arm", "forearm lowerarm elbow fore lower", "hand wrist palm fist"}, 0.1}
}

// place returns which of a limb's joints a name says, or -1. Mixamo's "Leg" is a shin.
func (a *anatomy) place(t tree, i int) int {
	for place, words := range slices.Backward(a.words[:]) {
		if t.is(i, words) && !t.is(i, "twist roll") {
			return place
		}
	}
	if t.is(i, "leg") && !t.is(i, "twist roll") {
		return 1
	}
	return -1
}

// limb picks from a chain the joints that are most like a limb that reaches to
// end. That passes over collar bones, twist joints, fingers and toes.
func (t tree) limb(chain []int, end geom.Vec, a *anatomy) Limb {
	if len(chain) == 0 || len(chain) > longestChain {
		return Limb{}
	}
	best := Limb{Root: chain[0], chain: chain[:1], end: end}
	least, branches := float32(4), t.branches() // a worse fit is a limb in one piece
	for root := range chain {
		for mid := root + 1; mid < len(chain); mid++ {
			for tip := mid + 1; tip <= len(chain); tip++ {
				cost := a.misfit(t, chain, [3]int{root, mid, tip}, end)
				if tip+1 < len(chain) && len(branches[chain[tip]]) >= 4 && t.spacing(chain, tip+1) < t.spacing(chain, tip) {
					cost-- // fingers or toes start here
				}
				if !(cost < least) {
					continue
				}
				best, least = Limb{Root: chain[root], Mid: chain[mid], chain: chain[root:tip], end: end}, cost
				if tip < len(chain) {
					best.Tip, best.end = chain[tip], t[chain[tip]].at
				}
			}
		}
	}
	// A joint that only holds a mesh, below one that moves nothing else, is no knee.
	if upper, _ := t.extreme(func(i int) bool { return t.under(i, best.Root) && !t.under(i, best.Mid) }, height); upper == 0 && best.Tip == 0 {
		return Limb{Root: best.Root, chain: best.chain, end: end}
	}
	return best
}

// spacing returns how far a chain's nth joint is from the one before.
func (t tree) spacing(chain []int, n int) float32 { return t[chain[n]].at.Sub(t[chain[n-1]].at).Len() }

// misfit scores three places in a chain as a limb. The last may be past its end, for none.
func (a *anatomy) misfit(t tree, chain []int, picks [3]int, end geom.Vec) (cost float32) {
	at := [4]geom.Vec{t[chain[picks[0]]].at, t[chain[picks[1]]].at, end, end}
	if picks[2] < len(chain) {
		at[2] = t[chain[picks[2]]].at
	} else {
		at[2], cost = at[1].Mix(end, a.shares[1]/(a.shares[1]+a.shares[2])), 1
	}
	total := at[1].Sub(at[0]).Len() + at[2].Sub(at[1]).Len() + end.Sub(at[2]).Len()
	for bone, weight := range [3]float32{2, 2, 0.4} {
		ratio := float32(math.Log(float64(max(at[bone+1].Sub(at[bone]).Len()/total, 0.02) / a.shares[bone])))
		cost += weight * ratio * ratio
	}
	// What is passed over must lie along the bones, as twist joints do, and there
	// are usually as many above the middle joint as below it.
	for bone := range 2 {
		for _, skipped := range chain[picks[bone]+1 : picks[bone+1]] {
			cost += 0.02 + 10*offLine(t[skipped].at, at[bone], at[bone+1])
		}
	}
	cost += 0.1 * geom.Abs(float32(2*picks[1]-picks[0]-picks[2]))
	cost += max(0, 1-geom.Abs(at[0].Y)/a.width) + 2*at[0].Sub(t[chain[0]].at).Len()
	for place, pick := range picks {
		if pick == len(chain) || a.place(t, chain[pick]) != place {
			continue
		}
		// Fingers are often named for their hand, and half bones for the whole.
		if t[chain[pick]].listed {
			cost -= 10
		} else if pick == 0 || a.place(t, chain[pick-1]) != place {
			cost -= 1.5
		}
	}
	return cost
}

// middle returns where a limb bends in the neutral pose, or would.
func (t tree) middle(l *Limb) geom.Vec {
	if l.Mid == 0 {
		return t[l.Root].at.Mix(l.end, 0.5)
	}
	return t[l.Mid].at
}

// last returns the joint that moves a limb's end.
func (l *Limb) last() int {
	switch {
	case l.Tip != 0:
		return l.Tip
	case l.Mid != 0:
		return l.Mid
	}
	return l.Root
}

// lengths returns those of a limb's upper and lower bones.
func (t tree) lengths(l *Limb) (upper, lower float32) {
	return t.middle(l).Sub(t[l.Root].at).Len(), l.end.Sub(t.middle(l)).Len()
}

// hanging returns the rotation that lays the standard bone along a direction,
// with its front towards another. The standard bone hangs down, with its front
// forward: the kneecap, the inside of the elbow, or the thumb.
func hanging(along, front geom.Vec) geom.Quat { return geom.Basis(front, along.Mul(-1)) }

// findRestFrames works out how the neutral pose has turned each bone of the limbs,
// which is all that tells a T from an A. The bones' own axes play no part.
func (s *Skeleton) findRestFrames() {
	for side := range 2 {
		leg, arm := &s.Legs[side], &s.Arms[side]
		toes := geom.Forward()
		if toe := s.toes[side]; toe != 0 {
			if way := s.tree[toe].at.Sub(leg.end).Across(geom.Up()); way.Len() > 0.03 && geom.Angle(way, geom.Forward()) < 40 {
				toes = way
			}
		}
		s.restFrames(leg, toes)
		leg.rest[2] = hanging(geom.Down(), toes)

		// An elbow folds forwards, unless it is bent enough to show which way.
		upper, lower := s.middle(arm).Sub(s.tree[arm.Root].at), arm.end.Sub(s.middle(arm))
		front := geom.Between(geom.Down(), upper).Rotate(geom.Forward())
		if fold := lower.Across(upper.Unit()).Unit(); fold.Dot(front) > -0.3 {
			front = front.Mix(fold, geom.Ease((geom.Angle(upper, lower)-15)/20))
		}
		s.restFrames(arm, front)
		s.findHand(side)
	}
}

func (t tree) restFrames(l *Limb, front geom.Vec) {
	upper, lower := t.middle(l).Sub(t[l.Root].at), l.end.Sub(t.middle(l))
	l.rest[0] = hanging(upper, front)
	l.rest[1] = geom.Between(upper, lower).Mul(l.rest[0])
	l.rest[2] = l.rest[1]
}
