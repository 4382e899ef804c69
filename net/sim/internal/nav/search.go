package nav

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// tickEffort is the work that searches may do in a tick, counted in sweeps.
	tickEffort = 1500
	// searchesAtOnce share that work, so that a long one holds up no short one.
	searchesAtOnce = 3
	// nodesPerSweep is how many nodes a search tries in the time of a sweep.
	nodesPerSweep = 4
	// shunCost is added to a link into a node that somebody could not reach.
	shunCost = 1024
	// greed overrates the distance left, which trades a slightly longer route
	// for a far smaller search.
	greed = 1.3
)

// waypoint is a node on a route, and how to reach it from the one before.
type waypoint struct {
	spot
	node   int32
	way    way
	via    vec
	flight *flight
}

// route is a question to the graph and, once done, its answer.
type route struct {
	from, to vec
	// limit is the most nodes to try.
	limit int
	// surveys is the most nodes to chart.
	surveys int
	daring  bool
	// reach, if not nil, takes every node, and there is then no goal.
	reach *Reach

	done bool
	// whole is false where points lead only as near as could be got.
	whole  bool
	points []waypoint
}

// search is A* that can be put down and taken up again.
type search struct {
	route *route
	goal  spot
	// visits is indexed by node. Those of another round are stale.
	visits  []visit
	round   uint32
	open    []candidate
	tried   int
	nearest int32
}

type visit struct {
	round  uint32
	cost   float32
	from   int32
	via    vec
	flight *flight
	way    way
	closed bool
}

type candidate struct {
	node     int32
	estimate float32
}

// advance does the searching for a tick, the first time that it is called in it.
func (g *Graph) advance(tick int64) {
	if tick == g.tick {
		return
	}
	g.tick, g.effort = tick, 0
	g.explore(tickEffort / 4)
	defer g.explore(tickEffort)
	for busy := true; busy && g.effort < tickEffort; {
		busy = false
		for i := range g.active {
			s := &g.active[i]
			if s.route == nil && len(g.waiting) > 0 {
				s.begin(g, g.waiting[0])
				g.waiting, busy = slices.Delete(g.waiting, 0, 1), true
			}
			if s.route != nil {
				s.step(g)
				busy = true
			}
		}
	}
}

// explore works on Reaches until the tick's effort has come to a limit.
func (g *Graph) explore(limit int) {
	for s := &g.explorer; g.effort < limit && (s.route != nil || len(g.exploring) > 0); {
		if s.route != nil {
			s.step(g)
			continue
		}
		s.begin(g, g.exploring[0])
		g.exploring = slices.Delete(g.exploring, 0, 1)
	}
}

func (s *search) begin(g *Graph, r *route) {
	r.points, r.whole = r.points[:0], false
	start, ok := g.locate(r.from)
	s.nearest = 0
	if ok {
		s.nearest = g.placeNear(start)
	}
	if s.nearest == 0 {
		r.done = true
		return
	}
	r.whole = r.reach != nil
	if r.reach == nil {
		s.goal, _ = g.locate(r.to)
	}
	s.route, s.open, s.tried = r, s.open[:0], 0
	s.round++
	s.offer(g, s.nearest, visit{})
}

// step tries the most promising node.
func (s *search) step(g *Graph) {
	if len(s.open) == 0 || s.tried >= s.route.limit {
		s.finish(g, s.nearest)
		return
	}
	at := s.pop()
	if s.visits[at].closed {
		return
	}
	s.visits[at].closed = true
	s.tried++
	if s.tried%nodesPerSweep == 0 {
		g.effort++
	}
	r := s.route
	if r.reach != nil {
		r.reach.add(at, s.visits[at].cost)
	} else if s.arrives(g, at) {
		r.whole = true
		s.finish(g, at)
		return
	}
	if !g.nodes[at].charted {
		if r.surveys <= 0 {
			r.whole = false
			return
		}
		r.surveys--
	}
	if !g.nodes[at].surveyed {
		g.survey(at)
	}
	for _, l := range g.nodes[at].links {
		if l.gate != 0 && g.Gates[l.gate-1].Shut() || g.nodes[l.to].foul && !g.nodes[at].foul && !s.route.daring {
			continue
		}
		cost := s.visits[at].cost + l.cost
		if g.nodes[l.to].shunned > g.tick {
			cost += shunCost
		}
		s.offer(g, l.to, visit{cost: cost, from: at, way: l.way, via: l.via, flight: l.flight})
	}
}

// arrives reports whether the goal is a short walk from a node.
func (s *search) arrives(g *Graph, at int32) bool {
	gap := g.nodes[at].at.Sub(s.goal.at)
	if gap.LenSqr() < g.nodes[s.nearest].at.Sub(s.goal.at).LenSqr() {
		s.nearest = at
	}
	return gap.LenSqr() < 4 || flat(gap).LenSqr() < 4*cell*cell && mgl32.Abs(gap[2]) < cell && g.plain(g.nodes[at].spot, s.goal.at)
}

// offer notes a way to a node, if it is the cheapest so far.
func (s *search) offer(g *Graph, to int32, v visit) {
	if missing := len(g.nodes) - len(s.visits); missing > 0 {
		s.visits = append(s.visits, make([]visit, missing)...)
	}
	if old := &s.visits[to]; old.round == s.round && (old.closed || old.cost <= v.cost) {
		return
	}
	v.round = s.round
	s.visits[to] = v
	estimate := v.cost
	if s.route.reach == nil {
		estimate += greed * g.nodes[to].at.Sub(s.goal.at).Len()
	}
	s.push(candidate{to, estimate})
}

func (s *search) finish(g *Graph, last int32) {
	r := s.route
	r.done, s.route = true, nil
	if r.reach != nil {
		return
	}
	if r.whole {
		r.points = append(r.points, waypoint{spot: s.goal, via: s.goal.at})
	}
	for at := last; at != 0; at = s.visits[at].from {
		r.points = append(r.points, waypoint{g.nodes[at].spot, at, s.visits[at].way, s.visits[at].via, s.visits[at].flight})
	}
	slices.Reverse(r.points)
}

// push and pop keep open as a binary heap. container/heap would allocate for
// every candidate.
func (s *search) push(c candidate) {
	i := len(s.open)
	s.open = append(s.open, c)
	for ; i > 0 && s.open[(i-1)/2].estimate > c.estimate; i = (i - 1) / 2 {
		s.open[i] = s.open[(i-1)/2]
	}
	s.open[i] = c
}

func (s *search) pop() int32 {
	best, n := s.open[0].node, len(s.open)-1
	last, i := s.open[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && s.open[child+1].estimate < s.open[child].estimate {
			child++
		}
		if last.estimate <= s.open[child].estimate {
			break
		}
		s.open[i], i = s.open[child], child
	}
	s.open[i] = last
	s.open = s.open[:n]
	return best
}
