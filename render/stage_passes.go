package render

import (
	"cmp"
	"math"
	"slices"

	"footfall/assets/bsp/shader"
	"footfall/render/internal/frame"
)

// coats holds the later passes of solid surfaces until they can be put in an order
// that keeps each texture's together.
type coats struct {
	polygons []frame.Polygon
	runs     []coatRun
}

type coatRun struct{ pass, material, first, end int32 }

// addStages adds a pass for each stage, and one for fog. With coated, the pieces'
// depth is stored, by the first stage or already.
func (r *Renderer) addStages(coated bool) {
	s := &r.staged
	veiled := s.fog.FogVolume != nil && (coated || s.Fog != nil)
	for i := range s.Stages {
		paint := r.paintStage(i, s.fog.FogVolume != nil && !veiled)
		s.layer(&paint, i, coated, veiled)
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

// layer makes a stage's paint the solid one of its surface, or a coat on that, if it is either.
func (s *staged) layer(paint *frame.Paint, i int, coated, veiled bool) {
	stage := &s.Stages[i]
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
}

// addPass makes a polygon of each piece, with the vertices' present values. A face's
// passes have rising numbers.
func (r *Renderer) addPass(paint *frame.Paint, number int) {
	s, l, firstCoat := &r.staged, &r.list, int32(len(r.coats.polygons))
	byAlpha := paint.Blend == frame.BlendBy(frame.SourceAlpha, frame.InverseSourceAlpha)
	for i := range s.pieces {
		piece := &s.pieces[i]
		a, b, c := &s.values[piece.triangle[0]], &s.values[piece.triangle[1]], &s.values[piece.triangle[2]]
		if byAlpha && min(a.Fade, b.Fade, c.Fade) >= 1 { // as in most of a terrain's second image
			continue
		}
		p := frame.Polygon{First: int32(len(l.Vertices)), Count: piece.end - piece.first, Bounds: piece.bounds, Paint: *paint}
		l.Vertices = append(l.Vertices, s.corners[piece.first:piece.end]...)
		interpolate(l.Vertices[p.First:], a, b, c)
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
	r.staged.flares = 0
	c := &r.coats
	slices.SortFunc(c.runs, func(a, b coatRun) int {
		return cmp.Or(cmp.Compare(a.pass, b.pass), cmp.Compare(a.material, b.material), cmp.Compare(a.first, b.first))
	})
	for _, run := range c.runs {
		r.list.Blended = append(r.list.Blended, c.polygons[run.first:run.end]...)
	}
	c.polygons, c.runs = c.polygons[:0], c.runs[:0]
}
