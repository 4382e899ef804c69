package summit

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// The arena is a square that reaches arenaReach, north of the observatory.
	arenaReach = 544
	arenaY     = hallBack + WallDepth + arenaReach

	// The fight's stages.
	colossusWakes, secondPhase, thirdPhase, colossusFalls = "colossus_wakes", "second_phase", "third_phase", "colossus_falls"
)

// arena is built for the colossus's three phases. Its knees are shot from behind pillars. Pads throw players over
// it, to reach its back. Then four of the pillars burst, so that it must be faced.
func (s *site) arena() {
	middle := At(0, arenaY, peak, South)
	floor := middle.Box(Around(0, 0, arenaReach, 0, 0))
	s.terrace(floor, observatoryBlock().Grown(16), middle.Box(Around(0, arenaReach, towerReach, 0, 0)))
	s.dais(middle, 24, 256, 2, paint.Astrolabe)
	s.Detail(middle.Put(Lathe(24, Plain(paint.Cotto), Ring{Reach: 400}, Ring{Z: 1, Reach: 400}))).Number("_lightmap_scale", 8)
	for i, side := range []float64{-1, 1} {
		s.Rounded(middle.Put(obelisk().Move(side*336, 0, 0)))
		for _, y := range []float64{-304, 256} {
			s.Brushes("func_breakable", middle.Put(obelisk().Move(side*160, y, 0))).Text("targetname", thirdPhase).Flag("trigger_only").Flag("_shadow").Number("_minlight", 130)
		}
		s.JumpPad(middle.Step(side*424, -256, 0), [...]string{"west_apex", "east_apex"}[i], middle.Step(side*70, -40, 208))
		s.bastion(middle.Step(side*(arenaReach-88), arenaReach-88, 0))
		edge := middle.Step(side*(arenaReach-26), -176, 0)
		s.Detail(edge.Put(mast(208), mast(208).Move(0, 336, 0)))
		s.bunting(edge.Step(0, 0, 204).Turned(90), 336)
		s.beacon(middle.Step(side*104, 56-arenaReach, 0))
		s.Supply("item_health", side*(arenaReach-48), arenaY-arenaReach+130, peak)
		s.Supply("item_bullets", side*(arenaReach-48), arenaY-64, peak)
		s.Supply("item_shells", side*(arenaReach-48), arenaY+64, peak)
		s.Supply("item_rockets", side*280, arenaY-arenaReach+56, peak)
		s.Point("item_armour", side*260, arenaY+arenaReach-56, peak+2).Text("targetname", secondPhase).Flag("trigger_spawn")
	}
	s.Point("item_health_mega", 0, arenaY, peak+4).Text("targetname", thirdPhase).Flag("trigger_spawn")

	s.Trip(floor.Grown(-96).Between(peak, peak+512), colossusWakes).Text("targetname", peakOpens).Flag("start_off")
	s.Objective(colossusWakes, "Bring down the colossus. Its knees are bare.")
	s.Objective(secondPhase, "Its back is open. The pads will throw you behind it.")
	s.Objective(thirdPhase, "Its heart is open. Face it, and finish it.")
	s.Objective(colossusFalls, "Stop the master clock, inside its tower.")
}

// obelisk is cover as tall as the colossus.
func obelisk() Solids {
	return Join(
		Course(Around(0, 0, 36, 0, 24), paint.Frieze), Lathe(4, Plain(paint.Ashlar), Ring{Z: 24, Reach: 30}, Ring{Z: 168, Reach: 22}),
		Lathe(4, bronze(), Ring{Z: 168, Reach: 24}, Ring{Z: 204, Reach: 0}),
	)
}

// bastion is a raised corner to shoot from, which soldiers take in the second phase.
func (s *site) bastion(p Place) {
	const reach, height = 72, 96
	s.Detail(p.Put(
		Block(Around(0, 0, reach, 0, height-12), Plain(paint.Plaster)), Block(Around(0, 0, reach+4, height-12, height), Band(paint.Cornice).Capped(Plain(paint.Paving))),
		Stairs(96, height).Move(0, -reach-4-2*height, 0),
	))
	s.Rounded(p.Put(kiosk(reach, 112).Move(0, 0, height)))
	s.Stand("item_cartridges", p.Step(0, 32, height+2)).Flag("respawns")
	Harder(s.Lurker("soldier", p.Step(0, -8, height), secondPhase))
}

// towerReach is that of the clock tower's ground floor.
const towerReach = 160

// clockTower keeps the colossus behind bars, and behind that the plate that stops the clock and ends the episode.
func (s *site) clockTower() {
	const height, shaft, stopped = 288, 112, "clock_stopped"
	p := At(0, arenaY+arenaReach+towerReach, peak, South)
	s.terrace(p.Box(Around(0, 0, towerReach, 0, 0)), p.Box(Around(0, 0, 2*towerReach, 0, 0)))
	bars := Sheet(Span(-104, 104, 10, 14, 0, height-32), Plain(paint.Grille)).Move(0, -towerReach, 0)
	s.Rounded(p.Put(
		Pavilion(towerReach, 24, height, paint.TiledArch), Block(Span(-136, 136, towerReach-32, towerReach-8, 0, height), Plain(paint.Glaze)),
		Course(Around(0, 0, towerReach+10, height, height+20), paint.Cornice),
	))
	s.Brushes("func_detail_fence", p.Turned(90).Put(bars), p.Turned(-90).Put(bars))
	s.grille(colossusWakes, "It sleeps while the observatory is shut.", p.Put(bars))
	s.Monster("colossus", p.Step(0, -24, 0)).Text("targetname", colossusWakes).Flag("ambush").
		Text("phase2_target", secondPhase).Text("phase3_target", thirdPhase).Text("target", colossusFalls)
	s.Glow("light", p.Step(0, -104, 200), 360, Firelight)

	plate := p.Step(0, towerReach-32, 0)
	s.Button(plate, stopped).Number("wait", -1)
	s.grille(colossusFalls, "These bars hold while the colossus stands.", plate.Put(cage(40, 96).Move(0, -8, 0), Block(Span(-40, 40, -48, 0, 96, 100), bronze())))
	s.Glow("light", plate.Step(0, -64, 120), 300, Lamplight)
	s.Brushes("target_ending").Text("targetname", stopped).Number("delay", 3).
		Text("message", "The master clock runs down, and every automaton on the hill stands still.\\nThe sun is up, courier. Your round is done.")

	upper := p.Step(0, 0, height+20)
	s.Detail(upper.Put(
		Block(Around(0, 0, shaft, 0, 256), Plain(paint.Plaster)), EachSide(Masonry(Span(shaft-18, shaft+3, -3, 18, 0, 256)), shaft),
		Course(Around(0, 0, shaft+12, 256, 276), paint.Cornice),
	))
	s.Rounded(upper.Step(0, 0, 276).Put(Pavilion(88, 12, 152, paint.TiledArch), Course(Around(0, 0, 98, 152, 168), paint.Cornice), Cupola(12, 84).Move(0, 0, 168)))
	s.clockFace(upper.Step(0, -shaft, 128), stopped)
}

// clockFace is a dial on a wall that faces south. Its hands turn until a name is used.
func (s *site) clockFace(p Place, name string) {
	const radius = 88
	s.Detail(p.Put(Rod(16, Vec{0, -6, 0}, Vec{}, radius, bronze().Faced(Fitted(paint.Astrolabe))))).Number("_minlight", 190)
	for i, length := range []float64{52, 78} {
		hub := p.Step(0, -9-5*float64(i), 0)
		s.Brushes("func_rotating", hub.Put(Prism(bronze(), -2, 2, [2]float64{-6, -14}, [2]float64{6, -14}, [2]float64{0, length}), Pivot(0, 0, 0))).
			Text("targetname", name).Flag("start_on").Flag("silent").Flag("y_axis").Number("speed", 4+32*float64(i)).Number("_minlight", 330)
	}
	s.Stand("ambient_sound", p.Step(0, 0, -256)).Text("sound", "gears").Text("targetname", name)
}
