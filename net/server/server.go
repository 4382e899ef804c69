// Package server runs a world for its clients: the same server inside the game
// and as "footfall serve". One goroutine owns it, and ticks on its own clock.
package server

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// Config is what a Server is made from. Only Library is required.
type Config struct {
	Library *library.Library
	// Classes are the entity classes that maps may use.
	Classes []sim.Class
	Seed    uint64
	// Token is the secret by which the host's own player is known. An address
	// proves nothing, since others may share the machine.
	Token string
	// Home is the folder that bans and saves are kept in. Without one, bans end
	// with the server and nothing is saved.
	Home string
	// Watch reloads the map, the scripts and the characters when they are saved.
	Watch bool
	// FirstMap, if set, begins to load at once, for a map command that is about to come.
	FirstMap string

	// Print takes the output of the operator's console, and Fail its errors.
	Print func(line string)
	Fail  func(error)
	// Log records who comes and goes, and what is played.
	Log *slog.Logger
	// Rewound is shown what each player's shot is about to be tested against.
	Rewound func(shooter shared.Handle, seen *shared.Moment)
}

// Server is a game and its clients. Only Join, Do and Describe may be called from other
// goroutines than the one that calls Run or Step.
type Server struct {
	config   Config
	console  *console.Console
	operator console.Queue
	settings settings
	requests chan func()
	stopped  chan struct{}
	quitting bool

	tick wire.Tick
	// now is when tick was due.
	now     time.Time
	clients []*client
	joined  int // counts clients, to number them
	models  models
	// content is the last good catalogue, or nil before the first map.
	content *content
	// manifest is that of the game whose mode was taken up last.
	manifest *defs.Manifest
	level    *level
	change   *levelChange
	// preloading is the FirstMap, until any change begins.
	preloading *levelChange

	scripts  scripts
	reloader reloader
	saving   saving
	// turn is the place in the rotation that was reached last.
	turn int

	admission admission
	uploads   uploads
	listing   atomic.Pointer[link.Game]

	scratch scratch
}

// New returns a server with no map. The console's map command starts one.
func New(config Config) *Server {
	if config.Print == nil {
		config.Print = func(string) {}
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	s := &Server{config: config, console: console.New(), settings: defaultSettings(),
		requests: make(chan func(), 64), stopped: make(chan struct{})}
	s.operator = console.Queue{Console: s.console, Print: config.Print, Fail: config.Fail}
	s.models.start(config.Library)
	if config.FirstMap != "" {
		s.preloading = s.loadMap(config.FirstMap)
	}
	s.defineSettings()
	s.followGame()
	s.console.Add(s.sessionCommands()...)
	s.console.Add(s.modelCommands()...)
	s.console.Add(s.worldCommands()...)
	s.console.Add(s.matchCommands()...)
	s.console.Add(s.saveCommands()...)
	s.console.Add(s.scriptCommands()...)
	s.startAdmission()
	return s
}

// Console returns the server's commands, to which more may be added.
func (s *Server) Console() *console.Console { return s.console }

// Operator returns the queue of the server's own console.
func (s *Server) Operator() *console.Queue { return &s.operator }

// World returns the map in play, or nil.
func (s *Server) World() *sim.World {
	if s.level == nil {
		return nil
	}
	return s.level.world
}

// Game returns the rules of the map in play, or nil.
func (s *Server) Game() *game.Game {
	if s.level == nil {
		return nil
	}
	return s.level.game
}

// Tick returns the number of the last step.
func (s *Server) Tick() wire.Tick { return s.tick }

// Do runs a function on the server's goroutine, before its next tick. It reports
// false if the server has stopped.
func (s *Server) Do(request func()) bool {
	select {
	case <-s.stopped:
		return false
	default:
	}
	select {
	case s.requests <- request:
		return true
	case <-s.stopped:
		return false
	}
}

// Join hands the server a new connection.
func (s *Server) Join(conn link.Conn) {
	if !s.Do(func() { s.accept(conn) }) {
		conn.Close(hostLeft)
	}
}

const (
	hostLeft = "the host ended the game"
	// MaxCatchUp is how far behind its clock the server may fall and still make the
	// ticks up, so that a stall leaves its clients' clocks and shots as they were. It
	// is the longest rewind. Beyond that the time is lost.
	MaxCatchUp = time.Second
)

// Run ticks until the context ends or the operator quits, and then closes the server.
func (s *Server) Run(ctx context.Context) {
	defer s.Close()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for due := time.Now(); !s.quitting; timer.Reset(time.Until(due)) {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
		}
		if time.Since(due) > MaxCatchUp {
			due = time.Now()
		}
		s.Step(due)
		due = due.Add(move.Tick)
	}
}

// Step runs the tick that was due at now. Run calls it; so may a caller that
// keeps its own time.
func (s *Server) Step(now time.Time) {
	s.tick++
	s.now = now
	s.serveRequests()
	for _, c := range s.clients {
		s.receive(c)
		c.pacer.path.observe(c.conn.Stats())
		c.commands.Run(now)
	}
	s.operator.Run(now)
	s.reloadSaved()
	s.finishLevelChange()
	if s.level != nil {
		s.stepLevel()
	}
	for _, c := range s.clients {
		s.rename(c)
		c.flushReply(now)
	}
	s.withdrawUnusedModels()
	s.finishSaves()
	s.upload()
	s.updateListing()
	s.dropEnded()
}

func (s *Server) serveRequests() {
	for range len(s.requests) {
		(<-s.requests)()
	}
}

// Close tells the clients that the game is over.
func (s *Server) Close() {
	close(s.stopped)
	s.serveRequests()
	s.stopScripts()
	s.lastWrite()()
	s.reloader.watcher.Close()
	s.config.Library.KeepMap(nil)
	for _, c := range s.clients {
		c.conn.Close(hostLeft)
	}
}

// broadcast sends a message to every client that has been welcomed.
func (s *Server) broadcast(m wire.Message) {
	data := m.Encode()
	for _, c := range s.clients {
		if c.welcomed {
			c.conn.SendMessage(data)
		}
	}
}

// announce shows text to every player, and to the operator.
func (s *Server) announce(kind shared.Notice, text string) {
	s.broadcast(wire.Message{Notice: &wire.Notice{Kind: kind, Text: text}})
	s.config.Print(console.Clean(text))
}

// tellHost prints on the consoles of the operator and of the host's own player,
// and not over the picture.
func (s *Server) tellHost(text string) {
	s.config.Print(console.Clean(text))
	for _, c := range s.clients {
		if c.isHost() {
			c.send(wire.Message{Log: text[:min(len(text), longestLine)]})
		}
	}
}
