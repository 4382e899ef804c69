package sim

import (
	"footfall/anim"
	"footfall/net/sim/shared"
)

// Host is what a World needs from whoever runs it. The World calls it only
// from inside its own methods, on the caller's goroutine.
type Host interface {
	// Rig returns the skeleton of a character model. It is never nil.
	Rig(model uint16) *anim.Rig
	// Emit shows or sounds something for whoever is near.
	Emit(shared.Event)
	// Notify sends text to one player, or to all where to is the zero Handle.
	Notify(to shared.Handle, kind shared.Notice, text string)
	// Log tells the host's console of a fault or a trace.
	Log(text string)
	// Rewind fills in what a player saw when they pressed fire for this tick, or cast
	// seen.Spell if that is set. It reports false where it cannot, and the shot then meets the present.
	Rewind(shooter shared.Handle, seen *shared.Moment) bool
}
