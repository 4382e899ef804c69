package wire

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/net/sim/shared"
)

// Sketch shows a shot for r_hitboxes, in map units.
type Sketch struct {
	// Capsules outline the pose of the character that was struck first, or else of
	// the one that was nearest to the line of fire.
	Capsules []Capsule `json:"capsules,omitempty"`
	// Marks has one for each pellet that struck anything.
	Marks []Mark `json:"marks,omitempty"`
}

// Capsule is part of a character's outline.
type Capsule struct {
	From   mgl32.Vec3 `json:"from"`
	To     mgl32.Vec3 `json:"to"`
	Radius float32    `json:"radius"`
}

// Mark is where a pellet ended and, if on a character, the triangle that stopped it.
type Mark struct {
	Point    mgl32.Vec3    `json:"point"`
	Triangle [3]mgl32.Vec3 `json:"triangle,omitzero"`
}

// NewSketch shows the hits of a shot among states whose characters are in the order
// of its Seen. It uses pose as scratch space.
func NewSketch(stage *shared.Stage, states []shared.State, hits []shared.Hit, pose *anim.Pose) (sketch Sketch) {
	for _, hit := range hits {
		if hit.Struck {
			sketch.Marks = append(sketch.Marks, Mark{hit.Point, hit.Triangle})
		}
	}
	if i := slices.IndexFunc(states, func(s shared.State) bool { return s.Kind == shared.KindCharacter }); i >= 0 {
		sketch.Capsules = AppendCapsules(nil, stage, &states[i], pose)
	}
	return sketch
}

// AppendCapsules appends the outline of a character, using pose as scratch space.
func AppendCapsules(capsules []Capsule, stage *shared.Stage, s *shared.State, pose *anim.Pose) []Capsule {
	stage.Rig(s.Model).Pose(s.Anim, pose)
	scale := stage.Profile.UnitsPerMetre
	for _, c := range pose.Capsules() {
		capsules = append(capsules, Capsule{s.Origin.Add(c.A.Mul(scale)), s.Origin.Add(c.B.Mul(scale)), c.Radius * scale})
	}
	return capsules
}
