package entities

import (
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func traps() []sim.Class {
	return []sim.Class{
		sim.Define("trap_spikeshooter", "Shoots along its angle, or at its target, whenever it is used.", shooter{}),
		sim.Define("misc_fireball", "Throws up a ball of fire every few seconds.", fireballs{}).With(sim.DefinePart[fireball]("fireball")),
	}
}

type shooter struct {
	projectile, damage int
	speed              float32
	wait, stagger      time.Duration
}

func (s *shooter) Keys(k *sim.KeySet) {
	k.Choice(&s.projectile, "projectile", []string{"spike", "rocket", "grenade"}, "What it shoots.")
	k.Integer(&s.damage, "dmg", 9, "The damage of each shot.")
	k.Number(&s.speed, "speed", 500, "Units a second.")
	k.Seconds(&s.wait, "wait", 0, "With a time, it also shoots that often by itself.")
	k.Seconds(&s.stagger, "nextthink", 0, "Added to the wait before its first shot, so that a row of them take turns.")
}

func (s *shooter) Spawn(e *sim.Entity) {
	if s.wait > 0 {
		e.ThinkIn(s.wait + s.stagger)
	}
}

func (s *shooter) Use(e *sim.Entity, _ sim.Use) { s.shoot(e) }

func (s *shooter) Think(e *sim.Entity) {
	e.ThinkIn(s.wait)
	s.shoot(e)
}

func (s *shooter) shoot(e *sim.Entity) {
	c := e.World().Catalogue()
	attack := [...]defs.Attack{
		{Projectile: c.Props.Find(string(builtin.PropSpike)), Sound: e.World().SoundID(builtin.SoundMelee), Kick: 40},
		c.Weapons.At(c.Weapons.Find("rocket_launcher")).Attack, c.Weapons.At(c.Weapons.Find("grenade_launcher")).Attack,
	}[s.projectile]
	attack.Weapon, attack.Cause, attack.Damage, attack.Speed = 0, "a trap", s.damage, s.speed
	yaw, pitch := e.Angles()[1], e.Angles()[0]
	if mark := e.World().First(e.Targets.Use); mark != nil {
		yaw, pitch = shared.Bearing(mark.Centre().Sub(e.Origin()))
	}
	e.Attack(attack, yaw, pitch)
}

type fireballs struct {
	speed  float32
	damage int
}

func (f *fireballs) Keys(k *sim.KeySet) {
	k.Number(&f.speed, "speed", 400, "Units a second upwards, to which chance adds up to 200.")
	k.Integer(&f.damage, "dmg", 20, "The damage of each ball.")
}

func (f *fireballs) Spawn(e *sim.Entity) {
	e.ThinkIn(3*time.Second + time.Duration(e.World().Rand().Int64N(int64(5*time.Second))))
}

func (f *fireballs) Think(e *sim.Entity) {
	f.Spawn(e)
	ball, err := e.World().NewEntity("fireball", e.Origin())
	if err != nil {
		return
	}
	chance := e.World().Rand().Float32
	ball.SetProp(builtin.PropGib)
	ball.Look = sim.Look{Colour: color.RGBA{255, 140, 40, 255}, Effects: shared.EffectFlame | shared.EffectGlow | shared.EffectSmokeTrail}
	ball.SetOwner(e)
	ball.SetMoveType(sim.MoveToss)
	ball.SetVelocity(mgl32.Vec3{100*chance() - 50, 100*chance() - 50, f.speed + 200*chance()})
	ball.RemoveIn(5 * time.Second)
	sim.Become(ball, &fireball{e, f.damage})
}

type fireball struct {
	thrower *sim.Entity
	damage  int
}

func (f *fireball) Touch(e *sim.Entity, t sim.Touch) {
	t.Other.Hurt(sim.Damage{Inflictor: e, Attacker: f.thrower, Amount: f.damage, Cause: "a fireball"})
	e.Remove()
}
