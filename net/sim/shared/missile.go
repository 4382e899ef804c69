package shared

import (
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

const (
	fuse       = 2500 * time.Millisecond
	flightTime = 8 * time.Second
	// lobShare is the share of its speed that a lobbed projectile gets upwards.
	lobShare = 0.25
	// blastKick is the speed that a blast gives for each point of damage, up to hardestBlast.
	blastKick, hardestBlast = 5, 200
	// RestSpeed is the speed of rebound under which a bouncing thing comes to rest.
	RestSpeed = 50
)

// Missile is what a client needs, besides a projectile's Trajectory, to foresee its
// flight and its blast. That Trajectory runs from the launch or the last bounce, and
// its Duration ends with the fuse.
type Missile struct {
	// Owner is the slot of whoever fired it, and Shot the low bits of their shot's number.
	Owner uint16
	Shot  uint8
	// Damage is at the centre of its blast. Without a Radius there is none.
	Damage int32
	Radius float32
	// Gravity is what a lobbed one falls by while it is in the air, in units a second squared.
	Gravity float32
}

// IsMissile reports whether an entity is a projectile.
func (s *State) IsMissile() bool { return s.Kind == KindProp && s.Trajectory.Duration > 0 }

// Launch returns the projectile of an attack as it leaves a point, along a unit
// direction, at a time on the clock of a world with some gravity.
func Launch(a *defs.Attack, from, direction mgl32.Vec3, at time.Duration, gravity float32) State {
	yaw, pitch := Bearing(direction)
	s := State{Kind: KindProp, Model: uint16(a.Projectile), Origin: from, Angles: mgl32.Vec3{pitch, yaw, 0}, Colour: color.RGBA{255, 255, 255, 255},
		Missile: Missile{Damage: int32(min(a.Damage, math.MaxInt32)), Radius: a.Radius}}
	path := &s.Trajectory
	path.Base.Origin, path.Base.Angles, path.Velocity, path.Start, path.Duration = from, s.Angles, direction.Mul(a.Speed), at, flightTime
	if a.Radius > 0 {
		s.Effects = EffectSmokeTrail
	}
	if a.Lobbed {
		path.Velocity[2] += a.Speed * lobShare
		path.Spin, path.Duration, s.Missile.Gravity = mgl32.Vec3{400, 0, 150}, fuse, gravity
	} else if a.Radius > 0 {
		s.Effects, s.Colour = s.Effects|EffectGlow, color.RGBA{255, 170, 90, 255}
	}
	return s
}

// Course returns where a projectile is at a time on the world's clock, and its
// velocity, if it meets nothing. On each tick that is where stepping would put it.
func Course(path *move.Trajectory, gravity float32, at time.Duration) (origin, velocity mgl32.Vec3) {
	seconds := float32(max(at-path.Start, 0).Seconds())
	origin, velocity = path.Base.Origin.Add(path.Velocity.Mul(seconds)), path.Velocity
	origin[2] -= gravity * seconds * (seconds + float32(move.Tick.Seconds())) / 2
	velocity[2] -= gravity * seconds
	return origin, velocity
}

// Bounce returns the velocity with which a thing rebounds from a surface, and
// whether it is so slow that it comes to rest there.
func Bounce(velocity, normal mgl32.Vec3) (after mgl32.Vec3, rests bool) {
	const springiness, grip = 0.5, 0.8
	into := velocity.Dot(normal)
	after = velocity.Sub(normal.Mul(into)).Mul(grip).Sub(normal.Mul(into * springiness))
	return after, normal[2] >= move.FloorNormal && after.Len() < RestSpeed
}

// Blast is an explosion. Its Damage falls to nothing at its Radius.
type Blast struct {
	At     mgl32.Vec3
	Damage int
	Radius float32
}

// Blow is what a Blast does to one body, at the point of it that is nearest.
type Blow struct {
	Damage      int
	Kick, Point mgl32.Vec3
}

// Strike returns what a blast does to a box with an eye. It reports false unless the
// box is in range, and open says that the way to some of it is clear.
func (b Blast) Strike(box bsp.Box, eye mgl32.Vec3, open func(to mgl32.Vec3) bool) (Blow, bool) {
	nearest, centre := geom.NearestIn(box, b.At), box.Min.Add(box.Max).Mul(0.5)
	share := 1 - nearest.Sub(b.At).Len()/b.Radius
	if !(share > 0) || !open(centre) && !open(eye) && !open(nearest) {
		return Blow{}, false
	}
	damage := int(float32(b.Damage)*share + 0.5)
	return Blow{damage, geom.Unit(centre.Sub(b.At)).Mul(blastKick * float32(min(damage, hardestBlast))), nearest}, true
}

// DirectKick returns what a projectile with a blast of some damage gives whoever it
// flies into, who is then spared the blast.
func DirectKick(velocity mgl32.Vec3, damage int) mgl32.Vec3 {
	return geom.Unit(velocity).Mul(blastKick * float32(damage))
}
