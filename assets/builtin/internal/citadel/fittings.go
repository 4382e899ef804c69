package citadel

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The fittings here need entities as well as solids. Those for a wall take a
// place on it that faces away from it.

const (
	// The size of a doorway, and the thickness of the walls that they go through.
	doorWidth, doorHeight, wallDepth = 80, 88, 32
	// markerHeight is how far above the floor a spawn point stands.
	markerHeight = 24

	firelight, lamplight = "255 184 116", "255 220 176"
	skylight, witchlight = "120 170 255", "90 235 225"
)

func passage() Lining {
	return Lining{Floor: paint.Paving, Walls: paint.Ashlar, Ceiling: paint.Joists}
}

func reveal() Lining {
	return Lining{Floor: paint.Limestone, Walls: paint.Limestone, Ceiling: paint.Limestone}
}

// rounded adds detail whose light is smoothed from side to side.
func (s *site) rounded(pieces ...Solids) *Entity {
	return s.Detail(pieces...).Flag("_phong").Number("_phong_angle", 50)
}

// shady keeps some of the sky's light on an outdoor piece that faces away from the sun.
func shady(e *Entity) { e.Number("_minlight", 150).Text("_minlight_color", "190 205 255") }

// surround frames an opening with jambs and a fan of tiles.
func surround() Solids {
	const half = doorWidth / 2
	return Join(
		stone(Span(-half-16, -half, -6, 0, 0, doorHeight)).Row(2, doorWidth+16),
		Block(Span(-half-16, half+16, -6, 0, doorHeight, doorHeight+bay/2), Plain(paint.Limestone).Faced(Fitted(paint.TiledArch))),
	)
}

// doorway cuts an opening through the wall, and frames both its ends.
func (s *site) doorway(p Place) {
	s.Room(p.Box(Span(-doorWidth/2, doorWidth/2, 0, wallDepth, 0, doorHeight)), reveal())
	s.Detail(p.Put(surround()), p.Step(0, wallDepth, 0).Turned(180).Put(surround()))
}

// leaf is the left (-1) or the right (1) half of a door in a doorway.
func leaf(side float64) Solids {
	return Block(Span(0, side*doorWidth/2, 13, 19, 0, doorHeight), Plain(paint.Bronze).Faced(Fitted(paint.Door)))
}

// slidingDoors fills a doorway with two leaves that part, and returns them.
func (s *site) slidingDoors(p Place) (leaves []*Entity) {
	for _, side := range []float64{-1, 1} {
		leaves = append(leaves, s.Brushes("func_door", p.Put(leaf(side))).
			Number("angle", float64(p.Turned(Bearing(90*side)).Facing)).Number("lip", 2).Number("_minlight", 150))
	}
	return leaves
}

// swingingDoors fills a doorway with two leaves that swing away from whoever comes.
func (s *site) swingingDoors(p Place) {
	for _, side := range []float64{-1, 1} {
		s.Brushes("func_door_rotating", p.Put(leaf(side), pivot(side*doorWidth/2, 16, 44))).
			Flag("two_way").Number("speed", 180).Number("_minlight", 150)
	}
}

// portcullis fills a doorway with bars that sink for good when their name is used.
func (s *site) portcullis(p Place, name, hint string) {
	s.Brushes("func_door", p.Put(sheet(Span(-doorWidth/2, doorWidth/2, 6, 10, 0, doorHeight), Plain(paint.Grille)))).
		Text("targetname", name).Text("message", hint).Number("angle", -2).Number("wait", -1).Number("lip", -1).Number("speed", 60)
}

// button is a plate at chest height over a place on the floor.
func (s *site) button(p Place, target string) *Entity {
	s.Detail(p.Put(stone(Span(-20, 20, -3, 0, 24, 64))))
	return s.Brushes("func_button", p.Put(Block(Span(-14, 14, -10, -3, 30, 58), Plain(paint.Bronze).Faced(Fitted(paint.Button))))).
		Text("target", target).Number("angle", float64(p.Turned(180).Facing)).Number("lip", 2)
}

// alcove cuts a doorway that leads nowhere, and returns its inside.
func (s *site) alcove(p Place, depth float64) Box {
	inside := p.Box(Span(-doorWidth/2, doorWidth/2, 0, depth, 0, doorHeight))
	s.Room(inside, Lining{Floor: paint.Limestone, Walls: paint.Glaze, Ceiling: paint.Glaze})
	s.Detail(p.Put(surround()))
	return inside
}

// veil hangs a glowing curtain in an alcove, and returns the volume behind it.
func (s *site) veil(p Place) Solids {
	const half = doorWidth / 2
	s.alcove(p, 64)
	s.Brushes("func_detail_illusionary", p.Put(sheet(Span(-half, half, 36, 38, 0, doorHeight), Plain(paint.Shimmer))))
	s.glow("light", p.Step(0, 12, 48), 190, witchlight)
	return p.Put(volume(Span(-half, half, 32, 64, 0, doorHeight)))
}

// sunWindow cuts a barred window that is open to the sky, wherever the wall is.
func (s *site) sunWindow(p Place) {
	lining := reveal()
	lining.Open = []Bearing{p.Turned(180).Facing}
	s.Room(p.Box(Span(-24, 24, 0, 8, 0, 88)), lining)
	s.Detail(p.Put(arch(64, 8, paint.StoneArch).Move(0, -4, 64), stone(Span(-32, -24, -4, 0, 0, 64)).Row(2, 56), stone(Span(-36, 36, -8, 0, -6, 0))))
	s.Brushes("func_detail_fence", p.Put(sheet(Span(-24, 24, 5, 6, 0, 88), Plain(paint.Grille))))
	s.glow("light", p.Step(0, -40, 44), 130, skylight).Number("wait", 0.6)
}

// roofLight cuts a square of sky over a place on the ceiling.
func (s *site) roofLight(p Place) {
	s.Room(p.Box(Around(0, 0, 56, 0, 12)), Lining{Walls: paint.Limestone, Ceiling: paint.Sky})
	s.glow("light", p.Step(0, 0, -48), 260, skylight).Number("wait", 0.6)
}

// railing is a balustrade that runs right from a place.
func (s *site) railing(p Place, length float64) {
	s.Brushes("func_detail_fence", p.Put(sheet(Span(0, length, 3, 5, 0, 24), Band(paint.Balusters))))
	s.Detail(p.Put(stone(Span(0, length, 0, 8, 24, 29))))
}

// banner hangs down from a pole.
func (s *site) banner(p Place) {
	s.Detail(p.Put(Block(Span(-22, 22, -5, 0, 0, 3), Plain(paint.Bronze))))
	s.Brushes("func_detail_illusionary", p.Put(sheet(Span(-18, 18, -4, -3, -108, 0), Fitted(paint.Banner))))
}

// creeper hangs a vine of a size down from a place.
func (s *site) creeper(p Place, size float64) {
	s.Brushes("func_detail_illusionary", p.Put(sheet(Span(-size/2, size/2, -2, -1, -size, 0), Fitted(paint.Creeper)))).
		Number("_minlight", 170)
}

// glow adds a light that fades smoothly, to a quarter at four metres.
func (s *site) glow(class string, p Place, brightness float64, colour string) *Entity {
	return s.Stand(class, p).Number("light", brightness).Text("_color", colour).Number("delay", 5).Number("_anglescale", 0.6).Number("_deviance", 6)
}

// torch is on the wall, above a place on the floor.
func (s *site) torch(p Place) *Entity {
	return s.glow("light_torch", p.Step(0, -9, 76), 440, firelight)
}

// brazier stands on a plinth.
func (s *site) brazier(p Place) *Entity {
	s.Detail(p.Put(course(Around(0, 0, 14, 0, 20), paint.Frieze), clip(Around(0, 0, 14, 20, 64))))
	return s.glow("light_flame", p.Step(0, 0, 44), 290, firelight)
}

// lamp hangs so far below a place on the ceiling.
func (s *site) lamp(p Place, drop, brightness float64) *Entity {
	s.Brushes("func_detail_illusionary", p.Put(Block(Around(0, 0, 0.5, 6-drop, 0), Plain(paint.Bronze))))
	return s.glow("light_lamp", p.Step(0, 0, -drop), brightness, lamplight)
}

// marker adds a spawn point or a guard over a place on the floor.
func (s *site) marker(class string, p Place) *Entity {
	return s.Stand(class, p.Step(0, 0, markerHeight))
}

func (s *site) deathmatch(p Place) *Entity { return s.marker("info_player_deathmatch", p) }

// supply adds a pick-up that comes back, in co-op too.
func (s *site) supply(class string, x, y, z float64) *Entity {
	return s.Point(class, x, y, z+2).Flag("respawns")
}

func (s *site) barrel(x, y, z float64) { s.Point("misc_explobox", x, y, z+2) }

func (s *site) sound(kind string, x, y, z float64) {
	s.Point("ambient_sound", x, y, z).Text("sound", kind)
}
