package kernel

import (
	"slices"

	"footfall/render/internal/frame"
)

// Cell is a block of the band in which a polygon passed the depth test.
type Cell struct {
	index uint16
	row   uint8
	mask  uint8 // a bit for each lane
}

// anchor turns a cell into a place on a shape.
type anchor struct {
	z frame.Plane
	// x and y are the band's corner, from the shape's origin.
	x, y float32
	// perIndex and perRow turn a cell into pixels from the band's left edge.
	perIndex, perRow int16
}

func (b *Batch) anchorOn(s *frame.Shape) {
	b.anchor = anchor{s.Z, float32(-s.OriginX), float32(b.top - s.OriginY), BlockWidth, int16(-BlockWidth * b.stride)}
}

// place returns where a point of a cell is on the shape.
func (a *anchor) place(c Cell, x, y float32) (float32, float32) {
	return float32(int32(c.index)*int32(a.perIndex)+int32(c.row)*int32(a.perRow)) + (a.x + x), float32(c.row*BlockHeight) + (a.y + y)
}

// coverJob is what the loop of Cover reads.
type coverJob struct {
	z                frame.Plane
	originX, originY int32
	// The rows of the band from first up to end are looked at. Both are even.
	first, end int32
	write      uint32 // all ones to write depth
}

// Cover appends the cells within some bounds in which a polygon is in front of what the band
// holds. If asked, it writes the polygon's depth there too.
func (b *Batch) Cover(cells []Cell, s *frame.Shape, edges []frame.Edge, bounds frame.Rect, write bool) []Cell {
	if b.surveyed {
		bounds = b.narrow(bounds, s)
	}
	job := coverJob{
		z: s.Z, originX: s.OriginX, originY: s.OriginY - b.top, write: truth(write),
		first: max(int32(bounds.Top)-b.top, 0) &^ 1,
		end:   (min(int32(bounds.Bottom)-b.top, BandHeight) + 1) &^ 1,
	}
	if job.first >= job.end || bounds.Left < 0 || bounds.Left >= bounds.Right || int(bounds.Right) > b.width {
		return cells
	}
	b.outliner.Outline(&b.spans, edges, b.top, int32(bounds.Left), int32(bounds.Right))
	if write {
		b.spoil(bounds)
	}
	cells = slices.Grow(cells, len(b.depth)+1)
	if b.vector {
		return cells[:len(cells)+coverVector(b, &job, &cells[:len(cells)+1][len(cells)])]
	}
	for y := job.first; y < job.end; y += BlockHeight {
		cells = b.coverRow(cells, &job, y)
	}
	return cells
}

func (b *Batch) coverRow(cells []Cell, job *coverJob, y int32) []Cell {
	spans := b.spans[y:][:BlockHeight]
	end := max(spans[0].Right, spans[1].Right)
	for x := min(spans[0].Left, spans[1].Left) &^ (BlockWidth - 1); x < end; x += BlockWidth {
		cell := Cell{index: uint16(y/BlockHeight*int32(b.stride) + x/BlockWidth), row: uint8(y / BlockHeight)}
		depth := &b.depth[cell.index]
		for lane := range lanes {
			span, column := spans[laneY(lane)], x+laneX(lane)
			z := at(job.z, float32(column-job.originX), float32(y+laneY(lane)-job.originY))
			if column >= span.Left && column < span.Right && z > depth[lane] {
				cell.mask |= 1 << lane
				if job.write != 0 {
					depth[lane] = z
				}
			}
		}
		if cell.mask != 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}

// Claim leaves in cells, and returns, the pixels that no triangle, masked store or
// earlier Claim has taken. Polygons that claim in the reverse of the order in which
// they covered are each left with the pixels in which they are nearest.
func (b *Batch) Claim(cells []Cell) []Cell {
	if b.vector && len(cells) > 0 {
		return cells[:claimVector(&b.taken[0], &cells[0], len(cells))]
	}
	kept := cells[:0]
	for _, c := range cells {
		taken := &b.taken[c.index]
		c.mask &^= *taken
		if c.mask != 0 {
			kept, *taken = append(kept, c), *taken|c.mask
		}
	}
	return kept
}

// Release forgets which pixels are taken.
func (b *Batch) Release() { clear(b.taken) }

// Load fills the batch from at most LoadSize cells that Cover found for a shape,
// and returns the rest.
func (b *Batch) Load(cells []Cell, s *frame.Shape) []Cell {
	b.anchorOn(s)
	b.count = min(len(cells), LoadSize)
	if b.vector && b.count > 0 {
		loadVector(b, &cells[0])
		return cells[b.count:]
	}
	for i, cell := range cells[:b.count] {
		k := &b.blocks[i]
		k.index = int32(cell.index)
		for lane := range lanes {
			k.x[lane], k.y[lane] = b.anchor.place(cell, float32(laneX(lane)), float32(laneY(lane)))
			k.z[lane] = at(s.Z, k.x[lane], k.y[lane])
			k.w[lane] = 1 / k.z[lane]
			k.mask[lane] = truth(cell.mask>>lane&1 != 0)
		}
	}
	return cells[b.count:]
}
