// Package library loads maps and models, and remembers them by the hash of their
// content. A listen server and its player share one, and so load nothing twice.
package library

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/model"
)

// errMissing is the error for something that a host named and the search path lacks.
var errMissing = errors.New("start with the same --game and +model as the host")

// Library is safe for concurrent use. Loads are slow, so callers on a tick or a
// frame run them as a Job.
type Library struct {
	files *assets.Path
	// first is what New was given, and given what is in force: that, or what was adopted since.
	first, given searchPlan
	standIn      func() *model.Model
	// characters is shared with each Library that is made from this one.
	characters *model.Cache
	// finding lets a host's long list of characters use only one load's memory at a time.
	finding sync.Mutex

	mu sync.Mutex
	// Maps are large and seldom come back, so only two are held, and those are
	// usually the same: the last to be loaded, and the one that a server plays.
	lastMap, keptMap *bsp.Map
	models           map[string]*model.Model
	// lastContent is the catalogue that was loaded or fetched last.
	lastContent *Content
}

// Files returns the search path.
func (l *Library) Files() *assets.Path { return l.files }

// MapHash identifies a map by its own file.
func MapHash(m *bsp.Map) string { return hex.EncodeToString(m.Sources[0].Hash[:]) }

// ModelHash identifies a model by all of its files.
func ModelHash(m *model.Model) string { return hex.EncodeToString(m.Hash[:]) }

// LoadMap reads a map that the user named: one on the search path, or a file.
// A .map source is compiled. The report may be nil.
func (l *Library) LoadMap(name string, report func(bsp.Progress)) (*bsp.Map, error) {
	if file := l.MapFile(name); isSource(file) {
		return l.CompileMap(file, true)
	}
	m, err := bsp.LoadWithProgress(l.files, name, report)
	if err == nil {
		l.rememberMap(m)
	}
	return m, err
}

// KeepMap lets a Fetcher find a map, whatever else is loaded meanwhile, until the
// next call. Nil keeps none.
func (l *Library) KeepMap(m *bsp.Map) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.keptMap = m
}

func (l *Library) rememberMap(m *bsp.Map) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastMap = m
}

// HasMap reports whether a name is that of a map on the search path. A name from
// a stranger is loaded only if it is, so that it cannot reach any other file.
func (l *Library) HasMap(name string) bool {
	return isMapName(name) && len(l.files.Find("maps/"+name+".bsp")) > 0 || !isFile(name) && l.looseFile("maps/"+name+".map") != ""
}

// isMapName reports whether a name can only be that of a map on the search path.
func isMapName(name string) bool {
	// Windows logs in to whichever machine a path such as \\host\share names, even for a Stat.
	if !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) {
		return false
	}
	_, err := os.Stat(name)
	return err != nil || path.Ext(name) == "" // LoadMap would prefer that file
}

func (l *Library) readMap(name string) ([]byte, error) {
	if !isMapName(name) {
		return nil, fs.ErrNotExist
	}
	return l.files.ReadFile("maps/" + name + ".bsp")
}

// findMap returns a map that a host named, if it is loaded or on the search path.
func (l *Library) findMap(name, hash string, report func(bsp.Progress)) *Job[*bsp.Map] {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, m := range [...]*bsp.Map{l.keptMap, l.lastMap} {
		if m != nil && MapHash(m) == hash {
			return finished(m)
		}
	}
	return Start(func() (*bsp.Map, error) {
		data, err := l.readMap(name)
		if sum := sha256.Sum256(data); err != nil || hex.EncodeToString(sum[:]) != hash {
			return nil, fmt.Errorf("the host's map %q is missing here, or differs: %w", name, errMissing)
		}
		return l.LoadMap(name, report)
	})
}

// StandIn returns the plain figure that is shown until a character has loaded.
func (l *Library) StandIn() *model.Model { return l.standIn() }
