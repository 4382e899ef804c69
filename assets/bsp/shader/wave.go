package shader

import "math"

// wave is base plus amplitude times a shape that repeats, frequency times a second.
type wave struct {
	shape                             waveShape
	base, amplitude, phase, frequency float32
}

type waveShape uint8

// The saws run between 0 and 1, and the others between -1 and 1.
const (
	sine waveShape = iota
	triangle
	square
	sawtooth
	inverseSawtooth
	noise
)

// parseWave reads the five words from the one given. An unknown shape is a sine.
func parseWave(line words, at int) wave {
	shapes := map[string]waveShape{"triangle": triangle, "square": square, "sawtooth": sawtooth, "inversesawtooth": inverseSawtooth, "noise": noise}
	return wave{shapes[line.at(at)], line.number(at + 1), line.number(at + 2), line.number(at + 3), line.number(at + 4)}
}

// at returns the wave's value at a time, some turns further on.
func (w *wave) at(seconds float64, ahead float32) float32 {
	turns := seconds*float64(w.frequency) + float64(w.phase) + float64(ahead)
	var height float64
	switch part := fraction(turns); w.shape {
	case sine:
		height = math.Sin(2 * math.Pi * part)
	case triangle:
		height = 1 - math.Abs(4*fraction(part+0.25)-2)
	case square:
		height = 1 - 2*math.Floor(2*part)
	case sawtooth:
		height = part
	case inverseSawtooth:
		height = 1 - part
	case noise:
		height = wander(turns)
	}
	return w.base + w.amplitude*float32(height)
}

// reach returns the furthest that the wave gets from zero.
func (w *wave) reach() float32 { return abs(w.base) + abs(w.amplitude) }

// wander runs straight from one random value between -1 and 1 to the next, at each
// whole number.
func wander(x float64) float64 {
	random := func(n float64) float64 {
		const golden = 0x9e3779b97f4a7c15
		bits := uint64(int64(n)) * golden
		return float64(int64((bits^bits>>32)*golden)) / (1 << 63)
	}
	whole := math.Floor(x)
	return random(whole) + (random(whole+1)-random(whole))*(x-whole)
}

func fraction(x float64) float64 { return x - math.Floor(x) }
func unit(v float32) float32     { return max(0, min(v, 1)) }
func abs(v float32) float32      { return max(v, -v) }
