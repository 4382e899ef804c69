package sounds

// marksman is a crack that comes back off far walls, and then its bolt.
func marksman() signal {
	shot := mix(burst(4200, 0.006, 70), blast(9000, 700, 0.06, 71), thump(240, 46, 0.07)).drive(5)
	echo := shot.lowPass(steady(1400))
	return mix(shot.room(0.8, 0.5), echo.level(0.16).after(0.21), echo.level(0.07).after(0.46), rack().level(0.22).after(0.62))
}

// swing is a heavy stick through the air.
func swing() signal {
	return mix(rush(260, 1300, 0.07, 0.035, 72), rush(140, 420, 0.08, 0.04, 73).level(0.6))
}

// strike is that stick on a body.
func strike() signal {
	return mix(thump(170, 60, 0.04), burst(700, 0.02, 74), clank(310, 0.05).level(0.5)).drive(2.5)
}

// headShot is a bell, an octave over hit.
func headShot() signal {
	return mix(struck(2640, 0.085, 0.45, 1, 1.5, 2.76), struck(1320, 0.03, 0.4, 1, 2).level(0.5), burst(5000, 0.005, 75).level(0.5))
}

// kill is a low drum under two notes that fall.
func kill() signal {
	return mix(thump(150, 50, 0.07), burst(1100, 0.014, 76).level(0.5), chime(0.075, 0.1, 10, 3).level(0.7)).drive(1.6)
}

// roll is cloth, a shoulder on the floor, and the feet.
func roll() signal {
	return mix(
		rush(500, 1500, 0.08, 0.05, 77).level(0.5), thump(130, 65, 0.035).after(0.15),
		rush(900, 380, 0.1, 0.06, 78).level(0.55).after(0.16), mix(thump(170, 90, 0.018), burst(1300, 0.012, 79).level(0.5)).level(0.6).after(0.47),
	)
}

// push is a wall of air.
func push() signal {
	return mix(thump(130, 40, 0.11), rush(2400, 260, 0.025, 0.13, 80), tone(0.5, glide(520, 110, 0.1), 0.4).decay(0.01, 0.11).level(0.5)).drive(2).room(0.5, 0.3)
}

// shield is a glassy fifth that swells and beats.
func shield() signal {
	const seconds = 1.1
	chord := mix(tone(seconds, glide(220, 330, 0.05), 0.3), tone(seconds, glide(330, 495, 0.05), 0.2), tone(seconds, steady(993)).level(0.4))
	return mix(chord.times(wobble(1, 0.3, 11)).decay(0.06, 0.32).level(1), rush(900, 5000, 0.07, 0.04, 81).level(0.4)).room(0.5, 0.3)
}

// lift is a run of notes that climbs.
func lift() signal {
	return mix(chime(0.05, 0.13, 0, 4, 7, 11, 14, 19), rush(300, 3200, 0.25, 0.09, 82).level(0.45)).room(0.7, 0.45)
}

// board is a cloth shaken out.
func board() signal {
	return mix(rush(300, 1100, 0.12, 0.09, 83).times(wobble(1, 0.6, 17)).level(1), thump(120, 70, 0.03).level(0.6), chime(0.07, 0.1, 7, 14).level(0.25).after(0.08))
}

// carpetLoop is a hem that flutters in the wind.
func carpetLoop() signal {
	const seconds = 2.0
	flutter := hiss(seconds, 84).bandPass(wobble(520, 120, 1/seconds), 1.1).times(wobble(1, 0.55, 22/seconds)).times(wobble(1, 0.25, 3/seconds))
	return mix(flutter.level(1), hiss(seconds, 85).lowPass(steady(220)).level(0.7)).fold(seconds)
}
