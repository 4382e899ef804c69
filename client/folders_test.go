package client

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/assets/library/librarytest"
	"footfall/client/internal/input"
	"footfall/client/internal/menu"
	"footfall/client/session"
)

// twoGames returns a folder with two games, each of which has a map called start.
func twoGames(t *testing.T) string {
	level, err := fs.ReadFile(builtin.FS(), builtin.MapFile)
	root := t.TempDir()
	if err == nil {
		err = os.CopyFS(root, fstest.MapFS{"Quake/id1/maps/start.bsp": {Data: level}, "Quake/ad/maps/keep.bsp": {Data: level},
			"hl/valve/maps/start.bsp": {}, "hl/valve/maps/lab.bsp": {}})
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func (g *game) finishErrands() {
	for len(g.lobby.errands) > 0 {
		g.lobby.run(time.Now())
		time.Sleep(time.Millisecond)
	}
}

func readyShelf(t *testing.T, g *game, folder string) menu.Shelf {
	for ; ; time.Sleep(time.Millisecond) {
		if shelf, err := g.lobby.Shelf(folder); err != nil {
			t.Fatal(err)
		} else if shelf != nil {
			return shelf
		}
	}
}

func TestADroppedGameFolderIsListedAndRemembered(t *testing.T) {
	g, output := unopened(t)
	root := twoGames(t)
	id1, mod, valve := filepath.Join(root, "Quake", "id1"), filepath.Join(root, "Quake", "ad"), filepath.Join(root, "hl", "valve")
	builtIn, err := librarytest.New()
	if err != nil {
		t.Fatal(err)
	}
	onPath := func(when string, store *library.Library, want ...string) {
		t.Helper()
		want = append(builtIn.Maps(), want...)
		slices.Sort(want)
		if got := store.Maps(); !slices.Equal(got, want) {
			t.Errorf("%s, the search path has %q, after %q", when, got, output)
		}
	}
	for _, dropped := range []string{filepath.Dir(id1), valve} {
		g.drop(dropped)
		g.finishErrands()
	}
	onPath("after two drops", g.shell.Library(), "start")
	if !g.menu.IsOpen() || !slices.Equal(readyShelf(t, g, valve).Maps(), []string{"lab", "start"}) || !slices.Equal(readyShelf(t, g, mod).Maps(), []string{"keep"}) {
		t.Errorf("the menu has the folders %q", g.lobby.folders.Folders)
	}
	shelf := readyShelf(t, g, id1)
	for shelf.Card("start").Picture == nil && !shelf.Card("start").Broken {
		time.Sleep(time.Millisecond)
	}
	if title := shelf.Card("start").Title; title != "The Courtyard" {
		t.Errorf("the title is %q", title)
	}

	g.lobby.Run([]string{"game", mod})
	g.finishErrands()
	next := folders{home: g.home}
	next.library, _ = librarytest.New() // Only a game folder can fail.
	if err := next.restore(); err != nil || !slices.Equal(next.Folders, []string{id1, mod, valve}) {
		t.Errorf("the next run has %q, and %v", next.Folders, err)
	}
	onPath("in the next run", next.library, "keep", "start")

	g.do(input.Line("forgetgame", mod))
	onPath("once the mod is forgotten", g.shell.Library())
}

func TestAFolderThatIsGoneDoesNotStopTheStart(t *testing.T) {
	g, _ := unopened(t)
	valve := filepath.Join(twoGames(t), "hl", "valve")
	g.drop(valve)
	g.finishErrands()
	if err := os.RemoveAll(valve); err != nil {
		t.Fatal(err)
	}
	next := folders{home: g.home}
	next.library, _ = librarytest.New() // Only a game folder can fail.
	if err := next.restore(); err == nil || !strings.Contains(err.Error(), valve) || next.Playing != "" || len(next.Folders) != 1 {
		t.Errorf("got %q and %v", next.List, err)
	}
}

func TestADroppedGamePlaysAndAnotherTakesItsPlace(t *testing.T) {
	g, output := unopened(t)
	root := t.TempDir()
	source, err := os.ReadFile("session/testdata/hall.map")
	if err == nil {
		err = os.CopyFS(root, fstest.MapFS{
			"a/game.toml": {Data: []byte("title = 'Tag'\nmap = 'hall'\nmodes = ['tag']")}, "a/scripts/modes/tag.lua": {}, "a/maps/hall.map": {Data: source},
			"b/game.toml": {Data: []byte("title = 'Sequel'\nmodes = ['tdm']\nbuilds_on = ['a']")}})
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{{"a", "Tag", "tag"}, {"b", "Sequel", "tdm"}} {
		folder := filepath.Join(root, c[0])
		g.drop(folder)
		for began, done := time.Now(), false; !done; time.Sleep(5 * time.Millisecond) {
			g.lobby.run(time.Now())
			g.shell.Update(time.Now(), session.Controls{})
			now, s := g.lobby.Situation(), g.shell.Session()
			done = now.Hosting && now.ModeName() == c[2] && s.Map() != nil && s.Map().Name == "hall" && g.lobby.Folders().Titles[folder] == c[1]
			if time.Since(began) > time.Minute {
				t.Fatalf("%s did not start, after %q", c[1], output)
			}
		}
	}
}
