package bsp

import (
	"image"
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

// imageStore decodes each of a load's images once. It is safe for concurrent use.
type imageStore struct {
	fileStore
	decoded  memo[string, *image.NRGBA]
	textures memo[string, *Texture]
	texels   atomic.Int64
}

func newImageStore(files *assets.Path, warn func(string, ...any)) *imageStore {
	return &imageStore{fileStore: fileStore{files: files, warn: warn, used: map[string]Source{}}}
}

// reserve counts an image against maxTexels, and reports whether it fits.
func (s *imageStore) reserve(width, height int) bool {
	if s.texels.Add(int64(width*height)) > maxTexels {
		s.warn("the map's textures are over the limit of %d million texels, so some are left out; use smaller ones", maxTexels>>20)
		return false
	}
	return true
}

// imageFiles returns the files that have any of some names, in any format, the winner first.
func (s *imageStore) imageFiles(stems ...string) []assets.File {
	var names []string
	for _, stem := range stems {
		names = append(names, picture.FileNames(strings.ReplaceAll(stem, "*", "#"))...)
	}
	return s.find(names...)
}

// image returns the image that wins among the names, which have no extension, or
// nil. The caller must not change it.
func (s *imageStore) image(stems ...string) *image.NRGBA {
	img, _ := s.imageFrom(assets.BuiltIn, stems...)
	return img
}

// imageFrom is image, but looks no lower than a layer, and says where it found it.
func (s *imageStore) imageFrom(lowest assets.Layer, stems ...string) (*image.NRGBA, assets.File) {
	for _, file := range s.imageFiles(stems...) {
		if file.Layer < lowest {
			break
		}
		if img := s.decoded.get(file.Name, func() *image.NRGBA { return s.decode(file.Name) }); img != nil {
			return img, file
		}
	}
	return nil, assets.File{}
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

// texture returns an image from no lower than a layer, or nil. A glow mask from
// an earlier layer than the image was made for another picture, and is not used.
func (s *imageStore) texture(name, stem string, lowest assets.Layer) *Texture {
	img, file := s.imageFrom(lowest, stem)
	if img == nil {
		return nil
	}
	return s.textures.get(file.Name, func() *Texture {
		t := &Texture{Name: name, Image: img}
		glow, _ := s.imageFrom(file.Layer, stem+"_glow", stem+"_luma")
		if glow != nil && s.reserve(img.Rect.Dx(), img.Rect.Dy()/4) {
			t.Glow = glowMask(glow, img.Rect)
		}
		return t
	})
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
