package entities

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
)

func exits() []sim.Class {
	return []sim.Class{
		sim.Define("trigger_changelevel", "The exit. In co-op, a player who reaches it takes everyone to another map, "+
			"with what they carry. First they are shown a tally, unless it has an entrance.", exit{brush: true}),
		sim.Define("target_changelevel", "A trigger_changelevel that is used instead of touched.", exit{}),
		sim.Define("trigger_transition", "Keeps the exits whose entrance has its name from working until a player is in it.", transition{}),
	}
}

type exit struct {
	brush    bool
	next     string
	entrance game.Entrance
	sameUnit bool
	// rest keeps a map that cannot be loaded from being asked for in every tick.
	rest cooldown
}

func (x *exit) Keys(k *sim.KeySet) {
	if x.brush {
		k.Brush()
	}
	k.Text(&x.next, "map", "", "The map to go to. Without one, the server chooses.")
	k.Text(&x.entrance.Name, "entrance", "", "The name of an info_player_start in that map, or of an info_landmark in both, from which players keep their offset.")
	k.Text(&x.entrance.Fires, "arrival_target", "", "What is used in that map as it starts.")
	k.Seconds(&x.entrance.Delay, "arrival_delay", 0, "How long that waits.")
	k.Flag(&x.sameUnit, "same_unit", 4, "Door keys, and what target_crosslevel_triggers have set, go along too.")
}

func (x *exit) Spawn(e *sim.Entity) {
	if x.brush {
		volume(e)
		e.Hazard = true
	}
}

func (x *exit) Touch(e *sim.Entity, t sim.Touch) {
	if livingPlayer(t.Other) && (!t.Other.IsBot() || botsAlone(e.World())) {
		x.Use(e, sim.Use{Activator: t.Other})
	}
}

func (x *exit) Use(e *sim.Entity, u sim.Use) {
	w := e.World()
	if game.Of(w).Rules().Deathmatch || !inTransition(w, x.entrance.Name) || !x.rest.ready(e, 10*time.Second) {
		return
	}
	reason := "The level is complete."
	if u.Activator.IsPlayer() {
		reason = u.Activator.PlayerName() + " has reached the exit."
	}
	if s := sim.Shared[secrets](w); s.total > 0 {
		reason += fmt.Sprintf(" Secrets found: %d of %d.", s.found, s.total)
	}
	e.FireTargets(u.Activator)
	game.Of(w).RequestMap(game.MapRequest{Map: x.next, Reason: reason, Carry: true, Entrance: x.entranceFor(e, u.Activator),
		Tally: tallyOf(w), Seamless: x.entrance.Name != ""})
}

// entranceFor measures where the player who leaves is from the landmark, if there is one.
func (x *exit) entranceFor(e, player *sim.Entity) game.Entrance {
	w, entrance := e.World(), x.entrance
	entrance.Globals = maps.Clone(game.Of(w).Globals)
	if x.sameUnit {
		entrance.Progress = game.Of(w).Progress
		for _, p := range w.Players() {
			entrance.Keys |= game.DoorKeys(p)
		}
	}
	if !livingPlayer(player) {
		i := slices.IndexFunc(w.Players(), livingPlayer)
		if i < 0 {
			return entrance
		}
		player = w.Players()[i]
	}
	entrance.Episode.Arms = player.Arms().Named(w.Catalogue())
	for mark := range w.Named(entrance.Name) {
		if mark.Class() == "info_landmark" {
			entrance.Offset, entrance.Yaw = player.Origin().Sub(mark.Origin()), player.Angles()[1]
		}
	}
	return entrance
}

type transition struct{}

func (*transition) Keys(k *sim.KeySet) { k.Brush() }

func (*transition) Spawn(e *sim.Entity) { volume(e) }

// inTransition reports whether a player is in one of the trigger_transitions of a name, or there is none.
func inTransition(w *sim.World, name string) bool {
	free := true
	for e := range w.Named(name) {
		if _, ok := sim.As[*transition](e); !ok {
			continue
		}
		if slices.ContainsFunc(w.Players(), func(p *sim.Entity) bool { return livingPlayer(p) && collide.Touching(p.Bounds(), e.Bounds()) }) {
			return true
		}
		free = false
	}
	return free
}
