package picture

import (
	"encoding/binary"
	"errors"
	"image"
)

type tgaHeader struct {
	IDLength, HasColourMap, Kind uint8
	FirstColour, Colours         uint16
	ColourBits                   uint8
	X, Y, Width, Height          uint16
	Bits, Descriptor             uint8
}

// The values of a TGA header's Kind, and the bits of its Descriptor.
const (
	tgaMapped, tgaColour, tgaGrey, tgaRunLength = 1, 2, 3, 8
	tgaRightFirst, tgaTopFirst                  = 0x10, 0x20
)

func parseTGAHeader(data []byte) (tgaHeader, error) {
	var h tgaHeader
	_, err := binary.Decode(data, binary.LittleEndian, &h)
	known := false
	switch h.Kind &^ tgaRunLength {
	case tgaMapped:
		known = h.Bits == 8 && h.HasColourMap == 1 && h.ColourBits >= 15 && h.ColourBits <= 32
	case tgaColour:
		known = h.Bits >= 15 && h.Bits <= 32
	case tgaGrey:
		known = h.Bits == 8
	}
	if err != nil || !known {
		return h, errors.New("not a PNG, JPEG, TGA, BMP or PCX image")
	}
	return h, checkSize(int(h.Width), int(h.Height))
}

func decodeTGA(data []byte) (*image.NRGBA, error) {
	h, err := parseTGAHeader(data)
	if err != nil {
		return nil, err
	}
	width, height, size, colourSize := int(h.Width), int(h.Height), int(h.Bits+7)/8, (int(h.ColourBits)+7)/8
	coloursAt := binary.Size(h) + int(h.IDLength)
	pixelsAt := coloursAt + int(h.HasColourMap&1)*int(h.Colours)*colourSize
	if pixelsAt > len(data) {
		return nil, errCutOff
	}
	colours, pixels := data[coloursAt:pixelsAt], data[pixelsAt:]
	if h.Kind&tgaRunLength != 0 {
		pixels = expandTGARuns(pixels, size, width*height*size)
	}
	if len(pixels) < width*height*size {
		return nil, errCutOff
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			texel := pixels[(y*width+x)*size:][:size]
			if h.Kind&^tgaRunLength == tgaMapped {
				at := (int(texel[0]) - int(h.FirstColour)) * colourSize
				if at < 0 || at >= len(colours) {
					return nil, errors.New("a pixel is outside the image's colour map")
				}
				texel = colours[at:][:colourSize]
			}
			*(*[4]byte)(img.Pix[4*h.place(x, y):]) = tgaTexel(texel)
		}
	}
	return img, nil
}

// place returns where the file's pixel (x, y) goes, counting from the top left.
func (h tgaHeader) place(x, y int) int {
	if h.Descriptor&tgaRightFirst != 0 {
		x = int(h.Width) - 1 - x
	}
	if h.Descriptor&tgaTopFirst == 0 {
		y = int(h.Height) - 1 - y
	}
	return y*int(h.Width) + x
}

func tgaTexel(p []byte) [4]byte {
	switch len(p) {
	case 1:
		return [4]byte{p[0], p[0], p[0], 255}
	case 2:
		v := int(binary.LittleEndian.Uint16(p))
		channel := func(shift int) byte { return byte((v >> shift & 31) * 255 / 31) }
		return [4]byte{channel(10), channel(5), channel(0), 255}
	case 3:
		return [4]byte{p[2], p[1], p[0], 255}
	}
	return [4]byte{p[2], p[1], p[0], p[3]}
}

// expandTGARuns unpacks pixels of the given size until it has want bytes or the data ends.
func expandTGARuns(data []byte, size, want int) []byte {
	out := make([]byte, 0, min(want, 128*len(data)))
	for len(out) < want && len(data) > size {
		count, repeated := int(data[0]&0x7f)+1, data[0]&0x80 != 0
		data = data[1:]
		if repeated {
			for range count {
				out = append(out, data[:size]...)
			}
			data = data[size:]
			continue
		}
		n := min(count*size, len(data))
		out, data = append(out, data[:n]...), data[n:]
	}
	return out
}
