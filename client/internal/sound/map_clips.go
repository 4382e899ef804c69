package sound

import (
	"fmt"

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
