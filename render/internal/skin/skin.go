// Package skin takes a mesh from its bind pose to lit triangles on the screen.
//
// Each of its three loops is written in Go and in AVX2 assembly. The assembly
// fuses multiplications with sums, so the two agree to rounding, not to the bit.
package skin

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// Bone is four columns of four, the last row unused. It takes the bind pose to
// the view: right of, below and ahead of the eye.
type Bone [16]float32

// Light is light from one direction in the view.
type Light struct {
	// Towards is a unit vector from the surface to the light.
	Towards, Colour mgl32.Vec3
}

// Stage is how a figure is seen and lit.
type Stage struct {
	// Focal is the distance to the screen, and Width and Height its size, in pixels.
	Focal, Width, Height float32
	// Near is where the view starts. A point at distance d has depth Nearness/d.
	Near, Nearness float32
	// Ambient and the lights add up, and multiply the colours of vertices.
	Ambient mgl32.Vec3
	Lights  [4]Light
}

// placed is a skinned vertex in the view. Its normal may have any length.
type placed struct{ position, normal [4]float32 }

// Skinner holds one goroutine's scratch space.
type Skinner struct {
	placed []placed
	vector bool
}

// NewSkinner returns a skinner that uses vector instructions if the processor
// has them, unless it is asked to be portable.
func NewSkinner(portable bool) *Skinner { return &Skinner{vector: !portable && hasVector()} }

// Reserve makes room for projecting a mesh.
func (s *Skinner) Reserve(m *Mesh) {
	if len(s.placed) < len(m.vertices) {
		s.placed = make([]placed, len(m.vertices))
	}
}

// Project skins, lights and projects a mesh's vertices, and appends them to
// points. A point nearer than Stage.Near gets depth 0.
func (s *Skinner) Project(points []frame.Point, m *Mesh, bones []Bone, stage *Stage) []frame.Point {
	count, first := len(m.vertices), len(points)
	if count == 0 || len(bones) < m.bones {
		return points
	}
	s.Reserve(m)
	points = grow(points, count)
	if s.vector {
		placeVector(&s.placed[0], &m.vertices[0], count, &bones[0])
		projectVector(&points[first], &s.placed[0], &m.colours[0], count/group, stage)
		return points
	}
	for i := range m.vertices {
		place(&s.placed[i], &m.vertices[i], bones)
		points[first+i] = stage.project(&s.placed[i], m.colours[i])
	}
	return points
}

// grow lengthens a slice, without clearing what it takes in.
func grow[T any](s []T, by int) []T {
	if len(s)+by > cap(s) {
		return append(s, make([]T, by)...)
	}
	return s[:len(s)+by]
}

func place(out *placed, v *vertex, bones []Bone) {
	*out = placed{}
	for i, weight := range v.weights {
		if weight == 0 {
			continue
		}
		b := &bones[v.bones[i]/boneSize]
		for row := range 3 {
			x, y, z := b[row], b[4+row], b[8+row]
			out.position[row] += weight * (x*v.x + y*v.y + z*v.z + b[12+row])
			out.normal[row] += weight * (x*v.normalX + y*v.normalY + z*v.normalZ)
		}
	}
}

func (s *Stage) project(v *placed, colour uint32) frame.Point {
	x, y, z := v.normal[0], v.normal[1], v.normal[2]
	scale := 1 / float32(math.Sqrt(float64(x*x+y*y+z*z)))
	r, g, b := s.Ambient[0], s.Ambient[1], s.Ambient[2]
	for i := range s.Lights {
		l := &s.Lights[i]
		if share := (x*l.Towards[0] + y*l.Towards[1] + z*l.Towards[2]) * scale; share > 0 {
			r, g, b = r+share*l.Colour[0], g+share*l.Colour[1], b+share*l.Colour[2]
		}
	}
	lit := func(channel uint32, light float32) uint32 {
		return min(uint32(int32(float32(channel&255)*light+0.5)), 255)
	}
	p := s.screen(v.position[0], v.position[1], v.position[2])
	p.Colour = lit(colour, r) | lit(colour>>8, g)<<8 | lit(colour>>16, b)<<16
	return p
}

func (s *Stage) screen(x, y, z float32) frame.Point {
	if !(z >= s.Near) {
		return frame.Point{}
	}
	z = 1 / z
	return frame.Point{X: x*(s.Focal*z) + s.Width/2, Y: y*(s.Focal*z) + s.Height/2, Z: s.Nearness * z}
}
