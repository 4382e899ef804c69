package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// MoveType is how an entity moves in each tick.
type MoveType uint8

// The move types.
const (
	// MoveNone stays where it is put.
	MoveNone MoveType = iota
	// MoveNoclip flies through everything.
	MoveNoclip
	// MoveWalk is a character that player clip blocks, and MoveStep one that
	// monster clip does. Both go where Drive says, through move.Step.
	MoveWalk
	MoveStep
	// MoveFly has no weight, and slides along what it meets.
	MoveFly
	// MoveToss falls, and rests on the first floor. MoveBounce rebounds first.
	MoveToss
	MoveBounce
	// MoveMissile flies straight and stops at what it meets. With no size it is
	// tested as a shot is, against characters' limbs; so is a MoveBounce with an owner.
	MoveMissile
	// MovePush follows MoveTo, TurnTo and SetSpin, and carries and pushes others.
	MovePush
	// MoveStop is MovePush that waits for whatever is in its way, without pushing.
	MoveStop
)

func (m MoveType) mover() bool { return m >= MovePush }

func (m MoveType) loose() bool { return m >= MoveWalk && m <= MoveBounce }

const (
	// topSpeed bounds the speed of anything loose, in units a second.
	topSpeed = 4000
	// voidDepth is how far outside the map's bounds a thing is lost.
	voidDepth = 1024
)

// MoveType returns how e moves.
func (e *Entity) MoveType() MoveType { return e.moveType }

// SetMoveType changes how e moves. MoveWalk and MoveStep make e a character, with
// the default model and the profile's solid box. It then stays one, and may also
// be given MoveNone, MoveFly or MoveNoclip. A corpse's move type cannot change.
func (e *Entity) SetMoveType(m MoveType) {
	if !e.alive || e.handle.Slot == 0 || m > MoveStop {
		return
	}
	if e.character == nil && (m == MoveWalk || m == MoveStep) {
		e.becomeCharacter()
	}
	if c := e.character; c != nil {
		if e.dead || m > MoveFly {
			return
		}
		c.setMode(m)
	}
	e.moveType = m
	e.place(e.at)
}

// Velocity returns e's velocity in units a second, relative to its ground.
func (e *Entity) Velocity() mgl32.Vec3 {
	switch {
	case e.character != nil:
		return e.character.Move.Velocity
	case e.moveType.mover():
		return e.path.Velocity
	}
	return e.velocity
}

// SetVelocity throws e. A mover keeps going, until MoveTo or Stop.
func (e *Entity) SetVelocity(v mgl32.Vec3) {
	switch {
	case !geom.Finite(v):
	case e.character != nil:
		e.character.Move.Velocity = mgl32.Vec3{}
		move.Shove(&e.character.Move, v)
	case e.moveType.mover():
		e.path = move.Trajectory{Base: e.at, Velocity: v, Spin: e.path.Spin, Start: e.world.now}
	default:
		e.velocity, e.ground = v, nil
	}
}

// AddVelocity kicks e.
func (e *Entity) AddVelocity(v mgl32.Vec3) {
	switch {
	case v == mgl32.Vec3{} || !geom.Finite(v):
	case e.character != nil:
		move.Shove(&e.character.Move, v)
	default:
		e.SetVelocity(e.Velocity().Add(v))
	}
}

// SetSpin keeps e turning, by degrees of pitch, yaw and roll a second.
func (e *Entity) SetSpin(spin mgl32.Vec3) {
	switch {
	case !geom.Finite(spin):
	case e.moveType.mover():
		e.path = move.Trajectory{Base: e.at, Spin: spin, Start: e.world.now}
	default:
		e.spin = spin
	}
}

// Ground returns what e stands or rests on, or nil.
func (e *Entity) Ground() *Entity {
	if e.ground.Alive() {
		return e.ground
	}
	return nil
}

// SetOwner names an entity that e passes through, as a rocket does its shooter.
func (e *Entity) SetOwner(owner *Entity) { e.owner = owner }

func (e *Entity) runPhysics() {
	switch {
	case e.character != nil:
		e.stepCharacter()
	case e.moveType.mover():
		e.stepMover()
	case e.moveType != MoveNone && !e.resting():
		e.stepLoose()
	}
}

// resting reports whether e lies on something that is still there.
func (e *Entity) resting() bool {
	g := e.ground
	if g.Alive() && (g.handle.Slot == 0 ||
		g.blocks() && g.character == nil && e.sweepTo(e.at.Origin.Sub(geom.Up(1))).Hit()) {
		return true
	}
	e.ground = nil
	return false
}

// stepLoose moves anything that is neither a character nor a mover.
func (e *Entity) stepLoose() {
	falls := e.moveType == MoveToss || e.moveType == MoveBounce
	if falls {
		e.velocity[2] -= e.world.Gravity() * geom.TickSeconds
	}
	if speed := e.velocity.Len(); speed > topSpeed {
		e.velocity = e.velocity.Mul(topSpeed / speed)
	}
	for i := range 3 {
		e.at.Angles[i] = geom.WrapDegrees(e.at.Angles[i] + e.spin[i]*geom.TickSeconds)
	}
	const maxContacts = 3
	for left, i := float32(geom.TickSeconds), 0; i < maxContacts && e.alive && e.velocity != (mgl32.Vec3{}); i++ {
		t := e.sweepTo(e.at.Origin.Add(e.velocity.Mul(left)))
		e.at.Origin, left = t.End, left*(1-t.Fraction)
		e.link()
		if !t.Hit() {
			break
		}
		arriving := e.velocity
		// A callback that throws e somewhere new has the last word.
		e.bump(t)
		if e.velocity == arriving {
			e.rebound(t, falls)
		}
	}
	if e.outside() {
		e.Remove()
	}
	if e.moveType != MoveNoclip && e.solid != SolidTrigger {
		e.touchTriggers()
	}
}

// sweepTo traces a loose entity from where it is.
func (e *Entity) sweepTo(end mgl32.Vec3) collide.Trace {
	w, s := e.world, collide.Sweep{Box: e.box, Start: e.at.Origin, End: end, Mask: collide.MaskShot}
	switch {
	case e.moveType == MoveNoclip:
		return s.Clear()
	case e.box == bsp.Box{} && (e.moveType == MoveMissile || e.owner != nil):
		path := end.Sub(s.Start)
		hit := w.TraceShot(e.owner, s.Start, geom.Unit(path), path.Len())
		if !hit.Struck {
			return s.Clear()
		}
		return collide.Trace{
			Fraction: min(hit.Distance/path.Len(), 0.999), End: hit.Point, Normal: hit.Normal,
			Contents: hit.Contents, Surface: hit.Surface, Slot: hit.Handle.Slot,
		}
	case e.blocks() || e.moveType == MoveMissile:
		s.Mask = collide.MaskMonster
	}
	o := w.gather(s.Bounds(), layersSolid, e)
	if e.owner.Alive() {
		o.DropBox(e.owner.handle.Slot)
	}
	t := o.Trace(s)
	if t.StartSolid {
		// Mappers put things nearer to walls than their boxes allow.
		s.Box, s.Mask = bsp.Box{}, collide.MaskShot
		t = o.Trace(s)
	}
	return t
}

func (e *Entity) rebound(t collide.Trace, falls bool) {
	landed := t.Normal[2] >= move.FloorNormal
	if e.moveType == MoveBounce {
		e.velocity, landed = shared.Bounce(e.velocity, t.Normal)
	} else {
		e.velocity = e.velocity.Sub(t.Normal.Mul(e.velocity.Dot(t.Normal)))
	}
	if falls && (landed || t.AllSolid) {
		e.ground, e.spin = e.world.InSlot(int(t.Slot)), mgl32.Vec3{}
	}
	if e.moveType == MoveMissile || e.ground != nil || t.AllSolid {
		e.velocity = mgl32.Vec3{}
	}
}

func (e *Entity) outside() bool {
	return !collide.Touching(e.bounds, geom.Grow(e.world.level.Models[0].Bounds, voidDepth))
}

// DropToFloor puts e down on what is below it, and reports whether there was
// anything within a distance.
func (e *Entity) DropToFloor(distance float32) bool {
	w, from := e.world, e.at.Origin.Add(geom.Up(1))
	s := collide.Sweep{Box: e.box, Start: from, End: from.Sub(geom.Up(distance + 1)), Mask: collide.MaskShot}
	t := w.Trace(s, e)
	if t.StartSolid && e.character == nil {
		s.Box = bsp.Box{}
		t = w.Trace(s, e)
	}
	if t.StartSolid || !t.Hit() {
		return false
	}
	e.SetOrigin(t.End)
	e.ground = w.InSlot(int(t.Slot))
	if c := e.character; c != nil {
		c.Move.OnGround, c.Move.Ground, c.slid = true, t.Slot, mgl32.Vec3{}
	}
	return true
}

// bump tells e and what it ran into of each other.
func (e *Entity) bump(t collide.Trace) {
	other := e.world.InSlot(int(t.Slot))
	if other == nil {
		return
	}
	plane := bsp.Plane{Normal: t.Normal, Dist: t.Normal.Dot(t.End)}
	for i := range 3 {
		// The plane passes through the corner of the box that leads into it.
		plane.Dist += min(t.Normal[i]*e.box.Min[i], t.Normal[i]*e.box.Max[i])
	}
	callWith(e, "Touch", e.On.Touch, Touch{other, plane, t.Surface, t.Contents})
	facing := bsp.Plane{Normal: plane.Normal.Mul(-1), Dist: -plane.Dist}
	callWith(other, "Touch", other.On.Touch, Touch{Other: e, Plane: facing})
}

// touchTriggers tells the triggers that e is in, until one of them sends it away.
func (e *Entity) touchTriggers() {
	if !e.alive {
		return
	}
	w, warps, reach := e.world, e.warps, geom.Grow(e.bounds, shared.TouchMargin)
	w.each(reach, layerTrigger, func(trigger *Entity) bool {
		if trigger != e && trigger.solid == SolidTrigger &&
			(trigger.kind != shared.KindBrush || w.stage.Map.Overlaps(int(trigger.model), trigger.at, reach)) {
			callWith(trigger, "Touch", trigger.On.Touch, Touch{Other: e})
		}
		return e.alive && e.warps == warps
	})
}
