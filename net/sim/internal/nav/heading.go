package nav

import (
	"math"

	"footfall/net/sim/move"
)

// Heading is what a traveller should do for a tick.
type Heading struct {
	Progress Progress
	// Along is the level direction to go in, as long as the share of the pace.
	Along vec
	// Rise is how far the next waypoint is above the feet.
	Rise float32
	Jump bool
	// Hurry asks for a sprint, and Face for the view to be along the way.
	Hurry, Face bool
	// Bold is set where it means to go over an edge.
	Bold bool
	// swim, if not zero, is the way to go under water, in place of Along.
	swim vec
}

func towards(gap vec) Heading {
	return Heading{Along: flat(gap).Mul(1 / max(flat(gap).Len(), 1)), Rise: gap[2]}
}

// Yaw returns the direction of travel, or false while there is none.
func (h Heading) Yaw() (float32, bool) { return yawOf(h.Along), h.Along != vec{} }

// Dives reports whether it needs the view, and no other key, to swim by.
func (h Heading) Dives() bool { return h.swim != vec{} }

// Drive sets a command's movement to follow the heading, wherever its view points.
func (h Heading) Drive(c *move.Command) {
	if h.Dives() {
		c.Yaw, c.Pitch = yawOf(h.swim), yawOf(vec{flat(h.swim).Len(), -h.swim[2], 0})
		c.Forward, c.Right = min(0.4+h.swim.Len()/cell, 1), 0
		return
	}
	if yaw, ok := h.Yaw(); ok && h.Face {
		c.Yaw, c.Pitch = yaw, 0
		if h.Rise < -cell/2 {
			c.Pitch = 45
		}
	}
	ahead := move.Direction(c.Yaw, 0)
	c.Forward, c.Right = h.Along.Dot(ahead), h.Along.Dot(vec{ahead[1], -ahead[0], 0})
	if h.Jump {
		c.Buttons |= move.Jump
	}
	if h.Hurry {
		c.Buttons = c.Buttons&^move.Walk | move.Sprint
	}
}

// glide steers a fall so that it ends a given displacement away.
func glide(g *Graph, s *move.State, gap vec) Heading {
	up, gravity := s.Velocity[2], g.gravity()
	h := towards(gap)
	// A roof ends the rise early, and the fall then starts from there.
	rise, rising := max(up, 0)*max(up, 0)/2/gravity, max(up, 0)/gravity
	if up > 0 && g.agile() {
		share := g.trace(s.Origin, above(s.Origin, rise)).Fraction
		rise, rising = rise*share, rising*(1-sqrt(1-share))
	}
	if down := min(up, 0); rise-gap[2] > -down*down/2/gravity {
		left := max(rising+(down+sqrt(down*down+2*gravity*(rise-gap[2])))/gravity, 0.05)
		return g.correct(s, gap.Mul(1/left))
	}
	h.Hurry = true
	return h
}

// correct is the heading in the air that brings the level velocity nearer to another.
func (g *Graph) correct(s *move.State, wanted vec) Heading {
	const tolerance = 12 // units a second
	velocity, miss, p := flat(s.Velocity.Sub(s.Drift)), flat(wanted.Sub(s.Velocity)), g.Rules.Profile
	h := towards(miss)
	h.Hurry = true
	switch {
	case miss.Len() < tolerance:
		h.Along = vec{}
	case !g.strafes():
	case h.Along.Dot(velocity) < p.AirSpeed/2:
		// Speed that is braked away cannot be got back.
		h.Along = h.Along.Mul(min(miss.Len()/(p.AirAcceleration*p.SprintSpeed*float32(move.Tick.Seconds())), 1))
	default:
		h.Along = vec{-velocity[1], velocity[0], 0}.Normalize()
		if h.Along.Dot(miss) < 0 {
			h.Along = h.Along.Mul(-1)
		}
	}
	return h
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(max(x, 0)))) }

// Brake returns a heading, or else one that stops a traveller whose speed is about
// to carry it over an edge.
func (g *Graph) Brake(s *move.State, h Heading) Heading {
	const slow, stoppingTime = 100, 0.1 // units a second, and seconds
	velocity := flat(s.Velocity)
	if h.Bold || !s.OnGround || s.Ground != 0 || s.Depth > 0 || velocity.Len() < slow {
		return h
	}
	if _, ahead := g.walk(spot{at: s.Origin}, s.Origin.Add(velocity.Mul(stoppingTime))); ahead == brink {
		h.Along = h.Along.Mul(0.25)
	}
	return h
}

// veer turns the heading aside, to the right at first so that two who meet pass.
func (h *Heading) veer(g *Graph, s *move.State, attempt int) {
	side := vec{h.Along[1], -h.Along[0], 0}.Mul(float32(1 - attempt%2*2))
	for _, along := range [...]vec{side, side.Mul(-1), h.Along.Mul(-1)} {
		if g.Safe(s.Origin, along.Mul(cell/2)) {
			h.Along = along
			return
		}
	}
}
