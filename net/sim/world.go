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
	"footfall/assets/profile"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/internal/grid"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Config is what a World is made from.
type Config struct {
	Map *bsp.Map
	// Classes are those that the map may name. A later one replaces an earlier
	// one of the same name.
	Classes []Class
	Host    Host
	Seed    uint64
	Rules   Rules
}

// Rules are the settings of a game.
type Rules struct {
	// Deathmatch, or else co-op, and Skill choose which entities a map starts
	// with, so a change to them takes full effect on the next map.
	Deathmatch bool
	// Skill is 0 for easy, 1 for normal and 2 for hard.
	Skill int
	// FragLimit and TimeLimit end a deathmatch. Zero is no limit.
	FragLimit int
	TimeLimit time.Duration
	AnimMode  anim.Mode
	// Model is the character model of NPCs and monsters.
	Model uint16
}

// World is one map in play. It is not safe for concurrent use.
type World struct {
	level *bsp.Map
	stage shared.Stage
	host  Host
	rules Rules
	now   time.Duration
	rand  *rand.Rand
	// gravity scales that of the profile.
	gravity float32

	classes    map[string]Class
	translator *profile.Translator
	modelBoxes map[int]bsp.Box

	pool
	index *grid.Grid
	named map[string][]*Entity
	// players are in the order of joining.
	players   []*Entity
	timers    []timer
	observers []*Observer
	shared    map[reflect.Type]any

	// depth counts the callbacks in progress, and nested those under the outermost.
	depth, nested int
	loopReported  bool
	warnings      int
	traceNext     bool

	scenery
	spawnPoints
	crowd   crowd
	pads    []throw
	nextMap *MapRequest
	// result is set once a limit has ended the match.
	result string

	scratch
}

// scratch is room that is reused, so that a tick allocates nothing.
type scratch struct {
	found []uint16
	// nearby is a stack: a query pushes its results, and pops them when done.
	nearby    []*Entity
	obstacles shared.Obstacles
	// moment is for the host to fill in, and seen is what is kept of it.
	moment, seen shared.Moment
	inLine       []shared.State
	shifted      []shifted
}

// NewWorld spawns a map's entities. Faults in single entities go to Host.Log.
func NewWorld(c Config) (*World, error) {
	if c.Map == nil || len(c.Map.Models) == 0 || c.Host == nil {
		return nil, errors.New("a world needs a map and a host")
	}
	w := &World{
		level: c.Map, host: c.Host, rules: c.Rules, gravity: 1,
		stage:      shared.Stage{Map: collide.New(c.Map), Profile: &c.Map.Profile, Rig: c.Host.Rig, AnimMode: c.Rules.AnimMode},
		rand:       rand.New(rand.NewPCG(c.Seed, 0)),
		classes:    map[string]Class{},
		modelBoxes: map[int]bsp.Box{},
		translator: c.Map.Profile.Translator(),
		index:      grid.New(c.Map.Models[0].Bounds, shared.MaxEntities),
		named:      map[string][]*Entity{},
		shared:     map[reflect.Type]any{},
		scenery:    newScenery(),
	}
	for _, class := range c.Classes {
		w.addClass(class)
	}
	w.spawnMap()
	return w, nil
}

// addClass makes a class known, in place of any other of its name. Entities
// that exist already are not changed.
func (w *World) addClass(c Class) { w.classes[c.Name] = c }

// Step runs one tick. Delayed calls come first, then movers, then all other
// entities in slot order.
func (w *World) Step() {
	w.now += move.Tick
	w.nearby = w.nearby[:0]
	w.observe(func(o *Observer) {
		if o.Tick != nil {
			o.Tick()
		}
	})
	w.runTimers()
	w.steerCrowd()
	w.takeTurns(true)
	w.takeTurns(false)
	w.checkLimits()
}

func (w *World) takeTurns(movers bool) {
	for slot := 0; slot < len(w.slots); slot++ {
		if e := w.slots[slot]; e != nil && e.moveType.mover() == movers && e.turn != w.now {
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

// Rules returns the game's settings.
func (w *World) Rules() Rules { return w.rules }

// SetRules changes the game's settings. NPCs and monsters that have the old
// default model get the new one.
func (w *World) SetRules(r Rules) {
	for e := range w.All() {
		if e.character != nil && e.player == nil && e.model == w.rules.Model {
			e.model = r.Model
		}
	}
	if !r.Deathmatch || r.FragLimit != w.rules.FragLimit || r.TimeLimit != w.rules.TimeLimit {
		w.result = ""
	}
	w.rules, w.stage.AnimMode = r, r.AnimMode
}

// Shared returns the one T of a world, which starts as zero. Classes keep in it
// what their entities have in common.
func Shared[T any](w *World) *T {
	key := reflect.TypeFor[T]()
	if _, ok := w.shared[key]; !ok {
		w.shared[key] = new(T)
	}
	return w.shared[key].(*T)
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
	switch w.warnings++; {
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
