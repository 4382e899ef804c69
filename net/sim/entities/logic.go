package entities

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

func logic() []sim.Class {
	return []sim.Class{
		sim.Define("trigger_relay", "Fires its targets when it is used.", relay{}),
		sim.Define("trigger_counter", "Fires its targets once it has been used so many times.", counter{}),
		sim.Define("trigger_always", "Fires its targets as the map starts.", always{}),
		sim.Define("func_timer", "Fires its targets over and over. Using it starts and stops it.", timer{}),
		sim.Define("multi_manager", "When it is used, each of its other keys names a target, and the value is its delay. "+
			"To name one twice, add #1, #2 and so on.", manager{}),
		sim.Define("multisource", "Is complete while everything that targets it has used it an odd number of times. "+
			"It then fires its targets, and frees those that have it as their master.", multisource{}),
	}
}

type relay struct {
	send int
	once bool
}

func (r *relay) Keys(k *sim.KeySet) {
	sendKey(k, &r.send)
	k.Flag(&r.once, "once", 1, "Works only once.")
}

func sendKey(k *sim.KeySet, to *int) {
	k.Choice(to, "send", []string{sim.UseToggle: "toggle", sim.UseOff: "off", sim.UseOn: "on"}, "The type of use that it sends.")
}

func (r *relay) Use(e *sim.Entity, u sim.Use) {
	if r.once {
		e.Remove()
	}
	e.Fire(e.Targets, sim.Use{Activator: u.Activator, Type: sim.UseType(r.send)})
}

type counter struct {
	left  int
	quiet bool
}

func (c *counter) Keys(k *sim.KeySet) {
	k.Integer(&c.left, "count", 2, "How many uses it takes.")
	k.Flag(&c.quiet, "no_message", 1, "Does not say how many are left.")
}

func (c *counter) Use(e *sim.Entity, u sim.Use) {
	c.left--
	if !c.quiet && c.left > 0 {
		u.Activator.Tell(shared.NoticeCentre, fmt.Sprintf("%d more to go.", c.left))
	} else if !c.quiet && e.Targets.Message == "" {
		u.Activator.Tell(shared.NoticeCentre, "That was the last.")
	}
	if c.left <= 0 {
		e.Remove()
		e.FireTargets(u.Activator)
	}
}

type always struct{ send int }

func (a *always) Keys(k *sim.KeySet) { sendKey(k, &a.send) }

func (*always) Spawn(e *sim.Entity) { e.ThinkIn(0) }

func (a *always) Think(e *sim.Entity) {
	e.Remove()
	e.Fire(e.Targets, sim.Use{Type: sim.UseType(a.send)})
}

type timer struct {
	wait, random time.Duration
	on           bool
	activator    *sim.Entity
}

func (t *timer) Keys(k *sim.KeySet) {
	k.Seconds(&t.wait, "wait", time.Second, "The time between firings.")
	k.Seconds(&t.random, "random", 0, "The most by which that time strays, either way.")
	k.Flag(&t.on, "start_on", 1, "Runs from the start.")
}

func (t *timer) Spawn(e *sim.Entity) {
	if t.on {
		e.ThinkIn(t.wait)
	}
}

func (t *timer) Use(e *sim.Entity, u sim.Use) {
	t.activator = u.Activator
	if !u.Switch(e.Thinking()) {
		e.StopThinking()
	} else if !e.Thinking() {
		e.ThinkIn(0)
	}
}

func (t *timer) Think(e *sim.Entity) {
	e.ThinkIn(stray(e, t.wait, t.random))
	e.FireTargets(t.activator)
}

type manager struct{ targets []sim.Targets }

func (m *manager) PreSpawn(e *sim.Entity) {
	common := game.CommonKeys()
	for _, pair := range e.Dict() {
		if slices.ContainsFunc(common, func(k sim.Key) bool { return strings.EqualFold(k.Name, pair.Key) }) ||
			slices.Contains([]string{"classname", "spawnflags", "wait"}, pair.Key) {
			continue
		}
		name, _, _ := strings.Cut(pair.Key, "#")
		delay, _ := time.ParseDuration(strings.TrimSpace(pair.Value) + "s") // anything else is no delay
		m.targets = append(m.targets, sim.Targets{Use: name, Delay: max(delay, time.Nanosecond)})
	}
}

func (m *manager) Use(e *sim.Entity, u sim.Use) {
	for _, t := range m.targets {
		e.Fire(t, sim.Use{Activator: u.Activator})
	}
}

type multisource struct {
	// sources holds whether each entity that targets it has switched it on.
	sources map[*sim.Entity]bool
}

func (m *multisource) PostSpawn(e *sim.Entity) {
	m.sources = map[*sim.Entity]bool{}
	for other := range e.World().All() {
		aims := other.Targets.Use == e.Name()
		if manager, ok := sim.As[*manager](other); ok {
			aims = slices.ContainsFunc(manager.targets, func(t sim.Targets) bool { return t.Use == e.Name() })
		}
		if aims && e.Name() != "" {
			m.sources[other] = false
		}
	}
}

func (m *multisource) complete() bool {
	for _, on := range m.sources {
		if !on {
			return false
		}
	}
	return true
}

func (m *multisource) Use(e *sim.Entity, u sim.Use) {
	if on, known := m.sources[u.Other]; known {
		m.sources[u.Other] = !on
		if m.complete() {
			e.FireTargets(u.Activator)
		}
	}
}
