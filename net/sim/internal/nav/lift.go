package nav

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// inShaft reports whether a body is on, over or under a lift.
func (g *Graph) inShaft(at vec) bool { return g.liftUnder(at) != 0 }

// awaitLift stays aboard a lift that has set off, or else out from under it.
func (p *Pilot) awaitLift(g *Graph, s *move.State, w *waypoint) Heading {
	f := &g.Fixtures[w.lift-1]
	outward := flat(s.Origin.Sub(f.Bounds.Min.Add(f.Bounds.Max).Mul(0.5)))
	if s.Origin[2] < w.at[2]+f.Raised-cell/2 {
		if size := f.Bounds.Max.Sub(f.Bounds.Min); mgl32.Abs(outward[0]) < size[0]/2+cell && mgl32.Abs(outward[1]) < size[1]/2+cell {
			return g.leaveShaft(s, outward, size)
		}
		return Heading{}
	}
	for i := p.next; i < len(p.points) && p.points[i].lift == w.lift; i++ {
		if p.points[i].way == byLift {
			p.next = i - 1
			if flat(p.points[i].at.Sub(s.Origin)).Len() < closeEnough || s.Origin[2] > p.points[i].at[2]-cell {
				p.turnTo(g, s, i)
			}
			return towards(flat(p.points[i].at.Sub(s.Origin)))
		}
	}
	// The way is down, and a lift stays up for as long as it is stood on.
	p.waited += liftPatience / giveUpAfter
	return Heading{}
}

// leaveShaft heads out from under a lift of a size, from some way off its middle. One
// who stays there, as in a pit or against the wall, keeps it from coming down.
func (g *Graph) leaveShaft(s *move.State, off, size vec) Heading {
	g.from(spot{})
	top := g.trace(s.Origin, above(s.Origin, g.mountHeight())).End
	way, least := off, float32(math.MaxFloat32)
	steps := neighbours()
	for _, d := range steps[:4] {
		along := vec{float32(d.x), float32(d.y), 0}
		far := mgl32.Abs(along.Dot(size))/2 + cell - along.Dot(off)
		if far < least && !g.trace(top, top.Add(along.Mul(far-cell/2))).Hit() {
			way, least = along, far
		}
	}
	h := towards(way)
	_, ahead := g.walk(spot{at: s.Origin}, s.Origin.Add(h.Along.Mul(closeEnough)))
	h.Jump = ahead == walled && s.OnGround && !s.JumpHeld
	return h
}

// liftUnder counts from 1 the lift whose travel holds a body, or returns 0.
func (g *Graph) liftUnder(at vec) int16 {
	return int16(1 + slices.IndexFunc(g.Fixtures, func(f Fixture) bool {
		return f.Rise > 0 && collide.Touching(f.Bounds, g.swept(above(at, -f.Rise-cell), at))
	}))
}
