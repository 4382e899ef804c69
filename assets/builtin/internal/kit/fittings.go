package kit

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The fittings here need entities as well as solids. Those for a wall take a
// place on it that faces away from it.

// Measures and colours that the maps share.
const (
	// The size of a doorway, and the thickness of the walls that they go through.
	DoorWidth  = 80
	DoorHeight = 88
	WallDepth  = 32

	// MarkerHeight is how far above the floor a spawn point stands.
	MarkerHeight = 24

	// The colours of light.
	Firelight  = "255 184 116"
	Lamplight  = "255 220 176"
	Skylight   = "120 170 255"
	Witchlight = "90 235 225"
)

// Passage lines a corridor.
func Passage() Lining {
	return Lining{Floor: paint.Paving, Walls: paint.Ashlar, Ceiling: paint.Joists}
}

// Vault lines a cellar.
func Vault() Lining { return Lining{Floor: paint.Paving, Walls: paint.Rubble, Ceiling: paint.Joists} }

// Reveal lines an opening in a wall.
func Reveal() Lining {
	return Lining{Floor: paint.Limestone, Walls: paint.Limestone, Ceiling: paint.Limestone}
}

// Rounded adds detail whose light is smoothed from side to side.
func (s *Site) Rounded(pieces ...Solids) *Entity {
	return s.Detail(pieces...).Flag("_phong").Number("_phong_angle", 50)
}

// Shady keeps some of the sky's light on an outdoor piece that faces away from the sun.
func Shady(e *Entity) { e.Number("_minlight", 150).Text("_minlight_color", "190 205 255") }

// Surround frames an opening with jambs and a fan of tiles.
func Surround() Solids {
	const half = DoorWidth / 2
	return Join(
		Stone(Span(-half-16, -half, -6, 0, 0, DoorHeight)).Row(2, DoorWidth+16),
		Block(Span(-half-16, half+16, -6, 0, DoorHeight, DoorHeight+Bay/2), Plain(paint.Limestone).Faced(Fitted(paint.TiledArch))),
	)
}

// Doorway cuts an opening through the wall, and frames both its ends.
func (s *Site) Doorway(p Place) {
	s.Room(p.Box(Span(-DoorWidth/2, DoorWidth/2, 0, WallDepth, 0, DoorHeight)), Reveal())
	s.Detail(p.Put(Surround()), p.Step(0, WallDepth, 0).Turned(180).Put(Surround()))
}

// Leaf is the left (-1) or the right (1) half of a door in a doorway.
func Leaf(side float64) Solids {
	return Block(Span(0, side*DoorWidth/2, 13, 19, 0, DoorHeight), Plain(paint.Bronze).Faced(Fitted(paint.Door)))
}

// SlidingDoors fills a doorway with two leaves that part, and returns them.
func (s *Site) SlidingDoors(p Place) (leaves []*Entity) {
	for _, side := range []float64{-1, 1} {
		leaves = append(leaves, s.Brushes("func_door", p.Put(Leaf(side))).
			Number("angle", float64(p.Turned(Bearing(90*side)).Facing)).Number("lip", 2).Number("_minlight", 150))
	}
	return leaves
}

// SwingingDoors fills a doorway with two leaves that swing away from whoever comes.
func (s *Site) SwingingDoors(p Place) {
	for _, side := range []float64{-1, 1} {
		s.Brushes("func_door_rotating", p.Put(Leaf(side), Pivot(side*DoorWidth/2, 16, 44))).
			Flag("two_way").Number("speed", 180).Number("_minlight", 150)
	}
}

// Portcullis fills a doorway with bars that sink for good when their name is used.
func (s *Site) Portcullis(p Place, name, hint string) *Entity {
	return s.Brushes("func_door", p.Put(Sheet(Span(-DoorWidth/2, DoorWidth/2, 6, 10, 0, DoorHeight), Plain(paint.Grille)))).
		Text("targetname", name).Text("message", hint).Number("angle", -2).Number("wait", -1).Number("lip", -1).Number("speed", 60)
}

// Button is a plate at chest height over a place on the floor.
func (s *Site) Button(p Place, target string) *Entity {
	s.Detail(p.Put(Stone(Span(-20, 20, -3, 0, 24, 64))))
	return s.Brushes("func_button", p.Put(Block(Span(-14, 14, -10, -3, 30, 58), Plain(paint.Bronze).Faced(Fitted(paint.Button))))).
		Text("target", target).Number("angle", float64(p.Turned(180).Facing)).Number("lip", 2)
}

// Alcove cuts a doorway that leads nowhere, and returns its inside.
func (s *Site) Alcove(p Place, depth float64) Box {
	inside := p.Box(Span(-DoorWidth/2, DoorWidth/2, 0, depth, 0, DoorHeight))
	s.Room(inside, Lining{Floor: paint.Limestone, Walls: paint.Glaze, Ceiling: paint.Glaze})
	s.Detail(p.Put(Surround()))
	return inside
}

// Veil hangs a glowing curtain in an alcove, and returns the volume behind it.
func (s *Site) Veil(p Place) Solids {
	const half = DoorWidth / 2
	s.Alcove(p, 64)
	s.Brushes("func_detail_illusionary", p.Put(Sheet(Span(-half, half, 36, 38, 0, DoorHeight), Plain(paint.Shimmer))))
	s.Glow("light", p.Step(0, 12, 48), 190, Witchlight)
	return p.Put(Volume(Span(-half, half, 32, 64, 0, DoorHeight)))
}

// SunWindow cuts a barred window that is open to the sky, wherever the wall is.
func (s *Site) SunWindow(p Place) {
	lining := Reveal()
	lining.Open = []Bearing{p.Turned(180).Facing}
	s.Room(p.Box(Span(-24, 24, 0, 8, 0, 88)), lining)
	s.Detail(p.Put(Arch(64, 8, paint.StoneArch).Move(0, -4, 64), Stone(Span(-32, -24, -4, 0, 0, 64)).Row(2, 56), Stone(Span(-36, 36, -8, 0, -6, 0))))
	s.Brushes("func_detail_fence", p.Put(Sheet(Span(-24, 24, 5, 6, 0, 88), Plain(paint.Grille))))
	s.Glow("light", p.Step(0, -40, 44), 130, Skylight).Number("wait", 0.6)
}

// RoofLight cuts a square of sky over a place on the ceiling.
func (s *Site) RoofLight(p Place) {
	s.Room(p.Box(Around(0, 0, 56, 0, 12)), Lining{Walls: paint.Limestone, Ceiling: paint.Sky})
	s.Glow("light", p.Step(0, 0, -48), 260, Skylight).Number("wait", 0.6)
}

// Railing is a balustrade that runs right from a place.
func (s *Site) Railing(p Place, length float64) {
	s.Brushes("func_detail_fence", p.Put(Sheet(Span(0, length, 3, 5, 0, 24), Band(paint.Balusters))))
	s.Detail(p.Put(Stone(Span(0, length, 0, 8, 24, 29))))
}

// Banner hangs down from a pole.
func (s *Site) Banner(p Place) {
	s.Detail(p.Put(Block(Span(-22, 22, -5, 0, 0, 3), Plain(paint.Bronze))))
	s.Brushes("func_detail_illusionary", p.Put(Sheet(Span(-18, 18, -4, -3, -108, 0), Fitted(paint.Banner))))
}

// Creeper hangs a vine of a size down from a place.
func (s *Site) Creeper(p Place, size float64) {
	s.Brushes("func_detail_illusionary", p.Put(Sheet(Span(-size/2, size/2, -2, -1, -size, 0), Fitted(paint.Creeper)))).
		Number("_minlight", 170)
}

// Glow adds a light that fades smoothly, to a quarter at four metres.
func (s *Site) Glow(class string, p Place, brightness float64, colour string) *Entity {
	return s.Stand(class, p).Number("light", brightness).Text("_color", colour).Number("delay", 5).Number("_anglescale", 0.6).Number("_deviance", 6)
}

// Torch is on the wall, above a place on the floor.
func (s *Site) Torch(p Place) *Entity {
	return s.Glow("light_torch", p.Step(0, -9, 76), 440, Firelight)
}

// Brazier stands on a plinth.
func (s *Site) Brazier(p Place) *Entity {
	s.Detail(p.Put(Course(Around(0, 0, 14, 0, 20), paint.Frieze), Clip(Around(0, 0, 14, 20, 64))))
	return s.Glow("light_flame", p.Step(0, 0, 44), 290, Firelight)
}

// Lamp hangs so far below a place on the ceiling.
func (s *Site) Lamp(p Place, drop, brightness float64) *Entity {
	s.Brushes("func_detail_illusionary", p.Put(Block(Around(0, 0, 0.5, 6-drop, 0), Plain(paint.Bronze))))
	return s.Glow("light_lamp", p.Step(0, 0, -drop), brightness, Lamplight)
}

// Lift is a platform on a ram, which rises from the bottom to the top of a box.
func (s *Site) Lift(b Box) {
	middle, top := b.Centre(), b.Max[2]
	s.Brushes("func_plat",
		Block(b.Between(top-8, top), Plain(paint.Bronze).Topped(Fitted(paint.Pad))),
		Lathe(8, Plain(paint.Bronze), Ring{Z: b.Min[2], Reach: 14}, Ring{Z: top - 8, Reach: 14}).Move(middle[0], middle[1], 0),
	).Number("height", top-b.Min[2]-8).Number("_minlight", 120)
}

// JumpPad throws whoever steps on it through an apex, which takes a name.
func (s *Site) JumpPad(p Place, name string, apex Place) {
	s.Detail(p.Put(Lathe(8, Plain(paint.Bronze).Capped(Fitted(paint.Pad)), Ring{Reach: 36}, Ring{Z: 4, Reach: 30})))
	s.Brushes("trigger_push", p.Put(Volume(Around(0, 0, 14, 4, 12)))).Text("target", name)
	s.Stand("info_notnull", apex).Text("targetname", name)
	s.Glow("light", p.Step(0, 0, 24), 160, Witchlight).Number("wait", 2)
}

// Marker adds a spawn point or a guard over a place on the floor.
func (s *Site) Marker(class string, p Place) *Entity {
	return s.Stand(class, p.Step(0, 0, MarkerHeight))
}

// Deathmatch adds a spawn point for matches.
func (s *Site) Deathmatch(p Place) *Entity { return s.Marker("info_player_deathmatch", p) }

// Supply adds a pick-up that comes back, in co-op too.
func (s *Site) Supply(class string, x, y, z float64) *Entity {
	return s.Point(class, x, y, z+2).Flag("respawns")
}

// Barrel adds one that explodes.
func (s *Site) Barrel(x, y, z float64) { s.Point("misc_explobox", x, y, z+2) }

// Sound adds a loop that is heard near a point.
func (s *Site) Sound(kind string, x, y, z float64) {
	s.Point("ambient_sound", x, y, z).Text("sound", kind)
}
