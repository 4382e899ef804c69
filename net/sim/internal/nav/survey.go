package nav

import (
	"math"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// What each way costs, on top of its length in map units.
const (
	dropCost, jumpCost, liftCost, portalCost = 48, 96, 128, 64
	// shaftCost is for a drop down a lift's shaft: the lift rises to meet it.
	shaftCost = 4096
	// brinkCost and teeterCost keep routes a little way from walls and edges.
	brinkCost, teeterCost = 12, 96
	// These multiply the length of a swim, again if it is a dive, and of a way through slime or lava.
	swimFactor, foulFactor = 2, 8
	// fallFactor multiplies the part of a drop that hurts.
	fallFactor = 8
)

// survey finds the links out of a node.
func (g *Graph) survey(index int32) {
	s := g.nodes[index].spot
	g.found = g.found[:0]
	home, open := columnOf(s.at), 0
	for _, d := range neighbours() {
		if s.sunk {
			break
		}
		g.metSlime = false
		if g.probe(s, column{home.x + d.x, home.y + d.y}, d) {
			open++
		} else if g.metSlime && g.agile() {
			g.daring = true
			g.probe(s, column{home.x + d.x, home.y + d.y}, d)
			g.daring = false
		}
	}
	if s.afloat && g.agile() {
		g.dive(s)
	}
	if s.lift != 0 && !s.raised {
		g.ride(s)
	}
	for i := 0; i < len(g.found) && open < 8; i++ {
		g.found[i].cost += brinkCost
	}
	n := &g.nodes[index]
	n.surveyed, n.charted, n.links = true, true, append(n.links[:0], g.found...)
}

// probe links a spot to whatever is reached by heading for the next column in
// direction d. It reports whether that is a plain walk.
func (g *Graph) probe(s spot, next, d column) bool {
	target := next.centre(s.at[2])
	end, how := g.walk(s, target)
	if p := g.portalOn(s.at, end.at); p != nil {
		g.enter(s, s.at, end.at, p)
		return false
	}
	if columnOf(end.at) == next {
		g.join(s, g.place(end, func(n *node) bool { return g.walks(s, n.at) }), byFoot, vec{})
	}
	square := d.x == 0 || d.y == 0
	heading := vec{float32(d.x), float32(d.y), 0}.Normalize()
	switch {
	case how == brink:
		g.descend(s, target)
		g.leap(s, heading)
	case how == walled && square:
		g.mount(s, end, heading)
		g.climb(s, end, heading)
		if columnOf(end.at) != next {
			g.sidestep(s, heading)
		}
	}
	return how == arrived
}

// join adds a link from the spot being surveyed.
func (g *Graph) join(s spot, to int32, w way, via vec) {
	if to == 0 {
		return
	}
	end := g.nodes[to].at
	l := link{to: to, way: w, via: via, cost: end.Sub(s.at).Len()}
	switch w {
	case byPortal:
		l.cost, end = portalCost, via
	case byDrop:
		l.cost += dropCost + fallFactor*max(s.at[2]-end[2]-g.safeDrop(), 0)
		if g.inShaft(end) {
			l.cost += shaftCost
		}
	case byJump:
		l.cost += jumpCost
	case byLift:
		l.cost += liftCost
	}
	if g.nodes[to].teeters {
		l.cost += teeterCost
	}
	if s.afloat {
		l.cost *= swimFactor
	}
	if s.sunk {
		l.cost *= swimFactor
	}
	if s.foul {
		l.cost *= foulFactor
	}
	l.gate = g.gateOn(s.at, end)
	g.found = append(g.found, l)
}

// land links to wherever a body comes down from a point in the air.
func (g *Graph) land(s spot, air vec, drop float32, w way, via vec) bool {
	g.from(s)
	end, ok := g.settle(air, drop)
	if p := g.portalOn(air, end.at); p != nil {
		if w == byDrop || g.agile() && flat(air.Sub(s.at)).Len() < 2*cell {
			g.enter(s, air, end.at, p)
		}
		return false
	}
	if ok && g.portalBeside(air, end.at) == nil {
		g.join(s, g.placeNear(end), w, via)
	}
	return ok
}

// descend looks for a way down over an edge.
func (g *Graph) descend(s spot, target vec) {
	g.from(s)
	const clearance = 4
	if t := g.trace(above(s.at, clearance), above(target, clearance)); !t.StartSolid && t.Fraction > 0.25 {
		g.land(s, t.End, g.MaxDrop, byDrop, vec{})
	}
}

// sidestep looks for an opening that the grid has missed, and links to a place
// in front of it.
func (g *Graph) sidestep(s spot, heading vec) {
	left := vec{-heading[1], heading[0], 0}
	for _, by := range [...]float32{7, -7, 14, -14} {
		beside := s.at.Add(left.Mul(by))
		raised := above(beside, g.Rules.Profile.StepHeight)
		g.from(s)
		if t := g.trace(raised, raised.Add(heading.Mul(1.5*cell))); t.Hit() || t.StartSolid {
			continue
		}
		// What is open a whole cell further round is no narrow opening.
		wide := above(s.at.Add(left.Mul(float32(math.Copysign(cell, float64(by))))), g.Rules.Profile.StepHeight)
		if t := g.trace(wide, wide.Add(heading.Mul(1.5*cell))); !t.Hit() && !t.StartSolid {
			return
		}
		if end, how := g.walk(s, beside); how == arrived {
			g.join(s, g.place(end, func(*node) bool { return false }), byFoot, vec{})
			return
		}
	}
}

// ride links a spot on a lift to the same spot at the top.
func (g *Graph) ride(s spot) {
	f := &g.Fixtures[s.lift-1]
	// Only well aboard, where the lift is sure to notice.
	centre := f.Bounds.Min.Add(f.Bounds.Max).Mul(0.5)
	if flat(centre.Sub(s.at)).Len() > 0.75*cell {
		return
	}
	g.from(s)
	if top := g.trace(s.at, above(s.at, f.Rise)); !top.Hit() {
		g.join(s, g.placeNear(spot{at: top.End, lift: s.lift, raised: true}), byLift, vec{})
	}
}

// climb follows a ladder, if the wall ahead has one.
func (g *Graph) climb(s, foot spot, heading vec) {
	if g.Rules.Mask&bsp.PlayerClip == 0 {
		return
	}
	reach := collide.Sweep{Box: g.box, Start: foot.at, End: foot.at.Add(heading.Mul(cell / 4)), Mask: bsp.Ladder}
	if (*terrain)(g).Trace(reach).Contents&bsp.Ladder == 0 {
		return
	}
	state := move.State{Origin: foot.at, OnGround: !foot.afloat}
	if end, ok := g.rehearse(state, move.Command{Forward: 1, Yaw: yawOf(heading)}); ok && end.at[2] > s.at[2] {
		g.join(s, g.placeNear(end), byLadder, foot.at.Add(heading.Mul(4*cell)))
	}
}

func yawOf(v vec) float32 { return float32(math.Atan2(float64(v[1]), float64(v[0])) * 180 / math.Pi) }
