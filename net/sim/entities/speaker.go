package entities

import (
	"time"

	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func fileSpeakerClass() sim.Class {
	return sim.Define("target_speaker", "Plays a sound file once, each time that it is used. A player who lacks the file hears nothing. "+
		"Only a map can place one.", fileSpeaker{})
}

// fileSpeaker says only that it sounds. Clients read the rest from the map.
type fileSpeaker struct {
	radius       float32
	wait, random time.Duration
	private      bool
}

func (s *fileSpeaker) Keys(k *sim.KeySet) {
	k.Text(new(string), "file", "", "A WAV, Ogg Vorbis or MP3 file in the game folder.")
	k.Number(new(float32), "volume", 1, "From 0 to 1.")
	k.Number(&s.radius, "radius", 1000, "The distance at which it has died away; -1 is heard everywhere.")
	k.Seconds(&s.wait, "wait", 0, "Makes it play by itself too, with this time between.")
	k.Seconds(&s.random, "random", 0, "The most by which that time strays, either way.")
	k.Flag(&s.private, "private", 1, "Is heard only by whoever sets it off.")
}

func (s *fileSpeaker) Spawn(e *sim.Entity) {
	const shortest = time.Second / 10
	if s.wait > 0 {
		e.ThinkIn(max(stray(e, s.wait, s.random), shortest))
	}
}

func (s *fileSpeaker) Think(e *sim.Entity) {
	s.Use(e, sim.Use{})
	s.Spawn(e)
}

func (s *fileSpeaker) Use(e *sim.Entity, u sim.Use) {
	event := shared.Event{Kind: shared.EventSound, At: e.Origin(), Amount: uint16(e.Placed())}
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
