package music

import (
	"math"
	"math/rand/v2"
)

// instrument makes one note, which is held for so many seconds. Strength is from 0 to 1.
type instrument interface {
	sound(hertz, seconds, strength float64, random *rand.Rand) []float64
}

// formant is a resonance of a body or a bore, which lifts the overtones within half an octave of it.
type formant struct{ hertz, lift float64 }

func resonance(formants []formant, hertz float64) float64 {
	gain := 1.0
	for _, f := range formants {
		octaves := math.Log2(hertz / f.hertz)
		gain += f.lift * math.Exp(-6*octaves*octaves)
	}
	return gain
}

// plucked is a string, or a course of two that are tuned a little apart.
type plucked struct {
	// place is how far along it is plucked, from 0 to 0.5, and the nth overtone falls as n to the power -mellow.
	place, mellow float64
	// sustain is the time constant of the lowest overtone at 220 Hz, and overtones at damping hertz die twice as fast.
	sustain, damping float64
	// detune is the cents between the strings of a course, and pick the level of the plectrum's click.
	detune, pick float64
	// ring is how long it sounds on after the note's end, before the hand stops it.
	ring float64
	body []formant
}

func (p plucked) sound(hertz, seconds, strength float64, random *rand.Rand) []float64 {
	const stiffness, most = 4e-5, 22
	out := make([]float64, samples(seconds+p.ring))
	course := []float64{0}
	if p.detune != 0 {
		course = []float64{-p.detune / 2, p.detune / 2}
	}
	for i, cents := range course {
		for n := 1.0; n <= most; n++ {
			f := n * hertz * math.Exp2(cents/1200) * math.Sqrt(1+stiffness*n*n)
			// A soft stroke is duller too.
			level := math.Sin(math.Pi*n*p.place) * math.Pow(n, -p.mellow-0.5*(1-strength)) * resonance(p.body, f)
			addRing(out, f, level/float64(1+i), p.sustain*math.Sqrt(220/hertz)/(1+f/p.damping))
		}
	}
	addNoise(out, 2600, 0.8, p.pick, 0.006, random)
	return shape(out, strength, 0.0015, p.ring)
}

// blown is a pipe, a reed or a horn.
type blown struct {
	// The nth overtone falls as n to the power -mellow. even scales every second one.
	mellow, even float64
	// breath is the level of the air's noise.
	breath          float64
	attack, release float64
	// scoop is how many cents flat a note begins, and vibrato the cents by which a long one swings.
	scoop, vibrato float64
	bore           []formant
}

func (b blown) sound(hertz, seconds, strength float64, random *rand.Rand) []float64 {
	var levels []float64
	for n := 1.0; n <= 20 && n*hertz < highest; n++ {
		level := math.Pow(n, -b.mellow) * resonance(b.bore, n*hertz)
		if int(n)%2 == 0 {
			level *= b.even
		}
		levels = append(levels, level)
	}
	out := make([]float64, samples(seconds+b.release))
	pace, drift, phase := 4.8+random.Float64(), 7*random.Float64(), 0.0
	tuned, airy := newBandPass(2*hertz, 9), newBandPass(2400, 0.8)
	for i := range out {
		t := float64(i) / rate
		swing := math.Sin(2*math.Pi*pace*t) * ease((t-0.22)/0.45)
		cents := b.vibrato*swing + 3*math.Sin(4.1*t+drift) - b.scoop*(1-ease(t/0.09))
		phase += 2 * math.Pi * hertz * (1 + cents*math.Ln2/1200) / rate
		force := ease(t/b.attack) * ease((seconds+b.release-t)/b.release) * (1 - 0.25*ease(t/seconds)) * (1 + b.vibrato/200*swing)
		// Overtones come in as the player leans on the note.
		tone := overtones(levels, phase, 0.62+0.38*force*strength)
		hiss := random.NormFloat64()
		out[i] = strength * force * (tone + b.breath*(4*tuned.pass(hiss)+airy.pass(hiss)/2)*(2-ease(t/0.15)))
	}
	return out
}

// overtones sums sines at multiples of a phase, each weaker than its level says by a factor more than the last.
func overtones(levels []float64, phase, factor float64) (sum float64) {
	sin, cos := math.Sincos(phase)
	previous, weight := 0.0, 1.0
	for _, level := range levels {
		sum += level * weight * sin
		previous, sin, weight = sin, 2*cos*sin-previous, weight*factor
	}
	return sum
}

// struck is a skin, a bell or a lump of metal.
type struck struct {
	// hertz, unless it is 0, is its pitch whatever the note.
	hertz float64
	modes []mode
	// The stroke's noise lies about slapHertz, at the level slap, and dies with the time constant slapDecay.
	slap, slapHertz, slapDecay float64
	// bend is the share by which a skin begins sharp.
	bend float64
}

// mode is one way of ringing: a multiple of the pitch, its level and its time constant.
type mode struct{ ratio, level, decay float64 }

func (s struck) sound(hertz, _, strength float64, random *rand.Rand) []float64 {
	if s.hertz != 0 {
		hertz = s.hertz * (1 + 0.006*random.NormFloat64())
	}
	longest := s.slapDecay
	for _, m := range s.modes {
		longest = max(longest, m.decay)
	}
	out := make([]float64, samples(5*longest))
	for _, m := range s.modes {
		addRing(out, hertz*m.ratio, m.level*(0.85+0.3*random.Float64()), m.decay)
	}
	if s.bend != 0 {
		out = bend(out, s.bend*strength)
	}
	addNoise(out, s.slapHertz, 0.9, s.slap*strength, s.slapDecay, random)
	return shape(out, strength, 0.0008, longest)
}
