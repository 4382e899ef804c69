package model

import (
	"crypto/sha256"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim"
	"footfall/anim/skeleton"
)

// StandIn returns a plain grey figure, for a character whose own model has not
// loaded. It has no clips, but steps, aims and is hit as any other is. Each
// call builds a new one, so keep it.
func StandIn() *Model {
	var d dummy
	hips := d.bone("hips", -1, mgl32.Vec3{0, 0.92, 0}, mgl32.Vec3{0, 1.04, 0}, 0.15, 0.1)
	spine := d.bone("spine", hips, mgl32.Vec3{0, 1.04, 0}, mgl32.Vec3{0, 1.22, 0}, 0.14, 0.1)
	chest := d.bone("chest", spine, mgl32.Vec3{0, 1.22, 0}, mgl32.Vec3{0, 1.48, 0}, 0.18, 0.12)
	d.bone("head", chest, mgl32.Vec3{0, 1.51, 0}, mgl32.Vec3{0, anim.Height, 0}, 0.09, 0.1)
	for _, x := range []float32{1, -1} {
		shoulder, elbow, wrist := mgl32.Vec3{0.23 * x, 1.45, 0}, mgl32.Vec3{0.25 * x, 1.16, -0.02}, mgl32.Vec3{0.26 * x, 0.9, 0.03}
		arm := d.bone("upper_arm", chest, shoulder, elbow, 0.05, 0.05)
		arm = d.bone("forearm", arm, elbow, wrist, 0.04, 0.04)
		d.bone("hand", arm, wrist, mgl32.Vec3{0.26 * x, 0.78, 0.04}, 0.03, 0.05)

		hip, knee, ankle := mgl32.Vec3{0.09 * x, 0.93, 0}, mgl32.Vec3{0.1 * x, 0.51, 0.04}, mgl32.Vec3{0.1 * x, 0.09, 0}
		leg := d.bone("thigh", hips, hip, knee, 0.075, 0.08)
		leg = d.bone("shin", leg, knee, ankle, 0.055, 0.06)
		d.bone("foot", leg, ankle, mgl32.Vec3{0.1 * x, 0, 0.06}, 0.055, 0.13)
	}
	d.figure.Indices = d.mesh.Indices
	d.mesh.Material.Name = "plain"
	m := &Model{Name: "stand-in", Meshes: []Mesh{d.mesh}, Hash: sha256.Sum256([]byte("stand-in 1"))}
	if err := m.rig(&d.figure, anim.Settings{}); err != nil {
		panic("model: the stand-in is unsound: " + err.Error())
	}
	return m
}

// dummy is a figure made of one prism for each bone, with Y up.
type dummy struct {
	figure skeleton.Figure
	mesh   Mesh
}

// bone adds a joint at from, with a prism of the given half sizes as far as to.
func (d *dummy) bone(name string, parent int, from, to mgl32.Vec3, width, depth float32) int {
	f, i := &d.figure, len(d.figure.Nodes)
	bind := mgl64.Translate3D(-float64(from[0]), -float64(from[1]), -float64(from[2]))
	rest := skeleton.Decompose(bind.Inv())
	if parent >= 0 {
		rest = skeleton.Decompose(f.Bones[parent].InverseBind.Mul4(bind.Inv()))
	}
	f.Nodes = append(f.Nodes, skeleton.Node{Name: name, Parent: parent, Rest: rest})
	f.Bones = append(f.Bones, skeleton.Bone{Node: i, InverseBind: bind})
	if from[1] > to[1] {
		from, to = to, from
	}
	d.prism(uint16(i), from, to, width, depth)
	return i
}

func (d *dummy) prism(bone uint16, bottom, top mgl32.Vec3, width, depth float32) {
	const sides = 8
	first := uint32(len(d.mesh.Vertices))
	for end, centre := range []mgl32.Vec3{bottom, top} {
		for side := range sides {
			sin, cos := math.Sincos((float64(side) + 0.5) * 2 * math.Pi / sides)
			point := skeleton.Point{
				Position: centre.Add(mgl32.Vec3{float32(sin) * width, 0, float32(cos) * depth}),
				Bones:    [4]uint16{bone, bone, bone, bone}, Weights: [4]float32{1},
			}
			d.figure.Points = append(d.figure.Points, point)
			d.mesh.Vertices = append(d.mesh.Vertices, Vertex{
				Position: point.Position, Normal: mgl32.Vec3{float32(sin), 0.6*float32(end) - 0.3, float32(cos)}.Normalize(),
				Colour: color.RGBA{170, 174, 180, 255}, Bones: point.Bones, Weights: point.Weights,
			})
		}
	}
	for side := range uint32(sides) {
		a, b := first+side, first+(side+1)%sides
		d.mesh.Indices = append(d.mesh.Indices, a, b, b+sides, a, b+sides, a+sides)
		if side > 0 && side < sides-1 {
			d.mesh.Indices = append(d.mesh.Indices, first, b, a, first+sides, a+sides, b+sides)
		}
	}
}
