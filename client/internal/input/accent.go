package input

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// spacingAccents are what dead keys type when nothing takes their accent.
const spacingAccents = "^`´¨~ˇ¸˛°"

// Hush keeps a key that opens or closes a line of text from typing into it.
// On most layouts the key types one character. On some, such as the German,
// it is a dead key: it types nothing, and then puts an accent on the next
// letter, or types the accent before it, or swallows it, as the system pleases.
type Hush struct {
	Layout Layout

	key   Key  // the key being hushed, until it is released
	typed rune // what it typed, so that its repeats go too
	dead  bool // it typed nothing, so an accent may be on its way
}

// Key hushes a key that was pressed in this frame, and takes its press.
func (h *Hush) Key(f *Frame, key Key) {
	f.Take(key)
	if !key.Prints() {
		return
	}
	h.key, h.typed = key, 0
	at := slices.Index(f.Text, firstRune(h.Layout(key)))
	if at < 0 && len(f.Text) > 0 && !slices.ContainsFunc(f.Pressed, Key.Prints) {
		at = len(f.Text) - 1
	}
	h.dead = at < 0
	if !h.dead {
		h.typed = f.Text[at]
		f.Text = slices.Delete(f.Text, at, at+1)
	}
}

// Filter takes what is left of a hushed key out of a frame's text. Call it once
// in every frame, after Key.
func (h *Hush) Filter(f *Frame, shift bool) {
	if slices.Contains(f.Released, h.key) {
		h.key = ""
	}
	if h.key != "" && !slices.ContainsFunc(f.Pressed, Key.Prints) {
		f.Text = slices.DeleteFunc(f.Text, func(r rune) bool { return r == h.typed })
	}
	if !h.dead || len(f.Text) == 0 && !slices.ContainsFunc(f.Strokes, Key.Prints) {
		return
	}
	h.dead = false
	if len(f.Text) > 0 {
		if strings.ContainsRune(spacingAccents, f.Text[0]) {
			f.Text = slices.Delete(f.Text, 0, 1)
		} else {
			f.Text[0] = firstRune(norm.NFKD.String(string(f.Text[0])))
		}
	}
	h.restore(f, shift)
}

// restore puts back a letter that the system swallowed with the accent.
func (h *Hush) restore(f *Frame, shift bool) {
	for _, key := range f.Strokes {
		if !key.Prints() {
			continue
		}
		lost := firstRune(h.Layout(key))
		if shift {
			if !unicode.IsLetter(lost) {
				continue
			}
			lost = unicode.ToUpper(lost)
		}
		typed := slices.Contains(f.Text, lost) || slices.Contains(f.Text, unicode.ToUpper(lost))
		if lost != 0 && !typed {
			f.Text = slices.Insert(f.Text, 0, lost)
			return
		}
	}
}

func firstRune(text string) rune {
	for _, r := range text {
		return r
	}
	return 0
}
