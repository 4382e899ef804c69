package entities

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

func wheels() []sim.Class {
	return []sim.Class{
		sim.Define("momentary_rot_button", "A wheel that turns while the use key is held, and sets its targets to how far it has turned, "+
			"from 0 to 1. From either end it turns back.", wheel{}),
		sim.Define("momentary_door", "Slides along its angle, as far as the momentary_rot_button that targets it has turned.", wheelDoor{}),
	}
}

type wheel struct {
	axis
	speed, returnSpeed, distance float32

	rest collide.Placement
	// turned is from 0 to 1, and way is -1 or 1.
	turned, way float32
	user        *sim.Entity
}

func (w *wheel) Keys(k *sim.KeySet) {
	k.Brush()
	k.Number(&w.speed, "speed", 100, "Degrees a second.")
	k.Number(&w.returnSpeed, "returnspeed", 0, "Degrees a second at which it runs back when it is let go.")
	k.Number(&w.distance, "distance", 90, "The degrees that it turns through.")
	w.keys(k)
}

func (w *wheel) Spawn(e *sim.Entity) {
	w.rest, w.way = collide.Placement{Origin: e.Origin(), Angles: e.Angles()}, 1
	w.distance = cmp.Or(w.distance, 90)
	e.SetMoveType(sim.MovePush)
	e.SetSolidity(sim.SolidBSP)
}

func (w *wheel) Use(_ *sim.Entity, u sim.Use) {
	if !u.ByHand {
		return
	}
	w.user = u.Activator
	if w.turned == 0 || w.returnSpeed > 0 {
		w.way = 1
	} else if w.turned == 1 {
		w.way = -1
	}
}

func (w *wheel) PreThink(e *sim.Entity) {
	const reach = 128
	if !livingPlayer(w.user) || w.user.Input().Buttons&move.Use == 0 || w.user.Eye().Sub(e.Centre()).Len() > reach {
		w.user = nil
	}
	speed := -max(w.returnSpeed, 0)
	if w.user != nil {
		speed = w.way * w.speed
	}
	turned := mgl32.Clamp(w.turned+speed*float32(move.Tick.Seconds())/mgl32.Abs(w.distance), 0, 1)
	if turned != w.turned {
		w.turned = turned
		e.Travel(collide.Placement{Origin: w.rest.Origin, Angles: w.rest.Angles.Add(w.turn(turned * w.distance))}, move.Tick)
		e.Fire(sim.Targets{Use: e.Targets.Use}, sim.Use{Activator: w.user, Type: sim.UseSet, Value: turned})
	}
}

type wheelDoor struct {
	lip        float32
	startOpen  bool
	home, away mgl32.Vec3
}

func (d *wheelDoor) Keys(k *sim.KeySet) {
	k.Brush()
	k.Number(&d.lip, "lip", 0, "How much of it still shows when it is open.")
	k.Flag(&d.startOpen, "start_open", 1, "Rests at the far end.")
}

func (d *wheelDoor) Spawn(e *sim.Entity) {
	direction := takeDirection(e)
	d.home, d.away = e.Origin(), e.Origin().Add(direction.Mul(extent(e, direction)-d.lip))
	if d.startOpen {
		d.home, d.away = d.away, d.home
	}
	e.SetOrigin(d.home)
	e.SetMoveType(sim.MovePush)
	e.SetSolidity(sim.SolidBSP)
	e.SetUsable(false)
}

func (d *wheelDoor) Use(e *sim.Entity, u sim.Use) {
	if u.Type == sim.UseSet {
		e.Travel(collide.Placement{Origin: d.home.Add(d.away.Sub(d.home).Mul(mgl32.Clamp(u.Value, 0, 1)))}, 4*move.Tick)
	}
}
