// Package script runs a server's Lua scripts. docs/scripting.md is their manual.
//
// Load runs a script's top level, which only declares: handlers, timers, commands
// and classes. Give its Classes to sim.NewWorld, and then Start it in that world.
// One goroutine owns a script and its world.
package script

import (
	"crypto/sha256"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/console"
	"footfall/net/script/internal/sandbox"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Host is what a script needs from whoever runs it.
type Host interface {
	// Log takes what a script prints.
	Log(text string)
	// Fault takes a script's error, which begins with its file and line.
	Fault(err error)
	// Model returns the number of a character on the search path.
	Model(name string) (uint16, error)
	// Player returns whoever ran a command, or nil for a server's own console.
	Player(call *console.Call) *sim.Entity
	// Store returns what all scripts share.
	Store() *Store
}

// Script is one file, with a Lua state of its own, for the length of one map.
type Script struct {
	name string
	host Host
	box  *sandbox.Box
	// loaded is set once the top level has run, and world once there is one.
	loaded, stopped bool
	world           *sim.World
	// undo takes back what Start did.
	undo []func()

	handlers map[string][]*lua.LFunction
	commands []console.Command
	classes  []sim.Class
	timers   []*timer
	walks    []*walk
	widgets  []widget
	modules  modules
	// mode is the one that it has declared, if isMode.
	mode   shared.Mode
	isMode bool

	symbols

	bodies map[*sim.Entity]*body
	// dying may be read although it has been removed.
	dying                             *sim.Entity
	vectorType, entityType, timerType *lua.LTable
	reported                          map[string]bool
}

// Load compiles a script and runs its top level. It changes nothing outside the
// Script, so a failure needs no undoing. The seed decides math.random.
func Load(source Source, host Host, seed uint64) (*Script, error) {
	s := &Script{name: source.Name, host: host, box: sandbox.New(seed),
		handlers: map[string][]*lua.LFunction{}, bodies: map[*sim.Entity]*body{}, reported: map[string]bool{},
		symbols: symbols{textHash: sha256.Sum256(source.Text), natives: map[string]lua.LValue{}, locals: map[string]*lua.Upvalue{}}}
	s.modules = modules{source.Modules, map[string]lua.LValue{}}
	s.openVectors()
	s.openEntities()
	s.openTimers()
	s.openGame()
	s.register(s.box.State.G.Global, functions{"on": s.on, "print": s.print, "command": s.command, "class": s.class, "require": s.require})
	s.nameNatives(s.box.State.G.Global)
	top, err := s.box.Compile(source.Name, source.Text)
	if err == nil {
		s.numberProtos(top.Proto)
		_, err = s.box.Call(top)
	}
	if err != nil {
		return nil, err
	}
	s.loaded = true
	s.nameLocals()
	s.box.Refill()
	return s, nil
}

// Name returns the name of the script's Source.
func (s *Script) Name() string { return s.name }

// Classes returns the entity classes that the script declares.
func (s *Script) Classes() []sim.Class { return s.classes }

// Stopped reports whether the script has ended, by Stop or by running away.
func (s *Script) Stopped() bool { return s.stopped }

// Start adds the script's commands to a console, and raises its event "start",
// and "join" for whoever is there. It then hears of all that happens in the world.
func (s *Script) Start(w *sim.World, commands *console.Console) {
	if !s.attach(w, commands) {
		return
	}
	s.raise("start")
	for _, player := range w.Players() {
		s.joined(player)
	}
}

// attach reports false for a script that has stopped.
func (s *Script) attach(w *sim.World, commands *console.Console) bool {
	s.world = w
	s.host.Store().forget(w)
	if s.stopped {
		return false
	}
	for _, c := range s.commands {
		if _, taken := commands.Find(c.Name); taken {
			s.host.Fault(fmt.Errorf("%s: there is already a command called %s", s.name, c.Name))
			continue
		}
		commands.Add(c)
		s.undo = append(s.undo, func() { commands.Remove(c.Name) })
	}
	s.undo = append(s.undo, game.Of(w).OnRespawn(s.spawned), w.Observe(sim.Observer{
		Tick:   s.tick,
		Join:   s.joined,
		Hurt:   s.hurt,
		Fire:   s.fired,
		Use:    func(player, used *sim.Entity) { s.raise("use", s.entity(player), s.entity(used)) },
		Leave:  func(player *sim.Entity) { s.raise("leave", s.entity(player)) },
		Damage: func(victim *sim.Entity, d sim.Damage) { s.raiseDamage("damage", victim, d) },
		Death:  func(victim *sim.Entity, d sim.Damage) { s.raiseDamage("death", victim, d) },
		Signal: s.signal,
	}))
	s.box.Refill()
	return true
}

// Chat tells the script what a player, or nil for the server, is about to say.
// It reports false if the script keeps that from the others.
func (s *Script) Chat(player *sim.Entity, text string) bool {
	s.box.Refill()
	return s.raise("chat", s.entity(player), lua.LString(text))
}

// Stop raises the event "end", and takes the script's commands away.
func (s *Script) Stop() {
	s.box.Refill()
	s.raise("end")
	s.stopped = true
	for _, undo := range s.undo {
		undo()
	}
	s.undo = nil
}

func (s *Script) tick() {
	if s.stopped {
		return
	}
	s.box.Refill()
	s.runTimers()
	s.raise("tick", lua.LNumber(move.Tick.Seconds()))
	s.steer()
	s.forgetRemoved()
}

// run calls one of the script's functions, if there is one, and reports its error.
func (s *Script) run(fn *lua.LFunction, args ...lua.LValue) lua.LValue {
	if fn == nil || s.stopped {
		return lua.LNil
	}
	result, err := s.box.Call(fn, args...)
	if err != nil {
		s.fail(err)
	}
	return result
}

// fail reports an error once, since a handler may raise it in every tick.
func (s *Script) fail(err error) {
	const mostReports = 50
	switch {
	case s.stopped:
	case s.box.Runaway():
		s.stopped = true
		for _, w := range s.walks {
			w.walker.Halt(w.body.entity)
		}
		s.host.Fault(fmt.Errorf("%w (the script is stopped until it is saved, or the map starts again)", err))
	case !s.reported[err.Error()] && len(s.reported) < mostReports:
		s.reported[err.Error()] = true
		s.host.Fault(err)
	}
}

func events() []string {
	return []string{"start", "load", "end", "tick", "join", "leave", "chat", "damage", "death", "signal", "spawn", "hurt", "fire", "pickup", "use"}
}

func (s *Script) on(c call) lua.LValue {
	event := events()[c.CheckOption(1, events())]
	s.handlers[event] = append(s.handlers[event], c.CheckFunction(2))
	return nil
}

// raise runs an event's handlers, and reports whether none returned false.
func (s *Script) raise(event string, args ...lua.LValue) bool {
	allowed := true
	for _, handler := range s.handlers[event] {
		allowed = s.run(handler, args...) != lua.LFalse && allowed
	}
	return allowed
}

func (s *Script) raiseDamage(event string, victim *sim.Entity, d sim.Damage) {
	if len(s.handlers[event]) > 0 {
		outer := s.dying
		s.dying = victim
		s.raise(event, s.entity(victim), s.damage(d))
		s.dying = outer
	}
}

func (s *Script) signal(sender *sim.Entity, name string, activator *sim.Entity) {
	outer := s.dying
	s.dying = sender
	if b := s.bodies[sender]; b != nil {
		for _, handler := range slices.Clone(b.listeners[name]) {
			s.run(handler, b.value, s.entity(activator))
		}
	}
	if name == "taken" && activator.IsPlayer() {
		s.raise("pickup", s.entity(activator), s.entity(sender))
	}
	if len(s.handlers["signal"]) > 0 {
		s.raise("signal", s.entity(sender), lua.LString(name), s.entity(activator))
	}
	s.dying = outer
}
