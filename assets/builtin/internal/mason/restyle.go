package mason

import (
	"cmp"
	"slices"
)

// Restyle runs build, and then swaps textures in all that it added, so that the
// same pieces can be had in other materials.
func (m *Map) Restyle(swaps map[string]string, build func()) {
	rooms, entities := len(m.rooms), len(m.entities)
	build()
	swap := func(texture *string) { *texture = cmp.Or(swaps[*texture], *texture) }
	for i := range m.rooms[rooms:] {
		r := &m.rooms[rooms+i]
		swap(&r.Floor)
		swap(&r.Walls)
		swap(&r.Ceiling)
	}
	for _, e := range m.entities[entities:] {
		for i := range e.solids {
			e.solids[i] = slices.Clone(e.solids[i]) // another entity may have the same piece
			for k := range e.solids[i] {
				swap(&e.solids[i][k].paint.Texture)
			}
		}
	}
}
