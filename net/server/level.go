package server

import (
	"cmp"
	"slices"
	"time"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/assets/saves"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// level is one map in play. It is its world's sim.Host.
type level struct {
	// entrance is where the last map's exit leads.
	entrance game.Entrance

	server *Server
	number uint8
	// source is what to load to play the map again.
	source string
	files  mapFiles
	// ownMode is the game's own mode that it is played in, if any.
	ownMode string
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
	// occasion is that of the automatic save which has yet to be made, if any.
	occasion saves.Occasion
	// absent holds, by name, the players of a loaded game who are not here. It
	// stands still for those who are, until they enter or until waitUntil.
	absent    map[string]*standing
	waitUntil time.Time
	// entering is the client whose character is being made, and has no handle yet.
	entering *client

	history *wire.History
	states  []shared.State // this tick's, in slot order
	events  []shared.Event // since the last snapshot

	visibilityCache

	told   toldScenery
	scores wire.Scores
	// scoresDue is set where a change to them should not wait its turn.
	scoresDue bool
	// ballot is the vote in progress, if any, and mapVote one that is about to open.
	ballot   *ballot
	mapVote  *mapVote
	departed []departure
	// debrief is set once a co-op map is over.
	debrief *debrief
}

func (l *level) message() wire.Message {
	return wire.Message{Level: &wire.Level{Number: l.number, Reloaded: l.reloaded,
		Map: wire.Asset{Name: l.bsp.Name, Hash: library.MapHash(l.bsp)}, Catalogue: wire.Asset{Name: l.content.TextHash, Hash: l.content.Hash}}}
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
			in := s.inputOf(c)
			l.world.SetInput(c.view.body, in)
			l.debrief.hear(c, in.Buttons, s.now)
		}
	}
	entities.ExpectHumans(l.world, slices.ContainsFunc(s.clients, func(c *client) bool { return c.welcomed && c.view == nil }))
	l.still = s.standsStill() || s.awaitsPlayers() || l.debrief != nil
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

	s.updateScenery()
	s.fillWithBots()
	s.openMapVote()
	s.closeBallot()
	s.updateScores()
	s.sendOverlays()
	if request, ok := l.game.TakeMapRequest(); ok && s.change == nil {
		s.grant(request)
	}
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
