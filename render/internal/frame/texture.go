package frame

import "image"

const (
	// Levels is how many mip levels every texture has. A small one repeats its last.
	Levels = 8
	// MaxTextureSize is the most texels that a texture has either way. Larger
	// images are scaled down.
	MaxTextureSize = 2048
)

// Texture is an image with its mip levels. Alpha is not premultiplied.
type Texture struct {
	// Width and Height are at least 1. Offset is each level's place in Texels.
	Width, Height, Offset [Levels]int32
	Texels                []uint32
	// Glow is nil, or a texture of the same size to add after lighting.
	Glow *Texture
	// Wrap holds for the glow too. It is for U and then V.
	Wrap [2]Wrap
	// Version counts the changes to a plain texture. Only its first Rows have changed.
	Version uint32
	Rows    int32
}

// Wrap is how a texture goes on past 0 and 1.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	// Clamp stops at the centres of the outermost texels.
	Clamp
	Mirror
)

// Picture is one level of a texture.
type Picture struct {
	Width, Height int
	Texels        []uint32
}

// Level returns one of the texture's levels.
func (t *Texture) Level(i int) Picture {
	w, h := int(t.Width[i]), int(t.Height[i])
	return Picture{w, h, t.Texels[t.Offset[i]:][:w*h]}
}

// NewPicture copies an image, with its alpha only if asked. A missing or empty
// image gives one grey texel.
func NewPicture(img *image.NRGBA, keepAlpha bool) Picture {
	if img == nil || img.Rect.Empty() {
		return Picture{1, 1, []uint32{0xff808080}}
	}
	p := Picture{Width: img.Rect.Dx(), Height: img.Rect.Dy()}
	p.Texels = make([]uint32, p.Width*p.Height)
	opaque := uint32(0xff000000)
	if keepAlpha {
		opaque = 0
	}
	for y := range p.Height {
		row := img.Pix[y*img.Stride:]
		for x := range p.Width {
			c := row[4*x:][:4]
			p.Texels[y*p.Width+x] = Pack(c[0], c[1], c[2], c[3]) | opaque
		}
	}
	return p
}

// SplitGlow moves the texels that glow into a picture of their own, and leaves
// black in their place. It reports whether there were any.
func (p Picture) SplitGlow(glow *image.Alpha) (Picture, bool) {
	if glow == nil || glow.Rect.Dx() != p.Width || glow.Rect.Dy() != p.Height {
		return Picture{}, false
	}
	out, found := Picture{p.Width, p.Height, make([]uint32, len(p.Texels))}, false
	for i, c := range p.Texels {
		share := uint32(glow.Pix[i/p.Width*glow.Stride+i%p.Width])
		found = found || share != 0
		lit := Mix(0, c&0xffffff, share+share>>7)
		out.Texels[i], p.Texels[i] = lit|c&0xff000000, c-lit
	}
	return out, found
}

// Mix returns the colour that is share/256 of the way from a to b.
func Mix(a, b, share uint32) uint32 {
	const even, half = 0x00ff00ff, 0x00800080
	rb := (a&even*(256-share) + b&even*share + half) >> 8 & even
	ga := (a>>8&even*(256-share) + b>>8&even*share + half) &^ even
	return rb | ga
}

// Resize returns the picture at another size. Each texel is the mean of those
// that it covers, weighted by alpha.
func (p Picture) Resize(width, height int) Picture {
	if width == p.Width && height == p.Height {
		return p
	}
	out := Picture{width, height, make([]uint32, width*height)}
	if 2*width == p.Width && 2*height == p.Height {
		p.halveInto(out)
		return out
	}
	for y := range height {
		top := y * p.Height / height
		bottom := max((y+1)*p.Height/height, top+1)
		for x := range width {
			left := x * p.Width / width
			out.Texels[y*width+x] = p.mean(left, top, max((x+1)*p.Width/width, left+1), bottom)
		}
	}
	return out
}

// halveInto is Resize for a mip level. Where four texels are opaque, their weights cancel.
func (p Picture) halveInto(out Picture) {
	const even, half = 0x00ff00ff, 0x00020002
	for y := range out.Height {
		upper, lower := p.Texels[2*y*p.Width:][:p.Width], p.Texels[(2*y+1)*p.Width:][:p.Width]
		row := out.Texels[y*out.Width:][:out.Width]
		for x := range row {
			a, b, c, d := upper[2*x], upper[2*x+1], lower[2*x], lower[2*x+1]
			if (a&b&c&d)>>24 != 0xff {
				row[x] = p.mean(2*x, 2*y, 2*x+2, 2*y+2)
				continue
			}
			rb, ga := a&even+b&even+c&even+d&even+half, a>>8&even+b>>8&even+c>>8&even+d>>8&even+half
			row[x] = rb>>2&even | ga>>2&even<<8
		}
	}
}

func (p Picture) mean(left, top, right, bottom int) uint32 {
	var r, g, b, weight uint64
	for y := top; y < bottom; y++ {
		for _, c := range p.Texels[y*p.Width+left : y*p.Width+right] {
			a := uint64(c >> 24)
			r, g, b, weight = r+a*uint64(c&255), g+a*uint64(c>>8&255), b+a*uint64(c>>16&255), weight+a
		}
	}
	if weight == 0 {
		return 0
	}
	count, scale := uint64((right-left)*(bottom-top)), 1/float64(weight)
	channel := func(sum uint64) uint8 { return uint8(float64(sum)*scale + 0.5) }
	return Pack(channel(r), channel(g), channel(b), uint8((weight+count/2)/count))
}

// NewTexture builds the mip levels of a picture.
func NewTexture(p Picture) *Texture {
	p = p.Resize(min(p.Width, MaxTextureSize), min(p.Height, MaxTextureSize))
	t := &Texture{Texels: make([]uint32, 0, len(p.Texels)*4/3+Levels)}
	for i := range Levels {
		if i > 0 {
			p = p.Resize(max(p.Width/2, 1), max(p.Height/2, 1))
		}
		t.Width[i], t.Height[i], t.Offset[i] = int32(p.Width), int32(p.Height), int32(len(t.Texels))
		t.Texels = append(t.Texels, p.Texels...)
	}
	for i := Levels - 2; i >= 0; i-- {
		t.Level(i).bleed(t.Level(i + 1))
	}
	return t
}

// bleed gives clear texels the colour of their surroundings, so that filtering
// leaves no dark rim round a mask.
func (p Picture) bleed(coarse Picture) {
	for i, c := range p.Texels {
		if c>>24 == 0 {
			x, y := i%p.Width*coarse.Width/p.Width, i/p.Width*coarse.Height/p.Height
			p.Texels[i] = coarse.Texels[y*coarse.Width+x] & 0xffffff
		}
	}
}

// NewPlainTexture returns a texture whose every level is the picture itself.
func NewPlainTexture(p Picture) *Texture {
	t := &Texture{Texels: p.Texels}
	for i := range Levels {
		t.Width[i], t.Height[i] = int32(p.Width), int32(p.Height)
	}
	return t
}
