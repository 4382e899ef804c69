package kilns

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The yard's inner edges, and the middle of the great kiln along Y.
const yardWest, yardEast, yardSouth, yardNorth, middle = -480, 480, -336, 448, 56

// yard lies between the store, the firing hall, the south walk and the viaduct.
func (s *site) yard() {
	s.Room(Span(westEdge, yardEast, southEdge, yardNorth, 0, eaves), Lining{Floor: paint.Paving, Walls: paint.Ashlar, Open: []Bearing{West, South}})
	s.Detail(At(yardWest, yardSouth, 0, East).Put(Viaduct(7, 96)))
	s.southWalk()
	s.front(At(yardWest, yardNorth, 0, South), yardEast-yardWest, 96, 352, 608, 864)
	s.front(At(yardEast, yardNorth, 0, West), yardNorth-southEdge, 112, 280, 504, 672)
	for _, y := range []float64{yardSouth + 2*Bay, yardSouth + 5*Bay} {
		s.Torch(At(yardWest, y, 0, East))
	}
	s.Torch(At(yardEast, middle, 8, West))
	s.Torch(At(-136, yardNorth, 8, South))
	s.Torch(At(136, yardNorth, 8, South))
	s.JumpPad(At(-340, middle, 0, South), "deck", At(-190, middle, upper+76, South))

	s.Detail(brickStack(300, -200), brickStack(-300, 300), Crate(330, 250, 0), Crate(334, 292, 0), Crate(332, 270, 40), Crate(-296, -210, 0))
	s.Rounded(Jar(56, paint.Terracotta).Move(-250, -214, 0), Jar(56, paint.Glaze).Move(446, 414, 0), Jar(48, paint.Terracotta).Move(400, 424, 0))
	s.Barrel(236, -230, 0)
	s.Supply("item_health", 440, middle, 0)
	s.Supply("item_shells", 0, 412, 0)
	s.Supply("item_bullets", -528, middle, upper)
	s.Marker("info_player_start", At(-420, -200, 0, 30))
	s.Deathmatch(At(-410, 380, 0, 320))
	s.Deathmatch(At(410, -270, 0, 130))
}

// front dresses a wall that runs right from a place, with windows so far along it.
func (s *site) front(p Place, length float64, windows ...float64) {
	s.Detail(p.Put(
		Course(Span(0, length, -5, 0, upper-14, upper-2), paint.Cornice),
		Course(Span(0, length, -3, 0, eaves-38, eaves-14), paint.Frieze),
		Course(Span(0, length, -10, 0, eaves-14, eaves), paint.Cornice),
	))
	for _, along := range windows {
		s.Detail(p.Put(Casement().Move(along, 0, upper+32)))
	}
}

// brickStack is cover, as high as a crouching player.
func brickStack(x, y float64) Solids {
	return Join(Beam(Span(x-44, x+44, y-24, y+24, 0, 6)), Block(Span(x-40, x+40, y-20, y+20, 6, 48), Plain(paint.Clinker)))
}

// southWalk is a gallery on an arcade, behind the outer wall.
func (s *site) southWalk() {
	const length, depth, top = yardEast - yardWest + 96, 112, upper + 32
	p := At(yardEast, yardSouth, 0, North)
	Shady(s.Detail(p.Put(
		StoneArcade().Between(9).Move(24, 0, 0), Masonry(Span(0, 24, 0, 28, 0, upper-16)).Row(2, length-24),
		Gallery(Span(0, length, -4, depth, 0, upper)),
		Masonry(Span(0, length, depth, depth+32, 0, top)), Stone(Span(0, length, depth-3, depth+32, top, top+6)),
		Clip(Span(0, length, depth, depth+32, top, sky)),
		Rack(paint.Shelves).Move(144, depth-20, 0).Row(3, 3*Bay),
	)))
	for _, along := range []float64{360, 696} {
		s.Torch(p.Step(along, depth, 0))
	}
	s.Torch(p.Step(48, depth, 0))
	s.Railing(p.Step(0, 0, upper), 400)
	s.Railing(p.Step(560, 0, upper), 400)
	s.Detail(p.Put(Newel().Move(400, 4, upper).Row(2, 160), Newel().Move(954, 4, upper)))
	for _, x := range []float64{-240, 240} {
		s.Brazier(At(x, -432, upper, North))
	}
	s.Supply("weapon_shotgun", 0, -392, 0)
	s.Supply("item_health_small", -64, -392, 0)
	s.Supply("item_health_small", 64, -392, 0)
	s.Supply("item_shells", 380, -410, upper)
	s.Supply("spell_push", 0, -410, upper)
	s.Deathmatch(At(-400, -392, upper, East))
}

// bottle is the chimney of a kiln, of a radius at its foot, bound with hoops.
func bottle(sides int, radius float64) Solids {
	ring := func(z, reach float64) Ring { return Ring{Z: z * radius, Reach: reach * radius} }
	hoop := func(z, reach float64) Solids {
		return Lathe(sides, Plain(paint.Bronze), ring(z-0.03, reach+0.02), ring(z+0.03, reach+0.02))
	}
	return Join(
		Lathe(sides, Plain(paint.Clinker), ring(0, 1), ring(1, 1), ring(1.7, 0.82), ring(2.4, 0.48), ring(2.9, 0.33), ring(3.6, 0.29)),
		Lathe(sides, Plain(paint.Limestone).Topped(Plain(paint.Embers)), ring(3.6, 0.29), ring(3.72, 0.36)),
		hoop(1, 1), hoop(1.7, 0.82),
	)
}

// greatKiln is open below, where the quad lies over the embers, and has a deck round its chimney.
func (s *site) greatKiln() {
	const base, deck, radius = 128, 176, 108
	p := At(0, middle, 0, South)
	s.Detail(p.Put(
		Pavilion(base, 48, upper-16, paint.StoneArch), Gallery(Around(0, 0, deck, 0, upper)),
		Block(Around(0, 0, 60, -8, 0), Plain(paint.Embers)),
		EachSide(Join(corbel().Move(-112, 0, 0).Row(2, 224)), base),
		EachSide(Block(Span(-22, 22, -3, 4, upper+16, upper+68), Plain(paint.Clinker).Faced(Fitted(paint.Furnace))), radius),
		bridge(yardSouth-middle+4, -deck), bridge(deck, yardNorth-middle),
	))
	s.Rounded(p.Put(bottle(16, radius).Move(0, 0, upper)))
	s.Glow("light", p.Step(0, 0, 40), 420, firing).Number("_deviance", 24)
	for _, side := range []Bearing{East, North, West, South} {
		s.Glow("light", p.Turned(side).Step(0, -radius-28, upper+40), 170, firing)
	}
	s.Sound("fire", 0, middle, 32)
	s.Supply("item_quad", 0, middle, 0).Number("wait", 90)
	s.Supply("item_armour", 142, middle, upper)
}

// corbel is a timber bracket under the deck.
func corbel() Solids {
	const top = upper - 16
	return Hull(Plain(paint.Timber), Span(-6, 6, -44, 0, 0, 0).Corners(top), Span(-6, 6, -44, 0, 0, 0).Corners(top-8), Span(-6, 6, -4, 0, 0, 0).Corners(top-44))
}

// bridge is planks on two beams, from one Y to another.
func bridge(y0, y1 float64) Solids {
	return Join(Beam(Span(-40, 40, y0, y1, upper-6, upper)), Beam(Span(-46, -36, y0, y1, upper-20, upper+4)).Row(2, 82))
}

// roofs are out of reach. The firing hall's three furnaces have their chimneys here.
func (s *site) roofs() {
	s.Room(Span(westEdge, eastEdge, southEdge, northEdge, eaves, sky), Lining{Floor: paint.Limestone, Walls: paint.Sky, Ceiling: paint.Sky})
	s.Detail(
		HipRoof(Span(yardWest-16, yardEast+32, yardNorth-18, northEdge, eaves, eaves+96)),
		HipRoof(Span(yardEast-18, 760, southEdge, northEdge, eaves, eaves+80)),
		Clip(Span(yardWest-16, eastEdge, yardNorth-18, northEdge, eaves, sky)), Clip(Span(yardEast-18, eastEdge, southEdge, yardNorth, eaves, sky)),
	).Number("_lightmap_scale", 24)
	for _, y := range []float64{-300, -40, 220} {
		s.Rounded(bottle(12, 100).Move(780, y, eaves)).Number("_lightmap_scale", 16)
	}
}
