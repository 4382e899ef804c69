// Package table quantises a struct into a row of integers, and codes a row as
// its difference from one that the receiver can predict.
//
// Each side tells the other the Shape of its tables once. A reader follows the
// writer's Shape and drops the columns that it does not know, so a later
// version may append groups of fields at no cost in each packet.
package table

import (
	"errors"
	mathbits "math/bits"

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
	Part
	shape Shape
	// starts has the number of each group's first field, and then the number of fields.
	starts []int
	orders []uint8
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
	t.Codec = Codec{Part: Part{columns: t.cursor.columns}, shape: t.cursor.shape, starts: []int{0}}
	for _, group := range t.shape {
		for _, order := range group {
			t.orders = append(t.orders, uint8(order))
		}
		t.starts = append(t.starts, len(t.orders))
	}
	t.Part = t.Cut(0, len(t.shape))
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

// Write codes row for a reader that will predict guess.
func (c *Codec) Write(w *bits.Writer, row, guess *Row) { c.WriteAmong(w, row, guess, c.Groups) }

// WriteAmong is Write where only some groups can differ from their guess. It looks at no other.
//
// Each group up to the last that does differ is a 1, whether it does, and if so all its fields. Then comes a 0.
func (c *Codec) WriteAmong(w *bits.Writer, row, guess *Row, doubtful Groups) {
	const asGuessed, otherwise = 0b01, 0b11
	var changes Row
	for next := 0; doubtful != 0; doubtful &= doubtful - 1 {
		group := mathbits.TrailingZeros32(uint32(doubtful))
		first, end := c.starts[group], c.starts[group+1]
		if !subtract(changes[first:end], row[first:end], guess[first:end], c.columns[first:end]) {
			continue
		}
		for ; next < group; next++ {
			w.Fixed(asGuessed, 2)
		}
		w.Fixed(otherwise, 2)
		w.SignedEach(changes[first:end], c.orders[first:end])
		next++
	}
	w.Flag(false)
}

// subtract fills in changes, and reports whether there is any.
func subtract(changes, row, guess []int32, columns []column) bool {
	var all int32
	for i := range changes {
		changes[i] = columns[i].wrap(row[i] - guess[i])
		all |= changes[i]
	}
	return all != 0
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
