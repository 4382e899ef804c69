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
	// lanes is how many vertices or triangles the vector loops take at once.
	lanes = 8
	// boneSize and pointSize are the sizes of a Bone and a frame.Point in bytes.
	boneSize, pointSize = 64, 16
)

// vertex is a model's, checked.
type vertex struct {
	position, normal mgl32.Vec3
	weights          [4]float32
	bones            [4]uint16
	colour           uint32
}

// Mesh is a model's mesh, checked and laid out for skinning.
type Mesh struct {
	// UVs has an entry for each point that Project makes.
	UVs []mgl32.Vec2
	// Alphas has one too if the material is blended, and is nil if not.
	Alphas []uint8
	// Twins is for frame.Mesh. It is nil where few vertices have a twin.
	Twins []uint32
	// vertices are padded to a whole group. groups and pulls say the same for the vector loop.
	vertices []vertex
	groups   []group
	pulls    []pull
	// triangles run clockwise, and name only vertices that there are.
	triangles [][3]uint32
	// offsets says the same for the vector loop, in bytes. It is padded to a whole patch.
	offsets [][3]uint32
	// bones is one more than the highest bone that a vertex names.
	bones int
}

// NewMesh prepares a mesh whose vertices may name some number of bones; others
// count as the first.
func NewMesh(from *model.Mesh, bones int) *Mesh {
	if from.Material.TwoSided {
		from = withBacks(from)
	}
	m := &Mesh{bones: 1}
	places := m.setVertices(from.Vertices, bones)
	for i := 0; i+2 < len(from.Indices); i += 3 {
		a, b, c := from.Indices[i], from.Indices[i+1], from.Indices[i+2]
		if uint64(max(a, b, c)) >= uint64(len(from.Vertices)) {
			continue
		}
		a, b, c = places[a], places[b], places[c]
		m.triangles = append(m.triangles, [3]uint32{a, c, b})
	}
	if from.Material.Blended {
		m.Alphas = make([]uint8, len(m.vertices))
		for i, place := range places {
			m.Alphas[place] = from.Vertices[i].Colour.A
		}
	}
	m.gather(m.triangles)
	m.triangles, m.offsets = slices.Clip(m.triangles), make([][3]uint32, m.patches()*frame.PatchSize)
	for i, t := range m.triangles {
		m.offsets[i] = [3]uint32{t[0] * pointSize, t[1] * pointSize, t[2] * pointSize}
	}
	if twins, places := m.weld(); places < len(twins)*3/4 {
		m.Twins = twins
	}
	m.makeGroups()
	return m
}

// weld matches the vertices that a hard edge or a seam has split, and counts the places they are in.
func (m *Mesh) weld() (twins []uint32, places int) {
	first, twins := map[vertex]uint32{}, make([]uint32, len(m.vertices))
	for i, v := range m.vertices {
		v.normal, v.colour = mgl32.Vec3{}, 0
		twin, found := first[v]
		if !found {
			twin, first[v] = uint32(i), uint32(i)
		}
		twins[i] = twin
	}
	return twins, len(first)
}

// gather orders triangles so that those of a patch lie close together, by halving
// them again and again across their longest side.
func (m *Mesh) gather(triangles [][3]uint32) {
	if len(triangles) <= frame.PatchSize {
		return
	}
	centre := func(t [3]uint32) mgl32.Vec3 {
		return m.vertices[t[0]].position.Add(m.vertices[t[1]].position).Add(m.vertices[t[2]].position)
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
	half := (len(triangles)/frame.PatchSize + 1) / 2 * frame.PatchSize
	m.gather(triangles[:half])
	m.gather(triangles[half:])
}

// setVertices brings together those that the same bones move, and returns where each went.
func (m *Mesh) setVertices(from []model.Vertex, bones int) (places []uint32) {
	checked, sets, order := make([]vertex, len(from)), make([]uint64, len(from)), make([]int, len(from))
	for i := range from {
		v := &from[i]
		checked[i] = vertex{position: v.Position, normal: v.Normal, weights: v.Weights, colour: frame.Pack(v.Colour.R, v.Colour.G, v.Colour.B, 0)}
		for j, bone := range v.Bones {
			if int(bone) < bones {
				checked[i].bones[j], m.bones = bone, max(m.bones, int(bone)+1)
			}
		}
		sets[i], order[i] = checked[i].boneSet(), i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(sets[a], sets[b]), a-b) })
	places = make([]uint32, len(from))
	for place := range (len(from) + lanes - 1) / lanes * lanes {
		i := order[min(place, len(from)-1)]
		m.vertices, m.UVs = append(m.vertices, checked[i]), append(m.UVs, from[i].UV)
		places[i] = uint32(min(place, len(from)-1))
	}
	return places
}

func (m *Mesh) patches() int { return (len(m.triangles) + frame.PatchSize - 1) / frame.PatchSize }

// Room returns the most points, triangles and patches that Project and Cull make
// of the mesh or, if it is to be clipped, that they and Clip make.
func (m *Mesh) Room(clipped bool) (points, triangles, patches int) {
	if clipped {
		return len(m.vertices) + 2*len(m.triangles), 3 * len(m.triangles), 3 * m.patches()
	}
	return len(m.vertices), 0, m.patches()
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
			corners[i], _ = m.vertices[index].place(bones)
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
