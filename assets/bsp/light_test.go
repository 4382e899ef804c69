package bsp

import (
	"bytes"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// brightness undoes LightAt's sharing of baked light, to give a sample's value.
func brightness(m *Map, point mgl32.Vec3, styles ...float32) int {
	ambient, _, _ := m.LightAt(point, styles)
	return int(math.Round(float64(ambient[0] / ambientShare * NeutralLight)))
}

func TestCharactersTakeTheLightOfTheFloor(t *testing.T) {
	s, light := quakeSample(), make([]byte, 50)
	for i := range 25 {
		light[i], light[25+i] = byte(40*(i%5)), 10
	}
	s.lumps[quakeLight] = light
	edit[edgeFace[uint16]](s, quakeFaces)[0].Styles[1] = 1
	m := s.load(t, nil)
	want(t, "between two samples", brightness(m, mgl32.Vec3{24, 32, 50}), 70)
	want(t, "with style 1 off", brightness(m, mgl32.Vec3{24, 32, 50}, 1, 0), 60)
	want(t, "on the floor's edge", brightness(m, mgl32.Vec3{64, 64, 0}), 170)
	want(t, "over nothing", brightness(m, mgl32.Vec3{500, 0, 50}), 96)
	want(t, "at no place", brightness(m, mgl32.Vec3{float32(math.NaN())}), 96)
}

func TestALightGridBlendsPointsAndStyles(t *testing.T) {
	m := brushListSample().load(t, nil)
	want(t, "half way", brightness(m, mgl32.Vec3{64, 32, 40}), 125)
	want(t, "past the end", brightness(m, mgl32.Vec3{999, 0, 0}), 150)
	want(t, "with style 3 off", brightness(m, mgl32.Vec3{96, 32, 40}, 1, 1, 1, 0), 100)
}

func TestQuake3sGridHasADirection(t *testing.T) {
	s := quake3Sample()
	s.lumps[quake3LightGrid] = bytes.Repeat([]byte{16, 16, 16, 32, 32, 32, 64, 64}, 8) // level, towards +Y
	ambient, directed, direction := s.load(t, nil).LightAt(mgl32.Vec3{32, 32, 40}, nil)
	if math.Abs(float64(directed[0]/ambient[0]-2)) > 0.05 || direction[1] < 0.999 {
		t.Errorf("got %v, and %v from %v", ambient, directed, direction)
	}
}

func TestTheSunGivesBakedLightItsDirection(t *testing.T) {
	_, _, direction := withWorld(quakeSample(), `"_sun_mangle" "0 -30 0"`).load(t, nil).LightAt(mgl32.Vec3{}, nil)
	if direction.Sub(mgl32.Vec3{-0.866, 0, 0.5}).Len() > 0.01 {
		t.Errorf("the sun is towards %v", direction)
	}
}

func TestQueriesDoNotAllocate(t *testing.T) {
	for name, s := range allSamples() {
		m, point := s.load(t, nil), mgl32.Vec3{32, 32, 40}
		want(t, name+" allocations", testing.AllocsPerRun(10, func() {
			m.LightAt(point, nil)
			m.BoxVisible(Box{point, point}.grown(64), m.Visible(m.Leaves[m.LeafAt(point)].Cluster))
		}), 0)
	}
}

func TestFacesWithoutALightmap(t *testing.T) {
	for name, c := range map[string]struct {
		change func(s sample, f *edgeFace[uint16])
		light  uint8
	}{
		"no offset in a lit map": {func(_ sample, f *edgeFace[uint16]) { f.Light = -1 }, 0},
		"an offset and no style": {func(_ sample, f *edgeFace[uint16]) { f.Styles[0] = noStyle }, 0},
		"an offset past the end": {func(_ sample, f *edgeFace[uint16]) { f.Light = 1 }, NeutralLight},
		"a map with no light":    {func(s sample, _ *edgeFace[uint16]) { s.lumps[quakeLight] = nil }, NeutralLight},
		"a liquid": {func(s sample, f *edgeFace[uint16]) {
			s.lumps[quakeTextures], f.Light = mipTable(mipTexture("*water", 1, nil)), -1
		}, NeutralLight},
	} {
		s := quakeSample()
		c.change(s, &edit[edgeFace[uint16]](s, quakeFaces)[0])
		m := s.load(t, nil)
		want(t, name+": layers", len(m.Faces[0].Lightmap.Layers), 0)
		want(t, name+": light", m.Vertices[0].Light.G, c.light)
	}
}

func TestALitLiquidAndALoneSwitchedStyleKeepTheirLight(t *testing.T) {
	s := quakeSample()
	s.lumps[quakeTextures] = mipTable(mipTexture("*water", 1, nil))
	edit[edgeFace[uint16]](s, quakeFaces)[0].Styles[0] = 32
	layer := s.load(t, nil).Faces[0].Lightmap.Layers[0]
	want(t, "style and light", [2]uint8{layer.Style, layer.RGB[0]}, [2]uint8{32, 100})
}

func TestALitFileGivesColourIfItFits(t *testing.T) {
	lit := encode("QLIT", int32(1), bytes.Repeat([]byte{1, 2, 3}, 25))
	first := func(m *Map) [3]byte { return [3]byte(m.Faces[0].Lightmap.Layers[0].RGB) }
	want(t, "light", first(quakeSample().load(t, files{"maps/test.lit": lit})), [3]byte{1, 2, 3})
	stale := quakeSample().load(t, files{"maps/test.lit": lit[:50]})
	want(t, "light", first(stale), [3]byte{100, 100, 100})
	wantWarning(t, stale, "test.lit does not fit")
}

func TestTheRoomBetweenOffsetsTellsTheRounding(t *testing.T) {
	// 64.000001 is past a sample in float64, and on it in float32.
	for samples, width := range map[int]int32{25: 5, 30: 6} {
		s := quakeSample()
		edit[quakeTexInfoRecord](s, quakeTexInfo)[0].Projection[0][3] = 1e-6
		s.lumps[quakeLight] = flatLight(samples)
		want(t, "width", s.load(t, nil).Faces[0].Lightmap.Width, width)
	}
}

func TestFarFacesWithHugeTextureOffsets(t *testing.T) {
	for _, texture := range []string{"floor", "*water"} {
		s := quakeSample()
		s.lumps[quakeTextures] = mipTable(mipTexture(texture, 1, nil))
		s.lumps[quakeVertices] = convert(floorCorners(), func(p mgl32.Vec3) mgl32.Vec3 { return p.Add(mgl32.Vec3{20000, -20000, 0}) })
		edit[quakeTexInfoRecord](s, quakeTexInfo)[0].Projection = projection{{1, 0, 0, 4e6}, {0, 1, 0, -4e6}}
		m := s.load(t, nil)
		want(t, "lightmap", [2]int32{m.Faces[0].Lightmap.Width, m.Faces[0].Lightmap.Height}, [2]int32{5, 5})
		want(t, "far corner", [2]mgl32.Vec2{m.Vertices[2].UV, m.Vertices[2].LightUV}, [2]mgl32.Vec2{{4, 4}, {4, 4}})
	}
}

func TestQuake3FallsBackOnVertexLight(t *testing.T) {
	for name, change := range map[string]func(s sample){
		"index -3":        func(s sample) { edit[quake3Face](s, quake3Faces)[0].Lightmap = -3 },
		"a missing page":  func(s sample) { edit[quake3Face](s, quake3Faces)[0].Lightmap = 7 },
		"NaN coordinates": func(s sample) { edit[quake3Vertex](s, quake3Vertices)[1].LightUV[0] = float32(math.NaN()) },
	} {
		s := quake3Sample()
		edit[quake3Vertex](s, quake3Vertices)[0].Colour = [4]uint8{20, 20, 20}
		change(s)
		m := s.load(t, sampleFiles())
		want(t, name+": layers", len(m.Faces[0].Lightmap.Layers), 0)
		want(t, name+": light", m.Vertices[0].Light.R, 40) // 20 in the file, whose light is twice as strong as ours
	}
}

func TestQuake3PagesMayBeFiles(t *testing.T) {
	s, with := quake3Sample(), sampleFiles()
	s.lumps[quake3Lightmaps], with["maps/test/lm_0000.png"] = nil, flatPNG(256, 256, color.NRGBA{10, 20, 30, 255})
	lm := s.load(t, with).Faces[0].Lightmap
	if sample := quake3Light([]byte{10, 20, 30}); lm.Width != 10 || !slices.Equal(lm.Layers[0].RGB[:3], sample[:]) {
		t.Errorf("got %+v", lm)
	}
}
