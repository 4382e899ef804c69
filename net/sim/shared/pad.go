package shared

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// Pad is a trigger that throws whoever touches it, as far as prediction needs
// to know it. The zero Pad is none.
type Pad struct {
	// Model is its sub-model, and Origin where that is.
	Model            uint16
	Origin, Velocity mgl32.Vec3
}

// touchPad does what the server's touch of the Pad will do.
func (c *Character) touchPad(stage *Stage) {
	if c.Pad.Model == 0 || c.Move.Mode == move.Limp || c.Move.Mode == move.Noclip {
		return
	}
	reach := geom.Grow(geom.Shift(c.Box(stage), c.Move.Origin), TouchMargin)
	if stage.Map.Overlaps(int(c.Pad.Model), collide.Placement{Origin: c.Pad.Origin}, reach) {
		c.Move.Velocity = mgl32.Vec3{}
		move.Shove(&c.Move, c.Pad.Velocity)
	}
}

// TouchMargin is how near to a trigger counts as touching it.
const TouchMargin = 1
