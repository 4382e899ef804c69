package entities

import (
	"cmp"
	"slices"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/game"
)

// relays are the classes that do one small thing to their targets when they are used.
func relays() []sim.Class {
	return []sim.Class{
		sim.Define("target_delay", "Fires its targets after its delay, which starts again whenever it is used.", delayer{}),
		sim.Define("target_random", "Uses one of its targets, by chance.", chooser{}),
		sim.Define("target_give", "Gives whoever sets it off what the items that it targets hold.", giver{}),
		sim.Define("trigger_changetarget", "Gives its targets a new target.", retargeter{}),
		sim.Define("trigger_elevator", "Sends the train that it targets to the path_corner that is the pathtarget of whatever used it, "+
			"unless the train is moving.", elevator{}),
	}
}

type delayer struct {
	random    time.Duration
	activator *sim.Entity
}

func (d *delayer) Keys(k *sim.KeySet) {
	k.Seconds(&d.random, "random", 0, "The most by which the delay strays, either way.")
}

func (d *delayer) Use(e *sim.Entity, u sim.Use) {
	d.activator = u.Activator
	e.ThinkIn(stray(e, cmp.Or(e.Targets.Delay, time.Second), d.random))
}

func (d *delayer) Think(e *sim.Entity) {
	targets := e.Targets
	targets.Delay = 0
	e.Fire(targets, sim.Use{Activator: d.activator})
}

// stray returns a time that chance has made longer or shorter, by at most another.
func stray(e *sim.Entity, usual, most time.Duration) time.Duration {
	return usual + time.Duration((2*e.World().Rand().Float64()-1)*float64(max(most, 0)))
}

type chooser struct{}

func (*chooser) Use(e *sim.Entity, u sim.Use) {
	if all := slices.Collect(e.World().Named(e.Targets.Use)); len(all) > 0 {
		all[e.World().Rand().IntN(len(all))].Use(sim.Use{Other: e, Activator: u.Activator})
	}
}

type giver struct{}

func (*giver) Use(e *sim.Entity, u sim.Use) {
	for target := range e.World().Named(e.Targets.Use) {
		if it, ok := sim.As[*item](target); ok && livingPlayer(u.Activator) {
			game.GiveItem(u.Activator, it.kind.Gives, it.amount, it.limit)
		}
	}
}

type retargeter struct{ next string }

func (r *retargeter) Keys(k *sim.KeySet) { k.Target(&r.next, "new_target", "What they then target.") }

func (r *retargeter) Use(e *sim.Entity, _ sim.Use) {
	for target := range e.World().Named(e.Targets.Use) {
		target.Targets.Use = r.next
	}
}

type elevator struct{}

func (*elevator) Use(e *sim.Entity, u sim.Use) {
	w := e.World()
	car := w.First(e.Targets.Use)
	t, ok := sim.As[*train](car)
	if !ok || u.Other == nil || car.Moving() || car.Thinking() {
		return
	}
	if floor := w.First(u.Other.Dict().Get("pathtarget")); floor != nil {
		t.next, t.arrived, t.running, t.activator = floor, false, true, u.Activator
		t.Think(car)
	}
}
