package sim

import (
	"slices"
	"time"

	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

// valid reports whether an entity that was loaded is one that the engine could have made.
func (e *Entity) valid() bool {
	usable := geom.Finite(e.at.Origin) && geom.Finite(e.at.Angles) && geom.Finite(e.box.Min) && geom.Finite(e.box.Max) &&
		geom.Finite(e.velocity) && geom.Finite(e.spin) && geom.Finite(e.goal.Origin) && geom.Finite(e.goal.Angles) &&
		geom.Finite(e.path.Base.Origin) && geom.Finite(e.path.Base.Angles) && geom.Finite(e.path.Velocity) && geom.Finite(e.path.Spin)
	if c := e.character; c != nil {
		usable = usable && geom.Finite(c.Move.Origin) && geom.Finite(c.Move.Velocity) && geom.Finite(c.Move.Drift) &&
			geom.Finite(c.Move.Wind) && geom.Finite(c.Move.Blown) && geom.Finite(geom.Up(c.Move.RollYaw)) && geom.Finite(c.Mount.Home) &&
			geom.Finite(c.slid) && c.weight > 0 && c.weight <= geom.MaxNumber && e.moveType <= MoveFly
	}
	return usable && e.moveType <= MoveStop && e.solid <= SolidBSP && e.kind <= shared.KindOrnament && geom.Finite(e.Look.Span) &&
		(e.kind == shared.KindCharacter) == (e.character != nil) && (e.player == nil || e.character != nil) &&
		(e.kind != shared.KindBrush || int(e.model) < len(e.world.level.Models))
}

// valid reports whether a world's lists agree with the entities that were made for it.
func (w *World) valid(made []*Entity) bool {
	ok := w.now >= 0 && w.now <= geom.MaxNumber*time.Second && w.gravity > 0 && w.gravity <= geom.MaxNumber &&
		len(w.slots) > 0 && len(w.slots) <= len(made) && made[0] != nil && made[0].character == nil &&
		slices.Equal(append(slices.Clip(w.slots), make([]*Entity, len(made)-len(w.slots))...), made)
	if !ok {
		return false
	}
	// Each slot is free, or else in the lists of players and of names, exactly as often as it should be.
	free, players, named := make([]int, len(made)), make([]int, len(made)), make([]int, len(made))
	for _, v := range w.free {
		ok = ok && int(v.last.Slot) < len(w.slots)
		free[v.last.Slot%shared.MaxEntities]++
	}
	for _, e := range w.players {
		if !e.Alive() {
			return false
		}
		players[e.handle.Slot]++
	}
	for name, list := range w.named {
		for _, e := range list {
			if !e.Alive() || e.name != name {
				return false
			}
			named[e.handle.Slot]++
		}
	}
	once := func(count int, wanted bool) bool { return count <= 1 && (count == 1) == wanted }
	for slot, e := range w.slots {
		ok = ok && (e == nil || e.alive) && once(free[slot], e == nil) && once(players[slot], e.IsPlayer()) && once(named[slot], e != nil && e.name != "")
	}
	return ok && w.named != nil && !slices.ContainsFunc(w.timers, func(t timer) bool { return t.owner == nil }) &&
		!slices.ContainsFunc(w.offers, func(o offer) bool { return o.entity == nil || !geom.Finite(o.airspace.Home) }) &&
		!slices.ContainsFunc(w.pads, func(p throw) bool { return p.trigger == nil })
}
