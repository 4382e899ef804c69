package entities

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim"
)

func secretDoorClass() sim.Class {
	return sim.Define("func_door_secret", "Steps to the right of its angle, and then slides along it. "+
		"Without a name it opens to a shot or to the use key.", secretDoor{})
}

type secretDoor struct {
	machine
	wait                           time.Duration
	width, length                  float32
	openOnce, firstLeft, firstDown bool
	noShoot, alwaysShoot           bool

	// stops are shut, stepped aside and open. It is at or on its way to stop
	// number next, and step is +1 while opening, -1 while closing and 0 when shut.
	stops          [3]mgl32.Vec3
	next, step     int
	hurt, reminder cooldown
	activator      *sim.Entity
}

func (d *secretDoor) Keys(k *sim.KeySet) {
	d.keys(k, 50, "Units")
	k.Seconds(&d.wait, "wait", 5*time.Second, "How long it stays open; -1 is for ever.")
	k.Number(&d.width, "t_width", 0, "The length of the first move; 0 is its own size.")
	k.Number(&d.length, "t_length", 0, "The length of the second move; 0 is its own size.")
	k.Flag(&d.openOnce, "open_once", 1, "Stays open.")
	k.Flag(&d.firstLeft, "first_left", 2, "Steps to the left.")
	k.Flag(&d.firstDown, "first_down", 4, "Steps down.")
	k.Flag(&d.noShoot, "no_shoot", 8, "Never opens to a shot.")
	k.Flag(&d.alwaysShoot, "always_shoot", 16, "Opens to a shot even if it has a name.")
	k.Takes("open", "Opens.", d.open)
	k.Sends("opened", "It is fully open.")
	k.Sends("closed", "It is fully closed.")
}

func (d *secretDoor) Spawn(e *sim.Entity) {
	forward := takeDirection(e)
	aside := mgl32.Vec3{forward[1], -forward[0], 0}
	switch {
	case d.firstDown:
		aside = mgl32.Vec3{0, 0, -1}
	case d.firstLeft:
		aside = aside.Mul(-1)
	}
	d.stops[0] = e.Origin()
	d.stops[1] = d.stops[0].Add(aside.Mul(cmp.Or(d.width, extent(e, aside))))
	d.stops[2] = d.stops[1].Add(forward.Mul(cmp.Or(d.length, extent(e, forward))))
	d.spawn(e)
	if (e.Name() == "" || d.alwaysShoot) && !d.noShoot {
		e.SetHealth(1)
		e.SetUsable(true)
	}
}

func (d *secretDoor) Use(e *sim.Entity, u sim.Use) { d.open(e, u.Activator) }

func (d *secretDoor) Die(e *sim.Entity, blow sim.Damage) {
	e.SetHealth(1)
	d.open(e, blow.Attacker)
}

func (d *secretDoor) Touch(e *sim.Entity, t sim.Touch) {
	if e.Targets.Message != "" && livingPlayer(t.Other) && d.reminder.ready(e, 2*time.Second) {
		e.Fire(sim.Targets{Message: e.Targets.Message}, sim.Use{Activator: t.Other})
	}
}

func (d *secretDoor) open(e, activator *sim.Entity) {
	if d.step == 0 {
		d.step, d.activator, e.Targets.Message = 1, activator, ""
		d.Think(e)
		e.FireTargets(activator)
	}
}

// Think starts the next move.
func (d *secretDoor) Think(e *sim.Entity) {
	d.next += d.step
	d.sound(e, builtin.SoundDoorStart, builtin.SoundNone)
	e.MoveTo(d.stops[d.next], d.speed)
}

func (d *secretDoor) Arrive(e *sim.Entity) {
	d.sound(e, builtin.SoundDoorStop, builtin.SoundNone)
	switch d.next {
	case 0:
		d.step = 0
		e.Announce("closed", d.activator)
	case 1:
		e.ThinkIn(time.Second)
	default:
		d.step = -1
		if !d.openOnce && d.wait != sim.Never {
			e.ThinkIn(d.wait)
		}
		e.Announce("opened", d.activator)
	}
}

func (d *secretDoor) Blocked(e, other *sim.Entity) {
	if d.hurt.ready(e, time.Second/2) {
		d.crush(e, other)
	}
}
