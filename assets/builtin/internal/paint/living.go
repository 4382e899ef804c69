package paint

import "math"

// foliage is dense, dark leaves.
func foliage(s spot) texel {
	leaf, clump := s.warped(4, 1.5, 7).scattered(4, 1), s.warped(6, 3, 9).scattered(16, 3)
	light := 0.4*leaf.trait(0) + 0.35*ramp(6, -8, clump.y) + 0.25*s.streaks(12, 32, 5)
	return texel{colour: moss.mix(lime, 0.75*light).times(lerp(0.62, 1, ramp(0, 3, clump.edge))), height: leaf.edge}
}

// creeper is a flowering vine that hangs from the top edge, with holes around it.
func creeper(s spot) texel {
	t := texel{colour: moss.colour(), hole: true}
	for layer := range 3 {
		leaf := s.scattered(8, 10*layer+1)
		at := s.moved(-leaf.x, -leaf.y)
		side := math.Abs(at.x/s.width*2 - 1)
		dense := 1.15 - at.y/s.height*(1.35+0.8*at.streaks(14, 999, 2)) - 1.3*side*side*side + 0.3*at.noise(24, 3)
		if dense < 0.15+0.5*leaf.trait(0) || at.y < 4 || math.Hypot(leaf.x+0.4*leaf.y, leaf.y*0.8) > 3.3 {
			continue
		}
		c := moss.mix(lime, 0.25*float64(layer)+0.35*leaf.trait(1))
		if layer > 0 && at.noise(20, 4)+0.7*leaf.trait(2) > 0.42 {
			c = magenta.mix(ivory, 0.3*leaf.trait(3))
		}
		t = texel{colour: c.times(0.74 + 0.14*float64(layer) - 0.04*leaf.y)}
	}
	return t
}

func water(s spot) texel {
	net := ramp(3.5, 0, s.warped(21, 6, 1).scattered(32, 3).edge)
	return texel{colour: teal.mix(turquoise, 0.65+0.4*s.clouds(50, 2, 5)).mix(ivory.colour(), 0.32*net*net)}
}

// melt is molten bronze under a broken crust.
func melt(s spot) texel {
	heat := ramp(7, 0, s.warped(16, 4, 1).scattered(32, 3).edge+5*s.clouds(40, 3, 5))
	c := madder.mix(soot, 0.35).mix(colour{255, 110, 20}, ramp(0, 0.6, heat)).mix(colour{255, 225, 120}, ramp(0.6, 1, heat))
	return texel{colour: c, glow: 1}
}

// shimmer is the veil in a teleporter.
func shimmer(s spot) texel {
	vein := ramp(0.35, 0, math.Abs(s.warped(24, 9, 1).clouds(40, 2, 3)))
	return texel{colour: indigo.mix(turquoise, 0.3+0.7*vein).mix(ivory.colour(), 0.7*ramp(0.8, 1, vein)), glow: 1}
}

// sigil is a bronze plate with a glowing star. It marks what a player can set off.
func sigil(light colour) material {
	return func(s spot) texel {
		x, y := (s.x/s.width-0.5)*64, (s.y/s.height-0.5)*64
		depth := max(1.6-math.Abs(star(x, y, 15)), star(x, y, 7), 1.2-math.Abs(math.Hypot(x, y)-26))
		plate := bronze(s).shaded(0.55).raised(2 * ramp(0, 3, inset(x, y, 32, 32, 0)))
		plate.colour = plate.colour.mix(light, 0.4*ramp(-4, 0, depth))
		return plate.under(texel{colour: light, glow: 1}, depth*s.width/64)
	}
}
