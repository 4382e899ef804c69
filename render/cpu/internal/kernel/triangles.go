package kernel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// WindowWidth is the width of a window, on a multiple of which any triangle's
// part of the band fits in an empty batch.
const WindowWidth = batchSize / (BandHeight / BlockHeight) * BlockWidth

// window is a rectangle of blocks in the band.
type window struct{ column, row, columns, rows int32 }

// window returns the blocks that hold a rectangle's pixels between two columns.
// It has no columns or no rows if there are none.
func (b *Batch) window(r frame.Rect, left, right int32) window {
	w := window{column: max(int32(r.Left), left) / BlockWidth, row: max(int32(r.Top)-b.top, 0) / BlockHeight}
	w.columns = max((min(int32(r.Right), right)+BlockWidth-1)/BlockWidth-w.column, 0)
	w.rows = max((min(int32(r.Bottom)-b.top, BandHeight)+BlockHeight-1)/BlockHeight-w.row, 0)
	return w
}

// Hides reports whether the band holds something at least as near as z in every
// block that a rectangle touches.
func (b *Batch) Hides(r frame.Rect, z float32) bool {
	w := b.window(r, 0, int32(b.width))
	if w.columns == 0 || w.rows == 0 {
		return true
	}
	first := int(w.row)*b.stride + int(w.column)
	if b.vector {
		return hidesVector(&b.depth[first], b.stride, int(w.columns), int(w.rows), z)
	}
	for row := range int(w.rows) {
		for _, depth := range b.depth[first+row*b.stride:][:w.columns] {
			for _, held := range depth {
				if z > held {
					return false
				}
			}
		}
	}
	return true
}

// Select appends the triangles that reach the band.
func (b *Batch) Select(kept, from []frame.Triangle) []frame.Triangle {
	if b.vector && len(from) > 0 {
		kept = slices.Grow(kept, len(from))
		return kept[:len(kept)+selectVector(&kept[:len(kept)+1][len(kept)], &from[0], len(from), b.top)]
	}
	for i := range from {
		if t := &from[i]; int32(t.Bounds.Top) < b.top+BandHeight && int32(t.Bounds.Bottom) > b.top {
			kept = append(kept, *t)
		}
	}
	return kept
}

// triangleJob is what the loop of Triangles reads.
type triangleJob struct {
	points      *frame.Point
	left, right int32
	write       uint32 // all ones to write depth
}

// Triangles fills the batch with the pixels of a mesh's first triangles that are
// in the columns from left up to right and in front of what the band holds, and
// writes their depth unless the mesh is masked. It returns how many triangles it
// took, which is 0 if the first may not fit.
func (b *Batch) Triangles(m *frame.Mesh, triangles []frame.Triangle, left, right int32) int {
	b.count = 0
	job := triangleJob{&m.Points[0], max(left, 0), min(right, int32(b.width)), truth(!m.Masked)}
	if b.vector {
		return trianglesVector(b, &job, &triangles[0], len(triangles))
	}
	for i := range triangles {
		t := &triangles[i]
		w := b.window(t.Bounds, job.left, job.right)
		if b.count+int(w.columns*w.rows) > batchSize {
			return i
		}
		corners := [3]frame.Point{m.Points[t.Corners[0]], m.Points[t.Corners[1]], m.Points[t.Corners[2]]}
		for row := w.row; row < w.row+w.rows; row++ {
			for column := w.column; column < w.column+w.columns; column++ {
				b.blocks[b.count].triangle = int32(i)
				b.triangleBlock(&corners, column, row, !m.Masked)
			}
		}
	}
	return len(triangles)
}

// triangleBlock adds one block of a triangle to the batch, if any of it shows.
// The slots get the weights of the last two corners, and the sum of all three.
func (b *Batch) triangleBlock(corners *[3]frame.Point, column, row int32, write bool) {
	p, q, r := &corners[0], &corners[1], &corners[2]
	k, shown := &b.blocks[b.count], 0
	k.index, k.mask = row*int32(b.stride)+column, words{}
	depth := &b.depth[k.index]
	for lane, y := range b.centresY[row] {
		x := b.centresX[column*BlockWidth+laneX(lane)]
		// Measured from the pixel, an edge gives exactly opposite areas for the two
		// triangles that share it, so nothing falls between them.
		px, py, qx, qy, rx, ry := p.X-x, p.Y-y, q.X-x, q.Y-y, r.X-x, r.Y-y
		atP, atQ, atR := float32(qx*ry)-float32(rx*qy), float32(rx*py)-float32(px*ry), float32(px*qy)-float32(qx*py)
		if !(atP >= 0 && atQ >= 0 && atR >= 0) {
			continue
		}
		area := atP + atQ + atR
		atP, atQ, atR = float32(atP*p.Z), float32(atQ*q.Z), float32(atR*r.Z)
		k.slots[U][lane], k.slots[V][lane], k.slots[T][lane] = atQ, atR, atP+atQ+atR
		if k.z[lane] = k.slots[T][lane] / area; k.z[lane] > depth[lane] {
			k.mask[lane], shown = ^uint32(0), 1
			if write {
				depth[lane] = k.z[lane]
			}
		}
	}
	b.count += shown
}

// MixCorners follows Triangles, and takes the same mesh and triangles. With a
// texture it sets the light and slots U and V; without one it sets the colour.
func (b *Batch) MixCorners(m *frame.Mesh, triangles []frame.Triangle) {
	layer, uvs := Colour, (*mgl32.Vec2)(nil)
	if m.Texture != nil {
		layer, uvs = Light, &m.UVs[:len(m.Points)][0]
	}
	if b.vector {
		mixCornersVector(b, &b.blocks[0].layers[layer], &triangles[0], &m.Points[0], uvs)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		corners := &triangles[k.triangle].Corners
		p, q, r := m.Points[corners[0]].Colour, m.Points[corners[1]].Colour, m.Points[corners[2]].Colour
		for lane := range lanes {
			scale := 256 / k.slots[T][lane]
			atQ, atR := k.slots[U][lane]*scale, k.slots[V][lane]*scale
			k.layers[layer][lane] = mixThree(p, q, r, uint32(atQ), uint32(atR))
			for axis := 0; uvs != nil && axis < 2; axis++ {
				p, q, r := m.UVs[corners[0]][axis], m.UVs[corners[1]][axis], m.UVs[corners[2]][axis]
				k.slots[axis][lane] = p + float32((float32((q-p)*atQ)+float32((r-p)*atR))*(1.0/256))
			}
		}
	}
}

// mixThree mixes three colours, given the last two's shares in 256ths.
func mixThree(a, b, c, shareB, shareC uint32) uint32 {
	const even, half = 0x00ff00ff, 0x00800080
	shareA := 256 - shareB - shareC
	rb := (a&even*shareA + b&even*shareB + c&even*shareC + half) >> 8 & even
	ga := (a>>8&even*shareA + b>>8&even*shareB + c>>8&even*shareC + half) &^ even
	return rb | ga
}
