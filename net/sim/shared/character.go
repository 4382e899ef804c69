package shared

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// Character is the part of a character that its player's client predicts. It is
// plain data: copy it to save it. In each tick the client resets its Obstacles
// to the new time and calls Ride and then Step, which are what the World runs.
type Character struct {
	Move move.State
	Gait anim.Animator
	Arms Arms
	Body defs.Body
	// Bodiless is set for one that only watches, and has no use of its weapon.
	Bodiless bool
	// Model chooses the rig.
	Model uint16
	// Gravity scales the profile's. Zero counts as 1.
	Gravity float32
	// Monster makes monster clip block it, in place of player clip.
	Monster bool
	// Pad is the jump pad or teleporter that Step predicts. The World touches the trigger itself.
	Pad   Pad
	Mount Mount
	// UseHeld keeps a held use key from acting again.
	UseHeld bool
}

// Outcome is what happened during a Character's Step.
type Outcome struct {
	move.Result
	// Fired is set where Arms.Weapon went off, and Dry where it was empty.
	Fired, Dry bool
	// Teleported is set where Step predicts that the Pad did that.
	Teleported bool
	// Cast is the spell that was, if any.
	Cast defs.SpellID
	// Boarded is set where the use key put it on its Mount, and Used where that key is left for the world.
	Boarded, Used bool
}

// Restore sets c to what the server said of it at the end of one tick.
func (c *Character) Restore(status Status, state State) {
	c.Move, c.Gravity, c.Pad = status.Move, status.Gravity, status.Pad
	c.Arms, c.Body, c.Bodiless = status.Arms, state.Body, state.Flags&Bodiless != 0
	c.Mount, c.UseHeld = status.Mount, status.UseHeld
	c.Gait.State, c.Model = state.Anim, state.Model
}

// Step takes c through one tick: movement, the weapon, and then the gait. It
// does not allocate.
func (c *Character) Step(stage *Stage, world move.World, in Input) Outcome {
	in = in.Bounded()
	from := c.Move.Origin
	var out Outcome
	c.Board(stage, world, in, &out)
	out.Result = move.Step(&c.Move, in.Command, c.Rules(stage), world)
	c.Animate(stage, world, c.Act(stage, in, c.Move.Origin.Sub(from), !c.Move.OnGround, &out), &stage.floor)
	out.Teleported = c.touchPad(stage)
	return out
}

// Bounded returns the input with a view that is finite and in range.
func (in Input) Bounded() Input {
	if !geom.Finite(mgl32.Vec3{in.Yaw, in.Pitch}) {
		in.Yaw, in.Pitch = 0, 0
	}
	in.Pitch = mgl32.Clamp(in.Pitch, -90, 90)
	return in
}

// Rules returns those by which c moves.
func (c *Character) Rules(stage *Stage) move.Rules {
	return move.Rules{Profile: stage.ProfileOf(c.Body), Gravity: c.Gravity, Mask: c.Mask(), Flight: c.flight(stage.Catalogue)}
}

// Mask returns what blocks c.
func (c *Character) Mask() bsp.Contents {
	if c.Monster {
		return collide.MaskMonster
	}
	return collide.MaskPlayer
}

// Act runs the weapon, once the character has moved by so much over its ground. It
// returns what Animate is to finish the tick with.
func (c *Character) Act(stage *Stage, in Input, moved mgl32.Vec3, inAir bool, out *Outcome) anim.Motion {
	motion := anim.Motion{
		Moved: moved.Vec2().Mul(1 / stage.Profile.UnitsPerMetre), Rose: moved[2] / stage.Profile.UnitsPerMetre, Elapsed: move.Tick,
		Yaw: in.Yaw, Pitch: in.Pitch, Mode: stage.AnimMode,
		InAir: inAir, Crouched: c.Move.Crouched, Dead: c.Move.Mode == move.Limp,
	}
	if motion.Dead {
		motion.Yaw, motion.Pitch = c.Gait.State.Yaw, 0
	} else if !c.Bodiless {
		c.useHands(stage.Catalogue, in, out)
		motion.Armed, motion.Holding = c.Arms.Weapon != 0, c.Arms.Spells.Casting != 0
	}
	if c.Mount.Ridden {
		motion.Seat = stage.Catalogue.Mounts.At(c.Mount.ID).Seat
	}
	if c.Move.Rolling() > 0 {
		motion.Roll = anim.Roll{Phase: c.Move.RollPhase(), Yaw: c.Move.RollYaw}
	}
	switch {
	case out.Fired && stage.Catalogue.Weapons.At(c.Arms.Weapon).Attack.IsBlow():
		c.Gait.Gesture(anim.GestureSwing)
	case out.Fired:
		c.Gait.Play(anim.RoleFire)
	case out.Jumped:
		c.Gait.Play(anim.RoleJump)
	}
	return motion
}

// useHands runs the weapon and the spells, both of which wait for a roll to end.
func (c *Character) useHands(catalogue *defs.Catalogue, in Input, out *Outcome) {
	rolling := c.Move.Rolling()
	if rolling > 0 {
		c.Arms.Reload, in.Spell, in.Buttons = max(c.Arms.Reload, rolling+1), 0, in.Buttons&^move.Scope
	}
	out.Fired, out.Dry = c.Arms.step(catalogue, in)
	c.Arms.Spells.step()
	if c.Arms.Spells.Ready(in.Spell) {
		c.Cast(catalogue, in.Spell)
		out.Cast = in.Spell
	}
}

// Animate steps the gait. It changes only c's Gait and floor, which is working space.
func (c *Character) Animate(stage *Stage, world move.World, motion anim.Motion, floor *FloorProbe) {
	if !motion.InAir {
		*floor = FloorProbe{world, c.Move.Origin, stage.Profile.UnitsPerMetre, max(stage.Profile.StepHeight+1, footReach*stage.Profile.UnitsPerMetre)}
		motion.Ground = floor
	}
	c.Gait.Step(stage.Rig(c.Model), motion)
}

// Eye returns where c looks and shoots from.
func (c *Character) Eye(stage *Stage) mgl32.Vec3 {
	return c.Move.Origin.Add(geom.Up(move.EyeHeight(stage.ProfileOf(c.Body), c.Move.Crouched)))
}

// Box returns c's movement box about its origin.
func (c *Character) Box(stage *Stage) bsp.Box {
	return move.Box(stage.ProfileOf(c.Body), c.Move.Crouched)
}

// Flags returns those of the flags that follow from c itself.
func (c *Character) Flags() Flags {
	var f Flags
	if !c.Move.OnGround {
		f |= InAir
	}
	if c.Move.Crouched {
		f |= Crouched
	}
	if c.Bodiless {
		f |= Bodiless
	}
	if c.Mount.Ridden {
		f |= Mounted
	}
	if c.Move.Lifted > 0 {
		f |= Lifted
	}
	if c.Move.Mode == move.Limp {
		f |= Dead
	} else if c.Gait.State.Action == anim.RoleFire || c.Arms.Spells.Casting != 0 {
		f |= Cast
	}
	return f
}

// footReach is how far above and below the origin a foot looks for floor, in metres.
const footReach = 0.6

// FloorProbe finds the floor under a foot.
type FloorProbe struct {
	world                move.World
	origin               mgl32.Vec3
	unitsPerMetre, reach float32
}

// Height implements anim.Ground.
func (p *FloorProbe) Height(offset mgl32.Vec2) (float32, bool) {
	foot := p.origin.Add(offset.Mul(p.unitsPerMetre).Vec3(0))
	t := p.world.Trace(collide.Sweep{Start: foot.Add(geom.Up(p.reach)), End: foot.Sub(geom.Up(p.reach)), Mask: collide.MaskShot})
	if t.StartSolid || !t.Hit() {
		return 0, false
	}
	height := t.End[2] - p.origin[2]
	if mgl32.Abs(height) < 4*collide.Skin {
		return 0, true // a level floor then costs nothing to send
	}
	return height / p.unitsPerMetre, true
}
