package input

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/net/console"
)

func us(k Key) string {
	if len(k) == 1 {
		return string(k)
	}
	return ""
}

type desk struct {
	*Binds
	actions *Actions
	typed   *console.Queue
	printed []string
	saved   []string
}

func newDesk() *desk {
	d, c := &desk{}, console.New()
	newQueue := func() *console.Queue {
		return &console.Queue{Console: c, Print: func(line string) { d.printed = append(d.printed, line) }}
	}
	d.Binds, d.actions, d.typed = NewBinds(c, newQueue), NewActions(c), newQueue()
	d.Changed = func(words ...string) { d.saved = append(d.saved, Line(words...)) }
	return d
}

func (d *desk) enter(line string) {
	d.typed.Type(line)
	d.typed.Run(time.Time{})
}

func (d *desk) on(action Action) bool {
	d.Run(time.Time{})
	d.actions.Settle()
	return d.actions.On(action)
}

func TestAnActionLastsUntilItsLastKeyIsReleased(t *testing.T) {
	d := newDesk()
	d.Press("w")
	d.Press(Up)
	if d.Release("w"); !d.on(Forward) {
		t.Error("stopped while the arrow was held")
	}
	d.enter("bind uparrow +back")
	if d.Release(Up); d.on(Forward) {
		t.Error("a key that was bound anew while down left its action stuck")
	}
}

func TestATapWithinOneFrameCounts(t *testing.T) {
	d := newDesk()
	d.Press(Space)
	d.Release(Space)
	if d.Run(time.Time{}); !d.actions.On(Jump) || d.on(Jump) {
		t.Error("a tap must jump for exactly one frame")
	}
}

func TestHeldAliasesAsQuakePlayersWriteThem(t *testing.T) {
	d := newDesk()
	d.enter(`alias +leap "+jump; wait 1; +attack"; alias -leap "-attack; -jump"; bind MOUSE2 +leap`)
	d.Press("mouse2")
	d.Press("w")
	if !d.on(Jump) || d.on(Attack) || !d.on(Forward) {
		t.Error("the alias must wait, and must not hold up another key")
	}
	d.ReleaseAll()
	if d.Run(time.Time{}.Add(time.Second)); d.on(Jump) || d.on(Attack) || d.on(Forward) {
		t.Error("something is still held")
	}
}

func TestBindCommands(t *testing.T) {
	d := newDesk()
	d.enter(`bind ";" echo "a; b"; bind semicolon; unbind W; bind nokey x; bind escape x; alias echo x; alias hi "echo hi"; hi; unalias hi`)
	wantPrinted := []string{`semicolon is bound to "echo ""a; b"""`, `bind: "nokey" is not a key: press Tab after bind to list them`,
		"bind: escape always opens the menu", "alias: echo is already a command", "hi"}
	wantSaved := []string{`bind semicolon "echo ""a; b"""`, "unbind w", `alias hi "echo hi"`, "unalias hi"}
	if !slices.Equal(d.printed, wantPrinted) || !slices.Equal(d.saved, wantSaved) {
		t.Errorf("printed %q\nsaved %q", d.printed, d.saved)
	}
	if d.enter("unbindall"); d.Script("a") != "" || d.Script("`") != "toggleconsole" {
		t.Error("unbindall must leave the console's key, and no other")
	}
	if d.enter("resetbinds"); !slices.Equal(d.Keys("+forward"), []Key{"w", Up}) || d.Script("semicolon") != "" {
		t.Error("resetbinds did not put back the defaults")
	}
}

func TestDefaultBindsNameRealKeys(t *testing.T) {
	for key := range defaultBinds() {
		if _, err := ParseKey(string(key)); err != nil {
			t.Error(err)
		}
	}
}

func TestStrokesRepeatAndCarryModifiers(t *testing.T) {
	azerty := func(k Key) string { return strings.Replace(us(k), "q", "a", 1) }
	tracker := Tracker{Layout: azerty}
	for _, step := range []struct {
		at   time.Duration
		down []Key
		text string
		want []Key
	}{
		{0, []Key{Backspace}, "", []Key{Backspace}},
		{300, []Key{Backspace}, "", nil},
		{400, []Key{Backspace}, "", []Key{Backspace}},
		{500, []Key{Ctrl, "q"}, "", []Key{Ctrl, "ctrl+a"}},
		{510, []Key{Ctrl, Alt, "e"}, "€", []Key{Alt, "e"}},
		{520, []Key{"kp_enter"}, "", []Key{Enter}},
		{2000, []Key{"kp_enter"}, "", nil},
	} {
		f := Frame{Now: time.Time{}.Add(step.at * time.Millisecond), Text: []rune(step.text)}
		if tracker.Track(&f, step.down, nil); !slices.Equal(f.Strokes, step.want) {
			t.Errorf("at %d ms: strokes %q, want %q", step.at, f.Strokes, step.want)
		}
	}
}

func TestTheConsoleKeyLeavesNoAccent(t *testing.T) {
	for _, c := range []struct {
		name, label, opening string
		next                 Key
		typed, want          string
	}{
		{"US", "`", "`", "m", "m", "m"},
		{"Spanish", "º", "º", "a", "á", "á"},
		{"French, shifted", "²", "~", "m", "m", "m"},
		{"German, a vowel", "^", "", "e", "ê", "e"},
		{"German, a digit", "^", "", "2", "²", "2"},
		{"German on Windows", "^", "", "m", "^m", "m"},
		{"German on X11", "^", "", "m", "", "m"},
	} {
		hush := Hush{Layout: func(k Key) string { return strings.Replace(us(k), "`", c.label, 1) }}
		opening := Frame{Pressed: []Key{"`"}, Strokes: []Key{"`"}, Text: []rune(c.opening)}
		hush.Key(&opening, "`")
		hush.Filter(&opening, false)
		held := Frame{Text: []rune(c.opening)}
		hush.Filter(&held, false)
		next := Frame{Pressed: []Key{c.next}, Strokes: []Key{c.next}, Released: []Key{"`"}, Text: []rune(c.typed)}
		hush.Filter(&next, false)
		if got := string(opening.Text) + string(held.Text) + string(next.Text); got != c.want {
			t.Errorf("%s: typed %q, want %q", c.name, got, c.want)
		}
	}
}

func TestDeadZone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		axis := rapid.Float32Range(-1, 1)
		stick := mgl32.Vec2{axis.Draw(t, "x"), axis.Draw(t, "y")}
		got := DeadZone(stick, 0.2, 1)
		want := min(max(stick.Len()-0.2, 0)/0.8, 1)
		if mgl32.Abs(got.Len()-want) > 1e-4 || mgl32.Abs(got.Dot(stick)-want*stick.Len()) > 1e-4 {
			t.Fatalf("got %v, want length %v in the same direction", got, want)
		}
	})
}

func TestNewActionsFindKeysAmongOlderSettings(t *testing.T) {
	d := newDesk()
	d.enter(`bind c +crouch; bind g "say hello"; unbind b; unbind v`)
	saved := len(d.saved)
	d.FindRoom()
	if d.Script("c") != "+crouch" || d.Script("h") != "+roll" || d.Script("q") != "spell 1" || d.Keys("+melee") != nil || len(d.saved) != saved {
		t.Errorf("the roll is on %v and the melee on %v, having saved %q", d.Keys("+roll"), d.Keys("+melee"), d.saved)
	}
}
