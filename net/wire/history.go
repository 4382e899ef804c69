package wire

import (
	"slices"

	"footfall/net/internal/cores"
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
	// changed is the tick of each slot's last change. Every client asks for it
	// of all that it sees, so it is kept close together.
	changed []Tick
	// packers are copies of entities, one for each goroutine that records.
	packers [cores.Most]*table.Table[sim.State]
}

// slotHistory is a slot's rows, each cut in two. There is motion for every
// change, but rest only where that changed too.
type slotHistory struct {
	motion, rest track
	// seen is the last tick at which there was an entity to send.
	seen Tick
}

// NewHistory returns an empty History.
func NewHistory() *History {
	entities := table.New(entityFields)
	return &History{entities: entities, motion: entities.Front(motionGroups)}
}

// Record adds the next tick. The states are in slot order.
func (h *History) Record(tick Tick, states []sim.State) {
	const batch = 128
	h.tick = tick
	if n := len(states); n > 0 {
		grow(&h.slots, states[n-1].Handle.Slot)
		grow(&h.changed, states[n-1].Handle.Slot)
	}
	cores.Share(len(states), batch, func(worker, i int) {
		if h.packers[worker] == nil {
			h.packers[worker] = h.entities.Clone()
		}
		state := detach(states[i], states)
		row := h.packers[worker].Pack(&state)
		h.slots[state.Handle.Slot].seen = tick
		h.record(state.Handle.Slot, &row)
	})
	var nothing table.Row
	for i := range h.slots {
		if s := &h.slots[i]; s.seen != tick && s.seen != 0 {
			h.record(uint16(i), &nothing)
		}
	}
}

func (h *History) record(slot uint16, row *table.Row) {
	s, motion, rest := &h.slots[slot], row[:h.motion.Width()], row[h.motion.Width():h.entities.Width()]
	if !slices.Equal(s.rest.last(), rest) {
		s.rest.add(h.tick, rest)
	} else if slices.Equal(s.motion.last(), motion) {
		return
	}
	s.motion.add(h.tick, motion)
	h.changed[slot] = h.tick
}

// rowAsOf puts a row together again, and reports false where it is forgotten.
func (s *slotHistory) rowAsOf(tick Tick, row *table.Row) bool {
	motion, _ := s.motion.asOf(tick)
	if motion < 0 {
		return false
	}
	rest, _ := s.rest.asOf(tick)
	width := copy(row[:], s.motion.row(motion))
	copy(row[width:], s.rest.row(rest))
	return true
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
	var row table.Row
	if int(slot) >= len(h.slots) || tick > h.tick || !h.slots[slot].rowAsOf(tick, &row) {
		return Sample{}, false
	}
	sample := newSample(slot, tick, h.entities.Unpack(&row))
	return sample, sample.State.Kind != sim.KindHidden
}

// write codes a slot's present row on as much of a basis as is remembered, and
// returns that.
func (h *History) write(w *bits.Writer, slot uint16, asked basis) (used basis) {
	s, width := &h.slots[slot], h.motion.Width()
	var guess table.Row
	onlyMoved := asked.base != 0 && h.tick-asked.base-asked.prior >= s.rest.newest
	if onlyMoved && s.motion.predict(&h.motion, h.tick, asked, false, guess[:width]) {
		h.motion.Write(w, s.motion.last(), guess[:])
		return asked
	}
	for _, used = range [...]basis{asked, {base: asked.base}, {}} {
		if s.motion.predict(&h.motion, h.tick, used, false, guess[:width]) {
			break
		}
	}
	rest := h.entities.Behind(&h.motion)
	s.rest.predict(&rest, h.tick, used, false, guess[width:])
	var row table.Row
	s.rowAsOf(h.tick, &row)
	h.entities.Write(w, row[:], guess[:])
	return used
}
