package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// axis is the X of the way north from the guardroom.
const axis = 344

// dartGallery teaches the roll: darts cross each of its arches at the height of a head.
func (s *site) dartGallery() {
	const half, front, back, ceiling, dart = 112, 1856, 2432, 176, 50
	s.Room(Span(axis-half, axis+half, front, back, 0, ceiling), Lining{Floor: paint.Cotto, Walls: paint.Ochre, Ceiling: paint.Joists})
	for _, y := range []float64{2040, 2152, 2264} {
		p := At(axis, y, 0, South)
		s.Rounded(p.Put(Arch(160, 32, paint.TiledArch).Move(0, -16, 96)))
		s.Detail(p.Put(
			Masonry(Span(-half, -60, -16, 16, 0, 96)).Row(2, half+60), Masonry(Span(-half, -80, -16, 16, 96, ceiling)).Row(2, half+80),
			Block(Span(-60, -57, -9, 9, dart-9, dart+11), Fitted(paint.Furnace)).Row(2, 117), Block(Span(-60, 60, -8, 8, -8, 0), Plain(paint.Zellige)),
		))
		s.Stand("trap_spikeshooter", p.Step(-52, 0, dart).Turned(90)).Text("targetname", "dart").Number("dmg", 6).Number("speed", 260).Flag("not_deathmatch")
		s.Lamp(p.Step(0, 56, ceiling), 32, 340)
	}
	s.Brushes("func_timer").Text("targetname", "darts").Text("target", "dart").Number("wait", 0.25)
	s.Trip(Span(axis-half, axis+half, front+32, front+48, 0, ceiling), "darts")
	s.Objective("darts", "Darts fly at head height. Run and roll under them with {+roll}, and press the far button")
	s.Detail(At(axis-half, 0, 0, East).Put(Dado(front, back)), At(axis+half, 0, 0, West).Put(Dado(-back, -front)))
	s.Torch(At(axis-half, 1920, 0, East))
	s.Banner(At(axis+half, 1940, 168, West))

	door := At(axis, back, 0, South)
	s.Doorway(door)
	s.Portcullis(door, "darts_stopped", "The button beside this gate lowers it.")
	s.Button(door.Step(84, 0, 0), "darts_stopped").Number("wait", -1).Text("killtarget", "darts")
	s.Objective("darts_stopped", "Cross the kennel yard")
	s.stock("item_health", axis-80, 2384, 0)
}

// kennelYard tests legs and the roll on hounds, in the open, about a fountain.
func (s *site) kennelYard() {
	const left, right, front, back, top = -8, 728, 2464, 3040, 176
	s.openCourt(Span(left, right, front, back, 0, top))
	s.fountain(At(axis, 2752, 0, South))
	s.watchtower(At(right-96, back+96, top+16, South), 0)
	s.Rounded(Cypress(220).Move(48, 2996, 0), Cypress(170).Move(48, 2508, 0), Jar(52, paint.Terracotta).Move(696, 3004, 0))
	s.Detail(Hedge(128).Move(96, 2640, 0), Hedge(128).Move(500, 2880, 0), Crate(560, 2600, 0), Crate(602, 2606, 0), Crate(150, 2860, 0))
	s.Creeper(At(right-6, 2920, top+16, West), 128)
	s.Creeper(At(180, front+6, top+16, North), 128)
	s.Barrel(620, 2960, 0)
	for _, x := range []float64{244, 444} {
		s.Banner(At(x, back, top-16, South))
	}

	west, middle, east := s.pen(At(144, back, 0, South), "pack"), s.pen(At(axis, back, 0, South), "huntsmen"), s.pen(At(544, back, 0, South), "pack")
	behind := s.pen(At(560, front, 0, North), "huntsmen")
	s.Trip(Span(left, right, 2600, 2616, 0, top), "pack")
	s.Objective("pack", "Beat the pack. When a hound crouches to leap, roll aside with {+roll}")
	s.wave("pack", "huntsmen", foe{"hound", easy, west.Step(0, 20, 0)}, foe{"hound", easy, east}, foe{"hound", normal, west.Step(0, -24, 0)})
	s.wave("huntsmen", "armoury_open",
		foe{"gunner", easy, middle.Step(-19, 20, 0)}, foe{"gunner", normal, middle.Step(19, 20, 0)}, foe{"melee", hard, middle.Step(0, -24, 0)},
		foe{"hound", easy, behind.Step(-19, 20, 0)}, foe{"hound", normal, behind.Step(19, 20, 0)}, foe{"hound", hard, behind.Step(0, -24, 0)})
	s.crawlway(At(right, 2560, 0, West))
	s.stock("item_shells", 40, 2700, 0)
	s.stock("item_bullets", 40, 2800, 0)
	s.stock("item_health", 130, 2500, 0)
	s.stock("item_health", 690, 2880, 0).Flag("not_hard")
	s.Sound("wind", 0, 2752, 96)
}

// openCourt is a yard within battlements, with a parapet on the west, where the sun comes in.
func (s *site) openCourt(b Box) {
	const coping, behind = 16, 224
	left, right, front, back, floor, top := b.Min[0], b.Max[0], b.Min[1], b.Max[1], b.Min[2], b.Max[2]
	s.Room(b.Between(floor, top+coping), Lining{Floor: paint.Paving, Walls: paint.Ashlar, Open: []Bearing{West}})
	air := Span(left, right+32, front-32, back+behind, top+coping, top+320)
	s.Room(air, Lining{Floor: paint.Limestone, Walls: paint.Sky, Ceiling: paint.Sky})
	s.Parapet(At(left+16, front, floor, East), back-front, top+coping-floor)
	s.Detail(Clip(air))
	crown := func(p Place, length float64) {
		s.Detail(p.Put(Course(Span(0, length, -6, 0, 0, coping), paint.Cornice), Battlement(length, 16).Move(0, -4, coping)))
	}
	crown(At(left, back, top, South), right-left)
	crown(At(right, back, top, West), back-front)
	crown(At(right, front, top, North), right-left)
}

// fountain is a basin about a bowl on a stem.
func (s *site) fountain(p Place) {
	pale := Plain(paint.Limestone)
	s.Detail(p.Put(
		Lathe(8, Band(paint.Frieze).Capped(pale), Ring{Reach: 68}, Ring{Z: 24, Reach: 68}),
		Lathe(8, pale.Topped(Plain(paint.Glaze)), Ring{Z: 24, Reach: 58}, Ring{Z: 25, Reach: 58}),
	))
	s.Rounded(p.Put(
		Lathe(8, pale, Ring{Z: 25, Reach: 16}, Ring{Z: 60, Reach: 8}, Ring{Z: 78, Reach: 32}),
		Lathe(8, Plain(paint.Bronze), Ring{Z: 78, Reach: 4}, Ring{Z: 92, Reach: 9}, Ring{Z: 112, Reach: 1}),
	))
	s.Stand("ambient_sound", p.Step(0, 0, 128)).Text("sound", "water")
}

// crawlway is a secret behind a gate that has stuck at the height of a roll.
func (s *site) crawlway(p Place) {
	const gap = 44
	inside := s.Alcove(p, 112)
	s.Brushes("func_detail_fence", p.Put(Sheet(Span(-DoorWidth/2, DoorWidth/2, 6, 10, gap, DoorHeight), Plain(paint.Grille))))
	s.Detail(p.Put(Block(Span(-DoorWidth/2, DoorWidth/2, 5, 11, gap, gap+4), Plain(paint.Bronze))))
	s.Secret(inside.Grown(-36))
	s.Glow("light", p.Step(0, 72, 64), 220, Witchlight).Number("wait", 2)
	s.Stand("item_health_mega", p.Step(0, 80, 2)).Flag("not_deathmatch")
}
