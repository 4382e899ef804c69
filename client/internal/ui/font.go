package ui

import (
	"image"
	"math"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// inkGamma thickens thin strokes, which blending in sRGB starves where the text
// is lighter than its ground.
const inkGamma = 0.78

// fonts holds each style at the present scale, made when it is first used.
type fonts struct {
	parsed [typefaceCount]*opentype.Font
	faces  [styleCount]*face
}

type face struct {
	font.Face
	size, capHeight, tracking int
	glyphs                    map[rune]glyph
}

// glyph is in pixels, with box relative to the pen on the baseline.
type glyph struct {
	box, place image.Rectangle
	advance    int
}

func (f *fonts) forget() { clear(f.faces[:]) }

func (c *Canvas) face(style Style) *face {
	if f := c.fonts.faces[style]; f != nil {
		return f
	}
	cut := style.cut()
	parsed := &c.fonts.parsed[cut.typeface]
	if *parsed == nil {
		files := [typefaceCount][]byte{regular: goregular.TTF, medium: gomedium.TTF, bold: gobold.TTF, mono: gomono.TTF}
		*parsed, _ = opentype.Parse(files[cut.typeface]) // The Go fonts are valid.
	}
	sized, _ := opentype.NewFace(*parsed, &opentype.FaceOptions{Size: float64(c.pixel(cut.size)), DPI: 72}) // It has no way to fail.
	f := &face{sized, c.pixel(cut.size), sized.Metrics().CapHeight.Round(), c.pixel(cut.tracking), map[rune]glyph{}}
	c.fonts.faces[style] = f
	return f
}

func (c *Canvas) glyph(f *face, r rune) glyph {
	if f.tracking > 0 {
		r = unicode.ToUpper(r)
	}
	g, ok := f.glyphs[r]
	if ok {
		return g
	}
	box, mask, corner, advance, ok := f.Glyph(fixed.Point26_6{}, r)
	if !ok && r != unicode.ReplacementChar {
		g, ok = c.bitmapGlyph(f, r)
		if !ok {
			return c.glyph(f, unicode.ReplacementChar)
		}
		f.glyphs[r] = g
		return g
	}
	g = glyph{box: box, advance: advance.Round() + f.tracking}
	if !box.Empty() {
		g.place = c.Atlas.paint(box.Dx(), box.Dy(), func(x, y int) float32 {
			_, _, _, alpha := mask.At(corner.X+x, corner.Y+y).RGBA()
			return float32(math.Pow(float64(alpha)/0xffff, inkGamma))
		})
	}
	f.glyphs[r] = g
	return g
}
