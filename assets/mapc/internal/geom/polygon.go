package geom

import (
	"math"
	"slices"
)

// Polygon is flat and convex, and runs anticlockwise seen from its front.
// Polygons share their corners freely, so nothing changes one in place.
type Polygon []Vec

// Range returns the least and greatest distance of the corners from a plane.
func (p Polygon) Range(pl Plane) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, corner := range p {
		d := pl.To(corner)
		if d < lo {
			lo = d
		}
		if d > hi {
			hi = d
		}
	}
	return lo, hi
}

// Split returns the parts in front of a plane and behind it. Corners within
// thickness are on the plane, and a polygon wholly on it gives two nils.
func (p Polygon) Split(pl Plane, thickness float64) (front, back Polygon) {
	lo, hi := p.Range(pl)
	switch ahead, behind := hi > thickness, lo < -thickness; {
	case ahead && behind:
		return p.AppendFront(make(Polygon, 0, len(p)+1), pl, thickness),
			p.AppendFront(make(Polygon, 0, len(p)+1), pl.Flip(), thickness)
	case ahead:
		return p, nil
	case behind:
		return nil, p
	}
	return nil, nil
}

// Behind returns the part that is behind a plane or on it, or nil.
func (p Polygon) Behind(pl Plane, thickness float64) Polygon {
	switch lo, hi := p.Range(pl); {
	case hi <= thickness:
		return p
	case lo >= -thickness:
		return nil
	}
	return p.AppendFront(make(Polygon, 0, len(p)+1), pl.Flip(), thickness)
}

// AppendFront appends the corners of the part that is in front of a plane or on it.
func (p Polygon) AppendFront(out Polygon, pl Plane, thickness float64) Polygon {
	a := p[len(p)-1]
	da := pl.To(a)
	for _, b := range p {
		db := pl.To(b)
		if da > thickness && db < -thickness || da < -thickness && db > thickness {
			out = append(out, a.Along(b.Sub(a), da/(da-db)))
		}
		if db >= -thickness {
			out = append(out, b)
		}
		a, da = b, db
	}
	return out
}

// Edge returns the ends of the edge that leaves corner i.
func (p Polygon) Edge(i int) (from, to Vec) { return p[i], p[(i+1)%len(p)] }

// Area returns the polygon's area.
func (p Polygon) Area() float64 {
	var sum Vec
	for i := 2; i < len(p); i++ {
		sum = sum.Add(p[i-1].Sub(p[0]).Cross(p[i].Sub(p[0])))
	}
	return sum.Len() / 2
}

// Sliver reports whether the polygon is too narrow to matter.
func (p Polygon) Sliver() bool {
	return len(p) < 3 || p.Area() < Thick/2*p.Bounds().Size().Len()
}

// Centre returns the mean of the corners.
func (p Polygon) Centre() Vec {
	var sum Vec
	for _, corner := range p {
		sum = sum.Add(corner)
	}
	return sum.Scale(1 / float64(len(p)))
}

// Bounds returns the box around the corners.
func (p Polygon) Bounds() Box {
	box := NoBox()
	for _, corner := range p {
		box = box.With(corner)
	}
	return box
}

// Reverse returns the polygon facing the other way.
func (p Polygon) Reverse() Polygon {
	out := slices.Clone(p)
	slices.Reverse(out)
	return out
}

// Nearest returns the polygon's closest point to q, a point in its plane.
func (p Polygon) Nearest(normal, q Vec) Vec {
	nearest, least := q, math.Inf(1)
	a := p[len(p)-1]
	for _, b := range p {
		edge, offset := b.Sub(a), q.Sub(a)
		// Welding can turn a very short edge, so it cannot speak for points far from it.
		if side := edge.Cross(offset).Dot(normal); side < 0 && side*side > 16*Thick*Thick*offset.Dot(offset) {
			on := a.Along(edge, min(1, max(0, offset.Dot(edge)/edge.Dot(edge))))
			if gap := on.Sub(q); gap.Dot(gap) < least {
				nearest, least = on, gap.Dot(gap)
			}
		}
		a = b
	}
	return nearest
}

// Dice cuts a polygon, along whole values of a coordinate, into pieces that
// each span at most the given number of them.
func (p Polygon) Dice(m Mapping, span float64) []Polygon {
	lo, hi := m.Range(p)
	lo, hi = math.Floor(lo+1e-3), math.Ceil(hi-1e-3)
	pieces := math.Ceil((hi - lo) / span)
	if pieces <= 1 {
		return []Polygon{p}
	}
	front, back := p.Split(m.Level(lo+math.Round((hi-lo)*math.Floor(pieces/2)/pieces)), Thick)
	if front == nil || back == nil {
		return []Polygon{p}
	}
	return append(back.Dice(m, span), front.Dice(m, span)...)
}
