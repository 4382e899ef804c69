// Package edit edits a line of text as a shell does, and remembers past lines.
package edit

import (
	"slices"
	"unicode"

	"footfall/client/internal/input"
	"footfall/net/console"
)

// MaxLength is the most characters that a Line holds.
const MaxLength = 1024

// Line is one line of text and a cursor. The zero Line is empty.
type Line struct {
	// Limit, if not 0, lowers MaxLength.
	Limit int

	runes  []rune
	cursor int
	text   string // runes again, so that drawing allocates nothing
	cut    string
}

// String returns the text.
func (l *Line) String() string { return l.text }

// Before returns the text in front of the cursor.
func (l *Line) Before() string {
	count := 0
	for at := range l.text {
		count++
		if count > l.cursor {
			return l.text[:at]
		}
	}
	return l.text
}

// Set replaces the text, and puts the cursor at its end.
func (l *Line) Set(text string) {
	l.runes, l.cursor = l.runes[:0], 0
	l.insert(text)
}

// Edit applies a frame's text and strokes, and reports whether the text changed.
func (l *Line) Edit(f *input.Frame) bool {
	before := l.text
	if len(f.Text) > 0 {
		l.insert(string(f.Text))
	}
	for _, stroke := range f.Strokes {
		l.strike(stroke)
	}
	return l.text != before
}

func (l *Line) strike(stroke input.Key) {
	switch stroke {
	case input.Left, "ctrl+b":
		l.cursor = max(l.cursor-1, 0)
	case input.Right, "ctrl+f":
		l.cursor = min(l.cursor+1, len(l.runes))
	case "ctrl+leftarrow", "alt+leftarrow", "alt+b":
		l.cursor = l.wordStart(inWord)
	case "ctrl+rightarrow", "alt+rightarrow", "alt+f":
		l.cursor = l.wordEnd()
	case input.Home, "ctrl+a":
		l.cursor = 0
	case input.End, "ctrl+e":
		l.cursor = len(l.runes)
	case input.Backspace, "ctrl+h":
		l.remove(max(l.cursor-1, 0), l.cursor)
	case input.Delete, "ctrl+d":
		l.remove(l.cursor, min(l.cursor+1, len(l.runes)))
	case "ctrl+w":
		l.cutOut(l.wordStart(func(r rune) bool { return r != ' ' }), l.cursor)
	case "ctrl+backspace", "alt+backspace":
		l.cutOut(l.wordStart(inWord), l.cursor)
	case "ctrl+del", "alt+d":
		l.cutOut(l.cursor, l.wordEnd())
	case "ctrl+u":
		l.cutOut(0, l.cursor)
	case "ctrl+k":
		l.cutOut(l.cursor, len(l.runes))
	case "ctrl+y":
		l.insert(l.cut)
	}
}

// insert makes pasted line breaks into spaces, so that pasting runs nothing.
func (l *Line) insert(text string) {
	limit := MaxLength
	if l.Limit > 0 {
		limit = min(limit, l.Limit)
	}
	added := []rune(console.Clean(text))
	added = added[:min(len(added), max(limit-len(l.runes), 0))]
	l.runes = slices.Insert(l.runes, l.cursor, added...)
	l.cursor += len(added)
	l.text = string(l.runes)
}

func (l *Line) remove(from, to int) {
	l.runes, l.cursor = slices.Delete(l.runes, from, to), from
	l.text = string(l.runes)
}

func (l *Line) cutOut(from, to int) {
	if from < to {
		l.cut = string(l.runes[from:to])
		l.remove(from, to)
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (l *Line) wordStart(inside func(rune) bool) int {
	at := l.cursor
	for at > 0 && !inside(l.runes[at-1]) {
		at--
	}
	for at > 0 && inside(l.runes[at-1]) {
		at--
	}
	return at
}

func (l *Line) wordEnd() int {
	at := l.cursor
	for at < len(l.runes) && !inWord(l.runes[at]) {
		at++
	}
	for at < len(l.runes) && inWord(l.runes[at]) {
		at++
	}
	return at
}
