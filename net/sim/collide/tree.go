package collide

import (
	"math"

	"footfall/assets/bsp"
)

// fork is a node of a tree with its plane beside it. A child c < 0 is a cell
// filled with bsp.Contents(-1-c).
type fork struct {
	plane    bsp.Plane
	children [2]int32
}

// tree is a set of forks; a root picks one tree out of it.
type tree []fork

func cell(contents bsp.Contents) int32 { return -1 - int32(contents&math.MaxInt32) }
func filling(child int32) bsp.Contents { return bsp.Contents(-1 - child) }

// newTree copies nodes. Where leaves is not nil, the nodes' children name them.
func newTree(nodes []bsp.Node, planes []bsp.Plane, leaves []bsp.Leaf) tree {
	t := make(tree, len(nodes))
	for i, n := range nodes {
		t[i] = fork{planes[n.Plane], [2]int32{recode(n.Children[0], leaves), recode(n.Children[1], leaves)}}
	}
	return t
}

func recode(child int32, leaves []bsp.Leaf) int32 {
	if child >= 0 || leaves == nil {
		return child
	}
	return cell(leaves[-1-child].Contents)
}

// at returns what fills a point. One on a plane is in front of it.
func (t tree) at(node int32, point vec) bsp.Contents {
	for node >= 0 {
		f := &t[node]
		if point.along(&f.plane.Normal) >= float64(f.plane.Dist) {
			node = f.children[0]
		} else {
			node = f.children[1]
		}
	}
	return filling(node)
}

// within returns all that fills any part of a box.
func (t tree) within(node int32, centre, half vec) (found bsp.Contents) {
	for node >= 0 {
		f := &t[node]
		n := widenFrom(&f.plane.Normal)
		d, reach := n.dot(centre)-float64(f.plane.Dist), n.reach(half)
		switch {
		case d >= reach:
			node = f.children[0]
		case d < -reach:
			node = f.children[1]
		default:
			found |= t.within(f.children[0], centre, half)
			node = f.children[1]
		}
	}
	return found | filling(node)
}

// sweep moves the probe's centre, as a point, through the cells under node. The
// passage so far entered by a plane with the given normal.
func (t tree) sweep(p *probe, node int32, w passage, normal vec) {
	for node >= 0 {
		f := &t[node]
		dist := float64(f.plane.Dist)
		d0, d1 := p.from.along(&f.plane.Normal)-dist, p.to.along(&f.plane.Normal)-dist
		near, far, side := f.children[0], f.children[1], 1.0
		if d0 < 0 {
			near, far, side, d0, d1 = far, near, -1, -d0, -d1
		}
		if misses(d0, d1) {
			node = near
			continue
		}
		before := w
		if d1 < 0 {
			before.leave = min(w.leave, d0/(d0-d1), almostOne)
		}
		if before.enter <= before.leave {
			t.sweep(p, near, before, normal)
		}
		if enter := (d0 - Skin) / (d0 - d1); enter > w.enter {
			w.enter, normal = enter, widenFrom(&f.plane.Normal).scale(side)
		}
		if w.enter > w.leave || w.enter >= p.first {
			return
		}
		node = far
	}
	if contents := filling(node); contents&p.mask != 0 {
		p.meet(w, normal, contents, 0)
	}
}
