package cistern

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// A shrine is a safe room that gives a spell, and something to try it on.

const (
	shrineReach, shrineHeight = 160, 224
	// unlocked is used as the silver gate opens.
	unlocked = "east_gate"
)

// shrine is a tiled room about a place on its floor, where a spell lies in the moonlight. Its doors are east and west.
func (s *site) shrine(p Place, spell, colour, advice string) {
	const reach = 96
	room := p.Box(Around(0, 0, shrineReach, 0, shrineHeight))
	s.Room(room, Lining{Floor: paint.Paving, Walls: paint.Plaster, Ceiling: paint.Glaze})
	s.Rounded(p.Put(EachSide(Join(
		FacetedArch(2*reach, 16, 10, paint.TiledArch).Move(0, 0, shrineHeight-reach), Column(20, shrineHeight-reach).Move(reach-10, 10, 0),
	), reach)))
	for _, w := range Walls(room) {
		s.Detail(w.Put(Dado(0, 96), Dado(w.Length-96, w.Length), Course(Span(0, w.Length, -4, 0, shrineHeight-64, shrineHeight-40), paint.Frieze)))
	}
	s.Detail(p.Put(Lathe(16, Plain(paint.Limestone).Topped(Fitted(paint.Rosette)), Ring{Reach: 68}, Ring{Z: 8, Reach: 64}))).Number("_lightmap_scale", 4)
	opening := p.Step(0, 0, shrineHeight).Origin.Sub(Vec{40, 0, 0})
	s.oculus(opening)
	s.moonbeams(p.Origin[2], 96, opening)
	s.Stand(spell, p.Step(0, 0, 10))
	s.Glow("light", p.Step(0, 0, 56), 240, colour)
	for _, corner := range Around(0, 0, 128, 0, 0).Corners(shrineHeight) {
		s.lamp(p.Step(corner.Elem()), 100, 130)
	}
	s.Advice(p.Box(Around(0, 0, 64, 0, 64)), advice)
}

// offering is a niche in a shrine's wall, with supplies in it.
func (s *site) offering(p Place, classes ...string) {
	s.Alcove(p, 40)
	s.Item(p.Step(-18, 16, 0), classes...)
}

// pushShrine's way out is boarded up.
func (s *site) pushShrine() {
	const taken = "push_shrine"
	p := At(-912, crossing, 0, South)
	s.Tunnel(At(-hallSide, crossing, 0, East), 192, 0)
	s.shrine(p, "spell_push", "255 190 110", "Push throws back whatever is before you.\\nPress {spell 1} to cast it at the boards.")
	s.offering(p.Step(0, shrineReach, 0), "item_health", "item_shells")
	s.offering(p.Step(0, -shrineReach, 0).Turned(180), "item_bullets", "item_health_small")
	out := At(-1072, crossing, 0, East)
	s.Tunnel(out, 128, 0)
	s.Brushes("func_breakable", out.Put(Block(Span(-TunnelWidth/2, TunnelWidth/2, 2, 8, 0, TunnelHeight), Plain(paint.Timber)))).
		Number("health", 15).Number("_minlight", 170).Text("target", taken)
	s.Objective(taken, "Cross the races, and open the sluice beyond the stepwell.")
}

// shieldShrine is behind the silver gate.
func (s *site) shieldShrine() {
	p, gate := At(912, crossing, 0, South), At(hallSide, crossing, 0, West)
	s.Tunnel(gate, 192, 0)
	s.Bars(gate, "The silver key lies in the stepwell, to the west.").Flag("silver_key").Text("target", unlocked)
	s.Objective(unlocked, "Start the wheels: their sluice is on the gallery of the wheel house.")
	s.shrine(p, "spell_shield", "110 190 255", "Shield turns most harm aside for a moment.\\nPress {spell 2}, and run through the darts.")
	s.offering(p.Step(0, shrineReach, 0), "item_health", "item_armour")
	s.offering(p.Step(0, -shrineReach, 0).Turned(180), "item_bullets", "item_shells")
}

// dartGallery is where to try the shield. Its darts only sting, and stop once anyone is past them.
func (s *site) dartGallery() {
	const darts, left, right, half = "darts", 1168, 1968, WideBay / 2
	room := Span(left, right, crossing-half, crossing+half, 0, 272)
	s.Tunnel(At(1072, crossing, 0, West), 96, 0)
	s.Room(room, brickwork())
	out := At(right-half, crossing+half, 0, South)
	s.Tunnel(out, 160, 0)
	walls := Walls(room)
	s.BlindArcade(96, walls[0], walls[2])
	s.Roof(At(left, crossing, 192, East).Turned(180), BarrelVault{Width: 2 * half, Rise: 72, Strips: 8}, 5)
	for i := range 3 {
		x := float64(left + half + (i+1)*WideBay)
		wall := At(x, crossing+half-4, 0, South)
		if i == 1 {
			wall = At(x, crossing-half+4, 0, North)
		}
		s.dartTrap(wall, darts)
	}
	s.Brushes("func_timer").Text("targetname", unlocked).Text("target", darts).Number("wait", 0.55)
	s.Brushes("trigger_once", Volume(out.Box(Span(-48, 48, 0, 32, 0, 96)))).Text("killtarget", unlocked)
	s.torch(At(right, crossing, 16, West))
	s.lamp(At(left+half, crossing, 264, South), 120, 200)
	s.Item(At(right-28, crossing+18, 0, West), "item_health", "item_health")
}

// dartTrap shoots across the gallery from three holes in a glowing plate.
func (s *site) dartTrap(p Place, name string) {
	for _, x := range []float64{-36, 0, 36} {
		s.Detail(p.Put(Block(Span(x-10, x+10, -4, 0, 22, 42), Plain(paint.Bronze)), Block(Span(x-3, x+3, -5, -4, 29, 35), Plain(paint.Sun))))
		s.Stand("trap_spikeshooter", p.Step(x, -10, 32)).Text("targetname", name).Number("dmg", 3).Number("speed", 320)
	}
	s.Glow("light", p.Step(0, -40, 40), 220, "255 110 50").Number("wait", 2)
}

// liftShrine has a warden in a pen, which faces the wall and cannot get out.
func (s *site) liftShrine() {
	p := At(1072, hallEnd-WideBay/2, gallery, South)
	s.shrine(p, "spell_lift", "200 140 255", "Lift hangs an enemy helpless in the air.\\nPress {spell 3} at the warden in the pen, and then shoot.")
	s.offering(p.Step(0, -shrineReach, 0).Turned(180), "item_health", "item_shells")
	pen := p.Step(0, shrineReach, 0)
	s.Room(pen.Box(Span(-64, 64, 0, 160, 0, 160)), Lining{Floor: paint.Paving, Walls: paint.Plaster, Ceiling: paint.Glaze})
	s.Railing(pen.Step(-64, 0, 0), 128)
	s.Detail(pen.Put(Clip(Span(-64, 64, 0, 56, 0, 160))))
	s.lamp(pen.Step(0, 48, 160), 24, 240)
	s.Detail(pen.Step(0, 160, 0).Put(Dado(-64, 64)))
	s.Banner(pen.Step(0, 160, 156))
	s.Monster("warden", pen.Step(0, 104, 0).Turned(180)).Flag("ambush")

	down := At(912, p.Origin[1], gallery, East)
	s.Trip(down.Box(Span(-48, 48, 0, 32, 0, 96)), spellsLearnt)
	s.Bars(s.Tunnel(down, 912-hallSide, -gallery), "These bars open when the wheels turn.").Text("targetname", wheelsTurn)
	s.lamp(down.Step(0, 176, 36), 16, 240)
}
