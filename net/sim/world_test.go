package sim_test

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func start(tb testing.TB, m *bsp.Map, extra ...sim.Class) *simtest.Game {
	tb.Helper()
	return simtest.Start(tb, game.Config{Config: sim.Config{Map: m, Classes: append(entities.All(), extra...)}})
}

func bare(g *simtest.Game, at mgl32.Vec3) *sim.Entity {
	g.T.Helper()
	e, err := g.NewEntity("thing", at)
	if err != nil {
		g.T.Fatal(err)
	}
	return e
}

// diarist notes each call of its lifecycle.
type diarist struct {
	diary *[]string
	size  int
}

func (d *diarist) note(e *sim.Entity, what string) { *d.diary = append(*d.diary, e.Name()+" "+what) }

func (d *diarist) Keys(k *sim.KeySet)      { k.Integer(&d.size, "size", 7, "A number.") }
func (d *diarist) PreSpawn(e *sim.Entity)  { d.note(e, fmt.Sprint("PreSpawn ", d.size)) }
func (d *diarist) PreThink(e *sim.Entity)  { d.note(e, "PreThink") }
func (d *diarist) Think(e *sim.Entity)     { d.note(e, fmt.Sprint("Think ", e.Origin()[0])) }
func (d *diarist) PostThink(e *sim.Entity) { d.note(e, fmt.Sprint("PostThink ", e.Origin()[0])) }
func (d *diarist) Remove(e *sim.Entity)    { d.note(e, "Remove") }

func (d *diarist) Spawn(e *sim.Entity) {
	d.note(e, "Spawn")
	e.SetHealth(10)
	e.SetMoveType(sim.MoveNoclip)
	e.SetVelocity(mgl32.Vec3{40, 0, 0})
	e.ThinkIn(2 * move.Tick)
}

func (d *diarist) PostSpawn(e *sim.Entity) {
	if d.note(e, "PostSpawn"); e.World().First(e.Targets.Use) == nil {
		e.Fail("has no target")
	}
}

func (d *diarist) Use(e *sim.Entity, u sim.Use)     { d.note(e, fmt.Sprint("Use ", u.Type, u.Value)) }
func (d *diarist) Pain(e *sim.Entity, b sim.Damage) { d.note(e, fmt.Sprint("Pain ", b.Amount)) }

func (d *diarist) Die(e *sim.Entity, b sim.Damage) {
	d.note(e, "Die "+b.Cause)
	e.RemoveIn(0)
}

func TestLifecycleOrder(t *testing.T) {
	var diary []string
	g := start(t, simtest.Room("diarist targetname=a target=b size=3 \n diarist targetname=b"),
		sim.Define("diarist", "", diarist{diary: &diary}))
	a := g.Get("a")
	g.Run(2 * move.Tick)
	a.Use(sim.Use{Type: sim.UseSet, Value: 5})
	for _, cause := range []string{"first", "second", "third"} {
		a.Hurt(sim.Damage{Amount: 6, Cause: cause})
	}
	g.Step()
	want := []string{
		"a PreSpawn 3", "a Spawn", "b PreSpawn 7", "b Spawn", "a PostSpawn", "b PostSpawn", "b Remove",
		"a PreThink", "a PostThink 1", "a PreThink", "a Think 1", "a PostThink 2",
		"a Use 3 5", "a Pain 6", "a Die second", "a Remove",
	}
	if !slices.Equal(diary, want) {
		t.Errorf("got  %q\nwant %q", diary, want)
	}
	if a.Dict().Get("size") != "3" || simtest.Count(g.Logs, `diarist "b" at 0 0 0: has no target; removed`) != 1 {
		t.Errorf("keys %v, log %q", a.Dict(), g.Logs)
	}
}

func TestThinkRepeatsAndCanBeSwapped(t *testing.T) {
	g := start(t, simtest.Room(""))
	e, calls := bare(g, mgl32.Vec3{}), ""
	e.On.Think = func(e *sim.Entity) {
		if calls += "a"; len(calls) == 2 {
			e.On.Think = func(*sim.Entity) { calls += "b" }
		}
	}
	e.ThinkEvery(100 * time.Millisecond)
	g.Run(500 * time.Millisecond)
	e.StopThinking()
	if g.Run(time.Second); calls != "aabbb" {
		t.Errorf("calls: %s", calls)
	}
}

func fill(g *simtest.Game) (made []*sim.Entity) {
	for {
		e, err := g.NewEntity("filler", mgl32.Vec3{})
		if err != nil {
			if !errors.Is(err, sim.ErrFull) || g.SlotsInUse() != shared.MaxEntities {
				g.T.Fatalf("%v with %d entities", err, g.SlotsInUse())
			}
			return made
		}
		made = append(made, e)
	}
}

func TestSlotsNextTenantIsUntouched(t *testing.T) {
	g := start(t, simtest.Room(""))
	a := bare(g, mgl32.Vec3{})
	fill(g)
	a.SetName("a")
	a.On.Think = func(*sim.Entity) { t.Error("a freed entity thought") }
	a.ThinkIn(time.Second)
	a.RemoveIn(time.Second)
	a.After(time.Second, func(*sim.Entity) { t.Error("a freed entity's delayed call ran") })
	a.Remove()

	b := bare(g, mgl32.Vec3{1, 2, 3})
	a.SetOrigin(mgl32.Vec3{900, 9, 9})
	a.SetSolidity(sim.SolidBox)
	a.SetName("b")
	a.Remove()
	g.Run(2 * time.Second)
	if b.Handle().Slot != a.Handle().Slot || b.Handle() == a.Handle() {
		t.Fatalf("handles %v and %v", a.Handle(), b.Handle())
	}
	if a.Alive() || g.Entity(a.Handle()) != nil || g.First("a") != nil || g.First("b") != nil || g.Entity(b.Handle()) != b {
		t.Error("the freed entity can still be found, or the new one cannot")
	}
	if found := slices.Collect(g.Within(bsp.Box{Min: b.Origin(), Max: b.Origin()})); !slices.Equal(found, []*sim.Entity{b}) {
		t.Errorf("at the new entity's place: %v", found)
	}
}

func TestFullPoolRefusesAndRecoversInOneTick(t *testing.T) {
	g := start(t, simtest.Room("func_door model=*1", blocks.Box(0, 0, 0, 8, 64, 96)))
	player := g.Join("p")
	made := fill(g)
	if _, err := g.AddPlayer("late", player.Look.Colour, 0); !errors.Is(err, sim.ErrFull) {
		t.Errorf("AddPlayer: %v", err)
	}
	if _, err := g.SpawnNPCs(shared.Handle{}, 1); !errors.Is(err, sim.ErrFull) {
		t.Errorf("SpawnNPCs: %v", err)
	}
	player.Attack(simtest.Attack(assettest.RocketLauncher), 0, 0)
	player.Hurt(sim.Damage{Amount: 1000})
	again := 0
	g.After(0, func() {
		for _, e := range made[:100] {
			e.Remove()
		}
		again = len(fill(g))
	})
	if g.Step(); again != 100 || len(g.Logs) != 0 {
		t.Errorf("%d spawned; log %q", again, g.Logs)
	}
}

func TestPanicRemovesOnlyItsEntity(t *testing.T) {
	g := start(t, simtest.Room("trigger_relay targetname=relay target=pair"))
	bad, good, used := bare(g, mgl32.Vec3{}), bare(g, mgl32.Vec3{}), false
	bad.SetName("pair")
	good.SetName("pair")
	bad.On.Use = func(e *sim.Entity, _ sim.Use) { _ = e.Dict()[5] }
	bad.On.Remove = func(*sim.Entity) { panic("again") }
	good.On.Use = func(*sim.Entity, sim.Use) { used = true }
	g.Get("relay").Use(sim.Use{})
	if bad.Alive() || !used || !g.Get("relay").Alive() || simtest.Count(g.Logs, `thing "pair" panicked in Use (world_test.go:`) != 1 {
		t.Errorf("alive %v, neighbour used %v, log %q", bad.Alive(), used, g.Logs)
	}
	player := g.Join("p")
	player.On.PreThink = func(*sim.Entity) { panic("a script's fault") }
	if g.Run(time.Second); !player.Alive() || simtest.Count(g.Logs, "a script's fault") != 1 {
		t.Errorf("player alive %v, log %q", player.Alive(), g.Logs)
	}
}

func TestLoopsOfTargetsEnd(t *testing.T) {
	for name, line := range map[string]string{
		"at once":    "trigger_relay targetname=a target=a\n",
		"with delay": "trigger_relay targetname=a target=a delay=0.01\n",
	} {
		g := start(t, simtest.Room(strings.Repeat(line, 2)))
		g.Get("a").Use(sim.Use{})
		if g.Run(18 * move.Tick); len(g.Logs) != 1 {
			t.Errorf("%s: log %q", name, g.Logs)
		}
	}
}

// Whatever callbacks do to each other, the index agrees with the entities and no slot is lost.
func TestRandomMeddlingKeepsTheWorldSound(t *testing.T) {
	host, level := &simtest.Host{Deaf: true}, simtest.Room("", blocks.Box(-64, -64, 0, 64, 64, 16))
	rapid.Check(t, func(rt *rapid.T) {
		host.Logs = nil
		g := simtest.Start(t, game.Config{Config: sim.Config{Map: level, Host: host, Seed: rapid.Uint64().Draw(rt, "seed")}})
		m := &meddler{g: g, all: []*sim.Entity{g.Join("p"), g.InSlot(0)}}
		for range 30 {
			m.meddle(nil)
			m.meddle(nil)
			g.Step()
		}
		live := slices.Collect(g.All())
		for _, e := range live[1:] {
			if !slices.Contains(slices.Collect(g.Within(e.Bounds())), e) {
				rt.Fatalf("%v is not in the index at %v", e, e.Bounds())
			}
		}
		if len(live) != g.SlotsInUse() || simtest.Count(g.Logs, "panicked") > 0 {
			rt.Fatalf("%d entities in %d slots; log %q", len(live), g.SlotsInUse(), g.Logs)
		}
	})
}

type meddler struct {
	g     *simtest.Game
	all   []*sim.Entity
	calls int
}

func (m *meddler) meddle(self *sim.Entity) {
	r := m.g.Rand()
	e := m.all[r.IntN(len(m.all))]
	if m.calls++; m.calls > 2000 {
		return
	} else if self != nil && r.IntN(2) == 0 {
		e = self
	}
	v := mgl32.Vec3{r.Float32()*200 - 100, r.Float32()*200 - 100, r.Float32() * 60}
	if r.IntN(20) == 0 {
		v[0] = float32(math.NaN())
	}
	actions := []func(){
		func() { m.add(v) }, func() { m.add(v) }, e.Remove, func() { e.SetOrigin(v) }, func() { e.SetVelocity(v) },
		func() { e.Teleport(v, v[0]) }, func() { e.SetSize(v[0], v[2]) }, func() { e.SetBrush(1) }, func() { e.MoveTo(v, 300) },
		func() { e.SetSpin(v) }, func() { e.SetMoveType(sim.MoveType(r.IntN(11))) }, func() { e.SetSolidity(sim.Solidity(r.IntN(4))) },
		func() { e.Use(sim.Use{}) }, func() { e.Hurt(sim.Damage{Amount: r.IntN(90), Attacker: self, Kick: v}) },
		func() { e.Attack(e.World().Catalogue().Weapons.At(defs.WeaponID(r.IntN(5))).Attack, v[0], v[1]) }, func() { e.SetHealth(20) }, func() { e.DropToFloor(99) },
	}
	actions[r.IntN(len(actions))]()
}

func (m *meddler) add(at mgl32.Vec3) {
	e := bare(m.g, at)
	e.On = sim.Callbacks{
		PreThink: m.meddle, Arrive: m.meddle, Remove: m.meddle,
		Touch: func(e *sim.Entity, _ sim.Touch) { m.meddle(e) }, Use: func(e *sim.Entity, _ sim.Use) { m.meddle(e) },
		Pain: func(e *sim.Entity, _ sim.Damage) { m.meddle(e) }, Die: func(e *sim.Entity, _ sim.Damage) { m.meddle(e) },
		Blocked: func(e, _ *sim.Entity) { m.meddle(e) },
	}
	m.all = append(m.all, e)
}

func TestMovingAndResizingRelink(t *testing.T) {
	g := start(t, simtest.Room(""))
	e := bare(g, mgl32.Vec3{})
	e.SetSolidity(sim.SolidBox)
	e.SetOrigin(mgl32.Vec3{2000, 0, 0})
	e.SetSize(200, 50)
	hit := g.Trace(collide.Sweep{Start: mgl32.Vec3{0, 190, 40}, End: mgl32.Vec3{3000, 190, 40}, Mask: collide.MaskPlayer}, nil)
	if hit.Slot != e.Handle().Slot || mgl32.Abs(hit.End[0]-1800) > 0.1 {
		t.Errorf("%+v", hit)
	}
}

func TestRemovalOnceOldAndUnseen(t *testing.T) {
	g := start(t, simtest.Room("func_wall model=*1", blocks.Box(100, -50, 0, 110, 50, 200)))
	player, e := g.JoinAt(0, 0, 0, 0), bare(g, mgl32.Vec3{50, 0, 10})
	e.RemoveWhen(func(e *sim.Entity) bool { return e.Age() > time.Second && e.Unseen() })
	if g.Run(3 * time.Second); !e.Alive() {
		t.Fatal("it vanished in plain view")
	}
	player.Teleport(mgl32.Vec3{200, 0, 1}, 0)
	g.Until(time.Second, "it is removed", func() bool { return !e.Alive() })
}

func TestUnknownClassGetsOneWarning(t *testing.T) {
	m := simtest.Room("widget origin=1,2,3 \n widget origin=4,5,6 \n func_door")
	g := start(t, m)
	want := []string{
		`unknown class "widget": 2 left out, the first at 1 2 3`,
		`#1 func_door at 0 0 0: needs a brush model such as *1, not ""; removed`,
	}
	if unknown := entities.CountClasses(m, entities.All()).Unknown; !slices.Equal(g.Logs, want) || len(unknown) != 1 || unknown["widget"] != 2 {
		t.Errorf("log %q, unknown %v", g.Logs, unknown)
	}
}

func TestSkillAndModeChooseEntities(t *testing.T) {
	m := simtest.Room(`info_notnull targetname=e spawnflags=256
		info_notnull targetname=n spawnflags=512
		info_notnull targetname=h not_hard=1
		info_notnull targetname=d spawnflags=2048
		info_notnull targetname=c not_coop=1`)
	for rules, want := range map[game.Rules]string{{}: "nhd", {Skill: 1}: "ehd", {Skill: 3}: "end", {Deathmatch: true}: "enhc"} {
		got := ""
		for e := range simtest.Start(t, game.Config{Rules: rules, Config: sim.Config{Map: m, Classes: entities.All()}}).All() {
			got += e.Name()
		}
		if got != want {
			t.Errorf("%+v: %s, want %s", rules, got, want)
		}
	}
}

type misspelt struct{}

func (*misspelt) Touch(_, _ *sim.Entity) {}

func TestDefineRefusesACallbackThatWouldNeverRun(t *testing.T) {
	defer func() {
		if text := fmt.Sprint(recover()); !strings.Contains(text, "method Touch") {
			t.Errorf("panic: %s", text)
		}
	}()
	sim.Define("misspelt", "", misspelt{})
}

func TestKeysAreReadWithDefaults(t *testing.T) {
	type values struct {
		n, choice     int
		f             float32
		d             time.Duration
		v             mgl32.Vec3
		byBit, byName bool
		colour        color.RGBA
	}
	var got values
	class := sim.Class{Name: "keyed", Build: func(_ *sim.Entity, k *sim.KeySet) {
		k.Integer(&got.n, "n", 1, "")
		k.Number(&got.f, "f", 2, "")
		k.Seconds(&got.d, "d", time.Second, "")
		k.Vector(&got.v, "v", mgl32.Vec3{1, 1, 1}, "")
		k.Choice(&got.choice, "choice", []string{"a", "b"}, "")
		k.Flag(&got.byBit, "by_bit", 2, "")
		k.Flag(&got.byName, "by_name", 4, "")
		k.Colour(&got.colour, "colour", color.RGBA{1, 2, 3, 255}, "")
	}}
	defaults := values{n: 1, f: 2, d: time.Second, v: mgl32.Vec3{1, 1, 1}, colour: color.RGBA{1, 2, 3, 255}}
	for _, c := range []struct {
		keys     string
		want     values
		warnings int
	}{
		{"f=", defaults, 0},
		{
			"N=3.7 f=1e2 d=-5 v=1,2,3 choice=B spawnflags=2 by_name=1 colour=300,128,0",
			values{3, 1, 100, sim.Never, mgl32.Vec3{1, 2, 3}, true, true, color.RGBA{255, 128, 0, 255}}, 0,
		},
		{"n=x f=NaN d=1e99 v=1,2 choice=c colour=red", defaults, 6},
	} {
		if g := start(t, simtest.Room("keyed "+c.keys), class); got != c.want || len(g.Logs) != c.warnings {
			t.Errorf("%s: %+v, log %q", c.keys, got, g.Logs)
		}
	}
}
