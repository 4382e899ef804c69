package nav

import (
	"math"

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
	// eagerSurveys take three searches at once about a second.
	eagerSurveys = 400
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
	// Eager sets off by the best way that is known so far, while a long search goes on.
	Eager bool
	// Daring allows routes through slime.
	Daring bool

	// graph is the one that it last steered by, and that asked waits in.
	graph   *Graph `save:"-"`
	asked   route  `save:"-"`
	pending bool
	// outdated is set where the pending route is for a journey that has been given up.
	outdated           bool
	askedAt, steeredAt int64
	// last is where the traveller was at steeredAt.
	last     vec
	goal     vec
	planned  bool
	whole    bool
	points   []waypoint
	next     int
	failures int

	// nearest is the least distance to the next waypoint so far, and stalled
	// the ticks since that fell.
	nearest float32
	stalled int
	// waited counts the ticks spent aloft, on a lift or waiting for one.
	waited int
	// aloft is set once a jump or a portal has taken the traveller off the ground.
	aloft bool
	coast coast
	// pastVia is set once it has been to the via of a jump or a portal.
	pastVia bool
	// flown counts the ticks of the next waypoint's flight that are behind it.
	flown int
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
	if sent := s.Origin.Sub(p.last).Len() > 4*cell; sent && p.next < len(p.points) && !p.expectsPortal() {
		p.abandon(g, &p.points[p.next])
	}
	p.steeredAt, p.last = tick, s.Origin
	settled := s.OnGround || s.Depth > 1 || s.Mode == move.Flying
	if p.pending && p.asked.done {
		p.adopt(g, s)
	}
	if p.coasts(g, s, settled) {
		return p.coast.heading(s)
	}
	if moved := goal.Sub(p.goal).Len(); moved > 2*cell || moved > closeEnough && p.next >= len(p.points) {
		p.planned, p.failures = false, 0
	}
	if !p.planned && !p.pending && settled && (tick >= p.askedAt+replanEvery || p.askedAt == 0) {
		p.plan(g, s, goal)
	}
	for p.next < len(p.points) && (p.reached(s, &p.points[p.next]) || p.overtaken(s) || p.abreast(g, s)) {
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

func (p *Pilot) expectsPortal() bool {
	return p.points[p.next].way == byPortal || p.next+1 < len(p.points) && p.points[p.next+1].way == byPortal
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

// Wait says that the traveller chose not to follow its last heading, and is not stalled.
func (p *Pilot) Wait() { p.stalled = 0 }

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
	} else if p.Eager {
		p.asked.surveys = eagerSurveys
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
	if p.Eager && !p.Charted && !p.whole && p.asked.surveys <= 0 {
		p.planned = false // There is more to survey.
	}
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
	p.pastVia, p.flown = false, 0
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
