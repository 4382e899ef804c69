package session

import (
	"cmp"
	"slices"

	"footfall/net/sim/shared"
)

const (
	// In each frame, so many of the loops within earshot are traced afresh, and at most so
	// many new sounds. Past that, a sound is heard clearly.
	loopsTraced, soundsTraced = 4, 24
	// soundSize is how far, in metres, a sound may lie inside a wall or a floor and not be behind it.
	soundSize = 0.5
)

// muffling remembers how muffled each entity's loop was when it was last traced.
type muffling struct {
	bySlot map[uint16]float32
	// turn is the place among the loops of the next to be traced.
	turn int
}

// muffle sets the Muffling of this frame's sounds and loops.
func (l *level) muffle() {
	traced := 0
	for i := range l.sounds {
		if s := &l.sounds[i]; l.withinEarshot(s) && traced < soundsTraced {
			s.Muffling = l.mufflingOf(s)
			traced++
		}
	}
	m := &l.ambience.muffling
	if m.bySlot == nil {
		m.bySlot = map[uint16]float32{}
	}
	first := m.turn
	traced = 0
	for n := range l.loops {
		i := (first + n) % len(l.loops)
		s := &l.loops[i]
		if !l.withinEarshot(s) {
			continue
		}
		if _, known := m.bySlot[s.Slot]; !known || traced < loopsTraced {
			m.bySlot[s.Slot], m.turn = l.mufflingOf(s), i+1
			traced++
		}
		s.Muffling = m.bySlot[s.Slot]
	}
}

func (l *level) withinEarshot(s *Sound) bool {
	return !s.Own && s.At.Sub(l.camera.eye).Len() < cmp.Or(s.Radius, s.Reach)*l.bsp.Profile.UnitsPerMetre
}

// mufflingOf takes a door or a lift for as large as it is, since its sound comes from its middle.
func (l *level) mufflingOf(s *Sound) float32 {
	size := soundSize * l.bsp.Profile.UnitsPerMetre
	if i := slices.IndexFunc(l.brushes, func(b shared.State) bool { return b.Handle.Slot == s.Slot }); i >= 0 {
		bounds := l.bsp.Models[l.brushes[i].Model].Bounds
		size += bounds.Max.Sub(bounds.Min).Len() / 2
	}
	return l.effects.Muffling(l.camera.eye, s.At, size)
}
