package courtyard

import (
	"fmt"

	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const emberlight = "255 128 44"

// castingHall is where the automata are poured. It brings the grenade launcher, and three boilers to burst with it,
// each of which lets out the last that it made.
func (s *site) castingHall() {
	const left, right, front, back, middle, ceiling = 1416, 2184, 2400, 3168, 2752, 304
	s.Room(Span(left, right, front, back, 0, ceiling), Vault())
	tall := Arcade{Width: 256, Spring: 128, Texture: paint.StoneArch, Support: Pier}
	s.Rounded(At(left+176, back, 0, West).Put(tall.Between(3)))
	s.Detail(At(left+176, back, 0, West).Put(Course(Span(0, back-front, 0, 64, 256, ceiling), paint.Frieze)))
	for _, w := range Walls(Span(left, right, front, back, 0, ceiling)) {
		s.Detail(w.Put(Course(Span(0, w.Length, -6, 0, 168, 182), paint.Cornice), Block(Span(0, w.Length, -2, 0, 182, ceiling), Plain(paint.Plaster))))
	}
	s.mould(At(1880, middle+32, 0, South))
	s.Detail(Crate(1720, 2580, 0), Crate(1724, 2622, 0), Crate(1730, 2960, 0), Crate(2030, 2620, 0), Crate(2040, 2940, 0), Crate(1444, 2430, 0), Crate(1486, 2428, 0))
	s.Barrel(2150, 2436, 0)
	s.Barrel(2150, 3130, 0)
	s.RoofLight(At(1760, 2620, ceiling, South))
	s.RoofLight(At(1760, 2940, ceiling, South))
	for _, y := range []float64{2560, 2944} {
		s.Torch(At(left, y, 0, East))
		s.Banner(At(left, y+72, 160, East))
	}

	s.Objective("warden_down", "Burst the three boilers in the casting hall. The grenade launcher is by its door")
	south, east, north := s.boiler(At(1800, front, 0, North), 1), s.boiler(At(right, 2880, 0, West), 2), s.boiler(At(1940, back, 0, South), 3)
	s.wave("warden_down", "", foe{"gunner", easy, At(2060, 2700, 0, West)}, foe{"gunner", normal, At(1960, 3040, 0, West)})
	s.wave("boiler1", "cast", foe{"melee", easy, south.Step(-19, 20, 0)}, foe{"melee", normal, south.Step(19, 20, 0)})
	s.wave("boiler2", "cast", foe{"gunner", easy, east.Step(-19, 20, 0)}, foe{"grenadier", normal, east.Step(19, 20, 0)}, foe{"gunner", hard, east.Step(0, -24, 0)})
	s.wave("boiler3", "cast", foe{"hound", easy, north.Step(-19, 20, 0)}, foe{"gunner", easy, north.Step(19, 20, 0)}, foe{"hound", hard, north.Step(0, -24, 0)})
	s.Counter("boilers", 3, "boilers_burst").Text("message", "The furnaces die down.")
	s.Objective("boilers_burst", "Clear the casting hall")
	s.Counter("cast", 3, "casting_done").Flag("no_message")
	s.stock("weapon_grenadelauncher", left+96, middle, 0)
	s.stock("item_rockets", left+40, 2500, 0)
	s.stock("item_bullets", left+40, 2860, 0)
	s.stock("item_health", left+40, 2640, 0)
	s.stock("item_shells", right-40, 2520, 0)

	out := At(1504, back, 0, South)
	s.Doorway(out)
	s.Portcullis(out, "casting_done", "This gate opens once the boilers are burst and the hall is clear.")
	s.Objective("casting_done", "Go north to the well, and open its two sluices: one on the gallery, and one by the parapet")
	s.Room(Span(wellAxis-56, 1560, back+WallDepth, 3328, 0, 144), Passage())
	s.Torch(At(1504, 3328, 0, South))
	s.Torch(At(wellAxis-56, 3264, 0, East))
	s.Banner(At(1300, 3328, 136, South))
	s.stock("item_health", 1340, 3232, 0)
	s.stock("item_armour", 1260, 3232, 0).Flag("not_hard")
}

// mould is a half-cast bell under its hoist, in a bed of embers.
func (s *site) mould(p Place) {
	const ceiling = 304
	s.Detail(p.Put(
		Lathe(8, Plain(paint.Clinker).Topped(Plain(paint.Embers)), Ring{Reach: 104}, Ring{Z: 8, Reach: 100}),
		Beam(Span(-224, 304, -10, 10, ceiling-24, ceiling)), Block(Around(0, 0, 2, 176, ceiling-24), Plain(paint.Bronze)),
	))
	s.Rounded(p.Put(
		Lathe(12, Plain(paint.Clinker), Ring{Z: 8, Reach: 72}, Ring{Z: 56, Reach: 66}),
		Lathe(12, Plain(paint.Bronze), Ring{Z: 56, Reach: 58}, Ring{Z: 84, Reach: 44}, Ring{Z: 140, Reach: 36}, Ring{Z: 166, Reach: 24}, Ring{Z: 176, Reach: 6}),
	))
	for _, corner := range Around(0, 0, 72, 0, 0).Corners(32) {
		s.Glow("light", p.Step(corner.Elem()), 200, emberlight).Number("_deviance", 16)
	}
}

// boiler stands on a furnace against a wall, with a pen beside it. It returns the place in the pen.
func (s *site) boiler(p Place, number int) Place {
	name, bronze := fmt.Sprint("boiler", number), Plain(paint.Bronze)
	firebox := Span(-40, 40, -80, 0, 0, 64)
	s.Detail(p.Put(
		Block(firebox, Fitted(paint.Furnace).Capped(Plain(paint.Embers))), Course(firebox.Grown(4).Between(64, 72), paint.Cornice),
		Lathe(8, bronze, Ring{Z: 160, Reach: 10}, Ring{Z: 304, Reach: 10}).Move(0, -40, 0),
	))
	s.Brushes("func_breakable", p.Put(
		Lathe(8, bronze, Ring{Z: 72, Reach: 24}, Ring{Z: 88, Reach: 36}).Move(0, -40, 0),
		Lathe(8, Fitted(paint.Button).Capped(bronze), Ring{Z: 88, Reach: 36}, Ring{Z: 120, Reach: 36}).Move(0, -40, 0),
		Lathe(8, bronze, Ring{Z: 120, Reach: 36}, Ring{Z: 146, Reach: 28}, Ring{Z: 160, Reach: 10}).Move(0, -40, 0),
	)).Text("target", name).Number("health", 110).Number("dmg", 50).Number("_minlight", 170).Flag("not_deathmatch")
	s.Brushes("trigger_relay").Text("targetname", name).Text("target", "boilers")
	s.Glow("light", p.Step(0, -112, 40), 300, emberlight).Number("_deviance", 16)
	s.Stand("ambient_sound", p.Step(0, -96, 32)).Text("sound", "fire").Text("targetname", name)
	return s.pen(p.Step(144, 0, 0), name)
}
