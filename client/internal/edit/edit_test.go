package edit

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"footfall/client/internal/input"
)

func TestEditingLikeAShell(t *testing.T) {
	for strokes, want := range map[string]string{
		"backspace":                             "map maps/é0m|",
		"home del rightarrow":                   "a|p maps/é0m2",
		"ctrl+leftarrow":                        "map maps/|é0m2",
		"ctrl+a alt+f alt+d":                    "map|/é0m2",
		"ctrl+w":                                "map |",
		"ctrl+backspace":                        "map maps/|",
		"alt+b ctrl+u ctrl+e ctrl+y":            "é0m2map maps/|",
		"ctrl+a leftarrow backspace ctrl+k del": "|",
	} {
		var l Line
		l.Set("map maps/é0m2")
		for stroke := range strings.FieldsSeq(strokes) {
			l.Edit(&input.Frame{Strokes: []input.Key{input.Key(stroke)}})
		}
		if got := l.Before() + "|" + l.String()[len(l.Before()):]; got != want {
			t.Errorf("%s: %q, want %q", strokes, got, want)
		}
	}
}

func TestPastedTextStaysOneBoundedLine(t *testing.T) {
	l := Line{Limit: 8}
	l.Edit(&input.Frame{Text: []rune("a\r\nquit\x1b and more")})
	if l.String() != "a quit a" {
		t.Errorf("got %q", l.String())
	}
}

func TestHistory(t *testing.T) {
	var (
		h History
		l Line
	)
	for _, line := range []string{"map a", "god", "map a", " ", "MAP b"} {
		h.Add(line)
	}
	l.Set("draft")
	var seen []string
	for _, step := range []int{1, 1, 1, 1, -1, -2} {
		h.Step(&l, step)
		seen = append(seen, l.String())
	}
	if want := []string{"MAP b", "map a", "god", "god", "map a", "draft"}; !slices.Equal(seen, want) {
		t.Errorf("stepped through %q, want %q", seen, want)
	}
	if found := h.Search("Map"); !slices.Equal(found, []string{"MAP b", "map a"}) {
		t.Errorf("found %q", found)
	}
	for i := range 2 * MaxHistory {
		h.Add(strconv.Itoa(i))
	}
	if kept := len(h.Search("")); kept != MaxHistory {
		t.Errorf("kept %d lines", kept)
	}
}
