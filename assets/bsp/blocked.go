package bsp

import "github.com/go-gl/mathgl/mgl32"

// Blocked reports whether a line passes through a leaf or brush of the world that has
// any of some contents. It is for what is only seen: play has traces of its own.
func (m *Map) Blocked(from, to mgl32.Vec3, by Contents) bool {
	return m.blockedUnder(m.Models[0].Root, from, to, by)
}

func (m *Map) blockedUnder(child int32, from, to mgl32.Vec3, by Contents) bool {
	for child >= 0 {
		n := &m.Nodes[child]
		start, end, near := m.Planes[n.Plane].height(from), m.Planes[n.Plane].height(to), 0
		if start < 0 {
			near = 1
		}
		child = n.Children[near]
		if (start < 0) != (end < 0) {
			crossing := from.Add(to.Sub(from).Mul(start / (start - end)))
			if m.blockedUnder(child, from, crossing, by) {
				return true
			}
			child, from = n.Children[1-near], crossing
		}
	}
	leaf := &m.Leaves[-1-child]
	for _, index := range m.LeafBrushes[leaf.Brushes.First:leaf.Brushes.End()] {
		if b := &m.Brushes[index]; b.Contents&by != 0 && m.pierces(b, from, to) {
			return true
		}
	}
	return leaf.Contents&by != 0
}

func (m *Map) pierces(b *Brush, from, to mgl32.Vec3) bool {
	enter, leave := float32(0), float32(1)
	for _, side := range m.BrushSides[b.Sides.First:b.Sides.End()] {
		switch start, end := m.Planes[side.Plane].height(from), m.Planes[side.Plane].height(to); {
		case start >= 0 && end >= 0:
			return false
		case start >= 0:
			enter = max(enter, start/(start-end))
		case end >= 0:
			leave = min(leave, start/(start-end))
		}
	}
	return enter < leave
}
