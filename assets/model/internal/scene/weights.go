package scene

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"footfall/anim/skeleton"
)

// weightSets is how many sets of four joints are searched for the heaviest.
const weightSets = 4

// readWeights binds p's points to its node's skin, or else to the node itself.
func (r *reader) readWeights(p *Primitive, source *gltf.Primitive) error {
	points := r.Figure.Points[p.First:]
	skin := r.doc.Nodes[r.FileNodes[p.Node]].Skin
	if _, weighted := source.Attributes[gltf.JOINTS_0]; skin == nil || !weighted {
		return r.bindRigid(p.Node, points)
	}
	first, count, err := r.skin(*skin)
	if err != nil {
		return err
	}
	if count == 0 {
		return r.bindRigid(p.Node, points)
	}
	for set := range weightSets {
		joints, err := r.attribute(p, source.Attributes, fmt.Sprint("JOINTS_", set), 4)
		if err != nil {
			return err
		}
		weights, err := r.attribute(p, source.Attributes, fmt.Sprint("WEIGHTS_", set), 4)
		if err != nil {
			return err
		}
		for i := range min(len(joints), len(weights), 4*p.Count) {
			if weights[i] <= 0 {
				continue
			}
			if !within(joints[i], count) {
				return fmt.Errorf("a vertex names joint %.0f of %d", joints[i], count)
			}
			addWeight(&points[i/4], uint16(first+int(joints[i])), weights[i])
		}
	}
	for i := range points {
		normaliseWeights(&points[i], uint16(first))
	}
	return nil
}

func (r *reader) bindRigid(node int, points []skeleton.Point) error {
	last := len(r.Figure.Bones) - 1
	if bone := (skeleton.Bone{Node: node, InverseBind: mgl64.Ident4(), Rigid: true}); last < 0 || r.Figure.Bones[last] != bone {
		if err := r.addBone(bone); err != nil {
			return err
		}
		last++
	}
	for i := range points {
		normaliseWeights(&points[i], uint16(last))
	}
	return nil
}

// addWeight keeps the four heaviest weights, in order.
func addWeight(p *skeleton.Point, bone uint16, weight float32) {
	for k := range p.Weights {
		if weight > p.Weights[k] {
			p.Bones[k], bone = bone, p.Bones[k]
			p.Weights[k], weight = weight, p.Weights[k]
		}
	}
}

// normaliseWeights makes them sum to 1. A point without any follows fallback,
// and unused places repeat the first bone, so that no other matrix is fetched.
func normaliseWeights(p *skeleton.Point, fallback uint16) {
	if p.Weights[0] == 0 {
		p.Bones[0], p.Weights[0] = fallback, 1
	}
	sum := p.Weights[0] + p.Weights[1] + p.Weights[2] + p.Weights[3]
	for k := range p.Weights {
		p.Weights[k] /= sum
		if p.Weights[k] == 0 {
			p.Bones[k] = p.Bones[0]
		}
	}
}
