// Package summit designs the last map: an observatory and its terraces on pinnacles
// above the clouds, at dawn. The way winds round the gorge before the great dome, which
// is in sight throughout. The first terrace is at height 0, and the forecourt is over the origin.
package summit

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// The heights of the terraces.
	low, middle, high, peak = 0, 96, 192, 352
	// The rocks sink into the clouds from mist to abyss.
	mist, abyss = -288, -800

	// The names that join one part to another.
	sealsBroken, keyTaken, peakOpens = "seals_broken", "key_taken", "peak_opens"
)

type site struct {
	*Site
	// floors are those built so far, which no rock may rise through.
	floors []Box
}

// Design returns the map.
func Design() Plan {
	return Plan{Name: "summit", Title: "The Summit", CompiledOnly: true, Build: func(s *Site) { s.Restyle(materials(), (&site{Site: s}).build) }}
}

// materials puts white stone, red plaster and lapis in place of the citadel's.
func materials() map[string]string {
	return map[string]string{
		paint.Ashlar: paint.Whitestone, paint.Plaster: paint.RedPlaster, paint.Limestone: paint.Marble, paint.Paving: paint.Frosted,
		paint.Glaze: paint.Lapis, paint.TiledArch: paint.LapisArch, paint.StoneArch: paint.WhiteArch, paint.Frieze: paint.Degrees,
	}
}

func (s *site) build() {
	s.dawn()
	s.air()
	s.landing()
	s.dialGarden()
	s.sundialTerrace()
	s.carpetCourt()
	s.forecourt()
	s.keyTower()
	s.hermitage()
	s.orreryHall()
	s.observatory()
	s.arena()
	s.clockTower()
}

// dawn sets the keys of the whole map: a level, rosy sun, and light from the clouds below as well as the sky.
func (s *site) dawn() {
	s.Sun(paint.Dawn(), 245, "255 186 128").
		Number("_sunlight2", 225).Text("_sunlight2_color", "135 160 255").
		Number("_sunlight3", 170).Text("_sunlight3_color", "225 180 235").
		Number("_minlight", 96).Text("_minlight_color", "175 175 255").
		Number("_anglescale", 0.62).Number("_bounce", 1).Number("_bouncescale", 0.55).Number("_bouncecolorscale", 0.5).
		Number("_dirtdepth", 48).Number("_lightmap_scale", 20).Flag("_decoupled_only").Number("_lightgrid_dist", 128).
		Text("music", "summit").Text("ambience", "gale").Text("ambience_indoors", "vault").
		Text("objective", "Take the marksman's rifle, and shoot the three seals across the gorge.")
}

// air is all the open space. It is five rooms, so that the observatory stands among them as a solid that hides what is in it.
func (s *site) air() {
	all, block := Span(-2240, 2240, -2432, 2944, abyss, 1472), observatoryBlock()
	below := func(x0, x1, y0, y1 float64, open ...Bearing) {
		s.Room(Span(x0, x1, y0, y1, abyss, roof), Lining{Floor: paint.Sky, Walls: paint.Plaster, Open: open})
	}
	below(all.Min[0], block.Min[0], all.Min[1], all.Max[1], West, North, South)
	below(block.Max[0], all.Max[0], all.Min[1], all.Max[1], East, North, South)
	below(block.Min[0], block.Max[0], all.Min[1], block.Min[1], South)
	below(block.Min[0], block.Max[0], block.Max[1], all.Max[1], North)
	s.Room(all.Between(roof, all.Max[2]), Lining{Floor: paint.Paving, Walls: paint.Sky, Ceiling: paint.Sky})
	s.Brushes("trigger_hurt", Volume(all.Between(abyss, mist-160))).Number("dmg", 1000).Flag("no_protection")
}
