package wire

import (
	"footfall/anim"
	"footfall/net/sim/shared"
	"footfall/net/wire/internal/table"
)

// moveFields are the pose of a character that rides, rolls or gestures.
func moveFields(c *table.Cursor, m *anim.Moves) {
	c.Group()
	table.Whole(c, &m.Seat.Style, order(0))
	c.Scaled(&m.Seat.Weight, 2*weightSteps, order(0))
	c.Scaled(&m.Seat.Bank, 4, order(1))
	c.Scaled(&m.Seat.Tilt, 4, order(1))

	c.Group()
	c.Scaled(&m.Roll.Phase, 200, order(1))
	c.Cyclic(&m.Roll.Yaw, 360, 9, order(0))
	table.Whole(c, &m.Gesture.Kind, order(0))
	c.Scaled(&m.Gesture.Phase, 128, order(1))
}

// ownMoveFields are what it takes to predict mounts, rolls and spells.
func ownMoveFields(c *table.Cursor, s *shared.Status) {
	c.Group()
	table.Whole(c, &s.Move.Roll, order(0))
	c.Exact(&s.Move.RollYaw, order(0))
	table.Whole(c, &s.Move.Lifted, order(0))
	c.Flag(&s.UseHeld)
	c.Flag(&s.Scoped)

	c.Group()
	table.Whole(c, &s.Spells.Known, order(0))
	table.Whole(c, &s.Spells.Casting, order(0))
	table.Whole(c, &s.Spells.Left, order(0))
	each(c, s.Spells.Wait[1:], order(0))

	c.Group()
	table.Whole(c, &s.Mount.ID, order(0))
	c.Flag(&s.Mount.Ridden)
	table.Whole(c, &s.Mount.Slot, order(0))
	exactVector(c, &s.Mount.At, order(0))
	exactVector(c, &s.Mount.Home, order(0))
	c.Exact(&s.Mount.Radius, order(0))
	c.Exact(&s.Mount.Ceiling, order(0))
}
