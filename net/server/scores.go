package server

import (
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// scoreTicks is how often the scoreboard is looked at.
const scoreTicks = 20

// updateScores sends the lines of the scoreboard that have changed.
func (s *Server) updateScores() {
	l, now := s.level, wire.Scores{Match: s.match()}
	if now.Match == l.scores.Match && s.tick%scoreTicks != 0 && !l.scoresDue {
		return
	}
	l.scoresDue = false
	now.Players = l.game.Scores()
	for i := range now.Players {
		score := &now.Players[i]
		if c := l.clientOf(l.world.InSlot(int(score.Slot)).Handle()); c != nil {
			score.Ping, score.Client = int(c.conn.Stats().RTT.Milliseconds()), c.number
		}
	}
	if change := rescore(l.scores, now); change.Match != l.scores.Match || change.Changed != nil || change.Gone != nil {
		l.scores = l.scores.With(change)
		s.broadcast(wire.Message{Rescore: &change})
	}
}

// match returns how the match stands.
func (s *Server) match() wire.Match {
	g := s.level.game
	rules, m := g.Rules(), g.Match()
	match := wire.Match{Deathmatch: rules.Deathmatch, Teams: rules.Teams, Flags: rules.Flags, FriendlyFire: rules.FriendlyFire, OwnMode: s.level.ownMode,
		FragLimit: rules.Limit(), TimeLimit: rules.TimeLimit, Result: g.Result(),
		Phase: m.Phase, Began: m.Began, Until: m.Until, TeamScores: m.Scores, Vote: s.level.ballot.shown(s.clients),
		Objective: g.Objective(), Debrief: s.level.debrief.shown()}
	for i := range match.FlagStatus {
		if flag := g.Flag(shared.Red + uint8(i)); flag != nil {
			match.FlagStatus[i] = flag.Status()
		}
	}
	return match
}

// rescore returns what differs between two scoreboards. Pings always do, so of the
// lines that differ in nothing else it takes one: the most wrong, if that is by over
// a tenth and 2 ms.
func rescore(sent, now wire.Scores) wire.Rescore {
	change := wire.Rescore{Match: now.Match}
	for _, p := range sent.Players {
		if now.Find(p.Slot) < 0 {
			change.Gone = append(change.Gone, p.Slot)
		}
	}
	var stalest []shared.Score
	worst := 2
	for i, p := range now.Players {
		var was shared.Score
		if at := sent.Find(p.Slot); at >= 0 {
			was = sent.Players[at]
		}
		wrong := max(p.Ping-was.Ping, was.Ping-p.Ping) - p.Ping/10
		was.Ping = p.Ping
		if was != p {
			change.Changed = append(change.Changed, p)
		} else if wrong > worst {
			stalest, worst = now.Players[i:i+1], wrong
		}
	}
	change.Changed = append(change.Changed, stalest...)
	return change
}
