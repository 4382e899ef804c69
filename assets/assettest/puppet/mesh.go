package puppet

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"
)

// surface is triangles, each of whose points follows one joint.
type surface struct {
	positions [][3]float32
	joints    [][4]uint16
	weights   [][4]float32
	indices   []uint32
}

// add wraps a block in a tube of some sides, with rings enough to keep its faces about square.
func (s *surface) add(b block, sides int, place func(vec) vec) {
	along := b.to.Sub(b.from)
	across := along.Cross(vec{0, 0, 1}).Normalize()
	ahead := across.Cross(along).Normalize()
	first, rings := uint32(len(s.positions)), uint32(sides/4+1)
	for ring := range rings {
		for side := range sides {
			sin, cos := math.Sincos(2 * math.Pi * (float64(side) + 0.5) / float64(sides))
			at := b.from.Add(along.Mul(float64(ring) / float64(rings-1))).Add(across.Mul(1.08 * sin * b.width)).Add(ahead.Mul(1.08 * cos * b.depth))
			s.positions, s.joints = append(s.positions, narrow(place(at))), append(s.joints, [4]uint16{uint16(max(b.joint-1, 0))})
			s.weights = append(s.weights, [4]float32{1})
		}
	}
	n := uint32(sides)
	for side := range n {
		for ring := range rings - 1 {
			a, c := first+ring*n+side, first+ring*n+(side+1)%n
			s.indices = append(s.indices, a, c, c+n, a, c+n, a+n)
		}
		if top := first + (rings-1)*n; side > 0 && side < n-1 {
			s.indices = append(s.indices, first, first+side+1, first+side, top, top+side, top+side+1)
		}
	}
}

func (s *surface) primitive(doc *gltf.Document, material int, skinned bool) *gltf.Primitive {
	attributes := gltf.PrimitiveAttributes{gltf.POSITION: modeler.WritePosition(doc, s.positions)}
	if skinned {
		attributes[gltf.JOINTS_0], attributes[gltf.WEIGHTS_0] = modeler.WriteJoints(doc, s.joints), modeler.WriteWeights(doc, s.weights)
	}
	return &gltf.Primitive{Indices: new(modeler.WriteIndices(doc, s.indices)), Attributes: attributes, Material: &material}
}

func (p *Puppet) addMesh(doc *gltf.Document) {
	for _, m := range []struct {
		name   string
		colour [4]float64
	}{{"wood", [4]float64{0.8, 0.62, 0.42, 1}}, {"tint", [4]float64{0.9, 0.9, 0.9, 1}}} {
		doc.Materials = append(doc.Materials, &gltf.Material{Name: m.name, PBRMetallicRoughness: &gltf.PBRMetallicRoughness{BaseColorFactor: &m.colour}})
	}
	var wood, cloth surface
	for _, b := range p.blocks {
		to := &wood
		if b.cloth {
			to = &cloth
		}
		to.add(b, max(p.Sides, 8), func(at vec) vec { return at })
	}
	axes, skin := p.axes(), &gltf.Skin{}
	var binds [][4][4]float32
	for i := 1; i < len(p.joints); i++ {
		at := p.joints[i].at
		inverse := axes[i].Inverse().Mat4().Mul4(mgl64.Translate3D(-at[0], -at[1], -at[2]))
		var rows [4][4]float32
		for k, x := range inverse {
			rows[k%4][k/4] = float32(x)
		}
		skin.Joints, binds = append(skin.Joints, i), append(binds, rows)
	}
	skin.InverseBindMatrices = new(modeler.WriteAccessor(doc, gltf.TargetNone, binds))
	doc.Skins, doc.Meshes = []*gltf.Skin{skin}, []*gltf.Mesh{{Primitives: []*gltf.Primitive{wood.primitive(doc, 0, true), cloth.primitive(doc, 1, true)}}}
	hang := func(parent int, n *gltf.Node) {
		doc.Nodes[parent].Children, doc.Nodes = append(doc.Nodes[parent].Children, len(doc.Nodes)), append(doc.Nodes, n)
	}
	hang(0, &gltf.Node{Name: "Body", Mesh: new(0), Skin: new(0)})

	hand := p.Node["rightHand"]
	way := p.joints[hand].at.Sub(p.joints[p.Node["rightLowerArm"]].at).Normalize()
	for _, name := range p.Holds {
		var thing surface
		thing.add(block{from: way.Mul(0.05), to: way.Mul(0.3), width: 0.02, depth: 0.04}, 8, axes[hand].Inverse().Rotate)
		hang(hand, &gltf.Node{Name: name, Mesh: new(len(doc.Meshes))})
		doc.Meshes = append(doc.Meshes, &gltf.Mesh{Primitives: []*gltf.Primitive{thing.primitive(doc, 0, false)}})
	}
}
