package cistern

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	racesLeft, racesRight, racesFront, racesBack = -2160, -1200, 320, 1120
	// The water of the races lies between these heights.
	racesFloor, racesLevel = -224, -96
)

// races is a vault over deep water, crossed by bridges without rails. It tests the push: an automaton sinks, and a player swims.
func (s *site) races() {
	const spring, rise = 224, 152
	room := Span(racesLeft, racesRight, racesFront, racesBack, racesFloor, spring+rise+8)
	s.Room(room, Lining{Floor: paint.Pebbles, Walls: paint.Plaster, Ceiling: paint.Plaster})
	s.water(room.Between(racesFloor, racesLevel))
	s.Brushes("trigger_hurt", Volume(room.Between(racesFloor, racesLevel-24))).Flag("not_players").Flag("no_protection").Number("dmg", 500)
	out := At(racesLeft+WideBay/2, racesBack, 0, South)
	s.Tunnel(out, 160, 0)
	s.torch(out.Step(WideBay/2, -12, 16))
	s.racesFight()
	s.sunkenCauseway()
	s.sump(At(-1840, racesFront, racesFloor, North))
	for _, w := range Walls(room.Between(0, spring)) {
		s.BlindArcade(spring-96, w)
		s.Detail(w.Put(Masonry(Span(0, w.Length, -12, 0, racesLevel-40, 0))))
	}
	slots := s.Roof(At(racesRight, crossing, spring, East), BarrelVault{Width: racesBack - racesFront, Rise: rise, Strips: 12}, 6, 2, 4)
	s.moonbeams(racesLevel, 176, slots...)
	s.racesCrossing()
	for _, x := range []float64{-1920, -1760} {
		s.cascade(At(x, racesFront, 120, North), 40, 120-racesLevel)
	}
	s.Sound("water", -1840, racesFront+96, -48)
	for _, y := range []float64{crossing - 80, crossing + 80} {
		s.torch(At(racesRight-12, y, 16, West))
	}
	s.torch(At(-1680, racesBack-12, 16, South))
	s.Item(At(-1240, 420, 0, West), "item_bullets", "item_health")
}

// racesCrossing is the quays at each end, the island, the bridges and the steps out of the water.
func (s *site) racesCrossing() {
	const span, balcony = 240, 128
	wharf := func(b Box) Solids {
		return Join(Masonry(b.Between(racesFloor, -16)), Block(b.Grown(4).Between(-16, 0), Band(paint.Cornice).Capped(Plain(paint.Paving))))
	}
	bridge := Join(Arch(span, 72, paint.StoneArch).Move(0, -36, -span/2-8), Block(Span(-span/2, span/2, -40, 40, -8, 0), Plain(paint.Limestone).Topped(Plain(paint.Paving))))
	s.Detail(
		wharf(Span(-1360, racesRight, racesFront, racesBack, 0, 0)), wharf(Span(racesLeft, -2000, racesFront, racesBack, 0, 0)),
		wharf(Span(-1760, -1600, 544, 944, 0, 0)), bridge.Move(-1480, crossing, 0), bridge.Move(-1880, 896, 0),
		At(-1620, racesFront+52, -128, West).Put(Stairs(80, 128), Masonry(Span(-40, 40, 0, 260, racesFloor+128, 0))),
	).Number("_lightmap_scale", 8)
	s.Rounded(stump(-1712, 760, 0, 104))
	s.brazier(At(-1680, 580, 0, South))
	s.Item(At(-1700, 644, 0, South), "item_shells", "item_health")

	s.Detail(quay(Span(racesLeft, -2056, racesFront, 560, 0, balcony)), At(-2112, 816, 0, North).Put(Stairs(80, balcony)))
	s.Railing(At(-2056, racesFront, balcony, East), 560-racesFront)
	s.torch(At(racesLeft+12, 480, balcony, East))
	s.Item(At(-2116, 360, balcony, East), "item_bullets", "item_health")
}

// racesFight starts with one soldier, on the brink with its back turned. The rest come over the bridges when it falls, or when the island is reached.
func (s *site) racesFight() {
	const reached = "island"
	s.Monster("soldier", At(-1336, crossing+72, 0, West)).Flag("ambush").Text("target", reached)
	s.Advice(Span(-1300, racesRight, crossing-64, crossing+64, 0, 64), "Bronze does not swim.\\nPush the soldier over the edge.")
	s.Trip(Span(-1680, -1640, racesFront, racesBack, -128, 128), reached)
	s.kennel("warden", At(racesLeft, 880, 0, East), reached)
	s.kennel("hound", At(racesLeft, 1040, 0, East), reached)
	Harder(s.kennel("hound", At(racesRight, 1040, 0, West), reached))
	s.Lurker("hound", At(-2040, 640, 0, North), reached)
	s.Lurker("soldier", At(-2100, 420, 128, East), reached)
	Harder(s.Lurker("soldier", At(-2100, 520, 128, East), reached))
	Hardest(s.Lurker("warden", At(-2036, 760, 0, North), reached))
}

// sunkenCauseway is a way round the bridges, and to a secret. A wheel raises it.
func (s *site) sunkenCauseway() {
	const name, sunk, thick = "causeway", 112, 96
	s.Brushes("momentary_door", Block(Span(-1996, -1364, racesBack-76, racesBack-12, -sunk-thick, -sunk), Plain(paint.Ashlar).Topped(Plain(paint.Timber)))).
		Text("targetname", name).Number("angle", -1).Number("lip", thick-sunk).Number("_minlight", 130).Text("_minlight_color", Skylight)
	s.handWheel(At(racesRight-4, 880, 0, West), name)
	s.hoard(At(-1600, racesBack, 0, South), "item_armour", "item_rockets")
}

// sump is a secret at the bottom of the water, between the falls.
func (s *site) sump(p Place) {
	inside := p.Box(Span(-48, 48, 0, 112, 0, 80))
	s.Room(inside, Lining{Floor: paint.Zellige, Walls: paint.Glaze, Ceiling: paint.Glaze})
	s.water(inside)
	s.Secret(inside.Grown(-32))
	s.Item(p.Step(0, 80, 0), "item_health_mega")
	s.Glow("light", p.Step(0, -24, 48), 420, Witchlight)
}
