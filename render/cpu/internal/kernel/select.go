package kernel

import (
	"math/bits"

	"footfall/render/internal/frame"
)

// In a crowd most triangles are behind others. So the batch keeps the furthest depth in each
// block, and tests patches and then triangles against 64 blocks at a time before it looks at any pixel.
//
// A crowd's meshes do not fit the cache. So each step takes several, and asks for what the next will read.

const (
	blockRows = BandHeight / BlockHeight
	// tileColumns is the width of a tile, in blocks. Its height is the band's.
	tileColumns = 8
	// patchRoom and tileRoom are how many of each may wait before they have to be drawn.
	patchRoom, tileRoom = 16, 256
)

// candidate is a patch that may show in the band.
type candidate struct {
	mesh  *frame.Mesh
	patch int32
}

// tile is the part of a triangle that may show in some columns of the band.
type tile struct {
	// blocks has a bit for each, by columns.
	blocks   uint64
	triangle int32
	// candidate is its patch's place in the queue.
	column, candidate int16
}

// columns are those of blocks from first up to end.
type columns struct{ first, end int32 }

// survey notes the furthest depth in each block of the stale columns.
func (b *Batch) survey() {
	for _, c := range b.stale {
		if b.vector && c.first < c.end {
			surveyVector(&b.far[c.first], &b.depth[c.first], b.stride, int(c.end-c.first))
			continue
		}
		for column := int(c.first); column < int(c.end); column++ {
			for row := range blockRows {
				b.far[column][row] = frame.Coarse(furthest(&b.depth[row*b.stride+column]))
			}
		}
	}
	b.stale = b.stale[:0]
}

// spoil notes that depths may change in the columns of a rectangle.
func (b *Batch) spoil(r frame.Rect) {
	first, end := b.columns(r)
	for i := range b.stale {
		if c := &b.stale[i]; first <= c.end && c.first <= end {
			c.first, c.end = min(c.first, first), max(c.end, end)
			return
		}
	}
	b.stale = append(b.stale, columns{first, end})
}

func furthest(depth *floats) float32 {
	z := depth[0]
	for _, other := range depth[1:] {
		z = smaller(z, other)
	}
	return z
}

// columns returns the columns of blocks that a rectangle touches.
func (b *Batch) columns(r frame.Rect) (first, end int32) {
	left, right := min(max(int32(r.Left), 0), int32(b.width)), min(max(int32(r.Right), 0), int32(b.width))
	return left / BlockWidth, (right + BlockWidth - 1) / BlockWidth
}

// rows returns a bit for each of the band's rows of blocks that a rectangle touches.
func (b *Batch) rows(r frame.Rect) uint8 {
	top, bottom := min(max(int32(r.Top)-b.top, 0), BandHeight), min(max(int32(r.Bottom)-b.top, 0), BandHeight)
	return (1<<((bottom+1)/BlockHeight) - 1) &^ (1<<(top/BlockHeight) - 1)
}

// open returns a bit for each row of a column in which something is no nearer than z.
func (b *Batch) open(column int32, z int16) (rows uint8) {
	for row, far := range &b.far[column] {
		if far <= z {
			rows |= 1 << row
		}
	}
	return rows
}

// hides reports whether every block that a rectangle touches is wholly nearer than z.
func (b *Batch) hides(r frame.Rect, z int16) bool {
	rows := b.rows(r)
	for column, end := b.columns(r); column < end && rows != 0; column++ {
		if b.open(column, z)&rows != 0 {
			return false
		}
	}
	return true
}

// Sift queues the patches of a mesh that may show, from first on, and returns where it stopped.
// If the queue is full, Select must empty it before the next call.
func (b *Batch) Sift(m *frame.Mesh, first int) (next int, full bool) {
	b.survey()
	if !b.vector {
		for next = first; next < len(m.Patches) && len(b.patches) < patchRoom; next++ {
			if p := &m.Patches[next]; !b.hides(p.Bounds, p.Z) {
				b.patches = append(b.patches, candidate{m, int32(next)})
			}
		}
		return next, len(b.patches) == patchRoom
	}
	var found [patchRoom]int32
	done, count := siftVector(b, &found[0], patchRoom-len(b.patches), &m.Patches[first], &m.Boxes[:len(m.Patches)][first], len(m.Patches)-first)
	for _, patch := range found[:count] {
		b.patches = append(b.patches, candidate{m, int32(first) + patch})
	}
	return first + done, len(b.patches) == patchRoom
}

// Select queues what may show of the triangles of some queued patches, for Triangles or
// PaintTriangles to draw. It reports false once there are no patches left.
func (b *Batch) Select() bool {
	if b.selected == len(b.patches) {
		b.patches, b.selected = b.patches[:0], 0
		return false
	}
	for ; b.selected < len(b.patches) && len(b.tiles) < tileRoom; b.selected++ {
		c, queued := b.patches[b.selected], len(b.tiles)
		patch, boxes := &c.mesh.Patches[c.patch], &c.mesh.Boxes[c.patch]
		if b.vector {
			b.tiles = b.tiles[:queued+selectVector(b, &b.tiles[:tileRoom][queued], &b.small.corners[queued], patch, boxes, &c.mesh.Triangles[0], &c.mesh.Points[0])]
		} else {
			for kept := patch.Kept; kept != 0; kept &= kept - 1 {
				i := bits.TrailingZeros32(kept)
				b.selectTriangle(boxes.At(i), boxes.Z[i], patch.First+int32(i))
			}
		}
		if len(b.tiles) > queued {
			b.spoil(patch.Bounds)
		}
	}
	return true
}

func (b *Batch) selectTriangle(bounds frame.Rect, z int16, number int32) {
	rows := b.rows(bounds)
	for first, end := b.columns(bounds); first < end && rows != 0; first += tileColumns {
		out := tile{triangle: number, column: int16(first), candidate: int16(b.selected)}
		for i := range min(end-first, tileColumns) {
			out.blocks |= uint64(b.open(first+i, z)&rows) << (blockRows * i)
		}
		if out.blocks != 0 {
			b.tiles = append(b.tiles, out)
		}
	}
}
