package nav

import "footfall/assets/bsp"

// diveStep is the spacing in depth of nodes under water. It is over a cell, so
// that each is a floor of its own.
const diveStep = 1.25 * cell

// agile reports whether the traveller is a player, who dives, takes long jumps and
// steers in the air.
func (g *Graph) agile() bool { return g.Rules.Mask&(bsp.PlayerClip|bsp.MonsterClip) == bsp.PlayerClip }

func (g *Graph) waist() float32 { return g.box.Max[2] * 0.6 }

// submerged returns the spot of a body that is well under the surface, if it is.
func (g *Graph) submerged(at vec) (spot, bool) {
	liquid := g.liquid(above(at, g.waist()+cell/4))
	s := spot{at: at, afloat: true, sunk: true, foul: liquid&^bsp.Water != 0}
	return s, liquid != 0 && g.agile()
}

// swims reports whether a straight swim from one point ends at another.
func (g *Graph) swims(from, to vec) bool {
	t := g.trace(from, to)
	return !t.Hit() && !t.StartSolid && g.liquid(above(to, g.waist()/2)) != 0
}

// dive links a spot in a liquid to those under it and, if it is under the surface
// itself, to those over and beside it.
func (g *Graph) dive(s spot) {
	g.from(s)
	g.swimTo(s, s.at, g.trace(s.at, above(s.at, -diveStep)).End)
	if !s.sunk {
		return
	}
	g.swimTo(s, s.at, g.trace(s.at, above(s.at, diveStep)).End)
	home := columnOf(s.at)
	steps := neighbours()
	for _, d := range steps[:4] {
		stroke := column{home.x + d.x, home.y + d.y}.centre(s.at[2]).Sub(s.at)
		left := vec{float32(-d.y), float32(d.x), 0}
		// An opening may lie between two depths, or two columns.
		for _, shift := range [...]vec{{}, {0, 0, -10}, {0, 0, 10}, {0, 0, -20}, {0, 0, 20}, {0, 0, -32}, {0, 0, 32}, left.Mul(10), left.Mul(-10)} {
			g.from(s)
			via := s.at
			if shift != (vec{}) {
				via = g.trace(s.at, s.at.Add(shift)).End
			}
			if t := g.trace(via, via.Add(stroke)); !t.Hit() && !t.StartSolid {
				g.swimTo(s, via, t.End)
				break
			}
		}
	}
}

// swimTo links a spot to a point that is in the clear by way of another.
func (g *Graph) swimTo(s spot, via, to vec) {
	if to.Sub(s.at).Len() < 2 || g.harmful(to, to) {
		return
	}
	if p := g.portalOn(via, to); p != nil {
		g.enter(s, via, to, p)
		return
	}
	g.from(s)
	if end, under := g.submerged(to); under && (!end.foul || s.foul) {
		g.join(s, g.place(end, func(n *node) bool { return g.swims(via, n.at) }), byDive, via)
	} else if end, ok := g.settle(to, diveStep); ok && s.sunk {
		g.join(s, g.placeNear(end), byDive, via)
	}
}

// stroke returns the heading under water for a waypoint.
func (g *Graph) stroke(from vec, w *waypoint) Heading {
	gap := w.at.Sub(from)
	if g.from(spot{}); w.via.Sub(from).Len() > 4 && g.trace(from, w.at).Hit() {
		gap = gap.Normalize().Mul(4).Add(w.via.Sub(from))
	}
	h := towards(gap)
	h.swim = gap
	return h
}
