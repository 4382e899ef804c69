package session

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// caster is the spells that prediction has cast. Each is sent, with what the player
// saw, until the server has it cooling down.
type caster struct {
	sight   sight
	pending []wire.Shot
	// count is the number of the last.
	count uint32
}

// settle forgets those that the server had cast by the tick heard, and those that are past hope.
func (c *caster) settle(told *shared.Spells, heard, now wire.Tick) {
	c.pending = slices.DeleteFunc(c.pending, func(cast wire.Shot) bool {
		return cast.Tick <= heard && !told.Ready(cast.Spell) || cast.Tick < now-shotPatience
	})
}

// sightSpell records all that is drawn within a spell's reach.
func (l *level) sightSpell(id defs.SpellID) {
	reach, margin := l.content.Spells.At(id).Reach, riderReach*l.bsp.Profile.UnitsPerMetre
	l.takeSight(&l.player.caster.sight, func(s *shared.State, _ mgl32.Vec3) bool {
		if s.Kind != shared.KindCharacter && s.Kind != shared.KindBrush {
			return s.Solid
		}
		box, gap := l.stage.BoundsOf(s), mgl32.Vec3{}
		for i, at := range l.camera.eye {
			gap[i] = at - mgl32.Clamp(at, box.Min[i], box.Max[i])
		}
		return reach > 0 && s.Flags&shared.Dead == 0 && gap.Len() <= reach+margin
	})
}

// cast tells the server of a spell that prediction cast, and shows it at once. Only
// the server says who was struck.
func (l *level) cast(f *frame, id defs.SpellID) {
	c := &l.player.caster
	c.count++
	c.sight.Number = c.count
	claim := c.sight.claim(f.tick)
	claim.Spell = id
	named, whole := l.witnesses(&c.sight, l.caughtIn(&c.sight, l.content.Spells.At(id)))
	if !whole {
		l.session.takeNotice(wire.Notice{Kind: shared.NoticeLine, Text: "Your spell caught more than it can name: the furthest are left out"})
	}
	for _, w := range named {
		claim.Seen = append(claim.Seen, w.seen)
	}
	c.pending = append(c.pending, claim)

	event := f.character.SpellEvent(&l.stage, id, claim.Yaw, claim.Pitch)
	event.Source = l.player.own.Slot
	l.foresee(event)
}

// caughtIn returns the characters that were drawn within a spell, nearest first.
func (l *level) caughtIn(s *sight, spell *defs.Spell) (hits []shared.Hit) {
	for i := range s.States {
		if body := &s.States[i]; body.Kind == shared.KindCharacter {
			if point, within := s.SpellPoint(spell, l.stage.BoundsOf(body)); within && s.Reaches(&l.stage, body.Handle, point) {
				hits = append(hits, shared.Hit{Handle: body.Handle, Distance: point.Sub(s.Eye).Len()})
			}
		}
	}
	slices.SortFunc(hits, func(a, b shared.Hit) int { return cmp.Compare(a.Distance, b.Distance) })
	return hits
}
