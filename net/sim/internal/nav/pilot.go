package nav

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/move"
)

// Times are in ticks.
const (
	replanEvery = 20
	// A pilot that gets no nearer to its waypoint first veers, in case somebody
	// is in the way, and later plans again.
	veerAfter, veerFor, giveUpAfter = 8, 8, 70
	liftPatience                    = 400
	shunFor                         = 800
	// maxFailures is how many plans may fail on the way before a goal is Lost.
	maxFailures = 3

	// closeEnough is the distance at which a waypoint is reached.
	closeEnough = 10
	// lookAhead is the most waypoints that one straight line may replace.
	lookAhead = 8
	// straySurveys is enough to find a way back to what is Charted.
	straySurveys = 64
)

// Progress is how a journey stands.
type Progress uint8

// The states of a journey.
const (
	Travelling Progress = iota
	Planning
	Arrived
	// Lost travellers have got as near as they can.
	Lost
)

// Pilot takes one traveller to its goals. The zero Pilot is ready to use, and
// must not be copied afterwards.
type Pilot struct {
	// Limit is the most nodes that a search may try, or 0 for all.
	Limit int
	// Charted keeps searches to what has been surveyed, so that they are quick.
	// It suits a goal within a Reach.
	Charted bool
	// Daring allows routes through slime.
	Daring bool

	// graph is the one that it last steered by, and that asked waits in.
	graph   *Graph `save:"-"`
	asked   route  `save:"-"`
	pending bool
	// outdated is set where the pending route is for a journey that has been given up.
	outdated           bool
	askedAt, steeredAt int64
	goal               vec
	planned            bool
	whole              bool
	points             []waypoint
	next               int
	failures           int

	// nearest is the least distance to the next waypoint so far, and stalled
	// the ticks since that fell.
	nearest float32
	stalled int
	// waited counts the ticks spent aloft, on a lift or waiting for one.
	waited int
	// aloft is set once a jump or a portal has taken the traveller off the ground.
	aloft bool
}

// Steer returns the heading for this tick. The goal may move between calls.
func (p *Pilot) Steer(g *Graph, tick int64, s *move.State, goal vec) Heading {
	if p.graph != g {
		p.changeGraph(g)
	}
	g.advance(tick)
	if tick > p.steeredAt+replanEvery/2 {
		p.Reset() // The traveller has been doing something else.
	}
	p.steeredAt = tick
	settled := s.OnGround || s.Depth > 1 || s.Mode == move.Flying
	if p.pending && p.asked.done {
		p.adopt(g, s)
	}
	if moved := goal.Sub(p.goal).Len(); moved > 2*cell || moved > closeEnough && p.next >= len(p.points) {
		p.planned, p.failures = false, 0
	}
	if !p.planned && !p.pending && settled && (tick >= p.askedAt+replanEvery || p.askedAt == 0) {
		p.plan(g, s, goal)
	}
	for p.next < len(p.points) && (p.reached(s, &p.points[p.next]) || p.abreast(g, s)) {
		p.turnTo(g, s, p.next+1)
	}
	switch {
	case p.next < len(p.points):
		return p.follow(g, s)
	case p.pending || !p.planned:
		return Heading{Progress: Planning}
	case p.whole:
		return Heading{Progress: Arrived}
	}
	return Heading{Progress: Lost}
}

// changeGraph keeps the route in hand, but nothing that is numbered as in the last
// graph. So a graph is only a cache, which a saved game can do without.
func (p *Pilot) changeGraph(g *Graph) {
	p.graph, p.asked = g, route{}
	if p.pending {
		p.pending, p.outdated, p.planned = false, false, false
	}
	for i := range p.points {
		w := &p.points[i]
		w.node = 0
		if w.lift != 0 {
			w.lift = g.liftUnder(w.at)
		}
	}
}

// Reset forgets the journey, as after a respawn.
func (p *Pilot) Reset() {
	p.points, p.next, p.planned, p.failures = p.points[:0], 0, false, 0
	p.outdated = p.pending
}

func (p *Pilot) plan(g *Graph, s *move.State, goal vec) {
	p.goal, p.planned, p.askedAt = goal, true, g.tick
	if goal.Sub(s.Origin).Len() < 2*lookAhead*cell {
		end, ok := g.locate(goal)
		if start, _ := g.locate(s.Origin); ok && !start.sunk && !end.sunk && g.plain(start, end.at) && g.wellInland(start, end.at) {
			p.points, p.whole = append(p.points[:0], waypoint{spot: end}), true
			p.turnTo(g, s, 0)
			return
		}
	}
	p.asked = route{from: s.Origin, to: goal, limit: p.Limit, surveys: maxNodes, daring: p.Daring, points: p.asked.points}
	if p.Charted {
		p.asked.surveys = straySurveys
	}
	if p.Limit == 0 {
		p.asked.limit = maxNodes
	}
	p.pending, g.waiting = true, append(g.waiting, &p.asked)
}

// adopt takes up the route that was asked for, from wherever the traveller has
// got to meanwhile.
func (p *Pilot) adopt(g *Graph, s *move.State) {
	if p.outdated {
		p.pending, p.outdated = false, false
		return
	}
	p.points, p.asked.points = p.asked.points, p.points
	p.pending, p.whole = false, p.asked.whole
	first := 0
	for i := 1; i < len(p.points) && p.points[i].way == byFoot; i++ {
		if p.points[i].at.Sub(s.Origin).Len() > p.points[first].at.Sub(s.Origin).Len() {
			break
		}
		first = i
	}
	p.turnTo(g, s, first)
}

// turnTo makes a waypoint the next, or a later one that is in a straight line.
func (p *Pilot) turnTo(g *Graph, s *move.State, next int) {
	p.next, p.nearest, p.stalled, p.waited, p.aloft = next, math.MaxFloat32, 0, 0, false
	last := next - 1
	for last+1 < min(len(p.points), next+lookAhead) && p.points[last+1].way == byFoot && p.points[last+1].lift == 0 {
		last++
	}
	for ; last > next; last = (last + next) / 2 {
		here, ok := g.locate(s.Origin)
		if to := p.points[last].at; ok && g.plain(here, to) && g.wellInland(here, to) {
			p.next = last
			return
		}
	}
}

func (p *Pilot) reached(s *move.State, w *waypoint) bool {
	gap := w.at.Sub(s.Origin)
	across, up := float32(closeEnough), float32(cell*0.75)
	switch {
	case s.Mode == move.Flying:
		across, up = 2*closeEnough, 4*cell
	case w.sunk:
		across, up = 1.5*closeEnough, 1.5*closeEnough
	case w.afloat:
		across, up = 2*closeEnough, 2*cell
	case w.way == byLift:
		across, up = 2*cell, 4
	case w.way == byFoot && w.teeters:
		across /= 2
	case w.way == byFoot:
	case !s.OnGround:
		return false
	case w.way == byPortal:
		across = 3 * cell
	default:
		across = 2 * closeEnough
	}
	return flat(gap).Len() < across && mgl32.Abs(gap[2]) < up
}

// abreast reports whether something has pushed the traveller beside the next
// waypoint, and the one after is a plain walk from there.
func (p *Pilot) abreast(g *Graph, s *move.State) bool {
	if p.next+1 >= len(p.points) || !s.OnGround {
		return false
	}
	w, after := &p.points[p.next], &p.points[p.next+1]
	gap, onward := w.at.Sub(s.Origin), flat(after.at.Sub(w.at))
	if w.way != byFoot || after.way != byFoot || w.lift != 0 || after.lift != 0 || gap.Len() > 3*cell || gap.Dot(onward) > 2*cell*cell || flat(gap).Normalize().Dot(flat(s.Velocity).Normalize()) > 0.95 {
		return false
	}
	here := spot{at: s.Origin}
	return g.plain(here, after.at) && g.wellInland(here, after.at)
}

// follow heads for the next waypoint, and notices when that is not working.
func (p *Pilot) follow(g *Graph, s *move.State) Heading {
	w := &p.points[p.next]
	h, waiting := p.approach(g, s, w)
	if distance := w.at.Sub(s.Origin).Len(); distance < p.nearest-1 {
		p.nearest, p.stalled = distance, 0
	} else if s.OnGround || s.Depth > 1 || s.Mode == move.Flying || p.stalled%2 == 0 && s.Velocity.Len() < cell {
		p.stalled++
	}
	if waiting {
		p.stalled = 0
	}
	if waiting || p.aloft {
		p.waited++
	}
	gap := w.at.Sub(s.Origin)
	fallen := s.OnGround && w.way == byFoot && !waiting &&
		(gap.Len() > p.nearest+3*cell || p.stalled > veerAfter && gap[2] > max(flat(gap).Len()/2, g.Rules.Profile.StepHeight+1))
	switch {
	case p.stalled > giveUpAfter || p.waited > liftPatience || fallen:
		p.abandon(g, w)
	case w.way == byFoot && s.OnGround && p.stalled%(veerAfter+veerFor) >= veerAfter:
		h.veer(g, s, p.stalled/(veerAfter+veerFor))
	}
	return h
}

// abandon drops a route that cannot be followed to a waypoint.
func (p *Pilot) abandon(g *Graph, w *waypoint) {
	g.nodes[w.node].shunned = g.tick + shunFor
	p.failures++
	p.points, p.next, p.whole, p.planned = p.points[:0], 0, false, p.failures >= maxFailures
}

// approach returns the heading for a waypoint, and whether it waits on a lift.
func (p *Pilot) approach(g *Graph, s *move.State, w *waypoint) (h Heading, waiting bool) {
	gap := w.at.Sub(s.Origin)
	h = towards(gap)
	flying := !s.OnGround && !s.OnLadder && s.Depth < 2 && s.Mode != move.Flying
	p.aloft = p.aloft || flying && (w.way != byPortal || s.Shoved > 0 || s.Velocity[2] > 0)
	switch {
	case w.way == byLift:
		return Heading{}, true
	case w.lift != 0 && !w.raised && g.Fixtures[w.lift-1].Raised > g.Rules.Profile.StepHeight:
		return p.awaitLift(g, s, w), true
	case w.way == byLadder && (!s.OnGround || gap[2] > cell/2):
		h = towards(flat(w.via.Sub(s.Origin)))
		h.Face = true
	case w.way == byPortal && !p.aloft && w.via.Sub(s.Origin).Len() < 4*cell:
		h = towards(w.via.Sub(s.Origin))
		if s.Depth > 1 {
			h.swim = w.via.Sub(s.Origin)
		}
	case (w.sunk || w.way == byDive && s.Depth > 2) && s.Depth > 0:
		h = g.stroke(s.Origin, w)
	case s.Depth > 1:
		h.Face, h.Jump = true, gap[2] > -cell/4
	case flying && w.way == byPortal && s.Velocity[2] > steerBelow:
		h = Heading{}
	case flying && w.way != byFoot:
		h = glide(g, s, gap)
	case w.way == byJump:
		h.Hurry = true
		_, ahead := g.walk(spot{at: s.Origin}, s.Origin.Add(h.Along.Mul(closeEnough)))
		h.Jump = s.OnGround && !s.JumpHeld && ahead != arrived
	case w.way == byDrop || w.teeters:
		h.Along = h.Along.Mul(0.6)
	}
	return h, false
}
