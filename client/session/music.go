package session

import (
	"math"
	"time"

	"footfall/assets/library"
	"footfall/net/sim/shared"
)

const (
	// fightReach is how near, in metres, a shot or a cry involves the player.
	fightReach = 30
	// A fight is over after lull without either.
	lull = 7 * time.Second
	// The music rises to a fight in riseTime, and settles after one in settleTime.
	riseTime, settleTime = 1200 * time.Millisecond, 5 * time.Second
)

// tension follows the fighting round the player.
type tension struct {
	// left is the time until the fight is over.
	left time.Duration
	// level is 0 in calm, and 1 in combat.
	level float32
}

func (t *tension) pass(elapsed time.Duration) {
	t.left = max(t.left-elapsed, 0)
	if t.left > 0 {
		t.level = min(t.level+float32(elapsed)/float32(riseTime), 1)
	} else {
		t.level = max(t.level-float32(elapsed)/float32(settleTime), 0)
	}
}

// fighting reports whether an event is part of a fight that the player is in or near.
// Their own shots at a wall are not, nor is a fall.
func (l *level) fighting(e *shared.Event) bool {
	metres := e.At.Sub(l.camera.eye).Len() / l.bsp.Profile.UnitsPerMetre
	switch {
	case e.Kind == shared.EventHit:
		return true
	case e.Kind == shared.EventHurt:
		return e.At.Sub(l.camera.eye).Vec2().Len() > l.bsp.Profile.UnitsPerMetre/2
	case e.Source == l.player.own.Slot || metres > fightReach:
		return false
	}
	return e.Kind == shared.EventShot || l.content.Sounds.At(e.Sound).Combat
}

// playMusic adds a map's music to the loops, with its two layers at a constant power.
func (l *level) playMusic(scape *library.Soundscape, elapsed time.Duration) {
	t := &l.ambience.tension
	for i := range l.events.due {
		if l.fighting(&l.events.due[i]) {
			t.left = lull
		}
	}
	if scape.Combat != nil {
		t.pass(elapsed)
	}
	calm, combat := crossFade(t.level)
	l.playEverywhere(scape.Music, calm)
	l.playEverywhere(scape.Combat, combat)
}

// crossFade returns two volumes whose powers add up to 1, as a share goes from 0 to 1.
func crossFade(share float32) (from, to float32) {
	return float32(math.Sqrt(float64(1 - share))), float32(math.Sqrt(float64(share)))
}

func (l *level) playEverywhere(sound *library.Sound, volume float32) {
	if sound != nil {
		l.loops = append(l.loops, Sound{Sound: sound, Volume: volume, Own: true})
	}
}
