package music

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"footfall/assets/builtin/internal/loudness"
)

// stereo is the left and the right channel of a loop.
type stereo [2][]float64

// perform plays a layer. What rings past its end is heard at its start, so it has no seam.
func (p *piece) perform(combat bool) (stereo, error) {
	length := samples(p.seconds(p.form))
	out := stereo{make([]float64, length), make([]float64, length)}
	random := rand.New(rand.NewPCG(uint64(length), 1))
	for i, s := range p.form {
		parts := s.calm
		if combat {
			parts = s.combat
		}
		for _, player := range parts {
			notes, err := p.notes(s.theme, player)
			if err != nil {
				return out, err
			}
			line := p.play(player.instrument, notes, random)
			gain := math.Pow(10, player.decibels/20) / loudness.Greatest(line, rate/5)
			out.add(line, samples(p.seconds(p.form[:i])), gain, player.pan)
		}
	}
	wet := p.wet
	if combat {
		wet /= 2 // or the drums would blur
	}
	out.reverberate(p.reverb, wet)
	return out, nil
}

func (p *piece) seconds(sections []section) float64 {
	bars := 0
	for _, s := range sections {
		bars += len(strings.Fields(s.chords))
	}
	return float64(bars*p.quavers) * p.quaver
}

// play is not quite even in time or strength, as no player is.
func (p *piece) play(on instrument, notes []note, random *rand.Rand) (line []float64) {
	const latest = 0.012 // seconds
	for _, n := range notes {
		sound := on.sound(440*math.Exp2(float64(n.pitch-69)/12), n.length*p.quaver, n.strength*(1-0.14*random.Float64()), random)
		start := samples(n.start*p.quaver + latest*random.Float64())
		line = append(line, make([]float64, max(start+len(sound)-len(line), 0))...)
		for i, x := range sound {
			line[start+i] += x
		}
	}
	return line
}

func (s stereo) add(line []float64, start int, gain, pan float64) {
	right, left := math.Sincos((pan + 1) * math.Pi / 4)
	for i, x := range line {
		at := (start + i) % len(s[0])
		s[0][at] += x * gain * left
		s[1][at] += x * gain * right
	}
}

// reverberate adds a stone room that falls by 60 dB in so many seconds: eight delays, each of which
// feeds all the others. It first plays the loop's end into the room.
func (s stereo) reverberate(seconds, wet float64) {
	const treble, bass = 0.55, 2 * math.Pi * 160 / rate // the shares that two one-pole filters pass
	type delay struct {
		held         []float64
		gain, dulled float64
	}
	var delays []delay
	for _, length := range [...]int{1049, 1277, 1531, 1789, 2063, 2399, 2741, 3119} {
		delays = append(delays, delay{held: make([]float64, length), gain: math.Pow(0.001, float64(length)/rate/seconds)})
	}
	dry, lead := stereo{slices.Clone(s[0]), slices.Clone(s[1])}, samples(2*seconds)
	var lows [2]float64
	for n := range lead + len(s[0]) {
		at, sum := (n-lead+len(s[0]))%len(s[0]), 0.0
		for i := range delays {
			d := &delays[i]
			d.dulled += (d.held[n%len(d.held)]*d.gain - d.dulled) * treble
			sum += d.dulled
		}
		for side := range lows {
			lows[side] += (dry[side][at] - lows[side]) * bass
		}
		for i := range delays {
			d, sign := &delays[i], float64(1-i&2)
			d.held[n%len(d.held)] = d.dulled - sum/4 + sign*(dry[i%2][at]-lows[i%2])
			if n >= lead {
				s[i/4][at] += d.dulled * wet / 4
			}
		}
	}
}

// master sets the RMS, in dB below full scale, and rounds off peaks so that they stay
// far enough under that for the encoder's error.
func (s stereo) master(decibels float64) {
	const knee, room = 0.5, 0.28
	var power float64
	for _, channel := range s {
		for _, x := range channel {
			power += x * x / float64(2*len(channel))
		}
	}
	gain := math.Pow(10, decibels/20) / math.Sqrt(power)
	for _, channel := range s {
		for i, x := range channel {
			x *= gain
			if over := math.Abs(x) - knee; over > 0 {
				x = math.Copysign(knee+room*math.Tanh(over/room), x)
			}
			channel[i] = x
		}
	}
}
