package shell

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/link/keys"
	"footfall/net/wire"
)

// visit is the game that was last asked for. Its password goes to no other address.
type visit struct {
	address, password string
	// next is the password for whichever game is joined next.
	next string
}

func (s *Shell) joinCommands() []console.Command {
	return []console.Command{
		{Name: "connect", Usage: "ADDRESS[:PORT]", Help: "Join a game. The one that you are in goes on until that has worked.", Run: s.connect, Complete: s.knownAddresses},
		{Name: "reconnect", Help: "Join the last game again.", Run: func(call *console.Call) error {
			if s.visit.address == "" {
				return errors.New("no game has been joined yet")
			}
			return s.join(call, s.visit.address)
		}},
		{Name: "password", Usage: "TEXT", Help: "Give the password of the game that you join next.", Run: func(call *console.Call) error {
			s.visit.next = console.Shorten(call.Text(), wire.MaxPassword)
			return nil
		}},
		{Name: "trust", Usage: "ADDRESS KEY", Help: "Accept a host's changed key, as its warning gave it, and join.", Run: s.trust},
		{Name: "games", Help: "List the open games on your network.", Run: s.listGames},
	}
}

func (s *Shell) connect(call *console.Call) error {
	if len(call.Args) != 1 {
		return console.ErrUsage
	}
	return s.join(call, link.Canonical(call.Args[0]))
}

func (s *Shell) join(call *console.Call, address string) error {
	return s.ask(call, "Join", s.losses(), func() error {
		if s.address == address {
			s.leave() // or the player would be there twice, and might find it full
		}
		if v := s.visit; v.address != address || v.next != "" {
			s.visit = visit{address: address, password: v.next}
		}
		s.markVital(call)
		s.begin(connection{address: address,
			dialing: startDialing(func(ctx context.Context) (*link.Dialled, error) { return link.Dial(ctx, address, seed()) })})
		// The answer to an empty command comes after word of the map, if there is one.
		s.await(call, nil)
		return nil
	})
}

// recognise checks a host's key, before anything is sent to it. Nobody can come
// between two programs on one machine, whose keys often differ.
func (s *Shell) recognise(conn *link.Dialled) error {
	if s.options.Home == "" || conn.Peer().Addr().IsLoopback() {
		return nil
	}
	err := keys.Check(s.options.Home, s.visit.address, conn.HostKey)
	if errors.Is(err, keys.ErrNotSaved) {
		s.Print(err.Error())
		return nil
	}
	if _, changed := errors.AsType[*keys.ChangedError](err); changed && s.vital {
		return fmt.Errorf("%w (on the command line, after a + and in place of +connect)", err)
	}
	return err
}

// ticket returns the secret by which one host knows the player again. It is of no use at
// another, nor does it tell two hosts that they have had the same guest.
func (s *Shell) ticket(hostKey string) string {
	if s.secret == nil {
		s.secret = []byte(rand.Text())
		// The home's key outlasts a crash. Without it, a ticket lasts as long as the program.
		if s.options.Home != "" {
			if key, err := keys.Host(s.options.Home); err == nil {
				s.secret = key.Seed()
			}
		}
	}
	mac := hmac.New(sha256.New, s.secret)
	mac.Write([]byte("ticket " + hostKey))
	return hex.EncodeToString(mac.Sum(nil))
}

func (s *Shell) trust(call *console.Call) error {
	if len(call.Args) != 2 || s.options.Home == "" {
		return console.ErrUsage
	}
	address := link.Canonical(call.Args[0])
	if err := keys.Remember(s.options.Home, address, strings.ToLower(call.Args[1])); err != nil {
		return err
	}
	return s.join(call, address)
}

// explain says why a session ended, in a form that errors.Is can tell apart.
func (s *Shell) explain(c *connection, why error, greeting bool) error {
	if c.demo != nil {
		return fmt.Errorf("cannot play %s: %w", c.demo.Name(), why)
	}
	if c.host != nil {
		return fmt.Errorf("your game ended: %w", why)
	}
	if !greeting {
		return fmt.Errorf("left %s: %w", c.conn.Peer(), why)
	}
	for _, known := range []error{wire.ErrNeedPassword, wire.ErrWrongPassword} {
		if why.Error() != known.Error() {
			continue
		}
		why = known
		if s.vital {
			why = fmt.Errorf("%w: put +password TEXT before +connect", why)
		} else {
			s.Print("to give a password, type password TEXT and then reconnect")
		}
	}
	return fmt.Errorf("cannot join %s: %w", c.conn.Peer(), why)
}

// finder searches for games only while somebody is looking at the list.
type finder struct {
	search *link.Search
	wanted time.Time
}

// Games returns the open games on the network, but for the player's own. Nothing
// is sent until it is called, nor for long after. A copy that was told to listen
// on loopback keeps off the network altogether, and finds none.
func (s *Shell) Games() []link.Game {
	f := &s.finder
	if s.Confined() {
		return nil
	}
	f.wanted = time.Now()
	if f.search == nil {
		var err error
		if f.search, err = link.NewSearch(link.Nearby); err != nil {
			return nil
		}
	}
	games := f.search.Games()
	if s.host != nil {
		own := s.host.server.Describe()
		games = slices.DeleteFunc(games, func(g link.Game) bool { return own != nil && g.ID == own.ID })
	}
	return games
}

// Confined reports whether the Shell was told to listen on loopback.
func (s *Shell) Confined() bool {
	host, _, err := net.SplitHostPort(s.options.Listen)
	if err != nil {
		host = strings.Trim(s.options.Listen, "[]")
	}
	return net.ParseIP(host).IsLoopback() || strings.EqualFold(host, "localhost")
}

func (f *finder) rest() {
	if f.search != nil && time.Since(f.wanted) > time.Second {
		f.close()
	}
}

func (f *finder) close() {
	if f.search != nil {
		f.search.Close()
		f.search = nil
	}
}

func (s *Shell) listGames(call *console.Call) error {
	end := time.Now().Add(1500 * time.Millisecond)
	call.Until(func() (bool, error) {
		games := s.Games()
		if time.Now().Before(end) {
			return false, nil
		}
		for _, g := range games {
			call.Printf("%-21s %s", g.Address, describeGame(g))
		}
		call.Printf("Games found: %d.", len(games))
		return true, nil
	})
	return nil
}
