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
}

// Scratch is working space for snapshots, which one goroutine uses at a time. The
// more clients it writes in a row that see the same things, the less it codes. The zero Scratch is ready.
type Scratch struct {
	out bits.Writer
	// chosen lists the entities of the snapshot being written, and sorted has them in slot order.
	chosen, sorted []chosen
	codes          codes
	// runs holds the bits that name the steady ones.
	runs bits.Writer
}

// draft is a snapshot that is being written.
type draft struct {
	*SnapshotWriter
	*Scratch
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
// order. It returns the datagram, which is valid until the Scratch is next used, and how many
// events and slots it took.
func (e *SnapshotWriter) Write(with *Scratch, own *Own, events []Event, slots []uint16, size int) (data []byte, eventsTaken, slotsTaken int) {
	d := draft{e, with}
	d.sequence++
	tick, w := d.history.tick, &d.out
	w.Reset()
	w.Fixed(uint64(d.level), 8)
	w.Fixed(uint64(d.sequence), 16)
	w.Unsigned(uint64(tick), tickOrder)
	if w.Flag(own != nil) {
		d.writeOwn(own)
	}
	eventsTaken = d.writeEvents(events, size*8/3)
	room := size*8 - w.Len() - 1
	d.choose(slots, room)
	d.trim(room)

	sent := &d.sent[d.sequence%remembered]
	*sent = sentSnapshot{d.sequence, tick, own != nil, d.writeEntities(sent.slots[:0])}
	return w.Bytes(), eventsTaken, len(d.chosen)
}

func (d *draft) writeOwn(own *Own) {
	tick, row := d.history.tick, d.own.Pack(own)
	var guess table.Row
	b := basis{base: tick - d.ownAcked}
	if b.base >= patience || !d.ownTrack.predict(&d.own.Part, tick, b, true, &guess) {
		b = basis{}
	}
	d.out.Unsigned(uint64(b.base), ageOrder)
	d.own.Write(&d.out, &row, &guess)
	d.ownTrack.add(tick, d.own.Of(&row))
}

func (d *draft) writeEvents(events []Event, room int) (taken int) {
	var last table.Row
	for end := d.out.Len() + room; d.out.Flag(taken < len(events) && d.out.Len() < end); taken++ {
		row := d.events.Pack(&events[taken])
		d.events.Write(&d.out, &row, &last)
		last = row
	}
	return taken
}

// writeEntities appends the slots that it writes.
func (d *draft) writeEntities(written []uint16) []uint16 {
	var (
		lastSlot uint16
		last     basis
	)
	w := &d.out
	for _, c := range d.sorted {
		b, k := &d.baselines[c.slot], &d.codes.list[c.code]
		b.lastSent = d.history.tick
		b.unacked++
		written = append(written, c.slot)
		if c.steady {
			continue
		}
		w.Flag(true)
		w.Unsigned(uint64(c.slot-lastSlot-1), gapOrder)
		if w.Flag(!b.shown || k.used != last) && !w.Flag(!b.shown) {
			last = k.used
			w.Unsigned(uint64(last.base), ageOrder)
			w.Unsigned(uint64(last.prior), ageOrder)
		}
		w.Append(&d.codes.bits, int(k.from), int(k.to))
		lastSlot = c.slot
	}
	w.Flag(false)
	w.Append(&d.runs, 0, d.runs.Len())
	return written
}
