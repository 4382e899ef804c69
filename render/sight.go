package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// sight knows which parts of the world's tree may be seen from where the eye is,
// by the map's visibility data and its area portals.
type sight struct {
	m *bsp.Map
	// leaves and nodes hold the marks of each. A node may be seen if any leaf
	// under it may.
	leaves []bool
	nodes  []mark
	// everything is true where the eye is outside the world.
	everything bool

	// What the marks were made for.
	cluster, area int32
	closed        []int32
	groups        bsp.AreaGroups
	open          func(portal int32) bool
}

type mark uint8

const (
	unmarked mark = iota
	unseen
	seen
)

func newSight(m *bsp.Map) *sight {
	s := &sight{m: m, leaves: make([]bool, len(m.Leaves)), nodes: make([]mark, len(m.Nodes)), cluster: -2}
	s.open = func(portal int32) bool { return !slices.Contains(s.closed, portal) }
	return s
}

// look brings the marks up to date for an eye.
func (s *sight) look(eye mgl32.Vec3, closed []int32) {
	leaf := &s.m.Leaves[s.m.LeafAt(eye)]
	if leaf.Cluster == s.cluster && leaf.Area == s.area && slices.Equal(closed, s.closed) {
		return
	}
	s.cluster, s.area, s.closed = leaf.Cluster, leaf.Area, append(s.closed[:0], closed...)
	s.everything = leaf.Cluster < 0
	s.groups = s.m.ConnectedAreas(s.open, s.groups)
	clusters := s.m.Visible(leaf.Cluster)
	for i := range s.m.Leaves {
		other := &s.m.Leaves[i]
		s.leaves[i] = s.everything || clusters.Has(other.Cluster) && s.groups.Joined(leaf.Area, other.Area)
	}
	clear(s.nodes)
	s.mark(s.m.Models[0].Root)
}

func (s *sight) mark(child int32) bool {
	if child >= 0 && s.nodes[child] == unmarked {
		children := s.m.Nodes[child].Children
		s.nodes[child] = unseen
		if front, back := s.mark(children[0]), s.mark(children[1]); front || back {
			s.nodes[child] = seen
		}
	}
	return s.sees(child)
}

// sees reports whether any of a node or leaf may be seen.
func (s *sight) sees(child int32) bool {
	if child < 0 {
		return s.leaves[-1-child]
	}
	return s.nodes[child] == seen
}

// seesBox reports whether any of a box may be seen.
func (s *sight) seesBox(box *bsp.Box) bool { return s.everything || s.reaches(s.m.Models[0].Root, box) }

func (s *sight) reaches(child int32, box *bsp.Box) bool {
	if child < 0 || !s.sees(child) {
		return s.sees(child)
	}
	node := &s.m.Nodes[child]
	front, back := sidesOf(&s.m.Planes[node.Plane], box)
	return front && s.reaches(node.Children[0], box) || back && s.reaches(node.Children[1], box)
}
