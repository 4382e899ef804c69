package paint

import "math"

// The textures of the summit.
const (
	Rock       = "rock"
	RockFoot   = "rock_foot"
	Snow       = "snow"
	Frosted    = "frosted"
	Whitestone = "whitestone"
	RedPlaster = "red_plaster"
	Lapis      = "lapis"
	LapisArch  = "arch_lapis"
	WhiteArch  = "arch_white"
	Degrees    = "degrees"
	Astrolabe  = "astrolabe"
	Needles    = "foliage_frosted"
	Sun        = "orrery_sun"
	Rings      = "{bronze_rings"
	Pennants   = "{pennants"
)

const ultramarine pigment = 0x24408f

func heights() []texture {
	return []texture{
		{Rock, 256, 256, rock},
		{RockFoot, 256, 256, rockFoot},
		{Snow, 128, 128, snow},
		{Frosted, 256, 256, frosted},
		{Whitestone, 256, 256, whitestone},
		{RedPlaster, 256, 256, rendered(0xb8503c, 0xc9785a)},
		{Lapis, 128, 128, lapis},
		{LapisArch, 256, 128, spandrel(lapis, chalk.colour(), saffron.mix(chalk, 0.45))},
		{WhiteArch, 256, 128, spandrel(whitestone, clay.mix(madder, 0.3), chalk.colour())},
		{Degrees, 128, 32, degrees},
		{Astrolabe, 512, 512, astrolabe},
		{Needles, 128, 128, needles},
		{Sun, 32, 32, orrerySun},
		{Rings, 128, 128, rings},
		{Pennants, 160, 40, pennants},
	}
}

// rock is a cliff: level beds, split by upright cracks, with snow on their ledges.
func rock(s spot) texel {
	at := s.warped(40, 7, 1).warped(9, 1.5, 3)
	block := at.transposed().coursed(3, 9, 0.4)
	bed := at.streaks(128, 9, 5)
	c := flint.mix(earth, 0.4+0.3*bed).mix(blush.colour(), 0.25*block.trait(0)).times(0.92 + 0.16*block.trait(1) + 0.12*s.clouds(14, 3, 7))
	t := texel{colour: c.times(lerp(0.68, 1, ramp(0, 2.5, block.edge))), height: 3*ramp(0, 9, block.edge) + 2*bed + 1.5*s.clouds(8, 2, 11)}
	return t.under(snow(s), 9*(at.streaks(32, 5, 13)+0.5*s.noise(60, 14)-0.85))
}

// rockFoot is a cliff that sinks into the clouds of Dawn, and ends in their colour. It takes no light, so its shade is painted.
func rockFoot(s spot) texel {
	t, depth := rock(s), s.y/s.height
	mist := ramp(-0.15, 0.8, depth+0.5*depth*(1-depth)*s.clouds(64, 3, 21))
	shade := colour{t.colour[0] * 0.62, t.colour[1] * 0.58, t.colour[2] * 0.85}
	return texel{colour: shade.mix(Dawn().ground, mist), height: t.height * (1 - mist), glow: 1}
}

func snow(s spot) texel {
	return texel{colour: colour{238, 240, 248}.times(1 + 0.015*s.noise(1.5, 1)), height: 2.2 * s.clouds(32, 3, 2)}
}

// frosted is pale paving, with rime blown into its joints.
func frosted(s spot) texel {
	p := s.warped(16, 0.7, 1).coursed(3, 4, 0.25)
	t := bedded(s, p, dust.mix(flint, 0.3+0.5*p.trait(3)).mix(blush.colour(), 0.3*ramp(0.6, 1, p.trait(4))).times(1.08), flint.mix(soot, 0.4))
	t.colour = t.colour.mix(snow(s).colour, 0.75*ramp(0.1, 0.7, 0.6*s.clouds(60, 4, 30)+0.1*s.noise(3, 35)+0.4*ramp(9, 0, p.edge)))
	return t
}

func whitestone(s spot) texel {
	p := s.warped(12, 0.5, 1).coursed(4, 8, 0.2)
	return bedded(s, p, chalk.mix(cream, p.trait(3)).mix(flint.colour(), 0.08+0.25*ramp(0.6, 1, p.trait(4))), flint.mix(earth, 0.3))
}

// lapis is deep blue tiles, strewn with gold stars.
func lapis(s spot) texel {
	p, cell := s.squared(16), s.coursed(2, 2, 0)
	t := glazed(s, p, ultramarine.mix(teal, 0.35*p.trait(1)*p.trait(1)))
	return t.under(texel{colour: saffron.mix(ivory, 0.2), height: 2}, star(cell.x, cell.y, 5.5))
}

// degrees is a marble scale, with a longer mark at every fourth.
func degrees(s spot) texel {
	mark := max(min(0.8-math.Abs(offCentre(s.x, 8)), s.height*0.42-s.y), min(1.3-math.Abs(offCentre(s.x+4, 32)), s.height*0.7-s.y))
	return marble(s).under(texel{colour: ultramarine.colour(), height: -1}, max(mark, s.y-s.height+5)).under(bronze(s).shaded(1.3), 3-s.y)
}

// astrolabe is a floor laid out as one: a graduated rim, and brass circles over the night sky.
func astrolabe(s spot) texel {
	scale := s.width / 2
	x, y := s.x-scale, s.y-scale
	radius, turn := math.Hypot(x, y), math.Atan2(y, x)/(2*math.Pi)+0.5
	circle := func(offset, size, half float64) float64 {
		return half - math.Abs(math.Hypot(x, y-offset*scale)-size*scale)
	}
	spokes := func(n int, half float64) float64 {
		return half - math.Abs(offCentre(turn, 1/float64(n)))*2*math.Pi*radius
	}
	gold, heavens := texel{colour: saffron.mix(brass, 0.35), height: 1}, s.scattered(32, 3)
	t := texel{colour: ultramarine.mix(flint, 0.22+0.14*s.clouds(50, 2, 1))}
	t = t.under(texel{colour: chalk.colour()}, star(heavens.x, heavens.y, 3.2*heavens.trait(0)))
	t = t.under(gold, max(circle(0, 0.56, 1), circle(0, 0.3, 1), spokes(12, 0.7), circle(0.2, 0.58, 4), star(x, y, 0.13*scale)))
	t = t.under(texel{colour: madder.mix(clay, 0.5)}, star(x, y, 0.08*scale))
	rim := texel{colour: chalk.mix(cream, 0.5)}.under(texel{colour: indigo.colour()}, max(min(spokes(120, 0.7), radius-0.92*scale), spokes(24, 1.1)))
	return t.under(rim, radius-0.84*scale).under(gold, max(circle(0, 0.84, 2.5), circle(0, 1, 4)))
}

// needles is the boughs of a pine, with snow lying on them.
func needles(s spot) texel {
	t := foliage(s)
	t.colour = t.colour.mix(teal.mix(soot, 0.5), 0.35).mix(snow(s).colour, ramp(0.25, 0.5, s.warped(5, 2, 3).streaks(18, 7, 1)+0.3*s.noise(40, 2)))
	return t
}

func orrerySun(s spot) texel {
	return texel{colour: colour{255, 190, 80}.mix(colour{255, 240, 190}, 0.5+s.clouds(12, 2, 1)), glow: 1}
}

// rings is an armillary sphere seen from the side, with holes between its rings.
func rings(s spot) texel {
	x, y := s.x-s.width/2, s.y-s.height/2
	radius, along, across := math.Hypot(x, y), 0.9*x+0.44*y, 0.9*y-0.44*x
	hoop := func(flat float64) float64 { return 2.4 - math.Abs(math.Hypot(along, across/flat)-54)*(0.5+flat/2) }
	depth := max(4.5-math.Abs(radius-58), hoop(0.34), min(1.8-math.Abs(along), 62-radius), 9-radius)
	t := bronze(s).shaded(1.25).raised(1.5 * ramp(0, 3, depth))
	t.hole = depth < 0
	return t
}

// pennants is a cord of small flags, with holes between them.
func pennants(s spot) texel {
	const wide = 32
	i, _ := split(s.x / wide)
	cloth := [...]pigment{madder, ivory, ultramarine, saffron, turquoise}[wrap(i, 5)]
	if s.y < 2 {
		return texel{colour: walnut.colour()}
	}
	lean := offCentre(s.x, wide) - 0.08*s.y*(2*chance(i, 0, 1)-1)
	return texel{colour: cloth.colour().times(1.05 + 0.15*s.streaks(6, 40, 2)), hole: math.Abs(lean) > 13*(1-s.y/s.height)}
}
