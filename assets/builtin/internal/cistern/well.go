package cistern

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// The great well reaches wellReach from its middle, and is three storeys deep.
	wellY, wellReach, storey = 2096, 400, 240

	wellEntered, secondWave, hoistFreed = "well_entered", "second_wave", "hoist"
)

// greatWell is the last fight, at the bottom of a shaft. When it is won, a hoist comes down.
func (s *site) greatWell() {
	middle, gate := At(0, wellY, 0, South), At(0, hallEnd, 0, South)
	room := middle.Box(Around(0, 0, wellReach, bed, 3*storey))
	s.Tunnel(gate, wellY-wellReach-hallEnd, 0)
	s.Bars(gate, "This gate opens when the wheels turn, in the east.").Text("targetname", wheelsTurn)
	s.lamp(gate.Step(0, 128, TunnelHeight), 20, 300)
	s.shallows(room, paint.Sky)
	s.wellFight(middle)
	s.hoist(middle.Step(0, wellReach, 2*storey))
	veiled := middle.Step(wellReach, 0, 0).Turned(-90)
	s.hoard(veiled, "weapon_rocketlauncher", "item_rockets")
	s.cascade(veiled.Step(0, 0, 200), 24, 208)
	s.cascade(middle.Step(-wellReach, 0, 200).Turned(90), 24, 208)
	s.Sound("water", 0, wellY, 32)
	s.BlindArcade(storey-96, Walls(room.Between(0, 0))...)
	s.BlindArcade(2*storey-96, Walls(room.Between(storey, storey))...)
	for _, w := range Walls(room) {
		s.Detail(w.Put(Block(Span(0, w.Length, -64, 0, 0, -bed), Band(paint.Frieze).Topped(Plain(paint.Paving)))))
		s.torch(w.Step(WideBay, -12, 32))
		s.torch(w.Step(4*WideBay, -12, 32))
		s.Creeper(w.Step(1.5*WideBay, -18, 3*storey-bed), 192)
	}
	s.Detail(middle.Put(Lathe(16, Plain(paint.Limestone).Topped(Fitted(paint.Rosette)), Ring{Z: bed, Reach: 136}, Ring{Reach: 136}))).Number("_lightmap_scale", 8)
	s.Rounded(middle.Put(stump(-192, -160, bed, 96), stump(192, -176, bed, 150), stump(-208, 160, bed, 170), stump(192, 150, bed, 80)))
	s.moonbeams(bed, 320, middle.Step(-300, 0, 3*storey).Origin)
	for _, side := range []float64{-1, 1} {
		s.Supply("item_health", side*356, wellY-356, 0)
		s.Supply("item_shells", side*300, wellY+364, 0)
		s.Item(middle.Step(side*140, -364, 0), "item_bullets")
	}
}

// hoist rises to a balcony before the exit, which is at a place on the wall.
func (s *site) hoist(exit Place) {
	const reach, balcony = 64, 96
	deck := exit.Step(0, -balcony-reach-2, 0)
	s.Brushes("func_plat", deck.Put(
		Block(Around(0, 0, reach, -8, 0), Plain(paint.Bronze).Topped(Fitted(paint.Pad))),
		Lathe(8, Plain(paint.Bronze), Ring{Z: bed - exit.Origin[2], Reach: 14}, Ring{Z: -8, Reach: 14}),
	)).Text("targetname", hoistFreed).Number("height", exit.Origin[2]).Number("speed", 130).Number("_minlight", 110)
	s.Objective(hoistFreed, "Ride the hoist, and climb to the summit.")
	s.Detail(exit.Put(Gallery(Span(-wellReach, wellReach, -balcony, 0, -16, 0))))
	s.Railing(exit.Step(-wellReach, -balcony, 0), wellReach-reach)
	s.Railing(exit.Step(reach, -balcony, 0), wellReach-reach)
	for _, x := range []float64{-104, 104} {
		s.brazier(exit.Step(x, -64, 0))
	}
	top := s.Tunnel(exit, 256, 96)
	s.Room(top.Box(Span(-64, 64, -48, 0, 0, 144)), Lining{Floor: paint.Paving, Walls: paint.Ashlar, Ceiling: paint.Sky})
	s.Glow("light", top.Step(0, 16, 64), 700, "255 180 150")
	s.Brushes("trigger_changelevel", Volume(top.Box(Span(-48, 48, 0, 96, -64, 96)))).Text("map", "summit")
}

// wellFight is two waves. Only monsters that every skill has are counted.
func (s *site) wellFight(middle Place) {
	const firstDown, secondDown = "first_down", "second_down"
	s.Trip(middle.Box(Span(-wellReach, wellReach, 48-wellReach, wellReach, bed, 96)), wellEntered)
	s.Objective(wellEntered, "Clear the great well, so that its hoist comes down.")
	for _, side := range []float64{-1, 1} {
		wall := middle.Step(side*wellReach, 0, 0).Turned(Bearing(-90 * side))
		s.kennel("warden", middle.Step(side*WideBay, wellReach, 0), wellEntered).Text("target", firstDown)
		s.kennel("hound", wall.Step(WideBay, 0, 0), secondWave).Text("target", secondDown)
		s.kennel("hound", wall.Step(-WideBay, 0, 0), secondWave).Text("target", secondDown)
		s.Detail(wall.Put(Gallery(Span(-240, 240, -72, 0, 0, storey))))
		s.Railing(wall.Step(-240, -72, storey), 480)
		s.torch(wall.Step(WideBay/2, -12, storey))
		s.Banner(wall.Step(0, -4, storey+320))
		s.Lurker("soldier", wall.Step(0, -40, storey), wellEntered)
		Hardest(s.Lurker("soldier", wall.Step(side*WideBay, -40, storey), secondWave)).Text("variant", "grenadier")
	}
	s.Counter(firstDown, 2, secondWave).Flag("no_message")
	s.kennel("warden", middle.Step(0, wellReach, 0), secondWave).Text("target", secondDown)
	Harder(s.Lurker("warden", middle.Step(0, -wellReach-96, 0).Turned(180), secondWave))
	s.Counter(secondDown, 5, hoistFreed)
}
