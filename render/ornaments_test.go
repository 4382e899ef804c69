package render_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

func TestADecalHasItsFacesLightAndMovesWithIt(t *testing.T) {
	b := rendertest.NewBuilder()
	rendertest.Light(b.Wall(b.Plain(green()), 100, -80, 0, 80, 0), 0, [4]byte{64, 64, 64, 64})
	b.Adorn(b.Decal(flat(red())))
	door := b.Submodel()
	b.Wall(b.Plain(green()), 100, 0, 80, 80, 0)
	named := b.Decal(flat(red()))
	named.StartsOn = false
	shown := b.Adorn(named)

	s, scene := newStudio(t), &render.Scene{Map: b.Map, Brushes: []render.Brush{{Model: door, Origin: mgl32.Vec3{0, 0, -80}}}}
	p := s.take(scene)
	p.expect(-60, 60, color.NRGBA{100, 0, 0, 255}, "in half light")
	p.expect(-20, 60, color.NRGBA{0, 100, 0, 255}, "beside it")
	p.expect(20, -20, green(), "before it is used")
	scene.Ornaments = []render.Ornament{shown}
	s.take(scene).expect(20, -20, red(), "on a door that has sunk")
}

func TestAMapsSpritePlaysItsFramesFromItsStart(t *testing.T) {
	b, s := rendertest.NewBuilder(), newStudio(t)
	film := rendertest.Film(bsp.FacesScreen, rendertest.Checks(16, 8, red(), green()), rendertest.Checks(16, 8, green(), red()))
	shown := b.Adorn(bsp.Ornament{Sprite: film, Scale: 4, Rate: 2, Once: true, Blend: bsp.BlendAlpha, Origin: mgl32.Vec3{100, 0, 0}})
	shown.Since = 10 * time.Second
	for after, want := range map[time.Duration]color.NRGBA{100: red(), 600: green(), 1100: black()} {
		p := s.take(&render.Scene{Map: b.Map, Time: shown.Since + after*time.Millisecond, Ornaments: []render.Ornament{shown}})
		p.expect(-30, 30, want, "its top left corner")
		p.expect(-34, 30, black(), "beside that")
	}
}

func TestAGlowKeepsItsSizeOnTheScreenAndFades(t *testing.T) {
	b, s := rendertest.NewBuilder(), newStudio(t)
	shown := b.Adorn(bsp.Ornament{Sprite: rendertest.Film(bsp.FacesScreen, rendertest.Checks(16, 16, red(), red())), Scale: 5, Blend: bsp.BlendAdd, Glare: true})
	for distance, level := range map[float32]uint8{100: 200, 276: 50} {
		shown.Origin[0] = distance
		p := s.take(&render.Scene{Map: b.Map, Ornaments: []render.Ornament{shown}})
		p.expect(18, 0, color.NRGBA{level, 0, 0, 255}, "within its edge")
		p.expect(22, 0, black(), "beyond it")
	}
}

func TestABeamJoinsItsEnds(t *testing.T) {
	b := rendertest.NewBuilder()
	beam := b.Adorn(bsp.Ornament{Kind: bsp.OrnamentBeam, Sprite: rendertest.Film(bsp.FacesScreen, flat(red())), Blend: bsp.BlendAdd, Width: 10, Origin: mgl32.Vec3{100, 50, 20}})
	beam.Span = mgl32.Vec3{0, -80, 0}
	p := newStudio(t).take(&render.Scene{Map: b.Map, Ornaments: []render.Ornament{beam, {Number: 99, Colour: red()}}})
	p.expect(-48, 23, red(), "at its start")
	p.expect(28, 17, red(), "at its end")
	p.expect(33, 20, black(), "past its end")
	p.expect(0, 27, black(), "above it")
}
