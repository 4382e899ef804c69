package shared

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// Spells is what a character can cast, by the IDs of a catalogue.
type Spells struct {
	// Known has bit s set for each spell s.
	Known uint8
	// Wait holds the ticks until each can be cast again.
	Wait [defs.MaxSpells + 1]uint16
	// Casting, if any, is kept up for Left more ticks.
	Casting defs.SpellID
	Left    uint16
}

// Knows reports whether a spell has been learnt.
func (s *Spells) Knows(id defs.SpellID) bool {
	return id != 0 && id <= defs.MaxSpells && s.Known&(1<<id) != 0
}

// Ready reports whether a spell can be cast.
func (s *Spells) Ready(id defs.SpellID) bool { return s.Knows(id) && s.Wait[id] == 0 }

func (s *Spells) step() {
	if s.Known == 0 && s.Casting == 0 {
		return
	}
	for id, ticks := range s.Wait {
		s.Wait[id] = max(ticks, 1) - 1
	}
	s.Left = max(s.Left, 1) - 1
	if s.Left == 0 {
		s.Casting = 0
	}
}

// Cast starts one of a catalogue's spells, in place of any other, whether or not it is ready.
func (c *Character) Cast(catalogue *defs.Catalogue, id defs.SpellID) {
	s, spell := &c.Arms.Spells, catalogue.Spells.At(id)
	s.Casting, s.Left = id, uint16(ticks(spell.Lasts))
	if s.Knows(id) {
		s.Wait[id] = uint16(ticks(spell.Cooldown))
	}
	c.Gait.Gesture(spell.Gesture)
}

// SpellEvent returns what is seen and heard of c casting a spell along a view.
func (c *Character) SpellEvent(stage *Stage, id defs.SpellID, yaw, pitch float32) Event {
	spell, eye := stage.Catalogue.Spells.At(id), c.Eye(stage)
	line := collide.Sweep{Start: eye, End: eye.Add(move.Direction(yaw, pitch).Mul(max(spell.Reach, 1))), Mask: collide.MaskShot}
	return Event{Kind: EventSpell, Spell: id, Sound: spell.Sound, At: eye, To: stage.Map.Trace(0, collide.Placement{}, line).End}
}

// SpellPoint returns the point of a box that is nearest to the line of the aim, which
// stands for it, and whether that is within a spell's cone.
func (m *Moment) SpellPoint(spell *defs.Spell, box bsp.Box) (point mgl32.Vec3, within bool) {
	aim, centre := move.Direction(m.Yaw, m.Pitch), box.Min.Add(box.Max).Mul(0.5)
	widest := move.Direction(spell.Spread, 0)[0] // its cosine
	point = geom.NearestIn(box, m.Eye.Add(aim.Mul(max(centre.Sub(m.Eye).Dot(aim), 0))))
	to := point.Sub(m.Eye)
	return point, to.Len() <= spell.Reach && to.Dot(aim) >= widest*to.Len()
}

// Reaches reports whether no wall, door or solid prop but a target itself lies between the
// eye and a point. Characters shelter nobody from a spell.
func (m *Moment) Reaches(stage *Stage, target Handle, point mgl32.Vec3) bool {
	line := collide.Sweep{Start: m.Eye, End: point, Mask: collide.MaskShot}
	blocks := func(s State) bool {
		switch {
		case !s.Solid || s.Handle == target:
			return false
		case s.Kind == KindBrush:
			return stage.Map.Trace(int(s.Model), collide.Placement{Origin: s.Origin, Angles: s.Angles}, line).Hit()
		}
		return s.Kind == KindProp && collide.TraceBox(PropBox(s.Size, s.Origin), line).Hit()
	}
	return !stage.Map.Trace(0, collide.Placement{}, line).Hit() && !slices.ContainsFunc(m.States, blocks)
}

// BoundsOf returns the box in the world of a character or a brush entity.
func (s *Stage) BoundsOf(e *State) bsp.Box {
	if e.Kind == KindBrush {
		return s.Map.Bounds(int(e.Model), collide.Placement{Origin: e.Origin, Angles: e.Angles})
	}
	return geom.Shift(move.Box(s.ProfileOf(e.Body), e.Flags&Crouched != 0), e.Origin)
}

// ticks rounds a time up.
func ticks(d time.Duration) int { return int((d + move.Tick - 1) / move.Tick) }

// NamedSpells is Spells in a form that outlasts its catalogue.
type NamedSpells struct {
	// Wait has an entry for each that is known.
	Wait    map[string]uint16
	Casting string
	Left    uint16
}

func (s *Spells) named(c *defs.Catalogue) NamedSpells {
	n := NamedSpells{Casting: c.Spells.Name(s.Casting), Left: s.Left}
	for id := range c.Spells.All() {
		if !s.Knows(id) {
			continue
		}
		if n.Wait == nil {
			n.Wait = map[string]uint16{}
		}
		n.Wait[c.Spells.Name(id)] = s.Wait[id]
	}
	return n
}

func (n NamedSpells) in(c *defs.Catalogue) Spells {
	s := Spells{Casting: c.Spells.Find(n.Casting), Left: n.Left}
	for id := range c.Spells.All() {
		if wait, known := n.Wait[c.Spells.Name(id)]; known {
			s.Known, s.Wait[id] = s.Known|1<<id, wait
		}
	}
	return s
}
