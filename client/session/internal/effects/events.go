package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/shared"
	"footfall/render"
)

// burst is a number of like particles thrown from one place.
type burst struct {
	count           int
	colour          color.NRGBA
	additive, cools bool
	// radius and span are the largest; each particle has from half of them up.
	radius, span float32
	// Each starts within spread of the place, at drift plus up to speed in any direction.
	spread, speed         float32
	drift                 mgl32.Vec3
	growth, gravity, drag float32
}

func (s *System) throw(at mgl32.Vec3, b burst) {
	for range b.count {
		push(&s.particles, maxParticles, particle{
			life: life{span: b.span * s.between(0.5, 1)},
			sprite: render.Sprite{Origin: at.Add(s.scatter(b.spread * s.UnitsPerMetre)),
				Radius: b.radius * s.between(0.5, 1), Colour: b.colour, Additive: b.additive},
			velocity: b.drift.Add(s.scatter(b.speed)), growth: b.growth, gravity: b.gravity, drag: b.drag, cools: b.cools,
		})
	}
}

func (s *System) light(at mgl32.Vec3, radius, span float32, colour mgl32.Vec3) {
	push(&s.flashes, maxFlashes, flash{life{span: span}, render.Light{Origin: at, Radius: radius * s.UnitsPerMetre, Colour: colour}})
}

// Start shows an event. A shot's At is its muzzle.
func (s *System) Start(e shared.Event) {
	switch e.Kind {
	case shared.EventShot:
		s.shot(e)
	case shared.EventImpact:
		s.impact(e.At, e.To.Sub(e.At))
	case shared.EventBlood:
		s.blood(e)
	case shared.EventExplosion:
		s.explosion(e.At)
	case shared.EventTeleport:
		s.throw(e.At, burst{count: 48, colour: color.NRGBA{110, 200, 255, 255}, additive: true, radius: 0.07, span: 0.8, spread: 0.75, speed: 1, drift: mgl32.Vec3{0, 0, 1}, drag: 1.5})
		s.light(e.At, 5, 0.4, mgl32.Vec3{0.4, 0.8, 1.2})
	case shared.EventDebris:
		size := e.To.Sub(e.At)
		for range 12 {
			at := e.At.Add(mgl32.Vec3{size[0] * s.between(0, 1), size[1] * s.between(0, 1), size[2] * s.between(0, 1)})
			s.throw(at, burst{count: 3, colour: color.NRGBA{80, 68, 56, 255}, radius: 0.09, span: 1, speed: 3, drift: mgl32.Vec3{0, 0, 1.5}, gravity: 12})
			s.throw(at, burst{count: 1, colour: color.NRGBA{150, 140, 124, 110}, radius: 0.35, span: 1.1, speed: 0.6, growth: 0.5})
		}
	case shared.EventHurt:
		s.wash, s.washLeft = color.NRGBA{200, 10, 0, uint8(min(14+int(e.Amount), 80))}, 1
	case shared.EventPickUp:
		s.wash, s.washLeft = color.NRGBA{255, 220, 130, 36}, 0.7
	}
}

func (s *System) shot(e shared.Event) {
	push(&s.muzzles, maxMuzzles, muzzle{life{span: 0.06}, e.Source, s.between(0, 360)})
	s.light(e.At, 4.5, 0.08, mgl32.Vec3{0.9, 0.65, 0.35})
	if s.Catalogue.Weapons.At(e.Weapon).Attack.Projectile == 0 {
		push(&s.tracers, maxTracers, tracer{life{span: 0.09}, e.At, e.To})
	}
}

// blood grows with the damage, up to the burst of a body that is blown apart.
func (s *System) blood(e shared.Event) {
	much := 1 + float32(min(e.Amount, 200))/60
	s.throw(e.At, burst{count: int(9 * much), colour: color.NRGBA{150, 14, 10, 255}, radius: 0.05 + 0.01*much, span: 0.6,
		spread: 0.1 * (much - 1), speed: 1.6 + 0.6*much, drift: mgl32.Vec3{0, 0, 0.8}, gravity: 9})
	s.throw(e.At, burst{count: int(2 * much), colour: color.NRGBA{170, 20, 14, 210}, radius: 0.13 * much, span: 0.35,
		spread: 0.15 * (much - 1), speed: 0.4, growth: 0.6})
}

func (s *System) impact(at, normal mgl32.Vec3) {
	if normal.Len() < 0.5 {
		return
	}
	normal = normal.Normalize()
	out := at.Add(normal.Mul(0.06 * s.UnitsPerMetre))
	s.throw(out, burst{count: 4, colour: color.NRGBA{255, 235, 150, 255}, cools: true, radius: 0.035, span: 0.35, speed: 3, drift: normal.Mul(2.4), gravity: 9})
	s.throw(out, burst{count: 1, colour: color.NRGBA{130, 122, 110, 170}, radius: 0.13, span: 0.6, speed: 0.2, drift: normal.Mul(0.6), growth: 0.35, drag: 3})
	push(&s.marks, maxMarks, particle{life: life{span: 12},
		sprite: render.Sprite{Origin: at.Add(normal.Mul(0.25)), Normal: normal, Radius: 0.055, Colour: color.NRGBA{14, 11, 9, 235}}})
}

func (s *System) explosion(at mgl32.Vec3) {
	s.throw(at, burst{count: 9, colour: color.NRGBA{48, 44, 42, 170}, radius: 0.8, span: 1.5, spread: 0.6, speed: 2.4, drift: mgl32.Vec3{0, 0, 1.2}, growth: 0.7, drag: 2})
	// The fire covers what is behind it, since added light is lost against a sunlit wall.
	s.throw(at, burst{count: 18, colour: color.NRGBA{255, 215, 110, 255}, cools: true, radius: 0.95, span: 0.75, spread: 0.5, speed: 8, drift: mgl32.Vec3{0, 0, 3}, growth: 0.9, drag: 5})
	s.throw(at, burst{count: 2, colour: color.NRGBA{255, 235, 180, 255}, additive: true, radius: 1.4, span: 0.2, growth: 3})
	s.throw(at, burst{count: 36, colour: color.NRGBA{255, 220, 120, 255}, cools: true, radius: 0.06, span: 0.9, speed: 11, drift: mgl32.Vec3{0, 0, 2}, gravity: 10, drag: 1})
	s.light(at, 10, 0.45, mgl32.Vec3{1.8, 1.1, 0.5})
}
