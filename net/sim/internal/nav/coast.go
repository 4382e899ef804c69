package nav

import "footfall/net/sim/move"

// coast is a throw that was not on the route, from its start until the landing. A pad
// leads somewhere safe, and steering for the next waypoint would fall short of there.
type coast struct {
	on bool
	// from is where the traveller was caught, and middle that of the pad.
	from, middle vec
	ticks        int
}

// heading is none, except for one whom the pad holds against a roof at its rim. They
// can only creep, and the way out is the shorter.
func (c *coast) heading(s *move.State) Heading {
	const getaway = 4 // ticks
	c.ticks++
	if c.ticks > getaway && s.Origin.Sub(c.from).Len() < cell {
		return towards(s.Origin.Sub(c.middle))
	}
	return Heading{}
}

// coasts reports whether a pad has thrown the traveller unawares. One that the route
// was about to take is followed as planned.
func (p *Pilot) coasts(g *Graph, s *move.State, settled bool) bool {
	if p.coast.on && settled && s.Shoved == 0 {
		p.coast = coast{}
		p.Reset()
	}
	if p.coast.on || s.Shoved == 0 || !g.agile() || upright(s.Velocity) {
		return p.coast.on
	}
	pad := g.portalBeside(s.Origin, s.Origin)
	if pad == nil || p.next < len(p.points) && p.points[p.next].way == byPortal {
		return false
	}
	for i := p.next; i < min(p.next+lookAhead, len(p.points)); i++ {
		if w := &p.points[i]; w.way == byPortal && g.portalOn(w.via, w.via) == pad {
			p.turnTo(g, s, i)
			return false
		}
	}
	p.coast = coast{on: true, from: s.Origin, middle: pad.Bounds.Min.Add(pad.Bounds.Max).Mul(0.5)}
	return true
}
