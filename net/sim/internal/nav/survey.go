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
	// These multiply the length of a swim, and of a way through slime or lava.
	swimFactor, foulFactor = 2, 8
)

// survey finds the links out of a node.
func (g *Graph) survey(index int32) {
	s := g.nodes[index].spot
	g.found = g.found[:0]
	home, open := columnOf(s.at), 0
	for _, d := range [...]column{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		if g.explore(s, column{home.x + d.x, home.y + d.y}, d) {
			open++
		}
	}
	if s.lift != 0 && !s.raised {
		g.ride(s)
	}
	for i := 0; i < len(g.found) && open < 8; i++ {
		g.found[i].cost += brinkCost
	}
	n := &g.nodes[index]
	n.surveyed, n.links = true, append(n.links[:0], g.found...)
}

// explore links a spot to whatever is reached by heading for the next column in
// direction d. It reports whether that is a plain walk.
func (g *Graph) explore(s spot, next, d column) bool {
	target := next.centre(s.at[2])
	end, how := g.walk(s, target)
	if p := g.portalOn(s.at, end.at); p != nil {
		g.enter(s, end.at, p)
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
		l.cost += dropCost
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
	if s.foul {
		l.cost *= foulFactor
	}
	l.gate = g.gateOn(s.at, end)
	g.found = append(g.found, l)
}

// land links to wherever a body comes down from a point in the air.
func (g *Graph) land(s spot, air vec, drop float32, w way) bool {
	g.from(s)
	end, ok := g.settle(air, drop)
	if p := g.portalOn(air, end.at); p != nil {
		if w == byDrop {
			g.enter(s, end.at, p)
		}
		return false
	}
	if ok {
		g.join(s, g.placeNear(end), w, vec{})
	}
	return ok
}

// descend looks for a way down over an edge.
func (g *Graph) descend(s spot, target vec) {
	g.from(s)
	const clearance = 4
	if t := g.trace(above(s.at, clearance), above(target, clearance)); !t.StartSolid && t.Fraction > 0.25 {
		g.land(s, t.End, g.MaxDrop, byDrop)
	}
}

func (g *Graph) gravity() float32 {
	if g.Rules.Gravity == 0 {
		return g.Rules.Profile.Gravity
	}
	return g.Rules.Profile.Gravity * g.Rules.Gravity
}

func (g *Graph) jumpHeight() float32 {
	speed := g.Rules.Profile.JumpSpeed
	return speed * speed / 2 / g.gravity()
}

// leap looks for a floor across a gap, within a jump that needs little run-up.
func (g *Graph) leap(s spot, heading vec) {
	const margin = 0.65
	p := g.Rules.Profile
	reach := min(margin*p.SprintSpeed*2*p.JumpSpeed/g.gravity(), 8*cell)
	g.from(s)
	top := g.trace(s.at, above(s.at, g.jumpHeight()))
	if top.Fraction < 0.75 || s.afloat {
		return
	}
	free := g.trace(top.End, top.End.Add(heading.Mul(reach))).Fraction * reach
	for far := float32(2 * cell); far <= free; far += cell {
		air := top.End.Add(heading.Mul(far))
		down := g.trace(air, above(air, -2*g.jumpHeight()))
		if down.Hit() {
			if down.End[2] < s.at[2]+p.StepHeight && g.portalOn(top.End, air) == nil {
				g.land(s, air, 2*g.jumpHeight()+1, byJump)
			}
			return
		}
	}
}

// mount looks for a ledge to jump onto, or a bank to vault onto, from the foot
// of a wall.
func (g *Graph) mount(s, foot spot, heading vec) {
	height := g.jumpHeight() - 3
	if foot.afloat {
		height = g.box.Max[2] - 3
	}
	g.from(foot)
	top := g.trace(foot.at, above(foot.at, height)).End
	over := g.trace(top, top.Add(heading.Mul(cell)))
	if rise := top[2] - foot.at[2]; over.Fraction > 0.4 && rise > g.Rules.Profile.StepHeight {
		g.land(s, over.End.Sub(heading), rise, byJump)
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

// enter follows a portal that is met on the way from a spot to a point.
func (g *Graph) enter(s spot, within vec, p *Portal) {
	state := move.State{Origin: within}
	p.Send(&state)
	g.from(spot{})
	if end, ok := g.rehearse(state, move.Command{}); ok {
		centre := p.Bounds.Min.Add(p.Bounds.Max).Mul(0.5)
		inward := flat(centre.Sub(within))
		g.join(s, g.placeNear(end), byPortal, within.Add(inward.Mul(min(1, cell/4/max(inward.Len(), 1)))))
	}
}

// rehearse holds a command, with the real movement code, until a body that has
// left the ground comes to rest.
func (g *Graph) rehearse(s move.State, c move.Command) (spot, bool) {
	const longest, walkUp = 400, 12
	flown := !s.OnGround
	for i := 0; i < longest && (flown || i < walkUp); i++ {
		if r := move.Step(&s, c, g.Rules, (*terrain)(g)); r.Stuck || g.harmful(s.Origin, s.Origin) {
			break
		}
		if flown && (s.OnGround || s.Depth > 1 && !s.OnLadder && i >= walkUp) {
			return g.settle(above(s.Origin, 1), cell)
		}
		flown = flown || !s.OnGround
		if p := g.portalOn(s.Origin, s.Origin); p != nil {
			p.Send(&s)
		}
	}
	return spot{}, false
}

func yawOf(v vec) float32 { return float32(math.Atan2(float64(v[1]), float64(v[0])) * 180 / math.Pi) }
