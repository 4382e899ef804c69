package game

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// An NPC is put at its place only if it finds no way there, is stuck for
// stuckTime, or is still on its way after gatherTime.
const stuckTime, gatherTime = 4 * time.Second, 30 * time.Second

// gathering is the NPCs' run to their rings.
type gathering struct {
	ways *nav.Graph `save:"cache"`
	// runners are in the order of the rings and their places.
	runners []*runner
	bySlot  map[uint16]*runner
}

// runner is one place on a ring, and the journey to it.
type runner struct {
	ring  *ring
	index int
	pilot nav.Pilot
	// was is where the NPC stood at since, when it last got anywhere.
	was   mgl32.Vec3
	since time.Duration
	// partner is whom its place was last swapped with, which is not undone before settled.
	partner *runner
	settled time.Duration
}

func (r *runner) npc() *sim.Entity  { return r.ring.npcs[r.index] }
func (r *runner) place() mgl32.Vec3 { return r.ring.places[r.index] }

// chart returns the ways about the world as it is now.
func (g *Game) chart() *nav.Graph {
	p := g.Stage().Profile
	l := nav.Layout{Solid: g.Stage().Map, Rules: move.Rules{Profile: p, Gravity: g.Gravity() / p.Gravity, Mask: maskWalker}, MaxDrop: 4 * p.Height}
	for e := range g.All() {
		switch {
		case e.Hazard:
			l.Hazards = append(l.Hazards, nav.Hazard{Bounds: e.Bounds()})
		case e.Handle().Slot == 0 || e.Solidity() < sim.SolidBox || IsNPC(e):
		case e.Kind() == shared.KindBrush:
			l.Fixtures = append(l.Fixtures, nav.Fixture{Model: int(e.State().Model), At: collide.Placement{Origin: e.Origin(), Angles: e.Angles()}, Bounds: e.Bounds()})
		default:
			l.Fixtures = append(l.Fixtures, nav.Fixture{Bounds: e.Bounds()})
		}
	}
	return nav.New(l)
}

func (g *Game) newGathering(rings []*ring) *gathering {
	all := &gathering{bySlot: map[uint16]*runner{}}
	for _, ring := range rings {
		for i, e := range ring.npcs {
			const search = 6000 // places, which is more floor than rings are looked for on
			r := &runner{ring: ring, index: i, pilot: nav.Pilot{Limit: search}, was: e.Origin(), since: g.Time()}
			all.runners, all.bySlot[e.Handle().Slot] = append(all.runners, r), r
		}
	}
	return all
}

// step runs the NPCs towards their places, and reports whether all are there.
func (g *gathering) step(in *Game, late bool) (arrived bool) {
	if g.ways == nil {
		g.ways = in.chart()
	}
	arrived = true
	for _, r := range g.runners {
		if !lost(r.npc()) {
			g.changePlaces(r)
		}
	}
	for _, r := range g.runners {
		if !lost(r.npc()) && !r.approach(g.ways, late) {
			arrived = false
		}
	}
	return arrived
}

// changePlaces has two who meet swap goals if that shortens their ways, so that
// whoever blocks a passage moves on instead of having to be passed.
func (g *gathering) changePlaces(r *runner) {
	e := r.npc()
	step := e.Outcome()
	for _, bump := range step.Bumps() {
		other := g.bySlot[bump.Slot]
		if other == nil || other == r || lost(other.npc()) || other == r.partner && e.World().Time() < r.settled {
			continue
		}
		o := other.npc()
		cost := func(e *sim.Entity, r *runner) float32 { return e.Origin().Sub(r.place()).LenSqr() }
		// The way round a wall may lead away from the place, so one who is there always gives way.
		if there(o, other.place()) && e.World().Time()-r.since > time.Second/2 || cost(e, other)+cost(o, r) < cost(e, r)+cost(o, other) {
			r.ring.npcs[r.index], other.ring.npcs[other.index] = o, e
			g.bySlot[e.Handle().Slot], g.bySlot[o.Handle().Slot] = other, r
			r.was, other.was = other.was, r.was
			r.since, other.since = e.World().Time(), e.World().Time()
			r.partner, other.partner = other, r
			r.settled, other.settled = e.World().Time()+2*time.Second, e.World().Time()+2*time.Second
			r.pilot.Reset()
			other.pilot.Reset()
			return
		}
	}
}

func there(e *sim.Entity, place mgl32.Vec3) bool {
	const closeEnough = 3
	way := place.Sub(e.Origin())
	return way.Vec2().Len() < closeEnough && mgl32.Abs(way[2]) < e.World().Stage().Profile.StepHeight
}

// approach steers an NPC towards its place, and reports whether it is there.
func (r *runner) approach(ways *nav.Graph, late bool) bool {
	const slowing = 8 // the share of what is left that it covers in a second
	e, place := r.npc(), r.place()
	w, at := Of(e.World()), e.Origin()
	p := w.Stage().Profile
	if there(e, place) {
		r.since = w.Time()
		steer(e, mgl32.Vec3{}, r.ring.angleOf(e)+90, 0)
		return true
	}
	way := place.Sub(at)
	h := nav.Heading{Along: geom.Unit(way.Vec2().Vec3(0))}
	if way.Len() > 2*p.HalfWidth || w.traceWalker(at.Add(geom.Up(p.StepHeight)), place.Add(geom.Up(p.StepHeight))).Hit() {
		if planned := r.pilot.Steer(ways, int64(w.Time()/move.Tick), new(e.Character().Move), place); planned.Progress != nav.Arrived {
			h = planned
		}
	} else if e.Outcome().Blocked {
		yaw, _ := shared.Bearing(way)
		h.Along = move.Direction(yaw-70, 0) // everyone passes on the right
	}
	if e.Character().Move.OnGround && !h.Jump && !h.Hurry && h.Rise > -2*p.StepHeight {
		h.Along = avoidLedges(e, h.Along, min(way.Len(), 1.25*p.HalfWidth))
	}
	if at.Sub(r.was).Len() > p.HalfWidth || h.Progress == nav.Planning {
		r.was, r.since = at, w.Time()
	}
	if late || w.Time()-r.since > stuckTime {
		e.Teleport(place, e.Input().Yaw)
		steer(e, mgl32.Vec3{}, r.ring.angleOf(e)+90, 0)
		return true
	}
	run(e, h, min(anim.RunSpeed*p.UnitsPerMetre, slowing*way.Len()))
	return false
}

// avoidLedges turns a heading until there is floor a reach along it. A route is
// safe, but one who has been jostled off it would cut its corners.
func avoidLedges(e *sim.Entity, along mgl32.Vec3, reach float32) mgl32.Vec3 {
	yaw, _ := shared.Bearing(along)
	for _, turn := range [...]float32{0, 35, -35, 70, -70, 110, -110} {
		way := move.Direction(yaw+turn, 0)
		ahead := e.Origin().Add(way.Mul(reach))
		if Of(e.World()).traceWalker(ahead, ahead.Sub(geom.Up(3*e.World().Stage().Profile.StepHeight))).Hit() {
			return way.Mul(along.Len())
		}
	}
	return along
}

// run follows a pilot's heading at a speed, unless that asks for a sprint.
func run(e *sim.Entity, h nav.Heading, speed float32) {
	var buttons move.Buttons
	if h.Jump {
		buttons = move.Jump
	}
	if h.Hurry {
		speed = e.World().Stage().Profile.SprintSpeed
	}
	yaw, moving := h.Yaw()
	if !moving {
		yaw = e.Input().Yaw
	}
	steer(e, h.Along.Mul(speed), yaw, buttons)
}
