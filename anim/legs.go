package anim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

const (
	// swingRate is the degrees a second at which moving hips come round.
	swingRate = 600
	// Travel less than backwardsFrom degrees off the aim is always forwards, and
	// more than mostTwist always backwards. Between, the hips turn least.
	backwardsFrom = 80
	// standingTwist is the twist, in degrees, at which the feet start to step round.
	standingTwist = 50
	turnTime      = 0.1
	// halfFoot is the least distance, in metres, at which heel and toe are felt for from mid-sole.
	halfFoot = 0.13
)

// moveLegs turns the hips along the travel, or after the aim when there is
// none, and advances the phase by the ground that the feet must cover.
func (a *Animator) moveLegs(r *Rig, moved geom.Vec, dt float32) {
	s := &a.State
	distance, before := moved.Len(), s.LegYaw
	if distance > resting*dt/4 {
		target, backwards := s.legTarget(moved)
		// A short step's direction is mostly rounding, so it counts for less.
		step := min(swingRate*dt, max(geom.Abs(arc(s.LegYaw, target))*distance/0.03, 0.25))
		s.turnHips(target, step)
		if backwards {
			distance = -distance
		}
		s.Back = fade(s.Back, backwards && r.strafes && !s.Single, dt/clipTime)
		s.Phase = wrap(s.Phase + distance/r.stride(s))
		s.Turn = approach(s.Turn, 0, dt/turnTime)
		a.followCurve(arc(before, s.LegYaw)/distance, geom.Abs(distance))
		return
	}
	s.settleStrafe(r, dt)
	if s.Speed == 0 {
		a.curve, s.Curve, s.Back = 0, 0, 0
	}
	twist := geom.Abs(arc(s.LegYaw, s.Yaw))
	turning := twist > standingTwist && s.Speed == 0 || s.Turn > 0 && twist > 2
	s.Turn = fade(s.Turn, turning, dt/turnTime)
	s.turnHips(s.Yaw, s.Turn*geom.Clamp(4*twist, 130, 300)*dt)
	if s.Turn > 0 {
		s.Phase = wrap(s.Phase + arc(before, s.LegYaw)/turnStride)
	}
}

func (a *Animator) followCurve(curve, distance float32) {
	const memory, slack = 0.35, 2 // metres, and degrees a metre
	a.curve = mix(a.curve, geom.Clamp(curve, -2*mostCurve, 2*mostCurve), distance/(distance+memory))
	switch s := &a.State; {
	case geom.Abs(a.curve) < slack/2:
		s.Curve = 0
	case geom.Abs(a.curve-s.Curve) > slack:
		s.Curve = geom.Clamp(a.curve, -mostCurve, mostCurve)
	}
}

// legTarget returns the yaw at which the legs can cover a movement, and whether
// they go backwards to do it.
func (s *State) legTarget(moved geom.Vec) (yaw float32, backwards bool) {
	off := arc(s.Yaw, geom.Heading(moved.X, moved.Y))
	backwards = geom.Abs(off) > mostTwist
	if !backwards && geom.Abs(off) > backwardsFrom {
		backwards = geom.Abs(arc(s.LegYaw, s.Yaw+off)) > 135
	}
	if backwards {
		off = arc(180, off)
	}
	// Within the rounding of a position, about a millimetre, is dead ahead.
	if geom.Abs(off) < geom.Clamp(0.06/moved.Len(), 0.4, 5) {
		return s.Yaw, backwards
	}
	return wrapYaw(s.Yaw + off), backwards
}

// turnHips moves LegYaw by at most step towards target, and never by way of
// the back. It lands on it exactly.
func (s *State) turnHips(target, step float32) {
	from, to := arc(s.Yaw, s.LegYaw), arc(s.Yaw, target)
	switch next := geom.Clamp(approach(from, to, step), -mostTwist, mostTwist); next {
	case to:
		s.LegYaw = target
	case from:
	default:
		s.LegYaw = wrapYaw(s.Yaw + next)
	}
}

// findGround moves Feet and Slope towards the ground under the soles.
func (s *State) findGround(m *Motion, footings [2]footing, rose, dt float32) {
	if m.Ground == nil || m.InAir {
		s.Feet = [2]float32{approach(s.Feet[0], 0, 3*dt), approach(s.Feet[1], 0, 3*dt)}
		s.Slope = approach(s.Slope, 0, 5*dt)
		return
	}
	sin, cos := geom.Sincos(s.LegYaw)
	var slope float32
	for side, t := range footings {
		x, y := t.spot.X, t.spot.Y
		// A swinging foot feels further, to clear the stairs ahead and behind.
		span := max(t.heel.Len()/2, halfFoot) + 0.15*t.swing
		at, toe := mgl32.Vec2{x*cos - y*sin, x*sin + y*cos}, mgl32.Vec2{cos, sin}.Mul(span)
		height, gradient := feel(m.Ground, at, toe, t.heel.Z*(1-t.swing), s.Feet[side] == 0 && s.Slope == 0)
		slope += gradient / 2

		// A planted foot is on the ground at once. A swinging one has time.
		rate := mix(5+2*s.Speed, 1.5+s.Speed, t.swing)
		s.Feet[side] = geom.Clamp(approach(s.Feet[side]-rose, height, rate*dt), -mostStep, mostStep)
	}
	s.Slope = approach(s.Slope, slope, 5*dt)
}

// feel returns the height at which a sole rests, and the gradient along it.
// Over a drop it stays level with the origin. Where the floor was level, and
// still is under the toe, that one probe is enough. The heel is heelRise metres above the toe.
func feel(g Ground, at, toe mgl32.Vec2, heelRise float32, wasLevel bool) (height, gradient float32) {
	front, frontOK := probe(g, at.Add(toe))
	if wasLevel && frontOK && front == 0 {
		return 0, 0
	}
	height, ok := probe(g, at)
	back, backOK := probe(g, at.Sub(toe))
	switch {
	case !ok:
		return 0, 0
	case !frontOK || !backOK:
		return height, 0
	case geom.Abs(front+back-2*height) < 0.02:
		return height, geom.Clamp((front-back)/(2*toe.Len()), -1, 1)
	}
	// Across the edge of a stair, an end that is raised need not be lifted as far. The edge
	// is about three quarters of the way to that end.
	return max(back-0.75*max(heelRise, 0), height, front-0.75*max(-heelRise, 0)), 0
}

func probe(g Ground, at mgl32.Vec2) (float32, bool) {
	const level = 0.004 // metres within which the floor is the origin's own
	height, ok := g.Height(at)
	if geom.Abs(height) < level {
		height = 0
	}
	return height, ok && geom.Abs(height) <= mostStep
}

// Footfall reports whether a foot came down between two States, a step or a
// frame apart, and which: 0 for the left and 1 for the right.
func Footfall(from, to State) (foot int, ok bool) {
	if to.Air > 0.5 || to.Action == RoleDeath || to.Speed < setOff && to.Turn == 0 {
		return 0, false
	}
	// A foot lands half its stance before the middle of it: a long way at a walk.
	lead := mix(0.26, 0.08, running(to.Speed))
	advance := turn(to.Phase - from.Phase)
	for foot := range 2 {
		ahead := wrap(gait.Middle(foot) - lead - from.Phase)
		if advance < 0 {
			ahead = wrap(from.Phase - gait.Middle(foot) - lead)
		}
		if ahead > 0 && ahead <= geom.Abs(advance) {
			return foot, true
		}
	}
	return 0, false
}
