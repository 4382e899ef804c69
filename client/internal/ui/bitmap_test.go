package ui

import (
	"testing"
	"unicode"
)

func TestChineseJapaneseAndKoreanHaveGlyphsOfTheirOwn(t *testing.T) {
	var c Canvas
	c.Begin(800, 540, 1)
	pictures := map[string]rune{}
	for _, r := range string(unicode.ReplacementChar) + "你们好這裡漢字ひらがなカタナ한국어。！" {
		place, picture := c.glyph(c.face(Body), r).place, ""
		for y := place.Min.Y; y < place.Max.Y; y++ {
			picture += string(c.Atlas.Coverage.Pix[c.Atlas.Coverage.PixOffset(place.Min.X, y):][:place.Dx()])
		}
		if other, drawn := pictures[picture]; drawn || picture == "" {
			t.Errorf("%c is drawn as %q", r, other)
		}
		pictures[picture] = r
	}
}
