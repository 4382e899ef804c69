package entities

import (
	"time"

	"footfall/net/sim"
)

type corner struct {
	wait     time.Duration
	speed    float32
	fires    string
	teleport bool

	branch, deadEnd             string
	points, disabled, firesOnce bool
	// branched is set while trains are sent along the branch.
	branched bool
}

func (c *corner) Keys(k *sim.KeySet) {
	k.Seconds(&c.wait, "wait", 0, "How long to stop here; with -1 a train waits to be used.")
	k.Number(&c.speed, "speed", 0, "A train's speed from here on; 0 leaves it as it is.")
	k.Target(&c.fires, "pathtarget", "What a train uses on arriving.")
	k.Flag(&c.teleport, "teleport", 1, "A train comes here in no time.")
	k.Flag(&c.firesOnce, "fires_once", 2, "Its pathtarget is used only the first time.")
	k.Flag(&c.points, "points", 4, "Using it switches trains to its branch and back or, without one, disables and enables it.")
	k.Flag(&c.disabled, "disabled", 8, "A train stops at the corner before.")
	k.Target(&c.branch, "branch", "The next corner while it is switched.")
	k.Target(&c.deadEnd, "dead_end", "What a train uses if it can go no further than here.")
}

func (c *corner) Use(_ *sim.Entity, u sim.Use) {
	switch {
	case !c.points:
	case c.branch != "":
		c.branched = !u.Switch(!c.branched)
	default:
		c.disabled = !u.Switch(!c.disabled)
	}
}

// cornerOf takes anything else that a train is sent to for a plain corner.
func cornerOf(e *sim.Entity) *corner {
	if c, ok := sim.As[*corner](e); ok {
		return c
	}
	return &corner{}
}

// cornerAfter returns where a train goes next from a corner, or nil.
func cornerAfter(e *sim.Entity) *sim.Entity {
	name := e.Targets.Use
	if c := cornerOf(e); c.branched {
		name = c.branch
	}
	next := e.World().First(name)
	// A name may be shared with what is to be fired.
	for other := range e.World().Named(name) {
		if _, ok := sim.As[*corner](other); ok {
			next = other
			break
		}
	}
	if cornerOf(next).disabled {
		return nil
	}
	return next
}
