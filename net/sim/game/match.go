package game

import (
	"fmt"
	"time"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

const (
	countdownTime = 5 * time.Second
	// readyPatience is how long the rest are waited for, once half are ready.
	readyPatience = 30 * time.Second
	// longestOvertime ends in a draw.
	longestOvertime = 5 * time.Minute
)

// Match is how a deathmatch stands. Its times are on the world's clock.
type Match struct {
	Phase shared.Phase
	// Began is when play did. Until is when the Phase ends at the latest, or 0 if that is not known.
	Began, Until time.Duration
	// Scores are the teams' frags or captures.
	Scores [2]int
}

// Match returns how the match stands.
func (g *Game) Match() Match { return g.match }

// Result says how a match ended, or is "" while it goes on. Once it has
// ended, players cannot hurt each other.
func (g *Game) Result() string { return g.result }

// EndMatch shows a sentence as the result, and asks for the next map. Only the first call counts.
func (g *Game) EndMatch(result string) {
	if g.result == "" && result != "" {
		g.result = result
		g.RequestMap(MapRequest{Reason: result})
	}
}

// SetReady says whether a player wants the warm-up to end.
func (g *Game) SetReady(e *sim.Entity, ready bool) {
	if p := g.players[e]; p != nil {
		p.ready = ready && g.match.Phase == shared.WarmUp && !e.Bodiless()
	}
}

// Ready returns what SetReady set.
func (g *Game) Ready(e *sim.Entity) bool { return e.IsPlayer() && g.players[e].ready }

// openMatch begins a warm-up, or play itself where the rules have none.
func (g *Game) openMatch() {
	if g.rules.Deathmatch && g.rules.Match {
		g.match.Phase, g.match.Until, g.result = shared.WarmUp, 0, ""
	} else if g.match.Phase != shared.Playing {
		g.startPlay()
	}
}

func (g *Game) startPlay() {
	g.match.Phase, g.match.Until = shared.Playing, 0
	g.startAfresh()
}

// startAfresh clears the scores and the clock, and puts back players, flags and items.
func (g *Game) startAfresh() {
	g.match.Began, g.match.Scores, g.result = g.Time(), [2]int{}, ""
	g.resetFlags()
	for e := range g.All() {
		e.Send("restock", nil)
	}
	for _, e := range g.Players() {
		p := g.players[e]
		p.frags, p.deaths, p.ready, p.powerUps = 0, 0, false, nil
		if !e.Bodiless() {
			g.Respawn(e)
		}
	}
}

// stepMatch moves a deathmatch through its phases.
func (g *Game) stepMatch() {
	switch m := &g.match; {
	case g.result != "":
	case m.Phase == shared.WarmUp:
		g.awaitReady()
	case m.Phase != shared.Countdown:
		g.checkLimits()
	case g.Time() >= m.Until:
		g.startPlay()
		g.proclaim("Go!", builtin.SoundPowerUp)
	case (m.Until-g.Time())%time.Second == 0:
		g.chime(builtin.SoundMessage)
	}
}

// awaitReady starts the countdown when every person who plays is ready, or half have been for a while.
func (g *Game) awaitReady() {
	m, people, ready := &g.match, 0, 0
	for e, p := range g.players {
		if !e.IsBot() && !e.Bodiless() {
			people++
		}
		if p.ready {
			ready++
		}
	}
	switch {
	case ready == 0 || 2*ready < people:
		m.Until = 0
	case ready >= people || m.Until != 0 && g.Time() >= m.Until:
		m.Phase, m.Until = shared.Countdown, g.Time()+countdownTime
		g.chime(builtin.SoundMessage)
	case m.Until == 0:
		m.Until = g.Time() + readyPatience
	}
}

func (g *Game) checkLimits() {
	r, m := g.rules, &g.match
	leader, best, tied := g.leader()
	reason := ""
	switch {
	case m.Phase == shared.Overtime && tied && g.Time() < m.Until:
	case m.Phase == shared.Overtime:
		reason = "Overtime is over"
	case r.Limit() > 0 && best >= r.Limit() && r.Flags:
		reason = "The capture limit is reached"
	case r.Limit() > 0 && best >= r.Limit():
		reason = "The frag limit is reached"
	case r.TimeLimit == 0 || g.Time()-m.Began < r.TimeLimit:
	case tied && r.Match:
		m.Phase, m.Until = shared.Overtime, g.Time()+longestOvertime
		g.proclaim("Overtime: the next to lead wins.", builtin.SoundAlert)
	default:
		reason = "Time is up"
	}
	switch {
	case reason == "":
	case tied:
		g.EndMatch(reason + ": it is a draw.")
	case leader == "":
		g.EndMatch(reason + ".")
	default:
		g.EndMatch(fmt.Sprintf("%s: %s wins with %d.", reason, leader, best))
	}
}

// leader returns the team or the player with the best score, and whether another has it too.
func (g *Game) leader() (name string, best int, tied bool) {
	if s := g.match.Scores; g.rules.Teams && s[1] > s[0] {
		return shared.TeamName(shared.Blue), s[1], false
	} else if g.rules.Teams {
		return shared.TeamName(shared.Red), s[0], s[0] == s[1]
	}
	found := false
	for _, e := range g.Players() {
		switch frags := g.players[e].frags; {
		case e.Bodiless():
		case !found || frags > best:
			name, best, tied, found = e.PlayerName(), frags, false, true
		case frags == best:
			tied = true
		}
	}
	return name, best, tied
}

// proclaim shows text in the middle of every screen, with a sound.
func (g *Game) proclaim(text string, sound builtin.Sound) {
	g.Notify(shared.NoticeCentre, text)
	g.chime(sound)
}

// chime plays a sound to each person, wherever they are.
func (g *Game) chime(sound builtin.Sound) {
	for _, e := range g.Players() {
		if !e.IsBot() {
			e.Emit(shared.Event{Kind: shared.EventSound, Only: e.Handle().Slot, At: e.Eye(), Sound: g.SoundID(sound)})
		}
	}
}
