// Package rendertest builds the maps, models and scenes that the renderer's tests
// and benchmarks share.
package rendertest

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/profile"
)

// Builder makes a map whose world is one leaf.
type Builder struct{ *bsp.Map }

// NewBuilder starts a map with no faces.
func NewBuilder() Builder {
	rules, _ := profile.Named(profile.Quake)
	all := bsp.Box{Min: mgl32.Vec3{-1e6, -1e6, -1e6}, Max: mgl32.Vec3{1e6, 1e6, 1e6}}
	return Builder{&bsp.Map{
		Profile: rules, Clusters: 1, Areas: 1,
		Models: []bsp.Model{{Bounds: all, Root: -1}}, Leaves: []bsp.Leaf{{Bounds: all}},
	}}
}

// Submodel makes the faces that follow a new model's, and returns its number.
func (b Builder) Submodel() int {
	b.Models = append(b.Models, bsp.Model{Bounds: b.Models[0].Bounds, Faces: bsp.Span{First: int32(len(b.Faces))}, Root: -1})
	return len(b.Models) - 1
}

// Material adds a material that shows some textures in turn.
func (b Builder) Material(m bsp.Material, frames ...*bsp.Texture) int32 {
	m.Frames = frames
	b.Materials = append(b.Materials, m)
	return int32(len(b.Materials) - 1)
}

// Plain adds an opaque material of one colour.
func (b Builder) Plain(c color.NRGBA) int32 { return b.Material(bsp.Material{}, Checks(1, 1, c, c)) }

// Quad adds an evenly lit face with one repeat of its texture. Seen from the
// front, it runs right and down from a corner. The face is good until the next.
func (b Builder) Quad(material int32, corner, right, down mgl32.Vec3) *bsp.Face {
	normal := down.Cross(right).Normalize()
	b.Faces = append(b.Faces, bsp.Face{
		Material: material, Vertices: bsp.Span{First: int32(len(b.Vertices)), Count: 4},
		Plane: bsp.Plane{Normal: normal, Dist: normal.Dot(corner)},
	})
	for _, uv := range []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		b.Vertices = append(b.Vertices, bsp.Vertex{
			Position: corner.Add(right.Mul(uv[0])).Add(down.Mul(uv[1])), UV: uv, LightUV: uv,
			Light: color.RGBA{bsp.NeutralLight, bsp.NeutralLight, bsp.NeutralLight, 255},
		})
	}
	b.Models[len(b.Models)-1].Faces.Count++
	if len(b.Models) == 1 {
		b.LeafFaces = append(b.LeafFaces, int32(len(b.Faces)-1))
		b.Leaves[0].Faces.Count++
	}
	return &b.Faces[len(b.Faces)-1]
}

// Wall adds a face at some X that a camera at the origin, with no angles, looks
// straight at. It spans from left to right in -Y, and from top to bottom in Z.
func (b Builder) Wall(material int32, x, left, right, top, bottom float32) *bsp.Face {
	return b.Quad(material, mgl32.Vec3{x, -left, top}, mgl32.Vec3{0, left - right, 0}, mgl32.Vec3{0, 0, bottom - top})
}

// Floor adds a level face from near to far in X, and as wide each way in Y.
func (b Builder) Floor(material int32, z, near, far, wide float32) *bsp.Face {
	return b.Quad(material, mgl32.Vec3{far, wide, z}, mgl32.Vec3{0, -2 * wide, 0}, mgl32.Vec3{near - far, 0, 0})
}

// Corners returns a face's vertices, to be changed.
func (b Builder) Corners(f *bsp.Face) []bsp.Vertex {
	return b.Vertices[f.Vertices.First:f.Vertices.End()]
}

// Repeat makes a face show its texture several times each way.
func (b Builder) Repeat(f *bsp.Face, times float32) *bsp.Face {
	for i := range b.Corners(f) {
		b.Corners(f)[i].UV = b.Corners(f)[i].UV.Mul(times)
	}
	return f
}

// Light gives a quad a layer of grey light, listed by rows of two corners.
func Light(f *bsp.Face, style uint8, levels [4]byte) {
	layer := bsp.LightLayer{Style: style}
	for _, level := range levels {
		layer.RGB = append(layer.RGB, level, level, level)
	}
	f.Lightmap = bsp.Lightmap{Width: 2, Height: 2, Layers: append(f.Lightmap.Layers, layer)}
}

// Checks returns a square texture of some texels, in checks of some texels. The
// top left check has the first colour.
func Checks(size, check int, first, second color.NRGBA) *bsp.Texture {
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	for i := range size * size {
		x, y := i%size, i/size
		img.SetNRGBA(x, y, [2]color.NRGBA{first, second}[(x/check+y/check)%2])
	}
	return &bsp.Texture{Image: img}
}

// Grey returns an opaque grey.
func Grey(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 255} }

// Strips returns a map with a wide, pale wall at X = 50. It is cut into strips whose
// corners fall along one another's edges.
func Strips() *bsp.Map {
	b := NewBuilder()
	pale := b.Plain(Grey(200))
	for row := range 300 {
		top, count := float32(row*2-298), 3+row%7
		for i := range count {
			b.Wall(pale, 50, float32(i)*600/float32(count)-300, float32(i+1)*600/float32(count)-300, top, top-2)
		}
	}
	return b.Map
}
