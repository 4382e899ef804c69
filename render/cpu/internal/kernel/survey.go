package kernel

import (
	"math"

	"footfall/render/internal/frame"
)

// none is the coarse depth of a block that is not wholly covered.
const none = math.MinInt16

// columns are those of blocks from first up to end.
type columns struct{ first, end int32 }

// Survey notes the furthest depth in each block that may have changed, so that what is
// behind can be left out. Depths only come nearer, so an old survey hides nothing wrongly.
func (b *Batch) Survey() {
	if !b.surveyed {
		for i := range b.far {
			b.far[i] = [blockRows]int16{none, none, none, none, none, none, none, none}
		}
		b.surveyed = true
	}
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

// narrow leaves out of a shape's bounds the columns at either side in which it is hidden.
func (b *Batch) narrow(r frame.Rect, s *frame.Shape) frame.Rect {
	x, y := int32(r.Left), max(int32(r.Top), b.top)
	if s.Z.PerX > 0 {
		x = int32(r.Right) - 1
	}
	if s.Z.PerY > 0 {
		y = min(int32(r.Bottom), b.top+BandHeight) - 1
	}
	z, rows := frame.Coarse(at(s.Z, float32(x-s.OriginX), float32(y-s.OriginY))), b.rows(r)
	first, end := b.columns(r)
	if b.vector && first < end {
		from, to := narrowVector(&b.far[first], end-first, z, rows)
		first, end = first+from, first+to
	} else {
		for first < end && b.open(first, z)&rows == 0 {
			first++
		}
		for first < end && b.open(end-1, z)&rows == 0 {
			end--
		}
	}
	r.Left, r.Right = max(r.Left, int16(first*BlockWidth)), min(r.Right, int16(end*BlockWidth))
	return r
}
