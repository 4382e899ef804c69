package game

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// GiveItem gives a player what an item holds, with its amount and limit, and
// reports whether they take it.
func GiveItem(e *sim.Entity, gift string, amount, limit int) bool {
	c := e.World().Catalogue()
	switch weapon, ammo, powerUp := c.Weapons.Find(gift), c.Ammo.Find(gift), c.PowerUps.Find(gift); {
	case gift == defs.Health:
		return e.GiveHealth(amount, limit)
	case gift == defs.Armour:
		return GiveArmour(e, amount, limit)
	case gift == defs.SilverKey:
		return GiveDoorKeys(e, shared.SilverKey)
	case gift == defs.GoldKey:
		return GiveDoorKeys(e, shared.GoldKey)
	case ammo != 0:
		return GiveAmmo(e, ammo, amount)
	case powerUp != 0:
		return GivePowerUp(e, powerUp, time.Duration(amount)*time.Second)
	case c.Spells.Find(gift) != 0:
		GiveSpell(e, c.Spells.Find(gift))
	case weapon != 0:
		// A map may depend on its being taken, so even a full player takes it.
		GiveAmmo(e, c.Weapons.At(weapon).Ammo, amount)
		GiveWeapon(e, weapon)
	}
	return true
}

// Gifts lists what Give takes: sets of things, and then the catalogue's own.
func Gifts(c *defs.Catalogue) []string {
	return append([]string{"all", "keys", "weapons", "ammo", "spells"}, c.Gifts()...)
}

// Give gives a living player one of Gifts, for the console and for scripts. The
// amount is in seconds for a power-up, and 0 is a generous default.
func Give(e *sim.Entity, what string, amount int) error {
	const most = 9999
	c := e.World().Catalogue()
	what = strings.ToLower(what)
	if what == "armor" {
		what = defs.Armour
	}
	switch {
	case living(e) == nil:
		return errors.New("you must be alive to do that")
	case !slices.Contains(Gifts(c), what) || amount < 0:
		return fmt.Errorf("give takes one of %s, and perhaps an amount", strings.Join(Gifts(c), ", "))
	}
	// Backwards, so that the first new weapon ends in the hand.
	for _, gift := range slices.Backward(giftsIn(c, what)) {
		usual := most
		if gift == defs.Health {
			usual = sim.FullHealth
		} else if c.PowerUps.Find(gift) != 0 {
			usual = 30
		}
		much := min(cmp.Or(amount, usual), most)
		limit := most
		if gift == defs.Health {
			limit = max(much, sim.FullHealth)
		}
		GiveItem(e, gift, much, limit)
	}
	return nil
}

func giftsIn(c *defs.Catalogue, set string) []string {
	keys := []string{defs.SilverKey, defs.GoldKey}
	switch set {
	case "all":
		return slices.Concat([]string{defs.Health, defs.Armour}, keys, c.Weapons.Names(), c.Spells.Names())
	case "keys":
		return keys
	case "weapons":
		return c.Weapons.Names()
	case "spells":
		return c.Spells.Names()
	case "ammo":
		return c.Ammo.Names()
	}
	return []string{set}
}
