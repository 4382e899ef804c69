package ramparts

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// The hall reaches so far to each side, its gallery runs along its front, and the tunnel comes up at sally.
const hallSide, hallFront, galleryBack, sally = 608, front + WallDepth, 912, -288

// gatehouse is the keep's front and its roofs.
func (h half) gatehouse() {
	gate := h.at(0, front, 0, South)
	h.Archway(gate, 160, walk-16, paint.TiledArch)
	h.Doorway(gate.Step(0, 0, walk))
	h.Doorway(gate.Step(544, 0, walk))
	Shady(h.Detail(gate.Put(
		Gallery(Span(-120, 120, -72, 0, 0, walk)),
		Course(Span(-side, 476, -4, 0, walk-14, walk-2), paint.Cornice),
		Course(Span(-side, side, -3, 0, leads-38, leads-14), paint.Frieze), Course(Span(-side, side, -8, 0, leads-14, leads), paint.Cornice),
		Battlement(side-224, 16).Move(-side, -6, leads).Row(2, side+224), Battlement(208, 16).Move(-104, -6, leads),
		Dado(-side+16, -224), Dado(224, 476), Casement().Move(-560, 0, walk+28).Row(2, 96), Casement().Move(420, 0, walk+28),
	)))
	h.Railing(gate.Step(-112, -70, walk), 224)
	Shady(h.Rounded(gate.Put(turret(12, 60, 400).Move(-168, -40, 0).Row(2, 336))))
	for _, x := range []float64{-320, 320} {
		h.standard(gate.Step(x, -4, leads-44), 208)
	}
	h.detail(HipRoof(Span(-hallSide, -224, hallFront+16, back, leads, leads+88)).Row(2, hallSide+224), Clip(Span(-side, side, front-8, back, leads, sky))).
		Number("_lightmap_scale", 32)
	h.Rounded(h.Put(turret(12, 80, 220).Move(-500, 920, leads), turret(12, 64, 160).Move(500, 900, leads))).Number("_lightmap_scale", 16)
	h.supply("item_cartridges", 0, front-32, walk)
}

// tunnel leads from the moat, through a magazine, to stairs in the hall's western aisle.
func (h half) tunnel() {
	const top, foot = -16, galleryBack
	h.Archway(h.at(sally, moatWide, moat, South), 112, top-moat, paint.TiledArch)
	h.room(Span(sally-48, sally+48, moatWide+WallDepth, foot, moat, top), Vault())
	h.room(Span(sally-144, sally+144, 400, 624, moat, top), Vault())
	h.room(Span(sally-48, sally+48, foot-48, foot+256, moat, 0), Vault())
	h.detail(
		Stairs(96, -moat).Move(sally, foot, moat),
		Pier(20, top-moat).Move(sally, 512, moat), Course(Around(sally, 512, 22, moat+48, moat+72), paint.Frieze),
		Crate(sally-120, 600, moat), Crate(sally-120, 558, moat), Crate(sally+120, 424, moat),
		Dado(sally-144, sally-48).Move(0, 624, moat).Row(2, 192),
	)
	for _, y := range []float64{376, 624, 780} {
		h.detail(Arch(96, 24, paint.TiledArch).Move(sally, y, top-48))
	}
	h.Torch(h.at(sally-48, 260, moat, East))
	h.Torch(h.at(sally+144, 512, moat, West))
	h.Torch(h.at(sally-144, 470, moat, East))
	h.Torch(h.at(sally+48, 836, moat, West))
	h.Glow("light", h.at(sally, 720, moat+64, South), 260, h.light)
	h.Railing(h.at(sally-48, foot-48, 0, East), 304)
	h.Railing(h.at(sally+56, foot-48, 0, East), 304)
	h.Railing(h.at(sally-56, foot-56, 0, South), 112)
	h.supply("weapon_grenadelauncher", sally+96, 570, moat)
	h.supply("item_health", sally-104, 440, moat)
}

// hall has the flag on a dais at the end of its nave, under the sky.
func (h half) hall() {
	const nave, bay, spring, dais = 176, 144, 160, 1200
	h.room(Span(-hallSide, hallSide, hallFront, back, 0, ceiling), Lining{Floor: paint.Paving, Walls: paint.Plaster, Ceiling: paint.Joists})
	arcade := Join(Arcade{Width: bay, Spring: spring, Texture: paint.TiledArch, Support: Column}.Between(3),
		Block(Span(0, 3*bay, 0, bay/4, spring+bay/2, ceiling), Plain(paint.Plaster)))
	h.Rounded(h.at(-nave, galleryBack, 0, East).Put(arcade), h.at(nave, back, 0, West).Put(arcade))
	h.detail(
		Gallery(Span(-hallSide, hallSide, hallFront, galleryBack, 0, walk)), Pier(12, walk-16).Move(-440, galleryBack-14, 0).Row(2, 880),
		At(hallSide-56, galleryBack+320, 0, North).Put(Stairs(112, walk), Banister(56, 68, walk)),
		Dado(-hallSide, hallSide).Move(0, back, 0), At(-hallSide, 0, 0, East).Put(Dado(hallFront, back)),
		At(0, hallFront, 0, North).Put(Dado(-hallSide, -84), Dado(84, hallSide)),
		Course(Span(-hallSide, hallSide, back-2, back, ceiling-40, ceiling-16), paint.Frieze),
		Block(Span(-48, 48, hallFront, dais-80, -8, 0), Plain(paint.Zellige)),
		Lathe(8, Plain(paint.Limestone), Ring{Reach: 96}, Ring{Z: 8, Reach: 96}).Move(0, dais, 0),
		Lathe(8, Plain(paint.Limestone).Topped(Plain(paint.Glaze)), Ring{Z: 8, Reach: 72}, Ring{Z: 16, Reach: 72}).Move(0, dais, 0),
		Crate(-580, 1316, 0), Crate(-538, 1316, 0), Crate(-560, 1316, 40), Crate(340, 1040, 0), Crate(-480, 1060, 0),
	)
	for _, run := range [][2]float64{{-nave - 36, hallSide - nave - 36}, {hallSide - 124, hallSide - 124 - nave - 36}} {
		h.Railing(h.at(run[0], galleryBack, walk, North), run[1])
	}
	h.RoofLight(h.at(0, dais, ceiling, South))
	h.RoofLight(h.at(0, 1000, ceiling, South))
	h.standard(h.at(0, back, ceiling-44, South), 144) // short, so that the flag shows against plaster
	for _, hand := range []float64{-1, 1} {
		h.Brazier(h.at(hand*120, back-48, 0, South))
		h.standard(h.at(hand*400, back, ceiling-60, South), 144)
		h.Lamp(h.at(hand*400, 1120, ceiling, South), 120, 420)
		h.Torch(h.at(hand*300, hallFront, walk, North))
		h.Torch(h.at(hand*420, hallFront, 0, North))
		h.spawn(hand*440, 1280, 0, South)
	}
	for _, y := range []float64{1000, 1128, 1256} {
		h.detail(At(-hallSide, y, walk, East).Put(Casement()))
	}
	h.Glow("light", h.at(0, dais, 96, South), 220, h.light)
	h.Marker("info_flag", h.at(0, dais, 16, South)).Text("base", h.team)
	h.spawn(-540, 980, 0, East)
	h.spawn(-440, 856, walk, East)
	h.supply("item_armour", -560, 856, walk)
	h.supply("weapon_shotgun", 300, 1200, 0)
	h.supply("item_shells", 270, 1300, 0)
	h.supply("item_health", 540, 856, 0)
	h.supply("item_bullets", -540, 1200, 0)
	h.supply("item_rockets", -540, 856, 0)
}
