package bench

import (
	"fmt"
	"io"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/render"
)

// AnimResult is what Anim measured. Each figure is the median of several rounds.
type AnimResult struct {
	Joints int `json:"joints"`
	// Pose is three samples, their blend, and model space.
	Pose float64 `json:"pose_us"`
	Skin float64 `json:"skin_ns_per_vertex"`
}

// WriteText implements the app's report.
func (r AnimResult) WriteText(w io.Writer) {
	fmt.Fprintf(w, "joints\t%d\npose\t%.2f us\nskinning and projecting\t%.2f ns a vertex\n", r.Joints, r.Pose, r.Skin)
}

// Anim times a character between a walk and a run as it leaves the ground, which
// blends three clips.
func Anim(m *model.Model) AnimResult {
	const rounds, posesEach = 41, 500
	var (
		pose         anim.Pose
		poses, skins stats.Series
	)
	state := anim.State{Speed: 3, Air: 0.25}
	front := render.NewRenderer()
	defer front.Close()
	front.Options.FullDetail = true
	scene := render.Scene{Camera: render.Camera{Origin: mgl32.Vec3{-120, 0, 30}, FOV: 90}, Figures: []render.Figure{{Model: m, State: state}}}
	for range rounds {
		start := time.Now()
		for i := range posesEach {
			state.Phase = float32(i) / posesEach
			state.IdlePhase = state.Phase
			m.Rig.Pose(state, &pose)
		}
		poses.AddTime(time.Since(start) * 1000 / posesEach)
		front.Build(&scene, 1280, 720)
		skins.Add(stats.Ratio(float64(front.Stats().SkinTime), float64(front.Stats().Vertices)))
	}
	return AnimResult{Joints: m.Rig.Joints(), Pose: poses.Percentile(50), Skin: skins.Percentile(50)}
}
