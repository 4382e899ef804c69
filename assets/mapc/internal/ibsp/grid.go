package ibsp

import "footfall/assets/mapc/internal/geom"

// Grid is the light in open space, which characters take theirs from.
type Grid struct {
	Origin geom.Vec
	Step   float64
	Size   [3]int
	// Points runs along X first, then Y, then Z. A point within a wall is nil.
	Points [][]GridLight
}

// GridLight is what one style gives a point.
type GridLight struct {
	Style uint8
	RGB   [3]byte
}

// The marks on a child in the octree, and on a point in one of its leaves.
const (
	octreeLeaf    = 1 << 31
	octreeNothing = 1 << 30
	pointInWall   = 255
	// octreeLeafSize is the most points along the side of a leaf.
	octreeLeafSize = 8
)

type octree struct {
	*Grid
	nodes, leaves lump
}

// encode returns the BSPX lump LIGHTGRID_OCTREE.
func (g *Grid) encode() []byte {
	o := octree{Grid: g}
	root, styles := o.add([3]int{}, g.Size), 1
	for _, point := range g.Points {
		styles = max(styles, len(point))
	}
	var l lump
	l.vector(geom.Splat(g.Step))
	l.int32s(g.Size[:]...)
	l.vector(g.Origin)
	l.data = append(l.data, byte(styles))
	l.int32s(root, o.nodes.count)
	l.data = append(l.data, o.nodes.data...)
	l.int32s(o.leaves.count)
	return append(l.data, o.leaves.data...)
}

// add writes the points from lo up to but not including hi, and returns them as a child.
func (o *octree) add(lo, hi [3]int) int {
	if max(hi[0]-lo[0], hi[1]-lo[1], hi[2]-lo[2]) <= octreeLeafSize {
		return o.addLeaf(lo, hi)
	}
	var middle [3]int
	for axis := range middle {
		middle[axis] = (lo[axis] + hi[axis]) / 2
	}
	var children [8]int
	empty := true
	for i := range children {
		from, to := lo, middle
		for axis := range middle {
			if i&(4>>axis) != 0 {
				from[axis], to[axis] = middle[axis], hi[axis]
			}
		}
		children[i] = o.add(from, to)
		empty = empty && children[i] == octreeNothing
	}
	if empty {
		return octreeNothing
	}
	o.nodes.int32s(middle[:]...)
	o.nodes.int32s(children[:]...)
	return o.nodes.next()
}

func (o *octree) addLeaf(lo, hi [3]int) int {
	var points []byte
	empty := true
	for z := lo[2]; z < hi[2]; z++ {
		for y := lo[1]; y < hi[1]; y++ {
			for _, point := range o.Points[(z*o.Size[1]+y)*o.Size[0]:][lo[0]:hi[0]] {
				points, empty = appendPoint(points, point), empty && point == nil
			}
		}
	}
	if empty {
		return octreeNothing
	}
	o.leaves.int32s(lo[0], lo[1], lo[2], hi[0]-lo[0], hi[1]-lo[1], hi[2]-lo[2])
	o.leaves.data = append(o.leaves.data, points...)
	return octreeLeaf | o.leaves.next()
}

func appendPoint(out []byte, point []GridLight) []byte {
	if point == nil {
		return append(out, pointInWall)
	}
	out = append(out, byte(len(point)))
	for _, light := range point {
		out = append(append(out, light.Style), light.RGB[:]...)
	}
	return out
}
