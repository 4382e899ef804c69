package entities

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func beamClass() sim.Class {
	return sim.Define("env_beam", "A laser or a bolt of lightning, to the entity that it names or else along its angles. It hurts the first thing in its way. "+
		"Using it switches it. Only a map can place one.", beam{})
}

const (
	// beamPulse is the time between a beam's hurts.
	beamPulse = time.Second / 10
	// beamReach is how far one goes that has no end of its own, in units.
	beamReach = 2048
)

type beam struct {
	from, to                 string
	damage, radius           float32
	life, rest               time.Duration
	off, laser, pierces      bool
	randomRest, switchesOnce bool

	home, aim mgl32.Vec3
	// start and end are what the present strike joins. Either may be nil.
	start, end *sim.Entity
	// until is the end of the present strike, for a beam that has a life.
	until time.Duration
	// owed is the fraction of a point of damage that it has yet to do.
	owed float32
}

func (b *beam) Keys(k *sim.KeySet) {
	k.Target(&b.from, "from", "What it starts at, if not its own origin. Of several it takes one by chance.")
	k.Target(&b.to, "to", "What it ends at, likewise.")
	k.Number(&b.radius, "radius", 0, "With no end, it strikes a wall this near by chance, in place of following its angles.")
	k.Number(&b.damage, "dmg", 0, "The damage in each second or, if it has a life, of each strike.")
	k.Seconds(&b.life, "life", 0, "How long a strike lasts; 0 is for ever.")
	k.Seconds(&b.rest, "wait", time.Second, "The time between strikes; -1 is one strike for each use.")
	k.Text(new(string), "model", "", "A GoldSrc .spr file or an image that runs along it. Without one it is a plain glow.")
	k.Number(new(float32), "width", 4, "Units across.")
	k.Number(new(float32), "noise", 0, "The units by which it strays from a straight line.")
	k.Number(new(float32), "scroll", 0, "How fast its picture runs along it, in repeats a second.")
	tintKeys(k)
	k.Flag(&b.off, "start_off", 1, "Is absent until it is used.")
	k.Flag(&b.laser, "laser", 2, "Is seen only as far as what stops it.")
	k.Flag(&b.pierces, "pierces", 4, "Goes on past its end and through bodies, up to a wall.")
	k.Flag(&b.randomRest, "random_wait", 8, "Waits for any part of its wait.")
	k.Flag(&b.switchesOnce, "once", 16, "Can be switched only once.")
}

func (b *beam) Spawn(e *sim.Entity) {
	b.home, b.aim = e.Origin(), takeDirection(e).Mul(beamReach)
	if adorn(e) != nil {
		b.set(e, !b.off)
	}
}

func (b *beam) Use(e *sim.Entity, u sim.Use) {
	if on := u.Switch(!b.off); on == b.off {
		b.set(e, on)
		if b.switchesOnce {
			e.On.Use = nil
		}
	}
}

func (b *beam) set(e *sim.Entity, on bool) {
	b.off = !on
	setEffect(e, shared.EffectInvisible, true)
	e.StopThinking()
	if on {
		e.ThinkIn(0)
	}
}

func (b *beam) Think(e *sim.Entity) {
	now, fresh := e.World().Time(), e.Look.Effects&shared.EffectInvisible != 0
	switch {
	case fresh:
		b.strike(e)
	case b.life > 0 && now >= b.until:
		b.pause(e)
		return
	}
	e.ThinkIn(move.Tick)
	damage := float32(0)
	if b.life > 0 && fresh {
		damage = b.damage
	} else if b.life <= 0 && now%beamPulse == 0 {
		damage = b.damage * float32(beamPulse.Seconds())
	}
	b.stretch(e)
	if damage > 0 || b.laser {
		b.burn(e, damage)
	}
}

// strike shows the beam, and chooses its ends.
func (b *beam) strike(e *sim.Entity) {
	w := e.World()
	b.start, b.end, b.until = anyNamed(w, b.from), anyNamed(w, b.to), w.Time()+b.life
	e.Look.Since = w.Time()
	setEffect(e, shared.EffectInvisible, false)
	if b.end != nil || b.radius <= 0 {
		return
	}
	const tries = 10
	from := b.source()
	b.aim = mgl32.Vec3{}
	for range tries {
		way := move.Direction(360*w.Rand().Float32(), 180*w.Rand().Float32()-90).Mul(b.radius)
		if t := w.Trace(collide.Sweep{Start: from, End: from.Add(way), Mask: collide.MaskShot}, nil); t.Hit() {
			b.aim = t.End.Sub(from)
			return
		}
	}
}

// anyNamed returns one of the entities of a name, by chance, or nil.
func anyNamed(w *sim.World, name string) *sim.Entity {
	all := slices.Collect(w.Named(name))
	if len(all) < 2 {
		return w.First(name)
	}
	return all[w.Rand().IntN(len(all))]
}

// pause ends a strike.
func (b *beam) pause(e *sim.Entity) {
	setEffect(e, shared.EffectInvisible, true)
	switch {
	case b.rest == sim.Never:
		b.off = true
	case b.randomRest:
		e.ThinkIn(stray(e, b.rest/2, b.rest/2))
	default:
		e.ThinkIn(b.rest)
	}
}

func (b *beam) source() mgl32.Vec3 {
	if b.start != nil {
		return b.start.Centre()
	}
	return b.home
}

// stretch lays the beam between its ends, which may move.
func (b *beam) stretch(e *sim.Entity) {
	if from := b.source(); from != e.Origin() {
		e.SetOrigin(from)
	}
	e.Look.Span = b.aim
	if b.end != nil {
		e.Look.Span = b.end.Centre().Sub(e.Origin())
	}
	if length := e.Look.Span.Len(); b.pierces && length > 0 {
		e.Look.Span = e.Look.Span.Mul(beamReach / length)
	}
}

// burn hurts what is in the beam's way, and cuts a laser short there.
func (b *beam) burn(e *sim.Entity, damage float32) {
	w, sweep := e.World(), collide.Sweep{Start: e.Origin(), End: e.Origin().Add(e.Look.Span), Mask: collide.MaskShot}
	stop := w.Trace(sweep, nil)
	struck := []*sim.Entity{w.InSlot(int(stop.Slot))}
	sweep.End = stop.End
	for other := range w.Within(sweep.Bounds()) {
		t := collide.TraceBox(other.Bounds(), sweep)
		switch {
		case other.Solidity() != sim.SolidBox || !other.Vulnerable() || !t.Hit() && !t.StartSolid:
		case b.pierces:
			struck = append(struck, other)
		default:
			struck[0], sweep.End = other, t.End
		}
	}
	if b.laser {
		e.Look.Span = sweep.End.Sub(sweep.Start)
	}
	b.owed += damage
	amount := int(b.owed)
	b.owed -= float32(amount)
	for i := 0; i < len(struck) && amount > 0; i++ {
		struck[i].Hurt(sim.Damage{Inflictor: e, Attacker: e, Amount: amount, Cause: "a beam"})
	}
}
