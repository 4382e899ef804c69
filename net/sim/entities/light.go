package entities

import (
	"cmp"
	"image/color"
	"strings"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func lights() []sim.Class {
	return []sim.Class{
		sim.Define("light", "Light that the compiler bakes in. With a name, using it switches it.", light{}),
		sim.Define("light_torch", "A light that is a burning wall torch.", light{prop: builtin.PropTorch, burns: true}),
		sim.Define("light_flame", "A light that is a fire in a brazier.", light{prop: builtin.PropBrazier, burns: true}),
		sim.Define("light_lamp", "A light that is a glowing lamp.", light{prop: builtin.PropLamp}),
		sim.Define("ambient_sound", "A sound that goes on and on. Using it switches it.", ambience{}),
	}
}

// firstSwitched is the lowest light style that belongs to named lights.
const firstSwitched = 32

type light struct {
	prop    builtin.Prop
	burns   bool
	style   int
	pattern string
	off     bool
}

func (l *light) Keys(k *sim.KeySet) {
	k.Number(new(float32), "light", 300, "Its brightness, for the compiler.")
	k.Text(new(string), "_color", "1 1 1", "Its colour, for the compiler: from 0 to 1, or from 0 to 255.")
	k.Integer(&l.style, "style", 0, "0 is steady; 1 to 11 flicker and pulse. The compiler gives a named light its own.")
	k.Text(&l.pattern, "pattern", "", "For a named light: a letter for each tenth of a second, from a, dark, through m, normal, to z.")
	k.Flag(&l.off, "start_off", 1, "Is dark until it is used.")
}

func (l *light) switched() bool { return l.style >= firstSwitched && l.style < shared.LightStyles }

func (l *light) Spawn(e *sim.Entity) {
	if l.prop != builtin.PropNone {
		e.SetProp(l.prop)
		e.SetUsable(false)
	}
	l.set(e, !l.off || !l.switched())
	if l.prop == builtin.PropNone && e.Name() == "" {
		e.Remove()
	}
}

func (l *light) Use(e *sim.Entity, u sim.Use) {
	if l.switched() {
		l.set(e, u.Switch(!l.off))
	}
}

func (l *light) set(e *sim.Entity, on bool) {
	l.off = !on
	if l.burns {
		setEffect(e, shared.EffectFlame, on)
		e.Look.Loop, e.Look.Colour = builtin.SoundNone, (color.RGBA{255, 170, 80, 255})
		if on {
			e.Look.Loop = builtin.SoundLoopFire
		}
	}
	if !l.switched() {
		return
	}
	pattern := "a"
	if on {
		pattern = cmp.Or(l.pattern, "m")
	}
	if !e.World().SetLightPattern(uint8(l.style), pattern) {
		e.Warn("key pattern must be at most 64 letters from a to z")
		l.pattern = ""
		l.set(e, on)
	}
}

type ambience struct {
	loop, file string
	off        bool
}

func (a *ambience) Keys(k *sim.KeySet) {
	k.Text(&a.loop, "sound", "hum", "A sound of the catalogue, less any loop_ before its name, or none: what is heard without a file. Built in are "+
		"hum, motor, fire, water, wind, drip, breeze, gale, vault, cave, birds, fountain, sluice, furnace, gears, banner and chimes.")
	k.Text(&a.file, "file", "", "A WAV, Ogg Vorbis or MP3 file in the game folder. Guests are sent it only if it is in the catalogue.")
	k.Number(new(float32), "volume", 1, "From 0 to 1.")
	k.Number(new(float32), "radius", 1000, "The distance at which it has died away; -1 is heard everywhere. Without it, a sound of the catalogue has its own reach.")
	k.Flag(&a.off, "start_off", 1, "Is silent until it is used.")
}

func (a *ambience) Spawn(e *sim.Entity) {
	if !strings.EqualFold(strings.TrimSpace(a.loop), "none") && e.World().Catalogue().Loop(a.loop) == 0 {
		e.Warn("key sound names no sound of the catalogue")
		a.loop = "hum"
	}
	a.apply(e)
}

func (a *ambience) apply(e *sim.Entity) {
	c := e.World().Catalogue()
	e.Look.Loop = builtin.Sound(c.Sounds.Name(cmp.Or(c.FindSound(a.file), c.Loop(a.loop))))
	if a.off {
		e.Look.Loop = builtin.SoundNone
	} else if a.file != "" {
		// Any loop tells clients that it is on. They read the rest from the map.
		e.Look.Loop = cmp.Or(e.Look.Loop, builtin.SoundLoopHum)
	}
}

func (a *ambience) Use(e *sim.Entity, u sim.Use) {
	a.off = !u.Switch(!a.off)
	a.apply(e)
}
