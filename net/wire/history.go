package wire

import (
	"slices"

	"footfall/net/sim"
	"footfall/net/wire/internal/bits"
	"footfall/net/wire/internal/table"
)

// History is the recent past of one level's entities, as it is sent. Snapshots
// are cut from it for every client, and shots are rewound through it. Between
// calls to Record, SnapshotWriters may work from it on several goroutines.
type History struct {
	entities *table.Table[sim.State]
	// motion is enough for most updates, and reads a quarter of the memory.
	motion table.Codec
	tick   Tick
	slots  []slotHistory
}

type slotHistory struct {
	changes track
	// changed is the tick of the last of them, and altered that of the last to
	// anything but motion. seen is the last at which there was an entity to send.
	changed, altered, seen Tick
}

// NewHistory returns an empty History.
func NewHistory() *History {
	entities := table.New(entityFields)
	return &History{entities: entities, motion: entities.Front(motionGroups)}
}

// Record adds the next tick. The states are in slot order.
func (h *History) Record(tick Tick, states []sim.State) {
	h.tick = tick
	for i := range states {
		state := detach(states[i], states)
		row := h.entities.Pack(&state)
		slot := grow(&h.slots, state.Handle.Slot)
		slot.seen = tick
		h.record(slot, &row)
	}
	var nothing table.Row
	for i := range h.slots {
		if slot := &h.slots[i]; slot.seen != tick && len(slot.changes) > 0 {
			h.record(slot, &nothing)
		}
	}
}

func (h *History) record(s *slotHistory, row *table.Row) {
	n, width := len(s.changes), h.motion.Width()
	if n > 0 && *s.changes[n-1].row == *row {
		return
	}
	if n == 0 || !slices.Equal(s.changes[n-1].row[width:], row[width:]) {
		s.altered = h.tick
	}
	s.changes.add(h.tick, row)
	s.changed = h.tick
}

// grow returns the element for a slot, lengthening the list to hold it.
func grow[T any](list *[]T, slot uint16) *T {
	if missing := int(slot) + 1 - len(*list); missing > 0 {
		*list = append(*list, make([]T, missing)...)
	}
	return &(*list)[slot]
}

// Sample returns an entity just as a client that was sent that tick holds it.
// It reports false where the slot was empty or the tick is forgotten.
func (h *History) Sample(slot uint16, tick Tick) (Sample, bool) {
	if int(slot) >= len(h.slots) || tick > h.tick {
		return Sample{}, false
	}
	r := h.slots[slot].changes.asOf(tick)
	if r == nil {
		return Sample{}, false
	}
	sample := newSample(slot, tick, h.entities.Unpack(r.row))
	return sample, sample.State.Kind != sim.KindHidden
}

// write codes a slot's present row on as much of a basis as is remembered, and
// returns that.
func (h *History) write(w *bits.Writer, slot uint16, asked basis) (used basis) {
	changes := h.slots[slot].changes
	var guess table.Row
	row := changes[len(changes)-1].row
	onlyMoved := asked.base != 0 && h.tick-asked.base-asked.prior >= h.slots[slot].altered
	if onlyMoved && changes.predict(&h.motion, h.tick, asked, false, &guess) {
		h.motion.Write(w, row, &guess)
		return asked
	}
	for _, used = range [...]basis{asked, {base: asked.base}, {}} {
		if changes.predict(&h.entities.Codec, h.tick, used, false, &guess) {
			break
		}
	}
	h.entities.Write(w, row, &guess)
	return used
}
