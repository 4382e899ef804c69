package server

import (
	"time"

	"footfall/anim"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/sim/game"
	"footfall/net/wire"
)

// MaxPlayers is the most clients that a server takes.
const MaxPlayers = 128

// settings are the server's variables.
type settings struct {
	rules game.Rules
	// ownMode, if any, is a mode of the game's own. Its script overrides the rules.
	ownMode string
	// model is the default character.
	model                     uint16
	animMode                  anim.Mode
	minutes                   float32 // the time limit
	maxPlayers, maxSpectators int
	// match says when to play whole matches.
	match matchChoice
	votes bool
	// botFill is the number of players that bots make up, or 0.
	botFill   int
	maxRewind time.Duration
	rotation  string
	name      string
	// password lets a guest in, and rconPassword makes one an administrator.
	password, rconPassword string
	uploadRate             int // kB/s
}

// matchChoice is the value of sv_match.
type matchChoice uint8

const (
	matchInTeamModes matchChoice = iota
	matchNever
	matchAlways
)

// complete fills in the rules that follow from other variables.
func (v *settings) complete() {
	v.rules.TimeLimit = time.Duration(float64(v.minutes) * float64(time.Minute))
	v.rules.Match = v.match == matchAlways || v.match == matchInTeamModes && v.rules.Teams
}

// adopt sets the variables from the rules of a saved game.
func (v *settings) adopt(r game.Rules) {
	v.rules, v.minutes = r, float32(r.TimeLimit.Minutes())
	v.complete()
	if v.rules.Match == r.Match {
		return
	}
	v.rules, v.match = r, matchNever
	if r.Match {
		v.match = matchAlways
	}
}

func defaultSettings() settings {
	return settings{rules: game.Rules{Skill: 1, CaptureLimit: 5, Balance: true}, name: "Footfall", uploadRate: 10000,
		maxPlayers: 64, maxSpectators: 8, votes: true, maxRewind: 750 * time.Millisecond}
}

func (s *Server) defineSettings() {
	v, r := &s.settings, &s.settings.rules
	for _, rule := range []console.Variable{
		console.Choice("anim_mode", "Blend gaits, play single clips, or choose by what the model has.", &v.animMode, "auto", "blend", "single"),
		console.Bool("deathmatch", "Play deathmatch, not co-op. A map's monsters and items follow from its next start.", &r.Deathmatch).
			Then(func() {
				chosen := r.Deathmatch
				s.followGame()
				r.Deathmatch, r.Teams, r.Flags, v.ownMode = chosen, false, false, ""
			}),
		s.modeVariable(),
		console.Int("capturelimit", "The captures that end capture the flag, or 0 for no limit.", &r.CaptureLimit, 0, 10000),
		console.Bool("friendlyfire", "Let team-mates hurt each other.", &r.FriendlyFire),
		console.Bool("teambalance", "Keep the teams within one player of each other.", &r.Balance),
		console.Choice("sv_match", "Play with a warm-up, overtime and a vote for the next map. auto does in team modes.", &v.match, "auto", "off", "on"),
		console.Int("skill", "Easy, normal or hard, from the next map.", &r.Skill, 0, 2),
		console.Int("fraglimit", "The score that ends a deathmatch, or 0 for none.", &r.FragLimit, 0, 10000),
		console.Float("timelimit", "The minutes that a deathmatch lasts, or 0 for ever.", &v.minutes, 0, 100000),
	} {
		s.console.Define(rule.Then(s.applyRules))
	}
	s.console.Define(
		console.Int("maxplayers", "How many may be connected at once, besides spectators.", &v.maxPlayers, 1, MaxPlayers),
		console.Int("maxspectators", "How many may watch, without taking a player's place.", &v.maxSpectators, 0, MaxPlayers),
		console.Int("botfill", "Add and remove bots to keep this many playing a deathmatch, or 0 to leave them be.", &v.botFill, 0, maxBots),
		console.Bool("sv_votes", "Let the players of a deathmatch vote for a map or a mode, or to remove somebody.", &v.votes),
		console.Duration("sv_maxrewind", "How far into the past a shot may be tested.", &v.maxRewind, time.Second),
		console.Text("maprotation", "The maps that follow one another, with spaces between.", &v.rotation, 2000),
		console.Text("hostname", "What the game is called in lists.", &v.name, link.MaxGameName),
		console.Text("sv_password", "What guests must give to join, if anything.", &v.password, wire.MaxPassword),
		console.Int("sv_uploadrate", "The kB a second that all downloads share, or 0 to allow none.", &v.uploadRate, 0, 1000000),
	)
}

func (s *Server) applyRules() {
	s.settings.complete()
	if l := s.level; l != nil {
		l.game.SetRules(s.rules(s.scripts.running))
		if l.ballot != nil && !l.ballot.motion && l.game.Result() == "" {
			l.ballot = nil // the match is on again
		}
		l.world.SetDefaultModel(s.settings.model)
		l.world.Stage().AnimMode = s.settings.animMode
	}
}
