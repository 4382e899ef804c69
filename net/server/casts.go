package server

import (
	"slices"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// mostCasts is more than can be cast within the longest rewind. Any more stay with their client.
const mostCasts = 16

// castQueue holds a client's spells until each is cast or given up. As with shots, the
// client says when it cast and what it saw, and the server whether it could have.
type castQueue struct {
	waiting []claim
	// received is the number of the last to enter.
	received uint32
}

func (q *castQueue) receive(v *view, in *wire.Inputs, now wire.Tick, arrived time.Duration) {
	for _, cast := range in.Casts {
		if cast.Number > q.received && len(q.waiting) < mostCasts && cast.Tick < now+inputsAhead {
			q.waiting, q.received = append(q.waiting, claim{cast, arrived, v.inputWith(in, cast.Tick)}), cast.Number
		}
	}
}

// askForCast has an input ask for the first spell that is due and ready, which may be
// one whose own input was lost. It gives up on those that are too old.
func (s *Server) askForCast(c *client, body *sim.Entity, in *shared.Input) {
	q, spells := &c.view.casts, &body.Arms().Spells
	q.waiting = slices.DeleteFunc(q.waiting, func(cast claim) bool {
		if body.Dead() || s.level.paused || s.level.debrief != nil {
			return true
		}
		late := cast.Tick < s.oldestClaim()
		if late && spells.Ready(cast.Spell) {
			s.report(c, "spell", tooLate)
		}
		return late
	})
	if i := slices.IndexFunc(q.waiting, func(cast claim) bool { return cast.Tick <= s.tick && spells.Ready(cast.Spell) }); i >= 0 {
		in.Spell = q.waiting[i].Spell
	}
}

// rewindCast is Rewind for a spell. A client that did not tell of it is judged by the present.
func (l *level) rewindCast(c *client, seen *shared.Moment) bool {
	q, now := &c.view.casts, l.server.tick
	i := slices.IndexFunc(q.waiting, func(cast claim) bool { return cast.Spell == seen.Spell && cast.Tick <= now })
	if i < 0 {
		return false
	}
	cast := q.waiting[i]
	q.waiting = slices.Delete(q.waiting, i, i+1)
	counted := min(max(cast.Tick, wire.TickAt(cast.arrived)-c.view.shots.outage.ticks(now)), now)
	l.server.report(c, "spell", l.believe(c, &cast, now-counted, seen))
	return true
}
