package body

import (
	"slices"

	"footfall/anim/internal/humanoid"
)

// spineJoints is the most that share a twist.
const spineJoints = 3

// Node is what one of a model's nodes moves.
type Node struct {
	// Used is set if it moves any vertex, and Owns if it moves one more than any other node does.
	Used, Owns bool
}

// branch is a Node in a tree that is being rearranged.
type branch struct {
	Node
	parent, source int
}

// tree has the origin at 0, and node i at i+1, as a humanoid.Skeleton does.
type tree []branch

// New arranges a skeleton's nodes for posing. If mirrored, the sides change
// places, for a figure that turned out to face the other way.
func New(s *humanoid.Skeleton, nodes []Node, mirrored bool) *Body {
	t, carriers := tree{{Node: Node{Used: true}, source: -1}}, make([]int, len(nodes))
	for i, n := range nodes {
		t, carriers[i] = append(t, branch{n, s.Parent(i + 1), i}), i+1
	}
	b := &Body{Head: s.Head, Joints: carriers}
	for side := range 2 {
		from := side
		if mirrored {
			from = 1 - side
		}
		b.Legs[side], b.Arms[side] = limbOf(&s.Legs[from]), limbOf(&s.Arms[from])
	}
	spine := s.Spine
	if len(spine) == 0 && s.Head != 0 {
		spine = t.makeSpine(s)
	}
	count := min(len(spine), spineJoints)
	for i := range count {
		b.Spine = append(b.Spine, spine[i*(len(spine)-1)/max(count-1, 1)])
	}
	if count > 0 {
		if s.Hips != 0 && t[s.Hips].Owns && !slices.ContainsFunc(spine, func(i int) bool { return t[i].Owns }) {
			// The trunk is one piece, on the pelvis. It must turn with its arms.
			b.Spine = b.Spine[:1]
			carriers[s.Hips-1] = t.copyOf(s.Hips, b.Spine[0])
		}
		b.socket = t.copyOf(b.Spine[0], t[b.Spine[0]].parent)
		t[b.Spine[0]].parent = 0
	}
	if !t.owns(b.Legs[Left].Tip) || !t.owns(b.Legs[Right].Tip) {
		b.Legs = [2]Limb{} // there is no sole to plant
	}
	b.renumber(t.arrange(b))
	// Rearranging a tangled skeleton may have pulled a limb apart.
	apart := func(l Limb) bool { return l.Mid != 0 && (!b.Under(l.Mid, l.Root) || !b.Under(l.Tip, l.Mid)) }
	for _, pair := range []*[2]Limb{&b.Legs, &b.Arms} {
		if slices.ContainsFunc(pair[:], apart) {
			*pair = [2]Limb{}
		}
	}
	return b
}

// Plain arranges nodes as their file has them, with no spine and no limbs. Parents
// has -1 for a root.
func Plain(parents []int, nodes []Node) *Body {
	t, b := tree{{Node: Node{Used: true}, source: -1}}, &Body{}
	for i, n := range nodes {
		t, b.Joints = append(t, branch{n, parents[i] + 1, i}), append(b.Joints, i+1)
	}
	b.renumber(t.arrange(b))
	return b
}

// owns reports whether a branch or one of its descendants has vertices of its own.
func (t tree) owns(root int) bool {
	for i := range t {
		for j := i; t[i].Owns && j != 0; j = t[j].parent {
			if j == root {
				return true
			}
		}
	}
	return false
}

// limbOf makes a limb that lacks a joint into one piece, since it cannot be bent to a target.
func limbOf(l *humanoid.Limb) Limb {
	if l.Tip == 0 {
		return Limb{Root: l.Root, Tip: l.Root}
	}
	return Limb{l.Root, l.Mid, l.Tip}
}

// makeSpine gives one to a figure whose arms and head hang from its hips. Without
// arms, the head itself will do.
func (t *tree) makeSpine(s *humanoid.Skeleton) []int {
	if s.Hips == 0 || s.Arms[Right].Root == 0 {
		return []int{append(slices.Clone(s.Neck), s.Head)[0]}
	}
	spine := t.copyOf(s.Hips, s.Hips)
	for _, part := range []int{s.Head, s.Arms[Left].Root, s.Arms[Right].Root} {
		for part != 0 && (*t)[part].parent != s.Hips && (*t)[part].parent != spine {
			part = (*t)[part].parent
		}
		if part != 0 {
			(*t)[part].parent = spine
		}
	}
	return []int{spine}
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

// copyOf adds a branch that follows the same node as i, under parent.
func (t *tree) copyOf(i, parent int) int {
	*t = append(*t, branch{Node{Used: true}, parent, (*t)[i].source})
	return len(*t) - 1
}

// arrange lists in b the branches that are used, depth first, and returns each
// branch's joint. One left out gets 0.
func (t tree) arrange(b *Body) []int {
	children := make([][]int, len(t))
	listed := make([]bool, len(t))
	for i := range t {
		for j := i; t[i].Used && j > 0 && !listed[j]; j = t[j].parent {
			listed[j] = true
			children[t[j].parent] = append(children[t[j].parent], j)
		}
	}
	joints := make([]int, len(t))
	var visit func(i, parent int)
	visit = func(i, parent int) {
		joint := len(b.Parents)
		joints[i] = joint
		b.Parents, b.Nodes, b.ends = append(b.Parents, int32(parent)), append(b.Nodes, t[i].source), append(b.ends, 0)
		for _, child := range children[i] {
			visit(child, joint)
		}
		b.ends[joint] = len(b.Parents)
	}
	visit(0, 0)
	return joints
}
