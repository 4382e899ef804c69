// Package table quantises a struct into a row of integers, and codes a row as
// its difference from one that the receiver can predict.
//
// Each side tells the other the Shape of its tables once. A reader follows the
// writer's Shape and drops the columns that it does not know, so a later
// version may append groups of fields at no cost in each packet.
package table

import (
	"errors"

	"footfall/net/wire/internal/bits"
)

// Row is a quantised value. The zero Row is the zero value.
type Row [112]int32

// Shape gives the order of the code of each field in each group.
type Shape [][]int

// Check refuses a Shape that would make reading slow or impossible.
func (s Shape) Check() error {
	const mostGroups, mostFields, highestOrder = 32, 64, 32
	errShape := errors.New("its table of fields is malformed")
	if len(s) == 0 || len(s) > mostGroups {
		return errShape
	}
	for _, group := range s {
		if len(group) > mostFields {
			return errShape
		}
		for _, order := range group {
			if order < 0 || order > highestOrder {
				return errShape
			}
		}
	}
	return nil
}

// Codec codes the rows of one table.
type Codec struct {
	columns []column
	shape   Shape
	// course numbers the fields of a course, and rates the first of their rates.
	course [CourseFields]int
	rates  int
}

// Table packs and unpacks values of one type. It holds scratch space, so each
// goroutine needs its own.
type Table[T any] struct {
	Codec
	visit  func(*Cursor, *T)
	cursor Cursor
	value  T
	row    Row
}

// New returns the table whose fields visit names, always in the same order.
func New[T any](visit func(*Cursor, *T)) *Table[T] {
	t := &Table[T]{visit: visit}
	t.run(describing)
	t.Codec = Codec{columns: t.cursor.columns, shape: t.cursor.shape}
	t.findCourse(t.cursor.rates)
	return t
}

// Clone returns the same table, for another goroutine.
func (t *Table[T]) Clone() *Table[T] { return &Table[T]{Codec: t.Codec, visit: t.visit} }

func (t *Table[T]) run(m mode) {
	t.cursor = Cursor{mode: m, row: &t.row}
	t.visit(&t.cursor, &t.value)
}

// Pack quantises a value.
func (t *Table[T]) Pack(value *T) Row {
	t.value = *value
	t.run(packing)
	return t.row
}

// Unpack returns the value that a row stands for.
func (t *Table[T]) Unpack(row *Row) T {
	var zero T
	t.value, t.row = zero, *row
	t.run(unpacking)
	return t.value
}

// Shape returns what a reader must be told of this table.
func (c *Codec) Shape() Shape { return c.shape }

// Front returns a Codec that looks at only the first groups. It writes the same
// bits, where the other fields are known to be as predicted.
func (c *Codec) Front(groups int) Codec {
	width := 0
	for _, group := range c.shape[:groups] {
		width += len(group)
	}
	return Codec{columns: c.columns[:width], shape: c.shape}
}

// Between returns a Codec that can Extend some of the fields.
func (c *Codec) Between(first, end int) Codec { return Codec{columns: c.columns[first:end]} }

// Width returns how many fields the Codec looks at.
func (c *Codec) Width() int { return len(c.columns) }

// Extend turns base into a prediction of the row ahead steps after it, given
// the row behind steps before it.
func (c *Codec) Extend(base, prior []int32, ahead, behind int64) {
	for i := range c.columns {
		col := &c.columns[i]
		if !col.Trend {
			continue
		}
		change := int64(col.wrap(base[i]-prior[i])) * ahead
		change += (change>>63 | 1) * (behind / 2) // to round away from zero
		base[i] = col.wrap(base[i] + int32(change/behind))
	}
}

// Write codes row for a reader that will predict guess. Both may end after any
// group, if the others are as predicted.
func (c *Codec) Write(w *bits.Writer, row, guess []int32) {
	end := min(len(c.columns), len(row))
	for end > 0 && row[end-1] == guess[end-1] {
		end--
	}
	first := 0
	for _, group := range c.shape {
		if first >= end {
			break
		}
		next := first + len(group)
		writeGroup(w, c.columns[first:next], row[first:next], guess[first:next])
		first = next
	}
	w.Flag(false)
}

// writeGroup writes a 1, whether any field is not as guessed, and if so all of them.
func writeGroup(w *bits.Writer, columns []column, row, guess []int32) {
	var differences int32
	for i := range row {
		differences |= row[i] ^ guess[i]
	}
	if differences == 0 {
		w.Fixed(0b01, 2)
		return
	}
	w.Fixed(0b11, 2)
	for i := range columns {
		col := &columns[i]
		w.Signed(int64(col.wrap(row[i]-guess[i])), uint(col.Order))
	}
}

// Read turns the prediction in row into what a writer with that shape sent.
func (c *Codec) Read(r *bits.Reader, shape Shape, row *Row) {
	first := 0
	for _, group := range shape {
		if !r.Flag() {
			return
		}
		if r.Flag() {
			for i, order := range group {
				if change := int32(r.Signed(uint(order))); first+i < len(c.columns) {
					row[first+i] = c.columns[first+i].wrap(row[first+i] + change)
				}
			}
		}
		first += len(group)
	}
	r.Flag()
}
