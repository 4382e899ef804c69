package citadel

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// crypt is the dark undercroft between the garden and the hall. It keeps the silver key.
func (s *site) crypt() {
	const left, right, front, back, ceiling = -1152, -704, 608, 1056, cellar + spring + bay/2
	s.Room(Span(left, right, front, back, cellar, ceiling), vault())
	for _, y := range []float64{front + 136, back - 164} {
		s.rounded(At(left, y, cellar, south).Put(stoneArcade().between(4)))
	}
	s.cryptRamp(At(-1064, 576, cellar, south))
	s.cryptStair(At(right, 832, cellar, west))
	s.torch(At(-872, front, cellar, north)).Number("style", 1)
	s.torch(At(left, 680, cellar, east))
	s.torch(At(right, 984, cellar, west))
	s.sound("drip", -928, 832, cellar+64)

	s.reliquary(At(-928, back, cellar, south))
	s.lampSwitch(At(-976, front, cellar, north), At(-1040, 832, ceiling, south), At(-816, 832, ceiling, south))
	s.Brushes("trigger_teleport", s.veil(At(left, 832, cellar, east))).Text("target", "foundry_gallery")
	s.hoard(At(right, 672, cellar, west))

	s.Detail(crate(-1128, 1032, cellar), crate(-1084, 1030, cellar), crate(-1124, 1030, cellar+40))
	s.barrel(-1124, 984, cellar)
	s.supply("item_rockets", -740, 1020, cellar)
	s.deathmatch(At(-792, 984, cellar, west))
}

func vault() Lining { return Lining{Floor: paint.Paving, Walls: paint.Rubble, Ceiling: paint.Joists} }

// cryptRamp comes down from the garden to a doorway.
func (s *site) cryptRamp(door Place) {
	const run, half = 384, doorWidth / 2
	s.Room(door.Box(Span(-half, half, -run, 0, 0, -cellar)), vault())
	s.Room(door.Box(Span(-half, half, 0, wallDepth, 0, doorHeight)), reveal())
	s.Detail(
		door.Turned(180).Put(slope(Span(-half, half, 0, run, -8, -cellar), 0, Plain(paint.Paving))),
		door.Step(0, wallDepth, 0).Turned(180).Put(surround()),
	)
	s.railing(door.Step(half+8, -run, -cellar).Turned(90), 256)
	s.railing(door.Step(-half, -run, -cellar).Turned(90), 256)
	s.Detail(door.Step(-half-4, -run, -cellar).Put(newel().Row(2, doorWidth+8)))
	s.torch(door.Step(0, 0, 88)).Number("wait", 2.2)
}

// cryptStair goes up from a doorway to the hall.
func (s *site) cryptStair(door Place) {
	const length, half = 352, 48
	s.doorway(door)
	s.Room(door.Box(Span(-half-8, half+8, wallDepth, length, 0, 144-cellar)), vault())
	s.Detail(door.Put(stairs(2*half+16, -cellar).Move(0, 64, 0), stone(Span(-half-8, half+8, 320, length, 0, -cellar))))
	s.doorway(door.Step(0, length, -cellar))
	s.torch(door.Step(half+8, 192, 72).Turned(-90))
}

// reliquary holds the key behind bars, which a button beside it lowers.
func (s *site) reliquary(p Place) {
	const bars = "reliquary"
	s.alcove(p, 72)
	s.portcullis(p, bars, "A button lowers these bars.")
	s.button(p.Step(96, 0, 0), bars).Number("wait", -1)
	s.glow("light", p.Step(0, 30, 72), 380, lamplight)
	s.Stand("item_key_silver", p.Step(0, 44, 2)).Flag("not_deathmatch")
	s.Stand("item_armour", p.Step(0, 44, 2)).Flag("not_coop")
}

// lampSwitch is a button that lights some lamps, and puts them out.
func (s *site) lampSwitch(p Place, lamps ...Place) {
	const name = "crypt_lamps"
	s.button(p, name).Flag("toggle")
	for _, at := range lamps {
		s.lamp(at, 36, 700).Text("targetname", name).Flag("start_off")
	}
}

// hoard is a secret behind a piece of wall that is a little out of line, and gives way to a shot.
func (s *site) hoard(p Place) {
	inside := p.Box(Span(-48, 48, 16, 112, 0, 80))
	s.Room(p.Box(Span(-32, 32, 0, 16, 0, 80)), vault())
	s.Room(inside, vault())
	s.Brushes("func_door_secret", p.Put(Block(Span(-32, 32, 3, 13, 0, 80), Plain(paint.Rubble)))).
		Number("angle", float64(p.Turned(90).Facing)).Flag("first_left").Flag("open_once")
	s.Brushes("trigger_secret", volume(inside.Grown(-16)))
	s.Stand("item_quad", p.Step(0, 80, 2))
	s.glow("light", p.Step(0, 72, 60), 260, witchlight)
}
