package kernel

import (
	"math/bits"

	"footfall/render/internal/frame"
)

// In a crowd most triangles are behind others. So patches and then triangles are tested against
// the survey, 64 blocks at a time, before any pixel is looked at.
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

// Sift queues the patches of a mesh that may show, from first on, and returns where it stopped.
// If the queue is full, Select must empty it before the next call.
func (b *Batch) Sift(m *frame.Mesh, first int) (next int, full bool) {
	b.Survey()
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
