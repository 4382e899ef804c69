package bsp

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/assettest"
)

func corpusMap(tb testing.TB, name string) *Map {
	tb.Helper()
	m, err := Load(nil, assettest.Corpus(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func corpusRows(t *testing.T) [][]string {
	data, err := os.ReadFile(assettest.Corpus(t, "MAPS.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	r := csv.NewReader(strings.NewReader(string(data)))
	r.Comma, r.FieldsPerRecord = '\t', -1
	rows, err := r.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func TestEveryCorpusMapHasItsCounts(t *testing.T) {
	for _, row := range corpusRows(t) {
		t.Run(row[0], func(t *testing.T) {
			m := corpusMap(t, row[0])
			checkSafe(t, m)
			checkSensible(t, m)
			s := m.Summary
			want(t, "faces, leaves, sub-models and entities", fmt.Sprint(s.Faces, s.Leaves, s.Submodels, s.Entities), strings.Join(row[5:9], " "))
			want(t, "vis", s.Vis, row[3] == "yes")
			want(t, "lightmaps", s.Lightmaps, row[4] != "no")
			want(t, "a stale .lit", slices.ContainsFunc(m.Warnings, func(w string) bool { return strings.Contains(w, ".lit") }), strings.Contains(row[4], "STALE"))
			if complete := !strings.Contains(row[2], "nameless") && !strings.Contains(row[2], "external 0/"); complete {
				want(t, "missing textures", strings.Join(s.MissingTextures, " "), "")
			}
			if origin, _ := m.Spawn(); row[9] != "none" {
				want(t, "spawn", origin, vector(row[10]))
			} else {
				want(t, "room at the made-up spawn", m.hasRoom(origin.Sub(mgl32.Vec3{0, 0, m.Profile.SpawnHeight})), true)
			}
		})
	}
}

// checkSensible checks what holds of a real map that was read rightly.
func checkSensible(t *testing.T, m *Map) {
	for _, w := range m.Warnings {
		if strings.Contains(w, "not fit") && !strings.Contains(w, ".lit") {
			t.Error(w)
		}
	}
	var forwards, backwards float32
	for i := range m.Faces {
		for corners := range m.triangles(&m.Faces[i]) {
			area := floor{corners: corners}.normal(m).Dot(m.Faces[i].Plane.Normal)
			forwards, backwards = forwards+max(area, 0), backwards+max(-area, 0)
		}
	}
	if !(backwards < forwards/1000) {
		t.Errorf("an area of %v is wound backwards, against %v", backwards, forwards)
	}
	origin, _ := m.Spawn()
	if cluster := m.Leaves[m.LeafAt(origin)].Cluster; !m.BoxVisible(Box{origin, origin}.grown(1), m.Visible(cluster)) {
		t.Errorf("the spawn, in cluster %d, cannot be seen from itself", cluster)
	}
}

// A lightmap of the wrong size would run into the next, or stop short of it.
func TestLightmapsFillTheirLumpWithoutOverlap(t *testing.T) {
	for _, name := range []string{"quake/maps/e1m1.bsp", "quake/maps/e0m1.bsp", "quake/maps/lq1m1.bsp", "quake/maps/e0m2.bsp", "goldsrc/maps/lexi_temple.bsp", "quake2/maps/lq_e0m1-quake2.bsp", "nightfire/maps/lqdm3.bsp"} {
		m, shared := corpusMap(t, name), 0
		owned := map[*byte]bool{}
		for _, f := range m.Faces {
			for _, layer := range f.Lightmap.Layers {
				for i := 0; i < len(layer.RGB); i += 3 {
					if owned[&layer.RGB[i]] {
						shared++
					}
					owned[&layer.RGB[i]] = true
				}
			}
		}
		want(t, name+": samples in two lightmaps", shared, 0)
	}
}

func TestCorpusOddities(t *testing.T) {
	for name, holds := range map[string]func(m *Map) bool{
		"quake/maps/q1_cube.bsp": func(m *Map) bool { return len(m.Models[0].Hulls) == 0 && len(m.Brushes) == 1 },
		"quake/maps/example-bsp29.bsp": func(m *Map) bool {
			return m.Summary.LightGrid && len(m.Brushes) == 82 && slices.ContainsFunc(m.Sources, func(s Source) bool { return s.Name == "textures/bricks.png" })
		},
		"quake/maps/start.bsp": func(m *Map) bool {
			return slices.ContainsFunc(m.Models, func(model Model) bool { return model.Faces.Count == 0 })
		},
		"quake/maps/e0m1.bsp": func(m *Map) bool {
			solid := slices.ContainsFunc(m.Leaves[1:], func(leaf Leaf) bool { return leaf.Contents == Solid })
			return solid && slices.ContainsFunc(m.Faces, func(f Face) bool { return m.Materials[f.Material].Name == "trigger" && f.Vertices.Count > 0 })
		},
		"quake/maps/lq1m1.bsp": func(m *Map) bool {
			return slices.ContainsFunc(m.Materials, func(m Material) bool { return m.textureSize().X%16 != 0 || m.textureSize().Y%16 != 0 })
		},
		"quake/maps/lq_e0m1.bsp": func(m *Map) bool { return len(m.Warnings) == 1 && len(m.Summary.MissingTextures) > 50 },
		"goldsrc/maps/hl.bsp":    func(m *Map) bool { return m.Sources[1].Name == "external.wad" },
		"goldsrc/maps/normal.bsp": func(m *Map) bool {
			return slices.ContainsFunc(m.Models[0].Hulls, func(h Hull) bool { return h.Root < 0 })
		},
		"quake2/maps/sample.bsp": func(m *Map) bool { return len(m.Warnings) == 1 && strings.Contains(m.Warnings[0], "pics/colormap.pcx") },
	} {
		want(t, name, holds(corpusMap(t, name)), true)
	}
}

func TestNightfireCorpus(t *testing.T) {
	for name, counts := range map[string][4]int{
		"nf_rooms_raw": {156, 26, 4, 9}, "nf_rooms": {156, 26, 4, 9}, "lqdm2": {1733, 122, 5, 61}, "lqdm3": {9620, 559, 18, 121},
	} {
		m := corpusMap(t, "nightfire/maps/"+name+".bsp")
		checkSafe(t, m)
		checkSensible(t, m)
		s := m.Summary
		want(t, name, [4]int{s.Faces, len(m.Brushes), s.Submodels, s.Entities}, counts)
		want(t, name+" lit and with vis", [2]bool{s.Lightmaps, s.Vis}, [2]bool{name != "nf_rooms_raw", name != "nf_rooms_raw"})
		want(t, name+" missing textures", len(s.MissingTextures), 0)
	}
}

func TestNightfireRooms(t *testing.T) {
	m := corpusMap(t, "nightfire/maps/nf_rooms.bsp")
	door := spanOf(m.LeafBrushes, m.Leaves[-1-m.Models[1].Root].Brushes)
	want(t, "the door", fmt.Sprint(len(door), m.Models[1].Faces.Count, m.Brushes[door[0]].Bounds), "1 6 {[260 -48 0] [268 48 112]}")
	for contents, bounds := range map[Contents]Box{
		PlayerClip: {mgl32.Vec3{-64, -256, 0}, mgl32.Vec3{0, -192, 128}},
		Water:      {mgl32.Vec3{400, -224, -64}, mgl32.Vec3{592, -96, -8}},
	} {
		want(t, fmt.Sprint("a brush of ", contents), slices.ContainsFunc(m.Brushes, func(b Brush) bool { return b.Contents == contents && b.Bounds == bounds }), true)
	}
	want(t, "a sky face with corners", slices.ContainsFunc(m.Faces, func(f Face) bool {
		return m.Materials[f.Material].Flags == SurfaceSky && f.Vertices.Count == 4
	}), true)
}

func TestAMapInAPAK(t *testing.T) {
	p := assets.NewPath()
	if err := p.Add(assettest.Corpus(t, "archives/repacked/lqdm3.pak")); err != nil {
		t.Fatal(err)
	}
	m, err := Load(p, List(p)[0])
	if err != nil {
		t.Fatal(err)
	}
	want(t, "faces", m.Summary.Faces, 3091)
}

func BenchmarkLoad(b *testing.B) {
	for _, name := range []string{"quake/maps/e1m1.bsp", "quake2/maps/lq_e0m1-quake2.bsp", "quake3/maps/oa_shouse.bsp", "nightfire/maps/lqdm3.bsp"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				corpusMap(b, name)
			}
		})
	}
}

func BenchmarkLightAt(b *testing.B) {
	for source, name := range map[string]string{"floor": "quake/maps/e1m1.bsp", "grid": "quake3/maps/oa_dm1.bsp"} {
		b.Run(source, func(b *testing.B) {
			m := corpusMap(b, name)
			places := convert(m.Entities, func(e Dict) mgl32.Vec3 { return vector(e.Get("origin")) })
			for i := 0; b.Loop(); i++ {
				m.LightAt(places[i%len(places)], nil)
			}
		})
	}
}

// repeated returns the largest map in the corpus with all but its textures and
// entities written several times over.
func repeated(b *testing.B, times int) []byte {
	data, err := os.ReadFile(assettest.Corpus(b, "quake/maps/lq1m1.bsp"))
	if err != nil {
		b.Fatal(err)
	}
	l := &loader{}
	l.split(data, format{tableAt: 4, lumps: quakeLumps})
	s := sample{header: "BSP2", lumps: convert(l.lumps, func(lump []byte) any { return bytes.Repeat(lump, times) })}
	models := records[quakeModel](l, quakeModels, "models")
	models[0].Faces.Count *= int32(times)
	models[0].VisLeaves *= int32(times)
	s.lumps[entityLump], s.lumps[quakeTextures], s.lumps[quakeModels] = l.lumps[entityLump], l.lumps[quakeTextures], models
	return s.bytes()
}

func BenchmarkGrowth(b *testing.B) {
	for _, times := range []int{1, 10} {
		b.Run(fmt.Sprint(times, "x"), func(b *testing.B) {
			data := repeated(b, times)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Decode("large", data, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
