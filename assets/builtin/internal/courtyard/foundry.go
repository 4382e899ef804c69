package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// foundry lies east of the courtyard: a pit of molten bronze with a turning bridge, and a lift.
func (s *site) foundry() {
	const left, right, front, back, ceiling = 608, 1088, -320, 576, 304
	s.Room(Span(left, right, front, back, 0, ceiling), Vault())
	s.Doorway(At(576, -128, 0, West))
	s.SlidingDoors(At(576, -128, 0, West))
	s.Doorway(At(576, 512, upstairs, West))
	s.Rounded(At(left+14, court, 0, South).Put(StoneArcade().Between(3)))
	s.Detail(
		Gallery(Span(left, right, court, back, 0, upstairs)), Masonry(Span(left+14+3*Bay, right, court, court+28, 0, upstairs-16)),
		Masonry(Span(left, left+14, court, court+28, Spring, upstairs-16)),
		At(left, front+Bay, ceiling-24, East).Put(Beam(Span(-8, 8, left-right, 0, 0, 24)).Row(2, 4*Bay)),
	)
	for _, wall := range []Place{At(left, front, 0, East), At(right, court-104, 0, West)} {
		s.Detail(wall.Put(
			Course(Span(0, 664, -6, 0, upstairs-12, upstairs), paint.Cornice), Block(Span(0, 664, -2, 0, upstairs, ceiling), Plain(paint.Plaster)),
			Masonry(Span(98, 126, -16, 0, 0, ceiling-24)).Row(2, 448),
		))
	}
	s.Railing(At(left, court, upstairs, South), 376)
	for _, x := range []float64{704, 848, 992} {
		s.SunWindow(At(x, front, 168, North))
	}
	s.meltingPit(At(896, 16, 0, West))
	s.Lift(Span(right-100, right-4, court-98, court-2, 0, upstairs))
	s.storeroom(At(992, front, 0, North))
	s.backCorridor()
	s.RoofLight(At(800, 344, ceiling, South))
	s.Torch(At(left, 112, 0, East))
	s.Torch(At(904, back, 0, South))
	s.Torch(At(848, back, upstairs, South))

	s.Barrel(640, 290, 0)
	s.Barrel(676, 300, 0)
	s.Supply("weapon_grenadelauncher", 848, 528, upstairs)
	s.Supply("item_rockets", 1040, 532, 0)
	s.Marker("info_teleport_destination", At(1040, 520, upstairs, West)).Text("targetname", "foundry_gallery")
	s.Marker("info_flag", At(820, 336, 0, South)).Text("base", "red")
	s.Deathmatch(At(680, -272, 0, North)).Text("base", "red")
	s.Deathmatch(At(704, 536, upstairs, East)).Text("base", "red")
}

// meltingPit is crossed by a bridge that turns. A niche on its far side holds armour.
func (s *site) meltingPit(p Place) {
	const reach, span = 160, 150
	pit := p.Box(Span(-reach, reach, -reach, 192, -32, 0))
	s.Room(pit, Vault())
	s.Detail(Block(pit.Between(-32, -16), Plain(paint.Melt)))
	s.Brushes("trigger_hurt", Volume(pit.Between(-32, -20))).Number("dmg", 10)
	s.Detail(p.Put(
		Stone(Span(-reach-16, reach+16, -reach-16, -reach, -8, 4)), Stone(Span(-reach-16, -reach, -reach, 192, -8, 4)).Row(2, 2*reach+16),
		Lathe(8, Plain(paint.Rubble), Ring{Z: -32, Reach: 28}, Ring{Z: -8, Reach: 28}),
	))
	s.Brushes("func_rotating", p.Put(
		Block(Span(-span, span, -30, 30, -8, 4), Plain(paint.Bronze).Topped(Plain(paint.Timber))),
		Lathe(8, Plain(paint.Bronze).Topped(Fitted(paint.Rosette)), Ring{Z: -8, Reach: 56}, Ring{Z: 6, Reach: 56}), Pivot(0, 0, 0),
	)).Flag("start_on").Number("speed", 24).Number("_minlight", 120)
	s.Rounded(p.Put(Lathe(8, Plain(paint.Bronze).Capped(Plain(paint.Timber)), Ring{Z: 168, Reach: 104}, Ring{Z: 184, Reach: 104}, Ring{Z: 244, Reach: 36}, Ring{Z: 304, Reach: 36})))
	for _, corner := range Around(0, 0, 96, 0, 0).Corners(16) {
		s.Glow("light", p.Step(corner.Elem()), 250, "255 128 36").Number("_deviance", 24)
	}
	niche := p.Step(0, 192, 4)
	s.Alcove(niche, 64)
	s.Detail(niche.Put(Stone(Span(-56, 56, -28, 0, -36, 0))))
	s.Glow("light", niche.Step(0, 16, 72), 260, Lamplight).Number("wait", 2)
	s.Stand("item_armour", niche.Step(0, 32, 2)).Flag("respawns")
	s.Stand("ambient_sound", p.Step(0, 0, 32)).Text("sound", "motor")
}

// storeroom is boarded up. The boards break, most easily by the barrel beside them.
func (s *site) storeroom(p Place) {
	s.Alcove(p, 96)
	s.Brushes("func_breakable", p.Put(Block(Span(-DoorWidth/2, DoorWidth/2, 2, 8, 0, DoorHeight), Fitted(paint.Crate)))).Number("health", 30)
	s.Stand("misc_explobox", p.Step(-56, -44, 2))
	s.Stand("item_health", p.Step(-18, 64, 2)).Flag("respawns")
	s.Stand("item_rockets", p.Step(18, 64, 2)).Flag("respawns")
	s.Glow("light", p.Step(0, 56, 64), 200, Lamplight)
}

// backCorridor leads from under the foundry's gallery to the hall.
func (s *site) backCorridor() {
	const height = 144
	s.Doorway(At(680, 576, 0, South))
	s.Room(Span(624, 736, 608, 888, 0, height), Passage())
	s.Room(Span(352, 624, 776, 888, 0, height), Passage())
	s.Doorway(At(320, 832, 0, West))
	s.Torch(At(680, 888, 0, South))
	s.Torch(At(456, 776, 0, North))
	s.Supply("item_health_small", 560, 832, 0)
	s.Supply("item_health_small", 512, 832, 0)
}
