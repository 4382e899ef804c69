package bsp

import (
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/profile"
)

func TestEveryFamilyGivesTheSameScene(t *testing.T) {
	for name, s := range allSamples() {
		t.Run(name, func(t *testing.T) {
			m := s.load(t, sampleFiles())
			want(t, "format", m.Format, strings.TrimSuffix(name, " BSPX"))
			want(t, "warnings", strings.Join(m.Warnings, "; "), "")
			f := m.Faces[0]
			corners := spanOf(m.Vertices, f.Vertices)
			want(t, "normal", f.Plane.Normal, mgl32.Vec3{0, 0, 1})
			want(t, "third corner", corners[2].Position, mgl32.Vec3{64, 64, 0})
			want(t, "its texture coordinates", corners[2].UV, mgl32.Vec2{4, 4})
			want(t, "its light coordinates", corners[2].LightUV, mgl32.Vec2{float32(f.Lightmap.Width - 1), float32(f.Lightmap.Height - 1)})
			want(t, "red", m.Materials[f.Material].Frames[0].Image.Pix[0], 7)

			origin, yaw := m.Spawn()
			want(t, "spawn", origin.Vec4(yaw), mgl32.Vec4{32, 32, 40, 90})
			air, ground := m.Leaves[m.LeafAt(origin)], m.Leaves[m.LeafAt(mgl32.Vec3{32, 32, -1})]
			want(t, "contents", [2]Contents{air.Contents, ground.Contents}, [2]Contents{0, Solid})
			want(t, "air seeing itself", m.Visible(air.Cluster).Has(air.Cluster), true)
			want(t, "room on the floor", m.hasRoom(mgl32.Vec3{32, 32, 1}), true)
			want(t, "room in the floor", m.hasRoom(mgl32.Vec3{32, 32, -1}), false)
		})
	}
}

func writeFiles(t *testing.T, contents files) (dir string) {
	dir = t.TempDir()
	for name, data := range contents {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, data, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestLoadFindsAMapByAnySpelling(t *testing.T) {
	p := files{"Maps/E1M1.BSP": quakeSample().bytes(), "maps/v1.2.bsp": quakeSample().bytes()}.path()
	for _, name := range []string{"e1m1", "E1M1.bsp", "maps/e1m1", `maps\e1m1.bsp`, "v1.2"} {
		if _, err := Load(p, name); err != nil {
			t.Error(err)
		}
	}
	for _, name := range []string{"e1m2", "", "../e1m1", "maps"} {
		if _, err := Load(p, name); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "--game") {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestAFileBringsItsFolderAndSaysWhatItUsed(t *testing.T) {
	for _, file := range []string{"maps/My Map.bsp", "My Map.bsp"} {
		contents, stem := sampleFiles(), strings.TrimSuffix(file, ".bsp")
		contents[file], contents[stem+".ENT"], contents["private.txt"] = quake2Sample().bytes(), []byte(sampleEntities+"{}"), nil
		p := assets.NewPath()
		m, err := Load(p, filepath.Join(writeFiles(t, contents), file))
		if err != nil {
			t.Fatal(err)
		}
		names := convert(m.Sources, func(s Source) string { return s.Name })
		want(t, "sources", strings.Join(names, ", "), "maps/my map.bsp, maps/my map.ent, textures/floor.png")
		want(t, "entities", m.Summary.Entities, 3)
		want(t, "maps on the caller's path", len(List(p)), 0)

		guest := files{}
		for _, s := range m.Sources {
			if guest[s.Name], err = m.ReadSource(s.Name); err != nil || sha256.Sum256(guest[s.Name]) != s.Hash {
				t.Errorf("%s does not have its hash: %v", s.Name, err)
			}
		}
		if copied, err := Load(guest.path(), m.Name); err != nil || !slices.Equal(copied.Sources, m.Sources) {
			t.Errorf("the sources alone do not give the same map: %v", err)
		}
		if _, err := m.ReadSource("private.txt"); err == nil {
			t.Error("a file that the map does not use was handed out")
		}
	}
}

func TestListLeavesOutWhatIsNoLevel(t *testing.T) {
	p := files{"maps/Start.bsp": nil, "maps/start.lit": nil, "maps/b_rock0.bsp": nil, "maps/dm1.bsp": nil, "other.bsp": nil}.path()
	want(t, "maps", strings.Join(List(p), " "), "dm1 start")
}

func TestProgressRisesToOne(t *testing.T) {
	var done []float64
	if _, err := LoadWithProgress(files{"maps/a.bsp": quakeSample().bytes()}.path(), "a", func(p Progress) { done = append(done, p.Done) }); err != nil {
		t.Fatal(err)
	}
	if len(done) < 3 || !slices.IsSorted(done) || done[len(done)-1] != 1 {
		t.Errorf("progress was %v", done)
	}
}

func TestOtherFilesAreNamed(t *testing.T) {
	for data, name := range map[string]string{
		"VBSP\x14\x00\x00\x00":     "Source map (VBSP 20)",
		"IBSP\x2f\x00\x00\x00":     "Quake Live",
		"\x2b\x00\x00\x00....":     "Afterburner",
		"// Game: Quake\n{":        "footfall compile",
		"PACK\x00\x00\x00\x00":     "--game",
		"\x89PNG\r\n\x1a\n\x00...": "not a BSP",
		"":                         "too short",
	} {
		if _, err := Decode("x", []byte(data), nil); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%q: %v", data, err)
		}
	}
}

func withWorld(s sample, keys string) sample {
	s.lumps[entityLump] = strings.Replace(sampleEntities, "}", keys+"}", 1)
	return s
}

func TestWorldspawnOverridesTheProfile(t *testing.T) {
	want(t, "profile", quake2Sample().load(t, nil).Profile.Name, profile.Quake2)
	want(t, "profile", withWorld(quake2Sample(), `"_profile" "quake"`).load(t, nil).Profile.Name, profile.Quake)
	wantWarning(t, withWorld(quake2Sample(), `"_profile" "doom"`).load(t, nil), `"doom" is unknown`)
}

func TestAnEntFileIsUTF8OrMarkedUTF16(t *testing.T) {
	for _, text := range []string{"\ufeff{a é}", "\xff\xfe{\x00a\x00 \x00\xe9\x00}\x00"} {
		want(t, text, quakeSample().load(t, files{"maps/test.ent": []byte(text)}).Entities[0].Get("a"), "é")
	}
	wantWarning(t, quakeSample().load(t, files{"maps/test.ent": []byte("{a \xe9}")}), "maps/test.ent: it is not valid text: save it as UTF-8")
}

func TestABrokenEntFileIsPassedOver(t *testing.T) {
	m := quakeSample().load(t, files{"maps/test.ent": []byte("{\n\"classname\"\n}")})
	wantWarning(t, m, "maps/test.ent: line 3")
	want(t, "entities", len(m.Entities), 2)
}

func TestAMapWithoutASpawnGetsOneOnItsFloor(t *testing.T) {
	for name, s := range allSamples() {
		if strings.HasPrefix(name, "GoldSrc") { // the sample's hull is only right for Quake
			edit[typedPlane](s, quakePlanes)[1].Plane.Dist = 36
		}
		s.lumps[entityLump] = ""
		m := s.load(t, nil)
		origin, _ := m.Spawn()
		want(t, name+" feet", origin[2]-m.Profile.SpawnHeight, 1)
		wantWarning(t, m, "no spawn point")
	}
}

func TestBlueShiftSwapsTwoLumps(t *testing.T) {
	s := goldSrcSample()
	s.lumps[0], s.lumps[1] = s.lumps[1], s.lumps[0]
	want(t, "entities", len(s.load(t, nil).Entities), 2)
}

func TestSixteenBitChildrenPastTheSignBit(t *testing.T) {
	want(t, "children", quakeChildren([2]uint16{40000, 0xfffe}, 50000), [2]int32{40000, -2})
}

func TestAreaPortalsJoinAreasWhileOpen(t *testing.T) {
	m := quake2Sample().load(t, nil)
	shut := m.ConnectedAreas(func(int32) bool { return false }, nil)
	want(t, "joined while shut", shut.Joined(1, 2), false)
	want(t, "joined to no area", shut.Joined(0, 2), true)
	want(t, "joined while open", m.ConnectedAreas(func(n int32) bool { return n == 5 }, shut).Joined(1, 2), true)
}

func TestPackedRowsOfVisibility(t *testing.T) {
	for _, clusters := range []int{40, 40000} { // the larger stays packed
		l := &loader{Map: &Map{Clusters: clusters}}
		offsets := make([]int32, clusters)
		offsets[1] = -1
		l.setVisibility([]byte{0x02, 0, 2, 0x80}, offsets, true)
		want(t, "packed", l.vis.packed, clusters > 40)
		want(t, "row", [5]byte(l.Visible(0)), [5]byte{0x02, 0, 0, 0x80, 0xff})
		want(t, "a cluster without a row seeing another", l.Visible(1).Has(9), true)
		want(t, "solid being seen", l.Visible(1).Has(-1), false)
	}
}

func TestNightfireDoesWithoutWhatDoesNotFit(t *testing.T) {
	s := nightfireSample()
	s.lumps[nightfireLight], s.lumps[nightfireVis] = flatLight(30), []byte{2, 0, 0, 0}
	m := s.load(t, sampleFiles())
	wantWarning(t, m, "do not fit the map's light")
	wantWarning(t, m, "visibility data does not fit")
	want(t, "light", m.Vertices[0].Light.R, NeutralLight)
	want(t, "seeing itself", m.Visible(0).Has(0), true)
}
