package shared

import (
	"cmp"
	"slices"
)

// Score is one player's line of the scoreboard.
type Score struct {
	Slot   uint16   `json:"slot"`
	Name   string   `json:"name"`
	Colour [3]uint8 `json:"colour"`
	// Frags counts players killed, less deaths by one's own doing; in co-op it counts monsters.
	Frags  int `json:"frags"`
	Deaths int `json:"deaths"`
	// Ping is the round trip in milliseconds.
	Ping int  `json:"ping"`
	Bot  bool `json:"bot,omitempty"`
	// Client is the number by which status and kick know the player, or 0 for a bot.
	Client int `json:"client,omitempty"`
	// Team is Red or Blue in a team mode, and otherwise 0.
	Team uint8 `json:"team,omitempty"`
	// Ready is set in the warm-up.
	Ready     bool `json:"ready,omitempty"`
	Spectator bool `json:"spectator,omitempty"`
}

// SortScores puts a scoreboard in order, best first.
func SortScores(scores []Score) {
	slices.SortFunc(scores, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Frags, a.Frags), cmp.Compare(a.Deaths, b.Deaths), cmp.Compare(a.Slot, b.Slot))
	})
}
