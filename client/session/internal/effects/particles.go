package effects

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render"
)

// look is how a particle is drawn as it ages.
type look struct {
	// A Streak is a line along the way that it has just come. A Ring lies flat, and
	// a Plume stands on its place. A Fireball burns out, and a Bubble bursts in the air.
	shape    render.Shape
	colour   color.NRGBA
	additive bool
	// bright ones are flashes. The rest take the light of where they start.
	bright bool
	// radius is what it ends at, having started at 1-swell of that and grown fastest at first.
	radius, swell float32
	// It fades in over the share rise of its life, and begins to fade out at the share hold.
	rise, hold float32
	// shy is the distance from the eye within which a cloud thins out.
	shy float32
	// along is the way that a trail runs. Seen from its end, its puffs would pile up and
	// hide whatever was aimed at, so there they are faint.
	along mgl32.Vec3
	// tall stretches it upwards, in radii.
	tall float32
}

// motion is how a particle moves.
type motion struct {
	// gravity is taken from the upward speed, and drag is the rate at which speed is lost.
	gravity, drag float32
	// bounce, unless it is 0, makes walls stop it, and is the share of its speed that they give back.
	bounce float32
	// spin is in degrees a second.
	spin float32
}

// burst is a number of like particles thrown from one place. Each has from 0.6 of the
// radius and the span up, and up to the spin either way.
type burst struct {
	look
	motion
	count int
	// Each lasts for up to span, and starts after wait and up to delay more.
	span, wait, delay float32
	// Each starts within spread of the place, at drift plus up to speed in any direction.
	spread, speed float32
	drift         mgl32.Vec3
}

type particle struct {
	life
	look
	motion
	at, velocity mgl32.Vec3
	frame, turn  float32
}

func (s *System) throw(at mgl32.Vec3, b burst) {
	if !b.bright && b.shape != render.Streak {
		b.colour = s.world.lit(b.colour, at)
	}
	for range b.count {
		p := particle{
			life: life{age: -b.wait - b.delay*s.between(0, 1), span: b.span * s.between(0.6, 1)}, look: b.look, motion: b.motion,
			at: at.Add(s.scatter(b.spread * s.world.metre)), velocity: b.drift.Add(s.scatter(b.speed)),
			frame: s.between(0, 1), turn: s.between(-180, 180),
		}
		p.radius, p.spin = p.radius*s.between(0.6, 1), p.spin*s.between(-1, 1)
		switch b.shape {
		case render.Smoke, render.Fireball:
			p.turn /= 3 // they are lit from above
		case render.Bubble:
			p.turn = 0
		}
		push(&s.particles, maxParticles, p)
	}
}

// move reports whether the particle goes on.
func (p *particle) move(dt float32, w *world) bool {
	dt = min(dt, p.age)
	if dt <= 0 {
		return true
	}
	// Taking the mean speed of the step keeps the path much the same at any frame rate.
	before := p.velocity
	p.velocity = p.velocity.Mul(float32(math.Exp(float64(-p.drag * dt)))).Sub(up(p.gravity * dt))
	to := p.at.Add(before.Add(p.velocity).Mul(dt / 2 * w.metre))
	if p.bounce > 0 {
		if hit := w.trace(p.at, to); hit.Hit() {
			to = hit.End
			p.rebound(hit.Normal)
		}
	}
	p.at, p.turn = to, p.turn+p.spin*dt
	return p.shape != render.Bubble || w.liquid(p.at) != 0
}

func (p *particle) rebound(normal mgl32.Vec3) {
	const resting = 0.6 // metres a second
	p.velocity = p.velocity.Sub(normal.Mul(2 * p.velocity.Dot(normal))).Mul(p.bounce)
	if p.velocity.Len() < resting && normal[2] > 0.7 {
		p.velocity, p.motion = mgl32.Vec3{}, motion{}
	}
}

func (p *particle) draw(scene *render.Scene, metre float32) {
	left := p.left()
	radius, opacity := p.radius*(1-p.swell*left*left*left)*metre, min(left/(1-p.hold), 1)
	if p.rise > 0 {
		opacity = min(opacity, p.spent()/p.rise)
	}
	sprite := render.Sprite{Origin: p.at, Radius: radius, Colour: p.colour, Additive: p.additive, Shape: p.shape, Frame: p.frame, Turn: p.turn}
	switch p.shape {
	case render.Streak:
		p.drawStreak(scene, metre)
		return
	case render.Ring:
		sprite.Normal = up(1)
	case render.Plume:
		// It shoots up, and falls back.
		sprite.Stretch = up(radius * p.tall * 4 * left * left * (1 - left*left))
		sprite.Origin = p.at.Add(sprite.Stretch).Add(up(0.9 * radius))
	case render.Chip, render.Bubble:
	default:
		if p.shape == render.Fireball {
			sprite.Frame = p.spent()
		}
		// A cloud thins out as the eye enters it, which also spares filling the screen many times over.
		sprite.Depth = 0.7 * radius
		sight := p.at.Sub(scene.Camera.Origin)
		opacity *= mgl32.Clamp(2*sight.Len()/max(2*radius, p.shy*metre)-1, 0, 1)
		if p.along != (mgl32.Vec3{}) {
			opacity *= min(0.05+1.6*p.along.Cross(unit(sight)).Len(), 1)
		}
	}
	sprite.Colour.A = uint8(float32(p.colour.A) * opacity)
	scene.Sprites = append(scene.Sprites, sprite)
}

// drawStreak draws a spark, which reddens as it cools.
func (p *particle) drawStreak(scene *render.Scene, metre float32) {
	const exposure, shortest = 0.035, 0.008
	left := p.left()
	colour := blend(color.NRGBA{255, 110, 50, 0}, p.colour, min(1.6*left, 1), uint8(float32(p.colour.A)*min(4*left, 1)))
	tail := p.velocity.Mul(min(p.age+shortest, exposure) * metre)
	scene.Lines = append(scene.Lines, render.Line{From: p.at.Sub(tail), To: p.at, Width: 2 * p.radius * metre, Colour: colour, Streak: true})
}
