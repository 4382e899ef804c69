package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/shared"
	"footfall/render"
)

// track is where an entity was in the last frame.
type track struct {
	handle shared.Handle
	at     mgl32.Vec3
	liquid bsp.Contents
	// puffed and rippled are where it last left a puff and a ripple.
	puffed, rippled mgl32.Vec3
}

// follow leaves behind an entity whatever its last move calls for.
func (s *System) follow(e *shared.State, dt float32) {
	const longestMove = 8 // metres in a frame; a longer one was a teleport or a stall
	if e.Kind != shared.KindCharacter && e.Kind != shared.KindProp {
		return
	}
	for len(s.tracks) <= int(e.Handle.Slot) {
		s.tracks = append(s.tracks, track{})
	}
	t, at := &s.tracks[e.Handle.Slot], e.Origin.Add(up(1)) // feet lie in the floor
	known := t.handle == e.Handle && t.at.Sub(at).Len() < longestMove*s.world.metre
	if known && t.at == at {
		return
	}
	liquid := s.world.liquid(at)
	if !known || e.Effects&shared.EffectInvisible != 0 {
		*t = track{handle: e.Handle, at: at, liquid: liquid, puffed: e.Origin, rippled: at}
		return
	}
	s.disturb(e, t, at, liquid, dt)
	t.at, t.liquid = at, liquid
	s.leaveTrail(e, t)
}

// leaveTrail spaces puffs evenly along a path, whatever the frame rate.
func (s *System) leaveTrail(e *shared.State, t *track) {
	var puff burst
	spacing := 0.22 * s.world.metre
	switch {
	case e.Effects&(shared.EffectBloodTrail|shared.EffectSmokeTrail) == 0:
		t.puffed = e.Origin
	case t.liquid != 0:
		puff = bubbles(2, 0.4)
	case e.Effects&shared.EffectBloodTrail != 0:
		puff = burst{look: look{shape: render.Spray, colour: color.NRGBA{150, 14, 10, 230}, radius: 0.15, swell: 0.5, hold: 0.4},
			motion: motion{gravity: 4}, count: 1, span: 0.5, speed: 0.3}
	case e.Effects&shared.EffectGlow != 0: // a motor, and not just a fuse
		puff = burst{look: look{shape: render.Smoke, colour: color.NRGBA{150, 150, 156, 220}, radius: 0.52, swell: 0.6, shy: 4},
			motion: motion{gravity: -0.25, drag: 1, spin: 45}, count: 1, span: 1.4, speed: 0.35}
	default:
		puff = burst{look: look{shape: render.Smoke, colour: color.NRGBA{112, 110, 112, 210}, radius: 0.27, swell: 0.55, shy: 3},
			motion: motion{gravity: -0.3, spin: 45}, count: 1, span: 0.9, speed: 0.15}
		spacing *= 0.6
	}
	for way := e.Origin.Sub(t.puffed); way.Len() >= spacing; way = e.Origin.Sub(t.puffed) {
		puff.along = unit(way)
		s.throw(t.puffed, puff)
		t.puffed = t.puffed.Add(puff.along.Mul(spacing))
	}
}
