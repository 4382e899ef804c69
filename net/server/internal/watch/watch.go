// Package watch says which files have been saved. It watches their folders, since
// many editors save by putting a new file in the old one's place.
package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settle is how long files must be left alone to count as saved.
const settle = 75 * time.Millisecond

// Watcher is polled by its one owner. The zero Watcher watches nothing.
type Watcher struct {
	events *fsnotify.Watcher
	last   time.Time
}

// Watch changes which folders are watched. Those that do not exist are left out.
func (w *Watcher) Watch(folders []string) error {
	if w.events == nil && len(folders) == 0 {
		return nil
	}
	if w.events == nil {
		var err error
		if w.events, err = fsnotify.NewBufferedWatcher(1024); err != nil {
			return fmt.Errorf("saved files will not be reloaded: %w", err)
		}
	}
	var wanted []string
	for _, folder := range folders {
		wanted = append(wanted, Resolve(folder))
	}
	for _, folder := range w.events.WatchList() {
		if !slices.Contains(wanted, folder) {
			_ = w.events.Remove(folder) // it fails only for a folder that has gone
		}
	}
	var fault error
	for _, folder := range wanted {
		if err := w.events.Add(folder); err != nil && !errors.Is(err, fs.ErrNotExist) {
			fault = fmt.Errorf("files that are saved in %s will not be reloaded: %w", folder, err)
		}
	}
	return fault
}

// Resolve returns a name as Settled spells it: in full, and through any links.
func Resolve(name string) string {
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		name = linked
	}
	if full, err := filepath.Abs(name); err == nil {
		return full
	}
	return name
}

// Settled tells note of each file that has changed, which answers whether that
// matters. It reports whether all that matter have been left alone for long enough
// to be read. It never waits.
func (w *Watcher) Settled(now time.Time, note func(file string) bool) bool {
	for w.events != nil {
		select {
		case event := <-w.events.Events:
			if event.Op != fsnotify.Chmod && note(event.Name) {
				w.last = now
			}
		case lost := <-w.events.Errors:
			_ = lost // some events were dropped, and the next save makes up for them
		default:
			return now.Sub(w.last) >= settle
		}
	}
	return false
}

// Close stops watching.
func (w *Watcher) Close() {
	if w.events != nil {
		_ = w.events.Close() // nothing was written, so nothing can be lost
		w.events = nil
	}
}
