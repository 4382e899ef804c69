// Package ramparts designs an arena for capture the flag: two keeps across a dry moat, at noon.
// Three ways lead to each flag: over the bridge and through the gate, along a
// rampart to the gallery, and from the moat through a tunnel.
package ramparts

import (
	"footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The heights of the moat's floor, the ramparts, the halls' ceilings, the roofs and the sky.
const moat, walk, ceiling, leads, sky = -128, 160, 304, 320, 832

// The field reaches so far to each side and to each keep's front, and the map to each keep's back.
const side, front, back = 640, 768, 1344

// half is one team's part. It is drawn as the northern one, and its Place turns it for the other.
type half struct {
	*kit.Site
	Place
	team   string
	livery paint.Livery
	// light is the colour of its lamps.
	light string
}

// Design returns the map.
func Design() kit.Plan {
	return kit.Plan{Name: "ramparts", Title: "The Ramparts", CompiledOnly: true, Build: build}
}

func build(s *kit.Site) {
	s.Sun(paint.Noon(), 180, "255 246 224").
		Number("_sunlight2", 225).Text("_sunlight2_color", "176 204 255").
		Number("_minlight", 124).Text("_minlight_color", "200 212 255").
		Number("_anglescale", 0.6).Number("_bounce", 2).Number("_bouncescale", 0.6).Number("_bouncecolorscale", 0.3).
		Number("_dirtdepth", 48).
		Number("_lightmap_scale", 8).Flag("_decoupled_only").Number("_lightgrid_dist", 64).Number("_wateralpha", 0.6).
		Text("music", "arena").Text("ambience", "breeze").Text("ambience_indoors", "vault")
	// A faint second sun keeps Blue's front, which faces away from the first, about as easy to see against.
	s.Point("light", 0, 0, sky-64).Flag("_sun").Number("light", 85).Text("_color", "226 232 255").Text("mangle", "250 -30 0").Number("_deviance", 10)
	s.Restyle(map[string]string{paint.Ashlar: paint.Granite, paint.StoneArch: paint.GraniteArch}, func() {
		middle(s)
		half{s, At(0, 0, 0, South), "red", paint.LiveryOf("red"), "255 110 84"}.build()
		half{s, At(0, 0, 0, North), "blue", paint.LiveryOf("blue"), "96 150 255"}.build()
	})
}

func (h half) build() {
	l := h.livery
	h.Restyle(map[string]string{
		paint.Glaze: l.Glaze, paint.Pantiles: l.Glaze, paint.Zellige: l.Zellige, paint.Frieze: l.Frieze, paint.TiledArch: l.Arch, paint.Banner: l.Banner,
	}, func() {
		h.field()
		h.rampart()
		h.tunnel()
		h.gatehouse()
		h.hall()
	})
}

// at turns a place in the northern half into this one's.
func (h half) at(x, y, z float64, facing Bearing) Place {
	return h.Step(x, y, z).Turned(facing - South)
}

func (h half) room(b Box, lining Lining) { h.Room(h.Box(b), lining) }

func (h half) detail(pieces ...Solids) *Entity { return h.Detail(h.Put(pieces...)) }

func (h half) supply(class string, x, y, z float64) *Entity {
	at := h.Step(x, y, z).Origin
	return h.Supply(class, at[0], at[1], at[2])
}

func (h half) spawn(x, y, z float64, facing Bearing) {
	h.Deathmatch(h.at(x, y, z, facing)).Text("base", h.team)
}
