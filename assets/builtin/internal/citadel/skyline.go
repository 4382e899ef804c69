package citadel

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// skyline is the air over the citadel, and what rises into it. Nobody can get there.
func (s *site) skyline() {
	air := Span(-1152, 896, -480, 1056, leads, 832)
	s.Room(air, Lining{Floor: paint.Limestone, Walls: paint.Sky, Ceiling: paint.Sky})
	s.Detail(clip(air))
	s.Detail(
		hipRoof(Span(556, 896, -480, 576, leads, leads+88)),
		hipRoof(Span(-1152, -640, 560, 800, leads, leads+64)),
		hipRoof(Span(-512, 448, 576, 1056, leads, leads+80)),
	).Number("_lightmap_scale", 16)
	s.dome(At(0, 800, leads, south))
	s.belfry(At(512, 640, leads, south))
	s.watchtower(At(-576, 648, leads, south), leads-upstairs)
}

// dome crowns the hall.
func (s *site) dome(p Place) {
	const radius, drum = 144, 160
	pale := Plain(paint.Limestone)
	s.rounded(p.Put(
		Lathe(16, Plain(paint.Plaster), Ring{Reach: radius - 8}, Ring{Z: drum - 40, Reach: radius - 8}),
		Lathe(16, Band(paint.Frieze).Capped(pale), Ring{Z: drum - 40, Reach: radius - 8}, Ring{Z: drum - 14, Reach: radius - 8}),
		Lathe(16, Band(paint.Cornice).Capped(pale), Ring{Z: drum - 14, Reach: radius}, Ring{Z: drum, Reach: radius}),
		cupola(16, radius).Move(0, 0, drum),
	)).Number("_lightmap_scale", 8)
}

// belfry is the slender tower on the right, open at the top.
func (s *site) belfry(p Place) {
	const reach, shaft, lantern = 56, 88, 96
	s.Detail(p.Put(
		masonry(Around(0, 0, reach, 0, shaft-12)), course(Around(0, 0, reach+6, shaft-12, shaft), paint.Cornice),
		pavilion(reach, 16, lantern, paint.TiledArch).Move(0, 0, shaft),
		course(Around(0, 0, reach+8, shaft+lantern, shaft+lantern+12), paint.Cornice),
	)).Number("_lightmap_scale", 8)
	s.rounded(p.Put(
		cupola(8, reach-8).Move(0, 0, shaft+lantern+12),
		Lathe(8, Plain(paint.Bronze), Ring{Z: 28, Reach: 18}, Ring{Z: 62, Reach: 10}, Ring{Z: lantern, Reach: 1}).Move(0, 0, shaft),
	))
}

// watchtower is a stout tower, whose walls go on down so far below its place.
func (s *site) watchtower(p Place, footing float64) {
	const reach, height = 80, 144
	s.Detail(p.Put(
		masonry(Around(0, 0, reach, -footing, height-36)),
		course(Around(0, 0, reach+2, height-36, height-14), paint.Frieze),
		course(Around(0, 0, reach+8, height-14, height), paint.Cornice),
		eachSide(casement().Move(-30, 0, 20).Row(2, 60), reach),
		hipRoof(Around(0, 0, reach+22, height, height+72)),
	)).Number("_lightmap_scale", 8)
}
