package sounds

// step is a boot on stone: the heel, the ball, and a scuff. Pitch varies it.
func step(pitch float64, seed uint64) signal {
	return mix(
		thump(170*pitch, 75, 0.018).level(0.7),
		burst(620*pitch, 0.016, seed),
		burst(2600*pitch, 0.007, seed+10).level(0.3),
		burst(950*pitch, 0.014, seed+20).level(0.45).after(0.042/pitch),
		rush(2200, 3800, 0.02, 0.022, seed+30).level(0.1).after(0.035),
	)
}

func jump() signal {
	effort := voice(0.2, glide(175, 135, 0.12), steady(560), steady(1150), 2.2).decay(0.025, 0.06)
	return mix(step(1.1, 5).level(0.7), rush(500, 1700, 0.05, 0.045, 6).level(0.35), effort.level(0.6).after(0.015))
}

func land() signal {
	return mix(
		thump(130, 52, 0.05), step(0.8, 7), step(0.9, 8).level(0.7).after(0.028),
		scatter(4, 0.09, 1100, 2300, steady(1), grit).level(0.2).after(0.06),
	)
}

func splash() signal {
	return mix(
		thump(190, 80, 0.04).level(0.5),
		rush(900, 3200, 0.025, 0.13, 9),
		blast(5000, 900, 0.09, 10).level(0.6),
		scatter(26, 0.6, 420, 2200, glide(1, 0, 0.35), bubble).level(0.55).after(0.06),
	)
}

func pain() signal {
	return voice(0.32, glide(215, 115, 0.16), glide(740, 480, 0.15), glide(1250, 1000, 0.15), 0.9).decay(0.018, 0.16)
}

func death() signal {
	cry := voice(0.85, glide(205, 62, 0.5), glide(800, 380, 0.6), glide(1300, 800, 0.6), 1.2).decay(0.03, 0.4)
	// The body meets the floor when it does in the death clip.
	return mix(cry, land().level(0.6).after(0.69))
}

func gib() signal {
	return mix(
		thump(150, 50, 0.05), blast(4200, 500, 0.06, 11),
		noise(0.35, 12).bandPass(wobble(800, 450, 23), 4).decay(0.01, 0.1).level(0.8),
		scatter(11, 0.35, 220, 800, glide(1, 0, 0.3), bubble).level(0.5).after(0.05),
	).drive(1.6)
}

// alert is a guard's shout of "hey".
func alert() signal {
	pitch := func(t float64) float64 { return glide(150, 250, 0.05)(t) - 260*t }
	shout := voice(0.34, pitch, glide(680, 380, 0.2), glide(1650, 2300, 0.2), 0.5).decay(0.04, 0.3)
	return mix(rush(1500, 1800, 0.03, 0.02, 13).level(0.25), shout.after(0.035))
}
