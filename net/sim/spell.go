package sim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Cast makes a living character cast one of the catalogue's spells along its view,
// whether or not it knows it.
func (e *Entity) Cast(id defs.SpellID) {
	if catalogue := e.world.Catalogue(); e.IsCharacter() && !e.dead && catalogue.Spells.Name(id) != "" {
		e.character.Cast(catalogue, id)
		e.workSpell(id, nil)
	}
}

// workSpell does to the world what a spell that has just been cast does. It is judged
// by what its caster saw or, where that is nil, by the present.
func (e *Entity) workSpell(id defs.SpellID, seen *shared.Moment) {
	w, spell := e.world, e.world.Catalogue().Spells.At(id)
	if seen == nil {
		seen = e.presentAround(spell.Reach)
	}
	e.Emit(e.character.SpellEvent(&w.stage, id, seen.Yaw, seen.Pitch))
	if spell.Reach == 0 {
		return
	}
	for _, victim := range e.caughtBy(spell, seen) {
		victim.suffer(spell, victim.away, Damage{Inflictor: e, Attacker: e, Amount: spell.Damage, Point: victim.point, Cause: spell.Title})
	}
	w.noise(e, e.Eye())
}

// presentAround returns what a character would see within a reach if nothing lagged.
func (e *Entity) presentAround(reach float32) *shared.Moment {
	m := &shared.Moment{Eye: e.Eye(), Yaw: e.character.input.Yaw, Pitch: e.character.input.Pitch}
	for other := range e.world.Within(geom.Grow(e.bounds, reach)) {
		if other.blocks() || other.character != nil {
			m.States = append(m.States, other.State())
		}
	}
	return m
}

// caught is somebody within a spell. It meets them at point, and they were seen away from its caster.
type caught struct {
	*Entity
	point, away mgl32.Vec3
}

// caughtBy returns those whom e's spell strikes: characters and brush entities where they
// were seen, and props where they are.
func (e *Entity) caughtBy(spell *defs.Spell, seen *shared.Moment) (all []caught) {
	w := e.world
	try := func(other *Entity, box bsp.Box, origin mgl32.Vec3) {
		point, within := seen.SpellPoint(spell, box)
		if other != e && other.Vulnerable() && within && seen.Reaches(&w.stage, other.handle, point) {
			all = append(all, caught{other, point.Add(other.at.Origin.Sub(origin)), origin.Sub(seen.Eye)})
		}
	}
	for i := range seen.States {
		if s := &seen.States[i]; s.Kind == shared.KindCharacter || s.Kind == shared.KindBrush {
			try(w.Entity(s.Handle), w.stage.BoundsOf(s), s.Origin)
		}
	}
	for other := range w.Within(geom.Grow(bsp.Box{Min: seen.Eye, Max: seen.Eye}, spell.Reach)) {
		tried := func(s shared.State) bool { return s.Handle == other.handle && s.Kind == shared.KindBrush }
		if other.character == nil && other.Vulnerable() && !slices.ContainsFunc(seen.States, tried) {
			try(other, other.bounds, other.at.Origin)
		}
	}
	return all
}

// suffer takes a spell's blow, which throws it one way. A shield keeps off its lift.
func (e *Entity) suffer(spell *defs.Spell, way mgl32.Vec3, d Damage) {
	// upward is the share of a kick that lifts its victim off the ground's grip.
	const upward = 0.45
	if c := e.character; c != nil && e.moveType != MoveNone && e.box.Max[2] <= spell.Tallest {
		d.Kick = geom.Unit(way.Vec2().Vec3(0)).Add(geom.Up(upward)).Mul(spell.Kick)
		if spell.Lift > 0 && e.shield() == 0 {
			move.Lift(&c.Move, spell.Lift)
		}
	}
	e.Hurt(d)
}

// shield returns the share of each blow that e's spell keeps off.
func (e *Entity) shield() float32 {
	if e.character == nil {
		return 0
	}
	return e.world.Catalogue().Spells.At(e.character.Arms.Spells.Casting).Shield
}

// ward returns what is left of a blow after e's shield.
func (e *Entity) ward(d Damage) Damage {
	if share := e.shield(); share > 0 && !d.Direct && !d.Fatal {
		d.Amount, d.Kick = int(float64(d.Amount)*float64(1-share)+0.5), d.Kick.Mul(1-share)
	}
	return d
}

// mime shows what SetFlags holds on: a seat, and a spell or else the attack, over and over.
func (e *Entity) mime(motion *anim.Motion) {
	w, c, id := e.world, e.character, defs.SpellID(e.character.spellID)
	if c.forced&shared.Mounted != 0 && !c.Mount.Ridden {
		motion.Seat = w.Catalogue().Ridden(defs.MountID(c.mountID)).Seat
	}
	switch spell := w.Catalogue().Spells.At(id); {
	case c.forced&shared.Cast == 0:
	case spell.Gesture == anim.GestureNone:
		if c.Gait.State.Action != anim.RoleFire {
			c.Gait.Play(anim.RoleFire)
		}
	case c.Gait.State.Gesture.Kind != spell.Gesture:
		c.Gait.Gesture(spell.Gesture)
		e.Emit(c.SpellEvent(&w.stage, id, c.input.Yaw, c.input.Pitch))
	default:
		motion.Holding = spell.Shield > 0
	}
}
