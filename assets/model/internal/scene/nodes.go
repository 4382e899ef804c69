package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"

	"footfall/anim/skeleton"
)

// readNodes lists every node, parents first, and marks those in the scene. The
// others are kept because a skin's joints may be among them.
func (r *reader) readNodes() error {
	if len(r.doc.Nodes) > MaxNodes {
		return tooMany("nodes", MaxNodes)
	}
	isChild, err := r.findChildren()
	if err != nil {
		return err
	}
	r.nodes = make([]int, len(r.doc.Nodes))
	for i := range r.doc.Nodes {
		if !isChild[i] {
			if err := r.addNode(i, -1); err != nil {
				return err
			}
		}
	}
	if len(r.Figure.Nodes) < len(r.doc.Nodes) {
		return errors.New("its nodes form a loop")
	}
	return r.markShown()
}

func (r *reader) findChildren() ([]bool, error) {
	isChild := make([]bool, len(r.doc.Nodes))
	for i := range r.doc.Nodes {
		n, err := item(r.doc.Nodes, i, "node")
		if err != nil {
			return nil, err
		}
		for _, child := range n.Children {
			if _, err := item(r.doc.Nodes, child, "node"); err != nil {
				return nil, err
			}
			if isChild[child] {
				return nil, fmt.Errorf("node %d has two parents", child)
			}
			isChild[child] = true
		}
	}
	return isChild, nil
}

func (r *reader) addNode(i, parent int) error {
	n := r.doc.Nodes[i]
	if !usable(slices.Concat(n.Matrix[:], n.Translation[:], n.Rotation[:], n.Scale[:])) {
		return fmt.Errorf("node %d has a transform that is too large", i)
	}
	rest := skeleton.Transform{
		Translation: n.Translation, Scale: n.Scale,
		Rotation: mgl64.Quat{W: n.Rotation[3], V: mgl64.Vec3(n.Rotation[:3])}.Normalize(),
	}
	if m := n.MatrixOrDefault(); m != gltf.DefaultMatrix {
		rest = skeleton.Decompose(m)
	}
	r.nodes[i] = len(r.Figure.Nodes)
	r.FileNodes = append(r.FileNodes, i)
	r.Figure.Nodes = append(r.Figure.Nodes, skeleton.Node{Name: shorten(n.Name), Parent: parent, Rest: rest})
	for _, child := range n.Children {
		if err := r.addNode(child, r.nodes[i]); err != nil {
			return err
		}
	}
	return nil
}

func usable(numbers []float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return math.Abs(x) > largest })
}

// shorten bounds a name, since names are searched and shown.
func shorten(name string) string { return fmt.Sprintf("%.200s", name) }

// markShown marks the file's chosen scene, or its first, or with none every node.
func (r *reader) markShown() error {
	r.shown = slices.Repeat([]bool{len(r.doc.Scenes) == 0}, len(r.nodes))
	if len(r.doc.Scenes) == 0 {
		return nil
	}
	chosen := 0
	if r.doc.Scene != nil {
		chosen = *r.doc.Scene
	}
	s, err := item(r.doc.Scenes, chosen, "scene")
	if err != nil {
		return err
	}
	for _, root := range s.Nodes {
		if _, err := item(r.doc.Nodes, root, "node"); err != nil {
			return err
		}
		r.shown[r.nodes[root]] = true
	}
	for i, n := range r.Figure.Nodes {
		r.shown[i] = r.shown[i] || n.Parent >= 0 && r.shown[n.Parent]
	}
	return nil
}

func (r *reader) addBone(b skeleton.Bone) error {
	if len(r.Figure.Bones) == maxBones {
		return tooMany("bones", maxBones)
	}
	r.Figure.Bones = append(r.Figure.Bones, b)
	return nil
}

// skin returns the first of a skin's bones and their number.
func (r *reader) skin(i int) (first, count int, err error) {
	s, err := item(r.doc.Skins, i, "skin")
	if err != nil {
		return 0, 0, err
	}
	if first, ok := r.skins[i]; ok {
		return first, len(s.Joints), nil
	}
	r.skins[i] = len(r.Figure.Bones)
	if err := r.addSkin(s); err != nil {
		return 0, 0, fmt.Errorf("skin %d: %w", i, err)
	}
	return r.skins[i], len(s.Joints), nil
}

func (r *reader) addSkin(s *gltf.Skin) (err error) {
	var matrices []float32
	if s.InverseBindMatrices != nil {
		if matrices, err = r.floats(*s.InverseBindMatrices, 16); err != nil {
			return err
		}
		if len(matrices) < 16*len(s.Joints) {
			return errors.New("it has fewer bind matrices than joints")
		}
	}
	for k, joint := range s.Joints {
		if _, err := item(r.doc.Nodes, joint, "node"); err != nil {
			return err
		}
		b := skeleton.Bone{Node: r.nodes[joint], InverseBind: mgl64.Ident4(), Skin: len(r.skins)}
		for e := 0; e < 16 && matrices != nil; e++ {
			if e%4 < 3 { // the bottom row stays 0, 0, 0, 1
				b.InverseBind[e] = float64(matrices[16*k+e])
			}
		}
		if err := r.addBone(b); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) listJoints() {
	isJoint := make([]bool, len(r.nodes))
	for _, b := range r.Figure.Bones {
		isJoint[b.Node] = isJoint[b.Node] || !b.Rigid
	}
	if len(r.skins) == 0 {
		for _, clip := range r.Figure.Clips {
			for _, c := range clip.Channels {
				isJoint[c.Node] = true
			}
		}
	}
	for node, is := range isJoint {
		if is {
			r.Joints = append(r.Joints, node)
		}
	}
}
