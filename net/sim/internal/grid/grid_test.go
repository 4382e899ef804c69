package grid_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/grid"
)

func TestAgreesWithTestingEveryBox(t *testing.T) {
	// Most floats are tiny, so whole sizes are drawn too, for boxes that share several cells.
	sizes := rapid.OneOf(rapid.Float32Range(0, 4000), rapid.SampledFrom([]float32{130, 300, 700, 1500}))
	boxes := rapid.Custom(func(t *rapid.T) (b bsp.Box) {
		for i := range 3 {
			b.Min[i] = float32(rapid.IntRange(-40, 40).Draw(t, "corner") * 64)
			b.Max[i] = b.Min[i] + sizes.Draw(t, "size")
		}
		return b
	})
	rapid.Check(t, func(t *rapid.T) {
		var items [12]bsp.Box
		var layers [len(items)]grid.Layers
		// A grid that has had few items goes through them all, and one that has had many through its cells.
		capacity := rapid.SampledFrom([]int{len(items) + 1, 8192}).Draw(t, "capacity")
		g := grid.New(bsp.Box{Min: mgl32.Vec3{-2048, -2048, 0}, Max: mgl32.Vec3{2048, 1500, 0}}, capacity)
		g.Set(uint16(capacity-1), bsp.Box{}, 0)
		for range 40 {
			id := rapid.IntRange(0, len(items)-1).Draw(t, "id")
			items[id], layers[id] = boxes.Draw(t, "item"), grid.Layers(rapid.IntRange(0, 3).Draw(t, "layers"))
			g.Set(uint16(id), items[id], layers[id])

			query := boxes.Draw(t, "query")
			var want []uint16
			for i, box := range items {
				if layers[i]&1 != 0 && collide.Touching(box, query) {
					want = append(want, uint16(i))
				}
			}
			if got := g.Append(nil, query, 1); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}
