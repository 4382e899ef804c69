package bsp

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"footfall/assets"
)

// Progress says how far a load has got.
type Progress struct {
	// Stage is a word or two for what is being read, such as "textures".
	Stage string
	// Done rises from 0 to 1 over the whole load.
	Done float64
}

// Load reads a map: one on the search path ("e1m1" or "maps/e1m1.bsp"), or else
// a file on the disk. A name with an extension is tried on the disk first.
// Whatever the map lacks is made up for, and told in its Warnings.
func Load(files *assets.Path, name string) (*Map, error) {
	return LoadWithProgress(files, name, nil)
}

// LoadWithProgress is Load, calling report, if it is not nil, as it goes. The
// calls may come from several goroutines, but one at a time.
func LoadWithProgress(files *assets.Path, name string, report func(Progress)) (*Map, error) {
	onPath, data, err := findOnPath(files, name)
	if info, statErr := os.Stat(name); statErr == nil && info.Mode().IsRegular() && (err != nil || path.Ext(name) != "") {
		files, onPath = files.WithMap(name)
		data, err = files.ReadFile(onPath)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notFoundError(name)
	}
	if err != nil {
		return nil, err
	}
	m, err := decode(onPath, data, files, report)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", printable(name), err)
	}
	return m, nil
}

// Decode reads a map from memory. The search path, which may be nil, supplies
// its textures and the files that share its name.
func Decode(name string, data []byte, files *assets.Path) (*Map, error) {
	m, err := decode(pathName(name), data, files, nil)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", printable(name), err)
	}
	return m, nil
}

// List returns the sorted names of the maps on a search path that can be played.
func List(files *assets.Path) []string {
	var names []string
	for _, file := range files.List("maps") {
		name, isMap := strings.CutSuffix(path.Base(file), ".bsp")
		// Quake keeps its ammunition boxes among its levels, with this prefix.
		if isMap && !strings.HasPrefix(name, "b_") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// ReadSource returns one of the map's Sources, and refuses any other file. It
// finds those of a map that was loaded from outside the search path too.
func (m *Map) ReadSource(name string) ([]byte, error) {
	if !slices.ContainsFunc(m.Sources, func(s Source) bool { return s.Name == name }) {
		return nil, fmt.Errorf("%q is no part of the map %s: %w", name, m.Name, fs.ErrNotExist)
	}
	return m.files.ReadFile(name)
}

// Files returns the search path that the map was loaded from, or nil.
func (m *Map) Files() *assets.Path { return m.files }

// notFoundError is a map's name, and counts as fs.ErrNotExist.
type notFoundError string

func (e notFoundError) Error() string {
	return fmt.Sprintf("no map %q: give a .bsp file, or add its game folder with --game (maps lists what is there)", string(e))
}

func (notFoundError) Unwrap() error { return fs.ErrNotExist }

// pathName returns where a map of this name belongs on the search path.
func pathName(name string) string {
	clean, ok := assets.Clean(name)
	if !ok {
		clean = "map"
	}
	return "maps/" + strings.TrimSuffix(strings.TrimPrefix(clean, "maps/"), ".bsp") + ".bsp"
}

func findOnPath(files *assets.Path, name string) (onPath string, data []byte, err error) {
	if _, ok := assets.Clean(name); !ok {
		return "", nil, fs.ErrNotExist
	}
	onPath = pathName(name)
	data, err = files.ReadFile(onPath)
	return onPath, data, err
}
