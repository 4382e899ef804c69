package game

import (
	"time"

	"footfall/net/sim/shared"
)

// Rules are the settings of a game.
type Rules struct {
	// Deathmatch, or else co-op, and Skill choose which entities a map starts
	// with, so a change to them takes full effect on the next map.
	Deathmatch bool
	// Teams makes a deathmatch one of Red against Blue, and Flags makes that capture the flag.
	Teams, Flags bool
	// Skill is 0 for easy, 1 for normal and 2 for hard.
	Skill int
	// FragLimit, or with Flags CaptureLimit, and TimeLimit end a deathmatch. Zero is no limit.
	FragLimit, CaptureLimit int
	TimeLimit               time.Duration
	// FriendlyFire lets those of one team hurt each other, and Balance keeps the teams even.
	FriendlyFire, Balance bool
	// Match gives a deathmatch a warm-up, a countdown and overtime.
	Match bool
}

// Mode returns what is played under the rules.
func (r Rules) Mode() shared.Mode { return shared.ModeOf(r.Deathmatch, r.Teams, r.Flags) }

// WithMode returns the rules for another mode.
func (r Rules) WithMode(m shared.Mode) Rules {
	r.Deathmatch, r.Teams, r.Flags = m >= shared.Deathmatch, m >= shared.TeamDeathmatch, m == shared.CaptureTheFlag
	return r
}

// Limit returns the score that ends a match, or 0.
func (r Rules) Limit() int {
	if r.Flags {
		return r.CaptureLimit
	}
	return r.FragLimit
}

// Rules returns the game's settings.
func (g *Game) Rules() Rules { return g.rules }

// SetRules changes the game's settings. A change to, from or between team modes starts a new match.
func (g *Game) SetRules(r Rules) {
	old, r := g.rules, r.WithMode(r.Mode())
	if old.Deathmatch && !r.Deathmatch || r.Limit() != old.Limit() || r.TimeLimit != old.TimeLimit {
		g.result = ""
	}
	g.rules = r
	g.SetMode(g.mode())
	switch {
	case r.Teams != old.Teams || r.Flags != old.Flags:
		g.findBases()
		g.drawTeams()
		g.openMatch()
		g.startAfresh()
	case r.Match != old.Match || r.Match && r.Deathmatch != old.Deathmatch:
		g.openMatch()
	}
}
