package anim

import (
	"slices"
	"time"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
	"footfall/anim/internal/kernel"
	"footfall/anim/surface"
)

// Rig is a model's skeleton, clips and hitboxes. It never changes once built,
// so goroutines may share it.
type Rig struct {
	body *body.Body
	plan Plan
	// height is that of the standing body, and middle the centre of its bounds.
	height float32
	middle geom.Vec
	// paws is nil for all but a Quadruped.
	paws *paws
	// covers are the joints that State.Shed takes off.
	covers []cover
	// corpses has where each death leaves the body, in the order of deaths.
	corpses [deathCount]corpse
	// whole and upper mask a clip to all joints, and to the spine's.
	whole, upper []kernel.Row

	boneJoints   []int32
	inverseBinds []Matrix
	// extents holds a sphere round each bone's vertices, in its joint's frame.
	extents  []sphere
	hitboxes []hitbox
	parts    []Part // of each joint
	radius   float32
	// surfaces holds the triangles of each level of detail.
	surfaces []*surface.Surface
	nodes    []anchor

	// clips has something to play for idle, crouching, falling, aiming and
	// dying. Any other role may be nil.
	clips [roleCount]*clip
	// shoots is set where the fire clip keeps a weapon on its aim.
	shoots bool
	// crouchLean is the degrees that bring the aim as low as the crouch.
	crouchLean float32
	// These are the ways of moving along the ground. Unless the model strafes or
	// backs with clips of its own, only the straight way forwards is used.
	forwards, backwards bearing
	crouch              *blendSpace
	singles             [RoleSprint + 1]*blendSpace
	blendable, strafes  bool

	// grip is a held prop's frame in that of the joint hand.
	hand int
	grip Matrix
	// armed is set where that hand holds a weapon of the model's own.
	armed bool
	// stance is where the ankles are when idle, and instep the way from one to
	// the middle of its sole.
	stance, instep [2]geom.Vec
	// toes and heels are the ends of the standing feet, on the floor.
	toes, heels [2]geom.Vec
	// legLength is from hip to ankle, or to the floor where there is no knee.
	legLength float32

	cast          cast
	borrowed      [roleCount]bool
	infos         []ClipInfo
	scale, facing float32
}

// anchor is where a node is, in the frame of the joint that carries it.
type anchor struct {
	joint  int
	offset geom.Vec
}

type sphere struct {
	joint  int
	centre geom.Vec
	radius float32
}

// ClipInfo describes one of a model's clips.
type ClipInfo struct {
	Name     string
	Duration time.Duration
	// Stride is the metres that a cycle of a gait covers and Speed the metres a
	// second it was made for. Phase is where in the clip, from 0 to 1, the left
	// foot is furthest forward. All are 0 for a clip that is not used as a gait,
	// or whose feet could not be measured.
	Stride, Speed, Phase float32
	// Foreign is set for a clip from a file whose skeleton is not the model's,
	// where one of the two is no humanoid. It cannot be played.
	Foreign bool
}

// Clips lists the model's clips in the file's order, and then those of its clip files.
func (r *Rig) Clips() []ClipInfo { return slices.Clone(r.infos) }

// ClipFor returns the index of the model's own clip for a role, if it has one.
func (r *Rig) ClipFor(role Role) (int, bool) {
	if role >= roleCount || r.cast[role] < 0 {
		return 0, false
	}
	return r.cast[role], true
}

// Borrows reports whether a role plays the lender's clip. One that has neither that
// nor a clip of the model's is made up from the others.
func (r *Rig) Borrows(role Role) bool { return role < roleCount && r.borrowed[role] }

// Armed reports whether the model holds a weapon of its own, so that no other is to be drawn.
func (r *Rig) Armed() bool { return r.armed }

// Stride returns the metres that one cycle of a State's gait covers.
func (r *Rig) Stride(s State) float32 {
	s.tame()
	return r.stride(&s)
}

// Scale returns the metres that one of the file's units became.
func (r *Rig) Scale() float32 { return r.scale }

// Facing returns the way the model faces in its file, in degrees from +Z
// towards +X.
func (r *Rig) Facing() float32 { return r.facing }

// Blends reports whether ModeAuto blends the model's gaits.
func (r *Rig) Blends() bool { return r.blendable }

// Radius bounds every pose: nothing drawn or hit is further from the origin.
func (r *Rig) Radius() float32 { return r.radius }

// Bones returns the number of skin matrices in a pose.
func (r *Rig) Bones() int { return len(r.boneJoints) }

// Joints returns the number of joints in a pose. They are the model's nodes
// that move a vertex, and one or two that posing adds.
func (r *Rig) Joints() int { return len(r.body.Parents) - 1 }

// Parent returns the joint that carries a joint, and false for one at the root.
func (r *Rig) Parent(joint int) (int, bool) {
	parent := r.body.Carrier(joint + 1)
	return parent - 1, parent != 0
}

// Part returns the part of the body that a skin matrix moves.
func (r *Rig) Part(bone int) Part { return r.parts[r.boneJoints[bone]] }

// UpperBody reports whether a skin matrix moves the head, chest or an arm.
func (r *Rig) UpperBody(bone int) bool {
	part := r.Part(bone)
	return part != PartBelly && part != PartLeftLeg && part != PartRightLeg
}
