package input

import (
	"slices"

	"footfall/net/console"
)

// Action is something that goes on for as long as a key is held.
type Action uint8

// The actions.
const (
	Forward Action = iota
	Back
	MoveLeft
	MoveRight
	TurnLeft
	TurnRight
	LookUp
	LookDown
	Jump
	Crouch
	Sprint
	Walk
	Attack
	Use
	ShowScores
	Roll
	Melee
	Scope
	actionCount
)

// Actions knows which actions are going on.
type Actions struct {
	// Toggles marks the actions that one press starts and the next stops.
	Toggles [actionCount]bool
	// latched is whether each of those is going on. Starting one stops the others.
	latched [actionCount]bool
	// holders lists the queues that began each action, so that it lasts until
	// the last of two keys is released.
	holders [actionCount][]int
	// begun keeps an action that began and ended within one frame.
	begun [actionCount]bool
}

// NewActions adds a + and a - command for each action to a console.
func NewActions(c *console.Console) *Actions {
	a := &Actions{}
	for action, about := range [actionCount]struct{ name, help string }{
		{"forward", "moving forward"}, {"back", "moving back"},
		{"moveleft", "moving left"}, {"moveright", "moving right"},
		{"left", "turning left"}, {"right", "turning right"},
		{"lookup", "looking up"}, {"lookdown", "looking down"},
		{"jump", "jumping, or swimming up"}, {"crouch", "crouching"},
		{"sprint", "sprinting"}, {"walk", "walking"},
		{"attack", "firing"}, {"use", "using what you face"}, {"showscores", "showing the scores"},
		{"roll", "rolling out of the way"}, {"melee", "striking blows, whatever weapon you hold"}, {"scope", "looking through your weapon's scope"},
	} {
		c.Add(
			console.Command{Name: "+" + about.name, Help: "Start " + about.help + ".",
				Run: func(call *console.Call) error { a.begin(Action(action), call.Caller); return nil }},
			console.Command{Name: "-" + about.name, Help: "Stop " + about.help + ".",
				Run: func(call *console.Call) error { a.end(Action(action), call.Caller); return nil }},
		)
	}
	return a
}

func (a *Actions) begin(action Action, caller int) {
	if a.Toggles[action] && len(a.holders[action]) == 0 {
		on := !a.latched[action]
		a.Unlatch()
		a.latched[action] = on
	}
	a.begun[action] = true
	if !slices.Contains(a.holders[action], caller) {
		a.holders[action] = append(a.holders[action], caller)
	}
}

// end lets go of a key's hold. From anyone who had no hold, it ends them all.
func (a *Actions) end(action Action, caller int) {
	if i := slices.Index(a.holders[action], caller); i >= 0 {
		a.holders[action] = slices.Delete(a.holders[action], i, i+1)
	} else {
		a.holders[action] = a.holders[action][:0]
	}
}

// On reports whether an action went on at any moment since Settle.
func (a *Actions) On(action Action) bool {
	if a.Toggles[action] {
		return a.latched[action]
	}
	return a.begun[action] || len(a.holders[action]) > 0
}

// Unlatch stops the actions that were toggled on.
func (a *Actions) Unlatch() { clear(a.latched[:]) }

// Axis is 1 for one action, -1 for its opposite, and 0 for both or neither.
func (a *Actions) Axis(positive, negative Action) float32 {
	var axis float32
	if a.On(positive) {
		axis++
	}
	if a.On(negative) {
		axis--
	}
	return axis
}

// Settle ends a frame.
func (a *Actions) Settle() { clear(a.begun[:]) }
