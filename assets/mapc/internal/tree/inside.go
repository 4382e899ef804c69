package tree

import (
	"slices"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
)

// Portal is an opening between two clusters. Its plane faces Clusters[0].
type Portal struct {
	Polygon  geom.Polygon
	Plane    geom.Plane
	Clusters [2]int
}

// Leak is a way from an entity to the void outside the map.
type Leak struct {
	From scene.Occupant
	Path []geom.Vec
}

// layout is a tree of the structural brushes, whose open leaves are clusters.
type layout struct {
	root     *Node
	clusters []*Node
	portals  []Portal
	// doors lists each cluster's portals.
	doors [][]int
}

// structure divides the world by its structural brushes.
func (b *builder) structure(t *Tree, occupants []scene.Occupant) error {
	brushes := slices.DeleteFunc(slices.Clone(b.model.Brushes), func(b *scene.Brush) bool { return !b.Structural() })
	pieces, err := b.carve("structure", brushes)
	if err != nil {
		return err
	}
	l := b.layOut(pieces, func(p geom.Vec) bool {
		return !slices.ContainsFunc(b.brushesAt(p), (*scene.Brush).Seals)
	})
	if err := b.err(); err != nil {
		return err
	}
	inside, leak := l.flood(occupants)
	t.Leak, t.Sealed = leak, leak == nil && slices.Contains(inside, true)
	if t.Sealed {
		rough := l.root
		within := func(leaf *Node) bool { return leaf.Cluster >= 0 && inside[leaf.Cluster] }
		pieces = slices.DeleteFunc(pieces, func(piece Piece) bool {
			seen := false
			rough.Sift(piece.Polygon, b.planes.All[piece.Side.Plane].Normal, geom.Thick, func(leaf *Node, _ geom.Polygon) {
				seen = seen || within(leaf)
			})
			return !seen
		})
		l = b.layOut(pieces, func(p geom.Vec) bool { return within(rough.At(p)) })
	} else if leak == nil {
		b.job.Warnf(0, "no entity stands in open space, so the map's outside is kept; add an info_player_start")
	}
	t.Root, t.Portals = l.root, l.portals
	t.Areas, t.Gates = b.findAreas(l)
	return b.err()
}

// layOut divides the model by pieces, asking open what each leaf is.
func (b *builder) layOut(pieces []Piece, open func(geom.Vec) bool) *layout {
	l := &layout{root: b.newRoot()}
	b.divide(l.root, dividers(pieces), func(leaf *Node) {
		if open(leaf.cell.Inside()) {
			leaf.Cluster, l.clusters = len(l.clusters), append(l.clusters, leaf)
		} else {
			leaf.Contents, leaf.Opaque, leaf.cell = scene.Solid, true, nil
		}
	})
	l.doors = make([][]int, len(l.clusters))
	if b.err() == nil {
		l.findPortals(l.root)
	}
	return l
}

// findPortals keeps the parts of each node's cut that are open on both sides.
func (l *layout) findPortals(n *Node) {
	if n.Leaf() {
		return
	}
	n.Children[0].Sift(n.cut, n.Plane.Normal, geom.Thin, func(front *Node, part geom.Polygon) {
		if front.Solid() {
			return
		}
		n.Children[1].Sift(part, n.Plane.Flip().Normal, geom.Thin, func(back *Node, part geom.Polygon) {
			if back.Solid() || part.Sliver() {
				return
			}
			l.doors[front.Cluster] = append(l.doors[front.Cluster], len(l.portals))
			l.doors[back.Cluster] = append(l.doors[back.Cluster], len(l.portals))
			l.portals = append(l.portals, Portal{part, n.Plane, [2]int{front.Cluster, back.Cluster}})
		})
	})
	n.cut = nil
	l.findPortals(n.Children[0])
	l.findPortals(n.Children[1])
}

// beyond returns the cluster on the other side of the portal.
func (p *Portal) beyond(cluster int) int { return p.Clusters[0] + p.Clusters[1] - cluster }

// flood marks the clusters that entities can reach, or finds the way out that
// passes the fewest portals.
func (l *layout) flood(occupants []scene.Occupant) ([]bool, *Leak) {
	reached := make([]bool, len(l.clusters))
	entrance := make([]*Portal, len(l.clusters))
	first := map[int]scene.Occupant{}
	var queue []int
	for _, o := range occupants {
		if !l.root.Bounds.Touches(geom.Box{Min: o.Origin, Max: o.Origin}) {
			return nil, &Leak{o, []geom.Vec{o.Origin, o.Origin.Add(geom.Vec{Z: margin})}}
		}
		if c := l.root.At(o.Origin).Cluster; c >= 0 && !reached[c] && l.clear(o.Origin) {
			reached[c], first[c], queue = true, o, append(queue, c)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		if exit, ok := l.exit(c); ok {
			path := []geom.Vec{exit}
			for ; entrance[c] != nil; c = entrance[c].beyond(c) {
				path = append(path, entrance[c].Polygon.Centre())
			}
			return nil, &Leak{first[c], geom.Polygon(append(path, first[c].Origin)).Reverse()}
		}
		for _, door := range l.doors[c] {
			if next := l.portals[door].beyond(c); !reached[next] {
				reached[next], entrance[next], queue = true, &l.portals[door], append(queue, next)
			}
		}
	}
	return reached, nil
}

// clear reports whether p is in the open and not on a wall, where it could
// equally be counted as buried. A point on a floor is clear.
func (l *layout) clear(p geom.Vec) bool {
	const d = 2 * geom.Thick
	return !l.root.At(p.Add(geom.Splat(d))).Solid() && !l.root.At(p.Add(geom.Vec{X: -d, Y: -d, Z: d})).Solid()
}

// exit returns a point where a cluster meets the void around the map.
func (l *layout) exit(cluster int) (geom.Vec, bool) {
	inner := l.root.Bounds.Grow(-1)
	for _, wall := range l.clusters[cluster].cell {
		if p := wall.Polygon.Centre(); !inner.Touches(geom.Box{Min: p, Max: p}) {
			return p, true
		}
	}
	return geom.Vec{}, false
}
