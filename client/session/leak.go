package session

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render"
)

// longestLeak is the most points of one that are kept.
const longestLeak = 4096

// showLeak draws the way out of a map that is open to the void, and a diamond round
// the entity where it starts. Both grow with distance: an entity that is outside
// the map has a way of only a few units, and may be far off.
func (l *level) showLeak() {
	const thickness, diamond = 0.007, 0.06 // shares of the distance
	distance := func(to mgl32.Vec3) float32 { return to.Sub(l.camera.origin).Len() }
	stroke := func(from, to mgl32.Vec3) {
		l.scene.Lines = append(l.scene.Lines, render.Line{From: from, To: to, Colour: color.NRGBA{255, 40, 40, 255}, OnTop: true,
			Width: max(thickness*min(distance(from), distance(to)), 1.5)})
	}
	for i := 1; i < len(l.leak); i++ {
		stroke(l.leak[i-1], l.leak[i])
	}
	if len(l.leak) == 0 {
		return
	}
	start := l.leak[0]
	size := max(diamond*distance(start), 12)
	waist := [...]mgl32.Vec3{{size, 0, 0}, {0, size, 0}, {-size, 0, 0}, {0, -size, 0}}
	for i, corner := range waist {
		for _, other := range [...]mgl32.Vec3{waist[(i+1)%len(waist)], {0, 0, size}, {0, 0, -size}} {
			stroke(start.Add(corner), start.Add(other))
		}
	}
}
