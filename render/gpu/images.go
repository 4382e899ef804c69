package gpu

import (
	"encoding/binary"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/render/internal/frame"
)

const (
	// pageSize is the side of an image that holds lightmaps, unless one is larger.
	pageSize = 1024
	// keepTextures is about how many frames a texture stays on the card unused.
	keepTextures = 8192
)

// images holds the textures and lightmaps that are on the card. Each is sent when
// it is first drawn.
type images struct {
	epoch, now uint64
	textures   map[*frame.Texture]*texture
	lightmaps  map[*frame.Lightmap]*lightmap
	pages      []*ebiten.Image
	// shelf is the row of the last page that is being filled. Its Min.X is the first
	// free column.
	shelf  image.Rectangle
	made   uint32
	pixels []byte
}

// texture is an image with all the levels of a frame.Texture, and then of its glow.
type texture struct {
	image   *ebiten.Image
	levels  [4 * frame.Levels]float32
	glowRow float32
	// number tells textures apart, for sorting.
	number, version uint32
	used            uint64
}

// lightmap is a place on a page. It has a rim, so that no filter reaches another.
type lightmap struct {
	page, area *ebiten.Image
	pageNumber uint32
	// x and y are the place of the first sample.
	x, y    float32
	version uint32
}

func newImages() images {
	return images{textures: map[*frame.Texture]*texture{}, lightmaps: map[*frame.Lightmap]*lightmap{}}
}

// begin starts a frame.
func (s *images) begin(epoch uint64) {
	if epoch != s.epoch {
		s.free()
	}
	s.epoch, s.now = epoch, s.now+1
	if s.now%keepTextures != 0 {
		return
	}
	for from, t := range s.textures {
		if s.now-t.used > keepTextures {
			t.image.Deallocate()
			delete(s.textures, from)
		}
	}
}

func (s *images) free() {
	for _, t := range s.textures {
		t.image.Deallocate()
	}
	for _, page := range s.pages {
		page.Deallocate()
	}
	clear(s.textures)
	clear(s.lightmaps)
	s.pages, s.shelf = nil, image.Rectangle{}
}

// texture returns the card's copy of a texture, or nil for none.
func (s *images) texture(from *frame.Texture) *texture {
	if from == nil {
		return nil
	}
	t := s.textures[from]
	if t == nil {
		s.made++
		t = newTexture(from, s.made)
		s.textures[from] = t
	}
	if t.version != from.Version {
		t.version = from.Version
		s.refresh(t, from)
	}
	t.used = s.now
	return t
}

// refresh sends the rows that have changed of a plain texture.
func (s *images) refresh(t *texture, from *frame.Texture) {
	s.pixels, _ = binary.Append(s.pixels[:0], binary.LittleEndian, from.Texels[:from.Width[0]*from.Rows]) // It takes any []uint32.
	t.image.SubImage(image.Rect(0, 0, int(from.Width[0]), int(from.Rows))).(*ebiten.Image).WritePixels(s.pixels)
}

func newTexture(from *frame.Texture, number uint32) *texture {
	areas := layOut(from)
	t, all := &texture{number: number, version: from.Version}, image.Rectangle{}
	for i, a := range areas {
		copy(t.levels[4*i:], []float32{float32(a.Min.X), float32(a.Min.Y), float32(a.Dx()), float32(a.Dy())})
		all = all.Union(a)
	}
	layers := []*frame.Texture{from}
	if from.Glow != nil {
		layers, t.glowRow = append(layers, from.Glow), float32(all.Dy())
	}
	sheet := image.NewRGBA(image.Rect(0, 0, all.Dx(), all.Dy()*len(layers)))
	for i, layer := range layers {
		for level, a := range areas {
			for j, c := range layer.Level(level).Texels {
				at := sheet.PixOffset(a.Min.X+j%a.Dx(), i*all.Dy()+a.Min.Y+j/a.Dx())
				binary.LittleEndian.PutUint32(sheet.Pix[at:], c)
			}
		}
	}
	t.image = ebiten.NewImage(sheet.Rect.Dx(), sheet.Rect.Dy())
	t.image.WritePixels(sheet.Pix)
	return t
}

// layOut places a texture's first level on the left, and the rest in a column by it.
func layOut(t *frame.Texture) (areas [frame.Levels]image.Rectangle) {
	var next image.Point
	for i := range areas {
		if i > 0 && t.Offset[i] == t.Offset[i-1] {
			areas[i] = areas[i-1]
			continue
		}
		areas[i] = image.Rect(0, 0, int(t.Width[i]), int(t.Height[i])).Add(next)
		next.Y = areas[i].Max.Y
		if i == 0 {
			next = image.Pt(areas[0].Max.X, 0)
		}
	}
	return areas
}

// lightmap returns the card's copy of a lightmap, brought up to date.
func (s *images) lightmap(from *frame.Lightmap) *lightmap {
	m := s.lightmaps[from]
	if m == nil {
		m = s.place(int(from.Width)+2, int(from.Height)+2)
		s.lightmaps[from] = m
	}
	if m.version == from.Version {
		return m
	}
	m.version, s.pixels = from.Version, s.pixels[:0]
	for y := int32(-1); y <= from.Height; y++ {
		row := from.Cells[min(max(y, 0), from.Height-1)*from.Width:]
		for x := int32(-1); x <= from.Width; x++ {
			s.pixels = binary.LittleEndian.AppendUint32(s.pixels, row[min(max(x, 0), from.Width-1)].Sample()|0xff000000)
		}
	}
	m.area.WritePixels(s.pixels)
	return m
}

// place finds room on a page.
func (s *images) place(width, height int) *lightmap {
	if s.shelf.Dx() < width {
		s.shelf.Min = image.Pt(0, s.shelf.Max.Y)
	}
	area := image.Rect(0, 0, width, height).Add(s.shelf.Min)
	if len(s.pages) == 0 || !area.In(s.pages[len(s.pages)-1].Bounds()) {
		bounds := image.Rect(0, 0, max(width, pageSize), max(height, pageSize))
		s.pages = append(s.pages, ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true}))
		s.shelf, area = image.Rect(0, 0, bounds.Dx(), 0), image.Rect(0, 0, width, height)
	}
	s.shelf.Min.X, s.shelf.Max.Y = area.Max.X, max(s.shelf.Max.Y, area.Max.Y)
	page := s.pages[len(s.pages)-1]
	return &lightmap{
		page: page, area: page.SubImage(area).(*ebiten.Image), pageNumber: uint32(len(s.pages)),
		x: float32(area.Min.X + 1), y: float32(area.Min.Y + 1),
	}
}
