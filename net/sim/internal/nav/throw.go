package nav

import (
	"slices"

	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// steerBelow is the upward speed under which one who has been thrown straight up begins to
// steer. Any sooner, they might hit the underside of the ledge that they want.
const steerBelow = 300

func upright(velocity vec) bool { return flat(velocity).Len() < velocity[2]/8 }

// enter follows a portal that a traveller from a spot meets between two points.
func (g *Graph) enter(s spot, from, to vec, p *Portal) {
	within := to
	if t := collide.TraceBox(p.Bounds, collide.Sweep{Box: g.box, Start: from, End: to}); t.Hit() && !t.StartSolid {
		within = t.End.Add(to.Sub(t.End).Mul(min(1, cell/4/max(to.Sub(t.End).Len(), 1))))
	}
	state := move.State{Origin: within}
	p.Send(&state)
	inward := flat(p.Bounds.Min.Add(p.Bounds.Max).Mul(0.5).Sub(within))
	via := within.Add(inward.Mul(min(1, cell/4/max(inward.Len(), 1))))
	follow := func(c move.Command) bool {
		g.from(spot{})
		end, ok := g.rehearse(state, c)
		links := len(g.found)
		if ok {
			g.join(s, g.placeNear(end), byPortal, via)
		}
		if len(g.found) > links && len(g.rehearsed) > 0 {
			g.found[links].flight = &flight{slices.Clone(g.rehearsed)}
		}
		return ok
	}
	// A pad that throws straight up, or nowhere safe, leaves the rest to the traveller.
	if landed := follow(move.Command{}); g.agile() && state.Velocity[2] > 0 && (!landed || upright(state.Velocity)) {
		for yaw := float32(0); yaw < 360; yaw += 90 {
			if !follow(move.Command{Forward: 1, Yaw: yaw}) {
				follow(move.Command{Forward: 0.3, Yaw: yaw})
			}
		}
	}
}

// updraught is the heading of one who is on the way straight up: for the middle
// of what blows them, so as not to catch on its rim, and otherwise none.
func (g *Graph) updraught(s *move.State) Heading {
	if p := g.portalOn(s.Origin, s.Origin); p != nil && g.agile() {
		return towards(p.Bounds.Min.Add(p.Bounds.Max).Mul(0.5).Sub(s.Origin))
	}
	return Heading{}
}

// rehearse holds a command, with the real movement code, until a body that has
// left the ground comes to rest.
func (g *Graph) rehearse(s move.State, c move.Command) (spot, bool) {
	const longest, walkUp = 400, 12
	flown, first, outside := !s.OnGround, g.portalOn(s.Origin, s.Origin), false
	course, last := g.rehearsed[:0], first
	g.rehearsed = course
	for i := 0; i < longest && (flown || i < walkUp); i++ {
		held := c
		if s.Velocity[2] > steerBelow && upright(s.Velocity) && !s.OnLadder {
			g.updraught(&s).Drive(&held)
		}
		if r := move.Step(&s, held, g.Rules, (*terrain)(g)); r.Stuck || g.harmful(s.Origin, s.Origin) {
			break
		}
		if flown && (s.OnGround || s.Depth > 1 && !s.OnLadder && i >= walkUp) {
			return g.settle(above(s.Origin, 1), cell)
		}
		flown = flown || !s.OnGround
		within := g.portalOn(s.Origin, s.Origin)
		if within == first && first != nil && outside {
			break // It would bounce for ever.
		}
		outside = outside || within != first
		course = append(course, moment{s.Origin, s.Velocity})
		if within != nil && within != last {
			g.rehearsed = course
		}
		last = within
		for i := 0; within != nil && i < len(g.Portals); i++ {
			if p := &g.Portals[i]; p.Send != nil && collide.Touching(p.Bounds, g.body(s.Origin)) {
				p.Send(&s)
			}
		}
	}
	return spot{}, false
}
