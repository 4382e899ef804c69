package bsp

import (
	"fmt"
	"image"
	"math"
)

// lightPage is an image that the lightmaps of many faces share.
type lightPage struct {
	pix  []byte
	size image.Point
	// stride is the bytes in a sample, which start with red, green and blue.
	stride int
}

// lightPages are in the map, or else in files in a folder that has its name.
type lightPages struct {
	l      *loader
	stored []byte
}

// find returns an empty page where there is none of that number.
func (p lightPages) find(number int32) lightPage {
	const side, bytes = 128, 3 * 128 * 128
	if at := int(number) * bytes; at+bytes <= len(p.stored) {
		return lightPage{p.stored[at : at+bytes], image.Pt(side, side), 3}
	}
	if img := p.l.images.image(fmt.Sprintf("%s/lm_%04d", p.l.stem, number)); img != nil {
		return lightPage{img.Pix, img.Rect.Size(), 4}
	}
	return lightPage{}
}

// light gives a face the lightmap that its shader asks for. Without a page, a bare image
// keeps the light of its vertices, but the game gives a script's $lightmap a white one.
func (p lightPages) light(f *Face, s *quake3Surface, page int32) {
	switch {
	case s.resolved != nil && !s.resolved.IsLit():
	case page >= 0:
		p.l.cropLightmap(f, p.find(page))
	case s.resolved != nil && s.scripted && s.shader.IsLit() && len(p.stored) > 0:
		f.Lightmap = Lightmap{1, 1, []LightLayer{{RGB: []byte{255, 255, 255}}}}
	}
}

// cropLightmap copies the part of a page that a face covers. A face that is not
// on its page keeps the light of its vertices.
func (l *loader) cropLightmap(f *Face, page lightPage) {
	corners := l.corners(f)
	if len(corners) == 0 || page.pix == nil {
		return
	}
	var first, size [2]int
	for axis, side := range [2]float32{float32(page.size.X), float32(page.size.Y)} {
		low, high := side, float32(0)
		for i := range corners {
			at := &corners[i].LightUV[axis]
			if !(*at > -0.5 && *at < 1.5) {
				return
			}
			*at = clamp(*at*side-0.5, 0, side-1)
			low, high = min(low, *at), max(high, *at)
		}
		// Corners sit on samples' centres, give or take rounding.
		const slack = 1.0 / 64
		first[axis] = int(low + slack)
		size[axis] = max(int(math.Ceil(float64(high-slack)))-first[axis], 0) + 1
		for i := range corners {
			corners[i].LightUV[axis] -= float32(first[axis])
		}
	}
	if max(size[0], size[1]) > maxLightmapSize || !l.spend(size[0]*size[1]/2) {
		return
	}
	rgb := make([]byte, 0, 3*size[0]*size[1])
	for y := range size[1] {
		for x := range size[0] {
			sample := quake3Light(page.pix[((first[1]+y)*page.size.X+first[0]+x)*page.stride:])
			rgb = append(rgb, sample[:]...)
		}
	}
	f.Lightmap = Lightmap{int32(size[0]), int32(size[1]), []LightLayer{{RGB: rgb}}}
}
