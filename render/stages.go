package render

import (
	"cmp"
	"math"
	"slices"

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

// coats holds the later passes of solid surfaces until they can be put in an order
// that keeps each texture's together.
type coats struct {
	polygons []frame.Polygon
	runs     []coatRun
}

type coatRun struct{ pass, material, first, end int32 }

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
	s.lightmap, s.lightUVs, s.lamps = l.lightmaps.current(index, &r.curve), l.corners(f), r.lampsOn(m, index)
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
	s.view = shader.View{Seconds: r.scene.Time.Seconds(), Eye: from.eye, Right: from.axes[0], Down: from.axes[1], Ahead: from.axes[2]}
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

// addStages adds a pass for each stage, and one for fog. With coated, the pieces'
// depth is stored, by the first stage or already.
func (r *Renderer) addStages(coated bool) {
	s := &r.staged
	veiled := s.fog.FogVolume != nil && (coated || s.Fog != nil)
	for i := range s.Stages {
		stage := &s.Stages[i]
		paint := r.paintStage(i, s.fog.FogVolume != nil && !veiled)
		switch {
		case i == 0 && s.Solid():
			paint.Blend = frame.Opaque
			if stage.Test != shader.NoTest {
				paint.Blend = frame.Masked
			}
			if len(s.Stages) > 1 || veiled {
				paint.Layer = frame.Base
			}
		case coated && (stage.OnFirst || s.Sky):
			paint.Layer = frame.Coat
		}
		r.addPass(&paint, i)
	}
	if veiled {
		paint := r.paintFog()
		if coated {
			paint.Layer = frame.Coat
		}
		r.addPass(&paint, math.MaxInt8)
	}
}

// addPass makes a polygon of each piece, with the vertices' present values. A face's
// passes have rising numbers.
func (r *Renderer) addPass(paint *frame.Paint, number int) {
	s, l, firstCoat := &r.staged, &r.list, int32(len(r.coats.polygons))
	for i := range s.pieces {
		piece := &s.pieces[i]
		p := frame.Polygon{First: int32(len(l.Vertices)), Count: piece.end - piece.first, Bounds: piece.bounds, Paint: *paint}
		l.Vertices = append(l.Vertices, s.corners[piece.first:piece.end]...)
		interpolate(l.Vertices[p.First:], &s.values[piece.triangle[0]], &s.values[piece.triangle[1]], &s.values[piece.triangle[2]])
		switch {
		case p.Blend <= frame.Masked:
			l.Solid = append(l.Solid, p)
		case p.Layer == frame.Coat:
			r.coats.polygons = append(r.coats.polygons, p)
		default:
			r.blended = append(r.blended, blended{p, s.order})
		}
	}
	if paint.Layer == frame.Coat {
		r.coats.runs = append(r.coats.runs, coatRun{int32(number), s.material, firstCoat, int32(len(r.coats.polygons))})
	}
}

// interpolate gives a piece's corners their shares of its triangle's values.
func interpolate(corners []frame.Vertex, a, b, c *frame.Vertex) {
	for i := range corners {
		v := &corners[i]
		second, third := v.U, v.V
		mix := func(a, b, c float32) float32 { return a + (b-a)*second + (c-a)*third }
		v.U, v.V, v.Fade = mix(a.U, b.U, c.U), mix(a.V, b.V, c.V), mix(a.Fade, b.Fade, c.Fade)
		v.Light = [3]float32{mix(a.Light[0], b.Light[0], c.Light[0]), mix(a.Light[1], b.Light[1], c.Light[1]), mix(a.Light[2], b.Light[2], c.Light[2])}
	}
}

// finishStages adds the sky that the faces showed, and moves the coats to the list.
func (r *Renderer) finishStages() {
	r.addSky()
	c := &r.coats
	slices.SortFunc(c.runs, func(a, b coatRun) int {
		return cmp.Or(cmp.Compare(a.pass, b.pass), cmp.Compare(a.material, b.material), cmp.Compare(a.first, b.first))
	})
	for _, run := range c.runs {
		r.list.Blended = append(r.list.Blended, c.polygons[run.first:run.end]...)
	}
	c.polygons, c.runs = c.polygons[:0], c.runs[:0]
}
