package ramparts

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The moat reaches so far along X and across it.
const moatLong, moatWide = 400, 128

// middle is what the teams share: the field, the moat, and the bridge with its pavilion.
func middle(s *Site) {
	const reach, height = 96, 128
	s.Room(Span(-side, side, -front, front, 0, leads), Lining{Floor: paint.Turf, Walls: paint.Ashlar, Open: []Bearing{East, West}})
	s.Room(Span(-side, side, -back, back, leads, sky), Lining{Floor: paint.Limestone, Walls: paint.Sky, Ceiling: paint.Sky})
	s.Room(Span(-moatLong, moatLong, -moatWide, moatWide, moat, 0), Lining{Floor: paint.Paving, Walls: paint.Rubble})
	runnel := Span(-moatLong, moatLong, -32, 32, moat-12, moat)
	s.Room(runnel, Lining{Floor: paint.Glaze, Walls: paint.Limestone})
	s.Detail(Block(runnel.Between(moat-12, moat-4), Plain(paint.Water)))
	s.Detail(
		At(reach, 0, moat, East).Put(Arch(2*moatWide, 2*reach, paint.StoneArch)),
		Block(Span(-reach-4, reach+4, -moatWide, moatWide, -8, 2), Plain(paint.Limestone).Topped(Plain(paint.Paving))),
		Pavilion(reach, 16, height, paint.StoneArch), Course(Around(0, 0, reach+8, height, height+14), paint.Cornice),
	)
	s.Rounded(Cupola(12, reach-12).Move(0, 0, height+14))
	s.Lamp(At(0, 0, height, South), 24, 170)
	s.Glow("light", At(0, 0, moat+56, South), 170, Witchlight)
	s.Supply("weapon_rocketlauncher", 0, 0, 2)
	s.Supply("item_health_mega", 0, 0, moat-12)
	s.Sound("water", 0, 0, moat+16)
	s.Marker("info_player_start", At(-180, -200, 0, 72))
}

// field is the lawn before a keep, with a road round a barbican that hides the gate from the bridge.
func (h half) field() {
	const road, steps = 64, 288
	h.Parapet(h.at(side-16, front, 0, West), 2*front, sky)
	h.detail(
		Block(Span(-road, road, moatWide, 352, -8, 0), Plain(paint.Paving)), Block(Span(-208, 208, 352, front, -8, 0), Plain(paint.Paving)),
		Block(Span(-144, 144, 656, 672, -8, 0), Band(paint.Frieze)),
		Stone(Span(-moatLong-16, -100, moatWide-4, moatWide+16, -10, 4)), Stone(Span(100, steps-48, moatWide-4, moatWide+16, -10, 4)),
		Stone(Span(steps+48, moatLong+16, moatWide-4, moatWide+16, -10, 4)), Stone(Span(moatLong-4, moatLong+16, 4-moatWide, moatWide-4, -10, 4)),
	)
	h.room(Span(steps-48, steps+48, moatWide, moatWide+256, moat, 0), Vault())
	h.detail(Stairs(96, -moat).Move(steps, moatWide, moat), Stone(Span(steps-60, steps-48, moatWide+16, moatWide+256, -8, 4)).Row(2, 108))
	h.Creeper(h.at(170, moatWide, -10, South), 96)
	h.Creeper(h.at(-150, moatWide, -10, South), 88)
	h.barbican(h.at(0, 440, 0, South))

	h.Rounded(h.Put(h.tent().Move(-470, 420, 0), Cypress(220).Move(-584, 700, 0), Cypress(180).Move(-584, 600, 0), Cypress(200).Move(410, 716, 0)))
	h.detail(Crate(-250, 290, 0), Crate(-206, 284, 0), Crate(-230, 288, 40), Crate(380, 500, 0), Hedge(128).Move(100, 240, 0))
	h.Stand("misc_explobox", h.at(-360, 470, 2, South))
	h.supply("item_health", -560, 520, 0)
	h.supply("item_shells", 552, 600, 0)
	h.supply("item_bullets", 0, 510, 0)
	h.supply("weapon_shotgun", -400, 640, 0)
	h.spawn(-480, 700, 0, South)
	h.spawn(330, 660, 0, South)
}

// barbican is a short wall between two turrets.
func (h half) barbican(p Place) {
	const half, height = 112, 88
	Shady(h.Detail(p.Put(
		Masonry(Span(-half, half, 0, 32, 0, height-24)), Course(Span(-half, half, -2, 34, height-24, height), paint.Frieze),
		Battlement(2*half-48, 32).Move(24-half, 0, height),
	)))
	Shady(h.Rounded(p.Put(turret(8, 28, height+32).Move(-half, 16, 0).Row(2, 2*half))))
}

// turret is a round tower under a pointed roof.
func turret(sides int, radius, height float64) Solids {
	pale := Plain(paint.Limestone)
	return Join(
		Lathe(sides, Plain(paint.Ashlar), Ring{Reach: radius * 1.15}, Ring{Z: 48, Reach: radius}, Ring{Z: height - 14, Reach: radius}),
		Lathe(sides, Band(paint.Cornice).Capped(pale), Ring{Z: height - 14, Reach: radius + 6}, Ring{Z: height, Reach: radius + 6}),
		Lathe(sides, Plain(paint.Timber).Topped(Plain(paint.Pantiles)), Ring{Z: height, Reach: radius + 10}, Ring{Z: height + 2*radius, Reach: 2}),
		Lathe(4, Plain(paint.Bronze), Ring{Z: height + 2*radius - 4, Reach: 3}, Ring{Z: height + 2.6*radius}),
	)
}

func (h half) tent() Solids {
	return Lathe(8, Plain(h.livery.Canvas), Ring{Reach: 72}, Ring{Z: 64, Reach: 64}, Ring{Z: 96, Reach: 24}, Ring{Z: 136, Reach: 1})
}

// rampart starts at stairs on the rival's side of the moat, and runs through a tower to the keep's gallery.
func (h half) rampart() {
	const inner, outer, middle, tower, roof = 480, side - 16, 544, 96, walk + 128
	h.detail(
		At(outer-4, tower, 0, East).Put(Viaduct(6, outer-inner-8)),
		At(outer, front, walk, West).Put(Masonry(Span(0, front-tower, -16, 0, 0, 20)), Battlement(front-tower, 16).Move(0, -16, 20)),
		At(inner+72, -tower-320, 0, South).Put(Stairs(144, walk), Banister(-84, -72, walk)),
		Masonry(Around(middle, 0, tower, 0, walk-14)), Course(Around(middle, 0, tower, walk-14, walk), paint.Cornice),
		Pavilion(tower, 16, roof-walk, paint.TiledArch).Move(middle, 0, walk),
		Course(Span(middle-tower-6, side, -tower-6, tower+6, roof, roof+14), paint.Cornice),
		HipRoof(Span(middle-tower-16, side, -tower-16, tower+16, roof+14, roof+110)),
	)
	for _, y := range []float64{208, 544} {
		h.detail(Masonry(Span(inner+4, inner+20, y, y+112, walk, walk+30)), Stone(Span(inner+2, inner+22, y-2, y+114, walk+30, walk+36)))
	}
	h.standard(h.at(middle-tower, 0, walk-16, West), 128)
	h.Lamp(h.at(middle, 0, roof, South), 24, 150)
	h.supply("weapon_marksman", middle, 0, walk)
	h.supply("item_health_small", middle, 300, walk)
	h.supply("item_health_small", middle, 400, walk)
}

// standard hangs the team's banner so far down from a place on a wall.
func (h half) standard(p Place, drop float64) {
	half := drop * 3 / 16
	h.Detail(p.Put(Block(Span(-half-4, half+4, -6, 0, 0, 4), Plain(paint.Bronze))))
	Shady(h.Brushes("func_detail_illusionary", p.Put(Sheet(Span(-half, half, -5, -4, -drop, 0), Fitted(paint.Banner)))))
}
