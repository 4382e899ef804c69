package entities

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

func items(c *defs.Catalogue) (classes []sim.Class) {
	for id, kind := range c.Items.All() {
		classes = append(classes, sim.Define(c.Items.Name(id), kind.Help, item{kind: kind, weapon: c.Weapons.Find(kind.Gives), spell: c.Spells.Find(kind.Gives)}))
	}
	return classes
}

// item is anything that a player picks up. It fires its targets when it is taken.
type item struct {
	kind *defs.Item `save:"-"`
	// A weapon or a spell stays for each player in co-op who lacks it.
	weapon defs.WeaponID `save:"-"`
	spell  defs.SpellID  `save:"-"`

	amount, limit               int
	wait                        time.Duration
	suspended, absent, respawns bool
	// fired is set once it has fired its targets for the last time.
	fired bool
	team  string
	// mates are the items of its team, itself included.
	mates []*sim.Entity
}

// vital reports whether it is something that a map cannot be finished without.
func (it *item) vital() bool { return it.kind.Gives == defs.SilverKey || it.kind.Gives == defs.GoldKey }

func (it *item) Keys(k *sim.KeySet) {
	k.EditorBox(bsp.Box{Min: mgl32.Vec3{-16, -16, 0}, Max: mgl32.Vec3{16, 16, 32}})
	if it.kind.Amount != 0 {
		k.Integer(&it.amount, "amount", it.kind.Amount, "How much it gives, or for how many seconds.")
	}
	if it.kind.Limit != 0 {
		k.Integer(&it.limit, "limit", it.kind.Limit, "The most that it raises a player to.")
	}
	wait := it.kind.Wait
	if wait < 0 {
		wait = sim.Never
	}
	k.Seconds(&it.wait, "wait", wait, "How long it takes to come back in a deathmatch; -1 is never.")
	k.Text(&it.team, "team", "", "Of the items of one team, one is there at a time, and chance chooses which comes back.")
	k.Flag(&it.suspended, "suspended", 1, "Hangs in the air.")
	k.Flag(&it.absent, "trigger_spawn", 2, "Is absent until it is used.")
	k.Flag(&it.respawns, "respawns", 4, "Comes back in co-op too.")
	k.Sends("taken", "A player has picked it up.")
	k.Takes("restock", "Comes back at once if it is waiting to, as when a match starts.", it.restock)
	k.Call("await", it.awaitReturn)
}

func (it *item) Spawn(e *sim.Entity) {
	e.SetProp(builtin.Prop(e.World().Catalogue().Props.Name(it.kind.Prop)))
	e.SetSize(16, 48)
	e.SetAngles(mgl32.Vec3{0, e.Angles()[1], 0})
	e.SetUsable(false)
	e.Look.Effects = shared.EffectSpin
	if it.kind.Colour.A != 0 {
		e.Look.Colour = it.kind.Colour
	}
	if it.kind.Glows {
		e.Look.Effects |= shared.EffectGlow
	}
	setPresent(e, !it.absent, sim.SolidTrigger)
}

func (it *item) returns(e *sim.Entity) bool { return it.respawns || rulesOf(e).Deathmatch }

// PostSpawn leaves an item that has no floor where it is, rather than lose it.
func (it *item) PostSpawn(e *sim.Entity) {
	if !it.suspended && e.DropToFloor(512) {
		e.SetMoveType(sim.MoveToss)
	}
	if it.team != "" && it.mates == nil {
		it.gatherTeam(e)
	}
}

// gatherTeam leaves e the only one of its team that is there.
func (it *item) gatherTeam(e *sim.Entity) {
	var mates []*sim.Entity
	for other := range e.World().All() {
		if mate, ok := sim.As[*item](other); ok && mate.team == it.team {
			mates = append(mates, other)
		}
	}
	for _, other := range mates {
		mate, _ := sim.As[*item](other)
		mate.mates = mates
		if other != e {
			setPresent(other, false, sim.SolidNone)
		}
	}
}

// successor returns the item that comes back in e's place.
func (it *item) successor(e *sim.Entity) *sim.Entity {
	if len(it.mates) > 0 {
		if mate := it.mates[e.World().Rand().IntN(len(it.mates))]; mate.Alive() {
			return mate
		}
	}
	return e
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
	stays := (it.weapon != 0 || it.spell != 0) && !it.returns(e) && it.othersLack(player)
	if stays && it.heldBy(player) || !game.GiveItem(player, it.kind.Gives, it.amount, it.limit) {
		return
	}
	e.Emit(shared.Event{Kind: shared.EventSound, At: e.Centre(), Sound: it.kind.Sound})
	e.Emit(shared.Event{Kind: shared.EventPickUp, Only: player.Handle().Slot, At: e.Centre()})
	player.Tell(shared.NoticeLine, "You got "+strings.ReplaceAll(it.kind.Title, "#", strconv.Itoa(it.amount))+".")
	e.Announce("taken", player)
	if !stays {
		it.vanish(e, player)
	}
	if !it.fired {
		it.fired = !it.returns(e)
		e.FireTargets(player)
	}
}

// heldBy reports whether a player has its weapon or its spell already.
func (it *item) heldBy(player *sim.Entity) bool {
	return player.Arms().Has(it.weapon) || player.Arms().Spells.Knows(it.spell)
}

func (it *item) othersLack(taker *sim.Entity) bool {
	return slices.ContainsFunc(taker.World().Players(), func(other *sim.Entity) bool {
		return other != taker && !other.Bodiless() && !it.heldBy(other)
	})
}

func (it *item) vanish(e, taker *sim.Entity) {
	setPresent(e, false, sim.SolidNone)
	switch {
	case it.returns(e) && it.wait != sim.Never:
		it.successor(e).ThinkIn(it.wait)
	case it.vital():
		e.CallAfter(time.Second, "await", taker)
	default:
		e.Remove()
	}
}

// awaitReturn brings the item back if its taker leaves the game.
func (it *item) awaitReturn(e, taker *sim.Entity) {
	if taker.Alive() {
		e.CallAfter(time.Second, "await", taker)
	} else {
		it.Think(e)
	}
}

func (it *item) restock(e, _ *sim.Entity) {
	if e.Thinking() {
		e.ThinkIn(0)
	}
}

// Think brings the item back.
func (it *item) Think(e *sim.Entity) {
	setPresent(e, true, sim.SolidTrigger)
	e.Sound(builtin.SoundRespawn)
}
