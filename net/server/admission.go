package server

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"maps"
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

// admission decides who gets in.
type admission struct {
	id                string
	joins, localJoins *throttle.Throttle
	guests, admins    lock
	bans              bans
	banFault          error
	// barred holds the time until which each address that was voted out stays out.
	barred map[netip.Prefix]time.Time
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

func (s *Server) startAdmission() {
	s.admission = admission{id: rand.Text(), guests: newLock(), admins: newLock(), barred: map[netip.Prefix]time.Time{},
		joins: throttle.New(joinPeriod, joinBurst), localJoins: throttle.New(localJoinPeriod, maxConnections)}
	s.console.Add(s.adminCommands()...)
	s.admission.banFault = s.admission.bans.load(s.config.Home)
}

// CheckBans returns what is wrong with the file of bans, which it reads again if
// something was. A game should not be opened until it is nil, or those who were
// banned could come in.
func (s *Server) CheckBans() error {
	if a := &s.admission; a.banFault != nil {
		a.banFault = a.bans.load(s.config.Home)
	}
	return s.admission.banFault
}

func (a *admission) mayConnect(from netip.Addr, now time.Time) bool {
	if from.IsLoopback() {
		return a.localJoins.Take(from, now)
	}
	return a.joins.Take(from, now)
}

// admit returns the reason why a client that has said hello may not play.
func (s *Server) admit(c *client, password string) error {
	from := c.conn.Peer().Addr()
	switch {
	case c.isHost():
		return nil
	case s.admission.bans.covers(from):
		return errBanned
	case s.now.Before(s.admission.barred[alone(from)]):
		return errVotedOut
	case s.settings.password == "":
	case password == "":
		return wire.ErrNeedPassword
	default:
		if right, err := s.admission.guests.try(password, s.settings.password, from, s.now); !right {
			return cmp.Or(err, wire.ErrWrongPassword)
		}
	}
	if len(s.players()) >= MaxPlayers {
		return fmt.Errorf("the server is full: all %d places are taken", MaxPlayers)
	}
	return s.room(c.watching)
}

// room returns the reason why there is no place for another player, or another spectator.
func (s *Server) room(watching bool) error {
	switch players, spectators := s.headcount(); {
	case watching && spectators >= s.settings.maxSpectators:
		return fmt.Errorf("there is no room to watch: this game takes %d spectators", s.settings.maxSpectators)
	case !watching && players >= s.settings.maxPlayers:
		return fmt.Errorf("the server is full: all %d places are taken", s.settings.maxPlayers)
	}
	return nil
}

// headcount counts the clients that have been welcomed.
func (s *Server) headcount() (players, spectators int) {
	for _, c := range s.clients {
		players += count(c.welcomed && !c.watching)
		spectators += count(c.welcomed && c.watching)
	}
	return players, spectators
}

// bar keeps an address out for barTime.
func (a *admission) bar(from netip.Addr, now time.Time) {
	maps.DeleteFunc(a.barred, func(_ netip.Prefix, until time.Time) bool { return now.After(until) })
	a.barred[alone(from)] = now.Add(barTime)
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
	game := link.Game{ID: s.admission.id, Name: v.name, Map: s.level.bsp.Name, MaxPlayers: v.maxPlayers, Locked: v.password != "", Version: wire.Version}
	game.Players, _ = s.headcount()
	if old := s.listing.Load(); old == nil || *old != game {
		s.listing.Store(new(game))
	}
}
