package render

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// addEffects adds shadows, sprites and lines.
func (r *Renderer) addEffects() {
	s := r.scene
	r.addShadows()
	for i := range s.Sprites {
		r.addSprite(&s.Sprites[i])
	}
	for i := range s.Lines {
		r.addLine(&s.Lines[i])
	}
}

// softDisc returns a white texture that fades from its centre to its rim. It is fine
// enough to need no filtering.
func softDisc() *frame.Texture {
	// Levels coarser than this would show their corners.
	const size, coarsest = 256, 5
	p := frame.Picture{Width: size, Height: size, Texels: make([]uint32, size*size)}
	for i := range p.Texels {
		x, y := float32(i%size)-(size-1)/2.0, float32(i/size)-(size-1)/2.0
		inside := max(1-(x*x+y*y)/((size/2-1)*(size/2-1)), 0)
		p.Texels[i] = frame.Pack(255, 255, 255, toByte(inside*inside*(3-2*inside)))
	}
	t := frame.NewTexture(p)
	for i := coarsest + 1; i < frame.Levels; i++ {
		t.Width[i], t.Height[i], t.Offset[i] = t.Width[coarsest], t.Height[coarsest], t.Offset[coarsest]
	}
	return t
}

func (r *Renderer) discPaint(colour uint32, blend frame.Blend) frame.Paint {
	return frame.Paint{Texture: r.disc, Colour: colour, Blend: blend}
}

func packed(c color.NRGBA) uint32 { return frame.Pack(c.R, c.G, c.B, c.A) }

func overOrAdd(additive bool) frame.Blend {
	if additive {
		return frame.Add
	}
	return frame.Over
}

func (r *Renderer) addSprite(s *Sprite) {
	if s.Colour.A == 0 || !(s.Radius > 0) || !r.view.seesBall(s.Origin, s.Radius) {
		return
	}
	centre, across, down := r.view.place(s.Origin), mgl32.Vec3{s.Radius, 0, 0}, mgl32.Vec3{0, s.Radius, 0}
	how := finish{Paint: r.discPaint(packed(s.Colour), overOrAdd(s.Additive)), nearness: onSurface, order: centre.Len()}
	if normal := unit(s.Normal); normal != (mgl32.Vec3{}) {
		aside := mgl32.Vec3{0, 0, 1}
		if abs(normal[2]) > 0.9 {
			aside = mgl32.Vec3{1, 0, 0}
		}
		aside = unit(aside.Cross(normal)).Mul(s.Radius)
		across, down = r.view.measure(aside), r.view.measure(aside.Cross(normal))
		// A mark is on something solid, so whatever else is blended is in front of it.
		how.order = math.MaxFloat32
	}
	r.clipper.corners = r.clipper.corners[:0]
	for _, uv := range [...]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		p := centre.Add(across.Mul(2*uv[0] - 1)).Add(down.Mul(2*uv[1] - 1))
		r.clipper.corners = append(r.clipper.corners, frame.Vertex{X: p[0], Y: p[1], Z: p[2], U: uv[0], V: uv[1]})
	}
	r.emit(&how)
}

// addLine adds a ribbon that faces the eye, widened on the screen so that it is
// as thick as asked from any side.
func (r *Renderer) addLine(l *Line) {
	a, b := r.view.place(l.From), r.view.place(l.To)
	if a[2] < b[2] {
		a, b = b, a
	}
	if !(a[2] > nearPlane) || l.Colour.A == 0 {
		return
	}
	if b[2] < nearPlane {
		b = a.Add(b.Sub(a).Mul((a[2] - nearPlane) / (a[2] - b[2])))
		b[2] = nearPlane
	}
	aside := unit(mgl32.Vec3{a[1]/a[2] - b[1]/b[2], b[0]/b[2] - a[0]/a[2], 0})
	corner := func(end mgl32.Vec3, side float32) frame.Vertex {
		p := end.Add(aside.Mul(side / 2 * clamp(l.Width, end[2]/r.view.focal, math.MaxFloat32)))
		return frame.Vertex{X: p[0], Y: p[1], Z: p[2]}
	}
	r.clipper.corners = append(r.clipper.corners[:0], corner(a, -1), corner(b, -1), corner(b, 1), corner(a, 1))
	how := finish{
		Paint:    frame.Paint{Colour: packed(l.Colour), Blend: overOrAdd(l.Additive)},
		nearness: onSurface, twoSided: true, order: a.Add(b).Len() / 2,
	}
	if l.OnTop {
		how.nearness, how.order = onTop, -1
	}
	r.emit(&how)
}

func (r *Renderer) addWash(colour color.NRGBA) {
	l, w, h := &r.list, r.view.width, r.view.height
	l.Blended = append(l.Blended, frame.Polygon{
		First: int32(len(l.Vertices)), Count: 4, Bounds: frame.Rect{Right: int16(w), Bottom: int16(h)},
		Paint: frame.Paint{Colour: packed(colour), Blend: frame.Over},
	})
	l.Vertices = append(l.Vertices, frame.Vertex{Z: frame.MaxZ}, frame.Vertex{X: w, Z: frame.MaxZ},
		frame.Vertex{X: w, Y: h, Z: frame.MaxZ}, frame.Vertex{Y: h, Z: frame.MaxZ})
}
