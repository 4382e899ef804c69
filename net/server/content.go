package server

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"footfall/assets/library"
	"footfall/assets/model"
)

// content is the catalogue that a level is played with.
type content struct {
	*library.Content
	// characters holds the models that its monsters name.
	characters map[string]*model.Model
}

// loadContent reads the search path's catalogue. It is slow enough to be run as a Job.
func loadContent(lib *library.Library) (*content, error) {
	loaded, err := lib.LoadContent()
	if err != nil {
		return nil, err
	}
	c := &content{loaded, map[string]*model.Model{}}
	// Only a few loads take memory at once. With more of them than cores, a tick or a frame would queue behind them.
	jobs, turns := map[string]*library.Job[*model.Model]{}, make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))
	for _, m := range c.Monsters.All() {
		if m.Character != "" && jobs[m.Character] == nil {
			jobs[m.Character] = library.Start(func() (*model.Model, error) {
				turns <- struct{}{}
				defer func() { <-turns }()
				return loadNamedCharacter(lib, m.Character)
			})
		}
	}
	for _, m := range c.Monsters.All() {
		if m.Character == "" {
			continue
		}
		if c.characters[m.Character], err = jobs[m.Character].Wait(); err != nil {
			return nil, fmt.Errorf("%s: %w", m.Place, err)
		}
	}
	return c, nil
}

// loadNamedCharacter is for a name that a game's files give, which may not be a path.
func loadNamedCharacter(lib *library.Library, name string) (*model.Model, error) {
	if all := lib.Characters(); !slices.Contains(all, name) {
		return nil, fmt.Errorf("there is no character %q in models/: there are %s", name, strings.Join(all, ", "))
	}
	return lib.LoadModel("models/" + name)
}

// takeContent makes what a Job has read the catalogue of the levels to come. If
// that is broken the last good one stays, and it is an error only to have none.
func (s *Server) takeContent(job *library.Job[*content]) error {
	c, err := job.Wait()
	switch {
	case err != nil && s.content == nil:
		return err
	case err != nil:
		s.alarmHost(lastGoodStays(err))
	default:
		if s.content == nil || s.content.Hash != c.Hash {
			for _, warning := range c.Warnings {
				s.tellHost(warning)
			}
		}
		s.content = c
	}
	return nil
}

func (s *Server) readContent() *library.Job[*content] {
	return library.Start(func() (*content, error) { return loadContent(s.config.Library) })
}

// castMonsters brings the characters of a level's monsters into play, for as long as it lasts.
func (s *Server) castMonsters(l *level) (map[string]uint16, error) {
	indices := map[string]uint16{}
	for _, name := range slices.Sorted(maps.Keys(l.content.characters)) {
		i, err := s.addSlot(modelSlot{Model: l.content.characters[name], monster: true})
		if err != nil {
			return nil, err
		}
		indices[name], s.models.list[i].neededBy = i, l
	}
	return indices, nil
}

// reloadContent starts the map again once saved declarations have been read, if they differ.
func (s *Server) reloadContent() {
	r := &s.reloader
	if r.content == nil && r.defsSaved {
		r.defsSaved, r.content = false, s.readContent()
		s.watchFiles() // the folder may be new
	}
	if !r.content.Done() {
		return
	}
	err := s.takeContent(r.content)
	r.content = nil
	if err != nil || s.content.Hash == s.level.content.Hash {
		return
	}
	if err := s.replay(s.level.bsp, s.level.files); err != nil {
		s.alarmHost(err)
	} else {
		s.alertHost("Reloaded the catalogue.")
	}
}
