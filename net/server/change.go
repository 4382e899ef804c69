package server

import (
	"errors"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/assets/saves"
	"footfall/net/script"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// levelChange is a map on its way from the disk.
type levelChange struct {
	source  string
	job     *library.Job[*bsp.Map]
	content *library.Job[*content]
	// notBefore leaves time to read the final scores.
	notBefore time.Time
	carry     bool
	entrance  game.Entrance
	// ended, with err, is set once the map has started or failed to.
	ended bool
	err   error
	// unasked is set where no console waits to report a failure.
	unasked bool
	// fallbacks are what to try in turn if it fails.
	fallbacks []string
	// reload is set where the file was saved, and players keep their places.
	reload bool
	// saved is set where a save is being loaded. It is the job's until that is done.
	saved *savedGame
}

// intermission is how long the end of a deathmatch is shown.
const intermission = 5 * time.Second

// changeLevel begins to load a map, in place of any that was loading. The
// present map plays on until then, and for good if the load fails.
func (s *Server) changeLevel(source string) *levelChange {
	return s.beginChange(source, func() (*bsp.Map, error) { return s.config.Library.LoadMap(source, nil) })
}

func (s *Server) beginChange(source string, load func() (*bsp.Map, error)) *levelChange {
	s.followGame()
	if s.change != nil {
		s.change.ended, s.change.err = true, errors.New("another map was asked for before "+s.change.source+" had loaded")
	}
	s.change = &levelChange{source: source, content: s.readContent(), job: library.Start(load)}
	return s.change
}

func (s *Server) finishLevelChange() {
	change := s.change
	if change == nil || !change.job.Done() || !change.content.Done() || s.now.Before(change.notBefore) || change.unasked && s.debriefing() {
		return
	}
	s.change = nil
	if s.level != nil {
		s.level.debrief = nil // the map plays on if the next will not load
	}
	m, err := change.job.Wait()
	if err == nil {
		err = s.takeContent(change.content)
	}
	switch {
	case err != nil:
	case change.saved != nil:
		err = s.finishLoad(m, change.saved)
	case change.reload:
		err = s.finishReload(m)
	case change.carry:
		err = s.startLevel(&level{bsp: m, source: change.source, occasion: saves.Arrived, entrance: change.entrance}, true)
	default:
		err = s.startLevel(&level{bsp: m, source: change.source, occasion: saves.Started}, false)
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
	for _, warning := range next.bsp.Warnings {
		s.tellHost(next.bsp.Name + ": " + warning)
	}
	loaded := s.loadScripts(s.findScripts(next.source, next.bsp.Name))
	config, err := s.prepareLevel(next, loaded)
	if err != nil {
		return err
	}
	s.stopScripts()
	s.scripts.running = loaded
	if next.game, err = game.New(config); err != nil {
		return err
	}
	next.game.EnterBy(next.entrance)
	if s.level != nil {
		s.carryBots(s.level.world, next.game.World)
	}
	s.enterLevel(next, carry)
	s.startScripts()
	return nil
}

// prepareLevel returns what a level's game is to be made from.
func (s *Server) prepareLevel(next *level, scripts []*script.Script) (game.Config, error) {
	next.server, next.history, next.content, next.absent = s, wire.NewHistory(), s.content, map[string]*standing{}
	next.ownMode, next.props = s.settings.ownMode, s.content.Content
	classes := entities.With(next.content.Catalogue, s.config.Classes)
	for _, one := range scripts {
		classes = append(classes, one.Classes()...)
	}
	characters, err := s.castMonsters(next)
	return game.Config{Rules: s.rules(scripts), Characters: characters, Config: sim.Config{
		Map: next.bsp, Catalogue: next.content.Catalogue, Classes: classes, Host: next,
		Seed: s.config.Seed, Model: s.settings.model, AnimMode: s.settings.animMode,
	}}, err
}

// enterLevel puts a level whose game has been made in the place of the last.
func (s *Server) enterLevel(next *level, carry bool) {
	m := next.bsp
	next.world = next.game.World
	next.world.Observe(sim.Observer{Join: next.recall})
	if s.level != nil {
		next.number = s.level.number + 1
	}
	for _, c := range s.clients {
		// One who has yet to load the last map still carries what they brought to it.
		switch body := s.bodyOf(c); {
		case !carry, body != nil && body.Dead():
			c.carried = nil
		case body != nil:
			c.carried = new(game.InventoryOf(body))
		}
		if body := s.bodyOf(c); body != nil {
			c.team = body.Team()
		}
		c.view, c.saved = nil, nil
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
	s.watchFiles()
	if m.LeakPath != nil {
		s.notifyHost(shared.NoticeFault, m.Name+".map leaks: the red line leads from an entity to the void.")
	}
	s.config.Log.Info("playing", "map", m.Name)
}

// grant follows a world's wish for another map. The name is a mapper's, and so
// is looked for only on the search path.
func (s *Server) grant(request game.MapRequest) {
	if request.Tally.Maps > 0 {
		request = s.finishMap(request)
	}
	if request.Reason != "" {
		s.announce(shared.NoticeCentre, request.Reason)
	}
	if request.Ending {
		s.beginAgain(request.Entrance.Episode.First)
		return
	}
	if request.Map != "" && !s.config.Library.HasMap(request.Map) {
		s.announce(shared.NoticeLine, "The next map, "+request.Map+", is not on the search path.")
		request.Map, request.Entrance = "", game.Entrance{}
	}
	if request.Map == "" && s.level.game.Result() != "" && s.endsWithAVote() {
		s.voteForNextMap()
		return
	}
	s.level.ballot = nil
	if request.Map == "" {
		s.rotate(s.comingMaps())
	} else {
		s.rotate([]string{request.Map})
	}
	s.change.carry, s.change.entrance = request.Carry, request.Entrance
	if s.level.game.Rules().Deathmatch || s.level.game.Result() != "" {
		s.change.notBefore = s.now.Add(intermission)
	}
}
