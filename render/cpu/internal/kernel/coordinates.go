package kernel

import (
	"math"

	"footfall/render/internal/frame"
)

// Interpolate sets a slot to a plane's value divided by depth, which undoes
// perspective.
func (b *Batch) Interpolate(slot Slot, p frame.Plane) {
	if b.vector {
		interpolateVector(b, &b.blocks[0].slots[slot], &p)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		out := &k.slots[slot]
		for lane := range lanes {
			out[lane] = at(p, k.x[lane], k.y[lane]) * k.w[lane]
		}
	}
}

// levelJob is what the loop of ChooseLevels reads.
type levelJob struct {
	u, v, z       frame.Plane
	width, height float32
}

// ChooseLevels picks for each pixel the mip level whose texels are nearest to
// its own size. Slots U and V must hold the values of planes u and v.
func (b *Batch) ChooseLevels(t *frame.Texture, u, v, z frame.Plane) {
	job := levelJob{u, v, z, float32(t.Width[0]), float32(t.Height[0])}
	if b.vector {
		chooseLevelsVector(b, &job)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane := range lanes {
			k.level[lane] = levelOf(job.span(k.slots[U][lane], k.slots[V][lane], k.w[lane]))
		}
	}
}

// span returns the square of how many texels a pixel spans.
func (job *levelJob) span(s, t, w float32) float32 {
	u, v, z := &job.u, &job.v, &job.z
	across := square((u.PerX-float32(s*z.PerX))*job.width) + square((v.PerX-float32(t*z.PerX))*job.height)
	down := square((u.PerY-float32(s*z.PerY))*job.width) + square((v.PerY-float32(t*z.PerY))*job.height)
	return float32(larger(across, down) * square(w))
}

// levelOf takes a span, half of whose exponent is the logarithm of the size.
func levelOf(span float32) uint32 {
	exponent := int32(math.Float32bits(span)>>23) - 126
	return uint32(min(max(exponent>>1, 0), frame.Levels-1))
}

// SetLevel gives every pixel the same mip level.
func (b *Batch) SetLevel(level int32) {
	b.fill(&b.blocks[0].level, uint32(level), func(k *block) *words { return &k.level })
}

// Warp ripples slots U and V, each by a wave along the other.
func (b *Batch) Warp(phase float32) {
	if b.vector {
		warpVector(b, phase, 4*frame.WarpDepth)
		return
	}
	wave := func(x float32) float32 {
		x = fraction(x + phase)
		x = x + x - 1
		return float32(x * (1 - abs(x)) * (4 * frame.WarpDepth))
	}
	for i := range b.live() {
		u, v := &b.blocks[i].slots[U], &b.blocks[i].slots[V]
		for lane := range lanes {
			u[lane], v[lane] = u[lane]+wave(v[lane]), v[lane]+wave(u[lane])
		}
	}
}

// Fold brings slots U and V inside a texture, and half a texel from its edge, unless
// they simply repeat. The levels must be set.
func (b *Batch) Fold(t *frame.Texture, wrap [2]frame.Wrap) {
	if wrap[0] != frame.Repeat {
		b.fold(U, &t.Width, wrap[0] == frame.Mirror)
	}
	if wrap[1] != frame.Repeat {
		b.fold(V, &t.Height, wrap[1] == frame.Mirror)
	}
}

func (b *Batch) fold(slot Slot, sizes *[frame.Levels]int32, mirror bool) {
	if b.vector {
		foldVector(b, &b.blocks[0].slots[slot], sizes, mirror)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane, x := range k.slots[slot] {
			if mirror {
				x = fraction(float32(x * 0.5))
				x = 1 - abs(x+x-1)
			}
			margin := 0.5 / float32(sizes[k.level[lane]%frame.Levels])
			k.slots[slot][lane] = smaller(larger(x, margin), 1-margin)
		}
	}
}

// Dome turns the direction in the slots into a place among the clouds.
func (b *Batch) Dome() {
	if b.vector {
		domeVector(b, frame.DomeSquash, frame.DomeRepeats)
		return
	}
	for i := range b.live() {
		s := &b.blocks[i].slots
		for lane := range lanes {
			length := square(s[U][lane]) + square(s[V][lane]) + square(s[T][lane]*frame.DomeSquash)
			scale := frame.DomeRepeats / float32(math.Sqrt(float64(length)))
			s[U][lane] *= scale
			s[V][lane] *= scale
		}
	}
}

// Cube turns the direction in the slots into a place in a sky box whose squares
// are size texels across. It keeps half a texel from their edges.
func (b *Batch) Cube(size int32) {
	limit := 1 - 1/float32(size)
	if b.vector {
		cubeVector(b, limit)
		return
	}
	for i := range b.live() {
		s := &b.blocks[i].slots
		for lane := range lanes {
			s[U][lane], s[V][lane] = cube(s[U][lane], s[V][lane], s[T][lane], limit)
		}
	}
}

func cube(x, y, z, limit float32) (u, v float32) {
	// across and down are signed as they are on the positive side of the axis.
	axis, across, down, column := x, -y, -z, float32(1)
	if abs(y) > abs(axis) {
		axis, across, column = y, x, 3
	}
	acrossBy, downBy := axis, abs(axis)
	if abs(z) > abs(axis) {
		axis, across, down, column, acrossBy, downBy = z, -y, x, 5, abs(z), z
	}
	row := float32(1)
	if math.Signbit(float64(axis)) {
		row = 3
	}
	across, down = smaller(larger(across/acrossBy, -limit), limit), smaller(larger(down/downBy, -limit), limit)
	return (column + across) * (1.0 / 6), (row + down) * (1.0 / 4)
}

func square(x float32) float32   { return float32(x * x) }
func abs(x float32) float32      { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
func fraction(x float32) float32 { return x - float32(math.Floor(float64(x))) }
