package ui

import (
	"encoding/binary"
	"image"
	"math"

	"golang.org/x/image/draw"
)

// Paint draws the canvas over an opaque picture, without a GPU. The picture has blue in
// the place of red, as window systems take it.
func (c *Canvas) Paint(to *image.RGBA) {
	start := 0
	for _, batch := range c.Batches {
		for ; start < batch.End; start += 4 {
			q := c.Vertices[start : start+4]
			box := image.Rect(int(q[0].X), int(q[0].Y), int(q[3].X), int(q[3].Y))
			switch {
			case batch.Picture != nil:
				from := image.Rect(int(q[0].U+0.5), int(q[0].V+0.5), int(q[3].U+0.5), int(q[3].V+0.5))
				SwapRedAndBlue(to, box)
				draw.ApproxBiLinear.Scale(to, box, batch.Picture.Pixels, from, draw.Over, nil)
				SwapRedAndBlue(to, box)
			case q[0].X == q[2].X && q[0].Y == q[1].Y && q[0].Colour == q[3].Colour:
				c.paintBox(to, box, &q[0], &q[3])
			default:
				c.paintTriangle(to, &q[0], &q[1], &q[2])
				c.paintTriangle(to, &q[1], &q[3], &q[2])
			}
		}
	}
}

// SwapRedAndBlue turns part of a picture from the order that Paint takes to Go's, or back.
func SwapRedAndBlue(picture *image.RGBA, box image.Rectangle) {
	box = box.Intersect(picture.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for row := picture.Pix[picture.PixOffset(box.Min.X, y):][:4*box.Dx()]; len(row) >= 4; row = row[4:] {
			row[0], row[2] = row[2], row[0]
		}
	}
}

// paintBox draws an upright quad of one colour, given two opposite corners.
func (c *Canvas) paintBox(to *image.RGBA, box image.Rectangle, first, last *Vertex) {
	du, dv := (last.U-first.U)/float32(box.Dx()), (last.V-first.V)/float32(box.Dy())
	seen, colour := box.Intersect(to.Rect), first.Colour
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		row := to.Pix[to.PixOffset(seen.Min.X, y):][:4*seen.Dx()]
		u, v := first.U+(float32(seen.Min.X-box.Min.X)+0.5)*du, first.V+(float32(y-box.Min.Y)+0.5)*dv
		if last.U-first.U <= 1 { // one column, stretched
			blend(row, colour, c.coverage(u, v))
			continue
		}
		for x := 0; x < len(row); x, u = x+4, u+du {
			if coverage := c.coverage(u, v); coverage != 0 {
				blend(row[x:x+4], colour, coverage)
			}
		}
	}
}

func (c *Canvas) coverage(u, v float32) uint8 { return c.Atlas.Coverage.AlphaAt(int(u), int(v)).A }

// paintTriangle takes its colour from one corner, but its opacity from all three.
func (c *Canvas) paintTriangle(to *image.RGBA, p, q, r *Vertex) {
	area := (q.X-p.X)*(r.Y-p.Y) - (q.Y-p.Y)*(r.X-p.X)
	box := image.Rect(int(min(p.X, q.X, r.X)), int(min(p.Y, q.Y, r.Y)),
		int(math.Ceil(float64(max(p.X, q.X, r.X)))), int(math.Ceil(float64(max(p.Y, q.Y, r.Y))))).Intersect(to.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			dx, dy := float32(x)+0.5-p.X, float32(y)+0.5-p.Y
			s, t := (dx*(r.Y-p.Y)-dy*(r.X-p.X))/area, (dy*(q.X-p.X)-dx*(q.Y-p.Y))/area
			if inside := s >= 0 && t >= 0 && s+t < 1; !inside {
				continue
			}
			mix := func(a, b, c float32) float32 { return a + (b-a)*s + (c-a)*t }
			opacity := Colour(mix(float32(p.Colour&0xff), float32(q.Colour&0xff), float32(r.Colour&0xff)))
			blend(to.Pix[to.PixOffset(x, y):][:4], p.Colour&^0xff|opacity, c.coverage(mix(p.U, q.U, r.U), mix(p.V, q.V, r.V)))
		}
	}
}

// blend lays a colour over opaque pixels. It spreads each pixel's channels
// across a word, so that one multiplication does all three.
func blend(pixels []byte, colour Colour, coverage uint8) {
	const channels = 0x000000ff00ff00ff // green, red and blue
	share := (uint64(colour&0xff)*uint64(coverage)*256 + 255*255/2) / (255 * 255)
	over := (uint64(colour>>8&0xff)|uint64(colour>>24)<<16|uint64(colour>>16&0xff)<<32)*share + 0x008000800080
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		under := uint64(binary.LittleEndian.Uint32(pixels))
		mixed := ((under|under<<24)&channels*(256-share) + over) >> 8 & channels
		binary.LittleEndian.PutUint32(pixels, uint32(mixed|mixed>>24)|0xff000000)
	}
}
