package summit

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// The hall is a square that reaches hallReach. The roof over it is flat, and carries the dome.
	hallReach, hallFront, hallBack = 400, 416, 1216
	hallY, roof                    = hallFront + hallReach, 608
)

// observatoryBlock is the building's outside.
func observatoryBlock() Box { return Around(0, hallY, hallReach+WallDepth, high, roof) }

// orreryHall is inside the observatory: a close fight round a machine, under a painted sky.
func (s *site) orreryHall() {
	const unlocked, ceiling = "observatory", roof - 32
	room := Around(0, hallY, hallReach, high, ceiling)
	s.Room(room, Lining{Floor: paint.Cotto, Walls: paint.Plaster, Ceiling: paint.Glaze})
	front, out := At(0, hallFront-WallDepth, high, South), At(0, hallBack, peak, South)
	s.Tunnel(front, WallDepth, 0)
	s.Bars(front, "The gold key is on top of the east tower.").Flag("gold_key").Text("target", unlocked)
	s.Objective(unlocked, "Press the plate behind the orrery, which opens the door to the peak.")
	s.Tunnel(out, WallDepth, 0)
	s.Bars(out, "The plate for these bars is below the gallery.").Text("targetname", peakOpens)
	s.Button(At(0, hallBack-4, high, South), peakOpens).Number("wait", -1)
	s.Objective(peakOpens, "Go up to the gallery, and out on to the peak.")
	for _, y := range []float64{-2 * WideBay, -WideBay, 0} {
		s.SunWindow(At(hallReach, hallY+y, high+200, West))
	}
	for _, x := range []float64{-WideBay, WideBay} {
		s.SunWindow(At(x, hallFront, high+200, North))
	}
	s.orrery(At(0, hallY-32, high, South), At(72-hallReach, hallFront+72, high, South))
	s.BlindArcade(ceiling-high-96, Walls(room)...)
	s.hallGallery()
	for _, side := range []float64{-1, 1} {
		s.Torch(At(side*WideBay/2, hallBack-12, high, South))
		s.Torch(At(side*WideBay/2, hallBack-12, peak+16, South))
		s.Torch(At(side*(hallReach-12), hallY-1.5*WideBay, high+16, North+Bearing(90*side)))
		s.Banner(At(side*WideBay, hallBack-4, ceiling-60, South))
	}
	s.Item(At(-250, hallBack-40, high, South), "item_health", "item_shells", "item_bullets")
	s.Item(At(300, hallFront+48, high, South), "item_health", "item_armour")
	s.Supply("item_health", 150, hallBack-40, peak)
	s.Supply("item_bullets", 190, hallBack-40, peak)
	s.Supply("item_rockets", 230, hallBack-40, peak)

	s.Lurker("warden", At(-170, 930, high, South), unlocked)
	Harder(s.Lurker("warden", At(170, 930, high, South), unlocked))
	s.Lurker("soldier", At(-120, hallBack-88, peak, South), unlocked)
	s.Lurker("soldier", At(120, hallBack-88, peak, South), unlocked)
	s.Lurker("hound", At(200, hallBack-64, high, South), unlocked)
	s.Lurker("brute", At(0, hallFront+100, high, North), peakOpens)
	s.wasp(240, 560, high+240, North, peakOpens)
	Harder(s.wasp(-240, 560, high+240, North, peakOpens))
	Hardest(s.Lurker("hound", At(300, hallBack-64, peak, West), peakOpens))
}

// hallGallery runs along the north wall, with stairs up each side of the hall.
func (s *site) hallGallery() {
	const edge, height, width = hallBack - 128, peak - high, 108
	s.Detail(Gallery(Span(-hallReach, hallReach, edge, hallBack, 0, peak)))
	s.Rounded(Column(14, height-16).Move(-240, edge+16, high).Row(4, WideBay))
	s.Railing(At(width+12-hallReach, edge, peak, South), 2*(hallReach-width-12))
	for _, side := range []float64{-1, 1} {
		s.Detail(At(side*(hallReach-width/2), edge-2*height, high, South).Put(Stairs(width, height), Banister(-side*width/2, -side*(width/2+12), height)))
	}
}

// orrery turns overhead, about a sun. A shot at the sun opens a secret, which is a cage at another place.
func (s *site) orrery(p, secret Place) {
	const name, height = "orrery_sun", 176
	s.dais(p, 20, 180, 8, paint.Astrolabe)
	s.Rounded(p.Put(
		Lathe(8, Band(paint.Frieze).Capped(Plain(paint.Limestone)), Ring{Z: 8, Reach: 48}, Ring{Z: 32, Reach: 48}),
		Lathe(8, bronze(), Ring{Z: 32, Reach: 38}, Ring{Z: 72, Reach: 30}, Ring{Z: 96, Reach: 9}, Ring{Z: height - 24, Reach: 7}),
	))
	s.Brushes("func_button", p.Put(Ball(26, Plain(paint.Sun)).Move(0, 0, height))).Text("target", name).Number("health", 1).Number("wait", -1).Flag("dont_move")
	s.Glow("light", p.Step(0, 0, height), 520, "255 205 130").Number("wait", 0.8)
	for i, planet := range []string{paint.Limestone, paint.Glaze, paint.Plaster} {
		n := float64(i)
		reach, z := 72+60*n, 140-14*n
		s.Brushes("func_rotating", p.Turned(Bearing(90*i)).Put(
			Block(Span(0, reach, -2, 2, z-2, z+2), bronze()), Block(Around(reach, 0, 2, z-2, height-8), bronze()),
			Ball(12+4*n, Plain(planet)).Move(reach, 0, height), Pivot(0, 0, z),
		)).Flag("start_on").Flag("silent").Flag("stop").Number("speed", 30/(1+n)).Number("_minlight", 190)
	}
	s.Stand("ambient_sound", p.Step(0, 0, 96)).Text("sound", "gears")

	s.Rounded(secret.Put(kiosk(44, 88)))
	s.grille(name, "The sun opens this.", secret.Put(cage(36, 88)))
	s.Secret(secret.Box(Around(0, 0, 8, 0, 64)))
	s.Stand("item_invulnerability", secret.Step(0, 0, 2)).Number("amount", 20)
}

// observatory is the outside: two storeys of arches between turrets, a great porch, and the dome with its telescope.
func (s *site) observatory() {
	block := observatoryBlock()
	for _, w := range outsides(block) {
		front := Wall{Place: w.Step(WallDepth, 0, 0), Length: 2 * hallReach}
		if w.Facing == North {
			s.BlindArcade(roof-peak-96, Wall{Place: front.Step(0, 0, peak-high), Length: front.Length})
		} else {
			s.BlindArcade(roof-high-96, front)
			s.Detail(front.Put(Casement().Move(WideBay/2, 0, 230).Row(5, WideBay), Course(Span(0, front.Length, -6, 0, 180, 196), paint.Frieze)))
		}
		if w.Facing == East || w.Facing == West {
			s.Detail(w.Put(Masonry(Span(0, w.Length, -20, 0, mist-high, 0))))
		}
		s.Rounded(w.Put(turret()))
	}
	s.pinnacle(block.Between(0, high-32))
	s.floors = append(s.floors, block)
	s.porch(At(0, block.Min[1]-56, high, South))
	s.dome(At(0, hallY, roof, South))
}

// turret stands at a corner, and rises above the roof.
func turret() Solids {
	const reach, top = 44, roof - high + 96
	pale := Plain(paint.Limestone)
	return Join(
		Lathe(8, Plain(paint.Ashlar), Ring{Z: -256, Reach: reach}, Ring{Z: top - 16, Reach: reach}),
		Lathe(8, Band(paint.Cornice).Capped(pale), Ring{Z: top - 16, Reach: reach + 8}, Ring{Z: top, Reach: reach + 8}),
		smallDome(reach).Move(0, 0, top),
	)
}

// porch is a tall arch about the door.
func (s *site) porch(p Place) {
	const half, depth, spring, top = 144, 56, 288, 288 + 144
	s.Rounded(p.Put(Arch(2*half, depth, paint.TiledArch).Move(0, 0, spring)))
	s.Detail(p.Put(
		Masonry(Span(-half, -half*3/4, 0, depth, 0, spring)).Row(2, half*7/4),
		Course(Span(-half-4, -half*3/4+4, -4, depth, spring-14, spring), paint.Cornice).Row(2, half*7/4),
		Course(Span(-half, half, 0, depth+32, top, top+24), paint.Frieze), Course(Span(-half-8, half+8, -8, depth+32, top+24, top+40), paint.Cornice),
		Battlement(2*half, 12).Move(-half, -4, top+40),
	))
	for _, x := range []float64{-half * 7 / 8, half * 7 / 8} {
		s.Banner(p.Step(x, 0, 250))
		s.beacon(p.Step(x, -36, 0))
	}
	s.Lamp(p.Step(0, 20, spring+half*3/4), 200, 200)
}

// dome has a telescope through its side. Behind its drum, on the roof, is a secret for the carpet.
func (s *site) dome(p Place) {
	const radius, drum = 288, 136
	pale := Plain(paint.Limestone)
	s.Rounded(p.Put(
		Lathe(16, Plain(paint.Ashlar), Ring{Reach: radius - 16}, Ring{Z: drum - 56, Reach: radius - 16}),
		Lathe(16, Band(paint.Frieze).Capped(pale), Ring{Z: drum - 56, Reach: radius - 12}, Ring{Z: drum - 20, Reach: radius - 12}),
		Lathe(16, Band(paint.Cornice).Capped(pale), Ring{Z: drum - 20, Reach: radius}, Ring{Z: drum, Reach: radius}),
	))
	ring := func(z, reach float64) Ring { return Ring{Z: drum + z*radius, Reach: reach * radius} }
	s.Rounded(p.Put(
		Lathe(16, Tiled(paint.Glaze, 192), ring(0, 0.94), ring(0.25, 0.98), ring(0.52, 0.9), ring(0.78, 0.7), ring(0.98, 0.4), ring(1.1, 0)),
		Lathe(4, bronze(), ring(1.05, 0.02), ring(1.17, 0.05), ring(1.4, 0)),
	))
	tube := func(from, to, radius float64) Solids {
		way := Vec{0.62, -0.5, 0.6}
		return Rod(8, way.Mul(from), way.Mul(to), radius, Tiled(paint.Bronze, 96)).Move(0, 0, drum+24)
	}
	s.Rounded(p.Put(tube(230, 320, 56), tube(320, 500, 38), tube(500, 540, 48))).Number("_minlight", 140)

	nook := p.Step(0, radius+56, 0)
	s.Secret(nook.Box(Around(0, 0, 56, 0, 96)))
	s.Item(nook.Step(-36, 0, 0), "item_armour", "item_rockets", "item_cartridges")
}
