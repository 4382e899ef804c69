package paint

import "math"

// The textures of a pottery.
const (
	Firebrick     = "firebrick"
	FirebrickArch = "arch_firebrick"
	Clinker       = "clinker"
	Setts         = "setts"
	Slates        = "slates"
	Terracotta    = "terracotta"
	Furnace       = "furnace"
	Embers        = "ember_grate"
	Shelves       = "shelves"
)

const shale pigment = 0x4c5260

func pottery() []texture {
	return []texture{
		{Firebrick, 256, 128, brickwork(clay, blush)},
		{FirebrickArch, 256, 128, spandrel(brickwork(clay, blush), shale.mix(earth, 0.4), sand.mix(honey, 0.4))},
		{Clinker, 256, 128, brickwork(walnut, clay)},
		{Setts, 256, 256, setts},
		{Slates, 128, 128, slates},
		{Terracotta, 64, 64, terracotta},
		{Furnace, 128, 128, furnace},
		{Embers, 128, 128, embers},
		{Shelves, 192, 160, shelves},
	}
}

// Dusk has the sun on the hills, under a violet sky.
func Dusk() SkyBox {
	return SkyBox{
		Name: "kilns_", SunBearing: 188, SunRise: 13,
		haze: colour{176, 124, 150}, sunwardHaze: colour{255, 156, 84}, low: colour{134, 104, 158}, zenith: colour{38, 44, 104},
		halo: colour{255, 176, 92}, disc: colour{255, 236, 190}, cloud: colour{92, 68, 112}, litCloud: colour{255, 158, 116},
		distant: colour{84, 64, 116}, woods: colour{36, 34, 54}, fields: colour{88, 62, 62}, ground: colour{54, 44, 56},
	}
}

// brickwork is bricks between two colours, of which a few are burnt dark.
func brickwork(dark, light pigment) material {
	return func(s spot) texel {
		p := s.warped(14, 0.4, 1).coursed(8, 10, 0.03)
		base := dark.mix(light, 0.55*p.trait(3)).mix(shale.colour(), 0.08+0.5*ramp(0.84, 0.92, p.trait(4)))
		return bedded(s, p, base, dust.mix(dark, 0.45)).shaded(1 + 0.1*s.streaks(30, 64, 9))
	}
}

func setts(s spot) texel {
	p := s.warped(14, 1.2, 1).coursed(8, 12, 0.2)
	base := shale.mix(dust, 0.4+0.35*p.trait(3)).mix(blush.colour(), 0.2*p.trait(4))
	return bedded(s, p, base, earth.mix(soot, 0.35)).raised(1.5 * ramp(0, 7, p.edge)).shaded(1 + 0.08*s.clouds(120, 2, 30))
}

func slates(s spot) texel {
	p := s.coursed(6, 8, 0.1)
	return bedded(s, p, shale.mix(indigo, 0.3*p.trait(3)).times(1.25), soot.colour()).shaded(lerp(0.7, 1.05, ramp(-8, 2, p.y)))
}

// terracotta is thrown clay, with the rings of the wheel.
func terracotta(s spot) texel {
	return texel{colour: clay.mix(blush, 0.6+0.3*s.clouds(24, 2, 1)).times(1 + 0.05*s.streaks(64, 2, 3)), height: 0.5 * s.streaks(64, 3, 4)}
}

// blaze is the colour of a heat from 0 to 1.
func blaze(heat float64) texel {
	c := madder.mix(soot, 0.6).mix(colour{255, 104, 24}, ramp(0, 0.55, heat)).mix(colour{255, 232, 150}, ramp(0.55, 1, heat))
	return texel{colour: c, glow: 1}
}

// furnace is a round-headed mouth in dark brick, with a fire behind bars.
func furnace(s spot) texel {
	const radius, spring, stones = 42, 64, 11
	x, y := s.x-s.width/2, math.Max(spring-s.y, 0)
	depth := min(radius-math.Hypot(x, y), s.height-10-s.y)
	i, along := split(math.Atan2(spring-s.y, x) / math.Pi * stones)
	ring := piece{id: i, edge: min(14+depth, min(along, 1-along)*math.Pi*radius/stones)}
	wall := brickwork(walnut, clay)(s).shaded(lerp(0.55, 1, ramp(0, 60, math.Abs(x)+s.y/3)))
	wall = wall.under(bedded(s, ring, sand.mix(earth, 0.45), soot.colour()), 14+depth)
	fire := blaze(0.12 + 0.85*s.y/s.height*ramp(0, 26, depth+8) + 0.2*s.warped(12, 4, 1).streaks(6, 32, 3))
	fire = fire.under(texel{colour: soot.colour()}, min(1.7-math.Abs(offCentre(x, 14)), s.y-spring-12))
	return wall.under(fire, depth)
}

// embers is an iron grating over coals.
func embers(s spot) texel {
	coal := s.scattered(12.8, 3)
	fire := blaze(0.3 + 0.45*ramp(3, 0, coal.edge) + 0.3*s.clouds(40, 2, 5))
	return fire.under(texel{colour: shale.mix(soot, 0.6), height: 2}, 4-s.squared(16).edge)
}

// shelves is a timber rack of jars, some of them glazed.
func shelves(s spot) texel {
	const wide, high = 32, 40
	column, _ := split(s.x / wide)
	row, v := split(s.y / high)
	jar := piece{id: column + 8*row}
	up := (0.86 - v) / (0.55 + 0.24*jar.trait(0)) // from 0 at its foot to 1 at its lip
	reach := 5 + (5+4*jar.trait(1))*math.Sin(math.Pi*min(max(up, 0)*1.1+0.12, 1)) + 2*ramp(0.88, 0.96, up)
	x := offCentre(s.x, wide)
	body := [...]colour{clay.mix(blush, 0.4), blush.mix(cream, 0.4), clay.colour(), turquoise.mix(teal, 0.4), ivory.mix(sand, 0.5)}[int(5*jar.trait(2))]
	body = body.mix(indigo.colour(), 0.6*ramp(0.07, 0.04, math.Abs(up-0.5))*ramp(0.4, 0.5, jar.trait(3)))
	t := timber(s).shaded(lerp(0.3, 0.65, v))
	t = t.under(texel{colour: body.times(lerp(1.1, 0.55, ramp(0, 1.3, math.Abs(x/reach+0.3))))}, min(reach-math.Abs(x), 30*(1-up), 30*(0.92-jar.trait(4))))
	t = t.under(timber(s.transposed()).shaded(1.6).raised(2), (v-0.86)*high)
	return t.under(timber(s).shaded(1.5).raised(3), math.Abs(s.x-s.width/2)-s.width/2+4)
}
