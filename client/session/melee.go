package session

import (
	"footfall/assets/defs"
	"footfall/net/sim/move"
)

// melee is a blow struck with one key: the weapon for blows is drawn and swung, and
// then the one before comes back. The server sees only those ordinary inputs.
type melee struct {
	active bool
	before defs.WeaponID
	// shots is the trigger's count as it began.
	shots uint32
}

// strike returns the controls that carry a melee on.
func (l *level) strike(controls Controls) Controls {
	// followThrough is the most ticks of reloading at which the swing has been seen.
	const followThrough = 6
	p := &l.player
	m, arms := &p.melee, &p.newest().character.Arms
	if !controls.Melee && !m.active {
		return controls
	}
	if !m.active {
		*m = melee{true, arms.Weapon, p.trigger.count}
	}
	club := arms.Best(l.content.Catalogue, func(_ defs.WeaponID, w *defs.Weapon) bool { return w.Attack.IsBlow() })
	switch {
	case club == 0 || arms.Weapon == 0 || controls.Weapon != 0:
		m.active = false
	case arms.Weapon != club:
		controls.Weapon, controls.Buttons, m.shots = club, controls.Buttons&^move.Fire, p.trigger.count
	case controls.Melee || p.trigger.count == m.shots:
		controls.Buttons |= move.Fire
	case arms.Reload <= followThrough:
		controls.Weapon, m.active = m.before, false
	}
	return controls
}
