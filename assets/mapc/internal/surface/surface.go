// Package surface makes a model's faces from what is left of its brushes' sides.
package surface

import (
	"slices"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/source"
	"footfall/assets/mapc/internal/tree"
	"footfall/assets/mapc/internal/work"
)

// maxFaces bounds a map, since one vast side is cut into many faces.
const maxFaces = 1 << 18

// Face is one drawn polygon.
type Face struct {
	// Polygon's corners are in stored precision, and faces that meet share them exactly.
	Polygon  geom.Polygon
	Plane    geom.Plane
	PlaneID  geom.PlaneID
	Material *scene.Material
	// Owner is the entity whose keys say how the face is lit.
	Owner *source.Entity
	// Shades says that the face stops light itself, where it has no hole.
	Shades bool
	// Clusters are those that the face shows in.
	Clusters []int

	// Classic is the lightmap that every engine reads, with a sample for 16
	// texels. Free has a scale of its own. Either may be nil.
	Classic, Free *Lightmap
}

// Model is a model with its tree and its faces, which are in the order of the
// nodes that they lie on.
type Model struct {
	*scene.Model
	*tree.Tree
	Faces []*Face
}

type builder struct {
	planes []geom.Plane
	layout Layout
	model  *Model
	lying  map[*tree.Node][]*Face
	// room is how many faces the model may have.
	room int
}

// Build divides each of a scene's models, makes its faces, and lists them in its tree.
func Build(job *work.Job, s *scene.Scene, layout Layout) ([]*Model, error) {
	var models []*Model
	room := maxFaces
	for _, model := range s.Models {
		t, err := tree.Build(job, s, model)
		if err != nil {
			return nil, err
		}
		b := &builder{planes: s.Planes.All, layout: layout, room: room, model: &Model{Model: model, Tree: t}, lying: map[*tree.Node][]*Face{}}
		b.placeAll(t)
		b.gather(t.Root)
		room -= len(b.model.Faces)
		if room < 0 {
			return nil, job.Errorf(model.Entity.Line, "the brushes make more than the limit of %d faces", maxFaces)
		}
		weld(b.model.Faces)
		b.list(t.Root)
		models = append(models, b.model)
	}
	return models, job.Err()
}

func (b *builder) placeAll(t *tree.Tree) {
	for _, piece := range t.Pieces {
		side := piece.Side
		if !side.Drawn() {
			continue
		}
		face := Face{Plane: b.planes[side.Plane], PlaneID: side.Plane, Material: side.Material, Owner: side.Brush.Owner,
			Shades: side.Brush.MaskedShadow && side.Material.Flags&(scene.Trans33|scene.Trans66) == 0}
		b.place(t.Root, nil, face, piece.Polygon)
		if side.Brush.Contents&scene.Liquid != 0 || side.Brush.Contents&scene.Solid == 0 && face.Owner.Number(0, "_mirrorinside") > 0 {
			face.Plane, face.PlaneID, face.Shades = face.Plane.Flip(), face.PlaneID.Flip(), false
			b.place(t.Root, nil, face, piece.Polygon.Reverse())
		}
	}
}

// place finds the nodes that a polygon lies on, and keeps the parts that face open space.
func (b *builder) place(n, parent *tree.Node, face Face, polygon geom.Polygon) {
	if n.Leaf() {
		if !n.Solid() && parent != nil { // too slight to have divided the tree
			b.keep(parent, face, polygon)
		}
		return
	}
	front, back := polygon.Split(n.Plane, geom.Thick)
	if front == nil && back == nil || face.PlaneID.Even() == n.PlaneID {
		before := n.Children[0]
		if face.Plane.Normal.Dot(n.Plane.Normal) < 0 {
			before = n.Children[1]
		}
		for _, part := range exposed(before, polygon, face.Plane.Normal) {
			b.keep(n, face, part)
		}
		return
	}
	if front != nil {
		b.place(n.Children[0], n, face, front)
	}
	if back != nil {
		b.place(n.Children[1], n, face, back)
	}
}

func (b *builder) keep(n *tree.Node, face Face, polygon geom.Polygon) {
	face.Polygon = polygon
	b.lying[n] = append(b.lying[n], &face)
}

// exposed returns the parts of a polygon in open leaves, uncut if that is all of it.
func exposed(n *tree.Node, polygon geom.Polygon, normal geom.Vec) (parts []geom.Polygon) {
	whole := true
	n.Sift(polygon, normal, geom.Thick, func(leaf *tree.Node, part geom.Polygon) {
		if !leaf.Solid() {
			parts = append(parts, part)
		} else if !part.Sliver() {
			whole = false
		}
	})
	if whole && len(parts) > 0 {
		return []geom.Polygon{polygon}
	}
	return parts
}

// gather joins each node's faces, cuts them to fit their lightmaps, and numbers them.
func (b *builder) gather(n *tree.Node) {
	if n.Leaf() {
		return
	}
	for _, face := range merge(b.lying[n]) {
		for _, polygon := range b.layout.dice(face, b.room-len(b.model.Faces)) {
			part := *face
			part.Polygon = polygon
			n.Faces, b.model.Faces = append(n.Faces, len(b.model.Faces)), append(b.model.Faces, &part)
		}
	}
	b.gather(n.Children[0])
	b.gather(n.Children[1])
}

// list drops the faces that welding collapsed, and adds the rest to the leaves
// that they show in.
func (b *builder) list(root *tree.Node) {
	all := b.model.Faces
	b.model.Faces = nil
	var visit func(n *tree.Node)
	visit = func(n *tree.Node) {
		if n.Leaf() {
			return
		}
		lying := n.Faces
		n.Faces = nil
		for _, i := range lying {
			if len(all[i].Polygon) >= 3 {
				b.show(n, all[i])
			}
		}
		visit(n.Children[0])
		visit(n.Children[1])
	}
	visit(root)
}

func (b *builder) show(n *tree.Node, face *Face) {
	index := len(b.model.Faces)
	n.Faces, b.model.Faces = append(n.Faces, index), append(b.model.Faces, face)
	n.Sift(face.Polygon, face.Plane.Normal, 3*geom.Thick, func(leaf *tree.Node, _ geom.Polygon) {
		if leaf.Solid() {
			return
		}
		leaf.Faces = append(leaf.Faces, index)
		if leaf.Cluster >= 0 && !slices.Contains(face.Clusters, leaf.Cluster) {
			face.Clusters = append(face.Clusters, leaf.Cluster)
		}
	})
}
