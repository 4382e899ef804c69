package kilns

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// clayCourt lies west of the viaduct, open to the sunset: a pond, stairs to the south walk, and a terrace on a shed.
func (s *site) clayCourt() {
	const viaduct = yardWest - 96
	s.Room(Span(westEdge, yardWest, yardNorth, northEdge, 0, eaves), Lining{Floor: paint.Paving, Walls: paint.Ashlar, Open: []Bearing{West}})
	s.Parapet(At(westEdge+16, southEdge, 0, East), northEdge-southEdge, sky)
	s.Parapet(At(viaduct, southEdge+16, 0, North), viaduct-westEdge-16, sky)
	s.Detail(At(viaduct-320, -400, 0, West).Put(Stairs(128, upper), Banister(-76, -64, upper)))
	s.pond(Span(-904, -696, -96, 240, -16, 0))
	s.shed(At(westEdge+96, yardNorth, 0, South))
	s.perch(At(westEdge+80, northEdge-80, 0, South))

	s.Rounded(
		Cypress(210).Move(-972, -200, 0), Cypress(250).Move(-972, 330, 0),
		Jar(64, paint.Terracotta).Move(-700, -290, 0), Jar(52, paint.Terracotta).Move(-654, -298, 0),
	)
	s.Detail(brickStack(-800, -190))
	s.Creeper(At(viaduct-4, 0, upper, West), 104)
	s.Creeper(At(viaduct-4, 336, upper, West), 104)
	s.Supply("item_bullets", -968, 64, 0)
	s.Supply("item_health", -960, -420, 0)
	s.Deathmatch(At(-950, -100, 0, East))
}

// pond is where clay settles. The mega health is on its island, in sight of the perch.
func (s *site) pond(b Box) {
	s.Room(b, Lining{Floor: paint.Zellige, Walls: paint.Limestone})
	s.Detail(Block(b.Between(b.Min[2], -5), Plain(paint.Water)))
	rim, heart := b.Grown(16), b.Centre()
	s.Detail(
		Stone(Span(rim.Min[0], b.Min[0], rim.Min[1], rim.Max[1], -8, 0)).Row(2, rim.Max[0]-b.Min[0]),
		Stone(Span(b.Min[0], b.Max[0], rim.Min[1], b.Min[1], -8, 0)), Stone(Span(b.Min[0], b.Max[0], b.Max[1], rim.Max[1], -8, 0)),
		Lathe(12, Plain(paint.Limestone).Topped(Fitted(paint.Rosette)), Ring{Z: b.Min[2], Reach: 44}, Ring{Reach: 44}).Move(heart[0], heart[1], 0),
	)
	s.Supply("item_health_mega", heart[0], heart[1], 0)
	s.Sound("water", heart[0], heart[1], 8)
}

// shed is four bays under the terrace, which joins the viaduct to the loft.
func (s *site) shed(p Place) {
	const length, depth = 4 * Bay, northEdge - yardNorth
	s.Detail(p.Put(
		StoneArcade().Between(4), Masonry(Span(-96, 0, 0, 28, 0, upper-16)), Gallery(Span(-96, length, -4, depth, 0, upper)),
		Rack(paint.Shelves).Move(112, depth-20, 0).Row(3, 104), Newel().Move(200, 4, upper),
		Course(Span(64, length, depth-10, depth, eaves-14, eaves), paint.Cornice),
		Casement().Move(160, depth, upper+40).Row(3, Bay),
	))
	s.Railing(p.Step(-80, 0, upper), 280)
	s.Railing(p.Step(-72, 8, upper).Turned(90), 120)
	s.Lamp(p.Step(length/2, depth/2, upper-16), 24, 330)
	s.Torch(p.Step(length, 64, upper).Turned(-90))
	s.Stand("weapon_shotgun", p.Step(length/2, depth/2, 2)).Flag("respawns")
	s.Stand("item_shells", p.Step(-40, 80, 2)).Flag("respawns")
	s.Stand("item_health", p.Step(-30, 60, upper+2)).Flag("respawns")
	s.Deathmatch(p.Step(120, 70, upper).Turned(90))
}

// perch is a tower with the marksman rifle and no cover. Only a jump pad reaches it.
func (s *site) perch(p Place) {
	const reach, height = 80, 288
	s.Detail(p.Put(
		Masonry(Around(0, 0, reach, 0, height-36)), Course(Span(-reach, reach+2, -reach-2, reach, height-36, height-14), paint.Frieze),
		Block(Span(-reach, reach+6, -reach-6, reach, height-14, height), Band(paint.Cornice).Capped(Plain(paint.Cotto))),
		Masonry(Span(-reach, reach, reach-12, reach, height, height+32)), Masonry(Span(-reach, 16-reach, -reach, reach-12, height, height+32)),
	))
	s.Brazier(p.Step(-48, 52, height))
	s.JumpPad(p.Step(256, -16, upper), "perch", p.Step(104, -16, height+84))
	s.Stand("weapon_marksman", p.Step(8, -16, height+2)).Flag("respawns")
}
