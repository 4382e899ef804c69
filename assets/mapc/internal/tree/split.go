package tree

import (
	"cmp"
	"math"
	"slices"

	"footfall/assets/bsp"
	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
)

const (
	// maxNodes bounds one tree, whose size can grow faster than its source.
	maxNodes = 1 << 20
	// trials is how many planes are weighed for one node, which keeps the cost
	// of a level of the tree in step with its polygons.
	trials = 48
	// A dome's planes each split off nothing, and would make a chain. Below
	// chainDepth, space is halved instead.
	chainDepth = 48
	// maxDepth leaves the clusters' tree and the detail under it half each.
	maxDepth = bsp.MaxTreeDepth / 2
)

// divider is a polygon that has yet to lie on a node.
type divider struct {
	polygon geom.Polygon
	bounds  geom.Box
	area    float64
	side    *scene.Side
}

func newDivider(polygon geom.Polygon, side *scene.Side) divider {
	return divider{polygon, polygon.Bounds(), polygon.Area(), side}
}

func dividers(pieces []Piece) []divider {
	all := make([]divider, len(pieces))
	for i, piece := range pieces {
		all[i] = newDivider(piece.Polygon, piece.Side)
	}
	return all
}

// divide splits the leaf n until no divider passes through any leaf, and gives
// each new leaf to finish.
func (b *builder) divide(n *Node, list []divider, finish func(*Node)) {
	if len(list) == 0 || b.err() != nil {
		finish(n)
		return
	}
	b.nodes++
	n.PlaneID = b.choose(list)
	n.Plane = b.planes.All[n.PlaneID]
	front, back, cut := n.cell.Split(n.Plane)
	ahead, behind := partition(list, n)
	if len(front) < 4 || len(back) < 4 { // the plane only grazes the cell
		if len(front) < 4 {
			ahead = behind
		}
		b.divide(n, ahead, finish)
		return
	}
	n.cell, n.cut = nil, cut
	n.Children = [2]*Node{newLeaf(front, n.Cluster), newLeaf(back, n.Cluster)}
	b.depth++
	b.tooDeep = b.tooDeep || b.depth >= maxDepth
	b.divide(n.Children[0], ahead, finish)
	b.divide(n.Children[1], behind, finish)
	b.depth--
}

// partition sorts dividers to the two sides of a node, and drops those on it.
func partition(list []divider, n *Node) (ahead, behind []divider) {
	for _, d := range list {
		if d.side.Plane.Even() == n.PlaneID {
			continue
		}
		switch front, back := d.polygon.Split(n.Plane, geom.Thick); {
		case front != nil && back != nil:
			ahead, behind = append(ahead, newDivider(front, d.side)), append(behind, newDivider(back, d.side))
		case front != nil:
			ahead = append(ahead, d)
		case back != nil:
			behind = append(behind, d)
		}
	}
	return ahead, behind
}

// candidate is a plane with the dividers that lie on it.
type candidate struct {
	plane geom.PlaneID
	area  float64
	hint  bool
}

// choose returns the best plane to split by: a hint if there is one, and
// otherwise a large, axial and central one that cuts few polygons.
func (b *builder) choose(list []divider) geom.PlaneID {
	if b.depth > chainDepth && len(list) > 16 {
		if plane, ok := b.halve(list); ok {
			return plane
		}
	}
	all := candidates(list)
	if slices.ContainsFunc(all, func(c candidate) bool { return c.hint }) && len(list) < 1024 {
		all = slices.DeleteFunc(all, func(c candidate) bool { return !c.hint })
	}
	slices.SortStableFunc(all, func(x, y candidate) int { return cmp.Compare(y.area, x.area) })
	best, least := all[0].plane, math.Inf(1)
	stride := max(1, 2*len(all)/trials)
	for i, c := range all {
		if i >= trials/2 && i%stride != 0 {
			continue
		}
		if cost := splitCost(b.planes.All[c.plane], list) - 4*math.Sqrt(c.area/(all[0].area+1)); cost < least {
			best, least = c.plane, cost
		}
	}
	return best
}

// halve returns an axial plane through the middle of the dividers, if that
// leaves clearly fewer on either side.
func (b *builder) halve(list []divider) (geom.PlaneID, bool) {
	centres := geom.NoBox()
	for _, d := range list {
		centres = centres.With(d.bounds.Centre())
	}
	normal := geom.Axis(centres.Size().Major())
	middle := math.Round(normal.Dot(centres.Centre()))
	ahead, behind := partition(list, &Node{Plane: geom.Plane{Normal: normal, Dist: middle}, PlaneID: -1})
	if 10*max(len(ahead), len(behind)) > 9*len(list) {
		return 0, false
	}
	return b.planes.Add(normal, normal.Scale(middle)), true
}

func candidates(list []divider) []candidate {
	all := make([]candidate, len(list))
	for i, d := range list {
		all[i] = candidate{d.side.Plane.Even(), d.area, d.side.Hint()}
	}
	slices.SortFunc(all, func(x, y candidate) int { return cmp.Compare(x.plane, y.plane) })
	merged := all[:1]
	for _, c := range all[1:] {
		if last := &merged[len(merged)-1]; last.plane == c.plane {
			last.area, last.hint = last.area+c.area, last.hint || c.hint
		} else {
			merged = append(merged, c)
		}
	}
	return merged
}

// splitCost rates a plane, in units of one polygon cut in two.
func splitCost(plane geom.Plane, list []divider) float64 {
	var ahead, behind, cut, on float64
	axial := plane.Axial()
	for i := range list {
		lo, hi := plane.Range(list[i].bounds)
		if !axial && lo < -geom.Thick && hi > geom.Thick {
			lo, hi = list[i].polygon.Range(plane)
		}
		switch {
		case lo < -geom.Thick && hi > geom.Thick:
			cut++
		case hi > geom.Thick:
			ahead++
		case lo < -geom.Thick:
			behind++
		default:
			on++
		}
	}
	cost := cut - on/2 + math.Abs(ahead-behind)/8
	if !axial {
		cost += 1 + cut/4
	}
	return cost
}
