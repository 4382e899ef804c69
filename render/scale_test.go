package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/model"
	"footfall/render"
	"footfall/render/internal/rendertest"
)

func TestAScaledPropIsDrawnAsALargerModelWouldBe(t *testing.T) {
	s, scale := newStudio(t), mgl32.Vec3{1, 6, 0.5}
	// Its origin is off the screen, by more than its own radius.
	scaled := render.Figure{Model: rendertest.Card(model.Material{}), Origin: mgl32.Vec3{50, 110, 0}, Angles: mgl32.Vec3{0, 0, 10}, Scale: scale}
	larger := scaled
	larger.Model, larger.Scale = rendertest.Card(model.Material{}), mgl32.Vec3{}
	larger.Model.Radius *= 6
	for i := range larger.Model.Meshes[0].Vertices {
		p := &larger.Model.Meshes[0].Vertices[i].Position
		*p = mgl32.Vec3{p[0] * scale[0], p[1] * scale[1], p[2] * scale[2]}
	}
	got, want := s.take(&render.Scene{Figures: []render.Figure{scaled}}), s.take(&render.Scene{Figures: []render.Figure{larger}})
	if drawn := want.count(notBlack); drawn < 500 || got.differences(want) > drawn/100 {
		t.Errorf("%d of its %d pixels differ", got.differences(want), drawn)
	}
}
