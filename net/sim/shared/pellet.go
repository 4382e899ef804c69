package shared

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// Pellet returns the direction of pellet i of an attack that is made at a time
// on the world's clock. The pellets fill the cone evenly, in a pattern that only
// turns from shot to shot, so a client can repeat it and luck counts for little.
func Pellet(a *defs.Attack, i int, at time.Duration, shooter Handle, yaw, pitch float32) mgl32.Vec3 {
	forward := move.Direction(yaw, pitch)
	if a.Spread == 0 {
		return forward
	}
	const goldenAngle = 2.399963229728653
	noise := (uint64(at/move.Tick)<<16 | uint64(shooter.Slot)) * 0x9e3779b97f4a7c15
	noise = (noise ^ noise>>29) * 0xbf58476d1ce4e5b9
	turn, depth := float64(noise>>48)/(1<<16), float64(noise>>32&0xffff)/(1<<16)
	sin, cos := math.Sincos(2*math.Pi*turn + goldenAngle*float64(i))
	radius := math.Tan(float64(a.Spread)*math.Pi/180) * math.Sqrt((float64(i)+depth)/float64(max(a.Pellets, 1)))
	side, top := move.Direction(yaw+90, 0), move.Direction(yaw, pitch-90)
	return geom.Unit(forward.Add(side.Mul(float32(radius * cos))).Add(top.Mul(float32(radius * sin))))
}
