package kernel

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// WindowWidth is the width of a window, on a multiple of which any triangle's
// part of the band fits in an empty batch.
const WindowWidth = batchSize / (BandHeight / BlockHeight) * BlockWidth

// triangleJob is what the loop of Triangles reads.
type triangleJob struct {
	points                   *frame.Point
	uvs                      *mgl32.Vec2 // nil without a texture
	left, top, right, bottom int32
	write                    uint32 // all ones to write depth
	layer                    Layer
}

// Triangles fills the batch with the pixels of a mesh's first triangles that are
// in the columns from left up to right and in front of what the band holds. It
// returns how many triangles it took, which is 0 if the first may not fit.
//
// It writes depth unless the mesh is masked. With a texture it sets the light
// and slots U and V; without one it sets the colour.
func (b *Batch) Triangles(m *frame.Mesh, triangles []frame.Triangle, left, right int32) int {
	b.count = 0
	job := triangleJob{
		points: &m.Points[0], write: truth(!m.Masked),
		left: max(left, 0), right: min(right, int32(b.width)), top: b.top, bottom: b.top + BandHeight,
	}
	if m.Texture != nil {
		job.uvs, job.layer = &m.UVs[:len(m.Points)][0], Light
	}
	if b.vector {
		return trianglesVector(b, &job, &triangles[0], len(triangles))
	}
	for i := range triangles {
		t := &triangles[i]
		left, right := max(int32(t.Bounds.Left), job.left)/BlockWidth, min(int32(t.Bounds.Right), job.right)
		top, bottom := max(int32(t.Bounds.Top), job.top)/BlockHeight, min(int32(t.Bounds.Bottom), job.bottom)
		columns, rows := (right+BlockWidth-1)/BlockWidth-left, (bottom+BlockHeight-1)/BlockHeight-top
		if columns <= 0 || rows <= 0 {
			continue
		}
		if b.count+int(columns*rows) > batchSize {
			return i
		}
		for row := top; row < top+rows; row++ {
			for column := left; column < left+columns; column++ {
				b.triangleBlock(m, t, &job, column, row)
			}
		}
	}
	return len(triangles)
}

// triangleBlock adds one block of a triangle to the batch, if any of it shows.
func (b *Batch) triangleBlock(m *frame.Mesh, t *frame.Triangle, job *triangleJob, column, row int32) {
	p, q, r := &m.Points[t.Corners[0]], &m.Points[t.Corners[1]], &m.Points[t.Corners[2]]
	k, shown := &b.blocks[b.count], uint32(0)
	k.index, k.mask = (row-b.top/BlockHeight)*int32(b.stride)+column, words{}
	depth := &b.depth[k.index]
	for lane := range lanes {
		x, y := float32(column*BlockWidth+laneX(lane))+0.5, float32(row*BlockHeight+laneY(lane))+0.5
		// Measured from the pixel, an edge gives exactly opposite areas for the two
		// triangles that share it, so nothing falls between them.
		px, py, qx, qy, rx, ry := p.X-x, p.Y-y, q.X-x, q.Y-y, r.X-x, r.Y-y
		atP, atQ, atR := float32(qx*ry)-float32(rx*qy), float32(rx*py)-float32(px*ry), float32(px*qy)-float32(qx*py)
		if !(smaller(smaller(atP, atQ), atR) >= 0) {
			continue
		}
		area := atP + atQ + atR
		atP, atQ, atR = float32(atP*p.Z), float32(atQ*q.Z), float32(atR*r.Z)
		sum := atP + atQ + atR
		if k.z[lane] = sum / area; !(k.z[lane] > depth[lane]) {
			continue
		}
		k.mask[lane], shown = ^uint32(0), 1
		if job.write != 0 {
			depth[lane] = k.z[lane]
		}
		scale := 256 / sum
		atQ, atR = atQ*scale, atR*scale
		k.layers[job.layer][lane] = mixThree(p.Colour, q.Colour, r.Colour, uint32(atQ), uint32(atR))
		if job.uvs != nil {
			a, b, c := m.UVs[t.Corners[0]], m.UVs[t.Corners[1]], m.UVs[t.Corners[2]]
			for axis := range a {
				offset := float32((b[axis]-a[axis])*atQ) + float32((c[axis]-a[axis])*atR)
				k.slots[axis][lane] = a[axis] + float32(offset*(1.0/256))
			}
		}
	}
	b.count += int(shown)
}

// mixThree mixes three colours, given the last two's shares in 256ths.
func mixThree(a, b, c, shareB, shareC uint32) uint32 {
	const even, half = 0x00ff00ff, 0x00800080
	shareA := 256 - shareB - shareC
	rb := (a&even*shareA + b&even*shareB + c&even*shareC + half) >> 8 & even
	ga := (a>>8&even*shareA + b>>8&even*shareB + c>>8&even*shareC + half) &^ even
	return rb | ga
}
