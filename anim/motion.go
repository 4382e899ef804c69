package anim

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Mode chooses between blending gaits and playing one clip at a time.
type Mode uint8

// The modes. ModeAuto blends where the model has the clips for it.
const (
	ModeAuto Mode = iota
	ModeBlend
	ModeSingle
)

// Ground finds the floor under a foot.
type Ground interface {
	// Height returns the floor's height above the character's origin at a
	// horizontal offset from it, and false where none is within a step.
	Height(offset mgl32.Vec2) (float32, bool)
}

// Motion is what a character did since its Animator's last step.
type Motion struct {
	// Moved is the horizontal change of position, along the world's axes,
	// relative to the ground stood on.
	Moved mgl32.Vec2
	// Rose is the change of height, likewise. It keeps a planted foot on its
	// stair while the origin steps.
	Rose float32
	// Elapsed is how long that took. It may be uneven, or zero.
	Elapsed    time.Duration
	Yaw, Pitch float32

	InAir, Crouched, Armed, Dead bool

	// Seat is how it sits on a mount, if it is on one, and Roll how far it has tumbled.
	Seat SeatStyle
	Roll Roll
	// Holding keeps up a gesture that is complete.
	Holding bool

	Mode Mode
	// Ground may be nil, for a level floor.
	Ground Ground
}
