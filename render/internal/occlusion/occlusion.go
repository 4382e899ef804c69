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

const (
	tileWidth, tileHeight = 32, 16
	// stripHeight is how many pixels a core takes at a time.
	stripHeight = 6 * tileHeight
)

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
	// extending keeps what the tiles hold.
	extending bool
	outliner  frame.Outliner
	vector    bool
	fillStrip func(worker, strip int)
}

// New returns a buffer that hides nothing.
func New() *Buffer {
	b := &Buffer{outliner: frame.NewOutliner(false), vector: hasVector()}
	b.fillStrip = b.fill
	return b
}

// Reset makes the buffer hide nothing.
func (b *Buffer) Reset() { b.area = frame.Rect{} }

// Build takes the cover of a list's solid polygons, of which the first fixed are
// the world's own. It looks only within an area, and in front of depth far.
func (b *Buffer) Build(l *frame.List, fixed int, area frame.Rect, far float32, workers *pool.Pool) {
	b.list, b.area, b.far, b.extending = l, area, far, false
	b.polygons = [2][]frame.Polygon{l.Solid[:fixed], l.Solid[fixed:]}
	b.columns = (l.Width + tileWidth - 1) / tileWidth
	rows := (l.Height + tileHeight - 1) / tileHeight
	for i := range b.layers {
		if len(b.layers[i]) != rows*b.columns {
			b.layers[i] = make([]tile, rows*b.columns)
		}
	}
	workers.Run((l.Height+stripHeight-1)/stripHeight, b.fillStrip)
}

// Extend adds more of the world's polygons to what Build took from the same list.
func (b *Buffer) Extend(polygons []frame.Polygon, workers *pool.Pool) {
	b.polygons, b.extending = [2][]frame.Polygon{polygons}, true
	workers.Run((b.list.Height+stripHeight-1)/stripHeight, b.fillStrip)
}

func (b *Buffer) fill(_, number int) {
	top := int16(number * stripHeight)
	strip := b.area.Intersect(frame.Rect{Top: top, Right: frame.MaxSize, Bottom: top + stripHeight})
	if strip.Empty() {
		return
	}
	var room [96]frame.Edge // more than the corners of any usual face
	for layer, polygons := range b.polygons {
		tiles := b.layers[layer]
		for i := int(strip.Top) / tileHeight * b.columns; i < (int(strip.Bottom)+tileHeight-1)/tileHeight*b.columns && !b.extending; i++ {
			tiles[i] = tile{far: math.MaxFloat32}
		}
		for i := range polygons {
			if p := &polygons[i]; p.Bounds.Overlaps(strip) && p.Blend == frame.Opaque {
				b.add(tiles, p, p.Bounds.Intersect(strip), room[:0])
			}
		}
	}
}

// add puts some of a polygon in a layer. It is given room for its edges.
func (b *Buffer) add(layer []tile, p *frame.Polygon, within frame.Rect, edges []frame.Edge) {
	var s frame.Shape
	for row := int(within.Top) / tileHeight; row*tileHeight < int(within.Bottom); row++ {
		tiles, first, end := layer[row*b.columns:], int32(within.Left)/tileWidth, (int32(within.Right)-1)/tileWidth+1
		for first < end && tiles[first].full {
			first++
		}
		if first == end {
			continue
		}
		if len(edges) == 0 {
			if !b.inFront(p) || !s.Set(b.list, p) {
				return
			}
			edges = s.AppendEdges(edges)
		}
		top := int32(row * tileHeight)
		var spans [tileHeight]frame.Span
		b.outliner.Outline(&spans, edges, top, 0, frame.MaxSize)
		y := float32(top - s.OriginY)
		least := s.Z.At + min(s.Z.PerY*y, s.Z.PerY*(y+tileHeight)) + min(s.Z.PerX*tileWidth, 0)
		for column := first; column < end; column++ {
			if t := &tiles[column]; !t.full && t.cover(&spans, column*tileWidth, b.vector) {
				t.far = min(t.far, max(least+s.Z.PerX*float32(column*tileWidth-s.OriginX), s.Basis[0].Z))
			}
		}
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

// cover adds the spans of the tile's rows, given its first column on the screen. It
// reports whether they covered anything new.
func (t *tile) cover(spans *[tileHeight]frame.Span, left int32, vector bool) (added bool) {
	if vector {
		added, t.full = coverVector(&t.rows, spans, left)
		return added
	}
	fresh, all := uint32(0), ^uint32(0)
	for i, span := range spans {
		bits := columns(span.Left-left, span.Right-left)
		fresh |= bits &^ t.rows[i]
		t.rows[i] |= bits
		all &= t.rows[i]
	}
	t.full = all == ^uint32(0)
	return fresh != 0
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
