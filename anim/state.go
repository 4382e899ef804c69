// Package anim turns a character's movement into a pose, and a pose into
// what a shot meets. It knows neither network nor screen.
//
// An Animator watches a character move and keeps a State. Rig.Pose is a pure
// function of that State, so whoever holds the same State, to draw it or to
// test a shot against it, gets the same body.
//
// Lengths are in metres, with Z up and the origin between the feet. Angles are
// in degrees: yaw 0 faces +X and 90 faces +Y, and positive pitch looks down.
package anim

import "footfall/anim/internal/humanoid"

// State is everything that shapes a body. The zero State stands idle.
type State struct {
	// Yaw and Pitch are where the character aims.
	Yaw, Pitch float32
	// LegYaw is where the hips face. The spine twists from there to Yaw.
	LegYaw float32

	// Speed is the smoothed ground speed in metres a second. It sets the blend.
	Speed float32
	// Phase is the place in the gait cycle, from 0 up to 1. It advances by the
	// distance covered, and runs down when the character goes backwards.
	Phase float32
	// Curve is the degrees by which LegYaw grows for each metre walked forwards,
	// up to 32 either way. It keeps a planted foot still on a bend.
	Curve float32
	// Back is how much of a model's backward clips shows, from 0 to 1. It stays 0
	// for a model that has only forward ones, and while Single is set.
	Back float32
	// IdlePhase is the place in the idle and fall loops, from 0 up to 1.
	IdlePhase float32

	// Crouch, Air, Land and Turn weigh, from 0 to 1, crouching, falling, the
	// dip after a landing, and stepping round on the spot.
	Crouch, Air, Land, Turn float32
	// Feet is the height of the ground under each foot, left then right,
	// relative to the origin.
	Feet [2]float32
	// Slope is how much that ground rises in a metre along LegYaw, from -1 to 1.
	// It is 0 on stairs, whose treads are level.
	Slope float32
	// Held is how far each foot is ahead of, and to the left of, its place in the
	// gait, because it has kept its place on the floor through a start, a stop or
	// a swerve. Pivot is the degrees by which it is turned about its toe, because it
	// has kept its heading too. Lift is how high it is raised to step back into line.
	Held        [2][2]float32
	Pivot, Lift [2]float32

	// Single plays one clip at a time instead of blending by Speed: Clip, with
	// Fade (1 down to 0) of PreviousClip still in it.
	Single             bool
	Clip, PreviousClip Role
	Fade               float32

	Moves

	// Stance is how much the arms hold a weapon ready, from 0 to 1.
	Stance float32
	// Action plays over the gait. ActionPhase runs from 0 to 1 through it.
	// ActionFade (1 down to 0) of PreviousAction, held at PreviousPhase, is
	// still in it.
	Action, PreviousAction     Role
	ActionPhase, PreviousPhase float32
	ActionFade                 float32

	// Flinch runs from 1 down to 0 after a hit on Wound, over whatever else the body
	// does. Push is the way that the hit travelled, in degrees from LegYaw.
	Flinch float32
	Wound  Part
	Push   float32
	// Death is the clip that plays for RoleDeath. Any role that is no death stands for that one.
	Death Role
	// Bank is the degrees by which a flyer, a quadruped or a corpse is rolled to lift
	// its left side. A flyer or a corpse is also pitched by Slope.
	Bank float32
	// Shed takes off whatever hangs from the joints named shed1 up to this number.
	Shed uint8
	// Fore is a quadruped's front feet. Feet, Held and Pivot are then its hind ones.
	Fore Forefeet
}

// Forefeet has what State's fields of the same names have, for a second pair of feet.
type Forefeet struct {
	Feet, Pivot [2]float32
	Held        [2][2]float32
}

// Role is the use to which a clip is put.
type Role uint8

// The roles. Those before RoleWalkBack travel by number, so a new one that a State can
// name goes next after them. The rest never travel, and each walk is followed by its run.
const (
	RoleNone Role = iota
	RoleIdle
	RoleWalk
	RoleRun
	RoleSprint
	RoleFall
	RoleJump
	RoleLand
	RoleCrouchIdle
	RoleCrouchWalk
	RoleAim
	RoleFire
	RolePain
	RoleDeath
	RoleWindUpFire
	RoleWindUpBlow
	RoleWindUpLeap
	RoleBlow
	RoleLeap
	RoleDeathForward
	RoleDeathLeft
	RoleDeathRight
	RoleDeathHead

	RoleWalkBack
	RoleRunBack
	RoleWalkLeft
	RoleRunLeft
	RoleWalkRight
	RoleRunRight
	roleCount
)

// The speeds, in metres a second, at which each gait has the blend to itself.
const (
	WalkSpeed   = 1.5
	RunSpeed    = 4.75
	SprintSpeed = 7
)

// Height is how tall a character is made, in metres, unless its Settings say otherwise.
const Height = humanoid.Height

// Part is the part of a body that a joint belongs to.
type Part uint8

// The body parts.
const (
	PartNone Part = iota
	PartHead
	PartChest
	PartBelly
	PartLeftArm
	PartRightArm
	PartLeftLeg
	PartRightLeg
)
