package wire

import (
	"slices"

	"footfall/net/wire/internal/table"
)

// depth is how many records a track keeps: 1.6 s of something that changes
// every tick, which covers the longest rewind and the baselines in flight.
const depth = 64

// record is a quantised value at a tick.
type record struct {
	tick Tick
	row  *table.Row
}

// track holds the newest records of one thing, oldest first.
type track []record

// add keeps a record, in any order. One for a tick that is held replaces it.
func (t *track) add(tick Tick, row *table.Row) {
	i := t.after(tick)
	var room *table.Row
	switch {
	case i > 0 && (*t)[i-1].tick == tick:
		*(*t)[i-1].row = *row
		return
	case len(*t) < depth:
		room = new(table.Row)
	case i == 0:
		return
	default:
		room = (*t)[0].row
		*t = slices.Delete(*t, 0, 1)
		i--
	}
	*room = *row
	*t = slices.Insert(*t, i, record{tick, room})
}

func (t track) after(tick Tick) int {
	// Most tracks have a record for every tick, which puts the answer at the guess.
	i := len(t)
	if i > 0 && tick < t[i-1].tick {
		if guess := i - int(min(t[i-1].tick-tick, depth)); guess > 0 && t[guess].tick > tick {
			i = guess
		}
	}
	for i > 0 && t[i-1].tick > tick {
		i--
	}
	return i
}

// asOf returns the last record at or before a tick, or nil.
func (t track) asOf(tick Tick) *record {
	if i := t.after(tick); i > 0 {
		return &t[i-1]
	}
	return nil
}

// basis names what a row is predicted from, by how long before it they are:
// a base row that the receiver has, and a prior one before that to give a
// trend. Zero is none.
type basis struct{ base, prior Tick }

// predict makes the guess for a tick. A sender's track holds only changes; a
// receiver's holds what it was sent, and must match exactly.
func (t track) predict(c *table.Codec, tick Tick, b basis, exact bool, guess *table.Row) bool {
	if b.base == 0 {
		*guess = table.Row{}
		return true
	}
	base := t.asOf(tick - b.base)
	if base == nil || exact && base.tick != tick-b.base {
		return false
	}
	copy(guess[:c.Width()], base.row[:])
	if b.prior == 0 {
		return true
	}
	prior := t.asOf(tick - b.base - b.prior)
	if prior == nil || exact && prior.tick != tick-b.base-b.prior {
		return false
	}
	c.Extend(guess, prior.row, int64(b.base), int64(b.prior))
	return true
}
