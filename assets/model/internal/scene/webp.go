package scene

import (
	"image"
	"io"

	"golang.org/x/image/webp"
)

// decodeWebP decodes a picture. A lossy one has video's range of levels, black at 16
// and white at 235, which package image would take for JPEG's and wash out.
func decodeWebP(from io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(from)
	var planes *image.YCbCr
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		planes = lossy
	case *image.NYCbCrA:
		planes = &lossy.YCbCr
	default:
		return decoded, err
	}
	stretch(planes.Y, 16, 0, 219)
	stretch(planes.Cb, 128, 128, 224)
	stretch(planes.Cr, 128, 128, 224)
	return decoded, err
}

// stretch moves one level to another, and widens a range of so many levels to 255.
func stretch(plane []uint8, from, to, levels float32) {
	var moved [256]uint8
	for i := range moved {
		moved[i] = uint8(min(max((float32(i)-from)*255/levels+to+0.5, 0), 255))
	}
	for i, level := range plane {
		plane[i] = moved[level]
	}
}
