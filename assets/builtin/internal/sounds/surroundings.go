package sounds

import (
	"fmt"
	"math"
)

// air is the loudness of the loops that are heard everywhere, and so all the time.
const air = -29

// surroundings returns the loops of places, by loudness and name.
func surroundings() map[float64]map[string]signal {
	return map[float64]map[string]signal{
		air: {"breeze": breezeLoop(), "vault": vaultLoop(), "cave": caveLoop()},
		faint: {
			"gale": galeLoop(), "birds": birdLoop(), "fountain": fountainLoop(), "sluice": sluiceLoop(), "furnace": furnaceLoop(),
			"gears": gearLoop(), "banner": bannerLoop(), "chimes": chimeLoop(),
		},
	}
}

// gusts wanders about a middle value by up to depth, and comes back to its start in so many seconds.
func gusts(middle, depth, seconds float64, seed uint64) contour {
	roll := dice(seed)
	phases := [...]float64{roll(0, 7), roll(0, 7), roll(0, 7), roll(0, 7)}
	return func(t float64) float64 {
		value := middle
		for i, wave := range [...][2]float64{{1, 0.42}, {2, 0.28}, {3, 0.18}, {7, 0.12}} {
			value += depth * wave[1] * math.Sin(2*math.Pi*wave[0]*t/seconds+phases[i])
		}
		return value
	}
}

// breezeLoop is warm air over roofs, and the leaves that it stirs.
func breezeLoop() signal {
	const seconds = 8.0
	wind := hiss(seconds, 200).bandPass(gusts(430, 170, seconds, 1), 1.1).times(gusts(1, 0.7, seconds, 1))
	flutter := noise(seconds, 201).pad(0.3).lowPass(steady(22)).level(1)
	leaves := hiss(seconds, 202).bandPass(steady(4200), 0.9).times(gusts(1, 0.95, seconds, 1)).
		times(func(t float64) float64 { return 0.5 + math.Abs(flutter[samples(t)]) })
	return mix(wind.level(1), leaves.level(0.2), hiss(seconds, 203).lowPass(steady(140)).level(0.4)).fold(seconds)
}

// galeLoop is the wind of a peak, which howls in the battlements.
func galeLoop() signal {
	const seconds = 8.0
	roar := hiss(seconds, 204).lowPass(gusts(900, 600, seconds, 2)).times(gusts(1, 0.7, seconds, 2))
	howl := hiss(seconds, 205).bandPass(gusts(620, 210, seconds, 2), 24).times(gusts(1, 0.9, seconds, 2))
	whistle := hiss(seconds, 206).bandPass(gusts(1380, 330, seconds, 3), 34).times(gusts(1, 1, seconds, 3))
	return mix(roar.level(1), howl.level(0.7), whistle.level(0.25)).fold(seconds)
}

// vaultLoop is the stillness of a stone room: its low resonances, and a draught.
func vaultLoop() signal {
	const seconds = 5.0
	out := hiss(seconds, 207).bandPass(gusts(700, 120, seconds, 4), 1.4).times(gusts(1, 0.6, seconds, 4)).level(0.16)
	for i, hertz := range [...]float64{73, 110, 147, 221} {
		seed := uint64(208 + i)
		out = mix(out, hiss(seconds, seed).bandPass(steady(hertz), 9).times(gusts(1, 0.4, seconds, seed)).level(1-0.2*float64(i)))
	}
	return out.fold(seconds)
}

// caveLoop is a flooded hall, with drops far apart that ring for long.
func caveLoop() signal {
	const seconds = 9.0
	drops := scatter(9, seconds-0.5, 620, 2100, steady(1), bubble).room(2.6, 2.2)
	lapping := hiss(seconds, 212).bandPass(gusts(520, 200, seconds, 5), 2).times(gusts(1, 1, seconds, 6))
	return mix(drops.level(1), lapping.level(0.14), hiss(seconds, 213).bandPass(steady(110), 3).level(0.42)).fold(seconds)
}

// chirp is one note of a bird, which slides between two pitches.
func chirp(from, to, seconds float64) signal {
	slide := func(t float64) float64 { return from + (to-from)*ease(t/seconds) }
	return tone(seconds, slide, 0.08).times(func(t float64) float64 { return math.Sin(math.Pi * t / seconds) })
}

// birdLoop is a warbler, a finch's trill, a tit's two notes and a dove, none of them in time with another.
func birdLoop() signal {
	const seconds = 9.0
	var song signal
	roll := dice(214)
	for _, start := range [...]float64{0.2, 5.3} {
		for at := start; at < start+1.2; {
			length, pitch := roll(0.05, 0.17), roll(2100, 3500)
			song = mix(song, chirp(pitch, pitch*roll(0.72, 1.35), length).level(roll(0.5, 1)).after(at))
			at += length + roll(0.02, 0.09)
		}
	}
	for i := range 14 {
		n := float64(i)
		song = mix(song, chirp(5200-90*n, 3900-70*n, 0.035).level(0.15+0.025*n).after(2.6+0.062*n))
	}
	for i := range 3 {
		song = mix(song, mix(chirp(4500, 4400, 0.08), chirp(3400, 3250, 0.12).after(0.12)).level(0.3).after(7.2+0.36*float64(i)))
	}
	dove := mix(chirp(520, 560, 0.2), chirp(580, 500, 0.42).after(0.28), chirp(510, 480, 0.16).after(0.86))
	return mix(song, dove.level(0.22).after(3.9)).room(0.7, 0.5).fold(seconds)
}

func fountainLoop() signal {
	const seconds = 3.0
	spray := hiss(seconds, 215).bandPass(steady(3600), 0.7).times(gusts(1, 0.3, seconds, 7))
	return mix(spray.level(0.4), scatter(170, seconds, 900, 4200, steady(1), bubble), scatter(23, seconds, 380, 800, steady(1), bubble).level(0.5)).fold(seconds)
}

// sluiceLoop is a weight of water falling into more.
func sluiceLoop() signal {
	const seconds = 3.0
	return mix(
		hiss(seconds, 216).lowPass(gusts(520, 120, seconds, 8)).level(1),
		hiss(seconds, 217).bandPass(gusts(1900, 400, seconds, 9), 0.5).level(0.55),
		scatter(90, seconds, 220, 1100, steady(1), bubble).level(0.6),
	).fold(seconds)
}

// furnaceLoop is a fire that a bellows fans once in each turn.
func furnaceLoop() signal {
	const seconds = 4.0
	roar := hiss(seconds, 218).lowPass(wobble(260, 130, 1/seconds)).times(wobble(1, 0.4, 1/seconds)).times(wobble(1, 0.2, 37/seconds))
	return mix(
		roar.level(1), rush(600, 1500, 0.7, 0.3, 219).level(0.22).after(0.2),
		scatter(9, seconds, 90, 210, steady(1), bubble).level(0.35), scatter(31, seconds, 1200, 5000, steady(1), grit).level(0.25),
	).fold(seconds)
}

// gearLoop is great clockwork: a tick and a tock, a ratchet, and the rumble of its shafts.
func gearLoop() signal {
	const seconds = 2.4
	out := hiss(seconds, 220).bandPass(steady(150), 2).times(wobble(1, 0.5, 12/seconds)).level(0.3)
	for i, hertz := range [...]float64{310, 233, 318, 228} {
		out = mix(out, mix(clank(hertz, 0.05), thump(140, 80, 0.02).level(0.6)).level(0.8).after(0.1+seconds*float64(i)/4))
	}
	for i := range 16 {
		out = mix(out, clank(1150+40*float64(i%3), 0.008).level(0.2).after(0.03+seconds*float64(i)/16))
	}
	return out.room(0.5, 0.4).fold(seconds)
}

// bannerLoop is heavy cloth that cracks in the wind.
func bannerLoop() signal {
	const seconds = 3.0
	flap := func(hertz float64) signal {
		return mix(rush(hertz, 2*hertz, 0.025, 0.018, uint64(hertz)), burst(3*hertz, 0.005, uint64(hertz)+1).level(0.4).after(0.025))
	}
	return mix(scatter(26, seconds, 170, 480, gusts(1, 0.8, seconds, 10), flap), hiss(seconds, 221).bandPass(steady(500), 1).level(0.08)).fold(seconds)
}

// chimeLoop is bronze tubes in the wind, tuned to notes that all the music shares.
func chimeLoop() signal {
	const seconds = 7.0
	var out signal
	for _, n := range [...][3]float64{{0.1, 17, 1}, {0.34, 12, 0.5}, {0.9, 22, 0.7}, {2.7, 10, 0.6}, {2.86, 17, 0.4}, {4.4, 24, 0.5}, {4.75, 22, 0.3}, {4.93, 12, 0.8}} {
		out = mix(out, struck(440*math.Exp2(n[1]/12), 0.55, 0.4, 1, 2.76, 5.4).level(n[2]).after(n[0]))
	}
	return out.fold(seconds)
}

// steps returns four footsteps for each kind of ground but stone.
func steps() map[string]signal {
	all := map[string]signal{}
	for ground, recipe := range map[string]func(pitch float64, seed uint64) signal{
		"wood": woodStep, "metal": metalStep, "gravel": gravelStep, "soft": softStep, "water": waterStep,
	} {
		for i, pitch := range [...]float64{1, 0.89, 1.09, 0.95} {
			all[fmt.Sprint("step_", ground, i+1)] = recipe(pitch, uint64(230+i))
		}
	}
	return all
}

// heelAndBall strikes the ground twice, as a boot does.
func heelAndBall(pitch float64, strike func(pitch float64) signal) signal {
	return mix(strike(pitch), strike(pitch*1.13).level(0.45).after(0.05/pitch))
}

// woodStep is a hollow knock.
func woodStep(pitch float64, seed uint64) signal {
	return heelAndBall(pitch, func(pitch float64) signal {
		return mix(struck(185*pitch, 0.036, 0.7, 1, 1.72, 2.63, 3.9), burst(1100*pitch, 0.006, seed).level(0.35)).level(1)
	})
}

// metalStep is a plate that rings on.
func metalStep(pitch float64, seed uint64) signal {
	return heelAndBall(pitch, func(pitch float64) signal {
		return mix(struck(590*pitch, 0.07, 0.95, 1, 1.47, 2.09, 2.83, 3.71, 5.2), thump(190, 90, 0.014).level(0.3), burst(3400, 0.005, seed).level(0.5)).level(1)
	})
}

func gravelStep(pitch float64, seed uint64) signal {
	crunch := scatter(34+int(seed%4), 0.17, 1100*pitch, 5200, glide(1, 0, 0.12), grit)
	return mix(thump(140*pitch, 70, 0.016).level(0.35), crunch.after(0.004), rush(1700, 2900, 0.03, 0.04, seed).level(0.3))
}

// softStep is a dull pad, and a brush of grass or pile.
func softStep(pitch float64, seed uint64) signal {
	pad := noise(0.14, seed).lowPass(steady(260*pitch)).decay(0.012, 0.028)
	return mix(thump(115*pitch, 62, 0.022).level(0.7), pad.level(1), rush(2400, 3600, 0.04, 0.03, seed+10).level(0.05))
}

func waterStep(pitch float64, seed uint64) signal {
	return mix(rush(600*pitch, 2100, 0.035, 0.06, seed), scatter(9+int(seed%4), 0.26, 420*pitch, 1700, glide(1, 0, 0.2), bubble).level(0.8).after(0.03))
}
