package games

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// disk is a temporary folder.
type disk struct {
	*testing.T
	root string
}

func newDisk(t *testing.T, names ...string) disk {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	d := disk{t, root}
	for _, name := range names {
		d.write(name, "")
	}
	return d
}

func (d disk) path(name string) string { return filepath.Join(d.root, name) }

func (d disk) write(name, text string) {
	if err := os.CopyFS(d.root, fstest.MapFS{name: {Data: []byte(text)}}); err != nil {
		d.Fatal(err)
	}
}

func (d disk) want(what string, got []string, names ...string) {
	d.Helper()
	if !slices.EqualFunc(got, names, func(path, name string) bool { return path == d.path(name) }) {
		d.Errorf("%s: got %q, want %q", what, got, names)
	}
}

func TestVersion1Opens(t *testing.T) {
	want := List{[]string{`C:\GOG Games\Quake\Id1`, "/home/ann/valve"}, "/home/ann/valve"}
	if got, err := Read("testdata"); !reflect.DeepEqual(got, want) || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestSavingKeepsWhatOthersWrote(t *testing.T) {
	d := newDisk(t)
	d.write(file, "\ufeff// mine\r\nplaying /a\r\nfolder /with spaces\r\nfolder /b\r\nfolder /a\r\n")
	const odd = `//host/a "b"; quit`
	err := Save(d.root, func(l *List) {
		l.Forget("/b")
		if err := l.Play(odd); err != nil {
			t.Error(err)
		}
	})
	got, problem := Read(d.root)
	if err != nil || !reflect.DeepEqual(got, List{[]string{"/a", odd}, odd}) || !strings.Contains(fmt.Sprint(problem), "line 2: expected") {
		t.Errorf("got %q, with %v and %v", got, err, problem)
	}
	if text, _ := os.ReadFile(d.path(file)); !strings.HasPrefix(string(text), "// mine\nfolder /with spaces\n") {
		t.Errorf("the file is %q", text)
	}
}

func TestAPathMeansItsGameFolders(t *testing.T) {
	d := newDisk(t, "Quake/Id1/PAK0.PAK", "Quake/ad/maps/a.bsp", "Quake/docs/a.txt", "hl/valve/maps/a.bsp", "down/pack.pk3", "mine/defs/a.toml")
	for given, want := range map[string][]string{
		"Quake": {"Quake/Id1", "Quake/ad"}, "Quake/ad/maps": {"Quake/ad"}, "down/pack.pk3": {"down/pack.pk3"}, "mine": {"mine"},
		"Quake/docs": nil, "gone": nil,
	} {
		got, err := Resolve(d.path(given))
		if d.want(given, got, want...); (err == nil) != (want != nil) {
			t.Errorf("%s: %v", given, err)
		}
	}
	l := List{Folders: []string{d.path("hl/valve"), d.path("mine"), d.path("unplugged/id1")}}
	d.want("a game", l.Stack(d.path("Quake/Id1")), "Quake/Id1")
	d.want("a mod", l.Stack(d.path("Quake/ad")), "Quake/Id1", "Quake/ad")
	d.want("a download", l.Stack(d.path("down/pack.pk3")), "hl/valve", "down/pack.pk3")
}

func TestInstalledGamesAreFound(t *testing.T) {
	d := newDisk(t, "Steam/steamapps/common/Half-Life/valve/maps/a.bsp", "Steam/steamapps/common/Other/data/maps/a.bsp",
		"drive/steamapps/common/Quake/id1/pak0.pak", "drive/steamapps/common/Quake/rerelease/id1/pak0.pak", "GOG/Quake II/game/baseq2/pak0.pak")
	d.write("Steam/steamapps/libraryfolders.vdf",
		fmt.Sprintf("\"libraryfolders\"\n{\n\t\"0\" { \"path\"\t\t%q }\n\t\"1\" { \"path\"\t\t%q }\n}", d.path("Steam"), d.path("drive")))
	d.want("installed", Stores{Steam: []string{d.path("Steam"), d.path("none")}, Libraries: []string{d.path("GOG")}}.Installed(),
		"GOG/Quake II/game/baseq2", "Steam/steamapps/common/Half-Life/valve",
		"drive/steamapps/common/Quake/id1", "drive/steamapps/common/Quake/rerelease/id1")
}

func FuzzList(f *testing.F) {
	f.Add(header + "\nplaying \"a b\"\nfolder c; folder")
	f.Fuzz(func(t *testing.T, text string) {
		var l List
		for line := range strings.Lines(text) {
			_ = l.take(line) // Most are refused.
		}
		if l.Playing != "" && !slices.Contains(l.Folders, l.Playing) {
			t.Errorf("got %q", l)
		}
	})
}
