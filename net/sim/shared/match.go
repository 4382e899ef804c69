package shared

import (
	"slices"

	"footfall/assets/defs"
)

// Mode is what is being played.
type Mode uint8

// The modes.
const (
	Coop Mode = iota
	Deathmatch
	TeamDeathmatch
	CaptureTheFlag
)

// ModeNames returns what the console calls each Mode.
func ModeNames() []string { return defs.BuiltInModes() }

// ModeTitle returns what players call a mode: one of ModeNames, or a game's own.
func ModeTitle(name string) string {
	if i := slices.Index(ModeNames(), name); i >= 0 {
		return [...]string{"Co-op", "Deathmatch", "Team deathmatch", "Capture the flag"}[i]
	}
	return defs.ModeTitle(name)
}

// ModeOf returns the Mode that has some features. Each needs those before it.
func ModeOf(deathmatch, teams, flags bool) Mode {
	switch {
	case !deathmatch:
		return Coop
	case !teams:
		return Deathmatch
	case !flags:
		return TeamDeathmatch
	}
	return CaptureTheFlag
}

// The teams of a team mode, as State.Team has them. Lists by team start with Red.
const (
	Red uint8 = 1 + iota
	Blue
)

// Rival returns Blue for Red, and Red for Blue.
func Rival(team uint8) uint8 { return Red + Blue - team }

// TeamName returns "Red" or "Blue", or "" for any other team.
func TeamName(team uint8) string {
	switch team {
	case Red:
		return "Red"
	case Blue:
		return "Blue"
	}
	return ""
}

// TeamColour returns the colour of Red or Blue. It is light enough to multiply a whole character by.
func TeamColour(team uint8) [3]uint8 {
	if team == Red {
		return [3]uint8{255, 72, 60}
	}
	return [3]uint8{70, 135, 255}
}

// Phase is how far a match has got. One that has ended also has a result.
type Phase uint8

// The phases.
const (
	// Playing is the only phase of a game without a warm-up.
	Playing Phase = iota
	WarmUp
	Countdown
	// Overtime lasts until somebody leads.
	Overtime
)

// FlagStatus is where a team's flag is. The zero value is at its base.
type FlagStatus struct {
	// Carrier is the slot of the player who has it, or 0.
	Carrier uint16 `json:"carrier,omitempty"`
	Dropped bool   `json:"dropped,omitempty"`
}
