package entities

import (
	"time"

	"footfall/net/sim"
)

// difficulty is what the skill level does to monsters.
type difficulty struct {
	// These multiply what the catalogue says.
	damage, windUp, rest, turn, drops float32
	// commit is how long before an attack its aim is fixed, and so the time in which to step out of it.
	commit time.Duration
	// lead is the share of an enemy's motion that a projectile allows for.
	lead float32
}

func difficultyOf(e *sim.Entity) difficulty {
	return [...]difficulty{
		{damage: 0.6, windUp: 1.3, rest: 1.5, turn: 0.8, drops: 1.5, commit: 350 * time.Millisecond},
		{damage: 1, windUp: 1, rest: 1, turn: 1, drops: 1, commit: 250 * time.Millisecond},
		{damage: 1.4, windUp: 0.8, rest: 0.6, turn: 1.2, drops: 0.7, commit: 175 * time.Millisecond, lead: 1},
	}[min(max(rulesOf(e).Skill, 0), 2)]
}

func scaled(d time.Duration, by float32) time.Duration { return time.Duration(float32(d) * by) }
