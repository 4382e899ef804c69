package skeleton

import "slices"

// Adopt returns another figure's clips as they would move this one's nodes of the
// same names, or nil if too few of those are here. It also reports whether the
// two skeletons are alike in size and shape. Otherwise only rotations are taken.
func (f *Figure) Adopt(other *Figure) (clips []Clip, alike bool) {
	const enough = 0.75 // a share of the nodes that move: a file may have the odd extra one, or a posed root
	moves := make([]bool, len(other.Nodes))
	for _, c := range other.Clips {
		for _, channel := range c.Channels {
			moves[channel.Node] = true
		}
	}
	nodes := f.namesakes(other)
	ours, theirs := f.Worlds(f.Locals(nil, 0)), other.Worlds(other.Locals(nil, 0))
	var moving, found, same float64
	alike = true
	for i, n := range other.Nodes {
		if !moves[i] {
			continue
		}
		moving++
		if nodes[i] < 0 {
			continue
		}
		found++
		own := f.Nodes[nodes[i]]
		if own.Rest.Translation.Sub(n.Rest.Translation).Len() <= 0.02*n.Rest.Translation.Len()+1e-6 {
			same++
		}
		// Converters differ in how they turn and scale what the skeleton hangs from.
		if n.Parent >= 0 && own.Parent >= 0 && !slices.Contains(moves[:i], true) {
			near := func(a, b float64) bool { return (a-b)*(a-b) <= 1e-4*theirs[n.Parent].Col(0).LenSqr() }
			alike = ours[own.Parent].Mat3().ApproxFuncEqual(theirs[n.Parent].Mat3(), near)
		}
	}
	if found == 0 || found < enough*moving {
		return nil, false
	}
	alike = alike && same >= enough*found
	for _, c := range other.Clips {
		channels := c.Channels
		c.Channels = nil
		for _, channel := range channels {
			channel.Node = nodes[channel.Node]
			if channel.Node >= 0 && (alike || channel.Property == Rotation) {
				c.Channels = append(c.Channels, channel)
			}
		}
		clips = append(clips, c)
	}
	return clips, alike
}

// RestingLike returns a copy whose nodes are turned at rest as another figure's of
// the same names are.
func (f *Figure) RestingLike(other *Figure) *Figure {
	like := *f
	like.Nodes = slices.Clone(f.Nodes)
	for i, namesake := range other.namesakes(f) {
		if namesake >= 0 && f.Nodes[i].Parent >= 0 {
			like.Nodes[i].Rest.Rotation = other.Nodes[namesake].Rest.Rotation
		}
	}
	return &like
}

// namesakes gives each of another figure's nodes the one here of the same name,
// or -1. Where several have it, the nth goes with the nth.
func (f *Figure) namesakes(other *Figure) []int {
	named := map[string][]int{}
	for i, n := range f.Nodes {
		named[n.Name] = append(named[n.Name], i)
	}
	nodes := make([]int, len(other.Nodes))
	for i, n := range other.Nodes {
		nodes[i] = -1
		if left := named[n.Name]; len(left) > 0 {
			nodes[i], named[n.Name] = left[0], left[1:]
		}
	}
	return nodes
}
