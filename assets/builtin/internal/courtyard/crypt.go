package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// crypt is the dark undercroft between the garden and the hall. It keeps the silver key.
func (s *site) crypt() {
	const left, right, front, back, ceiling = -1152, -704, 608, 1056, cellar + Spring + Bay/2
	s.Room(Span(left, right, front, back, cellar, ceiling), Vault())
	for _, y := range []float64{front + 136, back - 164} {
		s.Rounded(At(left, y, cellar, South).Put(StoneArcade().Between(4)))
	}
	s.cryptRamp(At(-1064, 576, cellar, South))
	s.cryptStair(At(right, 832, cellar, West))
	s.Torch(At(-872, front, cellar, North)).Number("style", 1)
	s.Torch(At(left, 680, cellar, East))
	s.Torch(At(right, 984, cellar, West))
	s.Sound("drip", -928, 832, cellar+64)

	s.reliquary(At(-928, back, cellar, South))
	s.lampSwitch(At(-976, front, cellar, North), At(-1040, 832, ceiling, South), At(-816, 832, ceiling, South))
	s.Brushes("trigger_teleport", s.Veil(At(left, 832, cellar, East))).Text("target", "foundry_gallery")
	s.hoard(At(right, 672, cellar, West))

	s.Detail(Crate(-1128, 1032, cellar), Crate(-1084, 1030, cellar), Crate(-1124, 1030, cellar+40))
	s.Barrel(-1124, 984, cellar)
	s.Supply("item_rockets", -740, 1020, cellar)
	s.Deathmatch(At(-792, 984, cellar, West))
}

// cryptRamp comes down from the garden to a doorway.
func (s *site) cryptRamp(door Place) {
	const run, half = 384, DoorWidth / 2
	s.Room(door.Box(Span(-half, half, -run, 0, 0, -cellar)), Vault())
	s.Room(door.Box(Span(-half, half, 0, WallDepth, 0, DoorHeight)), Reveal())
	s.Detail(
		door.Turned(180).Put(Slope(Span(-half, half, 0, run, -8, -cellar), 0, Plain(paint.Paving))),
		door.Step(0, WallDepth, 0).Turned(180).Put(Surround()),
	)
	s.Railing(door.Step(half+8, -run, -cellar).Turned(90), 256)
	s.Railing(door.Step(-half, -run, -cellar).Turned(90), 256)
	s.Detail(door.Step(-half-4, -run, -cellar).Put(Newel().Row(2, DoorWidth+8)))
	s.Torch(door.Step(0, 0, 88)).Number("wait", 2.2)
}

// cryptStair goes up from a doorway to the hall.
func (s *site) cryptStair(door Place) {
	const length, half = 352, 48
	s.Doorway(door)
	s.Room(door.Box(Span(-half-8, half+8, WallDepth, length, 0, 144-cellar)), Vault())
	s.Detail(door.Put(Stairs(2*half+16, -cellar).Move(0, 64, 0), Stone(Span(-half-8, half+8, 320, length, 0, -cellar))))
	s.Doorway(door.Step(0, length, -cellar))
	s.Torch(door.Step(half+8, 192, 72).Turned(-90))
}

// reliquary holds the key behind bars, which a button beside it lowers.
func (s *site) reliquary(p Place) {
	const bars = "reliquary"
	s.Alcove(p, 72)
	s.Portcullis(p, bars, "A button lowers these bars.")
	s.Button(p.Step(96, 0, 0), bars).Number("wait", -1)
	s.Glow("light", p.Step(0, 30, 72), 380, Lamplight)
	s.Stand("item_key_silver", p.Step(0, 44, 2)).Flag("not_deathmatch").Text("target", "key_found")
	s.Objective("key_found", "Take the crypt's stairs to the palace hall, and unlock its far door")
	s.Stand("item_armour", p.Step(0, 44, 2)).Flag("not_coop")
}

// lampSwitch is a button that lights some lamps, and puts them out.
func (s *site) lampSwitch(p Place, lamps ...Place) {
	const name = "crypt_lamps"
	s.Button(p, name).Flag("toggle")
	for _, at := range lamps {
		s.Lamp(at, 36, 700).Text("targetname", name).Flag("start_off")
	}
}

// hoard is a secret behind a piece of wall that is a little out of line, and gives way to a shot.
func (s *site) hoard(p Place) {
	inside := p.Box(Span(-48, 48, 16, 112, 0, 80))
	s.Room(p.Box(Span(-32, 32, 0, 16, 0, 80)), Vault())
	s.Room(inside, Vault())
	s.Brushes("func_door_secret", p.Put(Block(Span(-32, 32, 3, 13, 0, 80), Plain(paint.Rubble)))).
		Number("angle", float64(p.Turned(90).Facing)).Flag("first_left").Flag("open_once")
	s.Brushes("trigger_secret", Volume(inside.Grown(-16)))
	s.Stand("item_quad", p.Step(0, 80, 2))
	s.Glow("light", p.Step(0, 72, 60), 260, Witchlight)
}
