// Package simtest runs worlds for tests: it is their host, builds small maps and
// loads those of the corpus.
package simtest

import (
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets"
	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/model"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Host remembers what a world tells it.
type Host struct {
	Events        []shared.Event
	Notices, Logs []string
	// Seen, if not nil, is the answer to every Rewind.
	Seen *shared.Moment
	// Deaf drops events, for long runs.
	Deaf bool
	// Skeleton is every model's rig. It is the stand-in's unless it is set first.
	Skeleton *anim.Rig
	// rigs are the exceptions to that.
	rigs map[uint16]*anim.Rig
}

// Rig returns Skeleton, or a model's own in a Host from Cast.
func (h *Host) Rig(index uint16) *anim.Rig {
	if own := h.rigs[index]; own != nil {
		return own
	}
	if h.Skeleton == nil {
		h.Skeleton = model.StandIn().Rig
	}
	return h.Skeleton
}

// Emit adds to Events.
func (h *Host) Emit(e shared.Event) {
	if !h.Deaf {
		h.Events = append(h.Events, e)
	}
}

// Notify adds to Notices.
func (h *Host) Notify(_ shared.Handle, _ shared.Notice, text string) {
	h.Notices = append(h.Notices, text)
}

// Log adds to Logs.
func (h *Host) Log(text string) { h.Logs = append(h.Logs, text) }

// Rewind answers with Seen.
func (h *Host) Rewind(_ shared.Handle, seen *shared.Moment) bool {
	if h.Seen != nil {
		*seen = *h.Seen
	}
	return h.Seen != nil
}

// Count returns how many of some lines hold a text.
func Count(lines []string, text string) int {
	return len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.Contains(line, text) }))
}

// Game is a world under test.
type Game struct {
	*game.Game
	*Host
	T testing.TB
}

// Start makes a world, with a new Host unless the Config has one of this package's.
func Start(tb testing.TB, c game.Config) *Game {
	tb.Helper()
	host, ok := c.Host.(*Host)
	if !ok {
		host = &Host{}
	}
	c.Host = host
	if c.Catalogue == nil {
		c.Catalogue = builtin.Catalogue()
	}
	w, err := game.New(c)
	if err != nil {
		tb.Fatal(err)
	}
	return &Game{w, host, tb}
}

// Run steps the world for a time.
func (g *Game) Run(d time.Duration) {
	for range d / move.Tick {
		g.Step()
	}
}

// Until steps the world until something holds, and returns how long that took.
// The test fails if it takes longer than a limit.
func (g *Game) Until(limit time.Duration, what string, holds func() bool) time.Duration {
	g.T.Helper()
	start := g.Time()
	for !holds() {
		if g.Time()-start >= limit {
			g.T.Fatalf("after %v, still waiting until %s; log: %q", limit, what, g.Logs)
		}
		g.Step()
	}
	return g.Time() - start
}

// Join adds a player at a spawn point.
func (g *Game) Join(name string) *sim.Entity {
	g.T.Helper()
	h, err := g.AddPlayer(name, color.RGBA{}, 0)
	if err != nil {
		g.T.Fatal(err)
	}
	return g.Entity(h)
}

// JoinAt adds a player who stands at a place and faces a yaw.
func (g *Game) JoinAt(x, y, z, yaw float32) *sim.Entity {
	g.T.Helper()
	e := g.Join(fmt.Sprint("player ", len(g.Players())+1))
	e.Teleport(mgl32.Vec3{x, y, z + collide.Skin}, yaw)
	return e
}

// Get returns the entity of a name, or else the first of a class.
func (g *Game) Get(name string) *sim.Entity {
	g.T.Helper()
	if e := g.First(name); e != nil {
		return e
	}
	for e := range g.All() {
		if e.Class() == name {
			return e
		}
	}
	g.T.Fatalf("there is no %s; log: %q", name, g.Logs)
	return nil
}

// InWall reports whether a character is inside the map or a brush entity.
func (g *Game) InWall(e *sim.Entity) bool {
	return g.Trace(collide.Sweep{Box: e.Box(), Start: e.Origin(), End: e.Origin(), Mask: collide.MaskShot}, e).StartSolid
}

// Hold makes a character hold some buttons, and go forward by a share of its
// pace, the way that it faces.
func Hold(e *sim.Entity, forward float32, buttons move.Buttons) {
	in := e.Input()
	in.Forward, in.Buttons = forward, buttons
	e.Drive(in)
}

// Aim turns a character's view to a point.
func Aim(e *sim.Entity, at mgl32.Vec3) {
	in := e.Input()
	in.Yaw, in.Pitch = shared.Bearing(at.Sub(e.Eye()))
	e.Drive(in)
}

// Room returns a map of the footfall profile: a wide floor at height 0, with one
// sub-model for each block, from *1. Each line of text is an entity: its class,
// and then KEY=VALUE words in which a comma stands for a space.
func Room(text string, models ...blocks.Block) *bsp.Map {
	return RoomOf(profile.Footfall, nil, text, models...)
}

// RoomOf is Room with a profile, and with more blocks in the world.
func RoomOf(profileName string, world []blocks.Block, text string, models ...blocks.Block) *bsp.Map {
	lists := [][]blocks.Block{append([]blocks.Block{blocks.Floor(), blocks.Box(-4096, -4096, 2048, 4096, 4096, 2112)}, world...)}
	for _, b := range models {
		lists = append(lists, []blocks.Block{b})
	}
	m := blocks.Map(profileName, lists...)
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			m.Entities = append(m.Entities, Dict(words[0], words[1:]...))
		}
	}
	if !strings.Contains(text, "info_player_") {
		m.Entities = append(m.Entities, Dict("info_player_start", "origin=-1000,-1000,40"))
	}
	return m
}

// Dict returns an entity's keys from KEY=VALUE words, as in Room.
func Dict(class string, words ...string) bsp.Dict {
	dict := bsp.Dict{{Key: "classname", Value: class}}
	for _, word := range words {
		key, value, _ := strings.Cut(word, "=")
		dict = append(dict, bsp.Pair{Key: key, Value: strings.ReplaceAll(value, ",", " ")})
	}
	return dict
}

// CorpusMaps returns the names for Load of the corpus's maps of a game, or of
// all games for "*".
func CorpusMaps(tb testing.TB, folder string) (names []string) {
	tb.Helper()
	files, err := filepath.Glob(filepath.Join(assettest.Corpus(tb, "."), folder, "maps", "*.bsp"))
	if err != nil || len(files) == 0 {
		tb.Fatalf("the corpus has no maps of %s: %v", folder, err)
	}
	for _, file := range files {
		names = append(names, filepath.Base(filepath.Dir(filepath.Dir(file)))+"/"+strings.TrimSuffix(filepath.Base(file), ".bsp"))
	}
	return names
}

// Load reads a map of the corpus, such as "quake/e0m2".
func Load(tb testing.TB, name string) *bsp.Map {
	tb.Helper()
	folder, name, _ := strings.Cut(name, "/")
	files := assets.NewPath()
	if err := files.Add(assettest.Corpus(tb, folder)); err != nil {
		tb.Fatal(err)
	}
	m, err := bsp.Load(files, name)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// Attack returns that of a built-in weapon.
func Attack(weapon defs.WeaponID) defs.Attack { return builtin.Catalogue().Weapons.At(weapon).Attack }

// Play starts a co-op game with some classes.
func Play(tb testing.TB, m *bsp.Map, classes ...sim.Class) *Game {
	tb.Helper()
	return Start(tb, game.Config{Config: sim.Config{Map: m, Classes: classes}})
}

// BuiltIn returns the built-in map.
func BuiltIn(tb testing.TB) *bsp.Map {
	tb.Helper()
	files := assets.NewPath()
	files.AddFS("built in", builtin.FS())
	m, err := bsp.Load(files, builtin.Map)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}
