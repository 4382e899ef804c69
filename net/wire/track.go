package wire

import (
	mathbits "math/bits"

	"footfall/net/wire/internal/table"
)

// depth is how many records a track keeps: 1.6 s of something that changes
// every tick, which covers the longest rewind and the baselines in flight.
const depth = 64

// track holds the newest records of one thing: quantised values of one width,
// each at a tick. They are numbered from the oldest.
type track struct {
	// ticks and cells are rings, which start at oldest.
	ticks         []Tick
	cells         []int32
	oldest, width uint8
	// recent has bit i set for a record at newest-i. Those are found without a search.
	recent uint64
	newest Tick
}

func (t *track) place(i int) int { return (int(t.oldest) + i) & (depth - 1) }

func (t *track) tick(i int) Tick { return t.ticks[t.place(i)] }

func (t *track) row(i int) []int32 { return t.cells[t.place(i)*int(t.width):][:t.width] }

// add keeps a record, in any order. One for a tick that is held replaces it.
func (t *track) add(tick Tick, row []int32) {
	i, exact := t.asOf(tick)
	switch {
	case exact:
		copy(t.row(i), row)
		return
	case len(t.ticks) < depth:
		t.ticks, t.cells, t.width = append(t.ticks, tick), append(t.cells, row...), uint8(len(row))
		i++
	case i < 0:
		return
	default:
		t.oldest = uint8(t.place(1))
	}
	for later := len(t.ticks) - 1; later > i; later-- {
		t.put(later, t.tick(later-1), t.row(later-1))
	}
	t.put(i, tick, row)
	if tick > t.newest {
		t.newest, t.recent = tick, t.recent<<(tick-t.newest)
	}
	t.recent |= 1 << (t.newest - tick)
}

func (t *track) put(i int, tick Tick, row []int32) {
	t.ticks[t.place(i)] = tick
	copy(t.row(i), row)
}

// asOf returns the number of the last record at or before a tick, or -1, and
// whether it is for that very tick.
func (t *track) asOf(tick Tick) (i int, exact bool) {
	i = len(t.ticks) - 1
	switch age := t.newest - tick; {
	case age < 0:
		return i, false
	case age < depth:
		return i - mathbits.OnesCount64(t.recent&(1<<age-1)), t.recent>>age&1 != 0
	}
	for i -= mathbits.OnesCount64(t.recent); i >= 0 && t.tick(i) > tick; {
		i--
	}
	return i, i >= 0 && t.tick(i) == tick
}

// rowAsOf returns the last row at or before a tick, or nil.
func (t *track) rowAsOf(tick Tick) []int32 {
	if i, _ := t.asOf(tick); i >= 0 {
		return t.row(i)
	}
	return nil
}

// basis names what a row is predicted from, by how long before it they are:
// a base row that the receiver has, and a prior one before that to give a
// trend. Zero is none.
type basis struct{ base, prior Tick }

// predict makes the guess for a tick, in the part of a row that the track holds. A
// sender's track holds only changes; a receiver's holds what it was sent, and must match exactly.
func (t *track) predict(part *table.Part, tick Tick, b basis, exact bool, row *table.Row) bool {
	guess := part.Of(row)
	if b.base == 0 {
		clear(guess)
		return true
	}
	base, baseExact := t.asOf(tick - b.base)
	prior, priorExact := t.asOf(tick - b.base - b.prior)
	if base < 0 || prior < 0 || exact && (!baseExact || !priorExact) {
		return false
	}
	copy(guess, t.row(base))
	if prior != base {
		part.Extend(guess, t.row(prior), int64(b.base), int64(b.prior))
	}
	return true
}
