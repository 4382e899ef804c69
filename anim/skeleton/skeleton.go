// Package skeleton holds a figure as its file describes it, in the file's own
// space and units, and evaluates it exactly. anim.NewRig turns a Figure into
// something that is quick to pose.
package skeleton

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Figure is a tree of nodes, the clips that move it and the surface that it
// carries, with Y up. Whoever makes one keeps every index in range and every
// number finite.
type Figure struct {
	// Nodes lists parents before their children.
	Nodes []Node
	Clips []Clip
	Bones []Bone
	// Points are the surface's vertices, and Indices its triangles.
	Points  []Point
	Indices []uint32
}

// Node is a place in the tree.
type Node struct {
	Name string
	// Standard is the node's name in the file's table of humanoid bones, such as
	// VRM's "leftUpperArm", or "".
	Standard string
	// Parent is -1 for a root.
	Parent int
	Rest   Transform
}

// Bone ties points to a node.
type Bone struct {
	Node        int
	InverseBind mgl64.Mat4
	// Rigid is set where the node holds a mesh, and is not a skin's joint.
	Rigid bool
	// Skin is the same for bones whose InverseBinds share a space.
	Skin int
}

// Point is a vertex in the bind pose. Its weights sum to 1, heaviest first.
type Point struct {
	Position mgl32.Vec3
	Bones    [4]uint16
	Weights  [4]float32
}

// Locals returns each node's transform at a time in a clip. A nil clip gives
// the rest pose, as does any property that the clip leaves alone.
func (f *Figure) Locals(clip *Clip, seconds float64) []Transform {
	locals := make([]Transform, len(f.Nodes))
	f.fillLocals(locals, clip, seconds)
	return locals
}

func (f *Figure) fillLocals(locals []Transform, clip *Clip, seconds float64) {
	for i := range f.Nodes {
		locals[i] = f.Nodes[i].Rest
	}
	if clip != nil {
		for i := range clip.Channels {
			c := &clip.Channels[i]
			c.apply(seconds, &locals[c.Node])
		}
	}
}

// Worlds returns each node's matrix in the figure's space.
func (f *Figure) Worlds(locals []Transform) []mgl64.Mat4 {
	worlds := make([]mgl64.Mat4, len(locals))
	f.fillWorlds(worlds, locals)
	return worlds
}

func (f *Figure) fillWorlds(worlds []mgl64.Mat4, locals []Transform) {
	for i := range locals {
		worlds[i] = locals[i].Matrix()
		if parent := f.Nodes[i].Parent; parent >= 0 {
			worlds[i] = worlds[parent].Mul4(worlds[i])
		}
	}
}

// Sampler is the working space for evaluating clips, on one goroutine. The zero Sampler is ready.
type Sampler struct {
	locals []Transform
	worlds []mgl64.Mat4
}

// Worlds returns the matrices of a figure's nodes, a fraction of the way through a
// clip. They last until the next call.
func (s *Sampler) Worlds(f *Figure, clip *Clip, fraction float64) []mgl64.Mat4 {
	if len(s.locals) != len(f.Nodes) {
		s.locals, s.worlds = make([]Transform, len(f.Nodes)), make([]mgl64.Mat4, len(f.Nodes))
	}
	f.fillLocals(s.locals, clip, clip.Time(fraction))
	f.fillWorlds(s.worlds, s.locals)
	return s.worlds
}

// Skin returns where points lie when the nodes are at worlds.
func (f *Figure) Skin(worlds []mgl64.Mat4, points []Point) []mgl64.Vec3 {
	skin := make([]mgl64.Mat4, len(f.Bones))
	for i, b := range f.Bones {
		skin[i] = worlds[b.Node].Mul4(b.InverseBind)
	}
	placed := make([]mgl64.Vec3, len(points))
	for i := range points {
		p := &points[i]
		x, y, z := float64(p.Position[0]), float64(p.Position[1]), float64(p.Position[2])
		for k := 0; k < 4 && p.Weights[k] > 0; k++ {
			m, w := &skin[p.Bones[k]], float64(p.Weights[k])
			for axis := range 3 {
				placed[i][axis] += w * (m[axis]*x + m[4+axis]*y + m[8+axis]*z + m[12+axis])
			}
		}
	}
	return placed
}

// Carriers gives each node the one that stands for it: itself or, for a mesh
// that is only fixed to a bone, that bone. Packers and sites put such a mesh under
// further nodes that never move, and in a skinned figure those do not count.
func (f *Figure) Carriers() []int {
	moves, skinned, rigged := make([]bool, len(f.Nodes)), make([]bool, len(f.Nodes)), false
	for _, c := range f.Clips {
		for _, channel := range c.Channels {
			moves[channel.Node], rigged = true, true
		}
	}
	for _, bone := range f.Bones {
		if !bone.Rigid {
			moves[bone.Node], skinned[bone.Node], rigged = true, true, true
		}
	}
	isParent := make([]bool, len(f.Nodes))
	for i, n := range slices.Backward(f.Nodes) {
		// With neither skin nor clips, any piece may be a limb. Without a surface, any node may.
		moves[i] = moves[i] || n.Standard != "" || !rigged || len(f.Points) == 0
		if n.Parent >= 0 {
			isParent[n.Parent], moves[n.Parent] = true, moves[n.Parent] || moves[i]
		}
	}
	carriers := make([]int, len(f.Nodes))
	for i, n := range f.Nodes {
		carriers[i] = i
		if n.Parent >= 0 && !moves[i] && (!isParent[i] || skinned[carriers[n.Parent]]) {
			carriers[i] = carriers[n.Parent]
		}
	}
	return carriers
}
