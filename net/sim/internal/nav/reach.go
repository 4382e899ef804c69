package nav

import (
	"iter"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// Reach is everywhere that can be got to from one place. It is empty until Done,
// and so is a nil Reach.
type Reach struct {
	graph *Graph
	route route
	// costs is indexed by node, and is 0 for those that were not reached.
	costs []float32
	// order lists the nodes that were reached, nearest first.
	order []int32
}

// Place is somewhere within a Reach.
type Place struct {
	At vec
	// Cost is the length of the way there, with something added for each risk.
	Cost float32
	// Snug is set where it is dry, and not at an edge.
	Snug bool
}

// Explore begins to find where one can get to from a point. It goes through all
// that the graph knows, and surveys at most so many more nodes. With daring it
// goes through slime too.
func (g *Graph) Explore(from vec, surveys int, daring bool) *Reach {
	r := &Reach{graph: g}
	r.route = route{from: from, limit: maxNodes, surveys: surveys / (1 + len(g.exploring)/2), daring: daring, reach: r}
	g.exploring = append(g.exploring, &r.route)
	return r
}

// Done does the graph's work for a tick, and reports whether r has been found.
func (r *Reach) Done(tick int64) bool {
	r.graph.advance(tick)
	return r.route.done
}

// Whole reports whether nothing was left unsurveyed, so that there is no more to reach.
func (r *Reach) Whole() bool { return r != nil && r.route.whole }

// Len returns the number of places.
func (r *Reach) Len() int {
	if r == nil || !r.route.done {
		return 0
	}
	return len(r.order)
}

// Place returns one of the places, which are in order of cost.
func (r *Reach) Place(i int) Place { return r.place(r.order[i]) }

func (r *Reach) place(i int32) Place {
	n := &r.graph.nodes[i]
	return Place{n.at, r.costs[i], !n.afloat && !n.teeters && !n.foul}
}

// Within yields the places in a box.
func (r *Reach) Within(box bsp.Box) iter.Seq[Place] {
	return func(yield func(Place) bool) {
		offer := func(i int32) bool {
			at := r.graph.nodes[i].at
			return int(i) >= len(r.costs) || r.costs[i] == 0 || !collide.Touching(box, bsp.Box{Min: at, Max: at}) || yield(r.place(i))
		}
		if size := box.Max.Sub(box.Min); (size[0]/cell+1)*(size[1]/cell+1) >= float32(r.Len()) {
			for i := 0; i < r.Len() && offer(r.order[i]); {
				i++
			}
			return
		}
		low, high := columnOf(box.Min), columnOf(box.Max)
		for x := low.x; x <= high.x; x++ {
			for y := low.y; y <= high.y; y++ {
				for i := r.graph.columns[column{x, y}]; i != 0; i = r.graph.nodes[i].sibling {
					if !offer(i) {
						return
					}
				}
			}
		}
	}
}

// Nearest returns the place nearest to a point, within some distances across and up or down.
func (r *Reach) Nearest(to vec, across, up float32) (best Place, found bool) {
	margin := vec{across, across, up}
	for p := range r.Within(bsp.Box{Min: to.Sub(margin), Max: to.Add(margin)}) {
		if !found || p.At.Sub(to).LenSqr() < best.At.Sub(to).LenSqr() {
			best, found = p, true
		}
	}
	return best, found
}

func (r *Reach) add(node int32, cost float32) {
	if missing := len(r.graph.nodes) - len(r.costs); missing > 0 {
		r.costs = append(r.costs, make([]float32, missing)...)
	}
	r.costs[node], r.order = max(cost, 1), append(r.order, node)
}

// Landing returns the nearest floor that a rider can step or jump to from a mover
// with some bounds, other than those that it could reach anyway.
func (g *Graph) Landing(from vec, mover bsp.Box, known *Reach) (best vec, found bool) {
	const longestJump, longestDrop = 4 * cell, 4 * cell
	g.from(spot{})
	top := g.trace(above(from, 1), above(from, g.jumpHeight()-8)).End
	for _, d := range neighbours() {
		heading := vec{float32(d.x), float32(d.y), 0}.Normalize()
		for far, beyond := float32(cell), float32(0); beyond < longestJump; far += cell / 2 {
			air := top.Add(heading.Mul(far))
			if collide.Touching(mover, g.swept(above(air, -2*cell), air)) {
				continue
			}
			beyond += cell / 2
			if g.trace(top, air).Hit() {
				break
			}
			end, ok := g.settle(air, longestDrop)
			if !ok || g.overhangs(end.at) {
				continue
			}
			if _, old := known.Nearest(end.at, 1.5*cell, cell); !old && (!found || end.at.Sub(from).Len() < best.Sub(from).Len()) {
				best, found = end.at, true
			}
			break
		}
	}
	return best, found
}

// Dash returns the heading straight for a point that is near and has no route,
// with a jump wherever a walk would end short of it.
func (g *Graph) Dash(s *move.State, to vec) Heading {
	gap := to.Sub(s.Origin)
	h := towards(gap)
	switch {
	case s.Depth > 1 && (s.Depth > 2 || gap[2] < 0):
		h.swim = gap
	case s.Depth > 1:
		h.Face, h.Jump = true, true
	case !s.OnGround:
		h = glide(g, s, gap)
	case flat(gap).Len() > closeEnough:
		_, ahead := g.walk(spot{at: s.Origin}, s.Origin.Add(h.Along.Mul(closeEnough)))
		leaps := flat(gap).Len() > 1.5*cell && gap[2] > -2*cell
		h.Jump = !s.JumpHeld && (ahead == walled && gap[2] > g.Rules.Profile.StepHeight || ahead == brink && leaps)
		if leaps && ahead != walled && g.strafes() {
			g.gatherSpeed(s, &h)
		}
	}
	h.Bold = true
	return h
}

// gatherSpeed puts off a leap, or backs away from its edge, until there is speed enough for it.
func (g *Graph) gatherSpeed(s *move.State, h *Heading) {
	share := s.Velocity.Dot(h.Along) / g.Rules.Profile.SprintSpeed
	if s.Ground != 0 {
		// The graph knows no edge of a mover, but a rider starts from its middle.
		h.Jump = h.Jump && share > 0.85
		return
	}
	if _, ahead := g.walk(spot{at: s.Origin}, s.Origin.Add(h.Along.Mul(cell))); ahead == brink && share < 0.1 && g.walks(spot{at: s.Origin}, s.Origin.Sub(h.Along.Mul(cell/2))) {
		h.Along, h.Jump = h.Along.Mul(-1), false
	}
}
