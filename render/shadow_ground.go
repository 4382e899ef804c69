package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
)

const (
	// mostPieces bounds the work of a shadow on finely cut ground.
	mostPieces = 256
	// grazing is the least cosine between a light and a surface that takes its shadows.
	grazing = 0.05
)

// receivers is the ground that a shadow falls on, walls included, in its mask's coordinates.
type receivers struct {
	surfaces []receiver
	corners  []frame.Vertex
	// shown is what the light reaches of the surfaces, with nothing else in between.
	shown []litPiece
	// bounds holds those, in the map.
	bounds bsp.Box
}

// receiver is what a flat polygon of the map has within a shadow's reach.
type receiver struct {
	litPiece
	face int32
	// low and high bound its corners.
	low, high mgl32.Vec3
	depth     frame.Plane
	// light is a place in the lightmap or, where that is nil, the light itself.
	light    [3]frame.Plane
	lightmap *frame.Lightmap
}

// litPiece is a convex, clockwise part of a surface.
type litPiece struct{ surface, first, end int32 }

func newReceivers() receivers {
	const usual = 64
	return receivers{surfaces: make([]receiver, 0, usual), shown: make([]litPiece, 0, 2*usual), corners: make([]frame.Vertex, 0, 16*usual)}
}

func (g *receivers) store(surface int32, corners []frame.Vertex) litPiece {
	g.corners = append(g.corners, corners...)
	return litPiece{surface, int32(len(g.corners) - len(corners)), int32(len(g.corners))}
}

// walkMarks notes the nodes and faces that a walk of the tree has met.
type walkMarks struct {
	walk         uint32
	nodes, faces []uint32
}

func (m *walkMarks) fit(l *level) {
	m.nodes, m.faces = frame.Resize(m.nodes, len(l.Nodes)), frame.Resize(m.faces, len(l.Faces))
}

func (m *walkMarks) first(of []uint32, i int32) bool {
	first := of[i] != m.walk
	of[i] = m.walk
	return first
}

// shadowVolume is a box that lies along a mask's axes, and holds all of its shadow.
type shadowVolume struct {
	centre mgl32.Vec3
	// halves reach from the centre to its sides.
	halves [3]mgl32.Vec3
	bounds bsp.Box
}

func (m *shadowMask) volume() (v shadowVolume) {
	half := mgl32.Vec3{float32(m.Rect.Dx()) * m.texel, float32(m.Rect.Dy()) * m.texel, m.far - m.near}.Mul(0.5)
	v.centre = m.origin.Add(m.axes.compose(half.Add(mgl32.Vec3{0, 0, m.near})))
	for i := range v.halves {
		v.halves[i] = m.axes[i].Mul(half[i])
	}
	v.bounds = placeBox(bsp.Box{Min: half.Mul(-1), Max: half}, v.centre, &m.axes)
	return v
}

func (v *shadowVolume) sidesOf(p *bsp.Plane) (front, back bool) {
	n, h := &p.Normal, &v.halves
	reach := abs(dot(n, h[0][0], h[0][1], h[0][2])) + abs(dot(n, h[1][0], h[1][1], h[1][2])) + abs(dot(n, h[2][0], h[2][1], h[2][2]))
	distance := height(p, &v.centre)
	return distance >= -reach, distance <= reach
}

// findReceivers gathers the ground of a shadow. It takes in what the eye cannot see,
// since a floor that is out of sight still keeps the shadow from the one below.
func (w *shadowWorker) findReceivers(s *shadow) {
	g, l := &s.ground, w.r.level
	g.surfaces, g.corners, g.shown = g.surfaces[:0], g.corners[:0], g.shown[:0]
	if s.mask.Rect.Empty() {
		return
	}
	v := s.mask.volume()
	if !w.r.mayShow(v.bounds) {
		return
	}
	w.marks.walk++
	w.receiversInTree(s, &v, l.Models[0].Root)
	for i := range w.r.movers {
		m := &w.r.movers[i]
		w.r.level.groundOf(m, &v.bounds, func(index int32) { w.receiversInFace(s, index, m) })
	}
	w.uncover(g)
	for i, p := range g.shown {
		for j, c := range g.corners[p.first:p.end] {
			at := s.mask.toMap(mgl32.Vec3{c.X, c.Y, c.Z})
			if i+j == 0 {
				g.bounds = bsp.Box{Min: at, Max: at}
			}
			g.bounds.Min, g.bounds.Max = stretchBox(g.bounds.Min, g.bounds.Max, at)
		}
	}
}

// stretchBox returns the corners of a box, moved out to hold a point.
func stretchBox(low, high, p mgl32.Vec3) (mgl32.Vec3, mgl32.Vec3) {
	return mgl32.Vec3{lesser(low[0], p[0]), lesser(low[1], p[1]), lesser(low[2], p[2])},
		mgl32.Vec3{greater(high[0], p[0]), greater(high[1], p[1]), greater(high[2], p[2])}
}

func (w *shadowWorker) receiversInTree(s *shadow, v *shadowVolume, child int32) {
	l := w.r.level
	for child >= 0 {
		node := &l.Nodes[child]
		front, back := v.sidesOf(&l.Planes[node.Plane])
		if front && back {
			if !w.marks.first(w.marks.nodes, child) {
				return
			}
			w.receiversInTree(s, v, node.Children[0])
		}
		child = node.Children[bit(back)]
	}
	leaf := &l.Leaves[-1-child]
	for _, index := range l.LeafFaces[leaf.Faces.First:leaf.Faces.End()] {
		if f := &l.faces[index]; f.ground && overlap(&f.bounds, &v.bounds) && w.marks.first(w.marks.faces, index) {
			w.receiversInFace(s, index, nil)
		}
	}
}

// receiversInFace gathers a face of the world or, if m is not nil, of a mover.
func (w *shadowWorker) receiversInFace(s *shadow, index int32, m *mover) {
	l, levels := w.r.level, &w.r.curve.levels
	f := &l.Faces[index]
	if normal := f.Plane.Normal; m == nil && normal != (mgl32.Vec3{}) && normal.Dot(s.light.towards) < grazing {
		return
	}
	w.corners = w.corners[:0]
	for _, v := range l.corners(f) {
		if m != nil {
			v.Position = m.turned.compose(v.Position).Add(m.Origin)
		}
		at, light := s.mask.fromMap(v.Position), [3]float32{v.LightUV[0], v.LightUV[1]}
		if l.lightmaps.faces[index].Cells == nil {
			light = [3]float32{float32(levels[v.Light.R]), float32(levels[v.Light.G]), float32(levels[v.Light.B])}
		}
		w.corners = append(w.corners, frame.Vertex{X: at[0], Y: at[1], Z: at[2], Light: light})
	}
	if f.Indices.Count == 0 {
		w.clipper.corners = append(w.clipper.corners[:0], w.corners...)
		w.addSurface(s, index)
	}
	for indices := l.Indices[f.Indices.First:f.Indices.End()]; len(indices) >= 3; indices = indices[3:] {
		w.clipper.corners = append(w.clipper.corners[:0], w.corners[indices[0]], w.corners[indices[1]], w.corners[indices[2]])
		w.addSurface(s, index)
	}
}

// addSurface gathers what is in the shadow's reach of the clipper's polygon, if it faces the light.
func (w *shadowWorker) addSurface(s *shadow, face int32) {
	m, g, c := &s.mask, &s.ground, &w.clipper
	// Half a texel is left all round, so that the filter reaches no other shadow in the atlas.
	right, bottom := float32(m.Rect.Dx())-0.5, float32(m.Rect.Dy())-0.5
	for _, by := range [...]boundary{{1, 0, 0, -0.5}, {-1, 0, 0, right}, {0, 1, 0, -0.5}, {0, -1, 0, bottom}, {0, 0, 1, -m.near}, {0, 0, -1, m.far}, m.behind} {
		c.cut(by)
		if len(c.corners) < 3 {
			return
		}
	}
	on := receiver{face: face}
	const steepest = 1/(grazing*grazing) - 1
	if !on.fit(c.corners) || on.depth.PerX*on.depth.PerX+on.depth.PerY*on.depth.PerY > steepest*m.texel*m.texel || len(g.surfaces) == mostPieces {
		return
	}
	on.litPiece = g.store(int32(len(g.surfaces)), c.corners)
	g.surfaces = append(g.surfaces, on)
}

// fit sets the planes and bounds of a surface, and reports whether its corners run clockwise.
func (s *receiver) fit(corners []frame.Vertex) bool {
	a, b, c, area := &corners[0], &corners[1], &corners[2], float32(0)
	s.low = mgl32.Vec3{a.X, a.Y, a.Z}
	s.high = s.low
	for i := 1; i < len(corners); i++ {
		p, q := &corners[i-1], &corners[i]
		s.low, s.high = stretchBox(s.low, s.high, mgl32.Vec3{q.X, q.Y, q.Z})
		if twice := (p.X-a.X)*(q.Y-a.Y) - (p.Y-a.Y)*(q.X-a.X); twice > area {
			b, c, area = p, q, twice
		}
	}
	plane := func(atA, atB, atC float32) frame.Plane {
		perX, perY := ((atB-atA)*(c.Y-a.Y)-(atC-atA)*(b.Y-a.Y))/area, ((atC-atA)*(b.X-a.X)-(atB-atA)*(c.X-a.X))/area
		return frame.Plane{At: atA - perX*a.X - perY*a.Y, PerX: perX, PerY: perY}
	}
	s.depth = plane(a.Z, b.Z, c.Z)
	for i := range s.light {
		s.light[i] = plane(a.Light[i], b.Light[i], c.Light[i])
	}
	return area > slightArea
}
