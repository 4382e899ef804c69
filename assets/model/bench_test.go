package model

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"footfall/assets/assettest"
	"footfall/assets/assettest/puppet"
	"footfall/assets/model/internal/scene"
)

func BenchmarkLoad(b *testing.B) {
	path := assettest.Corpus(b, "models/humanoids/quaternius_ual/quaternius_ual.gltf")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := LoadFile(path); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkAvatar loads a character of 50,000 triangles that borrows every clip.
func BenchmarkAvatar(b *testing.B) {
	d := puppet.Plain()
	d.Sides, d.Twists = 39, puppet.LeafTwists
	files := FS(fstest.MapFS{"a.glb": {Data: puppet.New(d).File()}})
	for b.Loop() {
		m, err := Load(files, "a.glb")
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(m.Levels[0].Triangles), "triangles")
	}
}

// soup returns the most triangles that a model may have, scattered at random
// among some vertices. They follow the longest chain of joints, which a walk moves.
func soup(vertices int) fstest.MapFS {
	const triangles, joints = scene.MaxTriangles, scene.MaxNodes - 1
	random := rand.New(rand.NewPCG(1, 2))
	doc := gltf.NewDocument()
	positions, bones, weights := make([][3]float32, vertices), make([][4]uint16, vertices), make([][4]float32, vertices)
	for i := range positions {
		positions[i], weights[i] = [3]float32{random.Float32(), 2 * random.Float32(), random.Float32()}, [4]float32{0.4, 0.3, 0.2, 0.1}
		for k := range bones[i] {
			bones[i][k] = uint16(random.IntN(joints))
		}
	}
	indices := make([]uint32, 3*triangles)
	for i := range indices {
		indices[i] = uint32(random.IntN(vertices))
	}
	doc.Meshes = []*gltf.Mesh{{Primitives: []*gltf.Primitive{{
		Indices: new(modeler.WriteIndices(doc, indices)),
		Attributes: gltf.PrimitiveAttributes{
			gltf.POSITION: modeler.WritePosition(doc, positions), gltf.JOINTS_0: modeler.WriteJoints(doc, bones),
			gltf.WEIGHTS_0: modeler.WriteWeights(doc, weights),
		},
	}}}}
	walk := &gltf.Animation{Name: "walk", Samplers: []*gltf.AnimationSampler{{
		Input:  modeler.WriteAccessor(doc, gltf.TargetNone, []float32{0, 1}),
		Output: modeler.WriteAccessor(doc, gltf.TargetNone, [][3]float32{{}, {0, 0, 0.001}}),
	}}}
	doc.Nodes, doc.Skins, doc.Animations = []*gltf.Node{{Mesh: new(0), Skin: new(0)}}, []*gltf.Skin{{}}, []*gltf.Animation{walk}
	for joint := 1; joint <= joints; joint++ {
		doc.Nodes[joint-1].Children = []int{joint}
		doc.Nodes, doc.Skins[0].Joints = append(doc.Nodes, &gltf.Node{}), append(doc.Skins[0].Joints, joint)
		walk.Channels = append(walk.Channels, &gltf.AnimationChannel{Target: gltf.AnimationChannelTarget{Node: new(joint), Path: gltf.TRSTranslation}})
	}
	doc.Scenes[0].Nodes = []int{0}
	var file bytes.Buffer
	_ = gltf.NewEncoder(&file).Encode(doc) // a Buffer cannot fail
	return fstest.MapFS{"soup.glb": {Data: file.Bytes()}}
}

// BenchmarkSoup loads the slowest characters that are within the limits.
func BenchmarkSoup(b *testing.B) {
	for _, vertices := range []int{1 << 16, mostPoints, scene.MaxVertices} {
		b.Run(fmt.Sprint(vertices), func(b *testing.B) {
			files := FS(soup(vertices))
			for b.Loop() {
				if _, err := Load(files, "soup.glb"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
