package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// angles are pitch, yaw and roll in degrees, as shape.Turn takes them: leaning
// forwards, turning left and leaning right are positive.
type angles = vec

func turn(a angles) mgl64.Quat { return shape.Turn(a[0], a[1], a[2]) }

// pose is what an animator would set. Limbs are described as if on the left, so
// that +X is outwards on both sides.
type pose struct {
	// offset moves the hips from where they are in the bind pose.
	offset vec
	// pelvis, chest and head are relative to the world. The spine and the neck
	// share the differences.
	pelvis, chest, head angles
	legs                [2]legPose
	arms                [2]armPose
	// weapon, if set, puts both hands on a weapon, and the arms follow them.
	weapon *weaponPose
	// topple turns all of that about the origin, and drift then moves it.
	topple angles
	drift  vec
}

// legPose places a foot relative to the world. The knee follows.
type legPose struct {
	ankle vec
	// pitch lifts the heel, yaw turns the toes out, and bend lifts them.
	pitch, yaw, bend float64
	// splay turns the knee further out than the foot.
	splay float64
}

// armPose is relative to the chest.
type armPose struct {
	// swing is forwards, spread outwards, and twist turns the forearm inwards.
	swing, spread, twist, elbow float64
	// shrug lifts the shoulder, and reach brings it forwards.
	shrug, reach float64
	// wrist tips what the fist holds towards the line of the forearm.
	wrist float64
	// fist is how the hand is turned from hanging, whatever the arm does, by the share steady.
	fist   angles
	steady float64
}

// weaponPose places a weapon's grip relative to the world.
type weaponPose struct {
	grip  vec
	pitch float64
}

// solver works down a skeleton, placing each joint relative to the world.
type solver struct {
	joints []glb.Joint
	at     [len(shape.Skin{})]vec
	turns  [len(shape.Skin{})]mgl64.Quat
}

// frame turns the pose into joint rotations.
func (p pose) frame(joints []glb.Joint) glb.Frame {
	v := solver{joints: joints}
	v.at[hips], v.turns[hips] = joints[hips].At.Add(p.offset), turn(p.pelvis)
	v.set(spine, turn(p.pelvis.Add(p.chest).Mul(0.5)))
	v.set(chest, turn(p.chest))
	v.set(neck, turn(p.chest.Add(p.head).Mul(0.5)))
	v.set(head, turn(p.head))
	for _, s := range []side{left, right} {
		v.leg(s, p.legs[s])
		v.set(s.joint(shoulder), v.turns[chest].Mul(s.turn(0, -p.arms[s].reach, p.arms[s].shrug)))
		if p.weapon != nil {
			v.hold(s, *p.weapon)
		} else {
			v.arm(s, p.arms[s])
		}
	}
	frame := v.frame(jointCount)
	frame.Root, frame.Turns[hips] = turn(p.topple).Rotate(frame.Root).Add(p.drift), turn(p.topple).Mul(frame.Turns[hips])
	return frame
}

// frame returns the first so many joints as they have been set.
func (v *solver) frame(count int) glb.Frame {
	frame := glb.Frame{Root: v.at[0], Turns: []mgl64.Quat{v.turns[0]}}
	for j := 1; j < count; j++ {
		frame.Turns = append(frame.Turns, v.turns[v.joints[j].Parent].Inverse().Mul(v.turns[j]))
	}
	return frame
}

// skin returns where a frame puts some corners.
func skin(joints []glb.Joint, frame glb.Frame, corners []shape.Corner) []vec {
	v := solver{joints: joints}
	v.at[0], v.turns[0] = frame.Root, frame.Turns[0]
	for j := 1; j < len(frame.Turns); j++ {
		v.set(j, v.turns[joints[j].Parent].Mul(frame.Turns[j]))
	}
	out := make([]vec, len(corners))
	for i := range corners {
		for j, joint := range joints {
			if weight := corners[i].Skin[j]; weight > 0 {
				out[i] = out[i].Add(v.at[j].Add(v.turns[j].Rotate(corners[i].At.Sub(joint.At))).Mul(weight))
			}
		}
	}
	return out
}

// turn mirrors a rotation that is given for the left.
func (s side) turn(pitch, yaw, roll float64) mgl64.Quat {
	return shape.Turn(pitch, yaw*s.sign(), roll*s.sign())
}

// place returns where a joint is, once its parent has been set.
func (v *solver) place(joint int) vec {
	parent := v.joints[joint].Parent
	return v.at[parent].Add(v.turns[parent].Rotate(v.joints[joint].At.Sub(v.joints[parent].At)))
}

func (v *solver) set(joint int, to mgl64.Quat) { v.at[joint], v.turns[joint] = v.place(joint), to }

func (v *solver) leg(s side, l legPose) {
	span := s.mirror(l.ankle).Sub(v.place(s.joint(thigh)))
	hinge := s.turn(0, l.yaw+l.splay, 0).Rotate(vec{1, 0, 0})
	upper, lower := bendLimb(span, hinge, thighY-kneeY, kneeY-ankleY)
	v.set(s.joint(thigh), upper)
	v.set(s.joint(shin), lower)
	v.set(s.joint(foot), s.turn(l.pitch, l.yaw, 0))
	v.set(s.joint(toe), s.turn(l.pitch-l.bend, l.yaw, 0))
}

func (v *solver) arm(s side, a armPose) {
	upper := v.turns[chest].Mul(s.turn(-a.swing, 0, a.spread)).Mul(s.turn(0, -a.twist, 0))
	lower := upper.Mul(s.turn(-a.elbow, 0, 0))
	loose, steady := lower.Mul(s.turn(a.wrist, -12, -6)), v.turns[chest].Mul(s.turn(a.fist[0], a.fist[1], a.fist[2]))
	if loose.Dot(steady) < 0 {
		steady = steady.Scale(-1)
	}
	v.setArm(s, upper, lower, mgl64.QuatNlerp(loose, steady, a.steady))
}

// hold puts the right fist round the grip and the left under the fore-end.
func (v *solver) hold(s side, w weaponPose) {
	aim := shape.Turn(w.pitch, 0, 0)
	palm, fist, elbowTowards := w.grip, aim.Mul(shape.Turn(-90, 0, 0)), vec{-0.7, -1, -0.2}
	if s == left {
		palm = palm.Add(aim.Rotate(vec{0.012, 0.012, 0.25}))
		fist, elbowTowards = aim.Mul(shape.Turn(-108, -38, 0)).Mul(shape.Turn(0, 50, 0)), vec{0.45, -1, 0}
	}
	span := palm.Add(fist.Rotate(vec{0, palmDepth, 0})).Sub(v.place(s.joint(upperArm)))
	// An elbow is a knee that bends the other way.
	upper, lower := bendLimb(span, span.Cross(elbowTowards).Mul(-1), upperArmLength, forearmLength)
	about := shape.Turn(0, 180, 0)
	v.setArm(s, upper.Mul(about), lower.Mul(about), fist)
}

// setArm takes rotations of an arm that hangs straight down.
func (v *solver) setArm(s side, upper, lower, fist mgl64.Quat) {
	hang := s.turn(0, 0, -armSpread)
	v.set(s.joint(upperArm), upper.Mul(hang))
	v.set(s.joint(forearm), lower.Mul(hang))
	v.set(s.joint(hand), fist.Mul(hang))
}

// bendLimb returns the rotations that take two bones, hanging straight down, to
// the end of span. They fold like a knee whose axis, +X, lies near hinge.
func bendLimb(span, hinge vec, upper, lower float64) (mgl64.Quat, mgl64.Quat) {
	y := span.Normalize().Mul(-1)
	z := hinge.Cross(y).Normalize()
	straight := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(y.Cross(z), y, z).Mat4())
	length := min(span.Len(), (upper+lower)*0.9995)
	corner := func(near, far float64) float64 {
		return mgl64.RadToDeg(math.Acos((near*near + length*length - far*far) / (2 * near * length)))
	}
	return straight.Mul(shape.Turn(-corner(upper, lower), 0, 0)), straight.Mul(shape.Turn(corner(lower, upper), 0, 0))
}

// planted returns a foot whose ankle would be over x and z if it were flat. It
// is rolled by pitch without sliding: back on the heel's edge, or forwards on
// the ball and at last on the tip of the toe.
func planted(x, z, yaw, pitch float64) legPose {
	l := legPose{pitch: pitch, yaw: yaw}
	roll := func(point, pivot vec, by float64) vec {
		return pivot.Add(shape.Turn(by, 0, 0).Rotate(point.Sub(pivot)))
	}
	ankle := vec{0, ankleY, 0}
	if pitch < 0 {
		ankle = roll(ankle, vec{0, 0, heelZ}, pitch)
	} else {
		tip := 0.6 * pitch * shape.Ease(25, 75, pitch)
		l.bend = pitch - tip
		ankle = roll(roll(ankle, vec{0, ballY, ballZ}, l.bend), vec{0, 0, toeTip}, tip)
	}
	l.ankle = shape.Turn(0, yaw, 0).Rotate(ankle).Add(vec{x, 0, z})
	return l
}
