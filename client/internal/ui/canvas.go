package ui

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Vertex is a corner of a quad: where it is on the screen and in its picture,
// both in pixels.
type Vertex struct {
	X, Y, U, V float32
	Colour     Colour
}

// Batch is a run of quads that sample one picture, or the atlas where that is
// nil. Each quad is four vertices: top left, top right, bottom left, bottom right.
type Batch struct {
	Picture *Picture
	// End is the index after the batch's last vertex.
	End int
}

// Picture is an image to draw. Its owner adds to Version on changing Pixels.
type Picture struct {
	Pixels  *image.RGBA
	Version int
}

// Canvas collects one frame of the interface. Its methods take units, and put
// every edge and glyph on a whole pixel. The zero Canvas is ready for Begin.
type Canvas struct {
	// Composing is what an input method has yet to finish, which Entry shows at the cursor.
	Composing string
	Vertices  []Vertex
	Batches   []Batch
	Atlas     Atlas
	// Witness, if set, is told of each text that is drawn, and where.
	Witness func(text string, at Rect)

	scale  float32
	screen image.Rectangle
	clip   image.Rectangle
	fonts  fonts
}

// Begin starts a frame on a screen of some pixels, with scale pixels to a unit.
func (c *Canvas) Begin(width, height int, scale float32) {
	if scale != c.scale || c.Atlas.full {
		c.scale = scale
		c.Atlas.reset(scale)
		c.fonts.forget()
	}
	c.screen = image.Rect(0, 0, width, height)
	c.clip = c.screen
	c.Vertices, c.Batches = c.Vertices[:0], c.Batches[:0]
}

// Screen returns the whole canvas.
func (c *Canvas) Screen() Rect {
	return Rect{W: float32(c.screen.Dx()) / c.scale, H: float32(c.screen.Dy()) / c.scale}
}

// Scale returns the pixels in a unit.
func (c *Canvas) Scale() float32 { return c.scale }

// Clip confines drawing to a box, within any clip already set. It returns what
// Unclip takes.
func (c *Canvas) Clip(r Rect) (outer image.Rectangle) {
	outer = c.clip
	c.clip = outer.Intersect(c.pixels(r))
	return outer
}

// Unclip undoes a Clip.
func (c *Canvas) Unclip(outer image.Rectangle) { c.clip = outer }

// Shows reports whether any of a box is inside the clip.
func (c *Canvas) Shows(r Rect) bool { return c.pixels(r).Overlaps(c.clip) }

func (c *Canvas) pixel(units float32) int { return int(math.Floor(float64(units*c.scale) + 0.5)) }

func (c *Canvas) pixels(r Rect) image.Rectangle {
	if r.W <= 0 || r.H <= 0 {
		return image.Rectangle{}
	}
	x, y := c.pixel(r.X), c.pixel(r.Y)
	return image.Rectangle{image.Pt(x, y), image.Pt(max(c.pixel(r.Right()), x+1), max(c.pixel(r.Bottom()), y+1))}
}

// Fill paints a box.
func (c *Canvas) Fill(r Rect, colour Colour) { c.quad(nil, c.pixels(r), c.Atlas.solid, colour) }

// Round paints a box with rounded corners.
func (c *Canvas) Round(r Rect, radius float32, colour Colour) {
	c.rounded(c.pixels(r), radius, 0, colour)
}

// Outline paints a line of some width just inside a box with rounded corners.
func (c *Canvas) Outline(r Rect, radius, width float32, colour Colour) {
	c.rounded(c.pixels(r), radius, max(c.pixel(width), 1), colour)
}

// rounded stretches the middle row and column of a disc, or of a ring.
func (c *Canvas) rounded(to image.Rectangle, radius float32, ring int, colour Colour) {
	corner := min(max(c.pixel(radius), ring), to.Dx()/2, to.Dy()/2)
	if corner <= 0 {
		c.quad(nil, to, c.Atlas.solid, colour)
		return
	}
	from := c.Atlas.disc(corner, ring)
	edges := func(low, high int) [4]int { return [4]int{low, low + corner, high - corner, high} }
	x, y := edges(to.Min.X, to.Max.X), edges(to.Min.Y, to.Max.Y)
	u, v := edges(from.Min.X, from.Max.X), edges(from.Min.Y, from.Max.Y)
	for j := range 3 {
		for i := range 3 {
			if ring == 0 || i != 1 || j != 1 {
				c.quad(nil, image.Rect(x[i], y[j], x[i+1], y[j+1]), image.Rect(u[i], v[j], u[i+1], v[j+1]), colour)
			}
		}
	}
}

// Picture stretches a picture over a box.
func (c *Canvas) Picture(r Rect, p *Picture) { c.quad(p, c.pixels(r), p.Pixels.Rect, White) }

// Icon paints an icon of some size round a point.
func (c *Canvas) Icon(icon Icon, centre mgl32.Vec2, size float32, colour Colour) {
	half := max(c.pixel(size/2), 1)
	x, y := c.pixel(centre[0]), c.pixel(centre[1])
	c.quad(nil, image.Rect(x-half, y-half, x+half, y+half), c.Atlas.icon(icon, 2*half), colour)
}

// Arc paints part of a ring, fading towards both ends. Angles are in degrees
// clockwise from the top. It ignores the clip.
func (c *Canvas) Arc(centre mgl32.Vec2, radius, width, middle, spread float32, colour Colour) {
	const steps = 12
	glow := c.Atlas.disc(8, 0)
	spoke := func(step int, distance float32, v int) Vertex {
		along := float32(step)/steps*2 - 1
		sin, cos := math.Sincos(float64(mgl32.DegToRad(middle + along*spread/2)))
		return Vertex{
			X: (centre[0] + float32(sin)*distance) * c.scale, Y: (centre[1] - float32(cos)*distance) * c.scale,
			U: float32(glow.Min.X+glow.Max.X) / 2, V: float32(v), Colour: colour.Fade(1.4 * (1 - along*along)),
		}
	}
	for i := range steps {
		c.add(nil, spoke(i, radius+width, glow.Min.Y), spoke(i+1, radius+width, glow.Min.Y),
			spoke(i, radius, glow.Max.Y), spoke(i+1, radius, glow.Max.Y))
	}
}

// quad draws part of a picture over some pixels, less what the clip hides.
func (c *Canvas) quad(p *Picture, to, from image.Rectangle, colour Colour) {
	seen := to.Intersect(c.clip)
	if seen.Empty() || from.Empty() || colour&0xff == 0 {
		return
	}
	du, dv := float32(from.Dx())/float32(to.Dx()), float32(from.Dy())/float32(to.Dy())
	corner := func(x, y int) Vertex {
		return Vertex{float32(x), float32(y),
			float32(from.Min.X) + float32(x-to.Min.X)*du, float32(from.Min.Y) + float32(y-to.Min.Y)*dv, colour}
	}
	c.add(p, corner(seen.Min.X, seen.Min.Y), corner(seen.Max.X, seen.Min.Y),
		corner(seen.Min.X, seen.Max.Y), corner(seen.Max.X, seen.Max.Y))
}

func (c *Canvas) add(p *Picture, corners ...Vertex) {
	if len(c.Batches) == 0 || c.Batches[len(c.Batches)-1].Picture != p {
		c.Batches = append(c.Batches, Batch{Picture: p})
	}
	c.Vertices = append(c.Vertices, corners...)
	c.Batches[len(c.Batches)-1].End = len(c.Vertices)
}
