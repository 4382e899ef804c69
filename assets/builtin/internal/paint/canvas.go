package paint

import (
	"image"
	"image/color"
)

// colour is red, green and blue from 0 to 255.
type colour [3]float64

// pigment is a colour written as 0xRRGGBB.
type pigment uint32

// The palette. Every texture is mixed from these.
const (
	sand      pigment = 0xcfae80
	honey     pigment = 0xc39462
	cream     pigment = 0xe2d3b6
	ivory     pigment = 0xeee6d2
	dust      pigment = 0xb5a48c
	earth     pigment = 0x77634e
	clay      pigment = 0xb4613c
	blush     pigment = 0xcf8a62
	madder    pigment = 0x9c2f2a
	turquoise pigment = 0x3aa6a0
	teal      pigment = 0x1d7480
	indigo    pigment = 0x1c3f66
	saffron   pigment = 0xe0a63c
	walnut    pigment = 0x64432b
	soot      pigment = 0x221c1c
	brass     pigment = 0xa67c3d
	moss      pigment = 0x35502c
	lime      pigment = 0x7d9444
	magenta   pigment = 0xc9407a
)

func (p pigment) colour() colour {
	return colour{float64(p >> 16), float64(p >> 8 & 0xff), float64(p & 0xff)}
}

func (p pigment) mix(q pigment, t float64) colour { return p.colour().mix(q.colour(), t) }

func (c colour) mix(d colour, t float64) colour {
	return colour{lerp(c[0], d[0], t), lerp(c[1], d[1], t), lerp(c[2], d[2], t)}
}

func (c colour) times(k float64) colour { return colour{c[0] * k, c[1] * k, c[2] * k} }

func (c colour) opaque() color.NRGBA {
	level := func(x float64) uint8 { return uint8(min(max(x+0.5, 0), 255)) }
	return color.NRGBA{level(c[0]), level(c[1]), level(c[2]), 255}
}

// texel is a material at one spot.
type texel struct {
	colour colour
	// height, in texels, is shaded as relief.
	height float64
	// glow is the share that ignores light.
	glow float64
	hole bool
}

// under lays another material over this one, where depth is positive. The edge is a texel wide.
func (t texel) under(top texel, depth float64) texel {
	cover := ramp(-0.7, 0.7, depth)
	return texel{colour: t.colour.mix(top.colour, cover), height: lerp(t.height, top.height, cover), glow: lerp(t.glow, top.glow, cover)}
}

func (t texel) raised(by float64) texel {
	t.height += by
	return t
}

func (t texel) shaded(k float64) texel {
	t.colour = t.colour.times(k)
	return t
}

// material gives the texel at each spot of a picture.
type material func(spot) texel

// render paints a material, with its relief lit from the top left. The second
// picture says what glows, and is nil if nothing does.
func (m material) render(size image.Point) (picture, glow image.Image) {
	texels := make([]texel, size.X*size.Y)
	for i := range texels {
		texels[i] = m(spot{float64(i%size.X) + 0.5, float64(i/size.X) + 0.5, float64(size.X), float64(size.Y)})
	}
	height := func(x, y int) float64 { return texels[wrap(y, size.Y)*size.X+wrap(x, size.X)].height }
	colours, glows := image.NewNRGBA(image.Rectangle{Max: size}), image.NewGray(image.Rectangle{Max: size})
	for i, t := range texels {
		x, y := i%size.X, i/size.X
		slope := 0.11*(height(x, y+1)-height(x, y-1)) + 0.05*(height(x+1, y)-height(x-1, y))
		c := t.colour.times(1 + min(max(slope, -0.45), 0.25)).opaque()
		if t.hole {
			c.A = 0
		}
		colours.SetNRGBA(x, y, c)
		if t.glow > 0 {
			glows.Pix[i], glow = uint8(255*min(t.glow, 1)+0.5), glows
		}
	}
	return colours, glow
}
