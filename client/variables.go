package client

import (
	"fmt"
	"image"
	"strings"

	"footfall/client/internal/input"
	"footfall/client/internal/shell"
	"footfall/client/internal/ui"
	"footfall/client/internal/window"
	"footfall/net/console"
	"footfall/render"
)

// preferences are the settings that are neither the window's nor the shell's.
type preferences struct {
	sensitivity, padTurnRate, deadZone float32
	invertMouse, invertPad             bool
	fov, volume, music                 float32
	hud, crosshair, hint               bool
	captions, firstScreen              bool
}

func defaultPreferences() preferences {
	return preferences{sensitivity: 3, padTurnRate: 240, deadZone: 0.18, fov: 100, volume: 0.8, music: 0.7, hud: true, crosshair: true, hint: true, firstScreen: true}
}

func defaultWindow() window.Settings {
	return window.Settings{VSync: window.VSyncAdaptive, Scale: 1, HoldFPS: 30, UIScale: 1, Options: render.Options{Sketch: true}}
}

func (g *game) variables() []console.Variable {
	p, w, o, x := &g.prefs, &g.window.Settings, &g.overlays, &g.hud.Crosshair
	return []console.Variable{
		console.Float("sensitivity", "How far the mouse turns the view: 0.022 degrees a count at 1.", &p.sensitivity, 0.01, 100).Save(),
		console.Bool("m_invert", "Look down when the mouse is pushed forward.", &p.invertMouse).Save(),
		console.Float("pad_turnspeed", "The degrees a second that the right stick turns, at most.", &p.padTurnRate, 10, 1000).Save(),
		console.Float("pad_deadzone", "The share of a stick's travel that is ignored.", &p.deadZone, 0, 0.9).Save(),
		console.Bool("pad_invert", "Look down when the right stick is pushed forward.", &p.invertPad).Save(),
		console.Float("fov", "The degrees seen across a window of up to 16:9. A wider one sees more.", &p.fov, 30, 140).Save(),
		console.Float("volume", "How loud the game is.", &p.volume, 0, 1).Save(),
		console.Float("music", "How loud a map's music is, beside the rest.", &p.music, 0, 1).Save(),
		console.Bool("cl_captions", "Name the sounds that matter, with the way that each comes from.", &p.captions).Save(),
		console.Bool("crosshair", "Show the crosshair.", &p.crosshair).Save(),
		console.Choice("crosshair_shape", "The crosshair's shape.", &x.Shape, ui.CrosshairShapes()...).Save(),
		console.Choice("crosshair_colour", "The crosshair's colour.", &x.Colour, ui.CrosshairColours()...).Save(),
		console.Choice("crosshair_size", "The crosshair's size.", &x.Size, ui.CrosshairSizes()...).Save(),
		console.Bool("cl_togglecrouch", "One press of the key crouches, and the next stands up.", &g.actions.Toggles[input.Crouch]).Save(),
		console.Bool("cl_togglesprint", "One press of the key starts sprinting, and the next stops.", &g.actions.Toggles[input.Sprint]).Save(),
		console.Bool("cl_firstscreen", "Offer a new game, the last save and playing with friends, on starting with no file or command.", &p.firstScreen).Save(),
		console.Bool("cl_hint", "Show how to play for a moment on starting.", &p.hint).Save(),
		console.Bool("hud", "Show the HUD and messages.", &p.hud),

		console.Bool("fullscreen", "Fill the screen.", &w.Fullscreen).Save(),
		sizeVariable(&w.Size).Save(),
		console.Choice("vsync", "Wait for the display's refresh. Adaptive does so while frames keep up.", &w.VSync, "off", "on", "adaptive").Save(),
		console.Int("maxfps", "The most frames a second, or 0 for no cap.", &w.MaxFPS, 0, 1000).Save(),
		console.Choice("renderer", "The back end. Auto is gl on a graphics card that has OpenGL, cpu on software OpenGL, and elsewhere the faster of the others.", &w.BackEnd, window.BackEnds()...).Save(),
		console.Float("r_scale", "The share of the window's width and height that the 3D picture is drawn at.", &w.Scale, 0.25, 1).Save(),
		console.Int("r_holdfps", "The frame rate that the auto back end lowers the 3D resolution to hold, or 0.", &w.HoldFPS, 0, 1000).Save(),
		console.Choice("r_quality", "Anti-aliasing, anisotropic filtering and shadows. Auto is medium, without the first two where there is no graphics card.", &w.Quality, render.Qualities()...).Save(),
		smoothVariable(&w.Options).Save(),
		console.Float("brightness", "Lift dim light, or below 0 deepen it.", &w.Brightness, -1, 1).Save(),
		console.Float("ui_scale", "The size of text and menus, as far as they still fit.", &w.UIScale, 0.5, 3).Save(),

		console.Bool("net_graph", "Show the round trip, loss, traffic and each snapshot's arrival.", &o.netGraph),
		console.Bool("cl_showproxies", "Label other characters with their speed, buffered samples and blend weights.", &o.proxies),
		console.Bool("r_speeds", "Show where a frame's time goes.", &o.speeds),
	}
}

func sizeVariable(size *image.Point) console.Variable {
	const auto, leastWidth, leastHeight, most = "auto", 320, 200, 16384
	format := func(p image.Point) string { return fmt.Sprintf("%dx%d", p.X, p.Y) }
	return console.Variable{
		Name: "window_size", Usage: auto + "|WIDTHxHEIGHT", Help: "The window's size in pixels, as far as it fits on the display.",
		Get: func() string {
			if *size == (image.Point{}) {
				return auto
			}
			return format(*size)
		},
		Set: func(text string) error {
			var p image.Point
			if !strings.EqualFold(text, auto) {
				_, err := fmt.Sscanf(strings.ToLower(text), "%dx%d", &p.X, &p.Y)
				if err != nil || !strings.EqualFold(text, format(p)) || !p.In(image.Rect(leastWidth, leastHeight, most+1, most+1)) {
					return fmt.Errorf("%q is neither auto nor a size from %dx%d to %dx%d", text, leastWidth, leastHeight, most, most)
				}
			}
			*size = p
			return nil
		},
	}
}

// smoothVariable is a switch that may also be left to the map.
func smoothVariable(o *render.Options) console.Variable {
	const auto = "auto"
	v := console.Bool("r_smooth", "Filter textures, instead of showing square texels. Auto filters those of maps that were made for this game.", &o.Smooth)
	get, set := v.Get, v.Set
	v.Usage, v.Options = v.Usage+"|"+auto, []string{"0", "1", auto}
	v.Get = func() string {
		if !o.Smooth && !o.Crisp {
			return auto
		}
		return get()
	}
	v.Set = func(text string) error {
		if strings.EqualFold(text, auto) {
			o.Smooth, o.Crisp = false, false
			return nil
		}
		if err := set(text); err != nil {
			return err
		}
		o.Crisp = !o.Smooth
		return nil
	}
	return v
}

// loadSettings applies what was saved, and saves each change from then on.
func (g *game) loadSettings() {
	c := g.shell.Console
	for _, problem := range g.store.Load(c) {
		g.shell.Fail(problem)
	}
	g.binds.FindRoom()
	for _, line := range g.store.History() {
		g.terminal.History.Add(line)
	}
	g.fullscreen = g.window.Settings.Fullscreen
	c.Changed = func(v console.Variable) {
		g.fullscreen = g.window.Settings.Fullscreen
		if v.Saved {
			g.store.Save(v.Name, v.Get())
		}
	}
	g.binds.Changed = func(words ...string) {
		clear(g.captions)
		g.store.Save(words...)
	}
}

// keepSettings saves what the window's own buttons changed, and reports a
// failure to save, or to draw with OpenGL.
func (g *game) keepSettings() {
	if c := g.shell.Console; g.fullscreen != g.window.Settings.Fullscreen {
		variable, _ := c.Variable("fullscreen")
		c.Changed(variable)
	}
	if err := g.window.Trouble(); err != nil {
		g.shell.Print(err.Error())
	}
	if err := g.store.Err(); err != nil {
		g.print(err.Error(), shell.FailureLine)
	}
}
