package collide

import (
	"math"

	"footfall/assets/bsp"
)

// brush is a convex cell with its planes in one run of memory.
type brush struct {
	bounds   bsp.Box
	contents bsp.Contents
	sides    []side
}

type side struct {
	plane   bsp.Plane
	surface bsp.SurfaceFlags
}

// newBrushes copies a map's brushes. One with a ladder for a side is a ladder,
// and one of no kind at all is a trigger.
func newBrushes(m *bsp.Map) []brush {
	sides := make([]side, len(m.BrushSides))
	for i, s := range m.BrushSides {
		sides[i].plane = m.Planes[s.Plane]
		if s.Material >= 0 {
			sides[i].surface = m.Materials[s.Material].Flags
		}
	}
	brushes := make([]brush, len(m.Brushes))
	for i, from := range m.Brushes {
		b := brush{from.Bounds, from.Contents, sides[from.Sides.First:from.Sides.End()]}
		for _, s := range b.sides {
			if s.surface&bsp.SurfaceLadder != 0 {
				b.contents |= bsp.Ladder
			}
		}
		if b.contents == 0 {
			b.contents = bsp.Trigger
		}
		brushes[i] = b
	}
	return brushes
}

// sweep meets the brush with a box of the given half size.
func (b *brush) sweep(p *probe, half vec) {
	w, struck := wholePassage(), &b.sides[0]
	for i := range b.sides {
		s := &b.sides[i]
		n := widenFrom(&s.plane.Normal)
		dist := float64(s.plane.Dist) + n.reach(half)
		d0, d1 := n.dot(p.from)-dist, n.dot(p.to)-dist
		if d0 <= 0 && d1 <= 0 {
			continue
		}
		open, entry := w.cut(d0, d1)
		if !open {
			return
		}
		if entry {
			struck = s
		}
	}
	p.meet(w, widen(struck.plane.Normal), b.contents, struck.surface)
}

// brushBVH is one model's brushes in a hierarchy of boxes. Unlike the map's own
// tree it holds each brush once, so a sweep needs no memory of those it has
// tried, and it is as good for curves and detail as for walls.
type brushBVH struct {
	brushes []brush
	// groups is in depth-first order.
	groups []group
}

// group bounds some brushes. Only those at the bottom list any.
type group struct {
	bounds   bsp.Box
	contents bsp.Contents
	// next is the first group that is not inside this one.
	next    int32
	brushes bsp.Span
}

const (
	groupSize = 3
	// maxBVHDepth ends the splitting of brushes that are very unevenly spread.
	maxBVHDepth = 48
	// longSweep is the length from which a sweep's bounds hold so much that it
	// pays to test its line against each group.
	longSweep = 64
)

// newBrushBVH takes brushes over and reorders them.
func newBrushBVH(brushes []brush) brushBVH {
	g := brushBVH{brushes: brushes}
	if len(brushes) > 0 {
		g.split(bsp.Span{Count: int32(len(brushes))}, 0)
	}
	return g
}

func (g *brushBVH) split(span bsp.Span, depth int) {
	brushes := g.brushes[span.First:span.End()]
	all := group{bounds: brushes[0].bounds}
	for i := range brushes {
		all.bounds = union(all.bounds, brushes[i].bounds)
		all.contents |= brushes[i].contents
	}
	index := len(g.groups)
	g.groups = append(g.groups, all)
	if span.Count <= groupSize || depth == maxBVHDepth {
		g.groups[index].brushes = span
	} else {
		low := partition(brushes)
		g.split(bsp.Span{First: span.First, Count: low}, depth+1)
		g.split(bsp.Span{First: span.First + low, Count: span.Count - low}, depth+1)
	}
	g.groups[index].next = int32(len(g.groups))
}

// partition parts brushes across the axis along which their centres spread
// most, and returns how many are on the low side: some, but not all.
func partition(brushes []brush) int32 {
	var spread bsp.Box
	for i := range brushes {
		centre := brushes[i].bounds.Min.Add(brushes[i].bounds.Max)
		if i == 0 {
			spread = bsp.Box{Min: centre, Max: centre}
		}
		spread = union(spread, bsp.Box{Min: centre, Max: centre})
	}
	axis, size := 0, spread.Max.Sub(spread.Min)
	for i := range 3 {
		if size[i] > size[axis] {
			axis = i
		}
	}
	low, middle := 0, spread.Min[axis]+size[axis]/2
	for i := range brushes {
		if b := &brushes[i].bounds; b.Min[axis]+b.Max[axis] < middle {
			brushes[i], brushes[low] = brushes[low], brushes[i]
			low++
		}
	}
	if low == 0 || low == len(brushes) {
		low = len(brushes) / 2
	}
	return int32(low)
}

func union(a, b bsp.Box) bsp.Box {
	for i := range 3 {
		a.Min[i], a.Max[i] = min(a.Min[i], b.Min[i]), max(a.Max[i], b.Max[i])
	}
	return a
}

// holds reports whether any brush has any of the given contents.
func (g *brushBVH) holds(mask bsp.Contents) bool {
	return len(g.groups) > 0 && g.groups[0].contents&mask != 0
}

// each calls visit for the brushes of the given kinds whose bounds touch a box.
// It skips any group for which enter, if not nil, is false.
func (g *brushBVH) each(box bsp.Box, mask bsp.Contents, enter func(*bsp.Box) bool, visit func(*brush)) {
	for i := int32(0); int(i) < len(g.groups); {
		gr := &g.groups[i]
		if gr.contents&mask == 0 || !meets(&gr.bounds, &box) || enter != nil && !enter(&gr.bounds) {
			i = gr.next
			continue
		}
		for j := gr.brushes.First; j < gr.brushes.End(); j++ {
			if b := &g.brushes[j]; b.contents&mask != 0 && meets(&b.bounds, &box) {
				visit(b)
			}
		}
		i++
	}
}

func (g *brushBVH) sweep(p *probe) {
	if !g.holds(p.mask) {
		return
	}
	half, line := p.shrunk(), p.to.sub(p.from)
	visit := func(b *brush) { b.sweep(p, half) }
	if line.dot(line) < longSweep*longSweep {
		g.each(p.bounds(), p.mask, nil, visit)
		return
	}
	g.each(p.bounds(), p.mask, func(b *bsp.Box) bool { return p.crosses(b, line) }, visit)
}

// crosses reports whether the probe may reach a box before its first hit so
// far: whether no plane through its line and an axis parts the two.
func (p *probe) crosses(b *bsp.Box, line vec) bool {
	centre, half := centreAndHalf(*b)
	half = half.add(p.half).add(vec{2 * Skin, 2 * Skin, 2 * Skin})
	if p.first <= 0 {
		line = vec{}
	} else {
		line = line.scale(p.first / 2)
	}
	d, l := p.from.add(line).sub(centre), line.abs()
	return math.Abs(d.x) <= half.x+l.x && math.Abs(d.y) <= half.y+l.y && math.Abs(d.z) <= half.z+l.z &&
		math.Abs(d.y*line.z-d.z*line.y) <= half.y*l.z+half.z*l.y &&
		math.Abs(d.z*line.x-d.x*line.z) <= half.z*l.x+half.x*l.z &&
		math.Abs(d.x*line.y-d.y*line.x) <= half.x*l.y+half.y*l.x
}

// within returns the contents of every brush that a still probe is inside.
func (g *brushBVH) within(p *probe) (found bsp.Contents) {
	half := p.shrunk()
	g.each(p.bounds(), p.mask, nil, func(b *brush) {
		p.allSolid, p.first = false, 1
		b.sweep(p, half)
		if p.allSolid {
			found |= b.contents
		}
	})
	return found
}
