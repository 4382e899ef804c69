package entities

import (
	"math"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

func swayers() []sim.Class {
	return []sim.Class{
		sim.Define("func_bobbing", "Bobs up and down for ever.", swaying{}),
		sim.Define("func_pendulum", "Swings about its origin for ever.", swaying{swings: true}),
	}
}

// legs is the number of straight moves that make up one cycle of the sine wave.
const legs = 24

type swaying struct {
	axis
	swings, passable bool
	reach, phase     float32
	period           time.Duration
	damage           int

	rest collide.Placement
	// clock stands still while it is blocked.
	clock time.Duration
}

func (s *swaying) Keys(k *sim.KeySet) {
	k.Brush()
	if s.swings {
		k.Number(&s.reach, "distance", 30, "The degrees that it swings to each side.")
	} else {
		k.Number(&s.reach, "height", 32, "How far it goes to each side.")
	}
	k.Seconds(&s.period, "period", 4*time.Second, "The time of one cycle.")
	k.Number(&s.phase, "phase", 0, "Where in the cycle it starts, from 0 to 1.")
	k.Integer(&s.damage, "dmg", 2, "Damage in each tick to whatever blocks it.")
	k.Flag(&s.passable, "passable", 16384, "Is not solid.")
	s.keys(k)
}

func (s *swaying) Spawn(e *sim.Entity) {
	s.rest, s.period = collide.Placement{Origin: e.Origin(), Angles: e.Angles()}, max(s.period, 4*move.Tick)
	if !s.passable {
		e.SetSolidity(sim.SolidBSP)
	}
	start := s.placement()
	e.SetOrigin(start.Origin)
	e.SetAngles(start.Angles)
	s.Arrive(e)
}

func (s *swaying) placement() collide.Placement {
	cycles := float64(s.clock%s.period)/float64(s.period) + float64(s.phase)
	at, offset := s.rest, s.reach*float32(math.Sin(2*math.Pi*cycles))
	if s.swings {
		at.Angles = at.Angles.Add(s.turn(offset))
	} else {
		at.Origin = at.Origin.Add(s.along(offset))
	}
	return at
}

func (s *swaying) Arrive(e *sim.Entity) {
	leg := max((s.period / legs).Round(move.Tick), move.Tick)
	s.clock += leg
	e.Travel(s.placement(), leg)
}

func (s *swaying) Blocked(e, other *sim.Entity) {
	other.Hurt(sim.Damage{Inflictor: e, Attacker: e, Amount: s.damage, Cause: "crushed"})
}
