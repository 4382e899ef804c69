// Package kilns designs a deathmatch arena for four to eight: a pottery at dusk.
// Two loops, one above the other, run round a great kiln, and bridges cross to it.
package kilns

import (
	"footfall/assets/builtin/internal/kit"
	"footfall/assets/builtin/internal/paint"
)

// The heights of the upper loop, of its ceilings, of the eaves and of the sky.
const upper, ceiling, eaves, sky = 160, 304, 320, 800

// The map's edges.
const westEdge, eastEdge, southEdge, northEdge = -1024, 896, -480, 736

const firing = "255 126 44"

type site struct{ *kit.Site }

// Design returns the map.
func Design() kit.Plan {
	return kit.Plan{Name: "kilns", Title: "The Kilns", CompiledOnly: true, Build: func(s *kit.Site) { (&site{s}).build() }}
}

func (s *site) build() {
	s.Sun(paint.Dusk(), 300, "255 158 92").
		Number("_sunlight2", 200).Text("_sunlight2_color", "140 140 255").
		Number("_minlight", 112).Text("_minlight_color", "190 180 255").
		Number("_anglescale", 0.6).Number("_bounce", 2).Number("_bouncescale", 0.6).Number("_bouncecolorscale", 0.4).
		Number("_dirtdepth", 48).
		Number("_lightmap_scale", 6).Flag("_decoupled_only").Number("_lightgrid_dist", 48).Number("_wateralpha", 0.6).
		Text("music", "arena").Text("ambience", "breeze").Text("ambience_indoors", "vault")
	s.Restyle(map[string]string{
		paint.Ashlar: paint.Firebrick, paint.StoneArch: paint.FirebrickArch, paint.TiledArch: paint.FirebrickArch,
		paint.Paving: paint.Setts, paint.Pantiles: paint.Slates,
	}, func() {
		s.yard()
		s.greatKiln()
		s.clayCourt()
		s.store()
		s.loft()
		s.firingHall()
		s.roofs()
	})
}
