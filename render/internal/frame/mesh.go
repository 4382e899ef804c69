package frame

import (
	"iter"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"
)

// Mesh is a posed part of a figure.
type Mesh struct {
	Points []Point
	// Triangles name only points that the mesh has. They may be the model's own, and so
	// only those that a patch keeps are drawn.
	Triangles [][3]uint32
	// Twins is nil, or names for each point the first that is in the same place. It
	// may be shorter than Points.
	Twins []uint32
	// Patches are in the order of their triangles, and Boxes has an entry for each.
	Patches []Patch
	Boxes   []Boxes
	// Bounds holds the bounds of all the patches.
	Bounds Rect
	// Texture is nil where the points' colours are final, fog and all. Otherwise they
	// are light, there is a UV for each point, and Level is the mip level to use.
	Texture        *Texture
	UVs            []mgl32.Vec2
	Level          int32
	Masked, Smooth bool
	// Veil is the colour of fog that is laid over a textured mesh, as strongly as its alpha.
	Veil uint32
	// Character tells a body from a prop.
	Character bool
}

// PatchSize is the most triangles in a patch.
const PatchSize = 32

// Patch is a run of a mesh's triangles that lie close together, so that one test
// may reject them all.
type Patch struct {
	// Bounds holds theirs, and Z is the nearest of their Coarse depths.
	Bounds Rect
	Z      int16
	First  int32
	// Kept has a bit for each, from First on, that may show. Those run clockwise on the screen.
	Kept uint32
}

// Boxes holds the pixels that each triangle of a patch may cover, and the Coarse depth of its
// nearest corner. All are zeros unless it is kept.
type Boxes struct{ Left, Top, Right, Bottom, Z [PatchSize]int16 }

// CoarseShift and CoarseBias leave a word of a float's bits, which tells depths from MinZ to MaxZ apart
// to one part in 2,048.
const (
	CoarseShift = 12
	CoarseBias  = 123 << 11
)

// Coarse returns a word that never falls as a depth rises.
func Coarse(z float32) int16 {
	return int16(min(max(int32(math.Float32bits(z))>>CoarseShift-CoarseBias, math.MinInt16), math.MaxInt16))
}

// At returns the bounds of one triangle.
func (b *Boxes) At(i int) Rect { return Rect{b.Left[i], b.Top[i], b.Right[i], b.Bottom[i]} }

// Set changes them, and its depth.
func (b *Boxes) Set(i int, r Rect, z float32) {
	b.Left[i], b.Top[i], b.Right[i], b.Bottom[i], b.Z[i] = r.Left, r.Top, r.Right, r.Bottom, Coarse(z)
}

// Point is a corner of a mesh's triangle. Its colour has no alpha.
type Point struct {
	X, Y, Z float32
	Colour  uint32
}

// Kept yields the triangles that are drawn.
func (m *Mesh) Kept() iter.Seq[*[3]uint32] {
	return func(yield func(*[3]uint32) bool) {
		for i := range m.Patches {
			for kept := m.Patches[i].Kept; kept != 0; kept &= kept - 1 {
				if !yield(&m.Triangles[int(m.Patches[i].First)+bits.TrailingZeros32(kept)]) {
					return
				}
			}
		}
	}
}

// Count returns how many those are.
func (m *Mesh) Count() (count int) {
	for i := range m.Patches {
		count += bits.OnesCount32(m.Patches[i].Kept)
	}
	return count
}
