// Package sprites paints the textures of effects from formulas, so that the game
// needs no files for them.
//
// Each is a function of a point whose x runs from -1 on the left to 1, and whose y
// runs from -1 at the bottom to 1. All but Caustics leave their corners, outside the
// unit circle, with nothing to draw.
package sprites

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// paint returns a square picture of a function that gives red, green, blue and alpha from 0 to 1.
func paint(size int, at func(x, y float32) mgl32.Vec4) frame.Picture {
	p := frame.Picture{Width: size, Height: size, Texels: make([]uint32, size*size)}
	// The outermost texels lie at -1 and 1, so that nothing reaches the edge.
	step := 2 / float32(size-1)
	for i := range p.Texels {
		c := at(float32(i%size)*step-1, 1-float32(i/size)*step)
		p.Texels[i] = frame.Pack(level(c[0]), level(c[1]), level(c[2]), level(c[3]))
	}
	return p
}

func level(share float32) uint8 { return uint8(saturate(share)*255 + 0.5) }

func grey(shade, alpha float32) mgl32.Vec4 { return mgl32.Vec4{shade, shade, shade, alpha} }

func saturate(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}

// ease rises smoothly from 0 where x is from, to 1 where it is to. Either may be the greater.
func ease(from, to, x float32) float32 {
	x = saturate((x - from) / (to - from))
	return x * x * (3 - 2*x)
}

func mix(a, b, share float32) float32 { return a + (b-a)*share }

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// bearing returns a point's direction from the centre, in turns from 0 to 1.
func bearing(x, y float32) float32 {
	return float32(math.Atan2(float64(y), float64(x))/(2*math.Pi) + 0.5)
}

// split returns the whole number at or below x, and the rest.
func split(x float32) (int32, float32) {
	whole := float32(math.Floor(float64(x)))
	return int32(whole), x - whole
}

// Disc is white, and fades from its centre to its rim. It is fine enough to need no filtering.
func Disc(int) frame.Picture {
	return paint(256, func(x, y float32) mgl32.Vec4 { return grey(1, ease(1, 0, x*x+y*y)) })
}

// Glow is white, and falls away fastest near its middle.
func Glow(int) frame.Picture {
	return paint(64, func(x, y float32) mgl32.Vec4 {
		in := saturate(1 - length(x, y))
		return grey(1, 1.3*in*in)
	})
}
