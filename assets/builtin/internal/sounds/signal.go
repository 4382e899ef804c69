package sounds

import (
	"math"
	"math/rand/v2"
	"slices"
)

// rate is the number of samples in a second.
const rate = 22050

// signal is a run of samples. Its methods return changed copies.
type signal []float64

// contour is a value that changes with time, in seconds.
type contour func(t float64) float64

func steady(value float64) contour { return func(float64) float64 { return value } }

// glide moves from one value towards another with a time constant.
func glide(from, to, seconds float64) contour {
	return func(t float64) float64 { return to + (from-to)*math.Exp(-t/seconds) }
}

// wobble swings about a middle value, so many times a second.
func wobble(middle, depth, hertz float64) contour {
	return func(t float64) float64 { return middle + depth*math.Sin(2*math.Pi*hertz*t) }
}

func samples(seconds float64) int { return int(seconds*rate + 0.013) }

func silence(seconds float64) signal { return make(signal, samples(seconds)) }

// dice returns a source of numbers from low to high, the same for each seed.
func dice(seed uint64) func(low, high float64) float64 {
	source := rand.NewPCG(seed, 0x666f6f74)
	return func(low, high float64) float64 { return low + (high-low)*float64(source.Uint64()>>11)/(1<<53) }
}

func noise(seconds float64, seed uint64) signal {
	roll := dice(seed)
	return silence(seconds).each(func(_, _ float64) float64 { return roll(-1, 1) })
}

// tone is a sine with overtones of the given strengths.
func tone(seconds float64, hertz contour, overtones ...float64) signal {
	phase := 0.0
	return silence(seconds).each(func(t, _ float64) float64 {
		f, x := hertz(t), math.Sin(phase)
		for i, strength := range overtones {
			// They fade out near the Nyquist limit, rather than alias.
			n := float64(i + 2)
			x += strength * math.Sin(n*phase) * min(max((0.45*rate-n*f)/1000, 0), 1)
		}
		phase += 2 * math.Pi * f / rate
		return x
	})
}

// buzz is a sawtooth with so many overtones.
func buzz(seconds float64, hertz contour, count int) signal {
	overtones := make([]float64, count)
	for i := range overtones {
		overtones[i] = 1 / float64(i+2)
	}
	return tone(seconds, hertz, overtones...)
}

func (s signal) each(change func(t, x float64) float64) signal {
	out := make(signal, len(s))
	for i, x := range s {
		out[i] = change(float64(i)/rate, x)
	}
	return out
}

func (s signal) times(gain contour) signal {
	return s.each(func(t, x float64) float64 { return x * gain(t) })
}

func (s signal) peak() float64 { return max(slices.Max(s), -slices.Min(s)) }

// level scales the signal to a peak, so that a recipe's layers can be compared.
func (s signal) level(peak float64) signal { return s.times(steady(peak / s.peak())) }

// decay rises over attack, dies away with a time constant, and ends in silence.
func (s signal) decay(attack, seconds float64) signal {
	end := float64(len(s)-1) / rate
	return s.times(func(t float64) float64 {
		return ease(t/attack) * math.Exp(-max(t-attack, 0)/seconds) * ease((end-t)/(0.25*end))
	})
}

func ease(t float64) float64 {
	t = min(max(t, 0), 1)
	return t * t * (3 - 2*t)
}

// drive saturates the signal, which makes it denser and rougher.
func (s signal) drive(amount float64) signal {
	return s.level(amount).each(func(_, x float64) float64 { return math.Tanh(x) })
}

// after delays the signal.
func (s signal) after(seconds float64) signal { return append(silence(seconds), s...) }

// pad adds silence at the end, in which filters and echoes can ring out.
func (s signal) pad(seconds float64) signal { return slices.Concat(s, silence(seconds)) }

func mix(layers ...signal) (out signal) {
	for _, layer := range layers {
		out = append(out, make(signal, max(len(layer)-len(out), 0))...)
		for i, x := range layer {
			out[i] += x
		}
	}
	return out
}

// filter is a two-pole state-variable filter, which stays stable as it sweeps.
func (s signal) filter(hertz contour, q float64, pick func(low, band, high float64) float64) signal {
	var first, second float64
	return s.each(func(t, x float64) float64 {
		g := math.Tan(math.Pi * hertz(t) / rate)
		high := (x - (g+1/q)*first - second) / (1 + g*(g+1/q))
		band := g*high + first
		low := g*band + second
		first, second = g*high+band, g*band+low
		return pick(low, band/q, high)
	})
}

func (s signal) lowPass(hertz contour) signal {
	return s.filter(hertz, math.Sqrt2/2, func(low, _, _ float64) float64 { return low })
}

func (s signal) highPass(hertz float64) signal {
	return s.filter(steady(hertz), math.Sqrt2/2, func(_, _, high float64) float64 { return high })
}

func (s signal) bandPass(hertz contour, q float64) signal {
	return s.filter(hertz, q, func(_, band, _ float64) float64 { return band })
}

// room adds reverberation that falls by 60 dB in the given time.
func (s signal) room(seconds, wet float64) signal {
	dry := s.pad(seconds * 0.7)
	var echoes signal
	for _, delay := range []int{523, 661, 797, 953, 1109} {
		comb, gain := slices.Clone(dry), math.Pow(0.001, float64(delay)/rate/seconds)
		for i := delay + 1; i < len(comb); i++ {
			comb[i] += gain * (0.7*comb[i-delay] + 0.3*comb[i-delay-1])
		}
		echoes = mix(echoes, comb)
	}
	for _, delay := range []int{173, 59, 23} {
		in := slices.Clone(echoes)
		for i := range echoes {
			echoes[i] = -0.65 * in[i]
			if i >= delay {
				echoes[i] += in[i-delay] + 0.65*echoes[i-delay]
			}
		}
	}
	return mix(dry, echoes.times(steady(wet/5)).after(0.011))
}

// fold wraps whatever lies past the end round to the start. A signal that has
// rung out thus becomes a loop without a seam.
func (s signal) fold(seconds float64) signal {
	out := silence(seconds)
	for i, x := range s {
		out[i%len(out)] += x
	}
	return out
}
