package hud

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/internal/ui"
)

func TestCaptionsComeAndGo(t *testing.T) {
	h, p := newHUD(), armed()
	at := func(second int) []string {
		return texts(t, func(c *ui.Canvas) { h.DrawCaptions(c, moment(second), p) })
	}
	h.Caption(moment(0), "Footsteps", mgl32.Vec3{300, 0, 0}, p.Eye)
	h.Caption(moment(0), "Wasp buzzes", mgl32.Vec3{0, 50, 300}, p.Eye)
	h.Caption(moment(1), "Footsteps", mgl32.Vec3{330, 20, 0}, p.Eye)
	h.Caption(moment(1), "Footsteps", mgl32.Vec3{-300, 0, 0}, p.Eye)
	wantTexts(t, at(1), "Footsteps", "Wasp buzzes, above", "Footsteps")
	h.Caption(moment(2), "Footsteps", mgl32.Vec3{0, 300, 0}, p.Eye)
	h.Caption(moment(2), "Splash", mgl32.Vec3{}, p.Eye)
	h.Caption(moment(2), "Blow", mgl32.Vec3{}, p.Eye)
	h.Caption(moment(2), "Explosion", mgl32.Vec3{0, 0, -400}, p.Eye)
	wantTexts(t, at(2), "Footsteps", "Explosion, below", "Footsteps", "Splash", "Blow")
	wantTexts(t, at(5))
}

// An arrow's head holds most of its ink, so the ink's middle lies towards where it points.
func TestACaptionsArrowTurnsWithThePlayer(t *testing.T) {
	for yaw, want := range map[float32]mgl32.Vec2{0: {0, -1}, 90: {1, 0}, 180: {0, 1}, -90: {-1, 0}} {
		h, p, c := newHUD(), armed(), &ui.Canvas{}
		p.Yaw = yaw
		h.Caption(moment(0), " ", mgl32.Vec3{300, 0, 0}, p.Eye)
		c.Begin(1600, 1080, 2)
		h.DrawCaptions(c, moment(0), p)
		from, to := c.Vertices[len(c.Vertices)-4], c.Vertices[len(c.Vertices)-1]
		var lean mgl32.Vec2
		for v := from.V; v < to.V; v++ {
			for u := from.U; u < to.U; u++ {
				_, _, _, ink := c.Atlas.Coverage.At(int(u), int(v)).RGBA()
				lean = lean.Add(mgl32.Vec2{2*u + 1 - from.U - to.U, 2*v + 1 - from.V - to.V}.Mul(float32(ink)))
			}
		}
		if along := lean.Normalize().Dot(want); !(along > 0.99) {
			t.Errorf("facing %v, the arrow to a sound in the east points along %v", yaw, lean.Normalize())
		}
	}
}
