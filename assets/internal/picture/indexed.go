package picture

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
)

// Palette gives the colours of an Indexed image.
type Palette [256]color.NRGBA

// paletteSize is the bytes in a stored palette.
const paletteSize = 3 * len(Palette{})

// Where each game keeps its palette.
const (
	QuakePaletteFile  = "gfx/palette.lmp"
	Quake2PaletteFile = "pics/colormap.pcx"
)

// ParsePalette reads Quake's bare palette file, or the palette of a PCX file.
func ParsePalette(data []byte) (*Palette, error) {
	if len(data) < paletteSize {
		return nil, errors.New("the palette is cut off")
	}
	if isPCX(data) {
		data = data[len(data)-paletteSize:]
	}
	return plainPalette(data), nil
}

func plainPalette(data []byte) *Palette {
	var p Palette
	for i := range p {
		p[i] = color.NRGBA{data[3*i], data[3*i+1], data[3*i+2], 255}
	}
	return &p
}

// GreyPalette stands in for a missing palette. The games' palettes are ramps of
// sixteen shades, and from index firstFalling on they run from light to dark.
func GreyPalette(firstFalling int) *Palette {
	var p Palette
	for i := range p {
		shade := i % 16
		if i >= firstFalling {
			shade = 15 - shade
		}
		grey := uint8(24 + 10*shade)
		p[i] = color.NRGBA{grey, grey, grey, 255}
	}
	return &p
}

// Indexed is an image of palette indices. It shares the bytes it was parsed from.
type Indexed struct {
	Name          string
	Width, Height int
	// Pixels is nil for a texture that a map names but keeps elsewhere.
	Pixels []byte
	// Palette is nil where the image uses its game's.
	Palette *Palette
}

// The indices that may be clear in an Indexed image.
const (
	NoneClear = -1
	MaskIndex = 255
)

// Image colours the texture with its own palette, or else the one given. Texels
// of index clear are left out, and take the mean colour so that filtering
// leaves no fringe.
func (t Indexed) Image(shared *Palette, clear int) *image.NRGBA {
	if t.Palette != nil {
		shared = t.Palette
	}
	palette := *shared
	if clear == NoneClear {
		return t.paint(&palette)
	}
	palette[clear] = color.NRGBA{}
	palette[clear] = Average(t.paint(&palette))
	palette[clear].A = 0
	return t.paint(&palette)
}

// Sky colours a Quake sky, whose left half is the nearer clouds and is clear at index 0.
func (t Indexed) Sky(shared *Palette) *image.NRGBA {
	img := t.Image(shared, NoneClear)
	for i, index := range t.Pixels {
		if index == 0 && i%t.Width < t.Width/2 {
			img.Pix[4*i+3] = 0
		}
	}
	return img
}

func (t Indexed) paint(palette *Palette) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, t.Width, t.Height))
	for i, index := range t.Pixels {
		c := palette[index]
		*(*[4]byte)(img.Pix[4*i:]) = [4]byte{c.R, c.G, c.B, c.A}
	}
	return img
}

// Glow marks the texels in the last 32 colours of Quake's palette, which ignore
// light. It is nil where there are none, or the texture has its own palette.
func (t Indexed) Glow(clear int) *image.Alpha {
	const firstFullbright = 224
	if t.Palette != nil {
		return nil
	}
	var glow *image.Alpha
	for i, index := range t.Pixels {
		if index < firstFullbright || int(index) == clear {
			continue
		}
		if glow == nil {
			glow = image.NewAlpha(image.Rect(0, 0, t.Width, t.Height))
		}
		glow.Pix[i] = 255
	}
	return glow
}

// ParseMipTexture reads a texture as maps and WADs store it. GoldSrc's have their
// own palette. Whatever name and size could be read come back even with an error.
func ParseMipTexture(data []byte, ownPalette bool) (Indexed, error) {
	const nameSize, headerSize = 16, 40
	if len(data) < headerSize {
		return Indexed{}, errCutOff
	}
	t, err := parseMipHeader(data, nameSize)
	if err != nil || t.Pixels == nil || !ownPalette {
		return t, err
	}
	// The palette follows the smallest level and a 16-bit count.
	at := int64(binary.LittleEndian.Uint32(data[headerSize-4:])) + int64(t.Width/8*(t.Height/8)) + 2
	if at >= int64(len(data)) {
		t.Pixels = nil
		return t, errCutOff
	}
	var colours [paletteSize]byte
	copy(colours[:], data[at:])
	t.Palette = plainPalette(colours[:])
	return t, nil
}

// parseMipHeader reads the name, size and first level that textures and WAL files begin with.
func parseMipHeader(data []byte, nameSize int) (Indexed, error) {
	word := func(i int) int { return int(int32(binary.LittleEndian.Uint32(data[nameSize+4*i:]))) }
	t := Indexed{Name: Text(data[:nameSize])}
	if err := checkSize(word(0), word(1)); err != nil {
		return t, err
	}
	t.Width, t.Height = word(0), word(1)
	switch at := word(2); {
	case at <= 0:
	case at > len(data)-t.Width*t.Height:
		return t, errCutOff
	default:
		t.Pixels = data[at : at+t.Width*t.Height]
	}
	return t, nil
}

// WAL is a Quake II texture, with the defaults that it gives faces in an editor.
type WAL struct {
	Indexed
	// Next names the following frame of an animation.
	Next                   string
	Flags, Contents, Value uint32
}

// ParseWAL reads a .wal file.
func ParseWAL(data []byte) (WAL, error) {
	const nameSize, nextAt, flagsAt, headerSize = 32, 56, 88, 100
	if len(data) < headerSize {
		return WAL{}, errCutOff
	}
	t, err := parseMipHeader(data, nameSize)
	if err == nil && t.Pixels == nil {
		err = errCutOff
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(data[flagsAt+4*i:]) }
	return WAL{t, Text(data[nextAt:flagsAt]), word(0), word(1), word(2)}, err
}
