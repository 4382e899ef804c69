package library

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"footfall/assets/builtin"
)

// shelve writes some files, and returns a function that gives the path of one.
func shelve(t *testing.T, texts map[string]string) func(name string) string {
	root, files := t.TempDir(), fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	return func(name string) string { return filepath.Join(root, name) }
}

func TestAGameComesAfterWhatItBuildsOn(t *testing.T) {
	at := shelve(t, map[string]string{
		"top/game.toml": "builds_on = ['left', 'right', 'footfall']", "top/maps/peak.bsp": "",
		"Left/game.toml": "title = 'Left'\nmap = 'cave'\nmodes = ['ctf']\nbuilds_on = ['root']", "Left/maps/cave.bsp": "", "Left/a.txt": "left",
		"right/game.toml": "builds_on = ['root']", "right/a.txt": "right",
		"elsewhere/root/a.txt": "root", "other/game.toml": "title = 'Other'",
	})
	if _, err := New(at("top")); err == nil || !strings.Contains(err.Error(), at("Left/game.toml")+":4: Left builds on root, which is missing") {
		t.Errorf("without its base: %v", err)
	}
	other, err := New(at("other"))
	if err != nil {
		t.Fatal(err)
	}
	l, err := other.WithGame(at("top"), []string{at("elsewhere/root")})
	if err != nil {
		t.Fatal(err)
	}
	text, _ := l.Files().ReadFile("a.txt")
	if want := []string{at("elsewhere/root"), at("Left"), at("right"), at("top")}; !slices.Equal(l.Folders(), want) || string(text) != "right" {
		t.Errorf("the search path is %q, and gives %q", l.Folders(), text)
	}
	if m := l.Manifest(); m.Title != "top" || m.Map != "cave" || !slices.Equal(l.Modes(), []string{"ctf"}) || !slices.Equal(l.GameMaps(), []string{"cave", "peak"}) {
		t.Errorf("the game is %+v, with the maps %q", m, l.GameMaps())
	}
	if other.Manifest().Map != builtin.Map || !slices.Contains(other.GameMaps(), builtin.Map) {
		t.Errorf("a game without maps has %q", other.GameMaps())
	}
}

func TestWhatAManifestLacksIsNamed(t *testing.T) {
	files := map[string]string{
		"a/game.toml": "builds_on = ['b']", "b/game.toml": "builds_on = ['c']", "c/game.toml": "\nbuilds_on = ['b']",
		"self/game.toml": "builds_on = ['self']", "nomap/game.toml": "\nmap = 'gone'", "nomode/game.toml": "modes = ['ctf', 'ctff']",
	}
	for i := range maxBases + 2 {
		files[fmt.Sprintf("deep%d/game.toml", i)] = fmt.Sprintf("builds_on = ['deep%d']", i+1)
	}
	at := shelve(t, files)
	for game, want := range map[string]string{
		"a":      "game.toml:2: builds_on goes in a circle: b builds on c builds on b",
		"self":   "self builds on self",
		"nomap":  "game.toml:2: map: there is no maps/gone.bsp",
		"nomode": "there is no scripts/modes/ctff.lua",
		"deep0":  "at most 16 others",
	} {
		if _, err := New(at(game)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", game, err, want)
		}
	}
}

func TestOnlyAGamesFilesNeedNoDeclaration(t *testing.T) {
	at := shelve(t, map[string]string{
		"game/game.toml": "", "game/sounds/Gong.wav": "", "game/sounds/rifle.wav": "", "game/sounds/a b.wav": "", "game/models/props/bell.gltf": "",
		"game/defs/a.toml": "weapon.bell = { damage = 1, sound = 'gong' }", "plain/sounds/horn.wav": "",
	})
	l, err := New(at("plain"), at("game"))
	if err != nil {
		t.Fatal(err)
	}
	c, err := l.LoadCatalogue()
	if err != nil {
		t.Fatal(err)
	}
	ours := builtin.Catalogue()
	if added := c.Sounds.Names()[len(ours.Sounds.Names()):]; !slices.Equal(added, []string{"gong"}) ||
		c.Sounds.At(c.Sounds.Find("rifle")).Reach != ours.Sounds.At(ours.Sounds.Find("rifle")).Reach {
		t.Errorf("the game adds the sounds %q, and its rifle is %+v", added, c.Sounds.At(c.Sounds.Find("rifle")))
	}
	if bell := c.Weapons.At(c.Weapons.Find("bell")); bell.Prop != c.FindProp(`Models\Props\bell.gltf`) || bell.Attack.Sound == 0 {
		t.Errorf("the weapon is %+v", bell)
	}
}
