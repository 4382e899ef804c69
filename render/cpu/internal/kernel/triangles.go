package kernel

import (
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

func cornersOf(m *frame.Mesh, triangle int32) [3]frame.Point {
	t := &m.Triangles[triangle]
	return [3]frame.Point{m.Points[t[0]], m.Points[t[1]], m.Points[t[2]]}
}

// Triangles fills the batch with pixels of the triangles that Select has queued
// from a mesh, where they are in front of what the band holds. It writes their
// depth unless the mesh is masked. It reports false once the queue is empty.
func (b *Batch) Triangles(m *frame.Mesh) bool {
	tiles := b.tiles[b.drawn:]
	b.count = 0
	if len(tiles) == 0 {
		b.tiles, b.drawn = b.tiles[:0], 0
		return false
	}
	if b.vector {
		b.drawn += trianglesVector(b, &tiles[0], len(tiles), &m.Triangles[0], &m.Points[0], !m.Masked)
		return true
	}
	for i := 0; i < len(tiles) && b.count <= LoadSize; i, b.drawn = i+1, b.drawn+1 {
		corners := cornersOf(m, tiles[i].triangle)
		for blocks := tiles[i].blocks; blocks != 0; blocks &= blocks - 1 {
			bit := int32(bits.TrailingZeros64(blocks))
			b.blocks[b.count].triangle = tiles[i].triangle
			b.triangleBlock(&corners, int32(tiles[i].column)+bit/blockRows, bit%blockRows, !m.Masked)
		}
	}
	return true
}

// PaintTriangles draws all that Select has queued from meshes that have no texture.
func (b *Batch) PaintTriangles() {
	b.paintSmall()
	large := b.tiles
	for i, t := range large {
		m := b.patches[t.candidate].mesh
		if b.vector {
			paintTileVector(b, &t, &m.Triangles[0], &m.Points[0]) // It does the three stages in one.
			continue
		}
		b.tiles, b.drawn = large[:i+1], i
		for b.Triangles(m) {
			b.MixCorners(m)
			b.Store()
		}
	}
	b.tiles = large[:0]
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
		k.z[lane] = k.slots[T][lane] / area
		if k.z[lane] > depth[lane] {
			k.mask[lane], shown = ^uint32(0), 1
			if write {
				depth[lane] = k.z[lane]
				b.taken[k.index] |= 1 << lane
			}
		}
	}
	b.count += shown
}

// MixCorners follows Triangles, and takes the same mesh. With a texture it sets
// the light and slots U and V; without one it sets the colour.
func (b *Batch) MixCorners(m *frame.Mesh) {
	layer, uvs := Colour, (*mgl32.Vec2)(nil)
	if m.Texture != nil {
		layer, uvs = Light, &m.UVs[:len(m.Points)][0]
	}
	if b.vector {
		mixCornersVector(b, &b.blocks[0].layers[layer], &m.Triangles[0], &m.Points[0], uvs)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		corners := &m.Triangles[k.triangle]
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
