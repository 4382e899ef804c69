// Package cistern designs the second map: the waterworks under the hill, at night.
// Two loops leave the hall of columns and come back to it, and each teaches spells. The
// hall's causeway is at height 0, and starts from the origin.
package cistern

import (
	"footfall/assets/builtin/internal/kit"
	"footfall/assets/builtin/internal/paint"
)

// The names that join one part to another.
const (
	// wheelsTurn opens the hall's north gate.
	wheelsTurn = "wheels_turn"
	// storeOpens and spellsLearnt each bring monsters into the hall, as a loop returns to it.
	storeOpens, spellsLearnt = "store_opens", "spells_learnt"
)

type site struct{ *kit.Site }

// Design returns the map.
func Design() kit.Plan {
	return kit.Plan{Name: "cistern", Title: "The Cistern", CompiledOnly: true, Build: func(s *kit.Site) { s.Restyle(materials(), (&site{s}).build) }}
}

// materials puts grey stone, brick and marble in place of the citadel's.
func materials() map[string]string {
	return map[string]string{
		paint.Ashlar: paint.Greystone, paint.Plaster: paint.ThinBrick, paint.Limestone: paint.Marble, paint.Paving: paint.Flags,
		paint.Cotto: paint.Flags, paint.StoneArch: paint.BrickArch, paint.Frieze: paint.Waves,
	}
}

// build follows the player's way, except that the hall comes last: its walls are dressed about the others' doors.
func (s *site) build() {
	s.moonlight()
	s.wellhead()
	s.pushShrine()
	s.races()
	s.stepwell()
	s.store()
	s.shieldShrine()
	s.dartGallery()
	s.wheelHouse()
	s.liftShrine()
	s.greatWell()
	s.hall()
}

// moonlight sets the keys of the whole map.
func (s *site) moonlight() {
	s.Sun(paint.Night(), 320, "140 180 255").
		Number("_sunlight2", 85).Text("_sunlight2_color", "80 125 255").
		Number("_minlight", 72).Text("_minlight_color", "120 175 255").
		Number("_anglescale", 0.7).Number("_bounce", 1).Number("_bouncescale", 0.6).Number("_bouncecolorscale", 0.4).
		Number("_dirtdepth", 48).Number("_lightmap_scale", 20).Flag("_decoupled_only").Number("_lightgrid_dist", 64).Number("_wateralpha", 0.55).
		Text("music", "cistern").Text("ambience", "breeze").Text("ambience_indoors", "cave").
		Text("objective", "Go down to the hall of columns, and take its west door.")
}
