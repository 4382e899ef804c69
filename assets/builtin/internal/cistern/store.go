package cistern

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// store is a low crypt full of jars, where hounds come round the piers at close quarters. It leads back to the hall.
func (s *site) store() {
	const left, right, front, back, spring = -1360, -720, 1280, 1920, 80
	room := Span(left, right, front, back, 0, spring+WideBay/2)
	s.Room(room, Lining{Floor: paint.Paving, Walls: paint.Rubble, Ceiling: paint.Joists})
	out := At(right, front+WideBay/2, 0, West)
	s.Bars(s.Tunnel(out, -hallSide-right, 0), "These bars open from the other side.").Text("targetname", storeOpens)
	s.Button(out.Step(-WideBay, 0, 0), storeOpens).Number("wait", -1)
	s.crackedWall(At(left+2.5*WideBay, back, 0, South))
	for y := float64(front + WideBay); y < back; y += WideBay {
		s.Rounded(At(left, y-20, 0, South).Put(Arcade{Width: WideBay, Spring: spring, Texture: paint.StoneArch, Support: Pier}.Between(4)))
	}
	s.Rounded(
		jar(-1320, 1320, 0), jar(-1276, 1324, 0), jar(-1120, 1600, 0),
		jar(-760, 1880, 0), jar(-806, 1878, 0), jar(-960, 1440, 0), jar(-1320, 1680, 0),
	)
	s.Detail(Crate(-800, 1600, 0), Crate(-1120, 1320, 0), Crate(-1076, 1324, 0))
	s.torch(out.Step(-WideBay, 0, 32))
	s.torch(At(left+1.5*WideBay, back, 16, South))
	s.torch(At(right, 1680, 16, West))
	s.torch(At(left, front+1.5*WideBay, 16, East))
	s.lamp(At(-1120, 1520, room.Max[2], South), 56, 260)
	opening := Vec{-1000, 1680, room.Max[2]}
	s.oculus(opening)
	s.moonbeams(0, 96, opening)

	s.Monster("hound", At(-1270, 1400, 0, North)).Flag("ambush")
	s.Monster("hound", At(-800, 1780, 0, West))
	Harder(s.Monster("hound", At(-1040, 1370, 0, North))).Flag("ambush")
	s.Monster("soldier", At(-790, 1530, 0, West))
	Hardest(s.Monster("soldier", At(-960, 1360, 0, North)))
	s.Monster("warden", At(-800, 1370, 0, West)).Flag("ambush")
	s.Item(At(-1220, 1316, 0, South), "item_health", "item_bullets")
	s.Item(At(-756, 1700, 0, West), "item_shells", "item_health")
}

// crackedWall is a secret behind loose rubble, with a barrel beside it.
func (s *site) crackedWall(p Place) {
	s.hoard(p, "item_quad")
	s.Brushes("func_breakable", p.Put(Block(Span(-DoorWidth/2, DoorWidth/2, 0, 12, 0, DoorHeight), Plain(paint.Rubble)))).Number("health", 60).Number("_minlight", 90)
	s.Stand("misc_explobox", p.Step(-48, -40, 2))
}
