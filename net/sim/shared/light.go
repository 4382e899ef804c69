package shared

import "time"

// LightStyles is the number of light styles. Those from 32 up are switched by lights.
const LightStyles = 256

// Brightness returns the value of a light pattern at a time. Each letter lasts
// a tenth of a second: a is dark, m is 1, as baked, and z about twice that. The
// empty pattern is a steady 1.
func Brightness(pattern string, at time.Duration) float32 {
	if pattern == "" {
		return 1
	}
	letter := pattern[int(max(at, 0)/(time.Second/10))%len(pattern)]
	return float32(min(max(letter, 'a'), 'z')-'a') / ('m' - 'a')
}
