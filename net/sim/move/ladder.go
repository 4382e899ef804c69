package move

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
)

const (
	// ladderReach is how far from a ladder a character can hold it.
	ladderReach = 3
	// climbShare is the share of a run at which ladders are climbed.
	climbShare = 0.75
	// descentPitch is how far down one must look for forward to mean down.
	descentPitch = 30
)

// holdsLadder reports whether the character takes or keeps hold of a ladder.
// Taking hold needs a push towards it.
func (b *body) holdsLadder() bool {
	if b.Mode != Walking || !b.isPlayer() || b.Shoved > 0 {
		return false
	}
	if b.OnGround && b.climbRate() <= 0 || !b.OnLadder && b.cmd.Forward == 0 {
		return false
	}
	s := collide.Sweep{Box: b.box, Start: b.Origin, End: b.Origin, Mask: bsp.Ladder}
	if b.OnLadder || b.cmd.Forward < 0 {
		// Whoever backs over the top catches it too.
		reach := mgl32.Vec3{ladderReach, ladderReach, 0}
		s.Box = bsp.Box{Min: s.Box.Min.Sub(reach), Max: s.Box.Max.Add(reach)}
	} else {
		s.End = s.Start.Add(Direction(b.cmd.Yaw, 0).Mul(ladderReach))
	}
	return b.world.Trace(s).Contents&bsp.Ladder != 0
}

// climbRate is the command's share of the climbing speed, upwards.
func (b *body) climbRate() float32 {
	if b.cmd.Pitch > descentPitch && b.cmd.Forward > 0 {
		return -b.cmd.Forward
	}
	return b.cmd.Forward
}

// climb is a tick on a ladder. Going up also presses forward, which carries the
// climber over the top.
func (b *body) climb() {
	const pressShare, leapShare, leapTicks = 0.5, 0.6, 8
	if b.OnGround {
		b.leaveGround()
	}
	b.Drift = mgl32.Vec3{}
	forward := Direction(b.cmd.Yaw, 0)
	if b.cmd.Buttons&Jump != 0 && !b.JumpHeld {
		if b.trace(b.Origin, b.Origin.Add(forward.Mul(2*ladderReach))).Hit() {
			forward = forward.Mul(-1)
		}
		b.Velocity = raised(forward.Mul(b.profile.RunSpeed), leapShare*b.profile.JumpSpeed)
		b.OnLadder, b.Shoved, b.result.Jumped = false, leapTicks, true
		b.fall()
		return
	}
	rate := b.climbRate()
	wish := mgl32.Vec3{forward[1], -forward[0], 0}.Mul(b.cmd.Right).Add(forward.Mul(max(rate, 0)))
	b.Velocity = raised(wish.Mul(pressShare), rate).Mul(min(b.pace(), climbShare*b.profile.RunSpeed))
	b.slide(b.Velocity.Mul(dt), true)
}
