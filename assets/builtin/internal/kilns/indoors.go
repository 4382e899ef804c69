package kilns

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The store and the loft over it share these walls, and have a door at each end of their aisle.
const rangeWest, rangeEast, rangeSouth, aisle = yardWest + WallDepth, yardEast, yardNorth + WallDepth, 608

// store is low and close, among piers and racks.
func (s *site) store() {
	const height = upper - 16
	s.Room(Span(rangeWest, rangeEast, rangeSouth, northEdge, 0, height), Lining{Floor: paint.Cotto, Walls: paint.Ashlar, Ceiling: paint.Joists})
	for _, x := range []float64{-256, 256} {
		s.Archway(At(x, yardNorth, 0, South), 128, height, paint.StoneArch)
		s.Torch(At(x, northEdge, 0, South))
	}
	s.Archway(At(yardWest, aisle, 0, West), 128, height, paint.StoneArch)
	s.Archway(At(rangeEast, aisle, 0, West), 128, height, paint.StoneArch)
	for _, x := range []float64{-112, 140} {
		s.Detail(At(x, rangeSouth, 0, East).Put(Arcade{Width: 128, Spring: 80, Texture: paint.StoneArch, Support: Pier}.Between(2)))
	}
	s.Detail(Rack(paint.Shelves).Move(-100, northEdge-20, 0).Row(2, 104), Rack(paint.Shelves).Move(-432, northEdge-20, 0).Row(2, 776))
	s.Rounded(Jar(60, paint.Terracotta).Move(-412, 512, 0), Jar(60, paint.Glaze).Move(444, 512, 0))
	s.Lamp(At(0, aisle, height, South), 28, 420)
	s.Supply("weapon_grenadelauncher", 0, aisle, 0)
	s.Supply("item_rockets", 0, 512, 0)
	s.Supply("item_health", -200, 704, 0)
	s.Deathmatch(At(200, 690, 0, South))
}

// loft has a hatch into the store, and doors on to the bridge and out over the yard.
func (s *site) loft() {
	s.Room(Span(rangeWest, rangeEast, rangeSouth, northEdge, upper, ceiling), Lining{Floor: paint.Cotto, Walls: paint.Plaster, Ceiling: paint.Joists})
	s.Room(Around(-288, aisle+64, 48, upper-16, upper), Lining{Walls: paint.Timber})
	s.Archway(At(0, yardNorth, upper, South), 128, 120, paint.StoneArch)
	for _, x := range []float64{-256, 256} {
		s.Archway(At(x, yardNorth, upper, South), 112, 112, paint.StoneArch)
	}
	s.Doorway(At(yardWest, aisle, upper, West))
	s.Doorway(At(rangeEast, aisle, upper, West))
	for _, x := range []float64{-368, -128, 128, 368} {
		s.Detail(At(x, aisle, upper, East).Put(truss()))
	}
	s.Detail(
		Rack(paint.Shelves).Move(-48, aisle+16, upper), Rack(paint.Shelves).Move(144, northEdge-20, upper).Row(2, 104),
		Dado(rangeWest, 128).Move(0, northEdge, upper), Crate(440, 704, upper), Crate(-416, 508, upper),
	)
	for _, x := range []float64{-248, 0, 248} {
		s.Lamp(At(x, aisle-24, ceiling, South), 44, 380)
	}
	s.Supply("weapon_rifle", 0, 696, upper)
	s.Supply("item_cartridges", 250, 680, upper)
	s.Supply("item_health_small", -180, 520, upper)
	s.Supply("item_health_small", 180, 520, upper)
	s.Deathmatch(At(-180, 690, upper, 300))
}

// truss is a tie beam on braced posts, across the loft.
func truss() Solids {
	const half, top = (northEdge - rangeSouth) / 2, ceiling - upper
	brace := func(side float64) Solids {
		return Prism(Plain(paint.Timber), -4, 4, [2]float64{side * half, top - 64}, [2]float64{side * half, top - 52},
			[2]float64{side * (half - 52), top - 12}, [2]float64{side * (half - 40), top - 12})
	}
	return Join(Beam(Span(-half, half, -6, 6, top-14, top)), Beam(Span(-half, 8-half, -6, 6, 0, top-14)).Row(2, 2*half-8), brace(-1), brace(1))
}

// firingHall rises through both loops, which its stairs and its lift join. The rocket launcher lies before the furnaces.
func (s *site) firingHall() {
	const west, south, catwalk = yardEast + WallDepth, -448, 96
	s.Room(Span(west, eastEdge, south, northEdge, 0, ceiling), Lining{Floor: paint.Paving, Walls: paint.Ashlar, Ceiling: paint.Joists})
	for _, y := range []float64{-168, 280} {
		s.Archway(At(yardEast, y, 0, West), 160, upper-16, paint.StoneArch)
	}
	s.Doorway(At(yardEast, -392, upper, West))
	s.Detail(
		Gallery(Span(west, eastEdge, south, yardSouth, 0, upper)), Gallery(Span(west, eastEdge, rangeSouth, northEdge, 0, upper)),
		Gallery(Span(west, west+catwalk, yardSouth, rangeSouth, 0, upper)),
		At(west+catwalk-8, -312, 0, East).Put(Beam(Span(-7, 7, -7, 7, 0, upper-16)).Row(4, 256)),
		At(west, -280, ceiling-20, East).Put(Beam(Span(-8, 8, west-eastEdge, 0, 0, 20)).Row(5, 224)),
		At(eastEdge-56, rangeSouth-320, 0, South).Put(Stairs(112, upper), Banister(-68, -56, upper)),
		Rack(paint.Shelves).Move(600, northEdge-20, 0).Row(2, 104), Rack(paint.Shelves).Move(640, south, 0),
		Rack(paint.Shelves).Move(640, northEdge-20, upper), Crate(864, 704, upper), Crate(860, 520, 0),
	)
	s.Detail(
		At(eastEdge, northEdge, upper, West).Put(clerestory(northEdge-south), Casement().Move(116, -2, 40).Row(4, 140)),
		At(west, -336, upper, East).Put(clerestory(888), Casement().Move(168, -2, 40).Row(3, 224)),
		At(west, northEdge, upper, South).Put(clerestory(eastEdge-west)), At(eastEdge, south, upper, North).Put(clerestory(eastEdge-west)),
	)
	s.Railing(At(west+catwalk, rangeSouth, upper, South), 164)
	s.Detail(Newel().Move(west+catwalk, rangeSouth+4, upper))
	s.Lift(Span(eastEdge-100, eastEdge-4, yardSouth+2, yardSouth+98, 0, upper))
	for _, y := range []float64{-168, -48, 72} {
		s.furnace(At(eastEdge-64, y, 0, West))
	}
	for _, y := range []float64{-280, 168, 392} {
		s.Lamp(At(688, y, ceiling-20, South), 56, 420)
	}
	s.Torch(At(800, northEdge, upper, South))
	s.Torch(At(eastEdge, 620, 0, West))
	s.Torch(At(580, south, 0, North))
	s.Torch(At(700, south, upper, North))
	s.Sound("fire", 800, -48, 48)
	s.Barrel(860, 700, 0)
	s.Supply("weapon_rocketlauncher", 716, -48, 0)
	s.Supply("item_rockets", 560, middle, upper)
	s.Supply("item_health", 850, -410, 0)
	s.Supply("item_bullets", 700, 600, 0)
	s.Deathmatch(At(740, 620, upper, West))
	s.Deathmatch(At(700, -380, 0, North))
	s.Deathmatch(At(740, -392, upper, West))
}

// clerestory is plaster under a frieze, on the wall that runs right from the origin.
func clerestory(length float64) Solids {
	const height = ceiling - upper
	return Join(Block(Span(0, length, -2, 0, 0, height-24), Plain(paint.Plaster)), Course(Span(0, length, -3, 0, height-24, height), paint.Frieze))
}

// furnace is a mouth of fire under a hood, with a grating before it.
func (s *site) furnace(p Place) {
	const half, mouth = 56, 112
	body := Span(-half, half, 0, 64, 0, mouth)
	s.Detail(p.Put(
		Block(body, Plain(paint.Clinker).Faced(Fitted(paint.Furnace))), Course(body.Grown(4).Between(mouth, mouth+12), paint.Cornice),
		Hull(Plain(paint.Clinker), body.Corners(mouth+12), Span(-24, 24, 40, 64, 0, 0).Corners(232)), Block(Span(-24, 24, 40, 64, 232, ceiling), Plain(paint.Clinker)),
		Block(Span(-40, 40, -40, 0, -8, 0), Plain(paint.Embers)),
	))
	s.Glow("light", p.Step(0, -36, 44), 330, firing).Number("_deviance", 16)
}
