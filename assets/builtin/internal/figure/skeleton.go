package figure

import (
	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

type vec = shape.Vec

// The joints of the trunk.
const (
	hips = iota
	spine
	chest
	neck
	head
	trunkJoints
)

// The joints of each side, which side.joint numbers.
const (
	shoulder = iota
	upperArm
	forearm
	hand
	thigh
	shin
	foot
	toe
	sideJoints
)

const jointCount = trunkJoints + 2*sideJoints

// side is left or right. Limbs are described for the left, and mirrored.
type side int

const (
	left side = iota
	right
)

func (s side) joint(limb int) int { return trunkJoints + int(s)*sideJoints + limb }

// sign is the direction along X that is outwards.
func (s side) sign() float64 { return 1 - 2*float64(s) }

func (s side) mirror(v vec) vec { return vec{v[0] * s.sign(), v[1], v[2]} }

// The bind pose, in metres and degrees. The legs are straight, and the arms hang
// straight and a little out, which is near the middle of what the clips ask.
const (
	hipsY, legX                 = 0.98, 0.095
	thighY, kneeY, ankleY       = 0.94, 0.52, 0.095
	shoulderX, shoulderY        = 0.19, 1.395
	upperArmLength              = 0.28
	forearmLength               = 0.25
	armSpread                   = 24
	heelZ, ballZ, ballY, toeTip = -0.07, 0.115, 0.02, 0.195
)

// build is the proportions of a body on two legs, in metres. All have legs of one
// length, so that they share their gaits.
type build struct {
	legX, spineY, chestY float64
	neck, head, shoulder vec
	upperArm, forearm    float64
}

func courier() build {
	return build{
		legX: legX, spineY: 1.08, chestY: 1.21, neck: vec{0, 1.45, -0.01}, head: vec{0, 1.53, 0},
		shoulder: vec{shoulderX, shoulderY, 0}, upperArm: upperArmLength, forearm: forearmLength,
	}
}

func (b build) skeleton() []glb.Joint {
	joints := []glb.Joint{
		hips:  {Name: "hips", At: vec{0, hipsY, 0}},
		spine: {Name: "spine", Parent: hips, At: vec{0, b.spineY, 0}},
		chest: {Name: "chest", Parent: spine, At: vec{0, b.chestY, 0}},
		neck:  {Name: "neck", Parent: chest, At: b.neck},
		head:  {Name: "head", Parent: neck, At: b.head},
	}
	alongArm := func(length float64) vec {
		return b.shoulder.Add(shape.Turn(0, 0, armSpread).Rotate(vec{0, -length, 0}))
	}
	for s, suffix := range []string{".L", ".R"} {
		s := side(s)
		for _, j := range []glb.Joint{
			shoulder: {Name: "shoulder", Parent: chest, At: vec{0.04, b.shoulder.Y() + 0.005, 0}},
			upperArm: {Name: "upper_arm", Parent: s.joint(shoulder), At: alongArm(0)},
			forearm:  {Name: "forearm", Parent: s.joint(upperArm), At: alongArm(b.upperArm)},
			hand:     {Name: "hand", Parent: s.joint(forearm), At: alongArm(b.upperArm + b.forearm)},
			thigh:    {Name: "thigh", Parent: hips, At: vec{b.legX, thighY, 0}},
			shin:     {Name: "shin", Parent: s.joint(thigh), At: vec{b.legX, kneeY, 0}},
			foot:     {Name: "foot", Parent: s.joint(shin), At: vec{b.legX, ankleY, 0}},
			toe:      {Name: "toe", Parent: s.joint(foot), At: vec{b.legX, ballY, ballZ}},
		} {
			joints = append(joints, glb.Joint{Name: j.Name + suffix, Parent: j.Parent, At: s.mirror(j.At)})
		}
	}
	return joints
}

// both returns a part that is modelled on the left, for each side.
func both(part func(side) shape.Part) shape.Part { return shape.Join(part(left), part(right).Mirror()) }
