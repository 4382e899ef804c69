package shell

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/sim/shared"
	"footfall/net/wire"
	"footfall/render"
	"footfall/render/cpu"
)

// workshop is a host that plays a game folder's source, and a guest without it.
type workshop struct {
	testing.TB
	folder      string
	source      string
	host, guest *copyOfGame
}

func newWorkshop(t testing.TB) *workshop {
	w := &workshop{TB: t, folder: filepath.Join(t.TempDir(), "my game")}
	source, err := os.ReadFile("../../../cmd/footfall/app/internal/starter/game/maps/start.map")
	if err != nil {
		t.Fatal(err)
	}
	w.source = string(source)
	return w
}

func openWorkshop(t *testing.T) *workshop {
	t.Parallel()
	w := newWorkshop(t)
	// Coarse light is quick.
	w.source = strings.Replace(w.source, `"_lightmap_scale" "4"`, `"_lightmap_scale" "64"`, 1)
	w.save("maps/Yard.map", w.source)
	w.host = launch(t, "map "+console.Quote(filepath.Join(w.folder, "maps/Yard.map"))+"; setpos -100 50 0 30; give shotgun; echo ready")
	playUntil(t, "the host", func() bool { return w.host.said("ready") }, w.host)
	w.guest = launch(t, "name Bo; connect "+w.host.address()+"; echo ready")
	w.guest.options.Home = t.TempDir() // for its downloads
	w.until("the guest", func() bool { return w.guest.said("ready") })
	return w
}

// save writes a file as careful editors do, under another name first.
func (w *workshop) save(name, text string) {
	w.Helper()
	file := filepath.Join(w.folder, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(file+".new", []byte(text), 0o666); err != nil {
		w.Fatal(err)
	}
	if err := os.Rename(file+".new", file); err != nil {
		w.Fatal(err)
	}
}

func (w *workshop) until(what string, done func() bool) {
	w.Helper()
	playUntil(w.TB, what, func() bool {
		if w.guest.Left != nil {
			w.Fatal(w.guest.Left)
		}
		return w.host.Session().Phase() == session.Playing && w.guest.Session() != nil && w.guest.Session().Phase() == session.Playing && done()
	}, w.host, w.guest)
}

// expect waits until a copy has printed a text, and then forgets what it printed.
func (w *workshop) expect(c *copyOfGame, text string) {
	w.Helper()
	w.until(text, func() bool { return c.said(text) })
	c.lines = nil
}

func (w *workshop) checkThatTheHostStayed() {
	w.Helper()
	s := w.host.Session()
	_, yaw, pitch := s.View()
	if at := s.Player().Origin; at.Sub([3]float32{-100, 50, 0}).Len() > 1 || yaw < 29.9 || yaw > 30.1 || pitch != 20 || s.Status().Weapon != assettest.Shotgun {
		w.Errorf("the host is at %v, looks along %v and %v, and holds the %v", at, yaw, pitch, s.Status().Weapon)
	}
}

func (w *workshop) lookDown() {
	w.until("the host to be placed", func() bool { return w.host.Session().Status().Weapon == assettest.Shotgun })
	w.host.controls.Pitch = 20
	w.until("the host to look down", func() bool { _, _, pitch := w.host.Session().View(); return pitch == 20 })
	w.host.controls.Pitch = 0
}

func TestSavingTheMap(t *testing.T) {
	w := openWorkshop(t)
	w.lookDown()
	title := func(c *copyOfGame) string { return c.Session().Map().Entities[0].Get("message") }
	leaks := func() bool {
		return slices.ContainsFunc(w.host.Session().Scene().Lines, func(l render.Line) bool { return l.OnTop && l.Colour.R == 255 })
	}

	w.save("maps/Yard.map", strings.Replace(w.source, "The Yard", "Second", 1))
	w.until("the new map", func() bool { return title(w.host) == "Second" && title(w.guest) == "Second" })
	w.checkThatTheHostStayed()

	w.save("maps/Yard.map", w.source[:len(w.source)/2])
	w.until("the fault", func() bool {
		return slices.ContainsFunc(w.host.Session().Notices(), func(n wire.Notice) bool { return n.Kind == shared.NoticeFault && strings.Contains(n.Text, "Yard.map:") })
	})
	if w.expect(w.host, "the last good version stays"); title(w.host) != "Second" || leaks() {
		t.Errorf("after a broken save, the map is %q", title(w.host))
	}

	w.save("maps/Yard.map", strings.ReplaceAll(w.source, " sky [", " clip ["))
	if w.until("the leak", func() bool { return w.host.said("leaks") }); w.host.said("run vis") {
		t.Errorf("a leak got the wrong advice: %q", w.host.lines)
	}
	w.host.lines = nil
	w.until("the leak to be drawn", leaks)
	w.save("maps/Yard.map", w.source)
	w.expect(w.host, "Reloaded Yard.map")
	if w.checkThatTheHostStayed(); leaks() {
		t.Error("the line outlived the leak")
	}
}

func TestSavingScripts(t *testing.T) {
	w := openWorkshop(t)
	w.lookDown()
	const script = `command("which", {who = "anyone", run = function(p) return "version ONE for " .. p:name() end})
		on("chat", function(p, text) if text == "lumos" then p:setLumos() return false end end)`
	w.save("scripts/new.lua", script) // the folder is new too
	w.expect(w.host, "Reloaded the scripts")
	w.checkThatTheHostStayed()
	w.guest.startup.Script("which; say lumos")
	w.expect(w.guest, "version ONE for Bo")
	w.until("the flag to reach the host", func() bool {
		return slices.ContainsFunc(w.host.Session().Proxies(), func(p session.Proxy) bool { return p.State.Flags&shared.Lumos != 0 })
	})
	if w.host.said("lumos") {
		t.Error("the line of chat was not withheld")
	}

	w.save("scripts/new.lua", "\n\noops(")
	w.expect(w.host, "scripts/new.lua:3:")
	w.host.startup.Script("restart; which")
	if w.expect(w.host, "version ONE for"); w.guest.said("new.lua") {
		t.Errorf("the guest was told %q", w.guest.lines)
	}

	w.save("maps/yard.lua", `on("start", function() game.say("the map's own") end)`)
	w.expect(w.guest, "the map's own")
	for _, source := range w.guest.Session().Map().Sources {
		if strings.Contains(source.Name, ".lua") {
			t.Errorf("the guest got %s", source.Name)
		}
	}

	if err := os.Remove(filepath.Join(w.folder, "scripts/new.lua")); err != nil {
		t.Fatal(err)
	}
	w.until("the command to go", func() bool { _, known := w.guest.Console.Find("which"); return !known })
}

func TestAScriptGreetsWhoeverJoins(t *testing.T) {
	w := openWorkshop(t)
	w.save("scripts/greet.lua", `on("join", function(p) p:tell("Welcome, " .. p:name()) end)`)
	w.until("both greetings", func() bool { return w.host.said("Welcome, Player") && w.guest.said("Welcome, Bo") })
	if w.host.said("Welcome, Bo") {
		t.Error("the host got the guest's greeting")
	}
}

func TestSavingTheCharacter(t *testing.T) {
	w := openWorkshop(t)
	character, err := fs.ReadFile(builtin.FS(), builtin.Character)
	if err != nil {
		t.Fatal(err)
	}
	w.save("hero.glb", string(bytes.Replace(character, []byte("pain"), []byte("hurt"), 1)))
	w.host.startup.Add("model", filepath.Join(w.folder, "hero.glb"))
	wears := func(c *copyOfGame, scale float32) bool {
		return slices.ContainsFunc(c.Session().Scene().Figures, func(f render.Figure) bool {
			return f.Model.Rig != nil && library.ModelName(f.Model) == "hero" && f.Model.Rig.Scale() < scale
		})
	}
	w.until("the character", func() bool { return wears(w.host, 9) })

	w.save("hero.footfall.json", `{"version": 1, "height": 1.2}`)
	w.until("the shorter character", func() bool { return wears(w.host, 0.8) && wears(w.guest, 0.8) })
	w.host.lines = nil
	w.save("hero.glb", "glTF")
	if w.expect(w.host, "hero.glb:"); !wears(w.host, 0.8) || len(w.host.offered()) != 2 {
		t.Errorf("after a broken save, the characters are %v", w.host.Session().Models())
	}
}

// BenchmarkSaveToPicture is the time from saving the starter map until the CPU
// has drawn it at 1280x720.
func BenchmarkSaveToPicture(b *testing.B) {
	w := newWorkshop(b)
	w.save("start.map", w.source)
	game := launch(b, "map "+console.Quote(filepath.Join(w.folder, "start.map")))
	front, back := render.NewRenderer(), cpu.New()
	defer front.Close()
	await := func(title string) {
		playUntil(b, title, func() bool {
			s := game.Session()
			return s != nil && s.Scene() != nil && s.Map().Entities[0].Get("message") == title
		}, game)
		back.Draw(front.Build(game.Session().Scene(), 1280, 720))
	}
	await("The Yard")
	for version := 0; b.Loop(); version++ {
		w.save("start.map", strings.Replace(w.source, "The Yard", fmt.Sprint(version), 1))
		await(fmt.Sprint(version))
	}
}
