package session_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim/entities"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// soak is a real server on QUIC, and clients that come, fight and go.
type soak struct {
	*testing.T
	library *library.Library
	server  *server.Server
	address string
	// stay is about how long a visit or a map lasts.
	stay time.Duration

	visits, unanswered, vanished, maps, kills atomic.Int64
}

// TestSoak is short, unless FOOTFALL_SOAK gives a length such as 10m.
func TestSoak(t *testing.T) {
	clients, length, stay := 6, 4*time.Second, 2*time.Second
	if text := os.Getenv("FOOTFALL_SOAK"); text != "" {
		clients, length, stay = 64, must(time.ParseDuration(text))(t), 40*time.Second
	}
	lib, _ := hallLibrary(t)
	s := &soak{T: t, library: lib, stay: stay}
	s.open()
	s.ask("deathmatch 1; maxplayers 128; map " + builtin.Map)
	// One short round first, so that whatever is loaded once has been.
	s.play(2, time.Second)
	before, start := s.atRest(math.MaxInt), time.Now()
	s.play(clients, length)
	length = time.Since(start).Round(time.Second)
	after := s.atRest(before.goroutines)

	t.Logf("%d clients for %v: %d visits, %d of them ended by a cut link; %d calls unanswered; %d maps; %d kills", clients, length,
		s.visits.Load(), s.vanished.Load(), s.unanswered.Load(), s.maps.Load(), s.kills.Load())
	t.Logf("before: %+v", before)
	t.Logf("after:  %+v", after)
	const heapSlack = 3 << 20 // pools, and working space that keeps its largest size
	if after.goroutines > before.goroutines || after.counts != before.counts || after.heap > before.heap+heapSlack {
		t.Error("something did not come back")
		_ = pprof.Lookup("goroutine").WriteTo(t.Output(), 1)
	}
	if s.unanswered.Load() > s.visits.Load()/10 {
		t.Error("too many calls went unanswered")
	}
}

func (s *soak) open() {
	s.server = server.New(server.Config{Library: s.library, Classes: entities.All(), Fail: func(err error) { s.Error(err) }})
	listener := must(link.Listen(link.Loopback+":0", nil, s.server.Join))(s)
	s.address = listener.Addr().String()
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { s.server.Run(ctx) })
	s.Cleanup(func() {
		stop()
		running.Wait()
		_ = listener.Close()
	})
}

// await asks a question on the server's goroutine until the answer is yes.
func (s *soak) await(what string, done func() bool) {
	answer := make(chan bool)
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(move.Tick) {
		if s.server.Do(func() { answer <- done() }); <-answer {
			return
		}
		if time.Now().After(deadline) {
			s.Fatal("gave up waiting for " + what)
		}
	}
}

func (s *soak) ask(script string) {
	s.server.Do(func() { s.server.Operator().Script(script) })
	s.await(script, func() bool { return s.server.Operator().Len() == 0 })
}

// play changes maps while clients visit, until time is up and somebody has been killed.
func (s *soak) play(clients int, length time.Duration) {
	ctx, stop := context.WithCancel(s.Context())
	var visitors sync.WaitGroup
	defer visitors.Wait()
	defer stop()
	for seed := range clients {
		visitors.Go(func() {
			for random := rand.New(rand.NewPCG(uint64(seed), 0)); ctx.Err() == nil && !s.Failed(); {
				s.visit(ctx, random)
			}
		})
	}
	kills := s.kills.Load()
	for start := time.Now(); !s.Failed() && (time.Since(start) < length || clients > 2 && s.kills.Load() == kills); {
		s.ask("map " + [...]string{"hall", builtin.Map}[s.maps.Add(1)%2])
		time.Sleep(min(s.stay, length))
		if time.Since(start) > length+2*time.Minute {
			s.Fatal("nobody was killed")
		}
	}
}

// visit joins, fights and leaves. In a long soak, one in eight just falls silent.
func (s *soak) visit(ctx context.Context, random *rand.Rand) {
	conn, err := link.Dial(s.Context(), s.address, random.Uint64())
	if err != nil {
		s.dropped(session.Greeting, err)
		return
	}
	conn.Spoil(link.Conditions{RTT: 80 * ms, Jitter: 20 * ms, Loss: 0.03})
	p := session.New(conn, session.Config{Library: s.library, Player: wire.Player{Name: fmt.Sprint("Guest ", s.visits.Add(1))}})
	defer p.Close()
	frames := time.NewTicker(2 * move.Tick)
	defer frames.Stop()
	left, frags := s.stay/2+time.Duration(random.Int64N(int64(2*s.stay))), 0
	for last := time.Now(); left > 0 && ctx.Err() == nil; <-frames.C {
		elapsed := time.Since(last)
		last = last.Add(elapsed)
		was := p.Phase()
		if p.Update(last, fight(p, random)); p.Err() != nil {
			s.dropped(was, p.Err())
			return
		}
		if p.Phase() == session.Playing {
			left -= elapsed
		}
		now := fragsOf(p)
		s.kills.Add(int64(max(now-frags, 0)))
		frags = now
	}
	if s.stay > link.Timeout && random.IntN(8) == 0 {
		s.vanished.Add(1)
		conn.Spoil(link.Conditions{Loss: 1})
	} else {
		conn.Spoil(link.Conditions{}) // or the farewell may be lost, and the test must wait
	}
}

// dropped forgives a call that timed out, as some do on a machine with too little
// time for all the clients. A guest who was let in must never be dropped.
func (s *soak) dropped(phase session.Phase, why error) {
	if phase != session.Greeting {
		s.Errorf("a guest was dropped in phase %d: %v", phase, why)
		return
	}
	s.unanswered.Add(1)
	s.Log(why)
}

func fragsOf(p *session.Session) int {
	for _, score := range p.Scores().Players {
		if score.Slot == p.Player().Handle.Slot {
			return score.Frags
		}
	}
	return 0
}

// fight runs at the nearest of the living, and shoots.
func fight(p *session.Session, random *rand.Rand) session.Controls {
	c := session.Controls{Forward: 1, Right: random.Float32() - 0.5, Yaw: 2, Weapon: defs.WeaponID(random.IntN(200))}
	if random.IntN(10) > 0 { // the dead must let go to come back
		c.Buttons = move.Fire
	}
	eye, yaw, pitch := p.View()
	nearest := float32(1500)
	for _, other := range p.Proxies() {
		to := other.State.Origin.Sub(eye)
		if to[2] += metre; other.State.Flags&shared.Dead == 0 && to.Len() < nearest {
			toYaw, toPitch := shared.Bearing(to)
			nearest, c.Yaw, c.Pitch = to.Len(), toYaw-yaw, toPitch-pitch
		}
	}
	return c
}

// usage is what must come back once everybody has left.
type usage struct {
	goroutines int
	heap       uint64
	counts     counts
}

// atRest measures an empty server, on a fresh start of the built-in map. While
// there are more goroutines than expected, it gives connections time to time out.
func (s *soak) atRest(goroutines int) (u usage) {
	s.await("the players to go", func() bool { return len(s.server.World().Players()) == 0 })
	s.ask("map " + builtin.Map)
	s.await("the map to settle", func() bool {
		u.counts = countsOf(s.server)
		return s.server.World().Time() > time.Second
	})
	deadline := time.Now().Add(2 * link.Timeout)
	for last := -1; u.goroutines != last || last > goroutines && time.Now().Before(deadline); time.Sleep(300 * ms) {
		last, u.goroutines = u.goroutines, runtime.NumGoroutine()
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only empties the pools
	runtime.ReadMemStats(&stats)
	u.heap = stats.HeapAlloc
	return u
}
