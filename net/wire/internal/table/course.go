package table

// CourseFields is how many fields a course has: the first that have a Trend. A row is on
// a course while only they change, each at a steady rate. The rates are fields of the row,
// so a reader who has any row of a course can work out all the later ones.
const CourseFields = 6

const (
	// A rate counts 1/2^rateShift of a step in each tick. Its rounding then takes
	// 512 ticks to add up to a step.
	rateShift = 8
	// A course is kept while it is within tolerance steps of the true row. Rounding
	// where it starts and in each tick can make nearly that much.
	tolerance = 2
	// One starts once no rate has changed by more than wobble, which rounding alone
	// can do, for calmTicks. A false start costs about ten ordinary updates.
	wobble    = 2
	calmTicks = 4
)

// Rates visits the rates of a course, which are no part of the value.
func (c *Cursor) Rates() {
	c.rates = c.next
	for range CourseFields {
		if !c.packs(0) {
			c.take(column{Code: Code{Order: 13}})
		}
	}
}

// noteFine keeps a field of a course, as it is packed, before it is rounded to a step.
func (c *Cursor) noteFine(steps float32, code Code) {
	if code.Trend && c.fineCount < CourseFields {
		c.fine[c.fineCount] = steps
		c.fineCount++
	}
}

// findCourse lists the fields of a course, if the table has that many.
func (c *Codec) findCourse(rates int) {
	found := 0
	for i := range c.columns {
		if c.columns[i].Trend && found < CourseFields {
			c.course[found] = i
			found++
		}
	}
	c.rates = rates
}

// Advance takes a row along its course from one tick to another. The result is
// the same by way of any ticks between.
func (c *Codec) Advance(row *Row, from, to int64) {
	for i, field := range c.course {
		rate := int64(row[c.rates+i])
		row[field] = c.columns[field].wrap(row[field] + int32(rate*to>>rateShift-rate*from>>rateShift))
	}
}

// Course finds the steady spells in one value's life. The zero Course is ready.
type Course struct {
	// Since is the tick at which the present one began, or 0 if there is none.
	Since int64
	// fine holds the fields in the last tick, and rates their change in a tick as
	// the last calm ticks began.
	fine, rates [CourseFields]int32
	calm        int
}

// PackSteady is Pack for a value whose row in the tick before was last. Where
// it can, it keeps the row on its course. The row is valid until the next call.
func (t *Table[T]) PackSteady(value *T, tick int64, last *Row, k *Course) *Row {
	t.value = *value
	t.run(packing)
	row := &t.row
	copy(row[t.rates:][:CourseFields], last[t.rates:])
	var exact [CourseFields]int32
	for i, field := range t.course {
		exact[i], row[field] = row[field], last[field]
	}
	unchanged := *row == *last
	rates := k.watch(&t.Codec, &t.cursor.fine, unchanged)
	if k.Since != 0 {
		t.Advance(row, tick-1, tick)
		if unchanged && t.near(row, &exact) {
			return row
		}
		k.Since, k.rates, k.calm = 0, rates, 0
	}
	for i, field := range t.course {
		row[field] = exact[i]
	}
	if k.calm >= calmTicks {
		k.Since = tick
		copy(row[t.rates:], rates[:])
	}
	return row
}

// watch counts the ticks for which a value has moved evenly, and returns its rates.
func (k *Course) watch(c *Codec, steps *[CourseFields]float32, unchanged bool) (rates [CourseFields]int32) {
	even, moving := unchanged, false
	for i, field := range c.course {
		fine, col := round(steps[i]*(1<<rateShift)), c.columns[field]
		col.spare -= min(col.spare, rateShift)
		rate := col.wrap(fine - k.fine[i])
		even, moving = even && within(rate-k.rates[i], wobble), moving || rate != 0
		k.fine[i], rates[i] = fine, rate
	}
	k.calm++
	if !even || !moving {
		k.rates, k.calm = rates, 0
	}
	return rates
}

func (c *Codec) near(row *Row, exact *[CourseFields]int32) bool {
	for i, field := range c.course {
		if !within(c.columns[field].wrap(row[field]-exact[i]), tolerance) {
			return false
		}
	}
	return true
}

func within(n, limit int32) bool { return -limit <= n && n <= limit }
