package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The guarded wing is behind the hall's locked door and round two corners, so
// that its guards neither see nor hear the courtyard.

// guardroom is the first fight: pillars and crates for cover, and barrels by the guards.
func (s *site) guardroom() {
	const left, right, front, back, ceiling = 64, 624, 1376, 1824, 176
	s.Room(Span(-64, 528, 1088, 1200, 0, 144), Passage())
	s.Room(Span(416, 528, 1200, front-WallDepth, 0, 144), Passage())
	s.Torch(At(0, 1200, 0, South))
	s.Torch(At(416, 1272, 0, East))
	s.Torch(At(300, 1088, 0, North))
	s.Banner(At(240, 1200, 136, South))
	s.Supply("item_health", 200, 1170, 0)
	s.Supply("item_shells", 280, 1170, 0)
	s.Doorway(At(472, front-WallDepth, 0, South))
	s.SlidingDoors(At(472, front-WallDepth, 0, South))
	s.Portcullis(At(472, front-WallDepth-8, 0, South), "guardroom_open", "This gate opens to those who pass the proving range.").Flag("not_deathmatch")
	s.Objective("guardroom_open", "Fight through the guardroom to the bastion, and press the button up its steps")

	s.Room(Span(left, right, front, back, 0, ceiling), Lining{Floor: paint.Cotto, Walls: paint.Ashlar, Ceiling: paint.Joists})
	s.Rounded(At(left, 1572, 0, South).Put(StoneArcade().Between(5)))
	s.Detail(
		Course(Span(left, right, 1570, 1602, 144, ceiling), paint.Frieze),
		Crate(340, 1470, 0), Crate(298, 1464, 0), Crate(320, 1466, 40), Crate(600, 1400, 0), Crate(420, 1700, 0), Crate(90, 1400, 0),
	)
	for _, side := range []float64{-1, 1} {
		middle := At((left+right)/2, back, 0, South)
		s.Torch(middle.Step(side*144, 0, 0))
		s.Banner(middle.Step(side*208, 0, 160))
	}
	s.RoofLight(At(344, 1712, ceiling, South))
	s.RoofLight(At(200, 1472, ceiling, South))
	s.Torch(At(right, 1480, 0, West))
	s.Barrel(590, 1790, 0)
	s.Barrel(236, 1660, 0)
	s.foe(foe{"gunner", easy, At(536, 1760, 0, North)})
	s.foe(foe{"melee", normal, At(150, 1660, 0, East)})
	s.foe(foe{"gunner", hard, At(120, 1500, 0, East)})
	s.foe(foe{"gunner", easy, At(200, 1750, 0, East)}).Text("target", "beat_east")
	s.Point("path_corner", 460, 1770, MarkerHeight).Text("targetname", "beat_east").Text("target", "beat_west").Number("wait", 2)
	s.Point("path_corner", 200, 1750, MarkerHeight).Text("targetname", "beat_west").Text("target", "beat_east").Number("wait", 2)
	s.Supply("item_bullets", 150, 1404, 0)
	s.Supply("item_health", 596, 1650, 0)
	s.Doorway(At(left, 1744, 0, East))

	gate := At(axis, back, 0, South)
	s.Doorway(gate)
	s.Portcullis(gate, "north_gate", "This gate is barred from the other side.")
	s.Objective("north_gate", "A patrol has opened the guardroom's north gate. Go through it")
	s.wave("north_gate", "", foe{"gunner", easy, gate.Step(-40, 110, 0)}, foe{"melee", easy, gate.Step(0, 64, 0)},
		foe{"gunner", normal, gate.Step(40, 110, 0)}, foe{"grenadier", hard, gate.Step(0, 160, 0)})
}

// bastion is a fight in the open. A button on its platform lets out the first hound, which has all its length to run.
func (s *site) bastion() {
	const left, right, front, back, top = -608, 32, 1440, 2016, 176
	s.Room(Span(left, right, front, back, 0, top), Lining{Floor: paint.Paving, Walls: paint.Ashlar, Open: []Bearing{West, North}})
	air := Span(left, right+32, front-192, back, top+16, 448)
	s.Room(air, Lining{Floor: paint.Limestone, Walls: paint.Sky, Ceiling: paint.Sky})
	s.Room(Span(left, right, front, back, top, top+16), Lining{Walls: paint.Limestone, Open: []Bearing{West, North}})
	s.Parapet(At(left+16, front, 0, East), back-front, leads)
	s.Parapet(At(left+16, back-16, 0, South), right-left-16, leads)
	s.Detail(
		Clip(air),
		At(right, back, top, West).Put(Course(Span(0, back-front, -6, 0, 0, 16), paint.Cornice), Battlement(back-front, 16).Move(0, -4, 16)),
		At(right, front, top, North).Put(Course(Span(0, right-left, -6, 0, 0, 16), paint.Cornice), Battlement(right-left, 16).Move(0, -4, 16)),
		Crate(-200, 1650, 0), Crate(-204, 1692, 0), Crate(-400, 1800, 0),
	)
	s.towerGate(At(-448, front, 0, North))
	s.watchtower(At(-448, front-80, top+16, North), 0)
	s.Banner(At(-240, front, top-8, North))
	s.platform(At(-64, 1936, 0, West))
	s.Rounded(Cypress(200).Move(-552, 1960, 0), Cypress(170).Move(-16, 1488, 0))
	s.Creeper(At(right-6, 1600, top+16, West), 128)
	s.Detail(Hedge(160).Move(-380, 1960, 0))
	s.Barrel(-300, 1480, 0)
	s.foe(foe{"grenadier", easy, At(-480, 1880, 0, East)})
	s.foe(foe{"gunner", easy, At(-448, 1660, 0, East)})
	s.foe(foe{"gunner", normal, At(-160, 1520, 0, North)})
	s.foe(foe{"heavy", hard, At(-540, 1560, 0, East)})
	s.Supply("item_health", -560, 1720, 0)
	s.Point("item_invisibility", -300, 1760, 2).Flag("not_coop")
	s.Sound("wind", -560, 1900, 96)
}

// platform is a few steps up, with the button for the tower's bars on the wall behind it.
func (s *site) platform(p Place) {
	const height = 32
	s.Detail(p.Put(Stairs(128, height).Move(0, -64, 0), Block(Span(-64, 64, 0, 96, 0, height), Plain(paint.Ashlar).Topped(Plain(paint.Cotto)))))
	s.Button(p.Step(0, 96, height), "tower_bars").Number("wait", -1)
}

// towerGate is a barred recess. In co-op it is a kennel, and in a deathmatch a veil that leads back to the garden.
func (s *site) towerGate(p Place) {
	const half = DoorWidth / 2
	s.Alcove(p, 64)
	s.Portcullis(p, "tower_bars", "The button is across the bastion, up the steps.")
	s.Glow("light", p.Step(0, 12, 48), 190, Witchlight)
	s.Brushes("func_illusionary", p.Put(Sheet(Span(-half, half, 36, 38, 0, DoorHeight), Plain(paint.Shimmer)))).Flag("not_coop")
	s.Brushes("trigger_teleport", p.Put(Volume(Span(-half, half, 32, 64, 0, DoorHeight)))).Flag("not_coop").Text("target", "garden")
	s.Marker("info_teleport_destination", At(-560, -400, 0, North)).Text("targetname", "garden")
	s.Objective("tower_bars", "A hound is loose behind you. Shoot its legs to slow it")
	s.wave("tower_bars", "north_gate", foe{"hound", easy, p.Step(-19, 40, 0)}, foe{"hound", hard, p.Step(19, 40, 0)})
	for _, x := range []float64{-84, 84} {
		s.Torch(p.Step(x, 0, 0)).Number("wait", 4)
	}
}
