package gl

import (
	"slices"
	"unsafe"

	"footfall/assets/model"
	"footfall/render/gl/internal/opengl"
	"footfall/render/internal/frame"
)

// figureLayout lets the card read a model's vertices as they are.
func figureLayout() []opengl.Attribute {
	var v model.Vertex
	return []opengl.Attribute{
		{Name: "position", Scalar: opengl.Float, Count: 3, Offset: unsafe.Offsetof(v.Position)},
		{Name: "normal", Scalar: opengl.Float, Count: 3, Offset: unsafe.Offsetof(v.Normal)},
		{Name: "coordinates", Scalar: opengl.Float, Count: 2, Offset: unsafe.Offsetof(v.UV)},
		{Name: "colour", Scalar: opengl.Share, Count: 4, Offset: unsafe.Offsetof(v.Colour)},
		{Name: "bones", Scalar: opengl.Uint16, Count: 4, Offset: unsafe.Offsetof(v.Bones)},
		{Name: "weights", Scalar: opengl.Float, Count: 4, Offset: unsafe.Offsetof(v.Weights)},
	}
}

// mesh is the card's copy of a model's.
type mesh struct {
	*opengl.Mesh[model.Vertex]
	indices int
}

// sendMesh leaves out triangles that name a vertex which is not there, and turns the
// rest clockwise like the map's.
func sendMesh(c *opengl.Context, from *model.Mesh) mesh {
	indices := make([]uint32, 0, len(from.Indices))
	for t := range slices.Chunk(from.Indices, 3) {
		if len(t) == 3 && uint64(slices.Max(t)) < uint64(len(from.Vertices)) {
			indices = append(indices, t[0], t[2], t[1])
		}
	}
	m := mesh{opengl.NewMesh[model.Vertex](c, figureLayout()), len(indices)}
	m.SetVertices(from.Vertices, opengl.ManyFrames)
	m.SetIndices(indices, opengl.ManyFrames)
	return m
}

// addFigures lists a draw for each part of each group, however many instances it has.
func (r *Rasteriser) addFigures() {
	if len(r.frame.Groups) == 0 {
		return
	}
	r.records.SetVectors(frame.InstanceRow, r.frame.Instances)
	r.records.Use(recordUnit, tableSampling(false))
	for i := range r.frame.Groups {
		g := &r.frame.Groups[i]
		for _, part := range g.Parts {
			r.addPart(g, part)
		}
	}
}

func (r *Rasteriser) addPart(g *frame.Group, part frame.Part) {
	m, material := r.meshes.get(part.Mesh), &part.Mesh.Material
	if m.indices == 0 {
		return
	}
	paint := frame.Paint{Texture: part.Texture, Shading: frame.ShadeVertex, Smooth: g.Smooth && !material.Pixelated}
	if material.Masked && part.Texture != nil {
		paint.Blend = frame.Masked
	}
	d := r.addDraw(figureProgram, &paint, m.Triangles(0, m.indices))
	d.instances, d.mode.TwoSided = int(g.Count), material.TwoSided
	b := &d.block
	b.firstRecord, b.recordSize, b.texelsPerMetre, b.depthRange = g.First, g.RecordSize(), part.Texels, worldDepth(1)
	b.flags |= tinted.when(material.Tinted) | unlit.when(material.Unlit)
	if g.InHand {
		b.depthRange = handDepth()
	}
}
