// Package grid finds the boxes that overlap a box, in time that depends on how
// many are near rather than on how many there are.
package grid

import (
	"slices"

	"footfall/assets/bsp"
)

const (
	minCell  = 128 // map units
	maxCells = 192 // along each axis
	// maxSpan is the most cells that an item is listed in.
	maxSpan = 256
	// itemsPerCell is how many items can be looked at in order for the cost of visiting a cell.
	itemsPerCell = 8
)

// Layers is a set of up to eight kinds of item, whose meaning is the caller's.
type Layers uint8

// Grid lists each item in every column of the map that its box touches. The
// columns at the edge reach out for ever.
type Grid struct {
	x, y, perUnit float32
	columns, rows int
	cells         [][]uint16
	// items reaches to the highest that has been set.
	items []item
	// vast holds the items that are too large to list in their cells.
	vast []uint16
}

type item struct {
	box    bsp.Box
	span   span
	layers Layers
}

// span is a rectangle of cells. Both corners are inside it.
type span struct{ x0, y0, x1, y1 uint8 }

// New returns an empty grid over bounds, for items numbered below capacity.
func New(bounds bsp.Box, capacity int) *Grid {
	size := bounds.Max.Sub(bounds.Min)
	g := &Grid{
		x: bounds.Min[0], y: bounds.Min[1],
		perUnit: 1 / max(minCell, size[0]/maxCells, size[1]/maxCells),
		items:   make([]item, 0, capacity),
	}
	g.columns = int(cell(size[0]*g.perUnit, maxCells)) + 1
	g.rows = int(cell(size[1]*g.perUnit, maxCells)) + 1
	g.cells = make([][]uint16, g.columns*g.rows)
	const room = 6 // spares most cells from ever growing
	backing := make([]uint16, len(g.cells)*room)
	for i := range g.cells {
		g.cells[i] = backing[i*room : i*room : (i+1)*room]
	}
	return g
}

func cell(at float32, count int) uint8 {
	if at >= float32(count) {
		return uint8(count - 1)
	}
	if at > 0 {
		return uint8(at)
	}
	return 0 // NaN too
}

func (g *Grid) cover(b *bsp.Box) span {
	return span{
		cell((b.Min[0]-g.x)*g.perUnit, g.columns), cell((b.Min[1]-g.y)*g.perUnit, g.rows),
		cell((b.Max[0]-g.x)*g.perUnit, g.columns), cell((b.Max[1]-g.y)*g.perUnit, g.rows),
	}
}

// Set adds or moves an item. With no layers it removes it.
func (g *Grid) Set(id uint16, box bsp.Box, layers Layers) {
	g.items = g.items[:max(len(g.items), int(id)+1)]
	it := &g.items[id]
	was, now := *it, item{box, g.cover(&box), layers}
	*it = now
	if was.span == now.span && (was.layers == 0) == (layers == 0) {
		return
	}
	if was.layers != 0 {
		g.lists(was.span, func(list *[]uint16) {
			last := len(*list) - 1
			(*list)[slices.Index(*list, id)] = (*list)[last]
			*list = (*list)[:last]
		})
	}
	if layers != 0 {
		g.lists(now.span, func(list *[]uint16) { *list = append(*list, id) })
	}
}

// lists visits the lists in which an item with a span belongs.
func (g *Grid) lists(s span, visit func(*[]uint16)) {
	if int(s.x1-s.x0+1)*int(s.y1-s.y0+1) > maxSpan {
		visit(&g.vast)
		return
	}
	for y := int(s.y0); y <= int(s.y1); y++ {
		for x := int(s.x0); x <= int(s.x1); x++ {
			visit(&g.cells[y*g.columns+x])
		}
	}
}

// Append adds to found, in rising order, each item of the given layers whose
// box touches box.
func (g *Grid) Append(found []uint16, box bsp.Box, layers Layers) []uint16 {
	first, s := len(found), g.cover(&box)
	if cells := int(s.x1-s.x0+1) * int(s.y1-s.y0+1); cells*itemsPerCell > len(g.items) {
		return g.scan(found, &box, layers)
	}
	for y := s.y0; y <= s.y1; y++ {
		for x := s.x0; x <= s.x1; x++ {
			listed, n := g.cells[int(y)*g.columns+int(x)], len(found)
			found = slices.Grow(found, len(listed))[:n+len(listed)]
			for _, id := range listed {
				// An item is reported from the first cell that it shares with the box.
				it := &g.items[id]
				found[n] = id
				n += it.meets(&box, layers) & (bit(x == s.x0) | bit(x == it.span.x0)) & (bit(y == s.y0) | bit(y == it.span.y0))
			}
			found = found[:n]
		}
	}
	for _, id := range g.vast {
		if g.items[id].meets(&box, layers) != 0 {
			found = append(found, id)
		}
	}
	if len(found)-first > 1 {
		slices.Sort(found[first:])
	}
	return found
}

// scan is Append by way of every item.
func (g *Grid) scan(found []uint16, box *bsp.Box, layers Layers) []uint16 {
	n := len(found)
	found = slices.Grow(found, len(g.items))[:n+len(g.items)]
	for id := range g.items {
		if it := &g.items[id]; it.layers&layers != 0 {
			found[n] = uint16(id)
			n += it.meets(box, layers)
		}
	}
	return found[:n]
}

// meets returns 1 or 0. It makes all the tests, since which of them fails cannot be foreseen.
func (it *item) meets(b *bsp.Box, layers Layers) int {
	a := &it.box
	return bit(it.layers&layers != 0) &
		bit(a.Min[0] <= b.Max[0]) & bit(a.Max[0] >= b.Min[0]) &
		bit(a.Min[1] <= b.Max[1]) & bit(a.Max[1] >= b.Min[1]) &
		bit(a.Min[2] <= b.Max[2]) & bit(a.Max[2] >= b.Min[2])
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}
