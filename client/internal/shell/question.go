package shell

import (
	"cmp"
	"fmt"
	"strings"

	"footfall/net/console"
	"footfall/net/wire"
)

// Question is put to the player before a command that would cost them something.
type Question struct {
	// Action is a word or two for going ahead, such as "Quit".
	Action string
	// Losses says what that would cost, in sentences.
	Losses string

	answered, agreed bool
}

// Question returns the one that awaits an Answer, or nil.
func (s *Shell) Question() *Question { return s.question }

// Answer lets the command that asked go ahead, or calls it off with all that were to follow it.
func (s *Shell) Answer(yes bool) {
	if q := s.question; q != nil {
		q.answered, q.agreed, s.question = true, yes, nil
	}
}

// guests counts the other people in the player's own game.
func (s *Shell) guests() int {
	if s.host == nil {
		return 0
	}
	if listing := s.host.server.Describe(); listing != nil {
		return max(listing.Players-1, 0)
	}
	return 0
}

// losses says what leaving the present game would cost the player or their guests.
func (s *Shell) losses() []string {
	var losses []string
	if guests := s.guests(); guests == 1 {
		losses = append(losses, "Your guest will be sent away.")
	} else if guests > 1 {
		losses = append(losses, fmt.Sprintf("Your %d guests will be sent away.", guests))
	}
	if name := s.Recording(); name != "" {
		losses = append(losses, "The recording of "+name+" will end.")
	}
	return losses
}

// lossesOfLeaving adds the player's progress in their own game, or their place in somebody else's.
func (s *Shell) lossesOfLeaving() []string {
	if s.session != nil && s.session.Unsaved() {
		return append(s.losses(), "What you have done since the last save will be lost.")
	}
	if s.address == "" || s.greeting() {
		return s.losses()
	}
	return append(s.losses(), "You will leave the game at "+s.address+".")
}

// ask runs then for a call, once the player has agreed to any losses. The command
// line is never asked: it was written in advance, and nobody may be there.
func (s *Shell) ask(call *console.Call, action string, losses []string, then func() error) error {
	if len(losses) == 0 || call.Caller == startupCaller {
		return then()
	}
	s.Answer(false)
	q := &Question{Action: action, Losses: strings.Join(losses, " ")}
	s.question = q
	call.Until(func() (bool, error) {
		switch {
		case !q.answered:
			return false, nil
		case !q.agreed:
			call.Abandon()
			return true, nil
		}
		call.Until(func() (bool, error) { return true, nil }) // unless then has more to wait for
		return false, then()
	})
	return nil
}

func (s *Shell) confirm(call *console.Call) error {
	action := console.Shorten(call.Text(), wire.MaxName)
	return s.ask(call, cmp.Or(action, "Go on"), s.lossesOfLeaving(), func() error { return nil })
}
