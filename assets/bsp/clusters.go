package bsp

import "slices"

// AppendClusters appends each cluster that a box touches, unless it is listed already.
func (m *Map) AppendClusters(clusters []int32, box Box) []int32 {
	m.anyLeaf(m.Models[0].Root, box, func(leaf int32) bool {
		if cluster := m.Leaves[leaf].Cluster; cluster >= 0 && !slices.Contains(clusters, cluster) {
			clusters = append(clusters, cluster)
		}
		return false
	})
	return clusters
}
