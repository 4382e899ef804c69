package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func mounts(c *defs.Catalogue) (classes []sim.Class) {
	for id, kind := range c.Mounts.All() {
		help := "A flying " + kind.Title + ", which players board and leave with the use key. It fires its targets when it is first boarded."
		classes = append(classes, sim.Define("mount_"+c.Mounts.Name(id), help, mountStand{id: id}))
	}
	return classes
}

func dismountClass() sim.Class {
	return sim.Define("trigger_dismount", "Puts riders on their feet. Using it switches it.", dismount{}).With(sim.DefinePart[takenMount]("taken mount"))
}

// mountStand is where a map offers a mount. It offers another some time after each is taken.
type mountStand struct {
	id        defs.MountID `save:"-"`
	airspace  move.Airspace
	wait      time.Duration
	suspended bool
	// absent is set until it is used, and fired once it has fired its targets.
	absent, fired bool
}

func (m *mountStand) Keys(k *sim.KeySet) {
	k.EditorBox(bsp.Box{Min: mgl32.Vec3{-24, -24, 0}, Max: mgl32.Vec3{24, 24, 16}})
	k.Number(&m.airspace.Ceiling, "ceiling", 1024, "How far above here it can fly; 0 is no limit.")
	k.Number(&m.airspace.Radius, "radius", 0, "How far from here it can fly, on the level; 0 is no limit.")
	k.Seconds(&m.wait, "wait", 5*time.Second, "How long after one is taken the next appears; -1 is never.")
	k.Flag(&m.suspended, "suspended", 1, "Hangs in the air.")
	k.Flag(&m.absent, "trigger_spawn", 2, "Is absent until it is used.")
	k.Sends("boarded", "A player has got on.")
}

func (m *mountStand) Spawn(e *sim.Entity) {
	shapeMount(e, m.id)
}

func (m *mountStand) PostSpawn(e *sim.Entity) {
	if !m.suspended {
		e.DropToFloor(512)
	}
	m.airspace.Home = e.Origin()
	offerMount(e, !m.absent, m.id, m.airspace)
}

func (m *mountStand) Use(e *sim.Entity, u sim.Use) {
	if !u.ByHand {
		if m.absent {
			m.absent = false
			m.Think(e)
		}
		return
	}
	offerMount(e, false, m.id, m.airspace)
	if m.wait != sim.Never {
		e.ThinkIn(max(m.wait, time.Second))
	}
	if taken, err := e.World().NewEntity("mount", e.Origin()); err == nil {
		t := &takenMount{id: m.id, airspace: m.airspace}
		shapeMount(taken, m.id)
		sim.Become(taken, t)
		t.Use(taken, u)
	}
	e.Announce("boarded", u.Activator)
	if !m.fired {
		m.fired = true
		e.FireTargets(u.Activator)
	}
}

// Think brings the next one.
func (m *mountStand) Think(e *sim.Entity) {
	offerMount(e, true, m.id, m.airspace)
	e.Sound(builtin.SoundRespawn)
}

func shapeMount(e *sim.Entity, id defs.MountID) {
	c := e.World().Catalogue()
	e.SetProp(builtin.Prop(c.Props.Name(c.Mounts.At(id).Prop)))
	e.SetSize(12, 16)
	e.SetAngles(mgl32.Vec3{0, e.Angles()[1], 0})
	e.SetUsable(false) // the key reaches it through its offer
	e.Look.Effects = shared.EffectHover
}

func offerMount(e *sim.Entity, present bool, id defs.MountID, within move.Airspace) {
	setPresent(e, present, sim.SolidTrigger)
	if !present {
		id = 0
	}
	e.OfferMount(id, within)
}

// takenMount is one that has left its stand. It follows its rider unseen, since clients
// draw it with them. Where they get off it sinks to the ground and waits, until they
// take another or leave the game, so that there is at most one for each player.
type takenMount struct {
	id       defs.MountID
	airspace move.Airspace
	rider    *sim.Entity
	// from is the slot of what the rider boarded, or 0 once they have got off.
	from uint16
}

func (t *takenMount) Use(e *sim.Entity, u sim.Use) {
	if u.ByHand {
		t.rider, t.from = u.Activator, u.Activator.Character().Mount.Slot
		e.SetMoveType(sim.MoveNone)
		offerMount(e, false, t.id, t.airspace)
	}
}

func (t *takenMount) PostThink(e *sim.Entity) {
	const sinkSpeed = 120
	switch rides := t.rider.Riding() != 0; {
	case !t.rider.Alive() || rides && t.rider.Character().Mount.Slot != t.from, rides && t.from == 0:
		e.Remove()
	case rides:
		e.Teleport(t.rider.Origin(), t.rider.Angles()[1])
	case t.from != 0:
		t.from = 0
		e.SetMoveType(sim.MoveFly)
		e.SetVelocity(mgl32.Vec3{0, 0, -sinkSpeed})
		offerMount(e, true, t.id, t.airspace)
	case e.Velocity().Len() < sinkSpeed || e.World().Contents(e.Origin())&bsp.Liquid != 0:
		e.SetVelocity(mgl32.Vec3{})
	}
}

type dismount struct{ off bool }

func (d *dismount) Keys(k *sim.KeySet) {
	k.Brush()
	k.Flag(&d.off, "start_off", 1, "Lets riders by until it is used.")
}

func (*dismount) Spawn(e *sim.Entity) { volume(e) }

func (d *dismount) Use(_ *sim.Entity, u sim.Use) { d.off = !u.Switch(!d.off) }

func (d *dismount) Touch(_ *sim.Entity, t sim.Touch) {
	if !d.off && t.Other.Riding() != 0 {
		t.Other.SetMount(0, move.Airspace{})
	}
}
