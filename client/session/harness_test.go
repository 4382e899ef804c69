package session_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/assets/library/librarytest"
	"footfall/assets/mapc"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	ms    = time.Millisecond
	metre = 32
)

func fairLink() link.Conditions { return link.Conditions{RTT: 100 * ms, Jitter: 30 * ms, Loss: 0.02} }

// match is a real server and real sessions, in simulated time.
type match struct {
	*testing.T
	library *library.Library
	server  *server.Server
	now     time.Duration
	players []*player
	// onTick, if set, runs before each of the server's ticks.
	onTick func()
}

type player struct {
	*session.Session
	pipe       *link.Pipe
	frame, due time.Duration
	// controls are held, except for the turn, which is made once.
	controls session.Controls
	onFrame  func()
	printed  []string
}

func newGame(t *testing.T) *match {
	t.Helper()
	t.Parallel()
	lib, hall := hallLibrary(t)
	g := &match{T: t, library: lib}
	g.server = server.New(server.Config{Library: g.library, Classes: entities.All(), Token: "secret"})
	if err := g.server.Play(hall); err != nil {
		t.Fatal(err)
	}
	return g
}

// hallLibrary returns a library with the test map on its path, and that map.
func hallLibrary(t testing.TB) (*library.Library, *bsp.Map) {
	t.Helper()
	lib := must(librarytest.New())(t)
	compiled := must(mapc.CompileFile(t.Context(), "testdata/hall.map", mapc.Options{Fast: true}))(t)
	lib.Files().AddFS("test", fstest.MapFS{"maps/hall.bsp": {Data: compiled.BSP}})
	return lib, must(lib.LoadMap("hall", nil))(t)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func (g *match) clock() time.Time { return time.Unix(1, 0).Add(g.now) }

// connect starts a session. wrap, if set, stands between it and its link.
func (g *match) connect(conditions link.Conditions, config session.Config, wrap func(link.Conn) link.Conn) *player {
	near, far := link.NewPipe(g.clock, conditions, uint64(len(g.players)+1))
	g.server.Join(near)
	p := &player{pipe: far, frame: time.Second / 144, due: g.now}
	var conn link.Conn = far
	if wrap != nil {
		conn = wrap(far)
	}
	if config.Library == nil {
		config.Library = g.library
	}
	config.Print = func(line string) { p.printed = append(p.printed, line) }
	p.Session = session.New(conn, config)
	g.players = append(g.players, p)
	return p
}

// join returns a guest who has stood at a place until its clocks have settled.
func (g *match) join(conditions link.Conditions, at mgl32.Vec3) *player {
	return g.settle(g.connect(conditions, session.Config{}, nil), at)
}

func (g *match) settle(p *player, at mgl32.Vec3) *player {
	g.Helper()
	g.until("the player to join", func() bool { return p.Phase() == session.Playing })
	g.body(p).Teleport(at.Add(mgl32.Vec3{0, 0, 1}), 0)
	g.run(3 * time.Second)
	return p
}

func (g *match) body(p *player) *sim.Entity { return g.server.World().Entity(p.Player().Handle) }

func (g *match) npc(at mgl32.Vec3) *sim.Entity {
	return must(g.server.Game().AddNPC(at.Add(mgl32.Vec3{0, 0, 1}), 0))(g.T)
}

// train returns the platform that covers a Y.
func (g *match) train(y float32) *sim.Entity {
	for e := range g.server.World().All() {
		if e.Class() == "func_train" && e.Bounds().Min[1] < y && y < e.Bounds().Max[1] {
			return e
		}
	}
	g.Fatal("no platform")
	return nil
}

// run takes ticks and frames in order of time.
func (g *match) run(length time.Duration) {
	for end := g.now + length; ; {
		at, next := (g.server.Tick() + 1).Time(), (*player)(nil)
		for _, p := range g.players {
			if p.due < at {
				at, next = p.due, p
			}
		}
		if g.now = min(at, end); at > end {
			return
		}
		if next == nil {
			if g.onTick != nil {
				g.onTick()
			}
			g.server.Step(g.clock())
			continue
		}
		next.Update(g.clock(), next.controls)
		next.controls.Yaw, next.controls.Pitch = 0, 0
		if next.onFrame != nil {
			next.onFrame()
		}
		next.due += next.frame
	}
}

// until runs until something is so. It lets real time pass too, for loads.
func (g *match) until(what string, done func() bool) {
	g.Helper()
	for tries := 0; !done(); tries++ {
		if g.run(move.Tick); tries > 100 {
			time.Sleep(10 * ms)
		}
		if tries > 3000 {
			g.Fatal("gave up waiting for " + what)
		}
	}
}

// sees returns an entity as a player draws it, or nil.
func (p *player) sees(e *sim.Entity) *shared.State {
	if s := wire.Find(p.Drawn(), e.Handle().Slot); s != nil && s.Handle == e.Handle() {
		return s
	}
	return nil
}

func (p *player) aimAt(point mgl32.Vec3) {
	eye, yaw, pitch := p.View()
	toYaw, toPitch := shared.Bearing(point.Sub(eye))
	p.controls.Yaw, p.controls.Pitch = toYaw-yaw, toPitch-pitch
}

// count returns how many printed lines hold a text.
func (p *player) count(text string) int {
	return len(slices.DeleteFunc(slices.Clone(p.printed), func(line string) bool { return !strings.Contains(line, text) }))
}

func drive(e *sim.Entity, c move.Command) { e.Drive(shared.Input{Command: c}) }

// extent is the range of some numbers.
type extent struct {
	low, high float32
	count     int
}

func (e *extent) add(x float32) {
	if e.count++; e.count == 1 {
		e.low, e.high = x, x
	}
	e.low, e.high = min(e.low, x), max(e.high, x)
}

func (e extent) check(t *testing.T, what string, low, high float32) {
	t.Helper()
	if e.count == 0 || e.low < low || e.high > high {
		t.Errorf("%s ran from %v to %v in %d frames, want within %v to %v", what, e.low, e.high, e.count, low, high)
	}
}

// counts is how many of each thing a world holds.
type counts struct{ Players, NPCs, Entities int }

func countsOf(s *server.Server) counts {
	return counts{len(s.World().Players()), len(s.Game().NPCs()), s.World().SlotsInUse()}
}
