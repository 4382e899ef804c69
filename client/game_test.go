package client

import (
	"errors"
	"image"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/library/librarytest"
	"footfall/client/internal/input"
	"footfall/client/internal/menu"
	"footfall/client/internal/shell"
	"footfall/client/session"
	"footfall/net/sim/entities"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// unopened returns a game whose window never opens, and what it prints.
func unopened(t *testing.T) (*game, *strings.Builder) {
	files, _ := librarytest.New() // Only a game folder can fail.
	output, home := &strings.Builder{}, t.TempDir()
	g := newGame(Options{Library: files, Home: home}, shell.New(shell.Options{Library: files, Classes: entities.All(), Home: home, Listen: "127.0.0.1:0", Output: output}))
	t.Cleanup(g.close)
	g.loadSettings()
	return g, output
}

func (g *game) do(line string) {
	g.enter(line)
	g.typed.Run(time.Time{})
}

func TestAGamepadPlaysWithItsDefaultBinds(t *testing.T) {
	g, _ := unopened(t)
	in := &input.Frame{Elapsed: 100 * time.Millisecond, Pressed: []input.Key{input.PadA, "pad_rt"}, Move: mgl32.Vec2{0.1, -0.1}, Look: mgl32.Vec2{0.1, 0}}
	g.route(in)
	g.binds.Run(in.Now)
	if c := g.controls(in); c.Buttons != move.Jump|move.Fire || c.Forward != 0 || c.Right != 0 || c.Yaw != 0 {
		t.Errorf("with the sticks at rest: %+v", c)
	}
	in.Move, in.Look = mgl32.Vec2{0, -1}, mgl32.Vec2{1, 0}
	if c := g.controls(in); c.Forward != 1 || mgl32.Abs(c.Yaw+24) > 0.01 {
		t.Errorf("with the sticks pushed: %+v", c)
	}
	in.Pressed = []input.Key{input.PadStart}
	g.route(in)
	g.binds.Run(in.Now)
	g.actions.Settle()
	if c := g.controls(in); !g.menu.IsOpen() || c.Buttons != 0 || c.Forward != 0 {
		t.Errorf("Start must open the menu and stop the player, not leave %+v", c)
	}
}

func TestTheMouseCanBeInverted(t *testing.T) {
	g, _ := unopened(t)
	in := &input.Frame{Motion: mgl32.Vec2{0, 100}}
	plain := g.controls(in).Pitch
	if g.do("toggle m_invert; sensitivity 6"); plain <= 0 || g.controls(in).Pitch != -2*plain {
		t.Errorf("pitch %v, and then %v", plain, g.controls(in).Pitch)
	}
}

// runErrands plays until the menus' commands have finished.
func (g *game) runErrands() {
	for len(g.lobby.errands) > 0 {
		g.lobby.run(time.Now())
		g.shell.Update(time.Now(), session.Controls{})
		time.Sleep(time.Millisecond)
	}
}

func TestADroppedMapIsPlayedAndABadOneExplained(t *testing.T) {
	g, output := unopened(t)
	level, _ := g.shell.Library().Files().ReadFile(builtin.MapFile) // It is embedded.
	good, bad := filepath.Join(g.home, "my map; quit.bsp"), filepath.Join(g.home, "cut.bsp")
	if err := errors.Join(os.WriteFile(good, level, 0o600), os.WriteFile(bad, level[:100], 0o600)); err != nil {
		t.Fatal(err)
	}
	g.drop(good)
	g.runErrands()
	g.menu.Open(menu.Play)
	g.drop(bad)
	g.runErrands()
	if s := g.shell.Session(); s == nil || s.Map() == nil || s.Map().Name != "my map; quit" {
		t.Fatalf("the dropped map is not being played, after %q", output)
	}
	if trouble := g.lobby.Situation().Trouble; !g.menu.IsOpen() || !strings.Contains(trouble, "cut.bsp") {
		t.Errorf("the menu says %q", trouble)
	}
}

func TestExec(t *testing.T) {
	g, output := unopened(t)
	for name, text := range map[string]string{"notepad.cfg": "\xff\xfee\x00c\x00h\x00o\x00 \x00\xe9\x00\r\x00\n\x00", "loop.cfg": "exec loop"} {
		if err := os.WriteFile(filepath.Join(g.home, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	g.do("exec notepad; exec loop; exec none; exec .")
	lines := strings.Split(output.String(), "\n")
	for i, want := range []string{"é", "runs itself", "there is no none", "not an ordinary file"} {
		if i >= len(lines) || !strings.Contains(lines[i], want) {
			t.Fatalf("printed %q, want %q in line %d", lines, want, i+1)
		}
	}
}

func TestTheWheelSkipsWeaponsThatCannotFire(t *testing.T) {
	c := builtin.Catalogue()
	arms := shared.Arms{Weapon: assettest.Rifle, Weapons: 1<<assettest.Rifle | 1<<assettest.Shotgun | 1<<assettest.RocketLauncher}
	if got := nextWeapon(c, arms, 0, 1); got != 0 {
		t.Errorf("with no ammunition, chose %v", got)
	}
	arms.Ammo[assettest.Rockets] = 1
	if next, previous := nextWeapon(c, arms, 0, 1), nextWeapon(c, arms, 0, -1); next != assettest.RocketLauncher || previous != next {
		t.Errorf("chose %v and %v", next, previous)
	}
}

func TestWeaponsThatShareAKeyTakeTurns(t *testing.T) {
	c, err := defs.Parse([]defs.Source{{Text: []byte(`prop.gun = {}
		weapon.a = { prop = "gun", damage = 1, key = 7 }
		weapon.b = { prop = "gun", damage = 1 }
		weapon.c = { like = "a" }`)}})
	if err != nil {
		t.Fatal(err)
	}
	arms := shared.Arms{Weapon: 2, Weapons: 0b1110}
	for _, want := range []defs.WeaponID{1, 3, 1} {
		arms.Weapon = nextWeapon(c, arms, 7, 1)
		if arms.Weapon != want {
			t.Fatalf("chose %d, want %d", arms.Weapon, want)
		}
	}
}

func TestAWideWindowSeesMore(t *testing.T) {
	if narrow, wide := fieldOfView(90, image.Pt(800, 600)), fieldOfView(90, image.Pt(3200, 900)); narrow != 90 || mgl32.Abs(wide-126.87) > 0.01 {
		t.Errorf("saw %v and %v degrees", narrow, wide)
	}
}

func TestScreenshotsOfOneSecondAreAllKept(t *testing.T) {
	stem, picture := filepath.Join(t.TempDir(), "new", "shot"), image.NewRGBA(image.Rect(0, 0, 1, 1))
	for _, want := range []string{".png", "-2.png"} {
		if got, err := savePicture(picture, "", stem); err != nil || got != stem+want {
			t.Errorf("saved %q, %v", got, err)
		}
	}
}

func TestQuitDoesNotWaitForASilentHost(t *testing.T) {
	silent, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = silent.Close() }) // Nothing was written to it.
	g, _ := unopened(t)
	g.do("connect " + silent.LocalAddr().String())
	g.do("/quit")
	if quit, _ := g.shell.Quit(); !quit {
		t.Error("it is still waiting")
	}
}

func TestTheMenuStaysShutWhileTheCommandLineStartsSomething(t *testing.T) {
	g, _ := unopened(t)
	if err := g.shell.Start([][]string{{"wait", "1"}, {"playdemo", "later"}}); err != nil {
		t.Fatal(err)
	}
	if g.lobby.run(time.Time{}); g.menu.IsOpen() {
		t.Error("the menu opened over what was about to start")
	}
}
