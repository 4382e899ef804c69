package geom

import "math"

// Wall is one side of a Cell, facing outwards.
type Wall struct {
	Plane   Plane
	Polygon Polygon
}

// Cell is a convex volume.
type Cell []Wall

// Enclose returns the walls of the volume behind all the planes, in their
// order. A plane that does not bound the volume gets a nil polygon.
func Enclose(planes []Plane) Cell {
	cell := make(Cell, len(planes))
	for i, plane := range planes {
		polygon := plane.Square()
		for j := 0; j < len(planes) && polygon != nil; j++ {
			if j != i {
				polygon = polygon.Behind(planes[j], Thin)
			}
		}
		cell[i] = Wall{plane, polygon}
	}
	return cell
}

// Cell returns the box as a cell.
func (b Box) Cell() Cell {
	var planes []Plane
	for i := range 3 {
		planes = append(planes, Plane{Axis(i), b.Max.At(i)}, Plane{Axis(i), b.Min.At(i)}.Flip())
	}
	return Enclose(planes)
}

// Split cuts the cell by a plane. The cut is the face between the two parts,
// facing as the plane does.
func (c Cell) Split(pl Plane) (front, back Cell, cut Polygon) {
	front, back = make(Cell, 0, len(c)+1), make(Cell, 0, len(c)+1)
	cut = pl.Square()
	for _, wall := range c {
		ahead, behind := wall.Polygon.Split(pl, Thin)
		if ahead != nil {
			front = append(front, Wall{wall.Plane, ahead})
		}
		if behind != nil {
			back = append(back, Wall{wall.Plane, behind})
		}
		cut = cut.Behind(wall.Plane, Thin)
	}
	if cut != nil {
		front, back = append(front, Wall{pl.Flip(), cut.Reverse()}), append(back, Wall{pl, cut})
	}
	return front, back, cut
}

// Range returns the least and greatest distance of the cell from a plane.
func (c Cell) Range(pl Plane) (lo, hi float64) {
	lo, hi = math.Inf(1), math.Inf(-1)
	for _, wall := range c {
		l, h := wall.Polygon.Range(pl)
		lo, hi = min(lo, l), max(hi, h)
	}
	return lo, hi
}

// Bounds returns the box around the cell.
func (c Cell) Bounds() Box {
	box := NoBox()
	for _, wall := range c {
		box = box.Union(wall.Polygon.Bounds())
	}
	return box
}

// Holds reports whether p is in the cell.
func (c Cell) Holds(p Vec) bool {
	for i := range c {
		if c[i].Plane.To(p) > Thin {
			return false
		}
	}
	return true
}

// Inside returns a point well within the cell. It is off centre on purpose:
// the very centre often lies on the joint between two brushes.
func (c Cell) Inside() Vec {
	var sum Vec
	var total, phase float64
	for _, wall := range c {
		for _, corner := range wall.Polygon {
			_, phase = math.Modf(phase + math.Phi)
			sum, total = sum.Along(corner, 1+phase), total+1+phase
		}
	}
	return sum.Scale(1 / max(total, 1))
}
