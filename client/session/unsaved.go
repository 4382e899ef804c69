package session

import (
	"time"

	"footfall/net/sim/shared"
)

// worthSaving is how long a player must have been on the move for that alone to count as progress.
const worthSaving = time.Minute

// unsaved is what the player has done since the level began, was loaded or was last saved.
type unsaved struct {
	// achieved is set by a hit or a pick-up.
	achieved bool
	moved    time.Duration
}

func (u *unsaved) note(elapsed time.Duration, controls Controls, events []shared.Event) {
	if controls.Forward != 0 || controls.Right != 0 {
		u.moved += elapsed
	}
	for i := range events {
		u.achieved = u.achieved || events[i].Kind == shared.EventHit || events[i].Kind == shared.EventPickUp
	}
}

// Unsaved reports whether the player's own co-op game has got further than its last save.
func (s *Session) Unsaved() bool {
	if !s.playing() || !s.IsHost() || s.scores.Deathmatch || s.scores.Result != "" {
		return false
	}
	return s.level.unsaved.achieved || s.level.unsaved.moved > worthSaving
}
