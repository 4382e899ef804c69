package anim_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
)

// span returns the heights between which a model's skin lies in a State, and its furthest reach.
func span(m *model.Model, s anim.State, part anim.Part) (low, high, reach float32) {
	var p anim.Pose
	m.Rig.Pose(s, &p)
	low, high = 100, -100
	for _, v := range vertices(m, func(of anim.Part, _ mgl32.Vec3) bool { return part == anim.PartNone || of == part }) {
		at := skinned(&v, &p)
		low, high, reach = min(low, at[2]), max(high, at[2]), max(reach, at.Len())
	}
	return low, high, reach
}

func TestAnyHumanoidSitsRollsAndCasts(t *testing.T) {
	each(t, humanoids(), func(t *testing.T, _ string, m *model.Model) {
		seated := anim.State{Moves: anim.Moves{Seat: anim.Seat{Style: anim.SeatCrossLegged, Weight: 1}}}
		if low, high, _ := span(m, seated, anim.PartLeftLeg); mgl32.Abs(low-anim.SeatHeight) > 0.15 || high > anim.SeatHeight+0.5 {
			t.Errorf("seated, its leg lies from %v to %v", low, high)
		}
		for phase := float32(0.2); phase < 0.85; phase += 0.15 {
			low, _, reach := span(m, anim.State{Moves: anim.Moves{Roll: anim.Roll{Phase: phase, Yaw: 200 * phase}}}, anim.PartNone)
			if mgl32.Abs(low) > 0.2 || reach > m.Rig.Radius() {
				t.Errorf("at %v of a roll it is %v off the floor, and reaches %v", phase, low, reach)
			}
		}
		thrust := anim.Moves{Gesture: anim.Gesture{Kind: anim.GestureThrust, Phase: 0.5}}
		_, up, _ := span(m, anim.State{Pitch: -60, Moves: thrust}, anim.PartLeftArm)
		down, _, _ := span(m, anim.State{Pitch: 60, Moves: thrust}, anim.PartLeftArm)
		level, top, _ := span(m, anim.State{Moves: thrust}, anim.PartLeftArm)
		if up < top+0.05 || down > level-0.05 {
			t.Errorf("the casting arm lies from %v to %v, and reaches %v upwards and %v downwards", level, top, up, down)
		}
	})
}

func TestMovesEndSmoothlyBetweenTwoStates(t *testing.T) {
	last := anim.State{Moves: anim.Moves{Roll: anim.Roll{Phase: 0.96, Yaw: 90}, Gesture: anim.Gesture{Kind: anim.GestureSwing, Phase: 0.9}}}
	got := anim.Lerp(last, anim.State{}, 0.5)
	if mgl32.Abs(got.Roll.Phase-0.98) > 1e-4 || got.Roll.Yaw != 90 || mgl32.Abs(got.Gesture.Phase-0.95) > 1e-4 {
		t.Errorf("half way out of them it has %+v", got.Moves)
	}
}
