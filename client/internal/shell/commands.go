package shell

import (
	"errors"

	"footfall/assets/saves"
	"footfall/client/session"
	"footfall/net/console"
)

var errNotConnected = errors.New("not in a game: start one with map NAME, or join one with connect ADDRESS")

func (s *Shell) commands() []console.Command {
	return []console.Command{
		{Name: "map", Usage: "NAME|FILE", Help: "Play a map.", Run: s.playMap, Complete: s.mapNames},
		{Name: "newgame", Help: "Start the game on the search path from its first map, in its first mode.", Run: s.hostAndForward},
		{Name: "load", Usage: "[NAME]", Help: "Load a saved game. The default is the last save.", Run: s.hostAndForward, Complete: s.saveNames},
		{Name: "maps", Help: "List the maps on the search path.", Run: func(call *console.Call) error {
			call.PrintList(s.mapNames())
			return nil
		}},
		{Name: "disconnect", Help: "Leave the game. If you host it, it ends. While you are joining another, give that up and stay.", Run: func(*console.Call) error {
			if s.next != nil {
				s.dropNext()
			} else {
				s.leave()
			}
			return nil
		}},
		{Name: "confirm", Usage: "[ACTION]", Run: s.confirm,
			Help: "Ask before the commands that follow, if leaving the game would send guests away, end a recording, lose unsaved progress or give up your place."},
		{Name: "model", Usage: "[NAME|FILE]", Help: "Choose a character. The host's becomes the default for everybody.",
			Run: s.model, Complete: s.Characters},
		{Name: "say", Usage: "TEXT", Help: "Send a line of chat to everybody.", Literal: true, Run: s.forward},
		{Name: "thirdperson", Usage: "[0|1]", Help: "See your character from behind, or go back to its eyes.", Run: s.thirdPerson},
		{Name: "quit", Help: "Leave the game and close the window.", Run: func(*console.Call) error {
			s.quit = true
			s.startup.Clear()
			return nil
		}},
	}
}

func (s *Shell) mapNames() []string { return s.options.Library.Maps() }

// inGame reports whether there is a server to ask, or soon will be.
func (s *Shell) inGame() bool { return s.conn != nil || s.dialing != nil }

// forward runs a command on the server.
func (s *Shell) forward(call *console.Call) error {
	if !s.inGame() {
		return errNotConnected
	}
	s.await(call, append([]string{call.Name}, call.Args...))
	return nil
}

// await sends words to the server, as soon as it has answered, and holds the
// caller's queue until they have taken effect here too: a new map has loaded, and
// the player is in it.
func (s *Shell) await(call *console.Call, words []string) {
	var (
		asked *session.Session
		done  func() bool
	)
	call.Until(func() (bool, error) {
		switch {
		case asked == nil && s.Connecting():
			return false, nil
		case asked == nil && s.session != nil:
			asked, done = s.session, s.session.Command(words...)
			return false, nil
		case asked != nil && (!done() || asked.Phase() == session.Loading):
			return false, nil
		}
		s.vital = s.vital && call.Caller != startupCaller
		return true, nil
	})
}

// markVital notes that the command line has nothing to fall back on if call fails.
func (s *Shell) markVital(call *console.Call) {
	s.vital = call.Caller == startupCaller && (s.session == nil || s.session.Map() == nil)
}

func (s *Shell) playMap(call *console.Call) error {
	if len(call.Args) == 0 {
		return console.ErrUsage
	}
	return s.hostAndForward(call)
}

func (s *Shell) saveNames() (names []string) {
	for _, save := range saves.In(s.options.Home).List() {
		names = append(names, save.Name)
	}
	return names
}

// hostAndForward runs a command that starts a game, on a server of our own unless there is one.
func (s *Shell) hostAndForward(call *console.Call) error {
	s.markVital(call)
	if !s.inGame() {
		if err := s.startHosting(""); err != nil {
			return err
		}
	}
	return s.forward(call)
}

func (s *Shell) thirdPerson(call *console.Call) error { return flip(&s.view.ThirdPerson, call.Text()) }
