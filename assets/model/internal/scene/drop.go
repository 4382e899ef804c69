package scene

import "footfall/anim/skeleton"

// Names returns what a primitive may be called by: its node, its mesh and its material.
func (s *Scene) Names(p *Primitive) []string {
	return []string{s.Figure.Nodes[p.Node].Name, p.mesh, p.Material.Name}
}

// Drop takes some primitives out, with their points and triangles.
func (s *Scene) Drop(unwanted func(*Primitive) bool) {
	var kept []Primitive
	var points []skeleton.Point
	var indices []uint32
	for _, p := range s.Primitives {
		if unwanted(&p) {
			continue
		}
		own := s.Figure.Points[p.First:][:p.Count]
		p.First, points = len(points), append(points, own...)
		for _, i := range p.Indices {
			indices = append(indices, uint32(p.First)+i)
		}
		kept = append(kept, p)
	}
	s.Primitives, s.Figure.Points, s.Figure.Indices = kept, points, indices
}
