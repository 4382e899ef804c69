// Package loudness measures sounds and music for their generators.
package loudness

import "math"

// Greatest returns the RMS of the loudest run of so many samples.
func Greatest(samples []float64, window int) float64 {
	var sum, most float64
	for i, x := range samples {
		sum += x * x
		if i >= window {
			sum -= samples[i-window] * samples[i-window]
		}
		most = max(most, sum)
	}
	return math.Sqrt(most / float64(window))
}
