package game

import (
	"time"

	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// GivePowerUp gives a player a power-up for a time, on top of what is left of it.
func GivePowerUp(e *sim.Entity, id defs.PowerUpID, duration time.Duration) bool {
	p := living(e)
	if p == nil || duration <= 0 || e.World().Catalogue().PowerUps.Name(id) == "" {
		return false
	}
	if p.powerUps == nil {
		p.powerUps = map[string]time.Duration{}
	}
	name := e.World().Catalogue().PowerUps.Name(id)
	p.powerUps[name] = max(p.powerUps[name], e.World().Time()) + duration
	p.showPowers(e)
	return true
}

// PowersOf returns what all of the power-ups that are working on e do together.
func PowersOf(e *sim.Entity) defs.PowerUp {
	const mostDamage = 1000
	all, p := defs.PowerUp{Damage: 1}, living(e)
	if p == nil {
		return all
	}
	table := &e.World().Catalogue().PowerUps
	for name, until := range p.powerUps {
		if one := table.At(table.Find(name)); until > e.World().Time() {
			all.Damage = min(all.Damage*max(one.Damage, 1), mostDamage)
			all.Invulnerable, all.Invisible = all.Invulnerable || one.Invulnerable, all.Invisible || one.Invisible
			all.Protective, all.Glows = all.Protective || one.Protective, all.Glows || one.Glows
		}
	}
	return all
}

// showPowers changes a player's look only as a power-up starts or ends, so that
// a script's own changes last.
func (p *player) showPowers(e *sim.Entity) {
	const faintness = 235
	powers := PowersOf(e)
	if powers.Invisible != p.faint {
		p.faint, e.Look.Fade = powers.Invisible, 0
		if p.faint {
			e.Look.Fade = faintness
		}
	}
	if powers.Glows != p.glowing {
		p.glowing, e.Look.Effects = powers.Glows, e.Look.Effects&^shared.EffectGlow
		if p.glowing {
			e.Look.Effects |= shared.EffectGlow
		}
	}
}
