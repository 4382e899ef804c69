package entities

import (
	"cmp"

	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

func objectives() []sim.Class {
	return []sim.Class{
		sim.Define("target_objective", "When it is used, its message becomes the goal that co-op players are shown, and it fires its targets. "+
			"It works once. Up to 120 characters are kept.", objective{}),
		sim.Define("target_ending", "When it is used in co-op, it ends the episode after its delay. Players are shown its message and the tally of "+
			"all the maps, and then go back to the first.", ending{}),
	}
}

type objective struct{}

func (*objective) Use(e *sim.Entity, u sim.Use) {
	game.Of(e.World()).SetObjective(e.Targets.Message)
	e.Targets.Message = ""
	e.Remove()
	e.FireTargets(u.Activator)
}

type ending struct{}

func (*ending) Use(e *sim.Entity, _ sim.Use) {
	if !e.Thinking() && !rulesOf(e).Deathmatch {
		e.ThinkIn(e.Targets.Delay)
	}
}

func (*ending) Think(e *sim.Entity) {
	w := e.World()
	game.Of(w).RequestMap(game.MapRequest{Reason: cmp.Or(e.Targets.Message, "The end."), Tally: tallyOf(w), Ending: true})
}

func tallyOf(w *sim.World) shared.Tally {
	t, s := game.Of(w).Tally(), sim.Shared[secrets](w)
	t.Found, t.Secrets = s.found, s.total
	return t
}
