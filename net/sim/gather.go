package sim

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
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
	ways *nav.Graph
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

func (r *runner) npc() *Entity      { return r.ring.npcs[r.index] }
func (r *runner) place() mgl32.Vec3 { return r.ring.places[r.index] }

func (w *World) newGathering(rings []*ring) *gathering {
	p := w.stage.Profile
	l := nav.Layout{Solid: w.stage.Map, Rules: move.Rules{Profile: p, Gravity: w.gravity, Mask: maskWalker}, MaxDrop: 4 * p.Height}
	for e := range w.All() {
		switch {
		case e.Hazard:
			l.Hazards = append(l.Hazards, e.bounds)
		case e.handle.Slot == 0 || !e.blocks() || e.IsNPC():
		case e.kind == shared.KindBrush:
			l.Fixtures = append(l.Fixtures, nav.Fixture{Model: int(e.model), At: e.at, Bounds: e.bounds})
		default:
			l.Fixtures = append(l.Fixtures, nav.Fixture{Bounds: e.bounds})
		}
	}
	g := &gathering{ways: nav.New(l), bySlot: map[uint16]*runner{}}
	for _, ring := range rings {
		for i, e := range ring.npcs {
			const search = 6000 // places, which is more floor than rings are looked for on
			r := &runner{ring: ring, index: i, pilot: nav.Pilot{Limit: search}, was: e.at.Origin, since: w.now}
			g.runners, g.bySlot[e.handle.Slot] = append(g.runners, r), r
		}
	}
	return g
}

// step runs the NPCs towards their places, and reports whether all are there.
func (g *gathering) step(late bool) (arrived bool) {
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
	for _, bump := range e.character.outcome.Bumps() {
		other := g.bySlot[bump.Slot]
		if other == nil || other == r || lost(other.npc()) || other == r.partner && e.world.now < r.settled {
			continue
		}
		o := other.npc()
		cost := func(e *Entity, r *runner) float32 { return e.at.Origin.Sub(r.place()).LenSqr() }
		// The way round a wall may lead away from the place, so one who is there always gives way.
		if there(o, other.place()) && e.world.now-r.since > time.Second/2 || cost(e, other)+cost(o, r) < cost(e, r)+cost(o, other) {
			r.ring.npcs[r.index], other.ring.npcs[other.index] = o, e
			g.bySlot[e.handle.Slot], g.bySlot[o.handle.Slot] = other, r
			r.was, other.was = other.was, r.was
			r.since, other.since = e.world.now, e.world.now
			r.partner, other.partner = other, r
			r.settled, other.settled = e.world.now+2*time.Second, e.world.now+2*time.Second
			r.pilot.Reset()
			other.pilot.Reset()
			return
		}
	}
}

func there(e *Entity, place mgl32.Vec3) bool {
	const closeEnough = 3
	way := place.Sub(e.at.Origin)
	return way.Vec2().Len() < closeEnough && mgl32.Abs(way[2]) < e.world.stage.Profile.StepHeight
}

// approach steers an NPC towards its place, and reports whether it is there.
func (r *runner) approach(ways *nav.Graph, late bool) bool {
	const slowing = 8 // the share of what is left that it covers in a second
	e, place := r.npc(), r.place()
	w, at := e.world, e.at.Origin
	p := w.stage.Profile
	if there(e, place) {
		r.since = w.now
		e.steer(mgl32.Vec3{}, r.ring.angleOf(e)+90, 0)
		return true
	}
	way := place.Sub(at)
	h := nav.Heading{Along: geom.Unit(way.Vec2().Vec3(0))}
	if way.Len() > 2*p.HalfWidth || w.traceWalker(at.Add(geom.Up(p.StepHeight)), place.Add(geom.Up(p.StepHeight))).Hit() {
		if planned := r.pilot.Steer(ways, int64(w.now/move.Tick), &e.character.Move, place); planned.Progress != nav.Arrived {
			h = planned
		}
	} else if e.character.outcome.Blocked {
		yaw, _ := shared.Bearing(way)
		h.Along = move.Direction(yaw-70, 0) // everyone passes on the right
	}
	if e.character.Move.OnGround && !h.Jump && !h.Hurry && h.Rise > -2*p.StepHeight {
		h.Along = e.avoidLedges(h.Along, min(way.Len(), 1.25*p.HalfWidth))
	}
	if at.Sub(r.was).Len() > p.HalfWidth || h.Progress == nav.Planning {
		r.was, r.since = at, w.now
	}
	if late || w.now-r.since > stuckTime {
		e.Teleport(place, e.Input().Yaw)
		e.steer(mgl32.Vec3{}, r.ring.angleOf(e)+90, 0)
		return true
	}
	e.run(h, min(anim.RunSpeed*p.UnitsPerMetre, slowing*way.Len()))
	return false
}

// avoidLedges turns a heading until there is floor a reach along it. A route is
// safe, but one who has been jostled off it would cut its corners.
func (e *Entity) avoidLedges(along mgl32.Vec3, reach float32) mgl32.Vec3 {
	yaw, _ := shared.Bearing(along)
	for _, turn := range [...]float32{0, 35, -35, 70, -70, 110, -110} {
		way := move.Direction(yaw+turn, 0)
		ahead := e.at.Origin.Add(way.Mul(reach))
		if e.world.traceWalker(ahead, ahead.Sub(geom.Up(3*e.world.stage.Profile.StepHeight))).Hit() {
			return way.Mul(along.Len())
		}
	}
	return along
}

// run follows a pilot's heading at a speed, unless that asks for a sprint.
func (e *Entity) run(h nav.Heading, speed float32) {
	var buttons move.Buttons
	if h.Jump {
		buttons = move.Jump
	}
	if h.Hurry {
		speed = e.world.stage.Profile.SprintSpeed
	}
	yaw, moving := h.Yaw()
	if !moving {
		yaw = e.Input().Yaw
	}
	e.steer(h.Along.Mul(speed), yaw, buttons)
}
