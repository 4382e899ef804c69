package entities

import (
	"cmp"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func triggers() []sim.Class {
	return []sim.Class{
		sim.Define("trigger_multiple", "Fires its targets when a player is in it, or it is used or shot. "+
			"With an angle, the player must face that way.", trigger{}),
		sim.Define("trigger_once", "A trigger_multiple that fires only once.", trigger{once: true}),
		sim.Define("trigger_secret", "A trigger_once that counts as a secret found.", trigger{once: true, secret: true}),
		sim.Define("target_secret", "Counts as a secret found when it is used, and fires its targets.", secretTarget{}),
	}
}

// volume makes a brush entity an unseen trigger, and returns the way that its angles point.
func volume(e *sim.Entity) mgl32.Vec3 {
	e.Look.Effects |= shared.EffectInvisible
	e.SetSolidity(sim.SolidTrigger)
	e.SetUsable(false)
	return takeDirection(e)
}

type trigger struct {
	lock
	teamGate
	once, secret                       bool
	wait                               time.Duration
	health                             int
	noTouch, monsters, notPlayers, off bool

	// facing is zero where any will do.
	facing mgl32.Vec3
	rest   cooldown
}

func (t *trigger) Keys(k *sim.KeySet) {
	k.Brush()
	t.wait = sim.Never
	if !t.once {
		k.Seconds(&t.wait, "wait", 200*time.Millisecond, "How long before it can fire again; -1 is never.")
	}
	k.Integer(&t.health, "health", 0, "Makes it solid, and the damage that fires it.")
	k.Flag(&t.noTouch, "no_touch", 1, "Fires only when it is used.")
	k.Flag(&t.monsters, "monsters", 2, "Fires for monsters too.")
	k.Flag(&t.notPlayers, "not_players", 4, "Does not fire for players.")
	k.Flag(&t.off, "start_off", 8, "Does nothing until it has been used once.")
	t.keys(k)
	t.teamKey(k)
	k.Sends("triggered", "It has fired.")
}

func (t *trigger) Spawn(e *sim.Entity) {
	aimed := e.Angles() != mgl32.Vec3{}
	if direction := volume(e); aimed {
		t.facing = direction
	}
	if t.health > 0 {
		e.SetHealth(t.health)
		e.SetSolidity(sim.SolidBSP)
	}
	if t.secret {
		sim.Shared[secrets](e.World()).total++
	}
}

func (t *trigger) Touch(e *sim.Entity, touch sim.Touch) {
	who := touch.Other
	wanted := livingPlayer(who) && !t.notPlayers || monster(who) && t.monsters
	if wanted && !t.noTouch && t.health <= 0 && move.Direction(who.Angles()[1], who.Angles()[0]).Dot(t.facing) >= 0 {
		t.fire(e, who)
	}
}

func (t *trigger) Use(e *sim.Entity, u sim.Use) {
	if t.off {
		t.off = false
	} else {
		t.fire(e, u.Activator)
	}
}

func (t *trigger) Die(e *sim.Entity, blow sim.Damage) {
	e.SetHealth(t.health)
	t.fire(e, blow.Attacker)
}

func (t *trigger) fire(e, activator *sim.Entity) {
	if t.off || t.holds(e) || t.bars(activator) || !t.rest.ready(e, max(t.wait, move.Tick)) {
		return
	}
	if t.secret {
		findSecret(e, activator)
	}
	e.Announce("triggered", activator)
	if t.wait == sim.Never {
		e.Remove()
	}
	e.FireTargets(activator)
}

// secrets counts a map's secrets.
type secrets struct{ found, total int }

func findSecret(e, finder *sim.Entity) {
	s := sim.Shared[secrets](e.World())
	s.found++
	e.Sound(builtin.SoundSecret)
	finder.Tell(shared.NoticeCentre, fmt.Sprintf("%s\n%d of %d", cmp.Or(e.Targets.Message, "You found a secret!"), s.found, s.total))
	e.Targets.Message = ""
}

type secretTarget struct{}

func (*secretTarget) Spawn(e *sim.Entity) { sim.Shared[secrets](e.World()).total++ }

func (*secretTarget) Use(e *sim.Entity, u sim.Use) {
	findSecret(e, u.Activator)
	e.Remove()
	e.FireTargets(u.Activator)
}
