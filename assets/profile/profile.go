// Package profile holds what differs between the games whose maps Footfall
// plays: scale, the player's body and pace, and the meaning of entity text.
package profile

import "strings"

// Profile is one game's rules. Lengths are in map units and times in seconds.
// A character's origin is between its feet, so heights count from the floor.
type Profile struct {
	// Name is the value of the worldspawn key that selects this profile.
	Name          string
	UnitsPerMetre float32

	// HalfWidth, Height and CrouchHeight size the movement box. Where the
	// format has no crouch hull, the two heights are equal.
	HalfWidth, Height, CrouchHeight float32
	EyeHeight, CrouchEyeHeight      float32
	// CrouchLift is how far crouching in mid-air draws the feet up.
	CrouchLift float32
	// SpawnHeight is how far a spawn point's origin is above the feet.
	SpawnHeight float32
	StepHeight  float32

	WalkSpeed, RunSpeed, SprintSpeed float32
	JumpSpeed, Gravity               float32
	// ExitSpeed is the speed at which a player leaves a teleporter.
	ExitSpeed float32
	// TopSpeed bounds every character's velocity.
	TopSpeed float32
	// WorstFall is the most health that one landing costs.
	WorstFall int

	// In the air a player gains AirAcceleration times the pace each second, until
	// their speed along the way that they ask for is AirSpeed. Speed across that
	// way is not limited, which is what makes strafe-jumping work.
	AirAcceleration, AirSpeed float32
	AirSteps                  AirSteps
}

// AirSteps says when a player who is off the ground takes a whole step up.
type AirSteps uint8

// The kinds of AirSteps.
const (
	AirStepsNever AirSteps = iota
	// AirStepsFalling includes a rising player who has floor within a step below.
	AirStepsFalling
	AirStepsAlways
)

// Key is the worldspawn key that overrides the profile a format implies.
const Key = "_profile"

// The names of the profiles.
const (
	Footfall  = "footfall"
	Quake     = "quake"
	GoldSrc   = "goldsrc"
	Quake2    = "quake2"
	Quake3    = "quake3"
	Nightfire = "nightfire"
)

// Named returns the profile with the given name, and whether there is one.
func Named(name string) (Profile, bool) {
	p := Profile{
		Name: name, UnitsPerMetre: 32,
		HalfWidth: 16, Height: 56, CrouchHeight: 56,
		EyeHeight: 46, CrouchEyeHeight: 30, SpawnHeight: 24, StepHeight: 18,
		WalkSpeed: 48, RunSpeed: 320, SprintSpeed: 320,
		JumpSpeed: 270, Gravity: 800, TopSpeed: 4000, WorstFall: 25,
		AirAcceleration: 10, AirSpeed: 30,
	}
	switch name {
	case Footfall:
		p.CrouchHeight, p.EyeHeight, p.CrouchEyeHeight = 40, 52, 34
		p.RunSpeed, p.SprintSpeed = 152, 224
		p.JumpSpeed, p.Gravity = 220, 600
		p.ExitSpeed, p.AirAcceleration, p.AirSpeed = 0.9*p.SprintSpeed, 0, 0
	case Quake:
		p.ExitSpeed, p.WorstFall = 300, 5
	case Quake2:
		p.CrouchHeight, p.CrouchEyeHeight, p.RunSpeed, p.SprintSpeed = 28, 22, 300, 300
		p.AirAcceleration, p.AirSpeed, p.AirSteps = 1, p.RunSpeed, AirStepsAlways
	case Quake3:
		p.CrouchHeight, p.EyeHeight, p.CrouchEyeHeight = 40, 50, 36
		p.HalfWidth, p.ExitSpeed, p.WorstFall = 15, 400, 10
		p.TopSpeed = 16000 // It had no limit, and some of its pads throw at over 10,000.
		p.AirAcceleration, p.AirSpeed, p.AirSteps = 1, p.RunSpeed, AirStepsFalling
	case GoldSrc, Nightfire:
		p.UnitsPerMetre, p.WalkSpeed = 40, 60
		p.Height, p.CrouchHeight, p.SpawnHeight = 72, 36, 36
		p.EyeHeight, p.CrouchEyeHeight, p.JumpSpeed = 64, 30, 268
		p.CrouchLift = 18
	default:
		return Profile{}, false
	}
	return p, true
}

// GravityOn returns the gravity of a map that sets none. Quake knows one map by its name.
func (p Profile) GravityOn(mapName string) float32 {
	if p.Name == Quake && strings.EqualFold(mapName, "e1m8") {
		return 100
	}
	return p.Gravity
}
