package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/move"
)

const (
	// A bot has got somewhere once it is stallRadius units from where it last did.
	stallRadius = 128
	// stallLimit is the longest spell without that or a fight that is not being stuck.
	stallLimit = 5 * time.Second
)

// Stalls totals the time of a world's bots. It looks only at where they are and
// whom they hurt, and not at what they intend.
type Stalls struct {
	// Stuck is the part of Alive that was spent in spells of over five seconds
	// without getting anywhere, hurting another character or being hurt by one.
	Alive, Stuck time.Duration
	spells       map[*sim.Entity]spell
}

// spell is a time spent about one place.
type spell struct {
	from   mgl32.Vec3
	length time.Duration
}

// extend adds a tick, to a new spell if e has got somewhere.
func (s *spell) extend(e *sim.Entity) {
	if s.length == 0 || e.Origin().Sub(s.from).Len() > stallRadius {
		*s = spell{from: e.Origin()}
	}
	s.length += move.Tick
}

// WatchStalls returns totals that grow as the world is stepped.
func WatchStalls(w *sim.World) *Stalls {
	s := &Stalls{spells: map[*sim.Entity]spell{}}
	w.Observe(sim.Observer{
		Tick: func() {
			for _, e := range w.Players() {
				s.follow(e)
			}
		},
		Damage: func(victim *sim.Entity, d sim.Damage) {
			if victim != d.Attacker && victim.IsCharacter() && d.Attacker.IsCharacter() {
				delete(s.spells, victim)
				delete(s.spells, d.Attacker)
			}
		},
	})
	return s
}

func (s *Stalls) follow(e *sim.Entity) {
	if !e.IsBot() || !livingPlayer(e) {
		delete(s.spells, e)
		return
	}
	now := s.spells[e]
	now.extend(e)
	s.Alive += move.Tick
	switch {
	case now.length > stallLimit+move.Tick:
		s.Stuck += move.Tick
	case now.length > stallLimit:
		s.Stuck += now.length
	}
	s.spells[e] = now
}
