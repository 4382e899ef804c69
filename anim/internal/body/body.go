// Package body arranges a skeleton for posing, and bends its limbs. It works in
// metres, with the character standing on Z = 0, facing +X, its left at +Y.
package body

import (
	"footfall/anim/internal/geom"
	"footfall/anim/internal/kernel"
)

// The sides of a body.
const (
	Left = iota
	Right
)

// Limb is a hip, knee and ankle, or a shoulder, elbow and wrist. In a limb
// that does not bend, Mid is 0 and Tip is Root.
type Limb struct{ Root, Mid, Tip int }

// Body is a skeleton arranged for posing. Joint 0 is the origin, which never
// moves, so 0 also stands for a part that the model lacks. Each joint is
// followed by all of its descendants.
//
// The spine hangs from the origin, not from the pelvis, so that an upper body
// taken from one clip points the same way whatever hips another gives it.
// Attach then carries it to where the pelvis would have held it.
type Body struct {
	Parents []int32
	// Nodes gives each joint the node it follows, and Joints each node the
	// joint that carries its vertices.
	Nodes, Joints []int

	// Spine runs up to the chest.
	Spine      []int
	Head       int
	Legs, Arms [2]Limb

	socket int   // the foot of the spine, as the pelvis holds it
	ends   []int // one past each joint's last descendant
}

// Under reports whether joint is root or one of its descendants. Nothing is
// under a missing part.
func (b *Body) Under(joint, root int) bool { return root != 0 && joint >= root && joint < b.ends[root] }

// Carrier returns a joint's parent as the model has it, in which the spine
// stands on the pelvis.
func (b *Body) Carrier(joint int) int {
	if len(b.Spine) > 0 && joint == b.Spine[0] {
		joint = b.socket
	}
	return int(b.Parents[joint])
}

// HasLegs reports whether two legs were found.
func (b *Body) HasLegs() bool { return b.Legs[Left].Root != 0 }

// Upper reports whether a joint moves with the spine.
func (b *Body) Upper(joint int) bool { return len(b.Spine) > 0 && b.Under(joint, b.Spine[0]) }

// Pose is a Body with a matrix for each joint.
type Pose struct {
	*Body
	World []geom.Matrix
}

// At returns a joint's position.
func (p Pose) At(joint int) geom.Vec { return geom.Origin(&p.World[joint]) }

// Move rotates a joint and its descendants by q, and carries from to to.
func (p Pose) Move(joint int, q geom.Quat, from, to geom.Vec) {
	m := geom.Rigid(q, from, to)
	kernel.Transform(&m, p.World[joint:p.ends[joint]])
}

// Rotate turns a joint and its descendants where it stands.
func (p Pose) Rotate(joint int, q geom.Quat) { p.Move(joint, q, p.At(joint), p.At(joint)) }

// Shrink scales a joint and its descendants where it stands.
func (p Pose) Shrink(joint int, to float32) {
	at := p.At(joint).Mul(1 - to)
	kernel.Transform(&geom.Matrix{0: to, 3: at.X, 5: to, 7: at.Y, 10: to, 11: at.Z}, p.World[joint:p.ends[joint]])
}

// Attach puts the upper body on the pelvis, bent forward by pitch and then
// turned by yaw. The spine's joints share both evenly, but for the degrees that
// the hips have turned already.
func (p Pose) Attach(hips, yaw, pitch float32) {
	if len(p.Spine) == 0 {
		return
	}
	share := 1 / float32(len(p.Spine))
	yawStep, pitchStep := geom.Yaw((yaw-hips)*share), geom.Pitch(pitch*share)
	done := yawStep.Mul(pitchStep)
	if hips != 0 {
		done = geom.Yaw(hips).Mul(done)
	}
	p.Move(p.Spine[0], done, p.At(p.Spine[0]), p.At(p.socket))
	for _, joint := range p.Spine[1:] {
		next := yawStep.Mul(done).Mul(pitchStep)
		p.Rotate(joint, next.Mul(done.Inverse()))
		done = next
	}
}

// Length returns how far a limb can reach.
func (p Pose) Length(l Limb) float32 {
	if l.Mid == 0 {
		return 0
	}
	return p.At(l.Mid).Sub(p.At(l.Root)).Len() + p.At(l.Tip).Sub(p.At(l.Mid)).Len()
}

// Place takes a leg's ankle to target, or as near as it reaches, and turns the
// foot by q from how it was. A leg without a knee slides there whole.
func (p Pose) Place(leg Limb, target geom.Vec, q geom.Quat) {
	if leg.Mid == 0 {
		p.Move(leg.Root, q, p.At(leg.Root), target)
		return
	}
	// A knee keeps the side it has. One too straight to have any goes forward.
	const straight = 0.04
	hip := p.At(leg.Root)
	axis := p.At(leg.Tip).Sub(hip).Unit()
	side := p.At(leg.Mid).Sub(hip).Across(axis)
	if lack := straight - side.Len(); lack > 0 {
		side = side.Add(axis.Cross(geom.V(0, 1, 0)).Mul(2 * lack))
	}
	target = p.soften(leg, target)
	side = q.Rotate(geom.Between(axis, target.Sub(hip)).Rotate(side))
	p.Rotate(leg.Tip, q.Mul(p.Bend(leg, target, side).Inverse()))
}

// soften draws in a target that would straighten a leg further than its clip has.
// A knee moves a long way in the last hundredth of its reach, and would snap.
func (p Pose) soften(leg Limb, target geom.Vec) geom.Vec {
	hip, length := p.At(leg.Root), p.Length(leg)
	want := target.Sub(hip).Len()
	if want <= 0.99*length {
		return target
	}
	from := max(0.99*length, p.At(leg.Tip).Sub(hip).Len())
	over, room := want-from, length-from
	if over <= 0 || room <= 0 {
		return target
	}
	return hip.Mix(target, (from+room*over/(room+over))/want)
}

// Bend takes a limb's tip towards target, with its middle joint out to side.
// It returns the rotation that this gave the tip.
func (p Pose) Bend(l Limb, target, side geom.Vec) geom.Quat {
	root, mid, tip := p.At(l.Root), p.At(l.Mid), p.At(l.Tip)
	upper, lower := mid.Sub(root).Len(), tip.Sub(mid).Len()
	axis := target.Sub(root).Unit()
	reach := geom.Clamp(target.Sub(root).Len(), geom.Abs(upper-lower)+1e-3, upper+lower+1e-6)
	along := (upper*upper - lower*lower + reach*reach) / (2 * reach)
	bent := axis.Mul(along).Add(side.Across(axis).Unit().Mul(geom.Sqrt(upper*upper - along*along)))

	first := geom.Between(mid.Sub(root), bent)
	p.Rotate(l.Root, first)
	second := geom.Between(first.Rotate(tip.Sub(mid)), axis.Mul(reach).Sub(bent))
	p.Rotate(l.Mid, second)
	return second.Mul(first)
}
