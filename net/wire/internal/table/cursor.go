package table

import "math"

// Cursor walks the fields of a value. One function names each field once, and
// serves to describe the table, to pack a value and to unpack it.
type Cursor struct {
	mode    mode
	row     *Row
	next    int
	columns []column
	shape   Shape
	// rates is the number of the first of a course's rates, and fine holds the
	// fields of that course, in steps.
	rates     int
	fine      [CourseFields]float32
	fineCount int
}

type mode uint8

const (
	describing mode = iota
	packing
	unpacking
)

// Code says how a field's changes are sent.
type Code struct {
	// Order suits changes of about 2^Order steps.
	Order int
	// Trend predicts that the field goes on changing as it has been.
	Trend bool
}

type column struct {
	Code
	// spare is the number of high bits that a cyclic field leaves unused.
	spare uint
}

// wrap brings a number into the column's range.
func (c *column) wrap(n int32) int32 { return n << (c.spare % 32) >> (c.spare % 32) }

// Group starts a run of fields that tend to change together. A group in which
// nothing changes costs two bits, or none after the last that does.
func (c *Cursor) Group() {
	if c.mode == describing {
		c.shape = append(c.shape, nil)
	}
}

// packs stores the next field if that is the job, and reports whether it is.
func (c *Cursor) packs(value int32) bool {
	if c.mode != packing {
		return false
	}
	c.row[c.next] = value
	c.next++
	return true
}

// take returns the next field of the row.
func (c *Cursor) take(col column) int32 {
	if c.mode == describing {
		c.columns = append(c.columns, col)
		last := &c.shape[len(c.shape)-1]
		*last = append(*last, col.Order)
	}
	c.next++
	return c.row[c.next-1]
}

// Whole visits an integer of up to 32 bits.
func Whole[T ~uint8 | ~uint16 | ~uint32 | ~int16 | ~int32 | ~int64](c *Cursor, field *T, code Code) {
	if !c.packs(int32(*field)) {
		*field = T(c.take(column{code, 0}))
	}
}

// Flag visits a switch.
func (c *Cursor) Flag(field *bool) {
	var bit int32
	if *field {
		bit = 1
	}
	if !c.packs(bit) {
		*field = c.take(column{}) != 0
	}
}

// Scaled visits a number that is rounded to 1/steps.
func (c *Cursor) Scaled(field *float32, steps float32, code Code) {
	c.noteFine(*field*steps, code)
	if !c.packs(round(*field * steps)) {
		*field = float32(c.take(column{code, 0})) / steps
	}
}

// Cyclic visits a number that repeats every period, in 2^width steps. It comes
// back from 0 up to period.
func (c *Cursor) Cyclic(field *float32, period float32, width uint, code Code) {
	steps := int32(1) << width
	step := period / float32(steps)
	c.noteFine(*field/step, code)
	if col := (column{code, 32 - width}); !c.packs(col.wrap(round(*field / step))) {
		*field = float32(c.take(col)&(steps-1)) * step
	}
}

// Exact visits a number that must arrive to the last bit. One that is not
// finite, or is absurdly large, comes back as 0.
func (c *Cursor) Exact(field *float32, code Code) {
	if c.packs(int32(math.Float32bits(*field))) {
		return
	}
	*field = math.Float32frombits(uint32(c.take(column{code, 0})))
	if sane := *field > -1e9 && *field < 1e9; !sane {
		*field = 0
	}
}

// round is the same on every processor, even for numbers that do not fit.
func round(x float32) int32 {
	if fits := x > -2e9 && x < 2e9; !fits {
		return 0
	}
	return int32(math.Floor(float64(x) + 0.5))
}
