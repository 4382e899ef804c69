package effects

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// DrawAttached adds what an entity carries for as long as it lasts: a flame, a
// glow or a lamp. These follow from the time alone, and so keep no state.
func (s *System) DrawAttached(scene *render.Scene, e *shared.State) {
	const reach = 60 // metres
	carries := e.Effects&(shared.EffectFlame|shared.EffectGlow) != 0 || e.Flags&(shared.Lumos|shared.Lifted) != 0
	if !carries || e.Origin.Sub(scene.Camera.Origin).Len() > reach*s.world.metre {
		return
	}
	if e.Effects&shared.EffectFlame != 0 {
		s.drawFlame(scene, e)
	}
	if motor := shared.EffectGlow | shared.EffectSmokeTrail; e.Effects&motor == motor && !s.NoFlashes {
		s.drawExhaust(scene, e)
	}
	// What trails smoke is in flight, and its glow would sweep over the walls.
	if e.Effects&shared.EffectGlow != 0 && (!s.NoFlashes || e.Effects&shared.EffectSmokeTrail == 0) {
		colour := mgl32.Vec3{float32(e.Colour.R), float32(e.Colour.G), float32(e.Colour.B)}.Mul(1.0 / 255)
		at := e.Origin
		if e.Kind == shared.KindCharacter {
			at[2] += s.world.metre
		}
		scene.Lights = append(scene.Lights, render.Light{Origin: at, Radius: 5 * s.world.metre, Colour: colour})
	}
	if e.Flags&shared.Lifted != 0 {
		s.drawLifted(scene, e)
	}
	if e.Flags&shared.Lumos != 0 {
		// It floats over the left shoulder, clear of its bearer's view.
		at := e.Origin.Add(move.Direction(e.Anim.Yaw+80, 0).Mul(0.45).Add(mgl32.Vec3{0, 0, 1.9 - 0.5*max(e.Anim.Crouch, e.Anim.Seat.Weight)}).Mul(s.world.metre))
		scene.Lights = append(scene.Lights, render.Light{Origin: at, Radius: 8 * s.world.metre, Colour: mgl32.Vec3{1, 1.05, 1.2}})
		scene.Sprites = append(scene.Sprites,
			render.Sprite{Origin: at, Radius: 0.25 * s.world.metre, Colour: color.NRGBA{130, 170, 255, 150}, Additive: true},
			render.Sprite{Origin: at, Radius: 0.08 * s.world.metre, Colour: color.NRGBA{255, 255, 255, 255}, Additive: true})
	}
}

// drawFlame draws a fire: a glow, two tongues that flicker out of step, and embers.
func (s *System) drawFlame(scene *render.Scene, e *shared.State) {
	const embers = 3
	size := 0.17 * s.world.metre
	if e.Kind == shared.KindProp {
		size *= cmp.Or(s.world.stage.Catalogue.Props.At(defs.PropID(e.Model)).Flame, 1)
	}
	seconds := scene.Time.Seconds() + float64(e.Handle.Slot)*0.61
	scene.Sprites = append(scene.Sprites,
		render.Sprite{Origin: e.Origin.Add(up(size)), Radius: 3.2 * size, Depth: size, Shape: render.Glow, Colour: color.NRGBA{255, 130, 30, 120}, Additive: true},
		render.Sprite{Origin: e.Origin.Add(up(1.5 * size)), Radius: 1.35 * size, Stretch: up(0.55 * size), Colour: color.NRGBA{255, 205, 150, 235},
			Shape: render.Tongue, Frame: fraction(1.5 * seconds)},
		render.Sprite{Origin: e.Origin.Add(up(size)), Radius: 0.95 * size, Stretch: up(0.3 * size), Colour: white(150), Additive: true,
			Shape: render.Tongue, Frame: fraction(2.1*seconds + 0.5)})
	for i := range embers {
		cycles := 0.8*seconds + float64(i)/embers
		age := fraction(cycles)
		sin, cos := math.Sincos((math.Floor(cycles)*embers+float64(i))*2.4 + 3*float64(age))
		scene.Sprites = append(scene.Sprites, render.Sprite{
			Origin: e.Origin.Add(mgl32.Vec3{float32(cos) * age, float32(sin) * age, 1.5 + 4*age}.Mul(size)),
			Radius: 0.11 * size, Colour: color.NRGBA{255, uint8(210 - 120*age), 60, uint8(255 * min(2*(1-age), 1))},
		})
	}
}

// drawExhaust draws the flame behind a rocket.
func (s *System) drawExhaust(scene *render.Scene, e *shared.State) {
	back := move.Direction(e.Angles[1], e.Angles[0]).Mul(-s.world.metre)
	scene.Sprites = append(scene.Sprites,
		render.Sprite{Origin: e.Origin.Add(back.Mul(0.3)), Radius: 0.7 * s.world.metre, Shape: render.Glow, Colour: color.NRGBA{255, 150, 50, 230}, Additive: true},
		render.Sprite{Origin: e.Origin.Add(back.Mul(0.65)), Radius: 0.17 * s.world.metre, Stretch: back.Mul(0.35), Colour: white(255),
			Shape: render.Tongue, Frame: fraction(5 * scene.Time.Seconds())})
}

func fraction(x float64) float32 { return float32(x - math.Floor(x)) }
