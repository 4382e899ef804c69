package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"footfall/anim/skeleton"
)

func (r *reader) readMeshes() error {
	for node, i := range r.FileNodes {
		if n := r.doc.Nodes[i]; n.Mesh != nil && r.shown[node] {
			if err := r.readMesh(node, n); err != nil {
				return fmt.Errorf("mesh %d: %w", *n.Mesh, err)
			}
		}
	}
	if len(r.Figure.Indices) == 0 && len(r.doc.Animations) > 0 {
		return ErrOnlyClips
	}
	if len(r.Figure.Indices) == 0 {
		return errors.New("it has no triangles to draw")
	}
	return nil
}

func (r *reader) readMesh(node int, n *gltf.Node) error {
	mesh, err := item(r.doc.Meshes, *n.Mesh, "mesh")
	if err != nil {
		return err
	}
	weights := mesh.Weights
	if n.Weights != nil {
		weights = n.Weights
	}
	for i := range mesh.Primitives {
		source, err := item(mesh.Primitives, i, "primitive")
		if err != nil {
			return err
		}
		if len(r.Primitives) == maxPrimitives {
			return tooMany("primitives", maxPrimitives)
		}
		p := Primitive{Node: node, First: len(r.Figure.Points), mesh: shorten(mesh.Name), weights: weights}
		if err := r.readPrimitive(&p, source); err != nil {
			return err
		}
		r.Primitives = append(r.Primitives, p)
	}
	return nil
}

func (r *reader) readPrimitive(p *Primitive, source *gltf.Primitive) error {
	if _, ok := source.Attributes[gltf.POSITION]; !ok {
		return nil
	}
	steps := []func(*Primitive, *gltf.Primitive) error{
		r.readPositions, r.readTargets, r.readWeights, r.readTriangles, r.readNormals, r.readColours, r.readMaterial,
	}
	for _, step := range steps {
		if err := step(p, source); err != nil {
			return err
		}
	}
	return nil
}

// attribute returns width numbers for each of p's vertices, or nil if the
// attribute is absent.
func (r *reader) attribute(p *Primitive, from gltf.PrimitiveAttributes, name string, width int) ([]float32, error) {
	i, ok := from[name]
	if !ok {
		return nil, nil
	}
	values, err := r.floats(i, width)
	if err == nil && len(values) < width*p.Count {
		err = fmt.Errorf("%s has fewer entries than POSITION", name)
	}
	return values, err
}

func (r *reader) readPositions(p *Primitive, source *gltf.Primitive) error {
	positions, err := r.attribute(p, source.Attributes, gltf.POSITION, 3)
	if err != nil {
		return err
	}
	p.Count = len(positions) / 3
	if p.First+p.Count > MaxVertices {
		return tooMany("vertices", MaxVertices)
	}
	for position := range slices.Chunk(positions, 3) {
		r.Figure.Points = append(r.Figure.Points, skeleton.Point{Position: mgl32.Vec3(position)})
	}
	return nil
}

func (r *reader) readTriangles(p *Primitive, source *gltf.Primitive) error {
	count, corner := p.Count, func(i int) float32 { return float32(i) }
	if source.Indices != nil {
		indices, err := r.floats(*source.Indices, 1)
		if err != nil {
			return err
		}
		count, corner = len(indices), func(i int) float32 { return indices[i] }
	}
	triangles, corners := topology(source.Mode, count)
	if len(r.Figure.Indices)/3+triangles > MaxTriangles {
		return tooMany("triangles", MaxTriangles)
	}
	for t := range triangles {
		for _, c := range corners(t) {
			if !within(corner(c), p.Count) {
				return fmt.Errorf("a triangle names vertex %.0f of %d", corner(c), p.Count)
			}
			p.Indices = append(p.Indices, uint32(corner(c)))
			r.Figure.Indices = append(r.Figure.Indices, uint32(p.First)+uint32(corner(c)))
		}
	}
	return nil
}

// topology returns how many triangles count indices make, and which of the
// indices each one uses. Points and lines make none.
func topology(mode gltf.PrimitiveMode, count int) (int, func(t int) [3]int) {
	switch mode {
	case gltf.PrimitiveTriangles:
		return count / 3, func(t int) [3]int { return [3]int{3 * t, 3*t + 1, 3*t + 2} }
	case gltf.PrimitiveTriangleStrip:
		return count - 2, func(t int) [3]int { return [3]int{t, t + 1 + t%2, t + 2 - t%2} }
	case gltf.PrimitiveTriangleFan:
		return count - 2, func(t int) [3]int { return [3]int{0, t + 1, t + 2} }
	}
	return 0, nil
}

// readNormals takes the file's normals. One of no length becomes that of a
// triangle which uses it.
func (r *reader) readNormals(p *Primitive, source *gltf.Primitive) error {
	given, err := r.attribute(p, source.Attributes, gltf.NORMAL, 3)
	if given == nil || err != nil {
		return err
	}
	p.Normals = make([]mgl32.Vec3, p.Count)
	for t := range slices.Chunk(p.Indices, 3) {
		for _, i := range t {
			n := mgl32.Vec3(given[3*i:])
			if n == (mgl32.Vec3{}) {
				n = FaceNormal(r.Figure.Points[p.First:], t)
			}
			p.Normals[i] = unit(n)
		}
	}
	return nil
}

// FaceNormal returns the unit normal of a triangle, given as three indices.
func FaceNormal(points []skeleton.Point, t []uint32) mgl32.Vec3 {
	a := points[t[0]].Position
	return unit(points[t[1]].Position.Sub(a).Cross(points[t[2]].Position.Sub(a)))
}

// unit returns a vector at length 1, or up if it has no direction.
func unit(v mgl32.Vec3) mgl32.Vec3 {
	if l := v.Len(); l > 1e-18 && l < 1e18 {
		return v.Mul(1 / l)
	}
	return mgl32.Vec3{0, 1, 0}
}

// readColours reads COLOR_0 alone: tools keep other things in the later sets.
func (r *reader) readColours(p *Primitive, source *gltf.Primitive) error {
	i, ok := source.Attributes[gltf.COLOR_0]
	if !ok {
		return nil
	}
	width := 3
	if a, err := item(r.doc.Accessors, i, "accessor"); err == nil && a.Type == gltf.AccessorVec4 {
		width = 4
	}
	colours, err := r.attribute(p, source.Attributes, gltf.COLOR_0, width)
	if err != nil {
		return err
	}
	for i := range p.Count {
		colour := mgl32.Vec4{3: 1}
		copy(colour[:], colours[i*width:][:width])
		p.Colours = append(p.Colours, colour)
	}
	return nil
}
