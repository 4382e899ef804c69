package humanoid

import (
	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/geom"
)

// Manner is what a Pose does not say of itself.
type Manner struct {
	// Holds keeps the hands together on a weapon, whatever the arms' length.
	Holds bool
	// Balances eases a lean that was made for an adult's legs, on shorter ones.
	Balances bool
	// Grip closes the fingers, where the Pose has none.
	Grip float32
}

// posing is a Skeleton on its way to a Pose.
type posing struct {
	*Skeleton
	pose *Pose
	// turns has each joint's rotation from the neutral pose, and places its
	// position. A joint that has not been given either follows its parent.
	turns          []geom.Quat
	places         []geom.Vec
	turned, placed []bool
	// nodes is the result.
	nodes []mgl64.Mat4
}

// Apply returns the matrices of an Upright figure's nodes in a pose, in the space
// that its clips are in. They last until the next call.
func (s *Skeleton) Apply(pose Pose, m Manner) []mgl64.Mat4 {
	p := s.beginPosing(&pose)
	// Arms that do not bend, or cannot meet in front of the body, hold a weapon out to one side.
	square := m.Holds && (s.Arms[Right].Mid == 0 || s.build.breast > 0.8*s.build.arm)
	if square {
		pose.squareUp()
	}
	if m.Balances {
		pose.straighten(1 - min(geom.Sqrt(1.2*s.hips().Z/(Height-s.hips().Z)), 1))
	}
	p.poseTrunk()
	for side := range 2 {
		p.poseLeg(side)
	}
	if m.Holds && !square {
		p.hold()
	}
	for side := range 2 {
		if !m.Holds {
			p.widen(side)
		}
		p.poseArm(side)
		if grip := pose.Arms[side].Grip; grip >= 0 {
			p.close(side, grip)
		} else {
			p.close(side, m.Grip)
		}
	}
	p.follow()

	back := affineInverse(s.stage)
	for node := range p.nodes {
		move := geom.Rigid(p.turns[node+1], s.tree[node+1].at, p.places[node+1])
		move = geom.Mul(&move, &s.worlds[node])
		p.nodes[node] = back.Mul4(geom.Widen(&move))
	}
	return p.nodes
}

func (s *Skeleton) beginPosing(pose *Pose) *posing {
	if n := len(s.tree); s.posing == nil {
		s.posing = &posing{s, nil, make([]geom.Quat, n), make([]geom.Vec, n), make([]bool, n), make([]bool, n), make([]mgl64.Mat4, n-1)}
	}
	p := s.posing
	clear(p.turns)
	clear(p.places)
	clear(p.turned)
	clear(p.placed)
	p.pose, p.turns[0] = pose, geom.Still()
	return p
}

// affineInverse undoes a rotation, a translation and an even scale, however small.
func affineInverse(m mgl64.Mat4) mgl64.Mat4 {
	linear := m.Mat3().Transpose().Mul(1 / m.Col(0).Dot(m.Col(0)))
	inverse := linear.Mat4()
	inverse.SetCol(3, linear.Mul3x1(m.Col(3).Vec3()).Mul(-1).Vec4(1))
	return inverse
}

func (p *posing) turn(joint int, q geom.Quat) {
	if joint != 0 {
		p.turns[joint], p.turned[joint] = q, true
	}
}

func (p *posing) place(joint int, at geom.Vec) {
	if joint != 0 {
		p.places[joint], p.placed[joint] = at, true
	}
}

// follow carries every joint along with its parent.
func (p *posing) follow() {
	for _, joint := range p.build.order {
		parent := p.tree[joint].parent
		if !p.turned[joint] {
			p.turns[joint] = p.turns[parent]
		}
		if !p.placed[joint] {
			p.places[joint] = p.carry(parent, p.tree[joint].at)
		}
	}
}

// carry returns where a joint has taken a point of the neutral pose.
func (p *posing) carry(joint int, point geom.Vec) geom.Vec {
	return p.places[joint].Add(p.turns[joint].Rotate(point.Sub(p.tree[joint].at)))
}

func (p *posing) poseTrunk() {
	pose := p.pose
	if p.build.stiff {
		for side := range pose.Arms {
			pose.Arms[side].Collar = pose.Arms[side].Collar.Mul(pose.Chest.Inverse()).Mul(pose.Waist)
		}
		pose.Pelvis, pose.Chest = pose.Waist, pose.Waist
	}
	p.turn(p.Hips, pose.Pelvis)
	for n, joint := range p.Spine {
		if f := p.upTrunk(n); f < waistShare {
			p.turn(joint, pose.Pelvis.Mix(pose.Waist, f/waistShare))
		} else {
			p.turn(joint, pose.Waist.Mix(pose.Chest, min(f/waistShare-1, 1)))
		}
	}
	p.turn(p.chest(), pose.Chest)
	for n, joint := range p.Neck {
		p.turn(joint, pose.Chest.Mix(pose.Head, float32(n+1)/float32(len(p.Neck)+1)))
	}
	p.turn(p.Head, pose.Head)
	for side, collar := range p.collars {
		p.turn(collar, pose.Arms[side].Collar)
	}
	hips := pose.Hips.Mul(p.build.leg).Add(geom.Up().Mul(p.build.ankle))
	p.placeHips(hips)
	p.keepAboveFloor(hips)
}

// placeHips carries the point between the thighs to a place.
func (p *posing) placeHips(at geom.Vec) {
	joints := []int{p.Hips}
	if p.Hips == 0 { // each part is a root of its own
		joints = append([]int{p.Legs[Left].Root, p.Legs[Right].Root}, p.Spine[:min(1, len(p.Spine))]...)
	}
	// Character Creator's pelvis hangs from another joint in the same place.
	for above := p.tree[p.Hips].parent; above != 0 && p.tree[above].at.Sub(p.hips()).Len() < 0.15; above = p.tree[above].parent {
		p.turn(above, p.pose.Pelvis)
		joints = append(joints, above)
	}
	for _, joint := range joints {
		p.place(joint, at.Add(p.pose.Pelvis.Rotate(p.tree[joint].at.Sub(p.hips()))))
	}
	p.follow()
}

// keepAboveFloor saves a thick body or a large head from sinking when it lies
// down: the head tips towards the chest, and what is left lifts the hips.
func (p *posing) keepAboveFloor(hips geom.Vec) {
	const give, step, steps = 0.03, 6, 7 // metres, and degrees
	lowest := func(head bool) (z float32) {
		for _, point := range p.build.hull {
			if (point.joint == p.Head) == head {
				z = min(z, p.carry(point.joint, point.from).Z+give)
			}
		}
		return z
	}
	trunk := lowest(false)
	for n := 0; n < steps && lowest(true) < trunk; n++ {
		crown := p.turns[p.Head].Rotate(geom.Up())
		need := min(1, (trunk-lowest(true))/0.02)
		p.turn(p.Head, geom.About(crown.Cross(geom.Up()).Unit(), step*need).Mul(p.turns[p.Head]))
	}
	if sunk := min(trunk, lowest(true)); sunk < 0 {
		p.placeHips(hips.Sub(geom.Up().Mul(sunk)))
	}
}
