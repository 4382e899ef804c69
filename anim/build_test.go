package anim_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim"
	"footfall/anim/skeleton"
)

// monster returns a roughly human figure, with some of its joints misplaced,
// misnamed, hung elsewhere, shrunk to nothing or left bare, and wild clips.
func monster(r *rand.Rand) *skeleton.Figure {
	names := strings.Fields("hips spine head arm forearm hand arm forearm hand thigh shin foot thigh shin foot")
	parents := []int{-1, 0, 1, 1, 3, 4, 1, 6, 7, 0, 9, 10, 0, 12, 13}
	down := mgl64.Vec3{0, -0.4, 0.01}
	places := []mgl64.Vec3{{0, 0.9, 0}, {0, 0.2, 0}, {0, 0.5, 0}, {0.2, 0.3, 0}, down, down, {-0.2, 0.3, 0}, down, down, {0.1, 0, 0}, down, down, {-0.1, 0, 0}, down, down}
	odd := func() bool { return r.IntN(16) == 0 }
	some := func() float32 { return float32(r.IntN(5)-2) / 20 }
	f := &skeleton.Figure{}
	for i, name := range names {
		n := skeleton.Node{Name: name, Parent: parents[i], Rest: skeleton.Identity()}
		if odd() {
			n.Name, n.Parent = names[r.IntN(len(names))], r.IntN(i+1)-1
		}
		if !odd() {
			n.Rest.Translation = places[i]
		}
		if r.IntN(200) == 0 {
			n.Rest.Scale[r.IntN(3)] = []float64{0, -1, 1e-12, 1e9}[r.IntN(4)]
		}
		f.Nodes = append(f.Nodes, n)
		f.Bones = append(f.Bones, skeleton.Bone{Node: i, InverseBind: mgl64.Ident4(), Rigid: odd()})
		for k := 0; k < 6 && (k%3 != 0 || !odd()); k++ {
			f.Indices = append(f.Indices, uint32(len(f.Points)))
			f.Points = append(f.Points, skeleton.Point{Position: mgl32.Vec3{some(), some(), some()}, Bones: [4]uint16{uint16(i)}, Weights: [4]float32{1}})
		}
	}
	for _, name := range strings.Fields("idle walk sprint crouch fall shoot death") {
		c := skeleton.Clip{Name: name, End: float64(r.IntN(2))}
		for range 4 {
			curve := skeleton.Curve{Times: []float32{0, float32(c.End)}, Interpolation: skeleton.Interpolation(r.IntN(3))}
			for range 24 {
				curve.Values = append(curve.Values, 10*some())
			}
			c.Channels = append(c.Channels, skeleton.Channel{Node: r.IntN(len(names)), Property: skeleton.Property(r.IntN(3)), Curve: curve})
		}
		if r.IntN(3) == 0 {
			f.Clips = append(f.Clips, c)
		}
	}
	return f
}

func FuzzRig(f *testing.F) {
	for seed := range uint64(40) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 0))
		var settings anim.Settings
		if seed%2 == 1 {
			settings = anim.Settings{Lender: monster(r), Files: []anim.ClipFile{{Figure: monster(r)}}}
		}
		figure := monster(r)
		if seed%3 == 0 { // on all fours
			for node, degrees := range map[int]float64{1: 90, 3: -90, 6: -90} {
				figure.Nodes[node].Rest.Rotation = mgl64.QuatRotate(mgl64.DegToRad(degrees), mgl64.Vec3{1, 0, 0})
			}
			settings.Plan = anim.Plan(seed / 3 % 4)
		}
		rig, err := anim.NewRig(figure, settings)
		if err != nil {
			return
		}
		w := &walker{rig: rig, floor: func(x float32) float32 { return x / 3 }}
		var p anim.Pose
		for n := range 80 {
			if n%10 == 0 {
				w.motion = anim.Motion{Yaw: 360 * r.Float32(), Pitch: 50, Crouched: r.IntN(2) == 0, Armed: r.IntN(2) == 0, InAir: n == 30, Dead: n > 60}
				w.Flinch(anim.Part(r.IntN(8)), mgl32.Vec2{1, 1})
				w.ChooseDeath(anim.Part(r.IntN(8)), direction(360*r.Float32(), 0).Vec2())
				w.WindUp(anim.RoleBlow+anim.Role(r.IntN(2)), 4*tick)
			}
			w.step(float32(n%40)/4, 0)
			rig.Pose(w.State, &p)
			if hand := p.Hand(); !slices.Equal(p.Skin(), p.Skin()) || !slices.Equal(p.Capsules(), p.Capsules()) || hand != p.Hand() {
				t.Fatalf("NaN in %+v", w.State)
			}
		}
	})
}
