package shared

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// Mount is the one that a character rides or else, so that boarding can be
// predicted, the nearest that waits for a rider. The zero Mount is none.
type Mount struct {
	ID defs.MountID
	move.Airspace
	Ridden bool
	// Slot is the entity that waits, or that was boarded, and At where it waits.
	Slot uint16
	At   mgl32.Vec3
}

// CanBoard reports whether the use key would put c on its Mount, if c faced a yaw.
func (c *Character) CanBoard(stage *Stage, world move.World, yaw float32) bool {
	// In metres: it is underfoot within the first, and otherwise must be faced within the second.
	const underfoot, reach, faced = 0.9, 2.5, 0.7
	m, metre := &c.Mount, stage.Profile.UnitsPerMetre
	if m.ID == 0 || m.Ridden || c.Move.Mode != move.Walking || c.Move.Rolling() > 0 {
		return false
	}
	to := m.At.Sub(c.Move.Origin)
	far := to.Vec2().Len()
	return to.Len() < reach*metre && (far < underfoot*metre || to.Dot(move.Direction(yaw, 0)) > faced*far) &&
		!world.Trace(collide.Sweep{Start: c.Eye(stage), End: m.At.Add(geom.Up(metre / 4)), Mask: collide.MaskShot}).Hit()
}

// Board follows the use key, before a tick's movement.
func (c *Character) Board(stage *Stage, world move.World, in Input, out *Outcome) {
	held := in.Buttons&move.Use != 0
	pressed := held && !c.UseHeld
	c.UseHeld = held
	switch {
	case !pressed:
	case c.Mount.Ridden:
		c.Mount = Mount{}
	case c.CanBoard(stage, world, in.Yaw):
		c.Mount.Ridden, out.Boarded = true, true
	default:
		out.Used = true
	}
}

// Riding returns the mount that c is on, or 0.
func (c *Character) Riding() defs.MountID {
	if !c.Mount.Ridden {
		return 0
	}
	return c.Mount.ID
}

func (c *Character) flight(catalogue *defs.Catalogue) move.Flight {
	if !c.Mount.Ridden {
		return move.Flight{}
	}
	m := catalogue.Mounts.At(c.Mount.ID)
	return move.Flight{Speed: m.Speed, Sprint: m.Sprint, Response: float32(m.Response.Seconds()), Airspace: c.Mount.Airspace}
}
