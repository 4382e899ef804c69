package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/bsp/shader"
	"footfall/render/internal/frame"
)

// retainedStages lets the card draw a face with a shader from its own vertices, as one
// frame.Face for each stage. That takes a solid face that keeps its shape, outside fog,
// whose stages are all linear.
type retainedStages struct {
	// first holds, for each material met in this frame, the place of its first stage
	// in paints and in Retained.Passes, or -1 if its faces cannot be retained.
	first  map[int32]int32
	paints []frame.Paint
}

// retainStages reports whether it could leave the face that has been begun to the card.
func (r *Renderer) retainStages(m *mover, index int32) bool {
	f, known := &r.level.Faces[index], &r.retainedStages
	first, found := known.first[f.Material]
	if !found {
		first = r.probeStages()
		known.first[f.Material] = first
	}
	if first < 0 || f.Fog > 0 {
		return false
	}
	lightmap, lamps, out := r.level.lightmaps.current(index, &r.curve, 0), r.lampsOn(m, index), &r.retained
	for i := range r.staged.Stages {
		paint := known.paints[int(first)+i]
		paint.Lamps &= lamps
		if lightmap != nil && r.staged.Stages[i].Lit {
			paint.Shading, paint.Lightmap = frame.ShadeLightmap, lightmap
		}
		out.Faces = append(out.Faces, frame.Face{
			Index: index, Placement: int32(len(out.Placements) - 1), Pass: first + int32(i) + 1, Paint: paint, TwoSided: r.staged.TwoSided,
		})
	}
	r.stats.Faces++
	return true
}

// probeStages finds what each stage does in this frame, by running it on three white vertices.
func (r *Renderer) probeStages() (first int32) {
	s, known := &r.staged, &r.retainedStages
	if !s.Linear() || r.level.Materials[s.material].Flags&bsp.SurfaceFlare != 0 {
		return -1
	}
	white := mgl32.Vec4{1, 1, 1, 1}
	s.Vertices = append(s.Vertices[:0], shader.Vertex{Colour: white}, shader.Vertex{UV: mgl32.Vec2{1, 0}, Colour: white}, shader.Vertex{UV: mgl32.Vec2{0, 1}, Colour: white})
	s.uvs, s.colours, s.values = frame.Resize(s.uvs, 3), frame.Resize(s.colours, 3), frame.Resize(s.values, 3)
	s.lamps, first = ^uint16(0), int32(len(known.paints))
	for i := range s.Stages {
		paint := r.paintStage(i, false)
		s.layer(&paint, i, true, false)
		evenColour, evenAlpha := s.Stages[i].Even()
		zero, right, down := &s.values[0], &s.values[1], &s.values[2]
		red, green, blue, opacity := frame.Unpack(paint.Colour)
		light := mgl32.Vec3(zero.Light)
		if paint.Shading == frame.ShadeFlat {
			light = mgl32.Vec3{red, green, blue}.Mul(frame.NeutralLight / 255.0)
		}
		known.paints, r.retained.Passes = append(known.paints, paint), append(r.retained.Passes, frame.Pass{
			Number: uint8(i), Tint: light.Vec4(opacity * (1 - zero.Fade)).Mul(1.0 / 255),
			VertexLight: s.Stages[i].Lit || !evenColour, VertexAlpha: !evenAlpha,
			PerU: mgl32.Vec2{right.U - zero.U, right.V - zero.V}, PerV: mgl32.Vec2{down.U - zero.U, down.V - zero.V}, Shift: mgl32.Vec2{zero.U, zero.V},
		})
	}
	s.lamps = 0
	return first
}
