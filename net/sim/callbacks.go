package sim

import (
	"fmt"
	"path"
	"runtime"
	"strings"

	"footfall/assets/bsp"
)

// Callbacks is an entity's lifecycle. Any of them may be nil, and may be
// swapped at any time, even from inside itself. None is called on an entity
// that has been removed.
type Callbacks struct {
	// PreSpawn runs once the keys have been read, and Spawn straight after.
	// PostSpawn runs when all of a map's entities have spawned.
	PreSpawn, Spawn, PostSpawn func(e *Entity)
	// PreThink and PostThink run in every tick, around physics. Think runs
	// before physics, when ThinkIn or ThinkEvery says so.
	PreThink, Think, PostThink func(e *Entity)

	Touch func(e *Entity, t Touch)
	Use   func(e *Entity, u Use)
	// Pain follows damage that e survives, and Die the damage that it does not.
	Pain, Die func(e *Entity, d Damage)
	// Blocked runs in each tick in which other keeps a mover from moving.
	Blocked func(e, other *Entity)
	// Arrive runs when a mover ends the journey that MoveTo or TurnTo began.
	Arrive func(e *Entity)
	// Remove runs just before e is freed.
	Remove func(e *Entity)
	// Restore runs when a save has been loaded, in place of the three spawns. It
	// redoes what a save cannot keep: observers, swapped callbacks and After.
	Restore func(e *Entity)
}

// Touch is a contact. Plane and Surface are zero for a trigger.
type Touch struct {
	// Other is the world's own entity for a wall.
	Other *Entity
	// Plane is what was struck, facing the entity that is told.
	Plane    bsp.Plane
	Surface  bsp.SurfaceFlags
	Contents bsp.Contents
}

// Use asks an entity to act.
type Use struct {
	// Other is the entity that asks, and Activator whoever began the chain.
	// Either may be nil or have been removed: ask Alive.
	Other, Activator *Entity
	Type             UseType
	Value            float32
	// ByHand is set where a player pressed the use key.
	ByHand bool
}

// UseType says what a Use asks for.
type UseType uint8

// The types of use. UseSet is on for any Value but 0.
const (
	UseToggle UseType = iota
	UseOff
	UseOn
	UseSet
)

// Switch returns the state in which u leaves a switch that is now on or off.
func (u Use) Switch(on bool) bool {
	switch u.Type {
	case UseToggle:
		return !on
	case UseSet:
		return u.Value != 0
	}
	return u.Type == UseOn
}

// bind fills in the callbacks for which self has methods.
func (c *Callbacks) bind(self any) {
	if b, ok := self.(interface{ PreSpawn(*Entity) }); ok {
		c.PreSpawn = b.PreSpawn
	}
	if b, ok := self.(interface{ Spawn(*Entity) }); ok {
		c.Spawn = b.Spawn
	}
	if b, ok := self.(interface{ PostSpawn(*Entity) }); ok {
		c.PostSpawn = b.PostSpawn
	}
	if b, ok := self.(interface{ PreThink(*Entity) }); ok {
		c.PreThink = b.PreThink
	}
	if b, ok := self.(interface{ Think(*Entity) }); ok {
		c.Think = b.Think
	}
	if b, ok := self.(interface{ PostThink(*Entity) }); ok {
		c.PostThink = b.PostThink
	}
	if b, ok := self.(interface{ Remove(*Entity) }); ok {
		c.Remove = b.Remove
	}
	if b, ok := self.(interface{ Restore(*Entity) }); ok {
		c.Restore = b.Restore
	}
	c.bindEvents(self)
}

func (c *Callbacks) bindEvents(self any) {
	if b, ok := self.(interface{ Touch(*Entity, Touch) }); ok {
		c.Touch = b.Touch
	}
	if b, ok := self.(interface{ Use(*Entity, Use) }); ok {
		c.Use = b.Use
	}
	if b, ok := self.(interface{ Pain(*Entity, Damage) }); ok {
		c.Pain = b.Pain
	}
	if b, ok := self.(interface{ Die(*Entity, Damage) }); ok {
		c.Die = b.Die
	}
	if b, ok := self.(interface{ Blocked(_, _ *Entity) }); ok {
		c.Blocked = b.Blocked
	}
	if b, ok := self.(interface{ Arrive(*Entity) }); ok {
		c.Arrive = b.Arrive
	}
}

// Entities that set each other off in a loop, or in ever greater numbers, are
// cut short at these limits.
const (
	maxCallDepth   = 128
	maxNestedCalls = 100_000 // under one outermost callback
)

// call runs a callback that takes no more than the entity.
func (e *Entity) call(stage string, callback func(*Entity)) {
	if callback != nil {
		e.guard(stage, func() { callback(e) })
	}
}

// callWith runs a callback that takes an argument.
func callWith[T any](e *Entity, stage string, callback func(*Entity, T), argument T) {
	if callback != nil {
		e.guard(stage, func() { callback(e, argument) })
	}
}

// guard runs a class's code on behalf of e, and removes e if that panics.
func (e *Entity) guard(stage string, run func()) {
	if !e.Alive() {
		return
	}
	w := e.world
	if w.depth == 0 {
		w.nested = 0
	}
	w.nested++
	if w.depth >= maxCallDepth || w.nested > maxNestedCalls {
		if !w.loopReported {
			w.loopReported = true
			e.Warn("is in a loop of targets that never ends; give one of them a delay")
		}
		w.nested = maxNestedCalls
		return
	}
	if e.traced {
		w.logf("%7.3f %v: %s", w.now.Seconds(), e, stage)
	}
	w.depth++
	defer func() {
		w.depth--
		if cause := recover(); cause != nil {
			e.crash(stage, cause)
		}
	}()
	run()
}

func (e *Entity) crash(stage string, cause any) {
	e.On = Callbacks{}
	outcome := "removed"
	if e.permanent() {
		outcome = "its callbacks are dropped"
	}
	e.world.logf("%v panicked in %s%s: %v; %s", e, stage, panicSite(), cause, outcome)
	e.Remove()
}

// panicSite names the line that raised the panic which is being recovered.
func panicSite() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers[:])])
	for raised, more := false, true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		inRuntime := strings.HasPrefix(f.Function, "runtime.") || strings.HasPrefix(f.Function, "internal/")
		if raised && !inRuntime {
			return fmt.Sprintf(" (%s:%d)", path.Base(f.File), f.Line)
		}
		raised = raised || f.Function == "runtime.gopanic"
	}
	return ""
}
