package script

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	lua "github.com/yuin/gopher-lua"

	"footfall/anim"
	"footfall/assets"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func TestInTheStarterMap(t *testing.T) {
	s := loadStage(t, starterMap)
	for name, test := range map[string]func(*testing.T, stage){
		"events": testEvents, "timers": testTimers, "numbers": testNumbers, "commands": testCommands, "flags": testFlags,
		"positions alone give a gait": testGait, "walking": testWalking, "queries": testQueries,
		"lifecycle": testLifecycle, "movers": testMovers, "faults": testFaults, "runaways": testRunaways,
		"bad arguments": testBadArguments, "parade": testParade, "waves": testWaves, "puzzle": testPuzzle,
	} {
		t.Run(name, func(t *testing.T) { test(t, s) })
	}
}

func testEvents(t *testing.T, s stage) {
	g := s.play(t, `
		on("start", function() print("start", game.map(), game.metre(), #game.players()) end)
		on("end", function() print("end") end)
		on("tick", function(dt) print(dt, game.time()) end)
		on("join", function(p) print("join", p:name()) end)
		on("leave", function(p) print("leave", p:name()) end)
		on("chat", function(p, text) print(p and p:name(), text) return text ~= "secret" end)
		on("damage", function(e, d) print("damage", e:class(), d.amount, d.attacker:name(), d.part) end)
		on("death", function(e, d) print("death", e:class(), d.cause) end)`)
	g.Step()
	g.hear("start start 32 0", "join Ann", "0.025 0.025")
	if !g.scripts[0].Chat(g.player, "hello") || g.scripts[0].Chat(nil, "secret") {
		t.Error("only the secret should be withheld")
	}
	g.hear("Ann hello", "nil secret")
	npc, _ := g.AddNPC(mgl32.Vec3{0, 0, 1}, 0)
	npc.Hurt(sim.Damage{Amount: 500, Attacker: g.player, Part: anim.PartHead, Cause: "rifle"}) // which bursts it
	g.RemovePlayer(g.player.Handle())
	g.scripts[0].Stop()
	g.Step()
	g.hear("damage npc 500 Ann head", "death npc rifle", "leave Ann", "end")
}

func testNumbers(t *testing.T, s stage) {
	g := s.play(t, `on("start", function() print(0.1 + 0.2, math.huge, vec("010").x, ("%s|"):format(vec(1, 2, 3)) .. 1e15) end)`)
	g.hear("0.3 inf 10 1 2 3|1e+15")
}

func testTimers(t *testing.T, s stage) {
	g := s.play(t, `
		after(0.1, function() print("once", game.time()) after(0, function() print("next", game.time()) end) end)
		after(0.1, print):cancel()
		local n = 0
		every(0.2, function(timer) n = n + 1 print("every", game.time()) if n == 2 then timer:cancel() end end)`)
	g.run(time.Second)
	g.hear("once 0.1", "next 0.125", "every 0.2", "every 0.4")
}

func testCommands(t *testing.T, s stage) {
	g := s.play(t, `
		command("greet", {help = "Say hello.", usage = "WHOM", who = "anyone", run = function(p, whom)
			if whom == "oops" then error("the secret is 7") end
			return whom and p:name() .. " greets " .. whom or false end})
		command("rig", {run = function() return 1 end})
		command("echo", {run = function() return "taken" end})`)
	g.expectFault("1.lua", "already a command called echo")
	g.command(true, "greet Bo; greet; rig; help greet; greet oops")
	g.hear("Ann greets Bo", "usage: greet WHOM", "only the host may use rig", "greet WHOM", "  Say hello.", "greet failed: the host's console says why")
	g.expectFault("1.lua:3: the secret")
	g.command(false, "rig; echo ours")
	g.hear("1", "ours")
	g.scripts[0].Stop()
	if _, found := g.console.Find("rig"); found {
		t.Error("its command outlived the script")
	}
}

func testFlags(t *testing.T, s stage) {
	g := s.play(t, `on("start", function()
		local npc = game.spawnNPC({0, 0, 0}, 90)
		npc:setInAir() npc:setMounted(true, 7) npc:setCasting(true, 9) npc:setLumos(true)
		npc:setAimPitch(-30) npc:setFacing(45) npc:setModel("robot")
		after(1, function() npc:setInAir(false) npc:setMounted(false) npc:setLumos(false) end)
		after(2, function() npc:destroy() end)
	end)`)
	g.run(time.Second / 2)
	npc := g.NPCs()[0]
	if got := npc.State(); got.Flags != shared.InAir|shared.Mounted|shared.Cast|shared.Lumos || got.MountID != 7 || got.SpellID != 9 ||
		got.Model != 3 || mgl32.Abs(got.Anim.Pitch+30) > 0.1 || mgl32.Abs(got.Anim.Yaw-45) > 0.1 || got.Anim.Leading() != anim.RoleFall {
		t.Errorf("its state is %+v", got)
	}
	if g.run(time.Second); npc.State().Flags != shared.Cast || npc.State().MountID != 0 || npc.State().SpellID != 9 {
		t.Errorf("its state is %+v", npc.State())
	}
	if g.run(time.Second); npc.Alive() {
		t.Error("it was not destroyed")
	}
}

func testGait(t *testing.T, s stage) {
	for speed, want := range map[string]anim.Role{"0": anim.RoleIdle, "1.5": anim.RoleWalk, "4.75": anim.RoleRun, "7": anim.RoleSprint} {
		g := s.play(t, `local npc
			on("start", function() npc = game.spawnNPC(vec(-280, 0, 0)) end)
			on("tick", function() npc:setPosition(vec(-280 + game.time() * game.metre() * `+speed+`, 0, 0)) end)`)
		if g.run(2 * time.Second); g.NPCs()[0].State().Anim.Leading() != want {
			t.Errorf("at %s m/s its state is %+v", speed, g.NPCs()[0].State().Anim)
		}
	}
}

func testWalking(t *testing.T, s stage) {
	g := s.play(t, `on("start", function()
		local goal = vec(280, 200, 0) -- beyond the crates
		game.spawnNPC(vec(280, -100, 0)):walkTo(goal, "run", function(npc, arrived)
			print(arrived, npc:position():distance(goal) < 16)
			npc:walkTo(vec(160, 400, 0), 7, function(_, arrived) print(arrived) end) -- in the shut vault
		end)
		local stroller = game.spawnNPC(vec(-280, -200, 0))
		stroller:walkTo(vec(-280, 200, 0))
		after(2, function() stroller:halt() end)
	end)`)
	g.run(1500 * time.Millisecond)
	if stroller := g.NPCs()[1].State().Anim; mgl32.Abs(stroller.Speed-anim.WalkSpeed) > 0.1 {
		t.Errorf("it strolls at %v m/s", stroller.Speed)
	}
	g.run(15 * time.Second)
	if g.hear("true true", "false"); g.NPCs()[1].Origin()[1] > -80 {
		t.Errorf("it was halted, but went on to %v", g.NPCs()[1].Origin())
	}
}

func testQueries(t *testing.T, s stage) {
	g := s.play(t, `on("join", function(p)
		local door = game.find("vault")
		print(door:class(), door:key("wait"), door:key("none"), door == game.findAll("func_door")[1], game.find("none"))
		print(#game.findAll("bell?"), #game.findAll("func_button"), #game.within(game.find("bell2"):centre(), 100))
		local hit = game.trace(vec(160, 0, 64), vec(160, 999, 64))
		print(hit.entity == door, hit.normal, math.floor(hit.distance + 0.5), game.trace(vec(0, 0, 9), vec(0, 9, 9)))
		print(game.trace(p:eye() + vec(0, 99, 0), p:eye()).part, game.trace(p:eye(), p:eye() - vec(0, 0, 99), p).entity)
		print(math.floor(game.floor(vec(260, 100, 150)).z), p:canSee(door))
		print("at " .. -(vec(1, 2, 2) * 2 - {x = 1, y = 2, z = 2}) / 2, vec(3, 4):length(), vec(0, 5):yaw(), vec(1) == vec(2):unit())
		door.opener = p
		door:on("opened", function(self, by) print(self.opener == by) end)
		on("signal", function(e, name) print(e:name(), name) end)
		door:use(p)
	end)`)
	g.run(2 * time.Second)
	g.hear("func_door -1 nil true nil", "3 3 3", "true 0 -1 0 324 nil", "head nil", "40 true", "at -0.5 -1 -1 5 90 true", "true", "vault opened")
}

func testLifecycle(t *testing.T, s stage) {
	const text = `
		local seen = {}
		local function note(name) return function() if not seen[name] then seen[name] = true print(name) end end end
		class("misc_gong", {
			help = "A gong.", size = {16, 32},
			keys = {pitch = {0.1, "How high."}, word = "bong", loud = false, swing = vec(1, 2, 3)},
			takes = {strike = function(self, by) self:announce("rang", by) end}, sends = {rang = "It was struck."},
			preSpawn = function(self) print(self.keys.pitch, self.keys.word, self.keys.loud, self.keys.swing) end,
			spawn = function(self) self:setProp("barrel") self:setSolid("trigger") self:setHealth(10) self:thinkIn(0) end,
			postSpawn = note("postSpawn"), preThink = note("preThink"), think = note("think"), postThink = note("postThink"),
			touch = note("touch"), pain = note("pain"), remove = note("remove"),
			use = function(self, by, how, value) print(by:name(), how, value) end,
			die = function(self, d) print("die", d.amount) self:destroy() end,
		})
		on("join", function(p)
			local gong = game.spawn("misc_gong", p:position(), {word = "ding", loud = true})
			gong:on("rang", note("rang"))
			after(1, function() gong:use(p, "set", 2) gong:send("strike") gong:hurt(4) gong:hurt(6) print(gong:exists()) end)
		end)`
	g := s.play(t, text)
	g.run(time.Second)
	g.hear("0.1 ding true 1 2 3", "postSpawn", "touch", "preThink", "think", "postThink", "Ann set 2", "rang", "pain", "die 6", "remove", "false")

	classes, err := Classes(Source{Name: "a.lua", Text: []byte(text)})
	if d := classes[0].Describe(); err != nil || len(d.Keys) != 4 || d.Keys[0].Help != "How high." || d.Keys[0].Default != "0.1" ||
		d.Box.Max[2] != 32 || d.Takes[0].Name != "strike" || d.Sends[0].Name != "rang" {
		t.Errorf("it is described as %+v (%v)", d, err)
	}
}

func testMovers(t *testing.T, s stage) {
	g := s.play(t, `local npc
		class("func_door", { -- in place of the map's own
			brush = true,
			spawn = function(self) self:setAngles(vec()) self:setSolid("bsp") self:setMoveType("stop") self:moveTo(vec(0, -100, 0), 200) end,
			blocked = function(self, other) print("blocked", other == npc) other:destroy() end,
			arrive = function(self) print("arrive", self:position()) end,
		})
		on("start", function() npc = game.spawnNPC(vec(160, 260, 0)) end)`)
	g.run(2 * time.Second)
	g.hear("blocked true", "arrive 0 -100 0")
}

func testFaults(t *testing.T, s stage) {
	g := s.play(t, `local npc, ticks = nil, 0
		on("start", function() npc = game.spawnNPC(vec()) npc:destroy() game.spawnNPC(vec()) print(pcall(npc.health, npc)) end)
		on("tick", function() npc:setLumos() end)
		on("tick", function() ticks = ticks + 1 if ticks == 40 then print("still running") end end)`)
	g.run(time.Second)
	g.expectFault("1.lua:3: this npc has been removed")
	if len(g.said) != 2 || !strings.HasPrefix(g.said[0], "false") || g.NPCs()[0].State().Flags != 0 {
		t.Errorf("heard %q, and the slot's next tenant has the flags %v", g.said, g.NPCs()[0].State().Flags)
	}
}

func testRunaways(t *testing.T, s stage) {
	for _, text := range []string{
		`on("tick", function() while true do end end)`,
		`on("tick", function() local function f() return 1 + f() end f() end)`,
		`on("tick", function() while true do print("flood") end end)`,
		`class("a", {use = function(self) self:use() self:use() end}) after(0, function() game.spawn("a", vec()):use() end)`,
	} {
		g := s.play(t, text, `after(1, function() print("the other runs on") end)`)
		g.run(time.Second)
		g.expectFault("1.lua:1:", "the script is stopped")
		if !g.scripts[0].Stopped() || len(g.said) > 2000 || !slices.Contains(g.said, "the other runs on") {
			t.Errorf("after %s: %d lines", text, len(g.said))
		}
	}
}

// testBadArguments calls everything with every pair of awkward values.
func testBadArguments(t *testing.T, s stage) {
	var calls []string
	for _, name := range documented(t) {
		if method, ok := strings.CutPrefix(name, "Entity:"); ok {
			calls = append(calls, "function(e, ...) return e:"+method+"(...) end")
		} else if strings.HasPrefix(name, "game.") {
			calls = append(calls, "function(_, ...) return "+name+"(...) end")
		}
	}
	g := s.play(t, `local calls, n = {`+strings.Join(calls, ",")+`}, 0
		on("tick", function()
			n = n + 1
			if not calls[n] then return end
			local p = game.players()[1]
			local values = {0/0, -1e300, -5, "[", {}, vec(0/0), vec(0, 0, 9), vec(1e8, 1e8, 0), p, print}
			for _, e in ipairs({game.spawnNPC(vec()), game.spawn("item_health", vec(99, 0, 16)), game.findAll("worldspawn")[1], p}) do
				for _, a in ipairs(values) do for _, b in ipairs(values) do
					local ok, why = pcall(calls[n], e, a, b, a)
					if not ok and why:find("runtime error") then error(why) end
				end end
			end
			for _, npc in ipairs(game.findAll("npc")) do npc:destroy() end
		end)`)
	g.run(time.Duration(len(calls)+40) * move.Tick)
	if i := slices.IndexFunc(g.said, func(line string) bool { return strings.Contains(line, "panicked") }); i >= 0 {
		t.Error(g.said[i])
	}
}

func TestBadDeclarations(t *testing.T) {
	for text, want := range map[string]string{
		`on("tock", print)`:                          "tick",
		`game.players()`:                             "has not started yet",
		`command("Big Name", {run = print})`:         "is not a name",
		`command("a", {run = print, who = "admin"})`: "who must be",
		`command("a", {})`:                           "needs a function",
		`class("a", {thnik = print})`:                `no field "thnik"`,
		`class("a", {think = 1})`:                    "think must be a function",
		`class("a", {keys = {origin = 1}})`:          "has the key origin already",
		`class("a", {keys = {b = print}})`:           "the default of b",
		`vec().x = 1`:                                "cannot be changed",
	} {
		if _, err := Classes(Source{Name: "a.lua", Text: []byte("\n" + text)}); err == nil || !strings.HasPrefix(err.Error(), "a.lua:2:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", text, err, want)
		}
	}
}

func TestFind(t *testing.T) {
	files := assets.NewPath()
	files.AddFS("game", fstest.MapFS{"Scripts/B.LUA": {}, "scripts/a.lua": {}, "scripts/.#a.lua": {}, "scripts/a.lua~": {},
		"maps/yard.lua": {}, "maps/other.lua": {}})
	found, err := Find(files, "yard")
	sources := found.In("")
	if !slices.EqualFunc(sources, []string{"scripts/a.lua", "scripts/b.lua", "maps/yard.lua"}, func(s Source, name string) bool { return s.Name == name }) {
		t.Errorf("found %v (%v)", sources, err)
	}
}

// documented lists the functions in the stub file.
func documented(t *testing.T) (names []string) {
	stub, err := fs.ReadFile(Files(), "footfall.lua")
	if _, broken := Classes(Source{Name: "footfall.lua", Text: stub}); err != nil || broken != nil {
		t.Fatal(err, broken)
	}
	for _, match := range regexp.MustCompile(`(?m)^function ([\w.:]+)`).FindAllSubmatch(stub, -1) {
		names = append(names, string(match[1]))
	}
	return names
}

func TestTheStubFileListsEveryFunction(t *testing.T) {
	s, err := Load(Source{Name: "a.lua", Text: nil}, silent{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	have := []string{"Timer:cancel", "Vec:length", "Vec:distance", "Vec:dot", "Vec:unit", "Vec:yaw",
		"on", "print", "after", "every", "command", "class", "require", "vec", "direction"}
	pairs(s.box.State.GetGlobal("game").(*lua.LTable), func(name, _ lua.LValue) { have = append(have, "game."+name.String()) })
	for _, group := range s.methods() {
		for name := range group {
			have = append(have, "Entity:"+name)
		}
	}
	if got, want := slices.Sorted(slices.Values(documented(t))), slices.Sorted(slices.Values(have)); !slices.Equal(got, want) {
		t.Errorf("the stub has %v\nthe game has %v", got, want)
	}
}

// BenchmarkTick is a tick in which a script places 100 NPCs.
func BenchmarkTick(b *testing.B) {
	g := loadStage(b, starterMap).play(b, `local npcs = {}
		on("start", function() for i = 1, 100 do npcs[i] = game.spawnNPC(vec()) npcs[i]:setMoveType("none") end end)
		on("tick", function()
			for i, npc in ipairs(npcs) do npc:setPosition(direction(game.time() * 20 + i * 3.6) * 200) end
		end)`)
	for b.Loop() {
		g.Step()
	}
}
