package cistern

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// wellhead is the court where players start, sunk in the hillside and open to the moon.
func (s *site) wellhead() {
	const floor = 160
	court := Span(-240, 240, -992, -352, floor, floor+224)
	s.Room(court, Lining{Floor: paint.Paving, Walls: paint.Plaster})
	s.underStars(court)
	s.Detail(Block(court.Between(floor-8, floor), Plain(paint.Paving))).Number("_lightmap_scale", 6)
	door := At(0, -352, floor, South)
	s.Tunnel(door, 352, landing-floor)
	s.lamp(At(0, -176, floor+68, South), 20, 260)
	gate := At(0, -992, floor, North)
	s.recess(gate, 16)
	s.Detail(gate.Put(Leaf(-1), Leaf(1)).Move(0, 4, 0))
	s.BlindArcade(128, Walls(court)...)

	for _, side := range []float64{-1, 1} {
		s.brazier(door.Step(side*96, -56, 0))
		s.Banner(door.Step(side*WideBay, -4, 180))
		s.Rounded(Cypress(200+20*side).Move(side*184, -936, floor), Cypress(170-15*side).Move(side*184, -560, floor))
		s.Creeper(At(side*222, -720+side*96, floor+224, North+Bearing(90*side)), 128)
	}
	s.torch(gate.Step(WideBay/2, -12, 0))
	s.basin(At(0, -640, floor, South))
	s.Starts(At(0, -860, floor, North))
	s.Item(At(-176, -760, floor, East), "weapon_shotgun", "item_shells")
	s.Supply("item_bullets", 176, -760, floor)
	s.Supply("item_health", 176, -716, floor)
}

// basin is a low fountain.
func (s *site) basin(p Place) {
	pale := Plain(paint.Limestone)
	s.Detail(p.Put(Lathe(8, Band(paint.Frieze).Capped(pale), Ring{Reach: 60}, Ring{Z: 20, Reach: 60})))
	s.Detail(p.Put(Lathe(8, pale.Topped(Plain(paint.Glaze)), Ring{Z: 20, Reach: 50}, Ring{Z: 21, Reach: 50})))
	s.Rounded(p.Put(Lathe(8, pale, Ring{Z: 20, Reach: 9}, Ring{Z: 30, Reach: 5}, Ring{Z: 38, Reach: 20})))
	s.Stand("ambient_sound", p.Step(0, 0, 48)).Text("sound", "fountain")
}
