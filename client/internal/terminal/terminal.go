// Package terminal is the drop-down console: its scrollback and its prompt.
package terminal

import (
	"slices"
	"strings"
	"time"

	"footfall/client/internal/edit"
	"footfall/client/internal/input"
	"footfall/net/console"
)

// maxLines is the length of the scrollback.
const maxLines = 4096

// Tone is the kind of a line of scrollback.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Typed
	Fault
)

type entry struct {
	text string
	tone Tone
}

// Terminal is the console as the user sees it. Set Console and Enter before use.
type Terminal struct {
	Console *console.Console
	// Enter takes each line that is entered.
	Enter   func(line string)
	History edit.History
	// Open slides the console down.
	Open bool

	entries []entry
	// scroll counts the entries hidden below, and page those that were last shown.
	scroll, page int
	wheel        float32 // what is left over from turning the wheel less than a line
	shown        float32 // how far down it has slid, from 0 to 1

	line   edit.Line
	struck time.Time
	// choices are the completions of the line or, while searching, the lines of
	// history that hold it. chosen is the one in use, or -1.
	choices   []string
	chosen    int
	searching bool
}

// Print adds a line to the scrollback. A reader who has scrolled back keeps
// their place.
func (t *Terminal) Print(tone Tone, line string) {
	t.entries = append(t.entries[max(len(t.entries)+1-maxLines, 0):], entry{console.Clean(line), tone})
	if t.scroll > 0 {
		t.scrollBy(1)
	}
}

// Clear empties the scrollback.
func (t *Terminal) Clear() { t.entries, t.scroll = nil, 0 }

// Empty reports whether nothing is typed at the prompt.
func (t *Terminal) Empty() bool { return t.line.String() == "" }

// Update takes a frame's input while the console is open.
func (t *Terminal) Update(f *input.Frame) {
	if len(f.Strokes) > 0 || len(f.Text) > 0 {
		t.struck = f.Now
	}
	if t.searching && f.Struck(input.Left, input.Right, input.Home, input.End, input.Tab, input.Enter, input.Up, input.Down) {
		t.line.Edit(&input.Frame{Text: f.Text})
		if len(f.Text) > 0 {
			t.suggest()
		}
		f.Text = f.Text[:0]
		t.endSearch()
		f.Take(input.Tab)
	}
	if t.line.Edit(f) {
		t.History.Rewind()
		t.suggest()
	}
	for _, stroke := range f.Strokes {
		t.strike(stroke)
	}
	t.wheel += 3 * f.Wheel
	t.scrollBy(int(t.wheel))
	t.wheel -= float32(int(t.wheel))
}

func (t *Terminal) strike(stroke input.Key) {
	switch stroke {
	case input.Enter:
		t.enter()
	case input.Tab:
		t.complete(1)
	case "shift+tab":
		t.complete(-1)
	case input.Up, "ctrl+p":
		t.recall(1)
	case input.Down, "ctrl+n":
		t.recall(-1)
	case "ctrl+r":
		t.search()
	case "ctrl+c", "ctrl+g":
		t.reset()
	case "ctrl+l":
		t.Clear()
	case input.PageUp:
		t.scrollBy(max(t.page-2, 1))
	case input.PageDown:
		t.scrollBy(-max(t.page-2, 1))
	case "ctrl+home":
		t.scrollBy(maxLines)
	case "ctrl+end":
		t.scroll = 0
	case input.Escape, input.PadB:
		t.Open = t.searching
		if t.searching {
			t.reset()
		}
	}
}

func (t *Terminal) scrollBy(entries int) {
	t.scroll = max(min(t.scroll+entries, len(t.entries)-max(t.page/2, 1)), 0)
}

func (t *Terminal) reset() {
	t.line.Set("")
	t.History.Rewind()
	t.choices, t.searching = nil, false
}

func (t *Terminal) enter() {
	line := strings.TrimSpace(t.line.String())
	t.reset()
	t.scroll = 0
	if line != "" {
		t.History.Add(line)
		t.Print(Typed, line)
		t.Enter(line)
	}
}

func (t *Terminal) recall(older int) {
	t.History.Step(&t.line, older)
	t.choices, t.searching = nil, false
}

// suggest finds the choices for the line as it now is.
func (t *Terminal) suggest() {
	t.choices, t.chosen = nil, -1
	switch {
	case t.searching:
		t.choices, t.chosen = t.History.Search(t.line.String()), 0
	case strings.Trim(t.line.String(), "/ ") != "":
		t.choices = t.Console.Complete(t.line.String())
	}
}

// complete fills in what the choices have in common, and after that steps
// through them.
func (t *Terminal) complete(step int) {
	if t.choices == nil {
		t.choices, t.chosen = t.Console.Complete(t.line.String()), -1
	}
	switch common := commonPrefix(t.choices); {
	case len(t.choices) == 0:
	case len(t.choices) == 1:
		t.line.Set(common + " ")
		t.suggest()
	case t.chosen < 0 && len(common) > len(t.line.String()):
		t.line.Set(common)
	default:
		if t.chosen < 0 && step < 0 {
			t.chosen = 0
		}
		t.chosen = (t.chosen + step + len(t.choices)) % len(t.choices)
		t.line.Set(t.choices[t.chosen])
	}
}

func commonPrefix(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	first, last := []rune(slices.Min(lines)), []rune(slices.Max(lines))
	n := 0
	for n < min(len(first), len(last)) && first[n] == last[n] {
		n++
	}
	return string(first[:n])
}

func (t *Terminal) search() {
	if t.searching {
		t.chosen = max(min(t.chosen+1, len(t.choices)-1), 0)
		return
	}
	t.searching = true
	t.suggest()
}

func (t *Terminal) endSearch() {
	if len(t.choices) > 0 {
		t.line.Set(t.choices[t.chosen])
	}
	t.choices, t.searching = nil, false
}
