package sim

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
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
	// Cause is a few words for the kill feed, such as "rifle" or "lava".
	Cause string
	// Direct damage ignores armour, and Fatal damage every protection there is.
	Direct, Fatal bool
}

const (
	// gibHealth is the health at which a death leaves no corpse.
	gibHealth  = -40
	corpseTime = 30 * time.Second
	// armourShare is the share of damage that armour takes.
	armourShare = 0.6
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

// SetInvulnerable makes all but Fatal damage do nothing to e's health.
func (e *Entity) SetInvulnerable(on bool) { e.armoured = on }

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
	if e.character != nil {
		e.AddVelocity(d.Kick)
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
		e.flinch()
		callWith(e, "Pain", e.On.Pain, d)
	}
}

// mitigate lowers d.Amount to what reaches e's health, and returns that with
// what its armour took.
func (e *Entity) mitigate(d *Damage) int {
	d.Amount = min(d.Amount, math.MaxInt32)
	allies := e.player != nil && d.Attacker != nil && d.Attacker.player != nil && (!e.world.rules.Deathmatch || e.world.result != "")
	switch {
	case d.Fatal:
		d.Amount = max(d.Amount, e.health)
		return d.Amount
	case d.Amount <= 0 || e.armoured || e.HasPowerUp(shared.Invulnerability):
		return 0
	case d.Attacker == e:
		d.Amount = (d.Amount + 1) / 2
	case allies:
		return 0
	}
	dealt := d.Amount
	if p := e.player; p != nil && !d.Direct {
		absorbed := min(p.armour, int(armourShare*float64(d.Amount)))
		p.armour, d.Amount = p.armour-absorbed, d.Amount-absorbed
	}
	return dealt
}

func (e *Entity) showHurt(d Damage, dealt int) {
	amount := uint16(min(dealt, math.MaxUint16))
	if e.character != nil && !d.Direct {
		e.Emit(shared.Event{Kind: shared.EventBlood, At: d.Point, To: d.Point.Add(geom.Unit(d.Kick)), Part: d.Part, Amount: amount})
	}
	if e.player != nil {
		from := d.Point
		if d.Inflictor != nil {
			from = d.Inflictor.Centre()
		}
		e.Emit(shared.Event{Kind: shared.EventHurt, Only: e.handle.Slot, At: from, Part: d.Part, Amount: amount})
	}
	if a := d.Attacker; a.IsPlayer() && a != e && e.kind != shared.KindBrush {
		a.Emit(shared.Event{Kind: shared.EventHit, Only: a.handle.Slot, At: d.Point, Part: d.Part, Amount: amount})
	}
}

func (e *Entity) flinch() {
	const interval = 600 * time.Millisecond
	if c := e.character; c != nil && e.world.now >= c.nextFlinch {
		c.nextFlinch = e.world.now + interval
		c.Gait.Play(anim.RolePain)
		e.Sound(builtin.SoundPain)
	}
}

// die makes a corpse of a character before it calls Die, so that a class need do
// nothing and can still undo any of it. Anything else without a Die is removed.
func (e *Entity) die(d Damage) {
	w := e.world
	if e.character != nil {
		e.collapse()
		w.score(e, d)
	}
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
	case e.character != nil && e.dead && e.health <= gibHealth:
		e.gib()
	case e.character != nil && e.dead:
		e.Sound(builtin.SoundDeath)
	}
}

func (e *Entity) collapse() {
	c := e.character
	c.Move.Mode, c.forced, c.Arms.Weapon = move.Limp, 0, shared.NoWeapon
	e.moveType = MoveStep
	e.SetSolidity(SolidNone)
	e.StopThinking()
	if p := e.player; p != nil {
		e.moveType = MoveWalk
		p.diedAt, p.powerUps, p.released = e.world.now, [shared.PowerUpKinds]time.Duration{}, false
		return
	}
	e.On.PreThink, e.On.PostThink, e.On.Touch, e.On.Use = nil, nil, nil, nil
	e.RemoveIn(corpseTime)
}

// gib replaces a body by flying pieces.
func (e *Entity) gib() {
	const pieces, linger, longest = 6, 5 * time.Second, 15 * time.Second
	w := e.world
	e.Emit(shared.Event{Kind: shared.EventBlood, At: e.Centre(), To: e.Eye(), Amount: 200, Sound: builtin.SoundGib})
	scatter := func(size float32) float32 { return (2*w.rand.Float32() - 1) * size }
	for range pieces {
		piece, err := w.NewEntity("gib", e.Centre().Add(geom.Up(scatter(12))))
		if err != nil {
			break
		}
		piece.SetProp(builtin.PropGib)
		piece.SetMoveType(MoveBounce)
		piece.SetVelocity(e.Velocity().Mul(0.4).Add(mgl32.Vec3{scatter(160), scatter(160), 220 + scatter(100)}))
		piece.SetSpin(mgl32.Vec3{scatter(500), scatter(500), scatter(500)})
		piece.Look.Effects = shared.EffectBloodTrail
		piece.RemoveWhen(func(g *Entity) bool { return g.Age() > longest || g.Age() > linger && g.Unseen() })
	}
	e.Look.Effects |= shared.EffectInvisible
	e.Remove()
}
