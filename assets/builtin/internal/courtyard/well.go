package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The X of the armoury's middle and of the way into the well court, and the floor of the well court.
const wellAxis, sunken = 1128, -96

// armoury teaches the warden: it is alone, and has pillars to be led round.
func (s *site) armoury() {
	const left, right, front, back, middle, ceiling = 872, 1384, 2496, 3008, 2752, 224
	gate := At(728, middle, 0, West)
	s.Doorway(gate)
	s.Portcullis(gate, "armoury_open", "This gate opens once the yard is clear.")
	s.Objective("armoury_open", "Bring down the warden. Shoot under its shield, or roll past it and hit its back")
	s.Room(Span(760, left-WallDepth, middle-56, middle+56, 0, 144), Passage())
	s.Doorway(At(left-WallDepth, middle, 0, West))

	s.Room(Span(left, right, front, back, 0, ceiling), Lining{Floor: paint.Cotto, Walls: paint.Plaster, Ceiling: paint.Joists})
	p := At(wellAxis, middle, 0, South)
	s.Rounded(p.Put(Pavilion(128, 24, ceiling, paint.TiledArch)))
	wall := Join(Dado(-256, -56), Dado(56, 256), Course(Span(-256, 256, -2, 0, ceiling-40, ceiling-16), paint.Frieze), trophy().Move(-176, 0, 116).Row(2, 352))
	s.Detail(p.Put(EachSide(At(0, 0, 0, North).Put(wall), 256), Lathe(16, Plain(paint.Skip).Topped(Fitted(paint.Rosette)), Ring{Z: -8, Reach: 96}, Ring{Reach: 96})))
	s.RoofLight(p.Step(0, 0, ceiling))
	for _, side := range []Bearing{East, North, West, South} {
		wall := At(wellAxis, middle, 0, side).Step(0, 256, 0)
		s.Torch(wall.Step(96, 0, 8))
		if side == North || side == South {
			s.Banner(wall.Step(0, 0, ceiling-48))
			s.Detail(wall.Put(Dado(-56, 56)))
		}
	}
	s.Detail(Crate(right-24, front+24, 0), Crate(right-66, front+24, 0), Crate(left+24, back-24, 0))
	s.foe(foe{"warden", easy, p.Step(40, 0, 0).Turned(-90)}).Flag("ambush").Text("death_target", "warden_down")
	s.stock("item_shells", left+40, front+40, 0)
	s.stock("item_health", right-40, back-40, 0)

	out := At(right, middle, 0, West)
	s.Doorway(out)
	s.Portcullis(out, "warden_down", "This gate opens once the warden is down.")
}

// trophy is a bronze shield over two spears, on the wall behind the origin.
func trophy() Solids {
	spear := func(lean float64) Solids {
		return Prism(Plain(paint.Timber), -3, 0, [2]float64{-lean - 2, -48}, [2]float64{-lean + 2, -48}, [2]float64{lean - 2, 48}, [2]float64{lean + 2, 48})
	}
	return Join(spear(-40), spear(40), Prism(Plain(paint.Bronze).Faced(Fitted(paint.Rosette)), -7, -3, octagon(26)...))
}

// wellCourt tests it all. Players come out on a terrace, over a sunken court with the well in its middle.
func (s *site) wellCourt() {
	const left, right, front, back, top, terrace = 680, 1576, 3360, 4160, 176, 128
	s.Doorway(At(wellAxis, front-WallDepth, 0, South))
	s.openCourt(Span(left, right, front, back, sunken, top))
	raised := Plain(paint.Ashlar).Topped(Plain(paint.Cotto))
	niche := Span(right-terrace, right, 3664, 3728, sunken, -24)
	s.Detail(
		Block(Span(wellAxis-128, right, front, front+terrace, sunken, 0), raised), Block(Span(right-terrace, right, front+terrace, niche.Min[1], sunken, 0), raised),
		Block(niche.Between(niche.Max[2], 0), raised), Block(Span(right-terrace, right, niche.Max[1], 3856, sunken, 0), raised),
		At(wellAxis-320, front+64, sunken, West).Put(Stairs(terrace, -sunken), Banister(-76, -64, -sunken)),
		At(right-64, 4048, sunken, North).Put(Stairs(terrace, -sunken), Banister(64, 76, -sunken)),
		Block(Span(left, right, back-2, back, sunken+152, top), Plain(paint.Ochre)), Course(Span(left, right, back-6, back, sunken+148, sunken+162), paint.Cornice),
		Casement().Move(left+112, back-2, sunken+184).Row(7, Bay),
		Crate(900, 3640, sunken), Crate(904, 3682, sunken), Crate(1330, 3940, sunken), Crate(1310, 3620, sunken), Crate(right-40, 3600, 0),
		Hedge(128).Move(860, 3960, sunken),
	)
	s.Railing(At(right-terrace, front+terrace, 0, North), right-terrace-wellAxis+128)
	s.Railing(At(right-terrace, 3856, 0, West), 240)
	s.Rounded(Cypress(260).Move(left+56, back-56, sunken), Cypress(220).Move(left+56, 3580, sunken), Jar(56, paint.Terracotta).Move(right-32, front+32, 0))
	for _, x := range []float64{wellAxis - 96, wellAxis + 96} {
		s.Torch(At(x, front, 0, North))
	}
	s.Banner(At(1400, front, top-16, North))
	s.Creeper(At(1240, front+terrace, 0, North), 88)
	s.Creeper(At(right-6, 3980, top+16, West), 144)
	s.watchtower(At(left+120, back+96, top+16, South), 0)
	s.belfry(At(right-160, back+80, top+16, South))
	s.Barrel(1290, 3980, sunken)
	s.Barrel(860, 3720, sunken)
	s.well(At(wellAxis-16, 3800, sunken, South))
	s.sluice(At(right, 3740, 0, West), "gallery_sluice")
	s.Detail(Masonry(Span(left, left+40, 3752, 3848, sunken, sunken+136)), HipRoof(Span(left, left+48, 3744, 3856, sunken+136, sunken+156)))
	s.sluice(At(left+40, 3800, sunken, East), "parapet_sluice")
	s.wellFights(back)
	s.veiledNiche(niche)

	s.stock("item_bullets", 1240, front+40, 0)
	s.stock("item_health", 1400, front+40, 0)
	s.stock("item_shells", 1400, 3530, sunken)
	s.stock("item_bullets", left+48, 3940, sunken)
	s.stock("item_health", left+48, 3670, sunken)
	s.stock("item_health", right-48, 4110, sunken).Flag("not_hard")
	s.stock("item_rockets", right-48, 3820, 0)
	s.Sound("wind", left+8, 3800, 64)
}

// wellFights are the sentries, a wave for each sluice, and the wardens who come when both are beaten.
func (s *site) wellFights(back float64) {
	west, middle, east := s.pen(At(904, back, sunken, South), "gallery_sluice"), s.pen(At(wellAxis, back, sunken, South), "wardens"),
		s.pen(At(1352, back, sunken, South), "parapet_sluice")
	s.Trip(Span(1400, 1416, 3200, 3328, 0, 144), "sentries")
	s.wave("sentries", "waves",
		foe{"gunner", easy, At(1520, 3800, 0, South)}, foe{"gunner", easy, At(1330, 3990, sunken, South)},
		foe{"gunner", normal, At(900, 3740, sunken, South)}, foe{"grenadier", hard, At(wellAxis, 4040, sunken, South)})
	s.wave("gallery_sluice", "waves",
		foe{"hound", easy, west.Step(-19, 20, 0)}, foe{"hound", easy, west.Step(19, 20, 0)}, foe{"melee", normal, west.Step(0, -24, 0)})
	s.wave("parapet_sluice", "waves",
		foe{"gunner", easy, east.Step(-19, 20, 0)}, foe{"grenadier", normal, east.Step(19, 20, 0)}, foe{"hound", hard, east.Step(0, -24, 0)})
	s.Counter("sluices", 2, "sluices_open").Text("message", "Water thunders below.")
	s.Objective("sluices_open", "Clear the well court")
	s.Counter("waves", 3, "wardens").Flag("no_message")
	s.Objective("wardens", "Bring down the keepers of the well")
	s.wave("wardens", "well_open",
		foe{"warden", easy, middle}, foe{"hound", normal, east}, foe{"gunner", normal, west.Step(0, 20, 0)}, foe{"warden", hard, west.Step(0, -24, 0)})
	s.Objective("well_open", "Jump down the well, to the cistern")
}

// sluice is a button under a wheel, which starts to turn.
func (s *site) sluice(p Place, name string) {
	s.Button(p, name).Number("wait", -1)
	s.Brushes("trigger_relay").Text("targetname", name).Text("target", "sluices")
	bronze := Plain(paint.Bronze)
	s.Brushes("func_rotating", p.Step(0, -6, 100).Put(Hoop(12, 30, 5, 6, bronze), Spokes(6, 0, 27, 4, 4, bronze), Pivot(0, 0, 0))).
		Text("targetname", name).Flag("x_axis").Flag("passable").Number("speed", 90).Number("_minlight", 190)
	s.Glow("light", p.Step(0, -32, 64), 130, Firelight).Number("wait", 2)
}

// well is the exit: a shaft under a domed canopy, and a grate that slides away.
func (s *site) well(p Place) {
	const reach, height, mouth, depth = 104, 136, 48, 128
	shaft := p.Box(Around(0, 0, mouth, -depth, 0))
	s.Room(shaft, Lining{Floor: paint.Zellige, Walls: paint.Glaze})
	s.Detail(Block(shaft.Between(shaft.Min[2], shaft.Min[2]+16), Plain(paint.Water)))
	s.Rounded(p.Put(Pavilion(reach, 16, height, paint.TiledArch), Cupola(12, reach-16).Move(0, 0, height+14)))
	s.Detail(p.Put(Course(Around(0, 0, reach+8, height, height+14), paint.Cornice), EachSide(Stone(Span(-mouth-12, mouth, 0, 12, 0, 8)), mouth+12)))
	s.Brushes("func_door", p.Put(Block(Around(0, 0, mouth, -6, -2), Plain(paint.Skip).Capped(Plain(paint.Grille))))).
		Text("targetname", "well_open").Text("message", "The grate is shut fast.").Number("angle", 0).Number("wait", -1).Number("lip", -2).
		Number("speed", 50).Number("_minlight", 170)
	s.Glow("light", p.Step(0, 0, -64), 320, Witchlight)
	s.Glow("light", p.Step(0, 0, 64), 150, Witchlight)
	s.Stand("ambient_sound", p.Step(0, 0, -32)).Text("sound", "drip")
	s.Brushes("trigger_changelevel", Volume(shaft.Between(shaft.Min[2], shaft.Min[2]+48))).Text("map", "cistern").Flag("not_deathmatch")
}

// veiledNiche is a secret under the gallery, behind a curtain of creeper.
func (s *site) veiledNiche(b Box) {
	heart := b.Centre()
	for _, off := range []float64{-20, 20} {
		s.Creeper(At(b.Min[0]-1+off/20, heart[1]+off, 0, West), 136)
	}
	s.Secret(Around(heart[0]+24, heart[1], 16, b.Min[2], b.Max[2]))
	s.Glow("light", At(b.Max[0]-24, heart[1], b.Max[2]-16, West), 120, Witchlight).Number("wait", 3)
	s.stock("item_quad", heart[0]+32, heart[1], b.Min[2])
}
