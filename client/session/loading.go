package session

import (
	"cmp"
	"sync/atomic"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/wire"
)

// loading is a level whose map is being read.
type loading struct {
	level   wire.Level
	job     *library.Job[*bsp.Map]
	content *library.Job[*library.Content]
	// overtaken is set where level has changed since job began. Even if the map is
	// the same again, the host may have refused it in between.
	overtaken bool
	// pitch is the view's in the level before.
	pitch    float32
	progress atomic.Pointer[bsp.Progress]
}

// load starts on a level. While an earlier one is still being read it waits its
// turn, so that a host cannot start loads without end.
func (s *Session) load(level wire.Level) {
	if s.loading == nil {
		s.loading = &loading{}
	}
	if s.level != nil {
		s.loading.pitch, s.level = s.level.camera.pitch, nil
	}
	s.loading.level, s.loading.overtaken = level, true
}

func (s *Session) finishLoading() {
	l := s.loading
	if l == nil {
		return
	}
	if l.job == nil {
		l.overtaken, l.content = false, s.fetcher.Content(l.level.Catalogue.Name, l.level.Catalogue.Hash)
		l.job = s.fetcher.Map(l.level.Map.Name, l.level.Map.Hash, func(p bsp.Progress) { l.progress.Store(&p) })
	}
	// A character that has to be fetched comes before play, while the link is free.
	if !l.job.Done() || !l.content.Done() || s.fetcher.Supplier != nil && s.cast.loading() {
		return
	}
	m, err := l.job.Wait()
	content, lacking := l.content.Wait()
	l.job, err = nil, cmp.Or(err, lacking)
	switch {
	case l.overtaken:
	case err != nil:
		s.end(err)
	default:
		s.loading, s.level = nil, newLevel(s, l.level.Number, m, content)
		if l.level.Reloaded {
			s.level.camera.pitch = l.pitch
		}
		s.send(wire.Message{Ready: &wire.Ready{Level: l.level.Number}})
	}
}

// Progress says which map is Loading, and how far it has got.
func (s *Session) Progress() (name string, progress bsp.Progress) {
	if s.level != nil {
		return s.level.bsp.Name, bsp.Progress{Stage: "joining", Done: 1}
	}
	if s.loading == nil {
		return "", progress
	}
	if p := cmp.Or(s.downloads.progress.Load(), s.loading.progress.Load()); p != nil {
		progress = *p
	}
	if s.loading.job.Done() && s.downloads.progress.Load() == nil {
		progress.Stage = "characters" // which are all that is still awaited
	}
	return console.Shorten(s.loading.level.Map.Name, longestWord), progress
}
