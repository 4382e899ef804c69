package entities

import (
	"time"

	"footfall/net/sim"
	"footfall/net/sim/internal/nav"
)

// scout keeps what a bot knows of where it can get to.
type scout struct {
	// reach was asked for at foundAt. asked is the next, which was asked for at askedAt.
	reach, asked     *nav.Reach
	foundAt, askedAt time.Duration
	// barren is set where the reach held nothing that the bot wanted.
	barren bool
}

// forget is for when the bot or the map has changed too much for what it knew.
func (s *scout) forget() { *s = scout{} }

// keepUp renews the reach now and then, and soon while that is small or barren.
func (s *scout) keepUp(e *sim.Entity) {
	const small, surveys = 1000, 200
	age := 6 * time.Second
	if s.reach.Len() < small || s.barren && !s.reach.Whole() {
		age = time.Second / 2
	}
	s.since(e, e.World().Time()-age, surveys, false)
}

// since reports whether the reach is no older than a time, and asks for another if it is.
func (s *scout) since(e *sim.Entity, oldest time.Duration, surveys int, daring bool) bool {
	graph := waysFor(e)
	if s.asked != nil && s.asked.Done(tickOf(e)) {
		s.reach, s.foundAt, s.asked = s.asked, s.askedAt, nil
	}
	if s.reach != nil && s.foundAt >= oldest {
		return true
	}
	if s.asked == nil && settled(e) {
		s.asked, s.askedAt = graph.Explore(e.Origin(), surveys, daring), e.World().Time()
	}
	return false
}

// settled reports whether a character stands or swims.
func settled(e *sim.Entity) bool { return e.Ground() != nil || e.Character().Move.Depth > 1 }
