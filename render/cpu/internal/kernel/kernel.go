// Package kernel holds the inner loops of the CPU rasteriser.
//
// Pixels travel in blocks of four by two, one to each lane of a vector. A Batch
// of blocks passes through a series of small stages (interpolate, sample, light,
// fog, store), so that a few loops make every kind of surface. Each stage is
// written twice, in Go and in AVX2 assembly, and the two give the same bits: the
// float32 conversions round products so that no compiler fuses them with a sum.
//
// Every address that comes from a float is clamped as an integer first, so no
// coordinate, NaN included, can reach outside a texture or a band.
package kernel

import "footfall/render/internal/frame"

// The sizes of blocks, bands and batches.
const (
	BlockWidth  = 4
	BlockHeight = 2
	lanes       = BlockWidth * BlockHeight
	// BandHeight is the number of rows that one worker draws at a time.
	BandHeight = 16
	// LoadSize is the most cells that a batch takes at once: few enough to stay
	// in the first-level cache.
	LoadSize = 48
	// batchSize leaves room for a whole tile on top of that.
	batchSize = LoadSize + tileColumns*blockRows
)

type (
	floats [lanes]float32
	words  [lanes]uint32
)

// Slot names one of a block's interpolated values.
type Slot int

// The slots.
const (
	U Slot = iota
	V
	T
)

// Layer names one of a block's two colours.
type Layer int

// The layers.
const (
	Colour Layer = iota
	Light
)

// block is eight pixels on their way through the stages.
type block struct {
	// mask is all ones in the lanes that are drawn.
	mask words
	// x and y count from the shape's origin, and w is 1/z.
	x, y, z, w floats
	slots      [3]floats
	level      words
	layers     [2]words
	// scratch is where the vector loops take addresses apart.
	scratch words //nolint:unused // Only assembly uses it.
	// index is the block's place in the band.
	index, triangle int32
	_               [6]int32
}

// Batch is one worker's band of the picture, and the blocks that it is shading.
type Batch struct {
	blocks [batchSize]block
	taps   [batchSize]taps //nolint:unused // Only assembly uses it.
	quads  quads
	count  int
	anchor anchor
	// depth, colour and taken hold the band's blocks, stride of them to a row. The
	// last has a bit for each lane that Claim is not to give out.
	depth  []floats
	colour []words
	taken  []uint8
	// clean says that Finish has left no depth in the band, and no colour but background.
	clean      bool
	background uint32
	// pixels is where Finish will put the band.
	pixels []byte
	// centresX holds the centre of each column, and centresY those of the lanes in
	// each row of blocks.
	centresX []float32
	centresY [blockRows]floats
	// far holds the survey: the furthest frame.Coarse depth in each block, by columns. It may be
	// out of date in the stale ones.
	far      [][blockRows]int16
	stale    []columns
	surveyed bool
	// patches is the queue of patches, of which the first selected are done.
	patches  []candidate
	selected int
	// tiles is the queue of triangles, of which the first drawn are done.
	tiles    []tile
	drawn    int
	small    smallTriangles
	stride   int
	width    int
	top      int32
	spans    [BandHeight]frame.Span
	outliner frame.Outliner
	vector   bool
}

// NewBatch returns a batch that uses vector instructions if the processor has
// them, unless it is asked to be portable.
func NewBatch(portable bool) *Batch {
	return &Batch{vector: !portable && hasVector(), outliner: frame.NewOutliner(portable)}
}

func (b *Batch) live() []block { return b.blocks[:b.count] }

// laneX and laneY return a lane's place in its block.
func laneX(lane int) int32 { return int32(lane % BlockWidth) }
func laneY(lane int) int32 { return int32(lane / BlockWidth) }

func at(p frame.Plane, x, y float32) float32 {
	return p.At + float32(p.PerY*y) + float32(p.PerX*x)
}

// larger and smaller return b if either is NaN, as the vector instructions do.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func smaller(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func truth(set bool) uint32 {
	if set {
		return ^uint32(0)
	}
	return 0
}
