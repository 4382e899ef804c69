// Package glb writes generated models as binary glTF.
package glb

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"footfall/assets/builtin/internal/shape"
)

// Model is a prop or, if it has joints, a character.
type Model struct {
	Name   string
	Meshes []shape.Mesh
	// Joints lists parents before their children. The first is the root.
	Joints []Joint
	Clips  []Clip
}

// Joint is a joint in the bind pose, in which none is rotated.
type Joint struct {
	Name   string
	Parent int
	// At is relative to the model, not to the parent.
	At shape.Vec
}

// Clip is an animation, sampled evenly from its start to its end inclusive.
type Clip struct {
	Name    string
	Seconds float64
	Frames  []Frame
}

// Frame is a pose.
type Frame struct {
	// Root is where the first joint is.
	Root shape.Vec
	// Turns holds each joint's rotation relative to its parent.
	Turns []mgl64.Quat
}

const (
	unlit = "KHR_materials_unlit"
	// grid is the step to which floats are rounded, so that the noise in their
	// last bits seldom reaches the file.
	grid = 1.0 / (1 << 16)
)

// Encode returns the model as a .glb file.
func (m Model) Encode() ([]byte, error) {
	doc := gltf.NewDocument()
	doc.Asset.Generator = "Footfall"
	mesh := &gltf.Mesh{Name: m.Name}
	for _, part := range m.Meshes {
		primitive, err := writePrimitive(doc, part, len(m.Joints) > 0)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", m.Name, err)
		}
		mesh.Primitives = append(mesh.Primitives, primitive)
	}
	doc.Meshes = []*gltf.Mesh{mesh}
	node := &gltf.Node{Name: m.Name, Mesh: new(0)}
	if len(m.Joints) > 0 {
		writeSkeleton(doc, m.Joints)
		node.Skin = new(0)
	}
	doc.Scenes[0].Nodes = append(doc.Scenes[0].Nodes, len(doc.Nodes))
	doc.Nodes = append(doc.Nodes, node)
	for _, clip := range m.Clips {
		writeClip(doc, clip)
	}
	var out bytes.Buffer
	if err := gltf.NewEncoder(&out).Encode(doc); err != nil {
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	}
	return out.Bytes(), nil
}

// round adds zero to turn a negative zero into a positive one.
func round(x float64) float32 { return float32(math.Round(x/grid)*grid + 0) }

func round3(v shape.Vec) [3]float32 { return [3]float32{round(v[0]), round(v[1]), round(v[2])} }

func writePrimitive(doc *gltf.Document, mesh shape.Mesh, skinned bool) (*gltf.Primitive, error) {
	var positions, normals [][3]float32
	var colours [][4]uint16
	var joints, weights [][4]uint8
	for _, v := range mesh.Vertices {
		positions, normals = append(positions, round3(v.At)), append(normals, round3(v.Normal))
		c := v.Colour.Mul(math.MaxUint16)
		colours = append(colours, [4]uint16{uint16(c[0] + 0.5), uint16(c[1] + 0.5), uint16(c[2] + 0.5), math.MaxUint16})
		if skinned {
			j, w, err := influences(v.Skin)
			if err != nil {
				return nil, fmt.Errorf("the vertex at %.3f %w", v.At, err)
			}
			joints, weights = append(joints, j), append(weights, w)
		}
	}
	attributes := gltf.PrimitiveAttributes{
		gltf.POSITION: modeler.WritePosition(doc, positions),
		gltf.NORMAL:   modeler.WriteNormal(doc, normals),
		gltf.COLOR_0:  modeler.WriteColor(doc, colours),
	}
	if skinned {
		attributes[gltf.JOINTS_0] = modeler.WriteJoints(doc, joints)
		attributes[gltf.WEIGHTS_0] = modeler.WriteWeights(doc, weights)
	}
	return &gltf.Primitive{
		Attributes: attributes,
		Indices:    new(modeler.WriteIndices(doc, mesh.Indices)),
		Material:   new(writeMaterial(doc, mesh.Flags)),
	}, nil
}

// influences packs a skin into four weights that sum to exactly 255.
func influences(skin shape.Skin) (joints, weights [4]uint8, err error) {
	used, given, sum := 0, 0, 0.0
	for joint, weight := range skin {
		sum += weight
		share := int(sum*math.MaxUint8+0.4937) - given // Not a half, which is a common tie.
		if share == 0 {
			continue
		}
		if used == len(joints) {
			return joints, weights, fmt.Errorf("follows more than %d joints", len(joints))
		}
		joints[used], weights[used] = uint8(joint), uint8(share)
		used, given = used+1, given+share
	}
	if given != math.MaxUint8 {
		err = fmt.Errorf("has weights that sum to %g", sum)
	}
	return joints, weights, err
}

func writeMaterial(doc *gltf.Document, flags shape.Paint) int {
	material := &gltf.Material{
		Name:                 cmp.Or(flags.Zone(), "plain"),
		PBRMetallicRoughness: &gltf.PBRMetallicRoughness{MetallicFactor: new(0.0), RoughnessFactor: new(0.7)},
	}
	if flags&shape.Tint != 0 {
		material.Name = strings.TrimSuffix("tint_"+flags.Zone(), "_")
	}
	if flags&shape.Glow != 0 {
		material.Name += "_glow"
		material.Extensions = gltf.Extensions{unlit: struct{}{}}
		doc.ExtensionsUsed = []string{unlit}
	}
	doc.Materials = append(doc.Materials, material)
	return len(doc.Materials) - 1
}
