// Package occlusion finds what the world hides, so that it need not be posed.
//
// Coverage is exact, a bit to a pixel, so a figure seen through the thinnest gap
// is kept. Only depth is coarse: each tile holds that of its furthest polygon.
package occlusion

import (
	"math"

	"footfall/render/internal/frame"
	"footfall/render/internal/pool"
)

const tileWidth, tileHeight = 32, 16

// tile is what one layer covers in a part of the screen.
type tile struct {
	rows [tileHeight]uint32
	// far is no nearer than any covered pixel.
	far  float32
	full bool
}

// Buffer holds the world's cover, and that of its moving parts in a second layer:
// a closed door would hide nothing if it shared tiles with the room behind it.
type Buffer struct {
	layers  [2][]tile
	columns int
	// area is the part of the screen that the layers hold.
	area     frame.Rect
	list     *frame.List
	polygons [2][]frame.Polygon
	far      float32
	fillRow  func(worker, row int)
}

// New returns a buffer that hides nothing.
func New() *Buffer {
	b := &Buffer{}
	b.fillRow = b.fill
	return b
}

// Reset makes the buffer hide nothing.
func (b *Buffer) Reset() { b.area = frame.Rect{} }

// Build takes the cover of a list's solid polygons, of which the first fixed are
// the world's own. It looks only within an area, and in front of depth far.
func (b *Buffer) Build(l *frame.List, fixed int, area frame.Rect, far float32, workers *pool.Pool) {
	b.list, b.area, b.far = l, area, far
	b.polygons = [2][]frame.Polygon{l.Solid[:fixed], l.Solid[fixed:]}
	b.columns = (l.Width + tileWidth - 1) / tileWidth
	rows := (l.Height + tileHeight - 1) / tileHeight
	for i := range b.layers {
		if len(b.layers[i]) != rows*b.columns {
			b.layers[i] = make([]tile, rows*b.columns)
		}
	}
	workers.Run(rows, b.fillRow)
}

func (b *Buffer) fill(_, row int) {
	top := int16(row * tileHeight)
	strip := b.area.Intersect(frame.Rect{Top: top, Right: frame.MaxSize, Bottom: top + tileHeight})
	if strip.Empty() {
		return
	}
	for layer, polygons := range b.polygons {
		tiles := b.layers[layer][row*b.columns:][:b.columns]
		for i := range tiles {
			tiles[i] = tile{far: math.MaxFloat32}
		}
		for i := range polygons {
			if p := &polygons[i]; p.Bounds.Overlaps(strip) && p.Blend == frame.Opaque {
				b.add(tiles, p, int32(top), p.Bounds.Intersect(strip))
			}
		}
	}
}

// add puts a polygon in a row of tiles.
func (b *Buffer) add(tiles []tile, p *frame.Polygon, top int32, within frame.Rect) {
	first, last := int32(within.Left)/tileWidth, (int32(within.Right)-1)/tileWidth
	for first <= last && tiles[first].full {
		first++
	}
	var s frame.Shape
	if first > last || !b.inFront(p) || !s.Set(b.list, p) {
		return
	}
	var spans [tileHeight]frame.Span
	s.Outline(top, spans[:])
	rows := spans[max(int32(p.Bounds.Top)-top, 0):min(int32(p.Bounds.Bottom)-top, tileHeight)]
	for column := first; column <= last; column++ {
		t := &tiles[column]
		if t.full || !t.cover(rows, int(max(int32(p.Bounds.Top)-top, 0)), column*tileWidth) {
			continue
		}
		x, y := float32(column*tileWidth-s.OriginX), float32(top-s.OriginY)
		z := s.Z.At + min(s.Z.PerX*x, s.Z.PerX*(x+tileWidth)) + min(s.Z.PerY*y, s.Z.PerY*(y+tileHeight))
		t.far = min(t.far, max(z, s.Basis[0].Z))
	}
}

// inFront reports whether any of a polygon is near enough to hide something.
func (b *Buffer) inFront(p *frame.Polygon) bool {
	corners := b.list.Corners(p)
	for i := range corners {
		if corners[i].Z > b.far {
			return true
		}
	}
	return false
}

// cover adds spans from one of the tile's rows on, given the tile's first column
// on the screen. It reports whether they covered anything new.
func (t *tile) cover(spans []frame.Span, row int, left int32) bool {
	added := uint32(0)
	for i, span := range spans {
		covered := &t.rows[(row+i)%tileHeight]
		bits := columns(span.Left-left, span.Right-left)
		added |= bits &^ *covered
		*covered |= bits
	}
	all := ^uint32(0)
	for i := 0; i < tileHeight && all == ^uint32(0); i++ {
		all &= t.rows[i]
	}
	t.full = all == ^uint32(0)
	return added != 0
}

// columns returns the bits from left up to right.
func columns(left, right int32) uint32 {
	below := func(x int32) uint32 { return uint32(uint64(1)<<(uint(min(max(x, 0), tileWidth))&63) - 1) }
	return below(right) &^ below(left)
}

// Hides reports whether every pixel of a rectangle has something nearer than z.
// Goroutines may call it at once.
func (b *Buffer) Hides(r frame.Rect, z float32) bool {
	if r.Empty() || b.area.Intersect(r) != r {
		return r.Empty()
	}
	for y := int(r.Top) / tileHeight * tileHeight; y < int(r.Bottom); y += tileHeight {
		for x := int32(r.Left) / tileWidth * tileWidth; x < int32(r.Right); x += tileWidth {
			i := y/tileHeight*b.columns + int(x)/tileWidth
			fixed, moving := &b.layers[0][i], &b.layers[1][i]
			if fixed.full && fixed.far > z {
				continue
			}
			wanted := columns(int32(r.Left)-x, int32(r.Right)-x)
			for row := max(int(r.Top)-y, 0); row < min(int(r.Bottom)-y, tileHeight); row++ {
				if wanted&^(fixed.before(row, z)|moving.before(row, z)) != 0 {
					return false
				}
			}
		}
	}
	return true
}

// before returns the pixels of a row that are surely covered nearer than z.
func (t *tile) before(row int, z float32) uint32 {
	if t.far > z {
		return t.rows[row]
	}
	return 0
}
