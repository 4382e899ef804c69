package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// skyline is the air over the citadel, and what rises into it. Nobody can get there.
func (s *site) skyline() {
	air := Span(-1152, 896, -480, 1056, leads, 832)
	s.Room(air, Lining{Floor: paint.Limestone, Walls: paint.Sky, Ceiling: paint.Sky})
	s.Detail(Clip(air))
	s.Detail(
		HipRoof(Span(556, 896, -480, 576, leads, leads+88)),
		HipRoof(Span(-1152, -640, 560, 800, leads, leads+64)),
		HipRoof(Span(-512, 448, 576, 1056, leads, leads+80)),
	).Number("_lightmap_scale", 16)
	s.dome(At(0, 800, leads, South))
	s.belfry(At(512, 640, leads, South))
	s.watchtower(At(-576, 648, leads, South), leads-upstairs)
}

// dome crowns the hall.
func (s *site) dome(p Place) {
	const radius, drum = 144, 160
	pale := Plain(paint.Limestone)
	s.Rounded(p.Put(
		Lathe(16, Plain(paint.Plaster), Ring{Reach: radius - 8}, Ring{Z: drum - 40, Reach: radius - 8}),
		Lathe(16, Band(paint.Frieze).Capped(pale), Ring{Z: drum - 40, Reach: radius - 8}, Ring{Z: drum - 14, Reach: radius - 8}),
		Lathe(16, Band(paint.Cornice).Capped(pale), Ring{Z: drum - 14, Reach: radius}, Ring{Z: drum, Reach: radius}),
		Cupola(16, radius).Move(0, 0, drum),
	)).Number("_lightmap_scale", 8)
}

// belfry is the slender tower on the right, open at the top.
func (s *site) belfry(p Place) {
	const reach, shaft, lantern = 56, 88, 96
	s.Detail(p.Put(
		Masonry(Around(0, 0, reach, 0, shaft-12)), Course(Around(0, 0, reach+6, shaft-12, shaft), paint.Cornice),
		Pavilion(reach, 16, lantern, paint.TiledArch).Move(0, 0, shaft),
		Course(Around(0, 0, reach+8, shaft+lantern, shaft+lantern+12), paint.Cornice),
	)).Number("_lightmap_scale", 8)
	s.Rounded(p.Put(
		Cupola(8, reach-8).Move(0, 0, shaft+lantern+12),
		Lathe(8, Plain(paint.Bronze), Ring{Z: 28, Reach: 18}, Ring{Z: 62, Reach: 10}, Ring{Z: lantern, Reach: 1}).Move(0, 0, shaft),
	))
}

// watchtower is a stout tower, whose walls go on down so far below its place.
func (s *site) watchtower(p Place, footing float64) {
	const reach, height = 80, 144
	s.Detail(p.Put(
		Masonry(Around(0, 0, reach, -footing, height-36)),
		Course(Around(0, 0, reach+2, height-36, height-14), paint.Frieze),
		Course(Around(0, 0, reach+8, height-14, height), paint.Cornice),
		EachSide(Casement().Move(-30, 0, 20).Row(2, 60), reach),
		HipRoof(Around(0, 0, reach+22, height, height+72)),
	)).Number("_lightmap_scale", 8)
}
