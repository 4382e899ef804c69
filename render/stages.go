package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/bsp/shader"
	"footfall/render/internal/frame"
)

// staged is the face with a shader that is being added. Its triangles are clipped
// and projected once, and each stage then makes a polygon of every piece.
type staged struct {
	*shader.Shader
	shader.Mesh
	view shader.View
	// textures goes with the shader's stages, and then their images.
	textures [][]*frame.Texture
	material int32
	// lightmap and lightUVs are nil where the vertices' colours are the light.
	lightmap *frame.Lightmap
	lightUVs []bsp.Vertex
	lamps    uint16
	fog      volumeFog
	// magnified images are filtered whatever the options say: those of skies and flares.
	magnified bool
	// order is that of the passes that are sorted with other blended polygons.
	order float32

	// flares counts those of this frame.
	flares int

	placed []frame.Vertex
	pieces []piece
	// corners are the pieces'. U and V hold the shares of the second and third
	// vertices of their triangles.
	corners []frame.Vertex

	// What the present pass has for each vertex.
	uvs     []mgl32.Vec2
	colours []mgl32.Vec4
	values  []frame.Vertex
}

// piece is what is on the screen of one triangle.
type piece struct {
	triangle   [3]int32
	first, end int32 // in corners
	bounds     frame.Rect
}

// The orders of blended surfaces that lie behind all others. Decals are on something solid.
const decalOrder, fogOrder = math.MaxFloat32, math.MaxFloat32 / 2

// hasStages reports whether a material is drawn by its shader. A model that is faded
// as a whole shows one still image, and so does a sky in the fog of a whole map.
func (r *Renderer) hasStages(m *mover, material *bsp.Material) bool {
	return material.Shader != nil && m.Fade <= 0 && !m.Additive && (!material.Shader.Sky || r.list.Fog.Density == 0)
}

// addStagedFace adds what shows of a face that has a shader.
func (r *Renderer) addStagedFace(m *mover, index int32) {
	l, s := r.level, &r.staged
	f, box := &l.Faces[index], &l.faces[index].bounds
	flare := l.Materials[f.Material].Flags&bsp.SurfaceFlare != 0
	r.beginStaged(f.Material, &m.view)
	if !s.TwoSided && len(s.Deforms) == 0 && height(&f.Plane, &m.view.eye) < 0 {
		return
	}
	if _, shown := m.view.cull(box, allSides); !shown {
		return
	}
	if r.retaining && r.retainStages(m, index) {
		return
	}
	r.loadMesh(f)
	if flare && !r.shapeFlare(m) {
		return
	}
	for i := range s.Deforms {
		s.Deforms[i].Apply(&s.Mesh, &s.view)
	}
	if !r.cutPieces(&m.view, s.nearness(m)) {
		return
	}
	r.stats.Faces++
	if s.Sky {
		r.sky.meet(s)
		return
	}
	s.lightmap, s.lightUVs, s.lamps = l.lightmaps.current(index, &r.curve, 0), l.corners(f), r.lampsOn(m, index)
	s.order = box.Min.Add(box.Max).Mul(0.5).Sub(m.view.eye).Len()
	if s.Decal {
		s.order = decalOrder
	} else if len(s.Stages) == 0 {
		s.order = fogOrder
	}
	if f.Fog > 0 {
		s.fog = newVolumeFog(&l.FogVolumes[f.Fog-1], m)
	}
	r.addStages(s.Solid())
}

func (r *Renderer) beginStaged(material int32, from *view) {
	s := &r.staged
	s.Shader, s.textures, s.material = r.level.Materials[material].Shader, r.level.materials.stages[material], material
	s.view = shader.View{
		Seconds: r.scene.Time.Seconds(), Steady: r.scene.Steady,
		Eye: from.eye, Right: from.axes[0], Down: from.axes[1], Ahead: from.axes[2],
	}
	s.lightmap, s.lamps, s.fog = nil, 0, volumeFog{}
	s.magnified = r.level.Materials[material].Flags&(bsp.SurfaceSky|bsp.SurfaceFlare) != 0
}

func (s *staged) nearness(m *mover) float32 {
	switch {
	case s.Decal || !s.Solid():
		return onSurface
	case m.Model != 0:
		return behindWorld
	}
	return 1
}

// loadMesh copies a face, for its shader to change.
func (r *Renderer) loadMesh(f *bsp.Face) {
	l, s, levels := r.level, &r.staged, &r.curve.levels
	corners, details := l.corners(f), l.Details[f.Vertices.First:f.Vertices.End()]
	s.Vertices = frame.Resize(s.Vertices, len(corners))
	for i := range corners {
		v, d := &corners[i], &details[i]
		light := mgl32.Vec3{float32(levels[v.Light.R]), float32(levels[v.Light.G]), float32(levels[v.Light.B])}.Mul(1.0 / 255)
		s.Vertices[i] = shader.Vertex{Position: v.Position, Normal: d.Normal, UV: v.UV, PageUV: d.PageUV, Colour: light.Vec4(d.Alpha)}
	}
	s.Indices = append(s.Indices[:0], l.Indices[f.Indices.First:f.Indices.End()]...)
	for i := int32(2); f.Indices.Count == 0 && i < f.Vertices.Count; i++ {
		s.Indices = append(s.Indices, 0, i-1, i)
	}
}

// cutPieces reports whether any of the mesh is on the screen.
func (r *Renderer) cutPieces(from *view, nearness float32) bool {
	s := &r.staged
	s.placed, s.pieces, s.corners = frame.Resize(s.placed, len(s.Vertices)), s.pieces[:0], s.corners[:0]
	for i := range s.Vertices {
		s.placed[i] = from.corner(&s.Vertices[i].Position)
	}
	for rest := s.Indices; len(rest) >= 3; rest = rest[3:] {
		r.clipper.corners = append(r.clipper.corners[:0], s.placed[rest[0]], s.placed[rest[1]], s.placed[rest[2]])
		r.clipper.corners[1].U, r.clipper.corners[2].V = 1, 1
		if bounds, shown := r.clipper.show(&r.view, nearness, s.TwoSided); shown {
			first := int32(len(s.corners))
			s.corners = append(s.corners, r.clipper.corners...)
			s.pieces = append(s.pieces, piece{[3]int32(rest), first, int32(len(s.corners)), bounds})
		}
	}
	s.uvs, s.colours = frame.Resize(s.uvs, len(s.placed)), frame.Resize(s.colours, len(s.placed))
	s.values = frame.Resize(s.values, len(s.placed))
	return len(s.pieces) > 0
}
