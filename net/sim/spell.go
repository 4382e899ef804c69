package sim

import (
	"footfall/anim"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Cast makes a living character cast one of the catalogue's spells along its view,
// whether or not it knows it.
func (e *Entity) Cast(id defs.SpellID) {
	if catalogue := e.world.Catalogue(); e.IsCharacter() && !e.dead && catalogue.Spells.Name(id) != "" {
		e.character.Cast(catalogue, id)
		e.workSpell(id)
	}
}

// workSpell does to the world what a spell that has just been cast does.
func (e *Entity) workSpell(id defs.SpellID) {
	w, in := e.world, e.character.input
	spell, eye, aim := w.Catalogue().Spells.At(id), e.Eye(), move.Direction(in.Yaw, in.Pitch)
	e.Emit(e.character.SpellEvent(&w.stage, id, in.Yaw, in.Pitch))
	if spell.Reach == 0 {
		return
	}
	widest := move.Direction(spell.Spread, 0)[0] // its cosine
	for other := range w.Within(geom.Grow(e.bounds, spell.Reach)) {
		// The point of it that is nearest to the line of the aim stands for it.
		point := geom.NearestIn(other.bounds, eye.Add(aim.Mul(max(other.Centre().Sub(eye).Dot(aim), 0))))
		to := point.Sub(eye)
		within := to.Len() <= spell.Reach && to.Dot(aim) >= widest*to.Len()
		if other != e && other.Vulnerable() && within && w.reaches(eye, point, collide.MaskShot, other) {
			other.suffer(spell, Damage{Inflictor: e, Attacker: e, Amount: spell.Damage, Point: point, Cause: spell.Title})
		}
	}
	w.noise(e, eye)
}

// suffer takes a spell's blow. A shield keeps off its lift.
func (e *Entity) suffer(spell *defs.Spell, d Damage) {
	// upward is the share of a kick that lifts its victim off the ground's grip.
	const upward = 0.45
	if c := e.character; c != nil && e.moveType != MoveNone && e.box.Max[2] <= spell.Tallest {
		d.Kick = geom.Unit(e.at.Origin.Sub(d.Attacker.at.Origin).Vec2().Vec3(0)).Add(geom.Up(upward)).Mul(spell.Kick)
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
