package geom

import (
	"cmp"
	"slices"
)

// Index finds which of many boxes touch another.
type Index struct {
	boxes []Box
	// order lists the boxes so that every node covers a run of it, which its
	// children halve. The children of node n are 2n and 2n+1.
	order []int
	nodes []Box
}

const indexLeafSize = 4

// NewIndex indexes the box of each item.
func NewIndex[T any](items []T, box func(T) Box) *Index {
	x := &Index{nodes: make([]Box, len(items)+2)}
	for i, item := range items {
		x.boxes, x.order = append(x.boxes, box(item)), append(x.order, i)
	}
	x.build(1, x.order)
	return x
}

func (x *Index) build(node int, run []int) {
	bounds, centres := NoBox(), NoBox()
	for _, i := range run {
		bounds, centres = bounds.Union(x.boxes[i]), centres.With(x.boxes[i].Centre())
	}
	x.nodes[node] = bounds
	if len(run) <= indexLeafSize {
		return
	}
	axis := centres.Size().Major()
	slices.SortFunc(run, func(a, b int) int {
		return cmp.Compare(x.boxes[a].Centre().At(axis), x.boxes[b].Centre().At(axis))
	})
	x.build(2*node, run[:len(run)/2])
	x.build(2*node+1, run[len(run)/2:])
}

// Touching appends the positions of the items that touch box, in rising order.
func (x *Index) Touching(out []int, box Box) []int {
	start := len(out)
	out = x.search(out, &box, 1, x.order)
	slices.Sort(out[start:])
	return out
}

func (x *Index) search(out []int, box *Box, node int, run []int) []int {
	if !x.nodes[node].Touches(*box) {
		return out
	}
	if len(run) > indexLeafSize {
		out = x.search(out, box, 2*node, run[:len(run)/2])
		return x.search(out, box, 2*node+1, run[len(run)/2:])
	}
	for _, i := range run {
		if x.boxes[i].Touches(*box) {
			out = append(out, i)
		}
	}
	return out
}

// Along appends the positions of the items that a ray may meet, in no set order.
func (x *Index) Along(out []int, from, dir Vec, length float64) []int {
	r := ray{from, Vec{1 / dir.X, 1 / dir.Y, 1 / dir.Z}, length}
	return x.follow(out, &r, 1, x.order)
}

func (x *Index) follow(out []int, r *ray, node int, run []int) []int {
	if !r.meets(&x.nodes[node]) {
		return out
	}
	if len(run) > indexLeafSize {
		return x.follow(x.follow(out, r, 2*node, run[:len(run)/2]), r, 2*node+1, run[len(run)/2:])
	}
	return append(out, run...)
}

// ray holds the reciprocal of its direction.
type ray struct {
	from, inverse Vec
	length        float64
}

// meets errs towards true: a ray along one of a box's sides gives NaN.
func (r *ray) meets(b *Box) bool {
	p, q := b.Min.Sub(r.from).Mul(r.inverse), b.Max.Sub(r.from).Mul(r.inverse)
	enters := max(0, min(p.X, q.X), min(p.Y, q.Y), min(p.Z, q.Z))
	leaves := min(r.length, max(p.X, q.X), max(p.Y, q.Y), max(p.Z, q.Z))
	return !(enters > leaves)
}
