package entities

import (
	"time"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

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
	if game.TakeDoorKeys(u.Activator, needed) {
		e.Remove()
		e.FireTargets(u.Activator)
	} else if u.Activator.IsPlayer() && l.refusal.ready(e, 2*time.Second) {
		u.Activator.Sound(builtin.SoundLocked)
		u.Activator.Tell(shared.NoticeCentre, "You need "+keyName(needed)+".")
	}
}
