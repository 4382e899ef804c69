package citadel

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// court is how far the open square reaches each way. Nothing stands on it.
const court = 448

// courtyard is the square where players start, and the walls on three of its sides.
func (s *site) courtyard() {
	s.Room(Span(-1152, 576, -480, 576, 0, leads), Lining{Floor: paint.Paving, Walls: paint.Plaster, Open: []Bearing{west, south}})
	s.pavement()
	s.screen()
	s.southWall()
	s.eastFront()
	s.grandStair()

	s.marker("info_player_start", At(0, -400, 0, north))
	for _, x := range []float64{-96, 96, -192, 192, -288, 288} {
		s.marker("info_player_coop", At(x, -408, 0, north))
	}
	s.deathmatch(At(512, -400, 0, west)).Text("base", "red")
	s.supply("item_bullets", 540, -216, 0)
	s.supply("item_health", 540, -40, 0)
}

// pavement is let into the floor. It has the map's finest light, for the long shadows.
func (s *site) pavement() {
	const border = 432
	floor := Join(
		Block(Around(0, 0, court, -8, 0), Plain(paint.Paving)),
		eachSide(Block(Span(-border, border-32, 0, 32, -8, 0), Plain(paint.Cotto)), border),
	)
	rosette := Lathe(24, Plain(paint.Skip).Topped(Fitted(paint.Rosette)), Ring{Z: -8, Reach: 168}, Ring{Reach: 168})
	s.Detail(floor, rosette.Move(0, -88, 0)).Number("_lightmap_scale", 3)
}

// screen is the open arcade on the west. The sun throws its arches across the square.
func (s *site) screen() {
	const bays, length, top = 8, 8 * bay, spring + bay/2
	p := At(-court, -court, 0, east)
	shady(s.rounded(p.Put(tiledArcade().between(bays))))
	s.Detail(p.Put(course(Span(0, length, -4, 32, top, upstairs), paint.Cornice), hipRoof(Span(0, length-8, -10, 38, upstairs, upstairs+20))))
	for _, along := range []float64{2 * bay, 5 * bay, 7 * bay} {
		s.creeper(p.Step(along, -4, upstairs), 104)
	}
	for _, along := range []float64{bay, 4 * bay, 6 * bay} {
		s.creeper(p.Step(along, 32, upstairs).Turned(180), 104)
	}
}

// southWall is the curtain wall behind the start, with the shut gate.
func (s *site) southWall() {
	const height, length = 144, 576 + court + 28
	p := At(576, -court, 0, north)
	shady(s.Detail(p.Put(
		masonry(Span(0, length, 0, 32, 0, height)), course(Span(0, length, -4, 32, height, height+12), paint.Cornice),
		battlement(480, 16).Move(0, 0, height+12), battlement(length-672, 16).Move(672, 0, height+12),
		clip(Span(0, length, 0, 32, height, leads)),
	)))
	gate := At(0, -court+8, 0, north)
	s.Detail(gate.Put(
		masonry(Span(-96, 96, 0, 40, 0, 184)), course(Span(-100, 100, -4, 40, 184, 200), paint.Cornice),
		hipRoof(Span(-108, 108, -12, 40, 200, 224)), surround(), Join(leaf(-1), leaf(1)).Move(0, -15, 0),
	))
	for _, x := range []float64{-76, 76} {
		s.torch(gate.Step(x, 0, 0)).Number("wait", 2)
	}
	s.creeper(At(-360, -court+4, height+12, north), 128)
	s.creeper(At(400, -court+4, height+12, north), 128)
	for _, x := range []float64{-200, 200} {
		s.banner(At(x, -court, 140, north))
	}
}

// eastFront is the foundry's wall, which takes the full sun.
func (s *site) eastFront() {
	const length = 576 + court
	p := At(576, 576, 0, west)
	s.Detail(p.Put(
		Block(Span(128, length, -2, 0, upstairs, leads-16), Plain(paint.Ochre)),
		masonry(Span(128, 648, -4, 0, 0, upstairs-12)), masonry(Span(760, length, -4, 0, 0, upstairs-12)),
		course(Span(128, length, -8, 0, upstairs-12, upstairs), paint.Cornice),
		course(Span(128, length+32, -4, 0, leads-40, leads-16), paint.Frieze),
		course(Span(0, length+32, -10, 0, leads-16, leads), paint.Cornice),
		casement().Move(256, -2, 188).Row(7, bay),
	))
	s.creeper(p.Step(384, -8, upstairs), 120)
	s.creeper(p.Step(960, -8, upstairs), 120)
	for _, y := range []float64{-288, 40} {
		s.rounded(cypress(190).Move(536, y, 0))
	}
}

// grandStair climbs along the east wall to the balcony.
func (s *site) grandStair() {
	const run = upstairs / rise * tread
	p := At(520, court-run, 0, south)
	s.Detail(p.Put(
		stairs(112, upstairs),
		slope(Span(-72, -56, 0, run, 0, upstairs+28), 28, Plain(paint.Ashlar).Topped(Plain(paint.Limestone))),
		pier(12, 48).Move(-64, -12, 0),
		Block(Span(-72, 56, run, run+128, 0, upstairs), Plain(paint.Ashlar).Topped(Plain(paint.Cotto))),
	))
	s.glow("light_flame", p.Step(-64, -12, 72), 200, firelight)
}
