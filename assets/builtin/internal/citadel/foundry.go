package citadel

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// foundry lies east of the courtyard: a pit of molten bronze with a turning bridge, and a lift.
func (s *site) foundry() {
	const left, right, front, back, ceiling = 608, 1088, -320, 576, 304
	s.Room(Span(left, right, front, back, 0, ceiling), vault())
	s.doorway(At(576, -128, 0, west))
	s.slidingDoors(At(576, -128, 0, west))
	s.doorway(At(576, 512, upstairs, west))
	s.rounded(At(left+14, court, 0, south).Put(stoneArcade().between(3)))
	s.Detail(
		gallery(Span(left, right, court, back, 0, upstairs)), masonry(Span(left+14+3*bay, right, court, court+28, 0, upstairs-16)),
		masonry(Span(left, left+14, court, court+28, spring, upstairs-16)),
		At(left, front+bay, ceiling-24, east).Put(beam(Span(-8, 8, left-right, 0, 0, 24)).Row(2, 4*bay)),
	)
	for _, wall := range []Place{At(left, front, 0, east), At(right, court-104, 0, west)} {
		s.Detail(wall.Put(
			course(Span(0, 664, -6, 0, upstairs-12, upstairs), paint.Cornice), Block(Span(0, 664, -2, 0, upstairs, ceiling), Plain(paint.Plaster)),
			masonry(Span(98, 126, -16, 0, 0, ceiling-24)).Row(2, 448),
		))
	}
	s.railing(At(left, court, upstairs, south), 376)
	for _, x := range []float64{704, 848, 992} {
		s.sunWindow(At(x, front, 168, north))
	}
	s.meltingPit(At(896, 16, 0, west))
	s.lift(Span(right-100, right-4, court-98, court-2, 0, upstairs))
	s.storeroom(At(992, front, 0, north))
	s.backCorridor()
	s.roofLight(At(800, 344, ceiling, south))
	s.torch(At(left, 112, 0, east))
	s.torch(At(904, back, 0, south))
	s.torch(At(848, back, upstairs, south))

	s.barrel(640, 290, 0)
	s.barrel(676, 300, 0)
	s.supply("weapon_grenadelauncher", 848, 528, upstairs)
	s.supply("item_rockets", 1040, 532, 0)
	s.marker("info_teleport_destination", At(1040, 520, upstairs, west)).Text("targetname", "foundry_gallery")
	s.marker("info_flag", At(820, 336, 0, south)).Text("base", "red")
	s.deathmatch(At(680, -272, 0, north)).Text("base", "red")
	s.deathmatch(At(704, 536, upstairs, east)).Text("base", "red")
}

// meltingPit is crossed by a bridge that turns. A niche on its far side holds armour.
func (s *site) meltingPit(p Place) {
	const reach, span = 160, 150
	pit := p.Box(Span(-reach, reach, -reach, 192, -32, 0))
	s.Room(pit, vault())
	s.Detail(Block(pit.Between(-32, -16), Plain(paint.Melt)))
	s.Brushes("trigger_hurt", volume(pit.Between(-32, -20))).Number("dmg", 10)
	s.Detail(p.Put(
		stone(Span(-reach-16, reach+16, -reach-16, -reach, -8, 4)), stone(Span(-reach-16, -reach, -reach, 192, -8, 4)).Row(2, 2*reach+16),
		Lathe(8, Plain(paint.Rubble), Ring{Z: -32, Reach: 28}, Ring{Z: -8, Reach: 28}),
	))
	s.Brushes("func_rotating", p.Put(
		Block(Span(-span, span, -30, 30, -8, 4), Plain(paint.Bronze).Topped(Plain(paint.Timber))),
		Lathe(8, Plain(paint.Bronze).Topped(Fitted(paint.Rosette)), Ring{Z: -8, Reach: 56}, Ring{Z: 6, Reach: 56}), pivot(0, 0, 0),
	)).Flag("start_on").Number("speed", 24).Number("_minlight", 120)
	s.rounded(p.Put(Lathe(8, Plain(paint.Bronze).Capped(Plain(paint.Timber)), Ring{Z: 168, Reach: 104}, Ring{Z: 184, Reach: 104}, Ring{Z: 244, Reach: 36}, Ring{Z: 304, Reach: 36})))
	for _, corner := range Around(0, 0, 96, 0, 0).Corners(16) {
		s.glow("light", p.Step(corner.Elem()), 250, "255 128 36").Number("_deviance", 24)
	}
	niche := p.Step(0, 192, 4)
	s.alcove(niche, 64)
	s.Detail(niche.Put(stone(Span(-56, 56, -28, 0, -36, 0))))
	s.glow("light", niche.Step(0, 16, 72), 260, lamplight).Number("wait", 2)
	s.Stand("item_armour", niche.Step(0, 32, 2)).Flag("respawns")
	s.Stand("ambient_sound", p.Step(0, 0, 32)).Text("sound", "motor")
}

// lift is a platform on a ram, which rises to the top of a box.
func (s *site) lift(b Box) {
	middle, top := b.Centre(), b.Max[2]
	s.Brushes("func_plat",
		Block(b.Between(top-8, top), Plain(paint.Bronze).Topped(Fitted(paint.Pad))),
		Lathe(8, Plain(paint.Bronze), Ring{Reach: 14}, Ring{Z: top - 8, Reach: 14}).Move(middle[0], middle[1], 0),
	).Number("height", top-8).Number("_minlight", 120)
}

// storeroom is boarded up. The boards break, most easily by the barrel beside them.
func (s *site) storeroom(p Place) {
	s.alcove(p, 96)
	s.Brushes("func_breakable", p.Put(Block(Span(-doorWidth/2, doorWidth/2, 2, 8, 0, doorHeight), Fitted(paint.Crate)))).Number("health", 30)
	s.Stand("misc_explobox", p.Step(-56, -44, 2))
	s.Stand("item_health", p.Step(-18, 64, 2)).Flag("respawns")
	s.Stand("item_rockets", p.Step(18, 64, 2)).Flag("respawns")
	s.glow("light", p.Step(0, 56, 64), 200, lamplight)
}

// backCorridor leads from under the foundry's gallery to the hall.
func (s *site) backCorridor() {
	const height = 144
	s.doorway(At(680, 576, 0, south))
	s.Room(Span(624, 736, 608, 888, 0, height), passage())
	s.Room(Span(352, 624, 776, 888, 0, height), passage())
	s.doorway(At(320, 832, 0, west))
	s.torch(At(680, 888, 0, south))
	s.torch(At(456, 776, 0, north))
	s.supply("item_health_small", 560, 832, 0)
	s.supply("item_health_small", 512, 832, 0)
}
