package kernel

import (
	"encoding/binary"
	"slices"

	"footfall/render/internal/frame"
)

// SetWidth makes the band as wide as a picture.
func (b *Batch) SetWidth(width int) {
	if width == b.width {
		return
	}
	// An even stride lets Finish take two blocks at a time.
	b.width, b.stride = width, (width+2*BlockWidth-1)/(2*BlockWidth)*2
	b.depth = make([]floats, b.stride*BandHeight/BlockHeight)
	b.colour = make([]words, len(b.depth))
	// A tile may reach past the last column, and a triangle may fill the band's width.
	b.far = make([][blockRows]float32, b.stride+tileColumns)
	b.tiles = make([]tile, 0, tileRoom+selectSize*(b.stride/tileColumns+1))
	b.centresX = make([]float32, b.stride*BlockWidth)
	for x := range b.centresX {
		b.centresX[x] = float32(x) + 0.5
	}
}

// Begin clears the band, and places it at a row of the picture.
func (b *Batch) Begin(top int32, background uint32) {
	b.top, b.count = top, 0
	for row := range b.centresY {
		for lane := range lanes {
			b.centresY[row][lane] = float32(top+int32(row*BlockHeight)+laneY(lane)) + 0.5
		}
	}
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

// Finish copies the band's first rows to pixels, which starts at the band's own
// first row and has four bytes for each pixel of the picture's width.
func (b *Batch) Finish(pixels []byte, rows int) {
	pitch := 4 * b.width
	for y := range rows {
		out, from := pixels[y*pitch:][:pitch], b.colour[y/BlockHeight*b.stride:][:b.stride]
		lane, x := y%BlockHeight*BlockWidth, 0
		if pairs := b.width / (2 * BlockWidth); b.vector && pairs > 0 {
			finishVector(&out[0], &from[0][lane], pairs)
			x = pairs * 2 * BlockWidth
		}
		for ; x < b.width; x++ {
			binary.LittleEndian.PutUint32(out[4*x:], from[x/BlockWidth][lane+x%BlockWidth]|0xff000000)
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

// coverJob is what the loop of Cover reads.
type coverJob struct {
	z                frame.Plane
	originX, originY int32
	// The rows of the band from first up to end are looked at. Both are even.
	first, end int32
	write      uint32 // all ones to write depth
}

// Cover appends the cells in which a polygon is in front of what the band holds.
// If asked, it writes the polygon's depth there too.
func (b *Batch) Cover(cells []Cell, s *frame.Shape, bounds frame.Rect, write bool) []Cell {
	job := coverJob{
		z: s.Z, originX: s.OriginX, originY: s.OriginY - b.top, write: truth(write),
		first: max(int32(bounds.Top)-b.top, 0) &^ 1,
		end:   (min(int32(bounds.Bottom)-b.top, BandHeight) + 1) &^ 1,
	}
	if job.first >= job.end || bounds.Left < 0 || int(bounds.Right) > b.width {
		return cells
	}
	s.Outline(b.top+job.first, b.spans[job.first:job.end])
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
		cell := Cell{
			index: y/BlockHeight*int32(b.stride) + x/BlockWidth,
			x:     float32(x - job.originX), y: float32(y - job.originY),
		}
		depth := &b.depth[cell.index]
		for lane := range lanes {
			span, column := spans[laneY(lane)], x+laneX(lane)
			z := at(job.z, cell.x+float32(laneX(lane)), cell.y+float32(laneY(lane)))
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

// Load fills the batch from at most LoadSize cells that Cover found in this band
// for the same plane, leaving out pixels that something nearer has covered since.
func (b *Batch) Load(cells []Cell, z frame.Plane) {
	b.count = 0
	if cells = cells[:min(len(cells), LoadSize)]; b.vector && len(cells) > 0 {
		loadVector(b, &cells[0], len(cells), &z)
		return
	}
	for _, cell := range cells {
		k, depth, shown := &b.blocks[b.count], &b.depth[cell.index], uint32(0)
		k.index = cell.index
		for lane := range lanes {
			k.x[lane], k.y[lane] = cell.x+float32(laneX(lane)), cell.y+float32(laneY(lane))
			k.z[lane] = at(z, k.x[lane], k.y[lane])
			k.w[lane] = 1 / k.z[lane]
			k.mask[lane] = truth(cell.mask>>lane&1 != 0 && k.z[lane] >= depth[lane])
			shown |= k.mask[lane]
		}
		b.count += int(shown & 1)
	}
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
