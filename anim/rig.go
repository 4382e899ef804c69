package anim

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// Rig is a model's skeleton, clips and hitboxes. It never changes once built.
type Rig struct{}

// ClipInfo describes one of a model's clips.
type ClipInfo struct {
	Name     string
	Duration time.Duration
	// Stride is the metres that a cycle of a gait covers and Speed the metres a
	// second it was made for. Phase is where in the clip, from 0 to 1, the left
	// foot is furthest forward. All are 0 for a clip that is not used as a gait.
	Stride, Speed, Phase float32
}

// Clips lists the model's clips in the file's order.
func (r *Rig) Clips() []ClipInfo { return nil }

// ClipFor returns the index of the model's own clip for a role, if it has one.
func (r *Rig) ClipFor(role Role) (int, bool) { return 0, false }

// Radius bounds every pose: nothing drawn or hit is further from the origin.
func (r *Rig) Radius() float32 { return 2.5 }

// Bones returns the number of skin matrices in a pose.
func (r *Rig) Bones() int { return 1 }

// Joints returns the number of joints in a pose.
func (r *Rig) Joints() int { return 1 }

// UpperBody reports whether a skin matrix moves the head, chest or an arm.
func (r *Rig) UpperBody(bone int) bool { return false }

// Pose puts the body that s describes in p. It allocates only while p grows.
func (r *Rig) Pose(s State, p *Pose) {
	m := mgl32.Rotate3DZ(mgl32.DegToRad(s.Yaw))
	p.skin[0] = Matrix{m[0], m[3], 0, 0, m[1], m[4], 0, 0, 0, 0, 1, 0}
	p.capsules[0] = Capsule{mgl32.Vec3{0, 0, 0.25}, mgl32.Vec3{0, 0, 1.5}, 0.25, PartChest}
}

// Matrix is three rows of four: x' = m[0]*x + m[1]*y + m[2]*z + m[3], and so on.
type Matrix [12]float32

// Point transforms a position.
func (m *Matrix) Point(v mgl32.Vec3) mgl32.Vec3 {
	return m.Vector(v).Add(mgl32.Vec3{m[3], m[7], m[11]})
}

// Vector transforms a direction.
func (m *Matrix) Vector(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{m[0]*v[0] + m[1]*v[1] + m[2]*v[2], m[4]*v[0] + m[5]*v[1] + m[6]*v[2], m[8]*v[0] + m[9]*v[1] + m[10]*v[2]}
}

// Capsule is every point within Radius of the line from A to B.
type Capsule struct {
	A, B   mgl32.Vec3
	Radius float32
	Part   Part
}

// Pose is a posed body. The zero Pose is ready for use, by one goroutine.
type Pose struct {
	skin     [1]Matrix
	capsules [1]Capsule
}

// Skin returns the matrices that vertices' Bones index.
func (p *Pose) Skin() []Matrix { return p.skin[:] }

// Joint returns the position of a joint.
func (p *Pose) Joint(i int) mgl32.Vec3 { return mgl32.Vec3{} }

// Capsules returns the hitboxes.
func (p *Pose) Capsules() []Capsule { return p.capsules[:] }

// Bounds returns a box round the mesh and capsules.
func (p *Pose) Bounds() (lo, hi mgl32.Vec3) {
	return mgl32.Vec3{-0.3, -0.3, 0}, mgl32.Vec3{0.3, 0.3, Height}
}

// Hand returns the frame of a prop held in the right hand.
func (p *Pose) Hand() Matrix { m := p.skin[0]; m[11] = 1.3; return m }

// Ray returns how far along a unit direction the first capsule is met, and its
// part. The part is PartNone where there is none within reach.
func (p *Pose) Ray(from, direction mgl32.Vec3, reach float32) (float32, Part) {
	for d := float32(0); d < min(reach, 200); d += 0.02 {
		at := from.Add(direction.Mul(d))
		if at.Sub(mgl32.Vec3{0, 0, clamp(at[2], 0.25, 1.5)}).Len() < 0.25 {
			return d, PartChest
		}
	}
	return reach, PartNone
}
