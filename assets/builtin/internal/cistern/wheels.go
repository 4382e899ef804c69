package cistern

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// The wheel house is about wheelsX, and its gallery is at this height.
	wheelsX, gallery                                 = 1888, 160
	wheelsLeft, wheelsRight, wheelsFront, wheelsBack = 1328, 2448, 960, 1760
)

// wheelHouse tests the shield: its floor is under fire from the gallery, where the sluice is.
func (s *site) wheelHouse() {
	const spring, rise = 368, 136
	room := Span(wheelsLeft, wheelsRight, wheelsFront, wheelsBack, 0, spring+rise+8)
	s.Room(room, brickwork())
	out := At(wheelsLeft, hallEnd-WideBay/2, gallery, East)
	s.Tunnel(out, 96, 0)
	s.Bars(out, "These bars open when the wheels turn.").Text("targetname", wheelsTurn)
	s.torch(out.Step(WideBay/2, -12, 16))
	s.sluice(At(wheelsX, wheelsBack, gallery, South), wheelsTurn)
	s.Objective(wheelsTurn, "Follow the gallery back to the hall of columns. Its north gate is open.")
	s.wheelsFight()
	s.BlindArcade(spring-96, Walls(room)...)
	slots := s.Roof(At(wheelsRight, 1360, spring, East), BarrelVault{Width: wheelsBack - wheelsFront, Rise: rise, Strips: 12}, 7, 2, 5)
	s.moonbeams(0, 176, slots...)
	s.wheelsGallery()
	s.tailrace(Span(1464, 2312, 1528, 1624, -48, 0))
	for _, side := range []float64{-1, 1} {
		s.waterWheel(At(wheelsX+side*256, 1576, 136, South))
		s.pump(At(wheelsX+side*224, 1232, 0, South))
		s.lamp(At(wheelsX+side*240, 1420, 488, South), 280, 420)
		s.torch(At(wheelsX+side*WideBay/2, wheelsFront+12, 16, North))
		s.Banner(At(wheelsX+side*2*WideBay, wheelsFront+4, 280, North))
	}
	s.torch(At(wheelsRight-12, 1280, 16, West))
	s.torch(At(wheelsLeft+12, 1600, 0, East))
	s.Detail(Crate(1888, 1330, 0), Crate(1930, 1336, 0), Crate(1500, 1100, 0), Crate(1504, 1144, 0), Crate(1502, 1120, 40), Crate(2290, 1090, 0))
	s.Barrel(2250, 1480, 0)
	s.Barrel(1600, 1690, gallery)
	s.Item(At(1380, 1700, 0, South), "item_rockets", "item_armour")
	s.Item(At(2400, 1060, 0, West), "item_health", "item_shells")
	s.Item(At(1380, 1020, 0, East), "item_health", "item_bullets")
	s.Item(At(2160, 1724, gallery, South), "item_health", "item_bullets", "item_shells")
}

// wheelsGallery runs along the north and west walls, and its stairs climb the east one.
func (s *site) wheelsGallery() {
	const edge, side, start, stair = 1640, 1456, 1280, 2336
	s.Detail(
		Gallery(Span(wheelsLeft, wheelsRight, edge, wheelsBack, 0, gallery)), Gallery(Span(wheelsLeft, side, start, edge, 0, gallery)),
		At(stair+56, edge-2*gallery, 0, South).Put(
			Stairs(112, gallery), Banister(-68, -56, gallery)),
	)
	s.Rounded(Column(14, gallery-16).Move(side-16, edge+16, 0).Row(6, WideBay+16), Column(14, gallery-16).Move(side-16, start+16, 0))
	s.Railing(At(side, edge, gallery, South), stair-12-side)
	s.Railing(At(side, start, gallery, East), edge-start)
	s.Railing(At(wheelsLeft, start, gallery, South), side-wheelsLeft)
}

// tailrace is the channel under the wheels. Its kerb and a clip keep everyone out of them.
func (s *site) tailrace(b Box) {
	s.Room(b, Lining{Floor: paint.Pebbles, Walls: paint.Ashlar})
	s.water(b.Between(b.Min[2], -12))
	for _, w := range Walls(b.Between(0, 0)) {
		s.Detail(w.Put(Course(Span(-8, w.Length, 0, 8, 0, 24), paint.Frieze)))
	}
	s.Detail(Clip(b.Between(0, 400)))
}

// waterWheel turns about a place once the sluice is open, under a flume.
func (s *site) waterWheel(p Place) {
	const radius, half = 160, 28
	wood, metal := Plain(paint.Timber), Plain(paint.Bronze)
	rim := Join(Hoop(16, radius-14, 14, 6, metal), Spokes(8, 16, radius-24, 10, 4, wood))
	s.Brushes("func_rotating", p.Put(
		rim.Move(0, -half, 0), rim.Move(0, half, 0), Spokes(12, radius-44, radius, 4, 2*half-6, wood),
		Rod(8, Vec{0, -half - 10, 0}, Vec{0, half + 10, 0}, 22, metal), Pivot(0, 0, 0),
	)).Text("targetname", wheelsTurn).Flag("y_axis").Flag("silent").Number("speed", 20).Number("_minlight", 100).Number("_lightmap_scale", 32)
	s.Detail(p.Put(Slope(Span(-14, 14, half+10, half+60, -p.Origin[2], 10), 10, Plain(paint.Ashlar))))
	flume := At(p.Origin[0]+80, wheelsBack, 336, South)
	s.cascade(flume, wheelsBack-p.Origin[1], 348).Text("targetname", wheelsTurn).Flag("start_off")
	s.Stand("ambient_sound", p.Step(0, -64, 0)).Text("sound", "gears").Text("targetname", wheelsTurn).Flag("start_off")
}

// pump is a bronze cylinder that gives cover, with a rod that works up and down.
func (s *site) pump(p Place) {
	metal := Plain(paint.Bronze)
	s.Detail(p.Put(Course(Around(0, 0, 48, 0, 24), paint.Frieze)))
	s.Rounded(p.Put(Lathe(8, metal.Capped(Plain(paint.Timber)), Ring{Z: 24, Reach: 36}, Ring{Z: 88, Reach: 36}, Ring{Z: 96, Reach: 42}, Ring{Z: 112, Reach: 16})))
	s.Brushes("func_bobbing", p.Put(Block(Around(0, 0, 5, 80, 540), metal), Beam(Around(0, 0, 14, 150, 174)))).
		Number("height", 20).Number("period", 5).Number("phase", p.Origin[0]/1024-1.5).Number("_minlight", 100)
}

func (s *site) wheelsFight() {
	s.Monster("soldier", At(wheelsX-24, 1690, gallery, South))
	s.Monster("soldier", At(1400, 1340, gallery, East))
	Harder(s.Monster("soldier", At(1410, 1560, gallery, East)))
	Harder(s.Monster("soldier", At(2340, 1700, gallery, South))).Text("variant", "grenadier")
	s.Monster("warden", At(wheelsX, 1440, 0, South))
	s.Monster("warden", At(2380, 1240, 0, West)).Flag("ambush")

	s.kennel("hound", At(wheelsRight, 1200, 0, West), wheelsTurn)
	s.kennel("hound", At(wheelsX+2*WideBay, wheelsFront, 0, North), wheelsTurn)
	Hardest(s.kennel("hound", At(wheelsX-2*WideBay, wheelsFront, 0, North), wheelsTurn))
	s.Lurker("warden", At(1392, 1460, gallery, North), wheelsTurn)
}
