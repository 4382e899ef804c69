package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/collide"
)

func doors() []sim.Class {
	return []sim.Class{
		sim.Define("func_door", "Slides along its angle when someone comes near. With a name, health or a key it waits to be "+
			"used, shot or unlocked, and shows its message when touched. Doors that touch each other open as one.", door{}),
		sim.Define("func_door_rotating", "A func_door that swings about its origin.", door{swings: true}),
		sim.Define("func_water", "A body of liquid that moves like a func_door when it is used.", door{water: true}),
	}
}

// door is one leaf. What the leaves of a doorway share is in doorway.
type door struct {
	machine
	shuttle
	axis
	lock
	sensing
	toggler
	swings, water bool

	wait              time.Duration
	lip, distance     float32
	reach             float32
	health, liquid    int
	team, closeTarget string

	startOpen, dontLink, goldKey, silverKey, toggle bool
	useOnly, crusher, noMonsters, twoWay            bool
	firesOnArrival, hurries                         bool

	self      *sim.Entity
	way       *doorway
	activator *sim.Entity
}

func (d *door) Keys(k *sim.KeySet) {
	if d.swings {
		d.machine.keys(k, 100, "Degrees")
		d.axis.keys(k)
		k.Number(&d.distance, "distance", 90, "The degrees that it swings through.")
		k.Flag(&d.twoWay, "two_way", 1<<18, "Swings away from whoever opens it.")
	} else {
		d.machine.keys(k, 100, "Units")
		k.Number(&d.lip, "lip", 8, "How much of it still shows when it is open.")
	}
	if d.water {
		k.Choice(&d.liquid, "liquid", []string{"auto", "water", "slime", "lava"}, "What it is made of; auto goes by its brushes.")
	}
	k.Seconds(&d.wait, "wait", 3*time.Second, "How long it stays open; -1 is for ever.")
	k.Integer(&d.health, "health", 0, "The damage that opens it, if it must be shot.")
	k.Number(&d.reach, "reach", 0, "How far before and behind its face it notices people. With 0 it does so 60 units all round.")
	k.Text(&d.team, "team", "", "Doors of one team open as one, even if they do not touch.")
	k.Flag(&d.startOpen, "start_open", 1, "Rests at the far end, and closes when set off.")
	k.Flag(&d.dontLink, "dont_link", 4, "Is not one with the doors that it touches.")
	k.Flag(&d.goldKey, "gold_key", 8, "Takes the gold key, and stays open.")
	k.Flag(&d.silverKey, "silver_key", 16, "Takes the silver key, and stays open.")
	k.Flag(&d.toggle, "toggle", 32, "Stays open until it is used again.")
	k.Flag(&d.useOnly, "use_only", 1<<15, "Opens to the use key, not to those who come near.")
	k.Flag(&d.crusher, "crusher", 1<<16, "Does not turn back when it is blocked.")
	k.Flag(&d.noMonsters, "no_monsters", 1<<17, "Does not open for monsters.")
	d.anyUseKey(k)
	k.Flag(&d.firesOnArrival, "fires_on_arrival", 1<<20, "Fires its targets on reaching either end, and not as it starts to open.")
	k.Flag(&d.hurries, "hurries", 1<<21, "Is twice as fast in a deathmatch.")
	k.Target(&d.closeTarget, "close_target", "What it uses on coming back to where it was drawn.")
	d.lock.keys(k)
	k.Takes("open", "Opens, even if it is locked.", func(_, activator *sim.Entity) { d.way.open(activator) })
	k.Takes("close", "Closes.", func(_, _ *sim.Entity) { d.way.close() })
	k.Sends("opened", "It is fully open.")
	k.Sends("closed", "It is fully closed.")
}

func (d *door) Spawn(e *sim.Entity) {
	d.self = e
	if d.hurries && rulesOf(e).Deathmatch {
		d.speed *= 2
	}
	if d.swings {
		d.home = collide.Placement{Origin: e.Origin(), Angles: e.Angles()}
		d.away = collide.Placement{Origin: e.Origin(), Angles: e.Angles().Add(d.turn(d.distance))}
	} else {
		direction := takeDirection(e)
		d.home.Origin, d.away.Origin = e.Origin(), e.Origin().Add(direction.Mul(extent(e, direction)-d.lip))
	}
	if d.water {
		d.passable, d.dontLink = true, true
		d.fill(e)
	}
	d.spawn(e)
	e.SetUsable(!d.water)
	if d.goldKey || d.silverKey {
		d.wait = sim.Never
	}
}

func (d *door) fill(e *sim.Entity) {
	built := e.World().Stage().Map.BoxContents(int(e.State().Model), collide.Placement{}, e.Box()) & bsp.Liquid
	if built == 0 {
		built = bsp.Water
	}
	e.SetContents([]bsp.Contents{built, bsp.Water, bsp.Slime, bsp.Lava}[d.liquid])
}

func (d *door) PostSpawn(e *sim.Entity) {
	if d.way == nil {
		joinDoorway(d)
	}
}

// settle puts a leaf at its resting end, once it has found the leaves that it touches.
func (d *door) settle() {
	if d.startOpen {
		d.home, d.away = d.away, d.home
		d.self.SetOrigin(d.home.Origin)
		d.self.SetAngles(d.home.Angles)
		d.setPortals(true)
	}
}

func (d *door) Use(_ *sim.Entity, u sim.Use) {
	switch {
	case u.ByHand && !d.way.admits(u.Activator), d.way.locked():
	case d.switched(u, d.out && d.toggle):
		d.way.open(u.Activator)
	default:
		d.way.close()
	}
}

func (d *door) Touch(_ *sim.Entity, t sim.Touch) {
	if livingPlayer(t.Other) && !d.out && !d.useOnly && !d.way.automatic() && d.way.admits(t.Other) {
		d.way.open(t.Other)
	}
}

func (d *door) sense(_, other *sim.Entity) { d.way.sense(other) }

func (d *door) Die(e *sim.Entity, blow sim.Damage) {
	e.SetHealth(d.way.health)
	if !d.way.locked() {
		d.way.open(blow.Attacker)
	}
}

func (d *door) Blocked(e, other *sim.Entity) {
	d.crush(e, other)
	switch {
	case d.crusher || d.wait == sim.Never:
	case d.out:
		d.way.close()
	default:
		d.way.open(d.activator)
	}
}

func (d *door) Arrive(e *sim.Entity) {
	d.sound(e, builtin.SoundDoorStop, builtin.SoundNone)
	d.setPortals(d.out != d.startOpen)
	if d.firesOnArrival {
		d.fire(d.activator)
	}
	if d.out == d.startOpen {
		e.Fire(sim.Targets{Use: d.closeTarget}, sim.Use{Activator: d.activator})
	}
	if e.Moving() {
		return // its targets have sent it back
	}
	if !d.out {
		e.Announce("closed", d.activator)
		return
	}
	d.linger()
	e.Announce("opened", d.activator)
}

// Think is the end of the wait.
func (d *door) Think(*sim.Entity) { d.close() }

func (d *door) linger() {
	if d.wait != sim.Never && !d.toggle {
		d.self.ThinkIn(d.wait)
	}
}

func (d *door) open(activator *sim.Entity) {
	e := d.self
	if d.out {
		if !e.Moving() {
			d.linger()
		}
		return
	}
	d.activator = activator
	if d.twoWay && !d.x && !d.y && !d.startOpen && !e.Moving() && activator.Alive() {
		leaf, visitor := e.Centre().Sub(e.Origin()), activator.Origin().Sub(e.Origin())
		swing := mgl32.Abs(d.distance)
		if leaf.Cross(visitor)[2] > 0 {
			swing = -swing
		}
		d.away.Angles = d.home.Angles.Add(mgl32.Vec3{0, swing, 0})
	}
	if d.start(true) && !d.firesOnArrival {
		d.fire(activator)
	}
}

// fire leaves out the door's message, which is for those who find it shut.
func (d *door) fire(activator *sim.Entity) {
	targets := d.self.Targets
	targets.Message = ""
	d.self.Fire(targets, sim.Use{Activator: activator})
}

func (d *door) close() { d.start(false) }

func (d *door) start(out bool) bool {
	if !d.head(d.self, out, d.speed) {
		return false
	}
	d.self.StopThinking()
	d.sound(d.self, builtin.SoundDoorStart, builtin.SoundNone)
	d.setPortals(true)
	return true
}

// setPortals lets sight through the area portals that the door targets, or stops it.
func (d *door) setPortals(open bool) {
	for target := range d.self.World().Named(d.self.Targets.Use) {
		if portal, ok := sim.As[*areaPortal](target); ok {
			portal.set(target, open)
		}
	}
}
