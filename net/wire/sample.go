package wire

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/net/interp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Sample is an entity at one tick, as it travels. A rider's position and yaws
// are relative to its ground, and a brush has only its Trajectory. A hidden
// State says that the entity is gone, or out of sight.
type Sample = interp.Sample[shared.State]

func newSample(slot uint16, tick Tick, state shared.State) Sample {
	state.Handle.Slot = slot
	sample := Sample{Time: tick.Time(), Position: state.Origin, Rotation: mgl32.QuatIdent(), State: state,
		Epoch: uint64(state.Handle.Generation)<<16 | uint64(state.Kind)<<8 | uint64(state.Warps)}
	if a := state.Angles.Mul(math.Pi / 180); a != (mgl32.Vec3{}) {
		sample.Rotation = mgl32.AnglesToQuat(a[1], a[0], a[2], mgl32.ZYX)
	}
	return sample
}

// detach takes a state out of the world's frame, into the form that travels.
func detach(s shared.State, states []shared.State) shared.State {
	if s.Kind == shared.KindBrush {
		s.Origin, s.Angles, s.Ground = mgl32.Vec3{}, mgl32.Vec3{}, 0
	}
	if s.Ground == 0 {
		return s
	}
	ground := Find(states, s.Ground)
	if ground == nil || ground.Kind != shared.KindBrush {
		s.Ground = 0
		return s
	}
	s.Origin = collide.Placement{Origin: ground.Origin, Angles: ground.Angles}.ToLocal(s.Origin)
	turn(&s, -ground.Angles[1])
	return s
}

func turn(s *shared.State, yaw float32) {
	if s.Kind == shared.KindCharacter {
		s.Anim.Yaw += yaw
		s.Anim.LegYaw += yaw
	} else {
		s.Angles[1] += yaw
	}
}

// Find returns the state of a slot among states in slot order, or nil.
func Find(states []shared.State, slot uint16) *shared.State {
	low, high := 0, len(states)
	for low < high { // by hand, since a comparison function would copy each State
		if middle := (low + high) / 2; states[middle].Handle.Slot < slot {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(states) || states[low].Handle.Slot != slot {
		return nil
	}
	return &states[low]
}

// InForce returns whichever of two samples of a brush entity has the trajectory
// for a time between them, on the world's clock. The later one's may have begun
// before its tick, as when the sample that first had it was lost.
func InForce(from, to *Sample, at time.Duration) *Sample {
	if next := &to.State.Trajectory; next.Start > from.State.Trajectory.Start && next.Start <= at {
		return to
	}
	return from
}

// Place returns a brush entity where its trajectory has it at a time on the
// world's clock.
func Place(brush *Sample, at time.Duration) shared.State {
	s := brush.State
	placement := s.Trajectory.At(at)
	s.Origin, s.Angles = placement.Origin, placement.Angles
	return s
}

// Attach returns a sample's state in the world, given the brush entities in
// slot order. It reports false for a rider whose ground is not among them.
func Attach(sample *Sample, brushes []shared.State) (shared.State, bool) {
	s := sample.State
	if s.Ground == 0 {
		return s, true
	}
	ground := Find(brushes, s.Ground)
	if ground == nil {
		return s, false
	}
	s.Origin = collide.Placement{Origin: ground.Origin, Angles: ground.Angles}.ToWorld(s.Origin)
	turn(&s, ground.Angles[1])
	return s, true
}

// Blend returns a character or prop in the world at a place between two
// samples. Clients draw this, and the server tests shots against it.
func Blend(span interp.Span[shared.State], brushes []shared.State, rig func(model uint16) *anim.Rig) (shared.State, bool) {
	from, fromPlaced := Attach(span.From, brushes)
	to, toPlaced := Attach(span.To, brushes)
	switch {
	case !fromPlaced:
		return to, toPlaced
	case !toPlaced || span.From == span.To:
		return from, true
	}
	s := from
	if span.Fraction >= 1 {
		s = to
	} else if setsOff(span.From, span.To) {
		span.Fraction *= span.Fraction
	}
	s.Origin = from.Origin.Add(to.Origin.Sub(from.Origin).Mul(span.Fraction))
	if s.Kind == shared.KindCharacter {
		s.Anim = rig(s.Model).Between(from.Anim, to.Anim, span.Fraction)
		lapped := float64(s.Anim.Phase + laps(span.From, span.To)*span.Fraction)
		s.Anim.Phase = float32(lapped - math.Floor(lapped))
	} else if from.Angles != to.Angles && from.Ground == 0 && to.Ground == 0 {
		s.Angles = eulerAngles(span.Rotation())
	}
	return s, true
}

// setsOff reports whether a character began to walk somewhere in a run of lost samples.
// It is then drawn gathering speed, since an even pace would show it moving too soon.
func setsOff(from, to *Sample) bool {
	a, b := &from.State.Anim, &to.State.Anim
	return to.Time-from.Time > 2*move.Tick && a.Speed == 0 && a.Air == 0 && b.Speed > 0
}

// laps returns the whole gait cycles that the short arc between two samples'
// phases leaves out. Without them, the legs of a distant character that is sent
// twice a second would run backwards.
func laps(from, to *Sample) float32 {
	// A cycle takes about a second at a walk and a third less at a sprint, whatever the model.
	const longGap, striding, cadence, quickening = 200 * time.Millisecond, 1, 0.85, 0.09
	a, b, gap := &from.State.Anim, &to.State.Anim, to.Time-from.Time
	if gap < longGap || min(a.Speed, b.Speed) < striding || max(a.Air, b.Air) > 0 {
		return 0
	}
	expected := gap.Seconds() * float64(cadence+quickening*(a.Speed+b.Speed)/2)
	if facing := move.Direction(a.LegYaw, 0).Add(move.Direction(b.LegYaw, 0)); to.Position.Sub(from.Position).Dot(facing) < 0 {
		expected = -expected
	}
	return float32(math.Round(expected - math.Remainder(float64(b.Phase-a.Phase), 1)))
}

// eulerAngles returns the pitch, yaw and roll of a rotation, in degrees.
func eulerAngles(q mgl32.Quat) mgl32.Vec3 {
	m := q.Mat4()
	angle := func(y, x float32) float32 { return float32(math.Atan2(float64(y), float64(x)) * 180 / math.Pi) }
	level := mgl32.Vec2{m.At(0, 0), m.At(1, 0)}.Len()
	return mgl32.Vec3{angle(-m.At(2, 0), level), angle(m.At(1, 0), m.At(0, 0)), angle(m.At(2, 1), m.At(2, 2))}
}
