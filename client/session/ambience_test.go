package session_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
)

func TestAMapsOwnSoundsPlayFromItsGameFolder(t *testing.T) {
	g := newGame(t)
	const text = `{ "classname" "worldspawn" "_profile" "quake2" "sounds" "3" }
		{ "classname" "info_player_start" "origin" "0 0 32" }
		{ "classname" "target_speaker" "origin" "10 0 64" "spawnflags" "1" "noise" "world/birds.wav" }
		{ "classname" "target_speaker" "origin" "20 0 64" "spawnflags" "2" "noise" "world/siren" "targetname" "alarm" }
		{ "classname" "target_speaker" "origin" "30 0 64" "spawnflags" "1" "noise" "world/missing_wind.wav" }
		{ "classname" "target_speaker" "origin" "40 0 64" "spawnflags" "1" "noise" "world/missing.wav" }`
	g.library.Files().AddFS("game", fstest.MapFS{
		"maps/hall.ent": {Data: []byte(text)}, "music/03.ogg": {}, "sound/world/birds.mp3": {}, "sound/world/siren.wav": {},
		"maps/hall.bsp": {Data: must(g.library.Files().ReadFile("maps/hall.bsp"))(t)},
	})
	if err := g.server.Play(must(g.library.LoadMap("hall", nil))(t)); err != nil {
		t.Fatal(err)
	}
	p := g.join(fairLink(), mgl32.Vec3{})
	hears := func(want string) {
		t.Helper()
		g.until(want, func() bool {
			var names []string
			_, loops := p.Sounds()
			for _, loop := range loops {
				names = append(names, loop.Name)
			}
			slices.Sort(names)
			return strings.Join(names, " ") == want
		})
	}
	hears("loop_wind music/03.ogg sound/world/birds.mp3")
	g.server.World().First("alarm").Use(sim.Use{})
	hears("loop_wind music/03.ogg sound/world/birds.mp3 sound/world/siren.wav")
}
