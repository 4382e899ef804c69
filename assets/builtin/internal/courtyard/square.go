package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// court is how far the open square reaches each way. Nothing stands on it.
const court = 448

// courtyard is the square where players start, and the walls on three of its sides.
func (s *site) courtyard() {
	s.Room(Span(-1152, 576, -480, 576, 0, leads), Lining{Floor: paint.Paving, Walls: paint.Plaster, Open: []Bearing{West, South}})
	s.pavement()
	s.screen()
	s.southWall()
	s.eastFront()
	s.grandStair()

	s.Marker("info_player_start", At(0, -400, 0, North))
	for _, x := range []float64{-96, 96, -192, 192, -288, 288} {
		s.Marker("info_player_coop", At(x, -408, 0, North))
	}
	s.Deathmatch(At(512, -400, 0, West)).Text("base", "red")
	s.Supply("item_bullets", 540, -216, 0)
	s.Supply("item_health", 540, -40, 0)
}

// pavement is let into the floor. It has the map's finest light, for the long shadows.
func (s *site) pavement() {
	const border = 432
	floor := Join(
		Block(Around(0, 0, court, -8, 0), Plain(paint.Paving)),
		EachSide(Block(Span(-border, border-32, 0, 32, -8, 0), Plain(paint.Cotto)), border),
	)
	rosette := Lathe(24, Plain(paint.Skip).Topped(Fitted(paint.Rosette)), Ring{Z: -8, Reach: 168}, Ring{Reach: 168})
	s.Detail(floor, rosette.Move(0, -88, 0)).Number("_lightmap_scale", 3)
}

// screen is the open arcade on the west. The sun throws its arches across the square.
func (s *site) screen() {
	const bays, length, top = 8, 8 * Bay, Spring + Bay/2
	p := At(-court, -court, 0, East)
	Shady(s.Rounded(p.Put(TiledArcade().Between(bays))))
	s.Detail(p.Put(Course(Span(0, length, -4, 32, top, upstairs), paint.Cornice), HipRoof(Span(0, length-8, -10, 38, upstairs, upstairs+20))))
	for _, along := range []float64{2 * Bay, 5 * Bay, 7 * Bay} {
		s.Creeper(p.Step(along, -4, upstairs), 104)
	}
	for _, along := range []float64{Bay, 4 * Bay, 6 * Bay} {
		s.Creeper(p.Step(along, 32, upstairs).Turned(180), 104)
	}
}

// southWall is the curtain wall behind the start, with the shut gate.
func (s *site) southWall() {
	const height, length = 144, 576 + court + 28
	p := At(576, -court, 0, North)
	Shady(s.Detail(p.Put(
		Masonry(Span(0, length, 0, 32, 0, height)), Course(Span(0, length, -4, 32, height, height+12), paint.Cornice),
		Battlement(480, 16).Move(0, 0, height+12), Battlement(length-672, 16).Move(672, 0, height+12),
		Clip(Span(0, length, 0, 32, height, leads)),
	)))
	gate := At(0, -court+8, 0, North)
	s.Detail(gate.Put(
		Masonry(Span(-96, 96, 0, 40, 0, 184)), Course(Span(-100, 100, -4, 40, 184, 200), paint.Cornice),
		HipRoof(Span(-108, 108, -12, 40, 200, 224)), Surround(), Join(Leaf(-1), Leaf(1)).Move(0, -15, 0),
	))
	for _, x := range []float64{-76, 76} {
		s.Torch(gate.Step(x, 0, 0)).Number("wait", 2)
	}
	s.Creeper(At(-360, -court+4, height+12, North), 128)
	s.Creeper(At(400, -court+4, height+12, North), 128)
	for _, x := range []float64{-200, 200} {
		s.Banner(At(x, -court, 140, North))
	}
}

// eastFront is the foundry's wall, which takes the full sun.
func (s *site) eastFront() {
	const length = 576 + court
	p := At(576, 576, 0, West)
	s.Detail(p.Put(
		Block(Span(128, length, -2, 0, upstairs, leads-16), Plain(paint.Ochre)),
		Masonry(Span(128, 648, -4, 0, 0, upstairs-12)), Masonry(Span(760, length, -4, 0, 0, upstairs-12)),
		Course(Span(128, length, -8, 0, upstairs-12, upstairs), paint.Cornice),
		Course(Span(128, length+32, -4, 0, leads-40, leads-16), paint.Frieze),
		Course(Span(0, length+32, -10, 0, leads-16, leads), paint.Cornice),
		Casement().Move(256, -2, 188).Row(7, Bay),
	))
	s.Creeper(p.Step(384, -8, upstairs), 120)
	s.Creeper(p.Step(960, -8, upstairs), 120)
	for _, y := range []float64{-288, 40} {
		s.Rounded(Cypress(190).Move(536, y, 0))
	}
}

// grandStair climbs along the east wall to the balcony.
func (s *site) grandStair() {
	const run = upstairs / Rise * Tread
	p := At(520, court-run, 0, South)
	s.Detail(p.Put(
		Stairs(112, upstairs),
		Slope(Span(-72, -56, 0, run, 0, upstairs+28), 28, Plain(paint.Ashlar).Topped(Plain(paint.Limestone))),
		Pier(12, 48).Move(-64, -12, 0),
		Block(Span(-72, 56, run, run+128, 0, upstairs), Plain(paint.Ashlar).Topped(Plain(paint.Cotto))),
	))
	s.Glow("light_flame", p.Step(-64, -12, 72), 200, Firelight)
}
