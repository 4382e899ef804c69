package humanoid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/words"
)

// joint is a node in the neutral pose.
type joint struct {
	parent int
	words  []string
	// listed is set where the words are from the file's table of humanoid bones.
	listed bool
	at     geom.Vec
	// points are those that it moves more than any other joint does, and centre their mean.
	points []geom.Vec
	centre geom.Vec
}

// tree is a figure's joints, whose parents may be changed.
type tree []joint

func (p *posed) tree(frame mgl64.Mat4) tree {
	place := func(v mgl64.Vec3) geom.Vec {
		w := frame.Mul4x1(v.Vec4(1))
		return geom.V(float32(w[0]), float32(w[1]), float32(w[2]))
	}
	t := make(tree, len(p.worlds)+1)
	hasTable := false
	for _, n := range p.figure.Nodes {
		hasTable = hasTable || n.Standard != ""
	}
	for i, n := range p.figure.Nodes {
		name := n.Name
		if hasTable {
			name = n.Standard
		}
		t[i+1] = joint{parent: n.Parent + 1, words: words.Split(name), listed: n.Standard != "", at: place(p.worlds[i].Col(3).Vec3())}
	}
	for i, point := range p.points {
		j := &t[p.owners[i]+1]
		j.points = append(j.points, place(point))
	}
	for i := range t {
		t[i].centre = geom.Centroid(t[i].points)
	}
	return t
}

// pairs counts the joints on the left that have a mirror image on the right.
func (t tree) pairs() (count int) {
	const near = 0.06
	for i := range t {
		image := geom.V(t[i].at.X, -t[i].at.Y, t[i].at.Z)
		matches := func(j joint) bool { return len(j.points) > 0 && j.at.Sub(image).Len() < near }
		if len(t[i].points) > 0 && t[i].at.Y > near && slices.ContainsFunc(t, matches) {
			count++
		}
	}
	return count
}

func (t tree) is(i int, anyOf string) bool { return words.Any(t[i].words, anyOf) }

func (t tree) onSide(i, side int) bool { return t[i].centre.Y*outwards(side) > 0.01 }

// under reports whether i is root or one of its descendants. Nothing is under a
// missing part.
func (t tree) under(i, root int) bool {
	for i != 0 && i != root {
		i = t[i].parent
	}
	return i != 0
}

// hang gives a joint another parent, unless that would make a loop.
func (t tree) hang(i, parent int) {
	if i != 0 && !t.under(parent, i) {
		t[i].parent = parent
	}
}

// common returns the nearest ancestor that a and b share.
func (t tree) common(a, b int) (shared int) {
	one, other := t.path(0, a), t.path(0, b)
	for i := 0; i < min(len(one), len(other)) && one[i] == other[i]; i++ {
		shared = one[i]
	}
	return shared
}

// path lists the way down from an ancestor, which it leaves out, to i.
func (t tree) path(ancestor, i int) (path []int) {
	for ; i != ancestor && i != 0; i = t[i].parent {
		path = append(path, i)
	}
	slices.Reverse(path)
	return path
}

// branches returns each joint's children, but for those that move nothing.
func (t tree) branches() [][]int {
	children, listed := make([][]int, len(t)), make([]bool, len(t))
	for i := range t {
		for j := i; len(t[i].points) > 0 && j != 0 && !listed[j]; j = t[j].parent {
			listed[j] = true
			children[t[j].parent] = append(children[t[j].parent], j)
		}
	}
	return children
}

// extreme returns the point of highest score among the joints that fit, and its
// joint, or 0 if there is none.
func (t tree) extreme(fits func(i int) bool, score func(geom.Vec) float32) (best int, at geom.Vec) {
	var most float32
	for i := range t {
		if len(t[i].points) == 0 || !fits(i) {
			continue
		}
		for _, p := range t[i].points {
			if s := score(p); best == 0 || s > most {
				best, at, most = i, p, s
			}
		}
	}
	return best, at
}

// named is extreme among the joints with one of some words or, if there are none, among all.
func (t tree) named(anyOf string, fits func(i int) bool, score func(geom.Vec) float32) int {
	best, _ := t.extreme(func(i int) bool { return t.is(i, anyOf) && fits(i) }, score)
	if best == 0 {
		best, _ = t.extreme(fits, score)
	}
	return best
}

// pointsUnder returns the points of a joint and its descendants.
func (t tree) pointsUnder(root int) (points []geom.Vec) {
	for i := range t {
		if len(t[i].points) > 0 && t.under(i, root) {
			points = append(points, t[i].points...)
		}
	}
	return points
}

func height(p geom.Vec) float32 { return p.Z }
func depth(p geom.Vec) float32  { return -p.Z }

// offLine returns how far a point is from the segment from a to b.
func offLine(p, a, b geom.Vec) float32 { return p.Sub(a.Mix(b, share(p, a, b))).Len() }

// share returns how far, from 0 to 1, a point is along the segment from a to b.
func share(p, a, b geom.Vec) float32 {
	way := b.Sub(a)
	return geom.Clamp(p.Sub(a).Dot(way)/way.Dot(way), 0, 1)
}
