package wire

import (
	mathbits "math/bits"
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
	// parts are the motion, and then each later group. An update looks at only
	// those that have changed since its basis, which is mostly two.
	parts []table.Part
	tick  Tick
	slots []slotHistory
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

// mostParts is how many parts a row may be cut into.
const mostParts = 16

// slotHistory is a slot's rows, cut into parts. There is motion for every
// change, but the others only where they changed too.
type slotHistory struct {
	// stamps has the low bits of each track's newest tick, in one line of the cache.
	stamps [mostParts]uint16
	tracks [mostParts]track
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
	return newHistory(table.New(entityFields))
}

func newHistory(entities *table.Table[shared.State]) *History {
	h := &History{entities: entities, parts: []table.Part{entities.Cut(0, motionGroups)}}
	for group := motionGroups; group < len(entities.Shape()); group++ {
		h.parts = append(h.parts, entities.Cut(group, group+1))
	}
	return h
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
	if !isNew && *row == *latest {
		return
	}
	for i := range h.parts {
		if fields := h.parts[i].Of(row); i == 0 || isNew || !slices.Equal(fields, h.parts[i].Of(latest)) {
			s.tracks[i].add(h.tick, fields)
			s.stamps[i] = uint16(h.tick)
		}
	}
	*latest, h.changed[slot], s.present = *row, h.tick, nil
}

// rowAsOf puts a row together again, and reports false where it is forgotten.
func (h *History) rowAsOf(s *slotHistory, tick Tick, row *table.Row) bool {
	for i := range h.parts {
		if copy(h.parts[i].Of(row), s.tracks[i].rowAsOf(tick)) == 0 {
			return false
		}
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
	if !h.rowAsOf(s, tick, &row) {
		return Sample{}, false
	}
	sample := newSample(slot, tick, h.entities.Unpack(&row))
	if resting && sample.State.Kind == shared.KindBrush {
		s.present = new(sample)
	}
	return sample, sample.State.Kind != shared.KindHidden
}

// changedWithin has a bit for each part of a slot that may have changed in so many
// ticks. A stamp that has wrapped round can only add one.
func (h *History) changedWithin(s *slotHistory, ticks Tick) (parts uint) {
	for i, stamp := range s.stamps[:len(h.parts)] {
		parts |= uint(uint64(Tick(uint16(h.tick)-stamp)-ticks)>>63) << (i % mostParts)
	}
	return parts
}

// write codes a slot's present row on as much of a basis as is remembered, and
// returns that.
func (h *History) write(w *bits.Writer, slot uint16, asked basis) (used basis) {
	var guess table.Row
	s, doubtful := &h.slots[slot], h.parts[0].Groups
	for _, used = range [...]basis{asked, {base: asked.base}, {}} {
		if s.tracks[0].predict(&h.parts[0], h.tick, used, false, &guess) {
			break
		}
	}
	if used.base == 0 {
		h.entities.Write(w, &h.latest[slot], &guess)
		return used
	}
	for rest := h.changedWithin(s, used.base+used.prior) &^ 1; rest != 0; rest &= rest - 1 {
		i := mathbits.TrailingZeros(rest)
		s.tracks[i].predict(&h.parts[i], h.tick, used, false, &guess)
		doubtful |= h.parts[i].Groups
	}
	h.entities.WriteAmong(w, &h.latest[slot], &guess, doubtful)
	return used
}
