package nav

import "footfall/net/sim/move"

// flight is the rehearsed way from one portal to the last of those that it throws a
// traveller into, tick by tick. To steer for where it all ends would be to miss them.
type flight struct{ course []moment }

type moment struct{ at, velocity vec }

// keepsTo finds the traveller's place along a flight, which may be nil, and reports
// whether any of that is left.
func (p *Pilot) keepsTo(f *flight, s *move.State) bool {
	// A traveller who enters a portal a little early or late is some ticks out.
	const slack = 16
	if f == nil || p.flown < 0 || p.flown >= len(f.course) {
		return false
	}
	for i, end := p.flown, min(p.flown+slack, len(f.course)); i < end; i++ {
		if f.course[i].at.Sub(s.Origin).LenSqr() <= f.course[p.flown].at.Sub(s.Origin).LenSqr() {
			p.flown = i
		}
	}
	if p.flown == len(f.course)-1 {
		p.flown++
	}
	return p.flown < len(f.course)
}

// retrace is the heading that brings the traveller back to a flight's course.
func (p *Pilot) retrace(g *Graph, f *flight, s *move.State) Heading {
	const seconds = 0.5
	m := &f.course[p.flown]
	return g.correct(s, f.course[p.flown+1].velocity.Add(m.at.Sub(s.Origin).Mul(1/seconds)))
}
