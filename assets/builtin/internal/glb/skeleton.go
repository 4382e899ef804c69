package glb

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// writeSkeleton makes the joints the document's first nodes.
func writeSkeleton(doc *gltf.Document, joints []Joint) {
	skin := &gltf.Skin{Skeleton: new(0)}
	var inverses [][4][4]float32
	for i, joint := range joints {
		offset := joint.At
		if i > 0 {
			offset = offset.Sub(joints[joint.Parent].At)
			doc.Nodes[joint.Parent].Children = append(doc.Nodes[joint.Parent].Children, i)
		}
		t, back := round3(offset), round3(joint.At.Mul(-1))
		doc.Nodes = append(doc.Nodes, &gltf.Node{
			Name:        joint.Name,
			Translation: [3]float64{float64(t[0]), float64(t[1]), float64(t[2])},
		})
		skin.Joints = append(skin.Joints, i)
		inverses = append(inverses, [4][4]float32{{1, 0, 0, back[0]}, {0, 1, 0, back[1]}, {0, 0, 1, back[2]}, {0, 0, 0, 1}})
	}
	skin.InverseBindMatrices = new(modeler.WriteAccessor(doc, gltf.TargetNone, inverses))
	doc.Skins = []*gltf.Skin{skin}
	doc.Scenes[0].Nodes = []int{0}
}

// writeClip animates every joint, so that clips blend alike in any program.
func writeClip(doc *gltf.Document, clip Clip) {
	times, roots := make([]float32, len(clip.Frames)), make([][3]float32, len(clip.Frames))
	for i, frame := range clip.Frames {
		times[i] = float32(clip.Seconds * float64(i) / float64(len(times)-1))
		roots[i] = round3(frame.Root)
	}
	input := modeler.WriteAccessor(doc, gltf.TargetNone, times)
	doc.Accessors[input].Min, doc.Accessors[input].Max = []float64{0}, []float64{float64(slices.Max(times))}

	animation := &gltf.Animation{Name: clip.Name}
	animate := func(joint int, path gltf.TRSProperty, output int) {
		animation.Channels = append(animation.Channels, &gltf.AnimationChannel{
			Sampler: len(animation.Samplers),
			Target:  gltf.AnimationChannelTarget{Node: new(joint), Path: path},
		})
		animation.Samplers = append(animation.Samplers, &gltf.AnimationSampler{Input: input, Output: output})
	}
	animate(0, gltf.TRSTranslation, modeler.WriteAccessor(doc, gltf.TargetNone, roots))
	for joint := range clip.Frames[0].Turns {
		output := modeler.WriteAccessor(doc, gltf.TargetNone, rotationKeys(clip.Frames, joint))
		doc.Accessors[output].Normalized = true
		animate(joint, gltf.TRSRotation, output)
	}
	doc.Animations = append(doc.Animations, animation)
}

// rotationKeys keeps neighbouring keys on the same side of the sphere.
func rotationKeys(frames []Frame, joint int) [][4]int16 {
	keys := make([][4]int16, len(frames))
	last := mgl64.QuatIdent()
	for i, frame := range frames {
		q := frame.Turns[joint].Normalize()
		if q.Dot(last) < 0 {
			q = q.Scale(-1)
		}
		last = q
		for axis, value := range q.V.Vec4(q.W) {
			keys[i][axis] = int16(math.Round(value * math.MaxInt16))
		}
	}
	return keys
}
