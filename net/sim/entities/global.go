package entities

import (
	"footfall/net/sim"
	"footfall/net/sim/game"
)

func globals() []sim.Class {
	return []sim.Class{
		sim.Define("env_global", "When it is used, sets a named state that lasts from map to map. "+
			"A multisource or a trigger_always can ask for it to be on.", global{}),
	}
}

type global struct {
	name            string
	sets, initially int
}

func (g *global) Keys(k *sim.KeySet) {
	k.Text(&g.name, "globalstate", "", "The state's name.")
	k.Choice(&g.sets, "sets", []string{"off", "on", "dead", "toggle"}, "What a use makes it. A dead state is off, and cannot be toggled.")
	k.Choice(&g.initially, "initially", []string{"off", "on", "dead"}, "What it is if no earlier map has set it.")
}

// Spawn comes before the states of earlier maps are brought in.
func (g *global) Spawn(e *sim.Entity) {
	if state := game.GlobalState(g.initially); state != game.GlobalOff {
		game.Of(e.World()).SetGlobal(g.name, state)
	}
}

func (g *global) Use(e *sim.Entity, _ sim.Use) {
	const toggle = 3
	played, state := game.Of(e.World()), game.GlobalState(g.sets)
	if g.sets == toggle {
		state = [...]game.GlobalState{game.GlobalOff: game.GlobalOn, game.GlobalOn: game.GlobalOff, game.GlobalDead: game.GlobalDead}[min(played.Globals[g.name], game.GlobalDead)]
	}
	played.SetGlobal(g.name, state)
}

func globalKey(k *sim.KeySet, name *string) {
	k.Text(name, "globalstate", "", "A state, set by an env_global, that must be on too.")
}

// globalAllows reports whether a state is on, or none is named.
func globalAllows(e *sim.Entity, name string) bool {
	return name == "" || game.Of(e.World()).Globals[name] == game.GlobalOn
}
