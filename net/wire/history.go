package wire

import (
	"slices"

	"footfall/net/internal/cores"
	"footfall/net/sim/shared"
	"footfall/net/wire/internal/bits"
	"footfall/net/wire/internal/table"
)

// History is the recent past of one level's entities, as it is sent. Snapshots
// are cut from it for every client, and shots are rewound through it. Between
// calls to Record, SnapshotWriters may work from it on several goroutines.
type History struct {
	entities *table.Table[shared.State]
	// motion is enough for most updates, and reads a quarter of the memory.
	motion table.Codec
	// steadyEnd is the number of the first field after the steady ones.
	steadyEnd int
	tick      Tick
	slots     []slotHistory
	// latest is each slot's present row, and changed the tick since which it has
	// been. They are read far more often than the past, so are kept close together.
	latest  []table.Row
	changed []Tick
	// courses has the tick at which each slot's present course began, or 0.
	courses []Tick
	exact   bool
	// packers are copies of entities, one for each goroutine that records.
	packers [cores.Most]*table.Table[shared.State]
}

// slotHistory is a slot's rows, each cut in three. There is motion for every
// change, but the rest only where they changed too.
type slotHistory struct {
	motion track
	rest   [2]track
	course table.Course
	// present, if not nil, is a brush entity's latest row unpacked. Each shot asks
	// for every one, and most of them rest.
	present *Sample
	// seen is the last tick at which there was an entity to send.
	seen Tick
}

// NewExactHistory returns a History that only rounds.
func NewExactHistory() *History {
	h := NewHistory()
	h.exact = true
	return h
}

// NewHistory returns an empty History. It keeps what moves steadily on an even
// course, up to 1/12 unit from the truth, which then costs next to nothing to send.
func NewHistory() *History {
	entities := table.New(entityFields)
	steady := entities.Front(steadyGroups)
	return &History{entities: entities, motion: entities.Front(motionGroups), steadyEnd: steady.Width()}
}

// cut returns the fields that one of a slotHistory's rest holds.
func (h *History) cut(part int) (first, end int) {
	if part == 0 {
		return h.motion.Width(), h.steadyEnd
	}
	return h.steadyEnd, h.entities.Width()
}

// Record adds the next tick. The states are in slot order.
func (h *History) Record(tick Tick, states []shared.State) {
	const batch = 128
	h.tick = tick
	if n := len(states); n > 0 {
		grow(&h.slots, states[n-1].Handle.Slot)
		grow(&h.latest, states[n-1].Handle.Slot)
		grow(&h.changed, states[n-1].Handle.Slot)
		grow(&h.courses, states[n-1].Handle.Slot)
	}
	cores.Share(len(states), batch, func(worker, i int) {
		if h.packers[worker] == nil {
			h.packers[worker] = h.entities.Clone()
		}
		state := detach(states[i], states)
		slot := state.Handle.Slot
		s := &h.slots[slot]
		if h.exact || s.seen != tick-1 {
			s.course = table.Course{}
		}
		h.record(slot, h.packers[worker].PackSteady(&state, int64(tick), &h.latest[slot], &s.course))
		s.seen, h.courses[slot] = tick, Tick(s.course.Since)
	})
	var nothing table.Row
	for i := range h.slots {
		if s := &h.slots[i]; s.seen != tick && s.seen != 0 {
			h.record(uint16(i), &nothing)
			h.courses[i] = 0
		}
	}
}

func (h *History) record(slot uint16, row *table.Row) {
	s, latest := &h.slots[slot], &h.latest[slot]
	isNew := h.changed[slot] == 0
	if *row == *latest && !isNew {
		return
	}
	s.motion.add(h.tick, row[:h.motion.Width()])
	for part := range s.rest {
		if first, end := h.cut(part); isNew || !slices.Equal(latest[first:end], row[first:end]) {
			s.rest[part].add(h.tick, row[first:end])
		}
	}
	*latest, h.changed[slot], s.present = *row, h.tick, nil
}

// rowAsOf puts a row together again, and reports false where it is forgotten.
func (s *slotHistory) rowAsOf(tick Tick, row *table.Row) bool {
	width := copy(row[:], s.motion.rowAsOf(tick))
	if width == 0 {
		return false
	}
	for part := range s.rest {
		width += copy(row[width:], s.rest[part].rowAsOf(tick))
	}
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
	if int(slot) >= len(h.slots) || tick > h.tick {
		return Sample{}, false
	}
	s, resting := &h.slots[slot], tick >= h.changed[slot]
	if resting && s.present != nil {
		s.present.Time = tick.Time()
		return *s.present, true
	}
	var row table.Row
	if !s.rowAsOf(tick, &row) {
		return Sample{}, false
	}
	sample := newSample(slot, tick, h.entities.Unpack(&row))
	if resting && sample.State.Kind == shared.KindBrush {
		s.present = new(sample)
	}
	return sample, sample.State.Kind != shared.KindHidden
}

// write codes a slot's present row on as much of a basis as is remembered, and
// returns that.
func (h *History) write(w *bits.Writer, slot uint16, asked basis) (used basis) {
	s, width := &h.slots[slot], h.motion.Width()
	row := &h.latest[slot]
	guess := *row
	for _, used = range [...]basis{asked, {base: asked.base}, {}} {
		if s.motion.predict(&h.motion, h.tick, used, false, guess[:width]) {
			break
		}
	}
	// A part that has not changed since the basis needs no guessing.
	for part := range s.rest {
		if t := &s.rest[part]; used.base == 0 || t.newest > h.tick-used.base-used.prior {
			first, end := h.cut(part)
			fields := h.entities.Between(first, end)
			t.predict(&fields, h.tick, used, false, guess[first:end])
			width = end
		}
	}
	h.entities.Write(w, row[:width], guess[:width])
	return used
}
