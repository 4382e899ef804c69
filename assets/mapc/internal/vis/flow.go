package vis

import (
	"math"

	"footfall/assets/mapc/internal/geom"
)

const (
	// windowSides is the number of directions that bound a window.
	windowSides = 8
	// slack is added to a window when it grows, so that it cannot creep.
	slack = 0.5
)

// window is how far a part of a door reaches along each of the door's edges.
type window [windowSides]float64

func windowEdges(normal geom.Vec) (edges [windowSides]geom.Vec) {
	u, v := normal.Frame()
	for i, edge := range []geom.Vec{u, v, u.Add(v).Unit(), u.Sub(v).Unit()} {
		edges[2*i], edges[2*i+1] = edge, edge.Scale(-1)
	}
	return edges
}

func (d *door) measure(part geom.Polygon) (w window) {
	for i := 0; i < windowSides; i += 2 {
		lo, hi := part.Range(geom.Plane{Normal: d.edges[i]})
		w[i], w[i+1] = hi, -lo
	}
	return w
}

// reach is what one pour knows of a door.
type reach struct {
	pour   int // the pour that last reached it; older entries mean nothing
	queued bool
	full   bool
	window window
}

// flow is one core's scratch space.
type flow struct {
	*graph
	pours   int
	reached []reach
	queue   queue
	source  *door
	beam    []geom.Plane
	clipper clipper
	pass    geom.Polygon
	from    geom.Polygon
}

func newFlow(g *graph) *flow {
	return &flow{graph: g, reached: make([]reach, len(g.doors))}
}

// pour adds to seen the clusters that lines through one door can reach.
func (f *flow) pour(source int, seen Row) {
	f.pours++
	f.source = &f.doors[source]
	seen.set(f.source.into)
	f.beam = append(f.beam[:0], f.source.plane)
	f.spread(source)
	for len(f.queue) > 0 {
		d := f.queue.pop()
		f.reached[d].queued = false
		seen.set(f.doors[d].into)
		if f.aim(d) {
			f.spread(d)
		}
	}
}

// aim sets the beam to planes that hold every line from the source through a
// door's window, once it is past the door.
func (f *flow) aim(through int) bool {
	d, r := &f.doors[through], &f.reached[through]
	f.beam = append(f.beam[:0], f.source.plane, d.plane)
	pass := f.clipper.front(d.polygon, f.source.plane)
	for i := 0; i < windowSides && pass != nil; i++ {
		if r.window[i] < d.whole[i] {
			pass = f.clipper.front(pass, geom.Plane{Normal: d.edges[i], Dist: r.window[i]}.Flip())
		}
	}
	f.pass = append(f.pass[:0], pass...)
	f.from = append(f.from[:0], f.clipper.front(f.source.polygon, d.plane.Flip())...)
	if len(f.pass) == 0 || len(f.from) == 0 {
		return false
	}
	f.beam = appendSeparators(f.beam, f.pass, f.from, 1)
	f.beam = appendSeparators(f.beam, f.from, f.pass, -1)
	return true
}

// spread widens the windows of the doors that the beam meets beyond a door.
func (f *flow) spread(through int) {
	for _, next := range f.exits[f.doors[through].into] {
		d, r := &f.doors[next], &f.reached[next]
		if next == through^1 || r.pour == f.pours && r.full || !f.approaches(d) {
			continue
		}
		part := f.lit(d)
		if part == nil {
			continue
		}
		if r.pour != f.pours {
			*r = reach{pour: f.pours}
			for i := range r.window {
				r.window[i] = math.Inf(-1)
			}
		}
		if grew := r.widen(d.measure(part), d); grew && !r.queued {
			r.queued = true
			f.queue.push(next, part.Centre().Sub(f.source.centre).Len())
		}
	}
}

// approaches reports whether a line from the source can cross a door forwards.
func (f *flow) approaches(d *door) bool {
	lo, _ := f.source.polygon.Range(d.plane)
	return lo < -geom.Thick/10
}

// lit returns the part of a door within the beam, or nil.
func (f *flow) lit(d *door) geom.Polygon {
	part := d.polygon
	for _, plane := range f.beam {
		switch distance := plane.To(d.centre); {
		case distance < -d.radius:
			return nil
		case distance < d.radius:
			part = f.clipper.front(part, plane)
			if part == nil {
				return nil
			}
		}
	}
	return part
}

func (r *reach) widen(w window, d *door) (grew bool) {
	r.full = true
	for i := range w {
		if w[i] > r.window[i] {
			r.window[i], grew = w[i]+slack, true
		}
		r.full = r.full && r.window[i] >= d.whole[i]
	}
	return grew
}

// appendSeparators appends, for each edge of a, the plane through it and a
// corner of b that has the two polygons on opposite sides. With sign 1 the
// planes face a, and with -1 they face b.
func appendSeparators(planes []geom.Plane, a, b geom.Polygon, sign float64) []geom.Plane {
	const tolerance = geom.Thick / 100
	centre, from := a.Centre(), a[len(a)-1]
	for _, to := range a {
		// Swing a plane about the edge until it has all of b behind it.
		edge := to.Sub(from)
		var normal geom.Vec
		for _, corner := range b {
			offset := corner.Sub(from)
			if normal != (geom.Vec{}) && normal.Dot(offset) <= 0 {
				continue
			}
			if n := edge.Cross(offset); n.Dot(n) > tolerance {
				normal = n
				if n.Dot(centre.Sub(from)) < 0 {
					normal = n.Scale(-1)
				}
			}
		}
		normal = normal.Unit()
		plane := geom.Plane{Normal: normal, Dist: normal.Dot(from)}
		if _, hi := b.Range(plane); hi <= tolerance && plane.To(centre) > tolerance {
			planes = append(planes, geom.Plane{Normal: normal.Scale(sign), Dist: plane.Dist * sign})
		}
		from = to
	}
	return planes
}

// clipper cuts polygons without allocating. A result lasts until the cut after next.
type clipper [2]geom.Polygon

// front returns the part of p in front of a plane, or nil where none is.
func (c *clipper) front(p geom.Polygon, plane geom.Plane) geom.Polygon {
	const thickness = geom.Thick / 10
	switch lo, hi := p.Range(plane); {
	case hi <= thickness:
		return nil
	case lo >= -thickness:
		return p
	}
	c[0], c[1] = c[1], p.AppendFront(c[0][:0], plane, thickness)
	return c[1]
}
