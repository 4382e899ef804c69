// Package vis finds which clusters may be seen from which.
//
// Light is poured through each portal in turn. Every portal that it reaches
// keeps one window: a bound on the part of it that lines from the source can
// pass. Windows only grow, and a portal is looked through again only when its
// window has, so the work is polynomial and no source depends on another.
package vis

import (
	"math/bits"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/tree"
	"footfall/assets/mapc/internal/work"
)

// maxClusters bounds the table, which grows as their square.
const maxClusters = 1 << 15

// Row has one bit for each cluster.
type Row []uint64

// Has reports whether a cluster is in the row.
func (r Row) Has(cluster int) bool { return r[cluster>>6]&(1<<(cluster&63)) != 0 }

func (r Row) set(cluster int) { r[cluster>>6] |= 1 << (cluster & 63) }

// each calls do for the clusters in the row.
func (r Row) each(do func(cluster int)) {
	for i, b := range r {
		for ; b != 0; b &= b - 1 {
			do(64*i + bits.TrailingZeros64(b))
		}
	}
}

// Table has a row for each cluster. A nil table hides nothing.
type Table []Row

// Sees reports whether one cluster may see another; -1 stands for any.
func (t Table) Sees(from, to int) bool { return t == nil || from < 0 || to < 0 || t[from].Has(to) }

// Share returns the part of all pairs of clusters that may see each other.
func (t Table) Share() float64 {
	if t == nil {
		return 1
	}
	count := 0
	for _, row := range t {
		for _, b := range row {
			count += bits.OnesCount64(b)
		}
	}
	return float64(count) / float64(len(t)*len(t))
}

// door is a portal taken in one direction: its plane faces the way through.
type door struct {
	polygon geom.Polygon
	plane   geom.Plane
	into    int
	centre  geom.Vec
	radius  float64
	// edges are directions in the plane, along which windows are measured.
	edges [windowSides]geom.Vec
	// whole is the window that leaves all of the polygon.
	whole window
}

// graph lists doors so that d and d^1 are the two ways through one portal.
type graph struct {
	doors []door
	exits [][]int // of each cluster
}

func newGraph(t *tree.Tree) *graph {
	g := &graph{exits: make([][]int, len(t.Areas))}
	for _, p := range t.Portals {
		for way, plane := range [2]geom.Plane{p.Plane, p.Plane.Flip()} {
			d := door{polygon: p.Polygon, plane: plane, into: p.Clusters[way], centre: p.Polygon.Centre()}
			for _, corner := range p.Polygon {
				d.radius = max(d.radius, corner.Sub(d.centre).Len())
			}
			d.edges = windowEdges(p.Plane.Normal)
			d.whole = d.measure(p.Polygon)
			from := p.Clusters[1-way]
			g.exits[from], g.doors = append(g.exits[from], len(g.doors)), append(g.doors, d)
		}
	}
	return g
}

// Build returns the table for a world, or nil where it is not sealed.
func Build(job *work.Job, t *tree.Tree) (Table, error) {
	clusters := len(t.Areas)
	if !t.Sealed {
		return nil, nil
	}
	if clusters > maxClusters {
		job.Warnf(0, "no visibility: %d clusters pass the limit of %d; make small brushes func_detail", clusters, maxClusters)
		return nil, nil
	}
	g, table := newGraph(t), make(Table, clusters)
	err := job.EachWith("visibility", clusters, func() func(int) {
		f := newFlow(g)
		return func(c int) {
			table[c] = make(Row, (clusters+63)/64)
			table[c].set(c)
			for i := 0; i < len(g.exits[c]) && job.Err() == nil; i++ {
				f.pour(g.exits[c][i], table[c])
			}
		}
	})
	if err != nil {
		return nil, err
	}
	table.agree()
	return table, nil
}

// agree keeps a pair only if each sees the other. Both answers err on the side
// of seeing, so either one's refusal is right.
func (t Table) agree() {
	for a, row := range t {
		row.each(func(b int) {
			if !t[b].Has(a) {
				row[b>>6] &^= 1 << (b & 63)
			}
		})
	}
}

// Hearing returns the clusters that can be seen from any that a cluster sees.
func (t Table) Hearing(cluster int) Row {
	heard := make(Row, len(t[cluster]))
	t[cluster].each(func(other int) {
		for i, b := range t[other] {
			heard[i] |= b
		}
	})
	return heard
}
