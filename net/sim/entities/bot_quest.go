package entities

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

const (
	// tryCost is the length of way that a bot would go to avoid trying something again.
	tryCost = 6000
	// After a time with nothing new to do it dares slime, and later starts again from a spawn point.
	daringAfter, restartAfter = 45 * time.Second, 150 * time.Second
)

// stage is how far a task has got.
type stage uint8

const (
	travelling stage = iota
	acting
	boarding
	aboard
	alighting
)

// quest is a bot's search for the exit of a co-op level.
type quest struct {
	task
	stage stage
	// until is the end of the stage or, with no task, the time to look for one.
	until time.Duration
	// tries counts the times that it has set out for each entity.
	tries map[*sim.Entity]int
	// offered is what could be done when it last chose.
	offered []*sim.Entity
	// newAt is when it last found something that it had never tried.
	newAt time.Duration
	// carried is set once its mover has moved with it aboard.
	carried bool
}

func (q *quest) riding() bool { return q.deed != noDeed && q.stage >= boarding }

func (q *quest) enter(e *sim.Entity, s stage, limit time.Duration) {
	q.stage, q.until = s, e.World().Time()+limit
}

// extend gives the task in hand more time.
func (q *quest) extend(by time.Duration) {
	if q.deed != noDeed {
		q.until += by
	}
}

// advance returns the heading for getting further in a co-op level. With a human
// in the game, all that it does is to bring them a key that it holds.
func (b *bot) advance(e, leader *sim.Entity) (nav.Heading, bool) {
	q, now := &b.quest, e.World().Time()
	alone := botsAlone(e.World())
	if rulesOf(e).Deathmatch || !alone && (leader == nil || game.DoorKeys(e) == 0 || q.deed != noDeed && !wantedBy(leader, q.target)) {
		q.task, q.until, q.newAt, b.pilot.Daring = task{}, now, now, false
		return nav.Heading{}, false
	}
	if q.deed == noDeed {
		if now < q.until {
			return nav.Heading{}, false
		}
		b.pilot.Daring = alone && now > q.newAt+daringAfter
		if b.scout.since(e, q.until, 500, b.pilot.Daring) {
			b.chooseTask(e, leader)
		}
		if b.rescue.airborne > longestFlight || !alone {
			return nav.Heading{}, false
		}
		return nav.Heading{}, true
	}
	b.rescue.spell = spell{}
	h, done := b.perform(e)
	if done || now >= q.until {
		q.task, q.until = task{}, now
		b.scout.foundAt, b.scout.asked = -1, nil
	}
	return h, true
}

// wantedBy reports whether something is a locked door that a human has come to.
func wantedBy(leader, e *sim.Entity) bool {
	d, ok := sim.As[*door](e)
	return ok && d.way != nil && d.way.keys != 0 && e.Centre().Sub(leader.Origin()).Len() < leash
}

// chooseTask takes the task within reach that has been tried least, and then the nearest.
// It favours one that has just come within reach, since the way there may close again.
func (b *bot) chooseTask(e, leader *sim.Entity) {
	q, reach, now := &b.quest, b.scout.reach, e.World().Time()
	var (
		best      task
		least     float32
		bestTries int
		way       float32
		offered   []*sim.Entity
	)
	for other := range e.World().All() {
		t, tries, place, ok := b.consider(e, other, leader)
		if !ok {
			continue
		}
		offered = append(offered, other)
		if place.Cost < tryCost/2 && !slices.Contains(q.offered, other) {
			tries = max(tries-2, min(tries-1, 0))
		}
		if cost := place.Cost + tryCost*float32(tries) + rivalry(e, other); best.deed == noDeed || cost < least {
			best, least, bestTries, way = t, cost, tries, place.Cost
		}
	}
	switch {
	case leader == nil && !reach.Whole() && reach.Len() > 0 && (best.deed == noDeed || bestTries > 0):
		q.until = now // There may be better, further on.
	case leader == nil && now > q.newAt+restartAfter && !reachesStart(e, reach):
		q.newAt = now - daringAfter
		giveUp(e)
	case best.deed == noDeed:
		q.until, q.offered = now+3*time.Second, nil
	default:
		if q.tries == nil {
			q.tries = map[*sim.Entity]int{}
		}
		if q.tries[best.target]++; q.tries[best.target] == 1 {
			q.newAt = now
		}
		q.task, q.offered, q.carried = best, offered, false
		q.enter(e, travelling, 20*time.Second+time.Duration(way/100*float32(time.Second)))
		b.dropGoal(now, 0)
		b.pilot.Reset()
	}
}

// consider returns the task that an entity offers, and the tries that count against it.
func (b *bot) consider(e, other, leader *sim.Entity) (t task, tries int, place nav.Place, ok bool) {
	reach := b.scout.reach
	t.target = other
	t.deed, tries = deedFor(e, other)
	if it, isItem := sim.As[*item](other); t.deed == noDeed && isItem && b.quest.tries[other] == 0 && worth(e, other, nil) >= 2.5 {
		// It arms and heals itself on the way.
		place, ok = reach.Nearest(other.Origin(), 32, 24)
		t.deed, t.stand = touchIt, place.At
		return t, likely, place, ok && leader == nil && (place.Cost < leash || it.weapon != 0 && place.Cost < 3*leash)
	}
	if t.deed == noDeed || leader != nil && !wantedBy(leader, other) {
		return t, 0, place, false
	}
	if t.deed == rideIt {
		t.carrier = other
	} else {
		t.carrier = carrierOf(other, reach)
	}
	place, ok = findStand(e, reach, t)
	t.stand = place.At
	return t, tries + b.quest.tries[other], place, ok
}

// rivalry is what a task costs for being another bot's already.
func rivalry(e, target *sim.Entity) (cost float32) {
	for _, p := range e.World().Players() {
		if other, ok := sim.As[*bot](p); ok && other.quest.target == target {
			cost = tryCost / 3
		}
	}
	return cost
}

func reachesStart(e *sim.Entity, reach *nav.Reach) bool {
	for other := range e.World().All() {
		if _, ok := reach.Nearest(other.Origin(), 48, 64); ok && other.Class() == "info_player_start" {
			return true
		}
	}
	return false
}

// perform carries on with the task, and reports when it is over.
func (b *bot) perform(e *sim.Entity) (h nav.Heading, done bool) {
	q := &b.quest
	if q.riding() {
		return b.ride(e)
	}
	if q.deed != rideIt && q.fulfilled(e) {
		q.enter(e, boarding, 6*time.Second)
		return h, q.carrier == nil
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
	if best := bestWeapon(e.World().Catalogue(), e.Arms(), 0); best != e.Arms().Weapon && e.Arms().Reload == 0 {
		in.Weapon = best
	} else if mgl32.Abs(angleBetween(in.Yaw, yaw))+mgl32.Abs(in.Pitch-pitch) < 1 {
		in.Buttons |= move.Fire
	}
	return true
}
