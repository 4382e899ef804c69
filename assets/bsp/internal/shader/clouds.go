package shader

import (
	"image"
	"math"
)

// Cloud returns one side of a sky box with the shader's stages painted over it,
// at rest, as on a dome. The sides look along +X, -X, +Y, -Y, +Z and -Z.
func (sh Shader) Cloud(images Images, box *image.NRGBA, side int) *image.NRGBA {
	const smallest = 256 // a plain side may be tiny, but its clouds are not
	layers, size := sh.layers(images), image.Pt(max(box.Rect.Dx(), smallest), max(box.Rect.Dy(), smallest))
	if len(layers) == 0 || !images.Reserve(size.X*size.Y*len(layers)) {
		return box
	}
	behind := layer{Stage: *newStage(), images: []*image.NRGBA{box}, repeats: [2]int{1, 1}}
	out, texels := image.NewNRGBA(image.Rectangle{Max: size}), make([][4]float32, len(layers))
	for y := range size.Y {
		for x := range size.X {
			dome := onDome(side, 2*(float64(x)+0.5)/float64(size.X)-1, 1-2*(float64(y)+0.5)/float64(size.Y))
			for i := range layers {
				texels[i] = layers[i].at(dome)
			}
			under := behind.texel(0, x, y, size)
			c := run(layers, texels, 1, colour(under[:3]))
			*(*[4]byte)(out.Pix[out.PixOffset(x, y):]) = [4]byte{level(c[0]), level(c[1]), level(c[2]), 255}
		}
	}
	return out
}

// onDome returns the texture coordinates seen through a point on a side of the box.
// Height counts extra, which flattens the dome.
func onDome(side int, right, up float64) [2]float64 {
	d := [...][3]float64{{1, -right, up}, {-1, right, up}, {right, 1, up}, {-right, -1, up}, {-up, -right, 1}, {up, -right, -1}}[side]
	scale := 0.5 / math.Sqrt(d[0]*d[0]+d[1]*d[1]+9*d[2]*d[2])
	return [2]float64{d[0] * scale, d[1] * scale}
}

// at returns the layer's texel at coordinates that it has yet to scale.
func (l *layer) at(uv [2]float64) [4]float32 {
	const steps = 1 << 12
	var at [2]int
	for axis, v := range uv {
		at[axis] = int(v*float64(l.Scale[axis])*steps) & (steps - 1)
	}
	return l.texel(0, at[0], at[1], image.Pt(steps, steps))
}
