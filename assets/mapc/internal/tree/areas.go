package tree

import (
	"slices"

	"footfall/assets/mapc/internal/scene"
)

// Gate is an area portal: an opening between two areas that a door can shut.
type Gate struct {
	Number int
	Areas  [2]int
}

// findAreas numbers the regions that area portals cut the map into. Rooms that
// no portal touches share area 1, since engines allow few areas.
func (b *builder) findAreas(l *layout) (areas []int, gates []Gate) {
	plugs := make([]*scene.Brush, len(l.clusters))
	for c, leaf := range l.clusters {
		for _, brush := range b.brushesAt(leaf.cell.Inside()) {
			if brush.Gate != 0 {
				plugs[c] = brush
			}
		}
	}
	areas = make([]int, len(l.clusters))
	count := 0
	for c := range areas {
		if areas[c] != 0 || plugs[c] != nil {
			continue
		}
		members, border := l.region(c, func(c int) bool { return plugs[c] == nil })
		area := 1
		if len(border) > 0 {
			count++
			area = count
		}
		for _, member := range members {
			areas[member] = area
		}
	}
	for c := range areas {
		if areas[c] == 0 {
			gates = append(gates, b.joinAreas(l, c, plugs, areas)...)
		}
	}
	return areas, gates
}

// joinAreas returns the gates of the touching area portals around a cluster,
// and gives their own clusters an area.
func (b *builder) joinAreas(l *layout, start int, plugs []*scene.Brush, areas []int) (gates []Gate) {
	members, border := l.region(start, func(c int) bool { return plugs[c] != nil })
	var sides []int
	for _, c := range border {
		sides = append(sides, areas[c])
	}
	slices.Sort(sides)
	sides = slices.Compact(sides)
	if len(sides) < 2 {
		b.job.Warnf(plugs[start].Line, "the area portal does not separate two areas; make it fill its doorway")
		sides = append(sides, 1)[:1]
	}
	for _, c := range members {
		areas[c] = sides[0]
		for _, other := range sides[1:] {
			if gate := (Gate{plugs[c].Gate, [2]int{sides[0], other}}); !slices.Contains(gates, gate) {
				gates = append(gates, gate)
			}
		}
	}
	return gates
}

// region returns the clusters that belong and are connected to start, and the
// others that they touch.
func (l *layout) region(start int, belongs func(int) bool) (members, border []int) {
	seen := map[int]bool{start: true}
	members = []int{start}
	for i := 0; i < len(members); i++ {
		for _, door := range l.doors[members[i]] {
			switch next := l.portals[door].beyond(members[i]); {
			case seen[next]:
			case belongs(next):
				seen[next], members = true, append(members, next)
			default:
				seen[next], border = true, append(border, next)
			}
		}
	}
	return members, border
}
