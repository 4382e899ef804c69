package render_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/assets/bsp"
	"footfall/assets/model"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

// Cards are cut through one another and through the near plane, and every pixel
// must show the one that a ray through it meets first.
func TestEachPixelShowsTheNearestFigure(t *testing.T) {
	s, card := newStudio(t), rendertest.Card(model.Material{Unlit: true, Tinted: true, TwoSided: true})
	rapid.Check(t, func(t *rapid.T) {
		scene := &render.Scene{}
		for i := range 4 {
			within := func(low, high int) float32 { return float32(rapid.IntRange(low, high).Draw(t, "")) }
			scene.Figures = append(scene.Figures, render.Figure{
				Model: card, Origin: mgl32.Vec3{within(0, 40), within(-12, 12), within(-12, 12)},
				Angles: mgl32.Vec3{within(-90, 90), within(0, 359), 0}, Tint: color.RGBA{uint8(50 + 50*i), 0, 0, 255},
			})
		}
		p := s.take(scene)
		for i := 0; i < size*size; i += 37 {
			right, up := i%size-size/2, i/size-size/2
			ray := mgl32.Vec3{1, -(float32(right) + 0.5) / 100, (float32(up) + 0.5) / 100}
			if want, sure := firstCard(scene.Figures, ray); sure && p.at(right, up).R != want {
				t.Fatalf("the pixel %d right and %d up is %v, want red %d", right, up, p.at(right, up), want)
			}
		}
	})
}

// firstCard returns the red of the card that a ray meets first, unless that is a
// matter of rounding.
func firstCard(cards []render.Figure, ray mgl32.Vec3) (red uint8, sure bool) {
	const half, near, margin = 16, 2, 0.01
	nearest := float32(math.MaxFloat32)
	for _, c := range cards {
		turn := mgl32.Rotate3DZ(mgl32.DegToRad(c.Angles[1])).Mul3(mgl32.Rotate3DY(mgl32.DegToRad(c.Angles[0]))).Transpose()
		from, along := turn.Mul3x1(c.Origin.Mul(-1)), turn.Mul3x1(ray)
		ahead := -from[0] / along[0]
		hit := from.Add(along.Mul(ahead))
		inside := min(half-mgl32.Abs(hit[1]), half-mgl32.Abs(hit[2]), ahead-near)
		if !(mgl32.Abs(inside) > margin && mgl32.Abs(ahead-nearest) > margin && mgl32.Abs(along[0]) > margin) {
			return 0, false
		}
		if inside > 0 && ahead < nearest {
			red, nearest = c.Tint.R, ahead
		}
	}
	return red, true
}

func TestFiguresTakeTexturesAndMasks(t *testing.T) {
	holes := rendertest.Checks(2, 1, red(), color.NRGBA{G: 200}).Image
	for masked, want := range map[bool]color.NRGBA{false: green(), true: grey(100)} {
		scene, _, _ := wall(bsp.Material{}, flat(grey(100)))
		card := rendertest.Card(model.Material{Texture: holes, Masked: masked, Unlit: true})
		scene.Figures = []render.Figure{{Model: card, Origin: mgl32.Vec3{20, 0, 0}, Tint: color.RGBA{1, 1, 1, 255}}}
		p := newStudio(t).take(scene)
		p.expect(-40, 40, red(), "the top left texel")
		p.expect(40, 40, want, "the top right texel")
	}
}

func TestADyedFigureTakesItsTintAllOver(t *testing.T) {
	card := render.Figure{Model: rendertest.Card(model.Material{Unlit: true}), Origin: mgl32.Vec3{20, 0, 0}, Tint: color.RGBA{100, 100, 100, 255}}
	for dyed, want := range map[bool]color.NRGBA{false: grey(255), true: grey(100)} {
		card.Dyed = dyed
		newStudio(t).take(&render.Scene{Figures: []render.Figure{card}}).expect(0, 0, want, "the card")
	}
}

func TestWhatIsInHandNeverEntersAWall(t *testing.T) {
	s, b := newStudio(t), rendertest.NewBuilder()
	b.Wall(b.Plain(grey(100)), 5, -10, 10, 10, -10)
	for view, want := range map[render.FigureView]color.NRGBA{render.InWorld: grey(100), render.InHand: grey(255)} {
		figure := render.Figure{Model: rendertest.Card(model.Material{Unlit: true}), Origin: mgl32.Vec3{30, 0, 0}, View: view}
		s.take(&render.Scene{Map: b.Map, Figures: []render.Figure{figure}}).expect(0, 0, want, "a card past the wall")
	}
}

func TestCharacters(t *testing.T) {
	character := rendertest.Character(t)
	alone := func() *render.Scene {
		return &render.Scene{Figures: []render.Figure{{Model: character, Origin: mgl32.Vec3{60, 0, -28}}}}
	}
	t.Run("own body has legs and no head", func(t *testing.T) {
		s, scene := newStudio(t), alone()
		whole := s.take(scene)
		scene.Figures[0].View = render.OwnBody
		own := s.take(scene)
		if !notBlack(whole.at(0, 38)) || notBlack(own.at(0, 38)) || own.count(notBlack) < whole.count(notBlack)/4 {
			t.Errorf("%d of %d pixels remain, and the head is %v", own.count(notBlack), whole.count(notBlack), own.at(0, 38))
		}
	})
	t.Run("own body is closed at the waist", func(t *testing.T) {
		s, scene := newStudio(t), alone()
		scene.Figures[0].View, scene.Figures[0].Origin = render.OwnBody, mgl32.Vec3{0, 0, -50}
		scene.Camera.Angles[0] = 90
		// The sprite is in the hips, where only a lid can hide it.
		scene.Sprites = []render.Sprite{{Origin: mgl32.Vec3{0, 0, -21}, Radius: 1, Colour: green()}}
		if centre := s.take(scene).at(0, 0); !notBlack(centre) || centre.G > 150 && centre.R < 50 {
			t.Errorf("looking down shows %v", centre)
		}
	})
	t.Run("a prop is in the right hand", func(t *testing.T) {
		s, scene := newStudio(t), alone()
		empty := s.take(scene)
		scene.Figures[0].Held = rendertest.Card(model.Material{Unlit: true, TwoSided: true})
		if added := empty.differences(s.take(scene)); added < 50 {
			t.Errorf("the prop changed %d pixels", added)
		}
	})
	t.Run("never black, and brighter by a light", func(t *testing.T) {
		s, scene := newStudio(t), alone()
		b := rendertest.NewBuilder()
		scene.Map, scene.Styles = b.Map, make([]float32, 256)
		dim := s.take(scene)
		scene.Lights = []render.Light{{Origin: mgl32.Vec3{30, 0, 0}, Radius: 200, Colour: mgl32.Vec3{1, 1, 1}}}
		if dim, lit := dim.at(0, 10), s.take(scene).at(0, 10); dim.R < 10 || lit.R <= dim.R {
			t.Errorf("the body is %v in the dark and %v by a light", dim, lit)
		}
	})
	t.Run("far ones have fewer triangles", func(t *testing.T) {
		s, scene := newStudio(t), alone()
		scene.Figures[0].Origin[0] = 300
		coarse, vertices := s.take(scene), s.Stats().Vertices
		s.Options.FullDetail = true
		full := s.take(scene).count(notBlack)
		if lost := math.Abs(float64(coarse.count(notBlack) - full)); vertices*3 > s.Stats().Vertices || lost > float64(full)/4 {
			t.Errorf("%d of %d vertices lose %v of %d pixels", vertices, s.Stats().Vertices, lost, full)
		}
	})
	t.Run("hidden ones are not skinned, unless a slit shows them", func(t *testing.T) {
		for slit, drawn := range map[float32]int{0: 0, 0.5: 8} {
			s, b := newStudio(t), rendertest.NewBuilder()
			b.Wall(b.Plain(black()), 50, -60, -2, 60, -60)
			b.Wall(b.Plain(black()), 150, -200, 200, 200, -200)
			b.Submodel()
			b.Wall(b.Plain(black()), 50, slit-2, 60, 60, -60)
			s.Options.FullDetail = true
			scene := &render.Scene{Map: b.Map, Brushes: []render.Brush{{Model: 1}}}
			for i := range 8 {
				scene.Figures = append(scene.Figures, render.Figure{Model: character, Origin: mgl32.Vec3{float32(100 + i), 0, -28}})
			}
			shown := s.take(scene).count(notBlack)
			if stats := s.Stats(); stats.Figures != drawn || stats.Hidden != 8-drawn || (shown > 0) != (drawn > 0) {
				t.Errorf("a slit of %v shows %d pixels, with %+v", slit, shown, stats)
			}
		}
	})
	t.Run("their share of the picture is counted", func(t *testing.T) {
		s, scene := newStudio(t), alone()
		want := float64(s.take(scene).count(notBlack)) / (size * size)
		scene.Figures = append(scene.Figures, render.Figure{Model: rendertest.Card(model.Material{}), Origin: mgl32.Vec3{90, 0, 0}})
		if got := s.back.CharacterShare(s.Build(scene, size, size)); got != want || got == 0 {
			t.Errorf("the share is %v, want %v", got, want)
		}
	})
}
