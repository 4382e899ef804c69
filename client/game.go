package client

import (
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/assets/saves"
	"footfall/client/internal/hud"
	"footfall/client/internal/input"
	"footfall/client/internal/menu"
	"footfall/client/internal/settings"
	"footfall/client/internal/shell"
	"footfall/client/internal/sound"
	"footfall/client/internal/terminal"
	"footfall/client/internal/viewer"
	"footfall/client/internal/window"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/sim/shared"
)

// game ties the window to the shell. All of it belongs to the window's frames.
type game struct {
	home   string
	shell  *shell.Shell
	window *window.Window
	store  *settings.Store
	prefs  preferences

	binds   *input.Binds
	actions *input.Actions
	hush    input.Hush
	// typed runs what is entered at the prompt.
	typed *console.Queue
	// forQuestion is the input of a frame in which a question has it all.
	forQuestion input.Frame
	// weapon and spell are those asked for in this frame, if any.
	weapon defs.WeaponID
	spell  defs.SpellID

	terminal terminal.Terminal
	hud      hud.HUD
	menu     menu.Menu
	first    menu.FirstScreen
	dialog   menu.Dialog
	viewer   viewer.Viewer
	lobby    lobby
	overlays overlays
	mixer    *sound.Mixer
	// click is the menu's sound, which is heard without a game too.
	click *library.Sound
	album album
	card  sound.Card
	loops []sound.Source

	// fresh holds the console's new lines, less those that the HUD shows elsewhere.
	fresh []freshLine
	// captions remembers what hud.Key found, until a bind changes.
	captions map[string]string
	// title is the map that the window is named after.
	title string
	// fullscreen is the setting as it was last saved.
	fullscreen bool
	// ending is set while one who plays alone is shown an episode's ending.
	ending bool
}

type freshLine struct {
	text   string
	failed bool
}

func newGame(o Options, s *shell.Shell) *game {
	g := &game{home: o.Home, shell: s, store: settings.NewStore(o.Home), prefs: defaultPreferences(),
		window: window.New(defaultWindow()), typed: s.NewQueue(), captions: map[string]string{}}
	g.binds, g.actions = input.NewBinds(s.Console, s.NewQueue), input.NewActions(s.Console)
	g.hush.Layout, g.hud.Key = g.window.KeyText, g.keyCaption
	g.terminal = terminal.Terminal{Console: s.Console, Enter: g.enter}
	g.lobby = newLobby(g)
	g.menu = menu.Menu{Game: &g.lobby, Console: s.Console, Binds: g.binds, Layout: g.window.KeyText, Version: o.Version}
	g.first = menu.FirstScreen{Menu: &g.menu, Key: g.keyCaption}
	g.album.folder = saves.In(o.Home)
	g.click = menuSound(o.Library)
	g.mixer = sound.NewMixer(func(err error) { s.Log(err.Error()) })
	s.Console.Add(g.commands()...)
	s.Console.Add(g.folderCommands()...)
	s.Console.Define(g.variables()...)
	s.OnLine = g.print
	return g
}

func (g *game) close() {
	g.shell.Close()
	finish(g.album.taking)
	g.lobby.portrait.Close()
	g.store.Flush()
}

func (g *game) now() time.Time {
	if g.window.Input.Now.IsZero() {
		return time.Now()
	}
	return g.window.Input.Now
}

// print takes a line of the console's output.
func (g *game) print(line string, kind shell.LineKind) {
	failed := kind == shell.FailureLine
	if failed {
		g.terminal.Print(terminal.Fault, line)
		g.lobby.failed(line)
	} else {
		g.terminal.Print(terminal.Plain, line)
	}
	if !g.terminal.Open && kind != shell.LogLine {
		g.fresh = append(g.fresh, freshLine{line, failed})
	}
}

// enter queues a typed line. While a host has yet to answer, one that gives up
// on it does not wait its turn.
func (g *game) enter(line string) {
	if g.shell.Connecting() && givesUp(line) {
		g.typed = g.shell.NewQueue()
	}
	g.store.Remember(line)
	g.typed.Type(line)
}

func givesUp(line string) bool {
	name, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(line, "/")), " ")
	return name == "quit" || name == "disconnect" || name == "connect"
}

func (g *game) frame() error {
	in := &g.window.Input
	g.route(in)
	g.binds.Run(in.Now)
	g.typed.Run(in.Now)
	g.lobby.run(in.Now)
	g.shell.SetViewSlope(viewSlope(g.prefs.fov, g.window.Size()))
	g.shell.SetAway((g.menu.IsOpen() || g.viewer.IsOpen()) && !g.terminal.Open)
	g.shell.Update(in.Now, g.controls(in))
	if quit, err := g.shell.Quit(); err != nil {
		return err
	} else if quit {
		return window.ErrClose
	}
	g.follow(in.Now)
	for _, line := range g.fresh {
		g.hud.Line(in.Now, line.text, line.failed)
	}
	g.fresh = g.fresh[:0]
	g.draw(in)
	g.drawQuestion()
	g.actions.Settle()
	if s := g.shell.Session(); g.window.Scene == nil || s.Status().Health <= 0 {
		g.actions.Unlatch()
	}
	g.keepSettings()
	g.window.RouteKeys(!g.steering(), g.switchesInput)
	playback, _ := g.playback()
	g.window.Capture, g.window.Unpaced = g.steering() && g.window.Scene != nil, playback.Timed
	return nil
}

// follow passes on what the session brought in this frame.
func (g *game) follow(now time.Time) {
	g.window.Scene = nil
	s := g.shell.Session()
	g.listen(now, s)
	if s == nil {
		g.name("")
		return
	}
	for _, notice := range s.Notices() {
		if notice.Kind != shared.NoticeLine {
			g.hud.Notice(now, notice.Kind, notice.Text)
			g.fresh = slices.DeleteFunc(g.fresh, func(l freshLine) bool { return l.text == console.Clean(notice.Text) })
		}
	}
	for _, event := range s.Events() {
		g.hud.Event(now, event)
	}
	if _, replacing := g.shell.Replacing(); !replacing {
		g.window.Scene = s.Scene()
	}
	if g.window.Scene == nil {
		return
	}
	_, zoom := s.Scope()
	g.window.Scene.Camera.FOV = magnified(fieldOfView(g.prefs.fov, g.window.Size()), zoom)
	g.name(s.Map().Name)
	g.followEnding(s)
	if g.first.IsOpen() && (!s.IsHost() || !strings.EqualFold(g.title, g.shell.Library().Manifest().Map)) {
		g.first.Close() // The player's autoexec.cfg has chosen for them.
	}
	if saved := s.Saved(); saved.Asked {
		g.album.take(saved.Name, g.window.Scene)
	}
}

// playback says how far a demo has been played, if one is being.
func (g *game) playback() (session.Playback, bool) {
	if s := g.shell.Session(); s != nil {
		return s.Playback()
	}
	return session.Playback{}, false
}

func (g *game) name(level string) {
	if level == g.title {
		return
	}
	g.title = level
	if level == "" {
		g.window.SetTitle("Footfall")
	} else {
		g.window.SetTitle(console.Clean(level) + " - Footfall")
	}
}

// fieldOfView returns the angle across a window. One that is wider than 16:9
// sees more to the sides, and no less above and below.
func fieldOfView(setting float32, window image.Point) float32 {
	wider := max(float64(window.X)/float64(window.Y)*9/16, 1)
	return float32(math.Atan(math.Tan(float64(setting)*math.Pi/360)*wider) * 360 / math.Pi)
}

// viewSlope returns the tangent of half the view from a window's top to its bottom.
func viewSlope(setting float32, window image.Point) float32 {
	return float32(math.Tan(float64(setting)*math.Pi/360) * max(float64(window.Y)/float64(max(window.X, 1)), 9.0/16))
}
