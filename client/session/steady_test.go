package session_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/net/link"
	"footfall/net/sim/move"
	"footfall/render"
	"footfall/render/cpu"
)

// worstFlash plays for a time, and returns the largest share of the picture that
// grows brighter by a fifth of the full range from one frame to the next.
func (g *match) worstFlash(p *player, length time.Duration) (worst float64) {
	const width, height = 96, 54
	front, back := render.NewRenderer(), cpu.New()
	defer front.Close()
	var before []byte
	p.frame, p.onFrame = time.Second/30, func() {
		scene := p.Scene()
		scene.Figures = nil // a weapon's recoil is no flash
		now, brighter := slices.Clone(back.Draw(front.Build(scene, width, height)).Pix), 0
		for i := 0; i < len(before); i += 4 {
			if max(int(now[i])-int(before[i]), int(now[i+1])-int(before[i+1])) > 255/5 {
				brighter++
			}
		}
		before, worst = now, max(worst, float64(brighter)/(width*height))
	}
	g.run(length)
	p.onFrame = nil
	return worst
}

func TestWithoutFlashesARocketAtOnesFeetDoesNotFlash(t *testing.T) {
	g := newGame(t)
	p := g.armed(assettest.RocketLauncher)
	p.controls.Pitch = 35
	g.run(100 * ms)
	var worst [2]float64
	for i := range worst {
		p.Options.Flashes, p.controls.Buttons = i == 1, move.Fire
		worst[i] = g.worstFlash(p, 700*ms)
		p.controls.Buttons = 0
		g.run(2 * time.Second)
	}
	t.Log(worst)
	if worst[0] > 0.02 || worst[1] < 0.1 {
		t.Errorf("%.2f of the picture flashed without flashes, and %.2f with them", worst[0], worst[1])
	}
}

func TestWithoutFlashesAStrobeBurnsSteadily(t *testing.T) {
	g := newGame(t)
	p := g.join(link.Conditions{}, mgl32.Vec3{})
	g.server.World().SetLightPattern(1, "am")
	g.run(100 * ms)
	var brightness extent
	p.onFrame = func() { brightness.add(p.Scene().Styles[1]) }
	g.run(time.Second)
	brightness.check(t, "the brightness", 0.5, 0.5)
}
