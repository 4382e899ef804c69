package anim_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/anim"
	"footfall/assets/model"
)

func TestSteadyMotionSettlesExactly(t *testing.T) {
	w := &walker{rig: load(t, builtIn).Rig, floor: func(float32) float32 { return 0 }}
	w.motion = anim.Motion{Yaw: 77.7, InAir: true, Crouched: true, Armed: true}
	w.Play(anim.RoleFire)
	w.run(2, 10, time.Second/2)
	w.motion.InAir, w.motion.Crouched = false, false
	w.run(4.75, 77.7, 2*time.Second)
	before := w.State
	w.step(4.75, 77.7)
	want := anim.State{Yaw: 77.7, LegYaw: 77.7, Stance: 1, Speed: w.State.Speed, Phase: w.State.Phase, IdlePhase: before.IdlePhase}
	if w.State != want || mgl32.Abs(w.State.Speed-4.75) > 1e-3 {
		t.Errorf("running gives %+v", w.State)
	}
	if w.run(0, 0, time.Second/2); w.State.Speed != 0 || w.State.IdlePhase == before.IdlePhase {
		t.Errorf("stopping gives %+v", w.State)
	}
}

// packets steps an Animator as a client does, with 40 positions a second that
// arrive up to jitter late, or never. It calls check after the first two seconds.
func packets(rig *anim.Rig, mode anim.Mode, speed func(n int) float32, jitter time.Duration, check func(anim.State)) {
	r := rand.New(rand.NewPCG(5, 6))
	var a anim.Animator
	var moved float32
	var last time.Duration
	for n := range 2400 {
		if moved += speed(n) / 40; r.Float32() < 0.1 {
			continue
		}
		arrived := max(last, time.Duration(n)*tick+time.Duration(r.Int64N(int64(jitter)+1)))
		a.Step(rig, anim.Motion{Moved: mgl32.Vec2{moved, 0}, Elapsed: arrived - last, Mode: mode})
		if moved, last = 0, arrived; n > 80 {
			check(a.State)
		}
	}
}

func TestUnevenPacketsDoNotChangeTheGait(t *testing.T) {
	rig := load(t, builtIn).Rig
	for _, mode := range []anim.Mode{anim.ModeBlend, anim.ModeSingle} {
		for want, speed := range map[anim.Role]float32{anim.RoleIdle: 0, anim.RoleWalk: 1.5, anim.RoleRun: 4.75, anim.RoleSprint: 7} {
			packets(rig, mode, func(int) float32 { return speed }, 60*time.Millisecond, func(s anim.State) {
				if s.Leading() != want || s.Single != (mode == anim.ModeSingle) {
					t.Fatalf("mode %d at %g m/s: %v leads at %.2f m/s", mode, speed, s.Leading(), s.Speed)
				}
			})
		}
	}
}

func TestHoveringBetweenClipsDoesNotFlicker(t *testing.T) {
	rig := load(t, builtIn).Rig
	for _, edge := range []float32{0.3, 3.125, 5.875} {
		var clip anim.Role
		hover := func(n int) float32 { return edge * (1 + 0.04*float32(math.Sin(float64(n)/9))) }
		packets(rig, anim.ModeSingle, hover, 30*time.Millisecond, func(s anim.State) {
			if clip != anim.RoleNone && s.Clip != clip {
				t.Fatalf("at %g m/s, %v became %v", edge, clip, s.Clip)
			}
			clip = s.Clip
		})
	}
}

func TestLegsFollowTheTravel(t *testing.T) {
	rig := load(t, builtIn).Rig
	for _, c := range []struct{ heading, legs, way float32 }{
		{0, 0, 1}, {45, 45, 1}, {90, 90, 1}, {135, 315, -1}, {180, 0, -1}, {225, 45, -1}, {270, 270, 1},
	} {
		w := &walker{rig: rig}
		w.run(3, c.heading, time.Second)
		w.State.Phase = 0.5
		w.step(3, c.heading)
		if mgl32.Abs(w.State.LegYaw-c.legs) > 0.01 || (w.State.Phase-0.5)*c.way <= 0 {
			t.Errorf("heading %g gives legs at %g and phase %g", c.heading, w.State.LegYaw, w.State.Phase)
		}
	}
}

func TestActionsRunTheirCourse(t *testing.T) {
	w := &walker{rig: load(t, builtIn).Rig}
	w.Play(anim.RoleFire)
	w.run(0, 0, 4*tick)
	w.Play(anim.RolePain)
	if s := w.State; s.Action != anim.RolePain || s.PreviousAction != anim.RoleFire || s.PreviousPhase == 0 || s.ActionFade != 1 {
		t.Errorf("pain during a shot gives %+v", s)
	}
	w.motion = anim.Motion{Dead: true, Yaw: 90}
	w.run(3, 0, 3*time.Second)
	w.Play(anim.RoleFire)
	if s := w.State; s.Action != anim.RoleDeath || s.ActionPhase != 1 || s.ActionFade != 0 || s.Yaw != 0 || s.Speed != 0 {
		t.Errorf("a corpse is %+v", s)
	}
	if w.Reset(-90, 10); w.Animator != (anim.Animator{State: anim.State{Yaw: 270, LegYaw: 270, Pitch: 10}}) {
		t.Errorf("a reset leaves %+v", w.Animator)
	}
}

// TestPlayNeverPops changes everything at random, and watches for a joint that
// moves much further in one thousandth of a second than a limb could.
func TestPlayNeverPops(t *testing.T) {
	each(t, []string{builtIn, ual}, func(t *testing.T, _ string, m *model.Model) {
		r := rand.New(rand.NewPCG(7, 8))
		w := &walker{rig: m.Rig}
		var speed, heading, want, turn, worst float32
		var poses [2]anim.Pose
		m.Rig.Pose(w.State, &poses[1])
		for n := range 3000 {
			if n%12 == 0 {
				want, heading, turn = float32(r.IntN(4))*2.4, float32(r.IntN(8))*45, float32(r.IntN(3)-1)*5
				w.motion.InAir, w.motion.Crouched, w.motion.Armed = r.IntN(5) == 0, r.IntN(4) == 0, r.IntN(2) == 0
			}
			from := w.State
			if r.IntN(15) == 0 {
				w.Play([]anim.Role{anim.RoleFire, anim.RolePain, anim.RoleJump}[r.IntN(3)])
			}
			speed, w.motion.Yaw = speed+mgl32.Clamp(want-speed, -1, 1), w.motion.Yaw+turn
			w.step(speed, heading)
			for f := range 24 {
				now, before := &poses[f%2], &poses[1-f%2]
				m.Rig.Pose(m.Rig.Between(from, w.State, float32(f+1)/24), now)
				for j := range m.Rig.Joints() {
					if d := now.Joint(j).Sub(before.Joint(j)).Len(); d > worst {
						if worst = d; d > 0.05 {
							t.Fatalf("joint %d jumps %.2f m at %d/24 from\n%+v to\n%+v", j, d, f+1, from, w.State)
						}
					}
				}
			}
		}
		t.Logf("at most %.3f m", worst)
	})
}

func TestWildMotionLeavesASoundState(t *testing.T) {
	rig := load(t, standIn).Rig
	rapid.Check(t, func(t *rapid.T) {
		a := anim.Animator{State: anyState(t)}
		for range 4 {
			wild := anyState(t)
			a.Step(rig, anim.Motion{
				Moved: wild.Feet, Rose: wild.Slope, Yaw: wild.Yaw, Pitch: wild.Pitch, Dead: wild.Single,
				Elapsed: rapid.SampledFrom([]time.Duration{-tick, 0, 1, tick, 1000 * time.Hour}).Draw(t, "elapsed"),
			})
			var sum float32
			for _, w := range a.State.Weights() {
				sum += w
			}
			if copied := a; copied != a || mgl32.Abs(sum-1) > 1e-4 || a.State.Phase < 0 || a.State.Phase >= 1 {
				t.Fatalf("NaN, or out of range: %+v", a)
			}
		}
	})
}

func TestLerp(t *testing.T) {
	for name, c := range map[string]struct {
		a, b anim.State
		f    float32
		want anim.State
	}{
		"short arcs": {
			anim.State{Yaw: 350, LegYaw: 10, Phase: 0.875, IdlePhase: 0.125}, anim.State{Yaw: 30, LegYaw: 330, Phase: 0.125, IdlePhase: 0.875},
			0.75, anim.State{Yaw: 20, LegYaw: 340, Phase: 0.0625, IdlePhase: 0.9375},
		},
		"past the end": {
			anim.State{Phase: 0.5, Air: 0.5, Speed: 2}, anim.State{Phase: 0.75, Air: 1, Speed: 0.5}, 2, anim.State{Air: 1},
		},
		"a new clip": {
			anim.State{Single: true, Clip: anim.RoleWalk}, anim.State{Single: true, Clip: anim.RoleRun, PreviousClip: anim.RoleWalk, Fade: 0.5},
			0.5, anim.State{Single: true, Clip: anim.RoleRun, PreviousClip: anim.RoleWalk, Fade: 0.75},
		},
		"a second shot": {
			anim.State{Action: anim.RoleFire, ActionPhase: 0.5},
			anim.State{Action: anim.RoleFire, ActionPhase: 0.25, PreviousAction: anim.RoleFire, PreviousPhase: 0.5, ActionFade: 0.5},
			0.5, anim.State{Action: anim.RoleFire, ActionPhase: 0.125, PreviousAction: anim.RoleFire, PreviousPhase: 0.5, ActionFade: 0.75},
		},
	} {
		if got := anim.Lerp(c.a, c.b, c.f); got != c.want {
			t.Errorf("%s: got %+v", name, got)
		}
		if anim.Lerp(c.a, c.b, 0) != c.a || anim.Lerp(c.a, c.b, 1) != c.b {
			t.Errorf("%s: the ends are not exact", name)
		}
	}
}
