package bsp

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"time"

	"footfall/assets/internal/picture"
)

// placeholderSize is the size that a texture is taken to have when nothing says.
const placeholderSize = 64

// plainMaterial shows one texture, or the placeholder if that is nil.
func plainMaterial(name string, t *Texture) Material {
	m := Material{Name: printable(name), Alpha: 1}
	if t != nil {
		m.Frames = []*Texture{t}
	}
	return m
}

// textureSize returns the size of a material's image, in which faces give their texture coordinates.
func (m *Material) textureSize() image.Point {
	if len(m.Frames) == 0 {
		return image.Pt(placeholderSize, placeholderSize)
	}
	return m.Frames[0].Image.Rect.Size()
}

// animate gives a texture called +0name or +aname its frames. The digits are one
// run and the letters another; the material's own run shows first, and the other
// when its entity is switched on.
func (m *Material) animate(name string, frameTime time.Duration, find func(name string) *Texture) {
	base := strings.LastIndexByte(name, '/') + 1
	if len(name) < base+3 || name[base] != '+' {
		return
	}
	run := func(marks string) (frames []*Texture) {
		for _, mark := range marks {
			if t := find(name[:base+1] + string(mark) + name[base+2:]); t != nil {
				frames = append(frames, t)
			}
		}
		return frames
	}
	own, other := run("0123456789"), run("abcdefghij")
	if name[base+1] > '9' {
		own, other = other, own
	}
	if len(own) > 0 {
		m.Frames, m.Alternate, m.FrameTime = own, other, frameTime
	}
}

// splitSky turns a Quake sky, stored as two halves side by side, into its layers.
// Where the left one has no clear texels, its black ones are clear.
func (m *Material) splitSky(images *imageStore) {
	if len(m.Frames) == 0 {
		return
	}
	whole := m.Frames[0].Image
	half := image.Rect(0, 0, whole.Rect.Dx()/2, whole.Rect.Dy())
	if half.Empty() || !images.reserve(whole.Rect.Dx(), whole.Rect.Dy()) {
		return
	}
	near, far := image.NewNRGBA(half), image.NewNRGBA(half)
	keyed := (&image.NRGBA{Pix: whole.Pix, Stride: whole.Stride, Rect: half}).Opaque()
	for y := range half.Dy() {
		for x := range half.Dx() {
			if c := whole.NRGBAAt(x, y); !keyed || c.R|c.G|c.B != 0 {
				near.SetNRGBA(x, y, c)
			}
			c := whole.NRGBAAt(half.Dx()+x, y)
			far.SetNRGBA(x, y, color.NRGBA{c.R, c.G, c.B, 255})
		}
	}
	mean := picture.Average(near)
	for p := near.Pix; len(p) > 0; p = p[4:] {
		if p[3] == 0 {
			p[0], p[1], p[2] = mean.R, mean.G, mean.B
		}
	}
	m.Frames, m.Alternate = []*Texture{{Name: m.Name, Image: far}}, []*Texture{{Name: m.Name, Image: near}}
}

// drawnMaterials reports which materials some face shows.
func (l *loader) drawnMaterials() []bool {
	drawn := make([]bool, len(l.Materials))
	for _, f := range l.Faces {
		if f.Vertices.Count > 0 && f.Material >= 0 && int(f.Material) < len(drawn) {
			drawn[f.Material] = l.Materials[f.Material].Flags&SurfaceNoDraw == 0
		}
	}
	return drawn
}

// fillMissing gives a placeholder to each material that has no texture, and warns
// once of those that will be seen. The advice says where their files belong.
func (l *loader) fillMissing(advice string) {
	var missing []string
	frames := []*Texture{placeholder()}
	for i, drawn := range l.drawnMaterials() {
		m := &l.Materials[i]
		if len(m.Frames) > 0 {
			continue
		}
		m.Frames = frames
		if m.Blend == BlendAdd || m.Blend == BlendMultiply {
			m.Blend, m.Alpha = BlendAlpha, 0.25
		}
		if drawn && (m.Flags&SurfaceSky == 0 || l.SkyBox == nil) {
			missing = append(missing, m.Name)
		}
	}
	slices.Sort(missing)
	missing = slices.Compact(missing)
	l.Summary.MissingTextures = missing
	const named = 3
	switch n := len(missing); {
	case n == 1:
		l.warn("the texture %s is missing; %s", missing[0], advice)
	case n > 1:
		list := strings.Join(missing[:min(n, named)], ", ")
		if n > named {
			list += fmt.Sprintf(" and %d more", n-named)
		}
		l.warn("%d textures are missing (%s); %s", n, list, advice)
	}
}

// placeholder is a quiet grey check, so that a map without textures can still be played.
func placeholder() *Texture {
	img := image.NewNRGBA(image.Rect(0, 0, placeholderSize, placeholderSize))
	for y := range placeholderSize {
		for x := range placeholderSize {
			grey := uint8(88 + 28*((2*x/placeholderSize+2*y/placeholderSize)%2))
			img.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 255})
		}
	}
	return &Texture{Name: "placeholder", Image: img}
}
