package collide

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// CheckShortcuts fails unless short sweeps near a map's corners get the very same
// answers from the whole trees.
func CheckShortcuts(t *testing.T, from *bsp.Map) {
	quick, plain := New(from), New(from)
	world := &plain.models[0]
	if world.short.roots == nil {
		t.Fatal("the map has no shortcuts")
	}
	world.short = shortcuts{whole: world.root}
	for i, h := range world.hulls {
		world.hulls[i].short = shortcuts{whole: h.short.whole}
	}
	random := rand.New(rand.NewPCG(1, 2))
	near := func(p mgl32.Vec3) mgl32.Vec3 {
		for i := range p {
			p[i] += float32(random.IntN(81)-40) * [...]float32{0, 1, 1, Skin, random.Float32()}[random.IntN(5)]
		}
		return p
	}
	half, height := from.Profile.HalfWidth, from.Profile.Height
	boxes := []bsp.Box{{}, {Min: mgl32.Vec3{-half, -half, 0}, Max: mgl32.Vec3{half, half, height}}}
	for i := range 100000 {
		s := Sweep{Box: boxes[i%2], Start: near(from.Vertices[random.IntN(len(from.Vertices))].Position), Mask: MaskPlayer}
		s.End = near(s.Start)
		if got, want := quick.Trace(0, Placement{}, s), plain.Trace(0, Placement{}, s); got != want {
			t.Fatalf("%+v gave %+v, want %+v", s, got, want)
		}
		if got, want := quick.Contents(0, Placement{}, s.End), plain.Contents(0, Placement{}, s.End); got != want {
			t.Fatalf("%v holds %v, want %v", s.End, got, want)
		}
	}
}
