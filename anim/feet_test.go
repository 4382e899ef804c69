package anim_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
)

// onFloor is the height, in metres, under which a vertex is on the floor.
const onFloor = 0.02

// sole follows a foot's skinned vertices from frame to frame.
type sole struct {
	vertices []model.Vertex
	last     []mgl32.Vec3
	down     bool
	// slides holds, for each step, how far the vertices on the floor travelled,
	// as the sum over frames of their mean distance.
	slides  []float32
	deepest float32
}

func (s *sole) watch(p *anim.Pose, origin mgl32.Vec3) {
	now := make([]mgl32.Vec3, len(s.vertices))
	var travel, count float32
	for i := range now {
		now[i] = skinned(&s.vertices[i], p).Add(origin)
		s.deepest = min(s.deepest, now[i][2])
		if s.last != nil && max(now[i][2], s.last[i][2]) < onFloor {
			travel, count = travel+now[i].Sub(s.last[i]).Vec2().Len(), count+1
		}
	}
	if count > 0 && !s.down {
		s.slides = append(s.slides, 0)
	}
	if s.last, s.down = now, count > 0; s.down {
		s.slides[len(s.slides)-1] += travel / count
	}
}

// slide draws 160 frames a second while step runs, and returns the median slide
// of a step in centimetres, the number of steps, and the lowest any sole went.
func slide(w *walker, feet [2][]model.Vertex, length time.Duration, step func()) (cm float32, steps int, deepest float32) {
	soles := [2]sole{{vertices: feet[0]}, {vertices: feet[1]}}
	var p anim.Pose
	for range length / tick {
		from, at := w.State, w.at
		step()
		for f := float32(0.25); f <= 1; f += 0.25 {
			w.rig.Pose(w.rig.Between(from, w.State, f), &p)
			for i := range soles {
				soles[i].watch(&p, at.Add(w.at.Sub(at).Mul(f)))
			}
		}
	}
	var whole []float32
	for _, s := range soles {
		if len(s.slides) > 2 {
			whole = append(whole, s.slides[1:len(s.slides)-1]...)
		}
	}
	if slices.Sort(whole); len(whole) == 0 {
		return float32(math.Inf(1)), 0, 0
	}
	return 100 * whole[len(whole)/2], len(whole), min(soles[0].deepest, soles[1].deepest)
}

func TestSolesHoldTheGroundAtEverySpeed(t *testing.T) {
	each(t, append(humanoids(), standIn), func(t *testing.T, _ string, m *model.Model) {
		const limit = 2
		feet := feetOf(m)
		var figures []float32
		for _, speed := range []float32{0.5, 0.87, 1.5, 2.1, 3.1, 4, 4.75, 5.9, 7, 8.4, 10} {
			w := &walker{rig: m.Rig}
			w.run(speed, 0, time.Second/2)
			cm, steps, deepest := slide(w, feet, time.Duration(3+2/speed)*time.Second, func() { w.step(speed, 0) })
			if figures = append(figures, cm); cm > limit || deepest < -0.02 {
				t.Errorf("at %g m/s a sole slides %.1f cm in each of %d steps, and sinks %.3f m", speed, cm, steps, -deepest)
			}
		}
		t.Logf("centimetres: %.1f", figures)
	})
}

func TestSolesHoldTheGroundInEveryManner(t *testing.T) {
	each(t, []string{builtIn, ual}, func(t *testing.T, name string, m *model.Model) {
		limit, feet := map[string]float32{builtIn: 2, ual: 5}[name], feetOf(m)
		for _, c := range []struct {
			name           string
			motion         anim.Motion
			speed, heading float32
		}{
			{"backwards", anim.Motion{}, 3, 180},
			{"strafing", anim.Motion{Armed: true}, 4.75, 90},
			{"back and to the right", anim.Motion{Yaw: 30, Pitch: 40}, 1.5, 260},
			{"creeping", anim.Motion{Crouched: true}, 0.8, 0},
			{"crouched", anim.Motion{Crouched: true, Armed: true}, 2.3, 0},
			{"one clip, walking", anim.Motion{Mode: anim.ModeSingle}, 2.4, 0},
			{"one clip, running", anim.Motion{Mode: anim.ModeSingle}, 5.3, 0},
		} {
			w := &walker{rig: m.Rig, motion: c.motion}
			w.run(c.speed, c.heading, time.Second)
			cm, _, _ := slide(w, feet, 4*time.Second, func() { w.step(c.speed, c.heading) })
			if t.Logf("%s: %.1f cm", c.name, cm); cm > limit {
				t.Errorf("%s slides too far", c.name)
			}
		}
	})
}

func TestSolesHoldTheGroundOnARing(t *testing.T) {
	const radius = 4
	m := load(t, builtIn)
	for _, c := range [][2]float32{{1.5, 0}, {4.75, 0}, {7, 0}, {1.5, 180}} {
		w := &walker{rig: m.Rig}
		step := func() {
			w.motion.Yaw += mgl32.RadToDeg(c[0] * float32(tick.Seconds()) / radius)
			w.step(c[0], w.motion.Yaw+c[1])
		}
		for range 40 {
			step()
		}
		cm, _, _ := slide(w, feetOf(m), 4*time.Second, step)
		if t.Logf("%v: %.1f cm", c, cm); cm > 2.5 { // the hips are half a tick behind the tangent
			t.Error("it slides too far")
		}
	}
}

func TestTheMeasureSeesASlide(t *testing.T) {
	m := load(t, builtIn)
	w := &walker{rig: m.Rig}
	w.run(1.5, 0, time.Second)
	cm, _, _ := slide(w, feetOf(m), 4*time.Second, func() { w.step(1.5, 0); w.at[0] += 0.1 * 1.5 / 40 })
	if cm < 5 {
		t.Errorf("a body carried 10%% too fast slides only %.1f cm", cm)
	}
}

func TestTurningOnTheSpotStepsRound(t *testing.T) {
	m := load(t, builtIn)
	for _, way := range []float32{1, -1} {
		w := &walker{rig: m.Rig}
		w.motion.Yaw = 40 * way
		if w.run(0, 0, time.Second); w.State.LegYaw != 0 || w.State.Turn != 0 {
			t.Fatalf("a glance moved the feet: %+v", w.State)
		}
		w.motion.Yaw += 20 * way
		cm, steps, _ := slide(w, feetOf(m), 3*time.Second, func() { w.motion.Yaw += 4 * way; w.step(0, 0) })
		if cm > 3 || steps < 4 {
			t.Errorf("%d steps, sliding %.1f cm each", steps, cm)
		}
		if w.run(0, 0, time.Second); w.State.LegYaw != w.State.Yaw || w.State.Turn != 0 {
			t.Errorf("the legs did not settle on the aim: %+v", w.State)
		}
	}
}

// gap returns how far the lowest part of a foot is above the floor under it.
func gap(w *walker, foot []model.Vertex, p *anim.Pose) float32 {
	least := float32(math.Inf(1))
	for i := range foot {
		at := skinned(&foot[i], p).Add(w.at)
		least = min(least, at[2]-w.floor(at[0]))
	}
	return least
}

func TestFeetMeetStairsAndSlopes(t *testing.T) {
	stairs := func(x float32) float32 { return 0.25 * float32(math.Floor(float64(x)/0.5)) }
	ramp := func(x float32) float32 { return 0.4 * x }
	each(t, []string{builtIn, ual}, func(t *testing.T, _ string, m *model.Model) {
		feet := feetOf(m)
		for _, c := range []struct {
			name           string
			floor          func(float32) float32
			speed, heading float32
		}{
			{"up stairs", stairs, 1.5, 0}, {"down stairs", stairs, 1.5, 180}, {"running up stairs", stairs, 4.75, 0},
			{"up a ramp", ramp, 1.5, 0}, {"running down a ramp", ramp, 4.75, 180}, {"standing across a ramp", ramp, 0, 90},
		} {
			w := &walker{rig: m.Rig, floor: c.floor, motion: anim.Motion{Yaw: c.heading}}
			w.run(c.speed, c.heading, time.Second)
			var gaps []float32
			var p anim.Pose
			for range 400 {
				w.step(c.speed, c.heading)
				for side, middle := range []float32{0.25, 0.75} {
					if c.speed == 0 || mgl32.Abs(w.State.Phase-middle) < 0.04 {
						m.Rig.Pose(w.State, &p)
						gaps = append(gaps, mgl32.Abs(gap(w, feet[side], &p)))
					}
				}
			}
			slices.Sort(gaps)
			t.Logf("%s: %.3f m at the median, %.3f at worst", c.name, gaps[len(gaps)/2], gaps[len(gaps)-1])
			limit := float32(onFloor)
			if c.heading == 90 {
				limit += 0.4 * 0.06 // a sole tilts along its length only, so its edge digs in
			}
			if gaps[len(gaps)*3/4] > limit {
				t.Errorf("%s: planted feet are %.3f m off the floor", c.name, gaps[len(gaps)*3/4])
			}
		}
	})
}

func TestFootfallIsHeardAsTheFootLands(t *testing.T) {
	m := load(t, builtIn)
	feet := feetOf(m)
	for _, c := range [][2]float32{{1.5, 0}, {4.75, 0}, {7, 0}, {1.5, 180}} {
		w := &walker{rig: m.Rig, floor: func(float32) float32 { return 0 }}
		w.run(c[0], c[1], time.Second)
		last, heard := -1, 0
		var p anim.Pose
		for range 120 {
			before := w.State
			w.step(c[0], c[1])
			if foot, ok := anim.Footfall(before, w.State); ok {
				m.Rig.Pose(w.State, &p)
				if height := gap(w, feet[foot], &p); foot == last || height > onFloor {
					t.Errorf("%v: foot %d, after foot %d, is heard %.3f m up", c, foot, last, height)
				}
				last, heard = foot, heard+1
			}
		}
		if heard < 5 {
			t.Errorf("%v: %d steps in 3 s", c, heard)
		}
	}
}
