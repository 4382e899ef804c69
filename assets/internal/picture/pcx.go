package picture

import (
	"encoding/binary"
	"image"
)

const pcxHeaderSize = 128

// isPCX recognises the one kind that the games use: run-length coded, with 256 colours.
func isPCX(data []byte) bool {
	return len(data) >= pcxHeaderSize+paletteSize && data[0] == 10 && data[2] == 1 && data[3] == 8
}

func pcxSize(data []byte) (width, height int, err error) {
	word := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	width, height = word(8)-word(4)+1, word(10)-word(6)+1
	return width, height, checkSize(width, height)
}

func decodePCX(data []byte) (*image.NRGBA, error) {
	width, height, err := pcxSize(data)
	if err != nil {
		return nil, err
	}
	palette, err := ParsePalette(data)
	if err != nil {
		return nil, err
	}
	stride := max(width, int(binary.LittleEndian.Uint16(data[66:])))
	runs := data[pcxHeaderSize : len(data)-paletteSize]
	t := Indexed{Width: width, Height: height}
	for at := 0; at < stride*height; runs = runs[1:] {
		count := 1
		if len(runs) > 1 && runs[0] >= 0xc0 {
			count, runs = int(runs[0]&0x3f), runs[1:]
		}
		if len(runs) == 0 {
			return nil, errCutOff
		}
		for end := min(at+count, stride*height); at < end; at++ {
			if at%stride < width {
				t.Pixels = append(t.Pixels, runs[0])
			}
		}
	}
	return t.Image(palette, NoneClear), nil
}
