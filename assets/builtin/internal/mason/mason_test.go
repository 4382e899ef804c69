package mason

import (
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"footfall/assets/mapc"
)

func sixtyFour(string) image.Point { return image.Pt(64, 64) }

func TestHullKeepsOnlyTheOutside(t *testing.T) {
	cube := Around(0, 0, 8, -8, 8)
	for sides, piece := range map[int]Solids{
		6:  Hull(Plain("a"), cube.Corners(-8), cube.Corners(0), cube.Corners(8), []Vec{{1, 2, 3}}),
		5:  Lathe(4, Plain("a"), Ring{-8, 8}, Ring{8, 0}),
		10: Lathe(8, Plain("a"), Ring{-8, 8}, Ring{8, 8}),
	} {
		if len(piece[0]) != sides {
			t.Errorf("got %d sides, want %d", len(piece[0]), sides)
		}
		for _, f := range piece[0] {
			if f.normal().Dot(f.points[0]) <= 0 {
				t.Errorf("%v faces inwards", f.points)
			}
		}
	}
}

func TestAPlaceCarriesAPieceWithItsPicture(t *testing.T) {
	panel := Block(Span(0, 32, 0, 4, 0, 16), Plain("edge").Faced(Fitted("picture")))
	var m Map
	m.Detail(At(100, 10, 8, East).Put(panel))
	// Seen from the east, the picture's top left is at Y 10 and Z 24, and it runs along +Y.
	if want := "picture [ 0 1 0 -20 ] [ 0 0 -1 32 ] 0 0.5 0.25\n"; !strings.Contains(string(m.Source(sixtyFour)), want) {
		t.Errorf("no face ends %q in\n%s", want, m.Source(sixtyFour))
	}
	if got, want := At(100, 10, 8, East).Box(Span(0, 32, 0, 4, 0, 16)), Span(96, 100, 10, 42, 8, 24); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRoomsNeverLeak(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var m Map
		for range rapid.IntRange(1, 4).Draw(r, "rooms") {
			var b Box
			for axis := range 3 {
				b.Min[axis] = skin * float64(rapid.IntRange(0, 8).Draw(r, "corner"))
				b.Max[axis] = b.Min[axis] + skin*float64(rapid.IntRange(1, 6).Draw(r, "size"))
			}
			m.Room(b, Lining{Floor: "floor", Walls: "wall", Ceiling: "ceiling"})
			middle := b.Centre()
			m.Point("info_notnull", middle[0]+1, middle[1]+1, middle[2]+1)
		}
		result, err := mapc.Compile(t.Context(), "rooms.map", m.Source(sixtyFour), mapc.Options{Fast: true})
		if err != nil || result.Leak != nil || result.Stats.Clusters == 0 {
			r.Fatalf("got %+v, %v", result, err)
		}
	})
}

func TestRestyleTouchesOnlyWhatItBuilds(t *testing.T) {
	var m Map
	cube := Block(Around(0, 0, 8, 0, 16), Plain("stone"))
	m.Detail(cube)
	m.Restyle(map[string]string{"stone": "brick"}, func() { m.Detail(cube) })
	if text := string(m.Source(sixtyFour)); strings.Count(text, "stone") != 6 || strings.Count(text, "brick") != 6 {
		t.Errorf("got\n%s", text)
	}
}
