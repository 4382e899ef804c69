package server

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"footfall/net/console"
	"footfall/net/internal/throttle"
	"footfall/net/link"
	"footfall/net/wire"
)

const (
	// An address may join joinBurst times at once, as a party behind one router
	// does, and then once in each joinPeriod. This machine may fill the server.
	joinBurst       = 24
	joinPeriod      = time.Second
	localJoinPeriod = 50 * time.Millisecond
	// An address may get a password wrong guessBurst times, and then once in each
	// guessPeriod. All addresses together may do so ten times as often.
	guessBurst  = 5
	guessPeriod = 10 * time.Second
)

var errGuessing = errors.New("too many wrong passwords: wait ten seconds")

// door decides who gets in.
type door struct {
	id                string
	joins, localJoins *throttle.Throttle
	guests, admins    lock
	bans              bans
}

// lock makes guessing at one password slow.
type lock struct {
	each *throttle.Throttle
	all  *rate.Limiter
}

func newLock() lock {
	return lock{throttle.New(guessPeriod, guessBurst), rate.NewLimiter(rate.Every(guessPeriod/10), 10*guessBurst)}
}

// try compares passwords. Where turns have run out, even the right one is refused.
func (l lock) try(given, wanted string, from netip.Addr, now time.Time) (bool, error) {
	if !l.each.Ready(from, now) || l.all.TokensAt(now) < 1 {
		return false, errGuessing
	}
	a, b := sha256.Sum256([]byte(console.Shorten(given, wire.MaxPassword))), sha256.Sum256([]byte(wanted))
	if subtle.ConstantTimeCompare(a[:], b[:]) == 1 {
		return true, nil
	}
	l.each.Take(from, now)
	l.all.AllowN(now, 1)
	return false, nil
}

func (s *Server) openDoor() {
	s.door = door{id: rand.Text(), guests: newLock(), admins: newLock(),
		joins: throttle.New(joinPeriod, joinBurst), localJoins: throttle.New(localJoinPeriod, maxConnections)}
	s.console.Add(s.adminCommands()...)
	if err := s.door.bans.load(s.config.Home); err != nil {
		s.config.Print(console.Clean(err.Error()))
	}
}

func (d *door) mayKnock(from netip.Addr, now time.Time) bool {
	if from.IsLoopback() {
		return d.localJoins.Take(from, now)
	}
	return d.joins.Take(from, now)
}

// admit returns the reason why a client that has said hello may not play.
func (s *Server) admit(c *client, password string) error {
	from := c.conn.Peer().Addr()
	switch {
	case c.isHost():
		return nil
	case s.door.bans.covers(from):
		return errBanned
	case s.settings.password == "":
	case password == "":
		return wire.ErrNeedPassword
	default:
		if right, err := s.door.guests.try(password, s.settings.password, from, s.now); !right {
			return cmp.Or(err, wire.ErrWrongPassword)
		}
	}
	if len(s.players()) >= s.settings.maxPlayers {
		return fmt.Errorf("the server is full: all %d places are taken", s.settings.maxPlayers)
	}
	return nil
}

// Dismiss drops every guest, and tells them why.
func (s *Server) Dismiss(reason string) {
	for _, c := range s.clients {
		if !c.isHost() {
			c.conn.Close(reason)
		}
	}
}

// Describe returns the game as a search should list it, or nil until it has a
// map. The caller must not change it.
func (s *Server) Describe() *link.Game { return s.listing.Load() }

func (s *Server) updateListing() {
	if s.level == nil {
		return
	}
	v := &s.settings
	game := link.Game{ID: s.door.id, Name: v.name, Map: s.level.bsp.Name, MaxPlayers: v.maxPlayers, Locked: v.password != "", Version: wire.Version}
	for _, c := range s.clients {
		if c.welcomed {
			game.Players++
		}
	}
	if old := s.listing.Load(); old == nil || *old != game {
		s.listing.Store(new(game))
	}
}
