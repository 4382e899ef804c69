package paint

import "math"

// glazed is one glossy tile in its grout.
func glazed(s spot, p piece, base colour) texel {
	tone := 0.9 + 0.2*p.trait(0) + 0.07*s.noise(6, 1)
	tile := texel{colour: base.times(tone), height: 1.1 * ramp(0, 2.5, p.edge)}
	return texel{colour: dust.colour().mix(base, 0.3)}.under(tile, p.edge-0.45)
}

func glaze(s spot) texel {
	p := s.squared(16)
	return glazed(s, p, turquoise.mix(teal, 0.85*p.trait(1)*p.trait(1)))
}

// zellige is the pattern of stars and crosses.
func zellige(s spot) texel {
	const size = 32
	p := s.squared(size)
	depth := star(p.x, p.y, size/2/math.Sqrt2)
	t := texel{colour: indigo.mix(teal, 0.3+0.25*s.noise(8, 2))}
	t = t.under(texel{colour: ivory.mix(turquoise, 0.2), height: 0.6}, depth+0.7)
	t = t.under(texel{colour: turquoise.mix(teal, 0.6*p.trait(1)).times(1 + 0.08*s.noise(5, 1))}, depth-0.8)
	return t.under(texel{colour: saffron.colour(), height: 0.6}, depth-8.3)
}

// frieze is one row of stars between borders.
func frieze(s spot) texel {
	t, rim := zellige(s.moved(0, -8)), math.Abs(s.y-s.height/2)-16
	t = t.under(texel{colour: ivory.colour(), height: 1}, rim)
	return t.under(glazed(s, piece{id: s.squared(16).id, edge: min(rim-2, 8-math.Abs(offCentre(s.x, 16)))}, teal.colour()), rim-2)
}

// cotto is a floor of terracotta squares, with a glazed one at each corner.
func cotto(s spot) texel {
	const size = 32
	p := s.warped(14, 0.4, 1).squared(size)
	t := bedded(s, p, clay.mix(blush, 0.15+0.7*p.trait(3)).mix(dust.colour(), 0.22), earth.mix(dust, 0.5))
	dot := s.moved(size, size).squared(2 * size)
	dot.edge = (8.5 - math.Abs(dot.x) - math.Abs(dot.y)) / math.Sqrt2
	return t.under(glazed(s, dot, teal.colour()), dot.edge+0.7)
}

// pantiles is a roof of half-round tiles.
func pantiles(s spot) texel {
	const wide, long = 16, 32
	column, u := split(s.x / wide)
	column = wrap(column, int(s.width/wide))
	row, v := split(s.y/long + 0.12*chance(column, 0, 1))
	p := piece{id: column + 64*wrap(row, int(s.height/long)), edge: 99}
	round := math.Sin(u * math.Pi)
	t := dressed(s, p, clay.mix(blush, p.trait(3)).mix(earth.colour(), 0.5*ramp(0.7, 1, p.trait(4))))
	return t.raised(4 * round).shaded(lerp(0.45, 1.05, ramp(0, 0.75, round)) * lerp(0.6, 1, ramp(0, 0.25, v)))
}

// rosette is the inlay at the heart of the courtyard: a sun of sixteen rays in rings of stone.
func rosette(s spot) texel {
	x, y := s.x-s.width/2, s.y-s.height/2
	radius, turn := math.Hypot(x, y)/(s.width/2), math.Atan2(y, x)/(2*math.Pi)+0.5
	scale, mortar := s.width/2, earth.mix(dust, 0.4)
	ring := func(inner, outer float64, stones int) piece {
		i, along := split(turn * float64(stones))
		joint := min(along, 1-along) * 2 * math.Pi * radius / float64(stones)
		return piece{id: i + stones, edge: scale * min(joint, radius-inner, outer-radius)}
	}
	switch {
	case radius > 0.9:
		return bedded(s, ring(0.9, 2, 48), cream.mix(honey, 0.35), mortar)
	case radius > 0.82:
		p := ring(0.82, 0.9, 96)
		return glazed(s, p, teal.mix(turquoise, 0.7*p.trait(1)))
	case radius > 0.77:
		return bedded(s, ring(0.77, 0.82, 32), cream.mix(sand, 0.3), mortar)
	case radius < 0.2:
		t := bedded(s, ring(-1, 0.2, 1), cream.colour(), mortar)
		return t.under(glaze(s), star(x, y, 0.12*scale))
	}
	ray, across := split(turn*16 + 0.5)
	tip := [...]float64{0.76, 0.58}[ray%2]
	depth := scale * ((tip-radius)*0.2 - math.Abs(across-0.5)*2*math.Pi*radius/16)
	base := [...]colour{clay.mix(blush, 0.3), teal.mix(dust, 0.25)}[ray%2].times(lerp(0.84, 1.06, ramp(0.49, 0.51, across)))
	sett := s.scattered(12.8, 3)
	ground := bedded(s, sett, cream.mix(sand, sett.trait(3)).times(0.93), dust.colour().times(0.9))
	return ground.under(bedded(s, piece{id: ray % 16, edge: depth}, base, mortar), depth)
}
