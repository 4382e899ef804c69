package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// porch is half the width of the great arch in the middle of the palace's front.
const porch = 112

// palace is the front that players start facing: two storeys of arcades about a great arch.
func (s *site) palace() {
	s.Detail(
		Block(Span(-court, court, court, 576, -8, 0), Plain(paint.Cotto)),
		Gallery(Span(-court, court, court+28, 576, 0, upstairs)),
		Course(Span(-court, 576, 570, 576, leads-16, leads), paint.Cornice),
	)
	s.wing(At(-court, court, 0, South))
	s.wing(At(porch, court, 0, South))
	s.greatArch(At(0, court-16, 0, South))

	s.Doorway(At(0, 576, 0, South))
	s.SwingingDoors(At(0, 576, 0, South))
	s.Doorway(At(0, 576, upstairs, South))
	s.Supply("weapon_shotgun", -280, 528, 0)
	s.Supply("item_shells", -340, 540, 0)
	s.Supply("item_health", 400, 540, 0)
	s.Supply("item_bullets", 280, 540, upstairs)
	s.Deathmatch(At(-280, 528, upstairs, East)).Text("base", "blue")
}

// wing is three bays of the front, under a loggia of twice as many.
func (s *site) wing(p Place) {
	const length, eaves = 3 * Bay, upstairs + 104
	loggia := Arcade{Width: Bay / 2, Spring: 68, Texture: paint.TiledArch, Support: Column}
	s.Rounded(p.Put(TiledArcade().Between(3), loggia.Between(6).Move(0, 4, upstairs)))
	s.Detail(p.Put(
		Course(Span(0, length, -5, 28, upstairs-16, upstairs), paint.Cornice),
		Course(Span(0, length, 0, 22, eaves-8, eaves), paint.Cornice),
		LeanTo(Span(-8, length+8, -14, 128, eaves-4, leads+4)),
		Dado(0, length).Move(0, 128, 0),
		Casement().Move(Bay/2, 128, upstairs+28).Row(2, 2*Bay),
	))
	s.Railing(p.Step(0, 7, upstairs), length)
	for _, along := range []float64{Bay / 2, length - Bay/2} {
		s.Lamp(p.Step(along, 78, upstairs-16), 28, 150)
	}
	s.Lamp(p.Step(length/2, 72, 296), 36, 150)
}

// greatArch rises through both storeys, and the balcony crosses it.
func (s *site) greatArch(p Place) {
	const half, depth, foot, top = 88, 44, 216, 328
	const jamb = porch - half*3/4
	s.Rounded(p.Put(Arch(2*half, depth, paint.TiledArch).Move(0, 0, foot)))
	s.Detail(p.Put(
		Masonry(Span(-porch, jamb-porch, 0, depth, 0, foot)).Row(2, 2*porch-jamb),
		Masonry(Span(-porch, -half, 0, depth, foot, foot+half)).Row(2, porch+half),
		Stone(Span(-porch-3, jamb-porch+3, -3, depth, 0, 20)).Row(2, 2*porch-jamb),
		Course(Span(-porch-3, jamb-porch+3, -3, depth, foot-10, foot), paint.Cornice).Row(2, 2*porch-jamb),
		Course(Span(-porch, porch, 0, 144, foot+half, top), paint.Frieze),
		Course(Span(-porch-6, porch+6, -6, 144, top, top+14), paint.Cornice),
		Battlement(2*porch+4, 12).Move(-porch-2, -4, top+14),
		Gallery(Span(jamb-porch, porch-jamb, 12, depth, 0, upstairs)),
	))
	s.Railing(p.Step(jamb-porch, 14, upstairs), 2*(porch-jamb))
	for _, x := range []float64{jamb/2 - porch, porch - jamb/2} {
		s.Banner(p.Step(x, 0, 192))
		s.Torch(p.Step(x*0.9, 144, 0)).Number("wait", 1.6)
	}
	s.Lamp(p.Step(0, 80, foot+half), 40, 120)
}
