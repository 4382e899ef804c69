package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim"
)

func trains() []sim.Class {
	return []sim.Class{
		sim.Define("func_train", "Follows a chain of path_corners from its target, by its lowest corner. "+
			"With a name it waits to be used.", train{}),
		sim.Define("path_corner", "A stop for trains and patrols. Its target is the next.", corner{}),
	}
}

type corner struct {
	wait     time.Duration
	speed    float32
	fires    string
	teleport bool
}

func (c *corner) Keys(k *sim.KeySet) {
	k.Seconds(&c.wait, "wait", 0, "How long to stop here; with -1 a train waits to be used.")
	k.Number(&c.speed, "speed", 0, "A train's speed from here on; 0 leaves it as it is.")
	k.Target(&c.fires, "pathtarget", "What a train uses on arriving.")
	k.Flag(&c.teleport, "teleport", 1, "A train comes here in no time.")
}

type train struct {
	machine
	startOn, toggle, byOrigin, byCentre bool

	// next is the corner that it is at, or on its way to.
	next      *sim.Entity
	arrived   bool
	running   bool
	hurt      cooldown
	activator *sim.Entity
}

func (t *train) Keys(k *sim.KeySet) {
	t.keys(k, 100, "Units")
	k.Flag(&t.startOn, "start_on", 1, "Sets off at once, even if it has a name.")
	k.Flag(&t.toggle, "toggle", 2, "Stops when it is used again.")
	k.Flag(&t.byOrigin, "by_origin", 4, "Puts its origin on the corners.")
	k.Flag(&t.byCentre, "by_centre", 8, "Puts its centre on the corners.")
	k.Sends("arrived", "It has reached a corner.")
}

func (t *train) Spawn(e *sim.Entity) {
	e.SetAngles(mgl32.Vec3{})
	t.spawn(e)
}

func (t *train) PostSpawn(e *sim.Entity) {
	if t.next = e.World().First(e.Targets.Use); t.next == nil {
		e.Warn("has no path_corner named %.40q to follow, so it stands still", e.Targets.Use)
		return
	}
	e.SetOrigin(t.stopAt(e, t.next))
	if t.arrived = true; t.startOn || e.Name() == "" {
		t.running = true
		e.ThinkIn(0)
	}
}

// stopAt returns the train's origin when it is at a corner.
func (t *train) stopAt(e, corner *sim.Entity) mgl32.Vec3 {
	switch box := e.Box(); {
	case t.byOrigin:
		return corner.Origin()
	case t.byCentre:
		return corner.Origin().Sub(box.Min.Add(box.Max).Mul(0.5))
	default:
		return corner.Origin().Sub(box.Min)
	}
}

func (t *train) Use(e *sim.Entity, u sim.Use) {
	switch run := u.Switch(t.running && t.toggle); {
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
		following := e.World().First(t.next.Targets.Use)
		if following == nil {
			t.running = false
			t.halt(e)
			return
		}
		t.next, t.arrived = following, false
	}
	if c, ok := sim.As[*corner](t.next); ok && c.teleport {
		e.Teleport(t.stopAt(e, t.next), 0)
	}
	if e.Look.Loop == builtin.SoundNone {
		t.sound(e, builtin.SoundLiftStart, builtin.SoundLoopMotor)
	}
	e.MoveTo(t.stopAt(e, t.next), t.speed)
}

func (t *train) halt(e *sim.Entity) {
	if e.Look.Loop != builtin.SoundNone {
		t.sound(e, builtin.SoundLiftStop, builtin.SoundNone)
	}
}

func (t *train) Arrive(e *sim.Entity) {
	c, ok := sim.As[*corner](t.next)
	if !ok {
		c = &corner{}
	}
	if t.arrived = true; c.speed > 0 {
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
	e.Fire(sim.Targets{Use: c.fires}, sim.Use{Activator: t.activator})
	e.Announce("arrived", t.activator)
}

func (t *train) Blocked(e, other *sim.Entity) {
	if t.hurt.ready(e, time.Second/2) {
		t.crush(e, other)
	}
}
