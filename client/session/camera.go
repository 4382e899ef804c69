package session

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// Lengths here are in metres.
const (
	steepestPitch = 89
	// In the third person the camera is on a boom over the right shoulder.
	boomLength, boomRise, boomSide = 2.5, 0.25, 0.45
	// bobDepth is how far a running step dips the view, landDepth a landing and rollDepth a roll.
	bobDepth, landDepth, rollDepth = 0.018, 0.09, 0.45
)

// camera is where the player looks from.
type camera struct {
	yaw, pitch float32
	// eye is where shots leave from, and origin where the picture is taken.
	// They differ only in the third person.
	eye, origin mgl32.Vec3
	// height is the eye's above the feet, before any bob.
	height float32
	// boom is the share of the boom that walls leave free.
	boom float32
	// ground and groundYaw are what was ridden in the last frame.
	ground    uint16
	groundYaw float32

	// The weapon in view is kicked back by recoil, and lowered while it changes.
	weapon          defs.WeaponID
	recoil, lowered float32
	// sway is how far, in degrees, the weapon trails the view's yaw and pitch.
	sway mgl32.Vec2
	jolt jolt
	// scope is how far one that magnifies by power has come to the eye, from 0 to 1.
	scope, power float32
}

func (c *camera) turn(controls Controls) {
	if sum := controls.Yaw + controls.Pitch; sum-sum != 0 {
		return
	}
	c.yaw = float32(math.Mod(float64(c.yaw+controls.Yaw), 360))
	c.pitch = mgl32.Clamp(c.pitch+controls.Pitch, -steepestPitch, steepestPitch)
	const trail, furthest = 0.06, 2.5
	c.sway[0] = mgl32.Clamp(c.sway[0]-controls.Yaw*trail, -furthest, furthest)
	c.sway[1] = mgl32.Clamp(c.sway[1]-controls.Pitch*trail, -furthest, furthest)
}

// follow puts the camera at a height above the drawn player's feet.
func (c *camera) follow(l *level, height float32, elapsed time.Duration) {
	body, scale := &l.player.drawn, l.bsp.Profile.UnitsPerMetre
	c.height = height
	c.followJolt(elapsed)
	c.followScope(l.weapon(body.Weapon), l.session.Status().Scoped, elapsed)
	c.turnWithGround(wire.Find(l.brushes, body.Ground))
	if l.session.Options.Bob && !l.session.Options.ThirdPerson {
		_, dip := stride(&body.Anim)
		height -= (dip*bobDepth + body.Anim.Land*landDepth + body.Anim.Roll.Tuck()*rollDepth) * scale
	}
	c.eye = body.Origin.Add(mgl32.Vec3{0, 0, height})
	c.origin = c.eye
	if l.session.Options.ThirdPerson && l.player.own.Status.Follows == 0 {
		c.pullBack(l, elapsed)
	}

	if body.Weapon != c.weapon {
		c.weapon, c.lowered = body.Weapon, 1
	}
	c.recoil *= decay(elapsed, 90*time.Millisecond)
	c.lowered *= decay(elapsed, l.weapon(body.Weapon).Draw/3+time.Millisecond)
	c.sway = c.sway.Mul(decay(elapsed, 90*time.Millisecond))
}

// turnWithGround turns the view as a platform is drawn to turn.
func (c *camera) turnWithGround(ground *shared.State) {
	if ground == nil {
		c.ground = 0
		return
	}
	if ground.Handle.Slot == c.ground {
		c.yaw += ground.Angles[1] - c.groundYaw
	}
	c.ground, c.groundYaw = ground.Handle.Slot, ground.Angles[1]
}

// pullBack swings the boom out gently, but in at once where a wall is in the way.
func (c *camera) pullBack(l *level, elapsed time.Duration) {
	scale := l.bsp.Profile.UnitsPerMetre
	boom := move.Direction(c.yaw, c.pitch).Mul(-boomLength * scale).Add(move.Direction(c.yaw-90, 0).Mul(boomSide * scale))
	boom[2] += boomRise * scale
	const clearance = 0.2 / boomLength
	trace := l.player.obstacles.Trace(collide.Sweep{Start: c.eye, End: c.eye.Add(boom), Mask: bsp.Solid | bsp.Sky})
	free := min(max(trace.Fraction-clearance, 0), 1-c.scope)
	c.boom = min(free, free+(c.boom-free)*decay(elapsed, 150*time.Millisecond))
	c.origin = c.eye.Add(boom.Mul(c.boom))
	// A rider can fly along a ceiling, which the boom would graze and the picture cut through.
	headroom := 0.3 * scale * c.boom
	above := l.player.obstacles.Trace(collide.Sweep{Start: c.origin, End: c.origin.Add(mgl32.Vec3{0, 0, headroom}), Mask: bsp.Solid})
	c.origin[2] -= headroom * (1 - above.Fraction)
}

// stride returns how far a body has swung to the side, from -1 to 1, and dipped,
// from 0 to 1, in its gait.
func stride(s *anim.State) (side, dip float32) {
	strength := min(s.Speed/anim.RunSpeed, 1) * (1 - s.Air)
	sin := float32(math.Sin(2 * math.Pi * float64(s.Phase)))
	return sin * strength, (1 - sin*sin) * strength
}

// View returns where the player's shots leave from, and their yaw and pitch.
func (s *Session) View() (eye mgl32.Vec3, yaw, pitch float32) {
	if !s.playing() {
		return eye, 0, 0
	}
	c := &s.level.camera
	return c.eye, c.yaw, c.pitch
}
