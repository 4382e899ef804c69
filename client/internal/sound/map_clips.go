package sound

import (
	"fmt"
	"slices"

	"footfall/assets/library"
)

// mostMapSamples bounds one map's decoded sounds: 256 MB, or 25 minutes of one channel at 44.1 kHz.
const mostMapSamples = 64 << 20

// mapClips holds one map's own sounds. Music takes seconds to decode, so that is
// done on another goroutine, for one sound at a time.
type mapClips struct {
	scape   *library.Soundscape
	clips   map[*library.Sound]*clip // nil for one that failed
	samples int
	// job is decoding busyWith, or is nil.
	job      *library.Job[*clip]
	busyWith *library.Sound
	// awaited are to be played once, as soon as they have been decoded.
	awaited []Source
}

// await keeps a source until its sound is ready, unless that has failed or is awaited already.
func (own *mapClips) await(s Source) {
	const most = 16
	_, failed := own.clips[s.Sound]
	if !failed && len(own.awaited) < most && !slices.ContainsFunc(own.awaited, func(other Source) bool { return other.Sound == s.Sound }) {
		own.awaited = append(own.awaited, s)
	}
}

func (m *Mixer) playAwaited() {
	if m.ofMap == nil {
		return
	}
	awaited := m.ofMap.awaited
	m.ofMap.awaited = nil
	for _, s := range awaited {
		m.Play(s)
	}
}

// loadOfMap returns nil until a map's sound is ready. It lets those of the last map go.
func (m *Mixer) loadOfMap(s *library.Sound) *clip {
	if m.ofMap == nil || m.ofMap.scape != s.Of {
		m.ofMap = &mapClips{scape: s.Of, clips: map[*library.Sound]*clip{}}
	}
	own := m.ofMap
	if own.job != nil && own.job.Done() {
		c, err := own.job.Wait()
		if err != nil {
			m.warn(fmt.Errorf("%s: %w", own.busyWith.File, err))
		} else {
			own.samples += c.size()
		}
		own.clips[own.busyWith], own.job = c, nil
	}
	c, tried := own.clips[s]
	if !tried && own.job == nil {
		room := mostMapSamples - own.samples
		own.busyWith, own.job = s, library.Start(func() (*clip, error) { return decode(s.Data, room, s.IsMusic()) })
	}
	return c
}
