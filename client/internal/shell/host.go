package shell

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"fmt"
	"net/netip"
	"strings"
	"sync/atomic"

	"footfall/net/link"
	"footfall/net/link/keys"
	"footfall/net/server"
)

// host is the listen server. Its own player joins over QUIC like any guest, but in memory.
type host struct {
	server  *server.Server
	local   *link.Local
	token   string
	stop    context.CancelFunc
	stopped chan struct{}

	// listener is the port, which is nil until host or --listen opens it.
	listener *link.Listener
	// open is set while searches are answered, and addresses are then those to give out.
	open      atomic.Bool
	addresses []string
	// keyless says why the key is not a lasting one, which matters only to guests.
	keyless error
}

func (h *host) close() {
	h.stop()
	<-h.stopped
	h.closePort()
	_ = h.local.Close() // it is only memory
}

func (h *host) closePort() {
	if h.listener != nil {
		_ = h.listener.Close() // nothing more can be done about a socket that will not close
		h.listener = nil
	}
}

// listensAt reports whether an address is that of this very game.
func (h *host) listensAt(peer netip.AddrPort) bool { return h.listener != nil && h.listener.IsAt(peer) }

// startHosting begins to load a first map too, unless that is "". A map command must still ask for it.
func (s *Shell) startHosting(firstMap string) error {
	s.leave()
	h := &host{token: rand.Text(), stopped: make(chan struct{})}
	h.server = server.New(server.Config{Library: s.options.Library, Classes: s.options.Classes, Token: h.token, Watch: true, Home: s.options.Home, Seed: seed(),
		FirstMap: firstMap})
	var err error
	if s.options.Listen != "" {
		if err = h.server.CheckBans(); err == nil {
			err = s.openPort(h)
		}
	}
	if err == nil {
		h.local, err = link.ListenLocal(h.server.Join)
	}
	if err != nil {
		h.closePort()
		h.server.Close()
		return err
	}
	var ctx context.Context
	ctx, h.stop = context.WithCancel(context.Background())
	go func() {
		defer close(h.stopped)
		h.server.Run(ctx)
	}()

	s.begin(connection{host: h, dialing: startDialing(func(ctx context.Context) (*link.Dialled, error) { return h.local.Dial(ctx, seed()) })})
	if h.listener != nil && !h.listener.Addr().Addr().IsLoopback() {
		s.publish()
	}
	return nil
}

func (s *Shell) openPort(h *host) (err error) {
	var key ed25519.PrivateKey
	if s.options.Home != "" {
		key, h.keyless = keys.Host(s.options.Home)
	}
	if h.listener, err = s.listen(key, h.server); err == nil {
		h.listener.Announce(h.describe)
	}
	return err
}

// listen takes another port where the usual one is busy, so that a second copy
// of the game can still host: one that searches cover, if it can. An address that
// the user chose is not second-guessed.
func (s *Shell) listen(key ed25519.PrivateKey, to *server.Server) (*link.Listener, error) {
	if s.options.Listen != "" {
		return link.Listen(s.options.Listen, key, to.Join)
	}
	listener, err := link.Listen(fmt.Sprint(link.DefaultPort), key, to.Join)
	for i := 1; err != nil && i <= link.SearchedPorts; i++ {
		port := link.DefaultPort + i
		if i == link.SearchedPorts {
			port = 0
		}
		if listener, err = link.Listen(fmt.Sprint(port), key, to.Join); err == nil {
			s.Print(fmt.Sprintf("port %d is busy, so this game is on %d", link.DefaultPort, listener.Addr().Port()))
		}
	}
	return listener, err
}

func (h *host) describe() *link.Game {
	if !h.open.Load() {
		return nil
	}
	return h.server.Describe()
}

// Addresses returns what guests can type to join, likeliest first. It is nil
// unless the player hosts a game that is open.
func (s *Shell) Addresses() []string {
	if s.host == nil {
		return nil
	}
	return s.host.addresses
}

// Listing returns the player's game as a search finds it, or nil unless it is open.
func (s *Shell) Listing() *link.Game {
	if s.host == nil {
		return nil
	}
	return s.host.describe()
}

func (s *Shell) publish() {
	h := s.host
	h.open.Store(true)
	h.addresses = h.listener.Addresses()
	s.Print("guests can join at " + strings.Join(h.addresses, " or "))
	if h.keyless != nil {
		s.Print(h.keyless.Error())
	}
}
