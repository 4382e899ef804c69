package render_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/bsp/shader"
	"footfall/assets/model"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

func rgb(r, g, b uint8) color.NRGBA { return color.NRGBA{r, g, b, 255} }

// shaded returns a scene whose whole view is one repeat of a shader, in light of one
// and a half, before a wall of grey 80.
func shaded(body string) (*render.Scene, rendertest.Builder) {
	b := rendertest.NewBuilder()
	rendertest.Light(b.Wall(b.Shaded(body), 100, -100, 100, 100, -100), 0, [4]byte{192, 192, 192, 192})
	b.Wall(b.Plain(grey(80)), 200, -200, 200, 200, -200)
	b.Detail()
	return &render.Scene{Map: b.Map, Time: 250 * time.Millisecond}, b
}

// The game doubles its picture, so rgbGen identity shows an image twice as bright.
func TestStagesBlendAsInTheirOwnGame(t *testing.T) {
	const light = "{map $lightmap; blendfunc filter}"
	s := newStudio(t)
	for body, want := range map[string]color.NRGBA{
		"{map red}":                          rgb(100, 0, 0),
		"{map red; rgbGen identity}":         rgb(200, 0, 0),
		"{map red; rgbGen identity}" + light: rgb(150, 0, 0),
		"{map red}" + light:                  rgb(75, 0, 0),
		"{map $lightmap; rgbGen identity} {map red; blendfunc filter} {map green; blendfunc add}":               rgb(150, 100, 0),
		"{map grey; rgbGen identity} {map red; blendfunc add} {map green; blendfunc filter}":                    rgb(0, 157, 0),
		"{map $lightmap; rgbGen identity} {map film; blendfunc GL_DST_COLOR GL_SRC_ALPHA; rgbGen const 0 0 .5}": rgb(77, 77, 227),
		"{map red} {map grey; blendfunc GL_DST_COLOR GL_SRC_COLOR}":                                             rgb(157, 0, 0),
		"{map red} {map film; blendfunc blend}":                                                                 rgb(80, 0, 40),
		"{map red} {map gone; blendfunc add}":                                                                   rgb(100, 0, 0),
		"{map red; blendfunc add} {map green}":                                                                  rgb(0, 100, 0),
		"{map $whiteimage; rgbGen const ( 0 0.1 0.5 )}":                                                         rgb(0, 51, 255),
		"{map red} { }":                                                rgb(100, 0, 0),
		"{map red; rgbGen vertex}":                                     rgb(50, 0, 0),
		"{map red; rgbGen exactVertex}":                                rgb(100, 0, 0),
		"{map red; rgbGen wave sawtooth 0 2 0 1}":                      rgb(50, 0, 0),
		"{animMap 8 green green red green}":                            rgb(100, 0, 0),
		"{map red; blendfunc add}":                                     rgb(180, 80, 80),
		"{map red; blendfunc filter}":                                  rgb(31, 0, 0),
		"{map red; blendfunc GL_DST_COLOR GL_ONE}":                     rgb(111, 80, 80),
		"{map red; blendfunc blend; alphaGen wave triangle 0 0.5 0 1}": rgb(90, 40, 40),
		"{map film; blendfunc blend; alphaFunc GE128}":                 grey(80),
		"{map film; alphaFunc GT0}":                                    rgb(0, 0, 200),
		"portal; {map film; blendfunc blend}":                          rgb(0, 0, 40),
	} {
		scene, _ := shaded(body)
		p := s.take(scene)
		if off := p.count(func(c color.RGBA) bool { return apart(c, color.RGBA(want)) > 3 }); off > 0 {
			t.Errorf("%s: %d pixels are not %v, and the middle one is %v", body, off, want, p.at(0, 0))
		}
	}
}

func TestLaterStagesKeepOutOfAMasksHoles(t *testing.T) {
	s := newStudio(t)
	for test, filled := range map[string]color.NRGBA{"GE128": rgb(200, 100, 100), "LT128": rgb(100, 0, 100)} {
		scene, _ := shaded("{map holes; alphaFunc " + test + "} {map red; blendfunc add; depthFunc equal}")
		p, side := s.take(scene), map[string]int{"GE128": -50, "LT128": 50}[test]
		p.expect(side, 50, filled, test)
		p.expect(-side, 50, grey(80), test+"'s hole")
	}
}

func TestTextureCoordinatesMove(t *testing.T) {
	s := newStudio(t)
	// The image is red in the top left and bottom right. These are the pixels 80 and 20
	// left and 20 and 80 right of the centre, 30 above it, after a quarter of a second.
	for stage, want := range map[string]string{
		"map checks":                                       "rrgg",
		"map checks; tcMod scroll 1 0":                     "rggr",
		"map checks; tcMod scale 2 1":                      "rgrg",
		"map checks; tcMod scroll 1 0; tcMod scale 2 1":    "grgr",
		"map checks; tcMod scale 2 1; tcMod scroll 2 0":    "grgr",
		"map checks; tcMod rotate 180":                     "grrg",
		"map checks; tcMod transform 0 1 1 0 0.5 0":        "ggrr",
		"map checks; tcMod stretch square 0.25 0.25 0 1":   "grgr",
		"clampmap checks; tcMod stretch square 0.5 0 0 1":  "rrgg",
		"map checks; tcGen vector ( 0 0.005 0 ) ( 0 0 0 )": "rrgg",
		"map checks; tcGen environment; tcMod scroll 0 2":  "rrgg",
	} {
		scene, _ := shaded("{" + stage + "}")
		p, got := s.take(scene), ""
		for _, right := range []int{-80, -20, 20, 80} {
			got += map[bool]string{true: "r", false: "g"}[p.at(right, 30).R > 50]
		}
		if got != want {
			t.Errorf("%s shows %s, want %s", stage, got, want)
		}
	}
}

func TestAStrobeCanBeHeldSteady(t *testing.T) {
	s := newStudio(t)
	scene, _ := shaded("{map red; rgbGen wave square 0 1 0 1}")
	for now, strobing := range map[time.Duration]uint8{250 * time.Millisecond: 100, 750 * time.Millisecond: 0} {
		scene.Time, scene.Steady = now, false
		s.take(scene).expect(0, 0, rgb(strobing, 0, 0), "strobing")
		scene.Steady = true
		s.take(scene).expect(0, 0, rgb(50, 0, 0), "steady")
	}
}

func TestVertexAlphaBlendsTerrain(t *testing.T) {
	scene, b := shaded("{map red} {map green; blendfunc blend; alphaGen vertex}")
	b.Details[0].Alpha, b.Details[3].Alpha = 0, 0
	p := newStudio(t).take(scene)
	p.expect(-100, 0, rgb(100, 0, 0), "no alpha")
	p.expect(50, 20, rgb(25, 75, 0), "three quarters")
}

func TestDeformedFacesShowWhereTheyGo(t *testing.T) {
	s := newStudio(t)
	for deform, want := range map[string]int{
		"move 0 150 0 sin 0 1 0 1": 20 * 20, // from out of view
		"wave 0 square 0 50 0 1":   0,
	} {
		b := rendertest.NewBuilder()
		b.Wall(b.Shaded("deformVertexes "+deform+"; {map red}"), 100, 140, 160, 10, -10)
		b.Detail()
		if got := s.take(&render.Scene{Map: b.Map, Time: 250 * time.Millisecond}).count(notBlack); got != want {
			t.Errorf("%s covers %d pixels, want %d", deform, got, want)
		}
	}
}

func TestSpritesFaceTheEye(t *testing.T) {
	s := newStudio(t)
	for deform, height := range map[string]float32{"autoSprite": 20, "autoSprite2": 60} {
		b := rendertest.NewBuilder()
		b.Wall(b.Shaded("deformVertexes "+deform+"; {map checks}"), 0, -10, 10, height/2, -height/2)
		b.Detail()
		for yaw, eye := range map[float32]mgl32.Vec3{0: {-100, 0, 0}, 90: {0, -100, 0}, 180: {100, 0, 0}} {
			p := s.take(&render.Scene{Map: b.Map, Camera: render.Camera{Origin: eye, Angles: mgl32.Vec3{0, yaw, 0}}})
			if got := p.count(notBlack); got != 20*int(height) {
				t.Errorf("%s covers %d pixels at yaw %v", deform, got, yaw)
			}
			p.expect(-5, 5, rgb(100, 0, 0), deform+"'s top left")
		}
	}
}

func TestFogHidesByTheWayThroughIt(t *testing.T) {
	s := newStudio(t)
	for body, seen := range map[string][3]color.NRGBA{
		"{map red}":                {rgb(100, 0, 0), rgb(75, 0, 64), rgb(50, 0, 128)},
		"{map red; blendfunc add}": {rgb(180, 80, 80), rgb(155, 80, 80), rgb(130, 80, 80)},
	} {
		// The fog starts behind the wall, three quarters of the way to it, or behind the eye.
		for i, start := range []float32{150, 75, -10} {
			scene, b := shaded(body)
			b.Faces[0].Fog, b.FogVolumes = 1, []bsp.FogVolume{{
				Fog: shader.Fog{Colour: mgl32.Vec3{0, 0, 1}, Opaque: 400}, Surface: bsp.Plane{Normal: mgl32.Vec3{-1, 0, 0}, Dist: -start},
			}}
			s.take(scene).expect(30, 60, seen[i], body)
		}
	}
}

func TestFogHidesFiguresAndEffectsInIt(t *testing.T) {
	s, b := newStudio(t), rendertest.NewBuilder()
	b.FogVolumes = []bsp.FogVolume{{
		Fog: shader.Fog{Colour: mgl32.Vec3{0, 0, 1}, Opaque: 400}, Bounds: bsp.Box{Min: mgl32.Vec3{-9, -200, -200}, Max: mgl32.Vec3{200, 200, 20}},
	}}
	plain, textured := rendertest.Card(model.Material{Unlit: true}), rendertest.Card(model.Material{Unlit: true, Texture: flat(red()).Image})
	p := s.take(&render.Scene{
		Map: b.Map, Lines: []render.Line{{From: mgl32.Vec3{100, 9, 0}, To: mgl32.Vec3{100, -9, 0}, Width: 8, Colour: green()}},
		Figures: []render.Figure{
			{Model: plain, Origin: mgl32.Vec3{100, 50, -50}}, {Model: textured, Origin: mgl32.Vec3{100, -50, -50}}, {Model: textured, Origin: mgl32.Vec3{100, 0, 60}},
		},
	})
	p.expect(-50, -50, rgb(128, 128, 255), "a plain figure")
	p.expect(50, -50, rgb(100, 0, 128), "a textured one")
	p.expect(0, 60, red(), "one above the fog")
	p.expect(0, 0, rgb(0, 100, 0), "a line")
}

func TestCloudsDriftOverTheBoxAndStayAsTheEyeMoves(t *testing.T) {
	s, b := newStudio(t), rendertest.NewBuilder()
	b.SkyBox = &bsp.SkyBox{flat(grey(50)), flat(grey(50)), flat(grey(50)), flat(grey(50)), flat(grey(50)), flat(grey(50))}
	b.Wall(b.Shaded("skyParms box 512 -; {map checks; blendfunc add; tcMod scale 4 4; tcMod scroll 0.5 0}"), 100, -400, 400, 400, -400)
	b.Detail()
	scene := &render.Scene{Map: b.Map, Camera: render.Camera{Angles: mgl32.Vec3{-20, 0, 0}}}
	first := s.take(scene)
	reds := first.count(func(c color.RGBA) bool { return apart(c, color.RGBA(rgb(150, 50, 50))) < 3 })
	if reds < size*size/4 || reds > size*size*3/4 {
		t.Errorf("%d pixels are red clouds over the box", reds)
	}
	scene.Camera.Origin = mgl32.Vec3{40, 30, 20}
	if n := s.take(scene).differences(first); n != 0 {
		t.Errorf("%d pixels changed as the eye moved", n)
	}
	scene.Time = time.Second
	if n := s.take(scene).differences(first); n < size*size*3/4 {
		t.Errorf("%d pixels changed in half a repeat", n)
	}
}

func TestAFlareShowsOnlyWhileItsLampDoes(t *testing.T) {
	s, b := newStudio(t), rendertest.NewBuilder()
	b.Wall(b.Plain(grey(20)), 100, -100, 100, 100, -100)
	b.Flare(mgl32.Vec3{100, 0, 0})
	b.Detail()
	scene := &render.Scene{Map: b.Map}
	s.take(scene).expect(8, 8, rgb(111, 111, 20), "beside the lamp")
	// An unseen slab from X = 40 to 50 gets in the way.
	b.Planes = []bsp.Plane{{Normal: mgl32.Vec3{1, 0, 0}, Dist: 50}, {Normal: mgl32.Vec3{-1, 0, 0}, Dist: -40}}
	b.BrushSides, b.Brushes = []bsp.BrushSide{{Plane: 0}, {Plane: 1}}, []bsp.Brush{{Contents: bsp.Solid, Sides: bsp.Span{Count: 2}}}
	b.LeafBrushes, b.Leaves[0].Brushes = []int32{0}, bsp.Span{Count: 1}
	s.take(scene).expect(8, 8, grey(20), "behind a brush")
}

func TestStagesAllocateNothing(t *testing.T) {
	s, scene := newStudio(t), rendertest.Stages()
	frame := func() { s.back.Draw(s.Build(scene, size, size)) }
	frame()
	if allocations := testing.AllocsPerRun(5, frame); allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}
