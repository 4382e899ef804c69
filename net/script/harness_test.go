package script

import (
	"fmt"
	"image/color"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/net/console"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// stage is a map and a character, which are slow to load and can be shared.
type stage struct {
	level *bsp.Map
	rig   *anim.Rig
}

const starterMap = "../../cmd/footfall/app/internal/starter/game/maps/start.map"

func loadStage(t testing.TB, name string) stage {
	t.Helper()
	lib, err := librarytest.New()
	if err != nil {
		t.Fatal(err)
	}
	level, err := lib.LoadMap(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	character, err := lib.LoadModel("footfall")
	if err != nil {
		t.Fatal(err)
	}
	return stage{level, character.Rig}
}

// match is a real world with one player, and the host of it and its scripts.
type match struct {
	testing.TB
	stage
	*game.Game
	console      *console.Console
	scripts      []*Script
	player       *sim.Entity
	said, faults []string
	store        Store
}

func (g *match) Rig(uint16) *anim.Rig                                 { return g.rig }
func (g *match) Emit(shared.Event)                                    {}
func (g *match) Rewind(shared.Handle, *shared.Moment) bool            { return false }
func (g *match) Notify(_ shared.Handle, _ shared.Notice, text string) { g.said = append(g.said, text) }

// host is apart from match, whose TB has a Log of its own.
type host struct{ *match }

func (h host) Log(text string)                  { h.said = append(h.said, text) }
func (h host) Fault(err error)                  { h.faults = append(h.faults, err.Error()) }
func (h host) Player(*console.Call) *sim.Entity { return h.player }
func (h host) Store() *Store                    { return &h.store }
func (h host) Model(name string) (uint16, error) {
	if name != "robot" {
		return 0, fmt.Errorf("no character %s", name)
	}
	return 3, nil
}

// play starts scripts called 1.lua, 2.lua and so on.
func (s stage) play(t testing.TB, texts ...string) *match {
	t.Helper()
	g := &match{TB: t, stage: s, console: console.New()}
	classes, rules := entities.All(), game.Rules{}
	for i, text := range texts {
		one, err := Load(Source{Name: fmt.Sprint(i+1, ".lua"), Text: []byte(text)}, host{g}, 1)
		if err != nil {
			t.Fatal(err)
		}
		g.scripts, classes = append(g.scripts, one), append(classes, one.Classes()...)
		if mode, declared := one.Mode(); declared {
			rules = rules.WithMode(mode)
		}
	}
	var err error
	if g.Game, err = game.New(game.Config{Rules: rules, Config: sim.Config{Map: s.level, Catalogue: builtin.Catalogue(), Classes: classes, Host: host{g}}}); err != nil {
		t.Fatal(err)
	}
	for _, one := range g.scripts {
		one.Start(g.World, g.console)
	}
	handle, err := g.AddPlayer("Ann", color.RGBA{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	g.player = g.Entity(handle)
	t.Cleanup(func() {
		if len(g.faults) > 0 {
			t.Errorf("faults: %q", g.faults)
		}
	})
	return g
}

func (s stage) example(t testing.TB, name string) *match {
	t.Helper()
	text, err := fs.ReadFile(Files(), "examples/"+name+".lua")
	if err != nil {
		t.Fatal(err)
	}
	return s.play(t, string(text))
}

func (g *match) run(length time.Duration) {
	for range length / move.Tick {
		g.Step()
	}
}

func (g *match) command(guest bool, line string) {
	queue := console.Queue{Console: g.console, Guest: guest, Print: host{g}.Log}
	queue.Type(line)
	queue.Run(time.Time{})
}

// hear checks all that has been said since the last time.
func (g *match) hear(want ...string) {
	g.Helper()
	if !slices.Equal(g.said, want) {
		g.Errorf("heard %q\nwant  %q", g.said, want)
	}
	g.said = nil
}

// expectFault checks that there has been just one, and forgets it.
func (g *match) expectFault(parts ...string) {
	g.Helper()
	if len(g.faults) != 1 || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(g.faults[0], part) }) {
		g.Errorf("the faults are %q, want one with %q", g.faults, parts)
	}
	g.faults = nil
}
