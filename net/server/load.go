package server

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/assets/saves"
	"footfall/net/console"
	"footfall/net/script"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// loadPatience is how long a loaded game stands still for players who have yet to enter it.
const loadPatience = 15 * time.Second

// savedGame is a save that has been read, with all that it needs from the disk.
type savedGame struct {
	saves.Entry
	state  []byte
	source string
	// characters are by their saved numbers. One that could not be found is nil.
	characters []*model.Model
}

func (s *Server) loadCommand(call *console.Call) error {
	if s.config.Home == "" {
		return errNoHome
	}
	name, saved, earlier := cmp.Or(call.Text(), s.saving.last), &savedGame{}, s.lastWrite()
	if pending := s.saving.writing; len(call.Args) == 0 && len(pending) > 0 {
		name = pending[len(pending)-1].name
	}
	change := s.beginChange(s.loadLevel(cmp.Or(name, "the last save"), func() (*bsp.Map, string, error) {
		earlier()
		m, err := saved.read(s.config.Library, saves.In(s.config.Home), name)
		if err != nil {
			err = fmt.Errorf("cannot load %.70s: %w", cmp.Or(name, "the last save"), err)
		}
		return m, saved.source, err
	}))
	change.saved = saved
	change.awaitedBy(call)
	return nil
}

// read is slow enough to be run as a Job. With no name it takes the latest save.
func (g *savedGame) read(lib *library.Library, folder saves.Folder, name string) (m *bsp.Map, err error) {
	if name == "" {
		latest, ok := saves.Latest(folder.List())
		if !ok {
			return nil, errors.New("there is none")
		}
		name = latest.Name
	}
	if g.Name, err = saves.Clean(name); err != nil {
		return nil, err
	}
	if g.Header, g.state, err = folder.Read(name); err != nil {
		return nil, err
	}
	if m, err = g.findMap(lib); err != nil {
		return nil, err
	}
	for _, c := range g.Characters[:min(len(g.Characters), maxModels)] {
		var found *model.Model
		if c.Hash != "" {
			found, _ = lib.FindModel(c.Name, c.Hash).Wait() // the default stands in
		}
		g.characters = append(g.characters, found)
	}
	return m, nil
}

// findMap tries the search path, and then the file that the map was loaded from.
func (g *savedGame) findMap(lib *library.Library) (*bsp.Map, error) {
	var sources []string
	if lib.HasMap(g.Map) {
		sources = append(sources, g.Map)
	}
	// A save may be a stranger's, and Windows logs in to the machine of a path such as \\host\share.
	extension := strings.ToLower(filepath.Ext(g.File))
	if filepath.IsAbs(g.File) && len(filepath.VolumeName(g.File)) <= len("C:") && (extension == ".bsp" || extension == ".map") {
		sources = append(sources, g.File)
	}
	err := fmt.Errorf("its map, %.40q, is not on the search path: start with the same --game", g.Map)
	for _, g.source = range sources {
		var m *bsp.Map
		if m, err = lib.LoadMap(g.source, nil); err != nil {
			continue
		}
		if library.MapHash(m) == g.MapHash {
			return m, nil
		}
		err = fmt.Errorf("its map, %.40q, has changed since it was saved", g.Map)
	}
	return nil, err
}

// finishLoad replaces the present level by a saved one. Until that has been read
// whole, nothing of the present one is touched.
func (s *Server) finishLoad(m *bsp.Map, files mapFiles, saved *savedGame) error {
	const lastTick = 1 << 36
	if saved.Mode != "" && !slices.Contains(s.config.Library.Modes(), saved.Mode) {
		return fmt.Errorf("cannot load %s: this game has no mode %.40q: start with the same --game", saved.Name, saved.Mode)
	}
	next, before, modeBefore := &level{bsp: m, source: saved.source, files: files}, s.scripts, s.settings.ownMode
	s.scripts.example, s.settings.ownMode = saved.Example, saved.Mode
	loaded := s.loadScripts(s.scriptsOf(next))
	config, err := s.prepareLevel(next, loaded)
	var kept *savedLevel
	var unknown []string
	if err == nil {
		next.game, kept, unknown, err = game.Load[savedLevel](config, saved.state, func(number uint16) uint16 { return s.castSaved(next, saved, number) })
	}
	if err == nil && (saved.Tick < 0 || saved.Tick > lastTick) {
		err = errors.New("its tick is out of range")
	}
	if err != nil {
		s.scripts, s.settings.ownMode = before, modeBefore
		return fmt.Errorf("cannot load %s: %w", saved.Name, err)
	}
	s.stopScripts()
	s.scripts.running = loaded
	// The tick that is under way will be the one after the saved one.
	s.tick = wire.Tick(saved.Tick) + 1
	s.scripts.store = kept.store
	if _, scripted := scriptedMode(loaded); !scripted {
		s.settings.adopt(next.game.Rules())
	}
	next.waitUntil = s.now.Add(loadPatience)
	s.enterLevel(next, false)
	s.withScriptsFirst(func() { s.resumeScripts(kept.scripts) })
	s.seatPlayers(kept)
	for _, field := range unknown {
		s.tellHost("The save's " + field + " means nothing to this program, and is left out.")
	}
	s.noteLastSave(wire.Saved{Name: saved.Name})
	s.announce(shared.NoticeLine, "Loaded "+saved.Name+".")
	return nil
}

// castSaved brings a saved character into play, or returns the default in its place.
func (s *Server) castSaved(l *level, saved *savedGame, number uint16) uint16 {
	if int(number) >= len(saved.characters) {
		return s.settings.model
	}
	// A monster's character may have been saved again since.
	monster := l.content.characters[saved.Characters[number].Name]
	m := cmp.Or(monster, saved.characters[number])
	if m == nil {
		return s.settings.model
	}
	i, err := s.addSlot(modelSlot{Model: m, monster: monster != nil})
	if err != nil {
		return s.settings.model
	}
	s.models.list[i].neededBy = l
	return i
}

// resumeScripts gives each script its saved state, and starts any that had none.
func (s *Server) resumeScripts(states []*script.Saved) {
	states = slices.DeleteFunc(states, func(state *script.Saved) bool { return state == nil })
	for _, one := range s.scripts.running {
		i := slices.IndexFunc(states, func(state *script.Saved) bool { return state.Name() == one.Name() })
		if i < 0 {
			one.Start(s.level.world, s.console)
			continue
		}
		if one.Resume(s.level.world, s.console, states[i]) {
			s.alertHost(one.Name() + " has changed since the save: it has its data, but its timers and handlers start afresh.")
		}
		states = slices.Delete(states, i, i+1)
	}
	for _, state := range states {
		s.alarmHost(fmt.Errorf("the game was saved with %.80s, which is not running: start with the same --game", state.Name()))
	}
}

// seatPlayers gives the saved bodies to the clients: the host's to the host, and the
// others by name. The rest leave the world, and wait for whoever joins under their name.
func (s *Server) seatPlayers(kept *savedLevel) {
	l := s.level
	maps.Copy(l.absent, kept.absent)
	free := slices.DeleteFunc(slices.Clone(l.world.Players()), (*sim.Entity).IsBot)
	for _, belongs := range []func(*client, *sim.Entity) bool{
		func(c *client, body *sim.Entity) bool { return c.isHost() && body == kept.host },
		func(c *client, body *sim.Entity) bool { return c.player.Name == body.PlayerName() },
	} {
		for _, c := range s.players() {
			if i := slices.IndexFunc(free, func(body *sim.Entity) bool { return belongs(c, body) }); i >= 0 && c.saved == nil {
				c.saved = free[i]
				// The client takes its view from the last that the game set.
				c.saved.SetAngles(mgl32.Vec3{c.saved.Input().Pitch, c.saved.Input().Yaw, 0})
				free = slices.Delete(free, i, i+1)
			}
		}
	}
	for _, body := range free {
		l.setAside(body)
	}
}

// setAside takes a saved player out of the world until they join.
func (l *level) setAside(body *sim.Entity) {
	l.absent[body.PlayerName()] = l.standingOf(body)
	l.world.RemovePlayer(body.Handle())
}

// awaitsPlayers reports whether a loaded game is to stand still for someone who is still loading it.
func (s *Server) awaitsPlayers() bool {
	return s.now.Before(s.level.waitUntil) && slices.ContainsFunc(s.clients, func(c *client) bool { return c.saved != nil })
}
