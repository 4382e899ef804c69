package server

import (
	"cmp"
	"errors"
	"time"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// level is one map in play. It is its world's sim.Host.
type level struct {
	server *Server
	number uint8
	// source is what to load to play the map again.
	source  string
	bsp     *bsp.Map
	content *content
	game    *game.Game
	// world is the game's.
	world *sim.World
	// start is the tick at which the world's clock would have read zero, had it
	// never been paused.
	start wire.Tick
	// paused is set by the command, and still in each tick in which no time passes.
	paused, still bool
	// reloaded is set where a saved file began it.
	reloaded bool
	// entering is the client whose character is being made, and has no handle yet.
	entering *client

	history *wire.History
	states  []shared.State // this tick's, in slot order
	events  []shared.Event // since the last snapshot

	visibilityCache

	sceneryRevision uint32
	scores          wire.Scores
}

// levelChange is a map on its way from the disk.
type levelChange struct {
	source  string
	job     *library.Job[*bsp.Map]
	content *library.Job[*content]
	// notBefore leaves time to read the final scores.
	notBefore time.Time
	carry     bool
	// ended, with err, is set once the map has started or failed to.
	ended bool
	err   error
	// unasked is set where no console waits to report a failure.
	unasked bool
	// fallbacks are what to try in turn if it fails.
	fallbacks []string
	// reload is set where the file was saved, and players keep their places.
	reload bool
}

// intermission is how long the end of a deathmatch is shown.
const intermission = 5 * time.Second

// changeLevel begins to load a map, in place of any that was loading. The
// present map plays on until then, and for good if the load fails.
func (s *Server) changeLevel(source string) *levelChange {
	if s.change != nil {
		s.change.ended, s.change.err = true, errors.New("another map was asked for before "+s.change.source+" had loaded")
	}
	s.change = &levelChange{source: source, content: s.readContent(),
		job: library.Start(func() (*bsp.Map, error) { return s.config.Library.LoadMap(source, nil) })}
	return s.change
}

func (s *Server) finishLevelChange() {
	change := s.change
	if change == nil || !change.job.Done() || !change.content.Done() || s.now.Before(change.notBefore) {
		return
	}
	s.change = nil
	m, err := change.job.Wait()
	if err == nil {
		err = s.takeContent(change.content)
	}
	if err == nil && change.reload {
		err = s.finishReload(m)
	} else if err == nil {
		err = s.startLevel(&level{bsp: m, source: change.source}, change.carry)
	}
	change.ended, change.err = true, err
	if err != nil && change.unasked {
		if change.reload {
			err = lastGoodStays(err)
		}
		s.alarmHost(err)
		s.config.Log.Warn("skipped", "map", change.source, "reason", err)
		s.rotate(change.fallbacks)
	}
}

// Play starts a map that is already loaded.
func (s *Server) Play(m *bsp.Map) error {
	if err := s.takeContent(s.readContent()); err != nil {
		return err
	}
	return s.startLevel(&level{bsp: m, source: m.Name}, false)
}

// startLevel plays a level of which only the map and its source are filled in.
func (s *Server) startLevel(next *level, carry bool) error {
	m := next.bsp
	next.server, next.history, next.content = s, wire.NewHistory(), s.content
	for _, warning := range m.Warnings {
		s.tellHost(m.Name + ": " + warning)
	}
	characters, err := s.castMonsters(next)
	if err != nil {
		return err
	}
	next.game, err = game.New(game.Config{Rules: s.settings.rules, Characters: characters, Config: sim.Config{
		Map: m, Catalogue: next.content.Catalogue, Classes: s.replaceScripts(next), Host: next,
		Seed: s.config.Seed, Model: s.settings.model, AnimMode: s.settings.animMode,
	}})
	if err != nil {
		return err
	}
	next.world = next.game.World
	if s.level != nil {
		next.number = s.level.number + 1
		s.carryBots(s.level.world, next.world)
	}
	for _, c := range s.clients {
		// One who has yet to load the last map still carries what they brought to it.
		switch body := s.bodyOf(c); {
		case !carry, body != nil && body.Dead():
			c.carried = nil
		case body != nil:
			c.carried = new(game.InventoryOf(body))
		}
		c.view = nil
		if !next.reloaded {
			c.place = nil
		}
	}
	s.level = next
	s.config.Library.KeepMap(m)
	s.config.Library.KeepContent(next.content.Content)
	s.console.Remove("give")
	s.console.Add(s.giveCommand(next.content.Catalogue))
	s.broadcast(next.message())
	s.startScripts()
	s.watchFiles()
	if m.LeakPath != nil {
		s.notifyHost(shared.NoticeFault, m.Name+".map leaks: the red line leads from an entity to the void.")
	}
	s.config.Log.Info("playing", "map", m.Name)
	return nil
}

func (l *level) message() wire.Message {
	return wire.Message{Level: &wire.Level{Number: l.number, Reloaded: l.reloaded,
		Map: wire.Asset{Name: l.bsp.Name, Hash: library.MapHash(l.bsp)}, Catalogue: wire.Asset{Name: l.content.TextHash, Hash: l.content.Hash}}}
}

// enter gives a character to a client that has loaded the level.
func (s *Server) enter(c *client) error {
	l := s.level
	l.entering = c
	body, err := l.world.AddPlayer(c.player.Name, c.colour(), s.modelOf(c))
	l.entering = nil
	if err != nil {
		return err
	}
	if c.carried != nil {
		game.SetInventory(l.world.Entity(body), *c.carried)
	}
	if c.place != nil {
		l.putBack(l.world.Entity(body), c.place)
		c.place = nil
	}
	c.view = newView(l, body, c.schema)
	c.send(l.scenery())
	c.send(wire.Message{Scores: &l.scores})
	l.paused = false
	return nil
}

// bodyOf returns a client's character, or nil.
func (s *Server) bodyOf(c *client) *sim.Entity {
	if c == nil || c.view == nil {
		return nil
	}
	return s.level.world.Entity(c.view.body)
}

// standsStill reports whether the level is paused: by the command, or because the
// host is alone in it and looking at a menu.
func (s *Server) standsStill() bool {
	away := false
	for _, c := range s.clients {
		if c.welcomed && !c.isHost() {
			return s.level.paused
		}
		away = away || c.player.Away && c.view != nil
	}
	return s.level.paused || away
}

func (s *Server) stepLevel() {
	l := s.level
	for _, c := range s.clients {
		if c.view != nil {
			l.world.SetInput(c.view.body, s.inputOf(c))
		}
	}
	l.still = s.standsStill()
	if !l.still {
		l.world.Step()
	}
	l.start = s.tick - wire.TickAt(l.world.Time())
	l.states = l.world.AppendStates(l.states[:0])
	l.history.Record(s.tick, l.states)
	l.locate(l.bsp, l.states, s.tick)
	s.sendSnapshots()
	for _, c := range s.clients {
		if c.view != nil {
			s.sendOutlines(c)
		}
	}
	l.events = l.events[:0]

	if revision := l.world.SceneryRevision(); revision != l.sceneryRevision {
		l.sceneryRevision = revision
		s.broadcast(l.scenery())
	}
	s.updateScores()
	if request, ok := l.game.TakeMapRequest(); ok && s.change == nil {
		s.grant(request)
	}
}

// grant follows a world's wish for another map. The name is a mapper's, and so
// is looked for only on the search path.
func (s *Server) grant(request game.MapRequest) {
	if request.Reason != "" {
		s.announce(shared.NoticeCentre, request.Reason)
	}
	if request.Map != "" && !s.config.Library.HasMap(request.Map) {
		s.announce(shared.NoticeLine, "The next map, "+request.Map+", is not on the search path.")
		request.Map = ""
	}
	if request.Map == "" {
		s.rotate(s.comingMaps())
	} else {
		s.rotate([]string{request.Map})
	}
	s.change.carry = request.Carry
	if s.settings.rules.Deathmatch {
		s.change.notBefore = s.now.Add(intermission)
	}
}

func (l *level) scenery() wire.Message {
	patterns := l.world.LightPatterns()
	styles := patterns[:]
	for len(styles) > 0 && styles[len(styles)-1] == "" {
		styles = styles[:len(styles)-1]
	}
	return wire.Message{Scenery: &wire.Scenery{Styles: styles, ClosedPortals: l.world.ClosedPortals(), Leak: l.bsp.LeakPath}}
}

func (l *level) clientOf(body shared.Handle) *client {
	for _, c := range l.server.clients {
		if c.view != nil && c.view.body == body {
			return c
		}
	}
	return nil
}

// Rig implements sim.Host.
func (l *level) Rig(model uint16) *anim.Rig {
	list := l.server.models.list
	return list[min(int(model), len(list)-1)].Rig
}

// Emit implements sim.Host.
func (l *level) Emit(event shared.Event) { l.events = append(l.events, event) }

// Log implements sim.Host.
func (l *level) Log(text string) { l.server.tellHost(text) }

// Notify implements sim.Host.
func (l *level) Notify(to shared.Handle, kind shared.Notice, text string) {
	if to == (shared.Handle{}) {
		l.server.announce(kind, text)
	} else if c := cmp.Or(l.clientOf(to), l.entering); c != nil {
		c.send(wire.Message{Notice: &wire.Notice{Kind: kind, Text: text}})
	}
}
