package sound

import "math"

const (
	// muffledTreble is the frequency, in hertz, above which a wholly muffled sound falls by
	// 12 dB an octave. A clear one keeps all up to half of Rate.
	muffledTreble = 700
	// muffleTime is the time constant, in seconds, with which a loop follows a door that shuts.
	muffleTime = 0.12
)

// voice is a sound that is playing.
type voice struct {
	Source
	clip         *clip
	at, step     float64 // in the clip's samples
	loop, ending bool
	gain         [2]float32
	// muffled follows Muffling, and poles is the state of its low-pass filter.
	muffled float32
	poles   [2]float32
}

// add mixes the voice in, and reports whether it goes on.
func (v *voice) add(mix []float32, target [2]float32) bool {
	length, passed := float64(len(v.clip.samples)), v.tuneFilter(len(mix)/2)
	for i := 0; i < len(mix); i += 2 {
		if v.at >= length {
			if !v.loop {
				return false
			}
			v.at = math.Mod(v.at, length)
		}
		// The offset keeps the filter, in silence, from the tiny numbers at which processors are slow.
		v.poles[0] += (v.sample(v.clip.samples) + 1e-15 - v.poles[0]) * passed
		v.poles[1] += (v.poles[0] - v.poles[1]) * passed
		var side float32
		if v.clip.sides != nil {
			side = v.sample(v.clip.sides)
		}
		v.gain[0] += (target[0] - v.gain[0]) * glide
		v.gain[1] += (target[1] - v.gain[1]) * glide
		mix[i] += (v.poles[1] + side) * v.gain[0]
		mix[i+1] += (v.poles[1] - side) * v.gain[1]
		v.at += v.step
	}
	return !v.ending || loudness(v.gain) > silence
}

// sample returns a channel's value at the voice's place.
func (v *voice) sample(channel []float32) float32 {
	index := int(v.at)
	sample, next := channel[index], float32(0)
	if index+1 < len(channel) {
		next = channel[index+1]
	} else if v.loop {
		next = channel[0]
	}
	return sample + (next-sample)*float32(v.at-float64(index))
}

// tuneFilter moves the filter on by so many frames, and returns the share of a change that
// each of its poles passes in one.
func (v *voice) tuneFilter(frames int) float32 {
	v.muffled += (v.Muffling - v.muffled) * float32(1-math.Exp(-float64(frames)/Rate/muffleTime))
	if v.muffled < 0.01 {
		return 1
	}
	treble := Rate / 2 * math.Pow(muffledTreble/(Rate/2.0), float64(v.muffled))
	return float32(1 - math.Exp(-2*math.Pi*treble/Rate))
}
