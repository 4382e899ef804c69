package server_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"footfall/assets/atomicfile"
	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/net/internal/simtest"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/move"
)

// ledger is a script with state of every kind that a save keeps, and two that it cannot.
const ledger = `
local ticks, rolls = 0, {}
local Tally = {}
Tally.__index = Tally
function Tally:add(n) self.total = self.total + n end
tally = setmetatable({ total = 0, huge = math.huge, raw = "\255\0" }, Tally)

class("misc_spinner", {
  keys = { rate = 3 },
  spawn = function(self) self:setProp("key"); self.turns = 0; self:thinkEvery(0.1) end,
  think = function(self) self.turns = self.turns + self.keys.rate; self:setFacing(self.turns + math.random(90)) end,
})

on("start", function()
  game.spawn("misc_spinner", vec(0, 0, 60), { rate = 7, targetname = "spinner" })
  local npc, legs = game.spawnNPC(vec(-300, -300, 1)), 0
  local function pace() legs = legs + 1; npc:walkTo(vec(-300 + 200 * (legs % 2), -300, 1), "run", pace) end
  pace()
  local secret = "kept"
  after(4, function() rolls.late = secret; npc:setLumos(true) end)
  waiting = coroutine.create(function() end)
end)
on("tick", function() ticks = ticks + 1; rolls[#rolls + 1] = math.random(6); tally:add(rolls[#rolls]) end)
on("load", function(changed) print("loaded", changed, ticks) end)
command("ledger", { run = function()
  return table.concat({ "ledger", ticks, #rolls, tally.total, tostring(rolls.late), game.find("spinner").turns, #tally.raw }, " ")
end })
`

// keeper is a server with a home and a game folder.
type keeper struct {
	*rig
	home, folder string
	failures     []string
}

func newKeeper(t *testing.T, home, script string) *keeper {
	t.Helper()
	k := &keeper{rig: &rig{T: t}, home: home, folder: t.TempDir()}
	k.write("scripts/ledger.lua", []byte(script))
	k.write("maps/yard.bsp", readFile(t, "testdata/yard.bsp"))
	lib, err := librarytest.New(k.folder)
	if err != nil {
		t.Fatal(err)
	}
	lib.Files().AddFS("test", fstest.MapFS{builtin.Character: {}})
	k.Server = server.New(server.Config{Library: lib, Classes: entities.All(), Token: "secret", Home: home, Seed: uint64(len(k.folder)),
		Print: func(line string) { k.log = append(k.log, line) }, Fail: func(err error) { k.failures = append(k.failures, err.Error()) }})
	t.Cleanup(k.Close)
	return k
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (k *keeper) write(name string, data []byte) {
	if err := atomicfile.Write(filepath.Join(k.folder, name), data, atomicfile.Public); err != nil {
		k.Fatal(err)
	}
}

// do runs commands to their end, and returns what they printed.
func (k *keeper) do(script string) string {
	from := len(k.log)
	k.Operator().Script(script)
	for k.run(1); k.Operator().Len() > 0; k.run(1) {
		time.Sleep(time.Millisecond)
	}
	return strings.Join(k.log[from:], "\n")
}

// follow has a course note each of the world's ticks, however long the disk takes.
func follow(w *sim.World, from time.Duration, ticks int) *simtest.Course {
	course := &simtest.Course{}
	w.Observe(sim.Observer{Tick: func() {
		if tick := int((w.Time() - from) / move.Tick); tick > 1 && tick <= ticks+1 {
			course.Note(w)
		}
	}})
	return course
}

func (k *keeper) runUntil(at time.Duration) { k.run(int((at - k.World().Time()) / move.Tick)) }

// A change of format needs a new fixture beside the old:
//
//	go test ./net/server -run ALoadedServer -args fixture
func TestALoadedServerGoesOnWithItsScriptsAndItsTick(t *testing.T) {
	t.Parallel()
	first := newKeeper(t, t.TempDir(), ledger)
	first.do("skill 2; map yard; pause; addbot 1; spawnnpc 2; pause")
	first.runUntil(2 * time.Second)
	tick := first.Tick()
	said := first.do("pause; save First")
	if !strings.Contains(said, "Saved first.\nIt does not keep scripts/ledger.lua: a coroutine in waiting.") || strings.Count(said, "not keep") != 1 {
		t.Errorf("save said %q: %q", said, first.failures)
	}
	wanted := follow(first.World(), 2*time.Second, 400)
	first.do("pause")
	first.runUntil(13 * time.Second)
	if slices.Contains(flag.Args(), "fixture") {
		if err := os.WriteFile("testdata/version1.save", readFile(t, filepath.Join(first.home, "saves", "first.save")), 0o666); err != nil {
			t.Fatal(err)
		}
	}

	second := newKeeper(t, first.home, ledger)
	second.Operator().Script("load")
	for second.run(1); second.World() == nil && second.failures == nil; second.run(1) {
		time.Sleep(time.Millisecond)
	}
	if second.Tick() != tick+1 || second.Game().Rules().Skill != 2 || !slices.Contains(second.log, "loaded false 80") {
		t.Fatalf("it went on from tick %d, not %d, after %q and %q", second.Tick(), tick+1, second.log, second.failures)
	}
	course := follow(second.World(), 2*time.Second, 400)
	second.runUntil(13 * time.Second)
	if err := course.Differs(wanted); err != nil {
		t.Error(err)
	}
	if a, b := first.do("ledger"), second.do("ledger"); a != b || !strings.Contains(a, "520 520") || !strings.Contains(a, "kept") {
		t.Errorf("the saved script has %q, and the loaded one %q", a, b)
	}
}

func withFixture(t *testing.T, script string) *keeper {
	k := newKeeper(t, t.TempDir(), script)
	if err := atomicfile.Write(filepath.Join(k.home, "saves", "old.save"), readFile(t, "testdata/version1.save"), atomicfile.Private); err != nil {
		t.Fatal(err)
	}
	return k
}

func TestASaveOfVersion1LoadsWhole(t *testing.T) {
	t.Parallel()
	k := withFixture(t, ledger)
	if said := k.do("load old"); said != "loaded false 80\nLoaded old." || k.failures != nil {
		t.Fatalf("%q, %q", said, k.failures)
	}
	w := k.World()
	if len(w.Players()) != 1 || len(k.Game().NPCs()) < 2 || !w.First("gate").Moving() || w.First("spinner") == nil {
		t.Errorf("%d players and %d NPCs; the gate is at %v", len(w.Players()), len(k.Game().NPCs()), w.First("gate").Origin())
	}
	k.runUntil(6 * time.Second)
	if said := k.do("ledger"); !strings.HasPrefix(said, "ledger 240 240 ") || !strings.HasSuffix(said, " kept 420 2") || w.First("late") != nil {
		t.Errorf("the script has %q, and the delayed target is %v", said, w.First("late"))
	}
}

func TestAChangedScriptKeepsItsData(t *testing.T) {
	t.Parallel()
	k := withFixture(t, "local function unused() end\n"+strings.Replace(ledger, "self.total + n", "self.total + 1000", 1))
	if said := k.do("load old"); !strings.Contains(said, "loaded true 80") || !strings.Contains(said, "has changed since the save") {
		t.Fatalf("%q, %q", said, k.failures)
	}
	k.runUntil(6 * time.Second)
	var total int
	said := k.do("ledger")
	if _, err := fmt.Sscanf(said, "ledger 240 240 %d nil 420 2", &total); err != nil || total < 160*1000+80 || total > 160*1000+6*80 {
		t.Errorf("the script has %q", said)
	}
}

func TestARefusedSaveLeavesTheGameRunning(t *testing.T) {
	t.Parallel()
	k := withFixture(t, ledger)
	old := readFile(t, "testdata/version1.save")
	old[len(old)/2]++
	if err := os.WriteFile(filepath.Join(k.home, "saves", "torn.save"), old, 0o666); err != nil {
		t.Fatal(err)
	}
	k.do("map yard")
	w := k.World()
	refuse := func(name, why string) {
		t.Helper()
		k.failures = nil
		k.do("load " + name)
		if len(k.failures) != 1 || !strings.Contains(k.failures[0], why) || k.World() != w || !strings.HasPrefix(k.do("ledger"), "ledger ") {
			t.Errorf("loading %s gave %q", name, k.failures)
		}
	}
	refuse("torn", "it is damaged")
	refuse("absent", "no such save")
	refuse("../old", "no name for a save")
	k.write("scripts/ledger.lua", []byte("-- gone"))
	refuse("old", `the class "misc_spinner"`)
	k.write("maps/yard.bsp", append(readFile(t, "testdata/yard.bsp"), 0))
	refuse("old", "has changed since it was saved")
}
