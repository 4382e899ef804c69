package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"footfall/anim/internal/geom"
)

func randomPose(r *rand.Rand, blocks int) []Block {
	pose := make([]Block, blocks)
	for i := range blocks * len(Block{}) * Lanes {
		pose[i/Lanes/len(Block{})][i/Lanes%len(Block{})][i%Lanes] = r.Float32()*2 - 1
	}
	return pose
}

// agree allows only for the compiler fusing the portable arithmetic.
func agree(t *testing.T, what string, got, want []geom.Matrix) {
	t.Helper()
	for i := range want {
		for k := range want[i] {
			if !(geom.Abs(got[i][k]-want[i][k]) < 1e-4) {
				t.Fatalf("%s: matrix %d is %v, want %v", what, i, got[i], want[i])
			}
		}
	}
}

func TestEachLoopMatchesItsPortableTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for blocks := range 9 {
		pose, a, b := randomPose(r, blocks), randomPose(r, blocks), randomPose(r, blocks)
		twin, mask := slices.Clone(pose), randomPose(r, 1)[0][:blocks]
		Mix(pose, a, b, mask, 0.3, 0.6)
		mixPortable(twin, a, b, mask, 0.3, 0.6)

		got, want := make([]geom.Matrix, blocks*Lanes), make([]geom.Matrix, blocks*Lanes)
		Compose(got, pose)
		composePortable(want, twin)
		agree(t, "mix and compose", got, want)
		if blocks == 0 {
			continue
		}

		parents := make([]int32, len(got)-1)
		for i := range parents {
			parents[i] = r.Int32N(int32(i + 1))
		}
		Gather(got[1:], got, parents, got[1:])
		gatherPortable(want[1:], want, parents, want[1:])
		agree(t, "gather", got, want)

		m := geom.Rigid(geom.Yaw(40), geom.V(1, 2, 3), geom.Vec{})
		Transform(&m, got[1:5])
		transformPortable(&m, want[1:5])
		agree(t, "transform", got, want)
	}
}

func TestMixTakesTheShortArc(t *testing.T) {
	frame := func(q geom.Quat, sign float32) []Block {
		return []Block{{{q.X * sign}, {q.Y * sign}, {q.Z * sign}, {q.W * sign}, Scale: {1}, {1}, {1}}}
	}
	pose, to := frame(geom.Yaw(10), 1), frame(geom.Yaw(50), -1)
	Mix(pose, to, to, []Row{{1}}, 0, 0.5)
	got := make([]geom.Matrix, Lanes)
	Compose(got, pose)
	agree(t, "half way", got, []geom.Matrix{geom.Rigid(geom.Yaw(30), geom.Vec{}, geom.Vec{})})
}
