package rendertest

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/model"
	"footfall/render"
)

// Character loads the built-in character.
func Character(tb testing.TB) *model.Model {
	tb.Helper()
	m, err := model.Load(model.FS(builtin.FS()), builtin.Character)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// Courtyard loads the built-in map.
func Courtyard(tb testing.TB) *bsp.Map {
	tb.Helper()
	files := assets.NewPath()
	files.AddBuiltIn(builtin.FS())
	m, err := bsp.Load(files, builtin.Map)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// Card returns a white prop that is a square one metre across, about its origin
// and facing -X.
func Card(material model.Material) *model.Model {
	mesh := model.Mesh{Indices: []uint32{0, 2, 1, 0, 3, 2}, Material: material}
	for _, uv := range []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		mesh.Vertices = append(mesh.Vertices, model.Vertex{
			Position: mgl32.Vec3{0, 0.5 - uv[0], 0.5 - uv[1]}, Normal: mgl32.Vec3{-1, 0, 0}, UV: uv,
			Colour: color.RGBA{255, 255, 255, 255}, Weights: [4]float32{1},
		})
	}
	return &model.Model{Meshes: []model.Mesh{mesh}, Radius: 0.71}
}

// Doorway returns a scene with two characters inside each other, and a third half
// behind a door frame.
func Doorway(character *model.Model) *render.Scene {
	b := NewBuilder()
	stone := b.Material(bsp.Material{}, Checks(48, 12, Grey(90), Grey(130)))
	b.Floor(stone, -40, -50, 400, 300)
	b.Wall(stone, 400, -300, 300, 300, -40)
	b.Wall(b.Plain(color.NRGBA{150, 110, 60, 255}), 100, 30, 200, 100, -40)
	b.Wall(b.Plain(color.NRGBA{150, 110, 60, 255}), 100, -200, 30, 100, 30)
	stand := func(x, y, yaw float32, tint color.RGBA) render.Figure {
		state := anim.State{Yaw: yaw, LegYaw: yaw, Speed: anim.WalkSpeed, Phase: yaw / 360}
		return render.Figure{Model: character, Origin: mgl32.Vec3{x, y, -40}, State: state, Tint: tint, Shadow: true}
	}
	return &render.Scene{Map: b.Map, Camera: render.Camera{FOV: 90}, Figures: []render.Figure{
		stand(75, 20, 150, color.RGBA{255, 40, 40, 255}), stand(76, 17, 230, color.RGBA{40, 255, 40, 255}),
		stand(115, -34, 180, color.RGBA{60, 60, 255, 255}),
	}}
}

// Gallery returns a scene that has some of everything that can be drawn.
func Gallery(character *model.Model) *render.Scene {
	s := Doorway(character)
	s.Map, s.Time, s.Styles = galleryMap(), 1300*time.Millisecond, []float32{1, 0.6}
	s.Camera.Angles = mgl32.Vec3{3, -2, 4}
	s.Brushes = []render.Brush{
		{Model: 1, Origin: mgl32.Vec3{150, -60, 50}, Angles: mgl32.Vec3{10, 30, 20}, Alternate: true},
		{Model: 1, Origin: mgl32.Vec3{150, -20, 50}, Fade: 0.5},
		{Model: 1, Origin: mgl32.Vec3{150, 20, 50}, Additive: true},
	}
	holes := Checks(24, 6, color.NRGBA{250, 200, 40, 255}, color.NRGBA{}).Image
	s.Figures[0].Held = Card(model.Material{TwoSided: true, Unlit: true})
	s.Figures = append(s.Figures,
		render.Figure{Model: Card(model.Material{Texture: holes, Masked: true}), Origin: mgl32.Vec3{60, -30, -10}},
		render.Figure{Model: Card(model.Material{Texture: holes}), Origin: mgl32.Vec3{8, -14, -18}, Angles: mgl32.Vec3{0, -75, 0}, View: render.InHand},
	)
	s.Figures = append(s.Figures, materialCards(holes)...)
	s.Lights = []render.Light{
		{Origin: mgl32.Vec3{120, 40, -20}, Radius: 90, Colour: mgl32.Vec3{1, 0.5, 0.1}},
		{Origin: mgl32.Vec3{270, -100, 0}, Radius: 120, Colour: mgl32.Vec3{0.1, 0.4, 1}},
	}
	s.Sprites = []render.Sprite{
		{Origin: mgl32.Vec3{90, 60, 10}, Radius: 12, Colour: color.NRGBA{255, 160, 40, 255}, Additive: true},
		{Origin: mgl32.Vec3{95, 50, 12}, Radius: 12, Colour: color.NRGBA{200, 220, 255, 150}},
		{Origin: mgl32.Vec3{110, -5, -40}, Radius: 12, Normal: mgl32.Vec3{0, 0, 1}, Colour: color.NRGBA{90, 0, 0, 255}},
	}
	s.Lines = []render.Line{
		{From: mgl32.Vec3{-20, 10, -10}, To: mgl32.Vec3{300, -20, 20}, Width: 1, Colour: color.NRGBA{255, 255, 100, 200}, Additive: true},
		{From: mgl32.Vec3{900, 500, 100}, To: mgl32.Vec3{900, -500, -100}, Colour: color.NRGBA{0, 255, 0, 255}, OnTop: true},
	}
	s.Wash = color.NRGBA{255, 0, 0, 20}
	return s
}

// materialCards returns a row of cards that wrap, glow and blend.
func materialCards(holes *image.NRGBA) (cards []render.Figure) {
	stripes := Checks(16, 8, color.NRGBA{200, 40, 40, 255}, color.NRGBA{40, 40, 200, 160}).Image
	for i, material := range []model.Material{
		{Texture: stripes, Wrap: [2]model.Wrap{model.Clamp, model.Mirror}},
		{Texture: stripes, Wrap: [2]model.Wrap{model.Mirror, model.Clamp}, Blended: true},
		{Texture: stripes, Masked: true, Cutoff: 200, EmissiveTexture: holes, Emissive: mgl32.Vec3{0, 0.8, 0}},
		{Emissive: mgl32.Vec3{0.5, 0, 0}, Blended: true},
	} {
		card := Card(material)
		for j := range card.Meshes[0].Vertices {
			v := &card.Meshes[0].Vertices[j]
			v.UV, v.Colour.A = v.UV.Mul(2.2).Sub(mgl32.Vec2{0.6, 0.6}), 180
		}
		cards = append(cards, render.Figure{Model: card, Origin: mgl32.Vec3{85, float32(66 - 30*i), 28}, Angles: mgl32.Vec3{0, 20, 0}})
	}
	return cards
}

func galleryMap() *bsp.Map {
	b := NewBuilder()
	b.Fog = bsp.Fog{Density: 0.002, Colour: mgl32.Vec3{0.4, 0.5, 0.6}}
	tiles, blue := Checks(40, 10, Grey(110), color.NRGBA{170, 150, 120, 255}), color.NRGBA{40, 90, 200, 255}
	floor := b.Repeat(b.Floor(b.Material(bsp.Material{}, tiles), -40, -50, 300, 400), 9)
	Light(floor, 0, [4]byte{30, 250, 120, 60})
	Light(floor, 1, [4]byte{100, 0, 0, 90})
	sky := bsp.Material{Flags: bsp.SurfaceSky, Alternate: []*bsp.Texture{Checks(32, 8, Grey(240), color.NRGBA{})}}
	b.Wall(b.Material(sky, Checks(32, 16, blue, Grey(20))), 300, -400, 400, 400, 60)

	glowing := Checks(40, 10, color.NRGBA{255, 120, 0, 255}, Grey(200))
	glowing.Glow = image.NewAlpha(glowing.Image.Rect)
	for i := range glowing.Glow.Pix {
		glowing.Glow.Pix[i] = 255 * (1 - glowing.Image.Pix[4*i+2]/200)
	}
	Light(b.Wall(b.Material(bsp.Material{}, glowing), 300, -400, 0, 60, -40), 0, [4]byte{20, 40, 20, 40})
	curved := b.Wall(b.Material(bsp.Material{Scroll: mgl32.Vec2{0.3, 0.1}}, tiles), 300, 0, 400, 60, -40)
	curved.Plane, curved.Indices, b.Indices = bsp.Plane{}, bsp.Span{Count: 6}, []int32{0, 1, 2, 0, 2, 3}
	b.Corners(curved)[1].Light, b.Corners(curved)[1].Position[0] = color.RGBA{255, 30, 30, 255}, 240

	fence := Checks(16, 4, Grey(220), color.NRGBA{})
	for i, m := range []bsp.Material{
		{Blend: bsp.BlendMask}, {Blend: bsp.BlendAlpha, Alpha: 0.6}, {Blend: bsp.BlendAdd, Alpha: 0.5}, {Blend: bsp.BlendMultiply},
	} {
		b.Wall(b.Material(m, fence), 130, float32(-125+22*i), float32(-105+22*i), 0, -38)
	}
	water := bsp.Material{Flags: bsp.SurfaceWarp | bsp.SurfaceTwoSided, Blend: bsp.BlendAlpha, Alpha: 0.5}
	b.Repeat(b.Floor(b.Material(water, Checks(32, 16, blue, Grey(160))), -34, 150, 220, 100), 3)
	b.Submodel()
	b.Wall(b.Material(bsp.Material{Alternate: []*bsp.Texture{glowing}}, tiles), 0, -15, 15, 15, -15)
	return b.Map
}

// SkyBox returns a box whose every side has a colour of its own in the top left
// and bottom right, and is white elsewhere.
func SkyBox() *bsp.SkyBox {
	var box bsp.SkyBox
	for i := range box {
		box[i] = Checks(32, 16, color.NRGBA{uint8(40 * i), uint8(200 - 40*i), 50, 255}, Grey(255))
	}
	return &box
}
