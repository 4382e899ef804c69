package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
)

const (
	// errandTime is the longest that a bot spends on one goal.
	errandTime = 30 * time.Second
	// It does not go back to a goal that it reached, or failed to, for a while.
	afterSuccess, afterFailure = 10 * time.Second, 60 * time.Second
	// In co-op it stays about heel from a human, and strays leash for an item.
	heel, leash = 128, 400
)

// roam returns the heading for whatever the bot most wants that is not a fight.
func (b *bot) roam(e *sim.Entity) nav.Heading {
	b.pilot.Charted, b.pilot.Eager = false, true
	if h, ok := b.duty(e); ok {
		b.rescue = rescue{}
		return h
	}
	leader := leaderOf(e)
	b.pilot.Charted = true
	if h, ok := b.advance(e, leader); ok {
		return h
	}
	if leader != nil {
		b.rescue = rescue{}
	} else if h, ok := b.escape(e); ok {
		return h
	}
	b.scout.keepUp(e)
	b.chase(e)
	now := e.World().Time()
	if b.goal != nil && worth(e, b.goal, leader) == 0 || b.going && b.goal == nil && leader != nil {
		b.dropGoal(now, afterSuccess)
	}
	if !b.going && now >= b.giveUpAt && b.scout.reach.Len() > 0 {
		b.choose(e, leader)
	}
	switch {
	case b.going:
		return b.pursue(e)
	case leader == nil:
		return b.rescue.wander(e)
	case distance(e, leader) < heel:
		return nav.Heading{}
	}
	b.pilot.Charted = false
	return steer(e, &b.pilot, leader.Origin())
}

// chase sets off for where an enemy in a deathmatch was last seen. It keeps to that,
// or one who comes in and out of sight would have it turning on the spot.
func (b *bot) chase(e *sim.Entity) {
	const longest = 5 * time.Second
	now := e.World().Time()
	if !b.enemy.IsPlayer() || b.inSight || now < b.chaseAt || e.Health() <= sim.FullHealth/2 {
		return
	}
	if place, ok := b.scout.reach.Nearest(b.lastSeen, 48, 64); ok && place.At.Sub(e.Origin()).Len() > stallRadius {
		b.dropGoal(now, 0)
		b.going, b.stand, b.giveUpAt, b.chaseAt = true, place.At, now+longest, now+longest
		b.pilot.Reset()
	}
}

func (b *bot) pursue(e *sim.Entity) nav.Heading {
	const lastStretch = 600 * time.Millisecond
	now := e.World().Time()
	h := steer(e, &b.pilot, b.stand)
	_, isSpawn := sim.As[*spawnPoint](b.goal)
	switch {
	case h.Progress == nav.Lost:
		b.scout.forget()
		b.dropGoal(now, afterFailure)
	case now >= b.giveUpAt:
		b.dropGoal(now, afterFailure)
	case h.Progress == nav.Arrived && (isSpawn || b.goal == nil):
		b.dropGoal(now, errandTime)
	case h.Progress == nav.Arrived:
		// What has not been touched yet is a step further on, or overhead.
		gap := b.goal.Centre().Sub(e.Centre())
		b.giveUpAt = min(b.giveUpAt, now+lastStretch)
		h.Along, h.Jump = gap.Vec2().Vec3(0).Mul(0.5/max(gap.Vec2().Len(), 8)), gap[2] > 32
	}
	return h
}

// standFor returns the place to go to for a goal: in front of a button.
func standFor(goal *sim.Entity) mgl32.Vec3 {
	press, ok := sim.As[*button](goal)
	if !ok {
		return goal.Origin()
	}
	at := press.home.Bounds(goal.Box())
	out := press.home.Origin.Sub(press.away.Origin)
	out = out.Mul(1 / max(out.Len(), 0.01))
	return at.Min.Add(at.Max).Mul(0.5).Add(out.Mul(extent(goal, out)/2 + 24)).Sub(mgl32.Vec3{0, 0, 16})
}

func (b *bot) dropGoal(now, rest time.Duration) {
	if b.goal != nil {
		b.spurned[b.goal] = now + rest
	}
	b.goal, b.going, b.giveUpAt = nil, false, now
}

// choose picks the goal within reach that is worth most for its distance, with
// some whim. With none and no leader, it picks a place a good way off.
func (b *bot) choose(e, leader *sim.Entity) {
	w, reach := e.World(), b.scout.reach
	best := float32(0)
	for other := range w.All() {
		value := worth(e, other, leader)
		if value == 0 || b.spurned[other] > w.Time() {
			continue
		}
		gap := other.Centre().Sub(e.Centre())
		if value *= (0.5 + w.Rand().Float32()) / (300 + gap.Len() + 2*mgl32.Abs(gap[2])); value <= best {
			continue
		}
		if place, ok := reach.Nearest(standFor(other), 40, 64); ok {
			best, b.goal, b.stand, b.going = value, other, place.At, true
		}
	}
	b.scout.barren = !b.going && leader == nil
	if b.scout.barren {
		b.stand = farOff(w, reach)
		b.going = b.stand.Sub(e.Origin()).Len() > stallRadius
	}
	b.rescue.judge(e, reach)
	b.giveUpAt = w.Time() + time.Second/2
	if b.going {
		b.giveUpAt = w.Time() + errandTime
		b.pilot.Reset()
	}
}

// farOff returns a place in the further half of a reach, and a snug one if it can.
func farOff(w *sim.World, reach *nav.Reach) (at mgl32.Vec3) {
	const tries = 16
	for range tries {
		place := reach.Place(reach.Len() - 1 - w.Rand().IntN((1+reach.Len())/2))
		at = place.At
		if place.Snug {
			break
		}
	}
	return at
}

// worth rates something as a goal for e, from 0. In co-op, keys and buttons are
// for a human or for the quest.
func worth(e, goal, leader *sim.Entity) float32 {
	if it, ok := sim.As[*item](goal); ok {
		if goal.Solidity() != sim.SolidTrigger || it.vital() && !rulesOf(e).Deathmatch || leader != nil && (it.weapon == 0 && !it.respawns &&
			e.Health() > sim.FullHealth/2 || distance(goal, leader) > leash) {
			return 0
		}
		return itemWorth(e, it)
	}
	if leader != nil || !rulesOf(e).Deathmatch {
		return 0
	}
	if b, ok := sim.As[*button](goal); ok && !b.out && b.health <= 0 {
		return 1
	}
	if _, ok := sim.As[*spawnPoint](goal); ok {
		return 0.5
	}
	return 0
}

func itemWorth(e *sim.Entity, it *item) float32 {
	c, gift := e.World().Catalogue(), it.kind.Gives
	lack := func(have, most int) float32 { return max(0, 1-float32(have)/float32(max(most, 1))) }
	ammo := func(id defs.AmmoID) float32 { return 3 * lack(int(e.Arms().Ammo[id]), c.Ammo.At(id).Limit/2) }
	switch {
	case gift == defs.Health:
		return lack(e.Health(), it.limit) * min(float32(it.amount)/2, 14)
	case gift == defs.Armour:
		return lack(game.Armour(e), it.limit) * min(float32(it.amount)/8, 7)
	case c.Ammo.Find(gift) != 0:
		return ammo(c.Ammo.Find(gift))
	case it.weapon == 0 && it.spell == 0:
		return 8
	case !it.heldBy(e):
		return 10
	case it.respawns && c.Weapons.At(it.weapon).Ammo != 0:
		return ammo(c.Weapons.At(it.weapon).Ammo)
	}
	return 0
}
