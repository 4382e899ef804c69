package shader

import (
	"image"
	"image/color"
	"maps"
	"strings"
	"testing"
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
		if !sh.TwoSided || len(sh.Stages) != 1 || strings.Join(sh.Stages[0].Images, " ") != "red" || sh.Stages[0].Scale != [2]float32{2, 3} {
			t.Errorf("with %q: got %+v", end, sh)
		}
	}
}

func TestStagesFlattenToOneImage(t *testing.T) {
	type result struct {
		blend        Blend
		texel        color.NRGBA
		lit, glowing bool
	}
	for body, want := range map[string]result{
		"{map $lightmap} {map RED.tga; blendFunc filter}":                           {Opaque, color.NRGBA{100, 0, 0, 255}, true, false},
		"{map red} {map $lightmap; blendfunc filter} {map green; blendfunc add}":    {Opaque, color.NRGBA{100, 200, 0, 255}, true, true},
		"{map red} {map green; blendfunc add} {map $lightmap; blendfunc filter}":    {Opaque, color.NRGBA{100, 200, 0, 255}, true, false},
		"{map red; tcGen environment} {map film; blendfunc blend}":                  {Opaque, color.NRGBA{80, 0, 40, 255}, false, false},
		"{map red} {map green; detail; blendfunc filter} {map gone; blendfunc add}": {Opaque, color.NRGBA{100, 0, 0, 255}, false, false},
		"{map red} {map green; blendfunc blend; alphaGen vertex}":                   {Opaque, color.NRGBA{50, 100, 0, 255}, false, false},
		"{map $whiteimage; rgbGen const ( 0 0.2 1 )}":                               {Opaque, color.NRGBA{0, 51, 255, 255}, false, false},
		"{map film; alphaFunc GE128} {map $lightmap; blendfunc filter}":             {Mask, color.NRGBA{0, 0, 200, 51}, true, false},
		"{map film; blendfunc GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA}":                 {Alpha, color.NRGBA{0, 0, 200, 51}, false, false},
		"{map red; blendfunc blend; alphaGen const 0.4}":                            {Alpha, color.NRGBA{100, 0, 0, 102}, false, false},
		"{map red; blendfunc GL_DST_COLOR GL_ONE}":                                  {Alpha, color.NRGBA{100, 0, 0, 64}, false, false},
		"{map green; blendfunc GL_ONE GL_ONE; rgbGen wave sin 0.5 0.25 0 1}":        {Add, color.NRGBA{0, 100, 0, 255}, false, false},
		"{map red; blendfunc GL_ZERO GL_ONE_MINUS_SRC_COLOR}":                       {Multiply, color.NRGBA{155, 255, 255, 255}, false, false},
	} {
		look := parse(body).Flatten(testImages())
		frame := look.Frames[0]
		if got := (result{look.Blend, frame.Image.NRGBAAt(0, 0), look.Lightmapped, frame.Glow != nil}); got != want {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}

func TestTheMainStageMovesAndAnyMayAnimate(t *testing.T) {
	look := parse("{map red; tcMod scroll 1 2; tcMod scale 2 2; tcMod turb 0 1 0 1} {animMap 5 green.tga red.tga; blendfunc add}").Flatten(testImages())
	if look.Scroll != [2]float32{2, 4} || look.Scale != [2]float32{2, 2} || !look.Ripples || len(look.Frames) != 2 || look.FrameRate != 5 {
		t.Errorf("got %+v", look)
	}
}

func TestAShaderWithNoneOfItsImagesIsMissing(t *testing.T) {
	if look := Plain("gone").Flatten(testImages()); len(look.Frames) != 0 {
		t.Errorf("got %+v", look)
	}
}

func TestCloudsLieOverTheBox(t *testing.T) {
	sky := parse("skyParms env/Moon 512 -; {map green; blendfunc add}")
	if got := sky.Cloud(testImages(), testImages().Find("red"), 4).NRGBAAt(9, 9); !sky.Sky || sky.SkyBox != "env/moon" || got != (color.NRGBA{100, 200, 0, 255}) {
		t.Errorf("got %v from %+v", got, sky)
	}
}

func FuzzScript(f *testing.F) {
	f.Add("a\n{\ncull none\nfogparms ( 1 1 1 ) 9\n{\nanimmap 2 red green\ntcmod scale 2 3\nrgbgen wave sin 0 1 0 1\n}\n{\nmap film\nblendfunc blend\ntcgen environment\n}\n}")
	f.Fuzz(func(t *testing.T, script string) {
		for _, body := range Entries(script) {
			if look := Parse(body).Flatten(testImages()); len(look.Frames) > maxFrames || look.Blend > Multiply {
				t.Fatalf("got %+v", look)
			}
		}
	})
}

func TestOnlySpritesThatDriftAreHidden(t *testing.T) {
	const sprite, move = "deformVertexes autoSprite\n", "deformVertexes move 0 0 64 sawtooth 0 1 0 1\n"
	for body, hidden := range map[string]bool{sprite: false, move: false, sprite + move: true, move + sprite: true} {
		if sh := Parse(body); sh.NoDraw != hidden {
			t.Errorf("%q gives %+v", body, sh)
		}
	}
}
