package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/client/session/internal/demo"
	"footfall/net/wire"
)

// recordPeriod is the least time between a demo's frames. At 60 frames a second
// every one is kept.
const recordPeriod = 12 * time.Millisecond

// ErrNothingRecorded marks the error of a demo that has no picture, and so would not play.
var ErrNothingRecorded = errors.New("no demo was recorded")

// recorder turns what a Session draws into a demo. Its clock stops between maps.
type recorder struct {
	writer  *demo.Writer
	level   *level
	setting demo.Setting
	// moment gathers events and notices until a frame is due.
	moment demo.Moment
	due    time.Duration
}

// Record starts a demo in a file, which the Session now owns. It lasts until
// StopRecording, the Session's end, or a failure to write, which goes to Fail.
func (s *Session) Record(file io.WriteCloser) {
	s.finishRecording()
	s.recorder = &recorder{writer: demo.NewWriter(file)}
}

// Recording reports whether a demo is being made.
func (s *Session) Recording() bool { return s.recorder != nil }

// StopRecording waits for the demo, if there is one, to be written.
func (s *Session) StopRecording() error {
	r := s.recorder
	if r == nil {
		return nil
	}
	if r.level == nil && s.playing() {
		r.frame(s, 0) // so that even the shortest demo has a picture
	}
	s.recorder = nil
	switch playable, err := r.writer.Close(); {
	case !playable:
		return fmt.Errorf("%w: %w", ErrNothingRecorded, cmp.Or(err, errors.New("it ended before the game's first picture")))
	case err != nil:
		return fmt.Errorf("the demo ends early: %w", err)
	}
	return nil
}

func (s *Session) finishRecording() {
	if err := s.StopRecording(); err != nil {
		s.config.Fail(err)
	}
}

func (s *Session) record(elapsed time.Duration) {
	if s.recorder == nil || !s.playing() {
		return
	}
	s.recorder.frame(s, elapsed)
	if s.recorder.writer.Err() != nil {
		s.finishRecording()
	}
}

func (r *recorder) frame(s *Session, elapsed time.Duration) {
	l, m := s.level, &r.moment
	if r.level != nil {
		m.At += elapsed.Round(time.Microsecond)
	}
	m.Events, m.Notices = append(m.Events, l.events.due...), append(m.Notices, s.notices...)
	if m.At < r.due {
		return
	}
	r.noteSetting(s)
	m.World, m.Yaw, m.Pitch, m.Eye = max(l.worldTime(l.view), 0), l.camera.yaw, l.camera.pitch, l.camera.height
	m.Own = wire.Own{Slot: l.player.own.Slot, Status: s.Status(), AnimMode: l.stage.AnimMode}
	r.writer.Frame(m, l.drawn)
	m.Events, m.Notices, r.due = m.Events[:0], m.Notices[:0], m.At+recordPeriod
}

// noteSetting tells the writer of any change in the map, characters, lights or scores.
func (r *recorder) noteSetting(s *Session) {
	l, old := s.level, r.setting
	now := demo.Setting{Level: old.Level, Models: s.Models(), Scores: s.scores, Overlay: l.overlay, Scenery: wire.Scenery{Styles: l.patterns, ClosedPortals: l.closedPortals}}
	if m := l.bsp; l != r.level {
		now.Level = wire.Level{Number: old.Level.Number + 1, Map: wire.Asset{Name: m.Name, Hash: library.MapHash(m)},
			Catalogue: wire.Asset{Name: l.content.TextHash, Hash: l.content.Hash}}
		r.writer.Carry(l.content.Hash, l.content.Bundle)
		r.writer.Carry(now.Level.Map.Hash, func() (*library.Bundle, error) { return library.BundleMap(m) })
	}
	for _, member := range s.cast.members {
		if m := member.model; m != nil && member.job == nil && member.asset.Hash != "" {
			r.writer.Carry(member.asset.Hash, func() (*library.Bundle, error) { return library.BundleModel(m) })
		}
	}
	same := now.Level == old.Level && slices.Equal(now.Models, old.Models) && slices.Equal(now.Overlay, old.Overlay) &&
		now.Scores.Match == old.Scores.Match && slices.Equal(now.Scores.Players, old.Scores.Players) &&
		slices.Equal(now.Scenery.Styles, old.Scenery.Styles) && slices.Equal(now.Scenery.ClosedPortals, old.Scenery.ClosedPortals)
	r.level, r.setting = l, now
	if !same {
		r.writer.Set(now)
	}
}
