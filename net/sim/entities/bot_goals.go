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
	if h, ok := b.duty(e); ok {
		return h
	}
	now, leader := e.World().Time(), leaderOf(e)
	if b.enemy != nil && !b.inSight && leader == nil && e.Health() > sim.FullHealth/2 {
		if h := steer(e, &b.pilot, b.lastSeen); h.Progress != nav.Arrived && h.Progress != nav.Lost {
			return h
		}
		b.enemy = nil
	}
	if b.goal != nil && worth(e, b.goal, leader) == 0 {
		b.dropGoal(now, afterSuccess)
	}
	if b.goal == nil && now >= b.giveUpAt {
		b.choose(e, leader)
	}
	if b.goal == nil {
		if leader == nil || distance(e, leader) < heel {
			return nav.Heading{}
		}
		return steer(e, &b.pilot, leader.Origin())
	}
	return b.pursue(e)
}

func (b *bot) pursue(e *sim.Entity) nav.Heading {
	const lastStretch = time.Second
	now := e.World().Time()
	h := steer(e, &b.pilot, standFor(b.goal))
	_, isSpawn := sim.As[*spawnPoint](b.goal)
	switch {
	case now >= b.giveUpAt || h.Progress == nav.Lost:
		b.dropGoal(now, afterFailure)
	case h.Progress == nav.Arrived && isSpawn:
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
	b.spurned[b.goal], b.goal, b.giveUpAt = now+rest, nil, now
}

// choose picks the goal that is worth most for its distance, with some whim.
func (b *bot) choose(e, leader *sim.Entity) {
	w := e.World()
	best := float32(0)
	for other := range w.All() {
		if value := worth(e, other, leader); value > 0 && b.spurned[other] <= w.Time() {
			gap := other.Centre().Sub(e.Centre())
			if value *= (0.5 + w.Rand().Float32()) / (300 + gap.Len() + 2*mgl32.Abs(gap[2])); value > best {
				best, b.goal = value, other
			}
		}
	}
	if b.giveUpAt = w.Time() + errandTime; b.goal == nil {
		b.giveUpAt = w.Time() + time.Second
		if leader == nil {
			clear(b.spurned)
		}
	}
}

// leaderOf returns the nearest living human in co-op.
func leaderOf(e *sim.Entity) (leader *sim.Entity) {
	if rulesOf(e).Deathmatch {
		return nil
	}
	for _, p := range e.World().Players() {
		if !p.IsBot() && livingPlayer(p) && (leader == nil || distance(e, p) < distance(e, leader)) {
			leader = p
		}
	}
	return leader
}

// worth rates something as a goal for e, from 0. With a leader it leaves the
// keys, the buttons and the exploring to them.
func worth(e, goal, leader *sim.Entity) float32 {
	if it, ok := sim.As[*item](goal); ok {
		if goal.Solidity() != sim.SolidTrigger || leader != nil && (it.vital() || it.weapon == 0 && !it.respawns &&
			e.Health() > sim.FullHealth/2 || distance(goal, leader) > leash) {
			return 0
		}
		return itemWorth(e, it)
	}
	if leader != nil {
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
	case it.weapon == 0:
		return 8
	case !e.Arms().Has(it.weapon):
		return 10
	case it.respawns && c.Weapons.At(it.weapon).Ammo != 0:
		return ammo(c.Weapons.At(it.weapon).Ammo)
	}
	return 0
}
