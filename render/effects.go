package render

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// addEffects adds shadows, marks, sprites and lines.
func (r *Renderer) addEffects() {
	s := r.scene
	r.addShadows()
	for i := range s.Marks {
		r.addMark(&s.Marks[i])
	}
	for i := range s.Sprites {
		r.addSprite(&s.Sprites[i])
	}
	for i := range s.Ornaments {
		r.addOrnament(&s.Ornaments[i])
	}
	for i := range s.Lines {
		r.addLine(&s.Lines[i])
	}
}

func (r *Renderer) discPaint(colour uint32, blend frame.Blend) frame.Paint {
	return frame.Paint{Texture: r.shapes.texture(Disc, 0), Colour: colour, Blend: blend}
}

func packed(c color.NRGBA) uint32 { return frame.Pack(c.R, c.G, c.B, c.A) }

func overOrAdd(additive bool) frame.Blend {
	if additive {
		return frame.Add
	}
	return frame.Over
}

// addLine adds a ribbon that faces the eye, widened on the screen so that it is
// as thick as asked from any side.
func (r *Renderer) addLine(l *Line) {
	// The fourth number is V in a Streak.
	a, b := r.view.place(l.From).Vec4(1), r.view.place(l.To).Vec4(0)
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
	how := finish{
		Paint:    frame.Paint{Colour: packed(l.Colour), Blend: overOrAdd(l.Additive)},
		nearness: onSurface, twoSided: true, order: a.Add(b).Vec3().Len() / 2,
	}
	if l.OnTop {
		how.nearness, how.order = onTop, -1
	}
	fewestPixels := float32(1)
	if l.Streak {
		how.Texture, how.Smooth, how.Clamp, fewestPixels = r.shapes.texture(Streak, 0), true, true, 2.5 // its edges are faint
	}
	aside := unit(mgl32.Vec3{a[1]/a[2] - b[1]/b[2], b[0]/b[2] - a[0]/a[2], 0})
	corner := func(end mgl32.Vec4, side float32) frame.Vertex {
		p := end.Vec3().Add(aside.Mul(side / 2 * clamp(l.Width, fewestPixels*end[2]/r.view.focal, math.MaxFloat32)))
		return frame.Vertex{X: p[0], Y: p[1], Z: p[2], U: (side + 1) / 2, V: end[3]}
	}
	r.clipper.corners = append(r.clipper.corners[:0], corner(a, -1), corner(b, -1), corner(b, 1), corner(a, 1))
	if l.Streak {
		// Its ends may differ in width, and then only triangles can carry a texture.
		r.clipper.corners = r.clipper.corners[:3]
		r.emit(&how)
		r.clipper.corners = append(r.clipper.corners[:0], corner(a, -1), corner(b, 1), corner(a, 1))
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
