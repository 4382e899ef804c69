package scene

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/assets/assettest"
)

type referencePose struct {
	Time   float64
	Joints map[int]mgl64.Vec3
	Probes []mgl64.Vec3
	All    struct {
		Count              int
		Min, Max, Centroid mgl64.Vec3
	}
}

type reference struct {
	File          string
	Tolerance     float64
	ProbeVertices [][3]int
	Rest          referencePose
	Clips         []struct {
		Index      int
		Start, End float64
		Samples    []referencePose
	}
	Blend *struct {
		referencePose
		Layers [2]struct {
			Clip         int
			Time, Weight float64
		}
	}
}

func TestEveryReferencePose(t *testing.T) {
	root := assettest.Corpus(t, "models")
	names, _ := filepath.Glob(filepath.Join(root, "expected", "*.json"))
	if len(names) == 0 {
		t.Fatal("no reference poses")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			var ref reference
			if err := json.Unmarshal(contents(t, name), &ref); err != nil {
				t.Fatal(err)
			}
			path := filepath.Join(root, ref.File)
			s, err := Read(contents(t, path), func(name string) ([]byte, error) {
				return os.ReadFile(filepath.Join(filepath.Dir(path), name))
			})
			if err != nil {
				t.Fatal(err)
			}
			ref.checkAll(t, s)
		})
	}
}

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (ref *reference) checkAll(t *testing.T, s *Scene) {
	worlds, points := s.Evaluate(-1, 0)
	ref.check(t, "rest", s, ref.Rest, worlds, points)
	f := &s.Figure
	for _, c := range ref.Clips {
		if got := f.Clips[c.Index]; math.Abs(got.Start-c.Start) > 1e-4 || math.Abs(got.End-c.End) > 1e-4 {
			t.Errorf("clip %d runs from %g to %g, want %g to %g", c.Index, got.Start, got.End, c.Start, c.End)
		}
		for _, want := range c.Samples {
			worlds, points = s.Evaluate(c.Index, want.Time)
			ref.check(t, fmt.Sprintf("clip %d at %g", c.Index, want.Time), s, want, worlds, points)
		}
	}
	if ref.Blend != nil {
		a, b := ref.Blend.Layers[0], ref.Blend.Layers[1]
		locals := f.Locals(&f.Clips[a.Clip], a.Time)
		for i, to := range f.Locals(&f.Clips[b.Clip], b.Time) {
			locals[i] = locals[i].Blend(to, b.Weight/(a.Weight+b.Weight))
		}
		worlds = f.Worlds(locals)
		ref.check(t, "blend", s, ref.Blend.referencePose, worlds, f.Skin(worlds, f.Points))
	}
}

func (ref *reference) check(t *testing.T, when string, s *Scene, want referencePose, worlds []mgl64.Mat4, points []mgl64.Vec3) {
	near := func(what string, got, want mgl64.Vec3) {
		if d := got.Sub(want); !(max(math.Abs(d[0]), math.Abs(d[1]), math.Abs(d[2])) <= ref.Tolerance) {
			t.Fatalf("%s: %s is at %v, want %v", when, what, got, want)
		}
	}
	if len(s.Joints) != len(want.Joints) || len(points) != want.All.Count {
		t.Fatalf("%d joints and %d points, want %d and %d", len(s.Joints), len(points), len(want.Joints), want.All.Count)
	}
	for _, node := range s.Joints {
		near(fmt.Sprint("node ", s.FileNodes[node]), worlds[node].Col(3).Vec3(), want.Joints[s.FileNodes[node]])
	}
	for i, probe := range ref.ProbeVertices {
		first := slices.IndexFunc(s.Primitives, func(p Primitive) bool { return s.FileNodes[p.Node] == probe[0] })
		near(fmt.Sprint("vertex ", probe), points[s.Primitives[first+probe[1]].First+probe[2]], want.Probes[i])
	}
	lo, hi, sum := points[0], points[0], mgl64.Vec3{}
	for _, p := range points {
		sum = sum.Add(p)
		for k := range p {
			lo[k], hi[k] = min(lo[k], p[k]), max(hi[k], p[k])
		}
	}
	near("the least corner", lo, want.All.Min)
	near("the greatest corner", hi, want.All.Max)
	near("the centroid", sum.Mul(1/float64(len(points))), want.All.Centroid)
}
