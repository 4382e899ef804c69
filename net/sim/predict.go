package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// Character is the part of a character that its player's client predicts. It is
// plain data: copy it to save it. In each tick the client resets its Obstacles
// to the new time and calls Ride and then Step, which are what the World runs.
type Character struct {
	Move move.State
	Gait anim.Animator
	Arms Arms
	// Model chooses the rig.
	Model uint16
	// Gravity scales the profile's. Zero counts as 1.
	Gravity float32
	// Monster makes monster clip block it, in place of player clip.
	Monster bool
	// Pad is the jump pad that Step predicts. The World touches the trigger itself.
	Pad Pad
}

// Outcome is what happened during a Character's Step.
type Outcome struct {
	move.Result
	// Fired is set where Arms.Weapon went off, and Dry where it was empty.
	Fired, Dry bool
}

// Restore sets c to what the server said of it at the end of one tick.
func (c *Character) Restore(status Status, state State) {
	c.Move, c.Gravity, c.Pad = status.Move, status.Gravity, status.Pad
	c.Arms = Arms{Weapon: status.Weapon, Weapons: status.Weapons, Ammo: status.Ammo, Reload: status.Reload}
	c.Gait.State, c.Model = state.Anim, state.Model
}

// Step takes c through one tick: movement, the weapon, and then the gait. It
// does not allocate.
func (c *Character) Step(stage *Stage, world move.World, in Input) Outcome {
	in = in.bounded()
	from := c.Move.Origin
	out := Outcome{Result: move.Step(&c.Move, in.Command, c.rules(stage), world)}
	c.act(stage, stage.Rig(c.Model), world, in, c.Move.Origin.Sub(from), !c.Move.OnGround, &out)
	c.touchPad(stage)
	return out
}

// bounded returns the input with a view that is finite and in range.
func (in Input) bounded() Input {
	if !finite(mgl32.Vec3{in.Yaw, in.Pitch}) {
		in.Yaw, in.Pitch = 0, 0
	}
	in.Pitch = mgl32.Clamp(in.Pitch, -90, 90)
	return in
}

func (c *Character) rules(stage *Stage) move.Rules {
	return move.Rules{Profile: stage.Profile, Gravity: c.Gravity, Mask: c.mask()}
}

func (c *Character) mask() bsp.Contents {
	if c.Monster {
		return collide.MaskMonster
	}
	return collide.MaskPlayer
}

// act is the rest of a tick, once the character has moved by so much over its ground.
func (c *Character) act(stage *Stage, rig *anim.Rig, world move.World, in Input, moved mgl32.Vec3, inAir bool, out *Outcome) {
	motion := anim.Motion{
		Moved: moved.Vec2().Mul(1 / stage.Profile.UnitsPerMetre), Rose: moved[2] / stage.Profile.UnitsPerMetre, Elapsed: move.Tick,
		Yaw: in.Yaw, Pitch: in.Pitch, Mode: stage.AnimMode,
		InAir: inAir, Crouched: c.Move.Crouched, Dead: c.Move.Mode == move.Limp,
	}
	if motion.Dead {
		motion.Yaw, motion.Pitch = c.Gait.State.Yaw, 0
	} else {
		out.Fired, out.Dry = c.Arms.step(in)
		motion.Armed = c.Arms.Weapon != NoWeapon
	}
	switch {
	case out.Fired:
		c.Gait.Play(anim.RoleFire)
	case out.Jumped:
		c.Gait.Play(anim.RoleJump)
	}
	if !inAir {
		stage.floor = floorProbe{world, c.Move.Origin, stage.Profile.UnitsPerMetre, max(stage.Profile.StepHeight+1, footReach*stage.Profile.UnitsPerMetre)}
		motion.Ground = &stage.floor
	}
	c.Gait.Step(rig, motion)
}

// Eye returns where c looks and shoots from.
func (c *Character) Eye(stage *Stage) mgl32.Vec3 {
	return c.Move.Origin.Add(up(move.EyeHeight(stage.Profile, c.Move.Crouched)))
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
	if c.Move.Mode == move.Limp {
		f |= Dead
	} else if c.Gait.State.Action == anim.RoleFire {
		f |= Cast
	}
	return f
}

// footReach is how far above and below the origin a foot looks for floor, in metres.
const footReach = 0.6

// floorProbe finds the floor under a foot.
type floorProbe struct {
	world                move.World
	origin               mgl32.Vec3
	unitsPerMetre, reach float32
}

func (p *floorProbe) Height(offset mgl32.Vec2) (float32, bool) {
	foot := p.origin.Add(offset.Mul(p.unitsPerMetre).Vec3(0))
	t := p.world.Trace(collide.Sweep{Start: foot.Add(up(p.reach)), End: foot.Sub(up(p.reach)), Mask: collide.MaskShot})
	if t.StartSolid || !t.Hit() {
		return 0, false
	}
	height := t.End[2] - p.origin[2]
	if mgl32.Abs(height) < 4*collide.Skin {
		return 0, true // a level floor then costs nothing to send
	}
	return height / p.unitsPerMetre, true
}

// Ride carries and pushes c with the movers of the tick to which o was reset.
// It returns the degrees of yaw by which the view should turn with the ground.
func (c *Character) Ride(o *Obstacles) (turned float32) {
	for i := range o.brushes {
		if b := &o.brushes[i]; b.liquid == 0 && b.at != b.was {
			yaw, _ := c.yield(o, b)
			turned += yaw
		}
	}
	return turned
}

// yield moves c along with one mover, and reports false where c is in its way.
func (c *Character) yield(o *Obstacles, b *brushObstacle) (turned float32, ok bool) {
	if c.Move.Mode == move.Noclip {
		return 0, true
	}
	riding := c.Move.OnGround && c.Move.Ground == b.slot
	body := collide.Sweep{Box: move.Box(o.stage.Profile, c.Move.Crouched), Start: c.Move.Origin, Mask: c.mask()}
	to, ok := o.displace(b, body, riding)
	if ok && riding {
		turned = move.Carry(&c.Move, b.was, b.at)
		s := &c.Gait.State
		s.Yaw, s.LegYaw = wrapDegrees(s.Yaw+turned), wrapDegrees(s.LegYaw+turned)
	}
	c.Move.Origin = to
	return turned, ok
}

// displace returns where a mover leaves a body that is at body.Start, and false
// where there is no room for it. Other bodies do not count: they step apart
// afterwards, so that nobody is crushed for standing in a crowd.
func (o *Obstacles) displace(b *brushObstacle, body collide.Sweep, riding bool) (mgl32.Vec3, bool) {
	clearAt := func(p mgl32.Vec3) bool {
		s := collide.Sweep{Box: body.Box, Start: p, End: p, Mask: body.Mask}
		return !o.stage.Map.Trace(int(b.model), b.at, s).StartSolid
	}
	// What a mapper or a teleporter put inside a mover is left there.
	if body.End = body.Start; !riding && !o.engulfs(b, body) {
		return body.Start, true
	}
	along := b.at.ToWorld(b.was.ToLocal(body.Start)).Sub(body.Start)
	// A box does not tilt with a model, and so may need more than the model's own motion.
	for _, by := range [...]mgl32.Vec3{along, along.Add(up(2 * collide.Skin)), along.Add(up(along.Len())), along.Mul(2), {}} {
		body.End = body.Start.Add(by)
		t := o.stage.Map.Trace(0, collide.Placement{}, body)
		if o.meetBrushes(&body, &t, b.slot); !t.AllSolid && clearAt(t.End) {
			return t.End, true
		}
	}
	return body.Start, false
}

// engulfs reports whether a mover has just moved into a body that is at rest.
func (o *Obstacles) engulfs(b *brushObstacle, body collide.Sweep) bool {
	return o.stage.Map.Trace(int(b.model), b.at, body).StartSolid && !o.stage.Map.Trace(int(b.model), b.was, body).StartSolid
}

func wrapDegrees(angle float32) float32 {
	if angle >= 0 && angle < 360 {
		return angle
	}
	return float32(math.Mod(math.Mod(float64(angle), 360)+360, 360))
}
