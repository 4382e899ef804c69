package operator_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/server/internal/operator"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %q", part, text)
		}
	}
}

func TestEntityCommands(t *testing.T) {
	g := start(t, simtest.Room("func_door model=*1 targetname=gate angle=-1 \n trigger_relay targetname=lever target=gate",
		blocks.Box(200, -64, 0, 208, 64, 128)))
	c, say := operator.New(g.Game, g.JoinAt(0, 0, 0, 0)), say(t)
	contains(t, say(c.List("")), "func_door", "gate", "-> gate", "5 shown")
	contains(t, say(c.List("FUNC_*")), "1 shown")
	contains(t, say(c.Info("")), `#1 func_door "gate"`, "move push, solid bsp", "lock, unlock, open, close", `"angle" "-1"`)
	contains(t, say(c.Trace("#1")), "is on")
	say(c.Fire("lever", "", 0))
	g.Run(2 * time.Second)
	say(c.Fire("gate", "close", 0))
	contains(t, say(c.Trace("next")), "next")
	contains(t, say(c.Create("item_health", "amount", "7", "targetname=kit")), `item_health "kit"`)
	if g.Run(2 * time.Second); g.Get("kit").Origin().Sub(mgl32.Vec3{512, 0, 0}).Len() > 1 || g.Get("gate").Origin() != (mgl32.Vec3{}) {
		t.Errorf("the item is at %v and the door at %v", g.Get("kit").Origin(), g.Get("gate").Origin())
	}
	if outlines := g.Outlines(mgl32.Vec3{0, 0, -1}, 2); len(outlines) != 2 || outlines[0].Name != "lever" || outlines[0].Uses[0] != g.Get("gate").Centre() {
		t.Errorf("%+v", outlines)
	}
	contains(t, say(c.Remove("kit")), "Removed 1")
	contains(t, strings.Join(g.Logs, "\n"), `"gate": Use`, `"gate": Arrive`, `"gate": close`, `"kit": PostSpawn`, `"kit": freed`)
}

func TestPlayerCommands(t *testing.T) {
	g := start(t, simtest.Room("func_wall model=*1", blocks.Box(100, -64, 0, 108, 64, 128)))
	player := g.Join("p")
	c, say := operator.New(g.Game, player), say(t)
	contains(t, say(c.SetPos("0,0,0", "0")), "facing 0")
	contains(t, say(c.Noclip()), "on")
	simtest.Hold(player, 1, move.Sprint)
	g.Run(time.Second)
	contains(t, say(c.Noclip()), "off")
	if say(c.Lumos()); player.State().Flags&shared.Lumos == 0 {
		t.Error("the light is not on")
	}
	say(c.God())
	player.Hurt(sim.Damage{Amount: 500})
	for _, gift := range game.Gifts(g.Catalogue()) {
		say(c.Give(gift, 0))
	}
	want := shared.Status{
		Health: 100, Armour: 200, DoorKeys: 3, PowerUps: [defs.MaxPowerUps + 1]uint8{0, 30, 30, 30, 30},
		Arms:    shared.Arms{Weapon: assettest.Shotgun, Reload: 20, Weapons: 0b1111110, Ammo: [defs.MaxAmmo + 1]int16{0, 200, 100, 50, 40}, Spells: shared.Spells{Known: 0b1110}},
		Gravity: 1, Turns: 2,
	}
	got := g.Status(player)
	if want.Move = got.Move; got != want || player.Origin()[0] < 150 {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestCommandsRefuseInWords(t *testing.T) {
	g := start(t, simtest.Room(""))
	c, nobody := operator.New(g.Game, g.Join("p")), operator.New(g.Game, nil)
	for want, run := range map[string]func() (string, error){
		"only a player":     nobody.God,
		"aim at an entity":  func() (string, error) { return nobody.Info("") },
		"no entity has":     func() (string, error) { return c.Info("[") },
		"cannot be removed": func() (string, error) { return c.Remove("!self") },
		"no class":          func() (string, error) { return c.Create("widget") },
		"has no value":      func() (string, error) { return c.Create("light", "style") },
		"removed itself":    func() (string, error) { return c.Create("func_door") },
		"does not take":     func() (string, error) { return c.Fire("0", "dance", 0) },
		"as numbers":        func() (string, error) { return c.SetPos("1", "NaN", "3") },
		"give takes one of": func() (string, error) { return c.Give("cake", 0) },
	} {
		if _, err := run(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzEntityText plays whatever a map's entity text may say, in each game's terms.
func FuzzEntityText(f *testing.F) {
	for i, class := range entities.All() {
		text := `{"classname" "` + class.Name + `" "model" "*1" "targetname" "a" "target" "a" `
		for j, key := range class.Describe().Keys {
			text += `"` + key.Name + `" "` + [...]string{"-1", "1e9", "0", "1", "1e-9"}[(i+j)%5] + `" `
		}
		f.Add(strings.Repeat(text+"}", 2), uint8(i))
	}
	host := &simtest.Host{Deaf: true}
	f.Fuzz(func(t *testing.T, text string, played uint8) {
		dicts, err := bsp.ParseEntities(text)
		if err != nil || len(dicts) > 50 {
			return
		}
		profile := [...]string{"footfall", "footfall", "quake", "quake2", "quake3", "goldsrc"}[played%6]
		m := simtest.RoomOf(profile, nil, "", blocks.Box(-32, -32, 0, 32, 32, 32))
		m.Entities, host.Logs = append(m.Entities, dicts...), nil
		g := simtest.Start(t, game.Config{Config: sim.Config{Map: m, Host: host, Classes: entities.All()}})
		player := g.JoinAt(0, 0, 32, 0)
		for range 3 {
			g.Run(5 * move.Tick)
			for e := range g.All() {
				e.Use(sim.Use{Activator: player})
				e.Hurt(sim.Damage{Amount: 10})
			}
		}
		for _, s := range g.AppendStates(nil) {
			if sum := s.Origin.Add(s.Angles).Len(); sum != sum {
				t.Errorf("%+v", s)
			}
		}
		if simtest.Count(g.Logs, " panicked in ") > 0 {
			t.Errorf("%q", g.Logs)
		}
	})
}

func start(tb testing.TB, m *bsp.Map) *simtest.Game {
	tb.Helper()
	return simtest.Play(tb, m, entities.All()...)
}

// say fails the test on a command's error, and returns its reply.
func say(t *testing.T) func(string, error) string {
	return func(reply string, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
}
