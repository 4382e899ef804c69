package menu

import (
	"fmt"
	"image"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"footfall/assets/defs"
	"footfall/assets/saves"
	"footfall/client/internal/addressbook"
	"footfall/client/internal/input"
	"footfall/client/internal/preview"
	"footfall/client/internal/shell"
	"footfall/client/internal/ui"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/link/portmap"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// stage is a menu over a game that only notes what is asked of it.
type stage struct {
	saves []saves.Entry
	*testing.T
	Menu
	situation Situation
	asked     []string
	folders   Folders
	manifest  defs.Manifest
	searches  int
	locked    bool
	known     []shell.Known
	size      image.Point
	canvas    ui.Canvas
	written   map[string]ui.Rect
}

func (s *stage) Run(commands ...[]string) {
	for _, words := range commands {
		s.asked = append(s.asked, input.Line(words...))
	}
}

func (s *stage) Start(commands ...[]string)          { s.Run(commands...); s.Close() }
func (s *stage) Situation() Situation                { return s.situation }
func (s *stage) Dismiss()                            { s.situation.Trouble = "" }
func (s *stage) Card(string) preview.Card            { return preview.Card{} }
func (s *stage) Characters() []string                { return []string{"footfall", "robot"} }
func (s *stage) Preview(name string)                 { s.asked = append(s.asked, "(preview "+name+")") }
func (s *stage) Portrait(int, int) Portrait          { return Portrait{Name: "footfall"} }
func (s *stage) Demos() []Demo                       { return []Demo{{Name: "first; quit"}} }
func (s *stage) Saves() []saves.Entry                { return s.saves }
func (s *stage) SavePicture(saves.Entry) *ui.Picture { return nil }
func (s *stage) Games() []link.Game {
	s.searches++
	return []link.Game{{Name: "Ann's game", Map: "e0m2", Address: "192.0.2.7:27480", Version: wire.Version, Locked: s.locked, Players: 2, MaxPlayers: 8, Ping: 3 * time.Millisecond}}
}

func (s *stage) Known(ask bool) []shell.Known {
	if ask {
		s.searches++
	}
	return s.known
}

func (s *stage) Manifest() *defs.Manifest    { return &s.manifest }
func (s *stage) Folders() Folders            { return s.folders }
func (s *stage) Shelf(string) (Shelf, error) { return s, nil }

func (s *stage) Maps() (names []string) {
	for i := range 20 {
		names = append(names, fmt.Sprint("map ", i))
	}
	return names
}

func newStage(t *testing.T, page Page) *stage {
	s := &stage{T: t, size: image.Pt(800, 540), situation: Situation{Playing: true, Hosting: true, Map: "e0m2"}, written: map[string]ui.Rect{}}
	c, name := console.New(), "Bo"
	c.Define(console.Text("name", "", &name, 24))
	s.Menu = Menu{Game: s, Console: c, Binds: input.NewBinds(c, nil), Layout: func(input.Key) string { return "" }}
	s.canvas.Witness = func(text string, at ui.Rect) { s.written[text] = at }
	s.Open(page)
	s.frame(input.Frame{})
	return s
}

func (s *stage) frame(in input.Frame) {
	if s.IsOpen() {
		clear(s.written)
		s.canvas.Begin(s.size.X, s.size.Y, ui.Scale(s.size.X, s.size.Y, 1, 1))
		s.Update(&s.canvas, &in)
	}
}

// play strikes keys, types what follows a ' and clicks on the text after an @.
func (s *stage) play(steps ...string) {
	s.Helper()
	for _, step := range steps {
		switch rest := step[1:]; step[0] {
		case '\'':
			s.frame(input.Frame{Text: []rune(rest)})
		case '@':
			at, ok := s.written[rest]
			if !ok {
				s.Fatalf("%q is not on the screen", rest)
			}
			s.frame(input.Frame{Pointer: at.Middle(), Pressed: []input.Key{input.Mouse1}, Dragging: true})
		default:
			s.frame(input.Frame{Pressed: []input.Key{input.Key(step)}, Strokes: []input.Key{input.Key(step)}})
		}
		s.frame(input.Frame{})
	}
}

func (s *stage) want(commands ...string) {
	s.Helper()
	if !slices.Equal(s.asked, commands) {
		s.Errorf("asked for %q, want %q", s.asked, commands)
	}
	s.asked = nil
}

func TestPlayByGamepad(t *testing.T) {
	s := newStage(t, NoPage)
	s.play("pad_down", "pad_a", "pad_right", "pad_down", "pad_right", "pad_right", "pad_down", "pad_right")
	s.play(append(slices.Repeat([]string{"pad_down"}, 9), "pad_right", "pad_a")...)
	s.want("gamemode deathmatch", "skill 2", `map "map 19"`, "fraglimit 0", "timelimit 0", "addbot 2")
}

func TestBotsDoNotPileUpFromMapToMap(t *testing.T) {
	s := newStage(t, NoPage)
	s.situation.Match = wire.Match{Deathmatch: true, FragLimit: 15, TimeLimit: 10 * time.Minute}
	s.situation.Players = []shared.Score{{Bot: true}, {}, {Bot: true}}
	s.Close()
	s.Open(Play)
	s.play("'", "@map 1")
	s.want("clearbots", "gamemode deathmatch", "skill 1", `map "map 1"`, "fraglimit 15", "timelimit 10", "addbot 2")
	s.Open(Play)
	s.play("'", "leftarrow", "@map 1")
	s.want("clearbots", "gamemode coop", "skill 1", `map "map 1"`)
	s.Open(Play)
	s.play("'", "rightarrow", "rightarrow", "@map 1")
	s.want("clearbots", "gamemode ctf", "skill 1", `map "map 1"`, "capturelimit 5", "timelimit 10", "friendlyfire off", "botfill 3")
}

func TestAGuestLeavesBeforePlaying(t *testing.T) {
	s := newStage(t, NoPage)
	s.situation.Hosting, s.situation.Guest = false, true
	s.play("@Play", "@map 1")
	s.want("confirm Play", "disconnect", `map "map 1"`)
}

func TestBackingOut(t *testing.T) {
	s := newStage(t, Join)
	if s.play("'x", "escape"); s.Page() != Join {
		t.Error("the first Esc must only end the typing")
	}
	if s.play("leftarrow", "downarrow", "rightarrow"); s.Page() != Character {
		t.Errorf("Left did not lead to the side bar, but to page %d", s.Page())
	}
	s.situation.Playing = false
	if s.play("escape", "escape"); !s.IsOpen() {
		t.Error("it closed with no game behind it")
	}
	s.situation.Playing = true
	if s.play("pad_b"); s.IsOpen() {
		t.Error("it stayed open")
	}
	s.want()
}

func TestTroubleStaysOnItsPage(t *testing.T) {
	s := newStage(t, Join)
	s.situation.Trouble = "no answer"
	if s.play("'", "@No answer.", "@Settings"); s.situation.Trouble != "" {
		t.Error("it followed the user to another page")
	}
}

func TestCharacter(t *testing.T) {
	s := newStage(t, Character)
	s.play("'; quit", "@footfall")
	s.want(`name "Bo; quit"`, "(preview robot)")
	s.play("@Play as this character", "rightarrow", "enter")
	s.want("cl_model robot", "colour #d9483b")
}

func TestHost(t *testing.T) {
	s := newStage(t, Host)
	s.play("tab", "rightarrow", "tab", "rightarrow", "tab", "'a; b", "@Open to the network")
	s.want(`host name "Bo's game" mode deathmatch players 9 password "a; b"`, "restart")
	s.situation.Addresses = []string{"192.0.2.7:27480"}
	s.play("'", "@192.0.2.7:27480", "@Close to the network")
	s.want("unhost")
}

func TestTheHostPageShowsTheGameAsItIs(t *testing.T) {
	s := newStage(t, NoPage)
	s.situation.Addresses, s.situation.Listing = []string{"192.0.2.7"}, &link.Game{Name: "Friday", MaxPlayers: 12, Locked: true}
	s.situation.Self, s.situation.Players = 1, []shared.Score{{Slot: 1, Client: 1}, {Slot: 2, Bot: true}, {Slot: 3, Name: "1", Client: 7}}
	s.Close()
	s.Open(Host)
	s.play("'", "@Apply", "@Kick", "@Ban")
	s.want("host name Friday mode coop players 12", "kick 7", "ban 7")
}

func TestAWrongPasswordIsTypedAfresh(t *testing.T) {
	s := newStage(t, Join)
	s.play("'old", "escape", "ctrl+u", "'den", "tab", "'wrong", "enter")
	s.Rejoin(true)
	s.play("'right", "enter")
	s.want("password wrong", "connect den", "password right", "connect den")
}

func TestTroubleIsASentence(t *testing.T) {
	for text, want := range map[string]string{"cannot join": "Cannot join.", "dm2.bsp is cut off": "dm2.bsp is cut off.", "Is it on?": "Is it on?"} {
		if got := sentence(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestJoin(t *testing.T) {
	s := newStage(t, Join)
	s.play("' [::1]:27480 ", "enter")
	s.want(`password ""`, "connect [::1]:27480")
	s.Open(Join)
	s.play("'", "@Ann's game")
	s.Rejoin(true)
	s.play("'secret", "enter")
	s.want(`password ""`, "connect 192.0.2.7:27480", "password secret", "connect 192.0.2.7:27480")
	s.Open(Join)
	s.play("'1", "enter")
	s.want(`password ""`, "connect 192.0.2.7:274801")
}

func TestALostGameNeitherSearchesNorTrustsUnbidden(t *testing.T) {
	s := newStage(t, NoPage)
	s.situation = Situation{Trouble: "the key has changed", Trust: []string{"trust", "ann"}}
	s.Rejoin(false)
	if s.play("downarrow", "downarrow", "enter"); s.searches != 0 {
		t.Error("it looked for games")
	}
	s.want()
	s.play("@Trust the new key")
	s.want("trust ann")
}

func TestDemos(t *testing.T) {
	s := newStage(t, Demos)
	s.play("@first; quit")
	s.want(`playdemo "first; quit"`)
	s.situation.Watching = &session.Playback{Position: 10 * time.Second, Length: 100 * time.Second, Speed: 3}
	s.Open(Demos)
	s.play("rightarrow", "downarrow", "leftarrow", "@Paused", "@Free camera")
	s.want("demo_seek 12", "demo_speed 2", "demo_pause", "demo_freecam")
}

func TestBindingAKey(t *testing.T) {
	s := newStage(t, Settings)
	s.play("pad_rb", "@Jump", "downarrow")
	s.want("bind downarrow +jump")
	s.play("enter", "escape", "backspace")
	s.want("unbind space", "unbind pad_a")
}

func TestAPadlockedGameAsksForItsPasswordFirst(t *testing.T) {
	s := newStage(t, Join)
	s.locked = true
	s.play("'", "@Ann's game")
	s.want()
	s.play("'sesame", "enter")
	s.want("password sesame", "connect 192.0.2.7:27480")
}

func TestKnownAddresses(t *testing.T) {
	s := newStage(t, Join)
	s.known = []shell.Known{
		{Entry: addressbook.Entry{Address: "den:27480", Favourite: true}, Game: &link.Game{Map: "dm2", Version: wire.Version}},
		{Entry: addressbook.Entry{Address: "attic:1"}, Silent: true},
	}
	s.play("'", "@dm2")
	s.want(`password ""`, "connect den")
	s.Open(Join)
	s.play("downarrow", "downarrow", "downarrow", "downarrow", "rightarrow", "enter", "downarrow", "enter", "rightarrow", "enter", "@No answer")
	s.want("unfavourite den:27480", "favourite attic:1", "forget attic:1", `password ""`, "connect attic:1")
}

func TestTheRouterIsAskedOnlyByChoice(t *testing.T) {
	s := newStage(t, Host)
	const host = `host name "Bo's game" mode coop players 8 password ""`
	s.play("@Open to the network", "@Friends beyond the LAN", "@Open to the network")
	s.want(host, host+" router on")
	s.situation.Addresses, s.situation.Router = []string{"192.168.0.2"}, &portmap.Status{Address: netip.MustParseAddrPort("203.0.113.5:27480")}
	s.play("'", "@203.0.113.5", "@Friends beyond the LAN", "@Apply")
	s.want(host + " router off")
}

func TestQuitAsksFirst(t *testing.T) {
	s := newStage(t, NoPage)
	s.play("@Quit")
	s.want("confirm Quit", "quit")
}

func TestEveryPageFitsTheSmallestWindows(t *testing.T) {
	for _, size := range []image.Point{{800, 540}, {320, 200}, {400, 200}, {320, 480}} {
		for page := Play; page <= Vote; page++ {
			s := newStage(t, page)
			s.size, s.rules.mode, s.situation.Deathmatch = size, shared.CaptureTheFlag, true
			s.situation.Addresses, s.situation.Guest = []string{"192.168.100.200:27481"}, page == Join
			for range 5 {
				s.play("pad_rb")
				screen := s.canvas.Screen()
				for text, at := range s.written {
					if strings.HasSuffix(text, "…") || at.Right() > screen.W || text == "Quit" && at.Bottom() > screen.H {
						t.Errorf("%s at %v: %q is cut short, at %v", page.title(), size, text, at)
					}
				}
			}
		}
	}
}

func TestContinueTakesTheLatestSaveThatWasPlayedFor(t *testing.T) {
	s := newStage(t, Play)
	s.situation.Hosting = false
	s.saves = []saves.Entry{{Name: "start", Header: saves.Header{Occasion: saves.Started}}, {Name: "quick", Header: saves.Header{Occasion: saves.Asked}}}
	s.Open(Load)
	s.play("'", "@Continue")
	s.want("confirm Load", "disconnect", "load quick")
	s.situation.Hosting = true
	s.Open(Load)
	s.play("'", "@At the start")
	s.want("load start")
}

func TestLeavingAsksFirstAndIsOfferedOnlyInAGame(t *testing.T) {
	s := newStage(t, NoPage)
	s.play("@Leave game")
	s.want("confirm Leave", "disconnect", "menu play")
	s.situation.Playing = false
	s.play("'")
	for _, entry := range []string{"Leave game", "Vote"} {
		if _, shown := s.written[entry]; shown {
			t.Errorf("with no game, it offers %s", entry)
		}
	}
}

func TestVotesAreCalledAndCast(t *testing.T) {
	s := newStage(t, NoPage)
	s.situation.Deathmatch, s.situation.Self = true, 1
	s.situation.Players = []shared.Score{{Slot: 1, Name: "Bo"}, {Slot: 2, Name: "1", Client: 7}}
	for _, row := range []string{"Start again", shared.ModeTitle("ctf"), "1", "map 0"} {
		s.Open(NoPage)
		s.play("'", "@Vote", "@"+row)
	}
	s.want("callvote restart", "callvote mode ctf", "callvote kick 7", `callvote map "map 0"`)
	s.situation.Vote.Question, s.situation.Vote.Choices[0].Text, s.situation.Vote.Choices[1].Text = "Remove Bo?", "Yes", "No"
	s.Open(Vote)
	s.play("'", "@No")
	s.want("vote 2")
}
