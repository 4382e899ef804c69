// Package effects is what a client shows for the look of it alone: sparks,
// smoke, flames, tracers, flashes and marks on walls.
package effects

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/shared"
	"footfall/render"
)

// The most of each that live at once. The oldest make room.
const (
	maxParticles = 1536
	maxMarks     = 96
	maxTracers   = 64
	maxFlashes   = 8
	maxMuzzles   = 64
)

// System holds the effects that are under way. Set UnitsPerMetre and Catalogue before use.
// Inside it, lengths other than positions are in metres, and times in seconds.
type System struct {
	UnitsPerMetre float32
	Catalogue     *defs.Catalogue
	// NoFlashes leaves out whatever is sudden and bright: lights, tints, fireballs
	// and muzzle flashes. People ask for that for their health.
	NoFlashes bool

	random           rand.PCG
	particles, marks []particle
	tracers          []tracer
	flashes          []flash
	wash             color.NRGBA
	washLeft         float32
	muzzles          []muzzle
	// trails are where each trailing entity last left a puff, and spare is last frame's.
	trails, spare []trail
}

// life counts up to an end.
type life struct{ age, span float32 }

func (l life) over() bool { return l.age >= l.span }

// left falls from 1 to 0.
func (l life) left() float32 { return 1 - l.age/l.span }

type particle struct {
	life
	// sprite is as it starts, with its radius in metres. It fades as it ages.
	sprite   render.Sprite
	velocity mgl32.Vec3
	// growth is added to the radius, gravity taken from the upward speed, and
	// drag is the share of the speed that is lost, each in a second.
	growth, gravity, drag float32
	// cools turns the colour to that of smoke as it ages.
	cools bool
}

type tracer struct {
	life
	from, to mgl32.Vec3
}

type flash struct {
	life
	light render.Light
}

func push[T any](list *[]T, limit int, item T) {
	if len(*list) >= limit {
		*list = slices.Delete(*list, 0, limit/8)
	}
	*list = append(*list, item)
}

// between returns a random number from low to high.
func (s *System) between(low, high float32) float32 {
	return low + (high-low)*float32(s.random.Uint64()>>40)/(1<<24)
}

// scatter returns a random vector of about a length.
func (s *System) scatter(length float32) mgl32.Vec3 {
	for {
		if v := (mgl32.Vec3{s.between(-1, 1), s.between(-1, 1), s.between(-1, 1)}); v.LenSqr() <= 1 {
			return v.Mul(length)
		}
	}
}

// Step lets time pass, and leaves trails behind the entities that have them.
func (s *System) Step(elapsed time.Duration, entities []shared.State) {
	dt := float32(elapsed.Seconds())
	for i := range s.particles {
		p := &s.particles[i]
		p.age += dt
		p.velocity[2] -= p.gravity * dt
		p.velocity = p.velocity.Mul(max(1-p.drag*dt, 0))
		p.sprite.Origin = p.sprite.Origin.Add(p.velocity.Mul(dt * s.UnitsPerMetre))
	}
	for i := range s.marks {
		s.marks[i].age += dt
	}
	for i := range s.tracers {
		s.tracers[i].age += dt
	}
	for i := range s.flashes {
		s.flashes[i].age += dt
	}
	for i := range s.muzzles {
		s.muzzles[i].age += dt
	}
	s.muzzles = slices.DeleteFunc(s.muzzles, muzzle.over)
	s.particles = slices.DeleteFunc(s.particles, particle.over)
	s.marks = slices.DeleteFunc(s.marks, particle.over)
	s.tracers = slices.DeleteFunc(s.tracers, tracer.over)
	s.flashes = slices.DeleteFunc(s.flashes, flash.over)
	s.washLeft = max(s.washLeft-dt/washTime, 0)
	s.leaveTrails(entities)
}

const washTime = 0.45

// Draw adds the effects to a scene.
func (s *System) Draw(scene *render.Scene) {
	for i := range s.marks {
		s.drawParticle(scene, &s.marks[i], min(s.marks[i].left()*8, 1))
	}
	for i := range s.particles {
		s.drawParticle(scene, &s.particles[i], s.particles[i].left())
	}
	for _, t := range s.tracers {
		// A streak that runs from the muzzle to the hit.
		path := t.to.Sub(t.from)
		tail := 1 - t.left()
		line := render.Line{From: t.from.Add(path.Mul(tail)), To: t.from.Add(path.Mul(min(tail+0.45, 1))), Colour: color.NRGBA{255, 226, 130, 230}}
		// One that passes close by the eye must not fill the view.
		const widest = 0.008 // radians
		along := line.To.Sub(line.From)
		share := mgl32.Clamp(scene.Camera.Origin.Sub(line.From).Dot(along)/max(along.LenSqr(), 1e-6), 0, 1)
		passes := line.From.Add(along.Mul(share)).Sub(scene.Camera.Origin).Len()
		if line.Width = min(0.014*s.UnitsPerMetre, widest*passes); passes > 0.2*s.UnitsPerMetre {
			scene.Lines = append(scene.Lines, line)
		}
	}
	if s.NoFlashes {
		return
	}
	for _, f := range s.flashes {
		f.light.Colour = f.light.Colour.Mul(f.left())
		scene.Lights = append(scene.Lights, f.light)
	}
	scene.Wash = s.wash
	scene.Wash.A = uint8(float32(s.wash.A) * s.washLeft)
}

func (s *System) drawParticle(scene *render.Scene, p *particle, opacity float32) {
	const largestSpark = 0.1 // metres
	sprite := p.sprite
	if s.NoFlashes && (p.cools || sprite.Additive) && sprite.Radius > largestSpark {
		return
	}
	sprite.Radius = max(sprite.Radius+p.growth*p.age, 0) * s.UnitsPerMetre
	if c := &sprite.Colour; p.cools {
		// Blue goes first and red last: white, yellow, red, soot.
		const soot = 40
		heat := min(1.25*p.left(), 1)
		cool := func(channel uint8, share float32) uint8 { return uint8(soot + (float32(channel)-soot)*share) }
		c.R, c.G, c.B = cool(c.R, min(1.4*heat, 1)), cool(c.G, heat*heat), cool(c.B, heat*heat*heat*heat)
		opacity = min(2.5*opacity, 1)
	}
	sprite.Colour.A = uint8(float32(sprite.Colour.A) * opacity)
	scene.Sprites = append(scene.Sprites, sprite)
}
