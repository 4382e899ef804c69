package humanoid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/geom"
	"footfall/anim/skeleton"
)

// Pose is a pose of the standard skeleton, free of any figure's axes, neutral
// pose and proportions. Each rotation is from standing straight with the arms
// hanging, and is relative to the world.
type Pose struct {
	// Hips is the point between the thighs, in leg lengths from where the ankles
	// rest. It is about {0, 0, 1} when standing.
	Hips                       geom.Vec
	Pelvis, Waist, Chest, Head geom.Quat
	Legs                       [2]Leg
	Arms                       [2]Arm
}

// Bones are the rotations of a limb's upper bone, its lower, and its hand or foot.
type Bones struct{ Upper, Lower, End geom.Quat }

// Reach returns the way from a limb's root to its tip, which is 1 long when it is straight.
func (b *Bones) Reach() geom.Vec {
	return b.Upper.Rotate(geom.Down()).Mix(b.Lower.Rotate(geom.Down()), 0.5)
}

// Leg is a leg in a Pose.
type Leg struct {
	Bones
	Toe geom.Quat
	// Ankle is in leg lengths from where it would rest under its own hip.
	Ankle geom.Vec
}

// Arm is an arm in a Pose.
type Arm struct {
	Bones
	Collar geom.Quat
	// Wrist is in metres from between the shoulders, and Length the arm's own.
	Wrist  geom.Vec
	Length float32
	// Grip is 0 for a flat hand, 1 for a fist, and negative for one without fingers.
	Grip float32
}

// reading is a figure's nodes at one moment.
type reading struct {
	*Skeleton
	now []mgl64.Mat4
}

// moved returns what has become of a joint since the neutral pose.
func (r reading) moved(joint int) geom.Matrix {
	if joint == 0 {
		return geom.Identity()
	}
	now, undo := geom.Narrow(r.stage.Mul4(r.now[joint-1])), geom.Inverse(&r.worlds[joint-1])
	return geom.Mul(&now, &undo)
}

func (r reading) turn(joint int) geom.Quat { m := r.moved(joint); return geom.Rotation(&m) }

// carry returns where a joint has taken a point of the neutral pose.
func (r reading) carry(joint int, point geom.Vec) geom.Vec {
	m := r.moved(joint)
	return geom.Apply(&m, point)
}

func (r reading) at(joint int) geom.Vec { return r.carry(joint, r.tree[joint].at) }

func (r reading) limb(l *Limb) (b Bones, end geom.Vec) {
	b.Upper = r.turn(l.Root).Mul(l.rest[0])
	b.Lower, b.End = b.Upper, b.Upper
	if l.Mid != 0 {
		b.Lower, b.End = r.turn(l.Mid).Mul(l.rest[1]), r.turn(l.last()).Mul(l.rest[2])
	}
	return b, r.carry(l.last(), l.end)
}

// Read returns the pose of an Upright figure, a fraction f of the way through one of its clips.
func (s *Skeleton) Read(clip *skeleton.Clip, f float64) (p Pose) {
	r := reading{s, s.sampler.Worlds(s.figure, clip, f)}
	perLeg := 1 / s.build.leg
	hips := r.at(s.Legs[Left].Root).Mix(r.at(s.Legs[Right].Root), 0.5)
	shoulders := r.at(s.Arms[Left].Root).Mix(r.at(s.Arms[Right].Root), 0.5)
	p.Hips = hips.Sub(geom.Up().Mul(s.build.ankle)).Mul(perLeg)
	p.Pelvis, p.Waist, p.Chest, p.Head = r.turn(s.Hips), r.turn(s.build.waist), r.turn(s.chest()), r.turn(s.Head)
	for side := range 2 {
		leg, arm := &p.Legs[side], &p.Arms[side]
		leg.Bones, leg.Ankle = r.limb(&s.Legs[side])
		leg.Ankle, leg.Toe = leg.Ankle.Sub(s.build.under(side, p.Pelvis)).Mul(perLeg), leg.End
		if toe := s.toes[side]; toe != 0 {
			leg.Toe = r.turn(toe).Mul(s.Legs[side].rest[2])
		}
		arm.Bones, arm.Wrist = r.limb(&s.Arms[side])
		arm.Wrist, arm.Length, arm.Collar, arm.Grip = arm.Wrist.Sub(shoulders), s.build.arm, p.Chest, r.grip(side, arm.End)
		if collar := s.collars[side]; collar != 0 {
			arm.Collar = r.turn(collar)
		}
	}
	return p
}

// grip returns how far the fingers of a hand are closed.
func (r reading) grip(side int, hand geom.Quat) float32 {
	var sum, count float32
	for _, f := range r.fingers[side] {
		if n := len(f.joints) - 1; !f.thumb {
			sum += bend(hand.Inverse().Mul(r.turn(f.joints[n])).Rotate(f.ways[n]), side) / f.curled(n)
			count++
		}
	}
	if count == 0 {
		return -1
	}
	return geom.Clamp(sum/count, 0, 1.1)
}

// findStage finds where the figure's clips have it stand and face, which need not
// be as in the neutral pose.
func (s *Skeleton) findStage() {
	const mostClips, samples = 24, 6
	var xs, ys, floors []float32
	var quarters [4]int
	for i := 0; i < len(s.figure.Clips); i += len(s.figure.Clips)/mostClips + 1 {
		start, floor := s.Read(&s.figure.Clips[i], 0), float32(1e9)
		for n := range samples {
			p := s.Read(&s.figure.Clips[i], float64(n)/samples)
			floor = min(floor, p.Legs[Left].Ankle.Z, p.Legs[Right].Ankle.Z)
		}
		xs, ys, floors = append(xs, start.Hips.X), append(ys, start.Hips.Y), append(floors, floor)
		gaze := start.Head.Rotate(geom.Left())
		quarters[int(geom.Clamp(geom.Heading(gaze.Y, -gaze.X)/90+4.5, 0, 8))%4]++
	}
	if len(floors) == 0 {
		return
	}
	// In leg lengths. Less is how a clip stands, and not where.
	const aside, aloft = 0.35, 0.04
	shift := geom.V(median(xs), median(ys), 0)
	if shift.Len() < aside {
		shift = geom.Vec{}
	}
	if floor := median(floors); geom.Abs(floor) > aloft {
		shift.Z = floor
	}
	shift = shift.Mul(-s.build.leg)
	s.stage = mgl64.Translate3D(float64(shift.X), float64(shift.Y), float64(shift.Z)).Mul4(s.stage)
	if most := slices.Max(quarters[:]); 3*most > 2*len(floors) {
		s.turned = 90 * float32(slices.Index(quarters[:], most))
		s.stage = mgl64.HomogRotate3DZ(-mgl64.DegToRad(float64(s.turned))).Mul4(s.stage)
		s.Facing += s.turned
	}
}

func median(values []float32) float32 {
	slices.Sort(values)
	return values[(len(values)-1)/2]
}
