package shell

import (
	"time"

	"footfall/client/session"
)

// replacement is a game that is being joined, or a demo that is being opened,
// while the present game goes on. If it fails, nothing has been lost.
type replacement struct {
	connection
	// answered reports whether the server has said all that it has to begin with.
	answered func() bool
}

// begin starts on a connection, which takes the place of the present one once it works.
func (s *Shell) begin(c connection) {
	s.dropNext()
	s.Left = nil
	if s.session == nil {
		s.leave()
		s.connection = c
		return
	}
	s.next = &replacement{connection: c}
}

func (s *Shell) dropNext() {
	if s.next != nil {
		s.next.close()
		s.next = nil
	}
}

func (s *Shell) advanceNext(now time.Time) {
	next := s.next
	if err := s.advance(&next.connection, now, session.Controls{}); err != nil {
		s.dropNext()
		s.lose(err)
		return
	}
	if next.works() {
		s.promoteNext()
		s.welcomed()
	}
}

// promoteNext ends the present game, and makes its replacement the present one.
func (s *Shell) promoteNext() {
	next := s.next
	s.next = nil
	s.leave()
	s.connection = next.connection
	if s.session != nil {
		s.adoptCommands(s.session.Commands())
	}
}

// works reports whether there is a picture, or else a server that has no map to show.
func (r *replacement) works() bool {
	if r.session == nil || r.greeting() {
		return false
	}
	if r.answered == nil {
		r.answered = r.session.Command() // whose answer comes after word of the map
	}
	phase := r.session.Phase()
	return phase == session.Playing || phase == session.Waiting && r.demo == nil && r.answered()
}

// lose reports the end of a connection that the player did not choose to leave.
func (s *Shell) lose(why error) {
	s.Left = why
	s.Fail(why)
}

// Replacing reports whether another game or a demo is on its way, and returns its
// session once it has one.
func (s *Shell) Replacing() (*session.Session, bool) {
	if s.next == nil {
		return nil, false
	}
	return s.next.session, true
}
