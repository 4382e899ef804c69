// Package settings keeps the user's settings and console history in files that
// a person can read and edit.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"footfall/assets/home"
	"footfall/net/console"
)

// File holds the settings, in the home folder.
const File = "settings.cfg"

// Store saves changes as they are made, off the caller's goroutine. It reads
// each file again before writing it, so that nothing is lost to an edit by hand
// or to a second copy of the game.
type Store struct {
	home    string
	writers sync.WaitGroup

	mu      sync.Mutex
	bad     []string
	changes [][]string
	typed   []string
	writing bool
	failure error
	warned  bool
}

// NewStore returns a Store in a folder, which is made when first written to.
func NewStore(home string) *Store { return &Store{home: home} }

// Load applies the saved settings to a console, and returns an error for each
// line that it could not.
func (s *Store) Load(c *console.Console) []error {
	path := filepath.Join(s.home, File)
	text, err := home.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return []error{fmt.Errorf("cannot read the settings: %w", err)}
	}
	bad, problems := apply(c, text)
	for i, problem := range problems {
		problems[i] = fmt.Errorf("%s, %w; the line is kept", path, problem)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bad = bad
	return problems
}

// Save records a setting, as the words of the command that sets it.
func (s *Store) Save(words ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.changes = slices.DeleteFunc(s.changes, func(old []string) bool { return subject(old) == subject(words) })
	s.changes = append(s.changes, words)
	s.wake()
}

// Err returns the first of a run of failures to save, once.
func (s *Store) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.failure
	s.failure = nil
	return err
}

// Flush waits for what is being saved.
func (s *Store) Flush() { s.writers.Wait() }

func (s *Store) wake() {
	if !s.writing {
		s.writing = true
		s.writers.Go(s.write)
	}
}

func (s *Store) write() {
	s.mu.Lock()
	defer s.mu.Unlock()
	var unsaved [][]string
	for len(s.changes) > 0 || len(s.typed) > 0 {
		changes, typed, bad := append(unsaved, s.changes...), s.typed, s.bad
		s.changes, s.typed, unsaved = nil, nil, nil
		s.mu.Unlock()
		err := s.writeFiles(changes, typed, bad)
		s.mu.Lock()
		if err != nil {
			unsaved = changes
			if !s.warned {
				s.failure = fmt.Errorf("cannot save the settings: %w", err)
			}
		}
		s.warned = err != nil
	}
	s.changes, s.writing = unsaved, false // They are tried again with the next change.
}

func (s *Store) writeFiles(changes [][]string, typed, bad []string) error {
	if len(changes) > 0 {
		err := home.Rewrite(filepath.Join(s.home, File), func(text string) string { return merge(text, changes, bad) })
		if err != nil {
			return err
		}
	}
	if len(typed) == 0 {
		return nil
	}
	return home.Rewrite(filepath.Join(s.home, historyFile), func(text string) string { return extend(text, typed) })
}
