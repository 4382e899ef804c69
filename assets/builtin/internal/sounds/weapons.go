package sounds

func rifle() signal {
	shot := mix(burst(3400, 0.008, 20), blast(7000, 900, 0.035, 21), thump(300, 85, 0.028))
	return mix(shot.drive(3), clank(1250, 0.012).level(0.18).after(0.055)).room(0.3, 0.35)
}

func shotgun() signal {
	shot := mix(burst(2400, 0.014, 22), blast(6500, 520, 0.09, 23), thump(190, 52, 0.065)).drive(4).room(0.5, 0.45)
	return mix(shot, rack().level(0.25).after(0.4))
}

// rack is a slide drawn back and slammed home.
func rack() signal {
	return mix(rush(1200, 2400, 0.03, 0.012, 24).level(0.5), clank(760, 0.018).level(0.7).after(0.03), clank(1040, 0.022).after(0.14))
}

// grenade is the hollow pop of a wide tube.
func grenade() signal {
	tube := noise(0.25, 25).bandPass(glide(240, 430, 0.05), 9).decay(0.002, 0.05).level(0.9)
	shot := mix(thump(260, 95, 0.04), tube, burst(1500, 0.012, 26).level(0.6)).drive(2)
	return mix(shot, clank(680, 0.02).level(0.16).after(0.2)).room(0.25, 0.25)
}

func rocket() signal {
	return mix(
		thump(150, 48, 0.07), blast(5000, 600, 0.05, 27),
		rush(2600, 520, 0.04, 0.17, 28).level(0.9),
		blast(700, 220, 0.15, 29).times(wobble(0.6, 0.25, 31)),
	).drive(2.2)
}

func empty() signal { return mix(clank(1500, 0.007), clank(980, 0.009).level(0.6).after(0.045)) }

func melee() signal {
	blow := mix(thump(180, 70, 0.03), burst(800, 0.022, 31)).drive(2)
	return mix(rush(380, 2000, 0.08, 0.025, 30).level(0.6), blow.after(0.09))
}

func bounce() signal { return mix(clank(520, 0.045), thump(240, 130, 0.014).level(0.7)) }

func explosion() signal {
	rumble := noise(1.5, 33).lowPass(glide(420, 110, 0.4)).decay(0.02, 0.36).level(0.8)
	return mix(
		mix(blast(6500, 380, 0.2, 32), thump(120, 36, 0.16), rumble).drive(3.2),
		scatter(30, 0.9, 700, 3500, glide(1, 0, 0.35), grit).level(0.22).after(0.16),
	)
}

// impact is a bullet striking a wall.
func impact() signal {
	return mix(
		burst(2100, 0.011, 34), thump(420, 170, 0.01).level(0.6),
		scatter(6, 0.11, 1800, 5000, glide(1, 0, 0.07), grit).level(0.25).after(0.025),
	).drive(1.8)
}

// hit tells the shooter that a shot landed.
func hit() signal {
	return mix(struck(1320, 0.028, 0.4, 1, 1.5, 2), thump(330, 180, 0.012).level(0.6))
}
