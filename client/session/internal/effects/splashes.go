package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/shared"
	"footfall/render"
)

// liquidLook is how a liquid is drawn.
type liquidLook struct {
	// foam is the colour of its splashes, and murk what it turns things into with distance.
	foam, murk color.NRGBA
	// sight is how many metres hide all but a third of what is there.
	sight float32
	glows bool
}

func lookOf(liquid bsp.Contents) liquidLook {
	switch {
	case liquid&bsp.Lava != 0:
		return liquidLook{foam: color.NRGBA{255, 150, 30, 255}, murk: color.NRGBA{225, 70, 5, 130}, sight: 2, glows: true}
	case liquid&bsp.Slime != 0:
		return liquidLook{foam: color.NRGBA{150, 215, 70, 240}, murk: color.NRGBA{44, 104, 20, 110}, sight: 6}
	}
	return liquidLook{foam: color.NRGBA{240, 250, 255, 240}, murk: color.NRGBA{22, 122, 156, 76}, sight: 14}
}

func bubbles(count int, speed float32) burst {
	return burst{look: look{shape: render.Bubble, colour: white(230), radius: 0.035, hold: 0.8}, motion: motion{gravity: -2.2, drag: 3.5},
		count: count, span: 2.2, spread: 0.05 * speed, speed: speed}
}

func (s *System) bubbleTrail(from, to mgl32.Vec3) {
	const spacing, most = 0.3, 14
	step := unit(to.Sub(from)).Mul(spacing * s.world.metre)
	for range min(int(to.Sub(from).Len()/s.world.metre/spacing), most) {
		from = from.Add(step)
		s.throw(from, bubbles(1, 0.25))
	}
}

// splash shows something of about a size breaking the surface of a liquid.
func (s *System) splash(at mgl32.Vec3, liquid bsp.Contents, size float32) {
	l := lookOf(liquid)
	s.ripple(at, liquid, 2, 0.3+1.6*size)
	s.throw(at, burst{look: look{shape: render.Plume, colour: l.foam, bright: l.glows, radius: size, swell: 0.45, hold: 0.45, tall: max(1.3-size, 0.3)},
		count: 2, span: 0.55 + 0.5*size})
	s.throw(at, burst{look: look{shape: render.Spray, colour: l.foam, bright: l.glows, radius: 0.8 * size, swell: 0.6, hold: 0.3},
		motion: motion{gravity: 9}, count: int(2 + 4*size), span: 0.45 + 0.4*size, speed: 0.6 + 1.4*size, drift: up(1.7 + 2*size)})
}

func (s *System) ripple(at mgl32.Vec3, liquid bsp.Contents, count int, radius float32) {
	l := lookOf(liquid)
	l.foam.A = 190
	s.throw(at.Add(up(0.25)), burst{look: look{shape: render.Ring, colour: l.foam, bright: l.glows, radius: radius, swell: 0.85},
		count: count, span: 1 + 0.4*radius, delay: 0.12 * float32(count-1)})
}

// disturb splashes where an entity has entered a liquid, and ripples where one wades.
func (s *System) disturb(e *shared.State, t *track, at mgl32.Vec3, liquid bsp.Contents, dt float32) {
	const stride = 0.7
	metre := s.world.metre
	switch {
	case liquid == 0:
	case t.liquid == 0:
		size := float32(0.45)
		if e.Kind == shared.KindCharacter {
			size = mgl32.Clamp(0.16*(t.at[2]-at[2])/metre/max(dt, 1e-3), 0.25, 1.2)
		}
		surface := s.world.waterline(t.at, at)
		s.splash(surface, liquid, size)
		s.throw(surface.Sub(up(0.6*size*metre)), bubbles(int(24*size), 3*size))
		t.rippled = at
	case e.Kind == shared.KindCharacter && at.Sub(t.rippled).Len() > stride*metre:
		t.rippled = at
		if top, open := s.world.surfaceOver(at, 1.9); open {
			s.ripple(top, liquid, 1, 1.1)
		} else {
			s.throw(at.Add(up(metre)), bubbles(3, 0.8))
		}
	}
}
