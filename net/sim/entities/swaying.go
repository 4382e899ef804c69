package entities

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

func swayers() []sim.Class {
	return []sim.Class{
		sim.Define("func_bobbing", "Bobs up and down for ever.", swaying{}),
		sim.Define("func_pendulum", "Swings about its origin. Using it stops and starts it.", swaying{swings: true}),
	}
}

// legs is the number of straight moves that make up one cycle of the sine wave.
const legs = 24

type swaying struct {
	axis
	toggler
	swings, passable      bool
	off, fromEnd, natural bool
	reach, phase          float32
	period                time.Duration
	damage                int

	rest collide.Placement
	// clock stands still while it is blocked.
	clock time.Duration
}

func (s *swaying) Keys(k *sim.KeySet) {
	k.Brush()
	if s.swings {
		k.Number(&s.reach, "distance", 30, "The degrees that it swings to each side.")
		k.Flag(&s.off, "start_off", 1, "Is still until it is used.")
		k.Flag(&s.fromEnd, "from_end", 4, "Is drawn at one end of its swing, and not in the middle.")
		k.Flag(&s.natural, "natural", 8, "Takes its period from gravity and from how far it hangs below its origin.")
		s.anyUseKey(k)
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
	if s.natural {
		const shortest = 8
		length := max(mgl32.Abs(e.Box().Min[2]), shortest)
		s.period = max(time.Duration(2*math.Pi*math.Sqrt(float64(3*length/e.World().Gravity()))*float64(time.Second)), 4*move.Tick)
	}
	e.SetUsable(false)
	if !s.passable {
		e.SetSolidity(sim.SolidBSP)
	}
	start := s.placement()
	e.SetOrigin(start.Origin)
	e.SetAngles(start.Angles)
	s.Arrive(e)
}

func (s *swaying) Use(e *sim.Entity, u sim.Use) {
	s.off = s.swings && !s.switched(u, !s.off)
	if !e.Moving() {
		s.Arrive(e)
	}
}

func (s *swaying) placement() collide.Placement {
	cycles := float64(s.clock%s.period)/float64(s.period) + float64(s.phase)
	at, offset := s.rest, s.reach*float32(math.Sin(2*math.Pi*cycles))
	if s.fromEnd {
		offset = s.reach * float32(1-math.Cos(2*math.Pi*cycles))
	}
	if s.swings {
		at.Angles = at.Angles.Add(s.turn(offset))
	} else {
		at.Origin = at.Origin.Add(s.along(offset))
	}
	return at
}

func (s *swaying) Arrive(e *sim.Entity) {
	if s.off {
		return
	}
	leg := max((s.period / legs).Round(move.Tick), move.Tick)
	s.clock += leg
	e.Travel(s.placement(), leg)
}

func (s *swaying) Blocked(e, other *sim.Entity) {
	other.Hurt(sim.Damage{Inflictor: e, Attacker: e, Amount: s.damage, Cause: "crushed"})
}
