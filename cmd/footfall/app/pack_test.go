package app

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/assets/builtin"
	"footfall/assets/library/librarytest"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim/entities"
	"footfall/net/sim/move"
)

// modFolder is the starter game, with texts added to the ends of its files or as new ones.
func modFolder(t *testing.T, texts map[string]string) string {
	folder := filepath.Join(t.TempDir(), "bells")
	if status, _, stderr := footfall(t, "", "new", folder); status != 0 {
		t.Fatal(stderr)
	}
	for name, text := range texts {
		file := filepath.Join(folder, name)
		old, _ := os.ReadFile(file) // most are new
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil || os.WriteFile(file, append(old, text...), 0o666) != nil {
			t.Fatal("cannot write", file)
		}
	}
	return folder
}

func builtInFile(t *testing.T, name string) string {
	data, err := fs.ReadFile(builtin.FS(), name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAPackedModPlaysForAGuestWhoHasNeverSeenIt(t *testing.T) {
	folder := modFolder(t, map[string]string{
		"game.toml": `title = "Bell Wars"`, "README.txt": "Hello.",
		"models/props/statue.glb": builtInFile(t, builtin.PropBrazier.File()), "sounds/gong.wav": builtInFile(t, builtin.SoundSecret.File()),
		"sounds/rain.wav": builtInFile(t, builtin.SoundLoopDrip.File()),
		"maps/start.map": `{ "classname" "misc_model" "model" "models/props/statue.glb" "origin" "64 0 0" }
			{ "classname" "target_speaker" "targetname" "gong" "sound" "gong" "origin" "0 0 32" }
			{ "classname" "ambient_sound" "file" "sounds/rain.wav" "origin" "0 0 32" }`,
		"scripts/gong.lua": `every(1, function() game.find("gong"):use() end)`,
		".git/config":      "secret", "host.key": "secret", "notes.txt": "secret", "scripts/main.lua~": "secret", "scripts/.main.lua": "secret",
		"textures/unused.png": "secret", "maps/autosave/start.1.map": "secret", "models/props/statue.blend": "secret",
	})
	report := decode[packReport](t, "title archive bytes builds_on files left_out warnings problems", "pack", folder, "--fast")
	want := []string{"game.toml", "maps/start.bsp", "maps/start.lua", "models/props/statue.glb", "readme.txt", "scripts/gong.lua", "scripts/lib/players.lua",
		"scripts/main.lua", "scripts/modes/king_of_the_hill.lua", "sounds/gong.wav", "sounds/rain.wav"}
	// The compiler makes these for the map.
	report.Files = slices.DeleteFunc(report.Files, func(name string) bool {
		return strings.HasPrefix(name, "env/") || strings.HasPrefix(name, "textures/") && name != "textures/unused.png"
	})
	if !slices.Equal(report.Files, want) || len(report.Warnings) > 0 || !slices.Contains(report.LeftOut, ".git/") || report.Title != "Bell Wars" {
		t.Errorf("got %+v", report)
	}
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}

	packed, err := librarytest.New(report.Archive)
	if err != nil {
		t.Fatal(err)
	}
	host := server.New(server.Config{Library: packed, Classes: entities.All(), Fail: func(err error) { t.Error(err) }})
	defer host.Close()
	host.Operator().Script("gamemode king_of_the_hill; map start")
	now := time.Unix(1, 0)
	near, far := link.NewPipe(func() time.Time { return now }, link.Conditions{}, 1)
	host.Join(near)
	plain, _ := librarytest.New() // Only a game folder can fail.
	guest, lacking := session.New(far, session.Config{Library: plain, Downloads: t.TempDir()}), []string{"statue", "gong", "rain", "Hill", "king_of_the_hill"}
	defer guest.Close()
	note := func(name string) { lacking = slices.DeleteFunc(lacking, func(l string) bool { return l == name }) }
	for began := time.Now(); len(lacking) > 0 && guest.Err() == nil && time.Since(began) < time.Minute; now = now.Add(move.Tick) {
		host.Step(now)
		guest.Update(now, session.Controls{})
		if guest.Phase() != session.Playing {
			time.Sleep(10 * time.Millisecond) // for loads and downloads
			continue
		}
		for _, figure := range guest.Scene().Figures {
			note(figure.Model.Name)
		}
		for _, sound := range slices.Concat(guest.Sounds()) {
			note(sound.Name)
		}
		for _, widget := range guest.Overlay() {
			note(widget.Text)
		}
		note(guest.Scores().ModeName())
	}
	if len(lacking) > 0 {
		t.Errorf("the guest never had %q: %v", lacking, guest.Err())
	}
}

func TestPackNamesAllThatIsMissing(t *testing.T) {
	folder := modFolder(t, map[string]string{
		"maps/start.map": `{ "classname" "misc_model" "model" "statue" "origin" "64 0 8" }
			{ "classname" "target_speaker" "sound" "gong" "origin" "0 0 32" }
			{ "classname" "ambient_sound" "file" "sounds/rain.ogg" "origin" "0 0 32" }
			{ "classname" "ambient_sound" "sound" "surf" "origin" "0 0 32" }
			{ "classname" "monster_dragon" "origin" "0 0 32" }
			{ "classname" "trigger_changelevel" "map" "tower"
			{
			( -8 0 0 ) ( -8 1 0 ) ( -8 0 1 ) trigger 0 0 0 1 1
			( 8 0 0 ) ( 8 0 1 ) ( 8 1 0 ) trigger 0 0 0 1 1
			( 0 -8 0 ) ( 0 -8 1 ) ( 1 -8 0 ) trigger 0 0 0 1 1
			( 0 8 0 ) ( 1 8 0 ) ( 0 8 1 ) trigger 0 0 0 1 1
			( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) trigger 0 0 0 1 1
			( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) trigger 0 0 0 1 1
			}
			}`,
		"defs/a.toml": "prop.urn = {}\nsound.horn = {}",
		"scripts/a.lua": `require("lib.one")
			require "lib.two" -- require("lib.three")
			on("join", function(p) p:sound("creak") p:setProp('vase') p:setModel("ogre") p:sound("step" .. 1) p:sound("jump")
				p:give("laser") p:give("armor") game.spawn("yeti", p:eye()) game.spawn("item_armour", p:eye()) end)`,
		"scripts/modes/broken.lua": "\nif then",
	})
	source := filepath.Join(folder, "maps", "start.map")
	text, _ := os.ReadFile(source) // it has just been written
	if err := os.WriteFile(source, []byte(strings.NewReplacer(" limestone ", " marzipan ", "courtyard_", "mars_").Replace(string(text))), 0o666); err != nil {
		t.Fatal(err)
	}
	status, stdout, _ := footfall(t, "", "pack", folder, "--fast", "--json")
	var report packReport
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatal(err)
	}
	want := []string{"defs/a.toml:1: there is no models/props/urn.glb", "defs/a.toml:2: there is no sounds/horn.wav",
		"scripts/a.lua:1: there is no scripts/lib/one.lua", "scripts/a.lua:2: there is no scripts/lib/two.lua", "scripts/modes/broken.lua:2: syntax error",
		"a.lua:3: there is no sound creak", "no prop vase", "no laser to give", "no class yeti", "no sound surf", "no character ogre", "no texture marzipan", "no sky box mars_", "no class monster_dragon",
		"no prop statue, for the misc_model at 64 0 8", "no sound gong", "no sound file sounds/rain.ogg", "no map tower"}
	for _, text := range want {
		if !strings.Contains(strings.Join(report.Problems, "\n"), text) {
			t.Errorf("it does not say %q", text)
		}
	}
	if _, err := os.Stat(folder + ".pk3"); status != 1 || err == nil || len(report.Problems) != len(want) {
		t.Errorf("status %d and %v, with %q", status, err, report.Problems)
	}
}

func TestPackReplacesOnlyAPackedGame(t *testing.T) {
	folder := modFolder(t, map[string]string{"../theirs.pk3": "PK"})
	for out, want := range map[string]string{"../theirs.pk3": "not a packed game", "in.pk3": "would hide", "../notes.txt": "must end in .pk3"} {
		if status, _, stderr := footfall(t, "", "pack", folder, filepath.Join(folder, out)); status != 1 || !strings.Contains(stderr, want) {
			t.Errorf("%s gave status %d: %s", out, status, stderr)
		}
	}
}
