package frame

import "testing"

func TestHalvingGivesTheMean(t *testing.T) {
	for sum := range 4*255 + 1 {
		for _, alpha := range []uint8{255, 90} {
			p := Picture{2, 2, make([]uint32, 4)}
			for i := range p.Texels {
				level := uint8((sum + i) / 4)
				p.Texels[i] = Pack(level, 255-level, level/3, max(alpha, uint8(i/3*255)))
			}
			if got, want := p.Resize(1, 1).Texels[0], p.mean(0, 0, 2, 2); got != want {
				t.Fatalf("%08x gives %08x, and not %08x", p.Texels, got, want)
			}
		}
	}
}
