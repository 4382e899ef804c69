package anim_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
)

// spell is a time for which a player asks for one velocity.
type spell struct {
	length         time.Duration
	speed, heading float32
	inAir          bool
}

// glide plays some spells with a player's acceleration. It returns the furthest
// that a sole slid in one step, in centimetres, and the clips that led in turn.
func glide(w *walker, feet [2][]model.Vertex, spells []spell, hold bool) (cm float32, leaders []anim.Role) {
	const change = 1.1 // metres a second, in a tick
	soles := [2]sole{{vertices: feet[0]}, {vertices: feet[1]}}
	var velocity mgl32.Vec3
	var p anim.Pose
	w.step(0, 0) // it has been standing
	for _, s := range spells {
		for range s.length / tick {
			from, at := w.State, w.at
			lack := direction(s.heading, 0).Mul(s.speed).Sub(velocity)
			velocity, w.motion.InAir = velocity.Add(lack.Mul(change/max(lack.Len(), change))), s.inAir
			w.step(velocity.Len(), headingOf(velocity))
			if !hold {
				w.State.Held, w.State.Pivot, w.State.Lift = [2][2]float32{}, [2]float32{}, [2]float32{}
			}
			if leader := w.State.Leading(); len(leaders) == 0 || leader != leaders[len(leaders)-1] {
				leaders = append(leaders, leader)
			}
			for f := float32(0.5); f <= 1; f += 0.5 {
				origin := at.Add(w.at.Sub(at).Mul(f))
				if s.inAir {
					origin[2] = 0.5
				}
				w.rig.Pose(w.rig.Between(from, w.State, f), &p)
				soles[0].watch(&p, origin)
				soles[1].watch(&p, origin)
			}
		}
	}
	for _, slide := range append(soles[0].slides, soles[1].slides...) {
		cm = max(cm, 100*slide)
	}
	return cm, leaders
}

func headingOf(v mgl32.Vec3) float32 {
	_, _, phi := mgl32.CartesianToSpherical(v)
	return mgl32.RadToDeg(phi)
}

func TestFeetHoldThroughStartsStopsAndSwerves(t *testing.T) {
	const ms, phases = time.Millisecond, 6
	rest := spell{length: 1200 * ms}
	names := []string{builtIn, ual}
	each(t, names, func(t *testing.T, name string, m *model.Model) {
		feet := feetOf(m)
		for _, c := range []struct {
			name   string
			spells []spell
			// cm limits the slide of the worst step, for each model, as a mean over the
			// phases. changes limits the clips that lead: up the gaits, and down again.
			cm      [2]float32
			changes int
		}{
			{"tap forward", []spell{{length: 100 * ms, speed: 4.75}, rest}, [2]float32{5, 5}, 5},
			{"stop from a walk", []spell{{length: 800 * ms, speed: 1.5}, rest}, [2]float32{5, 5}, 3},
			{"stop from a sprint", []spell{{length: 800 * ms, speed: 7}, rest}, [2]float32{5, 5}, 7},
			{"swerve", []spell{{length: 800 * ms, speed: 4.75}, {length: 600 * ms, speed: 4.75, heading: 90}}, [2]float32{5, 5}, 3},
			{"reverse", []spell{{length: 800 * ms, speed: 4.75}, {length: 600 * ms, speed: 4.75, heading: 180}}, [2]float32{5, 5}, 5},
			{"land with forward held", []spell{{length: 500 * ms, speed: 4.75}, {length: 600 * ms, speed: 4.75, inAir: true}, {length: 600 * ms, speed: 4.75}}, [2]float32{5, 10}, 5},
		} {
			var held, loose float32
			for i := range phases {
				start := walker{rig: m.Rig}
				w, other, spells := start, start, slices.Clone(c.spells)
				spells[0].length += spells[0].length * time.Duration(i) / (2 * phases)
				cm, leaders := glide(&w, feet, spells, true)
				without, _ := glide(&other, feet, spells, false)
				if held, loose = held+cm/phases, loose+without/phases; len(leaders) > c.changes {
					t.Errorf("%s flickers: %v", c.name, leaders)
				}
				if s := w.State; s.Speed == 0 && (s.Lift != [2]float32{} || max(mgl32.Vec2(s.Held[0]).Len(), mgl32.Vec2(s.Held[1]).Len()) > 0.05) {
					t.Errorf("%s leaves the feet out of line: %+v", c.name, s)
				}
			}
			if t.Logf("%s: %.1f cm, and %.1f without the hold", c.name, held, loose); held > c.cm[slices.Index(names, name)] || held >= loose {
				t.Errorf("%s glides", c.name)
			}
		}
	})
}

// A foot that is picked up cannot slide, so this guards against a cure by hovering.
func TestAWalkerWhoStopsKeepsAFootDown(t *testing.T) {
	each(t, []string{builtIn, ual}, func(t *testing.T, _ string, m *model.Model) {
		feet := feetOf(m)
		for ticks := 30; ticks < 70; ticks += 4 {
			w, soles := &walker{rig: m.Rig}, [2]sole{{vertices: feet[0]}, {vertices: feet[1]}}
			var p anim.Pose
			w.run(anim.WalkSpeed, 0, time.Duration(ticks)*tick)
			aloft := 0
			for range 40 {
				w.step(0, 0)
				w.rig.Pose(w.State, &p)
				soles[0].watch(&p, w.at)
				soles[1].watch(&p, w.at)
				if min(soles[0].lowest(), soles[1].lowest()) > onFloor {
					aloft++
				}
			}
			// A foot that is out of reach must step, even if the other has yet to land.
			if aloft > 4 {
				t.Errorf("after %d ticks of walking, both feet are in the air for %d", ticks, aloft)
			}
		}
	})
}

func (s *sole) lowest() float32 {
	return slices.MinFunc(s.last, func(a, b mgl32.Vec3) int { return cmp.Compare(a[2], b[2]) })[2]
}
