package sim

import (
	"time"

	"footfall/net/sim/shared"
)

// The most health and armour that a player can have from items.
const (
	MaxHealth = 250
	MaxArmour = 200
)

// Inventory is what a player takes from one co-op map to the next.
type Inventory struct {
	Health, Armour int
	Arms           shared.Arms
}

func startingInventory() Inventory {
	return Inventory{Health: FullHealth, Arms: shared.Arms{Weapon: shared.Rifle, Weapons: 1 << shared.Rifle, Ammo: [shared.AmmoKinds]int16{shared.Bullets: 60}}}
}

// Inventory returns what a player carries. For the dead, that is what a new
// player starts with.
func (e *Entity) Inventory() Inventory {
	if e == nil || e.player == nil || e.dead {
		return startingInventory()
	}
	return Inventory{Health: e.health, Armour: e.player.armour, Arms: e.character.Arms}
}

// SetInventory replaces what a living player carries.
func (e *Entity) SetInventory(i Inventory) {
	if e.IsPlayer() && !e.dead {
		e.SetHealth(i.Health)
		e.player.armour, e.character.Arms = min(max(i.Armour, 0), MaxArmour), i.Arms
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

// GiveHealth heals e up to a limit. Like the other Give methods, it reports
// whether e had any use for the gift.
func (e *Entity) GiveHealth(amount, limit int) bool {
	return e.Vulnerable() && raise(&e.health, amount, limit)
}

// GiveArmour adds to a player's armour, up to a limit.
func (e *Entity) GiveArmour(amount, limit int) bool {
	return e.IsPlayer() && !e.dead && raise(&e.player.armour, amount, min(limit, MaxArmour))
}

// GiveAmmo adds to a character's ammunition.
func (e *Entity) GiveAmmo(kind shared.Ammo, amount int) bool {
	return e.IsCharacter() && !e.dead && kind < shared.AmmoKinds && raise(&e.character.Arms.Ammo[kind], amount, kind.Limit())
}

// GiveWeapon puts a weapon that a character lacks in its hands. Only players
// need ammunition.
func (e *Entity) GiveWeapon(w shared.Weapon) bool {
	if !e.IsCharacter() || e.dead || w == shared.NoWeapon || w > shared.RocketLauncher || e.character.Arms.Has(w) {
		return false
	}
	arms := &e.character.Arms
	arms.Weapons |= 1 << w
	arms.Draw(w)
	if e.player == nil {
		arms.Ammo[w.Ammo()] = 1
	}
	return true
}

// DoorKeys returns the door keys that a player has.
func (e *Entity) DoorKeys() shared.DoorKeys {
	if !e.IsPlayer() {
		return 0
	}
	return e.player.keys
}

// GiveDoorKeys gives door keys to a player.
func (e *Entity) GiveDoorKeys(keys shared.DoorKeys) bool {
	if !e.IsPlayer() || e.dead || e.player.keys&keys == keys {
		return false
	}
	e.player.keys |= keys
	return true
}

// TakeDoorKeys takes door keys from a player who has all of them, and reports whether it did.
func (e *Entity) TakeDoorKeys(keys shared.DoorKeys) bool {
	if !e.IsPlayer() || e.player.keys&keys != keys {
		return false
	}
	e.player.keys &^= keys
	return true
}

// GivePowerUp gives a player a power-up for a time, on top of what is left of it.
func (e *Entity) GivePowerUp(kind shared.PowerUp, duration time.Duration) bool {
	if !e.IsPlayer() || e.dead || kind >= shared.PowerUpKinds || duration <= 0 {
		return false
	}
	until := &e.player.powerUps[kind]
	*until = max(*until, e.world.now) + wholeTicks(duration)
	return true
}

// HasPowerUp reports whether e is a player on whom a power-up is working.
func (e *Entity) HasPowerUp(kind shared.PowerUp) bool {
	return e.IsPlayer() && kind < shared.PowerUpKinds && e.player.powerUps[kind] > e.world.now
}
