package window

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/client/internal/ui"
)

// target is the screen, or an image that stands in for it.
type target interface {
	Bounds() image.Rectangle
	DrawTriangles32(vertices []ebiten.Vertex, indices []uint32, img *ebiten.Image, options *ebiten.DrawTrianglesOptions)
}

// painter draws a ui.Canvas.
type painter struct {
	atlas    *ebiten.Image
	pictures map[*ui.Picture]*texture
	pixels   []byte
	vertices []ebiten.Vertex
	indices  []uint32
	options  ebiten.DrawTrianglesOptions
}

type texture struct {
	image   *ebiten.Image
	version int
	used    bool
}

// upload copies what has changed to the GPU. It comes before a frame's drawing,
// since OpenGL waits for whatever was drawn before each copy.
func (p *painter) upload(c *ui.Canvas) {
	if atlas := &c.Atlas; len(c.Batches) > 0 && !atlas.Dirty.Empty() {
		p.atlas = resized(p.atlas, atlas.Coverage.Rect.Size())
		p.pixels = p.pixels[:0]
		for y := atlas.Dirty.Min.Y; y < atlas.Dirty.Max.Y; y++ {
			for _, a := range atlas.Coverage.Pix[atlas.Coverage.PixOffset(atlas.Dirty.Min.X, y):][:atlas.Dirty.Dx()] {
				p.pixels = append(p.pixels, a, a, a, a)
			}
		}
		p.atlas.SubImage(atlas.Dirty).(*ebiten.Image).WritePixels(p.pixels)
		atlas.Dirty = image.Rectangle{}
	}
	for _, batch := range c.Batches {
		if batch.Picture != nil {
			p.uploadPicture(batch.Picture)
		}
	}
	for picture, t := range p.pictures {
		if !t.used {
			t.image.Deallocate()
			delete(p.pictures, picture)
		}
		t.used = false
	}
}

func (p *painter) uploadPicture(picture *ui.Picture) {
	t := p.pictures[picture]
	if t == nil {
		t = &texture{version: picture.Version - 1}
		p.pictures[picture] = t
	}
	t.used = true
	if t.version != picture.Version {
		t.image, t.version = resized(t.image, picture.Pixels.Rect.Size()), picture.Version
		t.image.WritePixels(picture.Pixels.Pix)
	}
}

func (p *painter) paint(to target, c *ui.Canvas) {
	start := 0
	for _, batch := range c.Batches {
		source := p.atlas
		p.options.Filter = ebiten.FilterNearest
		if batch.Picture != nil {
			source, p.options.Filter = p.pictures[batch.Picture].image, ebiten.FilterLinear
		}
		p.vertices = p.vertices[:0]
		for _, v := range c.Vertices[start:batch.End] {
			p.vertices = append(p.vertices, ebiten.Vertex{DstX: v.X, DstY: v.Y, SrcX: v.U, SrcY: v.V,
				ColorR: float32(v.Colour>>24) / 255, ColorG: float32(v.Colour>>16&0xff) / 255,
				ColorB: float32(v.Colour>>8&0xff) / 255, ColorA: float32(v.Colour&0xff) / 255})
		}
		to.DrawTriangles32(p.vertices, p.quadIndices(len(p.vertices)/4), source, &p.options)
		start = batch.End
	}
}

func (p *painter) quadIndices(quads int) []uint32 {
	p.indices = slices.Grow(p.indices, max(6*quads-len(p.indices), 0))
	for first := uint32(len(p.indices) / 6 * 4); len(p.indices) < 6*quads; first += 4 {
		p.indices = append(p.indices, first, first+1, first+2, first+1, first+3, first+2)
	}
	return p.indices[:6*quads]
}

// resized returns an image of some size: the old one if that is its size.
func resized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil {
		if old.Bounds().Size() == size {
			return old
		}
		old.Deallocate()
	}
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}
