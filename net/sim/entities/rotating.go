package entities

import (
	"time"

	"footfall/net/sim"
)

func rotatingClass() sim.Class {
	return sim.Define("func_rotating", "Spins about its origin. Using it starts and stops it.", rotating{})
}

type rotating struct {
	machine
	axis
	toggler
	on, touchPain, stop bool
	hurt                cooldown
}

func (r *rotating) Keys(k *sim.KeySet) {
	r.machine.keys(k, 100, "Degrees")
	r.axis.keys(k)
	r.anyUseKey(k)
	k.Flag(&r.on, "start_on", 1, "Spins from the start.")
	k.Flag(&r.touchPain, "touch_pain", 16, "Hurts whoever touches it while it spins.")
	k.Flag(&r.stop, "stop", 32, "Waits for whatever is in its way, without pushing it.")
}

func (r *rotating) Spawn(e *sim.Entity) {
	r.spawn(e)
	if r.stop {
		e.SetMoveType(sim.MoveStop)
	}
	r.run(e, r.on)
}

func (r *rotating) Use(e *sim.Entity, u sim.Use) { r.run(e, r.switched(u, r.on)) }

func (r *rotating) run(e *sim.Entity, on bool) {
	r.on = on
	if on {
		e.SetSpin(r.turn(r.speed))
	} else {
		e.Stop()
	}
}

func (r *rotating) Touch(e *sim.Entity, t sim.Touch) {
	if r.touchPain && r.on {
		r.Blocked(e, t.Other)
	}
}

func (r *rotating) Blocked(e, other *sim.Entity) {
	if r.hurt.ready(e, time.Second/10) {
		r.crush(e, other)
	}
}
