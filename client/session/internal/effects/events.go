package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/render"
)

// burst is a number of like particles thrown from one place.
type burst struct {
	count    int
	colour   color.NRGBA
	additive bool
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
			velocity: b.drift.Add(s.scatter(b.speed)), growth: b.growth, gravity: b.gravity, drag: b.drag,
		})
	}
}

func (s *System) light(at mgl32.Vec3, radius, span float32, colour mgl32.Vec3) {
	push(&s.flashes, maxFlashes, flash{life{span: span}, render.Light{Origin: at, Radius: radius * s.UnitsPerMetre, Colour: colour}})
}

// Start shows an event. A shot's At is its muzzle.
func (s *System) Start(e sim.Event) {
	switch e.Kind {
	case sim.EventShot:
		s.shot(e)
	case sim.EventImpact:
		s.impact(e.At, e.To.Sub(e.At))
	case sim.EventBlood:
		s.throw(e.At, burst{count: 9, colour: color.NRGBA{150, 14, 10, 235}, radius: 0.045, span: 0.5, speed: 2.2, drift: mgl32.Vec3{0, 0, 0.8}, gravity: 9})
		s.throw(e.At, burst{count: 2, colour: color.NRGBA{170, 20, 14, 150}, radius: 0.13, span: 0.3, speed: 0.4, growth: 0.6})
	case sim.EventExplosion:
		s.explosion(e.At)
	case sim.EventTeleport:
		s.throw(e.At, burst{count: 48, colour: color.NRGBA{110, 200, 255, 255}, additive: true, radius: 0.07, span: 0.8, spread: 0.75, speed: 1, drift: mgl32.Vec3{0, 0, 1}, drag: 1.5})
		s.light(e.At, 5, 0.4, mgl32.Vec3{0.4, 0.8, 1.2})
	case sim.EventDebris:
		size := e.To.Sub(e.At)
		for range 12 {
			at := e.At.Add(mgl32.Vec3{size[0] * s.between(0, 1), size[1] * s.between(0, 1), size[2] * s.between(0, 1)})
			s.throw(at, burst{count: 3, colour: color.NRGBA{80, 68, 56, 255}, radius: 0.09, span: 1, speed: 3, drift: mgl32.Vec3{0, 0, 1.5}, gravity: 12})
			s.throw(at, burst{count: 1, colour: color.NRGBA{150, 140, 124, 110}, radius: 0.35, span: 1.1, speed: 0.6, growth: 0.5})
		}
	case sim.EventHurt:
		s.wash, s.washLeft = color.NRGBA{200, 10, 0, uint8(min(30+2*int(e.Amount), 130))}, 1
	case sim.EventPickUp:
		s.wash, s.washLeft = color.NRGBA{255, 220, 130, 36}, 0.7
	}
}

func (s *System) shot(e sim.Event) {
	s.throw(e.At, burst{count: 2, colour: color.NRGBA{255, 170, 70, 255}, additive: true, radius: 0.15, span: 0.07, spread: 0.02})
	s.throw(e.At, burst{count: 1, colour: color.NRGBA{255, 245, 210, 255}, additive: true, radius: 0.08, span: 0.07})
	s.light(e.At, 4.5, 0.08, mgl32.Vec3{0.9, 0.65, 0.35})
	if e.Weapon.Attack().Projectile == builtin.PropNone {
		push(&s.tracers, maxTracers, tracer{life{span: 0.09}, e.At, e.To})
	}
}

func (s *System) impact(at, normal mgl32.Vec3) {
	if normal.Len() < 0.5 {
		return
	}
	normal = normal.Normalize()
	out := at.Add(normal.Mul(0.06 * s.UnitsPerMetre))
	s.throw(out, burst{count: 4, colour: color.NRGBA{255, 200, 110, 255}, additive: true, radius: 0.028, span: 0.35, speed: 3, drift: normal.Mul(2.4), gravity: 9})
	s.throw(out, burst{count: 1, colour: color.NRGBA{170, 160, 145, 130}, radius: 0.1, span: 0.6, speed: 0.2, drift: normal.Mul(0.6), growth: 0.35, drag: 3})
	push(&s.marks, maxMarks, particle{life: life{span: 12},
		sprite: render.Sprite{Origin: at.Add(normal.Mul(0.25)), Normal: normal, Radius: 0.055, Colour: color.NRGBA{14, 11, 9, 235}}})
}

func (s *System) explosion(at mgl32.Vec3) {
	s.throw(at, burst{count: 9, colour: color.NRGBA{48, 44, 42, 170}, radius: 0.8, span: 1.5, spread: 0.6, speed: 2.4, drift: mgl32.Vec3{0, 0, 1.2}, growth: 0.7, drag: 2})
	s.throw(at, burst{count: 10, colour: color.NRGBA{255, 120, 30, 255}, additive: true, radius: 0.85, span: 0.5, spread: 0.4, speed: 6, growth: 1.2, drag: 5})
	s.throw(at, burst{count: 2, colour: color.NRGBA{255, 235, 180, 255}, additive: true, radius: 1.4, span: 0.2, growth: 3})
	s.throw(at, burst{count: 36, colour: color.NRGBA{255, 190, 90, 255}, additive: true, radius: 0.05, span: 0.9, speed: 11, drift: mgl32.Vec3{0, 0, 2}, gravity: 10, drag: 1})
	s.light(at, 10, 0.45, mgl32.Vec3{1.8, 1.1, 0.5})
}

func (s *System) trail(e *sim.State) {
	if e.Effects&sim.EffectSmokeTrail != 0 {
		s.throw(e.Origin, burst{count: 1, colour: color.NRGBA{150, 146, 140, 120}, radius: 0.14, span: 0.8, speed: 0.25, growth: 0.35, gravity: -0.4})
	}
	if e.Effects&sim.EffectBloodTrail != 0 && s.between(0, 1) < 0.25 {
		s.throw(e.Origin, burst{count: 1, colour: color.NRGBA{130, 10, 8, 220}, radius: 0.05, span: 0.5, speed: 0.3, gravity: 5})
	}
}
