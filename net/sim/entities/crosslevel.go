package entities

import (
	"cmp"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/game"
)

func crossLevels() []sim.Class {
	return []sim.Class{
		sim.Define("target_crosslevel_trigger", "When it is used, sets bits that last through exits with same_unit.", progressSetter{}),
		sim.Define("target_crosslevel_target", "Fires its targets as the map starts, after its delay or 1 s, if earlier maps set all its bits.", progressTest{}),
	}
}

type progressSetter struct{ bits int }

func (p *progressSetter) Keys(k *sim.KeySet) {
	k.Integer(&p.bits, "bits", 0, "A sum of 1, 2, 4 and so on to 128.")
}

func (p *progressSetter) Use(e *sim.Entity, _ sim.Use) { game.Of(e.World()).Progress |= uint8(p.bits) }

type progressTest struct{ bits int }

func (p *progressTest) Keys(k *sim.KeySet) {
	k.Integer(&p.bits, "bits", 0, "The sum of those that it needs.")
}

func (*progressTest) Spawn(e *sim.Entity) {
	e.ThinkIn(cmp.Or(e.Targets.Delay, time.Second))
	e.Targets.Delay = 0
}

func (p *progressTest) Think(e *sim.Entity) {
	if uint8(p.bits)&^game.Of(e.World()).Progress == 0 {
		e.FireTargets(nil)
	}
}
