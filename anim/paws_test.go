package anim_test

import (
	"bytes"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/anim/surface"
	"footfall/assets/builtin"
	"footfall/assets/model"
)

// pawsOf returns the low vertices of the hind feet and of the fore, left then right.
func pawsOf(m *model.Model) (pairs [2][2][]model.Vertex) {
	var p anim.Pose
	m.Rig.Pose(anim.State{}, &p)
	for side, foot := range feetOf(m) {
		var middle float32
		for _, v := range foot {
			middle += skinned(&v, &p)[0] / float32(len(foot))
		}
		for _, v := range foot {
			pair := 0
			if skinned(&v, &p)[0] > middle {
				pair = 1
			}
			pairs[pair][side] = append(pairs[pair][side], v)
		}
	}
	return pairs
}

// pawSlide is slide, for the worse pair of feet.
func pawSlide(w *walker, m *model.Model, step func()) (cm, deepest float32) {
	for _, pair := range pawsOf(m) {
		slid, _, sunk := slide(w, pair, 4*time.Second, step)
		cm, deepest = max(cm, slid), min(deepest, sunk)
	}
	return cm, deepest
}

// disguised loads one of our creatures without its sidecar, and with some names spoilt.
func disguised(t *testing.T, name string, spoilt ...string) *model.Model {
	data, err := fs.ReadFile(builtin.FS(), name)
	if err != nil {
		t.Fatal(err)
	}
	for _, word := range spoilt {
		data = bytes.ReplaceAll(data, []byte(`"name":"`+word), []byte(`"name":"`+string(bytes.Repeat([]byte("x"), len(word)))))
	}
	m, err := model.Load(model.FS(fstest.MapFS{"a.glb": {Data: data}}), "a.glb")
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestPlansAreFound(t *testing.T) {
	plans := map[string]anim.Plan{hound: anim.Quadruped, fox: anim.Quadruped, wasp: anim.Flyer, brute: anim.Biped, cesium: anim.Biped, "khronos/RiggedSimple.glb": anim.Legless}
	for name, want := range plans {
		t.Run(name, func(t *testing.T) {
			if got := load(t, name).Rig.Plan(); got != want {
				t.Errorf("it is a %v", got)
			}
		})
	}
	if got := disguised(t, wasp).Rig.Plan(); got != anim.Flyer {
		t.Errorf("without its sidecar, the wasp is a %v", got)
	}
}

func TestASidecarNamesThePlan(t *testing.T) {
	data, err := fs.ReadFile(builtin.FS(), hound)
	if err != nil {
		t.Fatal(err)
	}
	for plan, want := range map[string]anim.Plan{" Flyer": anim.Flyer, "biped": anim.Biped, "snake": 0} {
		sidecar := []byte(`{"version": 1, "plan": "` + plan + `"}`)
		m, err := model.Load(model.FS(fstest.MapFS{"a.glb": {Data: data}, "a.footfall.json": {Data: sidecar}}), "a.glb")
		if (err != nil) != (want == 0) || err == nil && m.Rig.Plan() != want {
			t.Errorf("%q does not give a %v: %v", plan, want, err)
		}
	}
}

func TestAQuadrupedNeedsNeitherNamesNorGaits(t *testing.T) {
	m := disguised(t, hound, "head", "hips", "thigh", "shin", "hock", "hind_paw", "upper_arm", "forearm", "fore_paw", "walk", "trot", "gallop")
	if m.Rig.Plan() != anim.Quadruped {
		t.Fatalf("it is a %v", m.Rig.Plan())
	}
	for _, speed := range []float32{1.5, 4, 9} {
		w := &walker{rig: m.Rig}
		w.run(speed, 0, time.Second)
		if cm, _ := pawSlide(w, m, func() { w.step(speed, 0) }); cm > 2 {
			t.Errorf("at %g m/s a paw slides %.1f cm", speed, cm)
		}
	}
}

func TestPawsHoldTheGroundAtEverySpeed(t *testing.T) {
	each(t, []string{hound, fox}, func(t *testing.T, _ string, m *model.Model) {
		var figures []float32
		for _, speed := range []float32{0.5, 0.87, 1.5, 2.1, 3.1, 4, 4.75, 5.9, 7, 8.4, 10} {
			w := &walker{rig: m.Rig}
			w.run(speed, 0, time.Second)
			cm, deepest := pawSlide(w, m, func() { w.step(speed, 0) })
			if figures = append(figures, cm); cm > 2 || deepest < -0.02 {
				t.Errorf("at %g m/s a paw slides %.1f cm, and sinks %.3f m", speed, cm, -deepest)
			}
			if w.State.Held != [2][2]float32{} || w.State.Fore != (anim.Forefeet{}) {
				t.Errorf("at a steady %g m/s there are holds to send: %+v", speed, w.State)
			}
		}
		t.Logf("centimetres: %.1f", figures)
	})
}

func TestPawsHoldTheGroundInEveryManner(t *testing.T) {
	each(t, []string{hound, fox}, func(t *testing.T, _ string, m *model.Model) {
		for _, c := range []struct {
			name                    string
			speed, heading, turning float32
		}{
			{"backwards", 1.5, 180, 0}, {"walking a ring", 1.5, 0, 21}, {"galloping a ring", 7, 0, 100}, {"turning on the spot", 0, 0, 120},
		} {
			w := &walker{rig: m.Rig}
			step := func() {
				w.motion.Yaw += c.turning * float32(tick.Seconds())
				w.step(c.speed, w.motion.Yaw+c.heading)
			}
			for range 40 {
				step()
			}
			cm, _ := pawSlide(w, m, step)
			if t.Logf("%s: %.1f cm", c.name, cm); cm > 4 {
				t.Errorf("%s slides too far", c.name)
			}
		}
		w, ticks, speed := &walker{rig: m.Rig}, 0, float32(0)
		cm, _ := pawSlide(w, m, func() {
			ticks++
			speed += mgl32.Clamp(float32(ticks/25%2)*6-speed, -1, 1)
			w.step(speed, 0)
		})
		if t.Logf("starting and stopping: %.1f cm", cm); cm > 7 {
			t.Error("it slides too far")
		}
		if w.run(0, 0, 2*time.Second); w.State.Turn != 0 {
			t.Errorf("it never stands still: %+v", w.State)
		}
	})
}

// footfalls returns the phase at which each paw is halfway through its time on the floor,
// counted from the left hind: hind left and right, and then fore.
func footfalls(m *model.Model, speed float32) (phases [4]float64) {
	const frames = 100
	var p anim.Pose
	var sines, cosines [4]float64
	pairs := pawsOf(m)
	for frame := range frames {
		m.Rig.Pose(anim.State{Speed: speed, Phase: float32(frame) / frames}, &p)
		sin, cos := math.Sincos(2 * math.Pi * float64(frame) / frames)
		for i := range phases {
			if slices.ContainsFunc(pairs[i/2][i%2], func(v model.Vertex) bool { return skinned(&v, &p)[2] < onFloor }) {
				sines[i], cosines[i] = sines[i]+sin, cosines[i]+cos
			}
		}
	}
	for i := range phases {
		phases[i] = math.Remainder((math.Atan2(sines[i], cosines[i])-math.Atan2(sines[0], cosines[0]))/(2*math.Pi), 1)
	}
	return phases
}

func TestFourLegsWalkTrotAndGallop(t *testing.T) {
	apart := func(a, b float64) float64 { return math.Abs(math.Remainder(a-b, 1)) }
	each(t, []string{hound, fox}, func(t *testing.T, _ string, m *model.Model) {
		walk, trot, gallop := footfalls(m, 1.2), footfalls(m, 3.3), footfalls(m, 8)
		t.Logf("walk %.2f, trot %.2f, gallop %.2f", walk, trot, gallop)
		if apart(walk[0], walk[1]) < 0.4 || apart(walk[2], walk[3]) < 0.4 {
			t.Error("the feet of a pair do not take turns at a walk")
		}
		if apart(trot[0], trot[3]) > 0.05 || apart(trot[1], trot[2]) > 0.05 || apart(trot[0], trot[1]) < 0.45 {
			t.Error("the feet do not go in diagonal pairs at a trot")
		}
		if apart(gallop[0], gallop[1]) > 0.25 || apart(gallop[2], gallop[3]) > 0.25 {
			t.Error("the feet of a pair do not go together at a gallop")
		}
	})
}

func TestPawsMeetASlope(t *testing.T) {
	each(t, []string{hound, fox}, func(t *testing.T, _ string, m *model.Model) {
		for _, heading := range []float32{0, 90, 180} {
			w := &walker{rig: m.Rig, floor: func(x float32) float32 { return 0.35 * x }, motion: anim.Motion{Yaw: heading}}
			w.run(1, heading, time.Second)
			w.run(0, heading, 2*time.Second)
			var p anim.Pose
			m.Rig.Pose(w.State, &p)
			pairs := pawsOf(m)
			for i := range 4 {
				if off := gap(w, pairs[i/2][i%2], &p); mgl32.Abs(off) > 0.03 {
					t.Errorf("heading %g, paw %d is %.3f m above the floor", heading, i, off)
				}
			}
		}
	})
}

func TestAShotAtAnyOfFourLegsHitsALeg(t *testing.T) {
	each(t, []string{hound, fox}, func(t *testing.T, _ string, m *model.Model) {
		var p anim.Pose
		m.Rig.Pose(anim.State{}, &p)
		for side, want := range []anim.Part{anim.PartLeftLeg, anim.PartRightLeg} {
			outwards, hits := float32(1-2*side), map[bool]int{}
			for x := float32(-1); x < 1; x += 0.01 {
				hit := p.Trace(surface.Ray{From: mgl32.Vec3{x, 3 * outwards, 0.15}, Direction: mgl32.Vec3{0, -outwards, 0}, Reach: 3}, 0)
				if hit.Part == want {
					hits[x > 0]++
				} else if hit.Part != anim.PartNone {
					t.Errorf("%.2f m forward, a shot at the shins hits the %v", x, hit.Part)
				}
			}
			if len(hits) != 2 {
				t.Errorf("the %vs are hit, by whether they are in front: %v", want, hits)
			}
		}
	})
}

func TestCreaturesNeverPopNorAllocate(t *testing.T) {
	each(t, []string{hound, fox, wasp, warden}, func(t *testing.T, _ string, m *model.Model) {
		r := rand.New(rand.NewPCG(5, 6))
		w := &walker{rig: m.Rig}
		var speed, want, turning float32
		limit := float32(0.05) // metres in a thousandth of a second
		if m.Rig.Plan() == anim.Quadruped {
			limit = 0.08 // a sudden change of gait reorders the legs within a few ticks
		}
		var poses [2]anim.Pose
		m.Rig.Pose(w.State, &poses[1])
		for n := range 1000 {
			from := w.State
			switch attack := []anim.Role{anim.RoleFire, anim.RoleBlow, anim.RoleLeap}[r.IntN(3)]; r.IntN(40) {
			case 0:
				w.WindUp(attack, 400*time.Millisecond)
			case 1:
				w.Play(attack)
			case 2:
				w.Flinch(anim.Part(r.IntN(8)), direction(360*r.Float32(), 0).Vec2())
			case 3, 4, 5:
				want, turning, w.motion.InAir = float32(r.IntN(4))*2.4, float32(r.IntN(3)-1)*4, r.IntN(6) == 0
			}
			speed, w.motion.Yaw, w.motion.Dead = speed+mgl32.Clamp(want-speed, -1, 1), w.motion.Yaw+turning, n > 920
			w.step(speed, w.motion.Yaw)
			for f := range 24 {
				now, before := &poses[f%2], &poses[1-f%2]
				m.Rig.Pose(anim.Lerp(from, w.State, float32(f+1)/24), now)
				for j := range m.Rig.Joints() {
					if d := now.Joint(j).Sub(before.Joint(j)).Len(); d > limit {
						t.Fatalf("joint %d jumps %.2f m at %d/24 from\n%+v to\n%+v", j, d, f+1, from, w.State)
					}
				}
			}
		}
		w = &walker{rig: m.Rig, floor: func(x float32) float32 { return x / 4 }}
		if n := testing.AllocsPerRun(20, func() { w.step(3, 20); m.Rig.Pose(w.State, &poses[0]) }); n != 0 {
			t.Errorf("%g allocations", n)
		}
	})
}
