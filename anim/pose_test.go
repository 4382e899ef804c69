package anim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/anim"
	"footfall/assets/model"
)

// anyState draws States from well beyond their ranges, and often at their ends.
func anyState(t *rapid.T) anim.State {
	number := func(lo, hi float32) float32 {
		wild := []float32{0, 0, 1, float32(math.NaN()), float32(math.Inf(1)), -1e30}
		return rapid.OneOf(rapid.Float32Range(lo, hi), rapid.SampledFrom(wild)).Draw(t, "number")
	}
	weight := func() float32 { return number(0, 1) }
	role := func() anim.Role { return anim.Role(rapid.IntRange(0, 31).Draw(t, "role")) }
	return anim.State{
		Yaw: number(-400, 400), Pitch: number(-100, 100), LegYaw: number(-400, 400),
		Speed: number(0, 12), Phase: weight(), IdlePhase: weight(),
		Crouch: weight(), Air: weight(), Land: weight(), Turn: weight(),
		Feet: [2]float32{number(-1, 1), number(-1, 1)}, Slope: number(-1, 1), Curve: number(-50, 50),
		Single: rapid.Bool().Draw(t, "single"), Clip: role(), PreviousClip: role(), Fade: weight(),
		Stance: weight(), Action: role(), PreviousAction: role(),
		ActionPhase: weight(), PreviousPhase: weight(), ActionFade: weight(),
		Flinch: weight(), Wound: anim.Part(role()), Push: number(-400, 400), Death: role(), Bank: number(-60, 60), Shed: uint8(role()),
		Fore: anim.Forefeet{Feet: [2]float32{number(-1, 1), number(-1, 1)}, Held: [2][2]float32{{number(-1, 1), number(-1, 1)}}},
	}
}

func TestAnyStateGivesOneBoundedPose(t *testing.T) {
	var used anim.Pose // by every model in turn
	each(t, []string{builtIn, ual, robot, soldier, fox, standIn, "khronos/RiggedSimple.glb", hound, wasp, colossus}, func(t *testing.T, _ string, m *model.Model) {
		all := vertices(m, func(anim.Part, mgl32.Vec3) bool { return true })
		rapid.Check(t, func(t *rapid.T) {
			s := anyState(t)
			var fresh anim.Pose
			m.Rig.Pose(s, &fresh)
			m.Rig.Pose(s, &used)
			if !slices.Equal(fresh.Skin(), used.Skin()) || !slices.Equal(fresh.Capsules(), used.Capsules()) || fresh.Hand() != used.Hand() {
				t.Fatal("the pose depends on the one before, or holds NaN")
			}
			lo, hi := fresh.Bounds()
			for i := 0; i < len(all); i += 13 {
				at := skinned(&all[i], &fresh)
				if at.Len() > m.Rig.Radius() || at[0] < lo[0] || at[1] < lo[1] || at[2] < lo[2] || at[0] > hi[0] || at[1] > hi[1] || at[2] > hi[2] {
					t.Fatalf("%v is outside %v to %v, or radius %g", at, lo, hi, m.Rig.Radius())
				}
			}
			for _, c := range fresh.Capsules() {
				if max(c.A.Len(), c.B.Len())+c.Radius > m.Rig.Radius() {
					t.Fatalf("%+v is outside radius %g", c, m.Rig.Radius())
				}
			}
		})
	})
}

func TestPosingAndSteppingDoNotAllocate(t *testing.T) {
	w := &walker{rig: load(t, builtIn).Rig, floor: func(x float32) float32 { return x / 4 }, motion: anim.Motion{Armed: true, Pitch: 10}}
	var p anim.Pose
	allocations := testing.AllocsPerRun(50, func() {
		w.step(3, 20)
		w.rig.Pose(w.State, &p)
		p.Skin()
		p.Bounds()
		p.Ray(mgl32.Vec3{5, 0, 1}, mgl32.Vec3{-1, 0, 0}, 10)
	})
	if allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func TestAWeaponPointsAlongTheAim(t *testing.T) {
	each(t, append(humanoids(), standIn, "khronos/RiggedSimple.glb"), func(t *testing.T, _ string, m *model.Model) {
		r := rand.New(rand.NewPCG(3, 4))
		var p anim.Pose
		for range 200 {
			s := anim.State{
				Stance: 1, Yaw: 360 * r.Float32(), Pitch: 180*r.Float32() - 90, Speed: 8 * r.Float32(), Phase: r.Float32(),
				Crouch: r.Float32(), Air: r.Float32(), Land: r.Float32(), Action: anim.RolePain, ActionPhase: r.Float32(),
			}
			s.LegYaw = s.Yaw + 200*r.Float32() - 100
			m.Rig.Pose(s, &p)
			hand := p.Hand()
			muzzle, up := hand.Vector(mgl32.Vec3{1, 0, 0}), hand.Vector(mgl32.Vec3{0, 0, 1})
			if muzzle.Sub(direction(s.Yaw, s.Pitch)).Len() > 0.01 || up.Sub(direction(s.Yaw, s.Pitch-90)).Len() > 0.01 {
				t.Fatalf("%+v: the muzzle points along %v, with %v up", s, muzzle, up)
			}
		}
	})
}

// silhouette is the part drawn at each centimetre, seen along +Y.
type silhouette struct {
	parts  [300][300]anim.Part
	depths [300][300]float32
}

func pixelAt(x, y int) mgl32.Vec3 { return mgl32.Vec3{float32(x-150) / 100, -5, float32(y-30) / 100} }

func (s *silhouette) draw(m *model.Model, p *anim.Pose) {
	for _, mesh := range m.Meshes {
		for t := range slices.Chunk(mesh.Indices, 3) {
			a, b, c := skinned(&mesh.Vertices[t[0]], p), skinned(&mesh.Vertices[t[1]], p), skinned(&mesh.Vertices[t[2]], p)
			area := func(p, q, r mgl32.Vec3) float32 { return (q[0]-p[0])*(r[2]-p[2]) - (q[2]-p[2])*(r[0]-p[0]) }
			for y := max(0, int(100*min(a[2], b[2], c[2]))+29); y < min(300, int(100*max(a[2], b[2], c[2]))+32); y++ {
				for x := max(0, int(100*min(a[0], b[0], c[0]))+149); x < min(300, int(100*max(a[0], b[0], c[0]))+152); x++ {
					at := pixelAt(x, y)
					w := []float32{area(at, b, c) / area(a, b, c), area(a, at, c) / area(a, b, c), area(a, b, at) / area(a, b, c)}
					if depth := w[0]*a[1] + w[1]*b[1] + w[2]*c[1]; slices.Min(w) >= 0 && (s.parts[y][x] == 0 || depth < s.depths[y][x]) {
						nearest := mesh.Vertices[t[slices.Index(w, slices.Max(w))]]
						s.parts[y][x], s.depths[y][x] = m.Rig.Part(int(nearest.Bones[0])), depth
					}
				}
			}
		}
	}
}

// agreement counts pixels that were drawn, that were hit, that were both, and
// that were hit on the part drawn.
type agreement struct{ drawn, hit, both, same float64 }

func (a *agreement) shoot(s *silhouette, p *anim.Pose, parts map[anim.Part]bool) {
	for y := 0; y < 300; y += 3 {
		for x := 0; x < 300; x += 3 {
			_, part := p.Ray(pixelAt(x, y), mgl32.Vec3{0, 1, 0}, 10)
			drawn := s.parts[y][x]
			if drawn != anim.PartNone {
				a.drawn++
			}
			if part == anim.PartNone {
				continue
			}
			if a.hit++; drawn != anim.PartNone {
				a.both++
			}
			if part == drawn {
				a.same, parts[part] = a.same+1, true
			}
		}
	}
}

func TestCapsulesOutlineTheMesh(t *testing.T) {
	each(t, []string{builtIn, ual, runner, knight, robot, soldier, cesium, standIn}, func(t *testing.T, name string, m *model.Model) {
		var a agreement
		var p anim.Pose
		parts := map[anim.Part]bool{}
		for _, s := range []anim.State{
			{Yaw: 270, LegYaw: 270}, {Speed: 5, Phase: 0.1}, {Yaw: 120, LegYaw: 60, Turn: 1, Stance: 1, Pitch: -30},
			{Yaw: 200, LegYaw: 200, Crouch: 0.5, Speed: 1}, {Yaw: 300, LegYaw: 300, Air: 1, Action: anim.RoleJump, ActionPhase: 0.4},
		} {
			m.Rig.Pose(s, &p)
			seen := &silhouette{}
			seen.draw(m, &p)
			a.shoot(seen, &p, parts)
		}
		t.Logf("%d capsules; of what is drawn %.3f is hit and %.3f on that part; of what is hit %.3f is drawn",
			len(p.Capsules()), a.both/a.drawn, a.same/a.drawn, a.both/a.hit)
		if a.both < 0.94*a.drawn || a.same < 0.89*a.drawn || a.both < 0.8*a.hit {
			t.Error("the capsules fit badly")
		}
		if want := 7 - len(slices.DeleteFunc([]string{robot, soldier}, func(s string) bool { return s != name })); len(parts) < want {
			t.Errorf("only %v were hit", parts) // those two have a trunk in one piece
		}
	})
}

func TestLeftIsLeftWhateverTheNamesSay(t *testing.T) {
	each(t, []string{builtIn, runner, knight, robot, soldier, rigid, cesium}, func(t *testing.T, _ string, m *model.Model) {
		var p anim.Pose
		m.Rig.Pose(anim.State{}, &p)
		sides := map[anim.Part]float32{}
		for _, c := range p.Capsules() {
			sides[c.Part] += c.A[1] + c.B[1]
		}
		if sides[anim.PartLeftArm] <= 0 || sides[anim.PartLeftLeg] <= 0 || sides[anim.PartRightArm] >= 0 || sides[anim.PartRightLeg] >= 0 {
			t.Errorf("parts lie at %v", sides)
		}
		for bone := range m.Rig.Bones() {
			if part := m.Rig.Part(bone); m.Rig.UpperBody(bone) && part >= anim.PartLeftLeg || !m.Rig.UpperBody(bone) && part == anim.PartHead {
				t.Errorf("bone %d, of the %v, is in the wrong half", bone, part)
			}
		}
	})
}

func TestCrouchingAndDyingLowerEveryBody(t *testing.T) {
	each(t, []string{builtIn, ual, knight, cesium, standIn}, func(t *testing.T, name string, m *model.Model) {
		crouched := float32(1.42) // a large head on short legs goes no lower
		if name == builtIn || name == ual {
			crouched = 1.27
		}
		all := vertices(m, func(anim.Part, mgl32.Vec3) bool { return true })
		for _, c := range []struct {
			state       anim.State
			least, most float32
		}{
			{anim.State{}, 1.73, 1.77},
			{anim.State{Crouch: 1}, 0.9, crouched},
			{anim.State{Crouch: 1, Stance: 1, Speed: 1.5}, 0.9, crouched},
			{anim.State{Action: anim.RoleDeath, ActionPhase: 1}, 0.1, 0.65},
		} {
			var p anim.Pose
			m.Rig.Pose(c.state, &p)
			var top float32
			for i := range all {
				top = max(top, skinned(&all[i], &p)[2])
			}
			if top < c.least || top > c.most {
				t.Errorf("%+v is %.2f m tall", c.state, top)
			}
		}
	})
}

func TestPainShowsWhileArmed(t *testing.T) {
	each(t, []string{builtIn, ual}, func(t *testing.T, _ string, m *model.Model) {
		var calm, hurt anim.Pose
		m.Rig.Pose(anim.State{Stance: 1}, &calm)
		m.Rig.Pose(anim.State{Stance: 1, Action: anim.RolePain, ActionPhase: 0.25}, &hurt)
		before, after := calm.Hand(), hurt.Hand()
		if moved := after.Point(mgl32.Vec3{}).Sub(before.Point(mgl32.Vec3{})); moved[0] > -0.1 || moved[2] > -0.1 {
			t.Errorf("the weapon is thrown only by %.2f m, and not well back and down", moved)
		}
	})
}
