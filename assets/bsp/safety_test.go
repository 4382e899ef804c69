package bsp

import (
	"bytes"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/assets"
)

// failer is what testing and rapid have in common.
type failer interface{ Fatalf(string, ...any) }

func spanOf[T any](list []T, s Span) []T { return list[s.First:s.End()] }

func finite(t failer, what string, values ...float32) {
	for _, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			t.Fatalf("%s holds %v", what, v)
		}
	}
}

// checkSafe uses all of a map as drawing and tracing would, without the loader's
// own checks. A stray index panics.
func checkSafe(t failer, m *Map) {
	for _, material := range m.Materials {
		_ = material.Frames[0].Image.Pix[0]
		finite(t, "a material", material.Alpha, material.Scroll[0], material.Scroll[1])
	}
	for i := range m.Faces {
		checkSafeFace(t, m, &m.Faces[i])
	}
	for _, leaf := range m.Leaves {
		for _, face := range spanOf(m.LeafFaces, leaf.Faces) {
			_ = m.Faces[face]
		}
		for _, brush := range spanOf(m.LeafBrushes, leaf.Brushes) {
			_ = m.Brushes[brush]
		}
		if row := m.Visible(leaf.Cluster); len(row) != (m.Clusters+7)/8 || int(leaf.Cluster) >= m.Clusters || int(leaf.Area) >= m.Areas {
			t.Fatalf("leaf %+v has a row of %d bytes among %d clusters and %d areas", leaf, len(row), m.Clusters, m.Areas)
		}
	}
	for _, b := range m.Brushes {
		finite(t, "a brush", append(b.Bounds.Min[:], b.Bounds.Max[:]...)...)
		for _, side := range spanOf(m.BrushSides, b.Sides) {
			p := m.Planes[side.Plane]
			finite(t, "a brush side", p.Dist, p.Normal.Len())
			_ = m.Materials[max(side.Material, 0):]
		}
	}
	for _, model := range m.Models {
		spanOf(m.Faces, model.Faces)
		walkTree(t, m, m.Nodes, model.Root, len(m.Leaves), 0)
		for _, hull := range model.Hulls {
			walkTree(t, m, m.ClipNodes, hull.Root, int(Trigger)<<1, 0)
		}
	}
	origin, yaw := m.Spawn()
	ambient, directed, direction := m.LightAt(origin, nil)
	finite(t, "the spawn", origin.Len(), yaw, ambient.Len(), directed.Len(), direction.Len(), m.Fog.Density, m.Fog.Colour.Len())
	m.ConnectedAreas(func(int32) bool { return true }, nil)
	for _, text := range m.Warnings {
		checkOneLine(t, text)
	}
}

func checkSafeFace(t failer, m *Map, f *Face) {
	_ = m.Materials[f.Material]
	corners, lm := spanOf(m.Vertices, f.Vertices), f.Lightmap
	if f.Indices.Count == 0 && len(corners) > MaxPolygonCorners {
		t.Fatalf("a polygon has %d corners", len(corners))
	}
	for _, i := range spanOf(m.Indices, f.Indices) {
		_ = corners[i]
	}
	for _, v := range corners {
		finite(t, "a vertex", v.Position.Len(), v.UV.Len(), v.LightUV.Len(), f.Plane.Dist, f.Plane.Normal.Len())
		for _, layer := range lm.Layers {
			_ = layer.RGB[3*(int32(v.LightUV[1])*lm.Width+int32(v.LightUV[0]))+2]
		}
	}
}

func walkTree(t failer, m *Map, nodes []Node, child int32, leaves, depth int) {
	if depth > MaxTreeDepth || int(-1-child) >= leaves {
		t.Fatalf("child %d at depth %d", child, depth)
	}
	if child >= 0 {
		p := m.Planes[nodes[child].Plane]
		finite(t, "a node's plane", p.Dist, p.Normal[0], p.Normal[1], p.Normal[2])
		walkTree(t, m, nodes, nodes[child].Children[0], leaves, depth+1)
		walkTree(t, m, nodes, nodes[child].Children[1], leaves, depth+1)
	}
}

func checkOneLine(t failer, text string) {
	if strings.ContainsFunc(text, unicode.IsControl) {
		t.Fatalf("%q is not one plain line", text)
	}
}

// seeds are the samples, with a grid in place of Quake III's large page of light.
func seeds() (seeds [][]byte) {
	samples := allSamples()
	samples["Quake III IBSP46"].lumps[quake3Lightmaps] = nil
	samples["Quake III IBSP46"].lumps[quake3LightGrid] = flatLight(8 * 8)
	bare := quakeSample()
	bare.lumps[quakeClipNodes] = nil
	samples["Quake BSP29 without hulls"] = bare
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		seeds = append(seeds, samples[name].bytes())
	}
	return seeds
}

func loadsSafelyOrFails(t failer, data []byte, with *assets.Path) {
	if m, err := Decode("test", data, with); err != nil {
		checkOneLine(t, err.Error())
	} else {
		checkSafe(t, m)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range seeds() {
		f.Add(seed)
	}
	with := sampleFiles().path()
	f.Fuzz(func(t *testing.T, data []byte) { loadsSafelyOrFails(t, data, with) })
}

func awkwardWords() []uint32 {
	return []uint32{1, 0x7fffffff, 0x80000000, 0xffffffff, 0xfffffffe, 0xffff, 0x7f7fffff, 0x7f800000}
}

func TestEveryWordOfEverySampleMayBeWrong(t *testing.T) {
	for _, seed := range seeds() {
		for at := 0; at+4 <= len(seed); at += 4 {
			if at >= 8 && bytes.Count(seed[at-4:at+4], seed[at:at+1]) == 8 && seed[at] != 0 { // pixels or light
				continue
			}
			for _, word := range awkwardWords() {
				data := bytes.Clone(seed)
				binary.LittleEndian.PutUint32(data[at:], word)
				loadsSafelyOrFails(t, data, nil)
			}
		}
	}
}

func TestSeveralWrongWordsAtOnce(t *testing.T) {
	seeds, with := seeds(), sampleFiles().path()
	rapid.Check(t, func(t *rapid.T) {
		data := bytes.Clone(rapid.SampledFrom(seeds).Draw(t, "seed"))
		for range 4 {
			at := 2 * rapid.IntRange(0, len(data)/2-2).Draw(t, "at")
			binary.LittleEndian.PutUint32(data[at:], rapid.SampledFrom(awkwardWords()).Draw(t, "word"))
		}
		loadsSafelyOrFails(t, data, with)
	})
}

func TestACutOffFileIsCalledSo(t *testing.T) {
	for name, s := range allSamples() {
		data := s.bytes()
		for _, size := range []int{9, 100, len(data) / 2, len(data) - 4} {
			if _, err := Decode("test.bsp", data[:size], nil); err == nil || !strings.HasPrefix(err.Error(), "test.bsp: the file is cut off") {
				t.Errorf("%s cut to %d bytes: %v", name, size, err)
			}
		}
	}
}

// chain returns nodes that each lead to the next, by one side or by both.
func chain(count int, both bool) []quake3Node {
	nodes := make([]quake3Node, count)
	for i := range nodes {
		nodes[i].Children = [2]int32{int32(i + 1), -1}
		if both {
			nodes[i].Children[1] = int32(i + 1)
		}
	}
	nodes[count-1].Children = [2]int32{-2, -1}
	return nodes
}

func TestUnsafeMapsAreRefusedByName(t *testing.T) {
	for cause, spoil := range map[string]func(s sample){
		"loops":           func(s sample) { edit[quake3Node](s, quake3Nodes)[0].Children[1] = 0 },
		"levels of tree":  func(s sample) { s.lumps[quake3Nodes] = chain(MaxTreeDepth+1, false) },
		"tangled":         func(s sample) { s.lumps[quake3Nodes] = chain(100, true) },
		"no branch":       func(s sample) { edit[quake3Node](s, quake3Nodes)[0].Children[1] = -9 },
		"plane 2":         func(s sample) { edit[Plane](s, quake3Planes)[2].Dist = float32(math.NaN()) },
		"from the origin": func(s sample) { edit[quake3Vertex](s, quake3Vertices)[0].Position = mgl32.Vec3{1e9} },
		"no corner 4":     func(s sample) { edit[int32](s, quake3Indices)[1] = 4 },
		"no world":        func(s sample) { s.lumps[quake3Models] = nil },
		"65536 entities":  func(s sample) { s.lumps[entityLump] = strings.Repeat("{}", maxEntities+1) },
		"more geometry": func(s sample) {
			s.lumps[quake3LeafFaces] = make([]int32, 1<<13)
			s.lumps[quake3Leaves] = slices.Repeat([]quake3Leaf{{Faces: Span{0, 1 << 13}}}, 1<<11)
		},
	} {
		s := quake3Sample()
		spoil(s)
		if _, err := Decode("test", s.bytes(), nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
}

func TestNamesInAMapStayText(t *testing.T) {
	s := quake2Sample()
	edit[quake2TexInfoRecord](s, quake2TexInfo)[0].Name = [32]byte(padded("../../secret\x1b[2J\n", 32))
	m := s.load(t, nil)
	want(t, "the missing texture", m.Summary.MissingTextures[0], "../../secret?[2j?")
	want(t, "files read", len(m.Sources), 1)
}
