package entities

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/move"
)

func pushers() []sim.Class {
	return []sim.Class{
		sim.Define("trigger_push", "A jump pad or a wind. It throws characters and grenades along its angle, "+
			"or so that they are at the top of their flight at its target. Using it switches it.", push{}),
		sim.Define("target_push", "Throws whoever sets it off along its angles, or as from itself to the top of a flight at its target.", pushTarget{}),
		sim.Define("trigger_monsterjump", "Makes monsters leap along its angle.", monsterJump{}),
		sim.Define("trigger_gravity", "Changes the weight of characters that pass through it.", gravity{}),
	}
}

type push struct {
	toggler
	speed, limit    float32
	once, off, wind bool

	velocity mgl32.Vec3
	apex     *sim.Entity
	noise    cooldown
}

func (p *push) Keys(k *sim.KeySet) {
	k.Brush()
	k.Number(&p.speed, "speed", 1000, "Units a second, where it has no target.")
	k.Number(&p.limit, "limit", 0, "The most of that speed along each axis; 0 is no limit.")
	k.Flag(&p.once, "once", 1, "Works only once.")
	k.Flag(&p.off, "start_off", 2, "Does nothing until it is used.")
	k.Flag(&p.wind, "wind", 4, "Carries characters on top of their own velocity, in place of setting it. Upwards, it accelerates them.")
	p.anyUseKey(k)
}

func (p *push) Spawn(e *sim.Entity) {
	p.velocity, e.Hazard = volume(e).Mul(p.speed), true
	if p.limit > 0 {
		for i, part := range p.velocity {
			p.velocity[i] = mgl32.Clamp(part, -p.limit, p.limit)
		}
	}
}

func (p *push) PostSpawn(e *sim.Entity) {
	if e.Targets.Use != "" {
		p.apex = e.World().First(e.Targets.Use)
		if p.apex == nil {
			e.Fail("its target %.40q does not exist", e.Targets.Use)
			return
		}
	}
	p.announce(e)
}

func (p *push) announce(e *sim.Entity) {
	switch {
	case p.off, p.wind && p.once:
		e.PredictThrow(mgl32.Vec3{})
	case p.wind:
		e.PredictWind(p.launch(e))
	default:
		e.PredictThrow(p.launch(e))
	}
}

// launch returns the velocity that it gives.
func (p *push) launch(e *sim.Entity) mgl32.Vec3 {
	if p.apex == nil {
		return p.velocity
	}
	return flightTo(p.apex, e.Centre())
}

// flightTo returns the velocity of a throw from a place whose top is at an entity.
func flightTo(apex *sim.Entity, from mgl32.Vec3) mgl32.Vec3 {
	way, gravity := apex.Origin().Sub(from), apex.World().Gravity()
	seconds := float32(math.Sqrt(float64(2 * max(way[2], 16) / gravity)))
	return mgl32.Vec3{way[0] / seconds, way[1] / seconds, gravity * seconds}
}

func (p *push) Use(e *sim.Entity, u sim.Use) {
	p.off = !p.switched(u, !p.off)
	p.announce(e)
}

func (p *push) Touch(e *sim.Entity, t sim.Touch) {
	if p.off || !t.Other.IsCharacter() && t.Other.MoveType() != sim.MoveBounce {
		return
	}
	switch {
	case !p.wind:
		t.Other.SetVelocity(p.launch(e))
	case p.once:
		t.Other.AddVelocity(p.launch(e))
	default:
		t.Other.Blow(p.launch(e))
		return
	}
	if t.Other.IsCharacter() && p.noise.ready(e, time.Second) {
		t.Other.Sound(builtin.SoundJumpPad)
	}
	if p.once {
		e.Remove()
	}
}

type pushTarget struct {
	speed float32
	noise cooldown
}

func (p *pushTarget) Keys(k *sim.KeySet) {
	k.Number(&p.speed, "speed", 1000, "Units a second, where it has no target.")
}

func (p *pushTarget) Use(e *sim.Entity, u sim.Use) {
	if !u.Activator.IsCharacter() {
		return
	}
	velocity := move.Direction(e.Angles()[1], e.Angles()[0]).Mul(p.speed)
	if apex := e.World().First(e.Targets.Use); apex != nil {
		velocity = flightTo(apex, e.Origin())
	}
	u.Activator.SetVelocity(velocity)
	if p.noise.ready(e, time.Second) {
		u.Activator.Sound(builtin.SoundJumpPad)
	}
}

type monsterJump struct {
	speed, height float32
	direction     mgl32.Vec3
}

func (j *monsterJump) Keys(k *sim.KeySet) {
	k.Brush()
	k.Number(&j.speed, "speed", 200, "Units a second, forwards.")
	k.Number(&j.height, "height", 200, "Units a second, upwards.")
}

func (j *monsterJump) Spawn(e *sim.Entity) { j.direction = volume(e) }

// Touch keeps up the forward speed in the air, to carry the monster over a lip.
func (j *monsterJump) Touch(_ *sim.Entity, t sim.Touch) {
	if !monster(t.Other) || t.Other.MoveType() != sim.MoveStep {
		return
	}
	velocity := j.direction.Mul(j.speed)
	velocity[2] = t.Other.Velocity()[2]
	if t.Other.Ground() != nil {
		velocity[2] = j.height
	}
	t.Other.SetVelocity(velocity)
}

type gravity struct{ weight float32 }

func (g *gravity) Keys(k *sim.KeySet) {
	k.Brush()
	k.Number(&g.weight, "gravity", 1, "The share of the usual gravity that acts on them from then on.")
}

func (g *gravity) Spawn(e *sim.Entity) { volume(e) }

func (g *gravity) Touch(_ *sim.Entity, t sim.Touch) { t.Other.SetWeight(g.weight) }
