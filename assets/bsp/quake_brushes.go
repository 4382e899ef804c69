package bsp

import (
	"slices"

	"footfall/assets/bsp/internal/convex"
)

// collideByBrushes makes a Quake or GoldSrc map that has no clip hulls solid: by
// its BSPX brush list, or else by a brush for each solid cell of its tree.
func (l *loader) collideByBrushes() {
	if !l.checkTrees() {
		return
	}
	// All solid cells share leaf 0, which would have to list every model's brushes.
	for i := range l.Nodes {
		for side, child := range l.Nodes[i].Children {
			if child == -1 {
				l.Nodes[i].Children[side] = l.addLeaf(Leaf{Contents: l.Leaves[0].Contents, Cluster: -1, Bounds: l.Nodes[i].Bounds})
			}
		}
	}
	for i := range l.Models {
		if root := l.Models[i].Root; root < 0 {
			l.Models[i].Root = l.addLeaf(l.Leaves[-1-root])
		}
	}
	more := make(leafAdditions, len(l.Leaves))
	if list := l.bspx["BRUSHLIST"]; len(list) > 0 {
		l.readBrushList(list, more)
	} else {
		for _, model := range l.Models {
			l.addSolidCells(more, model.Root, model.Root, model.Bounds.grown(16).planes())
		}
	}
	l.LeafBrushes = l.extendLeaves(nil, more, leafBrushes)
}

// addLeaf returns the new leaf coded as a node's child.
func (l *loader) addLeaf(leaf Leaf) int32 {
	l.Leaves = append(l.Leaves, leaf)
	return -int32(len(l.Leaves))
}

func (l *loader) readBrushList(data []byte, more leafAdditions) {
	type modelHeader struct{ Version, Model, Brushes, Planes int32 }
	type brushHeader struct {
		Bounds   Box
		Contents int16
		Planes   uint16
	}
	for len(data) > 0 && l.err == nil {
		model := element(l, take[modelHeader](&data, 1), int32(0), "BRUSHLIST model")
		if model.Version != 1 {
			l.fail("its BRUSHLIST has version %d, and only 1 is read; compile the map with clip hulls", model.Version)
		}
		root := element(l, l.Models, model.Model, "model").Root
		for i := int32(0); i < model.Brushes && l.err == nil; i++ {
			in := element(l, take[brushHeader](&data, 1), int32(0), "BRUSHLIST brush")
			slanted := take[Plane](&data, int(in.Planes))
			if slanted == nil {
				l.damaged("its BRUSHLIST is cut off")
			}
			planes := append(in.Bounds.planes(), convert(slanted, Plane.wide)...)
			if brush, ok := l.addSolid(quakeContents(int32(in.Contents)), planes); ok {
				l.link(more, root, brush)
			}
		}
	}
}

// addSolidCells adds the solid leaves under a child, whose cell is behind the planes.
func (l *loader) addSolidCells(more leafAdditions, root, child int32, planes []convex.Plane) {
	if child >= 0 {
		n := l.Nodes[child]
		planes = slices.Grow(planes, 1)
		l.addSolidCells(more, root, n.Children[0], append(planes, l.Planes[n.Plane].flipped().wide()))
		l.addSolidCells(more, root, n.Children[1], append(planes, l.Planes[n.Plane].wide()))
	} else if contents := l.Leaves[-1-child].Contents; contents&(Solid|Sky) != 0 {
		if brush, ok := l.addSolid(contents, planes); ok {
			l.link(more, root, brush)
		}
	}
}
