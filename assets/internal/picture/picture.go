// Package picture reads the image formats that maps use: PNG, JPEG, TGA, BMP and
// PCX files, palettes, WAL files, sprites, and the textures in WADs and in maps.
package picture

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/bmp"
)

// maxSize is the most texels along either side of an image.
const maxSize = 4096

var errCutOff = errors.New("the image is cut off")

// codec reads one format.
type codec struct {
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
}

// Size returns the size of the image that Decode would return, cheaply.
func Size(data []byte) (width, height int, err error) {
	if c, ok := libraryCodec(data); ok {
		config, err := c.config(bytes.NewReader(data))
		if err != nil {
			return 0, 0, err
		}
		return config.Width, config.Height, checkSize(config.Width, config.Height)
	}
	if isPCX(data) {
		return pcxSize(data)
	}
	header, err := parseTGAHeader(data)
	return int(header.Width), int(header.Height), err
}

// Decode reads a PNG, JPEG, TGA, BMP or PCX file. It goes by the content, since
// game files often have the wrong extension.
func Decode(data []byte) (*image.NRGBA, error) {
	if _, _, err := Size(data); err != nil {
		return nil, err
	}
	c, ok := libraryCodec(data)
	switch {
	case ok:
		decoded, err := c.decode(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		return toNRGBA(decoded), nil
	case isPCX(data):
		return decodePCX(data)
	}
	return decodeTGA(data)
}

func libraryCodec(data []byte) (codec, bool) {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return codec{png.DecodeConfig, png.Decode}, true
	case bytes.HasPrefix(data, []byte("\xff\xd8")):
		return codec{jpeg.DecodeConfig, jpeg.Decode}, true
	case bytes.HasPrefix(data, []byte("BM")):
		return codec{bmp.DecodeConfig, bmp.Decode}, true
	}
	return codec{}, false
}

func toNRGBA(src image.Image) *image.NRGBA {
	if same, ok := src.(*image.NRGBA); ok {
		return same
	}
	dst := image.NewNRGBA(image.Rectangle{Max: src.Bounds().Size()})
	var into draw.Image = dst
	if o, ok := src.(interface{ Opaque() bool }); ok && o.Opaque() {
		// The same bytes either way, and draw has fast paths only into RGBA.
		into = &image.RGBA{Pix: dst.Pix, Stride: dst.Stride, Rect: dst.Rect}
	}
	draw.Draw(into, dst.Rect, src, src.Bounds().Min, draw.Src)
	return dst
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 {
		return errors.New("the image has no size")
	}
	if width > maxSize || height > maxSize {
		return fmt.Errorf("%dx%d is over the texture size limit of %d", width, height, maxSize)
	}
	return nil
}

// Average returns an image's mean colour, weighted by alpha, and its mean alpha.
func Average(img *image.NRGBA) color.NRGBA {
	var r, g, b, a uint64
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		weight := uint64(p[3])
		r, g, b, a = r+uint64(p[0])*weight, g+uint64(p[1])*weight, b+uint64(p[2])*weight, a+weight
	}
	if a == 0 {
		return color.NRGBA{}
	}
	return color.NRGBA{uint8(r / a), uint8(g / a), uint8(b / a), uint8(a / uint64(len(img.Pix)/4))}
}

// Text returns a name stored in a field of fixed size, in which anything may follow a NUL.
func Text(field []byte) string {
	name, _, _ := bytes.Cut(field, []byte{0})
	return string(name)
}

// FileNames returns the names that an image file may have, in the order of preference.
func FileNames(stem string) []string {
	return []string{stem + ".png", stem + ".tga", stem + ".jpg", stem + ".jpeg", stem + ".bmp", stem + ".pcx"}
}
