package texture

import (
	"encoding/binary"
	"image"
	"image/color"

	"footfall/assets/internal/picture"
)

const (
	walLevels = 4
	walHeader = 100
	// walGreys is how many of Quake II's first colours run from black to white.
	walGreys = 16
)

// walPalette returns the colours that a .wal may use: Quake II's where the
// search path has them, and otherwise only its greys.
func (l *Library) walPalette() (colours color.Palette) {
	if data, err := l.search.read(picture.Quake2PaletteFile); err == nil {
		if palette, err := picture.ParsePalette(data); err == nil {
			for _, c := range palette[:picture.MaskIndex] {
				colours = append(colours, c)
			}
			return colours
		}
	}
	for i := range walGreys {
		colours = append(colours, color.Gray{Y: uint8(17 * i)})
	}
	return colours
}

// encodeWAL returns a picture in Quake II's own format. Engines that draw the
// PNG still take a texture's size from this file.
func encodeWAL(name string, img *image.NRGBA, palette color.Palette) []byte {
	width, height := img.Rect.Dx(), img.Rect.Dy()
	data := make([]byte, walHeader)
	copy(data, name)
	binary.LittleEndian.PutUint32(data[32:], uint32(width))
	binary.LittleEndian.PutUint32(data[36:], uint32(height))
	nearest := map[color.NRGBA]byte{}
	for level := range walLevels {
		binary.LittleEndian.PutUint32(data[40+4*level:], uint32(len(data)))
		for y := range height >> level {
			for x := range width >> level {
				c := img.NRGBAAt(x<<level, y<<level)
				c = color.NRGBA{R: c.R&^7 | 4, G: c.G&^7 | 4, B: c.B&^7 | 4, A: 255}
				index, known := nearest[c]
				if !known {
					index = byte(palette.Index(c))
					nearest[c] = index
				}
				data = append(data, index)
			}
		}
	}
	return data
}
