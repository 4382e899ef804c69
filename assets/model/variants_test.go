package model

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim"
	"footfall/anim/skeleton"
	"footfall/assets/assettest"
)

// reroot puts a figure under a new node 0.
func reroot(f *skeleton.Figure, root skeleton.Transform) {
	for i := range f.Nodes {
		f.Nodes[i].Parent++
	}
	f.Nodes = slices.Insert(f.Nodes, 0, skeleton.Node{Parent: -1, Rest: root})
	for i := range f.Bones {
		f.Bones[i].Node++
	}
	for _, c := range f.Clips {
		for i := range c.Channels {
			c.Channels[i].Node++
		}
	}
}

func clipOf(f *skeleton.Figure, name string) *skeleton.Clip {
	return &f.Clips[slices.IndexFunc(f.Clips, func(c skeleton.Clip) bool { return c.Name == name })]
}

func walkTwice(f *skeleton.Figure) {
	c := clipOf(f, "walk")
	for i := range c.Channels {
		curve := &c.Channels[i].Curve
		curve.Values, curve.Times = slices.Repeat(curve.Values, 2), slices.Repeat(curve.Times, 2)
		for k := len(curve.Times) / 2; k < len(curve.Times); k++ {
			curve.Times[k] += float32(c.End)
		}
	}
	c.End *= 2
}

// TestHowAFileWasSavedDoesNotShow saves the built-in character in other ways,
// and expects the same walk from each.
func TestHowAFileWasSavedDoesNotShow(t *testing.T) {
	walking := func(change func(*skeleton.Figure)) []anim.Capsule {
		s, err := newFolder(FS(builtInFiles(t, "")), "a.glb").readScene()
		if err != nil {
			t.Fatal(err)
		}
		change(&s.Figure)
		rig, err := anim.NewRig(&s.Figure, anim.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		var p anim.Pose
		rig.Pose(anim.State{Speed: 1.5, Phase: 0.1, Yaw: 30}, &p)
		return p.Capsules()
	}
	want := walking(func(*skeleton.Figure) {})
	for name, change := range map[string]func(*skeleton.Figure){
		"in centimetres, below the floor, facing -X": func(f *skeleton.Figure) {
			reroot(f, skeleton.Transform{
				Translation: mgl64.Vec3{0, -300, 0}, Scale: mgl64.Vec3{100, 100, 100},
				Rotation: mgl64.QuatRotate(-math.Pi/2, mgl64.Vec3{0, 1, 0}),
			})
		},
		"with root motion": func(f *skeleton.Figure) {
			reroot(f, skeleton.Identity())
			c := clipOf(f, "walk")
			c.Channels = append(c.Channels, skeleton.Channel{Curve: skeleton.Curve{
				Times: []float32{0, float32(c.End)}, Values: []float32{0, 0, 0, 0, 0, 1.5 * float32(c.End)},
			}})
		},
		"with two cycles in a clip": walkTwice,
		"with nameless joints": func(f *skeleton.Figure) {
			for i := range f.Nodes {
				f.Nodes[i].Name = ""
			}
		},
	} {
		got := walking(change)
		for part := anim.PartHead; part <= anim.PartRightLeg; part++ {
			if a, b := middleOf(got, part), middleOf(want, part); !(a.Sub(b).Len() < 0.02) {
				t.Errorf("%s: the %v is at %v, not %v", name, part, a, b)
			}
		}
	}
}

func middleOf(capsules []anim.Capsule, part anim.Part) (sum mgl32.Vec3) {
	var count float32
	for _, c := range capsules {
		if c.Part == part {
			sum, count = sum.Add(c.A).Add(c.B), count+2
		}
	}
	return sum.Mul(1 / count)
}

func TestAGaitThatCannotBeMeasuredPlaysAlone(t *testing.T) {
	m := mustLoad(t, flagFiles(strings.Replace(flag, `"wave"`, `"run"`, 1)), "m/flag.gltf")
	if len(m.Warnings) != 1 || !strings.Contains(m.Warnings[0], "flag.footfall.json") {
		t.Errorf("warnings %q", m.Warnings)
	}
	for mode, single := range map[anim.Mode]bool{anim.ModeAuto: true, anim.ModeSingle: true, anim.ModeBlend: false} {
		var a anim.Animator
		if a.Step(m.Rig, anim.Motion{Moved: mgl32.Vec2{0.1, 0}, Elapsed: 25e6, Mode: mode}); a.State.Single != single || a.State.Phase == 0 {
			t.Errorf("mode %d gives %+v", mode, a.State)
		}
	}
}

func TestRealSkeletonsAreMappedWithoutTheirNames(t *testing.T) {
	for _, name := range []string{
		"characters/unanimated/godette.vrm", "characters/unanimated/quaternius_swat.glb", "characters/unanimated/mannequiny_no_clips.glb",
		"characters/animated/quaternius_gunner.glb", "models/humanoids/quaternius_knight.glb",
	} {
		d := onDisk(assettest.Corpus(t, name), nil)
		s, err := newFolder(d, d.name).readScene()
		lender, lenderErr := readLender()
		if err != nil || lenderErr != nil {
			t.Fatal(err, lenderErr)
		}
		s.Figure.Clips = nil
		var poses [2]anim.Pose
		for i := range poses {
			rig, err := anim.NewRig(&s.Figure, anim.Settings{Lender: lender})
			if err != nil {
				t.Fatal(err)
			}
			rig.Pose(anim.State{Speed: anim.RunSpeed}, &poses[i])
			for node := range s.Figure.Nodes {
				s.Figure.Nodes[node].Name, s.Figure.Nodes[node].Standard = "", ""
			}
		}
		for _, node := range s.Joints {
			if named, nameless := poses[0].Node(node), poses[1].Node(node); named.Sub(nameless).Len() > 0.08 {
				t.Errorf("%s: node %d runs at %.2f, and with names at %.2f", name, node, nameless, named)
			}
		}
	}
}
