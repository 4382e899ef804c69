package anim_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/assettest/puppet"
	"footfall/assets/model"
)

//nolint:gochecknoglobals // a test's flags must exist before it starts
var puppets = flag.Uint64("puppets", 16, "how many seeded skeletons to try")

// actor is a puppet as the game has loaded it.
type actor struct {
	*model.Model
	puppet *puppet.Puppet
}

// perform loads a puppet with some clips, and any other files.
func perform(t *testing.T, d puppet.Design, beside fstest.MapFS, clips ...puppet.Clip) actor {
	t.Helper()
	p, files := puppet.New(d), fstest.MapFS{}
	for name, file := range beside {
		files[name] = file
	}
	files["a.glb"] = &fstest.MapFile{Data: p.File(clips...)}
	m, err := model.Load(model.FS(files), "a.glb")
	if err != nil {
		t.Fatal(err)
	}
	return actor{m, p}
}

// in returns where a State has each part, by the puppet's own names for them.
func (a actor) in(s anim.State) func(part string) mgl32.Vec3 {
	var p anim.Pose
	a.Rig.Pose(s, &p)
	joints := a.Joints(&p)
	return func(part string) mgl32.Vec3 { return joints[a.puppet.Node[part]] }
}

func degrees(a, b mgl32.Vec3) float32 {
	return mgl32.RadToDeg(float32(math.Atan2(float64(a.Cross(b).Len()), float64(a.Dot(b)))))
}

func TestAnySkeletonBorrowsTheBuiltInClips(t *testing.T) {
	for seed := range *puppets {
		d := puppet.Random(seed)
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			a := perform(t, d, nil)
			for role := anim.RoleIdle; role <= anim.RoleDeath; role++ {
				if !a.Rig.Borrows(role) {
					t.Fatalf("%+v does not borrow its %v", d, role)
				}
			}
			a.checkStanding(t)
			a.checkWalking(t)
			a.checkAiming(t)
			if dead := a.in(anim.State{Action: anim.RoleDeath, ActionPhase: 1}); dead("head")[2] > 0.45 || dead("head")[2] < 0.03 || dead("hips")[2] > 0.4 {
				t.Errorf("dead, the head is at %.2f and the hips at %.2f", dead("head"), dead("hips"))
			}
			if t.Failed() {
				t.Logf("%+v", d)
			}
		})
	}
}

func (a actor) checkStanding(t *testing.T) {
	at := a.in(anim.State{})
	if off := math.Remainder(float64(a.Rig.Facing())-a.puppet.Facing, 360); off != 0 {
		t.Errorf("it faces %g degrees wrong", off)
	}
	for side, name := range puppet.Sides() {
		upper, lower := at(name+"LowerArm").Sub(at(name+"UpperArm")), at(name+"Hand").Sub(at(name+"LowerArm"))
		if degrees(upper, mgl32.Vec3{0, 0, -1}) > 35 || upper[1]*float32(1-2*side) < 0 {
			t.Errorf("the %s arm hangs along %.2f", name, upper)
		}
		if sleeve := at(name + "Cuff").Sub(at(name + "UpperArm")); a.puppet.Trimmings && degrees(sleeve, upper) > 1 {
			t.Errorf("the %s sleeve is left behind, along %.2f", name, sleeve)
		}
		if bend := degrees(upper, lower); bend < 12 || bend > 32 || lower.Normalize()[0] < upper.Normalize()[0] {
			t.Errorf("the %s elbow bends %.0f degrees, from %.2f to %.2f", name, bend, upper, lower)
		}
	}
}

func (a actor) checkWalking(t *testing.T) {
	for _, speed := range []float32{anim.WalkSpeed, anim.RunSpeed} {
		var against float32
		for i := range 16 {
			at := a.in(anim.State{Speed: speed, Phase: float32(i) / 16})
			against += (at("leftHand")[0] - at("rightHand")[0]) * (at("rightLowerLeg")[0] - at("leftLowerLeg")[0]) / 16
			for _, name := range puppet.Sides() {
				if thigh, shin := at(name+"LowerLeg").Sub(at(name+"UpperLeg")), at(name+"Foot").Sub(at(name+"LowerLeg")); thigh.Cross(shin)[1] < -0.005 {
					t.Errorf("at %g m/s the %s knee bends backwards", speed, name)
				}
			}
		}
		if against < 0.02 {
			t.Errorf("at %g m/s the arms do not swing against the legs: %.3f", speed, against)
		}
		w := &walker{rig: a.Rig}
		w.run(speed, 0, time.Second/2)
		if cm, _, deepest := slide(w, feetOf(a.Model), 3*time.Second, func() { w.step(speed, 0) }); cm > 2 || deepest < -0.02 {
			t.Errorf("at %g m/s a sole slides %.1f cm, and sinks %.3f m", speed, cm, -deepest)
		}
	}
}

func (a actor) checkAiming(t *testing.T) {
	at := a.in(anim.State{Stance: 1})
	chest := at("leftUpperArm").Add(at("rightUpperArm")).Mul(0.5)
	left, right := at("leftHand").Sub(chest), at("rightHand").Sub(chest)
	if right[0] < 0.1*float32(a.puppet.Girth) || left[0] < right[0] || left.Sub(right).Len() > 0.32 || mgl32.Abs(left[1]-right[1]) > 0.12 {
		t.Errorf("aiming, the hands are at %.2f and %.2f from the chest", left, right)
	}
	for side, name := range puppet.Sides() {
		if a.puppet.Fingers == 0 {
			break
		}
		// Closed fingers come back towards the wrist, on the side of the palm.
		palm, finger := at(name+"Finger").Sub(at(name+"Hand")), at(name+"Fingertip").Sub(at(name+"Finger"))
		if curl := degrees(palm, finger); curl < 60 || side == 1 && finger[1] < 0 {
			t.Errorf("the %s fingers curl by %.0f degrees, along %.3f", name, curl, finger)
		}
	}
}

// A skeleton's axes, units and rest pose are only how it was saved.
func TestHowASkeletonWasRiggedDoesNotShow(t *testing.T) {
	plain := puppet.Plain()
	other := plain
	other.Naming, other.Droop, other.Elbow, other.Axes, other.Unit, other.Facing, other.Twists, other.Posed = puppet.Nameless, 45, 35, 7, 100, 270, puppet.InlineTwists, true
	a, b := perform(t, plain, nil), perform(t, other, nil)
	for _, s := range []anim.State{{}, {Speed: 5, Phase: 0.6}, {Stance: 1}, {Crouch: 1}, {Air: 1}, {Action: anim.RoleDeath, ActionPhase: 0.5}} {
		want, got := a.in(s), b.in(s)
		for _, part := range []string{"head", "leftLowerArm", "rightHand", "leftFingertip", "rightThumb", "leftLowerLeg", "rightToes"} {
			if got(part).Sub(want(part)).Len() > 0.02 {
				t.Errorf("%+v: %s is at %.3f, not %.3f", s, part, got(part), want(part))
			}
		}
	}
}

func (a actor) roles() (roles []string) {
	for role := range anim.Roles {
		if i, ok := a.Rig.ClipFor(role); ok {
			roles = append(roles, fmt.Sprint(role, "=", i))
		}
	}
	return roles
}

func TestClipsAreChosenByWhatTheyDo(t *testing.T) {
	want := []string{"idle=2", "walk=6", "run=5", "sprint=7", "walk_back=3", "walk_left=4"}
	for _, names := range [][]string{
		slices.Repeat([]string{"mixamo.com"}, 8),
		{"T", "hello", "still", "backward", "left", "fast", "forward", "faster"},
		{"Idle", "Idle_A", "Walk", "Walking", "Run", "Walk.001", "Running", "Take 001"},
	} {
		a := perform(t, puppet.Plain(), nil,
			puppet.TPose(names[0]), puppet.Wave(names[1]), puppet.Idle(names[2]), puppet.Gait(names[3], 1, 180),
			puppet.Gait(names[4], 0.8, 90), puppet.Gait(names[5], 3.5, 0), puppet.Gait(names[6], 1.2, 0), puppet.Gait(names[7], 4.5, 0))
		if got := a.roles(); !slices.Equal(got, want) {
			t.Errorf("%q are cast as %q", names, got)
		}
	}
	if a := perform(t, puppet.Plain(), nil, puppet.TPose(""), puppet.Wave("")); a.roles() != nil || !a.Rig.Borrows(anim.RoleIdle) {
		t.Errorf("a T and a wave are cast as %q", a.roles())
	}
}

func TestClipsOfAnotherSkeletonArePlayed(t *testing.T) {
	for seed := range *puppets / 3 {
		lender := puppet.Random(100 + seed)
		lender.Posed, lender.Legs = false, 1 // a file without a skin has no other pose than its rest
		borrower := puppet.Random(seed + 3)
		if seed%4 == 0 { // unless it is the same rig in other proportions
			lender.LooseFeet = false
			borrower = lender
			borrower.Legs, borrower.Arms, lender.Posed = 0.7, 1.2, true
		}
		from := puppet.New(lender)
		a := perform(t, borrower, fstest.MapFS{
			"animations/1.glb": {Data: from.ClipFile(puppet.Gait("mixamo.com", 1.2, 0))},
			"animations/2.glb": {Data: from.ClipFile(puppet.Idle("mixamo.com"))},
		})
		if got := a.roles(); !slices.Equal(got, []string{"idle=1", "walk=0"}) || len(a.Warnings) > 0 {
			t.Errorf("%+v gives %q, %q", lender, got, a.Warnings)
			continue
		}
		// The lender's arms hang 12 degrees out and swing 30 each way, and the built-in's less.
		var swing float32
		for i := range 16 {
			at := a.in(anim.State{Speed: anim.WalkSpeed, Phase: float32(i) / 16})
			upper := at("leftLowerArm").Sub(at("leftUpperArm"))
			swing = max(swing, degrees(mgl32.Vec3{max(upper[0], 0), 0, upper[2]}, mgl32.Vec3{0, 0, -1}))
		}
		if swing < 26 || swing > 36 {
			t.Errorf("%+v swings its arm by %.0f degrees", lender, swing)
		}
	}
}

func TestStrafingAndBackwardClipsKeepTheHipsToTheAim(t *testing.T) {
	a := perform(t, puppet.Plain(), nil, puppet.Idle("idle"), puppet.Gait("forward", 1.2, 0), puppet.Gait("backward", 1, 180),
		puppet.Gait("left", 0.8, 90), puppet.Gait("right", 0.8, -90), puppet.Gait("", 3.2, 90), puppet.Gait("", 3.2, -90), puppet.Gait("", 3.2, 180))
	feet := feetOf(a.Model)
	for _, speed := range []float32{0.8, 3, 7} {
		for _, heading := range []float32{20, 45, 90, 135, 180, 205, 270, 295} {
			w := &walker{rig: a.Rig, motion: anim.Motion{Armed: true}}
			w.run(speed, heading, time.Second)
			cm, _, _ := slide(w, feet, 3*time.Second, func() { w.step(speed, heading) })
			at := a.in(w.State)
			hips := degrees(at("leftUpperLeg").Sub(at("rightUpperLeg")), mgl32.Vec3{0, 1, 0})
			var p anim.Pose
			a.Rig.Pose(w.State, &p)
			hand := p.Hand()
			if backs := heading > 110 && heading < 250; cm > 2 || hips > 35 || backs != (w.State.Back == 1) || hand.Vector(mgl32.Vec3{1, 0, 0})[0] < 0.999 {
				t.Errorf("%g m/s at %g degrees: a sole slides %.1f cm, the hips face %.0f degrees off, and Back is %g", speed, heading, cm, hips, w.State.Back)
			}
			for range 20 {
				w.step(0, 0)
				at := a.in(w.State)
				if hips := degrees(at("leftUpperLeg").Sub(at("rightUpperLeg")), mgl32.Vec3{0, 1, 0}); hips > 35 {
					t.Errorf("stopping from %g m/s at %g degrees, the hips swing %.0f degrees off", speed, heading, hips)
				}
			}
		}
	}
}
