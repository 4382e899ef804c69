package session_test

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/sim"
)

// addGoldSrcHall puts a copy of the test map on the host's path, with a GoldSrc map's entities.
func (g *match) addGoldSrcHall(name, entities string) {
	g.library.Files().AddFS(name, fstest.MapFS{
		"maps/" + name + ".ent": {Data: []byte(`{ "classname" "worldspawn" "_profile" "goldsrc" } { "classname" "info_player_start" "origin" "0 0 40" }` + entities)},
		// Maps are told apart by their bytes.
		"maps/" + name + ".bsp": {Data: slices.Concat(must(g.library.Files().ReadFile("maps/hall.bsp"))(g.T), []byte(name))},
	})
}

func TestAGuestGetsAMapsSpritesAndDecalsAndSeesThemSwitched(t *testing.T) {
	g := newGame(t)
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 16, 16))); err != nil {
		t.Fatal(err)
	}
	g.library.Files().AddFS("pictures", fstest.MapFS{"sprites/steam.png": {Data: picture.Bytes()}, "textures/{stain.png": {Data: picture.Bytes()}})
	g.addGoldSrcHall("adorned", `{ "classname" "env_sprite" "model" "sprites/steam.spr" "origin" "99 0 50" "targetname" "leak" "spawnflags" "1" "rendercolor" "1 2 3" }
		{ "classname" "infodecal" "texture" "{stain" "origin" "99 0 0" "targetname" "leak" }`)
	g.play(must(g.library.LoadMap("adorned", nil))(t))
	p := g.settle(g.stranger(fairLink(), t.TempDir()), mgl32.Vec3{})
	if m := p.Map(); m.Ornaments[2].Sprite == nil || len(m.Ornaments[3].Pieces) == 0 {
		t.Fatalf("the guest has %+v and %+v", m.Ornaments[2], m.Ornaments[3])
	}
	if shown := p.Scene().Ornaments; len(shown) != 1 || shown[0].Number != 2 || shown[0].Colour.B != 3 || shown[0].Origin != (mgl32.Vec3{99, 0, 50}) {
		t.Errorf("at first it shows %+v", shown)
	}
	g.body(p).Fire(sim.Targets{Use: "leak"}, sim.Use{})
	g.run(time.Second)
	if shown := p.Scene().Ornaments; len(shown) != 1 || shown[0].Number != 3 {
		t.Errorf("then it shows %+v", shown)
	}
}

func TestALandmarkAndGlobalStatesLastThroughAChangeOfMap(t *testing.T) {
	g := newGame(t)
	g.addGoldSrcHall("before", `{ "classname" "info_landmark" "targetname" "mark" "origin" "100 0 50" }
		{ "classname" "env_global" "targetname" "leave" "globalstate" "power" "triggermode" "1" }
		{ "classname" "trigger_changelevel" "targetname" "leave" "spawnflags" "2" "map" "after" "landmark" "mark" }`)
	g.addGoldSrcHall("after", `{ "classname" "info_landmark" "targetname" "mark" "origin" "-100 60 50" }
		{ "classname" "trigger_auto" "globalstate" "power" "killtarget" "fuse" } { "classname" "info_target" "targetname" "fuse" }`)
	g.play(must(g.library.LoadMap("before", nil))(t))
	p := g.join(fairLink(), mgl32.Vec3{130, 20, 0})
	p.controls.Yaw = 50
	g.run(time.Second)
	g.body(p).Fire(sim.Targets{Use: "leave"}, sim.Use{Activator: g.body(p)})
	g.until("the next map", func() bool { return p.Phase() == session.Playing && p.Map().Name == "after" })
	g.run(time.Second)
	if eye, yaw, _ := p.View(); eye.Vec2().Sub(mgl32.Vec2{-70, 80}).Len() > 0.1 || mgl32.Abs(yaw-50) > 0.1 || g.server.World().First("fuse") != nil {
		t.Errorf("the player is at %v facing %v, and the fuse is %v", eye, yaw, g.server.World().First("fuse"))
	}
}

func TestAMapsSoundsThatDoNotLoopPlayOnceForEachUse(t *testing.T) {
	g := newGame(t)
	g.library.Files().AddFS("sounds", fstest.MapFS{"sound/bell.wav": {}, "sound/crash.wav": {Data: []byte("RIFF without a cue")}})
	g.addGoldSrcHall("noisy", `{ "classname" "ambient_generic" "message" "bell.wav" "health" "5" "spawnflags" "33" "targetname" "x" "origin" "1900 1900 2000" }
		{ "classname" "ambient_generic" "message" "crash.wav" "health" "10" "spawnflags" "16" "targetname" "x" "origin" "50 0 50" }`)
	g.play(must(g.library.LoadMap("noisy", nil))(t))
	p, heard := g.join(fairLink(), mgl32.Vec3{}), map[string]float32{}
	p.onFrame = func() {
		started, loops := p.Sounds()
		for _, s := range slices.Concat(started, loops) {
			heard[s.Name] += s.Volume
		}
	}
	use := func() {
		g.body(p).Fire(sim.Targets{Use: "x"}, sim.Use{})
		g.run(time.Second)
	}
	g.until("the files to be read", func() bool {
		use()
		use()
		return heard["sound/bell.wav"] > 0
	})
	clear(heard)
	for range 3 {
		use() // The second switches the crash off.
	}
	if heard["sound/bell.wav"] != 1.5 || heard["sound/crash.wav"] != 2 {
		t.Errorf("the volumes add up to %v", heard)
	}
}
