package entities_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
)

// puzzle is a level in a hall from -600 to 900 in X, and 128 to either side in Y.
// It starts at the low end and its exit, *1, is at the other.
type puzzle struct {
	// start is the height of the spawn point.
	start         string
	gravity       float32
	entities      string
	world, models []blocks.Block
}

func hall(x0, z0, x1, z1 float32) blocks.Block { return blocks.Box(x0, -128, z0, x1, 128, z1) }

func (p puzzle) play(t *testing.T) *simtest.Game { return p.playBy(t, game.Rules{Skill: 1}) }

func (p puzzle) playBy(t *testing.T, rules game.Rules) *simtest.Game {
	walls := []blocks.Block{
		hall(-664, 0, -600, 2048), hall(900, 0, 964, 2048), blocks.Box(-664, 128, 0, 964, 192, 2048), blocks.Box(-664, -192, 0, 964, -128, 2048),
	}
	if p.start == "" {
		p.start = "24"
	}
	text := "info_player_start origin=-500,0," + p.start + "\ntrigger_changelevel model=*1\n" + p.entities
	m := simtest.RoomOf(profile.Quake, slices.Concat(walls, p.world), text, slices.Concat([]blocks.Block{hall(860, 0, 900, 2000)}, p.models)...)
	g := simtest.Start(t, game.Config{Rules: rules, Config: sim.Config{Map: m, Classes: entities.All()}})
	g.SetGravity(p.gravity)
	return g
}

func finished(g *simtest.Game) func() bool {
	return func() bool { request, ok := g.TakeMapRequest(); return ok && request.Carry }
}

func puzzles() map[string]puzzle {
	type list = []blocks.Block
	gate, knob := hall(400, 0, 416, 200), blocks.Box(-200, 120, 24, -168, 128, 56)
	cliff, chasm := list{hall(400, 0, 900, 300)}, list{hall(-600, 0, -300, 200), hall(-300, 0, 500, 32).Of(bsp.Lava), hall(500, 0, 900, 200)}
	const lockedGate = "func_door model=*2 angle=-1 wait=-1 targetname=gate\n"
	return map[string]puzzle{
		"a key": {entities: "func_door model=*2 angle=-1 spawnflags=16\nitem_key_silver origin=-560,90,40", models: list{gate}},
		"two buttons and a counter": {
			entities: lockedGate + "func_button model=*3 angle=90 wait=-1 target=both\nfunc_button model=*4 angle=-2 wait=-1 target=both\ntrigger_counter targetname=both target=gate",
			models:   list{gate, knob, blocks.Box(100, -100, 0, 132, -68, 6)},
		},
		"a door that soon shuts": {entities: "func_door model=*2 angle=-1 speed=400 wait=2 targetname=gate\nfunc_button model=*3 angle=90 target=gate", models: list{gate, knob}},
		"a bridge that soon goes back": {
			start: "224", world: list{hall(-600, 0, 0, 200), hall(0, 0, 400, 32).Of(bsp.Lava), hall(400, 0, 900, 200)},
			entities: "func_door model=*2 angle=0 lip=0 speed=150 wait=4 targetname=bridge\nfunc_button model=*3 angle=90 target=bridge",
			models:   list{blocks.Box(-400, -40, 180, 0, 40, 196), knob.Moved([3]float32{0, 0, 200})},
		},
		"doors that triggers open": {
			entities: "func_door model=*2 angle=-1 targetname=a\ntrigger_multiple model=*3 target=a\nfunc_door model=*4 angle=-1 targetname=b\ntrigger_multiple model=*5 target=b",
			models:   list{gate, hall(340, 0, 476, 64), hall(0, 0, 16, 200), hall(-80, 0, -40, 64)},
		},
		"a wind to stop": {
			entities: "func_button model=*3 angle=90 wait=-1 killtarget=wind\ntrigger_push model=*2 angle=180 targetname=wind",
			models:   list{hall(300, 0, 400, 400), knob},
		},
		"a trigger that throws": {
			entities: "trigger_multiple model=*2 target=throw\ntarget_push origin=200,0,8 targetname=throw target=top\ninfo_notnull origin=420,0,400 targetname=top",
			world:    cliff, models: list{blocks.Box(168, -32, 0, 232, 32, 8)},
		},
		"a door that shuts before a walker gets there": {
			entities: "func_door model=*2 angle=-1 speed=400 wait=4 targetname=gate\nfunc_button model=*3 angle=90 target=gate\nfunc_door_secret model=*4 angle=90",
			models:   list{hall(600, 0, 616, 200), knob.Moved([3]float32{-350, 0, 0}), blocks.Box(-600, -128, 0, -592, -64, 64)},
		},
		"a wind tunnel": {
			entities: "trigger_push model=*2 angle=-1 speed=50\ntrigger_push model=*3 angle=0 speed=50",
			world:    list{hall(200, 0, 900, 600), hall(-600, 200, 100, 2048), hall(100, 740, 900, 2048)}, models: list{hall(110, 0, 200, 640), hall(100, 660, 300, 740)},
		},
		"a pad that throws into a teleporter behind it": {
			entities: "trigger_push model=*2 angles=-70,180,0 speed=80\ntrigger_teleport model=*3 target=out\ninfo_teleport_destination origin=600,0,24 targetname=out",
			world:    list{hall(380, 0, 440, 2048)}, models: list{blocks.Box(168, -32, 0, 232, 32, 2), hall(-140, 300, -80, 400)},
		},
		"low gravity": {gravity: 100, world: list{hall(0, 0, 900, 250), hall(400, 0, 900, 500)}},
		"a button under water": {
			start: "424", entities: lockedGate + "func_button model=*3 angle=90 wait=-1 target=gate",
			world:  list{hall(-600, 0, -200, 400), hall(-200, 0, 600, 390).Of(bsp.Water), hall(600, 0, 900, 400), hall(380, 100, 440, 2048)},
			models: list{hall(400, 0, 416, 100), blocks.Box(0, 120, 150, 32, 128, 182)},
		},
		"a teleporter under water": {
			start: "424", entities: "trigger_teleport model=*2 target=out\ninfo_teleport_destination origin=600,0,24 targetname=out",
			world: list{hall(-600, 0, -200, 400), hall(-200, 0, 380, 390).Of(bsp.Water), hall(380, 0, 440, 2048)}, models: list{blocks.Box(370, -32, 100, 380, 32, 164)},
		},
		"a teleporter to jump into": {
			entities: "trigger_teleport model=*2 target=out\ninfo_teleport_destination origin=600,0,24 targetname=out",
			world:    list{hall(380, 0, 440, 2048), hall(330, 0, 380, 32)}, models: list{hall(336, 32, 380, 120)},
		},
		"a floor that sinks": {
			start: "424", entities: "func_door model=*2 angle=-2 lip=-376 targetname=lift\ntrigger_multiple model=*3 target=lift wait=12",
			world: list{hall(-600, 0, 0, 400), hall(128, 120, 200, 2048)}, models: list{hall(0, 384, 128, 400), hall(40, 400, 90, 410)},
		},
		"a train as a lift": {
			world: cliff, models: list{blocks.Box(0, 0, 0, 96, 96, 16)},
			entities: "func_train model=*2 target=a\npath_corner origin=300,-48,-8 targetname=a target=b wait=1\npath_corner origin=300,-48,284 targetname=b target=a wait=1",
		},
		"two trains": {
			start: "224", world: chasm, models: list{blocks.Box(0, 0, 0, 96, 96, 16), blocks.Box(0, 0, 0, 96, 96, 16)},
			entities: "func_train model=*2 target=a\npath_corner origin=-290,-48,184 targetname=a target=b wait=1\npath_corner origin=0,-48,184 targetname=b target=a wait=1\n" +
				"func_train model=*3 target=d\npath_corner origin=104,-48,184 targetname=c target=d wait=1\npath_corner origin=394,-48,184 targetname=d target=c wait=1",
		},
		"a way that stings":       {entities: "trigger_hurt model=*2 dmg=5", models: list{hall(0, 0, 100, 400)}},
		"a trap for monsters":     {entities: "trigger_hurt model=*2 dmg=500 not_players=1", models: list{hall(0, 0, 400, 400)}},
		"a jump under a low roof": {start: "224", world: list{hall(-600, 0, 0, 200), hall(0, 0, 96, 32).Of(bsp.Lava), hall(96, 0, 900, 200), hall(-200, 280, 300, 400)}},
		"a button to shoot": {
			entities: lockedGate + "func_button model=*3 angle=90 health=1 target=gate", models: list{gate, blocks.Box(0, 120, 400, 32, 128, 432)},
		},
		"a trigger to face": {entities: lockedGate + "trigger_once model=*3 angle=180 target=gate", models: list{gate, blocks.Box(0, 64, 0, 32, 128, 64)}},
		"a wall to break":   {entities: "func_breakable model=*2 health=60", models: list{gate}},
		"a secret door":     {entities: "func_door_secret model=*2 angle=90", models: list{gate}},
		"a monster to kill": {entities: lockedGate + "monster_soldier origin=300,0,224 ambush=1 target=gate", world: list{blocks.Box(280, -20, 190, 320, 20, 200)}, models: list{gate}},
		"a lift":            {entities: "func_plat model=*2 height=292", world: cliff, models: list{blocks.Box(304, -48, 292, 400, 48, 300)}},
		"a door as a lift": {
			entities: "func_door model=*2 angle=-1 lip=-284 targetname=lift\nfunc_button model=*3 angle=90 delay=2 target=lift",
			world:    cliff, models: list{blocks.Box(304, -48, 0, 400, 48, 8), blocks.Box(100, 120, 24, 132, 128, 56)},
		},
		"a lift to call": {
			entities: "func_door model=*2 angle=-2 lip=8 targetname=lift\nfunc_button model=*3 angle=90 target=lift",
			world:    cliff, models: list{blocks.Box(304, -48, 0, 400, 48, 300), knob},
		},
		"a train": {
			start: "224", world: chasm, models: list{blocks.Box(0, 0, 0, 96, 96, 16)},
			entities: "func_train model=*2 target=a\npath_corner origin=-290,-48,184 targetname=a target=b\npath_corner origin=394,-48,184 targetname=b target=a",
		},
		"a train to start": {
			start: "224", world: chasm, models: list{blocks.Box(0, 0, 0, 96, 96, 16), blocks.Box(-290, 48, 224, -258, 56, 256)},
			entities: "func_train model=*2 target=a targetname=ferry\nfunc_button model=*3 angle=90 target=ferry\n" +
				"path_corner origin=-300,-48,184 targetname=a target=b wait=-1\npath_corner origin=404,-48,184 targetname=b target=a wait=-1",
		},
		"a dive through a hole": {start: "424", world: list{
			hall(-600, 0, -200, 400), hall(-200, 0, 600, 390).Of(bsp.Water), hall(600, 0, 900, 400), hall(100, 0, 300, 150), hall(100, 222, 300, 2048),
			blocks.Box(100, -128, 150, 300, 0, 222), blocks.Box(100, 64, 150, 300, 128, 222),
		}},
		"a key under water": {
			start: "424", entities: "func_door model=*2 angle=-1 spawnflags=8\nitem_key_gold origin=0,0,40",
			world: list{hall(-600, 0, -200, 400), hall(-200, 0, 300, 390).Of(bsp.Water), hall(300, 0, 900, 400)}, models: list{hall(500, 400, 516, 600)},
		},
		"slime":       {world: list{hall(-200, 0, 300, 8).Of(bsp.Slime)}},
		"a long jump": {start: "224", world: list{hall(-600, 0, 0, 200), hall(0, 0, 192, 32).Of(bsp.Lava), hall(192, 0, 900, 200)}},
		"a long fall": {start: "1024", world: list{hall(-600, 0, 0, 1000)}},
		"an updraught": {
			entities: "trigger_push model=*2 angle=-1 speed=80", world: cliff, models: list{blocks.Box(300, -32, 0, 364, 32, 8)},
		},
	}
}

func TestABotAloneSolves(t *testing.T) {
	for name, p := range puzzles() {
		t.Run(name, func(t *testing.T) {
			g := p.play(t)
			bot := addBots(g, 1)[0]
			took := g.Until(90*time.Second, "it reaches the exit", finished(g))
			if _, deaths := g.Score(bot); deaths > 0 || simtest.Count(g.Logs, "panicked") > 0 {
				t.Errorf("it took %v and %d lives: %q %q", took, deaths+1, g.Notices, g.Logs)
			}
		})
	}
}

func TestABotSoonGetsOn(t *testing.T) {
	type list = []blocks.Block
	for name, c := range map[string]struct {
		puzzle
		prepare func(g *simtest.Game, bot *sim.Entity)
	}{
		"from a pit under a lift": {puzzle{
			start: "56", entities: "func_plat model=*2 height=260 targetname=lift",
			world:  list{hall(-600, 0, 304, 32), hall(400, 0, 900, 300)},
			models: list{hall(304, 292, 400, 300)},
		}, func(g *simtest.Game, bot *sim.Entity) {
			bot.Teleport([3]float32{370, 0, 1}, 0)
			g.Get("lift").Use(sim.Use{})
		}},
		"from a button that is not enough to move a floor": {puzzle{
			start: "424", world: list{hall(-600, 0, -300, 400), hall(-172, 120, -100, 2048)},
			entities: "func_door model=*2 angle=-2 lip=-376 wait=-1 speed=400 targetname=lift\ntrigger_counter targetname=both target=lift\n" +
				"func_button model=*3 angle=90 wait=-1 target=both\nfunc_button model=*4 angle=270 wait=-1 target=both",
			models: list{hall(-300, 384, -172, 400), blocks.Box(-360, 120, 424, -328, 128, 456), blocks.Box(-360, -128, 424, -328, -120, 456)},
		}, func(*simtest.Game, *sim.Entity) {}},
	} {
		t.Run(name, func(t *testing.T) {
			g := c.play(t)
			c.prepare(g, addBots(g, 1)[0])
			g.Until(15*time.Second, "it reaches the exit", finished(g))
		})
	}
}

func TestBotsLeaveTheLevelToAHuman(t *testing.T) {
	g := puzzles()["a key"].play(t)
	human, bot := g.JoinAt(0, 0, 0, 0), addBots(g, 1)[0]
	g.Run(20 * time.Second)
	human.Hurt(sim.Damage{Fatal: true, Direct: true})
	g.Run(time.Second)
	if finished(g)() || game.DoorKeys(bot) != 0 || bot.Origin().Sub(human.Origin()).Len() > 600 {
		t.Errorf("the bot is at %v with keys %b", bot.Origin(), game.DoorKeys(bot))
	}
	g.RemovePlayer(human.Handle())
	g.Until(time.Minute, "it goes on alone", finished(g))
}

func TestABotUnlocksADoorForAHumanButLeavesTheExit(t *testing.T) {
	g := puzzles()["a key"].play(t)
	bot, gate := addBots(g, 1)[0], g.Get("func_door")
	g.Until(time.Minute, "it has the key", func() bool { return game.DoorKeys(bot) != 0 })
	human := g.JoinAt(300, 90, 0, 0)
	g.Until(time.Minute, "the door opens", gate.Moving)
	human.Teleport(human.Origin().Add([3]float32{500, 0, 0}), 0)
	g.Run(10 * time.Second)
	bot.Teleport([3]float32{880, 0, 1}, 0)
	if g.Run(time.Second); finished(g)() {
		t.Error("the bot took the exit")
	}
}

func TestTwoBotsFinishRealLevels(t *testing.T) {
	for _, name := range []string{"quake/e0m1", "quake/e0m2", "quake/e1m1"} {
		t.Run(name, func(t *testing.T) {
			m := simtest.Load(t, name)
			g := simtest.Start(t, game.Config{Rules: game.Rules{Skill: 1}, Config: sim.Config{Map: m, Classes: entities.All(), Seed: 1}})
			g.Deaf = true
			addBots(g, 2)
			g.Until(20*time.Minute, "they reach the exit", finished(g))
		})
	}
}

func TestTheMeasureOfBeingStuckSeesABotInAPit(t *testing.T) {
	for width, stuck := range map[float32]bool{40: true, 1000: false} {
		m := simtest.RoomOf(profile.Quake, []blocks.Block{
			hall(-104, 0, -40, 500), hall(width, 0, width+64, 500), blocks.Box(-104, 40, 0, 1100, 128, 500), blocks.Box(-104, -128, 0, 1100, -40, 500),
		}, "info_player_deathmatch origin=0,0,24")
		g := simtest.Start(t, game.Config{Rules: game.Rules{Deathmatch: true}, Config: sim.Config{Map: m, Classes: entities.All()}})
		addBots(g, 1)
		stalls := entities.WatchStalls(g.World)
		g.Run(time.Minute)
		share, gaveUp := stalls.Stuck.Seconds()/stalls.Alive.Seconds(), simtest.Count(g.Notices, "gave up") > 0
		if stuck && share < 0.9 || !stuck && share > 0 || gaveUp != stuck {
			t.Errorf("with %v units to move in, it is stuck for %v of %v: %q", width, stalls.Stuck, stalls.Alive, g.Notices)
		}
	}
}

func TestABotThatIsCutOffInADeathmatchFindsTheButton(t *testing.T) {
	p := puzzles()["a button to shoot"]
	p.entities += "\ninfo_player_deathmatch origin=-500,0,24" + strings.Repeat("\ninfo_player_deathmatch origin=700,0,24", 5)
	g := p.playBy(t, game.Rules{Deathmatch: true})
	bot := addBots(g, 1)[0]
	bot.Teleport([3]float32{-500, 0, 1}, 0)
	g.Until(30*time.Second, "it is through the gate", func() bool { return bot.Origin()[0] > 450 || bot.Dead() })
	if bot.Dead() {
		t.Errorf("it died: %q", g.Notices)
	}
}
