package shader

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Deform is one way in which a shader moves a mesh's vertices.
type Deform struct {
	kind deformKind
	wave wave
	// spread is how many turns further on the wave is for each unit of a swell, or
	// each repeat of a bulge's texture.
	spread float32
	// along is the way that a slide goes.
	along mgl32.Vec3
}

type deformKind uint8

const (
	swell deformKind = iota
	bulge
	slide
	shimmer
	// A sprite faces the eye, and a beam turns to it about its long axis.
	sprite
	beam
)

func parseDeform(line words) (Deform, bool) {
	const perRadian = 1 / (2 * math.Pi)
	switch line.at(1) {
	case "wave":
		d := Deform{kind: swell, wave: parseWave(line, 3)}
		if length := line.number(2); abs(length) > 1e-3 {
			d.spread = 1 / length
		}
		return d, true
	case "bulge":
		return Deform{kind: bulge, spread: line.number(2) * perRadian, wave: wave{amplitude: line.number(3), frequency: line.number(4) * perRadian}}, true
	case "move":
		return Deform{kind: slide, along: line.vector(2), wave: parseWave(line, 5)}, true
	case "normal":
		return Deform{kind: shimmer, wave: wave{shape: noise, amplitude: line.number(2), frequency: line.number(3)}}, true
	case "autosprite":
		return Deform{kind: sprite}, true
	case "autosprite2":
		return Deform{kind: beam}, true
	}
	return Deform{}, false
}

// Reach returns how far the deform may take a mesh out of a box that holds it, given
// the length of that box's diagonal.
func (d *Deform) Reach(diagonal float32) float32 {
	switch d.kind {
	case swell, bulge:
		return d.wave.reach()
	case slide:
		return d.wave.reach() * d.along.Len()
	case sprite, beam:
		return diagonal / 2
	}
	return 0
}

// Apply moves a mesh.
func (d *Deform) Apply(m *Mesh, view *View) {
	switch d.kind {
	case sprite:
		m.faceEye(view)
	case beam:
		for rest := m.Vertices; len(rest) >= 4; rest = rest[4:] {
			turnBeam((*[4]Vertex)(rest), view)
		}
	default:
		for i := range m.Vertices {
			d.move(&m.Vertices[i], view.Seconds)
		}
	}
}

func (d *Deform) move(v *Vertex, seconds float64) {
	place := v.Position[0] + v.Position[1] + v.Position[2]
	switch d.kind {
	case swell:
		v.Position = v.Position.Add(v.Normal.Mul(d.wave.at(seconds, place*d.spread)))
	case bulge:
		v.Position = v.Position.Add(v.Normal.Mul(d.wave.at(seconds, v.UV[0]*d.spread)))
	case slide:
		v.Position = v.Position.Add(d.along.Mul(d.wave.at(seconds, 0)))
	case shimmer:
		for axis, x := range v.Position {
			v.Normal[axis] += d.wave.at(seconds, place+x+float32(100*axis))
		}
		v.Normal = direction(v.Normal)
	}
}

// faceEye turns each four vertices into an upright square of the same diagonal.
func (m *Mesh) faceEye(view *View) {
	m.Indices = m.Indices[:0]
	for first := int32(0); int(first)+4 <= len(m.Vertices); first += 4 {
		quad := (*[4]Vertex)(m.Vertices[first:])
		centre := quad[0].Position.Add(quad[1].Position).Add(quad[2].Position).Add(quad[3].Position).Mul(0.25)
		m.Square(first, centre, quad[0].Position.Sub(centre).Len()/math.Sqrt2, view)
	}
}

// Square makes four vertices the corners of a whole image that faces the eye, and
// reaches some way to each side of a point. It adds their triangles.
func (m *Mesh) Square(first int32, centre mgl32.Vec3, reach float32, view *View) {
	for i, uv := range [...]mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		v := &m.Vertices[int(first)+i]
		v.Position = centre.Add(view.Right.Mul((2*uv[0] - 1) * reach)).Add(view.Down.Mul((2*uv[1] - 1) * reach))
		v.UV, v.Normal = uv, view.Ahead.Mul(-1)
	}
	m.Indices = append(m.Indices, first, first+1, first+2, first, first+2, first+3)
}

// turnBeam swings a rectangle's two short sides about their middles, to lie across the view.
func turnBeam(quad *[4]Vertex, view *View) {
	ends, shortest := [2][2]*Vertex{}, float32(math.Inf(1))
	for _, p := range [...][4]int{{0, 1, 2, 3}, {0, 2, 1, 3}, {0, 3, 1, 2}} {
		length := quad[p[0]].Position.Sub(quad[p[1]].Position).Len() + quad[p[2]].Position.Sub(quad[p[3]].Position).Len()
		if length < shortest || ends[0][0] == nil {
			ends, shortest = [2][2]*Vertex{{&quad[p[0]], &quad[p[1]]}, {&quad[p[2]], &quad[p[3]]}}, length
		}
	}
	middle := func(end [2]*Vertex) mgl32.Vec3 { return end[0].Position.Add(end[1].Position).Mul(0.5) }
	axis := middle(ends[1]).Sub(middle(ends[0]))
	// across is to the view as was is to the rectangle's front, so the image is not mirrored.
	was, across := quad[0].Normal.Cross(axis), direction(axis.Cross(view.Ahead))
	if was == (mgl32.Vec3{}) {
		was = ends[0][0].Position.Sub(ends[0][1].Position)
	}
	for _, end := range ends {
		centre, side := middle(end), end[0].Position.Sub(end[1].Position)
		half := across.Mul(float32(math.Copysign(float64(side.Len()/2), float64(side.Dot(was)))))
		end[0].Position, end[1].Position = centre.Add(half), centre.Sub(half)
	}
}
