package wire

import (
	mathbits "math/bits"

	"footfall/net/sim/shared"
	"footfall/net/wire/internal/bits"
)

// headerBits is about what an entity costs besides its row.
const headerBits = 9

// chosen is an entity that is to go in the snapshot being written.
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
	var room [9 * fetchCount][]int32
	rows, now := room[:0], e.history.tick
	for _, slot := range slots {
		if e.isSteady(slot) {
			continue
		}
		b, s := e.baselines[slot].basis(now), &e.history.slots[slot]
		base, prior := now-b.base, now-b.base-b.prior
		rows = append(rows, e.history.parts[0].Of(&e.history.latest[slot]), s.tracks[0].rowAsOf(base), s.tracks[0].rowAsOf(prior))
		for rest := e.history.changedWithin(s, now-prior) &^ 1; rest != 0 && len(rows)+2 <= len(room)-3*fetchCount; rest &= rest - 1 {
			i := mathbits.TrailingZeros(rest)
			rows = append(rows, e.history.parts[i].Of(&e.history.latest[slot]), s.tracks[i].rowAsOf(base))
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
