package sim

import (
	"cmp"
	"slices"
	"time"

	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// maxTimers bounds the calls that may be waiting at once.
const maxTimers = 4 * shared.MaxEntities

// timer is a delayed call. It does one of four things, of which all but run are
// plain data that a save can keep.
type timer struct {
	due   time.Duration
	owner *Entity

	removes   bool
	firing    *firing
	call      string
	activator *Entity
	run       func(*Entity) `save:"-"`
}

// firing is targets that wait for their delay.
type firing struct {
	targets Targets
	use     Use
}

// wholeTicks rounds a delay up to one or more ticks.
func wholeTicks(d time.Duration) time.Duration {
	const longest = geom.MaxNumber * time.Second
	return max(1, (min(d, longest)+move.Tick-1)/move.Tick) * move.Tick
}

// ThinkIn calls Think once, after a delay, in place of any earlier schedule.
// Like every delay, it is rounded up to one or more ticks.
func (e *Entity) ThinkIn(delay time.Duration) {
	e.thinkAt, e.thinkEvery = e.world.now+wholeTicks(delay), 0
}

// ThinkEvery calls Think again and again, first after one period.
func (e *Entity) ThinkEvery(period time.Duration) {
	e.ThinkIn(period)
	e.thinkEvery = wholeTicks(period)
}

// StopThinking cancels ThinkIn and ThinkEvery.
func (e *Entity) StopThinking() { e.thinkAt, e.thinkEvery = 0, 0 }

// Thinking reports whether a Think is due.
func (e *Entity) Thinking() bool { return e.thinkAt != 0 }

func (e *Entity) think() {
	if e.thinkAt == 0 || e.thinkAt > e.world.now {
		return
	}
	e.thinkAt = 0
	if e.thinkEvery != 0 {
		e.thinkAt = e.world.now + e.thinkEvery
	}
	e.call("Think", e.On.Think)
}

// After calls run at the start of a later tick, unless e has been removed by
// then. Any number of calls may be waiting, beside a Think. A save cannot keep
// one: see CallAfter.
func (e *Entity) After(delay time.Duration, run func(*Entity)) { e.schedule(delay, timer{run: run}) }

// CallAfter is After for something that the class declared with KeySet.Call, and
// so one that a save keeps. The activator may be nil.
func (e *Entity) CallAfter(delay time.Duration, name string, activator *Entity) {
	e.schedule(delay, timer{call: name, activator: activator})
}

func (e *Entity) schedule(delay time.Duration, next timer) {
	if !e.Alive() {
		return
	}
	w := e.world
	if len(w.timers) >= maxTimers {
		if !w.loopReported {
			w.loopReported = true
			e.Warn("%d delayed calls are waiting already; more are dropped", maxTimers)
		}
		return
	}
	next.due, next.owner = w.now+wholeTicks(delay), e
	// Calls that are due together keep the order in which they were asked for.
	i, _ := slices.BinarySearchFunc(w.timers, next.due+1, func(t timer, at time.Duration) int { return cmp.Compare(t.due, at) })
	w.timers = slices.Insert(w.timers, i, next)
}

// After calls run at the start of a later tick, whatever has been removed by then.
func (w *World) After(delay time.Duration, run func()) {
	w.slots[0].After(delay, func(*Entity) { run() })
}

func (w *World) runTimers() {
	for len(w.timers) > 0 && w.timers[0].due <= w.now {
		t := w.timers[0]
		w.timers[0] = timer{}
		w.timers = w.timers[1:]
		switch {
		case t.removes:
			t.owner.call("After", (*Entity).Remove)
		case t.firing != nil:
			t.owner.guard("After", func() { w.fire(t.firing.targets, t.firing.use) })
		case t.call != "":
			t.owner.receive(t.call, t.activator, true)
		default:
			t.owner.call("After", t.run)
		}
	}
}
