package game_test

import (
	"errors"
	"fmt"
	"image/color"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"footfall/assets"
	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

type note struct{ about *sim.Entity }

func config(m *bsp.Map, host *simtest.Host, deathmatch bool, extra ...sim.Class) game.Config {
	return game.Config{Rules: game.Rules{Deathmatch: deathmatch, Skill: 2},
		Config: sim.Config{Map: m, Catalogue: builtin.Catalogue(), Classes: append(entities.All(), extra...), Host: host}}
}

func load(c game.Config, data []byte) (*game.Game, *note, error) {
	g, n, unknown, err := game.Load[note](c, data, func(saved uint16) uint16 { return saved })
	if err == nil && unknown != nil {
		err = fmt.Errorf("it left out %q", unknown)
	}
	return g, n, err
}

// busy returns a game of bots in which, by seeded chance, much is under way.
func busy(tb testing.TB, m *bsp.Map, seed uint64) *simtest.Game {
	random := rand.New(rand.NewPCG(seed, 0))
	g := simtest.Start(tb, config(m, &simtest.Host{Deaf: true}, random.IntN(3) == 0))
	for range 3 {
		bot, err := entities.AddBot(g.World, "", 0)
		if err != nil {
			tb.Fatal(err)
		}
		_ = game.Give(g.Entity(bot), "rocket_launcher", 0) // only the dead are refused
	}
	if _, err := g.SpawnNPCs(shared.Handle{}, 3); err == nil {
		_, _ = g.WalkNPCs(shared.Handle{}) // many maps have no room for a ring
	}
	g.Run(time.Duration(40+random.IntN(200)) * move.Tick)
	// Set off doors, trains and delayed targets, and save while they and a rocket are on their way.
	for e := range g.All() {
		if random.IntN(4) == 0 && !e.IsCharacter() {
			e.Use(sim.Use{Activator: g.Players()[0]})
		}
	}
	g.Players()[1].Attack(simtest.Attack(assettest.GrenadeLauncher), 0, -30)
	g.Run(time.Duration(1+random.IntN(12)) * move.Tick)
	return g
}

func courseOf(w *sim.World, ticks int) *simtest.Course {
	var c simtest.Course
	for range ticks {
		w.Step()
		c.Note(w)
	}
	return &c
}

// savesVariable names a folder of saves, for the test's second process to play on from.
const savesVariable = "FOOTFALL_TEST_SAVES"

func TestALoadedWorldGoesOnAsTheSavedOneInAnotherProcess(t *testing.T) {
	const ticks = 400
	folder, loading := os.LookupEnv(savesVariable)
	if !loading {
		folder = t.TempDir()
	}
	for i, name := range append(simtest.CorpusMaps(t, "*"), builtin.Map) {
		file := filepath.Join(folder, fmt.Sprint(i))
		var m *bsp.Map
		if name == builtin.Map {
			m = simtest.BuiltIn(t)
		} else {
			m = simtest.Load(t, name)
		}
		if loading {
			checkSave(t, m, file, ticks)
			continue
		}
		g := busy(t, m, uint64(i))
		data, lost := game.Save(g.Game, &note{})
		if lost != nil {
			t.Errorf("%s loses %q", name, lost)
		}
		if err := errors.Join(os.WriteFile(file, data, 0o666), os.WriteFile(file+".course", courseOf(g.World, ticks).Encode(), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if !loading {
		other := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		other.Env = append(os.Environ(), savesVariable+"="+folder)
		if said, err := other.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, said)
		}
	}
}

func checkSave(t *testing.T, m *bsp.Map, file string, ticks int) {
	data, _ := os.ReadFile(file) // what is missing does not load
	recorded, _ := os.ReadFile(file + ".course")
	wanted, err := simtest.DecodeCourse(recorded)
	if err != nil {
		t.Fatal(err)
	}
	g, _, err := load(config(m, &simtest.Host{Deaf: true}, false), data)
	if err == nil {
		err = courseOf(g.World, ticks).Differs(wanted)
	}
	if err != nil {
		t.Errorf("%s: %v", m.Name, err)
	}
}

// tally is a class as a program of someone else's might write it.
type tally struct {
	step, count int
	seen        map[*sim.Entity][]time.Duration
	report      func()
}

func (c *tally) Keys(k *sim.KeySet) { k.Integer(&c.step, "step", 7, "") }

func (c *tally) Use(e *sim.Entity, u sim.Use) {
	c.count, c.step = c.count+c.step, 0
	c.seen = map[*sim.Entity][]time.Duration{u.Activator: {e.World().Time()}}
}

func TestAClassIsSavedWithNoCodeOfItsOwnAndSaveSaysWhatIsNot(t *testing.T) {
	m, class := simtest.Room("misc_tally targetname=t"), sim.Define("misc_tally", "", tally{})
	g := simtest.Start(t, config(m, &simtest.Host{}, false, class))
	player, e := g.Join("Ada"), g.Get("t")
	g.Run(time.Second)
	e.Use(sim.Use{Activator: player})
	before, _ := sim.As[*tally](e)
	before.report, e.On.Think = func() {}, func(*sim.Entity) {}
	e.After(time.Second, func(*sim.Entity) {})
	data, lost := game.Save(g.Game, &note{e})
	want := []string{
		"a Go function that waits to be called for misc_tally", "the Go field tally.report, which is not plain data",
		"the Go function that misc_tally was given for Think",
	}
	if !slices.Equal(lost, want) {
		t.Errorf("lost %q", lost)
	}
	loaded, kept, err := load(config(m, &simtest.Host{}, false, class), data)
	if err != nil {
		t.Fatal(err)
	}
	if c, ok := sim.As[*tally](kept.about); !ok || kept.about != loaded.First("t") || c.count != 7 || c.step != 0 || c.seen[loaded.Players()[0]][0] != time.Second {
		t.Errorf("it came back as %+v", c)
	}
	if _, _, err := load(config(m, &simtest.Host{}, false), data); err == nil || !strings.Contains(err.Error(), `class "misc_tally"`) {
		t.Errorf("without the class: %v", err)
	}
}

func TestASaveNamesWhatTheCatalogueNumbers(t *testing.T) {
	with := func(text string) game.Config {
		c, files := config(simtest.Room(""), &simtest.Host{}, false), assets.NewPath()
		files.AddFS("built in", builtin.FS())
		files.AddFS("mod", fstest.MapFS{"defs/mod.toml": {Data: []byte(text)}})
		sources, err := defs.Find(files)
		if err == nil {
			c.Catalogue, err = defs.Parse(sources)
		}
		if err != nil {
			t.Fatal(err)
		}
		return c
	}
	const bow, sling = "ammo.bolts = {}\nweapon.bow = { like = 'rifle', ammo = 'bolts', starting = false }\n", "ammo.stones = {}\nweapon.sling = { like = 'rifle' }\n"
	g := simtest.Start(t, with(bow))
	if err := game.Give(g.Join("Ada"), "bow", 12); err != nil {
		t.Fatal(err)
	}
	data, _ := game.Save(g.Game, &note{})
	loaded, _, err := load(with(sling+bow), data)
	if err != nil {
		t.Fatal(err)
	}
	if arms := game.InventoryOf(loaded.Players()[0]).Arms; arms.Weapon != "bow" || !maps.Equal(arms.Ammo, map[string]int16{"bullets": 60, "bolts": 12}) {
		t.Errorf("after the catalogue grew, the player has %+v", arms)
	}
	if _, _, err := load(with(sling), data); err == nil || !strings.Contains(err.Error(), `weapon "bow"`) {
		t.Errorf("without the weapon: %v", err)
	}
}

// A file's checksum keeps mere damage from getting this far.
func FuzzLoad(f *testing.F) {
	m := simtest.Room(`func_door model=*1 
 func_plat model=*2 
 monster_soldier origin=-700,-1000,30 
 item_health origin=0,0,30
		trigger_relay targetname=a target=a delay=5`, blocks.Box(0, 100, 0, 64, 108, 96), blocks.Box(200, 100, 0, 264, 164, 96))
	data, _ := game.Save(busy(f, m, 2).Game, &note{})
	c := config(m, &simtest.Host{Deaf: true}, false)
	f.Add(uint16(0), []byte{})
	f.Add(uint16(len(data)/2), []byte{0xff, 1})
	f.Fuzz(func(t *testing.T, at uint16, patch []byte) {
		spoilt := slices.Clone(data)
		copy(spoilt[int(at)%len(data):], patch)
		c.Host = &simtest.Host{Deaf: true, Skeleton: c.Host.Rig(0)}
		g, _, _, err := game.Load[note](c, spoilt, func(uint16) uint16 { return 0 })
		if err != nil {
			if len(patch) == 0 {
				t.Fatal(err)
			}
			return
		}
		_, _ = g.AddPlayer("Ada", color.RGBA{}, 0)
		for range 5 {
			g.Step()
		}
		g.AppendStates(nil)
		_, _ = g.WalkNPCs(shared.Handle{})
		again, _ := game.Save(g, &note{})
		if len(again) == 0 || len(g.Scores()) != len(g.Players()) {
			t.Error("it loaded, but is not whole")
		}
	})
}

// The target is under 10 ms, which is all of a save that holds up the tick.
func BenchmarkSave(b *testing.B) {
	g := busy(b, simtest.Load(b, "quake/e0m2"), 2)
	var data []byte
	for b.Loop() {
		data, _ = game.Save(g.Game, &note{})
	}
	b.ReportMetric(float64(len(data))/1e3, "kB")
	b.ReportMetric(float64(g.SlotsInUse()), "entities")
}
