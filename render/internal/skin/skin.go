// Package skin takes a mesh from its bind pose to lit triangles on the screen.
//
// Each of its two loops is written in Go and in AVX2 assembly. The assembly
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
	// FogDensity is as frame.Unfogged takes it, and 0 for none. FogColour runs to 255.
	FogDensity float32
	FogColour  mgl32.Vec3
}

// Skinner projects and culls meshes. Goroutines may share one.
type Skinner struct{ vector bool }

// NewSkinner returns a skinner that uses vector instructions if the processor
// has them, unless it is asked to be portable.
func NewSkinner(portable bool) Skinner { return Skinner{vector: !portable && hasVector()} }

// Project skins, lights and projects a mesh's vertices, and appends them to points.
// A point nearer than Stage.Near gets depth 0, and whole is true if there is none.
func (s Skinner) Project(points []frame.Point, m *Mesh, bones []Bone, stage *Stage) (_ []frame.Point, whole bool) {
	count, first := len(m.vertices), len(points)
	if count == 0 || len(bones) < m.bones {
		return points, true
	}
	points = grow(points, count)
	if s.vector {
		return points, projectVector(&points[first], &m.groups[0], len(m.groups), &m.pulls[0], &bones[0], stage)
	}
	whole = true
	for i := range m.vertices {
		points[first+i] = stage.project(&m.vertices[i], bones)
		whole = whole && points[first+i].Z != 0
	}
	return points, whole
}

// grow lengthens a slice, without clearing what it takes in.
func grow[T any](s []T, by int) []T {
	if len(s)+by > cap(s) {
		return append(s, make([]T, by)...)
	}
	return s[:len(s)+by]
}

// place skins a vertex. The normal may have any length.
func (v *vertex) place(bones []Bone) (position, normal mgl32.Vec3) {
	for i, weight := range v.weights {
		if weight == 0 {
			continue
		}
		b := &bones[v.bones[i]]
		for row := range 3 {
			x, y, z := b[row], b[4+row], b[8+row]
			position[row] += weight * (x*v.position[0] + y*v.position[1] + z*v.position[2] + b[12+row])
			normal[row] += weight * (x*v.normal[0] + y*v.normal[1] + z*v.normal[2])
		}
	}
	return position, normal
}

func (s *Stage) project(v *vertex, bones []Bone) frame.Point {
	position, normal := v.place(bones)
	x, y, z := normal[0], normal[1], normal[2]
	scale := 1 / float32(math.Sqrt(float64(x*x+y*y+z*z)))
	r, g, b := s.Ambient[0], s.Ambient[1], s.Ambient[2]
	for i := range s.Lights {
		l := &s.Lights[i]
		if share := (x*l.Towards[0] + y*l.Towards[1] + z*l.Towards[2]) * scale; share > 0 {
			r, g, b = r+share*l.Colour[0], g+share*l.Colour[1], b+share*l.Colour[2]
		}
	}
	seen := frame.Unfogged(s.FogDensity * position[2])
	lit := func(channel int, light float32) uint32 {
		colour, fog := float32(uint8(v.colour>>(8*channel)))*light, s.FogColour[channel]
		if !(colour < 255) {
			colour = 255
		}
		return uint32(uint8(fog+(colour-fog)*seen+0.5)) << (8 * channel)
	}
	p := s.screen(position[0], position[1], position[2])
	p.Colour = lit(0, r) | lit(1, g) | lit(2, b)
	return p
}

func (s *Stage) screen(x, y, z float32) frame.Point {
	if !(z >= s.Near) {
		return frame.Point{}
	}
	z = 1 / z
	return frame.Point{X: x*(s.Focal*z) + s.Width/2, Y: y*(s.Focal*z) + s.Height/2, Z: s.Nearness * z}
}
