package link

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"footfall/net/console"
	"footfall/net/internal/throttle"
)

// A question is questionMark and a nonce, padded to questionSize. Its answer is
// answerMark, the nonce and a Game in JSON, and is never the larger, so that a
// forged sender gains nothing. QUIC leaves alone what starts with a zero.
const (
	questionMark = "\x00footfall?"
	answerMark   = "\x00footfall!"
	nonceSize    = 8
	questionSize = 700
)

const (
	// SearchedPorts is how many ports a search covers, from DefaultPort up.
	SearchedPorts = 4
	// MaxGameName is the most characters in the name of a game, or of its map.
	MaxGameName = 40

	// A search asks every searchPeriod, and forgets a game after gameLife of silence.
	searchPeriod = time.Second
	gameLife     = 3500 * time.Millisecond
	maxGames     = 128
)

// Game is what a host says of itself to a search.
type Game struct {
	// ID is the same by whichever address the game is reached.
	ID         string `json:"id"`
	Name       string `json:"name"`
	Map        string `json:"map"`
	Players    int    `json:"players"`
	MaxPlayers int    `json:"max_players"`
	// Locked says that it takes a password.
	Locked bool `json:"locked,omitempty"`
	// Version is that of its protocol.
	Version int `json:"version"`

	// Address and Ping are what the search saw.
	Address string        `json:"-"`
	Ping    time.Duration `json:"-"`
}

// Announce answers searches until the Listener closes. It calls describe from a
// goroutine of its own, and keeps silent while that returns nil.
func (l *Listener) Announce(describe func() *Game) {
	const eachPerSecond, allPerSecond = 10, 200
	each, all := throttle.New(time.Second/eachPerSecond, 2*eachPerSecond), rate.NewLimiter(allPerSecond, allPerSecond)
	ctx, cancel := context.WithCancel(context.Background())
	l.silence = cancel
	l.running.Go(func() {
		for buffer := make([]byte, 2*questionSize); ; {
			n, from, err := l.transport.ReadNonQUICPacket(ctx, buffer)
			if err != nil {
				return
			}
			question, game := buffer[:n], describe()
			if game == nil || !isQuestion(question) || !each.Take(addrPort(from).Addr(), time.Now()) || !all.Allow() {
				continue
			}
			if reply := answer(question, game); len(reply) <= n {
				_, _ = l.transport.WriteTo(reply, from) // it will ask again
			}
		}
	})
}

func isQuestion(packet []byte) bool {
	return len(packet) >= questionSize && bytes.HasPrefix(packet, []byte(questionMark))
}

func answer(question []byte, game *Game) []byte {
	text, _ := json.Marshal(game.cleaned()) // nothing in a Game can fail to encode
	return slices.Concat([]byte(answerMark), question[len(questionMark):][:nonceSize], text)
}

func readAnswer(packet, nonce []byte) (game Game, ok bool) {
	text, ok := bytes.CutPrefix(packet, append([]byte(answerMark), nonce...))
	if !ok || json.Unmarshal(text, &game) != nil {
		return Game{}, false
	}
	return game.cleaned(), true
}

func (g Game) cleaned() Game {
	const most = 9999
	g.Name, g.Map = console.Shorten(g.Name, MaxGameName), console.Shorten(g.Map, MaxGameName)
	g.Players, g.MaxPlayers = min(max(g.Players, 0), most), min(max(g.MaxPlayers, 0), most)
	return g
}

// Search looks for games until it is closed. It is safe for concurrent use.
type Search struct {
	socket *net.UDPConn
	stop   chan struct{}
	// hurry brings the next question forward.
	hurry chan struct{}
	// byAddress lists a game under each address that it answers by.
	byAddress bool
	running   sync.WaitGroup

	mu    sync.Mutex
	nonce [nonceSize]byte
	asked time.Time
	found []sighting
}

type sighting struct {
	Game
	from netip.AddrPort
	seen time.Time
}

// NewSearch starts asking the addresses that targets returns, such as Nearby's.
func NewSearch(targets func() []netip.AddrPort) (*Search, error) { return newSearch(targets, false) }

func newSearch(targets func() []netip.AddrPort, byAddress bool) (*Search, error) {
	socket, err := net.ListenUDP("udp", nil)
	if err != nil {
		return nil, err
	}
	s := &Search{socket: socket, stop: make(chan struct{}), hurry: make(chan struct{}, 1), byAddress: byAddress}
	s.running.Go(s.listen)
	s.running.Go(func() {
		for {
			s.ask(targets())
			select {
			case <-s.stop:
				return
			case <-time.After(searchPeriod):
			case <-s.hurry:
				time.Sleep(20 * time.Millisecond) // so that one question serves all who hurry it
			}
		}
	})
	return s, nil
}

func (s *Search) ask(targets []netip.AddrPort) {
	question := make([]byte, questionSize)
	s.mu.Lock()
	_, _ = rand.Read(s.nonce[:]) // the system's source does not fail
	copy(question[copy(question, questionMark):], s.nonce[:])
	s.asked = time.Now()
	s.mu.Unlock()
	for _, target := range targets {
		_, _ = s.socket.WriteToUDPAddrPort(question, target) // some networks are out of reach
	}
}

func (s *Search) listen() {
	for buffer := make([]byte, 2*questionSize); ; {
		n, from, err := s.socket.ReadFromUDPAddrPort(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil {
			s.hear(buffer[:n], netip.AddrPortFrom(from.Addr().Unmap(), from.Port()))
		}
	}
}

// hear lists a game once, under the best address that it answers by.
func (s *Search) hear(packet []byte, from netip.AddrPort) {
	s.mu.Lock()
	defer s.mu.Unlock()
	game, ok := readAnswer(packet, s.nonce[:])
	if !ok {
		return
	}
	game.Address, game.Ping = Spoken(from), time.Since(s.asked)
	s.forget()
	i := slices.IndexFunc(s.found, func(known sighting) bool {
		return s.byAddress && known.from == from || !s.byAddress && known.ID == game.ID
	})
	switch heard := (sighting{game, from, time.Now()}); {
	case i < 0 && len(s.found) < maxGames:
		s.found = append(s.found, heard)
	case i >= 0 && (s.found[i].from == from || rank(from.Addr()) < rank(s.found[i].from.Addr())):
		s.found[i] = heard
	}
}

func (s *Search) forget() {
	s.found = slices.DeleteFunc(s.found, func(known sighting) bool { return time.Since(known.seen) > gameLife })
}

// Games returns those that have answered lately, by name.
func (s *Search) Games() []Game {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forget()
	var games []Game
	for _, known := range s.found {
		games = append(games, known.Game)
	}
	slices.SortFunc(games, func(a, b Game) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID)) })
	return games
}

// Close ends the Search.
func (s *Search) Close() {
	close(s.stop)
	_ = s.socket.Close() // nothing was waiting to be written
	s.running.Wait()
}
