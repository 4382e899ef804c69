package shared

import (
	"cmp"

	"footfall/assets/defs"
	"footfall/net/sim/move"
)

// Arms is what a character can shoot with, by the IDs of a catalogue.
type Arms struct {
	Weapon defs.WeaponID
	// Weapons has bit w set for each weapon w that is carried.
	Weapons uint64
	Ammo    [defs.MaxAmmo + 1]int16
	// Reload is the number of ticks until the weapon can fire.
	Reload uint8
	// Scoped is set while the character looks through the weapon's scope.
	Scoped bool
	Spells Spells
}

// dryTicks is how long it takes to find a weapon empty.
const dryTicks = 16

// Has reports whether a weapon is carried.
func (a *Arms) Has(w defs.WeaponID) bool { return w != 0 && a.Weapons&(1<<w) != 0 }

// Loaded reports whether a weapon is carried with any ammunition that it needs.
func (a *Arms) Loaded(c *defs.Catalogue, w defs.WeaponID) bool {
	ammo := c.Weapons.At(w).Ammo
	return a.Has(w) && (ammo == 0 || a.Ammo[ammo] > 0)
}

// Draw changes to a weapon, if it is carried.
func (a *Arms) Draw(c *defs.Catalogue, w defs.WeaponID) {
	if w != a.Weapon && a.Has(w) {
		a.Weapon, a.Reload = w, max(a.Reload, uint8(ticks(c.Weapons.At(w).Draw)))
	}
}

// Ready reports whether the trigger would fire the weapon in the next tick.
func (a *Arms) Ready(c *defs.Catalogue) bool { return a.Reload <= 1 && a.Loaded(c, a.Weapon) }

// Best returns the loaded weapon of highest rank among those that suit, or 0.
func (a *Arms) Best(c *defs.Catalogue, suits func(defs.WeaponID, *defs.Weapon) bool) (best defs.WeaponID) {
	for id, w := range c.Weapons.All() {
		if a.Loaded(c, id) && (best == 0 || w.Rank > c.Weapons.At(best).Rank) && suits(id, w) {
			best = id
		}
	}
	return best
}

// Fallback returns the weapon to change to when another runs out, or 0. Explosives
// come last: nobody should find themselves firing one by surprise.
func (a *Arms) Fallback(c *defs.Catalogue) defs.WeaponID {
	return cmp.Or(
		a.Best(c, func(_ defs.WeaponID, w *defs.Weapon) bool { return w.Attack.Radius == 0 }),
		a.Best(c, func(defs.WeaponID, *defs.Weapon) bool { return true }))
}

func (a *Arms) step(c *defs.Catalogue, in Input) (fired, dry bool) {
	if a.Reload > 0 {
		a.Reload--
	}
	a.Draw(c, in.Weapon)
	a.Scoped = in.Buttons&move.Scope != 0 && c.Weapons.At(a.Weapon).Zoom > 1
	if in.Buttons&move.Fire == 0 || a.Reload > 0 || !a.Has(a.Weapon) {
		return false, false
	}
	if !a.Loaded(c, a.Weapon) {
		a.Reload = dryTicks
		a.Draw(c, a.Fallback(c))
		return false, true
	}
	w := c.Weapons.At(a.Weapon)
	if w.Ammo != 0 {
		a.Ammo[w.Ammo]--
	}
	a.Reload = uint8(ticks(w.Reload))
	return true, false
}

// NamedArms is Arms in a form that outlasts its catalogue.
type NamedArms struct {
	Weapon  string
	Weapons []string
	Ammo    map[string]int16
	Reload  uint8
	Scoped  bool
	Spells  NamedSpells
}

// Named returns the names of what is carried.
func (a *Arms) Named(c *defs.Catalogue) NamedArms {
	n := NamedArms{Weapon: c.Weapons.Name(a.Weapon), Ammo: map[string]int16{}, Reload: a.Reload, Scoped: a.Scoped, Spells: a.Spells.named(c)}
	for id := range c.Weapons.All() {
		if a.Has(id) {
			n.Weapons = append(n.Weapons, c.Weapons.Name(id))
		}
	}
	for id := range c.Ammo.All() {
		if a.Ammo[id] != 0 {
			n.Ammo[c.Ammo.Name(id)] = a.Ammo[id]
		}
	}
	return n
}

// In returns as much of what is carried as a catalogue has.
func (n NamedArms) In(c *defs.Catalogue) Arms {
	a := Arms{Weapon: c.Weapons.Find(n.Weapon), Reload: n.Reload, Scoped: n.Scoped, Spells: n.Spells.in(c)}
	for _, name := range n.Weapons {
		a.Weapons |= 1 << c.Weapons.Find(name) &^ 1
	}
	for id := range c.Ammo.All() {
		a.Ammo[id] = n.Ammo[c.Ammo.Name(id)]
	}
	if a.Weapon == 0 && n.Weapon != "" {
		a.Weapon = a.Fallback(c)
	}
	return a
}
