package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

func grey(level uint8) color.NRGBA { return rendertest.Grey(level) }

func flat(c color.NRGBA) *bsp.Texture { return rendertest.Checks(1, 1, c, c) }

// wall returns a scene whose whole view is one repeat of a material.
func wall(m bsp.Material, frames ...*bsp.Texture) (*render.Scene, rendertest.Builder, *bsp.Face) {
	b := rendertest.NewBuilder()
	f := b.Wall(b.Material(m, frames...), 100, -100, 100, 100, -100)
	return &render.Scene{Map: b.Map}, b, f
}

func TestLightmapsAddTheirStylesAndBrightenUpToTwice(t *testing.T) {
	s := newStudio(t)
	scene, _, f := wall(bsp.Material{}, flat(grey(100)))
	rendertest.Light(f, 0, [4]byte{0, 128, 0, 128})
	rendertest.Light(f, 9, [4]byte{64, 64, 64, 64})
	p := s.take(scene)
	p.expect(-100, 0, grey(50), "one layer")
	p.expect(0, 50, grey(100), "half way")
	p.expect(99, 0, grey(150), "both layers")
	scene.Styles = []float32{1, 9: 0}
	s.take(scene).expect(99, 0, grey(100), "style off")
	scene.Styles[9] = 9
	s.take(scene).expect(99, 0, grey(200), "the brightest light")
	scene.Styles[9], s.Options.Brightness = 1, 1
	s.take(scene).expect(-100, 0, grey(100), "brightness")
}

func TestVerticesLightAMesh(t *testing.T) {
	scene, b, f := wall(bsp.Material{}, flat(grey(100)))
	f.Plane, f.Indices, b.Indices = bsp.Plane{}, bsp.Span{Count: 6}, []int32{0, 1, 2, 0, 3, 2}
	b.Corners(f)[1].Light = color.RGBA{255, 0, 128, 255}
	p := newStudio(t).take(scene)
	p.expect(99, 99, color.NRGBA{200, 0, 100, 255}, "the lit corner")
	p.expect(-90, -90, black(), "the triangle that faces away")
}

func TestGlowIgnoresLight(t *testing.T) {
	texture := rendertest.Checks(2, 1, red(), green())
	texture.Glow = &image.Alpha{Pix: []byte{255, 0, 0, 0}, Stride: 2, Rect: texture.Image.Rect}
	for _, light := range []byte{0, 255} {
		scene, _, f := wall(bsp.Material{}, texture)
		rendertest.Light(f, 0, [4]byte{light, light, light, light})
		p := newStudio(t).take(scene)
		p.expect(-50, 50, red(), "the glowing texel")
		p.expect(50, 50, color.NRGBA{0, light, 0, 255}, "another")
	}
}

func TestTexturesAnimateScrollAndRipple(t *testing.T) {
	s := newStudio(t)
	scene, _, _ := wall(bsp.Material{FrameTime: time.Second}, flat(red()), flat(green()))
	for i, want := range []color.NRGBA{red(), green(), red()} {
		scene.Time = time.Duration(i) * time.Second
		s.take(scene).expect(0, 0, want, "frames in turn")
	}
	scene, _, _ = wall(bsp.Material{Scroll: mgl32.Vec2{0.25, 0}}, rendertest.Checks(2, 1, red(), green()))
	s.take(scene).expect(-20, 50, red(), "before scrolling")
	scene.Time = 1000*time.Hour + time.Second
	s.take(scene).expect(-20, 50, green(), "after scrolling")

	scene, _, _ = wall(bsp.Material{Flags: bsp.SurfaceWarp}, rendertest.Checks(2, 1, red(), green()))
	still := s.take(scene)
	scene.Time = time.Second
	if moved := still.differences(s.take(scene)); moved < 1000 || moved > size*size/3 {
		t.Errorf("a ripple changed %d pixels", moved)
	}
}

func TestBlends(t *testing.T) {
	for name, c := range map[string]struct {
		material     bsp.Material
		solid, clear color.NRGBA
	}{
		"opaque":   {bsp.Material{}, red(), green()},
		"mask":     {bsp.Material{Blend: bsp.BlendMask}, red(), grey(100)},
		"alpha":    {bsp.Material{Blend: bsp.BlendAlpha, Alpha: 0.5}, color.NRGBA{150, 50, 50, 255}, grey(100)},
		"add":      {bsp.Material{Blend: bsp.BlendAdd, Alpha: 1}, color.NRGBA{255, 100, 100, 255}, grey(100)},
		"multiply": {bsp.Material{Blend: bsp.BlendMultiply}, color.NRGBA{78, 0, 0, 255}, color.NRGBA{0, 78, 0, 255}},
		"unseen":   {bsp.Material{Flags: bsp.SurfaceNoDraw}, grey(100), grey(100)},
	} {
		scene, b, _ := wall(c.material, rendertest.Checks(2, 1, red(), color.NRGBA{G: 200}))
		b.Wall(b.Plain(grey(100)), 200, -200, 200, 200, -200)
		b.Wall(b.Plain(grey(30)), 50, -50, 50, -10, -50)
		p := newStudio(t).take(scene)
		p.expect(-50, 50, c.solid, name)
		p.expect(50, 50, c.clear, name+", where alpha is 0")
		p.expect(50, -50, grey(30), name+", behind a wall")
	}
}

func TestBlendedSurfacesGoFurthestFirst(t *testing.T) {
	glass := bsp.Material{Blend: bsp.BlendAlpha, Alpha: 0.5}
	scene, b, _ := wall(glass, flat(red()))
	b.Wall(b.Material(glass, flat(green())), 200, -200, 200, 200, -200)
	newStudio(t).take(scene).expect(0, 0, color.NRGBA{100, 50, 0, 255}, "red before green")
}

func TestOnlyTwoSidedFacesShowFromBehind(t *testing.T) {
	for flags, want := range map[bsp.SurfaceFlags]color.NRGBA{0: black(), bsp.SurfaceTwoSided: red()} {
		scene, _, _ := wall(bsp.Material{Flags: flags}, flat(red()))
		scene.Camera = render.Camera{Origin: mgl32.Vec3{200, 0, 0}, Angles: mgl32.Vec3{0, 180, 0}}
		newStudio(t).take(scene).expect(0, 0, want, "from behind")
	}
}

func TestFogFollowsItsFormula(t *testing.T) {
	s := newStudio(t)
	scene, _, _ := wall(bsp.Material{}, flat(grey(250)))
	for _, density := range []float64{0.002, 0.01, 0.017, 1} {
		scene.Map.Fog = bsp.Fog{Density: float32(density), Colour: mgl32.Vec3{0.2, 0.2, 0.2}}
		s.take(scene).expect(0, 0, grey(uint8(51+199*math.Exp(-density*density*1e4))), "fog")
	}
}

func TestALightFadesToItsRadiusAndStopsAtWalls(t *testing.T) {
	s := newStudio(t)
	scene, _, f := wall(bsp.Material{}, flat(grey(200)))
	rendertest.Light(f, 0, [4]byte{})
	for range 40 {
		scene.Lights = append(scene.Lights, render.Light{Origin: mgl32.Vec3{900, 0, 0}, Radius: 5})
	}
	scene.Lights = append(scene.Lights, render.Light{Origin: mgl32.Vec3{100, -20, 30}, Radius: 60, Colour: mgl32.Vec3{1, 0, 0}})
	p := s.take(scene)
	p.expect(20, 30, red(), "the centre")
	p.expect(20, 0, color.NRGBA{113, 0, 0, 255}, "half way")
	p.expect(-41, 30, black(), "the rim")
	scene.Lights[40].Origin[0] = 120
	s.take(scene).expect(20, 30, black(), "a light behind the wall")
}

func TestSkyBoxSidesAreAsACameraSeesThem(t *testing.T) {
	s, box := newStudio(t), rendertest.SkyBox()
	for side, angles := range []mgl32.Vec3{{}, {0, 180, 0}, {0, 90, 0}, {0, 270, 0}, {-90, 0, 0}, {90, 0, 0}} {
		// A mark in one corner tells a half turn from none.
		mark := box[side].Image
		for i := range 16 {
			mark.SetNRGBA(i%4, i/4, black())
		}
		b := rendertest.NewBuilder()
		b.SkyBox = box
		b.Submodel()
		b.Wall(b.Material(bsp.Material{Flags: bsp.SurfaceSky}), 50, -60, 60, 60, -60)
		p := s.take(&render.Scene{Map: b.Map, Camera: render.Camera{Angles: angles}, Brushes: []render.Brush{{Model: 1, Angles: angles}}})
		p.expect(-95, 95, black(), "the mark")
		p.expect(-50, 50, mark.NRGBAAt(8, 8), "the top left")
		p.expect(50, 50, grey(255), "the top right")
	}
}

func TestCloudsAreFarOffAndHideWhatIsBehind(t *testing.T) {
	s := newStudio(t)
	near := []*bsp.Texture{rendertest.Checks(8, 2, green(), color.NRGBA{})}
	scene, b, _ := wall(bsp.Material{Flags: bsp.SurfaceSky, Alternate: near}, flat(red()))
	b.Wall(b.Plain(grey(100)), 101, -50, 50, 50, -50)
	p := s.take(scene)
	reds, greens := p.count(func(c color.RGBA) bool { return c == color.RGBA(red()) }), p.count(func(c color.RGBA) bool { return c == color.RGBA(green()) })
	if reds+greens != size*size || min(reds, greens) < size*size/3 {
		t.Errorf("%d pixels are far clouds and %d near ones", reds, greens)
	}
	scene.Camera.Origin = mgl32.Vec3{40, 10, -20}
	if moved := p.differences(s.take(scene)); moved > 20 {
		t.Errorf("walking moved %d pixels of the sky", moved)
	}
}

func TestTexturesAreTrueInPerspectiveAndCalmAfar(t *testing.T) {
	b := rendertest.NewBuilder()
	// The floor's checks are 20 units across, and 10 below the eye. It is far from the origin.
	b.Repeat(b.Floor(b.Material(bsp.Material{}, rendertest.Checks(48, 24, grey(0), grey(200))), 19990, 16000, 24000, 4000), 200)
	p := newStudio(t).take(&render.Scene{Map: b.Map, Camera: render.Camera{Origin: mgl32.Vec3{20000, 0, 20000}}})
	for down := 16; down < 100; down++ {
		ahead := 10 * 100 / (float64(down) + 0.5)
		for right := -100; right < 100; right++ {
			x, y := (4000-ahead)/20, (4000+(float64(right)+0.5)*ahead/100)/20
			if math.Abs(x-math.Round(x)) > 0.17 && math.Abs(y-math.Round(y)) > 0.17 {
				p.expect(right, -1-down, grey(uint8((int(x)+int(y))%2*200)), "a check")
			}
		}
	}
	for right := -100; right < 100; right++ {
		p.expect(right, -3, grey(100), "far checks should blend")
	}
}

func TestSmoothFilteringMixesTexelsAndWraps(t *testing.T) {
	s := newStudio(t)
	s.Options.Smooth = true
	scene, _, _ := wall(bsp.Material{}, rendertest.Checks(2, 1, grey(0), grey(200)))
	p := s.take(scene)
	p.expect(-50, 49, grey(0), "a texel's centre")
	p.expect(0, 49, grey(100), "between two")
	p.expect(-100, 49, grey(100), "where it repeats")
}

func TestSubmodelsMoveTurnFadeAndSwitch(t *testing.T) {
	s, b := newStudio(t), rendertest.NewBuilder()
	b.Wall(b.Plain(grey(100)), 150, -200, 200, 200, -200)
	door := b.Submodel()
	b.Wall(b.Material(bsp.Material{Alternate: []*bsp.Texture{flat(green())}}, flat(red())), 0, 10, 50, 5, -5)
	scene, at := &render.Scene{Map: b.Map}, mgl32.Vec3{100, 0, 0}
	for name, c := range map[string]struct {
		brush     render.Brush
		right, up int
		want      color.NRGBA
	}{
		"placed":        {render.Brush{Origin: at}, 30, 0, red()},
		"rolled":        {render.Brush{Origin: at, Angles: mgl32.Vec3{0, 0, 90}}, 0, -30, red()},
		"turned away":   {render.Brush{Origin: at, Angles: mgl32.Vec3{0, 180, 0}}, -30, 0, grey(100)},
		"switched":      {render.Brush{Origin: at, Alternate: true}, 30, 0, green()},
		"faded":         {render.Brush{Origin: at, Fade: 0.5}, 30, 0, color.NRGBA{150, 50, 50, 255}},
		"additive":      {render.Brush{Origin: at, Additive: true}, 30, 0, color.NRGBA{255, 100, 100, 255}},
		"flush in wall": {render.Brush{Origin: mgl32.Vec3{150, 0, 0}}, 20, 0, grey(100)},
	} {
		c.brush.Model = door
		scene.Brushes = []render.Brush{c.brush}
		s.take(scene).expect(c.right, c.up, c.want, name)
	}
}

func TestSpritesLinesAndWash(t *testing.T) {
	scene, _, _ := wall(bsp.Material{}, flat(grey(100)))
	scene.Sprites = []render.Sprite{
		{Origin: mgl32.Vec3{50, 25, 25}, Radius: 10, Colour: red()},
		{Origin: mgl32.Vec3{100, -50, 50}, Radius: 20, Normal: mgl32.Vec3{-1, 0, 0}, Colour: green(), Additive: true},
		{Origin: mgl32.Vec3{101, 0, 0}, Radius: 20, Colour: red()},
	}
	scene.Lines = []render.Line{
		{From: mgl32.Vec3{1000, 900, -495}, To: mgl32.Vec3{1000, -900, -495}, Colour: green(), OnTop: true},
		{From: mgl32.Vec3{1000, 900, -695}, To: mgl32.Vec3{1000, -900, -695}, Colour: green()},
		{From: mgl32.Vec3{-50, 0, -40}, To: mgl32.Vec3{50, 0, -40}, Width: 4, Colour: red()},
	}
	s := newStudio(t)
	p := s.take(scene)
	p.expect(-50, 50, red(), "a sprite's centre")
	p.expect(-68, 68, grey(100), "a sprite's corner")
	p.expect(50, 50, color.NRGBA{100, 255, 100, 255}, "a mark in the wall's plane")
	p.expect(0, 0, grey(100), "a sprite behind the wall")
	p.expect(30, -50, green(), "a thin line on top")
	p.expect(30, -70, grey(100), "a line behind the wall")
	p.expect(3, -90, red(), "a line from behind the eye")
	scene.Wash = color.NRGBA{0, 0, 0, 128}
	s.take(scene).expect(30, -50, color.NRGBA{0, 100, 0, 255}, "the wash")
}
