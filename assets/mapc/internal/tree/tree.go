// Package tree divides a model's space into convex leaves, and finds the
// world's inside, its portals and its areas.
//
// The world is divided three times. A rough tree of the sealing brushes tells
// inside from outside. A second, of only the sides that face the inside, gives
// the clusters that visibility works on. Everything else then divides those.
package tree

import (
	"slices"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/work"
)

// margin is the room left around a model's brushes.
const margin = 64

// Node is a cell of space, cut in two by a plane unless it is a leaf.
type Node struct {
	Bounds  geom.Box
	Plane   geom.Plane
	PlaneID geom.PlaneID
	// Children[0] is in front of the plane. Both are nil in a leaf.
	Children [2]*Node

	Contents scene.Contents
	// Opaque says that the leaf stops light.
	Opaque bool
	// Cluster is -1 in solid leaves and outside the world's own tree.
	Cluster int
	Brushes []*scene.Brush
	// Faces are positions in the model's list of faces: those that lie on a
	// node, or those that show in a leaf.
	Faces []int

	cell geom.Cell    // of a leaf that may yet be divided
	cut  geom.Polygon // the plane within a node's cell
}

// Tree is the divided space of one model.
type Tree struct {
	Root *Node
	// Pieces are the parts of the brushes' sides that no brush buries.
	Pieces []Piece

	// The rest is set only for the world.
	Portals []Portal
	// Areas holds each cluster's area, counting from 1.
	Areas []int
	Gates []Gate
	Leak  *Leak
	// Sealed says that the outside has been filled in.
	Sealed bool
}

func newLeaf(cell geom.Cell, cluster int) *Node {
	return &Node{Bounds: cell.Bounds(), Cluster: cluster, cell: cell}
}

// Leaf reports whether the node has no children.
func (n *Node) Leaf() bool { return n.Children[0] == nil }

// Solid reports whether the node is a leaf that nothing can be seen in.
func (n *Node) Solid() bool { return n.Contents&scene.Solid != 0 }

// At returns the leaf that holds p.
func (n *Node) At(p geom.Vec) *Node {
	for !n.Leaf() {
		if n.Plane.To(p) >= 0 {
			n = n.Children[0]
		} else {
			n = n.Children[1]
		}
	}
	return n
}

// Sift calls visit with each part of a polygon and the leaf that holds it. A
// part that lies on a node goes to the side that normal points to.
func (n *Node) Sift(polygon geom.Polygon, normal geom.Vec, thickness float64, visit func(*Node, geom.Polygon)) {
	if n.Leaf() {
		visit(n, polygon)
		return
	}
	front, back := polygon.Split(n.Plane, thickness)
	if front == nil && back == nil {
		if normal.Dot(n.Plane.Normal) > 0 {
			front = polygon
		} else {
			back = polygon
		}
	}
	for i, part := range [2]geom.Polygon{front, back} {
		if part != nil {
			n.Children[i].Sift(part, normal, thickness, visit)
		}
	}
}

type builder struct {
	job    *work.Job
	planes *geom.PlaneSet
	model  *scene.Model
	index  *geom.Index
	// nodes counts those made, and depth those above the one being divided.
	nodes, depth int
	tooDeep      bool
	near         []int
}

func (b *builder) err() error {
	if b.nodes > maxNodes {
		return b.job.Errorf(b.model.Entity.Line, "the brushes divide space into more than the limit of %d cells", maxNodes)
	}
	if b.tooDeep {
		return b.job.Errorf(b.model.Entity.Line, "the brushes make a tree deeper than the limit of %d nodes", maxDepth)
	}
	return b.job.Err()
}

// Build divides one of the scene's models.
func Build(job *work.Job, s *scene.Scene, model *scene.Model) (*Tree, error) {
	b := &builder{job: job, planes: &s.Planes, model: model, index: indexBrushes(model.Brushes)}
	t := &Tree{Root: b.newRoot()}
	world, stage := model == s.Models[0], ""
	if world {
		stage = "faces"
		if err := b.structure(t, s.Occupants); err != nil {
			return nil, err
		}
	}
	var err error
	if t.Pieces, err = b.carve(stage, model.Brushes); err != nil {
		return nil, err
	}
	detail := slices.DeleteFunc(dividers(t.Pieces), func(d divider) bool { return world && d.side.Brush.Structural() })
	b.refine(t.Root, detail)
	for _, brush := range model.Brushes {
		if brush.Contents != 0 {
			t.Root.list(brush, brush.Cell)
		}
	}
	return t, b.err()
}

func (b *builder) newRoot() *Node { return newLeaf(b.model.Bounds.Grow(margin).Cell(), -1) }

// brushesAt returns the brushes that hold p.
func (b *builder) brushesAt(p geom.Vec) (found []*scene.Brush) {
	b.near = b.index.Touching(b.near[:0], geom.Box{Min: p, Max: p}.Grow(geom.Thin))
	for _, i := range b.near {
		if brush := b.model.Brushes[i]; brush.Cell.Holds(p) {
			found = append(found, brush)
		}
	}
	return found
}

// refine divides the open leaves under n by what does not block sight.
func (b *builder) refine(n *Node, list []divider) {
	switch {
	case !n.Leaf():
		ahead, behind := partition(list, n)
		b.refine(n.Children[0], ahead)
		b.refine(n.Children[1], behind)
		n.joinSolid()
	case !n.Solid():
		b.divide(n, list, b.fill)
		n.prune()
	}
}

// fill gives a finished leaf its contents.
func (b *builder) fill(leaf *Node) {
	for _, brush := range b.brushesAt(leaf.cell.Inside()) {
		leaf.Contents |= brush.Contents &^ scene.Detail
		leaf.Opaque = leaf.Opaque || brush.Shadow
	}
	leaf.cell = nil
	if leaf.Solid() {
		leaf.Contents, leaf.Cluster = scene.Solid, -1
	}
}

func (n *Node) prune() {
	if !n.Leaf() {
		n.Children[0].prune()
		n.Children[1].prune()
		n.joinSolid()
	}
}

// joinSolid turns a node with nothing but solid on both sides into a leaf.
func (n *Node) joinSolid() {
	if a, b := n.Children[0], n.Children[1]; a.Solid() && b.Solid() && a.Opaque == b.Opaque {
		*n = Node{Bounds: n.Bounds, Contents: scene.Solid, Opaque: a.Opaque, Cluster: -1}
	}
}

// list adds a brush to the leaves that a part of it reaches into.
func (n *Node) list(brush *scene.Brush, part geom.Cell) {
	if n.Leaf() {
		n.Brushes = append(n.Brushes, brush)
		return
	}
	switch lo, hi := part.Range(n.Plane); {
	case lo < -geom.Thick && hi > geom.Thick:
		front, back, _ := part.Split(n.Plane)
		n.Children[0].list(brush, front)
		n.Children[1].list(brush, back)
	case hi > -lo:
		n.Children[0].list(brush, part)
	default:
		n.Children[1].list(brush, part)
	}
}
