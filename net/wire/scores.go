package wire

import (
	"cmp"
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
	// Teams is set in both team modes, and Flags in capture the flag.
	Teams        bool `json:"teams,omitempty"`
	Flags        bool `json:"flags,omitempty"`
	FriendlyFire bool `json:"friendly_fire,omitempty"`
	// OwnMode names the mode, where it is a game's own that is built on those.
	OwnMode string `json:"own_mode,omitempty"`
	// FragLimit, which with Flags counts captures, and TimeLimit end a deathmatch, unless they are 0.
	FragLimit int           `json:"frag_limit,omitempty"`
	TimeLimit time.Duration `json:"time_limit,omitempty"`
	// Result says how it ended, while the next map is awaited.
	Result string `json:"result,omitempty"`

	Phase shared.Phase `json:"phase,omitempty"`
	// Began is when play did, and Until, if not 0, when the Phase ends. Both are on the world's clock.
	Began time.Duration `json:"began,omitempty"`
	Until time.Duration `json:"until,omitempty"`
	// TeamScores and FlagStatus are Red's and then Blue's.
	TeamScores [2]int               `json:"team_scores,omitzero"`
	FlagStatus [2]shared.FlagStatus `json:"flag_status,omitzero"`
	Vote       Vote                 `json:"vote,omitzero"`

	// Objective is the present goal in co-op.
	Objective string  `json:"objective,omitempty"`
	Debrief   Debrief `json:"debrief,omitzero"`
}

// Debrief is shown between two co-op maps, and is zero at other times.
type Debrief struct {
	// Title is that of the map which is over.
	Title string `json:"title"`
	// Episode includes Map.
	Map     shared.Tally `json:"map"`
	Episode shared.Tally `json:"episode"`
	// Ending closes the story, after its last map.
	Ending string `json:"ending,omitempty"`
}

// Mode returns what is being played.
func (m Match) Mode() shared.Mode { return shared.ModeOf(m.Deathmatch, m.Teams, m.Flags) }

// ModeName returns what the console calls it.
func (m Match) ModeName() string { return cmp.Or(m.OwnMode, shared.ModeNames()[m.Mode()]) }

// MaxChoices is the most that a Vote offers.
const MaxChoices = 4

// Vote is a question to the players, or zero while there is none.
type Vote struct {
	Question string `json:"question"`
	// Choices that are not offered have no Text.
	Choices [MaxChoices]Choice `json:"choices"`
	// Until is on the world's clock.
	Until time.Duration `json:"until"`
}

// Choice is an answer to a Vote, and how many have given it.
type Choice struct {
	Text  string `json:"text,omitempty"`
	Votes int    `json:"votes,omitempty"`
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

// Line returns a slot's line, which is zero if it has none.
func (s Scores) Line(slot uint16) shared.Score {
	if i := s.Find(slot); i >= 0 {
		return s.Players[i]
	}
	return shared.Score{}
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
