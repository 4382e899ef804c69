package nav

import (
	"footfall/assets/profile"
	"footfall/net/sim/move"
)

// A jump may use a share of the distance that a sprint covers in its time. Up to
// easyJump it needs no run-up. Players go up to hardJump, where a rehearsal succeeds.
const easyJump, hardJump = 0.6, 1.1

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

// safeDrop is about the furthest that one can fall unhurt.
func (g *Graph) safeDrop() float32 { return min(g.MaxDrop, 6*g.jumpHeight()) }

// jumpLength returns a share of the length of a jump that ends some depth below its start.
func (g *Graph) jumpLength(margin, depth float32) float32 {
	p := g.Rules.Profile
	landing := sqrt(p.JumpSpeed*p.JumpSpeed + 2*g.gravity()*depth)
	return min(margin*p.SprintSpeed*(p.JumpSpeed+landing)/g.gravity(), 12*cell)
}

// leap looks across a gap for each floor that is higher than all before it.
func (g *Graph) leap(s spot, heading vec) {
	g.from(s)
	top := g.trace(s.at, above(s.at, g.jumpHeight()))
	cramped := top.Fraction < 0.75
	if cramped && (!g.agile() || top.Fraction < 0.15) || s.afloat {
		return
	}
	deepest, margin := g.safeDrop(), float32(easyJump)
	if g.agile() {
		margin = hardJump
	}
	free := g.jumpLength(margin, deepest)
	free *= g.trace(top.End, top.End.Add(heading.Mul(free))).Fraction
	for far := float32(2 * cell); far <= min(free, g.jumpLength(margin, deepest)) && deepest > 0; far += cell {
		air := top.End.Add(heading.Mul(far))
		g.from(s)
		down := g.trace(air, vec{air[0], air[1], s.at[2] - deepest})
		if !down.Hit() {
			continue
		}
		depth := s.at[2] - down.End[2]
		// A drop reaches the first floor as well as a jump would, if that is far below.
		wanted := far > 2*cell || depth < g.jumpHeight()
		if wanted && far <= g.jumpLength(margin, depth) && -depth < g.jumpHeight()-8 && g.portalOn(top.End, air) == nil {
			if further := air.Add(heading.Mul(cell / 2)); far+cell/2 <= free && g.overhangs(down.End) {
				air = further
			}
			if drop := air[2] - down.End[2] + cell/2; !cramped && far <= g.jumpLength(easyJump, depth) {
				g.land(s, air, drop, byJump, g.easyRunUp(s, heading))
			} else {
				g.longJump(s, air, drop)
			}
		}
		deepest = depth - cell/2
	}
}

// strafes reports whether these travellers can gain next to no speed in the air, except sideways.
func (g *Graph) strafes() bool {
	p := g.Rules.Profile
	return g.agile() && p.AirAcceleration > 0 && p.AirSpeed < p.RunSpeed/2
}

// easyRunUp returns where an easy jump starts from, or zero where it needs no speed.
func (g *Graph) easyRunUp(s spot, heading vec) vec {
	if !g.strafes() {
		return vec{}
	}
	start, _ := g.walk(s, s.at.Sub(heading.Mul(cell/2)))
	return start.at
}

// mountHeight is that of the highest ledge that can be jumped onto.
func (g *Graph) mountHeight() float32 {
	height := g.jumpHeight() - 3
	if g.agile() && g.Rules.Profile.AirSteps != profile.AirStepsNever {
		height += g.Rules.Profile.StepHeight
	}
	return height
}

// mount looks for a ledge to jump onto, or a bank to vault onto, from the foot
// of a wall.
func (g *Graph) mount(s, foot spot, heading vec) {
	height := g.mountHeight()
	if foot.afloat {
		height = g.box.Max[2] - 3
	}
	g.from(foot)
	top := g.trace(foot.at, above(foot.at, height)).End
	over := g.trace(top, top.Add(heading.Mul(cell)))
	if rise := top[2] - foot.at[2]; over.Fraction > 0.4 && rise > g.Rules.Profile.StepHeight {
		g.land(s, over.End.Sub(heading), rise, byJump, vec{})
	}
}

// longJump links to the end of a jump that needs speed, if that works with a run-up of a cell.
func (g *Graph) longJump(s spot, air vec, drop float32) {
	const longest = 80 // ticks
	end, ok := g.settle(air, drop)
	if !ok || s.lift != 0 || g.portalOn(air, end.at) != nil {
		return
	}
	to := g.placeNear(end)
	target := g.nodes[to].at
	start, _ := g.walk(s, s.at.Sub(flat(target.Sub(s.at)).Normalize().Mul(cell)))
	state, flown := move.State{Origin: start.at, OnGround: true}, false
	for i := 0; i < longest && to != 0 && (!flown || !state.OnGround && state.Origin[2] > min(target[2], s.at[2])-cell); i++ {
		var c move.Command
		g.spring(&state, target).Drive(&c)
		move.Step(&state, c, g.Rules, (*terrain)(g))
		flown = flown || !state.OnGround
	}
	if flown && state.OnGround && state.Origin.Sub(target).Len() < 2*closeEnough {
		g.join(s, to, byJump, start.at)
	}
}

// spring runs for a point, jumps where a walk would end, and steers for it in the air.
func (g *Graph) spring(s *move.State, to vec) Heading {
	if !s.OnGround {
		return glide(g, s, to.Sub(s.Origin))
	}
	h := towards(to.Sub(s.Origin))
	_, ahead := g.walk(spot{at: s.Origin}, s.Origin.Add(h.Along.Mul(closeEnough)))
	h.Hurry, h.Jump = true, !s.JumpHeld && ahead != arrived
	if flat(to.Sub(s.Origin)).Len() < 1.5*cell {
		h.Along = h.Along.Mul(g.edgePace())
	}
	return h
}

// takeOff is the heading on the ground for a jump, which may need a run-up from via.
func (p *Pilot) takeOff(g *Graph, s *move.State, w *waypoint) Heading {
	fast := s.Velocity.Dot(flat(w.at.Sub(s.Origin)).Normalize()) > 0.9*g.Rules.Profile.SprintSpeed
	p.pastVia = p.pastVia || w.via == vec{} || fast || flat(w.via.Sub(s.Origin)).Len() < closeEnough/2
	if !p.pastVia {
		h := towards(w.via.Sub(s.Origin))
		h.Along = h.Along.Mul(0.6)
		return h
	}
	return g.spring(s, w.at)
}
