package shader

import "image"

type colour = [3]float32

// paint runs the layers over a black background and a white one. The two results
// tell what the surface adds and what it lets through; running them again in the
// dark tells what glows.
func paint(layers []layer, frame int, size image.Point, look Look) Frame {
	out := Frame{Image: image.NewNRGBA(image.Rectangle{Max: size})}
	texels := make([][4]float32, len(layers))
	for y := range size.Y {
		for x := range size.X {
			for i := range layers {
				texels[i] = layers[i].texel(frame, x, y, size)
			}
			c, alpha := flatTexel(layers, texels, look.Blend)
			*(*[4]byte)(out.Image.Pix[out.Image.PixOffset(x, y):]) = [4]byte{level(c[0]), level(c[1]), level(c[2]), level(alpha)}
			if (look.Lightmapped || look.VertexLit) && look.Blend <= Mask && glows(run(layers, texels, 0, colour{}), c) {
				if out.Glow == nil {
					out.Glow = image.NewAlpha(out.Image.Rect)
				}
				out.Glow.Pix[y*size.X+x] = 255
			}
		}
	}
	return out
}

func level(v float32) byte { return byte(unit(v)*255 + 0.5) }

func glows(dark, lit colour) bool {
	own := dark[0] + dark[1] + dark[2]
	return own > 0.5 && own > 0.45*(lit[0]+lit[1]+lit[2])
}

func (l *layer) texel(frame, x, y int, size image.Point) [4]float32 {
	t := l.Tint
	if len(l.images) == 0 {
		return t
	}
	img := l.images[frame%len(l.images)]
	width, height := img.Rect.Dx(), img.Rect.Dy()
	p := img.Pix[img.PixOffset(x*l.repeats[0]*width/size.X%width, y*l.repeats[1]*height/size.Y%height):]
	for i := range t {
		t[i] *= float32(p[i]) * (1.0 / 255)
	}
	return t
}

func flatTexel(layers []layer, texels [][4]float32, blend Blend) (c colour, alpha float32) {
	switch blend {
	case Multiply:
		return run(layers, texels, 1, colour{1, 1, 1}), 1
	case Mask:
		alpha, texels[0][3] = texels[0][3], 1
		return run(layers, texels, 1, colour{}), alpha
	case Alpha:
		c = run(layers, texels, 1, colour{})
		white := run(layers, texels, 1, colour{1, 1, 1})
		alpha = max(1-(white[0]-c[0]+white[1]-c[1]+white[2]-c[2])/3, c[0], c[1], c[2])
		if alpha < 1.0/255 {
			return colour(texels[0][:3]), 0
		}
		return colour{c[0] / alpha, c[1] / alpha, c[2] / alpha}, alpha
	}
	return run(layers, texels, 1, colour{}), 1
}

// run blends one texel of each layer in turn, under a light, over the colour c.
func run(layers []layer, texels [][4]float32, light float32, c colour) colour {
	for i := range layers {
		l, t := &layers[i], &texels[i]
		if l.AlphaTest && t[3] < 0.5 {
			continue
		}
		for k, dest := range c {
			source := t[k]
			if l.Lightmap || l.VertexLit {
				source *= light
			}
			if c[k] = source*l.Source.of(source, t[3], dest) + dest*l.Dest.of(source, t[3], dest); c[k] > 1 {
				c[k] = 1
			}
		}
	}
	return c
}

func (f Factor) of(source, alpha, dest float32) float32 {
	v := [...]float32{0, source, alpha, dest}[f>>1&3]
	if f&1 != 0 {
		return 1 - v
	}
	return v
}
