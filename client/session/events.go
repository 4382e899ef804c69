package session

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// eventQueue holds events until the picture reaches them, so that a flash is
// seen at the muzzle that fired it.
type eventQueue struct {
	waiting []timedEvent
	// due holds this frame's.
	due []shared.Event
	// foreseen holds those that prediction has shown before the server's word, by local time.
	foreseen []timedEvent
	// numbers holds one more than each recent event's number, to drop its copies.
	numbers [1024]uint32
}

// foresight is how long the server has to tell of an event that was foreseen.
const foresight = 2 * time.Second

type timedEvent struct {
	shared.Event
	at time.Duration
}

func (l *level) addEvent(e wire.Event, tick wire.Tick) {
	q, self := &l.events, l.player.own.Slot
	known := &q.numbers[int(e.Number)%len(q.numbers)]
	copied := *known == uint32(e.Number)+1
	*known = uint32(e.Number) + 1
	if copied || e.Source == self && l.predicted(e.Event) || len(q.waiting) >= len(q.numbers) {
		return
	}
	happened := tick - wire.Tick(e.Age)
	if l.hearEnd(e.Event, happened) || l.wasForeseen(e.Event) {
		return
	}
	timed := timedEvent{e.Event, happened.Time()}
	// The blood of the player's own hit comes with its marker.
	wound := e.Kind == shared.EventBlood || e.Kind == shared.EventSparks
	marked := wound && slices.ContainsFunc(q.waiting, func(hit timedEvent) bool { return hit.Kind == shared.EventHit && hit.At == e.At })
	if e.Only != 0 || e.Source == self || marked {
		timed.at = 0 // the player is ahead of the picture already
	}
	q.waiting = append(q.waiting, timed)
}

// predicted reports whether the player's own client has shown an event already.
func (l *level) predicted(e shared.Event) bool {
	return e.Kind == shared.EventShot || e.Kind == shared.EventImpact ||
		e.Sound == l.soundID(builtin.SoundJump) || e.Sound == l.soundID(builtin.SoundEmpty) || e.Sound == l.soundID(builtin.SoundRoll)
}

// foresee shows an event that the server is expected to tell of.
func (l *level) foresee(e shared.Event) {
	q, now := &l.events, l.session.now
	q.due = append(q.due, e)
	q.foreseen = append(slices.DeleteFunc(q.foreseen, func(old timedEvent) bool { return old.at < now-foresight }), timedEvent{e, now})
}

// wasForeseen reports whether one of the server's events has been shown already.
func (l *level) wasForeseen(e shared.Event) bool {
	q := &l.events
	i := slices.IndexFunc(q.foreseen, func(old timedEvent) bool {
		return old.Kind == e.Kind && old.At.Sub(e.At).Len() < l.bsp.Profile.UnitsPerMetre && old.at > l.session.now-foresight
	})
	if i >= 0 {
		q.foreseen = slices.Delete(q.foreseen, i, i+1)
	}
	return i >= 0
}

func (l *level) releaseEvents() {
	q := &l.events
	q.waiting = slices.DeleteFunc(q.waiting, func(e timedEvent) bool {
		// What a long frame has missed is not worth a burst of noise.
		if e.at == 0 || e.at <= l.view && e.at > l.view-time.Second {
			q.due = append(q.due, e.Event)
		}
		return e.at <= l.view
	})
	for _, e := range q.due {
		own := e.Only != 0 || e.Source == l.player.own.Slot && e.At.Sub(l.camera.eye).Len() < 2*l.bsp.Profile.Height
		if sound := l.content.Sound(e.Sound); sound != nil {
			l.sounds = append(l.sounds, Sound{Sound: sound, At: e.At, Slot: e.Source, Volume: 1, Own: own})
		}
		l.hearSpeaker(&e)
		if e.Kind == shared.EventShot {
			e.At = l.leaveMuzzle(&e)
		}
		l.effects.Start(e)
	}
}

// Events returns what happens in this frame. Their sounds are in Sounds, and
// their sparks in the Scene.
func (s *Session) Events() []shared.Event {
	if !s.playing() {
		return nil
	}
	return s.level.events.due
}

// Sound is something to hear.
type Sound struct {
	*library.Sound
	At mgl32.Vec3
	// Slot is its source's, which tells one loop from another.
	Slot uint16
	// Volume is from 0 to 1.
	Volume float32
	// Own is set where it is the player's, and so comes from no direction.
	Own bool
	// Radius, if not 0, replaces the sound's Reach.
	Radius float32
	// Muffling is 0 for a sound in plain view, and 1 for one behind a wall.
	Muffling float32
}

// Sounds returns the sounds that start in this frame, and the loops that are playing.
func (s *Session) Sounds() (started, loops []Sound) {
	if !s.playing() {
		return nil, nil
	}
	s.level.muffle()
	return s.level.sounds, s.level.loops
}

// footing is what footsteps are told from.
type footing struct {
	handle shared.Handle
	gait   anim.State
	steps  uint8
}

// listen finds the sounds that follow from what is drawn, so that a step is
// heard in the very frame in which the foot comes down.
func (l *level) listen(elapsed time.Duration) {
	const earshot = 30 // metres
	reach := earshot * l.bsp.Profile.UnitsPerMetre
	l.listenToMap(elapsed)
	for i := range l.drawn {
		s := &l.drawn[i]
		if s.Loop != 0 && !l.player.own.Paused {
			if loop := l.loopOf(s); loop.Sound != nil {
				l.loops = append(l.loops, loop)
			}
		}
		if s.Kind != shared.KindCharacter {
			continue
		}
		heard := &l.proxies[s.Handle.Slot].heard
		_, stepped := anim.Footfall(heard.gait, s.Anim)
		if stepped && heard.handle == s.Handle && s.Flags&(shared.InAir|shared.Dead) == 0 && s.Anim.Roll.Phase == 0 && s.Origin.Sub(l.camera.eye).Len() < reach {
			heard.steps++
			l.footstep(s, heard.steps)
		}
		heard.handle, heard.gait = s.Handle, s.Anim
	}
}

// footstep takes the catalogue's four steps for the ground in turn, or those for stone where it has none.
func (l *level) footstep(s *shared.State, count uint8) {
	number := strconv.Itoa(int(count%4) + 1)
	id := cmp.Or(l.content.Sounds.Find("step_"+l.effects.Ground(s.Origin)+number), l.content.Sounds.Find("step"+number))
	if sound := l.content.Sound(id); sound != nil {
		l.sounds = append(l.sounds, Sound{Sound: sound, At: s.Origin, Slot: s.Handle.Slot,
			Volume: mgl32.Clamp(s.Anim.Speed/anim.SprintSpeed, 0.25, 1), Own: s.Handle.Slot == l.player.own.Slot})
	}
}

// centre returns the middle of a brush entity, and the origin of any other.
func (l *level) centre(s *shared.State) mgl32.Vec3 {
	if s.Kind != shared.KindBrush {
		return s.Origin
	}
	bounds := l.bsp.Models[s.Model].Bounds
	return placement(s).ToWorld(bounds.Min.Add(bounds.Max).Mul(0.5))
}
