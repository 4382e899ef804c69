package table

// Groups has a bit for each of some groups of a table.
type Groups uint32

// Part is some groups in a row, which can be kept and predicted apart from the others.
type Part struct {
	Groups  Groups
	first   int
	columns []column
	// trends numbers, from the first, the fields that have a Trend.
	trends []int
}

// Cut returns the part from one group up to another.
func (c *Codec) Cut(first, end int) Part {
	p := Part{Groups: 1<<end - 1<<first, first: c.starts[first], columns: c.columns[c.starts[first]:c.starts[end]]}
	for i := range p.columns {
		if p.columns[i].Trend {
			p.trends = append(p.trends, i)
		}
	}
	return p
}

// Of returns the part's fields in a row.
func (p *Part) Of(row *Row) []int32 { return row[p.first:][:len(p.columns)] }

// Extend turns base into a prediction of the part ahead steps after it, given
// the part behind steps before it.
func (p *Part) Extend(base, prior []int32, ahead, behind int64) {
	for _, i := range p.trends {
		col := &p.columns[i]
		change := int64(col.wrap(base[i]-prior[i])) * ahead
		change += (change>>63 | 1) * (behind / 2) // to round away from zero
		base[i] = col.wrap(base[i] + int32(change/behind))
	}
}
