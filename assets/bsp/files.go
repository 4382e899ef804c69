package bsp

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"footfall/assets"
)

// maxSourceBytes limits what one load reads from the search path besides the map.
const maxSourceBytes = 512 << 20

// fileStore is one load's view of the search path. It remembers which files were
// used, and is safe for concurrent use.
type fileStore struct {
	files   *assets.Path
	warn    func(format string, args ...any)
	folders memo[string, listing]
	bytes   atomic.Int64

	mu   sync.Mutex
	used map[string]Source
}

// listing is a folder's files. It is kept since most of the names that a load tries are not there.
type listing struct {
	// names go by layer, the highest first, and then by name.
	names []string
	// layers holds the layers that have each, the highest first.
	layers map[string][]assets.Layer
}

func newSource(name string, data []byte) Source {
	return Source{name, int64(len(data)), sha256.Sum256(data)}
}

func (s *fileStore) listing(dir string) listing {
	return s.folders.get(dir, func() listing {
		l := listing{layers: map[string][]assets.Layer{}}
		for _, file := range s.files.Files(dir) {
			if l.layers[file.Name] == nil {
				l.names = append(l.names, file.Name)
			}
			l.layers[file.Name] = append(l.layers[file.Name], file.Layer)
		}
		return l
	})
}

// list returns a folder's files: those of later game folders first, and then by name.
func (s *fileStore) list(dir string) []string { return s.listing(dir).names }

func (s *fileStore) layers(name string) []assets.Layer {
	name, ok := assets.Clean(name)
	if !ok {
		return nil
	}
	return s.listing(path.Dir(name)).layers[name]
}

func (s *fileStore) has(name string) bool { return len(s.layers(name)) > 0 }

// find is assets.Path.Find, from the listings.
func (s *fileStore) find(names ...string) []assets.File {
	var found []assets.File
	for _, name := range names {
		if layers := s.layers(name); len(layers) > 0 {
			name, _ = assets.Clean(name)
			found = append(found, assets.File{Name: name, Layer: layers[0]})
		}
	}
	slices.SortStableFunc(found, func(a, b assets.File) int { return cmp.Compare(b.Layer, a.Layer) })
	return found
}

// hasSidecar reports whether a file such as maps/NAME.lit is there for the map of
// that name, and not for an earlier folder's map that it has replaced.
func (s *fileStore) hasSidecar(name string) bool {
	own, maps := s.layers(name), s.layers(strings.TrimSuffix(name, path.Ext(name))+".bsp")
	return len(own) > 0 && slices.Index(maps, own[0]) < 1
}

// peek reads a file without counting it among the map's sources.
func (s *fileStore) peek(name string) ([]byte, bool) {
	if !s.has(name) {
		return nil, false
	}
	if s.bytes.Load() > maxSourceBytes {
		s.warn("the map's files are over the limit of %d MiB, so some are left out", maxSourceBytes>>20)
		return nil, false
	}
	data, err := s.files.ReadFile(name)
	if err != nil {
		s.warn("%v", err)
	}
	s.bytes.Add(int64(len(data)))
	return data, err == nil
}

func (s *fileStore) read(name string) ([]byte, bool) {
	data, ok := s.peek(name)
	if ok {
		s.use(name, data)
	}
	return data, ok
}

func (s *fileStore) use(name string, data []byte) {
	name, _ = assets.Clean(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.used[name]; !ok {
		s.used[name] = newSource(name, data)
	}
}

// sources returns the files that were used, in the order of Map.Sources.
func (s *fileStore) sources() []Source {
	rank := func(source Source) assets.Layer {
		if !IsCollection(source.Name) {
			return assets.BuiltIn - 1
		}
		return s.layers(source.Name)[0]
	}
	return slices.SortedFunc(maps.Values(s.used), func(a, b Source) int {
		return cmp.Or(cmp.Compare(rank(b), rank(a)), cmp.Compare(a.Name, b.Name))
	})
}

// IsCollection reports whether a file is a shader script or a WAD. Two of those
// may define the same name, so their order on the search path matters.
func IsCollection(name string) bool { return path.Ext(name) == ".shader" || path.Ext(name) == ".wad" }
