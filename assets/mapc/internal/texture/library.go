// Package texture finds a source's textures in WADs and image files, and turns
// them into the files that go beside the compiled map.
package texture

import (
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"io/fs"
	"path"
	"slices"
	"strings"

	"footfall/assets"
	"footfall/assets/internal/picture"
	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/work"
)

const (
	// maxName is what a compiled map has room for.
	maxName = 31
	// maxTexels bounds the memory that one source's pictures may take.
	maxTexels = 1 << 27
)

// Texture is what the compiler knows of one picture.
type Texture struct {
	// Name is as the compiled map and the file beside it spell it.
	Name string
	// Width and Height are zero where the picture was not found.
	Width, Height int
	// Colour is the mean, from 0 to 1.
	Colour geom.Vec
	// Contents, Flags and Value are a .wal file's defaults for its faces.
	Contents, Flags uint32
	Value           int32
	// Next is the following frame of an animation, or nil.
	Next *Texture

	main, glow art
	// wal is the texture's own .wal file, if it has one.
	wal []byte
}

// Image returns the picture, or nil where it was not found.
func (t *Texture) Image() *image.NRGBA { return t.main.image }

// Library finds the textures of one source.
type Library struct {
	job    *work.Job
	search Search
	wads   []*picture.WAD
	// palettes holds those looked for so far, by file name.
	palettes map[string]*picture.Palette
	known    map[string]*Texture
	all      []*Texture
	sky      []File
	texels   int
}

// Open returns a library that looks first in the WADs of a worldspawn's wad
// key, which is on the given line.
func Open(job *work.Job, search Search, wadKey string, line int) *Library {
	l := &Library{job: job, search: search, known: map[string]*Texture{}, palettes: map[string]*picture.Palette{}}
	l.openWADs(wadKey, line)
	return l
}

// Find returns the named texture, which a face on the given line shows. One
// that cannot be found is still usable, and gets one warning.
func (l *Library) Find(name string, line int) *Texture {
	name = canonical(name)
	if t := l.known[name]; t != nil {
		return t
	}
	t, err := l.load(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		l.job.Warnf(line, "texture %q is in no WAD and no textures folder; add its folder with --game", name)
	case err != nil:
		l.job.Warnf(line, "texture %q: %v", name, err)
	}
	if err != nil {
		l.known[name] = t
	}
	l.animate(name)
	return t
}

// Unseen returns a texture for sides that are never drawn, without looking for it.
func Unseen(name string) *Texture { return &Texture{Name: storedName(canonical(name))} }

// canonical spells a name as files do.
func canonical(name string) string {
	name = strings.NewReplacer("*", "#", `\`, "/").Replace(strings.ToLower(name))
	return strings.TrimPrefix(name, "textures/")
}

// storedName returns a name that fits a compiled map, and is safe as a file
// name on every system.
func storedName(name string) string {
	odd := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`<>:"|?`, r) }
	if len(name) <= maxName && fs.ValidPath(name) && name != "." && !strings.ContainsFunc(name, odd) &&
		!slices.ContainsFunc(strings.Split(name, "/"), isDevice) {
		return name
	}
	base := strings.Map(func(r rune) rune {
		if odd(r) || r == '.' || r == '/' {
			return '_'
		}
		return r
	}, path.Base(name))
	return fmt.Sprintf("%.*s~%08x", maxName-9, base, crc32.ChecksumIEEE([]byte(name)))
}

// isDevice reports whether Windows takes a file's name for a device's.
func isDevice(name string) bool {
	name, _, _ = strings.Cut(name, ".")
	if len(name) == 4 && name[3] >= '0' && name[3] <= '9' {
		return name[:3] == "com" || name[:3] == "lpt"
	}
	return name == "con" || name == "prn" || name == "aux" || name == "nul"
}

// animate loads and links the other frames of +0name and +aname.
func (l *Library) animate(name string) {
	dir, base := path.Split(name)
	if len(base) < 3 || base[0] != '+' {
		return
	}
	for _, marks := range []string{"0123456789", "abcdefghij"} {
		var frames []*Texture
		for _, mark := range marks {
			frame, err := l.load(dir + "+" + string(mark) + base[2:])
			if err != nil {
				break
			}
			frames = append(frames, frame)
		}
		for i := 0; i < len(frames) && len(frames) > 1; i++ {
			frames[i].Next = frames[(i+1)%len(frames)]
		}
	}
}

// load returns a texture even with an error, but then does not remember it.
func (l *Library) load(name string) (*Texture, error) {
	if t := l.known[name]; t != nil {
		return t, nil
	}
	t := &Texture{Name: storedName(name), Colour: geom.Splat(0.4)}
	if l.texels > maxTexels {
		return t, fmt.Errorf("the textures pass the limit of %d million texels in all", maxTexels>>20)
	}
	next := ""
	if !l.fromWAD(t, name) {
		var err error
		if next, err = l.fromFile(t, name); err != nil {
			return t, err
		}
	}
	mean := picture.Average(t.main.image)
	t.Colour = geom.Vec{X: float64(mean.R), Y: float64(mean.G), Z: float64(mean.B)}.Scale(1.0 / 255)
	if t.wal == nil { // a .wal sets the size, however fine the picture that replaces it
		t.Width, t.Height = t.main.image.Rect.Dx(), t.main.image.Rect.Dy()
	}
	l.texels += len(t.main.image.Pix) / 4
	if t.glow.image != nil {
		l.texels += len(t.glow.image.Pix) / 4
	}
	l.known[name], l.all = t, append(l.all, t)
	if next != "" {
		if frame, err := l.load(canonical(next)); err == nil {
			t.Next = frame
		}
	}
	return t, nil
}

func (l *Library) fromWAD(t *Texture, name string) bool {
	for _, wad := range l.wads {
		indexed, ok := wad.Texture(strings.ReplaceAll(name, "#", "*"))
		if !ok {
			if indexed, ok = wad.Texture(name); !ok {
				continue
			}
		}
		palette, hole := wad.Palette, picture.NoneClear
		if palette == nil && indexed.Palette == nil {
			palette = l.palette(picture.QuakePaletteFile, 128)
		}
		if strings.HasPrefix(name, "{") {
			hole = picture.MaskIndex
		}
		if strings.HasPrefix(name, "sky") {
			t.main.image = indexed.Sky(palette)
			return true
		}
		t.main.image = indexed.Image(palette, hole)
		if mask := indexed.Glow(hole); mask != nil && name[0] != '#' {
			t.glow.image = glowing(t.main.image, mask)
		}
		return true
	}
	return false
}

// glowing returns the texels that ignore light, on transparent black.
func glowing(img *image.NRGBA, mask *image.Alpha) *image.NRGBA {
	glow := image.NewNRGBA(img.Rect)
	for i, on := range mask.Pix {
		if p := img.Pix[4*i:]; on != 0 {
			glow.SetNRGBA(i%mask.Stride, i/mask.Stride, color.NRGBA{p[0], p[1], p[2], 255})
		}
	}
	return glow
}

// fromFile reads a picture, and returns the frame that a .wal says comes next.
func (l *Library) fromFile(t *Texture, name string) (next string, err error) {
	if _, ok := assets.Clean(name); !ok {
		return "", fs.ErrNotExist
	}
	var wal picture.WAL
	walFile, err := l.search.find("textures/" + name + ".wal")
	if err == nil && !walFile.generated {
		if wal, err = picture.ParseWAL(walFile.data); err != nil {
			return "", err
		}
		t.Contents, t.Flags, t.Value = wal.Contents, wal.Flags, int32(wal.Value)
		t.Width, t.Height, t.wal = wal.Width, wal.Height, walFile.data
	}
	main, err := l.search.find(picture.FileNames("textures/" + name)...)
	if wal.Pixels != nil && (err != nil || walFile.compare(main) < 0) {
		t.main.image = wal.Image(l.palette(picture.Quake2PaletteFile, 0), picture.MaskIndex)
		return wal.Next, nil
	}
	if err != nil {
		return "", err
	}
	if t.main, err = decode(main.data); err != nil {
		return "", err
	}
	// A glow that would lose to the picture was made for another.
	glows := append(picture.FileNames("textures/"+name+"_glow"), picture.FileNames("textures/"+name+"_luma")...)
	if glow, err := l.search.find(glows...); err == nil && glow.compare(main) <= 0 {
		t.glow, _ = decode(glow.data) // without its glow the texture still serves
	}
	return wal.Next, nil
}

// palette returns the palette in the named file, or greys and a warning.
func (l *Library) palette(file string, firstFalling int) *picture.Palette {
	if l.palettes[file] == nil {
		data, err := l.search.read(file)
		if err == nil {
			l.palettes[file], err = picture.ParsePalette(data)
		}
		if err != nil {
			l.job.Warnf(0, "no usable %s, so textures are grey; add the game's folder with --game", file)
			l.palettes[file] = picture.GreyPalette(firstFalling)
		}
	}
	return l.palettes[file]
}
