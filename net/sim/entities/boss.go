package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
)

func lightningClass() sim.Class {
	return sim.Define("event_lightning", "When it is used, strikes between the two doors whose target is \"lightning\", and then closes them. "+
		"If both were fully open, it hurts the map's boss, who survives two strikes, or none at skill 0.", lightning{})
}

type lightning struct{ strikes int }

func (l *lightning) Use(e *sim.Entity, u sim.Use) {
	pair := electrodes(e.World())
	if e.Thinking() || len(pair) < 2 || pair[0].out != pair[1].out || pair[0].self.Moving() || pair[1].self.Moving() {
		return
	}
	e.ThinkIn(time.Second)
	for _, d := range pair {
		flash(d.self)
	}
	if pair[0].out {
		l.strike(e, u.Activator)
	}
}

func (l *lightning) strike(e, attacker *sim.Entity) {
	const fatal = 3
	for boss := range e.World().All() {
		if s, ok := sim.As[*soldier](boss); ok && s.boss && !s.absent && !boss.Dead() {
			flash(boss)
			l.strikes++
			if l.strikes >= fatal || rulesOf(e).Skill == 0 {
				boss.Hurt(sim.Damage{Inflictor: e, Attacker: attacker, Fatal: true, Direct: true, Cause: "lightning"})
			} else {
				boss.SetHealth(s.fullHealth() * (fatal - l.strikes) / fatal)
				s.advance(boss, attacker)
			}
			return
		}
	}
}

// Think is the end of the strike.
func (*lightning) Think(e *sim.Entity) {
	for _, d := range electrodes(e.World()) {
		d.close()
	}
}

func electrodes(w *sim.World) (found []*door) {
	for e := range w.All() {
		if d, ok := sim.As[*door](e); ok && e.Targets.Use == "lightning" {
			found = append(found, d)
		}
	}
	return found
}

// becomeBoss roots a soldier at the surface of the lava that it was placed in.
// Without lightning in the map it can be shot, or the map could not be finished.
func becomeBoss(e *sim.Entity) {
	const deepest = 512
	w, feet := e.World(), e.Origin()
	for rise := 0; rise < deepest && w.Contents(feet)&bsp.Liquid != 0; rise++ {
		feet = feet.Add(mgl32.Vec3{0, 0, 1})
	}
	e.SetMoveType(sim.MoveNone)
	e.Teleport(feet, e.Angles()[1])
	for other := range w.All() {
		if _, ok := sim.As[*lightning](other); ok {
			e.SetInvulnerable(true)
		}
	}
}
