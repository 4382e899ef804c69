package rendertest

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/bsp/shader"
	"footfall/assets/model"
	"footfall/render"
)

// stageImages are what the tests' shaders may name.
type stageImages struct{}

func (stageImages) Reserve(int) bool { return true }

func (stageImages) Find(name string) *image.NRGBA {
	red, green := color.NRGBA{100, 0, 0, 255}, color.NRGBA{0, 100, 0, 255}
	// The first colour is in the top left and bottom right quarters.
	quarters, ok := map[string][2]color.NRGBA{
		"red": {red, red}, "green": {green, green}, "grey": {Grey(200), Grey(200)}, "checks": {red, green},
		"film": {{0, 0, 200, 51}, {0, 0, 200, 51}}, "holes": {Grey(100), {0, 0, 100, 0}},
	}[name]
	if !ok {
		return nil
	}
	return Checks(32, 16, quarters[0], quarters[1]).Image
}

// Shaded adds a material with a Quake III shader, in whose text a semicolon ends a
// line. Its images are red, green, grey, checks, film and holes.
func (b Builder) Shaded(body string) int32 {
	sh, _ := shader.Parse(strings.ReplaceAll(body, ";", "\n")).Resolve(stageImages{})
	m := bsp.Material{Shader: &sh}
	if sh.Sky {
		m.Flags = bsp.SurfaceSky
	}
	return b.Material(m, &bsp.Texture{Image: sh.Still()})
}

// Detail gives the vertices what shaders need, once all faces are there.
func (b Builder) Detail() {
	for _, f := range b.Faces {
		for _, v := range b.Corners(&f) {
			b.Details = append(b.Details, bsp.VertexDetail{Normal: f.Plane.Normal, PageUV: v.UV, Alpha: 1})
		}
	}
}

// Flare adds a lamp's glare, which shines towards -X.
func (b Builder) Flare(at mgl32.Vec3) {
	material := b.Shaded("{clampmap grey; blendfunc add; rgbGen vertex}")
	b.Materials[material].Flags = bsp.SurfaceFlare
	corners := b.Corners(b.Wall(material, 0, 0, 1, 1, 0))
	for i := range corners {
		corners[i].Position, corners[i].Light = at, color.RGBA{255, 255, 0, 255}
	}
}

// Stages returns a scene that has some of all that Quake III's shaders can do.
func Stages() *render.Scene {
	b := NewBuilder()
	b.SkyBox = SkyBox()
	b.FogVolumes = []bsp.FogVolume{{
		Fog: shader.Fog{Colour: mgl32.Vec3{0.2, 0.5, 0.7}, Opaque: 200}, Surface: bsp.Plane{Normal: mgl32.Vec3{0, 0, 1}, Dist: -20},
		Bounds: bsp.Box{Min: mgl32.Vec3{-50, -400, -60}, Max: mgl32.Vec3{300, 400, -20}},
	}}
	floor := b.Repeat(b.Floor(b.Shaded("{map checks; rgbGen identity} {map grey; blendfunc blend; alphaGen vertex} {map $lightmap; blendfunc filter}"), -60, -50, 300, 400), 5)
	floor.Fog = 1
	Light(floor, 0, [4]byte{30, 250, 120, 60})
	b.Wall(b.Shaded("skyParms box 256 -; {map holes; blendfunc blend; tcMod scale 3 3; tcMod scroll 0.1 0}"), 300, -400, 400, 400, -60)
	for i, body := range []string{
		"{map $lightmap; rgbGen identity} {map checks; blendfunc filter} {map holes; blendfunc GL_ONE GL_SRC_ALPHA; tcMod rotate 20}",
		"{map holes; alphaFunc GE128} {map checks; blendfunc add; depthFunc equal; tcMod turb 0 0.2 0 1}",
		"{map holes; alphaFunc LT128; rgbGen wave sin 1 0.5 0 1}",
		"{clampmap checks; tcMod stretch triangle 0.5 0.2 0 1} {map checks; blendfunc GL_DST_COLOR GL_SRC_COLOR; tcMod scale 4 4}",
		"deformVertexes wave 50 sin 0 8 0 1; {map checks; tcGen environment; tcMod scale 4 4; blendfunc GL_DST_COLOR GL_ONE}",
		"deformVertexes autoSprite; {animMap 2 red holes; blendfunc GL_ONE_MINUS_DST_COLOR GL_ONE_MINUS_SRC_COLOR; alphaFunc GT0}",
	} {
		Light(b.Wall(b.Shaded(body), 150, float32(45*i-135), float32(45*i-95), 30, -30), 0, [4]byte{90, 200, 40, 128})
	}
	b.Flare(mgl32.Vec3{140, 0, 50})
	b.Detail()
	b.Details[0].Alpha, b.Details[2].Alpha = 0, 0.3
	return &render.Scene{
		Map: b.Map, Time: 1700 * time.Millisecond, Camera: render.Camera{Angles: mgl32.Vec3{3, -2, 4}, FOV: 90},
		Figures: []render.Figure{
			{Model: Card(model.Material{}), Origin: mgl32.Vec3{110, 40, -45}},
			{Model: Card(model.Material{Texture: stageImages{}.Find("checks")}), Origin: mgl32.Vec3{110, -40, -45}},
		},
		Lights: []render.Light{{Origin: mgl32.Vec3{120, 90, -20}, Radius: 90, Colour: mgl32.Vec3{1, 0.5, 0.1}}},
	}
}
