package entities

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func propModelClass() sim.Class {
	return sim.Define("misc_model", "A prop from the catalogue. Using it shows or hides it.", propModel{})
}

type propModel struct {
	model                       string
	colour                      color.RGBA
	width, height, scale        float32
	stretch                     mgl32.Vec3
	hidden, spins, glows, burns bool
}

func (p *propModel) Keys(k *sim.KeySet) {
	k.Text(&p.model, "model", "", "A prop's name, such as statue, or its file, such as models/props/statue.glb.")
	k.Colour(&p.colour, "colour", color.RGBA{255, 255, 255, 255}, "Tints its tint material, and is the light of one that glows.")
	k.Number(&p.width, "width", 32, "The width of the box that blocks, before it is scaled.")
	k.Number(&p.height, "height", 0, "The height of that box above its origin. With 0, bodies and shots pass through.")
	k.Number(&p.scale, "modelscale", 1, "Scales the model and its box, from 1/64 to 64.")
	k.Vector(&p.stretch, "modelscale_vec", mgl32.Vec3{}, "In place of modelscale, one for each of the model's axes. The box stays square, by the larger of the first two.")
	k.Flag(&p.hidden, "start_off", 1, "Is not there until it is used.")
	k.Flag(&p.spins, "spin", 2, "Turns and bobs, as an item does.")
	k.Flag(&p.glows, "glow", 4, "Gives off light.")
	k.Flag(&p.burns, "flame", 8, "Burns.")
}

func (p *propModel) Spawn(e *sim.Entity) {
	catalogue := e.World().Catalogue()
	id := catalogue.FindProp(p.model)
	if id == 0 {
		e.Fail("key model: there is no prop %.60q", p.model)
		return
	}
	e.SetProp(builtin.Prop(catalogue.Props.Name(id)))
	e.SetUsable(false)
	scale := cmp.Or(p.stretch, mgl32.Vec3{1, 1, 1}.Mul(cmp.Or(p.scale, 1)))
	if slices.Min(scale[:]) < shared.MinScale || slices.Max(scale[:]) > shared.MaxScale {
		e.Fail("key modelscale: %v is not from 1/64 to 64", scale)
		return
	}
	if scale != (mgl32.Vec3{1, 1, 1}) {
		e.Look.Scale = scale
	}
	if half, height := p.width/2*max(scale[0], scale[1]), p.height*scale[2]; height > 0 {
		if max(half, height) > shared.MaxPropSize {
			e.Fail("its box reaches over %d units from its origin", shared.MaxPropSize)
			return
		}
		e.SetSize(half, height)
	}
	e.Look.Colour = p.colour
	p.show(e, !p.hidden)
}

func (p *propModel) Use(e *sim.Entity, u sim.Use) { p.show(e, u.Switch(!p.hidden)) }

func (p *propModel) show(e *sim.Entity, on bool) {
	p.hidden = !on
	setEffect(e, shared.EffectInvisible, !on)
	setEffect(e, shared.EffectSpin, on && p.spins)
	setEffect(e, shared.EffectGlow, on && p.glows)
	setEffect(e, shared.EffectFlame, on && p.burns)
	if on && p.height > 0 {
		e.SetSolidity(sim.SolidBox)
	} else {
		e.SetSolidity(sim.SolidNone)
	}
}
