package effects

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// maxWaves is the most that live at once.
const maxWaves = 48

// wave is a ring that runs down a spell's cone, as wide as that is.
type wave struct {
	life
	from, to mgl32.Vec3
	// slope is its radius for each unit that it has gone.
	slope  float32
	colour color.NRGBA
}

func (w *wave) draw(scene *render.Scene, metre float32) {
	const start = 0.7 // metres from the caster's eye
	way := w.to.Sub(w.from)
	aim, gone := unit(way), min(start*metre, way.Len())+max(way.Len()-start*metre, 0)*(1-w.left()*w.left())
	middle, radius, colour := w.from.Add(aim.Mul(gone)), 0.15*metre+w.slope*gone, w.colour
	colour.A = uint8(255 * min(1.6*w.left(), 8*w.spent(), 1))
	scene.Sprites = append(scene.Sprites, render.Sprite{Origin: middle, Radius: radius, Normal: aim, Shape: render.Ring, Colour: colour, Turn: 200 * w.spent()})
	// From the side a ring is only a line, so it trails spokes that point back to the hand.
	const spokes = 7
	across := unit(aim.Cross(mgl32.Vec3{0.1, 0.2, 1})).Mul(0.85 * radius)
	for i := range spokes {
		rim := middle.Add(mgl32.QuatRotate(2*math.Pi*float32(i)/spokes+40*w.slope, aim).Rotate(across))
		tail := rim.Add(w.from.Sub(rim).Mul(0.5 * w.left()))
		scene.Sprites = append(scene.Sprites, render.Sprite{Origin: rim.Add(tail).Mul(0.5), Stretch: rim.Sub(tail).Mul(0.5), Radius: 0.02*metre + 0.012*gone, Colour: colour})
	}
}

func spellColour(spell *defs.Spell, opacity float32) color.NRGBA {
	return color.NRGBA{spell.Colour.R, spell.Colour.G, spell.Colour.B, uint8(255 * mgl32.Clamp(opacity, 0, 1))}
}

func spellLight(spell *defs.Spell) mgl32.Vec3 {
	return mgl32.Vec3{float32(spell.Colour.R), float32(spell.Colour.G), float32(spell.Colour.B)}.Mul(1.0 / 255)
}

// cast shows a spell going out, whose look follows from what it does.
func (s *System) cast(e shared.Event, spell *defs.Spell) {
	const rings, widest = 4, 40
	metre, aim, colour := s.world.metre, unit(e.To.Sub(e.At)), spellColour(spell, 1)
	s.light(e.At, 6, 0.35, spellLight(spell))
	if spell.Reach == 0 {
		return
	}
	// The rings are a little inside the cone, so that whatever they pass over is struck.
	edge, far := move.Direction(min(spell.Spread, widest), 0), e.To.Sub(e.At).Len()/metre
	slope := 0.8 * edge[1] / edge[0]
	for i := range rings {
		push(&s.waves, maxWaves, wave{life{age: -0.045 * float32(i), span: 0.4}, e.At, e.To, slope * (1 - 0.17*float32(i)), colour})
	}
	speed := min(3*far, 30)
	s.throw(e.At.Add(aim.Mul(metre)), burst{look: look{colour: blend(colour, white(255), 0.3, 255), radius: 0.06, hold: 0.5, shy: 1.5}, motion: motion{drag: 3},
		count: 40, span: 0.7, delay: 0.12, spread: 0.25, speed: slope * speed, drift: aim.Mul(speed)})
	if spell.Kick == 0 {
		return
	}
	for i := range 6 {
		at := e.At.Add(e.To.Sub(e.At).Mul(0.25 + 0.1*float32(i))).Add(s.scatter(metre))
		if floor := s.world.trace(at, at.Sub(up(3*metre))); floor.Hit() && !floor.StartSolid {
			s.throw(floor.End.Add(up(0.3*metre)), dust(color.NRGBA{190, 175, 150, 255}, 1, 0.8, aim.Mul(5)))
		}
	}
}

// DrawCasting adds the light in the hand of a character that casts a spell, and any shield
// round it. The hand of one that is seen from inside is drawn over the world.
func (s *System) DrawCasting(scene *render.Scene, e *shared.State, hand mgl32.Vec3, inside bool) {
	spell, metre := s.world.stage.Catalogue.Spells.At(e.SpellID), s.world.metre
	weight, _ := e.Anim.Gesture.Reach()
	size := 0.34 * metre * weight
	if inside {
		size, hand = 0.5*size, hand.Add(unit(hand.Sub(scene.Camera.Origin)).Mul(0.1*metre)).Add(up(0.06*metre))
	}
	scene.Sprites = append(scene.Sprites,
		render.Sprite{Origin: hand, Radius: size, Colour: spellColour(spell, 0.8), InHand: inside},
		render.Sprite{Origin: hand, Radius: 0.7 * size, Shape: render.Glow, Colour: white(255), Additive: true, InHand: inside})
	if spell.Shield > 0 {
		if e.Anim.Gesture.Kind != spell.Gesture {
			weight = 1 // the hand has other work, but the shield holds
		}
		s.drawShield(scene, e, spell, weight, inside)
	}
}

// drawShield draws a bubble, or from inside it, a ring before the eyes.
func (s *System) drawShield(scene *render.Scene, e *shared.State, spell *defs.Spell, weight float32, inside bool) {
	metre, turn := s.world.metre, 360*fraction(scene.Time.Seconds()/4)
	height := move.Box(s.world.stage.ProfileOf(e.Body), e.Flags&shared.Crouched != 0).Max[2]
	middle, radius := e.Origin.Add(up(0.53*height)), (0.45*height+0.45*metre)*(0.6+0.4*weight)
	scene.Lights = append(scene.Lights, render.Light{Origin: middle, Radius: 4 * metre, Colour: spellLight(spell).Mul(weight)})
	if inside {
		ahead := move.Direction(scene.Camera.Angles[1], scene.Camera.Angles[0])
		scene.Sprites = append(scene.Sprites, render.Sprite{Origin: scene.Camera.Origin.Add(ahead.Mul(metre)), Radius: 1.25 * metre,
			Shape: render.Sphere, Colour: spellColour(spell, 0.6*weight), Turn: turn, InHand: true})
		return
	}
	scene.Sprites = append(scene.Sprites, render.Sprite{Origin: middle, Radius: radius, Depth: radius, Shape: render.Sphere, Colour: spellColour(spell, weight), Turn: turn})
}

// drawLifted draws a haze, and rings and motes that climb round a character that hangs in the air,
// in the colour of the first spell that does that.
func (s *System) drawLifted(scene *render.Scene, e *shared.State) {
	const rings, motes = 3, 12
	spell := &defs.Spell{Colour: color.RGBA{255, 255, 255, 255}}
	for _, other := range s.world.stage.Catalogue.Spells.All() {
		if other.Lift > 0 {
			spell = other
			break
		}
	}
	box, seconds := move.Box(s.world.stage.ProfileOf(e.Body), false), scene.Time.Seconds()
	radius := 1.3*box.Max[0] + 0.15*s.world.metre
	scene.Sprites = append(scene.Sprites, render.Sprite{Origin: e.Origin.Add(up(0.3 * box.Max[2])), Radius: 1.2 * radius, Stretch: up(0.5 * box.Max[2]),
		Colour: spellColour(spell, 0.4)})
	for i := range rings + motes {
		age := fraction(0.9*seconds + float64(i)*0.382)
		mote := render.Sprite{Origin: e.Origin.Add(up((1.7*age - 0.7) * box.Max[2])), Radius: radius * (1.3 - 0.4*age), Colour: spellColour(spell, 6*age*(1-age))}
		if i < rings {
			mote.Shape, mote.Normal = render.Ring, up(1)
		} else {
			sin, cos := math.Sincos(2.4*float64(i) + 5*float64(age))
			mote.Origin, mote.Radius = mote.Origin.Add(mgl32.Vec3{float32(cos), float32(sin), 0}.Mul(radius)), 0.09*s.world.metre
		}
		scene.Sprites = append(scene.Sprites, mote)
	}
}
