package skin

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/model"
	"footfall/render/internal/frame"
)

const (
	// group is how many vertices the vector loop projects at once.
	group = 8
	// boneSize is the size of a Bone in bytes.
	boneSize = 64
	// patchSize is how many triangles are culled into one frame.Patch.
	patchSize = 32
)

// vertex is laid out so that one shuffle pairs its coordinates with two of a
// bone's columns.
type vertex struct {
	x, z, normalX, normalZ float32
	y, one, normalY, _     float32
	weights                [4]float32
	bones                  [4]uint32 // in bytes
}

// Mesh is a model's mesh, checked and laid out for skinning.
type Mesh struct {
	// UVs has an entry for each point that Project makes.
	UVs []mgl32.Vec2
	// Twins is for frame.Mesh. It is nil where few vertices have a twin.
	Twins []uint32
	// vertices and colours are padded to a whole group.
	vertices []vertex
	colours  []uint32
	// triangles run clockwise, and name only vertices that there are.
	triangles [][3]uint32
	// bones is one more than the highest bone that a vertex names.
	bones int
}

// NewMesh prepares a mesh whose vertices may name some number of bones; others
// count as the first.
func NewMesh(from *model.Mesh, bones int) *Mesh {
	padded := (len(from.Vertices) + group - 1) / group * group
	m := &Mesh{
		UVs: make([]mgl32.Vec2, padded), vertices: make([]vertex, padded), colours: make([]uint32, padded), bones: 1,
	}
	for i := range from.Vertices {
		m.setVertex(i, &from.Vertices[i], bones)
	}
	for i := 0; i+2 < len(from.Indices); i += 3 {
		a, b, c := from.Indices[i], from.Indices[i+1], from.Indices[i+2]
		if uint64(max(a, b, c)) >= uint64(len(from.Vertices)) {
			continue
		}
		m.triangles = append(m.triangles, [3]uint32{a, c, b})
		if from.Material.TwoSided {
			m.triangles = append(m.triangles, [3]uint32{a, b, c})
		}
	}
	m.gather(m.triangles)
	m.findTwins()
	return m
}

// findTwins matches the vertices that a hard edge or a seam has split.
func (m *Mesh) findTwins() {
	first, twins := map[vertex]uint32{}, make([]uint32, len(m.vertices))
	for i, v := range m.vertices {
		v.normalX, v.normalY, v.normalZ = 0, 0, 0
		twin, found := first[v]
		if !found {
			twin, first[v] = uint32(i), uint32(i)
		}
		twins[i] = twin
	}
	if len(first) < len(twins)*3/4 {
		m.Twins = twins
	}
}

// gather orders triangles so that those of a patch lie close together, by halving
// them again and again across their longest side.
func (m *Mesh) gather(triangles [][3]uint32) {
	if len(triangles) <= patchSize {
		return
	}
	centre := func(t [3]uint32) mgl32.Vec3 {
		a, b, c := &m.vertices[t[0]], &m.vertices[t[1]], &m.vertices[t[2]]
		return mgl32.Vec3{a.x + b.x + c.x, a.y + b.y + c.y, a.z + b.z + c.z}
	}
	low, high, longest := centre(triangles[0]), centre(triangles[0]), 0
	for _, t := range triangles {
		for axis, x := range centre(t) {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	for axis := range low {
		if high[axis]-low[axis] > high[longest]-low[longest] {
			longest = axis
		}
	}
	slices.SortFunc(triangles, func(a, b [3]uint32) int { return cmp.Compare(centre(a)[longest], centre(b)[longest]) })
	half := (len(triangles)/patchSize + 1) / 2 * patchSize
	m.gather(triangles[:half])
	m.gather(triangles[half:])
}

func (m *Mesh) setVertex(i int, v *model.Vertex, bones int) {
	m.UVs[i], m.colours[i] = v.UV, frame.Pack(v.Colour.R, v.Colour.G, v.Colour.B, 0)
	m.vertices[i] = vertex{
		x: v.Position[0], y: v.Position[1], z: v.Position[2], one: 1,
		normalX: v.Normal[0], normalY: v.Normal[1], normalZ: v.Normal[2], weights: v.Weights,
	}
	for j, bone := range v.Bones {
		if int(bone) < bones {
			m.vertices[i].bones[j], m.bones = uint32(bone)*boneSize, max(m.bones, int(bone)+1)
		}
	}
}

// Room returns the most points, triangles and patches that Project and Cull make
// of the mesh or, if it is to be clipped, that they and Clip make.
func (m *Mesh) Room(clipped bool) (points, triangles, patches int) {
	patches = len(m.triangles)/patchSize + 2
	if clipped {
		return len(m.vertices) + 2*len(m.triangles), 2 * len(m.triangles), patches
	}
	return len(m.vertices), len(m.triangles), patches
}

// Empty reports whether the mesh has nothing to draw.
func (m *Mesh) Empty() bool { return len(m.triangles) == 0 }

// Stretch returns how many repeats of its texture the mesh has to the metre, on
// average, when posed by bones that lead to metres.
func (m *Mesh) Stretch(bones []Bone) float32 {
	var repeats, metres float64
	for _, t := range m.triangles {
		var corners [3]mgl32.Vec3
		for i, index := range t {
			var p placed
			place(&p, &m.vertices[index], bones)
			corners[i] = mgl32.Vec3(p.position[:3])
		}
		u, v := m.UVs[t[1]].Sub(m.UVs[t[0]]), m.UVs[t[2]].Sub(m.UVs[t[0]])
		repeats += math.Abs(float64(u[0]*v[1] - u[1]*v[0]))
		metres += float64(corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Len())
	}
	if !(metres > 0 && repeats > 0) {
		return 0
	}
	return float32(math.Sqrt(repeats / metres))
}
