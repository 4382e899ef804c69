package entities

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/shared"
)

func trains() []sim.Class {
	return []sim.Class{
		sim.Define("func_train", "Follows a chain of path_corners from its target, by its lowest corner. "+
			"With a name it waits to be used.", train{}),
		sim.Define("path_corner", "A stop for trains and patrols. Its target is the next.", corner{}),
	}
}

type train struct {
	machine
	toggler
	startOn, toggle, byOrigin, byCentre bool
	turns, driven, waits                bool
	height                              float32

	// next is the corner that it is at, or on its way to.
	next    *sim.Entity
	arrived bool
	running bool
	// turning is set on the first part of a leg, over which it comes round.
	turning   bool
	hurt      cooldown
	activator *sim.Entity
}

func (t *train) Keys(k *sim.KeySet) {
	t.keys(k, 100, "Units")
	k.Flag(&t.startOn, "start_on", 1, "Sets off at once, even if it has a name.")
	k.Flag(&t.toggle, "toggle", 2, "Stops when it is used again.")
	k.Flag(&t.byOrigin, "by_origin", 4, "Puts its origin on the corners.")
	k.Flag(&t.byCentre, "by_centre", 8, "Puts its centre on the corners.")
	k.Flag(&t.turns, "turns", 16, "Turns to face along its path. Draw it facing west.")
	k.Flag(&t.driven, "driven", 32, "Is started and stopped by the use key.")
	k.Flag(&t.waits, "waits", 64, "Waits to be used, even if it has no name.")
	t.anyUseKey(k)
	k.Number(&t.height, "height", 0, "With by_origin, how far above the corners it runs.")
	k.Sends("arrived", "It has reached a corner.")
}

func (t *train) Spawn(e *sim.Entity) {
	e.SetAngles(mgl32.Vec3{})
	t.spawn(e)
	e.SetUsable(t.driven)
}

func (t *train) PostSpawn(e *sim.Entity) {
	t.next = e.World().First(e.Targets.Use)
	if t.next == nil {
		e.Warn("has no path_corner named %.40q to follow, so it stands still", e.Targets.Use)
		return
	}
	e.SetOrigin(t.stopAt(e, t.next))
	if following := e.World().First(t.next.Targets.Use); t.turns && following != nil {
		e.SetAngles(facing(e, t.stopAt(e, following)))
	}
	t.arrived = true
	if t.startOn || e.Name() == "" && !t.waits {
		t.running = true
		e.ThinkIn(0)
	}
}

// stopAt returns the train's origin when it is at a corner.
func (t *train) stopAt(e, corner *sim.Entity) mgl32.Vec3 {
	switch box := e.Box(); {
	case t.byOrigin:
		return corner.Origin().Add(mgl32.Vec3{0, 0, t.height})
	case t.byCentre:
		return corner.Origin().Sub(box.Min.Add(box.Max).Mul(0.5))
	default:
		return corner.Origin().Sub(box.Min)
	}
}

func (t *train) Use(e *sim.Entity, u sim.Use) {
	switch run := t.switched(u, t.running && t.toggle); {
	case run == t.running || t.next == nil:
	case run:
		t.running, t.activator = true, u.Activator
		t.Think(e)
	default:
		t.running = false
		e.Stop()
		e.StopThinking()
		t.sound(e, builtin.SoundLiftStop, builtin.SoundNone)
	}
}

// Think sets off for the next corner.
func (t *train) Think(e *sim.Entity) {
	if t.arrived {
		following := cornerAfter(t.next)
		if following == nil {
			t.running = false
			t.halt(e)
			e.Fire(sim.Targets{Use: cornerOf(t.next).deadEnd}, sim.Use{Activator: t.activator})
			return
		}
		t.next, t.arrived = following, false
	}
	if cornerOf(t.next).teleport {
		e.Teleport(t.stopAt(e, t.next), 0)
	}
	if e.Look.Loop == builtin.SoundNone {
		t.sound(e, builtin.SoundLiftStart, builtin.SoundLoopMotor)
	}
	t.setOff(e, t.stopAt(e, t.next))
}

// setOff starts along a leg or, if it has to turn, along the first part of it.
func (t *train) setOff(e *sim.Entity, to mgl32.Vec3) {
	const bend = 64 // units over which it comes round
	angles, way := facing(e, to), to.Sub(e.Origin())
	t.turning = t.turns && t.speed > 0 && angles.Sub(e.Angles()).Len() > 0.1
	if !t.turning {
		e.MoveTo(to, t.speed)
		return
	}
	distance := min(way.Len(), bend)
	if distance < way.Len() {
		to = e.Origin().Add(way.Normalize().Mul(distance))
	}
	e.Travel(collide.Placement{Origin: to, Angles: angles}, time.Duration(min(distance/t.speed, 3600)*float32(time.Second)))
}

// facing returns the angles, nearest to its own, at which a train's west end points at a place.
func facing(e *sim.Entity, to mgl32.Vec3) mgl32.Vec3 {
	back, yaw := e.Origin().Sub(to), e.Angles()[1]
	if back.Vec2().Len() > 1 {
		wanted, _ := shared.Bearing(back)
		yaw += float32(math.Remainder(float64(wanted-yaw), 360))
	}
	return mgl32.Vec3{0, yaw, 0}
}

func (t *train) halt(e *sim.Entity) {
	if e.Look.Loop != builtin.SoundNone {
		t.sound(e, builtin.SoundLiftStop, builtin.SoundNone)
	}
}

func (t *train) Arrive(e *sim.Entity) {
	if to := t.stopAt(e, t.next); t.turning && to != e.Origin() {
		t.turning = false
		e.MoveTo(to, t.speed)
		return
	}
	c := cornerOf(t.next)
	fires := c.fires
	if c.firesOnce {
		c.fires = ""
	}
	t.arrived = true
	if c.speed > 0 {
		t.speed = c.speed
	}
	switch c.wait {
	case 0:
		t.Think(e)
	case sim.Never:
		t.running = false
		t.halt(e)
	default:
		t.halt(e)
		e.ThinkIn(c.wait)
	}
	e.Fire(sim.Targets{Use: fires}, sim.Use{Activator: t.activator})
	e.Announce("arrived", t.activator)
}

func (t *train) Blocked(e, other *sim.Entity) {
	if t.hurt.ready(e, time.Second/2) {
		t.crush(e, other)
	}
}
