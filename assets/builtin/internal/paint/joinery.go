package paint

import "math"

// timber is upright planks.
func timber(s spot) texel {
	const wide = 16
	plank, _ := split(s.x / wide)
	plank = wrap(plank, int(s.width/wide))
	grain := s.moved(2*s.streaks(16, 40, plank), 300*chance(plank, 0, 1))
	c := walnut.mix(honey, 0.22*chance(plank, 0, 2)).times(1 + 0.13*grain.streaks(1.6, 40, 3) + 0.1*grain.streaks(5, 64, 4))
	edge := wide/2 - math.Abs(offCentre(s.x, wide))
	return texel{colour: soot.colour()}.under(texel{colour: c, height: 1.2 * ramp(0, 2, edge)}, edge-0.5)
}

func (s spot) transposed() spot { return spot{s.y, s.x, s.height, s.width} }

// joists is a ceiling of boards on beams.
func joists(s spot) texel {
	beam := 8 - math.Abs(offCentre(s.y, 64))
	boards := timber(s).shaded(lerp(0.75, 1.45, ramp(0, -12, beam)))
	return boards.under(timber(s.moved(0, 8).transposed()).raised(3), beam)
}

func bronze(s spot) texel {
	c := brass.mix(walnut, 0.3+0.4*s.clouds(24, 3, 1)).mix(turquoise.colour(), 0.35*ramp(0.2, 0.7, s.clouds(30, 4, 6)))
	return texel{colour: c, height: 0.25 * s.scattered(8, 2).edge}
}

// stud raises a round rivet at an offset from its centre.
func (t texel) stud(x, y, radius float64) texel {
	depth := radius - math.Hypot(x, y)
	t = t.shaded(lerp(1, 0.6, ramp(-2, 0, depth)))
	return t.under(texel{colour: brass.mix(saffron, 0.4), height: t.height + 1.5*depth}, depth)
}

// door is one leaf: planks in a frame, with studded straps.
func door(s spot) texel {
	frame := 7 - inset(s.x-s.width/2, s.y-s.height/2, s.width/2, s.height/2, 0)
	strap := offCentre(s.y, s.height/4)
	metal := max(frame, 6-math.Abs(strap))
	t := timber(s).shaded(lerp(1.15, 0.7, ramp(-5, 0, metal))).under(bronze(s).raised(2.5), metal)
	return t.stud(offCentre(s.x, 16), strap, 2.6)
}

func crate(s spot) texel {
	x, y := s.x-s.width/2, s.y-s.height/2
	frame, brace := 11-inset(x, y, s.width/2, s.height/2, 0), 6-math.Abs(x-y)/math.Sqrt2
	t := timber(s).shaded(lerp(1.5, 0.9, ramp(-5, 0, max(frame, brace))))
	t = t.under(timber(spot{8 + (x-y)/2, x + y, s.width, s.height}).shaded(1.75).raised(2), brace)
	t = t.under(timber(s.transposed().moved(2, 0)).shaded(1.75).raised(3), frame)
	return t.stud(math.Abs(x)-s.width/2+6, math.Abs(y)-s.height/2+6, 2)
}

// window is a round-headed opening with a timber lattice, in a stone surround.
func window(s spot) texel {
	const surround = 9
	x, spring := s.x-s.width/2, s.width/2
	depth := min(s.width/2-surround-math.Hypot(x, max(spring-s.y, 0)), s.height-s.y-4)
	bars := 1.2 - min(math.Abs(offCentre(x+s.y, 12)), math.Abs(offCentre(x-s.y, 12)))/math.Sqrt2
	wood := texel{colour: teal.mix(walnut, 0.25).times(1 + 0.15*s.noise(5, 1)), height: -2}
	inside := texel{colour: soot.mix(indigo, 0.2), height: -4}.under(wood, max(bars, 4-depth, 2-math.Abs(x)))
	return limestone(s).under(inside.shaded(lerp(0.5, 1.1, ramp(0, 14, depth+s.y/10))), depth)
}

// balusters is a row of turned stone posts, with holes between them.
func balusters(s spot) texel {
	v, x := s.y/s.height, math.Abs(offCentre(s.x, 64.0/3))
	reach := 2.8 + 3.8*ramp(0.2, 0.68, v)*ramp(0.92, 0.68, v) + 3.2*max(ramp(0.13, 0.07, v), ramp(0.86, 0.92, v))
	t := limestone(s).shaded(lerp(1.03, 0.68, ramp(0.2, 1.1, x/reach)))
	t.hole = x > reach
	return t
}

// grille is crossed bronze bars, with holes between them.
func grille(s spot) texel {
	x, y := offCentre(s.x, 16), offCentre(s.y, 32)
	t := bronze(s).shaded(0.75).raised(-math.Abs(x)).stud(x, y, 2)
	t.hole = math.Abs(x) > 2 && math.Abs(y) > 2
	return t
}

// banner is a swallow-tailed cloth with a star.
func banner(s spot) texel {
	x := s.x - s.width/2
	depth := min(s.width/2-math.Abs(x), (s.height-26+0.8*math.Abs(x)-s.y)*0.78)
	gold := texel{colour: saffron.colour()}
	t := texel{colour: madder.colour()}.under(gold, 1.6-math.Abs(depth-6))
	emblem := star(x, s.y-s.height*0.4, 13)
	t = t.under(gold, emblem).under(texel{colour: teal.colour()}, emblem-3).under(gold, emblem-9)
	t = t.shaded(1 + 0.16*s.streaks(9, 200, 1) + 0.03*s.noise(1, 2))
	t.hole = depth < 0
	return t
}

// carpet is a square rug: a star on a red field, in a patterned border.
func carpet(s spot) texel {
	wool := func(p pigment) texel { return texel{colour: p.colour()} }
	x, y := s.x-s.width/2, s.y-s.height/2
	depth, motif, heart := inset(x, y, s.width/2, s.height/2, 0), s.moved(-6, -6).squared(20), star(x, y, 34)
	lozenge := 6 - math.Abs(motif.x) - math.Abs(motif.y)
	t := wool(indigo).under(wool(saffron), lozenge).under(wool(madder), lozenge-3)
	t = t.under(wool(madder).under(wool(blush), lozenge-3), depth-28)
	t = t.under(wool(cream), max(1.5-math.Abs(depth-28), 1.5-math.Abs(depth-4), heart+2))
	t = t.under(wool(indigo), heart).under(wool(turquoise), heart-10).under(wool(saffron), heart-20).under(wool(madder), heart-26)
	return t.shaded(0.95 + 0.07*s.streaks(3, 1, 1) + 0.06*s.clouds(40, 2, 2))
}
