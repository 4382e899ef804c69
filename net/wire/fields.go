package wire

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire/internal/table"
)

// The tables here are the protocol. Nothing in them may change or move: a new
// field goes in a new group at the end of its table, where older readers skip it.

// Steps in a map unit, and in a weight from 0 to 1. An eighth of a unit would
// by itself make 4% of speed error at a walk.
const (
	positionSteps = 32
	eventSteps    = 4
	weightSteps   = 32
	scaleSteps    = 4096
	// heldSteps are in a metre. With a quarter as many, rounding alone would shake
	// a held foot by some 4 cm in one stop.
	heldSteps = 512
)

func order(n int) table.Code { return table.Code{Order: n} }
func trend(n int) table.Code { return table.Code{Order: n, Trend: true} }

// An entity's first motionGroups change as it merely moves about.
const motionGroups = 3

// entityFields has the fields that change most often first.
func entityFields(c *table.Cursor, s *shared.State) {
	a := &s.Anim
	c.Group()
	c.Scaled(&s.Origin[0], positionSteps, trend(3))
	c.Scaled(&s.Origin[1], positionSteps, trend(3))
	c.Cyclic(&a.Phase, 1, 11, trend(1))
	twist := a.LegYaw - a.Yaw
	c.Cyclic(&a.Yaw, 360, 12, trend(1))

	c.Group()
	c.Scaled(&a.Speed, anim.SpeedSteps, order(2))
	c.Cyclic(&a.IdlePhase, 1, 8, trend(0))
	c.Cyclic(&twist, 360, 10, order(3))
	a.LegYaw = a.Yaw + twist
	if a.LegYaw >= 360 {
		a.LegYaw -= 360
	}
	c.Scaled(&a.Pitch, 4, order(2))
	c.Scaled(&a.Curve, 1, order(2))

	c.Group()
	c.Scaled(&s.Origin[2], positionSteps, trend(6))
	c.Scaled(&a.Feet[0], 128, order(3))
	c.Scaled(&a.Feet[1], 128, order(3))
	c.Scaled(&a.Slope, weightSteps, order(3))
	c.Scaled(&a.Crouch, weightSteps, order(3))
	c.Scaled(&a.Air, weightSteps, order(3))
	c.Scaled(&a.Land, weightSteps, order(3))
	c.Scaled(&a.Turn, weightSteps, order(3))
	table.Whole(c, &s.Flags, order(0))

	clipFields(c, a)
	c.Group()
	for i := range s.Angles {
		c.Cyclic(&s.Angles[i], 360, 11, trend(3))
	}
	lookFields(c, s)
	trajectoryFields(c, &s.Trajectory)

	c.Group()
	for i := range a.Held {
		c.Scaled(&a.Held[i][0], heldSteps, order(4))
		c.Scaled(&a.Held[i][1], heldSteps, order(3))
		c.Scaled(&a.Lift[i], 128, order(2))
	}
	c.Scaled(&a.Back, weightSteps, order(3))
	for i := range a.Pivot {
		c.Scaled(&a.Pivot[i], 1, order(1))
	}

	c.Group()
	shapeFields(c, s)
	table.Whole(c, &s.Team, order(0))

	c.Group()
	table.Whole(c, &s.Missile.Owner, order(4))
	table.Whole(c, &s.Missile.Shot, order(6))
	table.Whole(c, &s.Missile.Damage, order(6))
	c.Scaled(&s.Missile.Radius, 4, order(8))
	c.Scaled(&s.Missile.Gravity, 64, order(0))

	c.Group()
	c.Rates()

	creatureFields(c, a)
	moveFields(c, &a.Moves)
}

// shapeFields are a prop's Scale, or else a character's Body. Nothing has both.
func shapeFields(c *table.Cursor, s *shared.State) {
	if s.Kind == shared.KindProp {
		for i := range s.Scale {
			c.Scaled(&s.Scale[i], scaleSteps, order(0))
		}
		return
	}
	table.Whole(c, &s.Body.HalfWidth, order(0))
	table.Whole(c, &s.Body.Height, order(0))
	table.Whole(c, &s.Body.Eye, order(0))
}

func creatureFields(c *table.Cursor, a *anim.State) {
	c.Group()
	c.Scaled(&a.Flinch, weightSteps, order(2))
	table.Whole(c, &a.Wound, order(0))
	c.Cyclic(&a.Push, 360, 8, order(1))
	table.Whole(c, &a.Death, order(0))
	c.Scaled(&a.Bank, 2, order(1))
	table.Whole(c, &a.Shed, order(0))

	c.Group()
	for i := range a.Fore.Held {
		c.Scaled(&a.Fore.Feet[i], 128, order(1))
		c.Scaled(&a.Fore.Held[i][0], heldSteps, order(4))
		c.Scaled(&a.Fore.Held[i][1], heldSteps, order(3))
		c.Scaled(&a.Fore.Pivot[i], 1, order(1))
	}
}

func clipFields(c *table.Cursor, a *anim.State) {
	c.Group()
	table.Whole(c, &a.Action, order(2))
	table.Whole(c, &a.PreviousAction, order(2))
	c.Scaled(&a.ActionPhase, 128, order(4))
	c.Scaled(&a.PreviousPhase, 128, order(6))
	c.Scaled(&a.ActionFade, weightSteps, order(3))
	c.Scaled(&a.Stance, weightSteps, order(3))

	c.Group()
	c.Flag(&a.Single)
	table.Whole(c, &a.Clip, order(0))
	table.Whole(c, &a.PreviousClip, order(0))
	c.Scaled(&a.Fade, weightSteps, order(3))
}

func lookFields(c *table.Cursor, s *shared.State) {
	c.Group()
	table.Whole(c, &s.Kind, order(1))
	table.Whole(c, &s.Handle.Generation, order(2))
	table.Whole(c, &s.Model, order(3))
	table.Whole(c, &s.Ground, order(6))
	table.Whole(c, &s.Warps, order(0))
	c.Flag(&s.Solid)
	table.Whole(c, &s.Size[0], order(4))
	table.Whole(c, &s.Size[1], order(5))
	table.Whole(c, &s.Colour.R, order(7))
	table.Whole(c, &s.Colour.G, order(7))
	table.Whole(c, &s.Colour.B, order(7))
	table.Whole(c, &s.Fade, order(6))
	table.Whole(c, &s.Effects, order(2))
	table.Whole(c, &s.Loop, order(5))
	table.Whole(c, &s.MountID, order(3))
	table.Whole(c, &s.SpellID, order(3))
	table.Whole(c, &s.Weapon, order(1))
	c.Flag(&s.HasGait)
	table.Whole(c, &s.Contents, order(3))
}

// trajectoryFields are exact, because prediction collides with them.
func trajectoryFields(c *table.Cursor, t *move.Trajectory) {
	c.Group()
	exactVector(c, &t.Base.Origin, order(28))
	exactVector(c, &t.Base.Angles, order(28))
	exactVector(c, &t.Velocity, order(28))
	exactVector(c, &t.Spin, order(28))
	wholeTicks(c, &t.Start, order(8))
	wholeTicks(c, &t.Duration, order(6))
}

func ownFields(c *table.Cursor, o *Own) {
	s, m := &o.Status, &o.Status.Move
	c.Group()
	table.Whole(c, &o.Slack, order(3))
	table.Whole(c, &o.SlackAge, order(1))

	c.Group()
	exactVector(c, &m.Origin, order(18))
	exactVector(c, &m.Velocity, order(22))

	c.Group()
	table.Whole(c, &m.Mode, order(0))
	table.Whole(c, &m.Ground, order(6))
	c.Flag(&m.OnGround)
	c.Flag(&m.Crouched)
	c.Flag(&m.OnLadder)
	c.Flag(&m.JumpHeld)
	c.Flag(&m.Slick)
	table.Whole(c, &m.Depth, order(0))
	table.Whole(c, &m.Shoved, order(2))
	table.Whole(c, &s.Reload, order(2))

	c.Group()
	table.Whole(c, &s.Health, order(4))
	table.Whole(c, &s.Armour, order(4))
	table.Whole(c, &s.Weapon, order(0))
	low, high := uint32(s.Weapons), uint32(s.Weapons>>32)
	table.Whole(c, &low, order(2))
	table.Whole(c, &s.DoorKeys, order(0))
	// IDs count from 1. Those past the first few are in a later group.
	const firstAmmo, firstPowerUps = 3, 4
	each(c, s.Ammo[1:][:firstAmmo], order(1))
	each(c, s.PowerUps[1:][:firstPowerUps], order(0))

	c.Group()
	exactVector(c, &m.Drift, order(28))
	table.Whole(c, &o.Slot, order(4))
	c.Exact(&s.Gravity, order(28))
	table.Whole(c, &s.Turns, order(0))
	c.Exact(&s.ViewYaw, order(28))
	c.Flag(&o.Paused)
	table.Whole(c, &o.AnimMode, order(0))
	table.Whole(c, &o.WorldStart, order(3))

	c.Group()
	table.Whole(c, &s.Pad.Model, order(4))
	exactVector(c, &s.Pad.Origin, order(0))
	exactVector(c, &s.Pad.Velocity, order(28))

	c.Group()
	table.Whole(c, &o.Shots, order(1))

	c.Group()
	table.Whole(c, &high, order(0))
	s.Weapons = uint64(high)<<32 | uint64(low)
	each(c, s.Ammo[1+firstAmmo:], order(0))
	each(c, s.PowerUps[1+firstPowerUps:], order(0))

	c.Group()
	exactVector(c, &s.Pad.Box.Min, order(0))
	exactVector(c, &s.Pad.Box.Max, order(0))
	c.Flag(&s.Pad.Teleports)
	exactVector(c, &s.Pad.Exit, order(0))
	c.Exact(&s.Pad.Yaw, order(0))
	wholeTicks(c, &o.MaxRewind, order(4))

	c.Group()
	c.Flag(&s.Pad.Blows)
	exactVector(c, &m.Wind, order(0))
	exactVector(c, &m.Blown, order(0))

	c.Group()
	table.Whole(c, &s.Follows, order(4))
	ownMoveFields(c, s)
}

func eventFields(c *table.Cursor, e *Event) {
	c.Group()
	table.Whole(c, &e.Number, order(0))
	table.Whole(c, &e.Age, order(0))
	table.Whole(c, &e.Kind, order(1))
	table.Whole(c, &e.Source, order(5))
	table.Whole(c, &e.Sound, order(4))
	// To is usually near At, or absent.
	reach, reaches := e.To.Sub(e.At), e.To != mgl32.Vec3{}
	for i := range e.At {
		c.Scaled(&e.At[i], eventSteps, order(9))
	}

	c.Group()
	c.Flag(&reaches)
	if !reaches {
		reach = mgl32.Vec3{}
	}
	for i := range reach {
		c.Scaled(&reach[i], 16, order(9))
	}
	if reaches {
		e.To = e.At.Add(reach)
	}
	table.Whole(c, &e.Only, order(3))
	table.Whole(c, &e.Weapon, order(1))
	table.Whole(c, &e.Part, order(2))
	table.Whole(c, &e.Amount, order(5))

	c.Group()
	table.Whole(c, &e.Spell, order(0))
	c.Flag(&e.Fatal)
}

func inputFields(c *table.Cursor, in *shared.Input) {
	c.Group()
	c.Cyclic(&in.Yaw, 360, 16, order(7))
	c.Scaled(&in.Pitch, 128, order(5))
	in.Pitch = mgl32.Clamp(in.Pitch, -90, 90)

	c.Group()
	c.Scaled(&in.Forward, 1024, order(9))
	c.Scaled(&in.Right, 1024, order(9))
	in.Forward, in.Right = mgl32.Clamp(in.Forward, -1, 1), mgl32.Clamp(in.Right, -1, 1)
	table.Whole(c, &in.Buttons, order(3))
	table.Whole(c, &in.Weapon, order(1))

	c.Group()
	table.Whole(c, &in.Spell, order(0))
}

func each[T uint8 | uint16 | int16](c *table.Cursor, fields []T, code table.Code) {
	for i := range fields {
		table.Whole(c, &fields[i], code)
	}
}

func exactVector(c *table.Cursor, v *mgl32.Vec3, code table.Code) {
	for i := range v {
		c.Exact(&v[i], code)
	}
}

func wholeTicks(c *table.Cursor, d *time.Duration, code table.Code) {
	ticks := TickAt(*d)
	table.Whole(c, &ticks, code)
	*d = ticks.Time()
}
