package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// hall lies behind the palace's front. It has galleries, and the locked door to the guarded wing.
func (s *site) hall() {
	const front, back, wide, nave, ceiling = 608, 1056, 320, 176, 304
	s.Room(Span(-wide, wide, front, back, 0, ceiling), Lining{Floor: paint.Cotto, Walls: paint.Plaster, Ceiling: paint.Joists})
	s.Rounded(At(-nave, front, 0, East).Put(aisle()), At(nave, back, 0, West).Put(aisle()))
	s.Detail(
		Gallery(Span(-wide, 4-nave, front, back, 0, upstairs)), Gallery(Span(nave-4, wide, front, back, 0, upstairs)),
		Gallery(Span(4-nave, nave-4, front, front+96, 0, upstairs)),
		Beam(Span(-wide, wide, front+Bay-8, front+Bay+8, ceiling-20, ceiling)),
		Beam(Span(-wide, wide, back-Bay-8, back-Bay+8, ceiling-20, ceiling)),
		Course(Span(-wide, wide, back-2, back, ceiling-48, ceiling-24), paint.Frieze),
		Dado(-wide, -56).Move(0, back, 0), Dado(56, wide).Move(0, back, 0),
		At(0, front, 0, North).Put(Dado(-wide, -56), Dado(56, wide)),
		At(0, front+96, -7, East).Put(Block(Span(0, 112, -56, 56, 0, 8), Plain(paint.Bronze).Topped(Fitted(paint.Carpet))).Row(3, 112)),
	)
	s.Railing(At(-nave, front+96, upstairs, East), back-front-96)
	s.Railing(At(nave, back, upstairs, West), back-front-96)
	s.Railing(At(nave, front+96, upstairs, North), 2*nave)
	for _, y := range []float64{front + 56, front + 168, front + 280} {
		s.SunWindow(At(-wide, y, upstairs+36, East))
		s.Banner(At(wide, y+56, ceiling-24, West))
	}
	for _, side := range []float64{-1, 1} {
		s.Brazier(At(side*104, back-56, 0, South))
		s.Torch(At(side*100, front, 0, North)).Number("wait", 1.5)
		s.Banner(At(side*112, back, 236, South))
		s.Torch(At(side*wide, 960, 0, North+Bearing(90*side)))
		s.Torch(At(side*248, back, upstairs, South))
	}
	s.Lamp(At(0, front+Bay, ceiling-20, South), 56, 240)
	s.Lamp(At(0, back-Bay, ceiling-20, South), 56, 240)

	s.lockedDoor(At(0, back, 0, South))
	s.Supply("weapon_rifle", -256, 1000, upstairs)
	s.Supply("item_bullets", -288, 944, upstairs)
	s.Supply("item_health", 272, 1000, upstairs)
	s.Supply("item_shells", 280, 1016, 0)
	s.Deathmatch(At(-264, 680, 0, North))
}

// aisle is three wide arches between stubs of wall, so that the middle one faces the side doors.
func aisle() Solids {
	return Join(
		Arcade{Width: 128, Spring: 80, Texture: paint.TiledArch, Support: Column}.Bays(3).Move(32, 0, 0),
		Masonry(Span(0, 48, 0, 32, 0, 80)).Row(2, 400), Masonry(Span(0, 32, 0, 32, 80, 144)).Row(2, 416),
	)
}

// lockedDoor takes the silver key. A deathmatch has only the doorway.
func (s *site) lockedDoor(p Place) {
	s.Doorway(p)
	for _, door := range s.SlidingDoors(p) {
		door.Flag("silver_key").Flag("not_deathmatch").Text("message", "The silver key is in the crypt. Guards wait beyond this door.").Text("target", "unlocked")
	}
	s.Objective("unlocked", "Shoot the three gongs in the proving range, at the end of the passage")
}
