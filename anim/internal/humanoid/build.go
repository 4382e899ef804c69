package humanoid

import (
	"slices"

	"footfall/anim/internal/geom"
)

// build is the proportions of an Upright figure, in metres.
type build struct {
	// leg is from hip to ankle, ankle from there to the floor, and stance from
	// the middle out to a hip.
	leg, ankle, stance float32
	// arm is from shoulder to wrist, and breast from the shoulders forward to the skin.
	arm, breast float32
	// spread is the degrees by which a hanging arm must swing out to clear the body.
	spread float32
	// waist is the joint about a third of the way up the trunk.
	waist int
	// stiff is set for a trunk in one piece, on the hips.
	stiff bool
	// order lists the joints, parents first.
	order []int
	// twists has the joints that lie along each forearm, to share its roll.
	twists [2][]int
	// hull is some points of the trunk and the head.
	hull []bone
	// soles has the heel and the ball of each foot, from its ankle.
	soles [2][2]geom.Vec
}

// under returns where an ankle rests under its hip, on a pelvis that has turned.
func (b *build) under(side int, pelvis geom.Quat) geom.Vec {
	return pelvis.Rotate(geom.Left()).Across(geom.Up()).Mul(b.stance * outwards(side)).Add(geom.Up().Mul(b.ankle))
}

func (s *Skeleton) measure() {
	t, b, leg := s.tree, &s.build, &s.Legs[Left]
	b.leg, b.stance = max(leg.end.Sub(t[leg.Root].at).Len(), 0.05), t[leg.Root].at.Y
	b.ankle = min(leg.end.Z, s.Legs[Right].end.Z)
	upper, lower := t.lengths(&s.Arms[Right])
	b.arm, b.waist = max(upper+lower, 0.05), s.Hips
	for i, joint := range s.Spine {
		if i == 0 || geom.Abs(s.upTrunk(i)-waistShare) < geom.Abs(s.upTrunk(i-1)-waistShare) {
			b.waist = joint
		}
	}
	b.stiff = len(t[s.Hips].points) > 0 && !slices.ContainsFunc(s.Spine, func(i int) bool { return len(t[i].points) > 0 })

	children := make([][]int, len(t))
	for i := 1; i < len(t); i++ {
		children[t[i].parent] = append(children[t[i].parent], i)
	}
	b.order = slices.Clone(children[0])
	for n := 0; n < len(b.order); n++ {
		b.order = append(b.order, children[b.order[n]]...)
	}
	for side := range s.Arms {
		arm := &s.Arms[side]
		for i := range t {
			if len(t[i].points) > 0 && arm.Tip != 0 && i != arm.Mid && t.under(i, arm.Mid) && !t.under(i, arm.Tip) &&
				offLine(t[i].at, t.middle(arm), arm.end) < 0.015 {
				b.twists[side] = append(b.twists[side], i)
			}
		}
	}
	if len(s.figure.Points) > 0 {
		s.measureSurface()
	}
}

// waistShare is how far up the trunk the waist is.
const waistShare = 0.35

// upTrunk returns how far from hips to shoulders the middle of the spine's nth bone is.
func (s *Skeleton) upTrunk(n int) float32 {
	top := s.shoulders()
	if n+1 < len(s.Spine) {
		top = s.tree[s.Spine[n+1]].at
	}
	return share(s.tree[s.Spine[n]].at.Mix(top, 0.5), s.hips(), s.shoulders())
}

func (s *Skeleton) measureSurface() {
	const hullPoints = 24 // of each joint
	t, b := s.tree, &s.build
	var flank []geom.Vec
	trunk := append([]int{s.Hips}, s.Spine...)
	for joint := range t {
		points, carrier := t[joint].points, joint
		switch {
		case slices.Contains(trunk, joint):
			flank = append(flank, points...)
		case t.under(joint, s.Head) && (joint == s.Head || t[joint].centre.Z > t[s.Head].at.Z):
			carrier = s.Head // buns and ears count, and what hangs down would give way
		default:
			continue
		}
		for i := 0; i < len(points); i += len(points)/hullPoints + 1 {
			b.hull = append(b.hull, bone{joint: carrier, from: points[i]})
		}
	}
	for _, p := range flank {
		if share(p, s.hips(), s.shoulders()) > 0.5 {
			b.breast = max(b.breast, p.X-s.shoulders().X)
		}
	}
	b.spread = s.clearance(append(flank, t[s.Legs[Left].Root].points...))
	for side, leg := range s.Legs {
		sole := &b.soles[side]
		*sole = [2]geom.Vec{geom.Down().Mul(b.ankle), geom.Down().Mul(b.ankle)}
		for _, p := range t[leg.last()].points {
			if p.Z < 0.04 {
				sole[0].X, sole[1].X = min(sole[0].X, p.X-leg.end.X), max(sole[1].X, p.X-leg.end.X)
			}
		}
	}
}

// clearance returns the degrees from the vertical at which the left arm hangs
// clear of some points. An arm may press into an armpit, as real ones do.
func (s *Skeleton) clearance(flank []geom.Vec) (degrees float32) {
	const most = 50
	t, arm := s.tree, &s.Arms[Left]
	shoulder, girths := t[arm.Root].at, []float32{0.03}
	for _, joint := range arm.chain {
		for _, p := range t[joint].points {
			girths = append(girths, min(offLine(p, shoulder, t.middle(arm)), offLine(p, t.middle(arm), arm.end)))
		}
	}
	girth := 0.7 * median(girths)
	for _, p := range flank {
		if d := p.Sub(shoulder); -d.Z > 0.45*s.build.arm && d.Len() < 1.25*s.build.arm {
			degrees = max(degrees, geom.Heading(-d.Z, d.Y+girth))
		}
	}
	return min(degrees, most)
}

// LegLength returns the metres from an Upright figure's hip to its ankle.
func (s *Skeleton) LegLength() float32 { return s.build.leg }
