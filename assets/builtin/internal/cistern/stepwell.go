package cistern

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// The stepwell reaches stepwellReach from its middle, and falls by three tiers.
	stepwellX, stepwellY, stepwellReach = -2080, 1840, 560
	tier, stepwellFloor                 = 64, -3 * tier

	drained, keyTaken = "drained", "key_taken"
)

// stepwell is full of water, with the silver key at the bottom. Its sluice is on the far rim, and drains it.
func (s *site) stepwell() {
	middle := At(stepwellX, stepwellY, 0, South)
	room := middle.Box(Around(0, 0, stepwellReach, stepwellFloor, 288))
	s.Room(room, Lining{Floor: paint.Pebbles, Walls: paint.Plaster})
	s.underStars(room)
	s.Detail(middle.Put(tiers())).Number("_lightmap_scale", 14)
	s.Brushes("func_water", Block(middle.Box(Around(0, 0, 440, stepwellFloor, -20)), Plain(paint.DarkWater))).
		Text("targetname", drained).Number("angle", -2).Number("wait", -1).Number("speed", 22).Flag("silent")
	s.keyHouse(middle.Step(0, 0, stepwellFloor))
	s.sluice(middle.Step(0, stepwellReach, 0), drained)
	s.Objective(drained, "Take the silver key from the floor of the stepwell.")

	out := At(stepwellX+stepwellReach, stepwellY, 0, West)
	s.Tunnel(out, 160, 0)
	s.Bars(out, "These bars open for whoever lifts the key.").Text("targetname", keyTaken)
	s.torch(out.Step(-WideBay/2, -12, 16))
	s.torch(out.Step(WideBay/2, -12, 16))
	s.stepwellFight(middle)
	s.BlindArcade(192, Walls(room.Between(0, 288))...)
	for _, w := range Walls(room.Between(0, 288)) {
		s.brazier(w.Step(44, -44, 0))
		s.Creeper(w.Step(1.5*WideBay, -18, 288), 160)
		s.Creeper(w.Step(5*WideBay, -18, 288), 128)
		s.Detail(w.Put(Casement().Move(2.5*WideBay, 0, 128).Row(2, 2*WideBay)))
	}
	s.Item(middle.Step(-500, -300, 0).Turned(90), "item_shells", "item_health")
	s.Item(middle.Step(220, 516, 0), "item_bullets", "item_health")
	s.Item(middle.Step(-130, 110, stepwellFloor), "item_shells", "item_armour")
}

// tiers are the ledges about the origin, with double flights of steps between them.
func tiers() (all Solids) {
	flights := Join(
		At(-160, -28, 0, West).Put(Stairs(56, tier)), At(160, -28, 0, East).Put(Stairs(56, tier)),
		Block(Span(-32, 32, -56, 0, 0, tier), Plain(paint.Zellige).Topped(Plain(paint.Limestone))),
	)
	outer := float64(stepwellReach)
	for i, reach := range []float64{432, 328, 224} {
		top, steps := -float64(i)*tier, flights.Move([...]float64{-200, 96, 0}[i], 0, 0)
		ledge := Join(
			Masonry(Span(-reach, outer, 0, outer-reach, stepwellFloor, top-20)),
			Block(Span(-reach, outer, 0, outer-reach, top-20, top), Band(paint.Frieze).Capped(Plain(paint.Paving))),
		)
		all, outer = Join(all, EachSide(Join(ledge, steps.Move(0, 0, top-tier)), -reach)), reach
	}
	return all
}

// keyHouse is a domed cage, of which only the dome stands out of the water.
func (s *site) keyHouse(p Place) {
	const reach, height = 64, 176
	s.Rounded(p.Put(
		Pavilion(reach, 8, height, paint.TiledArch), Course(Around(0, 0, reach+8, height, height+16), paint.Cornice),
		Cupola(12, reach-4).Move(0, 0, height+16),
	))
	s.Brushes("func_door", p.Put(EachSide(Sheet(Span(-44, 44, 2, 6, 0, height), Plain(paint.Grille)), reach))).
		Text("targetname", drained).Text("message", "The cage sinks when the sluice is open.").
		Number("angle", -2).Number("wait", -1).Number("lip", -1).Number("speed", 24).Number("_minlight", 120)
	s.lamp(p.Step(0, 0, height), 88, 520)
	s.Stand("item_key_silver", p.Step(0, 0, 2)).Text("target", keyTaken)
	s.Objective(keyTaken, "Go back through the store, and unlock the east gate of the hall of columns.")
}

// stepwellFight is fought round the rim. Then the key lets hounds out on to the heights, while players are at the bottom.
func (s *site) stepwellFight(middle Place) {
	s.Detail(middle.Put(Crate(-480, 60, 0), Crate(470, -250, 0), Crate(250, 470, 0), Crate(-250, 464, 0), Crate(140, -470, 0), Crate(-150, -464, 0)))
	s.Stand("misc_explobox", middle.Step(-300, 520, 2))
	s.Monster("soldier", middle.Step(-240, 510, 0))
	s.Monster("soldier", middle.Step(500, 200, 0).Turned(-90))
	Harder(s.Monster("soldier", middle.Step(-500, 160, 0)))
	Hardest(s.Monster("soldier", middle.Step(320, 500, 0))).Text("variant", "grenadier")
	s.Monster("warden", middle.Step(0, 490, 0)).Flag("ambush")

	s.kennel("hound", middle.Step(-stepwellReach, -WideBay, 0).Turned(90), keyTaken)
	s.kennel("hound", middle.Step(-stepwellReach, WideBay, 0).Turned(90), keyTaken)
	s.kennel("hound", middle.Step(2*WideBay, -stepwellReach, 0).Turned(180), keyTaken)
	Harder(s.kennel("hound", middle.Step(stepwellReach, 2*WideBay, 0).Turned(-90), keyTaken))
	s.Lurker("soldier", middle.Step(stepwellReach+64, 0, 0).Turned(-90), keyTaken)
}
