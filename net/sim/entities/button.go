package entities

import (
	"time"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func buttonClass() sim.Class {
	return sim.Define("func_button", "Moves along its angle when it is touched or used, or with health when it is shot, "+
		"and then fires its targets.", button{})
}

type button struct {
	shuttle
	lock
	wait                      time.Duration
	speed, lip                float32
	health                    int
	dontMove, noTouch, toggle bool
	unlatches                 bool

	activator *sim.Entity
}

func (b *button) Keys(k *sim.KeySet) {
	k.Brush()
	k.Number(&b.speed, "speed", 40, "Units a second.")
	k.Number(&b.lip, "lip", 4, "How much of it still shows when it is in.")
	k.Seconds(&b.wait, "wait", time.Second, "How long it stays in; -1 is for ever.")
	k.Integer(&b.health, "health", 0, "The damage that presses it, if it must be shot.")
	k.Flag(&b.dontMove, "dont_move", 1, "Stays where it is.")
	k.Flag(&b.noTouch, "no_touch", 2, "Is not pressed by walking into it.")
	k.Flag(&b.toggle, "toggle", 32, "Stays in until it is pressed again, which fires its targets again.")
	k.Flag(&b.unlatches, "unlatches", 4, "On coming out, takes back its use of the multisources that it targets.")
	b.keys(k)
	k.Takes("press", "Presses it, unless it is locked.", b.press)
	k.Sends("pressed", "It has gone in.")
	k.Sends("released", "It has come out.")
}

func (b *button) Spawn(e *sim.Entity) {
	direction := takeDirection(e)
	b.home.Origin, b.away.Origin = e.Origin(), e.Origin()
	if !b.dontMove {
		b.away.Origin = e.Origin().Add(direction.Mul(extent(e, direction) - b.lip))
	}
	e.SetMoveType(sim.MovePush)
	e.SetSolidity(sim.SolidBSP)
	if b.health > 0 {
		e.SetHealth(b.health)
		e.SetUsable(false)
	}
}

func (b *button) Touch(e *sim.Entity, t sim.Touch) {
	if livingPlayer(t.Other) && b.health <= 0 && !b.noTouch {
		b.press(e, t.Other)
	}
}

func (b *button) Use(e *sim.Entity, u sim.Use) {
	if u.ByHand && b.holds(e) {
		e.Sound(builtin.SoundLocked)
	}
	b.press(e, u.Activator)
}

func (b *button) Die(e *sim.Entity, blow sim.Damage) {
	e.SetHealth(b.health)
	b.press(e, blow.Attacker)
}

func (b *button) press(e, activator *sim.Entity) {
	if b.holds(e) || b.toggle && e.Moving() {
		return
	}
	if b.head(e, !b.toggle || !b.out, b.speed) {
		b.activator = activator
		e.Sound(builtin.SoundButton)
	}
}

func (b *button) Arrive(e *sim.Entity) {
	setEffect(e, shared.EffectAlternate, b.out)
	signal := "released"
	if b.out {
		signal = "pressed"
		if b.wait != sim.Never && !b.toggle {
			e.ThinkIn(b.wait)
		}
	}
	if b.out || b.toggle {
		e.FireTargets(b.activator)
	} else if b.unlatches {
		for target := range e.World().Named(e.Targets.Use) {
			if _, ok := sim.As[*multisource](target); ok {
				target.Use(sim.Use{Other: e, Activator: b.activator})
			}
		}
	}
	e.Announce(signal, b.activator)
}

// Think is the end of the wait.
func (b *button) Think(e *sim.Entity) {
	setEffect(e, shared.EffectAlternate, false)
	b.head(e, false, b.speed)
}
