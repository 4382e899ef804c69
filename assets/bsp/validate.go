package bsp

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// validate makes whatever a reader produced safe to trace and draw. A stray index,
// a loop or a position that is no number fails the load; numbers that only change
// how things look are put in range.
func (l *loader) validate() {
	l.progress("checks", 0.85)
	if !l.checkTrees() {
		return
	}
	for _, check := range []func(){l.checkFaces, l.checkBrushes, l.checkLeaves, l.checkModels, l.checkAreas} {
		check()
		if l.err != nil {
			return
		}
	}
	for i := range l.Materials {
		m := &l.Materials[i]
		m.Alpha, m.Scroll = clamp(m.Alpha, 0, 1), mgl32.Vec2{tame(m.Scroll[0], 1000), tame(m.Scroll[1], 1000)}
	}
}

// tame limits a number to ±most, and takes NaN for zero.
func tame(v, most float32) float32 {
	if math.IsNaN(float64(v)) {
		return 0
	}
	return clamp(v, -most, most)
}

func inRange(v mgl32.Vec3) bool {
	return v[0] >= -maxCoordinate && v[0] <= maxCoordinate && v[1] >= -maxCoordinate && v[1] <= maxCoordinate &&
		v[2] >= -maxCoordinate && v[2] <= maxCoordinate
}

// tame puts a box in range. An empty model's may be inside out, and becomes a point.
func (b *Box) tame() {
	for axis := range 3 {
		b.Min[axis], b.Max[axis] = tame(b.Min[axis], maxCoordinate), tame(b.Max[axis], maxCoordinate)
		if b.Min[axis] > b.Max[axis] {
			*b = Box{}
		}
	}
}

// tame brings in a plane that is far beyond the map, as compilers leave some, and
// reports whether it is a plane at all.
func (p *Plane) tame() bool {
	valid := p.Normal.LenSqr() < 1.1 && !math.IsNaN(float64(p.Dist))
	p.Dist = tame(p.Dist, 4*maxCoordinate)
	return valid
}

// checkTrees reports whether the load may go on, and walk the models' trees.
func (l *loader) checkTrees() bool {
	if len(l.Models) == 0 || len(l.Leaves) == 0 {
		l.damaged("it has no world")
	}
	if !l.within(len(l.Models), maxModels, "models") {
		return false
	}
	for i := range l.Planes {
		if !l.Planes[i].tame() {
			l.damaged("plane %d is out of range", i)
		}
	}
	nodes := newTreeCheck(l, l.Nodes, len(l.Leaves))
	clipNodes := newTreeCheck(l, l.ClipNodes, int(Trigger)<<1)
	for _, model := range l.Models {
		nodes.root(model.Root)
		for _, hull := range model.Hulls {
			clipNodes.root(hull.Root)
		}
	}
	return l.err == nil
}

// treeCheck measures the trees in one array of nodes.
type treeCheck struct {
	l      *loader
	nodes  []Node
	leaves int
	known  []treeSize
}

// treeSize counts a shared branch once for each way to it, as a walk would.
type treeSize struct{ depth, nodes int }

// newTreeCheck measures every node, so that even those no model uses are sound.
func newTreeCheck(l *loader, nodes []Node, leaves int) *treeCheck {
	c := &treeCheck{l, nodes, leaves, make([]treeSize, len(nodes))}
	for i := range nodes {
		c.measure(int32(i), 0)
		nodes[i].Bounds.tame()
	}
	return c
}

func (c *treeCheck) root(child int32) {
	size := c.measure(child, 0)
	c.l.spend(size.nodes)
	c.l.depth = max(c.l.depth, size.depth)
}

func (c *treeCheck) measure(child int32, above int) treeSize {
	switch {
	case c.l.err != nil:
	case int(child) >= len(c.nodes) || int(-1-child) >= c.leaves:
		c.l.damaged("its tree has no branch %d", child)
	case child < 0:
	case c.known[child].depth < 0:
		c.l.damaged("its tree loops at node %d", child)
	case c.known[child].depth > 0:
		return c.known[child]
	case c.l.within(above+1, MaxTreeDepth, "levels of tree"):
		n := &c.nodes[child]
		element(c.l, c.l.Planes, n.Plane, "plane")
		c.known[child].depth = -1
		front, back := c.measure(n.Children[0], above+1), c.measure(n.Children[1], above+1)
		size := treeSize{1 + max(front.depth, back.depth), 1 + front.nodes + back.nodes}
		c.l.within(size.depth, MaxTreeDepth, "levels of tree")
		// Compilers share small branches. Sharing at every level would double a walk's cost at each.
		if size.nodes > 16*len(c.nodes) {
			c.l.damaged("its tree is tangled at node %d", child)
		}
		c.known[child] = size
		return size
	}
	return treeSize{}
}

// checkSpan also gives an empty span a start that can be sliced at.
func checkSpan[T any](l *loader, list []T, s *Span, what string) []T {
	if s.Count == 0 {
		s.First = 0
	}
	part := section(l, list, *s, what)
	if !l.spend(len(part)) {
		return nil
	}
	return part
}

func (l *loader) checkFaces() {
	for i := range l.Vertices {
		v := &l.Vertices[i]
		if !inRange(v.Position) {
			l.fail("a vertex is beyond the limit of %d units from the origin", maxCoordinate)
			return
		}
		const mostRepeats = 1 << 14
		v.UV = mgl32.Vec2{tame(v.UV[0], mostRepeats), tame(v.UV[1], mostRepeats)}
	}
	for i := range l.Faces {
		f := &l.Faces[i]
		element(l, l.Materials, f.Material, "texture")
		if f.Vertices.Count < 3 {
			*f = Face{Material: f.Material}
		}
		if !f.Plane.tame() {
			f.Plane = Plane{}
		}
		l.checkTriangles(f)
		l.checkLightmap(f)
	}
}

func (l *loader) checkTriangles(f *Face) {
	corners := checkSpan(l, l.Vertices, &f.Vertices, "vertices")
	if f.Indices.Count == 0 && len(corners) > MaxPolygonCorners {
		var fan []int32
		for i := int32(2); i < f.Vertices.Count; i++ {
			fan = append(fan, 0, i-1, i)
		}
		l.addTriangles(f, fan)
	}
	if f.Indices.Count%3 != 0 {
		l.damaged("a face has part of a triangle")
	}
	for _, corner := range checkSpan(l, l.Indices, &f.Indices, "triangle corners") {
		element(l, corners, corner, "corner")
	}
}

func (l *loader) checkLightmap(f *Face) {
	lm := &f.Lightmap
	for _, layer := range lm.Layers {
		if min(lm.Width, lm.Height) < 1 || max(lm.Width, lm.Height) > maxLightmapSize || len(layer.RGB) != 3*int(lm.Width*lm.Height) {
			l.damaged("a lightmap is not of its stated size")
		}
		l.spend(len(layer.RGB) / 8)
	}
	corners := section(l, l.Vertices, f.Vertices, "vertices")
	for i := range corners {
		uv := &corners[i].LightUV
		uv[0], uv[1] = clamp(uv[0], 0, float32(max(lm.Width-1, 0))), clamp(uv[1], 0, float32(max(lm.Height-1, 0)))
	}
}

func (l *loader) checkLeaves() {
	for i := range l.Leaves {
		leaf := &l.Leaves[i]
		leaf.Bounds.tame()
		checkSpan(l, l.LeafFaces, &leaf.Faces, "leaf faces")
		for _, brush := range checkSpan(l, l.LeafBrushes, &leaf.Brushes, "leaf brushes") {
			l.spend(int(element(l, l.Brushes, brush, "brush").Sides.Count) / 4)
		}
		if leaf.Cluster < -1 || int(leaf.Cluster) >= l.Clusters {
			l.damaged("it has no cluster %d", leaf.Cluster)
		}
	}
	for _, face := range l.LeafFaces {
		element(l, l.Faces, face, "face")
	}
	for _, brush := range l.LeafBrushes {
		element(l, l.Brushes, brush, "brush")
	}
}

func (l *loader) checkBrushes() {
	for i := range l.Brushes {
		b := &l.Brushes[i]
		b.Bounds.tame()
		l.within(int(b.Sides.Count), maxBrushSides, "sides of a brush")
		if len(checkSpan(l, l.BrushSides, &b.Sides, "brush sides")) == 0 {
			b.Contents = 0 // or it would fill all space
		}
	}
	for i := range l.BrushSides {
		side := &l.BrushSides[i]
		element(l, l.Planes, side.Plane, "plane")
		if side.Material < 0 || int(side.Material) >= len(l.Materials) {
			side.Material = -1
		}
	}
}

func (l *loader) checkModels() {
	for i := range l.Models {
		l.Models[i].Bounds.tame()
		checkSpan(l, l.Faces, &l.Models[i].Faces, "faces")
	}
}

func (l *loader) checkAreas() {
	l.Areas = 1
	count := func(area int32) {
		if area < 0 || area >= maxAreas {
			l.damaged("it has no area %d", area)
		}
		l.Areas = max(l.Areas, int(area)+1)
	}
	for i := range l.Leaves {
		count(l.Leaves[i].Area)
	}
	for _, p := range l.AreaPortals {
		count(p.Areas[0])
		count(p.Areas[1])
		if p.Number < 0 || p.Number >= maxAreas {
			l.damaged("it has no area portal %d", p.Number)
		}
	}
}
