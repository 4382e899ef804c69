package paint

import "math"

// dressed is the face of one stone: mottled, bedded, pitted, and worn at its edge.
func dressed(s spot, p piece, base colour) texel {
	s = s.moved(997*p.trait(0), 997*p.trait(1))
	pits := ramp(0.62, 0.95, s.streaks(3.1, 2.1, 3)) * ramp(-0.1, 0.7, s.noise(21, 4))
	tone := 0.95 + 0.1*p.trait(2) + 0.07*s.clouds(30, 3, 10) + 0.025*s.streaks(50, 3, 5) + 0.022*s.noise(1.3, 6) - 0.12*pits
	worn := ramp(0, 3.5+2.5*s.noise(9, 7), p.edge)
	return texel{colour: base.times(tone * lerp(0.93, 1, worn)), height: 1.6*worn + 0.55*s.clouds(11, 2, 20) - 0.7*pits}
}

// bedded sets a stone in mortar.
func bedded(s spot, p piece, base, mortar colour) texel {
	return texel{colour: mortar.times(1 + 0.12*s.noise(5, 8))}.under(dressed(s, p, base), p.edge-0.7)
}

func ashlar(s spot) texel {
	p := s.warped(12, 0.6, 1).coursed(8, 8, 0.26)
	base := sand.mix(honey, 0.7*ramp(0.35, 1, p.trait(3))).mix(cream.colour(), 0.45*ramp(0.55, 1, p.trait(4)))
	return bedded(s, p, base, earth.mix(sand, 0.5)).shaded(1 + 0.035*s.streaks(14, 128, 9))
}

func rubble(s spot) texel {
	p := s.warped(20, 2.4, 1).coursed(6, 10, 0.33)
	p.edge -= 0.5
	t := bedded(s, p, dust.mix(earth, 0.15+0.5*p.trait(3)).mix(honey.colour(), 0.4*p.trait(4)), earth.mix(soot, 0.25))
	return t.raised(2 * ramp(0, 9, p.edge))
}

func paving(s spot) texel {
	p := s.warped(16, 0.7, 1).coursed(7, 10, 0.28)
	base := dust.mix(cream, 0.1+0.45*p.trait(3)).mix(honey.colour(), 0.05+0.25*ramp(0.6, 1, p.trait(4)))
	t := bedded(s, p, base, earth.mix(dust, 0.3).mix(moss.colour(), 0.5*ramp(0.1, 0.7, s.noise(60, 2))))
	if p.trait(5) > 0.8 {
		t = t.shaded(lerp(0.8, 1, ramp(0, 0.9, s.warped(7, 2, 3).scattered(64, 4).edge)))
	}
	return t.shaded(1 + 0.05*s.clouds(170, 2, 30))
}

func limestone(s spot) texel { return dressed(s, piece{edge: 99}, cream.mix(sand, 0.12)) }

// riser is the front of one step, in the shadow of its nosing.
func riser(s spot) texel {
	t := bedded(s, piece{id: 1, edge: 32 - math.Abs(offCentre(s.x, 64))}, sand.mix(cream, 0.35), earth.colour())
	return t.shaded(lerp(0.6, 0.95, ramp(4, 11, s.y))).under(limestone(s), 4.5-s.y)
}

// rendered is plaster of a colour, washed by rain.
func rendered(base, stain pigment) material {
	return func(s spot) texel {
		c := base.mix(stain, 0.35+0.55*s.clouds(110, 5, 1)+0.12*s.streaks(9, 120, 8))
		c = c.times(1 + 0.045*s.warped(16, 6, 30).clouds(44, 4, 32))
		crack := ramp(0.8, 0, s.warped(9, 2.5, 12).scattered(128, 14).edge) * ramp(0.15, 0.6, s.noise(80, 16))
		return texel{colour: c.times(1 + 0.014*s.noise(1.4, 9) - 0.13*crack), height: 0.7 * s.clouds(14, 3, 20)}
	}
}

// cornice is a moulding with a row of dentils.
func cornice(s spot) texel {
	t := limestone(s)
	switch v := s.y / s.height; {
	case v < 0.22:
		return t.raised(4)
	case v < 0.42:
		return t.raised(4 - 14*(v-0.22))
	case v < 0.78:
		return t.shaded(0.5).under(t.raised(2), 4.6-math.Abs(offCentre(s.x, 16)))
	default:
		return t.raised(2 * math.Sin((v-0.78)/0.22*math.Pi))
	}
}

// spandrel is the wall over an arch, whose centre is the middle of the bottom
// edge and whose radius is three quarters of the height.
func spandrel(wall material, odd, even colour) material {
	const stones = 15
	return func(s spot) texel {
		x, y := s.x-s.width/2, s.height-s.y
		radius, rim := math.Hypot(x, y), s.height*0.955
		i, along := split(math.Atan2(y, x) / math.Pi * stones)
		p := piece{id: i, edge: min(min(along, 1-along)*math.Pi*radius/stones, rim-radius)}
		base := [...]colour{even, odd}[i%2]
		t := wall(s).shaded(lerp(0.7, 1, ramp(rim+2, rim+9, radius)))
		t = t.under(limestone(s).raised(3), max(rim+4-radius, 5-s.y))
		return t.under(bedded(s, p, base, earth.mix(sand, 0.4)), rim-radius)
	}
}
