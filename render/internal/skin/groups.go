package skin

import "slices"

// group is vertices that the vector loop takes at once, one to a lane.
type group struct {
	position, normal [3][lanes]float32
	colour           [3][lanes]uint8
	// pulls is how many of the mesh's pulls are the group's: at least one.
	pulls int64
}

// pull is one bone's weight on each vertex of a group.
type pull struct {
	weights [lanes]float32
	bone    int64 // in bytes
}

// boneSet returns the bones that move a vertex, highest first, as a number to sort by.
func (v *vertex) boneSet() (set uint64) {
	var bones [4]uint16
	for i, weight := range v.weights {
		if weight != 0 {
			bones[i] = v.bones[i] + 1
		}
	}
	slices.Sort(bones[:])
	for i, bone := range bones {
		set |= uint64(bone) << (16 * i)
	}
	return set
}

// makeGroups lays the vertices out for the vector loop. A group costs more for each
// bone that moves any of its vertices, so they should be sorted by boneSet.
func (m *Mesh) makeGroups() {
	for vertices := range slices.Chunk(m.vertices, lanes) {
		var g group
		var pulls []pull
		for lane, v := range vertices {
			for axis := range 3 {
				g.position[axis][lane], g.normal[axis][lane] = v.position[axis], v.normal[axis]
				g.colour[axis][lane] = uint8(v.colour >> (8 * axis))
			}
			for i, weight := range v.weights {
				if weight == 0 {
					continue
				}
				// In order of bones, twins in different groups add up to the same bits.
				bone := int64(v.bones[i]) * boneSize
				at, found := slices.BinarySearchFunc(pulls, bone, func(p pull, bone int64) int { return int(p.bone - bone) })
				if !found {
					pulls = slices.Insert(pulls, at, pull{bone: bone})
				}
				pulls[at].weights[lane] += weight
			}
		}
		if len(pulls) == 0 {
			pulls = append(pulls, pull{})
		}
		g.pulls = int64(len(pulls))
		m.groups, m.pulls = append(m.groups, g), append(m.pulls, pulls...)
	}
}
