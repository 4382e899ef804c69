package move

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/sim/collide"
)

const (
	// dt is a Tick in seconds.
	dt = float32(Tick) / float32(time.Second)
	// gripTime is the seconds that the ground takes to start or stop a run.
	gripTime = 0.14
	// crouchShare is the share of a run that a crouch allows.
	crouchShare = 0.4
	// liftOff is the upward speed at which a shove parts feet from the ground.
	liftOff = 30
)

// body is a character during one Step.
type body struct {
	State
	cmd     Command
	profile *profile.Profile
	world   World
	box     bsp.Box
	mask    bsp.Contents
	gravity float32
	flight  Flight
	result  Result
	// trapped is set once a sweep has failed to get out of something.
	trapped bool
}

// Step moves a character through one Tick. It depends on nothing but its
// arguments, and does not allocate.
func Step(s *State, c Command, r Rules, w World) Result {
	b := body{
		State: *s, cmd: c.bounded(), profile: r.Profile, world: w,
		box: Box(r.Profile, s.Crouched), mask: r.Mask, gravity: r.Profile.Gravity, flight: r.Flight,
	}
	if r.Mask == 0 {
		b.mask = collide.MaskPlayer
	}
	if r.Gravity != 0 {
		b.gravity *= r.Gravity
	}
	if b.Mode == Limp {
		b.cmd = Command{}
	}
	if speed := length(b.Velocity); speed > b.profile.TopSpeed {
		b.Velocity = b.Velocity.Mul(b.profile.TopSpeed / speed)
	} else if speed != speed {
		b.Velocity = mgl32.Vec3{}
	}
	b.catchWind()
	b.startRoll()
	b.changePosture()
	b.travelOrEscape()
	b.soak()
	b.JumpHeld = b.cmd.Buttons&Jump != 0 && (b.JumpHeld || b.result.Jumped)
	if b.Shoved > 0 {
		b.Shoved--
	}
	*s = b.State
	return b.result
}

// bounded returns the command with every number finite and in range.
func (c Command) bounded() Command {
	bound := func(x, limit float32) float32 {
		if x != x {
			return 0
		}
		return mgl32.Clamp(x, -limit, limit)
	}
	c.Forward, c.Right = bound(c.Forward, 1), bound(c.Right, 1)
	c.Yaw, c.Pitch = bound(c.Yaw, 1e9), bound(c.Pitch, 90)
	if size := sqrt(c.Forward*c.Forward + c.Right*c.Right); size > 1 {
		c.Forward, c.Right = c.Forward/size, c.Right/size
	}
	return c
}

// travelOrEscape makes the tick's move. Being inside something is rare, so it
// is noticed on the way, and the move is then made again from a free place.
func (b *body) travelOrEscape() {
	before, result := b.State, b.result
	b.travel()
	if !b.trapped {
		return
	}
	b.State, b.result = before, result
	if !b.free() {
		b.Velocity, b.result.Stuck = mgl32.Vec3{}, true
		return
	}
	b.travel()
}

func (b *body) travel() {
	switch {
	case b.Lifted > 0:
		b.hang()
	case b.Mode == Flying || b.Mode == Noclip:
		b.fly()
	case b.rides():
		b.ride()
	default:
		b.travelAfoot()
	}
}

func (b *body) travelAfoot() {
	if b.OnGround && (b.Velocity[2] > liftOff || b.gravity < 0) {
		b.leaveGround()
	}
	b.OnLadder = b.holdsLadder()
	if b.OnLadder {
		b.climb()
		return
	}
	if b.swims() {
		b.swim()
		return
	}
	if b.OnGround && b.cmd.Buttons&Jump != 0 && !b.JumpHeld && b.Rolling() == 0 {
		b.Velocity[2], b.result.Jumped = b.profile.JumpSpeed, true
		b.leaveGround()
	}
	if b.OnGround {
		b.run()
	} else {
		b.fall()
	}
}

// catchWind takes up the winds that were touched since the last Step. Their level
// part carries the character, who keeps it on leaving them. Their upward part is
// an acceleration, which works against gravity.
func (b *body) catchWind() {
	if b.Wind == (mgl32.Vec3{}) && b.Blown != (mgl32.Vec3{}) {
		b.Velocity = b.Velocity.Add(level(b.Blown))
	}
	b.Wind, b.Blown = mgl32.Vec3{}, approach(mgl32.Vec3{}, b.Wind, b.profile.TopSpeed)
	b.gravity -= b.Blown[2]
}

func (b *body) isPlayer() bool { return b.mask&bsp.PlayerClip != 0 }

// pace is the speed that a command of full length asks for.
func (b *body) pace() float32 {
	if b.rides() {
		return b.flight.pace(b.cmd.Buttons)
	}
	pace := Pace(b.profile, b.cmd.Buttons)
	if b.Crouched {
		pace = min(pace, b.profile.RunSpeed*crouchShare)
	}
	if b.Depth >= waistDeep && b.Mode == Walking {
		pace *= swimShare
	}
	return pace
}

// wish is the level velocity that the command asks for.
func (b *body) wish() mgl32.Vec3 {
	if b.cmd.Forward == 0 && b.cmd.Right == 0 {
		return mgl32.Vec3{}
	}
	sin, cos := sincos(b.cmd.Yaw)
	pace := b.pace()
	forward, right := b.cmd.Forward*pace, b.cmd.Right*pace
	return mgl32.Vec3{forward*cos + right*sin, forward*sin - right*cos, 0}
}

// grip changes the velocity straight towards wish. There is no friction to work
// against, so a steady speed is exactly the one asked for, even in a turn.
func (b *body) grip(wish mgl32.Vec3, seconds float32) {
	scale := max(b.profile.RunSpeed, length(wish), length(b.Velocity))
	b.Velocity = approach(b.Velocity, wish, scale*dt/seconds)
}

func (b *body) trace(from, to mgl32.Vec3) collide.Trace {
	t := b.world.Trace(collide.Sweep{Box: b.box, Start: from, End: to, Mask: b.mask})
	b.trapped = b.trapped || t.AllSolid
	return t
}

func (b *body) fits(box bsp.Box, at mgl32.Vec3) bool {
	return !b.world.Trace(collide.Sweep{Box: box, Start: at, End: at, Mask: b.mask}).StartSolid
}
