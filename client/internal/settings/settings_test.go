package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"footfall/assets/textfile"
	"footfall/client/internal/input"
	"footfall/net/console"
)

// game is as much of one as has settings.
type game struct {
	*Store
	console  *console.Console
	binds    *input.Binds
	fov      int
	name     string
	quit     bool
	problems []error
}

func newGame(home string) *game {
	g := &game{Store: NewStore(home), console: console.New(), fov: 90}
	g.binds = input.NewBinds(g.console, nil)
	g.console.Define(console.Int("fov", "", &g.fov, 60, 130).Save(), console.Text("name", "", &g.name, 64).Save())
	g.console.Add(console.Command{Name: "quit", Run: func(*console.Call) error { g.quit = true; return nil }})
	return g
}

func start(home string) *game {
	g := newGame(home)
	g.problems = g.Load(g.console)
	g.binds.Changed = g.Save
	g.console.Changed = func(v console.Variable) { g.Save(v.Name, v.Get()) }
	return g
}

func (g *game) run(script string) {
	queue := console.Queue{Console: g.console, Print: func(string) {}}
	queue.Script(script)
	queue.Run(time.Time{})
	g.Flush()
}

func homeWith(t *testing.T, content string) string {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, File), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func read(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersion1IsWritten(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	start(home).run(`fov 100; name "Zoë ""Z"" Ash"; fov 105`)
	start(home).run(`bind mouse2 "+jump; +crouch"; unbind w; alias old x; alias hello "echo hello"; unalias old`)
	got, want := textfile.Lines(read(t, home, File)), textfile.Lines(read(t, "testdata", "version1.cfg"))
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("wrote %q", got)
	}
}

func TestVersion1IsReadInUTF8AndMarkedUTF16(t *testing.T) {
	sample := strings.Join(textfile.Lines(read(t, "testdata", "version1.cfg")), "\r\n")
	for name, to := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16 LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16 BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		encoded, _ := to.NewEncoder().String(sample)
		home := homeWith(t, encoded)
		start(home).run("bind q hello")
		g := start(home)
		_, aliased := g.console.Find("hello")
		if g.problems != nil || g.fov != 105 || g.name != `Zoë "Z" Ash` || !aliased ||
			g.binds.Script("mouse2") != "+jump; +crouch" || g.binds.Script("w") != "" || g.binds.Script("q") != "hello" {
			t.Errorf("%s: read fov %d and name %q, with problems %v", name, g.fov, g.name, g.problems)
		}
	}
}

func TestAFileThatIsNotTextIsReportedAndKept(t *testing.T) {
	const text = "version 1\r\nname Zo\xeb\r\n"
	home := homeWith(t, text)
	g := start(home)
	g.run("fov 100")
	if len(g.problems) != 1 || !strings.Contains(g.problems[0].Error(), File+": it is not valid text") || read(t, home, File) != text {
		t.Errorf("problems %q, and the file holds %q", g.problems, read(t, home, File))
	}
}

func TestBadLinesAreReportedAndKept(t *testing.T) {
	const text = "version 2\r\n// mine\r\nfov banana\r\nquit\r\nname Ann // me\r\nfuture 1\r\n"
	home := homeWith(t, text)
	g := start(home)
	if len(g.problems) != 4 || !strings.Contains(g.problems[1].Error(), File+", line 3: fov") || g.name != "Ann" || g.quit {
		t.Errorf("name %q, quit %v, problems %q", g.name, g.quit, g.problems)
	}
	g.run("fov 100; name Bo")
	if got, want := read(t, home, File), strings.Replace(text, "Ann", "Bo", 1)+"fov 100\r\n"; got != want {
		t.Errorf("wrote %q, want %q", got, want)
	}
}

func TestTwoCopiesShareAHome(t *testing.T) {
	home := t.TempDir()
	first, second := start(home), start(home)
	first.run("fov 120")
	second.run("name Bo")
	if g := start(home); g.fov != 120 || g.name != "Bo" {
		t.Errorf("kept fov %d and name %q", g.fov, g.name)
	}
}

func TestAFailureToSaveIsToldOnceAndMadeGood(t *testing.T) {
	home := filepath.Join(homeWith(t, ""), File, "blocked")
	g := start(home)
	g.run("fov 100")
	first := g.Err()
	if g.run("fov 110"); first == nil || g.Err() != nil {
		t.Errorf("the first failure was %v, and must be the only one", first)
	}
	if err := os.Remove(filepath.Dir(home)); err != nil {
		t.Fatal(err)
	}
	if g.run("name Bo"); start(home).fov != 110 {
		t.Error("the change that could not be saved was lost")
	}
}

func TestHistoryPersistsWithoutPasswords(t *testing.T) {
	store := NewStore(t.TempDir())
	for _, line := range []string{"map e0m2", "Password hunter2", "god"} {
		store.Remember(line)
	}
	if store.Flush(); !slices.Equal(store.History(), []string{"map e0m2", "god"}) {
		t.Errorf("kept %q", store.History())
	}
}

func TestAHistoryOfVersion1IsReadAndWrittenAndANewerOneKept(t *testing.T) {
	sample, want := read(t, "testdata", "history-1.txt"), []string{"map e0m2", "version 2", "say déjà vu // again"}
	if got, known := parseHistory(sample); !known || !slices.Equal(got, want) {
		t.Errorf("read %q", got)
	}
	if got := extend(extend("", want[:1]), want[1:]); got != sample {
		t.Errorf("wrote %q", got)
	}
	const newer = "version 2\n12:00 god\n"
	if got, _ := parseHistory(newer); got != nil || extend(newer, want) != newer {
		t.Errorf("a newer history gave %q, and became %q", got, extend(newer, want))
	}
}

func TestANameStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{`"`, ";", "//", "\n", " ", "fov 60", "é"}), 0, 8).Draw(t, "name"), "")
		g := newGame("")
		_, problems := apply(g.console, merge("name x // mine", [][]string{{"name", name}}, nil))
		if problems != nil || g.fov != 90 || g.name != console.Shorten(name, 64) {
			t.Fatalf("read back %q and fov %d, with problems %v", g.name, g.fov, problems)
		}
	})
}

func FuzzSettings(f *testing.F) {
	for _, seed := range []string{"fov 100\nbind w", "\xff\xfef\x00o\x00v", "alias fov quit; quit", "version\rname \"a // b"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := textfile.Decode(data)
		before, after := newGame(""), newGame("")
		bad, _ := apply(before.console, text)
		apply(after.console, merge(text, [][]string{{"fov", "77"}}, bad))
		if before.quit || after.fov != 77 || after.name != before.name {
			t.Errorf("quit %v, fov %d, name %q then %q", before.quit, after.fov, before.name, after.name)
		}
	})
}
