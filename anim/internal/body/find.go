package body

import (
	"slices"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/words"
)

// Heights, in metres, on a character of the standard size.
const (
	ankleHeight = 0.25 // no ankle is higher
	soleHeight  = 0.2  // a leg reaches at least this low
	spineJoints = 3    // at most this many share a twist
)

// New finds the parts of a standing character. Geometry decides, helped by
// names where they are the usual ones. Names never decide left from right.
func New(nodes []Node) *Body {
	t := newTree(nodes)
	t.attachFeet()
	b := &Body{}
	pelvis := t.findLegs(b)
	t.findUpperBody(b, pelvis)

	carriers := make([]int, len(nodes))
	for i := range carriers {
		carriers[i] = i + 1
	}
	if len(b.Spine) > 0 {
		if pelvis != 0 && len(t[pelvis].Points) > 0 && t.bare(t.path(pelvis, b.Spine[len(b.Spine)-1])) {
			// The trunk is one piece, on the pelvis. It must turn with its arms.
			b.Spine = b.Spine[:1]
			carriers[pelvis-1] = t.copyOf(pelvis, b.Spine[0])
		}
		b.socket = t.copyOf(b.Spine[0], t[b.Spine[0]].Parent)
		t[b.Spine[0]].Parent = 0
	}
	b.Joints = carriers
	b.renumber(t.arrange(b))
	return b
}

func (b *Body) renumber(joints []int) {
	for _, list := range [][]int{b.Joints, b.Spine} {
		for i := range list {
			list[i] = joints[list[i]]
		}
	}
	b.Head, b.socket = joints[b.Head], joints[b.socket]
	for _, l := range []*Limb{&b.Legs[Left], &b.Legs[Right], &b.Arms[Left], &b.Arms[Right]} {
		*l = Limb{joints[l.Root], joints[l.Mid], joints[l.Tip]}
	}
}

func (t tree) bare(list []int) bool {
	return !slices.ContainsFunc(list, func(i int) bool { return len(t[i].Points) > 0 })
}

func (t tree) onSide(i, side int) bool {
	return geom.Centroid(t[i].Points).Y*float32(1-2*side) > 0.01
}

func height(p geom.Vec) float32 { return p.Z }
func depth(p geom.Vec) float32  { return -p.Z }

// attachFeet hangs from their shins the feet that an animator's rig leaves on
// the root, so that blending cannot part them.
func (t tree) attachFeet() {
	const mostFeet = 8
	top := t.extreme(func(int) bool { return true }, height)
	for foot, moved := 1, 0; foot < len(t) && moved < mostFeet; foot++ {
		f := &t[foot]
		if len(f.Points) == 0 || f.At.Z > ankleHeight || !words.Any(f.words, "foot") || !t.under(top, f.Parent) {
			continue
		}
		moved++
		shin := t.extreme(
			func(i int) bool { return t[i].At.Z > f.At.Z+0.05 && !t.under(i, foot) && !t.under(top, i) },
			func(p geom.Vec) float32 { return -p.Sub(f.At).Len() })
		if shin != 0 && words.Any(t[shin].words, "leg lowerleg shin calf knee") {
			f.Parent = shin
		}
	}
}

// findLegs follows each side's lowest point up to the pelvis, which it returns.
func (t tree) findLegs(b *Body) (pelvis int) {
	var tips [2]int
	for side := range tips {
		tips[side] = t.extreme(func(i int) bool {
			return t.onSide(i, side) && words.Any(t[i].words, "foot toe toes ball ankle leg")
		}, depth)
		if tips[side] == 0 {
			tips[side] = t.extreme(func(i int) bool { return t.onSide(i, side) }, depth)
		}
		if !slices.ContainsFunc(t[tips[side]].Points, func(p geom.Vec) bool { return p.Z < soleHeight }) {
			return 0
		}
	}
	pelvis = t.common(tips[Left], tips[Right])
	var legs [2]Limb
	for side, tip := range tips {
		if legs[side] = t.leg(t.path(pelvis, tip)); legs[side].Root == 0 {
			return 0
		}
	}
	b.Legs = legs
	return pelvis
}

// leg picks the hip and knee that make the longest and most even two bones,
// which passes over twist bones and half pelvises.
func (t tree) leg(chain []int) Limb {
	const longest = 16
	if len(chain) == 0 || len(chain) > longest || t[chain[0]].At.Z < soleHeight {
		return Limb{}
	}
	leg := Limb{Root: chain[0], Tip: chain[0]}
	ankle := t.named(chain, "foot ankle")
	for i := 2; ankle < 2 && i < len(chain); i++ {
		if t[chain[i]].At.Z < ankleHeight || i == len(chain)-1 {
			ankle = i
		}
	}
	best := float32(1e-3)
	for knee := 1; knee < ankle; knee++ {
		for hip := range knee {
			at := t[chain[knee]].At
			score := at.Sub(t[chain[hip]].At).Len() * at.Sub(t[chain[ankle]].At).Len()
			if words.Any(t[chain[hip]].words, "pelvis") {
				score /= 2
			}
			if score > best {
				leg, best = Limb{chain[hip], chain[knee], chain[ankle]}, score
			}
		}
	}
	return leg
}

// findUpperBody follows the head down to the pelvis, and the arms out from there.
func (t tree) findUpperBody(b *Body, pelvis int) {
	top := t.extreme(func(i int) bool { return words.Any(t[i].words, "head") }, height)
	if top == 0 && b.HasLegs() {
		top = t.extreme(func(int) bool { return true }, height)
	}
	if top == 0 || b.HasLegs() && (t.under(top, b.Legs[Left].Root) || t.under(top, b.Legs[Right].Root)) {
		return
	}
	chain := t.path(t.common(top, pelvis), top)
	for len(chain) > 1 && t[chain[0]].At.Z < soleHeight {
		chain = chain[1:] // a root bone on the floor
	}
	if named := t.named(chain, "head"); named >= 0 {
		chain = chain[:named+1]
	}
	if len(chain) == 0 {
		return
	}
	b.Head = chain[len(chain)-1]
	chest := max(len(chain)-2, 0)
	for side := range b.Arms {
		if arm, from := t.findArm(chain, side); arm.Root != 0 {
			b.Arms[side], chest = arm, slices.Index(chain, from)
		}
	}
	count := min(chest+1, spineJoints)
	for i := range count {
		b.Spine = append(b.Spine, chain[i*chest/max(count-1, 1)])
	}
}

// findArm returns the arm on one side of a spine that ends in the head, and
// the joint of the spine that it grows from.
func (t tree) findArm(spine []int, side int) (arm Limb, from int) {
	head := spine[len(spine)-1]
	fits := func(i int) bool {
		return t.onSide(i, side) && t.under(i, spine[0]) && !t.under(i, head) && !t.under(head, i)
	}
	far := func(p geom.Vec) float32 { return p.Sub(t[head].At).Len() }
	tip := t.extreme(func(i int) bool { return words.Any(t[i].words, "hand wrist palm") && fits(i) }, far)
	if tip == 0 {
		tip = t.extreme(fits, far)
	}
	if tip == 0 {
		return Limb{}, 0
	}
	from = t.common(tip, head)
	return t.arm(t.path(from, tip)), from
}

func (t tree) arm(chain []int) Limb {
	wrist := t.named(chain, "hand wrist palm")
	if wrist < 0 {
		wrist = min(len(chain)-1, 3)
	}
	if wrist < 2 {
		return Limb{Root: chain[0], Tip: chain[0]}
	}
	elbow := t.named(chain[:wrist], "forearm lowerarm elbow fore lower")
	if elbow < 1 {
		elbow = wrist - 1
	}
	shoulder := t.named(chain[:elbow], "upperarm upper arm")
	if shoulder < 0 {
		shoulder = elbow - 1
	}
	return Limb{chain[shoulder], chain[elbow], chain[wrist]}
}
