package simplify

import (
	"math"
	"math/rand/v2"
	"testing"
)

// sheet returns a unit square of 2*n*n triangles, raised by height.
func sheet(n int32, height func(x, y float64) float64) *Surface {
	var points []Point
	var triangles []Triangle
	for i := range (n + 1) * (n + 1) {
		x, y := float64(i%(n+1))/float64(n), float64(i/(n+1))/float64(n)
		points = append(points, Point{Position: Vec{x, y, height(x, y)}})
		if a, b, c, d := (Corner{i, i}), (Corner{i + 1, i + 1}), (Corner{i + n + 2, i + n + 2}), (Corner{i + n + 1, i + n + 1}); x < 1 && y < 1 {
			triangles = append(triangles, Triangle{Corners: [3]Corner{a, b, c}}, Triangle{Corners: [3]Corner{a, c, d}})
		}
	}
	return New(points, triangles)
}

func TestAFlatSheetKeepsItsShape(t *testing.T) {
	s := sheet(30, func(float64, float64) float64 { return 0 })
	var area float64
	triangles := s.Reduce(40)
	for i := range triangles {
		p := s.positions(&triangles[i])
		area += normalOf(p[0], p[1], p[2]).len() / 2
		for _, c := range triangles[i].Corners {
			if c.Look != c.Point {
				t.Fatalf("point %d has the look of %d", c.Point, c.Look)
			}
		}
	}
	if len(triangles) > 44 || math.Abs(area-1) > 1e-9 || s.Error() > 1e-9 {
		t.Errorf("%d triangles cover %g, with an error of %g", len(triangles), area, s.Error())
	}
}

func TestErrorGrowsAsHillsAreLost(t *testing.T) {
	s := sheet(40, func(x, y float64) float64 { return 0.05 * math.Sin(20*x) * math.Sin(20*y) })
	s.Reduce(1600)
	fine := s.Error()
	s.Reduce(30)
	if coarse := s.Error(); fine > 0.005 || coarse < 0.03 || coarse > 0.1 {
		t.Errorf("errors of %g and %g for hills of 0.05", fine, coarse)
	}
}

func TestTheLargestSoundMeshIsWithinTheBudget(t *testing.T) {
	s := sheet(362, func(x, y float64) float64 { return 0.05 * math.Sin(20*x) * math.Sin(20*y) })
	for target := len(s.triangles) / 2; target > 100; target /= 2 {
		if left := len(s.Reduce(target)); left > target+target/16 {
			t.Fatalf("%d triangles are left, for a target of %d", left, target)
		}
	}
}

func TestScatteredTrianglesStopAtTheBudget(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	points, triangles := make([]Point, 2000), make([]Triangle, 8000)
	for i := range points {
		points[i].Position = Vec{random.Float64(), random.Float64(), random.Float64()}
	}
	for i := range triangles {
		for k := range triangles[i].Corners {
			triangles[i].Corners[k].Point = random.Int32N(int32(len(points)))
		}
	}
	s := New(points, triangles)
	s.budget = 50_000
	if left := len(s.Reduce(100)); left < 4000 || s.budget < -5000 || math.IsInf(s.Error(), 0) {
		t.Errorf("%d triangles are left, with a budget of %d and an error of %g", left, s.budget, s.Error())
	}
}
