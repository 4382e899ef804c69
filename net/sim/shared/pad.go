package shared

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// Pad is a trigger that throws or teleports whoever touches it, as far as
// prediction needs to know it. The zero Pad is none.
type Pad struct {
	// Model is its sub-model, and Origin where that is. One without has a Box in the world.
	Model  uint16
	Origin mgl32.Vec3
	Box    bsp.Box
	// Velocity is what it leaves them with.
	Velocity mgl32.Vec3
	// One that Blows is a wind of that Velocity instead.
	Blows bool
	// One that Teleports first puts them at Exit, facing Yaw.
	Teleports bool
	Exit      mgl32.Vec3
	Yaw       float32
}

// touchPad does what the server's touch of the Pad will do, and reports whether
// that was to teleport c.
func (c *Character) touchPad(stage *Stage) bool {
	pad := &c.Pad
	if *pad == (Pad{}) || c.Move.Mode == move.Limp || c.Move.Mode == move.Noclip {
		return false
	}
	if !pad.touches(stage, geom.Grow(geom.Shift(c.Box(stage), c.Move.Origin), TouchMargin)) {
		return false
	}
	if pad.Blows {
		c.Move.Wind = c.Move.Wind.Add(pad.Velocity)
		return false
	}
	if pad.Teleports {
		c.Move.Wind, c.Move.Blown = mgl32.Vec3{}, mgl32.Vec3{}
		c.Move.Origin, c.Move.OnGround = pad.Exit, false
		c.Gait.Reset(pad.Yaw, 0)
	}
	c.Move.Velocity = mgl32.Vec3{}
	move.Shove(&c.Move, pad.Velocity)
	return pad.Teleports
}

func (p *Pad) touches(stage *Stage, box bsp.Box) bool {
	if p.Model == 0 {
		return collide.Touching(p.Box, box)
	}
	return stage.Map.Overlaps(int(p.Model), collide.Placement{Origin: p.Origin}, box)
}

// TouchMargin is how near to a trigger counts as touching it.
const TouchMargin = 1
