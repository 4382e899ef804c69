package sim

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestKeysIgnoreWhatFollowsANumber(t *testing.T) {
	if n, ok := parseNumber[int]("120+"); n != 120 || !ok {
		t.Errorf("120+ gave %v, %v", n, ok)
	}
	if v, ok := parseVector("8f -1,5 3e1."); v != (mgl32.Vec3{8, -1.5, 30}) || !ok {
		t.Errorf("the vector gave %v, %v", v, ok)
	}
	for _, text := range []string{"fast", "nan", "1e30"} {
		if n, ok := parseNumber[float32](text); ok {
			t.Errorf("%s gave %v", text, n)
		}
	}
}
