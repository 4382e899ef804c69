package convex

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"
)

func point(t *rapid.T, reach int) (p mgl64.Vec3) {
	for i := range p {
		p[i] = float64(rapid.IntRange(-reach, reach).Draw(t, "coordinate"))
	}
	return p
}

func cube(centre mgl64.Vec3, half float64) (planes []Plane) {
	for _, n := range []mgl64.Vec3{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}} {
		planes = append(planes, Plane{n, n.Dot(centre) + half})
	}
	return planes
}

// checkSweep compares what a box sweep would decide, from the bevelled planes moved
// out, with whether the box and the bare solid really share any space.
func checkSweep(t *rapid.T, bare, bevelled []Plane) {
	const half, margin = 16, 0.1
	overlaps := func(centre mgl64.Vec3, half float64) bool {
		return len(slices.Concat(Faces(append(cube(centre, half), bare...), 1e4)...)) > 0
	}
	for range 20 {
		centre := point(t, 64)
		touches := !slices.ContainsFunc(bevelled, func(p Plane) bool {
			return p.height(centre) > half*(mgl64.Abs(p.Normal[0])+mgl64.Abs(p.Normal[1])+mgl64.Abs(p.Normal[2]))
		})
		if touches && !overlaps(centre, half+margin) || !touches && overlaps(centre, half-margin) {
			t.Fatalf("a box at %v: touches = %v", centre, touches)
		}
	}
}

func TestBevelsStopABoxOnlyWhereItTouches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bare := cube(mgl64.Vec3{}, 200)
		for range 6 {
			if n := point(t, 5); n.Len() > 0 {
				bare = append(bare, Plane{n.Normalize(), 8})
			}
		}
		checkSweep(t, bare, Bevel(slices.Clone(bare), Faces(bare, 1e4)))
	})
}

func TestASlabStopsABoxOnlyWhereItTouches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, c := point(t, 48), point(t, 48), point(t, 48)
		// Faces, which judges the overlap, loses the last of a needle's tip.
		needle := b.Sub(a).Cross(c.Sub(a)).Len() < max(b.Sub(a).LenSqr(), c.Sub(a).LenSqr(), c.Sub(b).LenSqr())/4
		if planes, ok := Slab(nil, Polygon{a, b, c}, 0.25); ok && !needle {
			checkSweep(t, planes[:5], planes)
		}
	})
}

func TestASlabLiesBehindAFlatConvexFront(t *testing.T) {
	planes, ok := Slab(nil, Polygon{{0, 0, 5}, {0, 8, 5}, {8, 8, 5}, {8, 0, 5}}, 1)
	if !ok || len(planes) != 6 || planes[0] != (Plane{mgl64.Vec3{0, 0, 1}, 5}) || planes[1].Dist != -4 {
		t.Errorf("got %v", planes)
	}
	for name, front := range map[string]Polygon{
		"bent":   {{0, 0, 0}, {0, 8, 0}, {8, 8, 1}, {8, 0, 0}},
		"dented": {{0, 0, 0}, {0, 8, 0}, {1, 1, 0}, {8, 0, 0}},
		"a line": {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}},
	} {
		if _, ok := Slab(nil, front, 1); ok {
			t.Errorf("%s made a slab", name)
		}
	}
}
