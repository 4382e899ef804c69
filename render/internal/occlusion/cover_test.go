package occlusion

import (
	"math/rand/v2"
	"testing"

	"footfall/render/internal/frame"
)

func TestBothLoopsCoverTheSamePixels(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var portable, vector tile
		for !portable.full {
			var spans [tileHeight]frame.Span
			for i := range spans {
				spans[i] = frame.Span{Left: random.Int32N(130), Right: random.Int32N(170)}
			}
			if portable.cover(&spans, 64, false) != vector.cover(&spans, 64, hasVector()) || portable != vector {
				t.Fatalf("%v gave %v and %v", spans, portable, vector)
			}
		}
	}
}
