package figure

import (
	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// A hound's joints follow hips, spine, chest, neck and head. Its legs come after them.
const (
	jaw = trunkJoints + iota
	tailRoot
	tailTip
	firstLegJoint
)

// houndLeg is the joints of one leg, from the trunk to the paw.
type houndLeg struct {
	side
	first, count int
}

func (l houndLeg) paw() int { return l.first + l.count - 1 }

// houndLegs returns the hind left and right, and then the fore.
func houndLegs() [4]houndLeg {
	return [4]houndLeg{{left, firstLegJoint, 4}, {right, firstLegJoint + 4, 4}, {left, firstLegJoint + 8, 3}, {right, firstLegJoint + 11, 3}}
}

func houndSkeleton() []glb.Joint {
	joints := []glb.Joint{
		hips:     {Name: "hips", At: vec{0, 0.72, -0.42}},
		spine:    {Name: "spine", Parent: hips, At: vec{0, 0.75, -0.2}},
		chest:    {Name: "chest", Parent: spine, At: vec{0, 0.74, 0}},
		neck:     {Name: "neck", Parent: chest, At: vec{0, 0.74, 0.38}},
		head:     {Name: "head", Parent: neck, At: vec{0, 0.85, 0.6}},
		jaw:      {Name: "jaw", Parent: head, At: vec{0, 0.805, 0.64}},
		tailRoot: {Name: "tail", Parent: hips, At: vec{0, 0.75, -0.54}},
		tailTip:  {Name: "tail_tip", Parent: tailRoot, At: vec{0, 0.78, -0.78}},
	}
	hind := []glb.Joint{
		{Name: "thigh", Parent: hips, At: vec{0.13, 0.68, -0.44}}, {Name: "shin", At: vec{0.13, 0.44, -0.3}},
		{Name: "hock", At: vec{0.13, 0.25, -0.56}}, {Name: "hind_paw", At: vec{0.13, 0.055, -0.5}},
	}
	fore := []glb.Joint{
		{Name: "upper_arm", Parent: chest, At: vec{0.17, 0.66, 0.3}}, {Name: "forearm", At: vec{0.17, 0.38, 0.17}}, {Name: "fore_paw", At: vec{0.17, 0.055, 0.3}},
	}
	for i, l := range houndLegs() {
		for n, j := range [][]glb.Joint{hind, fore}[i/2] {
			if n > 0 {
				j.Parent = len(joints) - 1
			}
			joints = append(joints, glb.Joint{Name: j.Name + [...]string{".L", ".R"}[l.side], Parent: j.Parent, At: l.mirror(j.At)})
		}
	}
	return joints
}

// hound is a jackal of bronze, all chest and legs, whose fire shows between its ribs.
func hound() character {
	joints := houndSkeleton()
	whole := shape.Join(houndTrunk(), houndHead(), houndTail())
	for _, l := range houndLegs() {
		whole = append(whole, l.model(joints)...)
	}
	return character{
		glb.Model{Name: "hound", Meshes: whole.Bake(0.12), Joints: joints, Clips: houndClips(joints)},
		settings{Height: 1.12, Armed: true},
	}
}

// lengthwise lays a casting along +Z at a height. Its fronts are then depths, and z is down.
func lengthwise(part shape.Part, y float64) shape.Part { return part.Turn(90, 0, 0).Move(0, y, 0) }

// fin is a blade on the back, swept towards the tail.
func fin(y, z, size float64) shape.Part {
	return shape.Outline{{-0.5, 0}, {0.5, 0}, {-0.9, 1}}.Slab(0.2, 0, brass).Scale(size).Move(0, y, z)
}

func houndTrunk() shape.Part {
	rump := casting{{-0.58, 0, 0, 0, bronzeDark}, {-0.54, 0.08, 0.07, 0, bronze}, {-0.42, 0.115, 0.1, 0, 0}, {-0.3, 0.09, 0.08, -0.01, brass}, {-0.27, 0.06, 0, -0.01, 0}}
	waist := casting{
		{-0.32, 0.05, 0, 0, iron}, {-0.22, 0.05, 0, 0, bronze}, {-0.21, 0.075, 0, 0, 0}, {-0.16, 0.07, 0, 0, iron}, {-0.15, 0.055, 0, 0, 0}, {-0.04, 0.07, 0, 0, 0},
	}
	fire := casting{
		{-0.14, 0.04, 0, -0.04, redHot}, {-0.06, 0.115, 0.135, -0.02, yellowHot}, {0.03, 0.145, 0.18, 0, whiteHot},
		{0.12, 0.155, 0.205, 0.015, yellowHot}, {0.22, 0.15, 0.2, 0.02, 0},
	}
	var ribs shape.Part
	for _, c := range fire[1:4] {
		ribs = append(ribs, casting{{c.y - 0.022, c.side - 0.01, c.front - 0.012, c.z, bronzeDark}, {c.y, c.side + 0.018, c.front + 0.018, c.z, 0}, {c.y + 0.018, c.side, c.front, c.z, 0}}.round(10)...)
	}
	breast := casting{
		{0.2, 0.12, 0.16, 0.02, brass}, {0.19, 0.175, 0.228, 0.02, 0}, {0.225, 0.175, 0.228, 0.02, bronze}, {0.34, 0.16, 0.2, 0.01, 0}, {0.45, 0.1, 0.13, -0.01, 0}, {0.49, 0, 0, -0.02, 0},
	}
	return shape.Join(
		shape.Join(lengthwise(rump.round(8), 0.72), fin(0.8, -0.4, 0.09)).Fix(hips),
		lengthwise(waist.round(8), 0.745).Fix(spine),
		shape.Join(
			lengthwise(shape.Join(fire.round(10), ribs), 0.69).In(shape.Weak), lengthwise(breast.round(10), 0.69),
			fin(0.86, 0.32, 0.17), fin(0.87, 0.18, 0.15), fin(0.85, 0.04, 0.12),
		).Fix(chest),
	)
}

func houndHead() shape.Part {
	throat := casting{{0, 0.1, 0.12, 0, patinaDark}, {0.45, 0.085, 0.1, 0, brass}, {0.46, 0.105, 0.12, 0, 0}, {0.6, 0.095, 0.11, 0, iron}, {0.61, 0.06, 0, 0, 0}, {1.1, 0.055, 0, 0, 0}}
	skull := casting{
		{0.53, 0, 0, 0, patina}, {0.56, 0.08, 0.07, 0, 0}, {0.66, 0.095, 0.075, 0, 0}, {0.74, 0.056, 0.045, 0.015, 0},
		{0.9, 0.036, 0.028, 0.028, iron}, {0.93, 0.022, 0.018, 0.028, 0}, {0.93, 0, 0, 0.028, 0},
	}
	ear := shape.Join(
		shape.Outline{{-0.045, 0}, {0.045, 0}, {0.04, 0.09}, {0, 0.23}, {-0.045, 0.08}}.Slab(0.022, 0.005, patina),
		shape.Outline{{-0.024, 0.02}, {0.024, 0.02}, {0, 0.16}}.Slab(0.006, 0, brass).Move(0.011, 0, 0),
	).Turn(0, -52, 0).Turn(-8, 0, -12).Move(0.055, 0.9, 0.6)
	eye := shape.Outline{{-0.035, 0.012}, {0.03, -0.012}, {0.02, 0.012}, {-0.03, 0.024}}.Slab(0.02, 0, eyeLight).Turn(0, -28, 0).Move(0.066, 0.872, 0.7)
	mandible := casting{{0.6, 0.06, 0.03, 0, bronze}, {0.72, 0.05, 0.026, 0, 0}, {0.89, 0.028, 0.014, -0.004, 0}, {0.89, 0, 0, 0, 0}}
	var upper, lower shape.Part
	for _, tooth := range [][3]float64{{0.028, 0.875, 0.06}, {0.036, 0.82, 0.035}, {0.042, 0.77, 0.035}} {
		x, z, length := tooth[0], tooth[1], tooth[2]
		upper = append(upper, spike(vec{x, 0.815, z}, vec{x, 0.805 - length, z}, 0.011, ivory).Pair()...)
		lower = append(lower, spike(vec{x - 0.008, 0.78, z - 0.025}, vec{x - 0.008, 0.822, z - 0.025}, 0.009, ivory).Pair()...)
	}
	return shape.Join(
		throat.along(vec{0, 0.73, 0.36}, vec{0, 0.85, 0.6}, 8).Fix(neck),
		shape.Join(lengthwise(skull.faceted(), 0.86), ear.Pair(), eye.Pair(), upper).Fix(head),
		shape.Join(lengthwise(mandible.faceted(), 0.775), lower, shape.Box(0.05, 0.02, 0.16, 0, redHot).Move(0, 0.795, 0.72)).Fix(jaw),
	)
}

func houndTail() shape.Part {
	links := casting{{0, 0.036, 0, 0, bronze}, {0.45, 0.024, 0, 0, iron}, {0.5, 0.032, 0, 0, bronze}, {1.05, 0.018, 0, 0, 0}}
	root, middle, end := vec{0, 0.75, -0.54}, vec{0, 0.78, -0.78}, vec{0, 0.88, -0.94}
	blade := shape.Outline{{0, -0.02}, {0.05, 0.05}, {0, 0.2}, {-0.05, 0.05}}.Slab(0.02, 0.006, brass).Lay(end, vec{0, 1, -1.04})
	return shape.Join(links.along(root, middle, 6).Fix(tailRoot), shape.Join(links.thicker(0.7).along(middle, end, 6), blade).Fix(tailTip))
}

// model returns the leg's bones, hinges and claws.
func (l houndLeg) model(joints []glb.Joint) (out shape.Part) {
	haunch := casting{{-0.3, 0, 0, 0, patina}, {-0.15, 0.045, 0.085, 0, 0}, {0.15, 0.058, 0.115, 0, 0}, {0.6, 0.042, 0.07, 0, brass}, {0.7, 0.036, 0.055, 0, iron}, {1, 0.02, 0.028, 0, 0}}
	bone := casting{{0, 0.03, 0.04, 0, bronze}, {0.3, 0.032, 0.044, 0, 0}, {0.75, 0.02, 0.026, 0, iron}, {1, 0.018, 0.022, 0, 0}}
	for j := l.first; j < l.paw(); j++ {
		from, to := joints[j].At, joints[j+1].At
		part := shape.Join(bone.along(from, to, 6), put(hinge(0.04, 0.06), from))
		if j == l.first {
			part = haunch.along(from, to, 8)
		}
		out = append(out, part.Fix(j)...)
	}
	pad := shape.Outline{{-0.035, 0}, {0.07, 0}, {0.06, 0.04}, {0.015, 0.08}, {-0.035, 0.07}}.Slab(0.085, 0.01, bronzeDark)
	claw := shape.Outline{{0.05, 0}, {0.125, 0}, {0.05, 0.045}}.Slab(0.018, 0, brass)
	at := joints[l.paw()].At
	return append(out, shape.Join(pad, claw, claw.Move(0.03, 0, -0.008).Pair()).Move(at.X(), 0, at.Z()).Fix(l.paw())...)
}
