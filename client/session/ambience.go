package session

import (
	"slices"

	"footfall/assets/library"
	"footfall/net/sim/shared"
)

// ambience plays a map's own sound files in place of the loops that the server
// names. An entity is known for one of the map's speakers by where it is.
type ambience struct {
	job *library.Job[*library.Soundscape]
	// scape is nil until the job is done.
	scape *library.Soundscape
	// speakers holds the one that each entity has been matched with, or nil.
	speakers map[shared.Handle]*library.Speaker
	taken    []bool
}

// listenToMap adds the music, once the map's sound files have been read.
func (l *level) listenToMap() {
	a := &l.ambience
	if a.job == nil {
		files, m := l.session.config.Library, l.bsp
		a.job = library.Start(func() (*library.Soundscape, error) { return files.LoadSoundscape(m), nil })
	}
	if a.scape == nil && a.job.Done() {
		a.scape, _ = a.job.Wait() // it cannot fail
		a.speakers, a.taken = map[shared.Handle]*library.Speaker{}, make([]bool, len(a.scape.Speakers))
	}
	if a.scape != nil && a.scape.Music != nil {
		l.loops = append(l.loops, Sound{Sound: a.scape.Music, Volume: 1, Own: true, Music: true})
	}
}

// loopOf returns what an entity that has a loop sounds like. Its Sound may be nil.
func (l *level) loopOf(s *shared.State) Sound {
	loop := Sound{Sound: l.content.Sound(s.Loop), At: l.centre(s), Slot: s.Handle.Slot, Volume: 1}
	if s.Kind != shared.KindProp || s.Model != 0 {
		return loop
	}
	if l.ambience.scape == nil {
		return Sound{}
	}
	if speaker := l.ambience.speakerAt(s); speaker != nil && (speaker.Sound != nil || !speaker.StandIn) {
		loop.Sound, loop.Volume, loop.Own = speaker.Sound, speaker.Volume, speaker.Everywhere
		loop.Radius = speaker.Radius / l.bsp.Profile.UnitsPerMetre
	}
	return loop
}

func (a *ambience) speakerAt(s *shared.State) *library.Speaker {
	speaker, matched := a.speakers[s.Handle]
	if matched || !slices.Contains(a.taken, false) || len(a.speakers) >= shared.MaxEntities {
		return speaker
	}
	for i := range a.scape.Speakers {
		if candidate := &a.scape.Speakers[i]; !a.taken[i] && candidate.At.Sub(s.Origin).Len() < 1 {
			speaker, a.taken[i] = candidate, true
			break
		}
	}
	a.speakers[s.Handle] = speaker
	return speaker
}
