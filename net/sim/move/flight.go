package move

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// Flight is how a mount flies. The zero Flight is being on foot.
type Flight struct {
	// Speed and Sprint are in units a second, and Response is the seconds that it takes to gain or lose one.
	Speed, Sprint, Response float32
	Airspace
}

// Airspace is where a mount may go: up to Ceiling above Home, and Radius from it on
// the level. Either is 0 for no limit.
type Airspace struct {
	Home            mgl32.Vec3
	Radius, Ceiling float32
}

const (
	// ambleShare is the share of its Speed at which a mount walks.
	ambleShare = 0.35
	// A mount slows for the edge of its Airspace over about brakeTime seconds, and comes
	// back from beyond it at returnSpeed.
	brakeTime, returnSpeed = 0.25, 30
	// A lift raises a character by liftHeight, over about liftTime seconds.
	liftHeight, liftTime = 56, 0.3
)

func (b *body) rides() bool { return b.flight.Speed > 0 && b.Mode == Walking }

func (f *Flight) pace(buttons Buttons) float32 {
	switch {
	case buttons&Walk != 0:
		return f.Speed * ambleShare
	case buttons&Sprint != 0:
		return f.Sprint
	}
	return f.Speed
}

func (b *body) takeOff() {
	if b.OnGround {
		b.leaveGround()
	}
	b.OnLadder, b.Drift = false, mgl32.Vec3{}
}

// ride is a tick on a mount, which floats on liquids.
func (b *body) ride() {
	b.takeOff()
	wish := b.wishFreely()
	if b.Shoved == 0 {
		b.Velocity = approach(b.Velocity, wish, max(b.flight.Speed, length(wish), length(b.Velocity))*dt/b.flight.Response)
	}
	if b.Depth > 0 {
		b.Velocity[2] = max(b.Velocity[2], returnSpeed*float32(b.Depth))
	} else if b.Velocity[2] < 0 && b.world.Contents(raised(b.Origin, b.Velocity[2]*dt))&bsp.Liquid != 0 {
		b.Velocity[2] = 0
	}
	b.Velocity = b.flight.confine(b.Origin, b.Velocity)
	b.slide(b.Velocity.Add(b.Blown).Mul(dt), false)
}

// confine returns as much of a velocity as stays within the Airspace.
func (a *Airspace) confine(at, velocity mgl32.Vec3) mgl32.Vec3 {
	allowed := func(room float32) float32 { return max(room/brakeTime, -returnSpeed) }
	out := at.Sub(a.Home)
	if a.Ceiling > 0 {
		velocity[2] = min(velocity[2], allowed(a.Ceiling-out[2]))
	}
	if far := length(level(out)); a.Radius > 0 && far > 0 {
		way := level(out).Mul(1 / far)
		velocity = velocity.Sub(way.Mul(max(velocity.Dot(way)-allowed(a.Radius-far), 0)))
	}
	return velocity
}

// Lift raises a character off the ground, and hangs it there helpless for a time.
func Lift(s *State, d time.Duration) {
	if s.Lifted == 0 {
		s.Velocity = mgl32.Vec3{0, 0, liftHeight / liftTime}
	}
	s.Lifted = uint8(min(d/Tick, 255))
}

// hang is a tick of a lift.
func (b *body) hang() {
	b.takeOff()
	b.slide(b.Velocity.Mul(dt), false)
	b.Velocity = b.Velocity.Mul(1 - dt/liftTime)
	b.Lifted--
}
