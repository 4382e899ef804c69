package shader

import (
	"image"
	"image/color"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// swatches are images of one texel.
type swatches map[string]color.NRGBA

func (s swatches) Reserve(int) bool { return true }

func (s swatches) Find(name string) *image.NRGBA {
	c, ok := s[name]
	if !ok {
		return nil
	}
	img := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	img.SetNRGBA(0, 0, c)
	return img
}

func testImages() swatches {
	return swatches{"red": {100, 0, 0, 255}, "green": {0, 200, 0, 255}, "film": {0, 0, 200, 51}}
}

// parse takes a semicolon for the end of a line.
func parse(body string) Shader { return Parse(strings.ReplaceAll(body, ";", "\n")) }

func TestEntriesSurviveScriptsAsShipped(t *testing.T) {
	script := "\ufeff// one {\r\nTextures\\A.tga\r\n{ /* } */ {x}}}b{y}// end\nc {"
	got := maps.Collect(Entries(script))
	if want := map[string]string{"textures/a": " /* } */ {x}", "b": "y"}; !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestScriptsTakeAnyLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		script := strings.ReplaceAll("// walls;wall;{;cull none;{;map red // brick;tcMod scale 2f 3;};};", ";", end)
		sh := Parse(maps.Collect(Entries(script))["wall"])
		if !sh.TwoSided || len(sh.Stages) != 1 || strings.Join(sh.Stages[0].names, " ") != "red" || coordinates(&sh, 0) != (mgl32.Vec2{2, 3}) {
			t.Errorf("with %q: got %+v", end, sh)
		}
	}
}

// coordinates returns what a shader's first stage makes of (1, 1), a quarter of the way
// through turbulence along X and half way along Y.
func coordinates(sh *Shader, seconds float64) mgl32.Vec2 {
	var out [1]mgl32.Vec2
	sh.Stages[0].Coordinates(out[:], []Vertex{{Position: mgl32.Vec3{256, 512, 0}, UV: mgl32.Vec2{1, 1}}}, &View{Seconds: seconds})
	return out[0]
}

func TestWavesHaveTheManualsShapes(t *testing.T) {
	const year = 365 * 24 * 3600
	for shape, eighths := range map[string][4]float32{
		"sin": {0.7071, 0.7071, -0.7071, -0.7071}, "triangle": {0.5, 0.5, -0.5, -0.5}, "square": {1, 1, -1, -1},
		"sawtooth": {0.125, 0.375, 0.625, 0.875}, "inversesawtooth": {0.875, 0.625, 0.375, 0.125},
	} {
		w := parseWave(strings.Fields(shape+" 3 2 0.125 4"), 0)
		for i, height := range eighths {
			if got := w.at(year+float64(i)/16, 0); abs(got-(3+2*height)) > 1e-3 {
				t.Errorf("%s is %v after %d eighths, want %v", shape, got, 2*i+1, 3+2*height)
			}
		}
	}
}

func TestTurbulenceGoesByPlaceAndTime(t *testing.T) {
	sh := parse("{map red; tcMod turb 9 0.5 0 1}")
	for seconds, want := range map[float64]mgl32.Vec2{0: {1.5, 1}, 0.25: {1, 0.5}} {
		if got := coordinates(&sh, seconds); got.Sub(want).Len() > 1e-4 {
			t.Errorf("got %v at %v s, want %v", got, seconds, want)
		}
	}
}

func TestDeformsMoveAlongTheNormal(t *testing.T) {
	for deform, want := range map[string]float32{
		"wave 40 sawtooth 1 8 0 1": 1 + 8*0.75, "bulge 1.5708 3 3.1416": 3 * math.Sqrt2 / 2, "move 0 0 2 square 1 1 0 1": 4,
	} {
		m := Mesh{Vertices: []Vertex{{Position: mgl32.Vec3{15, 5, 0}, Normal: mgl32.Vec3{0, 0, 1}, UV: mgl32.Vec2{1, 0}}}}
		d := parse("deformVertexes " + deform).Deforms[0]
		d.Apply(&m, &View{Seconds: 0.25})
		if got := m.Vertices[0].Position; got.Sub(mgl32.Vec3{15, 5, want}).Len() > 1e-3 || d.Reach(0) < want {
			t.Errorf("%s moves to %v, with a reach of %v; want a height of %v", deform, got, d.Reach(0), want)
		}
	}
}

func TestOnlyALitStillImageIsPlain(t *testing.T) {
	const light = "{map $lightmap; blendfunc filter}"
	for body, plain := range map[string]bool{
		"{map $lightmap; rgbGen identity} {map RED.tga; blendfunc GL_ZERO GL_SRC_COLOR}":            true,
		"{map red; rgbGen identity} {map $lightmap; blendfunc GL_DST_COLOR GL_ONE_MINUS_DST_ALPHA}": true,
		"{map red} {map $lightmap; blendfunc GL_DST_COLOR GL_ONE_MINUS_SRC_ALPHA}":                  true,
		"cull none; {map film; alphaFunc GE128; blendfunc blend; depthWrite}" + light:               true,
		"{map green; tcGen environment} {map red}" + light + "{map gone; blendfunc add}":            true,
		"{map red; tcMod scroll 1 0}" + light:                                                       false,
		"{map red}" + light + "{map green; blendfunc add}":                                          false,
		"deformVertexes move 0 0 1 sin 0 1 0 1; {map red}" + light:                                  false,
	} {
		if sh, ok := parse(body).Resolve(testImages()); !ok || sh.IsPlain() != plain {
			t.Errorf("%s gives %+v", body, sh)
		}
	}
	if sh, ok := Plain("gone").Resolve(testImages()); ok {
		t.Errorf("a missing image gives %+v", sh)
	}
}

func FuzzScript(f *testing.F) {
	f.Add("a\n{\ncull none\nfogparms ( 1 1 1 ) 9\ndeformVertexes autosprite2\ndeformVertexes wave 1 noise 1 1 1 1\n" +
		"{\nanimmap -2 red green\ntcmod stretch sin 0 0 0 0\nrgbgen wave sin 0 9 0 1\n}\n" +
		"{\nmap film\nblendfunc blend\ntcgen environment\nalphagen portal 1e-30\n}\n{\nmap $lightmap\nblendfunc filter\n}\n}")
	f.Fuzz(func(t *testing.T, script string) {
		for _, body := range Entries(script) {
			sh, _ := Parse(body).Resolve(testImages())
			m, view := Mesh{Vertices: make([]Vertex, 5)}, View{Seconds: 12.3, Eye: mgl32.Vec3{9, 0, 0}}
			for i := range sh.Deforms {
				sh.Deforms[i].Apply(&m, &view)
			}
			var uvs [5]mgl32.Vec2
			var colours [5]mgl32.Vec4
			for _, s := range sh.Stages {
				s.Coordinates(uvs[:], m.Vertices, &view)
				s.Colours(colours[:], m.Vertices, &view)
				if frame := s.Image(view.Seconds); frame < 0 || frame >= max(len(s.Images), 1) || !(colours[0][0] >= 0 && colours[0][0] <= 2) {
					t.Fatalf("got image %d and colour %v from %+v", frame, colours[0], s)
				}
			}
		}
	})
}
