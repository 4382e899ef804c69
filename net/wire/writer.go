package wire

import (
	mathbits "math/bits"

	"footfall/net/sim/shared"
	"footfall/net/wire/internal/bits"
	"footfall/net/wire/internal/table"
)

const (
	// remembered is how many snapshots may await their acknowledgement.
	remembered = 256
	// After patience unacknowledged updates an entity is sent whole, in case the
	// client has lost what they build on.
	patience = 40
	// trendTicks is the least time over which a trend is taken. Over less,
	// rounding would swamp it.
	trendTicks = 3
	// headerBits is about what an entity costs besides its row.
	headerBits = 9
)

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

type chosen struct {
	slot     uint16
	steady   bool
	basis    basis
	from, to int
}

// cost is about how many bits it takes, on the basis of the one before.
func (c *chosen) cost() int {
	if c.steady {
		return steadyBits
	}
	return headerBits + c.to - c.from
}

type sentSnapshot struct {
	sequence uint16
	tick     Tick // 0 once acknowledged
	hasOwn   bool
	slots    []uint16
}

// baseline is what a client has of one slot.
type baseline struct {
	// since is when the entity last came into sight or left it, as shown says.
	since Tick
	// acked is the newest tick since then that the client has. It also has
	// acked-i for each bit i of mask.
	acked Tick
	mask  uint64
	// lastSent is when the newest update left. unacked counts those that have
	// left since one was acknowledged.
	lastSent Tick
	unacked  int32
	shown    bool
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

func (b *baseline) acknowledge(tick Tick) {
	switch {
	case tick < b.since:
	case tick > b.acked:
		b.acked, b.mask, b.unacked = tick, b.mask<<uint64(tick-b.acked)|1, 0
	default:
		b.mask |= 1 << uint64(b.acked-tick)
	}
}

func (b *baseline) basis(now Tick) basis {
	if b.acked == 0 || b.unacked >= patience {
		return basis{}
	}
	prior := mathbits.Len64(b.mask) - 1
	if early := b.mask >> trendTicks; early != 0 {
		prior = trendTicks + mathbits.TrailingZeros64(early)
	}
	return basis{now - b.acked, Tick(prior)}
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
	if b.base >= patience || !e.ownTrack.predict(&e.own.Codec, tick, b, true, guess[:]) {
		b = basis{}
	}
	e.out.Unsigned(uint64(b.base), ageOrder)
	e.own.Write(&e.out, row[:], guess[:])
	e.ownTrack.add(tick, row[:e.own.Width()])
}

func (e *SnapshotWriter) writeEvents(events []Event, room int) (taken int) {
	var last table.Row
	for end := e.out.Len() + room; e.out.Flag(taken < len(events) && e.out.Len() < end); taken++ {
		row := e.events.Pack(&events[taken])
		e.events.Write(&e.out, row[:], last[:])
		last = row
	}
	return taken
}

// choose codes slots until they about fill room.
func (e *SnapshotWriter) choose(slots []uint16, room int) {
	e.chosen = e.chosen[:0]
	e.rows.Reset()
	var last basis
	for i, slot := range slots {
		if i%fetchCount == 0 {
			e.fetch(slots[i:min(i+fetchCount, len(slots))])
		}
		c := chosen{slot: slot, steady: e.isSteady(slot), basis: last, from: e.rows.Len()}
		if b := &e.baselines[slot]; b.shown && !c.steady {
			c.basis = e.history.write(&e.rows, slot, b.basis(e.history.tick))
		}
		c.to = e.rows.Len()
		room -= c.cost()
		if c.basis != last {
			room -= headerBits
		}
		if room < 0 {
			break
		}
		e.chosen, last = append(e.chosen, c), c.basis
	}
}

// trim puts the chosen in slot order. What their headers cost is known only then,
// and the last to be chosen may have to wait for another turn.
func (e *SnapshotWriter) trim(room int) {
	for {
		e.sortChosen()
		e.runs.Reset()
		writeRuns(&e.runs, e.sorted)
		excess := e.sortedLen() + e.runs.Len() - room
		if excess <= 0 || len(e.chosen) == 0 {
			return
		}
		for n := len(e.chosen) - 1; excess > 0 && n >= 0; n-- {
			excess -= e.chosen[n].cost()
			e.chosen = e.chosen[:n]
		}
	}
}

// sortedLen returns how many bits the entities that are not steady will take.
func (e *SnapshotWriter) sortedLen() (n int) {
	var last chosen
	for i := range e.sorted {
		c := &e.sorted[i]
		if c.steady {
			continue
		}
		n += 2 + bits.UnsignedLen(uint64(c.slot-last.slot-1), gapOrder) + c.to - c.from
		last.slot = c.slot
		if !e.baselines[c.slot].shown {
			n++
		} else if c.basis != last.basis {
			n += 1 + bits.UnsignedLen(uint64(c.basis.base), ageOrder) + bits.UnsignedLen(uint64(c.basis.prior), ageOrder)
			last.basis = c.basis
		}
	}
	return n
}

// fetchCount is about how many rows a processor can wait for at once.
const fetchCount = 12

// fetch brings into the cache the rows that some slots will be coded from. Most
// were last read many ticks ago, and to wait for each in turn takes longer than
// all the coding.
func (e *SnapshotWriter) fetch(slots []uint16) {
	var room [5 * fetchCount][]int32
	rows, now := room[:0], e.history.tick
	for _, slot := range slots {
		if e.isSteady(slot) {
			continue
		}
		b, s := e.baselines[slot].basis(now), &e.history.slots[slot]
		base, prior := now-b.base, now-b.base-b.prior
		rows = append(rows, e.history.latest[slot][:], s.motion.rowAsOf(base), s.motion.rowAsOf(prior))
		if last := &s.rest[len(s.rest)-1]; last.newest > prior {
			rows = append(rows, last.rowAsOf(base), last.rowAsOf(prior))
		}
	}
	for _, row := range rows {
		if len(row) > 0 {
			e.fetched += row[0] + row[len(row)-1]
		}
	}
}

// sortChosen finds each slot's place by counting those below it in a bit set.
func (e *SnapshotWriter) sortChosen() {
	var (
		set   [shared.MaxEntities / 64]uint64
		below [shared.MaxEntities/64 + 1]uint16
	)
	for i := range e.chosen {
		slot := e.chosen[i].slot
		set[slot/64] |= 1 << (slot % 64)
	}
	for i := range len(e.baselines) / 64 {
		below[i+1] = below[i] + uint16(mathbits.OnesCount64(set[i]))
	}
	e.sorted = append(e.sorted[:0], e.chosen...)
	for _, c := range e.chosen {
		e.sorted[int(below[c.slot/64])+mathbits.OnesCount64(set[c.slot/64]&(1<<(c.slot%64)-1))] = c
	}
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
