package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
)

// mover is the world, or one of the map's sub-models where a Brush places it.
type mover struct {
	Brush
	turned axes
	// bounds is in the map, and distance is its square from the eye.
	bounds   bsp.Box
	distance float32
	// view and lamps are in the model's own coordinates.
	view  view
	lamps [frame.MaxLamps]mgl32.Vec3
}

func (r *Renderer) place(m *mover) {
	m.view = r.view.within(m.Origin, &m.turned)
	if r.retaining {
		r.retainPlacement(m)
	}
	for i, light := range r.lights {
		m.lamps[i] = m.turned.measure(light.Origin.Sub(m.Origin))
	}
}

// addWorld adds the world's faces, and returns how many solid polygons they made.
func (r *Renderer) addWorld() int {
	if r.level != nil {
		r.solids.begin()
		r.level.walk++
		r.level.switchDecals(r.scene.Ornaments)
		r.addTree(&r.solids.world, r.level.Models[0].Root, allSides)
		r.solids.fill()
	}
	return len(r.list.Solid)
}

// addTree adds the faces under a node, nearest first. The node is known to be
// within all the view's sides but those given.
func (r *Renderer) addTree(world *mover, child int32, sides uint8) {
	l := r.level
	if !l.sight.sees(child) {
		return
	}
	if child >= 0 {
		node := &l.Nodes[child]
		if sides, shown := r.view.cull(&node.Bounds, sides); shown && l.enter(child) && !r.solids.hidesNode(node) {
			near := bit(height(&l.Planes[node.Plane], &r.view.eye) < 0)
			r.addTree(world, node.Children[near], sides)
			r.addTree(world, node.Children[1-near], sides)
		}
		return
	}
	leaf := &l.Leaves[-1-child]
	if _, shown := r.view.cull(&leaf.Bounds, sides); !shown {
		return
	}
	for _, index := range l.LeafFaces[leaf.Faces.First:leaf.Faces.End()] {
		switch {
		case !l.meet(index):
		case l.faces[index].solid && !r.retaining:
			r.solids.add(index)
		default:
			r.addFace(world, index)
		}
	}
}

// addMovers adds the sub-models that may be in view, nearest first.
func (r *Renderer) addMovers() {
	r.movers = r.movers[:0]
	if r.level == nil {
		return
	}
	for _, b := range r.scene.Brushes {
		if b.Model < 1 || b.Model >= len(r.level.Models) || b.Fade >= 1 {
			continue
		}
		turned := turn(b.Angles)
		bounds := placeBox(r.level.Models[b.Model].Bounds, b.Origin, &turned)
		// A face flush with a wall is on the very edge of the leaf that sees it.
		bounds.Min, bounds.Max = bounds.Min.Sub(mgl32.Vec3{1, 1, 1}), bounds.Max.Add(mgl32.Vec3{1, 1, 1})
		if _, shown := r.view.cull(&bounds, allSides); shown && r.level.sight.seesBox(&bounds) {
			r.movers = append(r.movers, mover{Brush: b, turned: turned, bounds: bounds, distance: gap(r.view.eye, &bounds)})
		}
	}
	slices.SortStableFunc(r.movers, func(a, b mover) int { return cmp.Compare(a.distance, b.distance) })
	for i := range r.movers {
		m := &r.movers[i]
		r.place(m)
		faces := r.level.Models[m.Model].Faces
		for index := faces.First; index < faces.End(); index++ {
			r.addFace(m, index)
		}
	}
}

// addFace adds what shows of one of a model's faces.
func (r *Renderer) addFace(m *mover, index int32) {
	l := r.level
	f := &l.Faces[index]
	if !l.faces[index].drawn {
		return
	}
	if l.faces[index].marked {
		r.addDecals(m, index)
	}
	material := &l.Materials[f.Material]
	if r.hasStages(m, material) {
		r.addStagedFace(m, index)
		return
	}
	if !l.faces[index].mayShow(&m.view) {
		return
	}
	how := r.faceFinish(m, index, 0)
	if r.retaining && how.Blend <= frame.Masked {
		r.retainFace(index, &how)
		return
	}
	l.mesh = r.faceCorners(l.mesh[:0], m, f, how.Shading)
	shown := false
	for piece := range l.faces[index].pieces {
		r.clipper.corners = l.appendPiece(r.clipper.corners[:0], f, l.mesh, piece)
		shown = r.emit(&how) || shown
	}
	r.stats.Faces += int(bit(shown))
}

// appendPiece appends one of the polygons of a face, given all its corners.
func (l *level) appendPiece(out []frame.Vertex, f *bsp.Face, corners []frame.Vertex, piece int32) []frame.Vertex {
	if f.Indices.Count == 0 {
		return append(out, corners...)
	}
	indices := l.Indices[f.Indices.First+3*piece:]
	return append(out, corners[indices[0]], corners[indices[1]], corners[indices[2]])
}

// faceCorners appends a face's vertices, placed in the view.
func (r *Renderer) faceCorners(out []frame.Vertex, m *mover, f *bsp.Face, shading frame.Shading) []frame.Vertex {
	return r.placeCorners(out, m, r.level.corners(f), scrolled(r.level.Materials[f.Material].Scroll, r.scene.Time), shading)
}

// placeCorners appends vertices of a model, whose texture has moved by some repeats.
func (r *Renderer) placeCorners(out []frame.Vertex, m *mover, vertices []bsp.Vertex, shift mgl32.Vec2, shading frame.Shading) []frame.Vertex {
	first := len(out)
	out = slices.Grow(out, len(vertices))[:first+len(vertices)]
	for i := range vertices {
		v, corner, axes := &vertices[i], &out[first+i], &m.view.axes
		x, y, z := v.Position[0]-m.view.eye[0], v.Position[1]-m.view.eye[1], v.Position[2]-m.view.eye[2]
		corner.X, corner.Y, corner.Z = dot(&axes[0], x, y, z), dot(&axes[1], x, y, z), dot(&axes[2], x, y, z)
		corner.U, corner.V, corner.Fade = v.UV[0]+shift[0], v.UV[1]+shift[1], 0
		switch levels := &r.curve.levels; {
		case shading == frame.ShadeLightmap:
			corner.Light[0], corner.Light[1], corner.Light[2] = v.LightUV[0], v.LightUV[1], 0
		case shading.Sky():
			corner.Light = m.turned.compose(v.Position.Sub(m.view.eye))
		default:
			corner.Light = [3]float32{float32(levels[v.Light.R]), float32(levels[v.Light.G]), float32(levels[v.Light.B])}
		}
	}
	return out
}

// faceFinish works out how a face looks in this frame. Workers may ask about different faces at once.
func (r *Renderer) faceFinish(m *mover, index int32, worker int) finish {
	l, id := r.level, r.level.Faces[index].Material
	material, how := &l.Materials[id], finish{nearness: 1, twoSided: l.faces[index].twoSided}
	if m.Model != 0 {
		how.nearness = behindWorld
	}
	if material.Flags&bsp.SurfaceSky != 0 {
		how.Paint = l.skyPaint(id, r.scene.Time, r.smooth)
		return how
	}
	blend, opacity := m.blend(material)
	how.Paint = frame.Paint{
		Texture: l.texture(id, r.scene.Time, m.Alternate), Lightmap: l.lightmaps.current(index, &r.curve, worker),
		Colour: frame.Pack(255, 255, 255, toByte(opacity)), Shading: frame.ShadeVertex, Blend: blend,
		Lamps: r.lampsOn(m, index), Warp: material.Flags&bsp.SurfaceWarp != 0, Smooth: r.smooth,
	}
	if how.Lightmap != nil {
		how.Shading = frame.ShadeLightmap
	}
	if m.Additive {
		how.Shading, how.Lightmap, how.Lamps = frame.ShadeFlat, nil, 0
	}
	if blend > frame.Masked {
		box := &l.faces[index].bounds
		how.nearness, how.order = onSurface, box.Min.Add(box.Max).Mul(0.5).Sub(m.view.eye).Len()
	}
	return how
}

// blend returns how a material combines with what is behind it on this model.
func (m *mover) blend(material *bsp.Material) (frame.Blend, float32) {
	blend, opacity := frame.Opaque, 1-clamp(m.Fade, 0, 1)
	switch material.Blend {
	case bsp.BlendMask:
		blend = frame.Masked
	case bsp.BlendAlpha:
		blend, opacity = frame.Over, opacity*material.Alpha
	case bsp.BlendAdd:
		blend, opacity = frame.Add, opacity*material.Alpha
	case bsp.BlendMultiply:
		blend = frame.Multiply
	}
	if m.Additive {
		return frame.Add, opacity
	}
	if blend <= frame.Masked && opacity < 1 {
		return frame.Over, opacity
	}
	return blend, opacity
}
