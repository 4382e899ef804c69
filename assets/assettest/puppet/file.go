package puppet

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// File returns the puppet as a .glb file, with some clips.
func (p *Puppet) File(clips ...Clip) []byte {
	doc := p.document(clips)
	p.addMesh(doc)
	return encode(doc)
}

// ClipFile returns only the skeleton and the clips, as Mixamo does without skin.
func (p *Puppet) ClipFile(clips ...Clip) []byte { return encode(p.document(clips)) }

func encode(doc *gltf.Document) []byte {
	var file bytes.Buffer
	_ = gltf.NewEncoder(&file).Encode(doc) // a Buffer cannot fail
	return file.Bytes()
}

// axes returns each joint's rotation in the bind pose.
func (p *Puppet) axes() []mgl64.Quat {
	axes, r := slices.Repeat([]mgl64.Quat{mgl64.QuatIdent()}, len(p.joints)), rand.New(rand.NewPCG(p.Axes, 1))
	for i := 1; p.Axes != 0 && i < len(axes); i++ {
		axes[i] = mgl64.Quat{W: r.NormFloat64(), V: vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}}.Normalize()
	}
	return axes
}

// locals returns each joint's transform in its parent's frame. A nil stance is the bind pose.
func (p *Puppet) locals(s *stance) (rotations [][4]float64, translations [][3]float64) {
	turns, places := p.axes(), make([]vec, len(p.joints))
	for i, j := range p.joints {
		places[i] = j.at
	}
	if s != nil {
		var moved []mgl64.Quat
		moved, places = p.worlds(*s)
		for i := range turns {
			turns[i] = moved[i].Mul(turns[i])
		}
	}
	for i, j := range p.joints {
		undo := turns[max(j.hangs, 0)].Inverse()
		q := undo.Mul(turns[i]).Normalize()
		rotations, translations = append(rotations, q.V.Vec4(q.W)), append(translations, undo.Rotate(places[i].Sub(places[max(j.hangs, 0)])))
	}
	return rotations, translations
}

func (p *Puppet) document(clips []Clip) *gltf.Document {
	doc := gltf.NewDocument()
	rotations, translations := p.locals(nil)
	if p.Posed {
		rotations, translations = p.locals(new(Gait("", 3, 20).pose(p, 0.45)))
	}
	for i, j := range p.joints {
		doc.Nodes = append(doc.Nodes, &gltf.Node{Name: j.name, Rotation: rotations[i], Translation: translations[i]})
		if j.hangs >= 0 {
			doc.Nodes[j.hangs].Children = append(doc.Nodes[j.hangs].Children, i)
		}
	}
	facing := mgl64.QuatRotate(mgl64.DegToRad(p.Facing), vec{0, 1, 0})
	doc.Nodes[0].Rotation, doc.Nodes[0].Scale, doc.Scenes[0].Nodes = facing.V.Vec4(facing.W), vec{p.Unit, p.Unit, p.Unit}, []int{0}
	for _, c := range clips {
		p.addClip(doc, c)
	}
	p.addTable(doc)
	return doc
}

// addTable writes VRM's table of humanoid bones.
func (p *Puppet) addTable(doc *gltf.Document) {
	type bone struct {
		Bone string `json:"bone,omitempty"`
		Node int    `json:"node"`
	}
	var list []bone
	table := map[string]bone{}
	for _, name := range slices.Sorted(maps.Keys(p.Node)) {
		if !slices.ContainsFunc([]string{"Twist", "Finger", "sway", "Sleeve", "Cuff"}, func(own string) bool { return strings.Contains(name, own) }) {
			list, table[name] = append(list, bone{name, p.Node[name]}), bone{Node: p.Node[name]}
		}
	}
	switch p.Naming {
	case VRM0:
		doc.Extensions = gltf.Extensions{"VRM": map[string]map[string][]bone{"humanoid": {"humanBones": list}}}
	case VRM1:
		doc.Extensions = gltf.Extensions{"VRMC_vrm": map[string]map[string]map[string]bone{"humanoid": {"humanBones": table}}}
	default:
	}
}

func (p *Puppet) addClip(doc *gltf.Document, c Clip) {
	const spans = 32
	var times []float32
	turns, moves := make([][][4]float32, len(p.joints)), make([][][3]float32, len(p.joints))
	for key := range spans + 1 {
		times = append(times, float32(c.Seconds*float64(key)/spans))
		rotations, translations := p.locals(new(c.pose(p, float64(key)/spans)))
		for i, q := range rotations {
			turns[i], moves[i] = append(turns[i], [4]float32{float32(q[0]), float32(q[1]), float32(q[2]), float32(q[3])}), append(moves[i], narrow(translations[i]))
		}
	}
	a, input := &gltf.Animation{Name: c.Name}, modeler.WriteAccessor(doc, gltf.TargetNone, times)
	add := func(node int, path gltf.TRSProperty, output int) {
		a.Channels = append(a.Channels, &gltf.AnimationChannel{Sampler: len(a.Samplers), Target: gltf.AnimationChannelTarget{Node: &node, Path: path}})
		a.Samplers = append(a.Samplers, &gltf.AnimationSampler{Input: input, Output: output})
	}
	for i := 1; i < len(p.joints); i++ {
		add(i, gltf.TRSRotation, modeler.WriteAccessor(doc, gltf.TargetNone, turns[i]))
		if p.joints[i].hangs == 0 {
			add(i, gltf.TRSTranslation, modeler.WriteAccessor(doc, gltf.TargetNone, moves[i]))
		}
	}
	doc.Animations = append(doc.Animations, a)
}

func narrow(v vec) [3]float32 { return [3]float32{float32(v[0]), float32(v[1]), float32(v[2])} }
