package effects

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/shared"
	"footfall/render"
)

// shot is what the pellets of one have in common.
type shot struct {
	from, to mgl32.Vec3
	// pellets counts those whose impacts may yet come.
	pellets int
}

// shoot shows a shot, whose look follows from what its weapon does.
func (s *System) shoot(e shared.Event, attack *defs.Attack) {
	metre, aim := s.world.metre, unit(e.To.Sub(e.At))
	s.lastShot = shot{from: e.At, to: e.To}
	if attack.IsBlow() {
		return
	}
	size := mgl32.Clamp(0.85+float32(attack.Damage*max(attack.Pellets, 1))/110, 1, 1.6)
	push(&s.muzzles, maxMuzzles, muzzle{life{span: 0.065}, e.Source, size, s.between(0, 1), s.between(0, 360)})
	// A muzzle may be drawn inside a wall, where its light would be lost.
	s.light(e.At.Sub(aim.Mul(0.5*metre)), 3+4*size, 0.09, mgl32.Vec3{1.1, 0.8, 0.42})
	if s.world.liquid(e.At) == 0 {
		s.throw(e.At, burst{look: look{shape: render.Smoke, colour: color.NRGBA{200, 198, 195, uint8(45 * size * size)}, radius: 0.15 * size, swell: 0.7},
			motion: motion{drag: 5, gravity: -0.8, spin: 60}, count: int(2 * size), span: 0.4 * size, speed: 0.4, drift: aim.Mul(2.5)})
	}
	if attack.Projectile == 0 {
		s.lastShot.pellets = max(attack.Pellets, 1) - 1
		s.fly(e.At, e.To, 0.035)
	}
}

// land shows the flight of the pellet that made an impact, unless the shot itself showed it.
func (s *System) land(impact shared.Event) {
	const sameCone = 0.7
	last := &s.lastShot
	if way := impact.At.Sub(last.from); last.pellets > 0 && impact.At.Sub(last.to).Len() > 1 && unit(way).Dot(unit(last.to.Sub(last.from))) > sameCone {
		last.pellets--
		s.fly(last.from, impact.At, 0.016)
	}
}

// fly shows a bullet's path: a tracer in the air, bubbles in a liquid, and a splash between.
func (s *System) fly(from, to mgl32.Vec3, width float32) {
	startsIn, endsIn := s.world.liquid(from), s.world.liquid(to.Add(unit(from.Sub(to))))
	switch {
	case startsIn != 0:
		s.bubbleTrail(from, to)
		return
	case endsIn != 0:
		surface := s.world.waterline(from, to)
		s.splash(surface, endsIn, 0.3)
		s.bubbleTrail(surface.Add(unit(to.Sub(from))), to)
		to = surface
	}
	// Far slower than a bullet, so that the eye can follow it for a few frames.
	const speed, briefest, longest = 120, 0.07, 0.4
	span := mgl32.Clamp(to.Sub(from).Len()/s.world.metre/speed, briefest, longest)
	push(&s.tracers, maxTracers, tracer{life{span: span}, from, to, width})
}

// tracer is a streak that runs from a muzzle to a hit.
type tracer struct {
	life
	from, to mgl32.Vec3
	width    float32
}

func (t *tracer) draw(scene *render.Scene, metre float32) {
	const length, widest = 9, 0.024 // metres, and radians
	path := t.to.Sub(t.from)
	share := min(length*metre/max(path.Len(), 1), 0.6)
	line := render.Line{From: t.from.Add(path.Mul(t.spent())), To: t.from.Add(path.Mul(min(t.spent()+share, 1))), Colour: white(255), Streak: true}
	// One that passes close by the eye must not fill the view.
	along := line.To.Sub(line.From)
	nearest := mgl32.Clamp(scene.Camera.Origin.Sub(line.From).Dot(along)/max(along.LenSqr(), 1e-6), 0, 1)
	passes := line.From.Add(along.Mul(nearest)).Sub(scene.Camera.Origin).Len()
	if passes > 0.2*metre {
		line.Width = min(3*t.width*metre, widest*passes)
		scene.Lines = append(scene.Lines, line)
	}
}

// muzzle is the flash of a shot. It has no place, but stays on its shooter's barrel.
type muzzle struct {
	life
	shooter           uint16
	size, frame, turn float32
}

func (s *System) muzzleOf(shooter uint16) int {
	return slices.IndexFunc(s.muzzles, func(m muzzle) bool { return m.shooter == shooter })
}

// Firing reports whether a character has a muzzle flash to draw.
func (s *System) Firing(shooter uint16) bool { return !s.NoFlashes && s.muzzleOf(shooter) >= 0 }

// DrawMuzzleFlash adds a character's flash, if it has one, at the end of a barrel that
// points along a unit vector. One inHand is drawn over the world, as its weapon is.
func (s *System) DrawMuzzleFlash(scene *render.Scene, shooter uint16, at, aim mgl32.Vec3, inHand bool) {
	if !s.Firing(shooter) {
		return
	}
	m := &s.muzzles[s.muzzleOf(shooter)]
	size, colour := m.size*(0.7+0.3*m.left())*s.world.metre, white(uint8(255*min(0.4+1.5*m.left(), 1)))
	if !inHand {
		size *= 1.6 // it gives the shooter away, where one's own must not hide the target
	}
	scene.Sprites = append(scene.Sprites,
		render.Sprite{Origin: at.Add(aim.Mul(0.12 * size)), Radius: 0.42 * size, Shape: render.Glow, Colour: color.NRGBA{255, 130, 40, uint8(130 * m.left())}, Additive: true, InHand: inHand},
		render.Sprite{Origin: at.Add(aim.Mul(0.27 * size)), Radius: 0.11 * size, Stretch: aim.Mul(0.19 * size), Colour: colour, Shape: render.Tongue, Frame: m.frame, InHand: inHand},
		render.Sprite{Origin: at.Add(aim.Mul(0.04 * size)), Radius: 0.24 * size, Colour: colour, Shape: render.Star, Frame: m.frame, Turn: m.turn, InHand: inHand})
}
