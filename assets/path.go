// Package assets finds game files on a search path of folders and archives.
package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// maxFileSize is the most bytes that one file may hold, once unpacked.
const maxFileSize = 256 << 20

// source is one folder or archive. The names it is given have been through Clean.
type source interface {
	// read fails with fs.ErrNotExist where the source has no such file.
	read(name string) ([]byte, error)
	has(name string) bool
	// list returns the lower-case base names of the files in dir.
	list(dir string) []string
	// folders does so for the folders in it.
	folders(dir string) []string
}

type layeredSource struct {
	source
	layer Layer
}

// Path is a search path: folders and archives, of which later ones win. Names
// on it ignore letter case and slash direction, and cannot reach outside it.
// It keeps no file open, and is safe for concurrent use. A nil Path can be
// read, and holds nothing.
type Path struct {
	mu      sync.RWMutex
	sources []layeredSource // weakest first; an element is never overwritten
}

// NewPath returns an empty search path.
func NewPath() *Path { return &Path{} }

// Clone returns a path that finds the same files, and grows apart from this one.
func (p *Path) Clone() *Path { return &Path{sources: p.snapshot()} }

// Become makes the path find what another does, for all who hold it.
func (p *Path) Become(other *Path) {
	sources := other.snapshot()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sources = sources
}

// Add puts a folder, PAK or PK3 on the path. A folder brings the archives in it,
// as the games order them: PAKs override its loose files, by number, and PK3s
// and unpacked .pk3dir folders override those, by name. If one of them is damaged
// the rest are still added.
func (p *Path) Add(osPath string) error {
	info, err := os.Stat(osPath)
	if err != nil {
		return fmt.Errorf("%s: %w; give a game folder, PAK or PK3", osPath, cause(err))
	}
	var sources []source
	parts := []string{osPath}
	if info.IsDir() {
		entries, err := os.ReadDir(osPath)
		if err != nil {
			return fmt.Errorf("%s: %w", osPath, cause(err))
		}
		sources, parts = []source{gameFolder{folder{osPath, os.DirFS(osPath)}, info}}, archivesInOrder(osPath, entries)
	}
	for _, part := range parts {
		if isFolder(part) {
			sources = append(sources, folder{part, os.DirFS(part)})
		} else if a, failed := openArchive(part); failed == nil {
			sources = append(sources, a)
		} else if err == nil {
			err = fmt.Errorf("%s: %w", part, cause(failed))
		}
	}
	p.push(sources...)
	return err
}

// Append puts all that is on another path on this one, as one layer.
func (p *Path) Append(other *Path) {
	var sources []source
	for _, s := range other.snapshot() {
		sources = append(sources, s.source)
	}
	p.push(sources...)
}

// AddFS puts a file system on the path. Errors call it by its label.
func (p *Path) AddFS(label string, fsys fs.FS) { p.push(folder{label, fsys}) }

// AddBuiltIn puts a file system under all the rest, in the layer BuiltIn.
func (p *Path) AddBuiltIn(fsys fs.FS) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sources = append([]layeredSource{{folder{"built-in", fsys}, BuiltIn}}, p.sources...)
}

// WithMap returns a copy of the path that also holds a map file from the disk,
// and the map's name there. The files that belong with the map come too: the
// game folder above a folder called maps, or else the loose files beside it.
// A game folder that is on the path already keeps its place.
func (p *Path) WithMap(osFile string) (with *Path, name string) {
	if abs, err := filepath.Abs(osFile); err == nil {
		osFile = abs
	}
	dir, base := filepath.Dir(osFile), filepath.Base(osFile)
	with = p.Clone()
	if !strings.EqualFold(filepath.Base(dir), "maps") {
		with.AddFS(dir, os.DirFS(dir))
	} else if game := filepath.Dir(dir); !with.hasGameFolder(game) {
		// A damaged archive there shows as whichever files the map then lacks.
		_ = with.Add(game)
	}
	beside := mapFiles{folder{dir, os.DirFS(dir)}, base}
	with.push(beside)
	return with, beside.stem() + ".bsp"
}

func (p *Path) hasGameFolder(osPath string) bool {
	info, err := os.Stat(osPath)
	return err == nil && slices.ContainsFunc(p.snapshot(), func(s layeredSource) bool {
		game, ok := s.source.(gameFolder)
		return ok && os.SameFile(game.info, info)
	})
}

// ReadFile returns the named file from the last source that has it. Where none
// does, the error is fs.ErrNotExist.
func (p *Path) ReadFile(name string) ([]byte, error) {
	clean, ok := Clean(name)
	if !ok || clean == "." {
		return nil, fmt.Errorf("%q is not a name inside the search path: %w", name, fs.ErrNotExist)
	}
	for _, s := range slices.Backward(p.snapshot()) {
		if data, err := s.read(clean); !errors.Is(err, fs.ErrNotExist) {
			return data, err
		}
	}
	return nil, fmt.Errorf("%s: %w on the search path", clean, fs.ErrNotExist)
}

// List returns the files directly in dir, sorted and in lower case, by the full
// names that ReadFile takes. The top folder is "" or ".".
func (p *Path) List(dir string) []string {
	var names []string
	for _, file := range p.Files(dir) {
		names = append(names, file.Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Folders is List for the folders in dir.
func (p *Path) Folders(dir string) []string {
	dir, ok := Clean(dir)
	if !ok {
		return nil
	}
	var names []string
	for _, s := range p.snapshot() {
		for _, base := range s.folders(dir) {
			if name, ok := Clean(path.Join(dir, base)); ok {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Clean returns a name as the search path spells it: in lower case, with forward
// slashes and none in front. It reports false for a name that leads outside,
// names a drive or holds control characters.
func Clean(name string) (string, bool) {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	name = path.Clean(strings.TrimLeft(name, "/"))
	odd := func(r rune) bool { return r < ' ' || r == ':' || r >= 0x7f && r < 0xa0 }
	return name, fs.ValidPath(name) && !strings.ContainsFunc(name, odd)
}

// push adds a layer.
func (p *Path) push(sources ...source) {
	p.mu.Lock()
	defer p.mu.Unlock()
	layer := BuiltIn + 1 + Layer(len(p.sources))
	for _, s := range sources {
		p.sources = append(p.sources, layeredSource{s, layer})
	}
}

func (p *Path) snapshot() []layeredSource {
	if p == nil {
		return nil
	}
	p.mu.RLock()
	defer p.mu.RUnlock()
	return slices.Clip(p.sources)
}

func isFolder(osPath string) bool {
	info, err := os.Stat(osPath)
	return err == nil && info.IsDir()
}

// archivesInOrder returns the paths of a folder's archives, weakest first.
func archivesInOrder(dir string, entries []fs.DirEntry) []string {
	var paks, pk3s []string
	for _, e := range entries {
		switch ext, osPath := strings.ToLower(path.Ext(e.Name())), filepath.Join(dir, e.Name()); {
		case strings.HasPrefix(e.Name(), "."):
		case ext == ".pak" && !e.IsDir():
			paks = append(paks, osPath)
		case ext == ".pk3" && !e.IsDir(), ext == ".pk3dir" && isFolder(osPath):
			pk3s = append(pk3s, osPath)
		}
	}
	byName := func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) }
	// Length first puts pak10 after pak9.
	slices.SortFunc(paks, func(a, b string) int { return cmp.Or(len(a)-len(b), byName(a, b)) })
	slices.SortFunc(pk3s, byName)
	return append(paks, pk3s...)
}

// cause strips the operation and name that a message of ours gives itself.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func checkSize(size uint64) error {
	if size > maxFileSize {
		return fmt.Errorf("%d bytes is over the file size limit of %d MiB", size, maxFileSize>>20)
	}
	return nil
}
