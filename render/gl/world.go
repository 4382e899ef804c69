package gl

import (
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render/gl/internal/opengl"
	"footfall/render/internal/frame"
)

// vertex is a corner of a face or a polygon, as shaders/glsl/polygon.vert takes it.
type vertex struct {
	position                             mgl32.Vec3
	coordinates                          mgl32.Vec2
	light, area                          mgl32.Vec4
	outward                              mgl32.Vec3
	outwardCoordinates, lightCoordinates mgl32.Vec2
}

func polygonLayout() []opengl.Attribute {
	var v vertex
	return []opengl.Attribute{
		{Name: "position", Scalar: opengl.Float, Count: 3, Offset: unsafe.Offsetof(v.position)},
		{Name: "coordinates", Scalar: opengl.Float, Count: 2, Offset: unsafe.Offsetof(v.coordinates)},
		{Name: "light", Scalar: opengl.Float, Count: 4, Offset: unsafe.Offsetof(v.light)},
		{Name: "lightCoordinates", Scalar: opengl.Float, Count: 2, Offset: unsafe.Offsetof(v.lightCoordinates)},
		{Name: "area", Scalar: opengl.Float, Count: 4, Offset: unsafe.Offsetof(v.area)},
		{Name: "outward", Scalar: opengl.Float, Count: 3, Offset: unsafe.Offsetof(v.outward)},
		{Name: "outwardCoordinates", Scalar: opengl.Float, Count: 2, Offset: unsafe.Offsetof(v.outwardCoordinates)},
	}
}

// world is a map's faces on the card. Their vertices are sent once, and each frame
// sends only the indices of those in view.
type world struct {
	mesh    *opengl.Mesh[vertex]
	faces   []face
	indices []uint32
	// order holds a sort key above the place of each face in the frame's list.
	order []uint64
	shown []uint32
}

type face struct {
	first, end uint32 // in world.indices
	material   int32
	// lightmap is nil where the vertices have the light.
	lightmap *lightmap
}

func newWorld(c *opengl.Context, f *frame.Retained, pages *lightmaps) *world {
	m := f.Map
	w := &world{mesh: opengl.NewMesh[vertex](c, polygonLayout()), faces: make([]face, len(m.Faces))}
	vertices := make([]vertex, 0, len(m.Vertices))
	for i := range m.Faces {
		from, to, base := &m.Faces[i], &w.faces[i], uint32(len(vertices))
		if from.Vertices.Count < 3 || from.Material < 0 {
			continue
		}
		if f.Lightmaps[i].Cells != nil {
			to.lightmap = pages.place(&f.Lightmaps[i])
		}
		vertices = appendCorners(vertices, m, from, to.lightmap)
		to.first, to.material = uint32(len(w.indices)), from.Material
		if from.Indices.Count == 0 {
			w.indices = appendFan(w.indices, base, uint32(len(vertices)))
		}
		for _, index := range m.Indices[from.Indices.First:][:from.Indices.Count/3*3] {
			w.indices = append(w.indices, base+uint32(index))
		}
		to.end = uint32(len(w.indices))
	}
	w.mesh.SetVertices(vertices, opengl.ManyFrames)
	return w
}

func appendCorners(out []vertex, m *bsp.Map, f *bsp.Face, lit *lightmap) []vertex {
	corners := m.Vertices[f.Vertices.First:f.Vertices.End()]
	perU, perV := gradients(corners)
	for i, c := range corners {
		v := vertex{position: c.Position, coordinates: c.UV, light: colourOf(frame.Pack(c.Light.R, c.Light.G, c.Light.B, 0)).Vec4(1)}
		if m.Details != nil {
			v.light[3] = m.Details[int(f.Vertices.First)+i].Alpha
		}
		if lit != nil {
			lit.light(&v, c.LightUV[0], c.LightUV[1])
		}
		if f.Indices.Count == 0 {
			v.outward = outward(corners[(i+len(corners)-1)%len(corners)].Position, c.Position, corners[(i+1)%len(corners)].Position, f.Plane.Normal)
			v.outwardCoordinates = mgl32.Vec2{perU.Dot(v.outward), perV.Dot(v.outward)}
		}
		out = append(out, v)
	}
	return out
}

// gradients returns how U and V grow along a polygon, by the largest triangle of its fan.
func gradients(corners []bsp.Vertex) (perU, perV mgl32.Vec3) {
	var largest float32
	for i := 2; i < len(corners); i++ {
		a, b, c := &corners[0], &corners[i-1], &corners[i]
		ab, ac := b.Position.Sub(a.Position), c.Position.Sub(a.Position)
		if normal := ab.Cross(ac); normal.LenSqr() > largest {
			largest = normal.LenSqr()
			toB, toC := ac.Cross(normal).Mul(1/largest), normal.Cross(ab).Mul(1/largest)
			perU = toB.Mul(b.UV[0] - a.UV[0]).Add(toC.Mul(c.UV[0] - a.UV[0]))
			perV = toB.Mul(b.UV[1] - a.UV[1]).Add(toC.Mul(c.UV[1] - a.UV[1]))
		}
	}
	return perU, perV
}

// outward returns where a corner moves when a clockwise polygon grows by one unit all
// round. Growing closes the cracks at T-junctions.
func outward(before, corner, after, normal mgl32.Vec3) mgl32.Vec3 {
	across := func(edge mgl32.Vec3) mgl32.Vec3 { return normal.Cross(edge).Mul(1 / (edge.Len() + 1e-6)) }
	a, b := across(corner.Sub(before)), across(after.Sub(corner))
	// The limit blunts a sharp corner, which would reach out far.
	return a.Add(b).Mul(1 / max(1+a.Dot(b), 1.0/16))
}

// appendFan appends the triangles of a convex polygon with the vertices from first up to end.
func appendFan(indices []uint32, first, end uint32) []uint32 {
	for i := first + 2; i < end; i++ {
		indices = append(indices, first, i-1, i)
	}
	return indices
}

// orderBits is the room under a sort key for a face's place in the list.
const orderBits = 24

// sort brings together the faces that may share a draw, with stages in their order. Keys that collide cost only a draw.
func (w *world) sort(faces []frame.Face, passes []frame.Pass) {
	w.order = w.order[:0]
	for i := range faces {
		f := &faces[i]
		held := &w.faces[f.Index]
		key := uint64(f.Placement&0xff)<<28 | uint64(held.material&0xfff)<<16 | uint64(f.Lamps&0xfff)
		if f.Pass > 0 {
			key |= uint64(passes[f.Pass-1].Number) << 36
		}
		if held.lightmap != nil {
			key |= uint64(held.lightmap.number&15) << 12
		}
		w.order = append(w.order, key<<orderBits|uint64(i))
	}
	slices.Sort(w.order)
}

// addWorld lists the draws of the map's solid faces.
func (r *Rasteriser) addWorld() {
	w, faces := r.world, r.frame.Faces
	w.sort(faces, r.frame.Passes)
	w.shown = w.shown[:0]
	var d *draw
	var last frame.Face
	for _, key := range w.order {
		f := faces[key&(1<<orderBits-1)]
		held := &w.faces[f.Index]
		var page *opengl.Texture
		if f.Shading == frame.ShadeLightmap {
			r.lightmaps.refresh(held.lightmap, f.Lightmap)
			page = held.lightmap.page
		}
		f.Index, f.Lightmap = 0, nil
		if d == nil || f != last || page != d.lightmap {
			last, d = f, r.addFaceDraw(&f, page)
		}
		w.shown = append(w.shown, w.indices[held.first:held.end]...)
		d.triangles.Count = len(w.shown) - d.triangles.First
	}
	w.mesh.SetIndices(w.shown, opengl.OneFrame)
}

func (r *Rasteriser) addFaceDraw(f *frame.Face, page *opengl.Texture) *draw {
	d, placement := r.addDraw(polygonProgram, &f.Paint, r.world.mesh.Triangles(len(r.world.shown), 0)), &r.frame.Placements[f.Placement]
	d.setLightmap(page)
	d.mode.TwoSided = f.TwoSided
	d.block.placement, d.block.depthRange = placement.ToView, worldDepth(placement.Nearness)
	d.block.flags |= curvedLight | grown.when(f.Layer == frame.Alone)
	pass := plainPass()
	pass.Shift = f.Shift
	if f.Pass > 0 {
		pass = r.frame.Passes[f.Pass-1]
	}
	d.setPass(pass)
	return d
}
