package summit

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// viaductY is the line of the bridge from the first terrace.
const viaductY = -1744

// landing is where players start, with the whole gorge before them. It teaches the marksman's rifle: nothing
// stirs until three seals are shot.
func (s *site) landing() {
	const side, front, back = 240, -1984, -1504
	gate := At(-side, viaductY, low, East)
	s.terrace(plot(-side, side, front, back, low), gate.Box(Around(0, 0, 112, 0, 0)))
	s.gatehouse(gate)
	s.Starts(At(0, -1760, low, North))
	s.shortcut(At(0, front+88, low, South))

	stand := At(0, back-88, low, South)
	s.dais(stand, 16, 64, 8, paint.Astrolabe)
	s.Stand("weapon_marksman", stand.Step(0, 0, 10))
	s.Advice(stand.Box(Around(0, 0, 64, 0, 64)), "Hold {+scope} to look through the scope.\\nShoot the three orange seals.")
	s.Supply("item_cartridges", 120, back-48, low)
	s.Supply("item_health", 200, -1780, low)
	s.Supply("item_bullets", 200, -1736, low)
	s.Item(At(200, -1824, low, West), "weapon_shotgun")
	s.pine(176, front+64, low, 190)
	s.pine(-176, front+64, low, 150)

	const counted = "seals"
	for _, top := range []Vec{{-480, -960, -40}, {150, -760, 40}, {600, -1040, -8}} {
		s.seal(Place{Origin: top, Facing: South}, counted)
	}
	s.Counter(counted, 3, sealsBroken)
	s.Objective(sealsBroken, "Cross the viaduct, and climb the terraces to the court of the carpet.")
}

// seal is a plate to shoot, hung under an arch on a rock of its own.
func (s *site) seal(p Place, target string) {
	s.needle(p.Origin, 64)
	s.Detail(p.Put(
		Block(Span(-48, -36, -10, 10, 0, 72), red()).Row(2, 84), FacetedArch(96, 20, 6, paint.TiledArch).Move(0, -10, 72),
		Course(Span(-54, 54, -14, 14, 120, 132), paint.Cornice), Block(Around(0, 0, 1, 84, 108), bronze()),
	))
	s.Brushes("func_button", p.Put(Block(Span(-22, 22, -3, 3, 40, 84), bronze().Faced(Fitted(paint.Button))))).
		Text("target", target).Number("health", 1).Number("wait", -1).Flag("dont_move").Number("_minlight", 200)
}

// gatehouse bars the way to the viaduct.
func (s *site) gatehouse(p Place) {
	const half, depth, spring = 80, 48, 88
	tower := Join(Masonry(Around(0, 0, 30, 0, 64)), Block(Around(0, 0, 28, 64, 200), red()), Casement().Move(0, -28, 116), Course(Around(0, 0, 34, 200, 214), paint.Cornice), smallDome(26).Move(0, 0, 214))
	s.Rounded(p.Put(
		Arch(2*half, depth, paint.TiledArch).Move(0, -depth, spring), Masonry(Span(-half, -60, -depth, 0, 0, spring)).Row(2, half+60),
		Course(Span(-half, half, -depth-4, 4, spring+half, spring+half+14), paint.Cornice), tower.Move(-half-28, -depth/2, 0).Row(2, 2*half+56),
	))
	s.grille(sealsBroken, "Three seals hold this gate. They hang across the gorge.", p.Put(Sheet(Span(-60, 60, -26, -22, 0, spring+60), Plain(paint.Grille))))
	for _, x := range []float64{-half - 28, half + 28} {
		s.Torch(p.Step(x, -depth-4, 16)).Number("wait", 3)
	}
	s.bridge(At(-240-4*span, viaductY, low, South), 4)
}

// shortcut is a caged veil, which takes those who have fallen back to the orrery once that is won.
func (s *site) shortcut(p Place) {
	const reach, height, arrival = 56, 104, "gallery"
	s.Rounded(p.Put(kiosk(reach, height)))
	s.grille(peakOpens, "This way opens with the door to the peak.", p.Put(cage(reach-10, height)))
	s.Brushes("func_detail_illusionary", p.Put(Sheet(Span(-36, 36, -1, 1, 0, height), Plain(paint.Shimmer))))
	s.Brushes("trigger_teleport", p.Put(Volume(Span(-24, 24, -8, 8, 0, 64)))).Text("target", arrival).Flag("player_only")
	s.Marker("info_teleport_destination", At(-176, hallBack-64, peak, East)).Text("targetname", arrival)
}
