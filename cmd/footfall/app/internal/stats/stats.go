// Package stats sums up a benchmark's measurements.
package stats

import (
	"math"
	"slices"
	"time"
)

// Series is a set of measurements. Every figure of an empty one is 0.
type Series []float64

// Add records a measurement.
func (s *Series) Add(value float64) { *s = append(*s, value) }

// AddTime records a time, in milliseconds.
func (s *Series) AddTime(d time.Duration) { s.Add(float64(d) / float64(time.Millisecond)) }

// Mean returns the average.
func (s Series) Mean() float64 {
	var sum float64
	for _, value := range s {
		sum += value
	}
	return Ratio(sum, float64(len(s)))
}

// RMS returns the root of the mean square.
func (s Series) RMS() float64 {
	var sum float64
	for _, value := range s {
		sum += value * value
	}
	return math.Sqrt(Ratio(sum, float64(len(s))))
}

// Percentile returns the least measurement that p% of them do not exceed. It
// sorts the series.
func (s Series) Percentile(p float64) float64 {
	if len(s) == 0 {
		return 0
	}
	slices.Sort(s)
	return s[max(int(math.Ceil(p/100*float64(len(s))))-1, 0)]
}

// Ratio divides, and gives 0 for nothing out of nothing, which JSON can hold.
func Ratio(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
