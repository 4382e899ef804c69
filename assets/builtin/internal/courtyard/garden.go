package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// garden lies west of the screen, open to the hills: a pool, a terrace, and the ways up to it.
func (s *site) garden() {
	s.Parapet(At(-1136, -480, 0, East), 1056, leads)
	s.Parapet(At(-court-28, -464, 0, North), 660, leads)
	s.pool(Span(-944, -592, -224, 256, -136, 0))
	s.terrace(At(-1120, court, 0, South))
	s.kiosk(At(-1056, -384, 0, South))
	s.JumpPad(At(-536, 288, 0, South), "pad_apex", At(-536, 440, upstairs+68, South))
	s.flyingCarpet(Vec{-728, 395, upstairs - 2}, Vec{-938, -384, upstairs - 2})
	s.Rounded(
		Cypress(200).Move(-1096, -160, 0), Cypress(230).Move(-1096, 40, 0),
		Cypress(260).Move(-976, 384, 0), Cypress(280).Move(-624, 392, 0),
	)
	s.Detail(Hedge(112).Move(-964, -300, 0).Row(2, 280))
	s.Deathmatch(At(-720, -400, 0, North)).Text("base", "blue")
	s.Marker("info_flag", At(-820, 336, 0, South)).Text("base", "blue")
	s.Supply("item_health", -1056, -384, 0)
	s.Supply("item_shells", -1100, -64, 0)
	s.Sound("wind", -1100, -100, 120)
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
		Stone(Span(rim.Min[0], b.Min[0], rim.Min[1], rim.Max[1], -8, 0)), Stone(Span(b.Max[0], rim.Max[0], rim.Min[1], rim.Max[1], -8, 0)),
		Stone(Span(b.Min[0], b.Max[0], rim.Min[1], b.Min[1], -8, 0)), Stone(Span(b.Min[0], b.Max[0], b.Max[1], rim.Max[1], -8, 0)),
		At(x, b.Min[1]+96, -56, North).Put(Stairs(128, 48), Stone(Span(-64, 64, 0, 96, b.Min[2]+56, 0))),
	)
	s.Supply("item_health_mega", x, nook.Max[1]-28, b.Min[2])
	s.Brushes("trigger_secret", Volume(nook.Grown(-24)))
	s.Glow("light", At(x, nook.Min[1], -96, South), 260, Witchlight)
	s.Glow("light", At(x, 0, -64, South), 260, Witchlight).Number("wait", 0.5)
	s.Sound("water", x, 0, 8)
}

// terrace carries the balcony on to the west.
func (s *site) terrace(p Place) {
	const length = 6 * Bay
	s.Rounded(p.Put(StoneArcade().Bays(6)))
	s.Detail(p.Put(
		Masonry(Span(-32, 14, 0, 28, 0, Spring)), Masonry(Span(-32, 0, 0, 28, Spring, upstairs-16)),
		Gallery(Span(-32, length, -5, 128, 0, upstairs)), Newel().Move(338, 4, upstairs).Row(2, 108),
		Dado(96, length).Move(0, 128, 0),
		Course(Span(-32, 464, 122, 128, leads-16, leads), paint.Cornice),
		Casement().Move(Bay/2, 128, upstairs+40).Row(4, Bay),
	))
	s.Railing(p.Step(-32, 0, upstairs), 376)
	s.Railing(p.Step(440, 0, upstairs), length-440)
	s.Railing(p.Step(-24, 8, upstairs).Turned(90), 120)
	for _, along := range []float64{Bay, 3 * Bay, 5*Bay + 16} {
		s.Creeper(p.Step(along, -5, upstairs), 96)
	}
	s.Torch(p.Step(3.5*Bay, 128, 8)).Number("wait", 1.4)
	s.Barrel(-664, 548, 0)
	s.Detail(Crate(-800, 550, 0), Crate(-844, 546, 0), Crate(-820, 550, 40))
	s.Supply("item_rockets", -900, 540, upstairs)
	s.Deathmatch(At(-1080, 520, upstairs, East)).Text("base", "blue")
}

// kiosk is a domed look-out on stilts, which only the carpet reaches.
func (s *site) kiosk(p Place) {
	const reach, eaves = Bay / 2, upstairs + 88
	Shady(s.Rounded(p.Put(
		Pavilion(reach, 8, upstairs-16, paint.StoneArch),
		EachSide(Column(8, eaves-upstairs).Move(reach-4, 4, upstairs), reach),
		Cupola(12, reach).Move(0, 0, eaves+16),
	)))
	s.Detail(p.Put(Gallery(Around(0, 0, reach+12, 0, upstairs)), Course(Around(0, 0, reach+8, eaves, eaves+16), paint.Cornice)))
	s.Supply("weapon_rocketlauncher", p.Origin[0], p.Origin[1], upstairs)
}

// flyingCarpet goes to and fro over the pool. The stops are for its centre.
func (s *site) flyingCarpet(from, to Vec) {
	rug := Block(Around(0, 0, 48, -2, 2), Plain(paint.Bronze).Capped(Fitted(paint.Carpet)))
	s.Brushes("func_train", rug.Move(from.Elem())).Text("target", "carpet_terrace").Flag("by_centre").Flag("silent").
		Number("speed", 130).Number("_minlight", 200)
	s.Point("path_corner", from[0], from[1], from[2]).Text("targetname", "carpet_terrace").Text("target", "carpet_kiosk").Number("wait", 3)
	s.Point("path_corner", to[0], to[1], to[2]).Text("targetname", "carpet_kiosk").Text("target", "carpet_terrace").Number("wait", 3)
}
