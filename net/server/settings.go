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
	// model is the default character.
	model      uint16
	animMode   anim.Mode
	minutes    float32 // the time limit
	maxPlayers int
	maxRewind  time.Duration
	rotation   string
	name       string
	// password lets a guest in, and rconPassword makes one an administrator.
	password, rconPassword string
	uploadRate             int // kB/s
}

func defaultSettings() settings {
	return settings{rules: game.Rules{Skill: 1}, name: "Footfall", uploadRate: 10000, maxPlayers: 64, maxRewind: 750 * time.Millisecond}
}

func (s *Server) defineSettings() {
	v, r := &s.settings, &s.settings.rules
	for _, rule := range []console.Variable{
		console.Choice("anim_mode", "Blend gaits, play single clips, or choose by what the model has.", &v.animMode, "auto", "blend", "single"),
		console.Bool("deathmatch", "Play deathmatch, not co-op. A map's monsters and items follow from its next start.", &r.Deathmatch),
		console.Int("skill", "Easy, normal or hard, from the next map.", &r.Skill, 0, 2),
		console.Int("fraglimit", "The score that ends a deathmatch, or 0 for none.", &r.FragLimit, 0, 10000),
		console.Float("timelimit", "The minutes that a deathmatch lasts, or 0 for ever.", &v.minutes, 0, 100000),
	} {
		s.console.Define(rule.Then(s.applyRules))
	}
	s.console.Define(
		console.Int("maxplayers", "How many may be connected at once.", &v.maxPlayers, 1, MaxPlayers),
		console.Duration("sv_maxrewind", "How far into the past a shot may be tested.", &v.maxRewind, time.Second),
		console.Text("maprotation", "The maps that follow one another, with spaces between.", &v.rotation, 2000),
		console.Text("hostname", "What the game is called in lists.", &v.name, link.MaxGameName),
		console.Text("sv_password", "What guests must give to join, if anything.", &v.password, wire.MaxPassword),
		console.Int("sv_uploadrate", "The kB a second that all downloads share, or 0 to allow none.", &v.uploadRate, 0, 1000000),
	)
}

func (s *Server) applyRules() {
	s.settings.rules.TimeLimit = time.Duration(float64(s.settings.minutes) * float64(time.Minute))
	if l := s.level; l != nil {
		l.game.SetRules(s.settings.rules)
		l.world.SetDefaultModel(s.settings.model)
		l.world.Stage().AnimMode = s.settings.animMode
	}
}
