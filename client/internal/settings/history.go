package settings

import (
	"path/filepath"
	"strings"

	"footfall/assets/home"
	"footfall/assets/textfile"
	"footfall/client/internal/edit"
	"footfall/net/console"
)

// The history is a line that gives its version, and then what was typed.
const (
	historyFile    = "history.txt"
	historyVersion = "version 1"
)

// History returns the lines typed in earlier runs, oldest first.
func (s *Store) History() []string {
	text, err := home.ReadText(filepath.Join(s.home, historyFile))
	if err != nil {
		return nil
	}
	typed, _ := parseHistory(text)
	return newest(typed)
}

// Remember adds a typed line to the history, unless it may hold a password.
func (s *Store) Remember(line string) {
	if lower := strings.ToLower(line); strings.Contains(lower, "password") || strings.Contains(lower, "rcon") {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.typed = append(s.typed, console.Clean(line))
	s.wake()
}

// parseHistory reports false for a file of another version. One that has lost
// its version to an edit is taken to be of this one.
func parseHistory(text string) ([]string, bool) {
	all := textfile.Lines(text)
	switch {
	case len(all) == 0 || !strings.HasPrefix(all[0], "version "):
		return all, true
	case strings.TrimSpace(all[0]) == historyVersion:
		return all[1:], true
	}
	return nil, false
}

// extend returns a history's text with more lines. A newer game's stays as it is.
func extend(text string, more []string) string {
	typed, known := parseHistory(text)
	if !known {
		return text
	}
	return historyVersion + "\n" + strings.Join(newest(append(typed, more...)), "\n") + "\n"
}

func newest(history []string) []string { return history[max(len(history)-edit.MaxHistory, 0):] }
