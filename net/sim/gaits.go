package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/net/internal/cores"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

// lateGait is a step of a gait that waits for the end of the tick. It is a
// third of what a character costs and nothing in play hangs on it, so the cores share it.
type lateGait struct {
	entity *Entity
	warps  uint8
	motion anim.Motion
	floor  shared.FloorProbe
}

// lateGaits is those of the present tick.
type lateGaits struct {
	list []lateGait
	// bare is the map alone, and step is stepGait, kept so that no tick allocates it.
	bare shared.Obstacles
	step func(worker, i int)
}

// animate turns a character, and steps its gait among some obstacles. A player's, which
// their client predicts, and any that needs more than the map, is stepped at once.
func (e *Entity) animate(motion anim.Motion, o *shared.Obstacles) {
	w, c := e.world, e.character
	if e.player == nil && !motion.Dead && !o.HasBrushes() {
		w.gaits.list = append(w.gaits.list, lateGait{entity: e, warps: e.warps, motion: motion})
		e.at.Angles = mgl32.Vec3{motion.Pitch, geom.WrapDegrees(motion.Yaw), 0}
		return
	}
	c.Animate(&w.stage, o, motion, &w.floor)
	e.at.Angles = mgl32.Vec3{c.Gait.State.Pitch, c.Gait.State.Yaw, 0}
}

func (w *World) finishGaits() {
	const batch = 64
	g := &w.gaits
	if g.step == nil {
		g.step = w.stepGait
		g.bare.Clear(&w.stage)
	}
	cores.Share(len(g.list), batch, g.step)
	g.list = g.list[:0]
}

func (w *World) stepGait(_, i int) {
	if g := &w.gaits.list[i]; g.entity.alive && g.entity.warps == g.warps {
		g.entity.character.Animate(&w.stage, &w.gaits.bare, g.motion, &g.floor)
	}
}
