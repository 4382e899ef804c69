package gl

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/gl/internal/opengl"
	"footfall/render/internal/frame"
)

// texture is the card's copy of a frame.Texture. Its glow may be nil.
type texture struct {
	surface, glow *opengl.Texture
	levels        int
	version       uint32
}

func sendTexture(c *opengl.Context, from *frame.Texture) texture {
	// A frame.Texture that has run out of levels repeats its last. OpenGL's just end.
	t := texture{levels: 1, version: from.Version}
	for i := 1; i < frame.Levels && from.Width[i]*from.Height[i] < from.Width[i-1]*from.Height[i-1]; i++ {
		t.levels++
	}
	send := func(from *frame.Texture) *opengl.Texture {
		to := c.NewTexture(t.levels)
		for i := range t.levels {
			level := from.Level(i)
			to.SetLevel(i, level.Width, level.Height, level.Texels)
		}
		return to
	}
	t.surface = send(from)
	if from.Glow != nil {
		t.glow = send(from.Glow)
	}
	return t
}

// refresh sends what has changed of a texture.
func (t *texture) refresh(from *frame.Texture) {
	if t.version != from.Version {
		t.version = from.Version
		t.surface.SetArea(image.Rect(0, 0, int(from.Width[0]), int(from.Rows)), from.Texels)
	}
}

func (t texture) free() {
	t.surface.Delete()
	if t.glow != nil {
		t.glow.Delete()
	}
}

// pageSize is the side of a texture that holds lightmaps, unless one is larger.
const pageSize = 2048

// lightmaps holds the pages that faces' lightmaps are on.
type lightmaps struct {
	context *opengl.Context
	pages   []*opengl.Texture
	shelves frame.Shelves
	places  map[*frame.Lightmap]*lightmap
	texels  []uint32
}

// lightmap is a place on a page.
type lightmap struct {
	page *opengl.Texture
	// number is the page's, from 1.
	number int
	area   image.Rectangle
	// centres holds those of the first and last samples, and step is from one to the
	// next, where the page's side is 1.
	centres mgl32.Vec4
	step    float32
	version uint32
}

// light has a vertex take its light from a place in the lightmap, in samples.
func (m *lightmap) light(v *vertex, x, y float32) {
	v.lightCoordinates, v.area = mgl32.Vec2{m.centres[0] + x*m.step, m.centres[1] + y*m.step}, m.centres
}

// place returns a lightmap's place, which it finds when first asked.
func (l *lightmaps) place(of *frame.Lightmap) *lightmap {
	if m := l.places[of]; m != nil {
		return m
	}
	size := image.Pt(int(of.Width), int(of.Height))
	area, fits := l.shelves.Add(size)
	if !fits {
		side, page := max(pageSize, size.X, size.Y), l.context.NewTexture(1)
		page.SetLevel(0, side, side, nil)
		l.pages, l.shelves = append(l.pages, page), frame.Shelves{Size: image.Pt(side, side)}
		area, _ = l.shelves.Add(size)
	}
	m := &lightmap{page: l.pages[len(l.pages)-1], number: len(l.pages), area: area, step: 1 / float32(l.shelves.Size.X)}
	m.centres = mgl32.Vec4{float32(area.Min.X) + 0.5, float32(area.Min.Y) + 0.5, float32(area.Max.X) - 0.5, float32(area.Max.Y) - 0.5}.Mul(m.step)
	l.places[of] = m
	return m
}

// refresh brings the card's copy of a lightmap up to date.
func (l *lightmaps) refresh(m *lightmap, from *frame.Lightmap) {
	if m.version == from.Version {
		return
	}
	m.version, l.texels = from.Version, frame.Resize(l.texels, len(from.Cells))
	for i := range from.Cells {
		l.texels[i] = from.Cells[i].Sample()
	}
	m.page.SetArea(m.area, l.texels)
}

func (l *lightmaps) clear() {
	for _, page := range l.pages {
		page.Delete()
	}
	*l = lightmaps{context: l.context, places: map[*frame.Lightmap]*lightmap{}}
}
