package skin

import (
	"slices"

	"footfall/render/internal/frame"
)

// Outline is how a mesh's triangles join, for finding its silhouette: the edges that part
// those which face the eye from the rest. Goroutines may share one.
type Outline struct {
	triangles [][3]uint32
	// sides holds each triangle's edges: twice the place in edges, plus 1 where the
	// triangle runs against that edge.
	sides [][3]uint32
	edges [][2]uint32
}

// NewOutline finds a mesh's edges, across its seams.
func NewOutline(m *Mesh) *Outline {
	o := &Outline{triangles: m.triangles, sides: make([][3]uint32, len(m.triangles))}
	twins, _ := m.weld()
	places := map[[2]uint32]uint32{}
	for i, t := range m.triangles {
		for j := range t {
			from, to := twins[t[j]], twins[t[(j+1)%3]]
			edge := [2]uint32{min(from, to), max(from, to)}
			place, found := places[edge]
			if !found {
				place = uint32(len(o.edges))
				places[edge], o.edges = place, append(o.edges, edge)
			}
			o.sides[i][j] = 2 * place
			if from > to {
				o.sides[i][j]++
			}
		}
	}
	return o
}

// Silhouette fills in all that some meshes cover, with smooth edges. It draws only
// their outlines, so it costs far less than their triangles would.
type Silhouette struct {
	width int
	// steps holds by how much the cover changes at each pixel, from the one on its left.
	steps  []int32
	counts []int32
}

const (
	// Each row of pixels is crossed by this many scan lines.
	scanLines = 2
	// whole is the cover that one of them gives.
	whole = 256 / scanLines
)

// Reserve makes room for a picture of some pixels, and for an outline.
func (s *Silhouette) Reserve(pixels int, o *Outline) {
	s.steps, s.counts = slices.Grow(s.steps[:0], pixels), slices.Grow(s.counts[:0], 2*len(o.edges))
}

// Begin starts a picture.
func (s *Silhouette) Begin(width, height int) {
	s.width, s.steps = width, frame.Resize(s.steps, width*height)
	clear(s.steps)
}

// Add draws a mesh, given the points that Project made of it. They must be in the
// picture, and more than a pixel from its right edge.
func (s *Silhouette) Add(o *Outline, points []frame.Point) {
	s.counts = frame.Resize(s.counts, 2*len(o.edges))
	counts := s.counts
	clear(counts)
	for i := range o.triangles {
		t, sides := &o.triangles[i], &o.sides[i]
		p, q, r := &points[t[0]], &points[t[1]], &points[t[2]]
		var facing int32
		if (q.X-p.X)*(r.Y-p.Y) > (q.Y-p.Y)*(r.X-p.X) {
			facing = 1
		}
		counts[sides[0]] += facing
		counts[sides[1]] += facing
		counts[sides[2]] += facing
	}
	for i, edge := range o.edges {
		if times := counts[2*i] - counts[2*i+1]; times != 0 {
			s.cross(&points[edge[0]], &points[edge[1]], times)
		}
	}
}

// cross notes where an edge, drawn some times, crosses the scan lines. Clockwise outlines
// are entered where they go up.
func (s *Silhouette) cross(from, to *frame.Point, times int32) {
	if from.Y > to.Y {
		from, to, times = to, from, -times
	}
	line, end := int(from.Y*scanLines+0.5), int(to.Y*scanLines+0.5)
	if line == end {
		return
	}
	slope := (to.X - from.X) / (to.Y - from.Y) * (1.0 / scanLines)
	left, right := int32(from.X*whole), int32(to.X*whole)
	left, right = min(left, right), max(left, right)
	for x := from.X + (float32(line)+0.5-from.Y*scanLines)*slope; line < end; line, x = line+1, x+slope {
		place := uint32(min(max(int32(x*whole), left), right))
		steps, past := s.steps[uint(line)/scanLines*uint(s.width)+uint(place/whole):][:2], int32(place%whole)
		steps[0] -= times * (whole - past)
		steps[1] -= times * past
	}
}

// End sets each pixel, by rows, to how much of it is covered.
func (s *Silhouette) End(pixels []uint8) {
	var cover int32
	pixels = pixels[:len(s.steps)]
	for i, step := range s.steps {
		cover += step
		pixels[i] = uint8(min(max(cover, 0), 255))
	}
}
