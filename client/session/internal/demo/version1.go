package demo

import (
	"strings"

	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// Demos of version 1 carry no catalogue. Their numbers are places in these lists,
// from 1, and they play with the search path's catalogue, which has all the names.
const (
	version1Weapons  = `rifle shotgun grenade_launcher rocket_launcher`
	version1Ammo     = `bullets shells rockets`
	version1PowerUps = `quad_damage invulnerability invisibility hazard_suit`
	version1Props    = `rifle shotgun grenade_launcher rocket_launcher grenade rocket spike gib
		health_small health health_mega armour bullets shells rockets key power_up
		barrel torch brazier lamp hands`
	version1Sounds = `step1 step2 step3 step4 jump land splash rifle shotgun grenade rocket empty
		melee bounce explosion impact hit pain death gib alert door_start door_stop locked
		button lift_start lift_stop teleport jump_pad break health armour ammo key power_up
		respawn secret message menu loop_motor loop_fire loop_water loop_wind loop_hum loop_drip`
)

// renumbering holds the present ID for each number of version 1.
type renumbering struct {
	weapons  [256]defs.WeaponID
	ammo     [defs.MaxAmmo + 1]defs.AmmoID
	powerUps [defs.MaxPowerUps + 1]defs.PowerUpID
	props    [256]defs.PropID
	sounds   [256]defs.SoundID
}

// version1Numbers goes by the built-in catalogue, since game folders leave its IDs as they are.
func version1Numbers() *renumbering {
	r, c := &renumbering{}, builtin.Catalogue()
	look(r.weapons[:], &c.Weapons, version1Weapons)
	look(r.ammo[:], &c.Ammo, version1Ammo)
	look(r.powerUps[:], &c.PowerUps, version1PowerUps)
	look(r.props[:], &c.Props, version1Props)
	look(r.sounds[:], &c.Sounds, version1Sounds)
	return r
}

func look[ID ~uint8 | ~uint16, T any](into []ID, table *defs.Table[ID, T], names string) {
	for i, name := range strings.Fields(names) {
		into[i+1] = table.Find(name)
	}
}

func (r *renumbering) apply(s *wire.Snapshot) {
	for i := range s.Samples {
		state := &s.Samples[i].State
		state.Weapon, state.Loop = r.weapons[state.Weapon], r.sounds[uint8(state.Loop)]
		for side, held := range state.Anim.Held {
			const coarser = 4 // their steps were so many of today's
			state.Anim.Held[side] = [2]float32{coarser * held[0], coarser * held[1]}
		}
		if state.Kind == shared.KindProp {
			state.Model = uint16(r.props[uint8(state.Model)])
		}
	}
	for i := range s.Events {
		e := &s.Events[i]
		e.Weapon, e.Sound = r.weapons[e.Weapon], r.sounds[uint8(e.Sound)]
	}
	old, status := s.Own.Status, &s.Own.Status
	status.Arms = shared.Arms{Weapon: r.weapons[old.Weapon], Reload: old.Reload}
	for number := range defs.WeaponID(8) {
		if old.Has(number) {
			status.Weapons |= 1 << r.weapons[number]
		}
	}
	for number, id := range r.ammo {
		status.Ammo[id] = old.Ammo[number]
	}
	clear(status.PowerUps[:])
	for number, id := range r.powerUps {
		status.PowerUps[id] = old.PowerUps[number]
	}
}
