package session

import (
	"fmt"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/net/sim/shared"
)

// ambience plays a map's own sound files in place of the loops that the server
// names. An entity is known for one of the map's speakers by where it is.
type ambience struct {
	job *library.Job[*library.Soundscape]
	// scape is nil until the job is done. The host's may then take its place, once asked for.
	scape *library.Soundscape
	asked bool
	// speakers holds the one that each entity has been matched with, or nil.
	speakers map[shared.Handle]*library.Speaker
	taken    []bool
	// on holds the speakers that play Once and are switched on, and wasOn those that were a frame ago.
	on, wasOn []*library.Speaker
	// outdoors is 1 under the open sky and 0 under a roof, and follows the player slowly.
	outdoors float32
	tension  tension
	muffling muffling
}

// listenToMap adds the music and the air of the place, once the map's sound files have been read.
func (l *level) listenToMap(elapsed time.Duration) {
	a := &l.ambience
	if a.job == nil {
		files, m, catalogue := l.session.config.Library, l.bsp, l.content.Catalogue
		a.job = library.Start(func() (*library.Soundscape, error) { return files.LoadSoundscape(m, catalogue), nil })
	}
	if a.scape == nil && a.job.Done() {
		local, _ := a.job.Wait() // it cannot fail
		a.play(local)
	}
	l.fetchSounds()
	if !l.player.own.Paused {
		a.on, a.wasOn = a.wasOn[:0], a.on
	}
	if a.scape != nil {
		l.playMusic(a.scape, elapsed)
		l.playAir(a.scape, elapsed)
	}
}

func (a *ambience) play(scape *library.Soundscape) {
	if scape != a.scape {
		a.scape, a.speakers, a.taken = scape, map[shared.Handle]*library.Speaker{}, make([]bool, len(scape.Speakers))
	}
}

// fetchSounds gets the host's files during play. An earlier level's download must end
// first, so that a host cannot start them without end.
func (l *level) fetchSounds() {
	s, a := l.session, &l.ambience
	if s.hostSounds.Done() {
		scape, err := s.hostSounds.Wait()
		s.hostSounds = nil
		if a.asked {
			a.play(scape)
		}
		if a.asked && err != nil {
			s.config.Log(cleanError{fmt.Errorf("cannot get the map's music and sounds: %w", err)}.Error())
		}
	}
	if s.hostSounds == nil && a.scape != nil && !a.asked && s.replay == nil {
		a.asked, s.hostSounds = true, s.fetcher.Soundscape(l.bsp, l.content.Catalogue, a.scape)
	}
}

// playAir fades between the loops of the open air and of the rooms, by how much sky is overhead.
func (l *level) playAir(scape *library.Soundscape, elapsed time.Duration) {
	const fadeTime, fullyOpen, volume = time.Second, 0.6, 0.6
	if scape.Outdoors == 0 && scape.Indoors == 0 || l.player.own.Paused {
		return
	}
	a := &l.ambience
	a.outdoors += (min(l.effects.Openness(l.camera.eye)/fullyOpen, 1) - a.outdoors) * min(float32(elapsed)/float32(fadeTime), 1)
	inside, outside := crossFade(a.outdoors)
	if scape.Outdoors == scape.Indoors {
		l.playEverywhere(l.content.Sound(scape.Outdoors), volume)
		return
	}
	l.playEverywhere(l.content.Sound(scape.Indoors), inside*volume)
	l.playEverywhere(l.content.Sound(scape.Outdoors), outside*volume)
}

// loopOf returns what an entity that has a loop sounds like. Its Sound may be nil.
func (l *level) loopOf(s *shared.State) Sound {
	loop := Sound{Sound: l.content.Sound(s.Loop), At: l.centre(s), Slot: s.Handle.Slot, Volume: 1, Own: s.Handle.Slot == l.player.own.Slot}
	if s.Kind != shared.KindProp || s.Model != 0 {
		return loop
	}
	if l.ambience.scape == nil {
		return Sound{}
	}
	switch a, speaker := &l.ambience, l.ambience.speakerAt(s); {
	case speaker == nil:
	case speaker.Once:
		if !slices.Contains(a.wasOn, speaker) {
			l.playOnce(speaker, loop.Slot, false)
		}
		a.on = append(a.on, speaker)
		return Sound{}
	default:
		loop.Volume, loop.Own, loop.Radius = speaker.Volume, speaker.Everywhere, speaker.Radius/l.bsp.Profile.UnitsPerMetre
		if speaker.Sound != nil || !speaker.StandIn {
			loop.Sound = speaker.Sound
		}
	}
	return loop
}

// hearSpeaker plays the file that an event names, if it names one and the player has that.
func (l *level) hearSpeaker(e *shared.Event) {
	if e.Kind != shared.EventSound || l.ambience.scape == nil {
		return
	}
	if speaker, ok := l.ambience.scape.OneShots[int(e.Amount)]; ok {
		l.playOnce(&speaker, e.Source, e.Only != 0)
	}
}

func (l *level) playOnce(s *library.Speaker, slot uint16, own bool) {
	l.sounds = append(l.sounds, Sound{Sound: s.Sound, At: s.At, Slot: slot, Volume: s.Volume, Own: own || s.Everywhere, Radius: s.Radius / l.bsp.Profile.UnitsPerMetre})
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
