package entities

import (
	"image/color"
	"time"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func ornaments() []sim.Class {
	return []sim.Class{
		sim.Define("env_sprite", "A picture that turns to the eye, and may be a film. Using it switches it. Only a map can place one.", sprite{}),
		sim.Define("infodecal", "A picture on the walls and doors within 5 units, which runs as their texture does and has its scale. "+
			"With a name it appears when it is used. Only a map can place one.", decal{}),
		beamClass(),
		sim.Define("env_render", "When it is used, changes the colour and opacity of the sprites and beams that it targets.", restyler{}),
	}
}

// tintKeys declares what the map's loader reads of both sprites and beams.
func tintKeys(k *sim.KeySet) {
	k.Colour(new(color.RGBA), "colour", color.RGBA{255, 255, 255, 255}, "Multiplies the picture's.")
	k.Number(new(float32), "alpha", 1, "Its opacity or brightness, from 0 to 1.")
	k.Number(new(float32), "framerate", 10, "Frames a second.")
}

// adorn gives e the look of its ornament, which it returns. Without one it removes e, and returns nil.
func adorn(e *sim.Entity) *bsp.Ornament {
	o := e.SetOrnament()
	if o == nil {
		if e.Placed() == 0 {
			e.Warn("can be placed only by a map")
		}
		e.Remove()
		return nil
	}
	e.SetUsable(false)
	e.Look.Colour, e.Look.Fade = color.RGBA{o.Colour.R, o.Colour.G, o.Colour.B, 255}, 255-o.Colour.A
	return o
}

type sprite struct {
	off, once bool
	// length is the time of all its frames.
	length time.Duration
}

func (s *sprite) Keys(k *sim.KeySet) {
	k.Text(new(string), "model", "", "A GoldSrc .spr file or an image in the game folder, such as sprites/steam.spr.")
	k.Number(new(float32), "scale", 1, "The units that a texel covers.")
	k.Choice(new(int), "blend", []string{"alpha", "add", "halo", "glow"}, "It covers what is behind it, or adds light. A halo is light that no wall cuts, "+
		"seen while its origin is; a glow also keeps its size on the screen, and fades with distance.")
	tintKeys(k)
	k.Flag(&s.off, "start_off", 1, "Is absent until it is used.")
	k.Flag(&s.once, "once", 2, "Switches off after its last frame.")
}

func (s *sprite) Spawn(e *sim.Entity) {
	const longest = 3600 // seconds
	o := adorn(e)
	if o == nil {
		return
	}
	s.length = longest * time.Second
	if o.Sprite != nil && o.Rate > 0 {
		s.length = time.Duration(min(float32(len(o.Sprite.Frames))/o.Rate, longest) * float32(time.Second))
	}
	s.set(e, !s.off)
}

func (s *sprite) Use(e *sim.Entity, u sim.Use) {
	if on := u.Switch(!s.off); on == s.off {
		s.set(e, on)
	}
}

// Think is the end of a single showing.
func (s *sprite) Think(e *sim.Entity) { s.set(e, false) }

func (s *sprite) set(e *sim.Entity, on bool) {
	s.off, e.Look.Since = !on, e.World().Time()
	setEffect(e, shared.EffectInvisible, !on)
	if on && s.once {
		e.ThinkIn(s.length)
	}
}

type decal struct{}

func (*decal) Keys(k *sim.KeySet) {
	k.Text(new(string), "texture", "", "An image in textures/ or, in a GoldSrc map, a picture in decals.wad.")
}

// Spawn frees the slot of one that is always there, which clients know from the map.
func (*decal) Spawn(e *sim.Entity) {
	if o := adorn(e); o != nil && o.StartsOn {
		e.Remove()
	}
	setEffect(e, shared.EffectInvisible, true)
}

func (*decal) Use(e *sim.Entity, _ sim.Use) { setEffect(e, shared.EffectInvisible, false) }

type restyler struct {
	colour                color.RGBA
	alpha                 float32
	keepAlpha, keepColour bool
}

func (r *restyler) Keys(k *sim.KeySet) {
	k.Colour(&r.colour, "colour", color.RGBA{255, 255, 255, 255}, "Their new colour.")
	k.Number(&r.alpha, "alpha", 1, "Their new opacity or brightness, from 0 to 1.")
	k.Flag(&r.keepAlpha, "keep_alpha", 2, "Leaves their opacity as it is.")
	k.Flag(&r.keepColour, "keep_colour", 8, "Leaves their colour as it is.")
}

func (r *restyler) Use(e *sim.Entity, _ sim.Use) {
	for target := range e.World().Named(e.Targets.Use) {
		if target.Kind() != shared.KindOrnament {
			continue
		}
		if !r.keepAlpha {
			target.Look.Fade = uint8(255 * (1 - min(max(r.alpha, 0), 1)))
		}
		if !r.keepColour {
			target.Look.Colour = r.colour
		}
	}
}
