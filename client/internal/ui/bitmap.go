package ui

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/fixed"
)

// bitmapSize is the pixels to the em of the font that has Chinese, Japanese and Korean.
const bitmapSize = 12

// bitmapGlyph draws a character that the Go fonts lack, scaled to a face. It reports
// false if the bitmap font lacks it too.
func (c *Canvas) bitmapGlyph(f *face, r rune) (glyph, bool) {
	box, mask, corner, advance, ok := bitmapfont.Face.Glyph(fixed.Point26_6{}, r)
	if !ok || box.Empty() {
		return glyph{}, false
	}
	dots := image.NewAlpha(image.Rectangle{Max: box.Size()})
	draw.Draw(dots, dots.Rect, mask, corner, draw.Src)
	if !slices.ContainsFunc(dots.Pix, func(alpha uint8) bool { return alpha != 0 }) {
		return glyph{}, false
	}
	// Strokes are one dot wide. They stay sharp at a whole scale, and would merge below 1.
	scale := max(float64(f.size)/bitmapSize, 1)
	if whole := math.Round(scale); math.Abs(scale-whole) < 0.15*scale {
		scale = whole
	}
	scaled := func(n int) int { return int(math.Round(float64(n) * scale)) }
	g := glyph{box: image.Rect(scaled(box.Min.X), scaled(box.Min.Y), scaled(box.Max.X), scaled(box.Max.Y)), advance: scaled(advance.Round()) + f.tracking}
	// Blocks that are enlarged and then averaged keep their edges better than dots that are interpolated.
	const enlarged = 8
	blocks, ink := image.NewAlpha(image.Rectangle{Max: box.Size().Mul(enlarged)}), image.NewAlpha(image.Rectangle{Max: g.box.Size()})
	draw.NearestNeighbor.Scale(blocks, blocks.Rect, dots, dots.Rect, draw.Src, nil)
	draw.CatmullRom.Scale(ink, ink.Rect, blocks, blocks.Rect, draw.Src, nil)
	g.place = c.Atlas.paint(g.box.Dx(), g.box.Dy(), func(x, y int) float32 {
		return float32(math.Pow(float64(ink.AlphaAt(x, y).A)/255, inkGamma))
	})
	return g, true
}
