package kernel

import (
	"encoding/binary"
	"math/bits"

	"footfall/render/internal/frame"
)

// SetWidth makes the band as wide as a picture.
func (b *Batch) SetWidth(width int) {
	if width == b.width {
		return
	}
	// An even stride lets Finish take two blocks at a time. An odd number of those pairs keeps
	// the rows of a column from falling in the same sets of the cache.
	b.width, b.stride = width, ((width+2*BlockWidth-1)/(2*BlockWidth)|1)*2
	b.clean = false
	b.depth = make([]floats, b.stride*BandHeight/BlockHeight)
	b.colour = make([]words, len(b.depth))
	b.taken = make([]uint8, len(b.depth))
	// A tile may reach past the last column, and a triangle may fill the band's width.
	b.far = make([][blockRows]int16, b.stride+tileColumns)
	b.patches, b.stale = make([]candidate, 0, patchRoom), make([]columns, 0, b.stride)
	b.tiles = make([]tile, 0, tileRoom+frame.PatchSize*(b.stride/tileColumns+1)+lanes)
	b.small.resize(b.stride, cap(b.tiles))
	b.centresX = make([]float32, b.stride*BlockWidth)
	for x := range b.centresX {
		b.centresX[x] = float32(x) + 0.5
	}
}

// Begin clears the band, and places it at a row of the picture. The pixels are
// those of the band's rows, or as many as the picture has, at four bytes each.
func (b *Batch) Begin(top int32, background uint32, pixels []byte) {
	b.top, b.count, b.pixels = top, 0, pixels
	b.stale, b.surveyed = b.stale[:0], false
	for row := range b.centresY {
		for lane := range lanes {
			b.centresY[row][lane] = float32(top+int32(row*BlockHeight)+laneY(lane)) + 0.5
		}
	}
	b.Release()
	if b.clean && b.background == background {
		b.clean = false
		return
	}
	b.clean, b.background = false, background
	clear(b.depth)
	for i := range b.colour[0] {
		b.colour[0][i] = background
	}
	for filled := 1; filled < len(b.colour); filled *= 2 {
		copy(b.colour[filled:], b.colour[:filled])
	}
}

// Blocks returns the number of blocks in the band: the most that Cover appends.
func (b *Batch) Blocks() int { return len(b.depth) }

// Order says which channel of a colour goes to each byte of a pixel, from the lowest.
type Order uint32

// The orders.
const (
	RGBA Order = 0x03020100
	BGRA Order = 0x03000102
)

// Finish copies the band to its pixels. The vector loop mostly waits for those, and so clears the
// band meanwhile.
func (b *Batch) Finish(order Order) {
	pixels, pitch := b.pixels, 4*b.width
	rows := len(pixels) / pitch
	b.clean = b.vector && rows == BandHeight && b.width%(2*BlockWidth) == 0
	for y := 0; y < rows; y += BlockHeight {
		from, done := b.colour[y/BlockHeight*b.stride:][:b.stride], 0
		if pairs := b.width / (2 * BlockWidth); b.vector && pairs > 0 && y+1 < rows {
			finishVector(&pixels[y*pitch:][:2*pitch][0], pitch, &from[0], &b.depth[y/BlockHeight*b.stride], pairs, order, b.background)
			done = pairs * 2 * BlockWidth
		}
		for row := range min(BlockHeight, rows-y) {
			out := pixels[(y+row)*pitch:][:pitch]
			for x := done; x < b.width; x++ {
				c := from[x/BlockWidth][row*BlockWidth+x%BlockWidth]
				if order == BGRA {
					c = bits.ReverseBytes32(c) >> 8
				}
				binary.LittleEndian.PutUint32(out[4*x:], c|0xff000000)
			}
		}
	}
}

// Depths appends the depth of every pixel in the band, in no useful order.
func (b *Batch) Depths(depths []float32) []float32 {
	for i := range b.depth {
		depths = append(depths, b.depth[i][:]...)
	}
	return depths
}

// Store writes the batch's colours to the band.
func (b *Batch) Store() {
	if b.vector {
		storeVector(b)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		out := &b.colour[k.index]
		for lane, mask := range k.mask {
			out[lane] = out[lane]&^mask | k.layers[Colour][lane]&mask
		}
	}
}

// StoreMasked writes colour and depth where alpha is a half or more and nothing
// nearer has been drawn.
func (b *Batch) StoreMasked() {
	if b.vector {
		storeMaskedVector(b)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane, c := range k.layers[Colour] {
			if (k.mask[lane]&c)>>31 != 0 && k.z[lane] > b.depth[k.index][lane] {
				b.colour[k.index][lane], b.depth[k.index][lane] = c, k.z[lane]
				b.taken[k.index] |= 1 << lane
			}
		}
	}
}

// Blend lays the batch's colours over the band, each as strongly as its alpha.
func (b *Batch) Blend(how frame.Blend) {
	if b.vector {
		blendVector(b, how == frame.Add, how == frame.Multiply)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		out := &b.colour[k.index]
		for lane, c := range k.layers[Colour] {
			alpha := c & k.mask[lane] >> 24
			alpha += alpha >> 7
			switch how {
			case frame.Add:
				out[lane] = addColours(out[lane], frame.Mix(0, c, alpha))
			case frame.Multiply:
				out[lane] = frame.Mix(out[lane], scaleColours(c, out[lane], 255, 8), alpha)
			default:
				out[lane] = frame.Mix(out[lane], c, alpha)
			}
		}
	}
}
