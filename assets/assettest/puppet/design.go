// Package puppet makes humanoids of blocks, rigged in the ways that different tools
// rig them, for tests and for the manual's sheet.
package puppet

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// Naming is a tool's way of naming joints.
type Naming int

// The namings. The two VRMs have names that say nothing, and a table.
const (
	Nameless Naming = iota
	Mixamo
	Unreal
	Rigify
	Biped
	CharacterCreator
	VRM0
	VRM1
	namings
)

// Twists says where a limb's twist joints are.
type Twists int

// A twist joint is either a link of its limb, or a leaf on one.
const (
	NoTwists Twists = iota
	InlineTwists
	LeafTwists
)

// Design describes a puppet. Plain gives one to start from.
type Design struct {
	Naming Naming
	// Droop is the degrees by which the arms hang below a T, and Elbow their bend.
	Droop, Elbow float64
	// Axes seeds each joint's own axes. With 0 they are the world's.
	Axes uint64
	// Unit is the file's units to a metre, and Facing degrees from +Z towards +X.
	Unit, Facing float64
	// Spines, Necks and Fingers count joints, and fingers besides the thumb.
	Spines, Necks, Fingers int
	Twists                 Twists
	Collars, Toes          bool
	// Legs, Arms, Girth and Head are sizes, where 1 is an adult's.
	Legs, Arms, Girth, Head float64
	// Posed leaves the rest pose in mid-stride, unlike the bind pose.
	Posed bool
	// LooseFeet leaves the feet on the root, and LooseLimbs whole arms and legs.
	LooseFeet, LooseLimbs bool
	// Trimmings adds long hair and a skirt, with joints of their own, and sleeves whose
	// joints hang beside the arms.
	Trimmings bool
	// Holds names meshes that are in the right hand.
	Holds []string
	// Sides is how many each block has, if more than 8.
	Sides int
}

// Plain returns an adult in a T, as Mixamo has one.
func Plain() Design {
	return Design{Naming: Mixamo, Unit: 1, Spines: 3, Necks: 1, Fingers: 4, Collars: true, Toes: true, Legs: 1, Arms: 1, Girth: 1, Head: 1}
}

// Random returns the design for a seed. Successive seeds go through the namings.
func Random(seed uint64) Design {
	r := rand.New(rand.NewPCG(seed, 15))
	between := func(lo, hi float64) float64 { return lo + (hi-lo)*r.Float64() }
	d := Design{
		Naming: Naming(seed % uint64(namings)), Droop: []float64{0, 0, 30, 45, 60}[r.IntN(5)], Elbow: []float64{0, 4, 35}[r.IntN(3)],
		Axes: r.Uint64(), Unit: math.Pow(10, between(-2, 2.5)), Facing: 90 * float64(r.IntN(4)),
		Spines: 1 + r.IntN(5), Necks: r.IntN(3), Fingers: []int{0, 1, 4, 4}[r.IntN(4)], Twists: Twists(r.IntN(3)),
		Collars: r.IntN(4) > 0, Toes: r.IntN(3) > 0,
		Legs: between(0.6, 1.15), Arms: between(0.8, 1.15), Girth: between(0.8, 1.6), Head: between(0.9, 1.8),
		Posed: r.IntN(4) == 0, LooseFeet: r.IntN(6) == 0, Trimmings: r.IntN(3) == 0,
	}
	d.LooseLimbs = d.Naming == Rigify && r.IntN(2) == 0
	return d
}

// name returns a tool's name for a part, on side "Left", "Right" or "".
func (n Naming) name(part, side string, index int) string {
	const parts = "hips spine neck head collar upperArm lowerArm hand upperLeg lowerLeg foot toes finger thumb"
	list, short := "", side[:min(len(side), 1)]
	switch n {
	case Mixamo:
		list = "Hips Spine Neck Head Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase HandIndex HandThumb"
	case Unreal:
		list = "pelvis spine neck head clavicle upperarm lowerarm hand thigh calf foot ball index thumb"
	case Rigify:
		list = "spine spine spine spine shoulder upper_arm forearm hand thigh shin foot toe f_index thumb"
	case Biped:
		list = "Pelvis Spine Neck Head Clavicle UpperArm Forearm Hand Thigh Calf Foot Toe0 Finger1 Finger0"
	case CharacterCreator:
		list = "Hip Spine NeckTwist Head Clavicle Upperarm Forearm Hand Thigh Calf Foot ToeBase Index Thumb"
	default:
		return fmt.Sprintf("Bone.%03d", index)
	}
	word := part
	for i, known := range strings.Fields(parts) {
		if rest, ok := strings.CutPrefix(part, known); ok {
			word = strings.Fields(list)[i] + rest
		}
	}
	if n == Rigify {
		word = strings.TrimSuffix(word, "Twist")
	}
	return fmt.Sprintf(map[Naming]string{
		Mixamo: "mixamorig:%[1]s%[3]s%[4]d", Unreal: "%[3]s_%02[4]d_%[2]s", Rigify: "DEF-%[3]s.%[2]s.%03[4]d",
		Biped: "Bip01 %[2]s %[3]s%[4]d", CharacterCreator: "CC_Base_%[2]s_%[3]s%[4]d",
	}[n], side, short, word, index)
}
