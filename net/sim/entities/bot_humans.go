package entities

import (
	"slices"

	"footfall/net/sim"
)

// humans is what bots know of people who have no body in the world.
type humans struct {
	expected bool `save:"-"`
}

// ExpectHumans says whether anybody is still loading the map, so that bots do not
// finish a level before those people have entered it.
func ExpectHumans(w *sim.World, expected bool) { sim.Shared[humans](w).expected = expected }

// botsAlone reports whether no human plays, living or dead, and none is expected.
func botsAlone(w *sim.World) bool {
	return !sim.Shared[humans](w).expected &&
		!slices.ContainsFunc(w.Players(), func(p *sim.Entity) bool { return !p.IsBot() && !p.Bodiless() })
}

// leaderOf returns the nearest living human in co-op.
func leaderOf(e *sim.Entity) (leader *sim.Entity) {
	if rulesOf(e).Deathmatch {
		return nil
	}
	for _, p := range e.World().Players() {
		if !p.IsBot() && livingPlayer(p) && (leader == nil || distance(e, p) < distance(e, leader)) {
			leader = p
		}
	}
	return leader
}
