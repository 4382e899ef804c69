package terminal

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/net/console"
)

// play types each step that starts with a quote, and strikes the others.
func play(t *Terminal, steps ...string) {
	for _, step := range steps {
		if text, ok := strings.CutPrefix(step, "'"); ok {
			t.Update(&input.Frame{Text: []rune(text)})
		} else {
			t.Update(&input.Frame{Strokes: []input.Key{input.Key(step)}})
		}
	}
}

func TestWhatIsEntered(t *testing.T) {
	c := console.New()
	c.Add(console.Command{Name: "spawnnpc"}, console.Command{Name: "spawnbot"},
		console.Command{Name: "map", Complete: func() []string { return []string{"courtyard", "e0m2"} }})
	for _, test := range []struct {
		steps []string
		want  string
	}{
		{[]string{"'/sp", "tab"}, "/spawn"},
		{[]string{"'sp", "tab", "tab", "tab"}, "spawnnpc"},
		{[]string{"'spawn", "shift+tab"}, "spawnnpc"},
		{[]string{"'ma", "tab", "'e", "tab"}, "map e0m2"},
		{[]string{"uparrow", "uparrow"}, "map e0m2"},
		{[]string{"ctrl+r", "'map", "ctrl+r"}, "map courtyard"},
		{[]string{"ctrl+r", "'e0", "end", "'x"}, "map e0m2x"},
		{[]string{"ctrl+r", "'map", "escape", "'echo"}, "echo"},
	} {
		var entered []string
		terminal := &Terminal{Console: c, Open: true, Enter: func(line string) { entered = append(entered, line) }}
		for _, line := range []string{"map courtyard", "map e0m2", "god"} {
			terminal.History.Add(line)
		}
		play(terminal, append(test.steps, "enter")...)
		if !slices.Equal(entered, []string{test.want}) || !terminal.Open || !terminal.Empty() {
			t.Errorf("%q entered %q, want %q", test.steps, entered, test.want)
		}
	}
}

func TestScrollbackKeepsItsPlace(t *testing.T) {
	terminal := &Terminal{Console: console.New(), Open: true}
	newest := func() int {
		most := -1
		c := ui.Canvas{Witness: func(text string, _ ui.Rect) {
			if n, err := strconv.Atoi(text); err == nil {
				most = max(most, n)
			}
		}}
		c.Begin(800, 600, 1)
		terminal.Draw(&c, &input.Frame{Elapsed: time.Second})
		return most
	}
	for i := range maxLines + 100 {
		terminal.Print(Plain, strconv.Itoa(i))
	}
	last := newest()
	play(terminal, "pgup")
	place := newest()
	terminal.Print(Plain, "9999")
	if last != maxLines+99 || place >= last || newest() != place || len(terminal.entries) != maxLines {
		t.Errorf("showed %d, then %d, then %d, of %d lines", last, place, newest(), len(terminal.entries))
	}
	if play(terminal, "ctrl+end"); newest() != 9999 {
		t.Errorf("the end shows %d", newest())
	}
}
