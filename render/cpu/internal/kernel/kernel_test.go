package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"footfall/render/internal/frame"
)

// fenced returns texels of one colour, in the middle of an array of another.
func fenced(count int, colour uint32) []uint32 {
	const fence = 1 << 12
	all := make([]uint32, count+2*fence)
	for i := range all {
		all[i] = ^colour
	}
	texels := all[fence : fence+count : fence+count]
	for i := range texels {
		texels[i] = colour
	}
	return texels
}

// scramble fills a batch with any bits at all, and some floats that are hard to round.
func scramble(b *Batch, random *rand.Rand) {
	hard := []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), -1e-9, 0, 1, -1, 0.99999994, 1 << 23, -(1 << 31)}
	b.count = batchSize
	for i := range b.blocks {
		k := &b.blocks[i]
		for lane := range lanes {
			for _, out := range []*float32{&k.slots[U][lane], &k.slots[V][lane], &k.w[lane]} {
				if *out = math.Float32frombits(random.Uint32()); random.IntN(2) == 0 {
					*out = hard[random.IntN(len(hard))]
				}
			}
		}
	}
}

func TestNoCoordinateReadsOutsideATexture(t *testing.T) {
	const colour = 0x00336699
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 60 {
		b, width, height := NewBatch(i%2 == 0), 1+random.IntN(40), 1+random.IntN(40)
		texture := frame.NewTexture(frame.Picture{Width: width, Height: height, Texels: make([]uint32, width*height)})
		texture.Texels = fenced(len(texture.Texels), colour)
		lightmap := &frame.Lightmap{Width: int32(width), Height: int32(height), Cells: make([]frame.LightCell, 1<<13)[1<<12:][:width*height]}
		lightmap.Set(fenced(width*height, colour))
		scramble(b, random)
		slope := frame.Plane{PerX: random.Float32(), PerY: -random.Float32()}
		b.ChooseLevels(texture, slope, slope, slope)
		b.Sample(Colour, texture, 0, i%4 < 2)
		b.SampleLightmap(lightmap)
		for _, k := range b.live() {
			for lane := range lanes {
				if k.layers[Colour][lane] != colour || k.layers[Light][lane] != colour {
					t.Fatalf("case %d read %08x and %08x at %v, %v", i, k.layers[Colour][lane], k.layers[Light][lane], k.slots[U][lane], k.slots[V][lane])
				}
			}
		}
	}
}

func TestNoTriangleReachesOutsideTheBand(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 200 {
		edge := func() int16 { return []int16{math.MinInt16, -3, 0, 17, 30, 70, math.MaxInt16}[random.IntN(7)] }
		m := frame.Mesh{Points: []frame.Point{{X: -1e4, Y: -1e4, Z: 1}, {X: 1e4, Y: -1e4, Z: 1}, {Y: 1e4, Z: 1}}, Masked: true}
		m.Patches = []frame.Patch{{Bounds: frame.Rect{Left: math.MinInt16, Top: math.MinInt16, Right: math.MaxInt16, Bottom: math.MaxInt16}, Z: 1, Kept: math.MaxUint32}}
		m.Boxes = make([]frame.Boxes, 1)
		for j := range frame.PatchSize {
			m.Triangles = append(m.Triangles, [3]uint32{0, 1, 2})
			m.Boxes[0].Set(j, frame.Rect{Left: edge(), Top: edge(), Right: edge(), Bottom: edge()}, 1)
		}
		width := 1 + random.IntN(100)
		var reached [2][]int32
		for j := range reached {
			b := NewBatch(j == 0)
			b.SetWidth(width)
			b.Begin(BandHeight, 0, nil)
			b.Sift(&m, 0)
			b.Select()
			for b.Triangles(&m) {
				for _, k := range b.live() {
					if reached[j] = append(reached[j], k.index); k.index < 0 || int(k.index) >= b.Blocks() {
						t.Fatalf("case %d reached block %d of %d", i, k.index, b.Blocks())
					}
				}
			}
		}
		if !slices.Equal(reached[0], reached[1]) {
			t.Fatalf("in case %d the two loops reached different blocks", i)
		}
	}
}
