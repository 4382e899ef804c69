package session_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/render"
)

// gameFolder makes a folder with the test map and some texts.
func gameFolder(t *testing.T, texts map[string]string) string {
	folder, files := t.TempDir(), fstest.MapFS{"maps/hall.bsp": {Data: hallFile(t)}}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestAGamesOwnModeIsVotedForSavedReloadedAndLeft(t *testing.T) {
	folder := gameFolder(t, map[string]string{
		"game.toml": "map = 'hall'\nmodes = ['tag', 'quiet_walk', 'ctf']",
		"scripts/modes/tag.lua": `game.setMode("deathmatch") print(require("lib.word"))
			command("win", { run = function() game.endMatch("Over.") end })`,
		"scripts/modes/quiet_walk.lua": `on("start", function() game.remember("walked", true) end)`,
		"scripts/lib/word.lua":         `return "first"`,
	})
	g, printed := hostFolder(t, folder)
	p := g.settle(g.stranger(link.Conditions{}, t.TempDir()), mgl32.Vec3{})
	await := func(mode string, deathmatch bool) {
		t.Helper()
		g.until(mode, func() bool {
			return p.Phase() == session.Playing && p.Scores().ModeName() == mode && p.Scores().Deathmatch == deathmatch
		})
	}
	await("tag", true)
	if err := os.WriteFile(filepath.Join(folder, "scripts", "lib", "word.lua"), []byte(`return "second"`), 0o666); err != nil {
		t.Fatal(err)
	}
	g.until("the module to be reloaded", func() bool { return slices.Contains(*printed, "second") })

	g.run(time.Second)
	await("tag", true) // The guest loads the map again, in real time.
	g.finish("save tag; win")
	g.until("the vote", func() bool { return p.Scores().Vote.Question != "" })
	if choices := p.Scores().Vote.Choices; choices[0].Text != "hall, tag" || choices[1].Text != "hall, quiet walk" || choices[3].Text != "" {
		t.Fatalf("the vote is among %v", choices)
	}
	p.Command("vote", "2")
	await("quiet_walk", false)
	g.finish("load tag")
	await("tag", true)

	other := gameFolder(t, map[string]string{"game.toml": "map = 'hall'\nmodes = ['tdm']", "scripts/a.lua": `print("the other game")`})
	g.library.Adopt(must(g.library.WithGame(other, nil))(t))
	g.finish("newgame; scripts")
	await("tdm", true)
	if last := (*printed)[len(*printed)-1]; !strings.HasPrefix(last, "scripts/a.lua") || p.Err() != nil {
		t.Errorf("the last script is %q, and the guest has %v", last, p.Err())
	}
}

func TestAGuestWalksThroughWhatIsNotSolidAndStopsAtWhatIs(t *testing.T) {
	g, _ := hostFolder(t, gameFolder(t, map[string]string{"scripts/a.lua": `on("start", function()
		local ghost = game.spawnNPC(vec(80, 0, 0))
		ghost:setName("ghost")
		ghost:setSolid("none")
		game.spawn("misc_model", vec(160, 0, 0), { model = "key" })
		game.spawn("misc_model", vec(240, 0, 0), { model = "models/props/barrel.glb", height = 40, targetname = "barrel" })
	end)`}))
	p := g.settle(g.stranger(fairLink(), t.TempDir()), mgl32.Vec3{})
	ghost, last := g.server.World().First("ghost"), float32(0)
	stood := ghost.Origin()
	p.controls.Forward, p.onFrame = 1, func() {
		if x := p.Player().Origin[0]; x < last-0.1 {
			t.Errorf("the guest was pulled back from %v to %v", last, x)
		}
		last = p.Player().Origin[0]
	}
	g.run(3 * time.Second)
	if last < 207 || last > 208 || ghost.Origin() != stood || p.sees(ghost) == nil {
		t.Fatalf("the guest stops at %v, and the NPC is at %v", last, ghost.Origin())
	}
	p.controls.Forward, p.onFrame = 0, nil
	p.aimAt(ghost.Centre().Add(mgl32.Vec3{0, 0, 10}))
	g.run(time.Second)
	p.controls.Buttons = move.Fire
	g.run(50 * ms)
	p.controls.Buttons = 0
	barrel := g.server.World().First("barrel")
	barrel.Use(sim.Use{})
	g.run(time.Second)
	if ghost.Health() == sim.FullHealth || p.sees(barrel) != nil {
		t.Errorf("the NPC that was shot has %d health, and the hidden barrel is %+v", ghost.Health(), p.sees(barrel))
	}
}

func TestAScaledPropIsDrawnAndBlocksAtItsSize(t *testing.T) {
	g := newGame(t)
	p := g.join(laggyLink(), mgl32.Vec3{-450, 0, 0})
	spawn := func(origin, key, scale string) (*sim.Entity, error) {
		return g.server.World().Spawn(bsp.Dict{{Key: "classname", Value: "misc_model"}, {Key: "model", Value: "barrel"},
			{Key: "origin", Value: origin}, {Key: "height", Value: "40"}, {Key: key, Value: scale}})
	}
	if _, err := spawn("0 0 0", "modelscale", "-1"); err == nil {
		t.Error("a scale of -1 was taken")
	}
	must(spawn("-450 100 0", "modelscale_vec", "1 0.5 2.25"))(t)
	must(spawn("200 0 0", "modelscale", "30"))(t) // further off than prediction looks for characters
	g.run(time.Second)
	for _, scale := range []mgl32.Vec3{{1, 0.5, 2.25}, {30, 30, 30}} {
		if !slices.ContainsFunc(p.Scene().Figures, func(f render.Figure) bool { return f.Scale == scale }) {
			t.Errorf("nothing is drawn at a scale of %v", scale)
		}
	}
	before := p.NetStats().Corrections
	p.controls.Forward = 1
	g.run(2 * time.Second)
	if x, corrections := p.Player().Origin[0], p.NetStats().Corrections-before; x < -297 || x > -296 || corrections != 0 {
		t.Errorf("the guest stops at %v, after %d corrections", x, corrections)
	}
}
