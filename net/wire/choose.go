package wire

import (
	mathbits "math/bits"
	"slices"

	"footfall/net/sim/shared"
	"footfall/net/wire/internal/bits"
)

// headerBits is about what an entity costs besides its row.
const headerBits = 9

// chosen is an entity that is to go in the snapshot being written.
type chosen struct {
	slot   uint16
	steady bool
	// code is the number of its row's. One that is gone or steady has the empty code 0.
	code int32
}

// cost is about how many bits an entity takes, on the basis of the one before.
func (d *draft) cost(c chosen) int {
	if c.steady {
		return steadyBits
	}
	k := &d.codes.list[c.code]
	return headerBits + int(k.to-k.from)
}

// choose codes slots until they about fill room.
func (d *draft) choose(slots []uint16, room int) {
	d.chosen = d.chosen[:0]
	d.codes.begin(d.history)
	var last basis
	for batch := range slices.Chunk(slots, fetchCount) {
		first, unwritten := len(d.chosen), len(d.codes.list)
		for _, slot := range batch {
			c := chosen{slot: slot, steady: d.isSteady(slot)}
			if b := &d.baselines[slot]; b.shown && !c.steady {
				c.code = d.codes.ask(slot, b.basis(d.history.tick))
			}
			d.chosen = append(d.chosen, c)
		}
		d.codes.write(unwritten)
		for i, c := range d.chosen[first:] {
			room -= d.cost(c)
			if used := d.codes.list[c.code].used; c.code != 0 && used != last {
				room, last = room-headerBits, used
			}
			if room < 0 {
				d.chosen = d.chosen[:first+i]
				return
			}
		}
	}
}

// trim puts the chosen in slot order. What their headers cost is known only then,
// and the last to be chosen may have to wait for another turn.
func (d *draft) trim(room int) {
	for {
		d.sortChosen()
		d.runs.Reset()
		writeRuns(&d.runs, d.sorted)
		excess := d.sortedLen() + d.runs.Len() - room
		if excess <= 0 || len(d.chosen) == 0 {
			return
		}
		for n := len(d.chosen) - 1; excess > 0 && n >= 0; n-- {
			excess -= d.cost(d.chosen[n])
			d.chosen = d.chosen[:n]
		}
	}
}

// sortedLen returns how many bits the entities that are not steady will take.
func (d *draft) sortedLen() (n int) {
	var (
		lastSlot uint16
		last     basis
	)
	for _, c := range d.sorted {
		if c.steady {
			continue
		}
		k := &d.codes.list[c.code]
		n += 2 + bits.UnsignedLen(uint64(c.slot-lastSlot-1), gapOrder) + int(k.to-k.from)
		lastSlot = c.slot
		if c.code == 0 {
			n++
		} else if k.used != last {
			n += 1 + bits.UnsignedLen(uint64(k.used.base), ageOrder) + bits.UnsignedLen(uint64(k.used.prior), ageOrder)
			last = k.used
		}
	}
	return n
}

// sortChosen finds each slot's place by counting those below it in a bit set.
func (d *draft) sortChosen() {
	var (
		set   [shared.MaxEntities / 64]uint64
		below [shared.MaxEntities/64 + 1]uint16
	)
	for i := range d.chosen {
		slot := d.chosen[i].slot
		set[slot/64] |= 1 << (slot % 64)
	}
	for i := range len(d.baselines) / 64 {
		below[i+1] = below[i] + uint16(mathbits.OnesCount64(set[i]))
	}
	d.sorted = append(d.sorted[:0], d.chosen...)
	for _, c := range d.chosen {
		d.sorted[int(below[c.slot/64])+mathbits.OnesCount64(set[c.slot/64]&(1<<(c.slot%64)-1))] = c
	}
}
