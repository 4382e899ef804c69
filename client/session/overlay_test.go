package session_test

import (
	"os"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

func TestAScriptsHUDReachesGuestsSavesAndDemos(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, fstest.MapFS{"maps/hall.bsp": {Data: hallFile(t)},
		"scripts/lib/count.lua": {Data: []byte(`local n = 0 return function() n = n + 1 return n end`)},
		"scripts/mode.lua": {Data: []byte(`local count = require("lib.count")
			game.setMode("tdm")
			on("start", function() game.remember("maps", (game.recall("maps") or 0) + 1) game.hud("who", { text = "Anybody\27[0m" }) end)
			on("join", function(p) if p:name() == "Ada" then game.hud("who", { text = "Ada", bar = 7, at = vec(1, 2, 3) }, p) end end)
			command("count", { run = function() game.hud("count", { text = game.recall("maps"), value = count() }) end })`)},
	}); err != nil {
		t.Fatal(err)
	}
	g, _ := hostFolder(t, folder)
	ada := g.settle(g.connect(fairLink(), session.Config{Player: wire.Player{Name: "Ada"}}, nil), mgl32.Vec3{})
	bo := g.join(fairLink(), mgl32.Vec3{0, 100, 0})
	var recording tape
	ada.Record(&recording)
	expect := func(script, maps, count string) []shared.Widget {
		t.Helper()
		g.finish(script)
		g.run(2 * time.Second)
		g.until("both to play", func() bool { return ada.Phase() == session.Playing && bo.Phase() == session.Playing })
		g.run(time.Second)
		want := []shared.Widget{{Text: "Ada", HasBar: true, Fill: 1, Place: shared.InWorld, Point: mgl32.Vec3{1, 2, 3}}, {Text: maps, Value: count}}
		if count == "" {
			want = want[:1]
		}
		if got := bo.Overlay(); !slices.Equal(ada.Overlay(), want) || len(got) != len(want) || got[0].Text != "Anybody[0m" || !ada.Scores().Teams {
			t.Fatalf("after %s, Ada is shown %+v and the other %+v", script, ada.Overlay(), got)
		}
		return want
	}
	expect("count; save one; count", "1", "2")
	expect("map hall", "", "")
	expect("count", "2", "1")
	expect("load one", "1", "1")
	last := expect("count", "1", "2")

	if err := ada.StopRecording(); err != nil {
		t.Fatal(err)
	}
	v := view(must(librarytest.New())(t), recording.Bytes())
	for v.Err() == nil && !v.playback().Paused {
		v.frame(25*ms, session.Controls{})
	}
	if !slices.Equal(v.Overlay(), last) {
		t.Errorf("the demo ends with %+v: %v", v.Overlay(), v.Err())
	}
}

func TestAScriptedModeArmsThoseWhoWerePlayingAlready(t *testing.T) {
	g, _ := hostFolder(t, archery(t))
	p := g.join(fairLink(), mgl32.Vec3{})
	for _, c := range []struct {
		example, weapon string
		deathmatch      bool
	}{{"gungame", "rocket_launcher", true}, {"off", "rocket_launcher", false}} {
		g.finish("example " + c.example)
		g.run(3 * time.Second)
		g.until("the player to be back", func() bool { return p.Phase() == session.Playing })
		g.run(time.Second)
		if held := p.Catalogue().Weapons.Name(p.Status().Weapon); held != c.weapon || p.Scores().Deathmatch != c.deathmatch {
			t.Errorf("after example %s, the player holds the %s in %+v", c.example, held, p.Scores().Match)
		}
	}
}
