package wire

import (
	mathbits "math/bits"

	"footfall/net/wire/internal/bits"
)

// codes keeps the rows that have been coded in one tick of a History. Clients with
// about the same round trip ask for many of the same.
type codes struct {
	history *History
	tick    Tick
	bits    bits.Writer
	// last has, by slot, the number in list of its newest code, or 0.
	last []int32
	list []code
	// rows is room for fetch. fetched means nothing, but keeps the compiler from leaving that out.
	rows    [][]int32
	fetched int32
}

// code is a slot's present row, on as much as was remembered of the basis that was asked for.
type code struct {
	asked, used basis
	// from and to are its place in the bits.
	from, to int32
	// earlier is the number of the slot's code before, or 0.
	earlier int32
	slot    uint16
}

// begin forgets the codes of any other tick.
func (c *codes) begin(h *History) {
	if c.history != h || c.tick != h.tick {
		c.history, c.tick = h, h.tick
		c.last, c.list = append(c.last[:0], make([]int32, len(h.slots))...), append(c.list[:0], code{})
		c.bits.Reset()
	}
}

// ask returns the number of a code, which may be yet to be written.
func (c *codes) ask(slot uint16, b basis) int32 {
	for i := c.last[slot]; i != 0; i = c.list[i].earlier {
		if c.list[i].asked == b {
			return i
		}
	}
	c.list = append(c.list, code{asked: b, earlier: c.last[slot], slot: slot})
	c.last[slot] = int32(len(c.list) - 1)
	return c.last[slot]
}

// fetchCount is about how many rows a processor can wait for at once.
const fetchCount = 12

// write codes those from a number on, which are at most fetchCount.
func (c *codes) write(first int) {
	c.fetch(c.list[first:])
	for i := first; i < len(c.list); i++ {
		k := &c.list[i]
		k.from = int32(c.bits.Len())
		k.used = c.history.write(&c.bits, k.slot, k.asked)
		k.to = int32(c.bits.Len())
	}
}

// fetch brings into the cache the rows that some codes will be made from. Most
// were last read many ticks ago, and to wait for each in turn takes longer than
// all the coding.
func (c *codes) fetch(wanted []code) {
	h, rows := c.history, c.rows[:0]
	for i := range wanted {
		s := &h.slots[wanted[i].slot]
		c.fetched += int32(s.stamps[0]) + int32(s.tracks[0].newest)
	}
	for i := range wanted {
		k := &wanted[i]
		s, latest, base := &h.slots[k.slot], &h.latest[k.slot], h.tick-k.asked.base
		rows = append(rows, h.parts[0].Of(latest), s.tracks[0].rowAsOf(base), s.tracks[0].rowAsOf(base-k.asked.prior))
		for rest := h.changedWithin(s, k.asked.base) &^ 1; rest != 0; rest &= rest - 1 {
			part := mathbits.TrailingZeros(rest)
			rows = append(rows, h.parts[part].Of(latest), s.tracks[part].rowAsOf(base))
		}
	}
	for _, row := range rows {
		if len(row) > 0 {
			c.fetched += row[0] + row[len(row)-1]
		}
	}
	c.rows = rows
}
