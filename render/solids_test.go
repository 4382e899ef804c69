package render_test

import (
	"testing"

	"footfall/render"
	"footfall/render/internal/rendertest"
)

func TestFacesBehindWallsAreLeftOutButShowThroughASlit(t *testing.T) {
	const faces = 2000
	b := rendertest.NewBuilder()
	wall, far := b.Plain(red()), b.Plain(green())
	b.Wall(wall, 100, -200, 200, 0, -200)
	b.Wall(wall, 100, 1, 200, 200, -200)
	for i := range faces {
		b.Wall(far, float32(200+i%7), 40, 20, 60, -20)
	}
	b.Wall(far, 300, -20, 20, 20, -20)
	s := newStudio(t)
	p := s.take(&render.Scene{Map: b.Map})
	p.expect(0, 0, green(), "in the slit")
	p.expect(25, 0, red(), "beside it")
	if drawn := s.Stats().Faces; drawn > faces/4 {
		t.Errorf("%d faces were drawn", drawn)
	}
}
