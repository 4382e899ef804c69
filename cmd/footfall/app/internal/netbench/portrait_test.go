package netbench

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/assettest"
	"footfall/assets/model"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

func TestShotsHitThePixelsOfAnybodysCharacter(t *testing.T) {
	hall, err := arena(LeastCharacters)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"characters/unanimated/godette.vrm", "models/humanoids/RobotExpressive.glb",
		"models/humanoids/kenney_soldier/kenney_soldier.glb",
		"models/humanoids/quaternius_ual/quaternius_ual.gltf",
	} {
		t.Run(name, func(t *testing.T) {
			m, err := model.LoadFile(assettest.Corpus(t, name))
			if err != nil {
				t.Fatal(err)
			}
			c, random := newCamera(m), rand.New(rand.NewPCG(1, 2))
			defer c.renderer.Close()
			stage := &shared.Stage{Map: collide.New(hall), Profile: &hall.Profile, Rig: func(uint16) *anim.Rig { return m.Rig }}
			var agreement stats.Series
			for _, distance := range []float32{5, 8, 12, 16, 20, 25} {
				yaw := 360 * random.Float32()
				body := shared.State{Handle: shared.Handle{Slot: 1}, Kind: shared.KindCharacter, Origin: mgl32.Vec3{0, 0, 4 * metre},
					Anim: anim.State{Speed: 7 * random.Float32(), Phase: random.Float32(), Stance: float32(random.IntN(2))}}
				eye := body.Origin.Add(mgl32.Vec3{0, 0, 1.5 * metre}).Sub(move.Direction(yaw, 0).Mul(distance * metre))
				p := portrait{target: body.Handle, scene: render.Scene{Camera: render.Camera{Origin: eye, Angles: mgl32.Vec3{3, yaw, 0}},
					Figures: []render.Figure{{Model: c.painted, Origin: body.Origin, State: body.Anim, Level: &body.Level}}}}
				drawn := p.draw(c)
				p.rewound = &shared.Moment{Eye: eye, Yaw: yaw, Pitch: 3, States: []shared.State{body}}
				agreement.Add(p.agreement(stage, drawn))
			}
			t.Log(agreement)
			if agreement.Mean() < 0.995 {
				t.Errorf("the pictures agree by %.4f", agreement)
			}
		})
	}
}
