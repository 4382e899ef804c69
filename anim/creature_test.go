package anim_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/anim/surface"
	"footfall/assets/model"
)

func everything(anim.Part, mgl32.Vec3) bool { return true }

// change returns how far some vertices move between two States: the furthest, and the mean way.
func change(m *model.Model, some []model.Vertex, from, to anim.State) (most float32, mean mgl32.Vec3) {
	var a, b anim.Pose
	m.Rig.Pose(from, &a)
	m.Rig.Pose(to, &b)
	for i := range some {
		way := skinned(&some[i], &b).Sub(skinned(&some[i], &a))
		most, mean = max(most, way.Len()), mean.Add(way.Mul(1/float32(len(some))))
	}
	return most, mean
}

func TestCreaturesOnTwoLegsHoldTheGround(t *testing.T) {
	each(t, []string{keeper, warden, brute, colossus}, func(t *testing.T, _ string, m *model.Model) {
		var figures []float32
		for _, speed := range []float32{0.87, 1.5, 3.1, 4.75} {
			w := &walker{rig: m.Rig}
			w.run(speed, 0, time.Second)
			cm, _, deepest := slide(w, feetOf(m), 7*time.Second, func() { w.step(speed, 0) })
			if figures = append(figures, cm); cm > 2 || deepest < -0.02 {
				t.Errorf("at %g m/s a sole slides %.1f cm, and sinks %.3f m", speed, cm, -deepest)
			}
		}
		t.Logf("centimetres: %.1f", figures)
	})
}

func TestAWindUpShowsAndLeadsToItsAttack(t *testing.T) {
	each(t, append(creatures(), fox, cesium, standIn), func(t *testing.T, _ string, m *model.Model) {
		all := vertices(m, everything)
		for _, attack := range []anim.Role{anim.RoleFire, anim.RoleBlow, anim.RoleLeap} {
			w := &walker{rig: m.Rig}
			w.WindUp(attack, 800*time.Millisecond)
			w.run(0, 0, 400*time.Millisecond)
			calm := anim.State{IdlePhase: w.State.IdlePhase}
			if moved, _ := change(m, all, calm, w.State); moved < 0.07*m.Rig.Height() {
				t.Errorf("halfway to a %v, nothing has moved more than %.2f m", attack, moved)
			}
			w.Flinch(anim.PartChest, mgl32.Vec2{})
			w.run(0, 0, 600*time.Millisecond)
			if w.Play(anim.RoleFire); w.State.Action != attack || w.State.PreviousPhase != 1 {
				t.Errorf("the wind-up for a %v leads to %+v", attack, w.State)
			}
		}
	})
}

func TestAWindUpEnds(t *testing.T) {
	w := &walker{rig: load(t, hound).Rig}
	w.WindUp(anim.RoleBlow, time.Second)
	if w.run(0, 0, 2*time.Second); w.State.Action != anim.RoleNone {
		t.Errorf("with no attack, it is still in %v", w.State.Action)
	}
	w.WindUp(anim.RoleBlow, time.Minute)
	w.step(0, 0)
	w.WindUp(anim.RoleNone, 0)
	if w.run(0, 0, 4*tick); w.State.Action != anim.RoleNone {
		t.Errorf("called off, it is still in %v", w.State.Action)
	}
	w.Play(anim.RoleLeap)
	w.motion.InAir = true
	if w.run(5, 0, 2*time.Second); w.State.Action != anim.RoleLeap {
		t.Error("a leap ends in the air")
	}
	w.motion.InAir = false
	if w.run(0, 0, 4*tick); w.State.Action != anim.RoleNone {
		t.Error("a leap goes on after landing")
	}
	w = &walker{rig: load(t, wasp).Rig, motion: anim.Motion{InAir: true}}
	w.Play(anim.RoleLeap)
	if w.run(5, 0, 2*time.Second); w.State.Action != anim.RoleNone {
		t.Error("a flyer's dart waits for a landing")
	}
}

func TestThePartThatIsHitGives(t *testing.T) {
	each(t, append(creatures(), fox, ual), func(t *testing.T, _ string, m *model.Model) {
		hit := func(part anim.Part, push mgl32.Vec2) anim.State {
			w := &walker{rig: m.Rig}
			w.Flinch(part, push)
			w.run(0, 0, 4*tick)
			w.State.IdlePhase = 0
			return w.State
		}
		all, least := vertices(m, everything), 0.03*m.Rig.Height()
		heads := vertices(m, func(part anim.Part, _ mgl32.Vec3) bool { return part == anim.PartHead })
		for _, push := range []mgl32.Vec2{{-1, 0}, {0, 1}, {0, -1}} {
			if _, way := change(m, heads, anim.State{}, hit(anim.PartHead, push)); way.Vec2().Dot(push) < least {
				t.Errorf("pushed along %v, the head goes %.2f", push, way)
			}
		}
		parts := []anim.Part{anim.PartHead, anim.PartChest, anim.PartBelly, anim.PartLeftArm, anim.PartLeftLeg, anim.PartRightLeg}
		for i, part := range parts {
			for _, other := range parts[:i] {
				if apart, _ := change(m, all, hit(part, mgl32.Vec2{-1, 0}), hit(other, mgl32.Vec2{-1, 0})); apart < least {
					t.Errorf("hits on the %v and the %v differ by only %.2f m", part, other, apart)
				}
			}
		}
	})
}

// kill leaves a walker dead on its floor.
func (w *walker) kill(part anim.Part, push mgl32.Vec2) {
	w.run(0, 0, time.Second)
	w.ChooseDeath(part, push)
	w.motion.Dead = true
	w.run(0, 0, 4*time.Second)
}

func TestEveryBodyDiesInFiveWaysAlongTheGround(t *testing.T) {
	blows := []struct {
		part anim.Part
		push mgl32.Vec2
	}{{anim.PartChest, mgl32.Vec2{-1, 0}}, {anim.PartChest, mgl32.Vec2{1, 0}}, {anim.PartChest, mgl32.Vec2{0, 1}}, {anim.PartBelly, mgl32.Vec2{0, -1}}, {anim.PartHead, mgl32.Vec2{-1, 0}}}
	each(t, append(creatures(), builtIn, fox, cesium, standIn), func(t *testing.T, _ string, m *model.Model) {
		all, size := vertices(m, everything), max(m.Rig.Height(), anim.Height)
		var ends []anim.State
		for _, blow := range blows {
			for _, c := range [][2]float32{{0, 0}, {0.3, 0}, {0.3, 90}, {0.3, 215}} { // gradient and yaw
				w := &walker{rig: m.Rig, floor: func(x float32) float32 { return c[0] * x }, motion: anim.Motion{Yaw: c[1]}}
				w.Reset(c[1], 0)
				w.kill(blow.part, mgl32.Rotate2D(mgl32.DegToRad(c[1])).Mul2x1(blow.push))
				var p anim.Pose
				m.Rig.Pose(w.State, &p)
				var mean float32
				for i := range all {
					at := skinned(&all[i], &p).Add(w.at)
					mean += (at[2] - w.floor(at[0])) / float32(len(all))
				}
				if lowest := gap(w, all, &p); mgl32.Abs(lowest) > 0.03*size || mean > size/3 {
					t.Errorf("after %v on %v, it is from %.2f m above the floor, and %.2f m on average", w.State.Death, c, lowest, mean)
				}
				if c[0] == 0 {
					ends = append(ends, w.State)
				}
			}
		}
		for i, end := range ends {
			for _, other := range ends[:i] {
				if apart, _ := change(m, all, end, other); apart < 0.2*m.Rig.Height() {
					t.Errorf("%v and %v end only %.2f m apart", end.Death, other.Death, apart)
				}
			}
		}
	})
}

func TestABodyDoesNotFallIntoAWall(t *testing.T) {
	m := load(t, builtIn)
	w := &walker{rig: m.Rig, floor: func(x float32) float32 { return 3 * float32(math.Floor(float64(-x)/0.55)) * min(max(-x*1e3, 0), 1) }}
	w.kill(anim.PartChest, mgl32.Vec2{-1, 0})
	var p anim.Pose
	if m.Rig.Pose(w.State, &p); gap(w, vertices(m, everything), &p) < -0.1 {
		t.Errorf("with its back to a wall, it dies by %v", w.State.Death)
	}
}

func TestAFlyerBanksIntoATurnAndLevelsOut(t *testing.T) {
	m := load(t, wasp)
	tips := [2][]model.Vertex{
		vertices(m, func(_ anim.Part, at mgl32.Vec3) bool { return at[1] > 0.6 }), vertices(m, func(_ anim.Part, at mgl32.Vec3) bool { return at[1] < -0.6 }),
	}
	for name, c := range map[string][2]float32{"turning left": {3, 0}, "drifting left": {0, 90}} {
		w := &walker{rig: m.Rig, motion: anim.Motion{InAir: true}}
		for range 40 {
			w.motion.Yaw += c[0]
			w.step(4, w.motion.Yaw+c[1])
		}
		level := w.State
		level.Bank = 0
		_, left := change(m, tips[0], level, w.State)
		if _, right := change(m, tips[1], level, w.State); left[2] > -0.2 || right[2] < 0.2 {
			t.Errorf("%s, its wing tips rise by %.2f and %.2f m", name, left[2], right[2])
		}
		if w.run(0, 0, 2*time.Second); w.State.Bank != 0 || w.State.Slope != 0 || w.State.Feet != [2]float32{} {
			t.Errorf("hovering, it is %+v", w.State)
		}
	}
}

func TestShotsPassWhereACoverWas(t *testing.T) {
	var p anim.Pose
	var distances [3]float32
	for shed := range distances {
		load(t, colossus).Rig.Pose(anim.State{Shed: uint8(shed)}, &p)
		distances[shed] = p.Trace(surface.Ray{From: mgl32.Vec3{5, 0.03, 2.95}, Direction: mgl32.Vec3{-1, 0, 0}, Reach: 9}, 0).Distance
	}
	if distances[1] != distances[0] || distances[2] < distances[0]+0.05 || distances[2] > 5 {
		t.Errorf("as it sheds, a shot at its heart goes %.2f m", distances)
	}
}
