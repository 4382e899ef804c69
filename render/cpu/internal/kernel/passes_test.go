package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"footfall/render/internal/frame"
)

func TestCombineBlendsAsOpenGLDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 2 * 8 * 8 {
		b, source, dest := NewBatch(i >= 64), frame.Factor(i&7), frame.Factor(i>>3&7)
		b.SetWidth(BlockWidth)
		b.count = 1
		k := &b.blocks[0]
		for lane := range lanes {
			k.layers[Colour][lane], b.colour[0][lane], k.mask[lane] = random.Uint32(), random.Uint32(), truth(lane > 0)
		}
		before := b.colour[0]
		b.Combine(source, dest)
		for n := range 3 * lanes {
			lane, shift := n/3, n%3*8
			level := func(c uint32) float64 { return float64(c>>shift&255) / 255 }
			s, d, a := level(k.layers[Colour][lane]), level(before[lane]), float64(k.layers[Colour][lane]>>24)/255
			factors, want := [...]float64{0, 1, s, 1 - s, a, 1 - a, d, 1 - d}, d
			if lane > 0 {
				want = min(s*factors[source]+d*factors[dest], 1)
			}
			if got := level(b.colour[0][lane]); math.Abs(got-want) > 2.0/255 {
				t.Fatalf("factors %d and %d give %.3f in lane %d, want %.3f", source, dest, got, lane, want)
			}
		}
	}
}
