package paint

import "math"

// The textures of the cistern.
const (
	ThinBrick = "thin_brick"
	BrickArch = "arch_brick"
	Greystone = "greystone"
	Flags     = "flags"
	Marble    = "marble"
	Shaft     = "shaft"
	Waves     = "waves"
	Pebbles   = "pebbles"
	Moonbeam  = "moonbeam"
	DarkWater = "#dark_water"
	Falls     = "#falls"
)

const (
	flint pigment = 0x8d9596
	chalk pigment = 0xe4e4de
)

func waterworks() []texture {
	return []texture{
		{ThinBrick, 256, 256, thinBrick},
		{BrickArch, 256, 128, spandrel(thinBrick, clay.mix(earth, 0.3), chalk.mix(flint, 0.3))},
		{Greystone, 256, 256, greystone},
		{Flags, 256, 256, flags},
		{Marble, 128, 128, marble},
		{Shaft, 64, 256, shaft},
		{Waves, 96, 48, waves},
		{Pebbles, 192, 192, pebbles},
		{Moonbeam, 64, 64, moonbeam},
		{DarkWater, 128, 128, darkWater},
		{Falls, 64, 128, falls},
	}
}

// damp darkens a surface with runs of water and patches of moss.
func (t texel) damp(s spot) texel {
	t.colour = t.colour.mix(moss.mix(teal, 0.25), 0.4*ramp(0.15, 0.75, s.clouds(70, 3, 41)+0.3*s.streaks(7, 90, 45)))
	return t.shaded(1 + 0.07*s.streaks(11, 128, 9))
}

// thinBrick is long, flat bricks in thick beds of lime.
func thinBrick(s spot) texel {
	p := s.warped(14, 0.6, 1).coursed(8, 24, 0.12)
	p.edge -= 0.4
	base := clay.mix(blush, 0.6*p.trait(3)).mix(earth.colour(), 0.2+0.45*p.trait(4))
	return bedded(s, p, base, dust.mix(flint, 0.4).times(0.85)).damp(s)
}

func greystone(s spot) texel {
	p := s.warped(12, 0.9, 1).coursed(3, 6, 0.26)
	return bedded(s, p, flint.mix(dust, 0.7*p.trait(3)).mix(chalk.colour(), 0.2*p.trait(4)), flint.mix(soot, 0.6)).damp(s)
}

// flags is a floor of grey slabs, with moss in the joints.
func flags(s spot) texel {
	p := s.warped(16, 0.8, 1).coursed(3, 4, 0.3)
	t := bedded(s, p, flint.mix(chalk, 0.1+0.3*p.trait(3)).mix(dust.colour(), 0.45*p.trait(4)), moss.mix(soot, 0.3))
	return t.shaded(1 - 0.14*ramp(0.05, 0.45, s.clouds(90, 3, 30)))
}

func marble(s spot) texel {
	vein := ramp(0.1, 0, math.Abs(s.warped(20, 7, 1).clouds(60, 3, 3)))
	return texel{colour: chalk.mix(flint, 0.16+0.2*s.clouds(40, 3, 8)+0.2*vein).times(1 + 0.015*s.noise(1.4, 9))}
}

// shaft is a marble column from its neck to its foot, where the water has left its marks.
func shaft(s spot) texel {
	t, down := marble(s), s.y/s.height+0.05*s.streaks(5, 60, 2)
	t.colour = t.colour.mix(honey.colour(), 0.3*ramp(0.3, 0.7, down)).mix(moss.mix(teal, 0.3), 0.6*ramp(0.62, 1, down))
	return t.shaded(1-0.16*ramp(0.012, 0, math.Abs(s.y/s.height-0.64))).under(bronze(s).raised(2), 3.5-math.Abs(s.y-9))
}

// waves is a mosaic band of running waves.
func waves(s spot) texel {
	tile := s.squared(4)
	at := s.moved(-tile.x, -tile.y)
	crest := at.y - s.height/2 - 7*math.Sin(at.x/48*2*math.Pi+0.09*at.y)
	c := ivory.colour()
	switch {
	case math.Abs(at.y-s.height/2) > 19:
		c = saffron.mix(clay, 0.3)
	case crest > 5:
		c = indigo.mix(teal, 0.5)
	case crest > -3:
		c = turquoise.colour()
	}
	return texel{colour: c.times(0.88 + 0.2*tile.trait(0)), height: 0.5 * tile.edge}
}

// pebbles is the bed of a pool, under a net of rippled light.
func pebbles(s spot) texel {
	p := s.scattered(12, 1)
	t := bedded(s, p, flint.mix(turquoise, 0.25+0.3*p.trait(3)).mix(dust.colour(), 0.4*p.trait(4)), teal.mix(soot, 0.35))
	return t.shaded(1 + 0.35*ramp(4, 0, s.warped(24, 7, 5).scattered(48, 7).edge))
}

// moonbeam is added to what is behind it. It fades to nothing at both sides and at its foot.
func moonbeam(s spot) texel {
	across := math.Sin(s.x / s.width * math.Pi)
	strength := across * across * ramp(1, 0.1, s.y/s.height) * ramp(0, 0.08, s.y/s.height) * (0.85 + 0.15*s.streaks(5, 64, 1))
	return texel{colour: colour{130, 175, 255}.times(strength)}
}

func darkWater(s spot) texel {
	net := ramp(3, 0, s.warped(21, 6, 1).scattered(32, 3).edge) * ramp(-0.4, 0.6, s.noise(40, 9))
	return texel{colour: indigo.mix(teal, 0.45+0.4*s.clouds(50, 2, 5)).times(0.62).mix(colour{120, 190, 215}, 0.3*net*net)}
}

// falls is a sheet of falling water.
func falls(s spot) texel {
	foam := ramp(-0.5, 0.9, 0.7*s.streaks(2.5, 64, 1)+0.5*s.streaks(7, 32, 2))
	return texel{colour: teal.mix(indigo, 0.3).mix(colour{190, 225, 240}, foam)}
}
