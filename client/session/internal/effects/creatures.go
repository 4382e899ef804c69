package effects

import (
	"image/color"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// magnified returns how much larger than life to draw a hit, so that it shows from afar.
func (s *System) magnified(at mgl32.Vec3) float32 {
	const lifeSize, largest = 6, 3 // metres away, and times
	return mgl32.Clamp(at.Sub(s.eye).Len()/s.world.metre/lifeSize, 1, largest)
}

// woundMetal throws embers, which grow with the damage. Where a hit counts most, fire comes out.
func (s *System) woundMetal(e shared.Event) {
	much, scale := 1+float32(min(e.Amount, 200))/60, s.magnified(e.At)
	out := unit(s.eye.Sub(e.At))
	at := e.At.Add(out.Mul(0.1 * s.world.metre))
	s.throw(at, burst{look: look{shape: render.Glow, colour: color.NRGBA{255, 140, 40, 255}, bright: true, radius: 0.2 * much * scale, hold: 0.3}, count: 1, span: 0.16})
	s.throw(at, burst{look: look{shape: render.Chip, colour: color.NRGBA{255, 165, 50, 255}, bright: true, radius: 0.016 * scale, hold: 0.6},
		motion: motion{gravity: 10, bounce: 0.3, spin: 500}, count: int(7 * much), span: 0.7, speed: 1.4 + 0.8*much, drift: out.Add(up(1.2))})
	s.throw(at, burst{look: look{shape: render.Smoke, colour: color.NRGBA{60, 54, 50, 170}, radius: 0.24 * much, swell: 0.6, shy: 2},
		motion: motion{gravity: -1}, count: 2, span: 0.7, spread: 0.1 * (much - 1), speed: 0.4})
	if e.Part == anim.PartHead {
		s.throw(at, burst{look: look{shape: render.Fireball, colour: white(255), bright: true, radius: 0.2 * much, swell: 0.6, hold: 0.5},
			motion: motion{drag: 4, gravity: -3}, count: 2, span: 0.35, speed: 0.8, drift: out.Mul(1.5)})
		s.light(at, 3, 0.15, mgl32.Vec3{1.2, 0.6, 0.2})
	}
}

// ricochet is cold and thin, unlike a wound.
func (s *System) ricochet(at, normal mgl32.Vec3) {
	scale := s.magnified(at)
	at = at.Add(normal.Mul(0.08 * s.world.metre))
	s.throw(at, burst{look: look{shape: render.Star, colour: color.NRGBA{190, 220, 255, 255}, bright: true, radius: 0.42 * scale, hold: 0.5}, count: 1, span: 0.16})
	s.throw(at, burst{look: look{shape: render.Chip, colour: color.NRGBA{225, 240, 255, 255}, bright: true, radius: 0.018 * scale, hold: 0.6},
		motion: motion{gravity: 8, spin: 700}, count: 7, span: 0.4, speed: 3, drift: normal})
	glancing := sparks(8, 6, normal.Mul(2.5))
	glancing.radius *= scale
	s.throw(at, glancing)
}

// warn flashes an enemy's eye, and marks the floor out to where its shock will reach.
func (s *System) warn(e shared.Event) {
	red := color.NRGBA{255, 70, 30, 255}
	at := e.At.Add(unit(s.eye.Sub(e.At)).Mul(0.7 * s.world.metre))
	s.throw(at, burst{look: look{shape: render.Star, colour: red, bright: true, radius: 0.4 * s.magnified(at), swell: 0.8, hold: 0.5}, count: 1, span: 0.35})
	for way := range ringPoints(2.5 * float32(e.Amount) / s.world.metre) {
		edge := e.To.Add(way.Mul(float32(e.Amount))).Add(up(0.1 * s.world.metre))
		s.throw(edge, burst{look: look{shape: render.Glow, colour: red, bright: true, radius: 0.42, rise: 0.1, hold: 0.8}, count: 1, span: 1.4})
	}
}

// shock rolls dust along the floor, out to so many metres.
func (s *System) shock(at mgl32.Vec3, reach float32) {
	const drag = 5
	colour := color.NRGBA{150, 135, 115, 255}
	if on, found := s.world.nearestSurface(at, s.world.metre); found {
		colour = on.colour
	}
	s.throw(at.Add(up(2)), burst{look: look{shape: render.Ring, colour: color.NRGBA{255, 200, 130, 255}, bright: true, radius: reach, swell: 0.9, hold: 0.4}, count: 2, span: 0.45})
	s.throw(at, chips(colour, 16, 0.07, 4, up(4)))
	for way := range ringPoints(reach / 2) {
		puff := dust(colour, 1, 0.7, way.Mul(reach*drag))
		puff.drag, puff.speed, puff.shy, puff.span = drag, 1, 2, 0.9
		s.throw(at.Add(up(0.3*s.world.metre)), puff)
	}
}

// ringPoints yields level directions, about a metre apart on a circle of a radius in metres.
func ringPoints(radius float32) iter.Seq[mgl32.Vec3] {
	count := min(int(6*radius), 128)
	return func(yield func(mgl32.Vec3) bool) {
		for i := 0; i < count && yield(move.Direction(360*float32(i)/float32(count), 0)); {
			i++
		}
	}
}
