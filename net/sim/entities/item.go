package entities

import (
	"image/color"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// item is anything that a player picks up. It fires its targets when it is taken.
type item struct {
	prop   builtin.Prop
	colour color.RGBA
	sound  builtin.Sound
	// title ends the sentence "You got ...", with # for the amount.
	title string
	// give reports whether the player had any use for it.
	give func(it *item, player *sim.Entity) bool
	// A kind that has no amount or no limit leaves it at 0.
	amount, limit int
	wait          time.Duration
	// weapon, if any, stays for each player in co-op who lacks it.
	weapon shared.Weapon
	// vital is set for what a map cannot be finished without.
	vital bool

	suspended, absent, respawns bool
	// fired is set once it has fired its targets for the last time.
	fired bool
}

func (it *item) Keys(k *sim.KeySet) {
	k.EditorBox(bsp.Box{Min: mgl32.Vec3{-16, -16, 0}, Max: mgl32.Vec3{16, 16, 32}})
	if it.amount != 0 {
		k.Integer(&it.amount, "amount", it.amount, "How much it gives, or for how many seconds.")
	}
	if it.limit != 0 {
		k.Integer(&it.limit, "limit", it.limit, "The most that it raises a player to.")
	}
	k.Seconds(&it.wait, "wait", it.wait, "How long it takes to come back in a deathmatch; -1 is never.")
	k.Flag(&it.suspended, "suspended", 1, "Hangs in the air.")
	k.Flag(&it.absent, "trigger_spawn", 2, "Is absent until it is used.")
	k.Flag(&it.respawns, "respawns", 4, "Comes back in co-op too.")
	k.Sends("taken", "A player has picked it up.")
}

func (it *item) Spawn(e *sim.Entity) {
	e.SetProp(it.prop)
	e.SetSize(16, 48)
	e.SetAngles(mgl32.Vec3{0, e.Angles()[1], 0})
	e.SetUsable(false)
	if e.Look.Effects = shared.EffectSpin; it.colour.A != 0 {
		e.Look.Colour = it.colour
	}
	if it.prop == builtin.PropPowerUp {
		e.Look.Effects |= shared.EffectGlow
	}
	setPresent(e, !it.absent, sim.SolidTrigger)
}

func (it *item) returns(e *sim.Entity) bool { return it.respawns || e.World().Rules().Deathmatch }

// PostSpawn leaves an item that has no floor where it is, rather than lose it.
func (it *item) PostSpawn(e *sim.Entity) {
	if !it.suspended && e.DropToFloor(512) {
		e.SetMoveType(sim.MoveToss)
	}
}

func (it *item) Use(e *sim.Entity, _ sim.Use) {
	if it.absent {
		it.absent = false
		it.Think(e)
	}
}

func (it *item) Touch(e *sim.Entity, t sim.Touch) {
	player := t.Other
	if !livingPlayer(player) {
		return
	}
	arms := player.Character().Arms
	stays := it.weapon != shared.NoWeapon && !it.returns(e) && it.othersLack(player)
	if stays && arms.Has(it.weapon) || !it.give(it, player) {
		return
	}
	e.Sound(it.sound)
	e.Emit(shared.Event{Kind: shared.EventPickUp, Only: player.Handle().Slot, At: e.Centre()})
	player.Tell(shared.NoticeLine, "You got "+strings.ReplaceAll(it.title, "#", strconv.Itoa(it.amount))+".")
	e.Announce("taken", player)
	if !stays {
		it.vanish(e, player)
	}
	if !it.fired {
		it.fired = !it.returns(e)
		e.FireTargets(player)
	}
}

func (it *item) othersLack(taker *sim.Entity) bool {
	return slices.ContainsFunc(taker.World().Players(), func(other *sim.Entity) bool {
		arms := other.Character().Arms
		return other != taker && !arms.Has(it.weapon)
	})
}

func (it *item) vanish(e, taker *sim.Entity) {
	setPresent(e, false, sim.SolidNone)
	switch {
	case it.returns(e) && it.wait != sim.Never:
		e.ThinkIn(it.wait)
	case it.vital:
		it.awaitReturn(e, taker)
	default:
		e.Remove()
	}
}

// awaitReturn brings the item back if its taker leaves the game.
func (it *item) awaitReturn(e, taker *sim.Entity) {
	e.After(time.Second, func(e *sim.Entity) {
		if taker.Alive() {
			it.awaitReturn(e, taker)
		} else {
			it.Think(e)
		}
	})
}

// Think brings the item back.
func (it *item) Think(e *sim.Entity) {
	setPresent(e, true, sim.SolidTrigger)
	e.Sound(builtin.SoundRespawn)
}
