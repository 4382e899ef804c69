package kernel

import (
	"math/bits"

	"footfall/render/internal/frame"
)

// Most of a picture is opaque surfaces, close enough that light and
// fog change slowly. These take a short cut: the stages work light out for quads of two
// by two pixels, a quad to a lane, and only the texel is found for each pixel.

const (
	// quadCells is the most cells that take the short cut at once.
	quadCells = 96
	// cellsPerBlock is how many cells have their quads in the lanes of one block.
	cellsPerBlock = lanes / 2
	// repeat is a texture's width or height in fixed point, so that a word wraps with it.
	repeat = 1 << 16
	// LargestSmooth is the most texels either way that leave that word bits enough to filter by.
	LargestSmooth = repeat >> fine
)

// quads is what the short cut knows of each cell, or of each of its two quads.
type quads struct {
	cells [quadCells]Cell
	// z, u and v are at the cell's centre. The last two are times z, in fixed point.
	z, u, v [quadCells]float32
	// size holds the words (width, height) of the cell's mip level, pitch holds
	// (1, width), and offset its first texel.
	size, pitch, offset [quadCells]uint32
	// unfit has a bit for each cell that must go the long way.
	unfit     [quadCells / lanes]uint8
	addresses [quadCells]words         //nolint:unused // Only assembly uses it.
	light     [2 * quadCells][4]uint16 //nolint:unused // Only assembly uses it.
	// seen is how much the fog leaves, out of 32767, in both words.
	seen  [2 * quadCells]uint32 //nolint:unused // Only assembly uses it.
	count int
}

// Surface is what the short cut knows of a polygon.
type Surface struct {
	// levels has its planes and size in fixed point.
	levels levelJob
	// coarsest is the square of the most texels that a pixel may span. That square
	// changes within a cell by no more than a share of spread over its depth.
	coarsest, spread float32
	texture          *frame.Texture
	texels, glow     *uint32
	// density is as frame.Unfogged takes it, and 0 for no fog.
	density float32
	fog     uint32
	far     float32
	smooth  bool
}

// Set describes a shape with a texture at planes u and v. Where a pixel spans more than
// coarsest of the finest texels, light changes too fast for the short cut.
func (s *Surface) Set(shape *frame.Shape, paint *frame.Paint, u, v frame.Plane, coarsest float32, fog *frame.Fog) {
	t := paint.Texture
	fixed := func(p frame.Plane) frame.Plane {
		return frame.Plane{At: p.At * repeat, PerX: p.PerX * repeat, PerY: p.PerY * repeat}
	}
	s.levels = levelJob{fixed(u), fixed(v), shape.Z, float32(t.Width[0]) / repeat, float32(t.Height[0]) / repeat}
	s.coarsest, s.spread = square(coarsest), float32(6*abs(shape.Z.PerX))+2*abs(shape.Z.PerY)
	s.texture, s.texels, s.glow, s.smooth = t, &t.Texels[0], nil, paint.Smooth
	if t.Glow != nil {
		s.glow = &t.Glow.Texels[:len(t.Texels)][0]
	}
	s.density, s.fog = fog.Density/frame.FogSteps, fog.Colour
	// A quad's centre may lie just off the polygon, and even past its horizon.
	s.far = shape.Basis[0].Z / 2
}

// Aim takes some of the cells that Cover found for a shape, and returns how many.
// If any suits the short cut, it fills the batch with their quads and reports true:
// then the stages that set the light should follow, and PaintQuads.
func (b *Batch) Aim(cells []Cell, shape *frame.Shape, s *Surface) (taken int, suits bool) {
	b.anchorOn(shape)
	q := &b.quads
	q.count = copy(q.cells[:], cells)
	if b.vector {
		aimVector(b, s)
	} else {
		q.unfit = [len(q.unfit)]uint8{}
		for i := range q.count {
			b.aim(i, s)
		}
	}
	if over := q.count % lanes; over != 0 {
		q.unfit[q.count/lanes] &= 1<<over - 1
	}
	unfit := 0
	for _, group := range q.unfit[:(q.count+lanes-1)/lanes] {
		unfit += bits.OnesCount8(group)
	}
	suits = unfit < q.count
	if suits {
		b.loadQuads(s)
	}
	return q.count, suits
}

// aim finds a cell's mip level, and whether all its pixels would choose that one.
func (b *Batch) aim(i int, s *Surface) {
	q, t := &b.quads, s.texture
	x, y := b.anchor.place(q.cells[i], 1.5, 0.5)
	q.z[i], q.u[i], q.v[i] = at(s.levels.z, x, y), at(s.levels.u, x, y), at(s.levels.v, x, y)
	w := 1 / q.z[i]
	span := s.levels.span(q.u[i]*w, q.v[i]*w, w)
	doubt := float32(s.spread * w * span)
	level := levelOf(span + doubt)
	if level != levelOf(larger(span-doubt, 0)) || !(s.coarsest > span+doubt) {
		q.unfit[i/lanes] |= 1 << (i % lanes)
	}
	width, height := uint32(t.Width[level]), uint32(t.Height[level])
	q.size[i], q.pitch[i], q.offset[i] = height<<16|width, width<<16|1, uint32(t.Offset[level])
}

// AppendUnfit appends the cells of the last Aim that do not suit the short cut.
func (b *Batch) AppendUnfit(cells []Cell) []Cell {
	q := &b.quads
	for i, group := range q.unfit[:(q.count+lanes-1)/lanes] {
		for ; group != 0; group &= group - 1 {
			cells = append(cells, q.cells[i*lanes+bits.TrailingZeros8(group)])
		}
	}
	return cells
}

func (b *Batch) loadQuads(s *Surface) {
	q := &b.quads
	b.count = (q.count + cellsPerBlock - 1) / cellsPerBlock
	if b.vector {
		loadQuadsVector(b, s.far)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane := range lanes {
			k.x[lane], k.y[lane] = b.anchor.place(q.cells[i*cellsPerBlock+lane/2], float32(lane%2*2)+0.5, 0.5)
			k.z[lane] = larger(at(s.levels.z, k.x[lane], k.y[lane]), s.far)
			k.w[lane] = 1 / k.z[lane]
		}
	}
}

// PaintQuads stores the texture times the batch's light, with its glow and behind the
// fog. It paints unfit cells too, roughly.
func (b *Batch) PaintQuads(s *Surface) {
	switch {
	case b.vector && s.smooth:
		spreadVector(b, s.density)
		tapsVector(b, s)
		paintSmoothQuadsVector(b, s)
	case b.vector:
		spreadVector(b, s.density)
		addressVector(b, s)
		paintQuadsVector(b, s)
	default:
		for i := range b.quads.count {
			b.paintCell(i, s)
		}
	}
}

// sample returns the colour at a place in a level, in fixed point.
func (s *Surface) sample(texels []uint32, width, height, x, y uint32) uint32 {
	if s.smooth {
		return filter(texels, width, height, x/LargestSmooth, y/LargestSmooth)
	}
	return texels[y/repeat*width+x/repeat]
}

func (b *Batch) paintCell(i int, s *Surface) {
	q, k, t, planes := &b.quads, &b.blocks[i/cellsPerBlock], s.texture, &s.levels
	cell, z, u, v, width, height := q.cells[i], q.z[i], q.u[i], q.v[i], q.size[i]%repeat, q.size[i]/repeat
	for lane := range lanes {
		if cell.mask>>lane&1 == 0 {
			continue
		}
		step := func(p frame.Plane) float32 {
			return float32(p.PerY*(float32(laneY(lane))-0.5)) + float32(p.PerX*(float32(laneX(lane))-1.5))
		}
		w := 1 / (z + step(planes.z))
		across, down := uint16(int32((u+step(planes.u))*w)), uint16(int32((v+step(planes.v))*w))
		x, y, quad := uint32(across)*width, uint32(down)*height, i%cellsPerBlock*2+int(laneX(lane))/2
		colour := scaleColours(s.sample(t.Texels[q.offset[i]:], width, height, x, y), k.layers[Light][quad], 64, 7)
		if t.Glow != nil {
			colour = addColours(colour, s.sample(t.Glow.Texels[q.offset[i]:], width, height, x, y))
		}
		if s.density != 0 {
			colour = veil(colour, s.fog, int32(frame.Unfogged(s.density*k.w[quad])*32767))
		}
		b.colour[cell.index][lane] = colour
	}
}

// veil returns the colour that is seen/32768 of the way from fog to c.
func veil(c, fog uint32, seen int32) (out uint32) {
	for shift := 0; shift < 32; shift += 8 {
		from, to := int32(fog>>shift&255), int32(c>>shift&255)
		out |= uint32(from+((to-from)*seen+1<<14)>>15) << shift
	}
	return out
}
