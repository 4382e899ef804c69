package sim

import (
	"errors"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/shared"
)

// ErrFull is the refusal to make an entity while all the slots are in use.
var ErrFull = errors.New("all 8192 entity slots are in use")

// slotRest is how long a freed slot is left empty while there are others, so
// that events on their way to clients still name the right tenant.
const slotRest = time.Second

// pool hands out slots, keeping them low in number.
type pool struct {
	// slots holds nil for a free slot, and grows up to MaxEntities.
	slots []*Entity
	// free is a queue, oldest first.
	free []vacancy
}

type vacancy struct {
	last  shared.Handle
	since time.Duration
}

func (p *pool) take(now time.Duration) (shared.Handle, bool) {
	full := len(p.slots) == shared.MaxEntities
	if len(p.free) > 0 && (full || now == 0 || now-p.free[0].since >= slotRest) {
		last := p.free[0].last
		p.free = p.free[1:]
		return shared.Handle{Slot: last.Slot, Generation: max(last.Generation+1, 1)}, true
	}
	if full {
		return shared.Handle{}, false
	}
	p.slots = append(p.slots, nil)
	return shared.Handle{Slot: uint16(len(p.slots) - 1), Generation: 1}, true
}

func (p *pool) release(h shared.Handle, now time.Duration) {
	p.slots[h.Slot] = nil
	p.free = append(p.free, vacancy{h, now})
}

// Entity returns the entity that a handle names, or nil once it is gone.
func (w *World) Entity(h shared.Handle) *Entity {
	if e := w.InSlot(int(h.Slot)); e != nil && e.handle == h {
		return e
	}
	return nil
}

// InSlot returns the present tenant of a slot, or nil. Slot 0 holds the world's
// own entity.
func (w *World) InSlot(slot int) *Entity {
	if slot < 0 || slot >= len(w.slots) {
		return nil
	}
	return w.slots[slot]
}

// SlotsInUse returns how many entities there are.
func (w *World) SlotsInUse() int { return len(w.slots) - len(w.free) }

// NewEntity makes a bare entity for the caller to set up, as for a projectile.
// The class is only its name in messages. The only error is ErrFull.
func (w *World) NewEntity(class string, origin mgl32.Vec3) (*Entity, error) {
	e, err := w.allocate(class, nil)
	if err == nil {
		e.SetOrigin(origin)
	}
	return e, err
}

func (w *World) allocate(class string, dict bsp.Dict) (*Entity, error) {
	handle, ok := w.take(w.now)
	if !ok {
		return nil, fmt.Errorf("cannot make %s: %w", class, ErrFull)
	}
	e := &Entity{world: w, handle: handle, alive: true, born: w.now, turn: w.now, class: class, dict: dict}
	e.Look.Colour = white()
	w.slots[handle.Slot] = e
	e.link()
	return e, nil
}

// permanent reports whether only the World itself may remove e.
func (e *Entity) permanent() bool { return e.handle.Slot == 0 || e.player != nil }

// Remove frees e at once. It is safe anywhere, and more than once. It does
// nothing to the world's own entity, or to a player: see RemovePlayer.
func (e *Entity) Remove() {
	if e.Alive() && !e.permanent() {
		e.free()
	}
}

func (e *Entity) free() {
	farewell := e.On.Remove
	e.On.Remove = nil
	e.call("Remove", farewell)
	if !e.alive {
		return
	}
	w := e.world
	if e.traced {
		w.logf("%7.3f %v: freed", w.now.Seconds(), e)
	}
	name := e.name
	e.SetName("")
	e.name, e.alive = name, false
	// Dropping its links keeps one stale pointer from holding a chain of others.
	e.On, e.built, e.behaviour, e.inputs, e.ground, e.owner = Callbacks{}, Callbacks{}, nil, nil, nil, nil
	w.index.Set(e.handle.Slot, bsp.Box{}, 0)
	w.release(e.handle, w.now)
}

// RemoveIn frees e after a delay.
func (e *Entity) RemoveIn(delay time.Duration) { e.schedule(delay, timer{removes: true}) }

// RemoveWhen frees e once a condition holds, which is tried twice a second.
// One such is (*Entity).Unseen. Like After, it is lost from a save.
func (e *Entity) RemoveWhen(condition func(*Entity) bool) {
	e.After(time.Second/2, func(e *Entity) {
		if condition(e) {
			e.Remove()
		} else {
			e.RemoveWhen(condition)
		}
	})
}

// Age returns how long e has existed.
func (e *Entity) Age() time.Duration { return e.world.now - e.born }

// Unseen reports whether walls hide e from every player.
func (e *Entity) Unseen() bool {
	for _, p := range e.world.players {
		if p.CanSee(e) {
			return false
		}
	}
	return true
}
