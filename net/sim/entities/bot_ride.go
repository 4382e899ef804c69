package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/internal/nav"
)

// ride boards the quest's mover, and leaves it for somewhere that was out of
// reach. It reports when that is over.
func (b *bot) ride(e *sim.Entity) (h nav.Heading, done bool) {
	q, state := &b.quest, e.Character().Move
	if !q.carrier.Alive() {
		return h, true
	}
	if q.deed != rideIt && !q.carried && !q.carrier.Moving() && e.World().Time() > q.doneAt+delayOf(q.target) {
		return h, true // The deed was not enough to set it off.
	}
	on := e.Ground() == q.carrier
	switch q.stage {
	case boarding:
		if on {
			q.enter(e, aboard, 8*time.Second)
		}
		return b.board(e), false
	case aboard:
		return b.stayAboard(e), !on && settled(e) && !overDeck(e, q.carrier)
	}
	near := q.stand.Sub(e.Origin()).Vec2().Len() < 16
	return waysFor(e).Dash(&state, q.stand), near && !on && settled(e)
}

// delayOf returns the longest that e could take to have its effect.
func delayOf(e *sim.Entity) time.Duration {
	total := 1500 * time.Millisecond // for a button to go in
	for _, link := range chainFrom(e) {
		for _, targets := range firedBy(link) {
			total += targets.Delay
		}
	}
	return total
}

// overDeck reports whether e is well within a mover's edges, though it may stand on something else.
func overDeck(e, mover *sim.Entity) bool {
	return nearestIn(deckOf(mover, mover.Origin()), e.Origin()).Sub(e.Origin()).Len() < 24
}

// board waits for the mover to come near, or goes to it if it is about to leave.
func (b *bot) board(e *sim.Entity) nav.Heading {
	const lead = 0.3 // seconds
	q, state := &b.quest, e.Character().Move
	deck := deckOf(q.carrier, q.carrier.Origin().Add(q.carrier.Velocity().Mul(lead)))
	gap := nearestIn(deck, e.Origin()).Sub(e.Origin())
	coming := q.carrier.Velocity().Dot(gap) < 0 && gap.Len() > 40
	switch {
	case !settled(e), gap.Vec2().Len() < boardAcross && gap[2] < boardAbove && gap[2] > -boardBelow && !coming:
		return waysFor(e).Dash(&state, middle(deck))
	case q.deed != rideIt && !q.carrier.Moving():
		return steer(e, &b.pilot, middle(deck).Add(mgl32.Vec3{0, 0, 1}))
	}
	return nav.Heading{}
}

// stayAboard keeps to the middle of the deck, and looks for somewhere to get off.
func (b *bot) stayAboard(e *sim.Entity) nav.Heading {
	const longestRide = 90 * time.Second
	q, mover := &b.quest, b.quest.carrier
	if mover.Moving() && !q.carried {
		q.carried, q.boardedAt, q.furthest, q.lapped = true, mover.Origin(), 0, false
		q.enter(e, aboard, longestRide)
	}
	gone := mover.Origin().Sub(q.boardedAt).Len()
	q.furthest = max(q.furthest, gone)
	q.lapped = q.lapped || q.furthest > stallRadius && gone < 16
	known := b.scout.reach
	if q.lapped {
		known = nil // Anywhere will do.
	}
	// A train may never stop, and the first ledge that it passes may lead nowhere.
	t, isTrain := sim.As[*train](mover)
	if q.carried && tickOf(e)%4 == 0 && (!mover.Moving() || isTrain && e.World().Rand().IntN(4) == 0) {
		if landing, ok := waysFor(e).Landing(e.Origin(), mover.Bounds(), known); ok {
			q.stand = landing
			q.enter(e, alighting, 3*time.Second)
		} else if !isTrain || !t.running {
			q.until = min(q.until, e.World().Time()+time.Second/2)
		}
	}
	gap := middle(mover.Bounds()).Sub(e.Origin()).Vec2()
	if gap.Len() < 8 {
		return nav.Heading{}
	}
	return nav.Heading{Along: gap.Vec3(0).Mul(1 / max(gap.Len(), 48))}
}
