package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const rangeCeiling = 208

// provingRange teaches shooting on three gongs, and weak spots on a soldier who has his back turned.
func (s *site) provingRange() {
	const left, right, front, back, line, ceiling = 560, 1200, 1000, 1288, 720, rangeCeiling
	s.Doorway(At(left-WallDepth, 1144, 0, West))
	s.Room(Span(left, right, front, back, 0, ceiling), Lining{Floor: paint.Cotto, Walls: paint.Plaster, Ceiling: paint.Joists})
	screen := Arcade{Width: 96, Spring: 120, Texture: paint.TiledArch, Support: Column}
	s.Rounded(At(line, back, 0, West).Put(screen.Between(3)))
	s.Detail(
		At(line, back, 0, West).Put(Course(Span(0, back-front, 0, 24, 168, ceiling), paint.Frieze),
			Block(Span(12, 86, 2, 22, 0, 32), Band(paint.Frieze).Topped(Plain(paint.Limestone))).Row(2, 190)),
		Dado(left, right).Move(0, back, 0), At(0, front, 0, North).Put(Dado(-right, -1120), Dado(-1040, -left)),
		Block(Span(line+24, right, front+24, back-24, -8, 0), Plain(paint.Paving)),
		At(880, front, ceiling-16, East).Put(Beam(Span(0, back-front, -8, 8, 0, 16))), At(1060, front, ceiling-16, East).Put(Beam(Span(0, back-front, -8, 8, 0, 16))),
		Crate(1172, 1260, 0), Crate(1130, 1262, 0), Crate(1160, 1260, 40),
	)
	s.RoofLight(At(800, 1100, ceiling, South))
	s.RoofLight(At(970, 1100, ceiling, South))
	s.Torch(At(640, back, 0, South))
	for _, y := range []float64{-88, 88} {
		s.Torch(At(right, 1144+y, 16, West))
	}
	s.Banner(At(970, back, ceiling-24, South))
	s.Banner(At(800, back, ceiling-24, South))

	s.gong(At(880, 1176, 96, West), 20, ceiling-16, "gongs")
	s.gong(At(1060, 1088, 120, West), 16, ceiling-16, "gongs")
	s.gong(At(1180, 1144, 172, West), 12, ceiling, "gongs")
	s.Counter("gongs", 3, "sleeper_bared")
	s.Objective("sleeper_bared", "An automaton sleeps downrange. Shoot the glowing boiler on its back")
	s.sleeper(At(right, 1144, 0, West))
	s.rangeCache(At(1080, front, 0, North), At(760, 1144, 180, East))
	s.Supply("item_bullets", 600, 1032, 0)
	s.Supply("weapon_shotgun", 600, 1252, 0)
}

// gong hangs on a cord from a height, and fires a target when it is shot.
func (s *site) gong(p Place, radius, from float64, target string) {
	disc := Prism(Plain(paint.Bronze).Faced(Fitted(paint.Button)), -2, 2, octagon(radius)...)
	s.Brushes("func_button", p.Put(disc)).Text("target", target).Number("health", 1).Number("wait", -1).Flag("dont_move").Number("_minlight", 170)
	s.Brushes("func_detail_illusionary", p.Put(Block(Around(0, 0, 0.5, radius, from-p.Origin[2]), Plain(paint.Bronze))))
}

func octagon(r float64) [][2]float64 {
	h := r * 0.4
	return [][2]float64{{r, h}, {h, r}, {-h, r}, {-r, h}, {-r, -h}, {-h, -r}, {h, -r}, {r, -h}}
}

// sleeper faces the back of a niche, behind a shutter. His death opens the guardroom.
func (s *site) sleeper(p Place) {
	s.Alcove(p, 96)
	s.Brushes("func_door", p.Put(Block(Span(-DoorWidth/2, DoorWidth/2, 4, 10, 0, DoorHeight), Plain(paint.Timber)))).
		Text("targetname", "sleeper_bared").Number("angle", -2).Number("wait", -1).Number("lip", -1).Number("_minlight", 140)
	s.Glow("light", p.Step(0, 24, 76), 300, Lamplight).Number("wait", 2)
	s.foe(foe{"gunner", easy, p.Step(0, 52, 0).Turned(180)}).Flag("ambush").Text("death_target", "guardroom_open")
}

// rangeCache opens to a fourth gong, which hangs behind whoever shoots from the line.
func (s *site) rangeCache(p, gong Place) {
	const name = "range_cache"
	inside := p.Box(Span(-DoorWidth/2, DoorWidth/2, 0, 80, 0, 72))
	s.Room(inside, Vault())
	s.Brushes("func_door", p.Put(Block(Span(-DoorWidth/2, DoorWidth/2, 1, 8, 0, 72), Plain(paint.Plaster)))).
		Text("targetname", name).Number("angle", -2).Number("wait", -1).Number("lip", -1).Number("_minlight", 130)
	s.gong(gong, 8, rangeCeiling, name)
	s.Secret(inside.Grown(-24))
	s.Glow("light", p.Step(0, 48, 56), 220, Witchlight).Number("wait", 2)
	s.Item(p.Step(0, 48, 0), "item_armour")
}
