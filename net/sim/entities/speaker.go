package entities

import (
	"cmp"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func fileSpeakerClass() sim.Class {
	return sim.Define("target_speaker", "Plays a sound once, each time that it is used. Everybody hears one of the catalogue's, at its own reach. "+
		"Any other file is heard only by players who have it, and only where a map has placed it.", fileSpeaker{})
}

// fileSpeaker says only that it sounds, unless the catalogue has its sound. Clients read the rest from the map.
type fileSpeaker struct {
	name, file   string
	radius       float32
	wait, random time.Duration
	private      bool
}

func (s *fileSpeaker) Keys(k *sim.KeySet) {
	k.Text(&s.name, "sound", "", "A sound of the catalogue, such as secret, in place of a file.")
	k.Text(&s.file, "file", "", "A WAV, Ogg Vorbis or MP3 file in the game folder.")
	k.Number(new(float32), "volume", 1, "From 0 to 1.")
	k.Number(&s.radius, "radius", 1000, "The distance at which it has died away; -1 is heard everywhere.")
	k.Seconds(&s.wait, "wait", 0, "Makes it play by itself too, with this time between.")
	k.Seconds(&s.random, "random", 0, "The most by which that time strays, either way.")
	k.Flag(&s.private, "private", 1, "Is heard only by whoever sets it off.")
}

func (s *fileSpeaker) Spawn(e *sim.Entity) {
	const shortest = time.Second / 10
	if s.name != "" && e.World().Catalogue().FindSound(s.name) == 0 {
		e.Fail("key sound: there is no sound %.60q", s.name)
	} else if s.wait > 0 {
		e.ThinkIn(max(stray(e, s.wait, s.random), shortest))
	}
}

func (s *fileSpeaker) Think(e *sim.Entity) {
	s.Use(e, sim.Use{})
	s.Spawn(e)
}

func (s *fileSpeaker) Use(e *sim.Entity, u sim.Use) {
	event := shared.Event{Kind: shared.EventSound, At: e.Origin(), Amount: uint16(e.Placed())}
	if id := e.World().Catalogue().FindSound(cmp.Or(s.name, s.file)); id != 0 {
		event.Sound, event.Amount = id, 0
	}
	if s.radius >= 0 && !s.private {
		e.Emit(event)
		return
	}
	// An event for everybody would not carry so far.
	for _, player := range e.World().Players() {
		if !s.private || player == u.Activator {
			event.Only = player.Handle().Slot
			e.Emit(event)
		}
	}
}
