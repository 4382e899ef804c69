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

// perform carries on with the task, and reports when it is over.
func (b *bot) perform(e *sim.Entity) (h nav.Heading, done bool) {
	q := &b.quest
	if q.riding() {
		return b.ride(e)
	}
	if q.deed != rideIt && q.fulfilled(e) {
		q.done, q.doneAt = q.target, e.World().Time()
		// Where another got there first, the mover will have left without this one.
		beaten := q.stage == travelling && nearestIn(q.target.Bounds(), e.Origin()).Sub(e.Origin()).Len() > 2*stallRadius
		q.enter(e, boarding, 6*time.Second)
		return h, q.carrier == nil || beaten
	}
	if q.stage == travelling {
		h = steer(e, &b.pilot, q.stand)
		switch {
		case h.Progress == nav.Arrived && q.deed == rideIt:
			q.enter(e, boarding, 40*time.Second)
		case h.Progress == nav.Arrived && q.deed == shootIt:
			q.enter(e, acting, 8*time.Second)
		case h.Progress == nav.Arrived:
			q.enter(e, acting, 3*time.Second)
		}
		return h, h.Progress == nav.Lost
	}
	if q.deed == shootIt {
		return h, !inLine(q.target, e.Eye())
	}
	state, to := e.Character().Move, touchPoint(e, q.target, q.stand)
	h = waysFor(e).Dash(&state, to)
	late := e.World().Time() > q.until-2*time.Second
	h.Jump = h.Jump || state.OnGround && !state.JumpHeld && (late || to[2] > e.Origin()[2]+8 && to.Sub(e.Origin()).Vec2().Len() < 48)
	return h, false
}

// fulfilled reports whether the deed has been done, by whomever.
func (q *quest) fulfilled(e *sim.Entity) bool {
	switch it, _ := sim.As[any](q.target); it := it.(type) {
	case *item:
		return q.target.Solidity() != sim.SolidTrigger || collide.Touching(grown(e.Bounds(), -4, 0, 0), q.target.Bounds())
	case *trigger:
		return !q.target.Alive() || e.World().Time() < it.rest.until
	case *button:
		return it.out && !it.toggle || q.target.Moving() && it.toggle
	case *door:
		return it.out
	}
	deed, _ := deedFor(e, q.target)
	return !q.target.Alive() || deed == noDeed
}

// useHands turns to what the task needs faced, and shoots what it needs shot. It
// reports whether there was anything.
func (q *quest) useHands(e *sim.Entity, in *shared.Input) bool {
	if q.deed == noDeed || q.stage != acting {
		return false
	}
	line := q.target.Centre().Sub(e.Eye())
	if t, ok := sim.As[*trigger](q.target); ok && q.deed == touchIt && t.facing != (mgl32.Vec3{}) {
		line = t.facing
	}
	yaw, pitch := shared.Bearing(line)
	turnView(&in.Command, yaw, pitch)
	if q.deed != shootIt {
		return true
	}
	// Asked for no distance, it has no explosives to offer.
	if best := bestWeapon(e.World().Catalogue(), e.Arms(), 0); best != e.Arms().Weapon && e.Arms().Reload <= 1 {
		in.Weapon = best
	} else if mgl32.Abs(angleBetween(in.Yaw, yaw))+mgl32.Abs(in.Pitch-pitch) < 1 {
		in.Buttons |= move.Fire
	}
	return true
}
