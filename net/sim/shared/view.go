package shared

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Bearing returns the yaw and pitch of a vector, in degrees. It is the inverse
// of move.Direction.
func Bearing(v mgl32.Vec3) (yaw, pitch float32) {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	return float32(math.Atan2(y, x) * 180 / math.Pi), float32(math.Atan2(-z, math.Hypot(x, y)) * 180 / math.Pi)
}
