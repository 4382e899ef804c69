package fit

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"footfall/anim/internal/geom"
)

func (c Capsule) clearance(p geom.Vec) float32 {
	axis := c.B.Sub(c.A)
	return p.Sub(c.A.Mix(c.B, geom.Clamp(p.Sub(c.A).Dot(axis)/axis.Dot(axis), 0, 1))).Len() - c.Radius
}

func TestRayStopsWhereMarchingDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		point := func() geom.Vec {
			n := rapid.SliceOfN(rapid.IntRange(-20, 20), 3, 3).Draw(t, "point")
			return geom.V(float32(n[0]), float32(n[1]), float32(n[2])).Mul(0.02)
		}
		c, direction := Capsule{point(), point(), 0.15}, point().Add(geom.V(0, 0, 0.01)).Unit()
		back := rapid.SampledFrom([]float32{0, 1, 300}).Draw(t, "back")
		from := point().Sub(direction.Mul(back))
		got := c.Ray(from, direction)
		if !math.IsInf(got, 1) && c.clearance(from.Add(direction.Mul(float32(got)))) > 1e-3 {
			t.Fatalf("a hit at %g is outside", got)
		}
		for d := max(0, back-2); d < back+2 && float64(d) < got; d += 0.01 {
			if c.clearance(from.Add(direction.Mul(d))) < -1e-3 {
				t.Fatalf("inside at %g, before the hit at %g", d, got)
			}
		}
	})
}

func TestATubeGetsOneCapsuleAndABentOneMore(t *testing.T) {
	var straight, bent []geom.Vec
	for i := range 600 {
		sin, cos := geom.Sincos(137.5 * float32(i))
		p := geom.V(0.05*cos, 0.05*sin, float32(i)/1200)
		straight, bent = append(straight, p), append(bent, p, geom.V(p.Z, p.Y, p.X))
	}
	if got := Capsules(straight, 4); len(got) != 1 || geom.Abs(got[0].Radius-0.05) > 0.002 {
		t.Errorf("a tube gets %+v", got)
	}
	if got := Capsules(bent, 4); len(got) < 2 {
		t.Errorf("a bent tube gets %+v", got)
	}
}
