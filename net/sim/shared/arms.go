package shared

import (
	"footfall/assets/builtin"
	"footfall/net/sim/move"
)

// Arms is what a character can shoot with. The fields are those of Status.
type Arms struct {
	Weapon  Weapon
	Weapons uint8
	Ammo    [AmmoKinds]int16
	Reload  uint8
}

// The ticks that it takes to change weapon, and to find one empty.
const (
	ChangeTicks = 10
	dryTicks    = 16
)

// Has reports whether a weapon is carried.
func (a *Arms) Has(w Weapon) bool {
	return w != NoWeapon && w <= RocketLauncher && a.Weapons&(1<<w) != 0
}

// Loaded reports whether a weapon is carried with ammunition for it.
func (a *Arms) Loaded(w Weapon) bool { return a.Has(w) && a.Ammo[w.Ammo()] > 0 }

// Ready reports whether the trigger would fire the weapon in the next tick.
func (a *Arms) Ready() bool { return a.Reload <= 1 && a.Loaded(a.Weapon) }

func (a *Arms) step(in Input) (fired, dry bool) {
	if a.Reload > 0 {
		a.Reload--
	}
	a.Draw(in.Weapon)
	if in.Buttons&move.Fire == 0 || a.Reload > 0 || !a.Has(a.Weapon) {
		return false, false
	}
	if !a.Loaded(a.Weapon) {
		a.Reload = dryTicks
		// Explosives come last: nobody should find themselves firing one by surprise.
		for _, w := range [...]Weapon{Shotgun, Rifle, RocketLauncher, GrenadeLauncher} {
			if a.Loaded(w) {
				a.Draw(w)
				break
			}
		}
		return false, true
	}
	a.Ammo[a.Weapon.Ammo()]--
	a.Reload = a.Weapon.traits().reload
	return true, false
}

// Draw changes to a weapon, if it is carried.
func (a *Arms) Draw(w Weapon) {
	if w != a.Weapon && a.Has(w) {
		a.Weapon, a.Reload = w, max(a.Reload, ChangeTicks)
	}
}

type weaponTraits struct {
	name   string
	prop   builtin.Prop
	ammo   Ammo
	reload uint8 // ticks
	attack Attack
}

func (w Weapon) traits() weaponTraits {
	switch w {
	case Rifle:
		return weaponTraits{"rifle", builtin.PropRifle, Bullets, 6,
			Attack{Sound: builtin.SoundRifle, Damage: 14, Kick: 15, Pellets: 1}}
	case Shotgun:
		return weaponTraits{"shotgun", builtin.PropShotgun, Shells, 30,
			Attack{Sound: builtin.SoundShotgun, Damage: 8, Kick: 20, Pellets: 10, Spread: 5}}
	case GrenadeLauncher:
		return weaponTraits{"grenade launcher", builtin.PropGrenadeLauncher, Rockets, 26,
			Attack{Sound: builtin.SoundGrenade, Damage: 115, Projectile: builtin.PropGrenade, Speed: 620, Lobbed: true, Radius: 160}}
	case RocketLauncher:
		return weaponTraits{"rocket launcher", builtin.PropRocketLauncher, Rockets, 32,
			Attack{Sound: builtin.SoundRocket, Damage: 110, Projectile: builtin.PropRocket, Speed: 1000, Radius: 150}}
	}
	return weaponTraits{name: "nothing"}
}

// String returns the weapon's name in lower case.
func (w Weapon) String() string { return w.traits().name }

// Prop returns the weapon's model.
func (w Weapon) Prop() builtin.Prop { return w.traits().prop }

// Ammo returns what the weapon uses, one for each shot.
func (w Weapon) Ammo() Ammo { return w.traits().ammo }

// Attack returns what one shot of the weapon does.
func (w Weapon) Attack() Attack {
	t := w.traits()
	t.attack.Weapon, t.attack.Cause = w, t.name
	return t.attack
}

// String returns the ammunition's name in lower case.
func (a Ammo) String() string {
	return [...]string{"bullets", "shells", "rockets", "nothing"}[min(a, AmmoKinds)]
}

// Limit returns how much of the ammunition can be carried.
func (a Ammo) Limit() int { return [...]int{200, 100, 50, 0}[min(a, AmmoKinds)] }

// String returns the power-up's name in lower case.
func (p PowerUp) String() string {
	return [...]string{"quad damage", "invulnerability", "invisibility", "hazard suit", "nothing"}[min(p, PowerUpKinds)]
}
