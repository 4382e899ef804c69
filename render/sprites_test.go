package render_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

// A picture that reached the edge of its polygon would show that edge.
func TestNoShapeShowsItsOutline(t *testing.T) {
	s := newStudio(t)
	scene, _, _ := wall(bsp.Material{}, flat(grey(100)))
	clean := s.take(scene)
	for shape := render.Disc; shape < render.Caustics; shape++ {
		if shape == render.Streak {
			continue // it is for lines
		}
		for _, frame := range []float32{0, 0.5, 1} {
			scene.Sprites = []render.Sprite{{Origin: mgl32.Vec3{50, 0, 0}, Radius: 40, Colour: grey(255), Shape: shape, Frame: frame}}
			if shape >= render.Hole {
				scene.Sprites, scene.Marks = nil, []render.Mark{rendertest.WallMark(shape, mgl32.Vec3{100, 0, 0}, 80)}
				scene.Marks[0].Frame = frame
			}
			p := s.take(scene)
			if n := p.differences(clean); n < 500 {
				t.Errorf("shape %d changes %d pixels", shape, n)
			}
			for _, at := range [...][2]int{{79, 0}, {-80, 0}, {0, 79}, {0, -80}, {57, 57}, {-58, 57}, {57, -58}, {-58, -58}} {
				if got := p.at(at[0], at[1]); apart(got, color.RGBA(grey(100))) > 12 {
					t.Errorf("shape %d is %v at %v, on its rim", shape, got, at)
				}
			}
		}
	}
}

func TestASpriteShowsThroughAWallOnlyByItsDepthOrInHand(t *testing.T) {
	s := newStudio(t)
	scene, _, _ := wall(bsp.Material{}, flat(grey(100)))
	for sprite, want := range map[render.Sprite]color.NRGBA{{}: grey(100), {Depth: 9}: grey(100), {Depth: 11}: red(), {InHand: true}: red()} {
		sprite.Origin, sprite.Radius, sprite.Colour = mgl32.Vec3{110, 0, 0}, 40, red()
		scene.Sprites = []render.Sprite{sprite}
		s.take(scene).expect(0, 0, want, "ten units behind the wall")
	}
}

func TestAStretchedFlamePointsAlongItsStretch(t *testing.T) {
	flame := render.Sprite{Origin: mgl32.Vec3{100, 0, 0}, Radius: 15, Stretch: mgl32.Vec3{0, -60, 0}, Colour: grey(255), Shape: render.Tongue}
	p := newStudio(t).take(&render.Scene{Sprites: []render.Sprite{flame}})
	// Its root is its hottest and widest part.
	if root, tip := p.at(-35, 0), p.at(55, 0); root.B < 180 || tip.B > 100 || notBlack(p.at(0, 20)) {
		t.Errorf("its root is %v, its tip %v, and beside it is %v", root, tip, p.at(0, 20))
	}
}
