// Package effects is what a client shows for the look of it alone: flashes, tracers,
// sparks, smoke, fire, splashes, marks on walls, and the view under water.
package effects

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/shared"
	"footfall/render"
)

// The most of each that live at once. The oldest make room.
const (
	maxParticles = 2048
	maxMarks     = 192
	maxTracers   = 96
	maxFlashes   = 8
	maxMuzzles   = 64
)

// System holds the effects that are under way in one level. Inside it, lengths other
// than positions are in metres, and times in seconds.
type System struct {
	// NoFlashes leaves out whatever is sudden and bright: lights, tints, fire and muzzle
	// flashes. People ask for that for their health.
	NoFlashes bool

	world  world
	random rand.PCG

	particles []particle
	marks     []mark
	tracers   []tracer
	waves     []wave
	flashes   []flash
	muzzles   []muzzle
	wash      color.NRGBA
	washLeft  float32
	// lastShot is the one that the impacts which follow belong to.
	lastShot shot
	// tracks says where each entity was, by slot.
	tracks []track
	dive   dive
	// eye is where the last frame was seen from.
	eye mgl32.Vec3
	// placed holds the corners of this frame's marks on brush entities.
	placed []render.MarkCorner
}

// New returns a System for a map, which the stage must be of.
func New(m *bsp.Map, stage *shared.Stage) *System {
	s := &System{world: world{Map: m, stage: stage, metre: m.Profile.UnitsPerMetre}}
	s.world.update(nil)
	return s
}

// life counts up to an end. One that is below 0 has yet to begin.
type life struct{ age, span float32 }

// pass adds to the age, and reports whether life goes on.
func (l *life) pass(seconds float32) bool {
	l.age += seconds
	return l.age < l.span
}

// spent rises from 0 to 1, and left falls.
func (l life) spent() float32 { return l.age / l.span }
func (l life) left() float32  { return 1 - l.spent() }

// keep drops the items of a list for which a function, which may change them, is false.
func keep[T any](list []T, goesOn func(*T) bool) []T {
	kept := 0
	for i := range list {
		if goesOn(&list[i]) {
			list[kept] = list[i]
			kept++
		}
	}
	clear(list[kept:])
	return list[:kept]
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

// scatter returns a random vector of up to a length.
func (s *System) scatter(length float32) mgl32.Vec3 {
	for {
		if v := (mgl32.Vec3{s.between(-1, 1), s.between(-1, 1), s.between(-1, 1)}); v.LenSqr() <= 1 {
			return v.Mul(length)
		}
	}
}

// flash is a light that dies away.
type flash struct {
	life
	light render.Light
}

func (s *System) light(at mgl32.Vec3, radius, span float32, colour mgl32.Vec3) {
	push(&s.flashes, maxFlashes, flash{life{span: span}, render.Light{Origin: at, Radius: radius * s.world.metre, Colour: colour}})
}

// Step lets time pass. The entities are in slot order.
func (s *System) Step(elapsed time.Duration, entities []shared.State) {
	const washTime = 0.45
	dt := float32(elapsed.Seconds())
	s.world.update(entities)
	s.particles = keep(s.particles, func(p *particle) bool { return p.pass(dt) && p.move(dt, &s.world) })
	s.tracers = keep(s.tracers, func(t *tracer) bool { return t.pass(dt) })
	s.waves = keep(s.waves, func(w *wave) bool { return w.pass(dt) })
	s.flashes = keep(s.flashes, func(f *flash) bool { return f.pass(dt) })
	s.muzzles = keep(s.muzzles, func(m *muzzle) bool { return m.pass(dt) })
	s.washLeft = max(s.washLeft-dt/washTime, 0)
	for i := range entities {
		s.follow(&entities[i], dt)
	}
}

// Draw adds the effects to a scene, but for the light of flashes.
func (s *System) Draw(scene *render.Scene) {
	s.eye = scene.Camera.Origin
	s.drawMarks(scene)
	for i := range s.particles {
		if p := &s.particles[i]; p.age >= 0 && (!p.bright || !s.NoFlashes) {
			p.draw(scene, s.world.metre)
		}
	}
	for i := range s.tracers {
		s.tracers[i].draw(scene, s.world.metre)
	}
	for i := range s.waves {
		if w := &s.waves[i]; w.age > 0 {
			w.draw(scene, s.world.metre)
		}
	}
	if !s.NoFlashes {
		scene.Wash = s.wash
		scene.Wash.A = uint8(float32(s.wash.A) * s.washLeft)
	}
	s.drawUnderwater(scene)
}

// DrawFlashes adds the light of shots and blasts to a scene.
func (s *System) DrawFlashes(scene *render.Scene) {
	if s.NoFlashes {
		return
	}
	for _, f := range s.flashes {
		f.light.Colour = f.light.Colour.Mul(f.left())
		scene.Lights = append(scene.Lights, f.light)
	}
}
