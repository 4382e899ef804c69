package game

import (
	"math"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// coop is the players together against the map.
type coop struct{ *Game }

func (m coop) Includes(k *sim.KeySet) bool {
	p := presenceOf(k)
	return !p.notCoop && !p.notSkill[min(max(m.rules.Skill, 0), 2)]
}

func (m coop) Damage(victim *sim.Entity, d sim.Damage) (amount, absorbed int) {
	return m.mitigate(victim, d, true)
}

func (m coop) Death(victim *sim.Entity, d sim.Damage) {
	if victim.IsPlayer() {
		m.mourn(victim, d)
	} else if victim.Kind() == shared.KindCharacter {
		m.AddFrags(killerOf(victim, d), 1)
	}
	if tallied(victim) {
		m.kills++
	}
}

// Join arms a player as the party was when it arrived, since the map need not offer those weapons again.
func (m coop) Join(e *sim.Entity) {
	m.Game.Join(e)
	if brought := m.Episode.Arms; len(brought.Weapons) > 0 {
		*e.Arms() = brought.In(m.Catalogue())
	}
}

// respawn leaves a player their keys, weapons and spells, which the map will not offer again.
func (m coop) respawn(e *sim.Entity) {
	kept := *e.Arms()
	m.place(e, m.coop)
	arms := e.Arms()
	arms.Weapons |= kept.Weapons
	arms.Spells.Known |= kept.Spells.Known
	for kind, amount := range kept.Ammo {
		arms.Ammo[kind] = max(arms.Ammo[kind], amount)
	}
}

func (coop) longestDeath() time.Duration { return math.MaxInt64 }
