package entities

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
)

const (
	// Tasks are ranked by the length of the way to them, and each mark against one adds markCost.
	markCost = 3000
	// Setting out for a task is one mark against it, and doing it to no gain is vainMarks more.
	vainMarks = 4
	// After a time with nothing new to do a bot dares slime, and later starts again from a spawn point.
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

// quest is a bot's search for a way on: to the exit of a co-op level, or out of
// a corner of a deathmatch in which it is cut off.
type quest struct {
	task
	stage stage
	// until is the end of the stage or, with no task, the time to look for one.
	until time.Duration
	// idle is set where there was none to be found, so that it may as well roam.
	idle bool
	// carried is set once the task's mover has moved with the bot aboard.
	carried bool
	// The mover was at boardedAt, and has since been up to furthest from there.
	boardedAt mgl32.Vec3
	furthest  float32
	// lapped is set once it has come back.
	lapped bool

	// marks holds those against each entity that it has ever set out for.
	marks map[*sim.Entity]int
	// offered is what could be done when it last chose.
	offered []*sim.Entity
	// done is the target of the last task, if that was fulfilled, at doneAt.
	done   *sim.Entity
	doneAt time.Duration
	// left is the mover that it last rode.
	left *sim.Entity
	// newAt is when it last found something that it had never tried.
	newAt time.Duration
}

// offer is a task that is within reach.
type offer struct {
	task
	// way is the cost of getting there.
	way   float32
	marks int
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

// quests reports whether the bot should look for a way on. With a human in a co-op
// game, all that it does is to bring them a key that it holds.
func (b *bot) quests(e, leader *sim.Entity) bool {
	if rulesOf(e).Deathmatch {
		return b.rescue.cutOff > 0 && b.rescue.cutOff < scrambleAfter && (b.rescue.length < restlessAfter || b.quest.riding() && b.quest.carried)
	}
	return botsAlone(e.World()) || leader != nil && game.DoorKeys(e) != 0 && (b.quest.deed == noDeed || wantedBy(leader, b.quest.target))
}

// advance returns the heading for the quest, or false if that has no need of the bot's feet.
func (b *bot) advance(e, leader *sim.Entity) (nav.Heading, bool) {
	const surveys = 500
	q, now := &b.quest, e.World().Time()
	if !b.quests(e, leader) {
		q.task, q.until, q.newAt, b.pilot.Daring = task{}, now, now, false
		return nav.Heading{}, false
	}
	if q.deed == noDeed {
		b.pilot.Daring = leader == nil && now > q.newAt+daringAfter
		if now >= q.until && b.scout.since(e, q.until, surveys, b.pilot.Daring) {
			b.chooseTask(e, leader)
		}
		// It stands while it thinks, or what it finds would be for somewhere that it has left.
		return nav.Heading{}, leader == nil && b.rescue.airborne < longestFlight && (!q.idle || now >= q.until)
	}
	if !rulesOf(e).Deathmatch {
		b.rescue.spell = spell{} // There is time to wait for things.
	}
	h, over := b.perform(e)
	if over || now >= q.until {
		if q.riding() && q.carried {
			q.left = q.carrier
		}
		q.task, q.until, q.idle = task{}, now, false
		b.scout.foundAt, b.scout.asked = -1, nil
	}
	return h, true
}

// wantedBy reports whether something is a locked door that a human has come to.
func wantedBy(leader, e *sim.Entity) bool {
	d, ok := sim.As[*door](e)
	return ok && d.way != nil && d.way.keys != 0 && e.Centre().Sub(leader.Origin()).Len() < leash
}

// chooseTask takes up the best task within reach, unless a better may yet turn up.
func (b *bot) chooseTask(e, leader *sim.Entity) {
	q, reach, now := &b.quest, b.scout.reach, e.World().Time()
	best, offered := b.bestOffer(e, leader)
	poor := leader == nil && (best.deed == noDeed || best.marks > 0)
	b.rescue.judge(e, reach)
	switch {
	case poor && !reach.Whole() && reach.Len() > 0:
		q.until, q.idle = now, false
	case poor && q.unfolding(now):
		q.until, q.idle = now+time.Second/4, false
	case poor && now > q.newAt+restartAfter && !reachesStart(e, reach):
		q.newAt = now - daringAfter
		giveUp(e)
	case best.deed == noDeed:
		q.until, q.idle, q.offered, q.done = now+3*time.Second, true, nil, nil
	default:
		q.takeUp(e, best, offered)
		b.dropGoal(now, 0)
		b.pilot.Reset()
	}
}

// unfolding reports whether the last deed has yet to have its whole effect.
func (q *quest) unfolding(now time.Duration) bool {
	const shortest, longest = 1500 * time.Millisecond, 12 * time.Second
	if q.done == nil || now > q.doneAt+longest {
		return false
	}
	return now < q.doneAt+shortest+q.done.Targets.Delay || slices.ContainsFunc(chainFrom(q.done), func(e *sim.Entity) bool {
		secret, isSecret := sim.As[*secretDoor](e)
		return e.Alive() && e.Moving() && e.Solidity() == sim.SolidBSP || isSecret && secret.step > 0
	})
}

func (q *quest) takeUp(e *sim.Entity, o offer, offered []*sim.Entity) {
	// slowest is a pace in units a second, of which a bot that is not lost makes more.
	const slowest = 100
	if q.marks == nil {
		q.marks = map[*sim.Entity]int{}
	}
	gained := slices.ContainsFunc(offered, func(other *sim.Entity) bool { return !slices.Contains(q.offered, other) })
	if q.done.Alive() && !gained {
		q.marks[q.done] += vainMarks
	}
	if q.marks[o.target] == 0 {
		q.newAt = e.World().Time()
	}
	q.marks[o.target]++
	q.task, q.offered, q.done, q.carried, q.idle = o.task, offered, nil, false, false
	q.enter(e, travelling, 20*time.Second+time.Duration(o.way/slowest)*time.Second)
}

// bestOffer also returns the targets of all that are within reach. It favours one
// that has just come within reach, since the way there may close again.
func (b *bot) bestOffer(e, leader *sim.Entity) (best offer, offered []*sim.Entity) {
	const near, favour = 4000, 4
	least := float32(0)
	for other := range e.World().All() {
		o, ok := b.consider(e, other, leader)
		if ok {
			offered = append(offered, other)
		} else if o, ok = b.supply(e, other); !ok || leader != nil {
			continue
		}
		if o.way < near && !slices.Contains(b.quest.offered, other) && slices.Contains(offered, other) {
			o.marks = max(o.marks-favour, min(o.marks-1, 0))
		}
		if other == b.quest.left {
			o.marks = max(o.marks, 1) // It looks about before it rides back.
		}
		if cost := o.way + markCost*float32(o.marks) + rivalry(e, other); best.deed == noDeed || cost < least {
			best, least = o, cost
		}
	}
	return best, offered
}

// consider returns the task that an entity offers.
func (b *bot) consider(e, other, leader *sim.Entity) (o offer, ok bool) {
	o.deed, o.marks = deedFor(e, other)
	if o.deed == noDeed || leader != nil && !wantedBy(leader, other) {
		return o, false
	}
	o.target, o.carrier = other, other
	if o.deed != rideIt {
		o.carrier = carrierOf(other, b.scout.reach)
	}
	if marks, tried := b.quest.marks[other]; tried {
		o.marks += marks
	} else {
		o.marks -= 2
	}
	place, ok := findStand(e, b.scout.reach, o.task)
	o.stand, o.way = place.At, place.Cost
	return o, ok
}

// supply offers an item that the bot has need of, and that is hardly out of its way.
func (b *bot) supply(e, other *sim.Entity) (offer, bool) {
	const needed, mostTries = 2.5, 2
	it, isItem := sim.As[*item](other)
	if !isItem || b.quest.marks[other] >= mostTries || worth(e, other, nil) < needed || rulesOf(e).Deathmatch {
		return offer{}, false
	}
	place, ok := b.scout.reach.Nearest(other.Origin(), 32, 24)
	return offer{task{deed: touchIt, target: other, stand: place.At}, place.Cost, -2}, ok && (place.Cost < leash || it.weapon != 0 && place.Cost < 3*leash)
}

// rivalry is what a task costs for being another bot's already.
func rivalry(e, target *sim.Entity) (cost float32) {
	for _, p := range e.World().Players() {
		if other, ok := sim.As[*bot](p); ok && other.quest.target == target {
			cost = markCost * 2 / 3
		}
	}
	return cost
}

func reachesStart(e *sim.Entity, reach *nav.Reach) bool {
	reached, _ := spawnsWithin(e, reach, "info_player_start")
	return reached > 0
}
