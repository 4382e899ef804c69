package summit

import (
	"math"
	"slices"

	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// walk is half the width of a bridge, and span the length of one of its arches.
const walk, span = 64, 192

// outsides returns the walls about the outside of a box.
func outsides(b Box) []Wall {
	walls := Walls(b)
	for i, w := range walls {
		walls[i].Place = w.Step(w.Length, 0, 0).Turned(180)
	}
	return walls
}

// plot returns the box that a terrace at a height stands for.
func plot(x0, x1, y0, y1, z float64) Box { return Span(x0, x1, y0, y1, z, z) }

// terrace is a paved platform on rocks. A parapet runs round it, except through the plans of some gaps.
func (s *site) terrace(b Box, gaps ...Box) {
	const depth = 208
	top := b.Max[2]
	s.Detail(Block(b.Grown(8).Between(top-16, top), Band(paint.Cornice).Capped(Plain(paint.Paving)))).Number("_lightmap_scale", 10)
	s.Detail(Block(b.Between(top-64, top-16), Plain(paint.Plaster)), Masonry(b.Between(top-depth, top-64)))
	for _, w := range outsides(b) {
		for _, run := range runs(w, gaps) {
			s.parapet(w.Step(run[0], 0, 0), run[1]-run[0])
		}
	}
	s.pinnacle(b.Between(top-depth, top-72))
	s.floors = append(s.floors, b)
}

// runs returns where each stretch of a wall that is in no gap starts and ends.
func runs(w Wall, gaps []Box) (stretches [][2]float64) {
	const step = 8
	for x := 0.0; x < w.Length; x += step {
		at := w.Step(x+step/2, 4, 0).Origin
		if slices.ContainsFunc(gaps, func(gap Box) bool { return covers(gap, at) }) {
			continue
		}
		if last := len(stretches) - 1; last >= 0 && stretches[last][1] == x {
			stretches[last][1] += step
		} else {
			stretches = append(stretches, [2]float64{x, x + step})
		}
	}
	return stretches
}

// parapet is a red wall under a marble coping, between posts. It runs right from a place.
func (s *site) parapet(p Place, length float64) {
	post := Join(Stone(Around(0, 0, 11, 0, 46)), Lathe(4, Plain(paint.Bronze), Ring{Z: 46, Reach: 11}, Ring{Z: 58, Reach: 0}))
	posts := math.Ceil(length / 640)
	s.Detail(p.Put(
		Block(Span(0, length, 0, 14, 0, 28), Plain(paint.Plaster)), Stone(Span(0, length, -2, 16, 28, 34)),
		post.Move(8, 8, 0).Row(int(posts)+1, math.Floor((length-16)/posts)),
	))
}

// pinnacle is the rock that a box is set in, from its top down into the clouds.
func (s *site) pinnacle(b Box) {
	const apart, spread = 400, 224
	cliff := snowy(Tiled(paint.Rock, 448))
	rocks := Block(b.Grown(-8).Between(mist-64, b.Min[2]), cliff)
	var feet Solids
	for _, w := range outsides(b) {
		n := math.Ceil(w.Length / apart)
		for i := range int(n) {
			at := w.Step(math.Round(float64(i)*w.Length/n), 48, 0).Origin
			rocks = Join(rocks, Crag(Around(at[0], at[1], spread+40, mist-128, min(b.Max[2], s.headroom(at))), 0.55, 110, cliff))
			if i%2 == 0 {
				feet = Join(feet, rockFoot(w.Step(math.Round((float64(i)+0.5)*w.Length/n), 96, 0).Origin, 480))
			}
		}
	}
	s.Detail(rocks).Number("_lightmap_scale", 32)
	s.Detail(feet).Number("_lightmap_scale", 64)
}

// headroom is how high a rock at a point may rise, without coming through a floor nearby.
func (s *site) headroom(at Vec) float64 {
	top := math.Inf(1)
	for _, floor := range s.floors {
		if covers(floor.Grown(208), at) {
			top = min(top, floor.Min[2]-32)
		}
	}
	return top
}

// covers reports whether a point is in a box's plan.
func covers(b Box, at Vec) bool {
	return at[0] > b.Min[0] && at[0] < b.Max[0] && at[1] > b.Min[1] && at[1] < b.Max[1]
}

// rockFoot goes down from the mist to the abyss, under a point.
func rockFoot(at Vec, reach float64) Solids {
	return Crag(Around(at[0], at[1], reach, abyss, mist), 0.8, 32, misty())
}

// misty paints a rock that stands in the clouds. Its picture is a little taller than any, so that no edge of that shows.
func misty() Finish { return snowy(Hung(paint.RockFoot, mist+16, abyss-48)) }

// snowy lays snow on the sides that are level enough to hold it.
func snowy(f Finish) Finish {
	return func(side Side) Paint {
		if side.Normal[2] > 0.62 {
			return Tiled(paint.Snow, 384)(side)
		}
		return f(side)
	}
}

// needle is a lone rock with a level top, which reaches about so far from a point.
func (s *site) needle(top Vec, reach float64) {
	cliff := snowy(Tiled(paint.Rock, 448))
	s.Detail(
		Crag(Around(top[0], top[1], reach*2.2, mist-96, top[2]), 0.62, 0, cliff),
		rockFoot(top, reach*3),
	).Number("_lightmap_scale", 32)
}

// bridge runs east for so many arches from a place on its middle line.
func (s *site) bridge(p Place, arches int) {
	const crown = -16 - span/2
	length, top := float64(arches)*span, p.Origin[2]
	s.Detail(p.Put(Block(Span(0, length, -walk-4, walk+4, -16, 0), Band(paint.Cornice).Capped(Plain(paint.Paving))))).Number("_lightmap_scale", 10)
	s.Detail(p.Put(
		FacetedArch(span, 2*walk-16, 8, paint.StoneArch).Move(span/2, 8-walk, crown).Row(arches, span),
		Masonry(Span(-span/8, span/8, 8-walk, walk-8, mist-48-top, crown)).Row(arches+1, span),
		Stone(Span(-span/8-4, span/8+4, 4-walk, walk-4, crown-12, crown)).Row(arches+1, span),
	)).Number("_lightmap_scale", 24)
	ridge := p.Box(Span(-span, length+span, -200, 200, 0, 0)).Between(abyss, mist)
	s.Detail(Crag(ridge, 0.85, 32, misty())).Number("_lightmap_scale", 64)
	s.Railing(p.Step(0, -walk, 0), length)
	s.Railing(p.Step(0, walk-8, 0), length)
	for i := 1; i < arches; i++ {
		s.Detail(p.Step(float64(i)*span, 0, 0).Put(Newel().Move(0, 4-walk, 0), Newel().Move(0, walk-4, 0)))
	}
}

// flight climbs from one terrace to the next, which is north of it, between walls. The place is at its head.
func (s *site) flight(head Place) Box {
	const half, height = 64, middle - low
	s.Detail(head.Step(0, -2*height-8, -height).Put(Stairs(2*half, height), Banister(-half-12, -half, height), Banister(half, half+12, height)))
	return head.Box(Around(0, 0, half, 0, 0))
}
