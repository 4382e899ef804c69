package move

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// A roll takes rollTicks, and the next must wait rollRest more, so that it is a
	// dodge and no faster way to travel.
	rollTicks, rollRest = 24, 20
	// Its speed falls from the first share of a sprint to the second.
	rollStart, rollEnd = 1.5, 0.65
)

// Rolling returns how many ticks of a roll are still to come.
func (s *State) Rolling() uint8 { return max(s.Roll, rollRest) - rollRest }

// RollPhase returns how far a roll has got, from 0 to 1. It is 0 where there is none.
func (s *State) RollPhase() float32 {
	if s.Rolling() == 0 {
		return 0
	}
	return 1 - float32(s.Rolling())/(rollTicks+1)
}

// startRoll goes the way that the command asks for, or else ahead.
func (b *body) startRoll() {
	if b.Roll > 0 {
		b.Roll--
	}
	if b.cmd.Buttons&Roll == 0 || b.Roll > 0 || !b.OnGround || b.Mode != Walking || b.Depth >= waistDeep || b.rides() {
		return
	}
	aside := math.Atan2(float64(-b.cmd.Right), float64(b.cmd.Forward)) * (180 / math.Pi)
	b.Roll, b.RollYaw, b.result.Rolled = rollTicks+rollRest, float32(math.Mod(float64(b.cmd.Yaw)+aside, 360)), true
}

func (b *body) rollVelocity() mgl32.Vec3 {
	return Direction(b.RollYaw, 0).Mul(b.profile.SprintSpeed * (rollStart + (rollEnd-rollStart)*b.RollPhase()))
}
