package sim

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim/collide"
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
	forced           shared.Flags
	mountID, spellID uint8
	// weight scales the world's gravity.
	weight float32
	npc    bool

	nextFlinch, nextBurn time.Duration
	// breath is the last time at which its head was out of liquid.
	breath time.Duration
}

func (e *Entity) becomeCharacter() {
	w := e.world
	c := &character{weight: 1, breath: w.now}
	c.Move.Origin, c.input.Yaw = e.at.Origin, e.at.Angles[1]
	c.Gait.Reset(c.input.Yaw, 0)
	e.character, e.kind, e.model = c, shared.KindCharacter, w.rules.Model
	e.box, e.solid = move.Box(w.stage.Profile, false), SolidBox
}

func (c *character) setMode(m MoveType) {
	switch c.Move.Mode = move.Walking; m {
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

// SetFlags holds some of a living character's flags on, or lets them go. InAir
// shows the fall, Cast plays the attack over and over, and Crouched and Dead
// cannot be set.
func (e *Entity) SetFlags(flags shared.Flags, on bool) {
	if c := e.character; c != nil && !e.dead {
		if c.forced &^= flags; on {
			c.forced |= flags &^ (shared.Crouched | shared.Dead)
		}
	}
}

// SetIDs sets a character's State.MountID and State.SpellID.
func (e *Entity) SetIDs(mount, spell uint8) {
	if c := e.character; c != nil {
		c.mountID, c.spellID = mount, spell
	}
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
	s.MountID, s.SpellID, s.Weapon = c.mountID, c.spellID, c.Arms.Weapon
	s.HasGait, s.Anim = true, c.Gait.State
	if e.player != nil {
		e.showPowerUps(s)
	}
}

// maxNeighbours is more bodies than can stand round a character. Only a map that
// heaps them on one spot has more, and would then take minutes over a tick.
const maxNeighbours = 64

// stepCharacter is Character.Step, and then what follows from it in the world.
func (e *Entity) stepCharacter() {
	w, c := e.world, e.character
	from, depth, fixed := c.Move.Origin, c.Move.Depth, e.moveType == MoveNone
	c.Model, c.Gravity, c.outcome = e.model, c.weight*w.gravity, shared.Outcome{}
	if c.forced&shared.Cast != 0 && c.Gait.State.Action != anim.RoleFire {
		c.Gait.Play(anim.RoleFire)
	}
	o := e.surroundings()
	if !fixed {
		c.outcome.Result = move.Step(&c.Move, c.input.Command, c.Rules(&w.stage), o)
	}
	inAir := c.forced&shared.InAir != 0 || !fixed && !c.Move.OnGround
	c.Act(&w.stage, o, c.input, c.Move.Origin.Sub(from).Add(c.slid), inAir, &c.outcome)
	c.slid, c.input.Weapon = mgl32.Vec3{}, shared.NoWeapon

	e.at = collide.Placement{Origin: c.Move.Origin, Angles: mgl32.Vec3{c.Gait.State.Pitch, c.Gait.State.Yaw, 0}}
	e.box, e.ground = move.Box(w.stage.Profile, c.Move.Crouched), nil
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
	reach := (c.Move.Velocity.Len()+c.Move.Drift.Len())*tickSeconds + e.box.Max[0] + 8
	near := geom.Grow(e.bounds, reach)
	near.Max[2] += w.stage.Profile.Height
	o := w.gather(near, layersSolid, e)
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
		if e.moveType != MoveNoclip {
			for _, t := range c.outcome.Bumps() {
				e.bump(t)
			}
			e.touchTriggers()
			e.endure()
		}
	}
	if e.player != nil {
		e.stepPlayer()
	} else if c.outcome.Fired {
		c.Arms.Ammo[c.Arms.Weapon.Ammo()]++ // only players run out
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
	case out.Jumped:
		e.Sound(builtin.SoundJump)
	case out.Landed > 0.75*jump:
		e.Sound(builtin.SoundLand)
	}
}

// endure deals the damage of falls, liquids and lack of air.
func (e *Entity) endure() {
	const breathTime, safeFall = 12 * time.Second, 2.5
	c, now := e.character, e.world.now
	if limit := safeFall * e.world.stage.Profile.JumpSpeed; c.outcome.Landed > limit && c.Move.Depth == 0 {
		e.Hurt(Damage{Amount: min(5+int((c.outcome.Landed-limit)/25), 25), Direct: true, Cause: "a fall"})
	}
	if c.Move.Depth < 3 || e.HasPowerUp(shared.HazardSuit) || e.player == nil {
		c.breath = now
	}
	if c.Move.Depth == 0 || now < c.nextBurn {
		return
	}
	d, interval, depth := Damage{Direct: true}, time.Second, int(c.Move.Depth)
	switch liquid, suited := c.outcome.Liquid, e.HasPowerUp(shared.HazardSuit); {
	case liquid&bsp.Lava != 0:
		if d.Amount, d.Cause = 10*depth, "lava"; !suited {
			interval /= 5
		}
	case liquid&bsp.Slime != 0 && !suited:
		d.Amount, d.Cause = 4*depth, "slime"
	case now-c.breath > breathTime:
		d.Amount, d.Cause = min(2+2*int((now-c.breath-breathTime)/time.Second), 15), "drowning"
	default:
		return
	}
	c.nextBurn = now + interval
	e.Hurt(d)
}
