// Package surface finds where a ray meets a skinned mesh, and skins only the few
// triangles that are near the ray.
//
// Triangles are kept in a bounding volume hierarchy that is never refitted. Each
// node has a box, in the bind pose, for each bone that moves its vertices. A
// skinned vertex is a weighted mean of where its bones put it, so in any pose it
// is within the convex hull of those boxes as the bones carry them.
package surface

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/internal/geom"
)

const (
	// leafSize is the most triangles in a leaf.
	leafSize = 4
	// mostBoxes is the most bones for which a node is worth testing. One with more
	// holds so much of the body that it is always entered.
	mostBoxes = 24
)

// Vertex is a point in the bind pose. Bones index the skin matrices, and Weights
// are not negative and sum to 1.
type Vertex struct {
	Position mgl32.Vec3
	Bones    [4]uint16
	Weights  [4]float32
}

// Mesh is a list of triangles that stop rays alike.
type Mesh struct {
	// Material names what it is made of.
	Material string
	Vertices []Vertex
	// Indices lists triangles, anticlockwise seen from the front.
	Indices []uint32
	// TwoSided triangles also stop a ray that comes from behind.
	TwoSided bool
	// Mask, if not nil, says where the triangles have holes.
	Mask Mask
}

// Mask is the holes in a mesh.
type Mask interface {
	// Solid reports whether there is anything at a weighted mean of three vertices.
	Solid(corners [3]uint32, shares [3]float32) bool
}

// Surface is some meshes, ready for rays. It never changes once built, so
// goroutines may share it.
type Surface struct {
	meshes    []Mesh
	triangles []triangle
	// nodes are in depth-first order.
	nodes []node
	boxes []box
}

type triangle struct {
	mesh    int32
	corners [3]uint32
}

// span is a range of indices, without its end.
type span struct{ first, end int32 }

type node struct {
	// boxes is empty for a node that is always entered, and triangles for all but leaves.
	boxes, triangles span
	// second is its second child, or 0 for a leaf. The first follows it.
	second int32
}

// box holds, in the bind pose, those of a node's vertices that a bone moves.
type box struct {
	centre, half mgl32.Vec3
	bone         uint16
}

// New prepares meshes, which it keeps. Skin is any usual pose, by which it tells
// which triangles lie together.
func New(meshes []Mesh, skin []geom.Matrix) *Surface {
	b := builder{Surface: &Surface{meshes: meshes}, extents: make([]extent, len(skin))}
	indices := 0
	for m := range meshes {
		indices += len(meshes[m].Indices)
	}
	b.all, b.triangles = make([]placed, 0, indices/3), make([]triangle, 0, indices/3)
	b.nodes = make([]node, 0, 2*(indices/3/leafSize+1))
	for m := range meshes {
		points := make([]geom.Vec, len(meshes[m].Vertices))
		for i := range points {
			points[i] = meshes[m].Vertices[i].skinned(skin)
		}
		for t := range slices.Chunk(meshes[m].Indices, 3) {
			b.all = append(b.all, placed{triangle{int32(m), [3]uint32(t)}, points[t[0]].Add(points[t[1]]).Add(points[t[2]]).Array()})
		}
	}
	keys := make([]key, len(b.all))
	for i := range keys {
		keys[i] = key(i)
	}
	if len(keys) > 0 {
		b.add(keys)
	}
	return b.Surface
}

// AppendSamples appends a few points, posed by skin matrices, of each mesh whose material is wanted.
func (s *Surface) AppendSamples(points []mgl32.Vec3, skin []geom.Matrix, wanted func(material string) bool) []mgl32.Vec3 {
	const each = 12
	for i := range s.meshes {
		m := &s.meshes[i]
		if !wanted(m.Material) {
			continue
		}
		triangles := len(m.Indices) / 3
		count := min(each, triangles)
		for k := range count {
			var sum geom.Vec
			for _, corner := range m.Indices[(2*k+1)*triangles/(2*count)*3:][:3] {
				sum = sum.Add(m.Vertices[corner].skinned(skin))
			}
			points = append(points, sum.Mul(1.0/3).Array())
		}
	}
	return points
}

func (v *Vertex) skinned(skin []geom.Matrix) (sum geom.Vec) {
	x, y, z := v.Position[0], v.Position[1], v.Position[2]
	for k := range v.Weights {
		if weight := v.Weights[k]; weight > 0 {
			m := &skin[v.Bones[k]]
			sum.X += weight * (m[0]*x + m[1]*y + m[2]*z + m[3])
			sum.Y += weight * (m[4]*x + m[5]*y + m[6]*z + m[7])
			sum.Z += weight * (m[8]*x + m[9]*y + m[10]*z + m[11])
		}
	}
	return sum
}

type builder struct {
	*Surface
	all []placed
	// extents holds, by bone, the node that is being bounded. bones lists those in use.
	extents []extent
	bones   []uint16
}

// placed is a triangle, and the sum of its posed corners.
type placed struct {
	triangle
	at mgl32.Vec3
}

// key has a triangle's index in its low half, and in its high half what it is being ordered by.
type key uint64

func (k key) index() uint32 { return uint32(k) }

// orderedBy returns a key that sorts as a coordinate does.
func (k key) orderedBy(x float32) key {
	bits := math.Float32bits(x)
	bits ^= uint32(int32(bits)>>31) | 1<<31
	return key(bits)<<32 | key(k.index())
}

type extent struct {
	low, high mgl32.Vec3
	used      bool
}

func (e *extent) add(p *mgl32.Vec3) {
	if !e.used {
		*e = extent{*p, *p, true}
	}
	for k := range p {
		e.low[k], e.high[k] = min(e.low[k], p[k]), max(e.high[k], p[k])
	}
}

// add appends the node for some triangles, and all below it.
func (b *builder) add(triangles []key) {
	at := len(b.nodes)
	b.nodes = append(b.nodes, node{})
	var n node
	if len(triangles) <= leafSize {
		n.triangles.first = int32(len(b.triangles))
		for _, k := range triangles {
			t := b.all[k.index()].triangle
			b.triangles = append(b.triangles, t)
			b.includeTriangle(t)
		}
		n.triangles.end, n.boxes = int32(len(b.triangles)), b.takeBoxes()
	} else {
		half := b.divide(triangles)
		b.add(triangles[:half])
		n.second = int32(len(b.nodes))
		b.add(triangles[half:])
		n.boxes = b.merge(b.nodes[at+1].boxes, b.nodes[n.second].boxes)
	}
	b.nodes[at] = n
}

// divide parts triangles across their longest side, and returns where the second half starts.
func (b *builder) divide(triangles []key) int {
	var all extent
	for _, k := range triangles {
		all.add(&b.all[k.index()].at)
	}
	size := all.high.Sub(all.low)
	axis := max(slices.Index(size[:], slices.Max(size[:])), 0)
	for i, k := range triangles {
		triangles[i] = k.orderedBy(b.all[k.index()].at[axis])
	}
	half := (len(triangles)/leafSize + 1) / 2 * leafSize
	geom.Select(triangles, half)
	return half
}

func (b *builder) includeTriangle(t triangle) {
	for _, corner := range t.corners {
		v := &b.meshes[t.mesh].Vertices[corner]
		for k, weight := range v.Weights {
			if weight > 0 {
				b.include(v.Bones[k], v.Position)
			}
		}
	}
}

func (b *builder) include(bone uint16, p mgl32.Vec3) {
	if !b.extents[bone].used {
		b.bones = append(b.bones, bone)
	}
	b.extents[bone].add(&p)
}

// merge returns the boxes of a node whose two children have these.
func (b *builder) merge(first, second span) span {
	if first.first == first.end || second.first == second.end {
		return span{}
	}
	for _, child := range [...]span{first, second} {
		for _, x := range b.boxes[child.first:child.end] {
			b.include(x.bone, x.centre.Sub(x.half))
			b.include(x.bone, x.centre.Add(x.half))
		}
	}
	return b.takeBoxes()
}

// takeBoxes stores the boxes of what has been included, unless there are too many.
func (b *builder) takeBoxes() span {
	first := int32(len(b.boxes))
	for _, bone := range b.bones {
		e := &b.extents[bone]
		if len(b.bones) <= mostBoxes {
			b.boxes = append(b.boxes, box{e.low.Add(e.high).Mul(0.5), e.high.Sub(e.low).Mul(0.5), bone})
		}
		e.used = false
	}
	b.bones = b.bones[:0]
	return span{first, int32(len(b.boxes))}
}
