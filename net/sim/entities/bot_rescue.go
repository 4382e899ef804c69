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
	// One that is cut off from the rest of a deathmatch first tries what there is to
	// press or ride, and then scrambles.
	scrambleAfter, cutOffLimit = 12 * time.Second, 25 * time.Second
	// longestFlight is more than any one throw, so it is a pad that throws straight up.
	longestFlight = 4 * time.Second
)

// rescue gets a bot out of places from which its routes do not.
type rescue struct {
	spell
	// airborne is the time since it was last settled.
	airborne time.Duration
	// cutOff is how long it has had no way to most of a deathmatch, and no fight.
	cutOff time.Duration
	// held is how long it has been waiting for a crusher.
	held time.Duration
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
	if r.cutOff > 0 {
		r.cutOff += move.Tick
	}
}

// judge notes whether a reach leaves the bot cut off.
func (r *rescue) judge(e *sim.Entity, reach *nav.Reach) {
	reached, all := spawnsWithin(e, reach, "info_player_deathmatch")
	if rulesOf(e).Deathmatch && reach.Whole() && 4*reached < all {
		r.cutOff = max(r.cutOff, move.Tick)
	} else {
		r.cutOff = 0
	}
}

// spawnsWithin counts the spawn points of a class.
func spawnsWithin(e *sim.Entity, reach *nav.Reach, class string) (reached, all int) {
	for other := range e.World().All() {
		if other.Class() != class {
			continue
		}
		all++
		if _, ok := reach.Nearest(other.Origin(), 48, 128); ok {
			reached++
		}
	}
	return reached, all
}

// escape takes over the bot's feet while it is getting nowhere.
func (b *bot) escape(e *sim.Entity) (nav.Heading, bool) {
	r, now := &b.rescue, e.World().Time()
	_, onLift := sim.As[*plat](e.Ground())
	switch {
	case r.length > hopelessAfter && now > b.hitAt+hopelessAfter/2 || r.airborne > 2*hopelessAfter || r.cutOff > cutOffLimit:
		giveUp(e)
	case r.cutOff >= scrambleAfter:
		b.scout.keepUp(e)
		if tickOf(e)%8 == 0 {
			r.judge(e, b.scout.reach)
		}
		return r.scramble(e), true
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

// waitsForCrusher reports whether a heading leads into the way of a crusher that is
// at work. One that never rests is passed as it draws back.
func (r *rescue) waitsForCrusher(e *sim.Entity, h nav.Heading) bool {
	const patience, stride = 10 * time.Second, 80
	ahead := collide.Placement{Origin: e.Origin().Add(h.Along.Mul(stride))}.Bounds(e.Box())
	for _, crusher := range waysFor(e).crushers {
		d, ok := sim.As[*door](crusher)
		if !ok || !crusher.Moving() || r.held > patience && d.out == d.startOpen || e.Ground() == nil {
			continue
		}
		way := grown(enclose(d.home.Bounds(crusher.Box()), d.away.Bounds(crusher.Box())), 0, -2, -2)
		if collide.Touching(way, ahead) && !collide.Touching(way, e.Bounds()) {
			r.held += move.Tick
			return r.held < 2*patience
		}
	}
	r.held = 0
	return false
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
	// From a pedestal every way is down.
	for _, safe := range [...]func(from, along mgl32.Vec3) bool{waysFor(e).Safe, waysFor(e).SafeDrop} {
		for _, turn := range [...]float32{0, 40, -40, 80, -80, 120, -120, 180} {
			if along := move.Direction(r.yaw+side*turn, 0); safe(e.Origin(), along.Mul(stride)) && room(e, along, 0, stride) == 1 {
				r.yaw = angleBetween(0, r.yaw+side*turn)
				return nav.Heading{Along: along}
			}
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
	// There is little speed to be gained in the air, so it jumps only from a run or at a wall.
	along := move.Direction(r.yaw, 0)
	ready := state.Velocity.Dot(along) > w.Stage().Profile.RunSpeed/2 || room(e, along, 0, knee) < 1
	return nav.Heading{Along: along, Bold: true, Face: state.Depth > 1, Jump: state.Depth > 1 || state.OnGround && !state.JumpHeld && ready}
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
