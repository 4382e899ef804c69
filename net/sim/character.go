package sim

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// character is the part of an Entity that has a body.
type character struct {
	shared.Character
	input shared.Input
	// outcome is that of the last tick.
	outcome shared.Outcome
	// slid is how far SetOrigin has moved it since its last step.
	slid mgl32.Vec3
	// forced holds the flags that SetFlags has set.
	forced shared.Flags
	// mountID and spellID go with those. They are any numbers, and so are saved as such.
	mountID, spellID uint8
	// weight scales the world's gravity.
	weight float32
	team   uint8
	// traits is nil for flesh like a player's.
	traits *defs.Traits `save:"-"`
	// ownModel keeps its model from following the default.
	ownModel bool

	nextFlinch time.Duration
}

func (e *Entity) becomeCharacter() {
	w := e.world
	c := &character{weight: 1}
	c.Move.Origin, c.input.Yaw = e.at.Origin, e.at.Angles[1]
	c.Gait.Reset(c.input.Yaw, 0)
	e.character, e.kind, e.model = c, shared.KindCharacter, w.model
	e.box, e.solid = move.Box(w.stage.Profile, false), SolidBox
}

func (c *character) setMode(m MoveType) {
	c.Move.Mode = move.Walking
	switch m {
	case MoveNone: // in which nothing would count these down
		c.Move.Roll, c.Move.Lifted = 0, 0
	case MoveFly:
		c.Move.Mode = move.Flying
	case MoveNoclip:
		c.Move.Mode = move.Noclip
	case MoveWalk, MoveStep:
		c.Monster = m == MoveStep
	}
}

// IsCharacter reports whether e exists and has a body, living or dead.
func (e *Entity) IsCharacter() bool { return e.Alive() && e.character != nil }

// Character returns a copy of a character's movement, gait and weapons. It is
// zero for anything else.
func (e *Entity) Character() shared.Character {
	if e.character == nil {
		return shared.Character{}
	}
	return e.character.Character
}

// Outcome returns what happened in a character's last step.
func (e *Entity) Outcome() shared.Outcome {
	if e.character == nil {
		return shared.Outcome{}
	}
	return e.character.outcome
}

// Drive gives a character an input, which it follows in every tick until the next.
func (e *Entity) Drive(in shared.Input) {
	if c := e.character; c != nil {
		c.input = in.Bounded()
	}
}

// Input returns what a character is following.
func (e *Entity) Input() shared.Input {
	if e.character == nil {
		return shared.Input{}
	}
	return e.character.input
}

// SetModel changes a character's model.
func (e *Entity) SetModel(model uint16) {
	if e.character != nil {
		e.model = model
	}
}

// SetOwnModel is SetModel for a character that must not change with the default,
// even if that is for a time the same.
func (e *Entity) SetOwnModel(model uint16) {
	if c := e.character; c != nil {
		e.model, c.ownModel = model, true
	}
}

// SetFlags holds some of a living character's flags on, or lets them go. InAir
// shows the fall, Mounted a seat on the mount that SetIDs names, and Cast its spell or else
// the attack, over and over. Crouched, Dead, Bodiless and Lifted cannot be set.
func (e *Entity) SetFlags(flags shared.Flags, on bool) {
	if c := e.character; c != nil && !e.dead {
		c.forced &^= flags
		if on {
			c.forced |= flags &^ (shared.Crouched | shared.Dead | shared.Bodiless | shared.Lifted)
		}
	}
}

// SetIDs sets a character's State.MountID and State.SpellID.
func (e *Entity) SetIDs(mount, spell uint8) {
	if c := e.character; c != nil {
		c.mountID, c.spellID = mount, spell
	}
}

// IDs returns what SetIDs set.
func (e *Entity) IDs() (mount, spell uint8) {
	if c := e.character; c != nil {
		return c.mountID, c.spellID
	}
	return 0, 0
}

// SetWeight scales the gravity that acts on a character. It must be above zero.
func (e *Entity) SetWeight(weight float32) {
	if c := e.character; c != nil && weight > 0 && weight <= geom.MaxNumber {
		c.weight = weight
	}
}

func (e *Entity) fillCharacterState(s *shared.State) {
	c := e.character
	s.Angles, s.Flags = mgl32.Vec3{}, c.Flags()|c.forced
	if e.moveType == MoveNone && c.forced&shared.InAir == 0 {
		s.Flags &^= shared.InAir
	}
	s.MountID, s.SpellID = cmp.Or(c.Riding(), defs.MountID(c.mountID)), cmp.Or(c.Arms.Spells.Casting, defs.SpellID(c.spellID))
	if s.Flags&shared.Mounted != 0 {
		s.Loop = cmp.Or(s.Loop, e.world.Catalogue().Ridden(s.MountID).Loop)
	}
	s.Weapon = c.Arms.Weapon
	s.HasGait, s.Anim = true, c.Gait.State
	s.Body, s.Team = c.Body, c.team
}

// maxNeighbours is more bodies than can stand round a character. Only a map that
// heaps them on one spot has more, and would then take minutes over a tick.
const maxNeighbours = 64

// stepCharacter is Character.Step, and then what follows from it in the world.
func (e *Entity) stepCharacter() {
	w, c := e.world, e.character
	from, depth, fixed := c.Move.Origin, c.Move.Depth, e.moveType == MoveNone
	c.Model, c.Gravity, c.outcome = e.model, c.weight*w.gravity, shared.Outcome{}
	e.findMount()
	o := e.surroundings()
	c.Board(&w.stage, o, c.input, &c.outcome)
	if !fixed {
		c.outcome.Result = move.Step(&c.Move, c.input.Command, c.Rules(&w.stage), o)
	}
	inAir := c.forced&shared.InAir != 0 || !fixed && !c.Move.OnGround
	motion := c.Act(&w.stage, c.input, c.Move.Origin.Sub(from).Add(c.slid), inAir, &c.outcome)
	if c.forced != 0 {
		e.mime(&motion)
	}
	e.animate(motion, o)
	c.slid, c.input.Weapon, c.input.Spell = mgl32.Vec3{}, 0, 0

	e.at.Origin = c.Move.Origin
	e.box, e.ground = c.Box(&w.stage), nil
	if c.Move.OnGround {
		e.ground = w.InSlot(int(c.Move.Ground))
	}
	e.link()
	e.followUp(depth)
}

// surroundings returns what a character could meet in its next step.
func (e *Entity) surroundings() *shared.Obstacles {
	w, c := e.world, e.character
	// The margin covers a stride, a stair and a vault out of water.
	reach := (c.Move.Velocity.Len()+c.Move.Drift.Len()+c.Move.Wind.Len()+c.Move.Blown.Len())*geom.TickSeconds + e.box.Max[0] + 8
	near := geom.Grow(e.bounds, reach)
	near.Max[2] += max(w.stage.Profile.Height, float32(c.Body.Height))
	layers := layersSolid
	if !e.blocks() && !e.dead && e.player == nil {
		layers &^= layerBody // or whoever walks into it would push it aside
	}
	o := w.gather(near, layers, e)
	o.LimitBoxes(maxNeighbours)
	return o
}

// followUp deals with what a character's step set off. It was at a depth before.
func (e *Entity) followUp(depth uint8) {
	c := e.character
	if e.moveType != MoveNoclip && e.outside() {
		e.fallOut()
	}
	if !e.dead {
		e.makeNoises(depth)
		if c.outcome.Fired {
			e.fireWeapon(c.input)
		}
		if c.outcome.Cast != 0 {
			e.workSpell(c.outcome.Cast, e.world.rewind(e, c.outcome.Cast))
		}
		if c.outcome.Boarded {
			e.boarded()
		}
		if e.moveType != MoveNoclip {
			for _, t := range c.outcome.Bumps() {
				e.bump(t)
			}
			e.touchTriggers()
		}
	}
	if c.outcome.Used && e.player != nil && !e.dead && !c.Bodiless {
		e.useFaced()
	}
	if e.alive {
		e.world.mode.Stepped(e, &c.outcome)
	}
}

func (e *Entity) fallOut() {
	e.Hurt(Damage{Fatal: true, Direct: true, Cause: "the void"})
	e.character.Move.Velocity = mgl32.Vec3{}
	e.Remove()
}

func (e *Entity) makeNoises(depth uint8) {
	c, jump := e.character, e.world.stage.Profile.JumpSpeed
	switch out := &c.outcome; {
	case out.Dry:
		e.Sound(builtin.SoundEmpty)
	case depth == 0 && c.Move.Depth > 0 && c.Move.Velocity[2] < -jump/2:
		e.Sound(builtin.SoundSplash)
	case out.Rolled:
		e.Sound(builtin.SoundRoll)
	case out.Jumped:
		e.Sound(builtin.SoundJump)
	case out.Landed > 0.75*jump:
		e.Sound(builtin.SoundLand)
	}
}
