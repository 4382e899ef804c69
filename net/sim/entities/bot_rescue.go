package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
)

// A bot that gets nowhere first walks off wherever is safe, then runs and jumps
// wherever is open, and at last does as a player would with the kill command.
const (
	restlessAfter = 2200 * time.Millisecond
	recklessAfter = 3400 * time.Millisecond
	hopelessAfter = 12 * time.Second
	// longestFlight is more than any one throw, so it is a pad that throws straight up.
	longestFlight = 4 * time.Second
)

// rescue gets a bot out of places from which its routes do not.
type rescue struct {
	spell
	// airborne is the time since it was last settled.
	airborne time.Duration
	// It keeps to yaw until turnAt.
	yaw    float32
	turnAt time.Duration
}

func (r *rescue) watch(e *sim.Entity) {
	r.extend(e)
	r.airborne += move.Tick
	if settled(e) {
		r.airborne = 0
	}
}

// escape takes over the bot's feet while it is getting nowhere.
func (b *bot) escape(e *sim.Entity) (nav.Heading, bool) {
	r, now := &b.rescue, e.World().Time()
	_, onLift := sim.As[*plat](e.Ground())
	switch {
	case r.length > hopelessAfter && now > b.hitAt+hopelessAfter/2 || r.airborne > 2*hopelessAfter:
		giveUp(e)
	case r.length < restlessAfter && r.airborne < longestFlight, onLift && e.Ground().Moving() && r.length < stallLimit:
		return nav.Heading{}, false
	}
	b.dropGoal(now, errandTime)
	if b.scout.asked == nil {
		b.scout.forget()
	}
	if r.length < recklessAfter && r.airborne < longestFlight {
		return r.wander(e), true
	}
	return r.scramble(e), true
}

func giveUp(e *sim.Entity) {
	e.Hurt(sim.Damage{Attacker: e, Fatal: true, Direct: true, Cause: "gave up"})
}

// wander keeps on walking, and turns only as far as it must to be safe.
func (r *rescue) wander(e *sim.Entity) nav.Heading {
	const stride = 40
	if e.Ground() == nil {
		return nav.Heading{Along: move.Direction(r.yaw, 0).Mul(float32(min(e.Character().Move.Depth, 1)))}
	}
	side := float32(1 - 2*int(e.Handle().Slot%2))
	for _, turn := range [...]float32{0, 40, -40, 80, -80, 120, -120, 180} {
		if along := move.Direction(r.yaw+side*turn, 0); waysFor(e).Safe(e.Origin(), along.Mul(stride)) && room(e, along, 0, stride) == 1 {
			r.yaw = angleBetween(0, r.yaw+side*turn)
			return nav.Heading{Along: along}
		}
	}
	return nav.Heading{}
}

// scramble runs and jumps along the most open of a few ways, wherever it leads.
func (r *rescue) scramble(e *sim.Entity) nav.Heading {
	const tries, sight, knee = 6, 256, 30
	w, state := e.World(), e.Character().Move
	if w.Time() >= r.turnAt {
		r.turnAt = w.Time() + 800*time.Millisecond
		best := float32(-1)
		for range tries {
			yaw := 360 * w.Rand().Float32()
			if open := max(room(e, move.Direction(yaw, 0), 0, sight), room(e, move.Direction(yaw, 0), knee, sight)); open > best {
				best, r.yaw = open, yaw
			}
		}
	}
	return nav.Heading{Along: move.Direction(r.yaw, 0), Face: state.Depth > 1, Jump: state.Depth > 1 || state.OnGround && !state.JumpHeld}
}

// room returns the share of a distance that e could go, from a step and some more above its feet.
func room(e *sim.Entity, along mgl32.Vec3, above, distance float32) float32 {
	from := e.Origin().Add(mgl32.Vec3{0, 0, e.World().Stage().Profile.StepHeight + above})
	t := e.World().Trace(collide.Sweep{Box: e.Box(), Start: from, End: from.Add(along.Mul(distance)), Mask: collide.MaskPlayer}, e)
	if t.StartSolid {
		return 1 - min(above, 1) // A low roof need not stop a walk, but it does a jump.
	}
	return t.Fraction
}
