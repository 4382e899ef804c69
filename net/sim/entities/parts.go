package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// This file holds the parts that several classes are built from.

// livingPlayer reports whether e is a player or a bot who can set things off.
func livingPlayer(e *sim.Entity) bool { return e.IsPlayer() && !e.Dead() && !e.Bodiless() }

// monster reports whether e is a living character that belongs to the map.
func monster(e *sim.Entity) bool {
	return e.IsCharacter() && !e.Dead() && !e.IsPlayer() && !game.IsNPC(e)
}

func rulesOf(e *sim.Entity) game.Rules { return game.Of(e.World()).Rules() }

// takeDirection returns the way that a brush entity's angles point, and clears
// them, since they were never meant to turn it.
func takeDirection(e *sim.Entity) mgl32.Vec3 {
	angles := e.Angles()
	e.SetAngles(mgl32.Vec3{})
	direction := move.Direction(angles[1], angles[0])
	for i, part := range direction {
		if mgl32.Abs(part) < 1e-6 {
			direction[i] = 0
		}
	}
	return direction
}

// extent returns the size of e along a direction.
func extent(e *sim.Entity, direction mgl32.Vec3) float32 {
	size := e.Box().Max.Sub(e.Box().Min)
	return mgl32.Abs(direction[0])*size[0] + mgl32.Abs(direction[1])*size[1] + mgl32.Abs(direction[2])*size[2]
}

func setEffect(e *sim.Entity, effect shared.Effects, on bool) {
	e.Look.Effects &^= effect
	if on {
		e.Look.Effects |= effect
	}
}

// setPresent shows e with a solidity, or takes it out of sight and of the way.
func setPresent(e *sim.Entity, present bool, solid sim.Solidity) {
	setEffect(e, shared.EffectInvisible, !present)
	if !present {
		solid = sim.SolidNone
	}
	e.SetSolidity(solid)
}

// teamGate keeps the players of other teams from setting something off.
type teamGate struct{ onlyTeam int }

func (g *teamGate) teamKey(k *sim.KeySet) {
	k.Choice(&g.onlyTeam, "only_team", []string{"any", shared.Red: "red", shared.Blue: "blue"}, "The team whose players alone can set it off.")
}

func (g *teamGate) bars(activator *sim.Entity) bool {
	return g.onlyTeam != 0 && activator.IsPlayer() && int(activator.Team()) != g.onlyTeam
}

// toggler is the part of a class that may not tell one type of use from another.
type toggler struct{ anyUse bool }

func (t *toggler) anyUseKey(k *sim.KeySet) {
	k.Flag(&t.anyUse, "any_use", 1<<19, "Takes on and off as toggle.")
}

// switched is Use.Switch.
func (t *toggler) switched(u sim.Use, on bool) bool {
	if t.anyUse {
		return !on
	}
	return u.Switch(on)
}

// cooldown lets something happen only so often.
type cooldown struct{ until time.Duration }

// ready reports whether the time has come, and if so starts another period.
func (c *cooldown) ready(e *sim.Entity, period time.Duration) bool {
	now := e.World().Time()
	if now < c.until {
		return false
	}
	c.until = now + period
	return true
}

// machine is a brush that moves, makes a noise about it, and hurts what blocks it.
type machine struct {
	speed            float32
	damage           int
	silent, passable bool
}

func (m *machine) keys(k *sim.KeySet, speed float32, unit string) {
	k.Brush()
	k.Number(&m.speed, "speed", speed, unit+" a second.")
	k.Integer(&m.damage, "dmg", 2, "Damage to whatever blocks it.")
	k.Flag(&m.silent, "silent", 8192, "Makes no sound.")
	k.Flag(&m.passable, "passable", 16384, "Is not solid.")
}

func (m *machine) spawn(e *sim.Entity) {
	e.SetMoveType(sim.MovePush)
	e.SetUsable(false)
	if !m.passable {
		e.SetSolidity(sim.SolidBSP)
	}
}

func (m *machine) sound(e *sim.Entity, once, loop builtin.Sound) {
	if !m.silent {
		e.Sound(once)
		e.Look.Loop = loop
	}
}

func (m *machine) crush(e, victim *sim.Entity) {
	victim.Hurt(sim.Damage{Inflictor: e, Attacker: e, Amount: m.damage, Cause: "crushed"})
}

// shuttle goes to and fro between two placements.
type shuttle struct {
	home, away collide.Placement
	// out is set while it is away or going there.
	out bool
}

// head sends e away or home, and reports false where it is there or on its way already.
func (s *shuttle) head(e *sim.Entity, out bool, speed float32) bool {
	if s.out == out || !e.Alive() {
		return false
	}
	to := s.home
	s.out = out
	if out {
		to = s.away
	}
	if s.home.Angles != s.away.Angles {
		e.TurnTo(to.Angles, speed)
	} else {
		e.MoveTo(to.Origin, speed)
	}
	return true
}

// axis is the choice of what a brush turns about, or moves along.
type axis struct{ x, y, reverse bool }

func (a *axis) keys(k *sim.KeySet) {
	k.Flag(&a.reverse, "reverse", 2, "Goes the other way.")
	k.Flag(&a.x, "x_axis", 64, "Uses the X axis in place of Z.")
	k.Flag(&a.y, "y_axis", 128, "Uses the Y axis in place of Z.")
}

// turn returns a pitch, yaw and roll of so many degrees about the axis.
func (a *axis) turn(degrees float32) mgl32.Vec3 {
	along := a.along(degrees)
	return mgl32.Vec3{along[1], along[2], along[0]}
}

// along returns a vector of some length along the axis.
func (a *axis) along(length float32) mgl32.Vec3 {
	if a.reverse {
		length = -length
	}
	switch {
	case a.x:
		return mgl32.Vec3{length, 0, 0}
	case a.y:
		return mgl32.Vec3{0, length, 0}
	}
	return mgl32.Vec3{0, 0, length}
}

// lock keeps something from working, by a signal or until a multisource is complete.
type lock struct {
	master string
	locked bool
}

func (l *lock) masterKey(k *sim.KeySet) {
	k.Target(&l.master, "master", "A multisource that must be complete before it works.")
}

func (l *lock) keys(k *sim.KeySet) {
	l.masterKey(k)
	k.Takes("lock", "Keeps players and targets from setting it off.", func(_, _ *sim.Entity) { l.locked = true })
	k.Takes("unlock", "Undoes lock.", func(_, _ *sim.Entity) { l.locked = false })
}

func (l *lock) holds(e *sim.Entity) bool {
	gate, ok := sim.As[*multisource](e.World().First(l.master))
	return l.locked || ok && !gate.complete(e)
}

// feeler is an unseen trigger that tells its owner who is in it.
type feeler struct{ owner *sim.Entity }

// sensing is the part of a class that may have a feeler, which goes when it does.
type sensing struct{ feeler *sim.Entity }

func (s *sensing) feel(owner *sim.Entity, from, to mgl32.Vec3) {
	e, err := owner.World().NewEntity(owner.Class()+"_feeler", mgl32.Vec3{})
	if err != nil {
		owner.Warn("%v", err)
		return
	}
	e.SetBox(bsp.Box{Min: from, Max: to})
	e.SetSolidity(sim.SolidTrigger)
	sim.Become(e, &feeler{owner})
	s.feeler = e
}

func (s *sensing) Remove(*sim.Entity) { s.feeler.Remove() }

func (f *feeler) Touch(_ *sim.Entity, t sim.Touch) {
	if owner, ok := sim.As[interface{ sense(e, other *sim.Entity) }](f.owner); ok {
		owner.sense(f.owner, t.Other)
	}
}
