package wire

import (
	"slices"
	"time"

	"footfall/net/sim/shared"
)

// Scores is the scoreboard, best first.
type Scores struct {
	Match
	Players []shared.Score `json:"players"`
}

// Match is what is being played for.
type Match struct {
	Deathmatch bool `json:"deathmatch,omitempty"`
	// FragLimit and TimeLimit end a deathmatch, unless they are 0. The time is on
	// the world's clock.
	FragLimit int           `json:"frag_limit,omitempty"`
	TimeLimit time.Duration `json:"time_limit,omitempty"`
	// Result says how it ended, while the next map is awaited.
	Result string `json:"result,omitempty"`
}

// Rescore is a change to the scoreboard. A whole one can fill a poor link's
// congestion window, and hold its snapshots back for a round trip.
type Rescore struct {
	Match
	// Changed has the lines that are new or different, and Gone the slots of those who left.
	Changed []shared.Score `json:"changed,omitempty"`
	Gone    []uint16       `json:"gone,omitempty"`
}

// With returns the scoreboard after a change, in new memory.
func (s Scores) With(r Rescore) Scores {
	next := Scores{Match: r.Match, Players: slices.Clone(s.Players)}
	next.Players = slices.DeleteFunc(next.Players, func(p shared.Score) bool { return slices.Contains(r.Gone, p.Slot) })
	for _, p := range r.Changed {
		if i := next.Find(p.Slot); i >= 0 {
			next.Players[i] = p
		} else {
			next.Players = append(next.Players, p)
		}
	}
	shared.SortScores(next.Players)
	return next
}

// Find returns the index of a slot's line, or -1.
func (s Scores) Find(slot uint16) int {
	return slices.IndexFunc(s.Players, func(p shared.Score) bool { return p.Slot == slot })
}

// Bots returns how many of the players are bots.
func (s Scores) Bots() (count int) {
	for _, player := range s.Players {
		if player.Bot {
			count++
		}
	}
	return count
}
