package sounds

// A loop is built to its length, left to ring out, and folded. Whatever is
// periodic in it makes a whole number of cycles in that length.

// hiss is a loop's worth of noise, with room for a filter to ring out.
func hiss(seconds float64, seed uint64) signal { return noise(seconds, seed).pad(0.3) }

func motorLoop() signal {
	const seconds = 1
	rumble := hiss(seconds, 50).bandPass(steady(380), 1).times(wobble(1, 0.5, 14))
	return mix(motor(seconds, wobble(84, 0.7, 3)), rumble.level(0.6)).fold(seconds)
}

func fireLoop() signal {
	const seconds = 2.5
	roar := hiss(seconds, 51).lowPass(wobble(380, 120, 3/seconds)).times(wobble(1, 0.25, 11/seconds))
	return mix(
		roar.level(0.55), hiss(seconds, 52).bandPass(steady(3000), 0.6).level(0.05),
		scatter(41, seconds, 1500, 6000, steady(1), grit).level(0.45),
		scatter(7, seconds, 600, 1800, steady(1), grit).level(0.9),
	).fold(seconds)
}

func waterLoop() signal {
	const seconds = 2.5
	lapping := hiss(seconds, 53).bandPass(wobble(900, 350, 2/seconds), 0.8).times(wobble(1, 0.3, 3/seconds))
	return mix(lapping.level(0.5), scatter(150, seconds, 380, 2400, steady(1), bubble)).fold(seconds)
}

func windLoop() signal {
	const seconds = 4.0
	gust := hiss(seconds, 54).bandPass(wobble(420, 140, 1/seconds), 2.5).times(wobble(1, 0.35, 1/seconds))
	whistle := hiss(seconds, 55).bandPass(wobble(930, -130, 2/seconds), 16).times(wobble(1, 0.6, 3/seconds))
	return mix(gust.level(1), whistle.level(0.3), hiss(seconds, 56).lowPass(steady(170)).level(0.6)).fold(seconds)
}

func humLoop() signal {
	const seconds = 1
	return mix(
		tone(seconds, steady(100), 0.7, 0.45, 0.2, 0.16, 0.05, 0.08).level(1),
		tone(seconds, steady(201), 0.3).level(0.14),
		hiss(seconds, 57).bandPass(steady(3500), 2).times(wobble(1, 1, 100)).level(0.04),
	).fold(seconds)
}

func dripLoop() signal {
	const seconds = 3
	drops := mix(bubble(980).after(0.1), bubble(1450).level(0.55).after(1.23), bubble(760).level(0.8).after(1.94))
	return drops.room(1.1, 0.7).fold(seconds)
}
