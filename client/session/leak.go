package session

import "image/color"

// longestLeak is the most points of one that are kept.
const longestLeak = 4096

// showLeak draws the way out of a map that is open to the void.
func (l *level) showLeak() {
	for i := 1; i < len(l.leak); i++ {
		l.stroke(l.leak[i-1], l.leak[i], color.NRGBA{255, 40, 40, 255})
	}
}
