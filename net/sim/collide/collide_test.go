package collide_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/sim/collide"
)

type vec = mgl32.Vec3

func body() bsp.Box { return bsp.Box{Min: vec{-16, -16, 0}, Max: vec{16, 16, 56}} }

func world(list ...blocks.Block) *collide.Map { return collide.New(blocks.Map(profile.Quake2, list)) }

func sweep(box bsp.Box, from, to vec) collide.Sweep {
	return collide.Sweep{Box: box, Start: from, End: to, Mask: collide.MaskPlayer}
}

func scatter(r *rand.Rand, size float32) vec {
	return vec{r.Float32()*2 - 1, r.Float32()*2 - 1, r.Float32()*2 - 1}.Mul(size)
}

func TestASweepStopsASkinShort(t *testing.T) {
	wall := blocks.Box(100, -64, -64, 132, 64, 64)
	wall.Surface = bsp.SurfaceSlick
	got := world(wall).Trace(0, collide.Placement{}, sweep(body(), vec{}, vec{200, 0, 0}))
	if got.End.Sub(vec{84 - collide.Skin, 0, 0}).Len() > 1e-4 || got.Normal != (vec{-1, 0, 0}) ||
		got.Contents != bsp.Solid || got.Surface != bsp.SurfaceSlick || got.StartSolid {
		t.Errorf("trace is %+v", got)
	}
}

func TestMasksChooseWhatBlocks(t *testing.T) {
	m := world(blocks.Box(100, -64, -64, 132, 64, 64).Of(bsp.PlayerClip))
	for mask, want := range map[bsp.Contents]bool{collide.MaskPlayer: true, collide.MaskMonster: false, collide.MaskShot: false} {
		if got := m.Trace(0, collide.Placement{}, collide.Sweep{End: vec{200, 0, 0}, Mask: mask}); got.Hit() != want {
			t.Errorf("mask %b: trace is %+v", mask, got)
		}
	}
}

func TestSeamsLetNothingThroughAndTripNobody(t *testing.T) {
	m := world(blocks.Box(-64, -64, -16, 0, 64, 0), blocks.Box(0, -64, -16, 64, 64, 0))
	if got := m.Trace(0, collide.Placement{}, sweep(bsp.Box{}, vec{0, 0, 9}, vec{0, 0, -99})); got.Normal != (vec{0, 0, 1}) {
		t.Errorf("down the seam: %+v", got)
	}
	if got := m.Trace(0, collide.Placement{}, sweep(body(), vec{-40, 0, 0}, vec{40, 0, 0})); got.Hit() || got.StartSolid {
		t.Errorf("across the seam: %+v", got)
	}
}

func TestStartingInside(t *testing.T) {
	m := world(blocks.Box(0, -64, -64, 64, 64, 64), blocks.Box(64, -64, -64, 128, 64, 64))
	for end, trapped := range map[float32]bool{-10: false, 20: true, 100: true} {
		got := m.Trace(0, collide.Placement{}, sweep(bsp.Box{}, vec{10, 0, 0}, vec{end, 0, 0}))
		if !got.StartSolid || got.AllSolid != trapped || got.Hit() != trapped {
			t.Errorf("to %v: %+v", end, got)
		}
	}
}

func TestManyBrushesAnswerAsEachInTurn(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var list []blocks.Block
	for range 300 {
		list = append(list, blocks.Box(0, 0, 0, 1+r.Float32()*200, 1+r.Float32()*200, 1+r.Float32()*50).Moved(scatter(r, 900)))
	}
	m := world(list...)
	for i := range 3000 {
		s := sweep([]bsp.Box{{}, body()}[i%2], scatter(r, 900), vec{})
		s.End = s.Start.Add(scatter(r, []float32{20, 200, 2000}[i%3]))
		want := s.Clear()
		for _, b := range list {
			want.Merge(collide.TraceBox(b.Box, s))
		}
		got := m.Trace(0, collide.Placement{}, s)
		if got.StartSolid != want.StartSolid || !got.StartSolid && (got.End.Sub(want.End).Len() > 1e-3 || got.Normal != want.Normal) {
			t.Fatalf("%+v\n gives %+v\n want %+v", s, got, want)
		}
	}
}

func drawPlacement(t *rapid.T) collide.Placement {
	angle, place := rapid.Float32Range(-360, 360), rapid.Float32Range(-20000, 20000)
	return collide.Placement{
		Origin: vec{place.Draw(t, "x"), place.Draw(t, "y"), place.Draw(t, "z")},
		Angles: vec{angle.Draw(t, "pitch"), angle.Draw(t, "yaw"), angle.Draw(t, "roll")},
	}
}

func TestPlacementsAgreeWithMatrices(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		at, local := drawPlacement(t), vec{30, -50, 70}
		a := at.Angles.Mul(math.Pi / 180)
		want := mgl32.Rotate3DZ(a[1]).Mul3(mgl32.Rotate3DY(a[0])).Mul3(mgl32.Rotate3DX(a[2])).Mul3x1(local).Add(at.Origin)
		got := at.ToWorld(local)
		if got.Sub(want).Len() > 0.01 || at.ToLocal(got).Sub(local).Len() > 0.01 {
			t.Fatalf("got %v, want %v", got, want)
		}
		if !collide.Touching(at.Bounds(bsp.Box{Min: vec{-1, -51, 0}, Max: vec{31, 0, 71}}), bsp.Box{Min: got, Max: got}) {
			t.Fatal("the bounds miss a point inside")
		}
	})
}

func TestAPlacedModelIsHitWhereItIs(t *testing.T) {
	m := world(blocks.Box(-400, -400, -8, 400, 400, 8))
	rapid.Check(t, func(t *rapid.T) {
		at := drawPlacement(t)
		from, up := at.ToWorld(vec{0, 0, 200}), at.ToWorld(vec{0, 0, 1000}).Sub(at.Origin).Normalize()
		if got := m.Trace(0, at, sweep(bsp.Box{}, from, at.Origin)); at.ToLocal(got.End).Sub(vec{0, 0, 8}).Len() > 0.05 || got.Normal.Dot(up) < 0.9999 {
			t.Fatalf("point: %+v", got)
		}
		got := m.Trace(0, at, sweep(body(), from, at.ToWorld(vec{0, 0, -200})))
		if !got.Hit() || m.Trace(0, at, sweep(body(), got.End, got.End)).StartSolid {
			t.Fatalf("box: %+v", got)
		}
	})
}

func TestContentsAndOverlap(t *testing.T) {
	m := collide.New(blocks.Map(profile.Quake2,
		[]blocks.Block{blocks.Box(0, 0, 0, 64, 64, 64).Of(bsp.Water), blocks.Box(64, 0, 0, 128, 64, 64).Of(bsp.Lava)},
		[]blocks.Block{blocks.Box(0, 0, 0, 200, 200, 200).Ramp(1).Of(0)}))
	if got := m.Contents(0, collide.Placement{}, vec{9, 9, 9}); got != bsp.Water {
		t.Errorf("point holds %b", got)
	}
	if got := m.BoxContents(0, collide.Placement{}, collide.Placement{Origin: vec{60, 9, 9}}.Bounds(body())); got != bsp.Water|bsp.Lava {
		t.Errorf("box holds %b", got)
	}
	at := collide.Placement{Origin: vec{1000, 0, 0}}
	for feet, want := range map[vec]bool{{1150, 99, 20}: true, {1020, 99, 100}: false, {150, 99, 20}: false} {
		if m.Overlaps(1, at, collide.Placement{Origin: feet}.Bounds(body())) != want {
			t.Errorf("overlap at %v is not %v", feet, want)
		}
	}
	if m.Trace(7, at, sweep(body(), vec{}, vec{1, 0, 0})).Hit() || m.Overlaps(-1, at, body()) || m.Contents(7, at, vec{}) != 0 {
		t.Error("a missing model is not empty")
	}
}

func TestTheNearestHullStandsSoleToSole(t *testing.T) {
	// A wall at x = 100 and a floor at z = 0, grown for each hull.
	m := &bsp.Map{Leaves: []bsp.Leaf{{}, {Contents: bsp.Solid}}, Models: make([]bsp.Model, 1)}
	grow := func(nodes *[]bsp.Node, box bsp.Box) int32 {
		root, plane := int32(len(*nodes)), int32(len(m.Planes))
		m.Planes = append(m.Planes, bsp.Plane{Normal: vec{1, 0, 0}, Dist: 100 - box.Max[0]}, bsp.Plane{Normal: vec{0, 0, 1}, Dist: -box.Min[2]})
		*nodes = append(*nodes, bsp.Node{Plane: plane, Children: [2]int32{-2, root + 1}}, bsp.Node{Plane: plane + 1, Children: [2]int32{-1, -2}})
		return root
	}
	grow(&m.Nodes, bsp.Box{})
	for _, box := range []bsp.Box{{Min: vec{-16, -16, -24}, Max: vec{16, 16, 32}}, {Min: vec{-32, -32, -24}, Max: vec{32, 32, 64}}} {
		m.Models[0].Hulls = append(m.Models[0].Hulls, bsp.Hull{Box: box, Root: grow(&m.ClipNodes, box)})
	}
	solid := collide.New(m)
	for half, stop := range map[float32]float32{0: 100, 3: 100, 15: 84, 30: 68} {
		box := bsp.Box{Min: vec{-half, -half, 0}, Max: vec{half, half, 3 * half}}
		across := solid.Trace(0, collide.Placement{}, sweep(box, vec{0, 0, 9}, vec{200, 0, 9}))
		down := solid.Trace(0, collide.Placement{}, sweep(box, vec{0, 0, 9}, vec{0, 0, -99}))
		if mgl32.Abs(across.End[0]-stop) > 0.1 || mgl32.Abs(down.End[2]) > 0.1 {
			t.Errorf("half width %v stops at %v and %v", half, across.End, down.End)
		}
	}
}
