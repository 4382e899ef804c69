package game

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// crowd steers the NPCs. They move as players do, by commands.
type crowd struct {
	npcs, wanderers []*sim.Entity
	rings           []*ring
	// gathering is nil once all are on their rings.
	gathering *gathering
	// since is when the gathering began, and then when the cycle did.
	since time.Duration
}

// NPCCycle returns what circling NPCs do at a time after they set off: 2 s idle,
// 4 s each at a walk, a run and a sprint, then a jump on the spot, and again.
// The speed is in metres a second.
func NPCCycle(at time.Duration) (speed float32, jump bool) {
	const braking, leap = 300 * time.Millisecond, time.Second
	at %= 14*time.Second + braking + leap
	switch {
	case at < 2*time.Second:
		return 0, false
	case at < 6*time.Second:
		return anim.WalkSpeed, false
	case at < 10*time.Second:
		return anim.RunSpeed, false
	case at < 14*time.Second:
		return anim.SprintSpeed, false
	}
	return 0, at >= 14*time.Second+braking && at < 14*time.Second+braking+leap/4
}

func (c *crowd) halt() {
	for _, e := range c.npcs {
		steer(e, mgl32.Vec3{}, e.Input().Yaw, 0)
	}
	c.rings, c.wanderers, c.gathering = nil, nil, nil
}

// formRings sends the NPCs to new rings, and returns how many have a place.
func (g *Game) formRings(s *scout) (walking int) {
	c := &g.crowd
	waiting := slices.Clone(g.NPCs())
	c.halt()
	c.since = g.Time()
	for _, r := range s.planRings(len(waiting)) {
		if len(r.places) > 0 {
			r.npcs = make([]*sim.Entity, len(r.places))
			c.rings = append(c.rings, r)
		}
	}
	// Those who are at a place already keep it; each other place takes the nearest that is left.
	for _, within := range [...]float32{s.spacing, math.MaxFloat32} {
		for _, r := range c.rings {
			for i, at := range r.places {
				if r.npcs[i] != nil {
					continue
				}
				if n, distance := nearest(waiting, at); distance <= within {
					r.npcs[i] = waiting[n]
					waiting = slices.Delete(waiting, n, n+1)
					walking++
				}
			}
		}
	}
	g.standAside(waiting, s)
	c.gathering = g.newGathering(c.rings)
	return walking
}

// standAside takes NPCs that have no place out of the way of those that do. Any
// for which there is no floor left either go wandering.
func (g *Game) standAside(spare []*sim.Entity, s *scout) {
	c := &g.crowd
	inTheWay := func(at mgl32.Vec3) bool {
		return slices.ContainsFunc(c.rings, func(r *ring) bool { return s.cross(r, &ring{centre: at}) })
	}
	spots := s.spots
	for _, e := range spare {
		if !inTheWay(e.Origin()) {
			continue
		}
		if i := slices.IndexFunc(spots, func(at mgl32.Vec3) bool { return !inTheWay(at) && !g.occupied(at, e) }); i >= 0 {
			e.Teleport(spots[i], e.Input().Yaw)
			spots = spots[i+1:]
		} else {
			c.wanderers, spots = append(c.wanderers, e), nil
		}
	}
}

func nearest(all []*sim.Entity, to mgl32.Vec3) (index int, distance float32) {
	distance = float32(math.Inf(1))
	for i, e := range all {
		if d := e.Origin().Sub(to).Len(); d < distance {
			index, distance = i, d
		}
	}
	return index, distance
}

func (g *Game) steerCrowd() {
	c := &g.crowd
	for _, e := range c.wanderers {
		if !lost(e) {
			wander(e)
		}
	}
	if c.gathering != nil {
		if !c.gathering.step(g, g.Time()-c.since > gatherTime) {
			return
		}
		c.gathering, c.since = nil, g.Time()
	}
	speed, jump := NPCCycle(g.Time() - c.since)
	for _, r := range c.rings {
		r.npcs = slices.DeleteFunc(r.npcs, lost)
		r.circle(speed*g.Stage().Profile.UnitsPerMetre, jump)
	}
}

func (r *ring) angleOf(e *sim.Entity) float32 {
	angle, _ := shared.Bearing(e.Origin().Sub(r.centre))
	return angle
}

// circle steers a ring's NPCs round it at a speed in units a second. Each makes
// for the middle of the gap between its neighbours, so they even out after any
// upset without passing one another.
func (r *ring) circle(speed float32, jump bool) {
	const evenOut, mostChange, closeIn = 1, 0.3, 6
	var buttons move.Buttons
	if jump {
		buttons = move.Jump
	}
	for i, e := range r.npcs {
		angle, n := r.angleOf(e), len(r.npcs)
		ahead := geom.WrapDegrees(r.angleOf(r.npcs[(i+1)%n]) - angle)
		behind := geom.WrapDegrees(angle - r.angleOf(r.npcs[(i+n-1)%n]))
		offset := mgl32.DegToRad(ahead-behind) / 2 * r.radius
		pace := speed + mgl32.Clamp(evenOut*offset, -mostChange*speed, mostChange*speed)
		// It aims along the chord that it will cover in this tick.
		yaw := angle + 90 + mgl32.RadToDeg(pace*geom.TickSeconds/r.radius)/2
		astray := e.Origin().Sub(r.centre).Vec2().Len() - r.radius
		inwards := move.Direction(angle, 0).Mul(-mgl32.Clamp(closeIn*astray, -speed, speed))
		steer(e, geom.Unit(move.Direction(yaw, 0).Mul(pace).Add(inwards)).Mul(pace), yaw, buttons)
	}
}

// steer drives a character at a level velocity, while it turns to face a yaw.
func steer(e *sim.Entity, velocity mgl32.Vec3, yaw float32, buttons move.Buttons) {
	const fastestTurn = 15 // degrees in a tick
	facing := e.Input().Yaw
	turn := float32(math.Remainder(float64(yaw-facing), 360))
	facing = geom.WrapDegrees(facing + mgl32.Clamp(turn, -fastestTurn, fastestTurn))
	ahead, share := move.Direction(facing, 0), velocity.Mul(1/e.World().Stage().Profile.SprintSpeed)
	e.Drive(shared.Input{Command: move.Command{
		Forward: share.Dot(ahead), Right: share[0]*ahead[1] - share[1]*ahead[0], Yaw: facing, Buttons: buttons | move.Sprint,
	}})
}

// wander walks or runs an NPC straight on, and turns it from walls and ledges.
func wander(e *sim.Entity) {
	const lookEvery = 8 // ticks
	w, in := e.World(), e.Input()
	speed := [...]float32{anim.WalkSpeed, anim.WalkSpeed, anim.RunSpeed}[e.Handle().Slot%3] * w.Stage().Profile.UnitsPerMetre
	turn := e.Outcome().Blocked
	if !turn && (int(w.Time()/move.Tick)+int(e.Handle().Slot))%lookEvery == 0 {
		step := w.Stage().Profile.StepHeight
		ahead := e.Origin().Add(move.Direction(in.Yaw, 0).Mul(speed*geom.TickSeconds*lookEvery + w.Stage().Profile.HalfWidth))
		ground := collide.Sweep{Start: ahead.Add(geom.Up(2 * step)), End: ahead.Sub(geom.Up(2 * step)), Mask: collide.MaskShot}
		t := w.Trace(ground, nil)
		turn = t.StartSolid || !t.Hit()
	}
	if turn {
		in.Yaw = geom.WrapDegrees(in.Yaw + 60 + 120*w.Rand().Float32())
	}
	in.Forward, in.Buttons = speed/w.Stage().Profile.SprintSpeed, move.Sprint
	e.Drive(in)
}
