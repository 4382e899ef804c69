package shell

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/wire"
)

// dialing is a connection that is being made.
type dialing struct {
	job    *library.Job[*link.Dialled]
	cancel context.CancelFunc
}

func seed() uint64 { return uint64(time.Now().UnixNano()) }

func (s *Shell) dial(address string) {
	ctx, cancel := context.WithCancel(context.Background())
	s.Left = nil
	s.dialing = &dialing{library.Start(func() (*link.Dialled, error) { return link.Dial(ctx, address, seed()) }), cancel}
}

func (s *Shell) finishDialing() {
	if s.dialing == nil || !s.dialing.job.Done() {
		return
	}
	conn, err := s.dialing.job.Wait()
	s.dialing.cancel()
	s.dialing = nil
	if err != nil {
		s.lose(err)
		return
	}
	config := s.sessionConfig()
	if s.host != nil {
		config.Token = s.host.token
	} else if err := s.recognise(conn); err != nil {
		conn.Close("the host's key was not accepted")
		s.lose(err)
		return
	} else {
		config.Password, config.Downloads = s.visit.password, s.inHome("downloads")
	}
	conn.Spoil(s.spoil)
	s.conn, s.session = conn, session.New(conn, config)
}

func (s *Shell) sessionConfig() session.Config {
	fail := s.Fail
	if s.host == nil {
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
	if s.player.Model == "" && s.inGame() {
		s.wearCharacter()
	}
}

// lose ends a connection that the player did not choose to leave.
func (s *Shell) lose(why error) {
	s.leave()
	s.Left = why
	s.Fail(why)
}

// leave ends the connection, and the listen server if there is one.
func (s *Shell) leave() {
	if s.dialing != nil {
		s.dialing.cancel()
		if conn, err := s.dialing.job.Wait(); err == nil {
			conn.Close("gave up")
		}
	}
	if s.session != nil {
		s.session.Close()
	}
	if h := s.host; h != nil {
		h.stop()
		<-h.stopped
		_ = h.listener.Close() // nothing more can be done about a socket that will not close
	}
	s.demos.closeFile()
	s.adoptCommands(nil)
	s.dialing, s.conn, s.session, s.host = nil, nil, nil, nil
}
