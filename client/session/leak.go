package session

import (
	"image/color"

	"footfall/render"
)

// longestLeak is the most points of one that are kept.
const longestLeak = 4096

// showLeak draws the way out of a map that is open to the void.
func (l *level) showLeak() {
	for i := 1; i < len(l.leak); i++ {
		l.scene.Lines = append(l.scene.Lines,
			render.Line{From: l.leak[i-1], To: l.leak[i], Width: 1.5, Colour: color.NRGBA{255, 40, 40, 255}, OnTop: true})
	}
}
