// Package humanoid maps a figure's nodes to one standard skeleton, and carries
// poses from one figure to another through it.
//
// It works in metres on a figure made Height tall, standing on Z = 0 and facing
// +X, its left at +Y. Joint n+1 is the figure's node n. Joint 0 is the origin,
// and also stands for a part that the figure lacks.
package humanoid

import (
	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/geom"
	"footfall/anim/skeleton"
)

// Height is the height, in metres, at which a figure is measured.
const Height = 1.75

// The sides of a body.
const (
	Left = iota
	Right
)

// outwards is the way along Y that leads away from the body.
func outwards(side int) float32 { return float32(1 - 2*side) }

// Limb is a hip, knee and ankle, or a shoulder, elbow and wrist. A limb may lack
// Tip, and one in a single piece lacks Mid too.
type Limb struct {
	Root, Mid, Tip int
	// chain lists its joints from the trunk outwards, twist joints among them.
	chain []int
	// end is where Tip is in the neutral pose, or would be.
	end geom.Vec
	// rest turns the three standard bones to where the neutral pose has them.
	rest [3]geom.Quat
}

// Skeleton is where a figure has the standard joints. It belongs to one goroutine.
type Skeleton struct {
	Hips int
	// Spine runs from above the hips up to the chest, and Neck on to below the head.
	Spine, Neck   []int
	Head          int
	Legs, Arms    [2]Limb
	collars, toes [2]int
	fingers       [2][]finger

	// Upright is set for a figure that stands on two legs and has two arms. Only
	// such a one can lend or borrow a pose.
	Upright bool
	// Facing is the way that it faces in its clips, in degrees from +Z towards +X.
	// Sure is set where its shape or its file left no doubt of that.
	Facing float32
	Sure   bool

	figure *skeleton.Figure
	// turned is the degrees by which Facing differs from the neutral pose's.
	turned float32
	// tree is the neutral pose, and worlds its matrices by node.
	tree
	worlds []geom.Matrix
	// stage brings the space of the figure's clips to ours.
	stage mgl64.Mat4
	build build
	// sampler is Read's working space, and posing Apply's.
	sampler skeleton.Sampler
	posing  *posing
}

// Parent returns the joint that carries another. It is not the figure's own
// parent where an animator's rig leaves a foot, or a whole limb, on the root.
func (s *Skeleton) Parent(joint int) int { return s.tree[joint].parent }

// Find maps a figure, which need not have a surface. Geometry decides, helped by
// the usual names. A facing, if given, settles front from back where
// that is in doubt.
func Find(f *skeleton.Figure, facing *float32) *Skeleton {
	rest := f.Worlds(f.Locals(nil, 0))
	s := findIn(f, rest, facing)
	// The rest pose may be any frame of a clip. The bind pose is seldom anything
	// but a T or an A, but it may be missing, or not have the proportions shown.
	if awry := s.Awry(); awry > 0.05 {
		if bind, ok := bindPose(f, rest); ok {
			if other := findIn(f, bind, facing); other.Awry() < awry {
				s = other
			}
		}
	}
	if s.Upright {
		s.adoptHelpers()
		s.adoptStrays()
		s.findRestFrames()
		s.measure()
		s.findStage()
	}
	return s
}

// findIn maps a figure in one pose: once to find which way it faces, and again
// from there.
func findIn(f *skeleton.Figure, worlds []mgl64.Mat4, facing *float32) *Skeleton {
	posed := newPosed(f, worlds)
	s := posed.find(0, posed.middle())
	if across := posed.tree(posed.frame(90, posed.middle())); across.pairs() > s.pairs() {
		s = posed.find(90, posed.middle())
	}
	if !s.HasLegs() {
		return s
	}
	found, sure := s.findFacing(facing)
	hips := affineInverse(s.stage).Mul4x1(widen(s.hips()).Vec4(1)).Vec3()
	s = posed.find(found, hips)
	s.Sure = sure
	return s
}

// HasLegs reports whether two legs were found.
func (s *Skeleton) HasLegs() bool { return s.Legs[Left].Root != 0 }

// InLegs says of each node whether it is part of a leg.
func (s *Skeleton) InLegs() []bool {
	in := make([]bool, s.Nodes())
	for node := range in {
		in[node] = s.under(node+1, s.Legs[Left].Root) || s.under(node+1, s.Legs[Right].Root)
	}
	return in
}

// NeutralFacing is the way that the figure faces apart from its clips.
func (s *Skeleton) NeutralFacing() float32 { return s.Facing - s.turned }

// Nodes returns how many the figure has.
func (s *Skeleton) Nodes() int { return len(s.worlds) }

// hips is the point between the thighs, and shoulders that between the arms.
func (s *Skeleton) hips() geom.Vec      { return s.between(&s.Legs) }
func (s *Skeleton) shoulders() geom.Vec { return s.between(&s.Arms) }

func (s *Skeleton) between(limbs *[2]Limb) geom.Vec {
	return s.tree[limbs[Left].Root].at.Mix(s.tree[limbs[Right].Root].at, 0.5)
}

// chest returns the joint that carries the arms.
func (s *Skeleton) chest() int {
	if len(s.Spine) == 0 {
		return s.Hips
	}
	return s.Spine[len(s.Spine)-1]
}

func widen(v geom.Vec) mgl64.Vec3 { return mgl64.Vec3{float64(v.X), float64(v.Y), float64(v.Z)} }
