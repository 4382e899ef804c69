package sounds

func doorStart() signal {
	return mix(
		clank(310, 0.04).level(0.8), thump(130, 70, 0.03).level(0.7),
		rush(4200, 2200, 0.03, 0.09, 40).level(0.3).after(0.03),
		motor(0.6, glide(55, 112, 0.12)).decay(0.12, 0.35).level(0.5).after(0.04),
	)
}

func doorStop() signal {
	return mix(thump(125, 55, 0.06), blast(1800, 300, 0.04, 41), clank(205, 0.07).level(0.6), clank(620, 0.015).level(0.3).after(0.08)).room(0.35, 0.25)
}

func locked() signal {
	refusal := mix(buzz(0.13, steady(147), 12), buzz(0.13, steady(156), 12)).decay(0.006, 0.3).level(0.7)
	return mix(clank(480, 0.018), refusal.after(0.04), refusal.after(0.2))
}

func button() signal {
	return mix(clank(900, 0.008), thump(260, 140, 0.014).level(0.7), chime(0.06, 0.035, 7, 14).level(0.5).after(0.04))
}

func liftStart() signal {
	return mix(thump(110, 55, 0.05), clank(240, 0.05).level(0.6), motor(0.7, glide(32, 84, 0.2)).decay(0.2, 0.6).level(0.7))
}

func liftStop() signal {
	return mix(
		motor(0.4, glide(84, 30, 0.2)).decay(0.01, 0.2).level(0.5),
		mix(thump(105, 48, 0.06), clank(170, 0.07).level(0.7)).after(0.04),
		rush(3600, 1800, 0.04, 0.07, 42).level(0.16).after(0.12),
	)
}

func teleport() signal {
	sweep := mix(tone(0.6, glide(180, 1900, 0.4), 0.4, 0.2), tone(0.6, glide(272, 2830, 0.4), 0.3)).times(wobble(1, 0.5, 27))
	return mix(sweep.decay(0.05, 0.2).level(0.8), rush(500, 6000, 0.1, 0.1, 43).level(0.6), thump(200, 60, 0.05).level(0.6)).room(0.4, 0.5)
}

func jumpPad() signal {
	spring := tone(0.45, glide(95, 560, 0.22), 0.5, 0.3, 0.1).times(wobble(1, 0.25, 21)).decay(0.008, 0.14)
	return mix(thump(160, 60, 0.04), spring.level(0.8), rush(500, 3200, 0.05, 0.09, 44).level(0.5))
}

// shatter is something breakable giving way.
func shatter() signal {
	piece := func(hertz float64) signal { return clank(hertz, 0.014) }
	return mix(
		mix(blast(7000, 1000, 0.05, 45), thump(190, 70, 0.035)).drive(2.5),
		scatter(20, 0.5, 320, 1900, glide(1, 0, 0.25), piece).level(0.7).after(0.02),
	)
}

func health() signal { return mix(chime(0.07, 0.08, 3, 7, 10), bubble(420).level(0.4)) }

func armour() signal {
	return mix(clank(390, 0.05), clank(585, 0.07).after(0.09), chime(0.09, 0.08, -2, 5).level(0.6))
}

func ammo() signal { return mix(rack(), thump(220, 120, 0.016).level(0.6).after(0.14)) }

func key() signal {
	jingle := func(hertz float64) signal { return clank(hertz, 0.03) }
	return mix(scatter(5, 0.14, 1700, 2900, steady(1), jingle).level(0.5), chime(0.1, 0.12, 14, 19).after(0.05))
}

func powerUp() signal {
	swell := mix(buzz(0.9, glide(65, 131, 0.12), 16), buzz(0.9, glide(98, 197, 0.12), 12)).lowPass(glide(300, 3200, 0.5))
	return mix(swell.decay(0.2, 0.3).level(0.8), chime(0.065, 0.12, 3, 7, 10, 15, 19, 22))
}

func respawn() signal {
	return mix(rush(700, 4500, 0.18, 0.05, 46).level(0.4), tone(0.4, glide(260, 820, 0.15), 0.3).decay(0.16, 0.06).level(0.5), chime(0.04, 0.07, 10, 17).after(0.16))
}

func secret() signal { return chime(0.1, 0.14, 5, 12, 9, 16, 21).room(0.4, 0.4) }

func message() signal { return chime(0.075, 0.045, 12, 17) }

func menu() signal { return struck(880, 0.014, 0.3, 1, 2, 3) }
