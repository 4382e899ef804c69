package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// skyRay is a walk along a line through the world's leaves.
type skyRay struct {
	from, along mgl32.Vec3
	// open is the last leaf that it passed through, or nil.
	open *bsp.Leaf
	// steps bounds the walk of a tree that reaches one node by many ways.
	steps int
	sky   bool
}

// seesSky reports whether the first thing in some direction from a point is the sky.
func (l *level) seesSky(from, towards mgl32.Vec3) bool {
	const furthest, mostSteps = 1 << 17, 4096
	r := skyRay{from: from, along: towards, steps: mostSteps}
	l.follow(&r, l.Models[0].Root, 0, furthest)
	return r.sky
}

// follow takes a ray through a node, from one distance to another, and reports whether it ended.
func (l *level) follow(r *skyRay, child int32, near, far float32) bool {
	for child >= 0 {
		r.steps--
		if r.steps < 0 {
			return true
		}
		node := &l.Nodes[child]
		plane := &l.Planes[node.Plane]
		above, rise := height(plane, &r.from), plane.Normal.Dot(r.along)
		first, last := bit(above+rise*near < 0), bit(above+rise*far < 0)
		if first != last {
			crossing := clamp(-above/rise, near, far)
			if l.follow(r, node.Children[first], near, crossing) {
				return true
			}
			near = crossing
		}
		child = node.Children[last]
	}
	leaf := &l.Leaves[-1-child]
	if leaf.Contents&(bsp.Solid|bsp.Sky) == 0 {
		r.open = leaf
		return false
	}
	r.sky = leaf.Contents&bsp.Sky != 0 || r.open != nil && l.skyFaceAt(r.open, r.from.Add(r.along.Mul(near)))
	return true
}

// skyFaceAt reports whether a point on the edge of a leaf is on a face of sky. In some
// games, what is behind such a face is solid like any wall.
func (l *level) skyFaceAt(leaf *bsp.Leaf, at mgl32.Vec3) bool {
	return slices.ContainsFunc(l.LeafFaces[leaf.Faces.First:leaf.Faces.End()], func(index int32) bool {
		f := &l.Faces[index]
		return l.faces[index].drawn && l.Materials[f.Material].Flags&bsp.SurfaceSky != 0 &&
			abs(height(&f.Plane, &at)) < 1 && gap(at, &l.faces[index].bounds) < 1
	})
}
