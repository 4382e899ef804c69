package wire

import (
	mathbits "math/bits"

	"footfall/net/wire/internal/bits"
	"footfall/net/wire/internal/table"
)

// remembered is how many snapshots may await their acknowledgement.
const remembered = 256

// SnapshotWriter codes one level's snapshots for one client, each entity against
// what that client is known to have of it.
type SnapshotWriter struct {
	level   uint8
	history *History
	own     *table.Table[Own]
	events  *table.Table[Event]

	sequence  uint16
	sent      [remembered]sentSnapshot
	baselines []baseline
	ownTrack  track
	ownAcked  Tick

	out bits.Writer
	// chosen lists the entities of the snapshot being written, and rows holds
	// their bits, until they are put in slot order.
	chosen, sorted []chosen
	rows           bits.Writer
	// runs holds the bits that name the steady ones.
	runs bits.Writer
	// fetched means nothing, but keeps the compiler from leaving fetch out.
	fetched int32
}

type sentSnapshot struct {
	sequence uint16
	tick     Tick // 0 once acknowledged
	hasOwn   bool
	slots    []uint16
}

// NewSnapshotWriter returns a writer for a client that has nothing yet.
func NewSnapshotWriter(level uint8, history *History) *SnapshotWriter {
	return &SnapshotWriter{level: level, history: history, own: table.New(ownFields), events: table.New(eventFields)}
}

// Sequence returns the number of the last snapshot written.
func (e *SnapshotWriter) Sequence() uint16 { return e.sequence }

// Acknowledge takes a client's word for what it has. A false one harms only
// that client.
func (e *SnapshotWriter) Acknowledge(ack Ack) {
	for mask := ack.Mask; mask != 0; mask &= mask - 1 {
		sequence := ack.Newest - uint16(mathbits.TrailingZeros32(mask))
		sent := &e.sent[sequence%remembered]
		if sent.sequence != sequence || sent.tick == 0 {
			continue
		}
		if sent.hasOwn {
			e.ownAcked = max(e.ownAcked, sent.tick)
		}
		for _, slot := range sent.slots {
			e.baselines[slot].acknowledge(sent.tick)
		}
		sent.tick = 0
	}
}

// Show says whether the client should now see what is in a slot, which must
// then have been recorded. It reports whether the client lacks something about
// the slot, and for how many ticks the slot has not been written.
func (e *SnapshotWriter) Show(slot uint16, shown bool) (waited Tick, due bool) {
	b := grow(&e.baselines, slot)
	if b.shown != shown {
		*b = baseline{shown: shown, since: e.history.tick}
	}
	if shown {
		// A sample from after the last change tells the client that it has stopped.
		due = b.acked <= e.history.changed[slot]
	} else {
		due = b.since != 0 && b.acked == 0
	}
	return e.history.tick - b.lastSent, due
}

// Write codes a snapshot of the History's newest tick: own if it is not nil, the
// events that fit a third of the size, and as many of slots as then fit, taken in
// order. It returns the datagram, which is valid until the next call, and how many
// events and slots it took.
func (e *SnapshotWriter) Write(own *Own, events []Event, slots []uint16, size int) (data []byte, eventsTaken, slotsTaken int) {
	e.sequence++
	tick, w := e.history.tick, &e.out
	w.Reset()
	w.Fixed(uint64(e.level), 8)
	w.Fixed(uint64(e.sequence), 16)
	w.Unsigned(uint64(tick), tickOrder)
	if w.Flag(own != nil) {
		e.writeOwn(own)
	}
	eventsTaken = e.writeEvents(events, size*8/3)
	room := size*8 - w.Len() - 1
	e.choose(slots, room)
	e.trim(room)

	sent := &e.sent[e.sequence%remembered]
	*sent = sentSnapshot{e.sequence, tick, own != nil, e.writeEntities(sent.slots[:0])}
	return w.Bytes(), eventsTaken, len(e.chosen)
}

func (e *SnapshotWriter) writeOwn(own *Own) {
	tick, row := e.history.tick, e.own.Pack(own)
	var guess table.Row
	b := basis{base: tick - e.ownAcked}
	if b.base >= patience || !e.ownTrack.predict(&e.own.Part, tick, b, true, &guess) {
		b = basis{}
	}
	e.out.Unsigned(uint64(b.base), ageOrder)
	e.own.Write(&e.out, &row, &guess)
	e.ownTrack.add(tick, e.own.Of(&row))
}

func (e *SnapshotWriter) writeEvents(events []Event, room int) (taken int) {
	var last table.Row
	for end := e.out.Len() + room; e.out.Flag(taken < len(events) && e.out.Len() < end); taken++ {
		row := e.events.Pack(&events[taken])
		e.events.Write(&e.out, &row, &last)
		last = row
	}
	return taken
}

// writeEntities appends the slots that it writes.
func (e *SnapshotWriter) writeEntities(written []uint16) []uint16 {
	w := &e.out
	var last chosen
	for _, c := range e.sorted {
		b := &e.baselines[c.slot]
		b.lastSent = e.history.tick
		b.unacked++
		written = append(written, c.slot)
		if c.steady {
			continue
		}
		w.Flag(true)
		w.Unsigned(uint64(c.slot-last.slot-1), gapOrder)
		if w.Flag(!b.shown || c.basis != last.basis) && !w.Flag(!b.shown) {
			last.basis = c.basis
			w.Unsigned(uint64(c.basis.base), ageOrder)
			w.Unsigned(uint64(c.basis.prior), ageOrder)
		}
		w.Append(&e.rows, c.from, c.to)
		last.slot = c.slot
	}
	w.Flag(false)
	w.Append(&e.runs, 0, e.runs.Len())
	return written
}
