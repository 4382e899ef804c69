package bsp

import (
	"image"
	"image/color"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// projection maps a point to texels or light samples: two axes, each with an offset.
type projection [2]mgl32.Vec4

// at is exact enough to survive large offsets. The product of two float32s fits
// a float64, so a machine that fuses multiply and add gets the same result.
func (p *projection) at(point mgl32.Vec3, axis int) float64 {
	a := &p[axis]
	return float64(point[0])*float64(a[0]) + float64(point[1])*float64(a[1]) + float64(point[2])*float64(a[2]) + float64(a[3])
}

// corners returns a face's own part of Vertices.
func (m *Map) corners(f *Face) []Vertex { return m.Vertices[f.Vertices.First:f.Vertices.End()] }

// addCorners gives a face new, zeroed vertices, or none once the load has failed.
func (l *loader) addCorners(f *Face, count int) []Vertex {
	if !l.spend(count * vertexCost) {
		count = 0
	}
	f.Vertices = Span{int32(len(l.Vertices)), int32(count)}
	l.Vertices = append(l.Vertices, make([]Vertex, count)...)
	return l.corners(f)
}

// addTriangles makes a face a mesh.
func (l *loader) addTriangles(f *Face, indices []int32) {
	if l.spend(len(indices)) {
		f.Indices = Span{int32(len(l.Indices)), int32(len(indices))}
		l.Indices = append(l.Indices, indices...)
	}
}

// mapTexture sets the texture coordinates of corners, dropping the whole repeats
// that would cost them their precision.
func mapTexture(corners []Vertex, p *projection, size image.Point) {
	for axis, texels := range [2]float64{float64(size.X), float64(size.Y)} {
		lowest := math.Inf(1)
		for _, v := range corners {
			lowest = min(lowest, p.at(v.Position, axis))
		}
		repeats := math.Floor(lowest / texels)
		for i := range corners {
			corners[i].UV[axis] = float32(p.at(corners[i].Position, axis)/texels - repeats)
		}
	}
}

// lightEvenly lights a face by one grey in place of any lightmap.
func (l *loader) lightEvenly(f *Face, grey uint8) {
	if !l.spend(int(f.Vertices.Count) / 4) {
		return
	}
	f.Lightmap = Lightmap{}
	corners := l.corners(f)
	for i := range corners {
		corners[i].Light, corners[i].LightUV = color.RGBA{grey, grey, grey, 255}, mgl32.Vec2{}
	}
}

// triangles yields the corners of each of a face's triangles, as indices in Vertices.
func (m *Map) triangles(f *Face) iter.Seq[[3]int32] {
	return func(yield func([3]int32) bool) {
		first := f.Vertices.First
		for i := f.Indices.First; i < f.Indices.End(); i += 3 {
			if !yield([3]int32{first + m.Indices[i], first + m.Indices[i+1], first + m.Indices[i+2]}) {
				return
			}
		}
		for i := first + 2; f.Indices.Count == 0 && i < f.Vertices.End(); i++ {
			if !yield([3]int32{first, i - 1, i}) {
				return
			}
		}
	}
}

func (p Plane) flipped() Plane { return Plane{p.Normal.Mul(-1), -p.Dist} }

// height is how far a point is in front of the plane.
func (p *Plane) height(point mgl32.Vec3) float32 {
	return p.Normal[0]*point[0] + p.Normal[1]*point[1] + p.Normal[2]*point[2] - p.Dist
}
