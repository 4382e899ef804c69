package server

import (
	"slices"
	"time"

	"footfall/net/sim"
	"footfall/net/wire"
)

const (
	// A guest's score and team are kept for rejoinTime, for the last maxDeparted who left the map.
	rejoinTime  = 5 * time.Minute
	maxDeparted = 256
	// deadAir is the silence after which a connection gives way to a new one with its ticket.
	deadAir = 2 * time.Second
)

// departure is what is kept of a guest who has left.
type departure struct {
	ticket string
	at     time.Time
	// began is the Began of the match that the score belongs to.
	began         time.Duration
	frags, deaths int
	team          uint8
}

// noteDeparture keeps the score and team of a client who is about to lose their body.
func (s *Server) noteDeparture(c *client) {
	l, body := s.level, s.bodyOf(c)
	if c.ticket == "" || body == nil {
		return
	}
	d := departure{ticket: c.ticket, at: s.now, began: l.game.Match().Began, team: body.Team()}
	d.frags, d.deaths = l.game.Score(body)
	l.departed = slices.DeleteFunc(l.departed, func(old departure) bool { return old.ticket == d.ticket })
	l.departed = append(l.departed[max(len(l.departed)+1-maxDeparted, 0):], d)
}

// takeTicket notes a new client's ticket. One whose link broke may be back before the
// server has noticed, and would then find their name and their place taken.
func (s *Server) takeTicket(c *client, ticket string) {
	c.ticket = ticket
	if len(ticket) > wire.MaxTicket {
		c.ticket = ""
	}
	for _, old := range s.clients {
		if old != c && c.ticket != "" && old.ticket == c.ticket && old.view != nil && s.now.Sub(old.heardAt) > deadAir {
			const reason = "you joined again"
			old.conn.Close(reason)
			s.drop(old, reason)
		}
	}
}

// recall gives a new body the score that its client had, and the client its team. It hears of the body before any script does.
func (l *level) recall(body *sim.Entity) {
	s, c := l.server, l.entering
	if c == nil || body.IsBot() {
		return
	}
	i := slices.IndexFunc(l.departed, func(d departure) bool { return d.ticket == c.ticket && s.now.Sub(d.at) <= rejoinTime })
	if i >= 0 {
		d := l.departed[i]
		l.departed, c.team = slices.Delete(l.departed, i, i+1), d.team
		if d.began == l.game.Match().Began {
			l.game.SetScore(body, d.frags, d.deaths)
		}
	}
}

// seat puts a new body in its client's team, or takes it from a spectator.
func (s *Server) seat(c *client, body *sim.Entity) {
	l := s.level
	if c.watching {
		l.game.Spectate(body)
	} else if c.team != 0 && l.game.Rules().Teams {
		l.game.SetTeam(body, c.team)
	}
}
