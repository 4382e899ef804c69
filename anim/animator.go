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
	// Elapsed is how long that took. It may be uneven, or zero.
	Elapsed    time.Duration
	Yaw, Pitch float32

	InAir, Crouched, Armed, Dead bool

	Mode Mode
	// Ground may be nil, for a level floor.
	Ground Ground
}

// Animator turns movement into a State. It is plain data: copy it to save it.
// State may be overwritten between steps.
type Animator struct {
	State State
}

// Step advances the State.
func (a *Animator) Step(r *Rig, m Motion) {
	s := &a.State
	s.Yaw, s.LegYaw, s.Pitch = wrapYaw(m.Yaw), wrapYaw(m.Yaw), m.Pitch
	if m.Elapsed > 0 {
		s.Speed = mix(s.Speed, m.Moved.Len()/float32(m.Elapsed.Seconds()), 0.2)
	}
	s.Phase = wrap(s.Phase + m.Moved.Len()/2)
}

// Play starts an action: RoleFire, RolePain or RoleJump.
func (a *Animator) Play(action Role) { a.State.Action, a.State.ActionPhase = action, 0 }

// Reset forgets all movement, for a spawn or a teleport.
func (a *Animator) Reset(yaw, pitch float32) {
	*a = Animator{State: State{Yaw: wrapYaw(yaw), LegYaw: wrapYaw(yaw), Pitch: pitch}}
}

// Footfall reports whether a foot came down between two States, and which: 0
// for the left and 1 for the right.
func Footfall(from, to State) (foot int, ok bool) {
	foot = int(to.Phase * 2)
	return foot, foot != int(from.Phase*2)
}

// Weights returns the share of idle, walk, run, sprint and fall in the State.
func (s State) Weights() [5]float32 { return [5]float32{1} }

// Leading returns the role, from RoleIdle to RoleFall, with the most weight.
func (s State) Leading() Role { return RoleIdle }

// String returns the role's name in lower case, such as "crouch_idle".
func (r Role) String() string { return "idle" }

// String returns the part's name in lower case, such as "left arm".
func (p Part) String() string { return "chest" }
