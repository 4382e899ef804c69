package citadel

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// hall lies behind the palace's front. It has galleries, and the locked door to the guarded wing.
func (s *site) hall() {
	const front, back, wide, nave, ceiling = 608, 1056, 320, 176, 304
	s.Room(Span(-wide, wide, front, back, 0, ceiling), Lining{Floor: paint.Cotto, Walls: paint.Plaster, Ceiling: paint.Joists})
	s.rounded(At(-nave, front, 0, east).Put(aisle()), At(nave, back, 0, west).Put(aisle()))
	s.Detail(
		gallery(Span(-wide, 4-nave, front, back, 0, upstairs)), gallery(Span(nave-4, wide, front, back, 0, upstairs)),
		gallery(Span(4-nave, nave-4, front, front+96, 0, upstairs)),
		beam(Span(-wide, wide, front+bay-8, front+bay+8, ceiling-20, ceiling)),
		beam(Span(-wide, wide, back-bay-8, back-bay+8, ceiling-20, ceiling)),
		course(Span(-wide, wide, back-2, back, ceiling-48, ceiling-24), paint.Frieze),
		dado(-wide, -56).Move(0, back, 0), dado(56, wide).Move(0, back, 0),
		At(0, front, 0, north).Put(dado(-wide, -56), dado(56, wide)),
		At(0, front+96, -7, east).Put(Block(Span(0, 112, -56, 56, 0, 8), Plain(paint.Bronze).Topped(Fitted(paint.Carpet))).Row(3, 112)),
	)
	s.railing(At(-nave, front+96, upstairs, east), back-front-96)
	s.railing(At(nave, back, upstairs, west), back-front-96)
	s.railing(At(nave, front+96, upstairs, north), 2*nave)
	for _, y := range []float64{front + 56, front + 168, front + 280} {
		s.sunWindow(At(-wide, y, upstairs+36, east))
		s.banner(At(wide, y+56, ceiling-24, west))
	}
	for _, side := range []float64{-1, 1} {
		s.brazier(At(side*104, back-56, 0, south))
		s.torch(At(side*100, front, 0, north)).Number("wait", 1.5)
		s.banner(At(side*112, back, 236, south))
		s.torch(At(side*wide, 960, 0, north+Bearing(90*side)))
		s.torch(At(side*248, back, upstairs, south))
	}
	s.lamp(At(0, front+bay, ceiling-20, south), 56, 240)
	s.lamp(At(0, back-bay, ceiling-20, south), 56, 240)

	s.lockedDoor(At(0, back, 0, south))
	s.supply("weapon_rifle", -256, 1000, upstairs)
	s.supply("item_bullets", -288, 944, upstairs)
	s.supply("item_health", 272, 1000, upstairs)
	s.supply("item_shells", 280, 1016, 0)
	s.deathmatch(At(-264, 680, 0, north))
}

// aisle is three wide arches between stubs of wall, so that the middle one faces the side doors.
func aisle() Solids {
	return Join(
		arcade{128, 80, paint.TiledArch, column}.bays(3).Move(32, 0, 0),
		masonry(Span(0, 48, 0, 32, 0, 80)).Row(2, 400), masonry(Span(0, 32, 0, 32, 80, 144)).Row(2, 416),
	)
}

// lockedDoor takes the silver key. A deathmatch has only the doorway.
func (s *site) lockedDoor(p Place) {
	s.doorway(p)
	for _, door := range s.slidingDoors(p) {
		door.Flag("silver_key").Flag("not_deathmatch").Text("message", "The silver key is in the crypt. Guards wait beyond this door.")
	}
}
