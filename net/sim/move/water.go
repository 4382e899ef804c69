package move

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
)

const (
	waistDeep = 2
	// swimShare is the share of the pace that is left in a liquid.
	swimShare = 0.7
	// sinkShare is the share of a run at which an idle swimmer sinks.
	sinkShare = 0.2
	// fastestRise, in units a second, keeps one who holds Jump from leaping out of the water.
	fastestRise = 160
	// dragTime is gripTime for a liquid.
	dragTime = 0.25
)

// soak measures how deep the character is in a liquid.
func (b *body) soak() {
	b.Depth = 0
	for _, height := range [...]float32{1, b.box.Max[2] / 2, max(EyeHeight(b.profile, b.Crouched), b.box.Max[2]/2)} {
		liquid := b.world.Contents(raised(b.Origin, height)) & bsp.Liquid
		if liquid == 0 {
			return
		}
		b.result.Liquid |= liquid
		b.Depth++
	}
}

// swims reports whether the character is afloat, rather than wading along the
// bottom or being thrown clear.
func (b *body) swims() bool {
	if b.Depth < waistDeep || b.Shoved > 0 && b.Velocity[2] > 0 {
		return false
	}
	const upward = 0.25
	return !b.OnGround || b.wishFreely()[2] > upward*b.pace()
}

// swim is a tick afloat.
func (b *body) swim() {
	if b.OnGround {
		b.leaveGround()
	}
	wish := b.wishFreely()
	if wish == (mgl32.Vec3{}) {
		wish[2] = -sinkShare * b.profile.RunSpeed
	}
	if b.cmd.Buttons&Jump != 0 {
		wish[2] = min(wish[2], fastestRise)
	}
	b.Drift = mgl32.Vec3{}
	b.grip(wish, dragTime)
	b.slide(b.Velocity.Add(b.Blown).Mul(dt), true)
	b.result.Landed = 0
	if b.result.Blocked && b.cmd.Forward > 0 && b.Depth == waistDeep {
		b.vault()
	}
}

// vault throws a swimmer at the surface high enough to get onto the bank ahead,
// if that is within reach.
func (b *body) vault() {
	const ahead, clearance = 4, 8
	top := b.trace(b.Origin, raised(b.Origin, b.profile.Height+collide.Skin)).End
	over := b.trace(top, top.Add(Direction(b.cmd.Yaw, 0).Mul(ahead)))
	bank := b.trace(over.End, raised(over.End, b.Origin[2]-top[2]))
	if over.Hit() || !walkable(&bank) || b.gravity <= 0 {
		return
	}
	b.Velocity[2] = sqrt(2 * b.gravity * (bank.End[2] - b.Origin[2] + clearance))
	b.Shoved = uint8(min(b.Velocity[2]/b.gravity/dt, 40))
	b.OnGround, b.result.Jumped = false, true
}
