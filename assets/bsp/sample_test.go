package bsp

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
)

// sample is a map file in the making. Every family's starts as the same scene: solid
// below z = 0, and on that one face, 64 units square and lit by the value 100.
type sample struct {
	header string
	// lumps holds bytes, or slices of records.
	lumps []any
	bspx  map[string][]byte
}

const sampleEntities = `{ "classname" "worldspawn" } { "classname" "info_player_start" "origin" "32 32 40" "angle" "90" }`

func encode(values ...any) (data []byte) {
	for _, v := range values {
		switch v := v.(type) {
		case nil:
		case string:
			data = append(data, v...)
		default:
			var err error
			if data, err = binary.Append(data, binary.LittleEndian, v); err != nil {
				panic(err)
			}
		}
	}
	return data
}

// bytes writes the lumps last first and after a gap, as the formats allow.
func (s sample) bytes() []byte {
	data := append([]byte(s.header), make([]byte, 8*len(s.lumps)+12)...)
	for i, lump := range slices.Backward(s.lumps) {
		body := encode(lump)
		copy(data[len(s.header)+8*i:], encode(int32(len(data)), int32(len(body))))
		data = append(append(data, body...), make([]byte, -len(body)&3)...)
	}
	if len(s.bspx) == 0 {
		return data
	}
	data = encode(data, "BSPX", int32(len(s.bspx)))
	at, bodies := len(data)+32*len(s.bspx), []byte{}
	for _, name := range slices.Sorted(maps.Keys(s.bspx)) {
		data = encode(data, padded(name, 24), int32(at+len(bodies)), int32(len(s.bspx[name])))
		bodies = append(bodies, s.bspx[name]...)
	}
	return append(data, bodies...)
}

func padded(name string, size int) []byte {
	return append([]byte(name), make([]byte, size-len(name))...)
}

func floorCorners() []mgl32.Vec3  { return []mgl32.Vec3{{0, 0, 0}, {0, 64, 0}, {64, 64, 0}, {64, 0, 0}} }
func floorProjection() projection { return projection{{1, 0, 0, 0}, {0, 1, 0, 0}} }
func sampleBounds() Box           { return Box{mgl32.Vec3{0, 0, -16}, mgl32.Vec3{64, 64, 128}} }
func flatLight(count int) []byte  { return bytes.Repeat([]byte{100}, count) }

// floorPlanes are the sides of the floor's brush. The first is its top.
func floorPlanes() []Plane {
	planes := convert(Box{mgl32.Vec3{0, 0, -16}, mgl32.Vec3{64, 64, 0}}.planes(), narrowPlane)
	slices.Reverse(planes)
	return planes
}

func typed(planes []Plane) []typedPlane {
	return convert(planes, func(p Plane) typedPlane { return typedPlane{Plane: p} })
}

// mipTexture is 16 texels square and all of one index, with its own palette if one is given.
func mipTexture(name string, index byte, palette []byte) []byte {
	data := encode(padded(name, 16), [6]int32{16, 16, 40, 296, 360, 376}, bytes.Repeat([]byte{index}, 340))
	if palette != nil {
		data = encode(data, int16(256), palette)
	}
	return data
}

func mipTable(textures ...[]byte) []byte {
	table, at := encode(int32(len(textures))), 4+4*len(textures)
	for _, t := range textures {
		if t == nil {
			table = encode(table, int32(-1))
			continue
		}
		table, at = encode(table, int32(at)), at+len(t)
	}
	return append(table, slices.Concat(textures...)...)
}

// redPalette makes each index that much red.
func redPalette() (palette []byte) {
	for i := range 256 {
		palette = append(palette, byte(i), 0, 0)
	}
	return palette
}

func fillPolygons[I index](s *sample, lumps polygonLumps) {
	s.lumps[lumps.vertices] = floorCorners()
	s.lumps[lumps.edges] = [][2]I{{}, {0, 1}, {1, 2}, {2, 3}, {0, 3}}
	s.lumps[lumps.edgeLoops] = []int32{1, 2, 3, -4}
	s.lumps[lumps.faces] = []edgeFace[I]{{Edges: 4, Styles: [4]uint8{0, 255, 255, 255}}}
}

func quakeSampleOf[I index, C coordinate](header string) sample {
	s := sample{header: header, lumps: make([]any, quakeLumps)}
	fillPolygons[I](&s, polygonLumps{quakeFaces, quakeVertices, quakeEdges, quakeEdgeLoops})
	s.lumps[entityLump] = sampleEntities
	s.lumps[quakePlanes] = typed([]Plane{{mgl32.Vec3{0, 0, 1}, 0}, {mgl32.Vec3{0, 0, 1}, 24}})
	s.lumps[quakeTextures] = mipTable(mipTexture("floor", 7, nil))
	s.lumps[quakeTexInfo] = []quakeTexInfoRecord{{Projection: floorProjection()}}
	s.lumps[quakeLight] = flatLight(25)
	s.lumps[quakeVis] = []byte{1}
	s.lumps[quakeNodes] = []quakeNode[I, C]{{Children: [2]I{^I(1), ^I(0)}}}
	s.lumps[quakeClipNodes] = []quakeClipNode[I]{{1, [2]I{^I(0), ^I(1)}}}
	s.lumps[quakeLeaves] = []quakeLeaf[I, C]{{Contents: -2, Vis: -1}, {Contents: -1, Faces: storedSpan[I]{0, 1}}}
	s.lumps[quakeLeafFaces] = []I{0}
	s.lumps[quakeModels] = []quakeModel{{Bounds: sampleBounds(), VisLeaves: 1, Faces: Span{0, 1}}}
	return s
}

func quakeSample() sample { return quakeSampleOf[uint16, int16]("\x1d\x00\x00\x00") }

func goldSrcSample() sample {
	s := quakeSampleOf[uint16, int16]("\x1e\x00\x00\x00")
	s.lumps[quakeTextures], s.lumps[quakeLight] = mipTable(mipTexture("floor", 7, redPalette())), flatLight(75)
	return s
}

func quake2SampleOf[I index, C coordinate](magic string) sample {
	s := sample{header: magic + "\x26\x00\x00\x00", lumps: make([]any, quake2Lumps)}
	fillPolygons[I](&s, polygonLumps{quake2Faces, quake2Vertices, quake2Edges, quake2EdgeLoops})
	s.lumps[entityLump] = sampleEntities
	s.lumps[quake2Planes] = typed(floorPlanes())
	s.lumps[quake2TexInfo] = []quake2TexInfoRecord{{Projection: floorProjection(), Name: [32]byte(padded("floor", 32)), Next: -1}}
	s.lumps[quake2Light] = flatLight(75)
	s.lumps[quake2Vis] = encode([3]int32{1, 12, 12}, byte(1))
	s.lumps[quake2Nodes] = []quake2Node[I, C]{{Children: [2]int32{-2, -1}}}
	s.lumps[quake2Leaves] = []quake2Leaf[I, C]{
		{Contents: 1, Cluster: ^I(0), Brushes: storedSpan[I]{0, 1}}, {Area: 1, Faces: storedSpan[I]{0, 1}},
	}
	s.lumps[quake2LeafFaces], s.lumps[quake2LeafBrushes] = []I{0}, []I{0}
	s.lumps[quake2Models] = []quake2Model{{Bounds: sampleBounds(), Faces: Span{0, 1}}}
	s.lumps[quake2Brushes] = []quake2Brush{{Span{0, 6}, 1}}
	s.lumps[quake2BrushSides] = [][2]I{{0, 0}, {1, ^I(0)}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}
	s.lumps[quake2Areas], s.lumps[quake2AreaPortals] = [][2]int32{{}, {1, 0}, {1, 1}, {}}, [][2]int32{{5, 2}, {5, 1}}
	return s
}

func quake2Sample() sample { return quake2SampleOf[uint16, int16]("IBSP") }

// quake3Sample also has a patch: a ridge 16 units high, from x = 128 to 192.
func quake3Sample() sample {
	s := sample{header: "IBSP\x2e\x00\x00\x00", lumps: make([]any, quake3Lumps)}
	vertex := func(p mgl32.Vec3) quake3Vertex {
		return quake3Vertex{Position: p, UV: p.Vec2().Mul(1.0 / 16), LightUV: p.Vec2().Add(mgl32.Vec2{8, 8}).Mul(1.0 / 2048)}
	}
	vertices := convert(floorCorners(), vertex)
	for i := range 9 {
		vertices = append(vertices, vertex(mgl32.Vec3{128 + 32*float32(i%3), 32 * float32(i/3), 32 * float32(i%3%2)}))
	}
	s.lumps[entityLump] = sampleEntities
	s.lumps[quake3Shaders] = []quake3Shader{{Name: [64]byte(padded("textures/floor", 64)), Contents: 1}}
	s.lumps[quake3Planes] = floorPlanes()
	s.lumps[quake3Nodes] = []quake3Node{{Children: [2]int32{-2, -1}}}
	s.lumps[quake3Leaves] = []quake3Leaf{{Cluster: -1, Brushes: Span{0, 1}}, {Faces: Span{0, 2}}}
	s.lumps[quake3LeafFaces], s.lumps[quake3LeafBrushes] = []int32{0, 1}, []int32{0}
	s.lumps[quake3Models] = []quake3Model{{sampleBounds(), Span{0, 2}, Span{0, 1}}}
	s.lumps[quake3Brushes] = []quake3Brush{{Sides: Span{0, 6}}}
	s.lumps[quake3BrushSides] = []BrushSide{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}
	s.lumps[quake3Vertices], s.lumps[quake3Indices] = vertices, []int32{0, 1, 2, 0, 2, 3}
	s.lumps[quake3Faces] = []quake3Face{
		{Kind: quake3Polygon, Vertices: Span{0, 4}, Indices: Span{0, 6}, Normal: mgl32.Vec3{0, 0, 1}},
		{Kind: quake3Patch, Vertices: Span{4, 9}, PatchSize: [2]int32{3, 3}},
	}
	s.lumps[quake3Lightmaps] = flatLight(3 * 128 * 128)
	s.lumps[quake3Vis] = encode([2]int32{1, 1}, byte(1))
	return s
}

func nightfireSample() sample {
	s := sample{header: "\x2a\x00\x00\x00", lumps: make([]any, nightfireLumps)}
	s.lumps[entityLump] = sampleEntities
	s.lumps[nightfirePlanes] = typed(floorPlanes())
	s.lumps[nightfireTextures] = padded("FLOOR", 64)
	s.lumps[nightfireVertices], s.lumps[nightfireIndices] = floorCorners(), []int32{0, 1, 2, 0, 2, 3}
	s.lumps[nightfireVis] = []byte{1, 0, 0, 0}
	s.lumps[nightfireNodes] = []Node{{Children: [2]int32{-2, -1}}}
	s.lumps[nightfireFaces] = []nightfireFace{{Vertices: Span{0, 4}, Indices: Span{0, 6}, LightProjection: 1, Styles: [4]uint8{0, 255}}}
	s.lumps[nightfireLight] = flatLight(75)
	s.lumps[nightfireLeaves] = []nightfireLeaf{{Kind: 2}, {Kind: 1, Faces: Span{0, 1}, Brushes: Span{0, 1}}}
	s.lumps[nightfireLeafFaces], s.lumps[nightfireLeafBrushes] = []int32{0}, []int32{0}
	s.lumps[nightfireModels] = []nightfireModel{{Bounds: sampleBounds(), Leaves: Span{1, 1}, Faces: Span{0, 1}}}
	s.lumps[nightfireBrushes] = []nightfireBrush{{0x102, Span{0, 6}}}
	s.lumps[nightfireBrushSides] = []nightfireSide{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}
	s.lumps[nightfireProjections] = []projection{floorProjection(), {{1.0 / 16, 0, 0, 0}, {0, 1.0 / 16, 0, 0}}}
	return s
}

// brushListSample has no clip hulls, and all its light in BSPX lumps.
func brushListSample() sample {
	s := quakeSample()
	s.lumps[quakeClipNodes], s.lumps[quakeLight] = nil, nil
	s.bspx = map[string][]byte{
		"BRUSHLIST":    encode([4]int32{1, 0, 1, 0}, Box{mgl32.Vec3{0, 0, -16}, mgl32.Vec3{64, 64, 0}}, int16(-2), int16(0)),
		"DECOUPLED_LM": encode([2]uint16{3, 3}, int32(0), projection{{1.0 / 32, 0, 0, 0}, {0, 1.0 / 32, 0, 0}}),
		"RGBLIGHTING":  flatLight(27),
		// Two points, 64 units apart: one of 100 in style 0, and one that adds 50 in style 3.
		"LIGHTGRID_OCTREE": encode(mgl32.Vec3{64, 64, 64}, [3]int32{2, 1, 1}, mgl32.Vec3{32, 32, 40}, byte(2), [3]uint32{1 << 31, 0, 1},
			[6]int32{0, 0, 0, 2, 1, 1}, []byte{1, 0, 100, 100, 100, 2, 0, 100, 100, 100, 3, 50, 50, 50}),
		"UNKNOWN": {1, 2, 3},
	}
	return s
}

func allSamples() map[string]sample {
	return map[string]sample{
		"Quake BSP29":      quakeSample(),
		"Quake BSP29 BSPX": brushListSample(),
		"Quake BSP2":       quakeSampleOf[uint32, float32]("BSP2"),
		"Quake 2PSB":       quakeSampleOf[uint32, int16]("2PSB"),
		"GoldSrc BSP30":    goldSrcSample(),
		"Quake II IBSP38":  quake2Sample(),
		"Quake II QBSP38":  quake2SampleOf[uint32, float32]("QBSP"),
		"Quake III IBSP46": quake3Sample(),
		"Nightfire BSP42":  nightfireSample(),
	}
}

func flatPNG(width, height int, c color.NRGBA) []byte {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, c)
	}
	var out bytes.Buffer
	if err := png.Encode(&out, img); err != nil {
		panic(err)
	}
	return out.Bytes()
}

// files are the contents of a search path.
type files map[string][]byte

func (f files) path() *assets.Path {
	p := assets.NewPath()
	p.AddFS("test", f.fs())
	return p
}

// sampleFiles give every sample its texture.
func sampleFiles() files {
	return files{"gfx/palette.lmp": redPalette(), "textures/floor.png": flatPNG(16, 16, color.NRGBA{7, 0, 0, 255})}
}

func (s sample) load(t *testing.T, with files) *Map {
	t.Helper()
	m, err := Decode("test", s.bytes(), with.path())
	if err != nil {
		t.Fatal(err)
	}
	checkSafe(t, m)
	return m
}

// edit returns a lump's records, to change in place.
func edit[T any](s sample, lump int) []T { return s.lumps[lump].([]T) }

// wantWarning checks that exactly one warning holds the text.
func wantWarning(t *testing.T, m *Map, text string) {
	t.Helper()
	if n := len(slices.DeleteFunc(slices.Clone(m.Warnings), func(w string) bool { return !strings.Contains(w, text) })); n != 1 {
		t.Errorf("%d warnings mention %q, want 1: %q", n, text, m.Warnings)
	}
}

func want[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}
