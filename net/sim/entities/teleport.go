package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func teleporters() []sim.Class {
	return []sim.Class{
		sim.Define("trigger_teleport", "Sends whoever is in it to its target, and kills whoever stands there. "+
			"With a name it works only for a moment after each use.", teleporter{}),
		sim.Define("misc_teleporter", "A trigger_teleport that is a glowing spot.", teleporter{spot: true}),
		sim.Define("target_teleporter", "Sends whoever sets it off to its target.", teleportTarget{}),
	}
}

type teleporter struct {
	spot, playerOnly, notPlayers, silent bool
	gate                                 lock
	openUntil                            time.Duration
}

func (t *teleporter) Keys(k *sim.KeySet) {
	if !t.spot {
		k.Brush()
	}
	k.Flag(&t.playerOnly, "player_only", 1, "Leaves monsters alone.")
	k.Flag(&t.silent, "silent", 2, "Does not hum.")
	k.Flag(&t.notPlayers, "not_players", 4, "Leaves players alone.")
	t.gate.masterKey(k)
}

func (t *teleporter) Spawn(e *sim.Entity) {
	volume(e)
	if t.spot {
		e.SetBox(bsp.Box{Min: mgl32.Vec3{-8, -8, -16}, Max: mgl32.Vec3{8, 8, 24}})
		e.SetProp(builtin.PropLamp)
		e.Look.Effects = shared.EffectGlow
	}
	e.Hazard = e.Name() == ""
	if e.Hazard && !t.silent {
		e.Look.Loop = builtin.SoundLoopHum
	}
}

func (t *teleporter) PostSpawn(e *sim.Entity) {
	needDestination(e)
	if t.gate.master != "" {
		e.ThinkEvery(move.Tick)
	} else {
		t.Think(e)
	}
}

// Think tells clients whether it takes players now.
func (t *teleporter) Think(e *sim.Entity) {
	if e.Name() == "" && t.takes(true) && !t.gate.holds(e) {
		e.PredictTeleport(destination(e))
	} else {
		e.PredictTeleport(nil)
	}
}

func needDestination(e *sim.Entity) {
	if e.Targets.Use == "" {
		e.Fail("has no target to lead to")
	} else if e.World().First(e.Targets.Use) == nil {
		e.Fail("its target %.40q does not exist", e.Targets.Use)
	}
}

func (t *teleporter) Use(e *sim.Entity, _ sim.Use) {
	t.openUntil = e.World().Time() + 200*time.Millisecond
}

func (t *teleporter) Touch(e *sim.Entity, touch sim.Touch) {
	if (e.Name() == "" || e.World().Time() < t.openUntil) && t.takes(touch.Other.IsPlayer()) && !t.gate.holds(e) {
		teleport(e, touch.Other)
	}
}

func (t *teleporter) takes(player bool) bool {
	return player && !t.notPlayers || !player && !t.playerOnly
}

type teleportTarget struct{}

func (*teleportTarget) PostSpawn(e *sim.Entity) { needDestination(e) }

func (*teleportTarget) Use(e *sim.Entity, u sim.Use) { teleport(e, u.Activator) }

// destination returns where a teleporter leads, or nil.
func destination(e *sim.Entity) *sim.Entity {
	// A name may be shared with what the teleporter is to fire.
	for other := range e.World().Named(e.Targets.Use) {
		if _, ok := sim.As[*spawnPoint](other); ok {
			return other
		}
	}
	return e.World().First(e.Targets.Use)
}

// teleport sends a living character to e's target, and fires e's targets.
func teleport(e, traveller *sim.Entity) {
	exit := destination(e)
	if exit == nil || !traveller.IsCharacter() || traveller.Dead() {
		return
	}
	flash(traveller)
	traveller.TeleportTo(exit)
	flash(traveller)
	telefrag(traveller)
	e.FireTargets(traveller)
}

// flash shows a teleporter's burst of light where e is.
func flash(e *sim.Entity) {
	e.Emit(shared.Event{Kind: shared.EventTeleport, At: e.Centre(), Sound: e.World().SoundID(builtin.SoundTeleport)})
}

// telefrag kills whoever is where a traveller has arrived. Only in a deathmatch
// does that include players: otherwise the two step apart.
func telefrag(traveller *sim.Entity) {
	w, inset := traveller.World(), mgl32.Vec3{1, 1, 1}
	for other := range w.Within(bsp.Box{Min: traveller.Bounds().Min.Add(inset), Max: traveller.Bounds().Max.Sub(inset)}) {
		rivals := traveller.IsPlayer() && rulesOf(traveller).Deathmatch && !game.Of(w).Spares(traveller, other)
		if other != traveller && other.IsCharacter() && (!other.IsPlayer() || rivals) {
			other.Hurt(sim.Damage{Inflictor: traveller, Attacker: traveller, Amount: 10000, Fatal: true, Cause: "telefrag"})
		}
	}
}
