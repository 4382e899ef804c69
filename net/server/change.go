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
	job     *library.Job[loadedMap]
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
	// request is set where the world named the map.
	request *game.MapRequest
}

type loadedMap struct {
	bsp   *bsp.Map
	files mapFiles
}

var errNotOnPath = errors.New("it is not on the search path")

// intermission is how long the end of a deathmatch is shown.
const intermission = 5 * time.Second

// changeLevel begins to load a map, in place of any that was loading. The
// present map plays on until then, and for good if the load fails.
func (s *Server) changeLevel(source string) *levelChange {
	sameGame := s.manifest == s.config.Library.Manifest()
	if early := s.preloading; early != nil && early.source == source && sameGame {
		return s.beginChange(early)
	}
	return s.beginChange(s.loadMap(source))
}

func (s *Server) loadMap(source string) *levelChange {
	return s.loadLevel(source, func() (*bsp.Map, string, error) {
		m, err := s.config.Library.LoadMap(source, nil)
		return m, source, err
	})
}

// changeToNamed is changeLevel for a name that is a mapper's, and so is looked for only on the search path.
func (s *Server) changeToNamed(name string) *levelChange {
	return s.beginChange(s.loadLevel(name, func() (*bsp.Map, string, error) {
		if !s.config.Library.HasMap(name) {
			return nil, name, errNotOnPath
		}
		m, err := s.config.Library.LoadMap(name, nil)
		return m, name, err
	}))
}

// loadLevel reads the catalogue, and runs load as a Job. That returns the map, and what to load to play it again.
func (s *Server) loadLevel(label string, load func() (*bsp.Map, string, error)) *levelChange {
	return &levelChange{source: label, content: s.readContent(), job: library.Start(func() (loadedMap, error) {
		m, source, err := load()
		if err != nil {
			return loadedMap{}, err
		}
		return loadedMap{m, readMapFiles(s.config.Library, source, m.Name)}, nil
	})}
}

func (s *Server) beginChange(change *levelChange) *levelChange {
	s.followGame()
	if s.change != nil {
		s.change.ended, s.change.err = true, errors.New("another map was asked for before "+s.change.source+" had loaded")
	}
	s.change, s.preloading = change, nil
	return change
}

func (s *Server) finishLevelChange() {
	change := s.change
	if change == nil || !change.job.Done() {
		return
	}
	loaded, err := change.job.Wait()
	if errors.Is(err, errNotOnPath) {
		s.goOnWithout(*change.request)
		return
	}
	if !change.content.Done() || s.now.Before(change.notBefore) || change.unasked && s.debriefing() {
		return
	}
	s.change = nil
	if s.level != nil {
		s.level.debrief = nil // the map plays on if the next will not load
	}
	if err == nil {
		err = s.takeContent(change.content)
	}
	switch {
	case err != nil:
	case change.saved != nil:
		err = s.finishLoad(loaded.bsp, loaded.files, change.saved)
	case change.reload:
		err = s.finishReload(loaded.bsp, loaded.files)
	case change.carry:
		err = s.startLevel(&level{bsp: loaded.bsp, files: loaded.files, source: change.source, occasion: saves.Arrived, entrance: change.entrance}, true)
	default:
		err = s.startLevel(&level{bsp: loaded.bsp, files: loaded.files, source: change.source, occasion: saves.Started}, false)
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
	return s.startLevel(&level{bsp: m, source: m.Name, files: readMapFiles(s.config.Library, m.Name, m.Name)}, false)
}

// startLevel plays a level of which only the map, its source and its files are filled in.
func (s *Server) startLevel(next *level, carry bool) error {
	for _, warning := range next.bsp.Warnings {
		s.tellHost(next.bsp.Name + ": " + warning)
	}
	loaded := s.loadScripts(s.scriptsOf(next))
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

// grant follows a world's wish for another map.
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
	s.follow(request)
}

// goOnWithout gives up the change to a map that the world named.
func (s *Server) goOnWithout(request game.MapRequest) {
	s.change = nil
	s.announce(shared.NoticeLine, "The next map, "+request.Map+", is not on the search path.")
	request.Map, request.Entrance = "", game.Entrance{}
	s.follow(request)
}

// follow goes to a request's map, or else to the one that the players or the rotation choose.
func (s *Server) follow(request game.MapRequest) {
	if request.Map == "" && s.level.game.Result() != "" && s.endsWithAVote() {
		s.voteForNextMap()
		return
	}
	s.level.ballot, s.level.mapVote = nil, nil
	if request.Map == "" {
		s.rotate(s.comingMaps())
	} else {
		change := s.changeToNamed(request.Map)
		change.unasked, change.request = true, &request
	}
	s.change.carry, s.change.entrance = request.Carry, request.Entrance
	if s.level.game.Rules().Deathmatch || s.level.game.Result() != "" {
		s.change.notBefore = s.now.Add(intermission)
	}
}
