package shell

import (
	"context"
	"crypto/rand"
	"net/netip"
	"time"

	"footfall/assets/library"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/server"
)

// host is the listen server. Its own player joins over QUIC like any guest.
type host struct {
	server   *server.Server
	listener *link.Listener
	token    string
	stop     context.CancelFunc
	stopped  chan struct{}
}

// dialing is a connection that is being made.
type dialing struct {
	job    *library.Job[*link.Dialled]
	cancel context.CancelFunc
}

func (s *Shell) startHosting() error {
	s.leave()
	h := &host{token: rand.Text(), stopped: make(chan struct{})}
	h.server = server.New(server.Config{Library: s.options.Library, Classes: s.options.Classes, Token: h.token, Seed: seed()})
	var err error
	if h.listener, err = s.listen(h.server); err != nil {
		return err
	}
	var ctx context.Context
	ctx, h.stop = context.WithCancel(context.Background())
	go func() {
		defer close(h.stopped)
		h.server.Run(ctx)
	}()

	address := h.listener.Addr()
	if address.Addr().IsUnspecified() {
		address = netip.AddrPortFrom(netip.MustParseAddr(link.Loopback), address.Port())
	}
	s.host = h
	s.dial(address.String())
	return nil
}

// listen takes any free port where the usual one is busy, so that a second copy
// of the game still starts. An address that the user chose is not second-guessed.
func (s *Shell) listen(to *server.Server) (*link.Listener, error) {
	if s.options.Listen != "" {
		return link.Listen(s.options.Listen, nil, to.Join)
	}
	listener, busy := link.Listen(link.Loopback, nil, to.Join)
	if busy == nil {
		return listener, nil
	}
	listener, err := link.Listen(link.Loopback+":0", nil, to.Join)
	if err == nil {
		s.Print(busy.Error() + "; hosting on " + listener.Addr().String() + " for now")
	}
	return listener, err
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
	config := session.Config{Library: s.options.Library, Player: s.player, Print: s.Print, Fail: s.Fail}
	if s.host != nil {
		config.Token = s.host.token
	}
	conn.Spoil(s.spoil)
	s.conn, s.session = conn, session.New(conn, config)
}

// welcomed makes the server's commands the console's too. None replaces one of ours.
func (s *Shell) welcomed() {
	for _, c := range s.session.Commands() {
		if _, ours := s.Console.Find(c.Name); !ours {
			s.Console.Add(console.Command{Name: c.Name, Usage: c.Usage, Help: c.Help, Run: s.forward})
			s.forwarded = append(s.forwarded, c.Name)
		}
	}
	if s.player.Model == "" {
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
	for _, name := range s.forwarded {
		s.Console.Remove(name)
	}
	s.dialing, s.conn, s.session, s.host, s.forwarded = nil, nil, nil, nil, nil
}
