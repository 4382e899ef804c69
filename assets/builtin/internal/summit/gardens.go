package summit

import (
	"math"

	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// The three western terraces lie about one line, and step up at two others.
	gardenX, gardenReach = -1392, 384
	firstStep, lastStep  = -1184, -416
)

func gardenPlot(y0, y1, z float64) Box {
	return plot(gardenX-gardenReach, gardenX+gardenReach, y0, y1, z)
}

// stepUp joins a terrace to the one south of it by two flights, and returns the gaps that they need.
func (s *site) stepUp(y, z float64) []Box {
	wall := At(gardenX, y, z, South)
	s.Detail(wall.Put(Casement().Move(-64, 0, -88).Row(3, 64)))
	return []Box{s.flight(wall.Step(-256, 0, 0)), s.flight(wall.Step(256, 0, 0))}
}

// along is the gap for the whole of a terrace's edge at a Y.
func along(y float64) Box {
	return Span(gardenX-gardenReach+16, gardenX+gardenReach-16, y-8, y+8, 0, 0)
}

// dialGarden tests the rifle: its soldiers fire down the length of the viaduct, and wasps rise beside that.
func (s *site) dialGarden() {
	const crossing = "viaduct"
	s.terrace(gardenPlot(-1920, firstStep, low), along(firstStep), Around(gardenX+gardenReach, viaductY, walk, 0, 0))
	s.colonnade(At(gardenX-64, -1600, low, South))
	s.armillary(At(-1120, -1620, low, South))
	s.armillary(At(-1150, -1840, low, South))
	s.pine(-1712, -1856, low, 230)
	s.pine(-1716, -1480, low, 170)
	s.Detail(Crate(-1260, -1760, low), Crate(-1060, -1480, low))
	s.Barrel(-1210, -1690, low)
	s.Item(At(-1480, -1870, low, South), "item_health", "item_cartridges", "item_bullets")
	s.Item(At(gardenX-18, firstStep-40, low, South), "item_shells", "item_health")

	s.Lurker("soldier", At(-1180, -1744, low, East), sealsBroken)
	s.Lurker("soldier", At(-1070, -1540, low, East), sealsBroken)
	Harder(s.Lurker("soldier", At(-1060, -1120, middle, East), sealsBroken))
	Hardest(s.Lurker("soldier", At(-1080, -1870, low, East), sealsBroken))
	s.Trip(Span(-700, -660, viaductY-walk, viaductY+walk, low, low+128), crossing)
	s.wasp(-900, -1440, 120, East, crossing)
	s.wasp(-820, -2020, 100, North, crossing)
	Harder(s.wasp(-500, -1400, 160, South, crossing))
	s.Monster("hound", At(-1700, -1660, low, South)).Flag("ambush")
	s.Monster("warden", At(gardenX-64, -1600, low, South)).Flag("ambush")
}

// colonnade is a ring of red piers about a pole, whose shadow tells the sun's height.
func (s *site) colonnade(p Place) {
	const piers, radius, height = 8, 150, 128
	at := func(turn, reach, z float64) Vec {
		sin, cos := math.Sincos(2 * math.Pi * turn / piers)
		return Vec{math.Round(reach * cos), math.Round(reach * sin), z}
	}
	sector := func(finish Finish, from, to, z0, z1 float64) Solids {
		var corners []Vec
		for _, z := range []float64{z0, z1} {
			corners = append(corners, at(from, radius, z), at(to, radius, z), at(from, radius-24, z), at(to, radius-24, z))
		}
		return Hull(finish, corners)
	}
	var ring Solids
	for i := 0.5; i < piers; i++ {
		lintel := Band(paint.Frieze).Capped(Plain(paint.Limestone))
		ring = Join(ring, sector(red(), i-0.12, i+0.12, 0, height), sector(lintel, i-0.12, i+0.12, height, height+20), sector(lintel, i+0.12, i+0.88, height, height+20))
	}
	s.Detail(p.Put(ring))
	s.dais(p, 16, 116, 2, paint.Astrolabe)
}

// sundialTerrace has the first brute, and a great dial to keep between oneself and it.
func (s *site) sundialTerrace() {
	const climbed = "sundial"
	s.terrace(gardenPlot(firstStep, lastStep, middle), append(s.stepUp(firstStep, middle), along(lastStep))...)
	s.sundial(At(gardenX, -1040, middle, South))
	s.pine(-1720, -900, middle, 200)
	s.Barrel(-1090, -760, middle)
	s.Barrel(-1690, -720, middle)
	s.Item(At(-1050, -1000, middle, West), "item_health", "item_rockets")
	s.Item(At(-1730, -1100, middle, East), "weapon_grenadelauncher", "item_armour")
	s.Item(At(gardenX-18, lastStep-40, middle, South), "item_health", "item_bullets")

	s.Trip(gardenPlot(firstStep, firstStep+32, middle).Between(middle, middle+128), climbed)
	s.Brushes("trigger_relay").Text("targetname", climbed).Text("message", "A brute's plates turn shots.\\nAim for its furnace, or get behind it.")
	s.Lurker("brute", At(gardenX, -520, middle, South), climbed)
	s.Lurker("soldier", At(gardenX, -640, middle+192, South), climbed)
	s.Lurker("soldier", At(-1660, -1000, middle, South), climbed)
	Harder(s.Lurker("hound", At(-1700, -660, middle, South), climbed))
	Hardest(s.wasp(-900, -700, 280, West, climbed))
}

// sundial is a stair that points at the pole, between two curved scales. A secret is walled up under its head.
func (s *site) sundial(p Place) {
	const height, run, half, head = 192, 384, 44, 80
	const hollow = run - 64
	s.Detail(p.Put(
		Stairs(2*half-24, 160), Stone(Span(12-half, half-12, hollow, run+head, 88, 160)), Stairs(2*half-24, 32).Move(0, hollow, 160),
		Block(Span(-half, half, run, run+head, 160, height), red()), Block(Span(-half, half, run, run+head, 88, 160), red()),
		Slope(Span(-half, 12-half, 0, run, 0, height+24), 24, Plain(paint.Plaster).Topped(Plain(paint.Limestone))).Row(2, 2*half-12),
		Course(Span(-half-4, half+4, run, run+head+4, height-16, height), paint.Cornice),
		Block(Span(-half, 12-half, run, run+head, 0, 88), red()).Row(2, 2*half-12),
	))
	s.Rounded(p.Step(0, run+head/2, height).Put(kiosk(half, 80)))
	for _, side := range []float64{-1, 1} {
		flank := p.Step(side*half, 0, 0)
		for _, at := range [][2]float64{{170, 16}, {296, 16}, {360, 16}, {424, 16}, {360, 104}, {424, 100}} {
			s.Detail(flank.Step(0, at[0], at[1]).Turned(Bearing(90 * side)).Put(Casement()))
		}
	}
	s.Item(p.Step(0, run+head-20, height), "item_cartridges")
	s.Detail(p.Step(0, 232, 0).Put(quadrant()), p.Step(0, 232, 0).Turned(180).Put(quadrant()))

	back := p.Step(0, run+head, 0).Turned(180)
	s.Brushes("func_breakable", back.Put(Block(Span(12-half, half-12, 2, 8, 0, 88), Plain(paint.Limestone).Faced(Fitted(paint.Window))))).Number("health", 25).Number("_minlight", 130)
	s.Secret(back.Box(Span(-24, 24, 48, 128, 0, 64)))
	s.Item(back.Step(0, 112, 0), "item_health_mega")
	s.Glow("light", back.Step(0, 80, 60), 220, Witchlight).Number("wait", 2)
}

// quadrant is a curved scale that rises to the right of the origin.
func quadrant() (scale Solids) {
	const strips, radius, from = 5, 144, 44
	curve := func(i int) [2]float64 {
		sin, cos := math.Sincos(0.45 * math.Pi * float64(i) / strips)
		return [2]float64{from + math.Round(radius*sin), 24 + math.Round(radius*(1-cos))}
	}
	finish := Plain(paint.Limestone).Faced(Plain(paint.Plaster))
	for i := range strips {
		a, b := curve(i), curve(i+1)
		scale = Join(scale, Prism(finish, -20, 20, a, b, [2]float64{a[0], 0}, [2]float64{b[0], 0}))
	}
	end := curve(strips)
	return Join(scale, Block(Span(end[0], end[0]+16, -24, 24, 0, end[1]+8), Plain(paint.Ashlar).Topped(Plain(paint.Limestone))))
}

// carpetCourt teaches the carpet, with a floor beneath and no enemy: three hoops to fly through open a cage.
func (s *site) carpetCourt() {
	const back, entered, hoops, flown = 288, "carpet_court", "hoops", "hoops_flown"
	court := gardenPlot(lastStep, back, high)
	s.terrace(court, append(s.stepUp(lastStep, high), Around(gardenX+gardenReach, 0, walk, 0, 0))...)
	s.loggia(At(gardenX-336, back-128, high, South))
	s.Trip(gardenPlot(lastStep+16, lastStep+64, high).Between(high, high+128), entered)
	s.Objective(entered, "Fetch the gold key from the top of the east tower. The carpet is the quickest way.")

	mooring := At(gardenX, -208, high, North)
	s.dais(mooring, 16, 96, 8, paint.Rosette)
	s.Stand("mount_carpet", mooring.Step(0, 0, 9))
	s.Advice(mooring.Box(Around(0, 0, 112, 0, 64)), "Press {+use} to ride the carpet, which flies where you look.\\nFly through the three hoops.")
	s.hoop(At(gardenX, -8, high, South), 128, hoops)
	s.hoop(At(gardenX-240, -120, high, East), 208, hoops)
	s.hoop(At(gardenX+200, -240, high, East), 288, hoops)
	s.Counter(hoops, 3, flown).Text("message", "The cage in the loggia is open.")

	prize := At(gardenX, back-60, high, South)
	s.grille(flown, "This cage opens for whoever flies through the three hoops.", prize.Put(cage(40, 96)))
	s.Item(prize.Step(-18, 0, 0), "weapon_rocketlauncher", "item_armour")
	s.Supply("item_health", gardenX-280, back-60, high)
	s.Supply("item_cartridges", gardenX+280, back-60, high)
	s.Item(At(gardenX+200, back-60, high, South), "item_bullets")
	s.beacon(At(gardenX+gardenReach-40, -96, high, South))
	s.beacon(At(gardenX+gardenReach-40, 96, high, South))
	s.Sound("chimes", gardenX, 160, high+96)
	s.bridge(At(gardenX+gardenReach, 0, high, South), 3)
}

// hoop stands on a pole, with its middle so high, and fires a target when somebody has flown through.
func (s *site) hoop(p Place, height float64, target string) {
	const radius = 72
	centre := p.Step(0, 0, height)
	s.Detail(p.Put(Block(Around(0, 0, 16, 0, 24), red()), Block(Around(0, 0, 4, 24, height-radius+2), bronze())))
	s.Brushes("func_detail_fence", centre.Put(Hoop(12, radius, 10, 6, bronze()))).Flag("_shadow").Number("_minlight", 210)
	s.Trip(centre.Box(Span(-32, 32, -4, 4, -24, 32)), target)
}

// loggia is six bays under a roof, which run right from a place.
func (s *site) loggia(p Place) {
	const length, depth, eaves = 6 * Bay, 112, Spring + Bay/2
	s.Rounded(p.Put(TiledArcade().Between(6)))
	s.Detail(p.Put(
		Block(Span(-14, length+14, depth, depth+16, 0, eaves), Plain(paint.Plaster)), Dado(0, length).Move(0, depth, 0),
		Block(Span(-20, length+20, -6, depth+22, eaves, eaves+16), Band(paint.Cornice).Capped(Plain(paint.Joists))),
		Hull(Plain(paint.Snow), Span(-24, length+24, -10, depth+26, 0, 0).Corners(eaves+16), Span(40, length-40, 56, 72, 0, 0).Corners(eaves+52)),
	))
	s.bunting(p.Step(0, -8, eaves), length)
	for _, x := range []float64{1.5 * Bay, 4.5 * Bay} {
		s.Lamp(p.Step(x, 64, eaves), 28, 200)
	}
}
