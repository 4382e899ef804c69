package body

import (
	"slices"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/words"
)

// Node is one of a model's nodes, as it stands at rest.
type Node struct {
	Name string
	// Parent is an earlier node, or -1.
	Parent int
	At     geom.Vec
	// Points are the vertices that it moves more than any other node does.
	Points []geom.Vec
	// Used is set if it moves any vertex at all.
	Used bool
}

// branch is a Node in a tree that is being rearranged.
type branch struct {
	Node
	source int
	words  []string
}

// tree has the origin at 0, and node i at i+1.
type tree []branch

func newTree(nodes []Node) tree {
	t := tree{{Node: Node{Parent: -1, Used: true}, source: -1}}
	for i, n := range nodes {
		n.Parent++
		t = append(t, branch{n, i, words.Split(n.Name)})
	}
	return t
}

// under reports whether i is root or one of its descendants.
func (t tree) under(i, root int) bool {
	for i > 0 && i != root {
		i = t[i].Parent
	}
	return i == root
}

// common returns the nearest ancestor that a and b share.
func (t tree) common(a, b int) int {
	up, other := t.path(0, a), t.path(0, b)
	shared := 0
	for i := 0; i < min(len(up), len(other)) && up[i] == other[i]; i++ {
		shared = up[i]
	}
	return shared
}

// path lists the way down from an ancestor, which it leaves out, to i.
func (t tree) path(ancestor, i int) (path []int) {
	for ; i != ancestor && i > 0; i = t[i].Parent {
		path = append(path, i)
	}
	slices.Reverse(path)
	return path
}

// named returns the place in list of the first with one of those words, or -1.
func (t tree) named(list []int, anyOf string) int {
	return slices.IndexFunc(list, func(i int) bool { return words.Any(t[i].words, anyOf) })
}

// extreme returns the branch, among those that fit, with the point of highest
// score, or 0 if there is none.
func (t tree) extreme(fits func(i int) bool, score func(geom.Vec) float32) (best int) {
	var most float32
	for i := range t {
		if len(t[i].Points) == 0 || !fits(i) {
			continue
		}
		for _, p := range t[i].Points {
			if s := score(p); best == 0 || s > most {
				best, most = i, s
			}
		}
	}
	return best
}

// copyOf adds a branch that follows the same node as i, under parent.
func (t *tree) copyOf(i, parent int) int {
	*t = append(*t, branch{Node: Node{Parent: parent, At: (*t)[i].At, Used: true}, source: (*t)[i].source})
	return len(*t) - 1
}

// arrange lists in b the branches that are used, depth first, and returns each
// branch's joint. One left out gets 0.
func (t tree) arrange(b *Body) []int {
	children := make([][]int, len(t))
	listed := make([]bool, len(t))
	for i := range t {
		for j := i; t[i].Used && j > 0 && !listed[j]; j = t[j].Parent {
			listed[j] = true
			children[t[j].Parent] = append(children[t[j].Parent], j)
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
