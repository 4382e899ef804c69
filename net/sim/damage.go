package sim

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/shared"
)

// Damage is a blow.
type Damage struct {
	// Inflictor is what struck, such as a rocket, and Attacker who is to blame.
	// Either may be nil or have been removed.
	Inflictor, Attacker *Entity
	Amount              int
	// Kick is added to a character's velocity.
	Kick  mgl32.Vec3
	Point mgl32.Vec3
	Part  anim.Part
	// Zone is what it met, which Amount allows for already.
	Zone defs.Zone
	// Cause is a few words for the kill feed, such as a weapon's title or "lava".
	Cause string
	// Direct damage ignores armour, and Fatal damage every protection there is.
	Direct, Fatal bool
}

const (
	// gibHealth is the health at which a death leaves no corpse, at a player's weight.
	gibHealth  = -40
	corpseTime = 30 * time.Second
)

// Health returns e's health, which may be below zero after its death.
func (e *Entity) Health() int { return e.health }

// SetHealth sets e's health, of at least 1, and lets it be hurt. It brings back
// anything but a character from the dead, so that a button can be shot again.
func (e *Entity) SetHealth(health int) {
	if e.dead && e.character != nil {
		return
	}
	e.health, e.mortal, e.dead = min(max(health, 1), math.MaxInt32), true, false
}

// GiveHealth heals e up to a limit, and reports whether e had any use for that.
func (e *Entity) GiveHealth(amount, limit int) bool {
	if !e.Vulnerable() || amount <= 0 || e.health >= limit {
		return false
	}
	e.health = min(e.health+min(amount, limit), limit)
	return true
}

// Invulnerable returns what SetInvulnerable set.
func (e *Entity) Invulnerable() bool { return e.invulnerable }

// SetInvulnerable makes all but Fatal damage do nothing to e's health.
func (e *Entity) SetInvulnerable(on bool) { e.invulnerable = on }

// Vulnerable reports whether e exists, has been given health and has not died.
func (e *Entity) Vulnerable() bool { return e.Alive() && e.mortal && !e.dead }

// Dead reports whether e has died.
func (e *Entity) Dead() bool { return e.dead }

// Hurt deals damage to e, if it is Vulnerable, and calls Pain or Die.
func (e *Entity) Hurt(d Damage) {
	if !e.Vulnerable() {
		return
	}
	if d.Point == (mgl32.Vec3{}) {
		d.Point = e.Centre()
	}
	e.world.observe(func(o *Observer) {
		if o.Hurt != nil && !d.Fatal {
			d.Amount = o.Hurt(e, d)
		}
	})
	if !e.Vulnerable() {
		return
	}
	if e.character != nil {
		d = e.ward(d)
		e.AddVelocity(d.Kick.Mul(1 / e.Traits().Weight))
	}
	dealt := e.mitigate(&d)
	if dealt <= 0 {
		return
	}
	e.health -= d.Amount
	e.showHurt(d, dealt)
	w, fatal := e.world, e.health <= 0
	e.dead = fatal
	w.observe(func(o *Observer) {
		if o.Damage != nil {
			o.Damage(e, d)
		}
	})
	if fatal {
		e.die(d)
	} else if !e.dead {
		if !d.Zone.Armoured() {
			e.flinch(d)
		}
		callWith(e, "Pain", e.On.Pain, d)
	}
}

// mitigate lowers d.Amount to what reaches e's health, and returns that with
// what its armour took.
func (e *Entity) mitigate(d *Damage) int {
	d.Amount = min(d.Amount, math.MaxInt32)
	absorbed := 0
	switch {
	case d.Fatal:
		d.Amount = max(d.Amount, e.health)
	case d.Amount <= 0 || e.invulnerable:
		d.Amount = 0
	default:
		d.Amount, absorbed = e.world.mode.Damage(e, *d)
	}
	return d.Amount + absorbed
}

func (e *Entity) showHurt(d Damage, dealt int) {
	amount := uint16(min(dealt, math.MaxUint16))
	if e.character != nil && !d.Direct {
		e.showWound(d, amount)
	}
	if e.player != nil {
		from := d.Point
		if d.Inflictor != nil {
			from = d.Inflictor.Centre()
		}
		e.Emit(shared.Event{Kind: shared.EventHurt, Only: e.handle.Slot, At: from, Part: d.Part, Amount: amount})
	}
	if a := d.Attacker; a.IsPlayer() && a != e && e.kind != shared.KindBrush {
		a.tellOfHit(shared.Event{At: d.Point, Part: e.felt(d), Amount: amount, Fatal: e.health <= 0 && e.character != nil})
	}
}

// tellOfHit gives a player the marker and the sound of a hit, a head shot or a kill.
func (e *Entity) tellOfHit(hit shared.Event) {
	sound := builtin.SoundHit
	if hit.Fatal {
		sound = builtin.SoundKill
	} else if hit.Part == anim.PartHead {
		sound = builtin.SoundHeadShot
	}
	hit.Kind, hit.Only, hit.Sound = shared.EventHit, e.handle.Slot, e.world.SoundID(sound)
	e.Emit(hit)
}

func (e *Entity) flinch(d Damage) {
	const interval = 600 * time.Millisecond
	c := e.character
	if c == nil {
		return
	}
	c.Gait.Flinch(d.Part, e.wayOf(d))
	if e.world.now >= c.nextFlinch {
		c.nextFlinch = e.world.now + interval
		e.Play(e.Traits().Pain)
	}
}

// die makes a corpse of a character before it calls Die, so that a class need do
// nothing and can still undo any of it. Anything else without a Die is removed.
func (e *Entity) die(d Damage) {
	w := e.world
	if e.character != nil {
		e.character.Gait.ChooseDeath(d.Part, e.wayOf(d))
		e.collapse()
	}
	w.mode.Death(e, d)
	handled := e.On.Die != nil
	callWith(e, "Die", e.On.Die, d)
	w.observe(func(o *Observer) {
		if o.Death != nil {
			o.Death(e, d)
		}
	})
	switch {
	case e.character == nil && !handled:
		e.Remove()
	case e.character != nil && e.dead && float32(e.health) <= gibHealth*e.Traits().Weight:
		e.Burst()
	case e.character != nil && e.dead:
		e.Play(e.Traits().Death)
	}
}
