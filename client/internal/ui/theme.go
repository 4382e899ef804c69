// Package ui draws the flat interface over the game. A Canvas collects quads
// that sample one atlas of glyphs and shapes, each rasterised at the size of
// the screen's own pixels, and a Form adds controls. It knows no window system.
package ui

// Colour is 0xRRGGBBAA, not premultiplied.
type Colour uint32

// The palette: warm sand on cool slate, with amber for whatever has the user's
// attention, and red for harm alone.
const (
	Night  Colour = 0x0f141aff
	Slate  Colour = 0x19212bff
	Raised Colour = 0x2d3a4aff
	Rule   Colour = 0x435265ff
	Mist   Colour = 0x94a3b3ff
	Sand   Colour = 0xefe4cfff
	Amber  Colour = 0xf2a93bff
	Red    Colour = 0xf0675aff
	White  Colour = 0xffffffff
	// Plate lies behind text that is over the game.
	Plate Colour = 0x0f141ab8
)

// RGB returns an opaque Colour.
func RGB(r, g, b uint8) Colour { return Colour(r)<<24 | Colour(g)<<16 | Colour(b)<<8 | 0xff }

// Fade scales a colour's opacity by a share from 0 to 1.
func (c Colour) Fade(share float32) Colour {
	return c&^0xff | Colour(float32(c&0xff)*min(max(share, 0), 1)+0.5)
}

// Style is a typeface at a size.
type Style uint8

// The styles.
const (
	Body Style = iota
	Strong
	Small
	// Label is small, spaced capitals.
	Label
	Large
	Heading
	// Wordmark is large, spaced capitals.
	Wordmark
	// Title is the Wordmark where it has room.
	Title
	Numeral
	Mono
	MonoSmall
	styleCount
)

type typeface uint8

const (
	regular typeface = iota
	medium
	bold
	mono
	typefaceCount
)

// cut is what a Style stands for. A style with tracking is set in capitals.
type cut struct {
	typeface       typeface
	size, tracking float32
}

func (s Style) cut() cut {
	return [styleCount]cut{
		Body: {regular, 15, 0}, Strong: {medium, 15, 0}, Small: {regular, 13, 0}, Label: {bold, 11, 1},
		Large: {medium, 19, 0}, Heading: {medium, 26, 0}, Wordmark: {bold, 21, 3}, Numeral: {bold, 32, 0},
		Title: {bold, 32, 4}, Mono: {mono, 14, 0}, MonoSmall: {mono, 12, 0},
	}[s]
}

// Leading is the distance between lines of a style.
func (s Style) Leading() float32 { return float32(int(s.cut().size*1.35 + 0.5)) }

// Radius rounds the corners of every plate and control.
const Radius = 4

// The screen, in units, that the scale leaves room for while text stays legible.
// Below that it stops at a half, so layouts must also fit the 640 by 400 units of
// the smallest window.
const (
	leastWidth  = 800
	leastHeight = 540
)

// Scale returns the pixels in a unit for a window of some pixels. It follows
// the display's scale factor, or the window's height where that gives more,
// times the user's choice, as far as everything still fits.
func Scale(width, height int, display, choice float32) float32 {
	w, h := float32(width), float32(height)
	return max(min(max(display, h/720)*choice, w/leastWidth, h/leastHeight), 0.5)
}
