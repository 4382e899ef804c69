package cistern

import (
	"math"

	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// bed is the floor of the shallow pools, which can be waded.
const bed = -16

const flame = "255 170 96"

func brickwork() Lining {
	return Lining{Floor: paint.Paving, Walls: paint.Plaster, Ceiling: paint.Plaster}
}

// quay is a block of masonry to walk on.
func quay(b Box) Solids { return Block(b, Plain(paint.Ashlar).Topped(Plain(paint.Paving))) }

func (s *site) water(b Box) { s.Detail(Block(b, Plain(paint.DarkWater))) }

// shallows hollows out a box whose floor is the bed of a pool.
func (s *site) shallows(b Box, ceiling string) {
	s.Room(b, Lining{Floor: paint.Pebbles, Walls: paint.Plaster, Ceiling: ceiling})
	s.water(b.Between(bed, -5))
}

// underStars opens the top of a box to the sky, among rocks.
func (s *site) underStars(b Box) {
	const margin, height = 128, 320
	top := b.Max[2]
	air := b.Grown(margin).Between(top, top+height)
	s.Room(air, Lining{Floor: paint.Rock, Walls: paint.Sky, Ceiling: paint.Sky})
	var rocks Solids
	for side, w := range Walls(b.Between(top, top)) {
		for x := 0.0; x < w.Length; x += 400 {
			tall := 150 + 110*math.Round(4*math.Sin(x+float64(3*side)))/4
			rocks = Join(rocks, Crag(w.Box(Span(x-48, min(x+480, w.Length+margin), 4, margin-4, 0, tall+40)), 0.62, 70, Tiled(paint.Rock, 384)))
		}
	}
	s.Detail(rocks).Number("_lightmap_scale", 32)
	s.Detail(Clip(air))
}

// Torches and lamps are brighter here than by day, and fade sooner, so that each makes a pool in the dark.

func (s *site) torch(p Place) *Entity {
	return s.Glow("light_torch", p.Step(0, -9, 76), 520, flame).Number("wait", 1.45)
}

func (s *site) lamp(p Place, drop, brightness float64) {
	s.Lamp(p, drop, 1.25*brightness).Number("wait", 1.25)
}

func (s *site) brazier(p Place) { s.Brazier(p).Number("wait", 0.8) }

// oculus cuts a square of sky over a point of a ceiling.
func (s *site) oculus(at Vec) {
	s.Room(Around(at[0], at[1], 40, at[2], at[2]+8), Lining{Walls: paint.Limestone, Ceiling: paint.Sky})
}

// moonbeams shows the moon's light in the air, from some openings down to a height, and what it throws back from there.
func (s *site) moonbeams(floor, width float64, openings ...Vec) {
	const additive = 5
	lean := 1 / math.Tan(paint.Night().SunRise*math.Pi/180)
	// Sheets that cross are kept in two entities, or each would cut a slit in the other.
	var crossed [2]Solids
	for _, top := range openings {
		drop := top[2] - floor
		down := Vec{math.Round(drop * lean), 0, -drop}
		crossed[0] = Join(crossed[0], lightSheet(top, Vec{0, width, 0}, down, Vec{1, 0, 0}))
		crossed[1] = Join(crossed[1], lightSheet(top, Vec{0.8 * width, 0, 0.8 * width * lean}, down, Vec{0, 1, 0}))
		s.Glow("light", Place{Origin: top.Add(down.Mul(0.8))}, 210, "90 150 255").Number("wait", 0.9)
	}
	for _, sheets := range crossed {
		s.Brushes("func_illusionary", sheets).Number("rendermode", additive).Number("renderamt", 100).Number("_lightmap_scale", 64)
	}
}

// lightSheet hangs from the middle of its top edge, and shows a moonbeam on both sides.
func lightSheet(top, across, down, thickness Vec) Solids {
	corner, normal := top.Sub(across.Mul(0.5)), across.Cross(down).Normalize()
	var points []Vec
	for _, p := range []Vec{corner, corner.Add(across), corner.Add(down), corner.Add(across).Add(down)} {
		points = append(points, p, p.Add(thickness))
	}
	return Hull(func(side Side) Paint {
		if math.Abs(side.Normal.Dot(normal)) < 0.99 {
			return Paint{Texture: paint.Skip}
		}
		return Paint{Texture: paint.Moonbeam, Corner: corner, Across: across, Down: down}
	}, points)
}

// cascade pours so far down from a spout at a place on a wall. The spout reaches so far out.
func (s *site) cascade(p Place, reach, drop float64) *Entity {
	const half = 36
	s.Detail(p.Put(
		Stone(Span(-half-6, half+6, -reach, 0, -12, -2)), Stone(Span(-half-6, -half, -reach, 0, -2, 10)).Row(2, 2*half+6),
		Block(Span(-half, half, -2, 0, -2, 28), Plain(paint.Bronze)),
	))
	s.Glow("light", p.Step(0, -reach-40, 40-drop), 170, Witchlight).Number("wait", 1.6)
	return s.Brushes("func_illusionary", p.Put(Sheet(Span(-half, half, -reach-4, -reach, -drop, 2), Plain(paint.Falls))))
}

// recess cuts a room behind a doorway, so deep, and returns its inside.
func (s *site) recess(p Place, depth float64) Box {
	inside := p.Box(Span(-DoorWidth/2, DoorWidth/2, 0, depth, 0, DoorHeight))
	s.Room(inside, Passage())
	s.Detail(p.Put(Surround()))
	return inside
}

// kennel keeps a monster behind bars, until a name lowers them and sets it on whoever used that.
func (s *site) kennel(kind string, p Place, name string) *Entity {
	s.recess(p, 112)
	s.Portcullis(p, name, "Something stirs behind these bars.")
	s.Glow("light", p.Step(0, 40, 72), 200, "255 96 48").Number("wait", 2)
	return s.Monster(kind, p.Step(0, 64, 0)).Text("targetname", name).Flag("ambush")
}

// hoard is a secret in a recess.
func (s *site) hoard(p Place, classes ...string) {
	const depth = 128
	s.recess(p, depth)
	s.Secret(p.Box(Span(-32, 32, 48, depth, 0, 64)))
	s.Item(p.Step(-18*float64(len(classes)-1), depth-32, 0), classes...)
	s.Glow("light", p.Step(0, 80, 64), 240, Witchlight).Number("wait", 1.5)
}

// sluiceGate is a slab of timber that fills a doorway.
func sluiceGate() Solids {
	return Block(Span(-DoorWidth/2, DoorWidth/2, 2, 10, 0, DoorHeight), Plain(paint.Bronze).Faced(Fitted(paint.Door)))
}

// sluice is a gate that a button lifts, to the right of it, between torches. The button's target is the name.
func (s *site) sluice(p Place, name string) {
	s.recess(p, 24)
	s.Brushes("func_illusionary", p.Put(Sheet(Span(-DoorWidth/2, DoorWidth/2, 16, 18, 0, DoorHeight), Plain(paint.Falls))))
	s.Brushes("func_door", p.Put(sluiceGate())).Text("targetname", name).Number("angle", -1).Number("wait", -1).Number("speed", 24).Number("_minlight", 140)
	s.Button(p.Step(WideBay/2, -12, 0), name).Number("wait", -1)
	for _, x := range []float64{-WideBay / 2, WideBay / 2} {
		s.torch(p.Step(x, -12, 24))
	}
	s.Stand("ambient_sound", p.Step(0, -16, 48)).Text("sound", "sluice").Text("targetname", name).Flag("start_off")
}

// handWheel is on a wall that faces east or west. Holding the use key on it moves a momentary_door.
func (s *site) handWheel(p Place, target string) {
	metal, hub := Plain(paint.Bronze), p.Step(0, -14, 44)
	s.Detail(p.Put(Stone(Span(-28, 28, -6, 0, 16, 72))))
	s.Brushes("momentary_rot_button",
		hub.Put(Hoop(8, 22, 4, 4, metal), Spokes(4, 7, 27, 3, 3, metal), Block(Span(-7, 7, -4, 8, -7, 7), metal.Faced(Fitted(paint.Button))), Pivot(0, 0, 0)),
		hub.Put(Rod(8, Vec{0, 2, 0}, Vec{0, 4, 0}, 20, Plain(paint.Timber))),
	).Text("target", target).Flag("x_axis").Number("distance", 540).Number("speed", 180).Number("_minlight", 190)
	s.Glow("light", p.Step(0, -44, 64), 170, Lamplight).Number("wait", 1.6)
	s.Advice(p.Box(Span(-40, 40, -72, 0, 0, 64)), "Hold {+use} on a wheel to turn it.")
}

// jar is a clay pot as high as a chest.
func jar(x, y, z float64) Solids { return Jar(52, paint.Ochre).Move(x, y, z) }

// stump is what is left of a great column.
func stump(x, y, z, height float64) Solids {
	return Join(Stone(Around(0, 0, 34, 0, 24)), Lathe(8, Band(paint.Shaft).Capped(Plain(paint.Limestone)), Ring{Z: 24, Reach: 27}, Ring{Z: height, Reach: 26})).Move(x, y, z)
}
