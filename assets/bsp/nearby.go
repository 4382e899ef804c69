package bsp

import "slices"

// AppendFacesNear appends, once each, the world's faces in the leaves that a box touches.
// It gives up on the rest of a box that touches very many.
func (m *Map) AppendFacesNear(faces []int32, box Box) []int32 {
	first, patience := len(faces), 1<<15 // leaves and faces
	m.anyLeaf(m.Models[0].Root, box, func(leaf int32) bool {
		s := m.Leaves[leaf].Faces
		patience -= 1 + int(s.Count)
		if patience >= 0 {
			faces = append(faces, m.LeafFaces[s.First:s.End()]...)
		}
		return patience < 0
	})
	slices.Sort(faces[first:])
	return faces[:first+len(slices.Compact(faces[first:]))]
}
