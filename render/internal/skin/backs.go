package skin

import (
	"hash/maphash"
	"slices"

	"footfall/assets/model"
)

// withBacks returns a two-sided mesh as a one-sided one that has each triangle twice.
// The backs are lit as they face, by vertices of their own with the normals reversed.
// Most exporters call everything two-sided, so a closed mesh is spared those: its backs
// show only from inside.
func withBacks(from *model.Mesh) *model.Mesh {
	out, first := &model.Mesh{Vertices: from.Vertices, Material: from.Material}, uint32(0)
	for t := range slices.Chunk(from.Indices[:len(from.Indices)/3*3], 3) {
		if uint64(slices.Max(t)) < uint64(len(from.Vertices)) {
			out.Indices = append(out.Indices, t...)
		}
	}
	if m := &from.Material; !m.Unlit && (m.Masked || m.Blended || !closed(out)) {
		first, out.Vertices = uint32(len(from.Vertices)), slices.Concat(from.Vertices, from.Vertices)
		for i := range from.Vertices {
			out.Vertices[int(first)+i].Normal = from.Vertices[i].Normal.Mul(-1)
		}
	}
	for t := range slices.Chunk(out.Indices, 3) {
		out.Indices = append(out.Indices, first+t[0], first+t[2], first+t[1])
	}
	return out
}

// closed reports whether a mesh has no rim, and faces outwards.
func closed(m *model.Mesh) bool {
	// Without a rim each edge is run once each way, and so their hashes cancel.
	seed, rim, volume := maphash.MakeSeed(), uint64(0), float32(0)
	for t := range slices.Chunk(m.Indices, 3) {
		a, b, c := m.Vertices[t[0]].Position, m.Vertices[t[1]].Position, m.Vertices[t[2]].Position
		p, q, r := maphash.Comparable(seed, a), maphash.Comparable(seed, b), maphash.Comparable(seed, c)
		rim += edgeHash(p, q) + edgeHash(q, r) + edgeHash(r, p)
		volume += a.Dot(b.Cross(c))
	}
	return rim == 0 && volume > 0
}

// edgeHash changes its sign with the edge's direction.
func edgeHash(from, to uint64) uint64 { return from * to * (to - from) }
