package sim

import (
	"errors"
	"fmt"
	"image/color"
	"iter"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/assets/profile"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/internal/grid"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Config is what a World is made from.
type Config struct {
	Map       *bsp.Map
	Catalogue *defs.Catalogue
	// Classes are those that the map may name. A later one replaces an earlier
	// one of the same name.
	Classes []Class
	// Parts are those that the Mode uses. Each class brings its own.
	Parts []Part
	Host  Host
	Mode  Mode
	Seed  uint64
	// Model is the character model that NPCs and monsters start with.
	Model    uint16
	AnimMode anim.Mode
}

// World is one map in play. It is not safe for concurrent use.
type World struct {
	level *bsp.Map
	stage shared.Stage
	host  Host
	mode  Mode
	// model is the default character's.
	model uint16
	rand  *rand.Rand

	classes    map[string]Class
	parts      map[reflect.Type]string
	translator *profile.Translator
	modelBoxes map[int]bsp.Box
	// flesh is the Traits of whoever has none of their own, once they have been asked for.
	flesh defs.Traits

	progress
	index     *grid.Grid
	observers []*Observer
	shared    map[reflect.Type]any

	// depth counts the callbacks in progress, and nested those under the outermost.
	depth, nested int
	loopReported  bool
	warnings      int
	traceNext     bool

	scratch
}

// progress is what changes in play, and so what a save keeps, with the entities
// and the shared parts.
type progress struct {
	now    time.Duration
	chance rand.PCG
	// gravity scales that of the profile.
	gravity float32
	pool
	named map[string][]*Entity
	// players are in the order of joining.
	players []*Entity
	timers  []timer
	pads    []throw
	offers  []offer
	scenery
}

// scratch is room that is reused, so that a tick allocates nothing.
type scratch struct {
	found []uint16
	// nearby is a stack: a query pushes its results, and pops them when done.
	nearby    []*Entity
	obstacles shared.Obstacles
	floor     shared.FloorProbe
	gaits     lateGaits
	// moment is for the host to fill in, and seen is what is kept of it.
	moment, seen shared.Moment
	inLine       []shared.State
	shifted      []shifted
}

// NewWorld spawns a map's entities. Faults in single entities go to Host.Log.
func NewWorld(c Config) (*World, error) {
	w, err := emptyWorld(c)
	if err == nil {
		w.spawnMap()
	}
	return w, err
}

func emptyWorld(c Config) (*World, error) {
	if c.Map == nil || len(c.Map.Models) == 0 || c.Catalogue == nil || c.Host == nil || c.Mode == nil {
		return nil, errors.New("a world needs a map, a catalogue, a host and a mode")
	}
	w := &World{
		level: c.Map, host: c.Host, mode: c.Mode, model: c.Model,
		stage:      shared.Stage{Map: collide.New(c.Map), Profile: &c.Map.Profile, Catalogue: c.Catalogue, Rig: c.Host.Rig, AnimMode: c.AnimMode},
		progress:   progress{chance: *rand.NewPCG(c.Seed, 0), gravity: 1, named: map[string][]*Entity{}, scenery: newScenery()},
		classes:    map[string]Class{},
		parts:      map[reflect.Type]string{},
		modelBoxes: map[int]bsp.Box{},
		translator: c.Map.Profile.Translator(),
		index:      grid.New(c.Map.Models[0].Bounds, shared.MaxEntities),
		shared:     map[reflect.Type]any{},
	}
	w.rand = rand.New(&w.chance)
	w.addParts(DefinePart[projectile]("projectile"), DefinePart[gib]("gib"))
	w.addParts(c.Parts...)
	for _, class := range c.Classes {
		w.classes[class.Name] = class
		w.addParts(class.Parts...)
	}
	return w, nil
}

// Step runs one tick. Delayed calls come first, then movers, then all other
// entities in slot order, but for projectiles, which come last.
func (w *World) Step() {
	w.now += move.Tick
	w.nearby = w.nearby[:0]
	w.observe(func(o *Observer) {
		if o.Tick != nil {
			o.Tick()
		}
	})
	w.runTimers()
	w.slots[0].guard("the mode's Tick", w.mode.Tick)
	for _, p := range [...]phase{moverPhase, mainPhase, projectilePhase} {
		w.takeTurns(p)
	}
	w.finishGaits()
}

// phase is the part of a tick in which an entity takes its turn.
type phase uint8

const (
	moverPhase phase = iota
	mainPhase
	projectilePhase
)

func (e *Entity) phase() phase {
	if e.moveType.mover() {
		return moverPhase
	}
	if _, ok := e.behaviour.(*projectile); ok {
		return projectilePhase
	}
	return mainPhase
}

func (w *World) takeTurns(p phase) {
	for slot := 0; slot < len(w.slots); slot++ {
		if e := w.slots[slot]; e != nil && e.turn != w.now && e.phase() == p {
			e.takeTurn()
		}
	}
}

func (e *Entity) takeTurn() {
	e.turn = e.world.now
	e.call("PreThink", e.On.PreThink)
	e.think()
	if e.alive {
		e.runPhysics()
	}
	e.call("PostThink", e.On.PostThink)
}

// Time is 0 at the start, and one move.Tick more for each Step.
func (w *World) Time() time.Duration { return w.now }

// Map returns the level.
func (w *World) Map() *bsp.Map { return w.level }

// Stage returns the level's geometry and rules, as traces and prediction need them.
func (w *World) Stage() *shared.Stage { return &w.stage }

// Rand returns the world's only source of chance, which Config.Seed decides.
func (w *World) Rand() *rand.Rand { return w.rand }

// Catalogue returns the game's content.
func (w *World) Catalogue() *defs.Catalogue { return w.stage.Catalogue }

// SetDefaultModel changes the model that characters start with. NPCs that have the
// old one get the new, unless it is their own.
func (w *World) SetDefaultModel(model uint16) {
	for e := range w.All() {
		if e.character != nil && e.player == nil && !e.character.ownModel && e.model == w.model {
			e.model = model
		}
	}
	w.model = model
}

// All yields every entity in slot order, beginning with the world's own.
func (w *World) All() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, e := range w.slots {
			if e.Alive() && !yield(e) {
				return
			}
		}
	}
}

// Within yields, in slot order, the entities whose bounds touch a box.
func (w *World) Within(box bsp.Box) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) { w.each(box, layerAny, yield) }
}

// each visits the entities of some layers that touch a box, until visit reports false.
func (w *World) each(box bsp.Box, layers grid.Layers, visit func(*Entity) bool) {
	first := len(w.nearby)
	w.found = w.index.Append(w.found[:0], box, layers)
	for _, slot := range w.found {
		w.nearby = append(w.nearby, w.slots[slot])
	}
	for _, e := range w.nearby[first:] {
		if e.alive && !visit(e) {
			break
		}
	}
	w.nearby = w.nearby[:first]
}

// AppendStates appends, in slot order, the State of each entity that is not hidden.
func (w *World) AppendStates(states []shared.State) []shared.State {
	for _, e := range w.slots[1:] {
		if e != nil && e.shown() {
			states = slices.Grow(states, 1)[:len(states)+1]
			e.fillState(&states[len(states)-1])
		}
	}
	return states
}

// Notify sends text to every player.
func (w *World) Notify(kind shared.Notice, text string) { w.host.Notify(shared.Handle{}, kind, text) }

func (w *World) logf(format string, args ...any) { w.host.Log(fmt.Sprintf(format, args...)) }

// maxWarnings bounds the warnings about one map's entities.
const maxWarnings = 200

func (w *World) warnf(format string, args ...any) {
	w.warnings++
	switch {
	case w.warnings <= maxWarnings:
		w.logf(format, args...)
	case w.warnings == maxWarnings+1:
		w.logf("more than %d warnings about entities; the rest are not shown", maxWarnings)
	}
}

func white() color.RGBA { return color.RGBA{255, 255, 255, 255} }

// Gravity returns the world's gravity in units a second squared.
func (w *World) Gravity() float32 { return w.gravity * w.stage.Profile.Gravity }

// SetGravity changes the world's gravity, which at first is the profile's. It
// must be above zero.
func (w *World) SetGravity(gravity float32) {
	if gravity > 0 && gravity <= geom.MaxNumber {
		w.gravity = gravity / w.stage.Profile.Gravity
	}
}
