package edit

import (
	"slices"
	"strings"
)

// MaxHistory is the most lines that a History keeps.
const MaxHistory = 500

// History is the lines entered before, and a place among them.
type History struct {
	lines []string
	back  int    // how many lines back the place is; 0 is the line being typed
	draft string // the line being typed, while the place is elsewhere
}

// Add remembers a line once, as the newest, and returns the place to the end.
func (h *History) Add(line string) {
	h.Rewind()
	if strings.TrimSpace(line) == "" {
		return
	}
	h.lines = append(slices.DeleteFunc(h.lines, func(old string) bool { return old == line }), line)
	h.lines = h.lines[max(len(h.lines)-MaxHistory, 0):]
}

// Rewind returns the place to the end.
func (h *History) Rewind() { h.back = 0 }

// Step moves the place by some lines, positive being older, and puts that line
// in l. What was being typed comes back at the end.
func (h *History) Step(l *Line, older int) {
	to := min(max(h.back+older, 0), len(h.lines))
	if to == h.back {
		return
	}
	if h.back == 0 {
		h.draft = l.String()
	}
	h.back = to
	if to == 0 {
		l.Set(h.draft)
	} else {
		l.Set(h.lines[len(h.lines)-to])
	}
}

// Search returns the lines that contain a text, in any letter case, newest first.
func (h *History) Search(text string) []string {
	var found []string
	for _, line := range slices.Backward(h.lines) {
		if strings.Contains(strings.ToLower(line), strings.ToLower(text)) {
			found = append(found, line)
		}
	}
	return found
}
