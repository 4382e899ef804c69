package sounds

import "math"

// Each instrument peaks at 1. Its decay is a time constant, in seconds.

// thump is a drum whose pitch drops.
func thump(from, to, decay float64) signal {
	return tone(decay*6, glide(from, to, decay*0.6), 0.2).decay(0.002, decay).level(1)
}

// burst is a puff of noise about a frequency.
func burst(hertz, decay float64, seed uint64) signal {
	return noise(decay*6, seed).bandPass(steady(hertz), 0.9).decay(0.001, decay).level(1)
}

// rush is noise whose pitch sweeps.
func rush(from, to, attack, decay float64, seed uint64) signal {
	return noise(attack+decay*5, seed).bandPass(glide(from, to, attack+decay), 1.6).decay(attack, decay).level(1)
}

// blast is noise that starts bright and darkens.
func blast(from, to, decay float64, seed uint64) signal {
	return noise(decay*6, seed).lowPass(glide(from, to, decay*0.5)).decay(0.001, decay).level(1)
}

// struck rings at multiples of a frequency. The higher ones die sooner.
func struck(hertz, decay, brightness float64, ratios ...float64) (out signal) {
	strength := 1.0
	for _, ratio := range ratios {
		if hertz*ratio < 0.45*rate {
			out = mix(out, tone(decay*6, steady(hertz*ratio)).decay(0.0012, decay/math.Sqrt(ratio)).level(strength))
		}
		strength *= brightness
	}
	return out.level(1)
}

// clank is struck metal.
func clank(hertz, decay float64) signal {
	return mix(struck(hertz, decay, 0.8, 1, 1.59, 2.31, 2.92, 4.13, 5.41), burst(3200, 0.004, 7).level(0.7)).level(1)
}

// chime plays bell-like notes, in semitones above 440 Hz, one every gap seconds.
func chime(gap, decay float64, notes ...float64) (out signal) {
	for i, note := range notes {
		out = mix(out, struck(440*math.Exp2(note/12), decay, 0.36, 1, 2, 3.01, 4.2).after(gap*float64(i)))
	}
	return out.level(1)
}

// bubble is a drop of water, whose pitch rises as it closes.
func bubble(hertz float64) signal {
	decay := 16 / hertz
	return tone(decay*6, glide(hertz, hertz*2, decay*4)).decay(0.0015, decay).level(1)
}

// scatter spreads count grains at random over a time, with their frequencies
// between low and high. The gain contour shapes the crowd.
func scatter(count int, seconds, low, high float64, gain contour, grain func(hertz float64) signal) (out signal) {
	roll := dice(uint64(count))
	for i := range count {
		at := seconds * (float64(i) + roll(0, 1)) / float64(count)
		out = mix(out, grain(low*math.Pow(high/low, roll(0, 1))).level(gain(at)*math.Exp(roll(-1.6, 0))).after(at))
	}
	return out.level(1)
}

// grit is a grain for scatter: a chip of stone, or a spark.
func grit(hertz float64) signal { return burst(hertz, 0.004, uint64(hertz)) }

// voice is a rough throat behind three formants, of which the first two move.
func voice(seconds float64, pitch, first, second contour, breath float64) signal {
	tremor := noise(seconds, 3).lowPass(steady(45)).level(0.06)
	rough := func(t float64) float64 { return pitch(t) * (1 + tremor[samples(t)]) }
	throat := mix(buzz(seconds, rough, 36).times(wobble(1, 0.25, 47)), noise(seconds, 4).level(breath))
	return mix(
		throat.bandPass(first, 5).level(1),
		throat.bandPass(second, 8).level(0.55),
		throat.bandPass(steady(2550), 10).level(0.2),
	).drive(1.5)
}

// motor is an electric drive and its gears.
func motor(seconds float64, hertz contour) signal {
	whine := func(t float64) float64 { return 7 * hertz(t) }
	return mix(buzz(seconds, hertz, 14).level(1), tone(seconds, whine, 0.3).level(0.2)).level(1)
}
