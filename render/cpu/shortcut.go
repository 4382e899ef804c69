package cpu

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/cpu/internal/kernel"
	"footfall/render/internal/frame"
)

// quadError is the most levels by which light may change from one pixel to the next
// where it is taken once for each two by two. A pixel is half that from its quad's centre
// each way, and frame.NeutralLight levels make a texture's own colour.
const quadError = 3

// shortCutLimit returns what shape.coarsest holds.
func (s *shape) shortCutLimit(l *frame.List) float32 {
	paint := s.paint
	if paint.Blend != frame.Opaque || paint.Texture == nil || paint.Shading.Sky() || paint.Warp || paint.Wrap() != [2]frame.Wrap{} {
		return 0
	}
	if paint.Smooth && max(paint.Texture.Width[0], paint.Texture.Height[0]) > kernel.LargestSmooth {
		return 0
	}
	return quadError / s.lightPerTexel(l)
}

// takeShortCut paints the cells that can be lit by quads, and returns the rest in
// their place.
func (p *painter) takeShortCut(s *shape, cells []kernel.Cell) []kernel.Cell {
	if s.coarsest == 0 {
		return cells
	}
	b := p.batch
	p.surface.Set(&s.Shape, s.paint, s.planes.U, s.planes.V, s.coarsest, &p.list.Fog)
	rest := cells[:0]
	for len(cells) > 0 {
		taken, suits := b.Aim(cells, &s.Shape, &p.surface)
		if suits {
			p.light(s)
			b.PaintQuads(&p.surface)
		}
		rest, cells = b.AppendUnfit(rest), cells[taken:]
	}
	return rest
}

// lightPerTexel estimates the most levels by which a polygon's light changes from
// one of its finest texels to the next.
func (s *shape) lightPerTexel(list *frame.List) float32 {
	a, b, c, paint := s.Basis[0], s.Basis[1], s.Basis[2], s.paint
	width, height := float32(paint.Texture.Width[0]), float32(paint.Texture.Height[0])
	// perTexel takes twice the area of the basis by some other measure.
	texels := mgl32.Abs((b.U-a.U)*(c.V-a.V)-(c.U-a.U)*(b.V-a.V)) * width * height
	perTexel := func(area float32) float32 { return float32(math.Sqrt(float64(mgl32.Abs(area) / texels))) }
	levels := float32(0)
	switch ab, ac := mgl32.Vec3(b.Light).Sub(a.Light), mgl32.Vec3(c.Light).Sub(a.Light); paint.Shading {
	case frame.ShadeLightmap:
		levels = float32(paint.Lightmap.Steepest) * perTexel(ab[0]*ac[1]-ac[0]*ab[1])
	case frame.ShadeVertex:
		levels = perTexel(max(ab.Dot(ab), ac.Dot(ac)))
	}
	if paint.Lamps == 0 {
		return levels
	}
	// A lamp fades fastest, by this much of its colour in a radius, at 0.58 of it.
	const fastestFade = 1.54 * frame.NeutralLight
	units := perTexel(inView(list, b).Sub(inView(list, a)).Cross(inView(list, c).Sub(inView(list, a))).Len())
	for lamps := paint.Lamps; lamps != 0; lamps &= lamps - 1 {
		l := &list.Lamps[bits.TrailingZeros16(lamps)]
		levels += fastestFade * max(l.Colour[0], l.Colour[1], l.Colour[2]) / l.Radius * units
	}
	return levels
}

// inView undoes a vertex's projection.
func inView(l *frame.List, v *frame.Vertex) mgl32.Vec3 {
	return mgl32.Vec3{(v.X - float32(l.Width)/2) / l.Focal, (v.Y - float32(l.Height)/2) / l.Focal, 1}.Mul(1 / v.Z)
}
