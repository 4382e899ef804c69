package recipe

import (
	"bytes"
	"encoding/binary"
	"image/png"
	"path"

	"footfall/assets/builtin/internal/glb"
)

// alike reports whether two versions of a file differ by no more than rounding.
// Go fuses multiplies and adds on some processors, which moves the last bit of
// a float64, and now and then that tips a stored value to its neighbour.
func alike(name string, a, b []byte) bool {
	if bytes.Equal(a, b) {
		return true
	}
	switch path.Ext(name) {
	case ".glb":
		return glb.Alike(a, b)
	case ".wav":
		return samplesAlike(a, b)
	case ".png":
		return picturesAlike(a, b)
	}
	return false
}

func within(a, b, tolerance int) bool { return a-b <= tolerance && b-a <= tolerance }

// samplesAlike compares 16-bit WAV files.
func samplesAlike(a, b []byte) bool {
	const header = 44
	if len(a) != len(b) || len(a) < header || !bytes.Equal(a[:header], b[:header]) {
		return false
	}
	for i := header; i+2 <= len(a); i += 2 {
		if !within(int(int16(binary.LittleEndian.Uint16(a[i:]))), int(int16(binary.LittleEndian.Uint16(b[i:]))), 1) {
			return false
		}
	}
	return true
}

// picturesAlike compares pixels, since Go's compressor changes between releases.
func picturesAlike(a, b []byte) bool {
	const level = 0x101 // One step of 8 bits, in color.Color's 16.
	p, errP := png.Decode(bytes.NewReader(a))
	q, errQ := png.Decode(bytes.NewReader(b))
	if errP != nil || errQ != nil || p.Bounds() != q.Bounds() {
		return false
	}
	for y := range p.Bounds().Dy() {
		for x := range p.Bounds().Dx() {
			pr, pg, pb, pa := p.At(x, y).RGBA()
			qr, qg, qb, qa := q.At(x, y).RGBA()
			for _, pair := range [][2]uint32{{pr, qr}, {pg, qg}, {pb, qb}, {pa, qa}} {
				if !within(int(pair[0]), int(pair[1]), level) {
					return false
				}
			}
		}
	}
	return true
}
