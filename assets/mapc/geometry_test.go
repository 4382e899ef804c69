package mapc_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"footfall/assets/bsp"
	"footfall/assets/mapc"
	"footfall/net/sim/collide"
)

// rock is a box with a corner sliced off.
type rock struct{ lo, hi, normal vec }

func drawRock(t *rapid.T) (r rock) {
	grid := rapid.SampledFrom([]float32{32, 8, 0.37}).Draw(t, "grid")
	steps := func(lo, hi float32) float32 {
		return grid * float32(rapid.IntRange(int(lo/grid), int(hi/grid)).Draw(t, "steps"))
	}
	for axis := range 3 {
		r.lo[axis] = steps(-160, 256)
		r.hi[axis] = r.lo[axis] + steps(32, 400)
		r.normal[axis] = float32(rapid.IntRange(-3, 3).Draw(t, "slope"))
	}
	return r
}

func (r rock) centre() vec { return r.lo.Add(r.hi).Mul(0.5) }

func (r rock) text() string {
	if r.normal == (vec{}) {
		return box(r.lo, r.hi, "wall")
	}
	return box(r.lo, r.hi, "wall", side(r.centre(), r.normal, "red"))
}

// height returns about how far p is outside the rock.
func (r rock) height(p vec) float32 {
	height := float32(-1e9)
	if r.normal != (vec{}) {
		height = r.normal.Normalize().Dot(p.Sub(r.centre()))
	}
	for axis := range 3 {
		height = max(height, r.lo[axis]-p[axis], p[axis]-r.hi[axis])
	}
	return height
}

func TestAnyHeapOfBrushesIsSolidClosedAndSeen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rocks := rapid.SliceOfN(rapid.Custom(drawRock), 1, 14).Draw(t, "rocks")
		var texts []string
		for _, r := range rocks {
			texts = append(texts, r.text())
		}
		structural := rapid.IntRange(0, len(rocks)).Draw(t, "structural")
		text := room("wall", texts[:structural]...) + entity("func_detail", texts[structural:]...)
		result, err := mapc.Compile(context.Background(), "heap.map", []byte(text), mapc.Options{})
		if err != nil || result.Leak != nil {
			t.Fatal(err, result)
		}
		l, random := load(t, result), rand.New(rand.NewPCG(1, 1))
		if s := l.survey(random, 400); s.escaped+s.bare+s.hidden > 0 {
			t.Fatalf("%+v", s)
		}
		for range 400 {
			p := vec{500*random.Float32() - 250, 500*random.Float32() - 250, 1 + 254*random.Float32()}
			inRock := slices.ContainsFunc(rocks, func(r rock) bool { return r.height(p) < -0.1 })
			nearRock := slices.ContainsFunc(rocks, func(r rock) bool { return r.height(p) < 0.1 })
			filled := l.Leaves[l.LeafAt(p)].Cluster < 0
			if inRock && (!filled || l.contents(p)&bsp.Solid == 0) || !nearRock && filled && !l.ray(vec{-224, -224, 24}, p).Hit() {
				t.Fatalf("%v: in a brush %v, but solid %v", p, inRock, filled)
			}
		}
		if open := l.openEdges(); len(open) > 0 {
			t.Fatalf("cracks along %v", open)
		}
	})
}

// openEdges returns the edges that no other face runs the other way: holes,
// doubled faces and T-junctions all leave some. Specks are let off.
func (l level) openEdges() (open [][2]vec) {
	count := map[[2]vec]int{}
	for i := range l.Faces {
		corners := l.corners(&l.Faces[i])
		for j, a := range corners {
			b := corners[(j+1)%len(corners)].Position
			count[[2]vec{a.Position, b}]++
			count[[2]vec{b, a.Position}]--
		}
	}
	for edge, n := range count {
		if n > 0 && edge[0].Sub(edge[1]).Len() > 0.25 {
			open = append(open, edge)
		}
	}
	return slices.DeleteFunc(slices.Clone(open), func(a [2]vec) bool {
		return slices.ContainsFunc(open, func(b [2]vec) bool { return a[0].Sub(b[1]).Len()+a[1].Sub(b[0]).Len() < 0.1 })
	})
}

func TestHiddenFacesAreRemoved(t *testing.T) {
	twice := box(vec{0, 0, 0}, vec{64, 64, 64}, "wall") + box(vec{0, 0, 0}, vec{64, 64, 64}, "red")
	l := compile(t, room("wall", twice, box(vec{900, 0, 0}, vec{964, 64, 64}, "wall")))
	if n := len(l.facesAt(vec{32, 32, 0}, vec{0, 0, 1})) + len(l.facesAt(vec{32, 32, 0}, vec{0, 0, -1})); n > 0 {
		t.Errorf("%d faces under the crate", n)
	}
	if n := len(l.facesAt(vec{-272, 5, 99}, vec{-1, 0, 0})) + len(l.facesAt(vec{900, 32, 32}, vec{-1, 0, 0})); n > 0 {
		t.Errorf("%d faces outside the room", n)
	}
	if top := l.facesAt(vec{20, 30, 64}, vec{0, 0, 1}); len(top) != 1 || l.Materials[top[0].Material].Name != "red" {
		t.Errorf("the crate has %d tops; want only the later brush's", len(top))
	}
}

func TestTexturesAndClassesGiveContents(t *testing.T) {
	for _, c := range []struct {
		class, texture string
		want           bsp.Contents
		drawn          bool
	}{
		{"func_group", "wall", bsp.Solid, true},
		{"func_detail", "WALL", bsp.Solid, true},
		{"func_detail_illusionary", "wall", 0, true},
		{"func_detail_fence", "wall", bsp.Window, true},
		{"func_group", "{fence", bsp.Window, true},
		{"func_group", "*water", bsp.Water, true},
		{"func_group", "*lava", bsp.Lava, true},
		{"func_group", "*slimeskip", bsp.Slime, false},
		{"func_group", "clip", bsp.PlayerClip | bsp.MonsterClip, false},
		{"func_group", "e1u1/clip", bsp.PlayerClip | bsp.MonsterClip, false},
		{"func_group", "ladder", bsp.PlayerClip | bsp.Ladder, false},
		{"func_group", "skip", bsp.Solid, false},
		{"func_group", "hint", 0, false},
		{"func_group", "origin", 0, false},
		{"func_group", "wall 0 0 0 1 1 32 8 0", bsp.Water, true},
		{"func_group", "wall 0 0 0 1 1 0 16 0", bsp.Window, true},
		{"func_group", "wall 0 0 0 1 1 65536 0 0", bsp.PlayerClip, false},
		{"func_group", "sky 0 0 0 1 1 0 517 0", 0, false},
	} {
		l := compile(t, room("wall")+entity(c.class, box(vec{0, 0, 0}, vec{64, 64, 64}, c.texture)))
		got, drawn := l.contents(vec{30, 30, 30})&^bsp.Trigger, len(l.facesAt(vec{20, 30, 64}, vec{0, 0, 1})) > 0
		if got != c.want || drawn != c.drawn || len(l.Entities) != 2 {
			t.Errorf("%s of %s: contents %b, drawn %v, %d entities", c.class, c.texture, got, drawn, len(l.Entities))
		}
		if below := len(l.facesAt(vec{20, 30, 64}, vec{0, 0, -1})) > 0; below != (c.drawn && c.want&bsp.Liquid != 0) {
			t.Errorf("%s of %s: drawn from within is %v", c.class, c.texture, below)
		}
	}
}

func TestHintsDivideClustersAndDetailDoesNot(t *testing.T) {
	crate := box(vec{0, 0, 0}, vec{64, 64, 64}, "wall")
	hint := box(vec{-16, -256, 0}, vec{8, 256, 256}, "hintskip", side(vec{}, vec{1, 0, 0}, "hint"))
	for text, want := range map[string]int{room("wall") + entity("func_detail", crate): 1, room("wall", hint): 2} {
		if got := compile(t, text).Stats.Clusters; got != want {
			t.Errorf("%d clusters, want %d", got, want)
		}
	}
}

func TestBrushEntities(t *testing.T) {
	l := compile(t, room("wall")+
		entity("func_rotating", box(vec{64, 0, 0}, vec{128, 16, 64}, "wall"), box(vec{56, -8, 24}, vec{72, 8, 40}, "origin"))+
		entity("trigger_once", box(vec{-64, -64, 0}, vec{0, 0, 64}, "trigger")))
	door, trigger := l.Entities[2], l.Models[2]
	if door.Get("origin") != "64 0 32" || door.Get("model") != "*1" {
		t.Errorf("entity %v", door)
	}
	hit := l.solid.Trace(1, collide.Placement{Origin: vec{64, 0, 32}}, collide.Sweep{Start: vec{200, 8, 32}, End: vec{0, 8, 32}, Mask: bsp.Solid})
	if math.Abs(float64(hit.End[0])-128) > 0.1 {
		t.Errorf("the turning brush was hit at %v", hit.End)
	}
	plain := compile(t, room("wall")+entity("func_wall", box(vec{64, 0, 0}, vec{128, 16, 64}, "wall")))
	if a, b := l.texel(1, vec{32, 0, 7}, vec{0, -1, 0}), plain.texel(1, vec{96, 0, 39}, vec{0, -1, 0}); a.Sub(b).Len() > 1e-3 {
		t.Errorf("the origin brush moved the texture from %v to %v", b, a)
	}
	if trigger.Faces.Count != 0 || !l.solid.Overlaps(2, collide.Placement{}, bsp.Box{Min: vec{-9, -9, 9}, Max: vec{-8, -8, 10}}) {
		t.Errorf("trigger %+v", trigger)
	}
}

func TestBoxesStopAtSharpEdges(t *testing.T) {
	// A spike whose point is at (64, 0, 128). Its sides alone would stop a box far away.
	var sides []string
	for _, normal := range []vec{{1, 8, 0}, {1, -8, 0}, {1, 0, 8}, {1, 0, -8}} {
		sides = append(sides, side(vec{64, 0, 128}, normal, "wall"))
	}
	l := compile(t, room("wall", box(vec{-64, -64, 64}, vec{128, 64, 192}, "wall", sides...)))
	sweep := collide.Sweep{Box: bsp.Box{Min: vec{-16, -16, -16}, Max: vec{16, 16, 16}}, Start: vec{230, 0, 128}, End: vec{0, 0, 128}, Mask: bsp.Solid}
	if end := l.solid.Trace(0, collide.Placement{}, sweep).End; math.Abs(float64(end[0])-80) > 0.1 {
		t.Errorf("stopped at %v", end)
	}
}

// partition returns a wall across the room at x = 0 to 8, with a doorway from y = -32 to 32.
func partition() string {
	return box(vec{0, -256, 0}, vec{8, -32, 256}, "wall") + box(vec{0, 32, 0}, vec{8, 256, 256}, "wall") + box(vec{0, -32, 96}, vec{8, 32, 256}, "wall")
}

func TestAreaPortals(t *testing.T) {
	l := compile(t, room("wall", partition())+entity("func_areaportal", box(vec{2, -32, 0}, vec{6, 32, 96}, "trigger")))
	west, east := l.Leaves[l.LeafAt(vec{-99, 0, 50})].Area, l.Leaves[l.LeafAt(vec{99, 0, 50})].Area
	for _, open := range []bool{false, true} {
		if l.ConnectedAreas(func(n int32) bool { return open && n == 1 }, nil).Joined(west, east) != open {
			t.Errorf("with the portal open %v, the areas are not joined likewise", open)
		}
	}
	if l.Entities[2].Get("style") != "1" || l.ray(vec{-99, 0, 50}, vec{99, 0, 50}).Hit() {
		t.Errorf("the portal %v is unnumbered or solid", l.Entities[2])
	}
	if l = compile(t, room("wall", partition())+entity("func_areaportal", box(vec{2, -32, 0}, vec{6, 32, 64}, "trigger"))); !l.warned("does not separate") {
		t.Errorf("a portal with a gap above it gave %q", l.Result.Warnings)
	}
}

func TestWallsHideWhatIsBehindThem(t *testing.T) {
	zigzag := box(vec{-128, -256, 0}, vec{-112, 192, 256}, "wall") + box(vec{0, -192, 0}, vec{16, 256, 256}, "wall") + box(vec{128, -256, 0}, vec{144, 192, 256}, "wall")
	l := compile(t, room("wall", zigzag))
	cluster := func(p vec) int32 { return l.Leaves[l.LeafAt(p)].Cluster }
	if seen := l.Visible(cluster(vec{-200, 0, 50})); seen.Has(cluster(vec{200, 0, 50})) || !seen.Has(cluster(vec{-60, 220, 50})) {
		t.Errorf("the first passage sees %08b", seen)
	}
}

func TestLeakIsReportedAndStillPlays(t *testing.T) {
	shell := walls(vec{-256, -256, 0}, vec{256, 256, 256}, "wall")
	shell[1] = box(vec{256, -272, 0}, vec{272, 100, 256}, "wall") + box(vec{256, 101, 0}, vec{272, 272, 256}, "wall")
	world := entity("worldspawn", shell...)
	l := compile(t, world+entity("info_player_start", "origin=0 0 24")+entity("light", "origin=0 0 128"))
	line := strings.Count(world, "\n") + 1
	if l.Leak == nil || l.Leak.Class != "info_player_start" || l.Leak.Line != line || !l.warned(fmt.Sprintf("test.map:%d: leak", line)) {
		t.Fatalf("leak %+v, warnings %q", l.Leak, l.Result.Warnings)
	}
	path := l.Leak.Path
	if path[0] != (vec{0, 0, 24}) || !slices.ContainsFunc(path, func(p vec) bool { return p[0] >= 256 && p[1] > 100 && p[1] < 101 }) {
		t.Errorf("the path %v does not lead from the entity through the gap", path)
	}
	if s := l.survey(rand.New(rand.NewPCG(1, 1)), 500); s.bare+s.hidden > 0 || l.floorLight(0, 0)[0] < 50 {
		t.Errorf("%+v, light %v", s, l.floorLight(0, 0))
	}
	wander(t, l)
	if l = compile(t, room("wall")+entity("item_health", "origin=5000 0 0")); l.Leak == nil || l.Leak.Class != "item_health" {
		t.Errorf("an entity in the void gave %+v", l.Leak)
	}
}

func TestDomeMakesAShallowTree(t *testing.T) {
	var facets []string
	for i := range 1100 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 1100)
		normal := vec{float32(cos), float32(sin), 0}
		at := normal.Mul(4000)
		facets = append(facets, box(at.Sub(vec{16, 16, -8}), at.Add(vec{16, 16, 56}), "wall", side(at, normal.Mul(-1), "wall")))
	}
	l := compile(t, entity("worldspawn")+entity("func_detail", facets...)+entity("info_player_start", "origin=0 0 24"))
	if hit := l.ray(vec{0, 0, 32}, vec{4500, 450, 32}); math.Abs(float64(hit.End.Len())-4000) > 1 {
		t.Errorf("the round wall was hit at %v", hit.End)
	}
}

func TestOverflowBecomesQBSP(t *testing.T) {
	far := vec{40000, -20000, 0}
	texture := "wall [ 1 0 0 9e8 ] [ 0 1 1 -9e8 ] 0 1 1"
	l := compile(t, entity("worldspawn", append(walls(far, far.Add(vec{512, 512, 256}), "wall"), box(far, far.Add(vec{512, 512, 8}), texture))...)+
		entity("light", "origin=40256 -19744 108"))
	if got := l.light(far.Add(vec{256, 256, 8}), vec{0, 0, 1}, 0); l.Stats.Format != "QBSP 38" || got[0] < 100 || got[0] > 125 {
		t.Errorf("format %s, light %v", l.Stats.Format, got)
	}
	if s := l.survey(rand.New(rand.NewPCG(1, 1)), 500); s.escaped+s.bare+s.hidden > 0 {
		t.Errorf("%+v", s)
	}
	if format := compile(t, room("wall")).Stats.Format; format != "IBSP 38" {
		t.Errorf("a small map is %s", format)
	}
}
