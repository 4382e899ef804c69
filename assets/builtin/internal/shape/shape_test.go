package shape

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

// volume is positive for a closed part whose faces look outwards.
func volume(p Part) (sum float64) {
	for _, f := range p {
		sum += f.Corners[0].At.Dot(f.Corners[1].At.Cross(f.Corners[2].At)) / 6
	}
	return sum
}

func TestSlabFillsAnyStarShapedOutline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		radii := rapid.SliceOfN(rapid.IntRange(1, 9), 3, 12).Draw(t, "radii")
		turn, want := 2*math.Pi/float64(len(radii)), 0.0
		var outline Outline
		for i, r := range radii {
			sin, cos := math.Sincos(turn * float64(i))
			outline = append(outline, [2]float64{float64(r) * cos, float64(r) * sin})
			want += float64(r*radii[(i+1)%len(radii)]) * math.Sin(turn) / 2
		}
		if got := volume(outline.Slab(1, 0, 1).Move(3, 1, 2).Mirror()); math.Abs(got-want) > 1e-6 {
			t.Fatalf("the volume is %g, want %g", got, want)
		}
	})
}

func TestTubeIsClosedAndFacesOut(t *testing.T) {
	drum := Profile{{Paint: 1}, {Side: 1}, {Y: 2, Side: 1}, {Y: 2}}.Tube(4).Turn(10, 20, 30).Move(1, 2, 3)
	if got := volume(drum); math.Abs(got-4) > 1e-9 {
		t.Errorf("the volume is %g, want 4", got)
	}
}

func TestBakeDarkensOnlyWhatIsCovered(t *testing.T) {
	floor := Panel(0.1, 0.1, 0xffffff).Turn(-90, 0, 0)
	roof := Panel(2, 2, 0xffffff|Glow).Turn(90, 0, 0)
	for _, c := range []struct{ height, low, high float64 }{{0.02, 0.1, 0.3}, {0.3, 0.999, 1.001}} {
		meshes := Join(floor, roof.Move(0, c.height, 0)).Bake(0.2)
		if got := meshes[0].Vertices[0].Colour[0]; got < c.low || got > c.high {
			t.Errorf("under a roof %g m up, the floor gets %.3f of the light", c.height, got)
		}
		if got := meshes[1].Vertices[0].Colour[0]; got < 0.999 {
			t.Errorf("a glowing face was darkened to %.3f", got)
		}
	}
}
