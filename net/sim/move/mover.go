package move

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/collide"
)

// At returns where the path is at any time, on a tick or between two. Angles
// that spin for ever stay within a turn, so that they lose no precision.
func (t Trajectory) At(now time.Duration) collide.Placement {
	elapsed := max(now-t.Start, 0)
	if t.Duration > 0 {
		elapsed = min(elapsed, t.Duration)
	}
	at, seconds := t.Base, elapsed.Seconds()
	for i := range 3 {
		at.Origin[i] = float32(float64(at.Origin[i]) + float64(t.Velocity[i])*seconds)
		if t.Spin[i] == 0 {
			continue
		}
		angle := float64(at.Angles[i]) + float64(t.Spin[i])*seconds
		if t.Duration == 0 {
			angle = math.Mod(angle, 360)
		}
		at.Angles[i] = float32(angle)
	}
	return at
}

// Carry takes a rider along with a mover that went from one placement to the
// next in a tick, and returns the degrees of yaw by which it was turned. Call it
// once between each two Steps. It does not collide.
func Carry(s *State, from, to collide.Placement) (turned float32) {
	if from == to {
		s.Drift = mgl32.Vec3{}
		return 0
	}
	was := s.Origin
	s.Origin = to.ToWorld(from.ToLocal(was))
	s.Drift = s.Origin.Sub(was).Mul(1 / dt)
	return float32(math.Remainder(float64(to.Angles[1]-from.Angles[1]), 360))
}

// Shove adds the velocity of a blast or a jump pad, and takes away the ground's
// grip for long enough that it tells.
func Shove(s *State, velocity mgl32.Vec3) {
	const speedPerTick, longest = 40, 10
	s.Velocity = s.Velocity.Add(velocity)
	s.Shoved = max(s.Shoved, uint8(min(length(velocity)/speedPerTick, longest)))
	s.OnLadder = false
}
