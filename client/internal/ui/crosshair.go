package ui

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Crosshair is the mark at the point of aim. The zero one is the usual.
type Crosshair struct {
	Shape CrosshairShape
	// Colour and Size are places in CrosshairColours and CrosshairSizes.
	Colour, Size uint8
}

// CrosshairShape is a place in CrosshairShapes.
type CrosshairShape uint8

const (
	crossShape CrosshairShape = iota
	dotShape
	ringShape
	postShape
)

// CrosshairShapes names the shapes.
func CrosshairShapes() []string { return []string{"cross", "dot", "ring", "post"} }

// CrosshairColours names the colours.
func CrosshairColours() []string {
	return []string{"white", "yellow", "green", "cyan", "magenta", "red"}
}

// CrosshairSizes names the sizes.
func CrosshairSizes() []string { return []string{"normal", "large", "huge"} }

// Draw counts in pixels, so that its arms are alike at any scale. A dark edge shows it against anything.
func (x Crosshair) Draw(c *Canvas, middle mgl32.Vec2) {
	colour := [...]Colour{White, 0xffee33ff, 0x44ff55ff, 0x33f0ffff, 0xff4cf0ff, 0xff3b30ff}[x.Colour]
	size, pixel, edge := 1+0.6*float32(x.Size), 1/c.scale, Night.Fade(0.55)
	whole := func(units float32) float32 { return max(float32(math.Round(float64(units*c.scale))), 1) * pixel }
	centre := Rect{X: whole(middle[0]), Y: whole(middle[1])}
	half, gap, length := whole(0.9*size), whole(5*size), whole(5*size)
	bar := func(r Rect) {
		c.Fill(r.Inset(-pixel, -pixel), edge)
		c.Fill(r, colour)
	}
	switch x.Shape {
	case dotShape:
		dot := centre.Inset(-whole(2.4*size), -whole(2.4*size))
		c.Round(dot.Inset(-pixel, -pixel), dot.W, edge)
		c.Round(dot, dot.W, colour)
	case ringShape:
		ring := centre.Inset(-gap-length, -gap-length)
		c.Outline(ring.Inset(-pixel, -pixel), ring.W, 2*half+2*pixel, edge)
		c.Outline(ring, ring.W, 2*half, colour)
		bar(centre.Inset(-half, -half))
	case crossShape:
		bar(Rect{centre.X - half, centre.Y - gap - length, 2 * half, length})
		fallthrough
	case postShape:
		bar(Rect{centre.X - half, centre.Y + gap, 2 * half, length})
		bar(Rect{centre.X - gap - length, centre.Y - half, length, 2 * half})
		bar(Rect{centre.X + gap, centre.Y - half, length, 2 * half})
	}
}
