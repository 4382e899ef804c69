package server

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"footfall/net/console"
	"footfall/net/script"
	"footfall/net/sim/shared"
)

// modeName returns the mode that the next map is played in, as gamemode takes it.
func (v *settings) modeName() string { return cmp.Or(v.ownMode, shared.ModeNames()[v.rules.Mode()]) }

// setMode takes a built-in mode, or one of the game's own.
func (v *settings) setMode(name string) {
	v.ownMode = name
	if i := slices.Index(shared.ModeNames(), name); i >= 0 {
		v.rules, v.ownMode = v.rules.WithMode(shared.Mode(i)), ""
	}
	v.complete()
}

// modeVariable is gamemode. A host may choose a built-in mode that the game does not offer.
func (s *Server) modeVariable() console.Variable {
	v := &s.settings
	return console.Variable{Name: "gamemode", Usage: strings.Join(shared.ModeNames(), "|") + "|MODE", Options: shared.ModeNames(),
		Help: "What is played. A map's monsters and items, and a mode that is the game's own, follow from its next start.",
		Get:  v.modeName,
		Set: func(text string) error {
			s.followGame()
			own := slices.DeleteFunc(s.config.Library.Modes(), func(mode string) bool { return slices.Contains(shared.ModeNames(), mode) })
			if all := append(shared.ModeNames(), own...); !slices.Contains(all, strings.ToLower(text)) {
				return fmt.Errorf("%q is not one of %s", text, strings.Join(all, ", "))
			}
			v.setMode(strings.ToLower(text))
			return nil
		}}
}

// followGame takes up the first mode of a game that has come onto the search path
// since the last call. The map in play keeps its rules.
func (s *Server) followGame() {
	before, now := s.manifest, s.config.Library.Manifest()
	if now == before {
		return
	}
	s.manifest, s.settings.ownMode = now, ""
	if now.Modes != nil {
		s.settings.setMode(now.Modes[0])
	}
	if before != nil && before.Title != now.Title {
		s.scripts.good, s.scripts.store = nil, script.Store{} // they are another game's
	}
}

func (s *Server) newGame(call *console.Call) error {
	s.followGame()
	s.settings.setMode(s.config.Library.Modes()[0])
	s.scripts.store = script.Store{}
	s.changeLevel(s.manifest.Map).awaitedBy(call)
	return nil
}

// votedModes lists the modes that players may vote for: all that the game offers but co-op, which takes no votes.
func (s *Server) votedModes() []string {
	return slices.DeleteFunc(s.config.Library.Modes(), func(mode string) bool { return mode == shared.ModeNames()[shared.Coop] })
}

// endsWithAVote reports whether the players choose what follows the match.
func (s *Server) endsWithAVote() bool {
	v := &s.settings
	return s.level.game.Rules().Deathmatch && (v.rules.Match && v.rules.Deathmatch || s.level.ownMode != "" && v.match != matchNever)
}
