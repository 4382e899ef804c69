package render_test

import (
	"testing"
	"time"

	"footfall/render/internal/rendertest"
)

func TestALargeModelIsSketchedUntilItIsReady(t *testing.T) {
	scene, patient, hurried := rendertest.Doorway(rendertest.Character(t)), newStudio(t), newStudio(t)
	patient.Options.FullDetail, hurried.Options.FullDetail, hurried.Options.Sketch = true, true, true
	want, first := patient.take(scene), hurried.take(scene)
	if rough, fine := hurried.Stats(), patient.Stats(); rough.Figures != fine.Figures || rough.Triangles > fine.Triangles/4 || first.differences(want) > size*size/10 {
		t.Errorf("the first frame has %+v, and %d pixels that differ from one with %+v", rough, first.differences(want), fine)
	}
	for hurried.take(scene).differences(want) > 0 {
		if deadline, ok := t.Deadline(); ok && time.Until(deadline) < time.Minute {
			t.Fatal("the model never became ready")
		}
		time.Sleep(10 * time.Millisecond)
	}
}
