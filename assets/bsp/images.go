package bsp

import (
	"cmp"
	"crypto/sha256"
	"image"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"footfall/assets"
	"footfall/assets/internal/picture"
)

// memo makes each key's value once, however many goroutines ask for it.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]func() V
}

func (m *memo[K, V]) get(key K, build func() V) V {
	m.mu.Lock()
	value, ok := m.values[key]
	if !ok {
		if m.values == nil {
			m.values = map[K]func() V{}
		}
		value = sync.OnceValue(build)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}

// maxSourceBytes limits what one load reads from the search path besides the map.
const maxSourceBytes = 512 << 20

// imageStore is one load's view of the search path. It decodes each image once,
// and remembers which files were used. It is safe for concurrent use.
type imageStore struct {
	files    *assets.Path
	warn     func(format string, args ...any)
	folders  memo[string, []string]
	decoded  memo[string, *image.NRGBA]
	textures memo[string, *Texture]
	texels   atomic.Int64
	bytes    atomic.Int64

	mu   sync.Mutex
	used map[string]Source
}

func newImageStore(files *assets.Path, warn func(string, ...any)) *imageStore {
	return &imageStore{files: files, warn: warn, used: map[string]Source{}}
}

func newSource(name string, data []byte) Source {
	return Source{name, int64(len(data)), sha256.Sum256(data)}
}

func (s *imageStore) list(dir string) []string {
	return s.folders.get(dir, func() []string { return s.files.List(dir) })
}

// has looks in a listing, since most of the names that a load tries are not there.
func (s *imageStore) has(name string) bool {
	name, ok := assets.Clean(name)
	if ok {
		_, ok = slices.BinarySearch(s.list(path.Dir(name)), name)
	}
	return ok
}

// peek reads a file without counting it among the map's sources.
func (s *imageStore) peek(name string) ([]byte, bool) {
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

func (s *imageStore) read(name string) ([]byte, bool) {
	data, ok := s.peek(name)
	if ok {
		s.use(name, data)
	}
	return data, ok
}

func (s *imageStore) use(name string, data []byte) {
	name, _ = assets.Clean(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.used[name]; !ok {
		s.used[name] = newSource(name, data)
	}
}

func (s *imageStore) sources() []Source {
	return slices.SortedFunc(maps.Values(s.used), func(a, b Source) int { return cmp.Compare(a.Name, b.Name) })
}

// reserve counts an image against maxTexels, and reports whether it fits.
func (s *imageStore) reserve(width, height int) bool {
	if s.texels.Add(int64(width*height)) > maxTexels {
		s.warn("the map's textures are over the limit of %d million texels, so some are left out; use smaller ones", maxTexels>>20)
		return false
	}
	return true
}

// image returns the first image found under any of the names, which have no
// extension, or nil. The caller must not change it.
func (s *imageStore) image(stems ...string) *image.NRGBA {
	for _, stem := range stems {
		for _, ext := range [...]string{".png", ".tga", ".jpg", ".jpeg", ".bmp", ".pcx"} {
			name, _ := assets.Clean(strings.ReplaceAll(stem, "*", "#") + ext)
			if !s.has(name) {
				continue
			}
			if img := s.decoded.get(name, func() *image.NRGBA { return s.decode(name) }); img != nil {
				return img
			}
		}
	}
	return nil
}

func (s *imageStore) decode(name string) *image.NRGBA {
	data, ok := s.read(name)
	if !ok {
		return nil
	}
	if width, height, err := picture.Size(data); err == nil && !s.reserve(width, height) {
		return nil
	}
	img, err := picture.Decode(data)
	if err != nil {
		s.warn("%s: %v; replace the file", name, err)
	}
	return img
}

// texture returns the first image found under any of the names, with the glow
// mask beside it, or nil.
func (s *imageStore) texture(name string, stems ...string) *Texture {
	for _, stem := range stems {
		if img := s.image(stem); img != nil {
			return s.textures.get(stem, func() *Texture {
				t := &Texture{Name: name, Image: img}
				if glow := s.image(stem+"_glow", stem+"_luma"); glow != nil && s.reserve(img.Rect.Dx(), img.Rect.Dy()/4) {
					t.Glow = glowMask(glow, img.Rect)
				}
				return t
			})
		}
	}
	return nil
}

// glowMask marks where an image of any size is not dark.
func glowMask(glow *image.NRGBA, size image.Rectangle) *image.Alpha {
	const dark = 32
	mask := image.NewAlpha(size)
	for y := range size.Dy() {
		for x := range size.Dx() {
			c := glow.NRGBAAt(x*glow.Rect.Dx()/size.Dx(), y*glow.Rect.Dy()/size.Dy())
			if min(max(c.R, c.G, c.B), c.A) >= dark {
				mask.Pix[y*mask.Stride+x] = 255
			}
		}
	}
	return mask
}

// palette returns a game's palette, or else greys and a warning.
func (s *imageStore) palette(file string, firstFalling int) *picture.Palette {
	if data, ok := s.read(file); ok {
		if p, err := picture.ParsePalette(data); err == nil {
			return p
		}
	}
	s.warn("no palette, so textures are grey; add the game folder that has %s with --game", file)
	return picture.GreyPalette(firstFalling)
}
