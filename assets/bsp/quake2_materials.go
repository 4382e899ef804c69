package bsp

import (
	"image"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"footfall/assets"
	"footfall/assets/internal/picture"
	"footfall/assets/profile"
)

type quake2TexInfoRecord struct {
	Projection   projection
	Flags, Value uint32
	Name         [32]byte
	Next         int32
}

// Quake II's surface flags.
const (
	quake2Slick, quake2Sky, quake2Warp      = 0x2, 0x4, 0x8
	quake2Third, quake2TwoThirds            = 0x10, 0x20
	quake2Flowing, quake2NoDraw, quake2Mask = 0x40, 0x80, 1 << 25
)

// quake2Surface is what makes one material differ from another.
type quake2Surface struct {
	// frames holds the names of the animation's textures, each followed by a NUL.
	frames string
	flags  uint32
}

// walTextures finds Quake II's textures.
type walTextures struct {
	l       *loader
	made    memo[string, sizedTexture]
	palette func() *picture.Palette
}

// sizedTexture is a texture, or nil, and the size that faces take it to have.
type sizedTexture struct {
	texture *Texture
	size    image.Point
}

func (l *loader) readQuake2Materials() []texInfo {
	stored := records[quake2TexInfoRecord](l, quake2TexInfo, "texture projections")
	infos := make([]texInfo, len(stored))
	var surfaces []quake2Surface
	known := map[quake2Surface]int32{}
	for i, in := range stored {
		s := quake2Surface{quake2Frames(stored, int32(i)), in.Flags}
		if !l.spend(len(s.frames)) {
			return nil
		}
		if _, ok := known[s]; !ok {
			known[s], surfaces = int32(len(surfaces)), append(surfaces, s)
		}
		selfLit := in.Flags&(quake2Warp|quake2Third|quake2TwoThirds) != 0
		infos[i] = texInfo{projection: in.Projection, material: known[s], selfLit: selfLit}
	}
	t := &walTextures{l: l}
	t.palette = sync.OnceValue(func() *picture.Palette { return l.images.palette(picture.Quake2PaletteFile, 16) })
	l.makeMaterials(len(surfaces), func(i int) Material { return t.material(surfaces[i]) })
	for i := 0; i < len(infos) && l.err == nil; i++ {
		name, _, _ := strings.Cut(surfaces[infos[i].material].frames, "\x00")
		infos[i].size = t.find(name).size
	}
	return infos
}

// quake2Frames follows a chain of projections, each naming the next frame.
func quake2Frames(stored []quake2TexInfoRecord, first int32) string {
	const maxFrames = 64
	var names strings.Builder
	var seen []int32
	for i := first; len(seen) < maxFrames && !slices.Contains(seen, i); i = stored[i].Next {
		seen = append(seen, i)
		names.WriteString(strings.ToLower(picture.Text(stored[i].Name[:])) + "\x00")
		if next := stored[i].Next; next <= 0 || int(next) >= len(stored) {
			break
		}
	}
	return names.String()
}

func (t *walTextures) material(s quake2Surface) Material {
	names := strings.Split(strings.TrimSuffix(s.frames, "\x00"), "\x00")
	first := t.find(names[0])
	m := plainMaterial(names[0], first.texture)
	frameTime := 500 * time.Millisecond
	if t.l.Profile.Name != profile.Quake2 { // compiled from another game's source
		frameTime = quakeFrameTime
	}
	for _, name := range names[1:] {
		if frame := t.find(name).texture; frame != nil {
			m.Frames, m.FrameTime = append(m.Frames, frame), frameTime
		}
	}
	m.animate(names[0], frameTime, func(name string) *Texture { return t.find(name).texture })
	m.Flags = translate(s.flags, []flag[SurfaceFlags]{
		{quake2Slick, SurfaceSlick}, {quake2Warp, SurfaceWarp}, {quake2NoDraw, SurfaceNoDraw},
	}...)
	switch {
	case s.flags&quake2Sky != 0:
		m.Flags = SurfaceSky
		if t.l.Profile.Name == profile.Quake {
			m.splitSky(t.l.images)
		}
	case s.flags&quake2Mask != 0 || strings.HasPrefix(path.Base(names[0]), "{"):
		m.Blend = BlendMask
	case s.flags&quake2Third != 0:
		m.Blend, m.Alpha = BlendAlpha, 0.33
	case s.flags&quake2TwoThirds != 0:
		m.Blend, m.Alpha = BlendAlpha, 0.66
	}
	if s.flags&quake2Flowing != 0 {
		m.Scroll[0] = -1.6
		if s.flags&quake2Warp != 0 {
			m.Scroll[0] = -0.5
		}
	}
	return m
}

// find prefers a true-colour image, unless the .wal is from a later folder. The
// image takes its scale from the .wal if there is one.
func (t *walTextures) find(name string) sizedTexture {
	return t.made.get(name, func() sizedTexture {
		images, stem := t.l.images, "textures/"+strings.ReplaceAll(name, "*", "#")
		lowest := assets.BuiltIn
		if layers := images.layers(stem + ".wal"); len(layers) > 0 {
			lowest = layers[0]
		}
		found := sizedTexture{images.texture(name, stem, lowest), image.Pt(placeholderSize, placeholderSize)}
		if found.texture != nil {
			found.size = found.texture.Image.Rect.Size()
		}
		data, ok := images.read(stem + ".wal")
		if !ok {
			return found
		}
		wal, err := picture.ParseWAL(data)
		if err != nil {
			t.l.warn("%s.wal: %v; replace the file", stem, err)
			return found
		}
		found.size = image.Pt(wal.Width, wal.Height)
		if found.texture == nil && images.reserve(wal.Width, wal.Height) {
			found.texture = &Texture{Name: name, Image: wal.Image(t.palette(), picture.MaskIndex)}
		}
		return found
	})
}
