package entities

import (
	"time"

	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// chooseSpell returns one that would help against an enemy who is in the sights, or 0.
func (b *bot) chooseSpell(e *sim.Entity, far float32) defs.SpellID {
	spells := &e.Arms().Spells
	if spells.Casting != 0 {
		return 0
	}
	for id, s := range e.World().Catalogue().Spells.All() {
		guards := s.Shield > 0 && e.World().Time() < b.hurtAt+time.Second/2 && e.Health() < sim.FullHealth*2/3
		strikes := far < 0.7*s.Reach && (s.Damage > 0 || b.enemy.Box().Max[2] <= s.Tallest)
		if spells.Ready(id) && (guards || strikes) {
			return id
		}
	}
	return 0
}

// dodges reports whether a bot that strafes should roll on: the better ones do, just
// after a wound, where there is floor for it.
func (b *bot) dodges(e *sim.Entity, h nav.Heading) bool {
	const room = 1.2 // seconds of a sprint, for the roll and a stop
	w := e.World()
	return w.Time() <= b.hurtAt+move.Tick && w.Rand().IntN(8) < game.Of(w).Rules().Skill &&
		waysFor(e).Safe(e.Origin(), h.Along.Mul(room*w.Stage().Profile.SprintSpeed))
}

// sidearm returns a weapon for blows where that is the better one: against an enemy
// within its reach, when the gun that would be used is all but empty.
func sidearm(c *defs.Catalogue, arms *shared.Arms, gun defs.WeaponID, far float32) defs.WeaponID {
	const fewRounds = 2
	if ammo := c.Weapons.At(gun).Ammo; ammo == 0 || arms.Ammo[ammo] > fewRounds || c.Ammo.At(ammo).Spare == 0 {
		return 0
	}
	return arms.Best(c, func(_ defs.WeaponID, w *defs.Weapon) bool { return w.Attack.IsBlow() && far < 2*w.Attack.Reach })
}
