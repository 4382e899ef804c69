// Package courtyard designs the first map: a hill fort about a sunlit square,
// whose floor is centred on the origin.
package courtyard

import (
	"footfall/assets/builtin/internal/kit"
	"footfall/assets/builtin/internal/paint"
)

// The heights of the floors, and of the flat that the roofs stand on.
const cellar, upstairs, leads = -128, 160, 320

type site struct{ *kit.Site }

// Design returns the map.
func Design() kit.Plan {
	return kit.Plan{Name: "courtyard", Title: "The Courtyard", Build: func(s *kit.Site) { (&site{s}).build() }}
}

func (s *site) build() {
	s.daylight()
	s.World.Text("objective", "Find the silver key in the crypt. A ramp leads down from the garden, on the left").
		Text("music", "courtyard").Text("ambience", "breeze").Text("ambience_indoors", "vault")
	s.courtyard()
	s.palace()
	s.skyline()
	s.garden()
	s.hall()
	s.crypt()
	s.foundry()
	s.guardroom()
	s.provingRange()
	s.bastion()
	s.dartGallery()
	s.kennelYard()
	s.armoury()
	s.castingHall()
	s.wellCourt()
}

// daylight sets the keys of the whole map: a low, warm sun against a blue sky.
func (s *site) daylight() {
	s.Sun(paint.Afternoon(), 295, "255 208 140").
		Number("_sunlight2", 220).Text("_sunlight2_color", "116 168 255").
		Number("_minlight", 72).Text("_minlight_color", "150 185 255").
		Number("_anglescale", 0.7).Number("_bounce", 2).Number("_bouncescale", 0.65).Number("_bouncecolorscale", 0.4).
		Number("_dirtdepth", 48).
		Number("_lightmap_scale", 8).Flag("_decoupled_only").Number("_wateralpha", 0.6)
}
