package sim

import (
	"iter"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/shared"
)

// Targets is what an entity sets off, from the keys target, killtarget, message
// and delay.
type Targets struct {
	// Use and Kill are the names of the entities to use and to remove.
	Use, Kill string
	// Message is shown to an activator who is a player.
	Message string
	Delay   time.Duration
}

// FireTargets shows e's message, removes its killtargets and toggles its
// targets. After a delay that still happens, even if e is gone by then.
func (e *Entity) FireTargets(activator *Entity) {
	e.Fire(e.Targets, Use{Activator: activator})
}

// Fire is FireTargets for any targets and any type of use. It sets u.Other to e.
func (e *Entity) Fire(t Targets, u Use) {
	u.Other, u.ByHand = e, false
	if delay := t.Delay; delay > 0 {
		e.world.slots[0].schedule(delay, timer{firing: &firing{t, u}})
	} else {
		e.world.fire(t, u)
	}
}

func (w *World) fire(t Targets, u Use) {
	if t.Message != "" && u.Activator.IsPlayer() {
		u.Activator.Tell(shared.NoticeCentre, t.Message)
		u.Activator.Emit(shared.Event{Only: u.Activator.handle.Slot, At: u.Activator.Eye(), Sound: w.SoundID(builtin.SoundMessage)})
	}
	for victim := range w.Named(t.Kill) {
		victim.Remove()
	}
	for target := range w.Named(t.Use) {
		target.Use(u)
	}
}

// Use calls e's Use callback.
func (e *Entity) Use(u Use) {
	if e.Alive() {
		callWith(e, "Use", e.On.Use, u)
	}
}

// Named yields the entities of a name, oldest first. Like the other iterators,
// it allows the loop to make and remove entities.
func (w *World) Named(name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, e := range w.named[name] {
			if e.alive && !yield(e) {
				return
			}
		}
	}
}

// First returns the oldest entity of a name, or nil.
func (w *World) First(name string) *Entity {
	if all := w.named[name]; len(all) > 0 {
		return all[0]
	}
	return nil
}

type signalInput struct {
	name string
	act  func(e, activator *Entity)
	// private is set for one that only CallAfter reaches.
	private bool
}

// Send gives e a named signal, such as "open", and reports whether its class
// takes that signal. The activator may be nil.
func (e *Entity) Send(signal string, activator *Entity) bool {
	return e.receive(signal, activator, false)
}

func (e *Entity) receive(signal string, activator *Entity, private bool) bool {
	if !e.Alive() {
		return false
	}
	i := slices.IndexFunc(e.inputs, func(in signalInput) bool { return in.name == signal && in.private == private })
	if i >= 0 {
		callWith(e, signal, e.inputs[i].act, activator)
	}
	return i >= 0
}

// Announce tells the world's observers that e sends a named signal, such as "opened".
func (e *Entity) Announce(signal string, activator *Entity) {
	if !e.Alive() {
		return
	}
	e.world.observe(func(o *Observer) {
		if o.Signal != nil {
			o.Signal(e, signal, activator)
		}
	})
}

// Observer hears of what happens anywhere in a world. Any field may be nil.
type Observer struct {
	// Tick runs at the start of each Step, when the clock has advanced.
	Tick func()
	// Join follows a player's first spawn, and Leave precedes their removal.
	Join, Leave func(player *Entity)
	// Hurt precedes armour and the Mode, and returns the Amount that is to go on to them. It is not asked about a Fatal blow.
	Hurt func(victim *Entity, d Damage) int
	// Fire follows a shot from a character's own weapon, and Use a player's hand on something.
	Fire func(shooter *Entity, weapon defs.WeaponID)
	Use  func(player, used *Entity)
	// Damage follows each loss of health, and precedes Pain or Die.
	Damage func(victim *Entity, d Damage)
	// Death follows Die, which may have removed the victim.
	Death  func(victim *Entity, d Damage)
	Signal func(sender *Entity, signal string, activator *Entity)
	// Noise is a shot or a blast that maker caused at a place.
	Noise func(maker *Entity, at mgl32.Vec3)
}

// Observe adds an observer, until stop is called.
func (w *World) Observe(o Observer) (stop func()) {
	w.observers = append(w.observers, &o)
	return func() {
		o = Observer{}
		w.observers = slices.DeleteFunc(slices.Clone(w.observers), func(p *Observer) bool { return p == &o })
	}
}

func (w *World) observe(tell func(*Observer)) {
	for _, o := range w.observers {
		w.slots[0].guard("an observer", func() { tell(o) })
	}
}

func (w *World) noise(maker *Entity, at mgl32.Vec3) {
	if !maker.Alive() {
		return
	}
	w.observe(func(o *Observer) {
		if o.Noise != nil {
			o.Noise(maker, at)
		}
	})
}
