package music

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

// rate is the number of samples in a second.
const rate = 32000

// highest is the frequency above which no overtone is made.
const highest = 0.44 * rate

func samples(seconds float64) int { return int(math.Round(seconds * rate)) }

// ease goes smoothly from 0 to 1 as t does.
func ease(t float64) float64 {
	t = min(max(t, 0), 1)
	return t * t * (3 - 2*t)
}

// addRing adds a sine that dies away with a time constant.
func addRing(out []float64, hertz, level, decay float64) {
	if hertz > highest {
		return
	}
	z, turn := complex(level, 0), cmplx.Rect(math.Exp(-1/(decay*rate)), 2*math.Pi*hertz/rate)
	for i := range min(len(out), samples(8*decay)) {
		out[i] += imag(z)
		z *= turn
	}
}

// addNoise adds a band of noise that dies away with a time constant.
func addNoise(out []float64, hertz, q, level, decay float64, random *rand.Rand) {
	b, fall := newBandPass(hertz, q), math.Exp(-1/(decay*rate))
	for i := range min(len(out), samples(8*decay)) {
		out[i] += level * b.pass(random.NormFloat64())
		level *= fall
	}
}

// bend plays the start of a sound faster by some share, as a skin is tighter while it swings widely.
func bend(in []float64, share float64) []float64 {
	const settle = 0.025 * rate
	out := make([]float64, len(in))
	for i := range out {
		at := float64(i) + share*settle*(1-math.Exp(-float64(i)/settle))
		if j := int(at); j+1 < len(in) {
			out[i] = in[j] + (in[j+1]-in[j])*(at-float64(j))
		}
	}
	return out
}

// shape scales a sound, and fades its ends over so many seconds.
func shape(sound []float64, gain, attack, release float64) []float64 {
	for i := range sound {
		sound[i] *= gain * ease(float64(i)/rate/attack) * ease(float64(len(sound)-1-i)/rate/release)
	}
	return sound
}

// bandPass is a two-pole band-pass filter, whose gain is 1 at its middle.
type bandPass struct{ gain, a1, a2, w1, w2 float64 }

func newBandPass(hertz, q float64) bandPass {
	sin, cos := math.Sincos(2 * math.Pi * hertz / rate)
	alpha := sin / (2 * q)
	return bandPass{gain: alpha / (1 + alpha), a1: -2 * cos / (1 + alpha), a2: (1 - alpha) / (1 + alpha)}
}

func (b *bandPass) pass(x float64) float64 {
	w := x - b.a1*b.w1 - b.a2*b.w2
	y := b.gain * (w - b.w2)
	b.w1, b.w2 = w, b.w1
	return y
}
