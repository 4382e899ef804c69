package game

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/shared"
)

const (
	breathTime = 12 * time.Second
	// safeFall is how many times the speed of a jump a landing may have without harm.
	safeFall = 2.5
)

// endure deals the damage of falls, liquids and lack of air.
func (g *Game) endure(e *sim.Entity, step *shared.Outcome) {
	if e.Dead() || e.MoveType() == sim.MoveNoclip {
		return
	}
	now, depth := g.Time(), int(e.Character().Move.Depth)
	rules := g.Stage().Profile
	if limit := safeFall * rules.JumpSpeed; step.Landed > limit && depth == 0 && !g.cushioned(e) {
		e.Hurt(sim.Damage{Amount: min(5+int((step.Landed-limit)/25), rules.WorstFall), Direct: true, Cause: "a fall"})
	}
	protected, airless := PowersOf(e).Protective, time.Duration(0)
	if p := g.players[e]; p != nil {
		if depth < 3 || protected {
			p.breath = now
		}
		airless = now - p.breath - breathTime
	}
	if depth == 0 || now < g.burns[e] {
		return
	}
	d, interval := sim.Damage{Direct: true}, time.Second
	switch {
	case step.Liquid&bsp.Lava != 0:
		d.Amount, d.Cause = 10*depth, "lava"
		if !protected {
			interval /= 5
		}
	case step.Liquid&bsp.Slime != 0 && !protected:
		d.Amount, d.Cause = 4*depth, "slime"
	case airless > 0:
		d.Amount, d.Cause = min(2+2*int(airless/time.Second), 15), "drowning"
	default:
		return
	}
	g.burns[e] = now + interval
	e.Hurt(d)
}

// cushioned reports whether e stands on something that no fall onto hurts.
func (g *Game) cushioned(e *sim.Entity) bool {
	down := collide.Sweep{Box: e.Box(), Start: e.Origin(), End: e.Origin().Sub(mgl32.Vec3{0, 0, 1}), Mask: collide.MaskPlayer}
	return g.TraceScenery(down).Surface&bsp.SurfaceCushion != 0
}
