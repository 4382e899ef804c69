package cistern

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// The hall reaches hallSide each way from its causeway, to hallEnd. Its east and west doors are at crossing.
	hallSide, hallEnd, crossing = 560, 1440, 720
	// landing is the height from which it is first seen.
	landing = 64
	// Its arches start at hallSpring.
	hallSpring, hallCeiling = 208, hallSpring + WideBay/2
)

// hall is the cistern itself: a forest of columns in shallow water, with lamps along two causeways.
func (s *site) hall() {
	room := Span(-hallSide, hallSide, 0, hallEnd, bed, hallCeiling)
	s.shallows(room, paint.Plaster)
	s.lockUp(At(-hallSide, 80, 0, East))
	s.BlindArcade(hallSpring-bed, Walls(room)...)
	s.columns()
	s.causeways()
	s.hallLight()
	s.hallFights()

	s.Detail(Crate(-500, 960, bed), Crate(-496, 1004, bed), Crate(-498, 980, bed+40), Crate(500, 420, bed), Crate(176, 1196, bed), Crate(-170, 1040, bed))
	s.Rounded(Rod(8, Vec{280, 230, bed + 12}, Vec{372, 400, bed + 12}, 14, Plain(paint.Limestone)))
	s.Barrel(-130, 1090, bed)
	s.Barrel(500, 464, bed)
	s.Supply("item_health", -300, crossing+24, 0)
	s.Supply("item_bullets", 300, crossing+24, 0)
	s.Item(At(-500, 900, bed, East), "item_shells")
	s.Item(At(484, 60, bed, South), "item_armour")
	s.Sound("drip", 0, crossing, 96)
}

func (s *site) columns() {
	const across, along, depth = 2 * hallSide / WideBay, hallEnd / WideBay, 24
	neck := Ring{Z: hallSpring - 26, Reach: 11}
	column := Join(
		Stone(Around(0, 0, 20, bed, 6)), Lathe(8, Band(paint.Shaft), Ring{Z: 6, Reach: 13}, neck),
		Lathe(4, Plain(paint.Limestone), neck, Ring{Z: hallSpring, Reach: 20}),
	)
	arch := FacetedArch(WideBay, depth, 6, paint.StoneArch).Move(WideBay/2, -depth/2, hallSpring)
	var pieces Solids
	for i := 1.0; i < along; i++ {
		pieces = Join(pieces, At(-hallSide, i*WideBay, 0, South).Put(arch.Row(across, WideBay), column.Move(WideBay, 0, 0).Row(across-1, WideBay)))
	}
	for i := 1.0; i < across; i++ {
		pieces = Join(pieces, At(i*WideBay-hallSide, 0, 0, East).Put(arch.Row(along, WideBay)))
	}
	s.Rounded(pieces)
}

func (s *site) causeways() {
	const half = 56
	walk := func(b Box) Solids { return Block(b, Band(paint.Frieze).Topped(Plain(paint.Paving))) }
	s.Detail(
		walk(Span(-half, half, 256, hallEnd, bed, 0)), walk(Span(-hallSide, -half, crossing-half, crossing+half, bed, 0)),
		walk(Span(half, hallSide, crossing-half, crossing+half, bed, 0)), walk(Span(-hallSide, hallSide, hallEnd-128, hallEnd, bed, 0)),
	).Number("_lightmap_scale", 8)
	s.Detail(quay(Span(-208, 208, 0, 128, bed, landing)), At(0, 256, bed, North).Put(Stairs(2*half, landing-bed).Move(0, -32, 0)))
	s.Railing(At(-208, 120, landing, South), 208-half)
	s.Railing(At(half, 120, landing, South), 208-half)
	s.Detail(Newel().Move(-half-4, 122, landing).Row(2, 2*half+8), Newel().Move(-204, 122, landing).Row(2, 408))
}

// hallLight is warm where the way leads, and cool everywhere else.
func (s *site) hallLight() {
	cell := func(x, y float64) Vec { return Vec{x * WideBay, (y + 0.5) * WideBay, hallCeiling} }
	openings := []Vec{cell(-2, 2), cell(1, 3), cell(-1, 5), cell(2, 6), cell(-3, 7), cell(2, 1)}
	for _, at := range openings {
		s.oculus(at)
	}
	s.moonbeams(bed, 112, openings...)
	for _, at := range []Vec{cell(0, 2), cell(0, 4), cell(0, 6), cell(-2, 4), cell(2, 4)} {
		s.lamp(Place{Origin: at}, 168, 380)
	}
	for _, side := range []float64{-1, 1} {
		s.torch(At(side*WideBay/2, 12, landing+16, North))
		s.torch(At(12-hallSide, crossing+side*WideBay/2, 16, East))
		s.brazier(At(side*104, hallEnd-48, 0, South))
		s.Banner(At(side*WideBay, hallEnd-4, 216, South))
	}
	s.Glow("light", At(hallSide-64, crossing, 72, West), 280, "200 215 255")
	s.cascade(At(hallSide, 1040, 168, West), 32, 176)
	s.cascade(At(-hallSide, 400, 168, East), 32, 176)
	s.Sound("water", hallSide-64, 1040, 16)
}

// hallFights are three: on arriving, and on coming back from each loop.
func (s *site) hallFights() {
	s.Monster("hound", At(-320, 560, bed, South))
	s.Monster("hound", At(320, 880, bed, West))
	Harder(s.Monster("hound", At(-160, 1200, bed, South)))
	s.Monster("soldier", At(160, 1260, bed, South))
	s.Monster("soldier", At(-440, 1040, bed, East))
	Hardest(s.Monster("soldier", At(460, 560, bed, West)))

	s.Lurker("warden", At(480, crossing, 0, West), storeOpens)
	s.Lurker("soldier", At(320, 1040, bed, West), storeOpens)
	s.Lurker("soldier", At(160, 560, bed, North), storeOpens)
	Harder(s.Lurker("hound", At(-320, 240, bed, North), storeOpens))
	Hardest(s.Lurker("hound", At(320, 560, bed, North), storeOpens))

	s.Lurker("warden", At(0, 1360, 0, East), spellsLearnt)
	Harder(s.Lurker("warden", At(-160, 1360, 0, East), spellsLearnt))
	s.Lurker("hound", At(0, 560, 0, North), spellsLearnt)
	s.Lurker("hound", At(-320, 880, bed, North), spellsLearnt)
	Hardest(s.Lurker("soldier", At(-320, 1200, bed, East), spellsLearnt)).Text("variant", "grenadier")
}

// lockUp is a secret behind a gate, which a wheel in the next bay lifts.
func (s *site) lockUp(p Place) {
	const gate = "lock_up"
	s.hoard(p, "weapon_grenadelauncher", "item_rockets")
	s.Brushes("momentary_door", p.Put(sluiceGate())).Text("targetname", gate).Number("angle", -1).Number("lip", 4).Number("_minlight", 90)
	s.handWheel(p.Step(WideBay, -4, bed), gate)
}
