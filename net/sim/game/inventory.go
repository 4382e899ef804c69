package game

import (
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// maxArmour is the most that a player can have.
const maxArmour = 200

// Inventory is what a player takes from one co-op map to the next.
type Inventory struct {
	Health, Armour int
	Arms           shared.NamedArms
}

func startingArms(c *defs.Catalogue) (arms shared.Arms) {
	for id, w := range c.Weapons.All() {
		if w.Starting {
			arms.Weapons |= 1 << id
		}
	}
	arms.Weapons |= keptWeapons(c)
	for id, spell := range c.Spells.All() {
		if spell.Starting {
			arms.Spells.Known |= 1 << id
		}
	}
	for id, ammo := range c.Ammo.All() {
		arms.Ammo[id] = int16(ammo.Start)
	}
	arms.Weapon = arms.Fallback(c)
	return arms
}

func keptWeapons(c *defs.Catalogue) (weapons uint64) {
	for id, w := range c.Weapons.All() {
		if w.Kept {
			weapons |= 1 << id
		}
	}
	return weapons
}

// living returns the rules' record of a player who is alive and has a body, or nil.
func living(e *sim.Entity) *player {
	if !e.IsPlayer() || e.Dead() || e.Bodiless() {
		return nil
	}
	return Of(e.World()).players[e]
}

// InventoryOf returns what a player carries. For the dead, that is what a new
// player starts with.
func InventoryOf(e *sim.Entity) Inventory {
	c := e.World().Catalogue()
	if p := living(e); p != nil {
		return Inventory{Health: e.Health(), Armour: p.armour, Arms: e.Arms().Named(c)}
	}
	arms := startingArms(c)
	return Inventory{Health: sim.FullHealth, Arms: arms.Named(c)}
}

// SetInventory replaces what a living player carries.
func SetInventory(e *sim.Entity, i Inventory) {
	if p := living(e); p != nil {
		e.SetHealth(i.Health)
		p.armour, *e.Arms() = min(max(i.Armour, 0), maxArmour), i.Arms.In(e.World().Catalogue())
		e.Arms().Weapons |= keptWeapons(e.World().Catalogue())
	}
}

// Disarm takes a player's weapons, ammunition and spells, but for a weapon that is always kept.
func Disarm(e *sim.Entity) {
	if e.IsPlayer() {
		c, arms := e.World().Catalogue(), e.Arms()
		*arms = shared.Arms{Weapons: keptWeapons(c), Reload: arms.Reload}
		if living(e) != nil {
			arms.Weapon = arms.Fallback(c)
		}
	}
}

// raise adds to a quantity up to a limit, and reports whether it grew.
func raise[T int | int16](have *T, amount, limit int) bool {
	if amount <= 0 || int(*have) >= limit {
		return false
	}
	*have = T(min(int(*have)+min(amount, limit), limit))
	return true
}

// Armour returns how much a player has.
func Armour(e *sim.Entity) int {
	if p := living(e); p != nil {
		return p.armour
	}
	return 0
}

// GiveArmour adds to a player's armour, up to a limit. Like the other Give
// functions, it reports whether e had any use for the gift.
func GiveArmour(e *sim.Entity, amount, limit int) bool {
	p := living(e)
	return p != nil && raise(&p.armour, amount, min(limit, maxArmour))
}

// GiveAmmo adds to a character's ammunition.
func GiveAmmo(e *sim.Entity, id defs.AmmoID, amount int) bool {
	return e.IsCharacter() && !e.Dead() && id <= defs.MaxAmmo && raise(&e.Arms().Ammo[id], amount, e.World().Catalogue().Ammo.At(id).Limit)
}

// GiveWeapon puts a weapon that a character lacks in its hands. Only players
// need ammunition.
func GiveWeapon(e *sim.Entity, id defs.WeaponID) bool {
	arms := e.Arms()
	if arms == nil || e.Dead() || arms.Has(id) || e.World().Catalogue().Weapons.Name(id) == "" {
		return false
	}
	arms.Weapons |= 1 << id
	arms.Draw(e.World().Catalogue(), id)
	if ammo := e.World().Catalogue().Weapons.At(id).Ammo; ammo != 0 && !e.IsPlayer() {
		arms.Ammo[ammo] = 1
	}
	return true
}

// GiveSpell teaches a character a spell.
func GiveSpell(e *sim.Entity, id defs.SpellID) bool {
	arms := e.Arms()
	if arms == nil || e.Dead() || arms.Spells.Knows(id) || e.World().Catalogue().Spells.Name(id) == "" {
		return false
	}
	arms.Spells.Known |= 1 << id
	return true
}

// DoorKeys returns the door keys that a player has.
func DoorKeys(e *sim.Entity) shared.DoorKeys {
	if !e.IsPlayer() {
		return 0
	}
	return Of(e.World()).players[e].keys
}

// GiveDoorKeys gives door keys to a player.
func GiveDoorKeys(e *sim.Entity, keys shared.DoorKeys) bool {
	p := living(e)
	if p == nil || p.keys&keys == keys {
		return false
	}
	p.keys |= keys
	return true
}

// TakeDoorKeys takes door keys from a player who has all of them, and reports whether it did.
func TakeDoorKeys(e *sim.Entity, keys shared.DoorKeys) bool {
	if !e.IsPlayer() || DoorKeys(e)&keys != keys {
		return false
	}
	Of(e.World()).players[e].keys &^= keys
	return true
}
