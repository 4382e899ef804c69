package game

import (
	"fmt"
	"strings"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// Episode is what a run of co-op maps keeps from one to the next.
type Episode struct {
	// First is the map that it began with, as the host loads it.
	First string
	// Tally sums the maps that have been finished.
	Tally shared.Tally
	// Arms are those of whoever reached the last exit. Whoever brings none of their own starts with a copy.
	Arms shared.NamedArms
}

// Objective returns the players' present goal, or "". A deathmatch has none.
func (g *Game) Objective() string {
	if g.rules.Deathmatch {
		return ""
	}
	return g.objective
}

// SetObjective changes the players' goal. It may be called while the map's entities are spawning.
func (g *Game) SetObjective(goal string) {
	goal = fmt.Sprintf("%.*s", shared.MaxObjective, strings.Join(strings.Fields(goal), " "))
	changed := goal != g.objective
	g.objective = goal
	if changed && g.World != nil && g.Objective() != "" {
		g.chime(builtin.SoundMessage)
	}
}

// Tally returns how the map has gone so far, but for its secrets, which its entities count.
func (g *Game) Tally() shared.Tally {
	t := shared.Tally{Maps: 1, Time: g.Time(), Kills: g.kills, Monsters: g.kills}
	for e := range g.All() {
		if tallied(e) && !e.Dead() {
			t.Monsters++
		}
	}
	for _, p := range g.players {
		t.Deaths += p.deaths
	}
	return t
}

// tallied is true of a monster, even one that has yet to appear, unless another summoned it.
func tallied(e *sim.Entity) bool {
	return strings.HasPrefix(e.Class(), "monster_") && e.Dict().Get("summoned") == ""
}
