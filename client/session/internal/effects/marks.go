package effects

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/shared"
	"footfall/render"
)

// sunk is how many units behind a surface a hit on it may be said to lie: events are rounded.
const sunk = 0.5

// mark is a picture that lies on the map, cut to the facets that it touches. It stays
// until newer ones need its room.
type mark struct {
	shape  render.Shape
	frame  float32
	at     mgl32.Vec3
	pieces []piece
}

// piece is the part of a mark that is on one facet.
type piece struct {
	// corners are in the coordinates of the mover, if that is not the zero Handle.
	corners []render.MarkCorner
	mover   shared.Handle
}

// leaveMark marks whatever faces a point from within a radius.
func (s *System) leaveMark(shape render.Shape, at mgl32.Vec3, radius, turn float32) {
	const mostPieces = 48
	radius *= s.world.metre
	m := mark{shape: shape, frame: s.between(0, 1), at: at}
	for f := range s.world.facetsNear(at, radius) {
		if f.height < -sunk || f.material.Blend == bsp.BlendMask || f.clear() != (shape == render.Crack) || len(m.pieces) == mostPieces {
			continue
		}
		// The mark is a ball, and each plane gets the disc in which it cuts that.
		corners := f.mapped(f.centre, 2*float32(math.Sqrt(float64(radius*radius-f.height*f.height))), turn)
		for axis := range 2 {
			corners = cut(corners, func(c *render.MarkCorner) float32 { return c.UV[axis] })
			corners = cut(corners, func(c *render.MarkCorner) float32 { return 1 - c.UV[axis] })
		}
		m.add(corners, f)
	}
	if len(m.pieces) == 0 {
		return
	}
	// Marks that piled up in one place would go black, and each would cost its pixels again.
	s.marks = slices.DeleteFunc(s.marks, func(old mark) bool { return old.shape == shape && old.at.Sub(at).Len() < 0.4*radius })
	push(&s.marks, maxMarks, m)
}

func (m *mark) add(corners []render.MarkCorner, on *facet) {
	if len(corners) < 3 {
		return
	}
	p := piece{corners: corners}
	if on.mover != nil {
		p.mover = on.mover.Handle
	}
	m.pieces = append(m.pieces, p)
}

// mapped returns the facet's corners under a picture that is so many units across, and
// has its middle over a point. Unturned, it is upright on a wall.
func (f *facet) mapped(middle mgl32.Vec3, size, turn float32) []render.MarkCorner {
	right := unit(up(1).Cross(f.normal))
	if mgl32.Abs(f.normal[2]) > 0.9 {
		right = unit(mgl32.Vec3{0, 1, 0}.Cross(f.normal))
	}
	right = mgl32.QuatRotate(mgl32.DegToRad(turn), f.normal).Rotate(right).Mul(1 / size)
	down := right.Cross(f.normal)
	corners := make([]render.MarkCorner, len(f.corners))
	for i, c := range f.corners {
		corners[i] = render.MarkCorner{Position: c, UV: mgl32.Vec2{0.5 + c.Sub(middle).Dot(right), 0.5 + c.Sub(middle).Dot(down)}}
	}
	return corners
}

// cut returns the part of a convex polygon in which a linear measure is not negative.
func cut(corners []render.MarkCorner, measure func(*render.MarkCorner) float32) (kept []render.MarkCorner) {
	for i := range corners {
		a, b := &corners[i], &corners[(i+1)%len(corners)]
		from, to := measure(a), measure(b)
		if from >= 0 {
			kept = append(kept, *a)
		}
		if from*to < 0 {
			share := from / (from - to)
			kept = append(kept, render.MarkCorner{Position: a.Position.Add(b.Position.Sub(a.Position).Mul(share)), UV: a.UV.Add(b.UV.Sub(a.UV).Mul(share))})
		}
	}
	return kept
}

func (s *System) drawMarks(scene *render.Scene) {
	s.placed = s.placed[:0]
	for i := range s.marks {
		s.drawMark(scene, &s.marks[i])
	}
}

func (s *System) drawMark(scene *render.Scene, m *mark) {
	for _, p := range m.pieces {
		if p.mover != (shared.Handle{}) {
			e := s.world.brush(p.mover)
			if e == nil || e.Effects&shared.EffectInvisible != 0 {
				continue
			}
			first := len(s.placed)
			for _, c := range p.corners {
				s.placed = append(s.placed, render.MarkCorner{Position: placement(e).ToWorld(c.Position), UV: c.UV})
			}
			p.corners = s.placed[first:]
		}
		scene.Marks = append(scene.Marks, render.Mark{Shape: m.shape, Frame: m.frame, Corners: p.corners})
	}
}
