package summit

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// forecourt is before the observatory, between two bridges.
func (s *site) forecourt() {
	const side, front, approached = 432, -320, "forecourt"
	block := observatoryBlock()
	s.terrace(plot(-side, side, front, block.Min[1], high), Around(-side, 0, walk, 0, 0), Around(side, 0, walk, 0, 0), block.Grown(16))
	s.dais(At(0, 0, high, South), 20, 176, 2, paint.Astrolabe)
	for _, x := range []float64{-1, 1} {
		s.armillary(At(x*248, -160, high, South))
		s.armillary(At(x*248, 160, high, South))
		s.pine(x*368, -256, high, 180)
		s.Detail(mast(176).Move(x*400, 96, high), mast(176).Move(x*400, -96, high))
		s.bunting(At(x*400, -96, high+172, East), 192)
	}
	s.Barrel(-220, 330, high)
	s.Barrel(330, 300, high)
	s.Item(At(-54, front+48, high, South), "item_health", "item_shells", "item_rockets", "item_health")
	s.Supply("item_bullets", -380, 320, high)

	s.Trip(Span(-820, -780, -1200, 1200, mist, 1400), approached)
	s.Lurker("brute", At(120, 0, high, West), approached)
	s.Lurker("soldier", At(-200, 220, high, West), approached)
	s.Lurker("soldier", At(-190, -220, high, West), approached)
	Harder(s.Lurker("warden", At(-340, 0, high, West), approached))
	s.wasp(-560, 300, 380, West, approached)
	Hardest(s.wasp(-520, -340, 400, West, approached))

	s.Lurker("soldier", At(360, 220, high, East), keyTaken)
	Harder(s.Lurker("soldier", At(360, -180, high, East), keyTaken))
	s.Lurker("warden", At(0, 250, high, East), keyTaken)
	s.Lurker("hound", At(120, -120, high, East), keyTaken)
}

// keyTower tests the carpet, which goes straight to its top through the wasps. On foot there is a bridge, a brute and a lift.
func (s *site) keyTower() {
	const left, right, side, x, reach, top = 1200, 1840, 288, 1680, 96, high + 384
	s.bridge(At(432, 0, high, South), 4)
	s.terrace(plot(left, right, -side, side, high), Around(left, 0, walk, 0, 0))
	foot, head := At(x, 0, high, South), At(x, 0, top, South)
	s.Detail(foot.Put(
		Masonry(Around(0, 0, reach, 0, 112)), Course(Around(0, 0, reach+4, 112, 128), paint.Frieze), Block(Around(0, 0, reach, 128, top-high-16), Plain(paint.Plaster)),
		EachSide(Join(Casement().Move(-40, 0, 168).Row(2, 80), Casement().Move(0, 0, 272), Masonry(Span(reach-20, reach+2, -2, 20, 128, top-high-16))), reach),
	))
	s.Detail(head.Put(Block(Around(0, 0, reach+8, -16, 0), Band(paint.Cornice).Capped(Plain(paint.Paving))))).Number("_lightmap_scale", 8)
	s.Rounded(head.Put(Pavilion(reach, 12, 168, paint.TiledArch), Course(Around(0, 0, reach+10, 168, 184), paint.Cornice), Cupola(12, reach-8).Move(0, 0, 184)))
	s.Lift(Around(x-reach-58, 0, 48, high, top))
	s.beacon(At(x-reach-24, -76, high, South))
	s.beacon(At(x-reach-24, 76, high, South))
	s.Lamp(head.Step(0, 0, 168), 56, 320)
	s.Stand("item_key_gold", head.Step(0, 0, 2)).Text("target", keyTaken)
	s.Objective(keyTaken, "Unlock the observatory, under the great dome.")
	s.Item(head.Step(44, -18, 0).Turned(90), "item_health", "item_cartridges")

	s.pine(1776, 224, high, 210)
	s.pine(1264, -224, high, 160)
	s.armillary(At(1380, 140, high, South))
	s.armillary(At(1420, -130, high, South))
	s.Barrel(1500, 200, high)
	s.Item(At(1640, -236, high, South), "item_health", "item_shells", "item_bullets")

	const crossing = "east_bridge"
	s.Trip(Span(760, 800, -walk, walk, high, high+64), crossing)
	s.Lurker("hound", At(1300, -60, high, West), crossing)
	s.Lurker("hound", At(1560, 230, high, West), crossing)
	Harder(s.Lurker("warden", At(1230, 0, high, West), crossing))
	s.wasp(860, 280, 120, South, crossing)
	s.Monster("brute", At(1440, 0, high, North)).Flag("ambush")
	s.Monster("soldier", At(1540, -200, high, West)).Flag("ambush")
	Hardest(s.Monster("soldier", At(1300, 220, high, South))).Text("variant", "grenadier")
	s.wasp(1400, 320, 520, North, "").Flag("ambush")
	Harder(s.wasp(1440, -360, 480, South, "")).Flag("ambush")
	s.wasp(1120, 340, 600, East, keyTaken)
	s.wasp(1080, -380, 560, East, keyTaken)
	s.wasp(1960, -300, 700, West, keyTaken)
	Harder(s.wasp(800, 0, 640, East, keyTaken))
	Hardest(s.wasp(1900, 380, 660, West, keyTaken))
}

// hermitage is a secret that only the carpet reaches: a shrine on a rock, far out in the gorge.
func (s *site) hermitage() {
	p := At(1400, -1300, 256, South)
	s.needle(p.Origin, 120)
	s.Rounded(p.Put(Course(Around(0, 0, 68, -16, 8), paint.Frieze), kiosk(60, 112).Move(0, 0, 8)))
	s.Secret(p.Box(Around(0, 0, 72, 8, 112)))
	s.Item(p.Step(-18, 0, 8), "item_quad", "item_cartridges")
	s.Lamp(p.Step(0, 0, 120), 20, 160)
}
