package client

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/assets/saves"
	"footfall/client/internal/input"
	"footfall/client/internal/menu"
	"footfall/client/internal/ui"
	"footfall/client/session"
	"footfall/net/sim/move"
)

// strike gives the game a frame in which some keys go down, and returns what the player then does.
func (g *game) strike(keys ...input.Key) session.Controls {
	in := &input.Frame{Pressed: slices.Clone(keys), Strokes: slices.Clone(keys), Pointer: mgl32.Vec2{300, 100}}
	g.route(in)
	g.binds.Run(in.Now)
	controls := g.controls(in)
	if g.first.IsOpen() {
		g.window.Canvas.Begin(320, 200, ui.Scale(320, 200, 1, 1))
		g.first.Update(&g.window.Canvas, in)
	}
	g.actions.Settle()
	return controls
}

// tap presses a key and lets it go.
func (g *game) tap(key input.Key) {
	g.strike(key)
	g.route(&input.Frame{Released: []input.Key{key}})
	g.binds.Run(time.Time{})
}

func TestTheFirstScreenGivesWayToPlay(t *testing.T) {
	g, _ := unopened(t)
	for key, isSo := range map[input.Key]func(session.Controls) bool{
		"w":          func(c session.Controls) bool { return c.Forward == 1 },
		input.Space:  func(c session.Controls) bool { return c.Buttons == move.Jump },
		input.Mouse1: func(c session.Controls) bool { return c.Buttons == 0 },
		"`":          func(session.Controls) bool { return g.terminal.Open },
		input.Escape: func(session.Controls) bool { return g.menu.IsOpen() },
	} {
		g.terminal.Open = false
		g.menu.Close()
		g.first.Open()
		if c := g.strike(input.Down); c != (session.Controls{}) || !g.first.IsOpen() {
			t.Errorf("its own key gave %+v", c)
		}
		if c := g.strike(key); g.first.IsOpen() || !isSo(c) {
			t.Errorf("%s gave %+v, and it is open: %v", key, c, g.first.IsOpen())
		}
	}
}

func TestTheFirstScreenStartsSavesAndContinues(t *testing.T) {
	g, output := unopened(t)
	var written []string
	g.window.Canvas.Witness = func(text string, at ui.Rect) {
		if written = append(written, text); strings.HasSuffix(text, "…") || at.Bottom() > 400 {
			t.Errorf("at 320x200, %q is cut short, at %v", text, at)
		}
	}
	choose := func(keys ...input.Key) {
		g.first.Open()
		for _, key := range keys {
			g.strike(key)
		}
		g.runErrands()
	}
	g.lobby.Run([]string{"map", builtin.Map})
	g.runErrands()
	if choose(input.Down, input.Enter, input.Down, input.Enter); g.menu.Page() != menu.Join || g.first.IsOpen() {
		t.Errorf("playing with friends led to page %d", g.menu.Page())
	}
	g.menu.Close()
	choose(input.Enter, input.Down, input.Enter)
	g.lobby.Run([]string{"skill"}, []string{"save", "far"})
	g.runErrands()
	if !strings.Contains(output.String(), "skill is 2") || slices.Contains(written, "Continue") || g.first.IsOpen() {
		t.Errorf("a new hard game printed %q, after showing %q", output, written)
	}
	g.playUntil(t, "it is saved", func() bool {
		return slices.ContainsFunc(g.lobby.Saves(), func(save saves.Entry) bool { return save.Name == "far" })
	})
	output.Reset()
	if choose(input.Enter); !slices.Contains(written, "Continue") || !strings.Contains(output.String(), "far") {
		t.Errorf("continuing printed %q, after showing %q", output, written)
	}
}

func TestCrouchAndSprintToggle(t *testing.T) {
	g, _ := unopened(t)
	g.do("cl_togglecrouch 1; cl_togglesprint 1")
	for _, step := range []struct {
		key  input.Key
		want move.Buttons
	}{{input.Ctrl, move.Crouch}, {"w", move.Crouch}, {input.Ctrl, 0}, {input.Shift, move.Sprint}, {input.PadB, move.Crouch}, {input.Shift, move.Sprint}, {input.Shift, 0}} {
		if g.tap(step.key); g.strike().Buttons != step.want {
			t.Fatalf("after %s, the buttons are %v", step.key, g.strike().Buttons)
		}
	}
	g.do("cl_togglecrouch 0")
	if g.tap(input.Ctrl); g.strike().Buttons != 0 {
		t.Error("a crouch that is held outlasts its key")
	}
}

func TestOptionsAreKeptAndBadOnesRefused(t *testing.T) {
	g, output := unopened(t)
	g.do("crosshair_shape ring; crosshair_colour cyan; crosshair_size large; cl_colours distinct; cl_captions 1; cl_togglesprint 1; window_size 1600X900")
	for _, bad := range []string{"319x200", "1600x", "1600x900x2", "-5x-5", "99999x900"} {
		output.Reset()
		if g.do("window_size " + bad); !strings.Contains(output.String(), "neither auto") {
			t.Errorf("a size of %s printed %q", bad, output)
		}
	}
	g.store.Flush()
	next, _ := unopened(t)
	next.store = g.store
	next.loadSettings()
	if next.hud.Crosshair != g.hud.Crosshair || next.hud.Crosshair == (ui.Crosshair{}) || next.shell.Palette() == 0 || !next.prefs.captions ||
		!next.actions.Toggles[input.Sprint] || next.window.Settings.Size != image.Pt(1600, 900) {
		t.Errorf("the next run has %+v, %+v and %+v", next.hud.Crosshair, next.prefs, next.window.Settings)
	}
}
