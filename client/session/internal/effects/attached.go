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
	carries := e.Effects&(shared.EffectFlame|shared.EffectGlow) != 0 || e.Flags&shared.Lumos != 0
	if !carries || e.Origin.Sub(scene.Camera.Origin).Len() > reach*s.UnitsPerMetre {
		return
	}
	if e.Effects&shared.EffectFlame != 0 {
		s.drawFlame(scene, e)
	}
	// What trails smoke is in flight, and its glow would sweep over the walls.
	if e.Effects&shared.EffectGlow != 0 && (!s.NoFlashes || e.Effects&shared.EffectSmokeTrail == 0) {
		colour := mgl32.Vec3{float32(e.Colour.R), float32(e.Colour.G), float32(e.Colour.B)}.Mul(1.0 / 255)
		at := e.Origin
		if e.Kind == shared.KindCharacter {
			at[2] += s.UnitsPerMetre
		}
		scene.Lights = append(scene.Lights, render.Light{Origin: at, Radius: 5 * s.UnitsPerMetre, Colour: colour})
	}
	if e.Flags&shared.Lumos != 0 {
		// It floats over the left shoulder, clear of its bearer's view.
		at := e.Origin.Add(move.Direction(e.Anim.Yaw+80, 0).Mul(0.45).Add(mgl32.Vec3{0, 0, 1.9 - 0.5*e.Anim.Crouch}).Mul(s.UnitsPerMetre))
		scene.Lights = append(scene.Lights, render.Light{Origin: at, Radius: 8 * s.UnitsPerMetre, Colour: mgl32.Vec3{1, 1.05, 1.2}})
		scene.Sprites = append(scene.Sprites,
			render.Sprite{Origin: at, Radius: 0.25 * s.UnitsPerMetre, Colour: color.NRGBA{130, 170, 255, 150}, Additive: true},
			render.Sprite{Origin: at, Radius: 0.08 * s.UnitsPerMetre, Colour: color.NRGBA{255, 255, 255, 255}, Additive: true})
	}
}

// drawFlame draws tongues that rise, narrow and redden in turn.
func (s *System) drawFlame(scene *render.Scene, e *shared.State) {
	const tongues = 7
	size := 0.17 * s.UnitsPerMetre
	if e.Kind == shared.KindProp {
		size *= cmp.Or(s.Catalogue.Props.At(defs.PropID(e.Model)).Flame, 1)
	}
	for i := range tongues {
		cycles := scene.Time.Seconds()*1.9 + float64(i)/tongues + float64(e.Handle.Slot)*0.61
		cycle, rest := math.Modf(cycles)
		age := float32(rest)
		sin, cos := math.Sincos((cycle*tongues + float64(i)) * 2.4)
		lean := 0.4 * (1 - age/2)
		scene.Sprites = append(scene.Sprites, render.Sprite{
			Origin: e.Origin.Add(mgl32.Vec3{float32(cos) * lean, float32(sin) * lean, 0.3 + 2.6*age}.Mul(size)),
			// Every other tongue covers what is behind it, so that sunlight does not hide the flame.
			Radius: size * (1.1 - 0.75*age), Additive: i%2 == 1,
			Colour: color.NRGBA{255, uint8(190 - 130*age), uint8(70 - 65*age), uint8(255 * min(age*6, 1, 1.6*(1-age)))},
		})
	}
}
