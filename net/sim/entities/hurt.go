package entities

import (
	"time"

	"footfall/net/sim"
)

func hazards() []sim.Class {
	return []sim.Class{
		sim.Define("trigger_hurt", "Hurts whatever is in it. Using it switches it.", hurt{}),
		sim.Define("target_kill", "Kills whoever sets it off.", killer{}),
	}
}

type hurt struct {
	toggler
	damage                     int
	wait                       time.Duration
	off, onUse, noProtection   bool
	notPlayers, playersOnly    bool
	fires                      string
	firesOnce, firesForPlayers bool

	// struck is the tick in which it last hurt anyone. All who are in it then are hurt alike.
	struck time.Duration
	rest   cooldown
}

func (h *hurt) Keys(k *sim.KeySet) {
	k.Brush()
	k.Integer(&h.damage, "dmg", 5, "The damage each time. A negative number heals.")
	k.Seconds(&h.wait, "wait", time.Second, "The time between hurts.")
	k.Flag(&h.off, "start_off", 1, "Is harmless until it is used.")
	k.Flag(&h.onUse, "on_use", 2, "Hurts only in the moment that it is used.")
	k.Flag(&h.noProtection, "no_protection", 8, "Ignores armour, and kills even the invulnerable.")
	k.Flag(&h.notPlayers, "not_players", 32, "Spares players.")
	k.Flag(&h.playersOnly, "player_only", 64, "Spares all but players.")
	k.Target(&h.fires, "hurt_target", "What it uses each time that it hurts.")
	k.Flag(&h.firesOnce, "fires_once", 4, "Uses that only the first time.")
	k.Flag(&h.firesForPlayers, "fires_for_players", 16, "Uses that only when it hurts a player.")
	h.anyUseKey(k)
}

func (h *hurt) Spawn(e *sim.Entity) {
	volume(e)
	e.Hazard = h.damage > 0 && !h.off && !h.onUse
}

func (h *hurt) Use(e *sim.Entity, u sim.Use) {
	if !h.onUse {
		h.off = !h.switched(u, !h.off)
		e.Hazard = h.damage > 0 && !h.off
		return
	}
	for other := range e.World().Within(e.Bounds()) {
		h.strike(e, other)
	}
}

func (h *hurt) Touch(e *sim.Entity, t sim.Touch) {
	now := e.World().Time()
	if !h.off && !h.onUse && t.Other.Vulnerable() && (now == h.struck || h.rest.ready(e, h.wait)) {
		h.struck = now
		h.strike(e, t.Other)
	}
}

func (h *hurt) strike(e, victim *sim.Entity) {
	if h.notPlayers && victim.IsPlayer() || h.playersOnly && !victim.IsPlayer() {
		return
	}
	victim.GiveHealth(-h.damage, sim.FullHealth)
	victim.Hurt(sim.Damage{
		Inflictor: e, Attacker: e, Amount: h.damage, Cause: "a hazard",
		Direct: h.noProtection, Fatal: h.noProtection && h.damage >= victim.Health(),
	})
	if fires := h.fires; fires != "" && (victim.IsPlayer() || !h.firesForPlayers) {
		if h.firesOnce {
			h.fires = ""
		}
		e.Fire(sim.Targets{Use: fires, Delay: e.Targets.Delay}, sim.Use{Activator: victim})
	}
}

type killer struct{}

func (*killer) Use(e *sim.Entity, u sim.Use) {
	u.Activator.Hurt(sim.Damage{Inflictor: e, Attacker: e, Fatal: true, Direct: true, Cause: "a hazard"})
}
