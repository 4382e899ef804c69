package kit

import (
	"math"

	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

const (
	// WideBay is the width of one arch of a blind arcade, and of one bay of a vault.
	WideBay = 160
	// TunnelWidth is that of a tunnel, whose vault starts at tunnelSpring.
	TunnelWidth, tunnelSpring = 96, 72
	// TunnelHeight is to the crown.
	TunnelHeight = tunnelSpring + TunnelWidth/2
)

// Wall runs right from a place at its foot, which faces away from it.
type Wall struct {
	Place
	Length float64
}

// Walls returns those about the inside of a box: the northern, western, southern and eastern.
func Walls(b Box) []Wall {
	size, z := b.Max.Sub(b.Min), b.Min[2]
	return []Wall{
		{At(b.Min[0], b.Max[1], z, South), size[0]}, {At(b.Min[0], b.Min[1], z, East), size[1]},
		{At(b.Max[0], b.Min[1], z, North), size[0]}, {At(b.Max[0], b.Max[1], z, West), size[1]},
	}
}

// BlindArcade dresses walls with pilasters, and arches that start at a height, under a cornice that ends 96 above that.
// It puts a dado in each bay that has no opening yet, so doors and alcoves come first.
func (s *Site) BlindArcade(spring float64, walls ...Wall) {
	const depth, half = 12, WideBay / 8
	for _, w := range walls {
		bays := int(w.Length / WideBay)
		pieces := Join(
			FacetedArch(WideBay, depth, 6, paint.StoneArch).Move(WideBay/2, -depth, spring).Row(bays, WideBay),
			Course(Span(0, w.Length, -depth-6, 0, spring+WideBay/2, spring+WideBay/2+16), paint.Cornice),
		)
		for i := range bays + 1 {
			x := float64(i) * WideBay
			pilaster := Span(max(x-half, 0), min(x+half, w.Length), -depth, 0, 0, spring)
			pieces = append(pieces, Block(pilaster, Plain(paint.Ashlar))...)
			if i < bays && !s.Hollow(w.Box(Span(x+half, x+WideBay-half, 1, 4, 17, 70))) {
				pieces = Join(pieces, Masonry(Span(x+half, x+WideBay-half, -4, 0, 0, 44)), Block(Span(x+half, x+WideBay-half, -4, 0, 44, 64), Band(paint.Frieze)))
			}
		}
		s.Detail(w.Put(pieces))
	}
}

// BarrelVault is half an ellipse that springs from the origin's level and runs back from it.
type BarrelVault struct {
	Width, Rise float64
	Strips      int
}

// span fills what is above the curve, less an inset, from one Y to another and up to a height. Its far end
// is higher by climb. So many strips are left out of the crown.
func (v BarrelVault) span(finish Finish, y0, y1, top, inset, climb float64, gap int) (vault Solids) {
	curve := func(i int) (x, z float64) {
		sin, cos := math.Sincos(math.Pi * float64(i) / float64(v.Strips))
		return math.Round((v.Width/2 - inset) * cos), math.Round((v.Rise - inset) * sin)
	}
	edge := func(x, z float64) []Vec { return []Vec{{x, y0, z}, {x, y1, z + climb}, {x, y0, top}, {x, y1, top}} }
	for i := range v.Strips {
		if 2*i >= v.Strips-gap && 2*i < v.Strips+gap {
			continue
		}
		corners := [][]Vec{edge(curve(i)), edge(curve(i + 1))}
		if x, _ := curve(i); inset > 0 && (i == 0 || i == v.Strips-1) {
			corners = append(corners, edge(math.Copysign(v.Width/2, x), 0))
		}
		vault = append(vault, Hull(finish, corners...)...)
	}
	return vault
}

// Roof covers so many bays behind a place with a ribbed vault, under a ceiling 8 above its crown. The
// bays that are listed have a slot in the crown, open to the sky. It returns the middles of the slots.
func (s *Site) Roof(p Place, v BarrelVault, bays int, open ...int) (slots []Vec) {
	const rib, slot = 12, 32
	webbing, top, from := Plain(paint.Plaster), v.Rise+8, 0.0
	var pieces Solids
	for _, i := range open {
		y, half := (float64(i)+0.5)*WideBay, math.Round(v.Width/2*math.Sin(math.Pi/float64(v.Strips)))
		pieces = Join(pieces, v.span(webbing, from, y-slot, top, 0, 0, 0), v.span(webbing, y-slot, y+slot, top, 0, 0, 2))
		s.Room(p.Box(Span(-half, half, y-slot, y+slot, top, top+8)), Lining{Walls: paint.Limestone, Ceiling: paint.Sky})
		slots, from = append(slots, p.Step(0, y, top).Origin), y+slot
	}
	pieces = Join(pieces, v.span(webbing, from, float64(bays)*WideBay, top, 0, 0, 0))
	for i := 1; i < bays; i++ {
		y := float64(i) * WideBay
		pieces = Join(pieces, v.span(Plain(paint.Limestone), y-rib, y+rib, top, rib, 0, 0))
	}
	s.Rounded(p.Put(pieces)).Number("_lightmap_scale", 28)
	return slots
}

// Portal frames the mouth of a tunnel.
func Portal() Solids {
	const half = TunnelWidth / 2
	return Join(
		FacetedArch(TunnelWidth*4/3, 16, 6, paint.TiledArch).Move(0, -16, tunnelSpring),
		Stone(Span(-half-16, -half, -16, 0, 0, tunnelSpring)).Row(2, TunnelWidth+16),
	)
}

// Tunnel cuts a vaulted passage back from a place on a wall, with steps if its far end is higher or lower.
// It returns the place at that end, which faces out of it.
func (s *Site) Tunnel(p Place, length, climb float64) Place {
	const half = TunnelWidth / 2
	far := p.Step(0, length, climb).Turned(180)
	low, height := p, math.Abs(climb)
	if climb < 0 {
		low = far
	}
	s.Room(low.Box(Span(-half, half, 0, length, 0, height+TunnelHeight+4)), Lining{Floor: paint.Paving, Walls: paint.Ashlar, Ceiling: paint.Plaster})
	vault := BarrelVault{TunnelWidth, half, 6}.span(Plain(paint.Plaster), 0, length, height+half+4, 0, height, 0)
	s.Rounded(low.Put(vault.Move(0, 0, tunnelSpring)))
	s.Detail(p.Put(Portal()), far.Put(Portal()))
	if height > 0 {
		landing := (length - height/Rise*Tread) / 2
		s.Detail(low.Put(Stairs(TunnelWidth, height).Move(0, landing, 0), Block(Span(-half, half, length-landing, length, 0, height), Plain(paint.Ashlar).Topped(Plain(paint.Paving)))))
	}
	return far
}

// Bars fills the mouth of a tunnel with a grille that sinks for good, and tells whoever finds it shut what to do.
func (s *Site) Bars(p Place, hint string) *Entity {
	return s.Brushes("func_door", p.Put(Sheet(Span(-TunnelWidth/2, TunnelWidth/2, 4, 8, 0, TunnelHeight), Plain(paint.Grille)))).
		Text("message", hint).Number("angle", -2).Number("wait", -1).Number("lip", -1).Number("speed", 80).Number("_minlight", 110)
}
