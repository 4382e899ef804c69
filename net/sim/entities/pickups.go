package entities

import (
	"image/color"
	"time"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func pickUps() []sim.Class {
	return []sim.Class{
		health("item_health_small", builtin.PropHealthSmall, 5, 2*sim.FullHealth, 20*time.Second),
		health("item_health", builtin.PropHealth, 25, sim.FullHealth, 20*time.Second),
		health("item_health_mega", builtin.PropHealthMega, 100, sim.MaxHealth, time.Minute),
		sim.Define("item_armour", "Armour, which takes three fifths of most damage.", item{
			prop: builtin.PropArmour, sound: builtin.SoundArmour, title: "# armour", amount: 50, limit: sim.MaxArmour, wait: 25 * time.Second,
			give: func(it *item, player *sim.Entity) bool { return player.GiveArmour(it.amount, it.limit) },
		}),
		ammo(shared.Bullets, builtin.PropBullets, 40),
		ammo(shared.Shells, builtin.PropShells, 10),
		ammo(shared.Rockets, builtin.PropRockets, 5),
		weapon("weapon_rifle", shared.Rifle, 40),
		weapon("weapon_shotgun", shared.Shotgun, 10),
		weapon("weapon_grenadelauncher", shared.GrenadeLauncher, 5),
		weapon("weapon_rocketlauncher", shared.RocketLauncher, 5),
		key("item_key_silver", shared.SilverKey, color.RGBA{205, 215, 230, 255}),
		key("item_key_gold", shared.GoldKey, color.RGBA{255, 200, 60, 255}),
		powerUp("item_quad", "Four times the damage.", shared.QuadDamage, color.RGBA{80, 120, 255, 255}, time.Minute),
		powerUp("item_invulnerability", "No damage.", shared.Invulnerability, color.RGBA{255, 70, 50, 255}, 5*time.Minute),
		powerUp("item_invisibility", "Hard to see.", shared.Invisibility, color.RGBA{220, 220, 200, 255}, 5*time.Minute),
		powerUp("item_suit", "Air under water, no harm from slime and less from lava.", shared.HazardSuit, color.RGBA{80, 220, 90, 255}, time.Minute),
		sim.Define("item_token", "A trophy that does nothing but fire its targets.", item{
			prop: builtin.PropPowerUp, colour: color.RGBA{230, 150, 255, 255}, sound: builtin.SoundKey, title: "a relic", wait: sim.Never,
			give: func(*item, *sim.Entity) bool { return true },
		}),
	}
}

func health(class string, prop builtin.Prop, amount, limit int, wait time.Duration) sim.Class {
	return sim.Define(class, "Health. Any over 100 wears off, a point a second.", item{
		prop: prop, sound: builtin.SoundHealth, title: "# health", amount: amount, limit: limit, wait: wait,
		give: func(it *item, player *sim.Entity) bool { return player.GiveHealth(it.amount, it.limit) },
	})
}

func ammo(kind shared.Ammo, prop builtin.Prop, amount int) sim.Class {
	return sim.Define("item_"+kind.String(), "A box of "+kind.String()+".", item{
		prop: prop, sound: builtin.SoundAmmo, title: "# " + kind.String(), amount: amount, wait: 30 * time.Second,
		give: func(it *item, player *sim.Entity) bool { return player.GiveAmmo(kind, it.amount) },
	})
}

func weapon(class string, w shared.Weapon, amount int) sim.Class {
	return sim.Define(class, "The "+w.String()+", with "+w.Ammo().String()+". In co-op it stays until everyone has one.", item{
		prop: w.Prop(), sound: builtin.SoundAmmo, title: "the " + w.String(), amount: amount, wait: 15 * time.Second, weapon: w,
		give: func(it *item, player *sim.Entity) bool {
			// A map may depend on its being taken, so even a full player takes it.
			player.GiveAmmo(w.Ammo(), it.amount)
			player.GiveWeapon(w)
			return true
		},
	})
}

func key(class string, which shared.DoorKeys, colour color.RGBA) sim.Class {
	return sim.Define(class, "Opens one door that asks for "+keyName(which)+". It comes back if its holder leaves the game.", item{
		prop: builtin.PropKey, colour: colour, sound: builtin.SoundKey, title: keyName(which), wait: 30 * time.Second, vital: true,
		give: func(_ *item, player *sim.Entity) bool { return player.GiveDoorKeys(which) },
	})
}

func powerUp(class, help string, kind shared.PowerUp, colour color.RGBA, wait time.Duration) sim.Class {
	return sim.Define(class, "A power-up. "+help, item{
		prop: builtin.PropPowerUp, colour: colour, sound: builtin.SoundPowerUp, title: kind.String() + " for # seconds", amount: 30, wait: wait,
		give: func(it *item, player *sim.Entity) bool {
			return player.GivePowerUp(kind, time.Duration(it.amount)*time.Second)
		},
	})
}

func keyLockClass() sim.Class {
	return sim.Define("trigger_key", "A trigger_relay that works once, for a player who has a key, and takes the key.", keyLock{})
}

type keyLock struct {
	key     int
	refusal cooldown
}

func (l *keyLock) Keys(k *sim.KeySet) {
	k.Choice(&l.key, "key", []string{"silver", "gold"}, "The key that it takes.")
}

func (l *keyLock) Use(e *sim.Entity, u sim.Use) {
	needed := shared.SilverKey << l.key
	if u.Activator.TakeDoorKeys(needed) {
		e.Remove()
		e.FireTargets(u.Activator)
	} else if u.Activator.IsPlayer() && l.refusal.ready(e, 2*time.Second) {
		u.Activator.Sound(builtin.SoundLocked)
		u.Activator.Tell(shared.NoticeCentre, "You need "+keyName(needed)+".")
	}
}
