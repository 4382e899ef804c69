package shell

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/wire"
)

// connection is a game: the player's own, somebody else's, or a demo. It has a
// dialing and then a session. The zero value is none.
type connection struct {
	host    *host
	dialing *dialing
	conn    *link.Dialled
	session *session.Session
	demo    *os.File
	// address is that of somebody else's game.
	address string
}

// dialing is a connection that is being made.
type dialing struct {
	job    *library.Job[*link.Dialled]
	cancel context.CancelFunc
}

func seed() uint64 { return uint64(time.Now().UnixNano()) }

func startDialing(dial func(context.Context) (*link.Dialled, error)) *dialing {
	ctx, cancel := context.WithCancel(context.Background())
	return &dialing{library.Start(func() (*link.Dialled, error) { return dial(ctx) }), cancel}
}

// greeting reports whether a server has been called, and has yet to answer.
func (c *connection) greeting() bool {
	return c.dialing != nil || c.session != nil && c.session.Phase() == session.Greeting
}

// close ends the connection, and the listen server if there is one.
func (c *connection) close() {
	if c.dialing != nil {
		c.dialing.cancel()
		if conn, err := c.dialing.job.Wait(); err == nil {
			conn.Close("gave up")
		}
	}
	if c.session != nil {
		c.session.Close()
	}
	if c.host != nil {
		c.host.close()
	}
	if c.demo != nil {
		_ = c.demo.Close() // it was only read
	}
	*c = connection{}
}

// advance runs a connection's frame, and returns why it has ended, if it has.
func (s *Shell) advance(c *connection, now time.Time, controls session.Controls) error {
	if c.dialing != nil && c.dialing.job.Done() {
		if err := s.finishDialing(c); err != nil {
			return err
		}
	}
	if c.session == nil {
		return nil
	}
	c.session.Options = s.view
	greeting := c.greeting()
	c.session.Update(now, controls)
	if err := c.session.Err(); err != nil {
		return s.explain(c, err, greeting)
	}
	return nil
}

func (s *Shell) finishDialing(c *connection) error {
	conn, err := c.dialing.job.Wait()
	c.dialing.cancel()
	c.dialing = nil
	if err != nil {
		return err
	}
	config := s.sessionConfig(c.host != nil)
	if c.host != nil {
		config.Token = c.host.token
	} else {
		if s.host != nil && s.host.listensAt(conn.Peer()) {
			conn.Close("gave up")
			return fmt.Errorf("%s is your own game", c.address)
		}
		if err := s.recognise(conn); err != nil {
			conn.Close("the host's key was not accepted")
			return err
		}
		config.Password, config.Downloads = s.visit.password, s.inHome("downloads")
		config.Ticket, config.Spectator = s.ticket(conn.HostKey), s.spectator
	}
	conn.Spoil(s.spoil)
	c.conn, c.session = conn, session.New(conn, config)
	return nil
}

func (s *Shell) sessionConfig(ownGame bool) session.Config {
	fail := s.Fail
	if !ownGame {
		// Neither a stranger's error nor a missing character may end the program.
		fail = func(err error) { s.write(err.Error(), FailureLine) }
	}
	return session.Config{Library: s.options.Library, Player: s.player, Print: s.Print, Log: s.Log, Fail: func(err error) {
		s.discardIfEmpty(err)
		fail(err)
	}}
}

// inHome returns the path of something in the home folder, or "" if there is none.
func (s *Shell) inHome(name string) string {
	if s.options.Home == "" {
		return ""
	}
	return filepath.Join(s.options.Home, name)
}

// adoptCommands makes the server's commands the console's too, whenever they have
// changed. None replaces one of ours.
func (s *Shell) adoptCommands(offered []wire.CommandHelp) {
	if slices.Equal(offered, s.adopted) {
		return
	}
	for _, name := range s.forwarded {
		s.Console.Remove(name)
	}
	s.adopted, s.forwarded = offered, nil
	for _, c := range offered {
		if _, ours := s.Console.Find(c.Name); !ours {
			s.Console.Add(console.Command{Name: c.Name, Usage: c.Usage, Help: c.Help, Run: s.forward})
			s.forwarded = append(s.forwarded, c.Name)
		}
	}
}

func (s *Shell) welcomed() {
	if s.address != "" {
		s.book().Visit(s.address)
	}
	if s.player.Model == "" && s.inGame() {
		s.wearCharacter()
	}
}

// leave ends the present game, and any that was to replace it.
func (s *Shell) leave() {
	s.dropNext()
	if err := s.finishRecording(); err != nil {
		s.write(err.Error(), FailureLine)
	}
	s.forwardPort(false)
	s.close()
	s.adoptCommands(nil)
}
