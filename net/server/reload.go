package server

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/net/script"
	"footfall/net/server/internal/watch"
)

// reloader follows the files that the game was loaded from.
type reloader struct {
	watcher watch.Watcher
	// mapFile is "" for a map that is not a plain file.
	mapFile                       string
	mapSaved, luaSaved, defsSaved bool
	// content is reading the catalogue again, and scripts those of the level scriptsFor.
	content    *library.Job[*content]
	scripts    *library.Job[mapFiles]
	scriptsFor *level
	models     []*watchedModel
}

type watchedModel struct {
	// index is its place in the server's models.
	index int
	file  string
	saved bool
	job   *library.Job[*model.Model]
}

// watchFiles brings the watched folders up to date.
func (s *Server) watchFiles() {
	if !s.config.Watch {
		return
	}
	r := &s.reloader
	var folders []string
	games := s.config.Library.Folders()
	r.mapFile = ""
	if s.level != nil {
		if file := s.level.files.file; file != "" {
			r.mapFile = watch.Resolve(file)
			folder := filepath.Dir(r.mapFile)
			if strings.EqualFold(filepath.Base(folder), "maps") {
				folder = filepath.Dir(folder)
			}
			folders, games = append(folders, filepath.Dir(r.mapFile)), append(games, folder)
		}
	}
	for _, folder := range games {
		folders = append(folders, folder, filepath.Join(folder, "maps"), filepath.Join(folder, defs.Folder))
		for _, inner := range script.Folders(s.config.Library.Files()) {
			folders = append(folders, filepath.Join(folder, inner))
		}
	}
	for _, m := range r.models {
		folders = append(folders, filepath.Dir(m.file))
		for _, part := range s.modelParts(m) {
			folders = append(folders, filepath.Dir(part))
		}
	}
	if err := r.watcher.Watch(folders); err != nil {
		s.tellHost(err.Error())
	}
}

// watchModel follows one of the server's characters, which was loaded by a name.
func (s *Server) watchModel(m *model.Model, name string) {
	file, index := s.config.Library.ModelFile(name), s.models.index(library.ModelHash(m))
	if file == "" || index < 0 {
		return
	}
	file = watch.Resolve(file)
	s.reloader.models = append(slices.DeleteFunc(s.reloader.models, func(w *watchedModel) bool { return w.index == index || w.file == file }),
		&watchedModel{index: index, file: file})
	s.watchFiles()
}

func (s *Server) modelParts(w *watchedModel) []string {
	return library.ModelParts(w.file, s.models.list[w.index].Model)
}

// noteSave records what a changed file belongs to, and reports whether there was anything.
func (s *Server) noteSave(file string) bool {
	r, matters := &s.reloader, false
	if strings.EqualFold(file, r.mapFile) {
		r.mapSaved, matters = true, true
	}
	if base := strings.ToLower(filepath.Base(file)); filepath.Ext(base) == ".lua" || base == "maps" || isScriptFolder(file) {
		r.luaSaved, matters = true, true
	}
	if base := strings.ToLower(filepath.Base(file)); filepath.Ext(base) == ".toml" || base == defs.Folder {
		r.defsSaved, matters = true, true
	}
	for _, m := range r.models {
		if slices.ContainsFunc(s.modelParts(m), func(part string) bool { return strings.EqualFold(part, file) }) {
			m.saved, matters = true, true
		}
	}
	return matters
}

// isScriptFolder reports whether something is named like scripts/ or a folder in it.
func isScriptFolder(file string) bool {
	return filepath.Ext(file) == "" && slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(file)), "/"), "scripts")
}

// reloadSaved starts on whatever has been saved. A save that comes during a load
// waits for it to end.
func (s *Server) reloadSaved() {
	r := &s.reloader
	if !r.watcher.Settled(s.now, s.noteSave) {
		return
	}
	for _, m := range r.models {
		s.reloadModel(m)
	}
	switch {
	case s.level == nil || s.change != nil:
	case r.mapSaved:
		r.mapSaved = false
		change := s.changeLevel(s.level.source)
		change.unasked, change.reload = true, true
	case r.defsSaved || r.content != nil:
		s.reloadContent()
	case r.luaSaved || r.scripts != nil:
		s.rereadScripts()
	}
}

// rereadScripts reads the saved scripts off the tick, and then reloads them.
func (s *Server) rereadScripts() {
	r, l := &s.reloader, s.level
	if r.scripts == nil || r.scriptsFor != l {
		s.watchFiles() // the folder may be new
		r.luaSaved, r.scriptsFor = false, l
		r.scripts = library.Start(func() (mapFiles, error) { return readMapFiles(s.config.Library, l.source, l.bsp.Name), nil })
	}
	if r.scripts.Done() {
		l.files, _ = r.scripts.Wait() // it cannot fail
		r.scripts, r.scriptsFor = nil, nil
		s.reloadScripts()
	}
}

// reloadScripts starts the map again if a script has changed, unless it is broken.
func (s *Server) reloadScripts() {
	found := s.scriptsOf(s.level)
	changed := false
	for _, source := range s.scripts.found {
		changed = changed || !slices.ContainsFunc(found, func(now script.Source) bool { return now.Name == source.Name })
	}
	for _, source := range found {
		stopped := slices.ContainsFunc(s.scripts.running, func(one *script.Script) bool { return one.Name() == source.Name && one.Stopped() })
		if !stopped && slices.ContainsFunc(s.scripts.found, source.Equal) {
			continue
		}
		_, err := script.Load(source, trialHost{scriptHost{s}}, s.config.Seed)
		switch _, ran := s.scripts.good[source.Name]; {
		case err == nil:
			changed = true
		case ran:
			s.alarmHost(lastGoodStays(err))
		default:
			s.alarmHost(err)
		}
	}
	s.scripts.found = found
	if !changed {
		return
	}
	if err := s.replay(s.level.bsp, s.level.files); err != nil {
		s.alarmHost(err)
	} else {
		s.alertHost("Reloaded the scripts.")
	}
}

// trialHost keeps a script from printing twice.
type trialHost struct{ scriptHost }

func (trialHost) Log(string) {}

func (s *Server) reloadModel(w *watchedModel) {
	if w.job == nil && w.saved {
		file := w.file
		w.saved, w.job = false, library.Start(func() (*model.Model, error) { return s.config.Library.LoadModel(file) })
	}
	if !w.job.Done() {
		return
	}
	m, err := w.job.Wait()
	w.job = nil
	if old := s.models.list[w.index].Model; err != nil {
		s.alarmHost(lastGoodStays(err))
	} else if m.Hash != old.Hash {
		for _, warning := range m.Warnings {
			s.tellHost(warning)
		}
		s.models.list[w.index].Model = m
		for _, c := range s.clients {
			if c.player.Model == library.ModelHash(old) {
				c.player.Model = library.ModelHash(m)
			}
		}
		s.broadcast(s.models.message())
		s.alertHost("Reloaded " + filepath.Base(w.file) + ".")
		s.watchFiles()
	}
}

// replay starts the present map again, or a new version of it, with the players
// where they are.
func (s *Server) replay(m *bsp.Map, files mapFiles) error {
	for _, c := range s.clients {
		if body := s.bodyOf(c); body != nil && !body.Dead() {
			c.place = s.level.standingOf(body)
			c.place.frags, c.place.deaths = 0, 0 // the map starts again
		}
	}
	return s.startLevel(&level{bsp: m, source: s.level.source, files: files, reloaded: true}, false)
}

func (s *Server) finishReload(m *bsp.Map, files mapFiles) error {
	err := s.replay(m, files)
	if err == nil && m.LeakPath == nil {
		s.alertHost("Reloaded " + filepath.Base(s.reloader.mapFile) + ".")
	}
	return err
}

// lastGoodStays explains why a broken save seems to have changed nothing.
func lastGoodStays(err error) error { return fmt.Errorf("%w (the last good version stays)", err) }
