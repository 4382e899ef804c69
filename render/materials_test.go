package render_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

// pane returns a card of one colour, which fills 160 pixels at 20 units.
func pane(material model.Material, colour color.RGBA) *model.Model {
	card := rendertest.Card(material)
	for i := range card.Meshes[0].Vertices {
		card.Meshes[0].Vertices[i].Colour = colour
	}
	return card
}

func TestBlendedTrianglesAreSortedWhateverTheirOrder(t *testing.T) {
	glass := model.Material{Blended: true, Unlit: true, TwoSided: true}
	// One mesh has a red pane and, behind it, a green one. A blue sprite lies between.
	visor, behind := pane(glass, color.RGBA{240, 0, 0, 128}), pane(glass, color.RGBA{0, 240, 0, 128}).Meshes[0]
	mesh := &visor.Meshes[0]
	for _, v := range behind.Vertices {
		v.Position[0] = 0.6
		mesh.Vertices = append(mesh.Vertices, v)
	}
	for _, i := range behind.Indices {
		mesh.Indices = append(mesh.Indices, i+4)
	}
	visor.Radius = 1
	s, scene := newStudio(t), &render.Scene{
		Figures: []render.Figure{{Model: visor, Origin: mgl32.Vec3{60, 0, 0}}},
		Sprites: []render.Sprite{{Origin: mgl32.Vec3{70, 0, 0}, Radius: 60, Colour: color.NRGBA{0, 0, 240, 128}}},
	}
	s.take(scene).expect(0, 0, color.NRGBA{120, 30, 60, 255}, "from the red side")
	scene.Figures[0].Origin[0], scene.Figures[0].Angles[1] = 80, 180
	s.take(scene).expect(0, 0, color.NRGBA{30, 120, 60, 255}, "from the green side")
}

func TestABlendedFigureIsHiddenByWallsUnlessItIsInHand(t *testing.T) {
	for view, want := range map[render.FigureView]color.NRGBA{render.InWorld: grey(100), render.InHand: {170, 50, 50, 255}} {
		b := rendertest.NewBuilder()
		b.Wall(b.Plain(grey(100)), 10, -50, 50, 50, -50)
		glass := pane(model.Material{Blended: true, Unlit: true}, color.RGBA{240, 0, 0, 128})
		scene := &render.Scene{Map: b.Map, Figures: []render.Figure{{Model: glass, Origin: mgl32.Vec3{20, 0, 0}, View: view}}}
		newStudio(t).take(scene).expect(10, 30, want, "behind a wall")
		// Turned, it crosses the near plane.
		scene.Figures[0].Origin, scene.Figures[0].Angles = mgl32.Vec3{6, 0, 0}, mgl32.Vec3{0, 60, 0}
		newStudio(t).take(scene).expect(0, 0, color.NRGBA{170, 50, 50, 255}, "through the near plane")
	}
}

func TestFiguresWrapTheirTextures(t *testing.T) {
	halves := image.NewNRGBA(image.Rect(0, 0, 64, 1))
	for x := range 64 {
		halves.SetNRGBA(x, 0, []color.NRGBA{red(), green()}[x/32])
	}
	// The pixels are at U = -0.75, -0.25, 1.25 and 1.75.
	for wrap, want := range map[model.Wrap][4]color.NRGBA{
		model.Repeat: {red(), green(), red(), green()},
		model.Clamp:  {red(), red(), green(), green()},
		model.Mirror: {green(), red(), green(), red()},
	} {
		for i := range 4 {
			card := rendertest.Card(model.Material{Texture: halves, Wrap: [2]model.Wrap{wrap}, Unlit: true, Blended: i&1 != 0})
			for j := range card.Meshes[0].Vertices {
				card.Meshes[0].Vertices[j].UV[0] = 4*card.Meshes[0].Vertices[j].UV[0] - 1.5
			}
			s := newStudio(t)
			s.Options.Smooth = i&2 != 0
			p := s.take(&render.Scene{Figures: []render.Figure{{Model: card, Origin: mgl32.Vec3{20, 0, 0}}}})
			for j, right := range [...]int{-50, -30, 30, 50} {
				p.expect(right, 7, want[j], "wrapped")
			}
		}
	}
}

func TestAMaskHasItsOwnCutoff(t *testing.T) {
	texture := rendertest.Checks(2, 1, color.NRGBA{200, 0, 0, 60}, color.NRGBA{0, 200, 0, 200}).Image
	for cutoff, want := range map[uint8][2]color.NRGBA{60: {red(), green()}, 61: {grey(100), green()}, 201: {grey(100), grey(100)}} {
		scene, _, _ := wall(bsp.Material{}, flat(grey(100)))
		card := rendertest.Card(model.Material{Texture: texture, Masked: true, Cutoff: cutoff, Unlit: true})
		scene.Figures = []render.Figure{{Model: card, Origin: mgl32.Vec3{20, 0, 0}}}
		p := newStudio(t).take(scene)
		p.expect(-40, 40, want[0], "the fainter texel")
		p.expect(40, 40, want[1], "the stronger texel")
	}
}

func TestEmissiveColourIgnoresLight(t *testing.T) {
	lamps := rendertest.Checks(2, 1, grey(200), black()).Image
	for texture, want := range map[*image.NRGBA][2]color.NRGBA{nil: {{0, 128, 255, 255}, {0, 128, 255, 255}}, lamps: {{0, 100, 200, 255}, black()}} {
		card := pane(model.Material{Emissive: mgl32.Vec3{0, 0.5, 1}, EmissiveTexture: texture}, color.RGBA{A: 255})
		p := newStudio(t).take(&render.Scene{Figures: []render.Figure{{Model: card, Origin: mgl32.Vec3{20, 0, 0}}}})
		p.expect(-40, 40, want[0], "the top left")
		p.expect(40, 40, want[1], "the top right")
	}
}

func TestTheBackOfATwoSidedFaceIsLitAsItsFrontWouldBe(t *testing.T) {
	s, card := newStudio(t), pane(model.Material{TwoSided: true}, color.RGBA{200, 200, 200, 255})
	scene := &render.Scene{Figures: []render.Figure{{Model: card, Origin: mgl32.Vec3{20, 0, 0}}}}
	front := s.take(scene).at(0, 0)
	scene.Figures[0].Angles[1] = 180
	if s.take(scene).expect(0, 0, color.NRGBA(front), "the back"); front.R < 100 {
		t.Errorf("the front is %v", front)
	}
}
