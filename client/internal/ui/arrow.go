package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// The last so many icons are arrows, clockwise from straight up.
const (
	arrows     = 16
	firstArrow = Icon(math.MaxUint8 - arrows + 1)
)

// Arrow returns the arrow that is nearest to an angle, in degrees clockwise from up.
func Arrow(degrees float32) Icon {
	return firstArrow + Icon(int(math.Round(float64(degrees)/360*arrows))&(arrows-1))
}

func arrowStrokes(i Icon) []stroke {
	turn := mgl32.Rotate2D(2 * math.Pi * float32(i-firstArrow) / arrows)
	at := func(x, y float32) mgl32.Vec2 {
		return turn.Mul2x1(mgl32.Vec2{x, y}).Add(mgl32.Vec2{iconGrid / 2, iconGrid / 2})
	}
	tip, tail, left, right := at(0, -9), at(0, 9), at(-6, -2), at(6, -2)
	return []stroke{{3, tail[0], tail[1], tip[0], tip[1]}, {3, left[0], left[1], tip[0], tip[1], right[0], right[1]}}
}
