package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/shared"
	"footfall/render"
)

// Start shows an event. A shot's At is its muzzle.
func (s *System) Start(e shared.Event) {
	switch e.Kind {
	case shared.EventShot:
		s.shoot(e, &s.world.stage.Catalogue.Weapons.At(e.Weapon).Attack)
	case shared.EventImpact:
		s.land(e)
		s.impact(e.At, unit(e.To.Sub(e.At)), s.world.stage.Catalogue.Weapons.At(e.Weapon).Attack.IsBlow())
	case shared.EventSpell:
		s.cast(e, s.world.stage.Catalogue.Spells.At(e.Spell))
	case shared.EventBlood:
		s.blood(e)
	case shared.EventSparks:
		s.woundMetal(e)
	case shared.EventRicochet:
		s.land(e)
		s.ricochet(e.At, unit(e.To.Sub(e.At)))
	case shared.EventWarning:
		s.warn(e)
	case shared.EventShock:
		s.shock(e.At, float32(e.Amount)/s.world.metre)
	case shared.EventExplosion:
		s.explosion(e.At, float32(e.Amount)/s.world.metre)
	case shared.EventTeleport:
		s.teleport(e.At)
	case shared.EventDebris:
		s.debris(e.At, e.To)
	case shared.EventHurt:
		s.wash, s.washLeft = color.NRGBA{200, 10, 0, uint8(min(14+int(e.Amount), 80))}, 1
	case shared.EventPickUp:
		s.wash, s.washLeft = color.NRGBA{255, 220, 130, 36}, 0.7
	}
}

// blood grows with the damage, up to the burst of a body that is blown apart.
func (s *System) blood(e shared.Event) {
	much, red := 1+float32(min(e.Amount, 200))/60, color.NRGBA{165, 16, 12, 255}
	s.throw(e.At, burst{look: look{shape: render.Smoke, colour: color.NRGBA{150, 18, 14, 170}, radius: 0.26 * much, swell: 0.6, shy: 2},
		count: 2, span: 0.55, spread: 0.1 * (much - 1), speed: 0.5})
	if s.world.liquid(e.At) != 0 {
		return
	}
	s.throw(e.At, burst{look: look{shape: render.Spray, colour: red, radius: 0.42 * much, swell: 0.7, hold: 0.5, shy: 2}, motion: motion{gravity: 3},
		count: 2, span: 0.35, spread: 0.1 * (much - 1), speed: 0.7})
	s.throw(e.At, burst{look: look{shape: render.Chip, colour: red, radius: 0.012 + 0.008*much, hold: 0.7}, motion: motion{gravity: 10, spin: 500},
		count: int(6 * much), span: 0.6, speed: 1.6 + 0.7*much, drift: up(1)})
	// It lands behind the wound if a wall is near, and otherwise below.
	behind := unit(e.At.Sub(s.lastShot.from))
	for _, way := range [...]mgl32.Vec3{behind.Add(s.scatter(0.25)).Sub(up(0.2)), behind.Mul(0.3).Add(s.scatter(0.3)).Sub(up(1))} {
		if hit := s.world.trace(e.At, e.At.Add(way.Mul(2*s.world.metre))); hit.Hit() {
			s.leaveMark(render.Splat, hit.End, 0.2*much, s.between(0, 360))
			return
		}
	}
}

func (s *System) teleport(at mgl32.Vec3) {
	blue := color.NRGBA{110, 200, 255, 255}
	s.throw(at, burst{look: look{colour: blue, additive: true, bright: true, radius: 0.06}, motion: motion{drag: 1.5, gravity: -2},
		count: 48, span: 0.8, spread: 0.75, speed: 1, drift: up(1)})
	s.throw(at, burst{look: look{shape: render.Ring, colour: blue, bright: true, radius: 1.2, swell: 0.7}, count: 4, span: 0.5, delay: 0.2, speed: 0.3, drift: up(0.8)})
	s.light(at, 5, 0.4, mgl32.Vec3{0.4, 0.8, 1.2})
}

// debris breaks up what filled a box.
func (s *System) debris(low, high mgl32.Vec3) {
	size, middle := high.Sub(low), low.Add(high).Mul(0.5)
	// The picture lags behind events, so what broke may still be there to take its colour from.
	colour := color.NRGBA{120, 104, 86, 255}
	if on, found := s.world.nearestSurface(mgl32.Vec3{middle[0], middle[1], high[2]}, 2); found {
		colour = on.colour
	}
	for range 10 {
		at := low.Add(mgl32.Vec3{size[0] * s.between(0, 1), size[1] * s.between(0, 1), size[2] * s.between(0, 1)})
		s.throw(at, chips(colour, 4, 0.13, 3, up(1.5)))
		s.throw(at, dust(colour, 1, 0.7, up(0.3)))
	}
}
