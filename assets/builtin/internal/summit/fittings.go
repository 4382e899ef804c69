package summit

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

func bronze() Finish { return Plain(paint.Bronze) }

// red is plaster under a marble top.
func red() Finish { return Plain(paint.Plaster).Topped(Plain(paint.Limestone)) }

// pine stands in a planter, with snow on its upper boughs.
func (s *site) pine(x, y, z, height float64) {
	bough := func(from, to, reach float64) Solids {
		return Lathe(8, Plain(paint.Needles), Ring{Z: from * height, Reach: reach * height}, Ring{Z: to * height, Reach: 0})
	}
	s.Detail(Block(Around(x, y, 28, z, z+24), Band(paint.Frieze).Topped(Plain(paint.Snow))), Beam(Around(x, y, 5, z+24, z+72)))
	s.Rounded(Join(bough(0, 0.72, 0.27), bough(0.42, 1, 0.17)).Move(x, y, z+68))
}

// smallDome is a Cupola of fewer faces.
func smallDome(radius float64) Solids {
	ring := func(z, reach float64) Ring { return Ring{Z: z * radius, Reach: reach * radius} }
	return Join(Lathe(8, Plain(paint.Glaze), ring(0, 1), ring(0.5, 0.95), ring(0.9, 0.6), ring(1.2, 0)), Lathe(4, bronze(), ring(1.05, 0.08), ring(1.7, 0)))
}

// kiosk is a little dome on four columns.
func kiosk(reach, height float64) Solids {
	return Join(
		EachSide(Column(9, height).Move(reach-9, 9, 0), reach),
		Course(Around(0, 0, reach+8, height, height+14), paint.Cornice), smallDome(reach-6).Move(0, 0, height+14),
	)
}

// armillary is a sphere of rings on a pedestal, which gives cover.
func (s *site) armillary(p Place) {
	const top, radius = 48, 34
	s.Detail(p.Put(Block(Around(0, 0, 26, 0, top-8), red()), Course(Around(0, 0, 30, top-8, top), paint.Frieze)))
	sphere, centre := Sheet(Span(-radius, radius, -0.5, 0.5, -radius, radius), Fitted(paint.Rings)), p.Step(0, 0, top+radius)
	s.Brushes("func_detail_illusionary", centre.Put(sphere), centre.Turned(90).Put(sphere)).Flag("_shadow").Number("_minlight", 190)
}

// dais is a low, round platform with a picture on it.
func (s *site) dais(p Place, sides int, reach, height float64, picture string) {
	s.Detail(p.Put(Lathe(sides, Plain(paint.Limestone).Capped(Fitted(picture)), Ring{Reach: reach}, Ring{Z: height, Reach: reach}))).Number("_lightmap_scale", 8)
}

// bunting hangs flags from a cord that runs right from a place.
func (s *site) bunting(p Place, length float64) {
	s.Brushes("func_detail_illusionary", p.Put(Sheet(Span(0, length, 0, 1, -20, 0), Band(paint.Pennants)))).Number("_minlight", 200)
}

// mast is a pole of a height, for bunting.
func mast(height float64) Solids { return Beam(Around(0, 0, 3, 0, height)) }

// beacon is a fire that marks the way. In the open it need not light much.
func (s *site) beacon(p Place) { s.Brazier(p).Number("wait", 1.6) }

// grille is a door of bars in a box, which sinks for good when its name is used.
func (s *site) grille(name, hint string, sheets ...Solids) *Entity {
	return s.Brushes("func_door", sheets...).Text("targetname", name).Text("message", hint).
		Number("angle", -2).Number("wait", -1).Number("lip", -1).Number("speed", 90).Number("_minlight", 170)
}

// cage is bars on the four sides of a square.
func cage(reach, height float64) Solids {
	return EachSide(Sheet(Span(-reach+2, reach, 0, 2, 0, height), Plain(paint.Grille)), reach)
}

// wasp hangs in the air at a point. With a name it is absent until that is used.
func (s *site) wasp(x, y, z float64, facing Bearing, name string) *Entity {
	if name == "" {
		return s.Monster("wasp", At(x, y, z, facing))
	}
	return s.Lurker("wasp", At(x, y, z, facing), name)
}
