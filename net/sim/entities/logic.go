package entities

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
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
	teamGate
	send int
	once bool
}

func (r *relay) Keys(k *sim.KeySet) {
	sendKey(k, &r.send)
	r.teamKey(k)
	k.Flag(&r.once, "once", 1, "Works only once.")
}

func sendKey(k *sim.KeySet, to *int) {
	k.Choice(to, "send", []string{sim.UseToggle: "toggle", sim.UseOff: "off", sim.UseOn: "on"}, "The type of use that it sends.")
}

func (r *relay) Use(e *sim.Entity, u sim.Use) {
	if r.bars(u.Activator) {
		return
	}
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

type always struct {
	send   int
	global string
}

func (a *always) Keys(k *sim.KeySet) {
	sendKey(k, &a.send)
	globalKey(k, &a.global)
}

func (*always) Spawn(e *sim.Entity) { e.ThinkIn(0) }

func (a *always) Think(e *sim.Entity) {
	e.Remove()
	if globalAllows(e, a.global) {
		e.Fire(e.Targets, sim.Use{Type: sim.UseType(a.send)})
	}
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

type manager struct {
	targets []sim.Targets
	// One that is serial is busy from a use until it has fired the last of its targets.
	serial bool
	busy   cooldown
}

func (m *manager) Keys(k *sim.KeySet) {
	k.Flag(&m.serial, "one_at_a_time", 2, "Ignores uses until it has fired all its targets.")
}

func (m *manager) PreSpawn(e *sim.Entity) {
	common := game.CommonKeys()
	for _, pair := range e.Dict() {
		if slices.ContainsFunc(common, func(k sim.Key) bool { return strings.EqualFold(k.Name, pair.Key) }) ||
			slices.Contains([]string{"classname", "spawnflags", "wait", "one_at_a_time"}, pair.Key) {
			continue
		}
		name, _, _ := strings.Cut(pair.Key, "#")
		delay, _ := time.ParseDuration(strings.TrimSpace(pair.Value) + "s") // anything else is no delay
		m.targets = append(m.targets, sim.Targets{Use: name, Delay: max(delay, time.Nanosecond)})
	}
}

func (m *manager) Use(e *sim.Entity, u sim.Use) {
	var last time.Duration
	for _, t := range m.targets {
		last = max(last, t.Delay)
	}
	// Delays are rounded to ticks, and its last target may well be itself.
	if m.serial && !m.busy.ready(e, last-move.Tick) {
		return
	}
	for _, t := range m.targets {
		e.Fire(t, sim.Use{Activator: u.Activator})
	}
}

type multisource struct {
	// sources holds whether each entity that targets it has switched it on.
	sources map[*sim.Entity]bool
	global  string
}

func (m *multisource) Keys(k *sim.KeySet) { globalKey(k, &m.global) }

func (m *multisource) PostSpawn(e *sim.Entity) {
	m.sources = map[*sim.Entity]bool{}
	for other := range e.World().All() {
		aims := other.Targets.Use == e.Name()
		if manager, ok := sim.As[*manager](other); ok {
			aims = slices.ContainsFunc(manager.targets, func(t sim.Targets) bool { return t.Use == e.Name() })
		}
		if h, ok := sim.As[*hurt](other); ok {
			aims = h.fires == e.Name()
		}
		if aims && e.Name() != "" {
			m.sources[other] = false
		}
	}
}

func (m *multisource) complete(e *sim.Entity) bool {
	for _, on := range m.sources {
		if !on {
			return false
		}
	}
	return globalAllows(e, m.global)
}

func (m *multisource) Use(e *sim.Entity, u sim.Use) {
	if on, known := m.sources[u.Other]; known {
		m.sources[u.Other] = !on
		if m.complete(e) {
			e.FireTargets(u.Activator)
		}
	}
}
