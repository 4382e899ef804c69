package nav

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/move"
)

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
	level := w.way == byFoot && after.way == byFoot && w.lift == 0 && after.lift == 0
	onCourse := flat(gap).Dot(s.Velocity) > 0.95*flat(gap).Len()*flat(s.Velocity).Len()
	if !level || onCourse || gap.Len() > 3*cell || gap.Dot(onward) > 2*cell*cell {
		return false
	}
	here := spot{at: s.Origin}
	return g.plain(here, after.at) && g.wellInland(here, after.at)
}

// overtaken reports whether the traveller has already set off on the drop or
// through the portal that comes after the next waypoint.
func (p *Pilot) overtaken(s *move.State) bool {
	if p.next+1 >= len(p.points) || p.points[p.next].way != byFoot {
		return false
	}
	w, after := &p.points[p.next], &p.points[p.next+1]
	near := flat(w.at.Sub(s.Origin)).Len() < cell
	if after.way == byPortal {
		return near && s.Shoved > 0 || !near && after.at.Sub(s.Origin).Len() < min(3*cell, w.at.Sub(s.Origin).Len()/2)
	}
	return after.way == byDrop && near && !s.OnGround && s.Origin[2] < w.at[2]
}

// enter is the heading into a portal.
func (p *Pilot) enter(g *Graph, s *move.State, w *waypoint) Heading {
	gap := w.via.Sub(s.Origin)
	below := gap[2] < -cell
	p.pastVia = p.pastVia || s.OnGround && flat(gap).Len() < closeEnough
	portal := g.portalOn(w.via, w.via)
	switch {
	case s.Depth > 1:
		return Heading{swim: gap}
	case !s.OnGround && below:
		return glide(g, s, gap)
	case !p.pastVia || portal == nil || p.next == 0:
	case below:
		// It is still on the edge above.
		gap = w.via.Sub(p.points[p.next-1].at)
	default:
		// A portal need not fill its box.
		gap = portal.Bounds.Min.Add(portal.Bounds.Max).Mul(0.5).Sub(s.Origin)
	}
	h := towards(gap)
	if below {
		h.Along = h.Along.Mul(g.edgePace())
	}
	// One who is still running up to a pad would jump over it.
	h.Jump = p.stalled > veerAfter/2 && s.OnGround && !s.JumpHeld && (p.pastVia || flat(s.Velocity).Len() < 2*cell)
	return h
}

// edgePace is the share of the pace at which to go over an edge: less where it is
// hard to stop in the air.
func (g *Graph) edgePace() float32 {
	if p := g.Rules.Profile; g.agile() && p.AirAcceleration > 0 && p.AirAcceleration*p.RunSpeed < p.Gravity {
		return 0.35
	}
	return 0.6
}

// follow heads for the next waypoint, and notices when that is not working.
func (p *Pilot) follow(g *Graph, s *move.State) Heading {
	w := &p.points[p.next]
	h, waiting := p.approach(g, s, w)
	h.Bold = w.way != byFoot || w.lift != 0 || w.foul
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
	case p.stalled > giveUpAfter || p.waited > liftPatience || fallen || p.missed(g, s, w):
		p.abandon(g, w)
	case w.way == byFoot && s.OnGround && p.stalled%(veerAfter+veerFor) >= veerAfter:
		h.veer(g, s, p.stalled/(veerAfter+veerFor))
	}
	return h
}

// missed reports whether a jump, a drop or a throw has ended below its waypoint, and
// further than another try from there could make up.
func (p *Pilot) missed(g *Graph, s *move.State, w *waypoint) bool {
	short := w.at[2] - s.Origin[2]
	if !p.aloft || !s.OnGround || w.lift != 0 || short <= g.Rules.Profile.StepHeight {
		return false
	}
	switch w.way {
	case byJump:
		return p.stalled > veerAfter || short > g.mountHeight()
	case byDrop:
		return true
	}
	return w.way == byPortal && s.Shoved == 0 && short > g.mountHeight() && w.via.Sub(s.Origin).Len() > 4*cell && g.portalOn(s.Origin, s.Origin) == nil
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
	p.aloft = p.aloft || flying && (w.way != byPortal || s.Shoved > 0 || s.Velocity[2] > g.Rules.Profile.JumpSpeed)
	switch {
	case w.way == byLift:
		return Heading{}, true
	case w.lift != 0 && !w.raised && g.Fixtures[w.lift-1].Raised > g.Rules.Profile.StepHeight:
		return p.awaitLift(g, s, w), true
	case w.way == byLadder && (!s.OnGround || gap[2] > cell/2):
		h = towards(flat(w.via.Sub(s.Origin)))
		h.Face = true
	case w.way == byPortal && !p.aloft && flat(w.via.Sub(s.Origin)).Len() < 4*cell:
		h = p.enter(g, s, w)
	case (w.sunk || w.way == byDive && s.Depth > 2) && s.Depth > 0:
		h = g.stroke(s.Origin, w)
	case s.Depth > 1 && w.afloat && gap[2] < 0 && g.agile() && g.trace(s.Origin, s.Origin.Add(h.Along.Mul(cell/2))).Hit():
		h.swim = above(h.Along, -1).Mul(cell) // One who keeps their head up does not fit under a low arch.
	case s.Depth > 1:
		h.Face, h.Jump = true, gap[2] > -cell/4
	case flying && p.aloft && p.keepsTo(w.flight, s):
		h = p.retrace(g, w.flight, s)
	case flying && w.way == byPortal && s.Velocity[2] > steerBelow && upright(s.Velocity):
		h = g.updraught(s)
	case flying && w.way != byFoot:
		h = glide(g, s, gap)
	case w.way == byJump:
		h = p.takeOff(g, s, w)
	case w.way == byDrop || w.teeters:
		h.Along = h.Along.Mul(g.edgePace())
	}
	return h, false
}
