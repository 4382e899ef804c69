package citadel

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// garden lies west of the screen, open to the hills: a pool, a terrace, and the ways up to it.
func (s *site) garden() {
	s.parapet(At(-1136, -480, 0, east), 1056)
	s.parapet(At(-court-28, -464, 0, north), 660)
	s.pool(Span(-944, -592, -224, 256, -136, 0))
	s.terrace(At(-1120, court, 0, south))
	s.kiosk(At(-1056, -384, 0, south))
	s.jumpPad(At(-536, 288, 0, south))
	s.flyingCarpet(Vec{-728, 395, upstairs - 2}, Vec{-938, -384, upstairs - 2})
	s.rounded(
		cypress(200).Move(-1096, -160, 0), cypress(230).Move(-1096, 40, 0),
		cypress(260).Move(-976, 384, 0), cypress(280).Move(-624, 392, 0),
	)
	s.Detail(hedge(112).Move(-964, -300, 0).Row(2, 280))
	s.deathmatch(At(-720, -400, 0, north)).Text("base", "blue")
	s.marker("info_flag", At(-820, 336, 0, south)).Text("base", "blue")
	s.supply("item_health", -1056, -384, 0)
	s.supply("item_shells", -1100, -64, 0)
	s.sound("wind", -1100, -100, 120)
}

// parapet is a low wall on the edge of the hill. It runs right from a place.
func (s *site) parapet(p Place, length float64) {
	shady(s.Detail(p.Put(
		masonry(Span(0, length, 0, 16, 0, 28)), stone(Span(0, length, -3, 16, 28, 34)), clip(Span(0, length, 0, 16, 34, leads)),
	)))
}

// pool is deep enough to swim. Steps lead out of its south end, and a nook hides under its north.
func (s *site) pool(b Box) {
	tiled := Lining{Floor: paint.Zellige, Walls: paint.Glaze, Ceiling: paint.Glaze}
	x := b.Centre()[0]
	nook := Span(x-40, x+40, b.Max[1], b.Max[1]+80, b.Min[2], b.Min[2]+72)
	s.Room(b, tiled)
	s.Room(nook, tiled)
	for _, water := range []Box{b.Between(b.Min[2], -10), nook} {
		s.Detail(Block(water, Plain(paint.Water)))
	}
	rim := b.Grown(20)
	s.Detail(
		stone(Span(rim.Min[0], b.Min[0], rim.Min[1], rim.Max[1], -8, 0)), stone(Span(b.Max[0], rim.Max[0], rim.Min[1], rim.Max[1], -8, 0)),
		stone(Span(b.Min[0], b.Max[0], rim.Min[1], b.Min[1], -8, 0)), stone(Span(b.Min[0], b.Max[0], b.Max[1], rim.Max[1], -8, 0)),
		At(x, b.Min[1]+96, -56, north).Put(stairs(128, 48), stone(Span(-64, 64, 0, 96, b.Min[2]+56, 0))),
	)
	s.supply("item_health_mega", x, nook.Max[1]-28, b.Min[2])
	s.Brushes("trigger_secret", volume(nook.Grown(-24)))
	s.glow("light", At(x, nook.Min[1], -96, south), 260, witchlight)
	s.glow("light", At(x, 0, -64, south), 260, witchlight).Number("wait", 0.5)
	s.sound("water", x, 0, 8)
}

// terrace carries the balcony on to the west.
func (s *site) terrace(p Place) {
	const length = 6 * bay
	s.rounded(p.Put(stoneArcade().bays(6)))
	s.Detail(p.Put(
		masonry(Span(-32, 14, 0, 28, 0, spring)), masonry(Span(-32, 0, 0, 28, spring, upstairs-16)),
		gallery(Span(-32, length, -5, 128, 0, upstairs)), newel().Move(338, 4, upstairs).Row(2, 108),
		dado(96, length).Move(0, 128, 0),
		course(Span(-32, 464, 122, 128, leads-16, leads), paint.Cornice),
		casement().Move(bay/2, 128, upstairs+40).Row(4, bay),
	))
	s.railing(p.Step(-32, 0, upstairs), 376)
	s.railing(p.Step(440, 0, upstairs), length-440)
	s.railing(p.Step(-24, 8, upstairs).Turned(90), 120)
	for _, along := range []float64{bay, 3 * bay, 5*bay + 16} {
		s.creeper(p.Step(along, -5, upstairs), 96)
	}
	s.torch(p.Step(3.5*bay, 128, 8)).Number("wait", 1.4)
	s.barrel(-664, 548, 0)
	s.Detail(crate(-800, 550, 0), crate(-844, 546, 0), crate(-820, 550, 40))
	s.supply("item_rockets", -900, 540, upstairs)
	s.deathmatch(At(-1080, 520, upstairs, east)).Text("base", "blue")
}

// kiosk is a domed look-out on stilts, which only the carpet reaches.
func (s *site) kiosk(p Place) {
	const reach, eaves = bay / 2, upstairs + 88
	shady(s.rounded(p.Put(
		pavilion(reach, 8, upstairs-16, paint.StoneArch),
		eachSide(column(8, eaves-upstairs).Move(reach-4, 4, upstairs), reach),
		cupola(12, reach).Move(0, 0, eaves+16),
	)))
	s.Detail(p.Put(gallery(Around(0, 0, reach+12, 0, upstairs)), course(Around(0, 0, reach+8, eaves, eaves+16), paint.Cornice)))
	s.supply("weapon_rocketlauncher", p.Origin[0], p.Origin[1], upstairs)
}

// jumpPad throws whoever steps on it on to the terrace.
func (s *site) jumpPad(p Place) {
	const apex = "pad_apex"
	s.Detail(p.Put(Lathe(8, Plain(paint.Bronze).Capped(Fitted(paint.Pad)), Ring{Reach: 36}, Ring{Z: 4, Reach: 30})))
	s.Brushes("trigger_push", p.Put(volume(Around(0, 0, 14, 4, 12)))).Text("target", apex)
	s.Stand("info_notnull", p.Step(0, 152, upstairs+68)).Text("targetname", apex)
	s.glow("light", p.Step(0, 0, 24), 160, witchlight).Number("wait", 2)
}

// flyingCarpet goes to and fro over the pool. The stops are for its centre.
func (s *site) flyingCarpet(from, to Vec) {
	rug := Block(Around(0, 0, 48, -2, 2), Plain(paint.Bronze).Capped(Fitted(paint.Carpet)))
	s.Brushes("func_train", rug.Move(from.Elem())).Text("target", "carpet_terrace").Flag("by_centre").Flag("silent").
		Number("speed", 130).Number("_minlight", 200)
	s.Point("path_corner", from[0], from[1], from[2]).Text("targetname", "carpet_terrace").Text("target", "carpet_kiosk").Number("wait", 3)
	s.Point("path_corner", to[0], to[1], to[2]).Text("targetname", "carpet_kiosk").Text("target", "carpet_terrace").Number("wait", 3)
}
