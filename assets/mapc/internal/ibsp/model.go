package ibsp

import (
	"encoding/binary"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/surface"
	"footfall/assets/mapc/internal/tree"
)

const (
	maxStyles = 4
	noStyle   = 255
)

// reserve writes the first edge, which no face can name by sign, and the first
// leaf, which engines expect to be solid.
func (w *writer) reserve() {
	edges := &w.lumps[lumpEdges]
	edges.unsigned(edges.next(), 0)
	w.leaf(&tree.Node{Contents: scene.Solid, Cluster: -1}, 0)
}

func (w *writer) model(m *surface.Model, world bool) {
	firstFace := w.lumps[lumpFaces].count
	w.openEdges = map[[2]int]int{}
	for _, face := range m.Faces {
		w.face(face)
	}
	root := m.Root
	if root.Leaf() { // engines need a node
		root = &tree.Node{Bounds: root.Bounds, PlaneID: m.Brushes[0].Sides[0].Plane.Even(), Children: [2]*tree.Node{root, root}}
	}
	head, bounds := w.node(root, firstFace), m.Bounds
	if world {
		bounds = bounds.Grow(1)
	}
	l := &w.lumps[lumpModels]
	l.vector(bounds.Min)
	l.vector(bounds.Max)
	l.vector(geom.Vec{})
	l.int32s(head, firstFace, len(m.Faces))
}

// node writes a subtree, parents first, and returns it as a child's number.
func (w *writer) node(n *tree.Node, firstFace int) int {
	if n.Leaf() {
		return -1 - w.leaf(n, firstFace)
	}
	l := &w.lumps[lumpNodes]
	number, first := l.next(), 0
	l.int32s(w.plane(n.PlaneID), 0, 0)
	children := len(l.data) - 8
	if len(n.Faces) > 0 {
		first = firstFace + n.Faces[0]
	}
	l.bounds(n.Bounds)
	l.unsigned(first, len(n.Faces))
	for i, child := range n.Children {
		code := w.node(child, firstFace)
		binary.LittleEndian.PutUint32(l.data[children+4*i:], uint32(code))
	}
	return number
}

func (w *writer) leaf(n *tree.Node, firstFace int) int {
	l, faces, brushes := &w.lumps[lumpLeaves], &w.lumps[lumpLeafFaces], &w.lumps[lumpLeafBrushes]
	area := 0
	if n.Cluster >= 0 {
		area = w.Models[0].Areas[n.Cluster]
	}
	l.int32s(int(n.Contents))
	l.signed(n.Cluster, area)
	l.bounds(n.Bounds)
	l.unsigned(faces.count, len(n.Faces), brushes.count, len(n.Brushes))
	for _, face := range n.Faces {
		faces.next()
		faces.signed(firstFace + face)
	}
	for _, brush := range n.Brushes {
		brushes.next()
		brushes.unsigned(w.brush(brush))
	}
	return l.next()
}

func (w *writer) brush(b *scene.Brush) int {
	l, sides := &w.lumps[lumpBrushes], &w.lumps[lumpBrushSides]
	side := func(plane geom.PlaneID, m *scene.Material) {
		sides.next()
		sides.unsigned(w.plane(plane))
		sides.signed(w.texInfo(*m))
	}
	return w.brushes.of(b, l, func() {
		l.int32s(sides.count, len(b.Sides)+len(b.Bevels), int(b.Contents))
		for _, s := range b.Sides {
			side(s.Plane, s.Material)
		}
		for _, bevel := range b.Bevels {
			side(bevel, b.Sides[0].Material)
		}
	})
}

func (w *writer) plane(id geom.PlaneID) int {
	l := &w.lumps[lumpPlanes]
	return w.planes.of(id, l, func() {
		plane := w.Scene.Planes.All[id]
		kind := plane.Normal.Major()
		if plane.Normal.At(kind) != 1 { // engines take the first three kinds to face along their axis
			kind += 3
		}
		l.vector(plane.Normal)
		l.floats(plane.Dist)
		l.int32s(kind)
	})
}

// texInfo writes a material, and after it the other frames of its animation.
func (w *writer) texInfo(m scene.Material) int {
	l := &w.lumps[lumpTexInfo]
	return w.texInfos.of(m, l, func() {
		l.mappings(m.UV)
		l.int32s(int(m.Flags), int(m.Value))
		l.name(m.Texture.Name, 32)
		l.int32s(-1)
		if link := len(l.data) - 4; m.Texture.Next != nil {
			m.Texture = m.Texture.Next
			next := w.texInfo(m)
			binary.LittleEndian.PutUint32(l.data[link:], uint32(next))
		}
	})
}

func (w *writer) face(f *surface.Face) {
	l, faceEdges := &w.lumps[lumpFaces], &w.lumps[lumpFaceEdges]
	l.next()
	l.unsigned(w.plane(f.PlaneID.Even()), int(f.PlaneID&1))
	l.int32s(faceEdges.count)
	l.signed(len(f.Polygon), w.texInfo(*f.Material))
	clockwise := f.Polygon.Reverse()
	for i := range clockwise {
		faceEdges.next()
		faceEdges.int32s(w.edge(clockwise.Edge(i)))
	}
	styles := [maxStyles]byte{noStyle, noStyle, noStyle, noStyle}
	for _, lightmap := range []*surface.Lightmap{f.Classic, f.Free} {
		for i := 0; lightmap != nil && i < len(lightmap.Layers); i++ {
			styles[i] = lightmap.Layers[i].Style
		}
	}
	l.data = append(l.data, styles[:]...)
	l.int32s(w.light(f.Classic))

	var free surface.Lattice
	if f.Free != nil {
		free, w.anyFree = f.Free.Lattice, true
	}
	w.free.int16s(free.Width, free.Height)
	w.free.int32s(w.light(f.Free))
	w.free.mappings(free.UV)
}

// light writes a lightmap and returns its offset, or -1.
func (w *writer) light(lightmap *surface.Lightmap) int {
	if lightmap == nil || len(lightmap.Layers) == 0 {
		return -1
	}
	l := &w.lumps[lumpLighting]
	offset := len(l.data)
	for _, layer := range lightmap.Layers {
		l.data = append(l.data, layer.RGB...)
	}
	return offset
}

// edge returns an edge's number, negated where another face runs it the other way.
func (w *writer) edge(from, to geom.Vec) int {
	a, b := w.vertex(from), w.vertex(to)
	if number, ok := w.openEdges[[2]int{b, a}]; ok {
		delete(w.openEdges, [2]int{b, a})
		return -number
	}
	l := &w.lumps[lumpEdges]
	l.unsigned(a, b)
	w.openEdges[[2]int{a, b}] = l.count
	return l.next()
}

func (w *writer) vertex(p geom.Vec) int {
	l := &w.lumps[lumpVertices]
	return w.vertices.of(p, l, func() { l.vector(p) })
}
