package bsp

import "bytes"

// ClusterSet has a bit for each cluster, the lowest bit of each byte first.
type ClusterSet []byte

// Has reports whether a cluster is in the set. Cluster -1 never is; one past the
// set's end always is, so that an empty set hides nothing.
func (s ClusterSet) Has(cluster int32) bool {
	return cluster >= 0 && (int(cluster>>3) >= len(s) || s[cluster>>3]&(1<<(cluster&7)) != 0)
}

// Visible returns the clusters that may be seen from one: all of them from
// cluster -1, or in a map without visibility data. The caller must not change
// the set. It allocates only in maps of over about 23,000 clusters.
func (m *Map) Visible(cluster int32) ClusterSet {
	v := &m.vis
	if cluster < 0 || int(cluster) >= len(v.offsets) || v.offsets[cluster] < 0 {
		return v.all
	}
	row := v.data[v.offsets[cluster]:]
	if v.packed {
		return v.unpack(make([]byte, 0, len(v.all)), row)
	}
	return row[:len(v.all):len(v.all)]
}

// BoxVisible reports whether any part of a box is in one of the clusters.
func (m *Map) BoxVisible(box Box, from ClusterSet) bool {
	return m.anyLeaf(m.Models[0].Root, box, func(leaf int32) bool { return from.Has(m.Leaves[leaf].Cluster) })
}

// maxUnpackedVis is the most bytes of rows that are unpacked in advance. Their
// size grows with the square of the map's, so past it they stay packed.
const maxUnpackedVis = 64 << 20

// visibility holds a row of bits for each cluster.
type visibility struct {
	// offsets says where each row starts in data, or holds -1 for a cluster that sees everything.
	offsets []int32
	data    []byte
	packed  bool
	all     ClusterSet
}

// countClusters sets Clusters from the leaves, allowing for at least as many as have rows.
func (l *loader) countClusters(rows int) {
	l.Clusters = rows
	for i := range l.Leaves {
		leaf := &l.Leaves[i]
		if int(leaf.Cluster) >= max(rows, len(l.Leaves)) {
			l.damaged("it has no cluster %d", leaf.Cluster)
			return
		}
		leaf.Cluster = max(leaf.Cluster, -1)
		l.Clusters = max(l.Clusters, int(leaf.Cluster)+1)
	}
}

// setVisibility takes the rows at the offsets in data, where runs of zeros may be
// packed. If they do not fit, the map does without.
func (l *loader) setVisibility(data []byte, offsets []int32, packed bool) {
	v := &l.vis
	v.all = bytes.Repeat([]byte{0xff}, (l.Clusters+7)/8)
	if len(data) == 0 || len(offsets) == 0 || l.err != nil {
		return
	}
	shortest := len(v.all)
	if packed {
		shortest = 1
	}
	for _, offset := range offsets {
		if int(offset) > len(data)-shortest || len(offsets) != l.Clusters {
			l.warnOfVis()
			return
		}
	}
	v.offsets = offsets
	if !packed || len(v.all)*len(offsets) > maxUnpackedVis {
		v.data, v.packed = bytes.Clone(data), packed
		return
	}
	v.data = make([]byte, 0, len(v.all)*len(offsets))
	for i, offset := range offsets {
		if offset >= 0 {
			offsets[i], v.data = int32(len(v.data)), v.unpack(v.data, data[offset:])
		}
	}
}

func (l *loader) warnOfVis() {
	l.warn("the map's visibility data does not fit it, and is not used; run vis on it again")
}

// unpack appends one row, in which a zero byte is followed by how many it stands
// for. Whatever a broken row leaves out is visible.
func (v *visibility) unpack(out, row []byte) []byte {
	end := len(out) + len(v.all)
	for len(out) < end && len(row) > 0 {
		if row[0] != 0 {
			out, row = append(out, row[0]), row[1:]
			continue
		}
		if len(row) < 2 || row[1] == 0 {
			break
		}
		out, row = append(out, make([]byte, min(int(row[1]), end-len(out)))...), row[2:]
	}
	return append(out, v.all[:end-len(out)]...)
}

// AreaGroups gives each area a number that it shares with those joined to it.
type AreaGroups []int32

// Joined reports whether sight and sound can pass between two areas.
func (g AreaGroups) Joined(a, b int32) bool {
	return min(a, b) <= 0 || int(max(a, b)) >= len(g) || g[a] == g[b]
}

// ConnectedAreas groups the areas that open portals join. It reuses the memory of
// groups, which may be nil.
func (m *Map) ConnectedAreas(open func(number int32) bool, groups AreaGroups) AreaGroups {
	groups = groups[:0]
	for area := range m.Areas {
		groups = append(groups, int32(area))
	}
	leader := func(area int32) int32 {
		for ; groups[area] != area; area = groups[area] {
			groups[area] = groups[groups[area]]
		}
		return area
	}
	for _, p := range m.AreaPortals {
		if open(p.Number) {
			groups[leader(p.Areas[0])] = leader(p.Areas[1])
		}
	}
	for area := range groups {
		groups[area] = leader(int32(area))
	}
	return groups
}
