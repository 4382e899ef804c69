package bsp

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
)

func TestAPatchIsSolidWhereItIsDrawn(t *testing.T) {
	m := quake3Sample().load(t, nil)
	for corners := range m.triangles(&m.Faces[1]) {
		if n := (floor{corners: corners}).normal(m); n[2] <= 0 {
			t.Errorf("a triangle faces %v", n)
		}
	}
	want(t, "room on the ridge", m.hasRoom(mgl32.Vec3{160, 32, 16.1}), true)
	want(t, "room in the ridge", m.hasRoom(mgl32.Vec3{160, 32, 15.9}), false)
	want(t, "room beside it", m.hasRoom(mgl32.Vec3{160, 80.1, 1}), true)

	s := quake3Sample()
	edit[quake3Shader](s, quake3Shaders)[0].Flags = quake3NonSolid
	want(t, "room in a ridge that is not solid", s.load(t, nil).hasRoom(mgl32.Vec3{160, 32, 8}), true)
}

func TestABrushWithoutBevelsGetsThem(t *testing.T) {
	// A sharp wedge, with its edge along the top of the floor at x = 64.
	s, slope := quake2Sample(), mgl32.Vec3{1, 0, -4}.Normalize()
	edit[typedPlane](s, quake2Planes)[4].Plane = Plane{slope, slope.Dot(mgl32.Vec3{64, 0, 0})}
	m := s.load(t, nil)
	b := &m.Brushes[0]
	want(t, "its reach", math.Round(float64(b.Bounds.Max[0])), 64)
	want(t, "touching a box just past the edge", m.touches(b, &Box{mgl32.Vec3{65, 0, -8}, mgl32.Vec3{97, 32, 8}}), false)
}

func TestAMapWithNeitherHullsNorBrushesIsStillSolid(t *testing.T) {
	s := quakeSample()
	s.lumps[quakeClipNodes] = nil
	m := s.load(t, nil)
	want(t, "hulls", len(m.Models[0].Hulls), 0)
	want(t, "brushes in the open leaf", m.Leaves[1].Brushes.Count, 1)
	want(t, "the brush's top", m.Brushes[0].Bounds.Max[2], 0)
}

func TestAHullMayBeOnlyAContentsValue(t *testing.T) {
	s := goldSrcSample()
	edit[quakeModel](s, quakeModels)[0].HullRoots = [3]int32{-1, -2, 1}
	hulls := s.load(t, nil).Models[0].Hulls
	want(t, "roots", [3]int32{hulls[0].Root, hulls[1].Root, hulls[2].Root}, [3]int32{-1, -1 - int32(Solid), -1})
}

func TestBrushesFromATreeAgreeWithItsLeaves(t *testing.T) {
	data, err := os.ReadFile(assettest.Corpus(t, "quake/maps/lqdm3.bsp"))
	if err != nil {
		t.Fatal(err)
	}
	clear(data[4+8*quakeClipNodes:][:8])
	m, err := Decode("lqdm3", data, nil)
	if err != nil {
		t.Fatal(err)
	}
	random, world := rand.New(rand.NewPCG(1, 2)), m.Models[0].Bounds
	for range 2000 {
		var p mgl32.Vec3
		for axis := range p {
			p[axis] = world.Min[axis] + random.Float32()*(world.Max[axis]-world.Min[axis])
		}
		leaf := m.Leaves[m.LeafAt(p)]
		inBrush := slices.ContainsFunc(spanOf(m.LeafBrushes, leaf.Brushes), func(b int32) bool { return m.touches(&m.Brushes[b], &Box{p, p}) })
		want(t, fmt.Sprint("in a brush at ", p), inBrush, leaf.Contents&(Solid|Sky) != 0)
	}
}
