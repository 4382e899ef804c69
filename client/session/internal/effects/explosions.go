package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render"
)

// explosion shows a blast that hurts out to so many metres.
func (s *System) explosion(at mgl32.Vec3, reach float32) {
	const usualReach = 4.7
	size, metre := mgl32.Clamp(reach/usualReach, 0.4, 2.5), s.world.metre
	s.leaveMark(render.Scorch, at, 1.5*size, s.between(0, 360))
	// It is thrown clear of the nearest surface, and throws bits of that.
	on, found := s.world.nearestSurface(at, size*metre)
	middle := s.world.trace(at, at.Add(on.normal.Mul(0.5*size*metre))).End
	s.light(middle, 9*size, 0.45, mgl32.Vec3{1.8, 1.1, 0.5})
	if found {
		s.throw(middle, chips(blend(on.colour, color.NRGBA{}, 0.45, 255), 22, 0.085, 7*size, on.normal.Mul(4).Add(up(3))))
	}
	if s.world.liquid(middle) != 0 {
		s.drownedBlast(middle, size)
		return
	}
	if found {
		s.kickUpDust(&on, size)
	}
	drift := on.normal.Mul(2 * size)
	// The smoke takes over where the fire has got to.
	s.throw(middle.Add(drift.Mul(0.2*metre)), burst{look: look{shape: render.Smoke, colour: color.NRGBA{92, 86, 83, 235}, radius: 1.9 * size, swell: 0.4, rise: 0.12, hold: 0.3},
		motion: motion{drag: 2, gravity: -1.9, spin: 22}, count: 4, span: 2.6, wait: 0.35, delay: 0.1, spread: 0.9 * size, speed: 1.4 * size, drift: up(0.5)})
	// The fire covers what is behind it, since added light is lost against a sunlit wall.
	s.throw(middle, burst{look: look{shape: render.Fireball, colour: white(255), bright: true, radius: 1.8 * size, swell: 0.5, hold: 0.7},
		motion: motion{drag: 6, gravity: -5, spin: 35}, count: 6, span: 0.9, delay: 0.04, spread: 0.4 * size, speed: 7.5 * size, drift: drift.Mul(1.5)})
	s.throw(middle, burst{look: look{shape: render.Star, colour: white(255), bright: true, radius: 3.2 * size, swell: 0.4, hold: 0.4}, count: 1, span: 0.12})
	embers := sparks(36, 14*size, drift.Mul(2).Add(up(2)))
	embers.radius, embers.bright = 0.028, true
	s.throw(middle, embers)
}

// kickUpDust rolls a ring of dust out along a surface.
func (s *System) kickUpDust(on *surface, size float32) {
	const puffs = 7
	across := unit(on.normal.Cross(s.scatter(1)))
	for i := range puffs {
		way := mgl32.QuatRotate(mgl32.DegToRad(360*float32(i)/puffs), on.normal).Rotate(across)
		puff := dust(on.colour, 1, 0.85*size, way.Mul(9*size))
		puff.speed, puff.colour.A = 1.5, 150
		s.throw(on.at.Add(on.normal.Mul(0.3*size*s.world.metre)), puff)
	}
}

// drownedBlast is one under a liquid: a brief glow, bubbles, and a column at the surface.
func (s *System) drownedBlast(at mgl32.Vec3, size float32) {
	s.throw(at, burst{look: look{shape: render.Fireball, colour: white(255), bright: true, radius: 1.1 * size, swell: 0.6, hold: 0.3}, count: 2, span: 0.3, speed: 1})
	s.throw(at, burst{look: look{shape: render.Smoke, colour: color.NRGBA{215, 240, 245, 170}, radius: 1.3 * size, swell: 0.6},
		motion: motion{drag: 3, gravity: -1.5}, count: 4, span: 1.3, speed: 3 * size})
	boil := bubbles(60, 6*size)
	boil.radius = 0.09
	s.throw(at, boil)
	if top, open := s.world.surfaceOver(at, 5*size); open {
		s.splash(top, s.world.liquid(at), 1.6*size)
	}
}
