package anim_test

import (
	"testing"

	"footfall/anim"
)

// BenchmarkPose samples three clips, blends them, goes to model space and
// plants the feet. "everything" adds a weapon, aim, a shot and a slope.
func BenchmarkPose(b *testing.B) {
	rig := load(b, ual).Rig
	three := anim.State{Speed: 3, Air: 0.2}
	everything := anim.State{
		Speed: 3, Air: 0.2, Yaw: 50, Pitch: 20, Stance: 1, Action: anim.RoleFire, ActionPhase: 0.3,
		Slope: 0.2, Feet: [2]float32{-0.1, -0.2},
	}
	for _, c := range []struct {
		name  string
		state anim.State
		then  func(*anim.Pose)
	}{
		{"three clips", three, func(*anim.Pose) {}},
		{"and skin", three, func(p *anim.Pose) { p.Skin() }},
		{"and a shot", three, func(p *anim.Pose) { p.Bounds(); p.Ray(direction(0, -10).Mul(6), direction(180, 0), 20) }},
		{"everything", everything, func(p *anim.Pose) { p.Skin() }},
	} {
		b.Run(c.name, func(b *testing.B) {
			var p anim.Pose
			b.ReportAllocs()
			for b.Loop() {
				if c.state.Phase += 0.137; c.state.Phase >= 1 {
					c.state.Phase--
				}
				rig.Pose(c.state, &p)
				c.then(&p)
			}
		})
	}
}

func BenchmarkStep(b *testing.B) {
	w := &walker{rig: load(b, builtIn).Rig, floor: func(float32) float32 { return 0 }}
	b.ReportAllocs()
	for b.Loop() {
		w.step(4, 0)
	}
}
