// Package move is the one movement function, which the server runs for every
// character and a client runs to predict its own.
package move

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/sim/collide"
)

// Tick is the length of one step of the game.
const Tick = 25 * time.Millisecond

// Command is what a character wants during one tick.
type Command struct {
	// Forward and Right, from -1 to 1, are shares of the pace that Buttons
	// choose. A longer diagonal is cut to length 1.
	Forward, Right float32
	// Yaw and Pitch are the view, in degrees. Positive pitch looks down.
	Yaw, Pitch float32
	Buttons    Buttons
}

// Buttons is a set of held keys.
type Buttons uint16

// The buttons. With neither Walk nor Sprint, the pace is a run.
const (
	Jump Buttons = 1 << iota
	Crouch
	Sprint
	Walk
	Fire
	Use
	Roll
	// Scope looks through the weapon's, if it has one.
	Scope
)

// State is all that the movement function remembers about a character.
type State struct {
	// Origin is between the feet. Velocity is in units a second, relative to
	// whatever the character stands on.
	Origin, Velocity mgl32.Vec3
	Mode             Mode
	// Ground is the slot of what is stood on, or was last when not OnGround.
	Ground   uint16
	OnGround bool
	Crouched bool
	OnLadder bool
	// JumpHeld keeps a held key from jumping again.
	JumpHeld bool
	// Depth is how far the character is in a liquid: 0 not at all, 1 feet,
	// 2 waist (swimming), 3 eyes.
	Depth uint8
	// Shoved counts down the ticks after a blast or a teleport in which the
	// ground has no grip.
	Shoved uint8
	// Slick is set on ground that never has any grip.
	Slick bool
	// Drift is the velocity of the mover that is ridden, or was until the
	// character left the ground. It is nearly always zero.
	Drift mgl32.Vec3
	// Wind is the sum of the winds that will carry it in the next Step, and Blown
	// is that of the last. Neither is a part of Velocity.
	Wind, Blown mgl32.Vec3
	// Roll counts down the ticks of a roll towards RollYaw, and of the rest after it.
	Roll    uint8
	RollYaw float32
	// Lifted counts down the ticks for which it hangs in the air.
	Lifted uint8
}

// Mode is the kind of movement.
type Mode uint8

// The modes.
const (
	Walking Mode = iota
	// Flying ignores gravity, but collides.
	Flying
	Noclip
	// Limp falls and slides to rest, and ignores commands.
	Limp
)

// World is what a character moves through: everything solid but itself.
type World interface {
	Trace(collide.Sweep) collide.Trace
	Contents(point mgl32.Vec3) bsp.Contents
}

// Rules are the laws that one character moves by.
type Rules struct {
	Profile *profile.Profile
	// Gravity scales the profile's. Zero counts as 1.
	Gravity float32
	// Mask is what blocks the character. Zero counts as collide.MaskPlayer.
	// Only those whom bsp.PlayerClip blocks climb ladders, and have the profile's ways in the air.
	Mask bsp.Contents
	// Flight is that of the mount that it rides.
	Flight Flight
}

// Result is what happened during a Step.
type Result struct {
	Jumped, Rolled bool
	// Landed is the speed of the fall that ended, or 0.
	Landed float32
	// Stepped is how far the origin rose at a stroke, or fell if negative, as on
	// a stair. A view hides it by lagging behind.
	Stepped float32
	// Blocked is set where a wall took away some of the movement.
	Blocked bool
	// Stuck is set where the character is inside something and found no way out.
	Stuck bool
	// Liquid is what the feet are in.
	Liquid bsp.Contents

	bumps [4]collide.Trace
	count int
}

// Bumps returns the first contact with each thing that was run into, landed on
// or, unless it is the world, stood on.
func (r *Result) Bumps() []collide.Trace { return r.bumps[:r.count] }

func (r *Result) bump(t collide.Trace) {
	for i := range r.count {
		if r.bumps[i].Slot == t.Slot {
			return
		}
	}
	if r.count < len(r.bumps) {
		r.bumps[r.count] = t
		r.count++
	}
}

// Trajectory is a mover's path, which can be evaluated at any time: from Base,
// at constant rates, for Duration after Start. The zero rates stand still.
type Trajectory struct {
	Base collide.Placement
	// Velocity is in units and Spin in degrees (pitch, yaw, roll) a second.
	Velocity, Spin mgl32.Vec3
	// Start is a time on the world's clock. Both it and Duration are whole
	// ticks, and a Duration of 0 never ends.
	Start, Duration time.Duration
}
