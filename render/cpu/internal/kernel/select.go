package kernel

import "footfall/render/internal/frame"

// In a crowd most triangles are behind others. So the batch keeps the furthest
// depth in each block, and tests a triangle against 64 blocks at a time before it
// looks at any pixel.

const (
	blockRows = BandHeight / BlockHeight
	// tileColumns is the width of a tile, in blocks. Its height is the band's.
	tileColumns = 8
	// selectSize is the most triangles that are sorted into tiles at once.
	selectSize = 32
	// tileRoom is how many tiles may wait before they have to be drawn.
	tileRoom = 256
)

// tile is the part of a triangle that may show in some columns of the band.
type tile struct {
	// blocks has a bit for each, by columns.
	blocks           uint64
	triangle, column int32
}

// Survey notes the furthest depth in each block of the columns that a rectangle
// touches. The whole band must be surveyed after Begin, and before the first mesh.
func (b *Batch) Survey(r frame.Rect) {
	first, end, _ := b.window(r)
	if b.vector && first < end {
		surveyVector(&b.far[first], &b.depth[first], b.stride, int(end-first))
		return
	}
	for column := int(first); column < int(end); column++ {
		for row := range blockRows {
			b.far[column][row] = furthest(&b.depth[row*b.stride+column])
		}
	}
}

// Queued returns how many tiles Select has queued.
func (b *Batch) Queued() int { return len(b.tiles) }

func furthest(depth *floats) float32 {
	z := depth[0]
	for _, other := range depth[1:] {
		z = smaller(z, other)
	}
	return z
}

// window returns the columns of blocks that a rectangle touches in the band, and
// a bit for each of the rows.
func (b *Batch) window(r frame.Rect) (first, end int32, rows uint32) {
	top, bottom := min(max(int32(r.Top)-b.top, 0), BandHeight), min(max(int32(r.Bottom)-b.top, 0), BandHeight)
	left, right := min(max(int32(r.Left), 0), int32(b.width)), min(max(int32(r.Right), 0), int32(b.width))
	return left / BlockWidth, (right + BlockWidth - 1) / BlockWidth, (1<<((bottom+1)/BlockHeight) - 1) &^ (1<<(top/BlockHeight) - 1)
}

// open returns a bit for each row of a column in which something is further than z.
func (b *Batch) open(column int32, z float32) (rows uint32) {
	for row, far := range &b.far[column] {
		if far < z {
			rows |= 1 << row
		}
	}
	return rows
}

// Hides reports whether every block that a rectangle touches is wholly nearer than z.
func (b *Batch) Hides(r frame.Rect, z float32) bool {
	first, end, rows := b.window(r)
	if b.vector && first < end {
		return openVector(&b.far[first], int(end-first), z)&rows == 0
	}
	for column := first; column < end; column++ {
		if b.open(column, z)&rows != 0 {
			return false
		}
	}
	return true
}

// Select queues what may show of a mesh's triangles from first up to end, for
// Triangles to draw. It returns where it stopped, which is short of end if the
// queue is full.
func (b *Batch) Select(m *frame.Mesh, first, end int32) int32 {
	for ; first < end && len(b.tiles) < tileRoom; first = min(first+selectSize, end) {
		triangles := m.Triangles[first:min(first+selectSize, end)]
		if b.vector {
			b.tiles = b.tiles[:len(b.tiles)+selectVector(b, &b.tiles[:tileRoom][len(b.tiles)], &triangles[0], len(triangles), first, &m.Points[0])]
			continue
		}
		for i := range triangles {
			b.selectTriangle(&triangles[i], first+int32(i))
		}
	}
	return first
}

func (b *Batch) selectTriangle(t *frame.Triangle, number int32) {
	first, end, rows := b.window(t.Bounds)
	for ; first < end && rows != 0; first += tileColumns {
		out := tile{triangle: number, column: first}
		for i := range min(end-first, tileColumns) {
			out.blocks |= uint64(b.open(first+i, t.Z)&rows) << (blockRows * i)
		}
		if out.blocks != 0 {
			b.tiles = append(b.tiles, out)
		}
	}
}
