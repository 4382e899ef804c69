package effects_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/builtin"
	"footfall/client/session/internal/effects"
	"footfall/net/sim/shared"
	"footfall/render"
)

func TestATracerPastTheEyeStaysThin(t *testing.T) {
	for _, miss := range []float32{0, 8, 32, 320} {
		s := effects.System{Catalogue: builtin.Catalogue(), UnitsPerMetre: 32}
		s.Start(shared.Event{Kind: shared.EventShot, Weapon: assettest.Rifle, At: mgl32.Vec3{100, miss, 0}, To: mgl32.Vec3{-900, miss, 0}})
		var scene render.Scene
		s.Draw(&scene)
		if miss == 0 && len(scene.Lines) != 0 || miss > 0 && (len(scene.Lines) != 1 || scene.Lines[0].Width > miss/100) {
			t.Errorf("a miss by %v units draws %+v", miss, scene.Lines)
		}
	}
}

func TestFireShowsAgainstABrightWall(t *testing.T) {
	s := effects.System{Catalogue: builtin.Catalogue(), UnitsPerMetre: 32}
	s.Start(shared.Event{Kind: shared.EventExplosion})
	var scene render.Scene
	s.Draw(&scene)
	for _, sprite := range scene.Sprites {
		if c := sprite.Colour; !sprite.Additive && c.R == 255 && c.A == 255 && sprite.Radius > 16 {
			return
		}
	}
	t.Error("an explosion only adds light, which a white wall hides")
}
