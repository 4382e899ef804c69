package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

const (
	// coverStep is how far apart the places are that it tries, in rings about itself.
	coverStep = 24
	// Within tooNear of its enemy it does not turn its back.
	tooNear = 128
	// A soldier spends up to coverPatience on the way to its cover, or out of it.
	coverPatience = 4 * time.Second
	// leastHiding is how long it stays there.
	leastHiding = 800 * time.Millisecond
)

// coverStage is where a soldier is in its round of hiding and firing.
type coverStage uint8

const (
	inTheOpen coverStage = iota
	searching
	withdrawing
	hiding
	steppingOut
)

// cover is a place out of the enemy's sight, and one beside it from which to fire.
type cover struct {
	stage coverStage
	// ring is the next that it searches, one in each tick.
	ring       int
	hide, peek mgl32.Vec3
	// low is set where it must crouch to hide.
	low bool
	// until is the end of the stage.
	until time.Duration
}

// sought reports whether it is too busy with its cover to attack.
func (v *cover) sought() bool { return v.stage != inTheOpen && v.stage != steppingOut }

// seek goes back to the cover that it has, or looks for some.
func (v *cover) seek(e *sim.Entity) {
	switch v.stage {
	case steppingOut:
		v.enter(e, withdrawing, coverPatience)
	case inTheOpen:
		*v = cover{stage: searching}
	}
}

func (v *cover) enter(e *sim.Entity, stage coverStage, length time.Duration) {
	v.stage, v.until = stage, e.World().Time()+length
}

// useCover is a tick of that round. It reports whether it has need of the soldier's feet.
func (s *soldier) useCover(e *sim.Entity, c *move.Command) bool {
	v, now := &s.cover, e.World().Time()
	if s.Cover == 0 || e.MoveType() != sim.MoveStep || v.stage != inTheOpen && distance(e, s.enemy) < tooNear {
		*v = cover{}
	}
	checks := tickOf(e)%lookEvery == 0
	if (v.stage == withdrawing || v.stage == hiding) && checks && !s.hides(e, v.hide, v.low) {
		*v = cover{stage: searching} // The enemy has come round.
	}
	switch v.stage {
	case searching:
		s.searchCover(e)
		return false
	case withdrawing:
		if s.moveTo(e, c, v.hide) {
			v.enter(e, hiding, max(leastHiding, s.actAt-now))
		} else if now >= v.until {
			*v = cover{}
		}
	case hiding:
		s.face(e, c, chest(s.enemy))
		if v.low {
			c.Buttons |= move.Crouch
		}
		if now >= v.until {
			v.enter(e, steppingOut, coverPatience/2)
		}
	case steppingOut:
		s.moveTo(e, c, v.peek)
		if now >= v.until {
			*v = cover{}
		}
	}
	return v.stage != inTheOpen
}

// moveTo runs to a place, and covers the last of the way facing the enemy. It reports whether it is there.
func (s *soldier) moveTo(e *sim.Entity, c *move.Command, at mgl32.Vec3) bool {
	const there, slowing, near, haste = 3, 16, 3 * coverStep, 1.5
	gap, pace := at.Sub(e.Origin()).Vec2().Vec3(0), min(haste*s.pace(e), 1)
	if gap.Len() > near || gap.Len() > slowing && !s.open(e, gap) {
		s.travel(e, c, at, pace)
		return false
	}
	s.face(e, c, chest(s.enemy))
	if gap.Len() > there {
		s.drive(nav.Heading{Along: gap.Mul(1 / max(gap.Len(), slowing))}, c, pace)
	}
	return gap.Len() <= there
}

// searchCover tries one more ring of places.
func (s *soldier) searchCover(e *sim.Entity) {
	v := &s.cover
	radius, places := float32(v.ring*coverStep), max(6*v.ring, 1)
	if radius > s.Cover || radius < 0 {
		*v = cover{}
		return
	}
	v.ring++
	away, _ := shared.Bearing(e.Origin().Sub(s.enemy.Origin()))
	for i := range places {
		// Those away from the enemy come first, to either side in turn.
		turn := float32((i+1)/2*(1-i%2*2)) * 360 / float32(places)
		if s.tryCover(e, e.Origin().Add(move.Direction(away+turn, 0).Mul(radius))) {
			v.enter(e, withdrawing, coverPatience)
			return
		}
	}
}

// tryCover takes a place for its cover, if it can stand there unseen and fire from beside it.
func (s *soldier) tryCover(e *sim.Entity, at mgl32.Vec3) bool {
	w := e.World()
	step := mgl32.Vec3{0, 0, w.Stage().Profile.StepHeight}
	line := s.enemy.Origin().Sub(at)
	if line.Len() < 1.5*tooNear || !s.hides(e, at, true) {
		return false
	}
	floor := w.Trace(collide.Sweep{Box: e.Box(), Start: at.Add(step), End: at.Sub(step.Mul(2)), Mask: collide.MaskMonster}, e)
	if floor.StartSolid || !floor.Hit() || !s.hides(e, floor.End, true) {
		return false
	}
	at = floor.End
	across := line.Vec2().Vec3(0).Cross(mgl32.Vec3{0, 0, 1}).Mul(1 / max(line.Vec2().Len(), 1))
	for _, aside := range [...]float32{0, 32, -32, 56, -56} {
		if peek := at.Add(across.Mul(aside)); s.firesFrom(e, peek) && waysFor(e).Safe(at, across.Mul(aside)) && reachable(e, at, peek) {
			s.cover.hide, s.cover.peek, s.cover.low = at, peek, !s.hides(e, at, false)
			return true
		}
	}
	return false
}

// reachable reports whether e can walk to a place, straight or by way of another.
func reachable(e *sim.Entity, to, via mgl32.Vec3) bool {
	ways, from := waysFor(e), e.Origin()
	return ways.Safe(from, to.Sub(from).Vec2().Vec3(0)) || ways.Safe(from, via.Sub(from).Vec2().Vec3(0))
}

// hides reports whether the enemy would see neither shoulder of one who stood or crouched at a place.
func (s *soldier) hides(e *sim.Entity, at mgl32.Vec3, crouched bool) bool {
	// These are shares of its box.
	const shoulder, crouch = 0.6, 0.72
	eye, size := s.enemy.Eye(), move.Box(e.World().Stage().ProfileOf(e.Body()), false).Max
	yaw, _ := shared.Bearing(at.Sub(eye))
	if crouched {
		size[2] *= crouch
	}
	for _, side := range [...]float32{90, -90} {
		if unscreened(e.World(), eye, at.Add(move.Direction(yaw+side, 0).Mul(shoulder*size[0])).Add(mgl32.Vec3{0, 0, size[2]})) {
			return false
		}
	}
	return true
}

func (s *soldier) firesFrom(e *sim.Entity, at mgl32.Vec3) bool {
	eye := at.Add(mgl32.Vec3{0, 0, e.World().Stage().ProfileOf(e.Body()).EyeHeight})
	return unscreened(e.World(), eye, chest(s.enemy))
}

// unscreened reports whether no scenery is in the way of a shot.
func unscreened(w *sim.World, from, to mgl32.Vec3) bool {
	return !w.Trace(collide.Sweep{Start: from, End: to, Mask: collide.MaskShot}, nil).Hit()
}
