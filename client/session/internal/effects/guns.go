package effects

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// muzzle is the flash of a shot. It has no place, but stays on its shooter's barrel.
type muzzle struct {
	life
	shooter uint16
	// roll turns its spikes about the barrel, in degrees.
	roll float32
}

func (s *System) muzzleOf(shooter uint16) int {
	return slices.IndexFunc(s.muzzles, func(m muzzle) bool { return m.shooter == shooter })
}

// Firing reports whether a character has a muzzle flash to draw.
func (s *System) Firing(shooter uint16) bool { return s.muzzleOf(shooter) >= 0 }

// DrawMuzzleFlash adds a character's flash, if it has one, at the end of a barrel
// that points along a unit vector.
func (s *System) DrawMuzzleFlash(scene *render.Scene, shooter uint16, at, aim mgl32.Vec3) {
	const spikes, beads = 5, 3
	i := s.muzzleOf(shooter)
	if i < 0 || s.NoFlashes {
		return
	}
	size := (0.6 + 0.4*s.muzzles[i].left()) * s.UnitsPerMetre
	// A tongue is a row of shrinking discs, which reads as flame from any side.
	tongue := func(way mgl32.Vec3, length, radius float32) {
		for n := range beads {
			f := float32(n+1) / beads
			scene.Sprites = append(scene.Sprites, render.Sprite{Origin: at.Add(way.Mul(f * length * size)),
				Radius: radius * (1.3 - 0.8*f) * size, Colour: color.NRGBA{255, uint8(215 - 80*f), uint8(90 - 70*f), 255}})
		}
	}
	yaw, pitch := shared.Bearing(aim)
	side, up := move.Direction(yaw+90, 0), move.Direction(yaw, pitch-90)
	tongue(aim, 0.3, 0.12)
	for n := range spikes {
		round := move.Direction(s.muzzles[i].roll+360*float32(n)/spikes, 0)
		tongue(side.Mul(round[0]).Add(up.Mul(round[1])).Add(aim.Mul(0.6)), 0.14, 0.055)
	}
	scene.Sprites = append(scene.Sprites, render.Sprite{Origin: at.Add(aim.Mul(0.04 * size)), Radius: 0.1 * size, Colour: color.NRGBA{255, 250, 220, 255}})
}

// trail is where an entity last left a puff.
type trail struct {
	handle shared.Handle
	at     mgl32.Vec3
}

// leaveTrails spaces puffs evenly along each path, whatever the frame rate.
func (s *System) leaveTrails(entities []shared.State) {
	const mostPuffs = 24 // in one frame; a longer way was a teleport or a stall
	s.trails, s.spare = s.spare[:0], s.trails
	for i := range entities {
		e := &entities[i]
		puff := burst{count: 1, colour: color.NRGBA{170, 166, 160, 120}, radius: 0.13, span: 0.8, speed: 0.25, growth: 0.3, gravity: -0.4}
		if e.Effects&shared.EffectBloodTrail != 0 {
			puff = burst{count: 1, colour: color.NRGBA{130, 10, 8, 220}, radius: 0.05, span: 0.5, speed: 0.3, gravity: 5}
		} else if e.Effects&shared.EffectSmokeTrail == 0 {
			continue
		}
		at, spacing := e.Origin, 0.3*s.UnitsPerMetre
		if n := slices.IndexFunc(s.spare, func(t trail) bool { return t.handle == e.Handle }); n >= 0 && s.spare[n].at.Sub(at).Len() < mostPuffs*spacing {
			at = s.spare[n].at
		}
		for way := e.Origin.Sub(at); way.Len() >= spacing; way = e.Origin.Sub(at) {
			s.throw(at, puff)
			at = at.Add(way.Normalize().Mul(spacing))
		}
		s.trails = append(s.trails, trail{e.Handle, at})
	}
}
