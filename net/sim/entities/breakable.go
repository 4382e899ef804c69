package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func breakables() []sim.Class {
	return []sim.Class{
		sim.Define("func_breakable", "A brush that breaks when it is shot or used, and fires its targets.", breakable{}),
		sim.Define("misc_explobox", "An explosive barrel. It fires its targets as it goes off.", barrel{}),
		sim.Define("target_explosion", "Explodes whenever it is used, and fires its targets.", explosion{}),
	}
}

// blast is an explosion whose reach follows from its damage.
func blast(e, attacker *sim.Entity, damage int, cause string) {
	e.World().Explode(sim.Damage{Inflictor: e, Attacker: attacker, Amount: damage, Point: e.Centre(), Cause: cause}, float32(damage)+40)
}

type breakable struct {
	health, damage         int
	absent, triggerOnly    bool
	brittle, weak, cracked bool
	holds                  string
}

func (b *breakable) Keys(k *sim.KeySet) {
	k.Brush()
	k.Integer(&b.health, "health", 20, "The damage that breaks it.")
	k.Integer(&b.damage, "dmg", 0, "The damage of its explosion, if it has one.")
	k.Flag(&b.triggerOnly, "trigger_only", 1, "Cannot be shot.")
	k.Flag(&b.absent, "trigger_spawn", 2, "Is absent until it is first used.")
	k.Flag(&b.brittle, "brittle", 4, "Breaks when a player walks into it.")
	k.Flag(&b.weak, "weak", 8, "Breaks when a player has stood on it, after its delay.")
	k.Text(&b.holds, "item", "", "The class of an item that it leaves.")
	k.Call("break", func(e, player *sim.Entity) { b.Die(e, sim.Damage{Attacker: player}) })
}

func (b *breakable) Spawn(e *sim.Entity) {
	e.SetUsable(false)
	setPresent(e, !b.absent, sim.SolidBSP)
	if !b.absent && !b.triggerOnly {
		e.SetHealth(b.health)
	}
}

func (b *breakable) Use(e *sim.Entity, u sim.Use) {
	if b.absent {
		b.absent = false
		b.Spawn(e)
	} else {
		b.Die(e, sim.Damage{Attacker: u.Activator})
	}
}

func (b *breakable) Touch(e *sim.Entity, t sim.Touch) {
	switch {
	case b.cracked || !livingPlayer(t.Other):
	case b.brittle:
		b.Die(e, sim.Damage{Attacker: t.Other})
	case b.weak && t.Other.Ground() == e:
		b.cracked = true
		e.CallAfter(max(e.Targets.Delay, time.Second/10), "break", t.Other)
	}
}

func (b *breakable) Die(e *sim.Entity, blow sim.Damage) {
	e.Emit(shared.Event{Kind: shared.EventDebris, At: e.Bounds().Min, To: e.Bounds().Max, Sound: e.World().SoundID(builtin.SoundBreak)})
	e.Remove()
	if b.damage > 0 {
		blast(e, blow.Attacker, b.damage, "an explosion")
	}
	create(e, b.holds, e.Centre())
	e.FireTargets(blow.Attacker)
}

type barrel struct{ health, damage int }

func (b *barrel) Keys(k *sim.KeySet) {
	k.EditorBox(bsp.Box{Min: mgl32.Vec3{-12, -12, 0}, Max: mgl32.Vec3{12, 12, 36}})
	k.Integer(&b.health, "health", 20, "The damage that sets it off.")
	k.Integer(&b.damage, "dmg", 150, "The damage of its explosion.")
	k.Call("explode", b.explode)
}

func (b *barrel) Spawn(e *sim.Entity) {
	metre := e.World().Map().Profile.UnitsPerMetre
	e.SetProp(builtin.PropBarrel)
	e.SetSize(barrelRadius*metre, barrelHeight*metre)
	e.SetSolidity(sim.SolidBox)
	e.SetHealth(b.health)
}

// The size of the barrel's model, in metres.
const barrelRadius, barrelHeight = 0.35, 1.1

func (b *barrel) PostSpawn(e *sim.Entity) {
	if e.DropToFloor(256) {
		e.SetMoveType(sim.MoveToss)
	}
}

// Die waits a moment, so that a row of barrels goes off one after another.
func (b *barrel) Die(e *sim.Entity, blow sim.Damage) {
	e.CallAfter(150*time.Millisecond, "explode", blow.Attacker)
}

func (b *barrel) explode(e, attacker *sim.Entity) {
	e.Remove()
	blast(e, attacker, b.damage, "a barrel")
	e.FireTargets(attacker)
}

type explosion struct{ damage int }

func (x *explosion) Keys(k *sim.KeySet) {
	k.Integer(&x.damage, "dmg", 0, "The damage at its centre.")
	k.Call("explode", x.explode)
}

// Use puts the delay before the explosion, not between that and the targets.
func (x *explosion) Use(e *sim.Entity, u sim.Use) {
	e.CallAfter(e.Targets.Delay, "explode", u.Activator)
}

func (x *explosion) explode(e, activator *sim.Entity) {
	targets := e.Targets
	targets.Delay = 0
	blast(e, activator, max(x.damage, 0), "an explosion")
	e.Fire(targets, sim.Use{Activator: activator})
}
